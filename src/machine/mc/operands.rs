//! An instruction's explicit operands, as the codec takes them.

use core::fmt;

use crate::{
    desc::{
        Target,
        encodings::{SlotCode, Value, rows::MOST_SLOTS},
    },
    machine::ir::{Inst, Kind, Operand, Reg},
};

/// The operands of an [`Inst`] that have a slot, on the stack.
pub(super) struct Operands<const ROOM: usize = MOST_SLOTS> {
    items: [Operand; ROOM],
    /// How many there were, which may be more than were kept.
    pub(super) count: usize,
}

impl<const ROOM: usize> Operands<ROOM> {
    pub(super) const NONE: Self = Self { items: [Operand::ZEROS; ROOM], count: 0 };

    #[inline(always)]
    pub(super) fn of(inst: &impl Inst) -> Self {
        let mut operands = Self::NONE;
        operands.take(inst);
        operands
    }

    /// The same in place, which spares a copy.
    #[inline(always)]
    pub(super) fn take(&mut self, inst: &impl Inst) {
        let mut count = 0;
        inst.operands(|operand| {
            if is_explicit(operand) {
                if let Some(item) = self.items.get_mut(count) {
                    *item = operand;
                }
                count += 1;
            }
        });
        self.count = count;
    }

    #[inline]
    pub(super) fn as_slice(&self) -> &[Operand] {
        &self.items[..self.count.min(ROOM)]
    }
}

/// Room for the operands of any instruction.
#[inline]
pub(super) fn blank_operands() -> [Operand; MOST_SLOTS] {
    [Operand::imm(0); MOST_SLOTS]
}

/// Implicit registers, among which are the arguments of a branch, and masks take no bits.
#[inline(always)]
fn is_explicit(operand: Operand) -> bool {
    !operand.is_implicit() && !matches!(operand.kind(), Kind::Mask(_))
}

/// The field of a register or a number, if the slot takes it.
#[inline(always)]
pub(super) fn field_of(slot: SlotCode<'_>, operand: Operand) -> Option<u64> {
    match operand.kind() {
        Kind::Reg(Reg::Phys(reg), None) => slot.field_of_register(Some(reg)),
        Kind::Imm(value) => slot.field_of_number(value),
        Kind::NoReg => slot.field_of_register(None),
        _ => None,
    }
}

/// What a field stands for, if it is legal and needs no hook.
#[inline(always)]
pub(super) fn operand_of(slot: SlotCode<'_>, field: u64) -> Option<Operand> {
    slot.value_of(field).map(as_operand)
}

#[inline(always)]
pub(super) fn as_operand(value: Value) -> Operand {
    match value {
        Value::Register(Some(reg)) => Operand::reg(reg),
        Value::Register(None) => Operand::no_reg(),
        Value::Number(value) => Operand::imm(value),
    }
}

/// Any operand, by the names in the description, as messages show it.
pub(super) struct Shown<'a>(pub(super) &'a Target, pub(super) Operand);

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.1.kind() {
            Kind::Reg(Reg::Phys(reg), None) => match self.0.reg_at(reg.index()) {
                Some(reg) => f.write_str(reg.name()),
                None => write!(f, "{reg:?}"),
            },
            Kind::Reg(Reg::Virt(reg), None) => write!(f, "%{}", reg.index()),
            Kind::Reg(_, Some(_)) => f.write_str("<part of a register>"),
            Kind::NoReg => f.write_str("$noreg"),
            Kind::Imm(value) => write!(f, "{value}"),
            Kind::Block(block) => write!(f, "{LABEL_PREFIX}{}", block.index()),
            Kind::Symbol(number) => write!(f, "<symbol {number}>"),
            Kind::FrameIndex(slot) => write!(f, "%stack.{slot}"),
            _ => f.write_str("<other operand>"),
        }
    }
}

/// A block is written as this and its number.
pub(super) const LABEL_PREFIX: &str = ".L";
