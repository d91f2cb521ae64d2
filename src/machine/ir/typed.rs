//! The types that the generated module `typed` is made of, and what its code calls.

use alloc::vec::Vec;
use core::fmt;

use super::{
    Block, FunctionBuf, Inst, Kind, Operand, Reg, VirtReg, implicit_operands, spelling::OperandText,
};
use crate::desc::{PhysReg, RegClass, Target};

/// A register of one class: one of the types that `Compiler::typed` writes in `typed::class`.
pub trait TypedReg: Copy + Into<Reg> {
    /// The class.
    const CLASS: RegClass;

    /// A physical register, if it is a member.
    fn new(reg: PhysReg) -> Option<Self>;

    /// A virtual register, whose class is taken on trust. The verifier checks it, as `vreg-class`.
    fn virt(reg: VirtReg) -> Self;
}

impl FunctionBuf {
    /// Makes a virtual register, of the class that a type stands for.
    pub fn add_typed_reg<R: TypedReg>(&mut self) -> R {
        R::virt(self.add_reg(R::CLASS))
    }
}

/// An operand of a typed instruction, in a slot that `TakesFrameIndex` lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OrFrame<T> {
    /// What the slot is declared to hold.
    Value(T),
    /// A [stack slot](Operand::frame_index).
    Frame(u32),
}

impl<T> From<T> for OrFrame<T> {
    #[inline]
    fn from(value: T) -> Self {
        Self::Value(value)
    }
}

/// An operand of a typed instruction, in a slot of the type `OPERAND_PCREL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PcRelative {
    /// A block, or a label.
    Block(Block),
    /// A [symbol](Operand::symbol).
    Symbol(u32),
    /// A distance that is already known.
    Offset(i64),
}

impl From<Block> for PcRelative {
    #[inline]
    fn from(block: Block) -> Self {
        Self::Block(block)
    }
}

/// A field of a typed instruction, which stands for any number of operands.
pub trait Field: Sized {
    /// Visits its operands.
    fn visit(&self, visit: &mut impl FnMut(Operand));

    /// Takes its operands, if they are of its type.
    fn read(operands: &mut Unread) -> Option<Self>;
}

/// The operands of an instruction that no field has taken yet.
pub struct Unread(Vec<Operand>);

impl Unread {
    /// All but the implicit registers that the descriptor gives. `None` for an unknown opcode.
    pub fn of(target: &Target, inst: &impl Inst) -> Option<Self> {
        let desc = target.instr_at(inst.opcode().index())?;
        let mut operands = Vec::new();
        inst.operands(|operand| operands.push(operand));
        operands.retain(|&operand| {
            let is_described = || implicit_operands(desc).any(|it| it.has_role_of(operand));
            !operand.is_implicit() || operand.is_branch_arg() || !is_described()
        });
        Some(Self(operands))
    }

    /// The next field.
    pub fn field<T: Field>(&mut self) -> Option<T> {
        T::read(self)
    }

    /// What was read, unless it leaves an operand over.
    pub fn finish<T>(self, read: T) -> Option<T> {
        self.0.is_empty().then_some(read)
    }

    /// Takes the next explicit operand, if it converts.
    fn take<T>(&mut self, convert: impl FnOnce(Operand) -> Option<T>) -> Option<T> {
        let next = self.0.iter().position(|operand| !operand.is_implicit())?;
        let converted = convert(self.0[next])?;
        self.0.remove(next);
        Some(converted)
    }
}

/// The `Debug` of a typed register, which is its spelling in MIR.
pub fn write_reg(target: &Target, reg: Reg, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    fmt::Display::fmt(&OperandText(target, Operand::reg(reg)), f)
}

impl Field for Operand {
    #[inline]
    fn visit(&self, visit: &mut impl FnMut(Operand)) {
        visit(*self);
    }

    fn read(operands: &mut Unread) -> Option<Self> {
        operands.take(Some)
    }
}

impl Field for i64 {
    #[inline]
    fn visit(&self, visit: &mut impl FnMut(Operand)) {
        visit(Operand::imm(*self));
    }

    fn read(operands: &mut Unread) -> Option<Self> {
        operands.take(Operand::as_imm)
    }
}

impl Field for Reg {
    #[inline]
    fn visit(&self, visit: &mut impl FnMut(Operand)) {
        visit(Operand::reg(*self));
    }

    fn read(operands: &mut Unread) -> Option<Self> {
        operands.take(|operand| operand.as_reg().filter(|_| operand.sub_reg().is_none()))
    }
}

impl<R: TypedReg> Field for R {
    #[inline]
    fn visit(&self, visit: &mut impl FnMut(Operand)) {
        visit(Operand::reg(*self));
    }

    fn read(operands: &mut Unread) -> Option<Self> {
        match operands.field()? {
            Reg::Phys(reg) => R::new(reg),
            Reg::Virt(reg) => Some(R::virt(reg)),
        }
    }
}

impl Field for PcRelative {
    #[inline]
    fn visit(&self, visit: &mut impl FnMut(Operand)) {
        visit(match *self {
            Self::Block(block) => Operand::block(block),
            Self::Symbol(number) => Operand::symbol(number),
            Self::Offset(offset) => Operand::imm(offset),
        });
    }

    fn read(operands: &mut Unread) -> Option<Self> {
        operands.take(|operand| match operand.kind() {
            Kind::Block(block) => Some(Self::Block(block)),
            Kind::Symbol(number) => Some(Self::Symbol(number)),
            Kind::Imm(offset) => Some(Self::Offset(offset)),
            _ => None,
        })
    }
}

impl<T: Field> Field for Option<T> {
    #[inline]
    fn visit(&self, visit: &mut impl FnMut(Operand)) {
        match self {
            Some(value) => value.visit(visit),
            None => visit(Operand::no_reg()),
        }
    }

    fn read(operands: &mut Unread) -> Option<Self> {
        let none = operands.take(|operand| (operand.kind() == Kind::NoReg).then_some(None));
        none.or_else(|| operands.field().map(Some))
    }
}

impl<T: Field> Field for OrFrame<T> {
    #[inline]
    fn visit(&self, visit: &mut impl FnMut(Operand)) {
        match self {
            Self::Value(value) => value.visit(visit),
            Self::Frame(slot) => visit(Operand::frame_index(*slot)),
        }
    }

    fn read(operands: &mut Unread) -> Option<Self> {
        let frame = operands.take(Operand::as_frame_index).map(Self::Frame);
        frame.or_else(|| operands.field().map(Self::Value))
    }
}

/// The field `rest`.
impl Field for Vec<Operand> {
    #[inline]
    fn visit(&self, visit: &mut impl FnMut(Operand)) {
        self.iter().copied().for_each(visit);
    }

    fn read(operands: &mut Unread) -> Option<Self> {
        Some(core::mem::take(&mut operands.0))
    }
}
