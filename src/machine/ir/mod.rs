//! Machine code as the verifier reads it: the [`Inst`] and [`Function`] traits, operands by value,
//! ready-made buffers, and printing. It has never heard of parsing.

mod buffer;
mod decode;
mod generic;
mod given;
mod kind;
mod live_ins;
mod operand;
mod position;
mod print;
mod reg_set;
mod show;
mod spelling;
pub(crate) mod typed;
pub(crate) mod v1;

pub use {
    buffer::{FunctionBuf, InstBuf},
    operand::{Block, MemOperand, Operand, Reg, VirtReg},
    print::{inst_to_mir, to_mir},
    typed::{OrFrame, PcRelative, TypedReg},
};
pub(crate) use {
    decode::{complete, count_own, implicit_operands, is_listed},
    generic::Generic,
    given::Given,
    kind::{Kind, Tag},
    operand::Flag,
    position::{BlockIndex, InstIndex, ListIndex, with_ids},
    print::given_to_mir,
    reg_set::{RegSet, sub_regs_inclusive},
    spelling::RegName,
};

use crate::desc::{Opcode, PhysReg, RegClass, RegMask};

/// One machine instruction, in any representation.
///
/// ```
/// use tdgen::{Inst, Opcode, Operand, PhysReg};
///
/// struct ThreeRegisters(Opcode, [PhysReg; 3]);
///
/// impl Inst for ThreeRegisters {
///     fn opcode(&self) -> Opcode {
///         self.0
///     }
///     fn operands(&self, visit: impl FnMut(Operand)) {
///         self.1.into_iter().map(Operand::reg).for_each(visit);
///     }
/// }
/// ```
pub trait Inst {
    /// Which instruction it is.
    fn opcode(&self) -> Opcode;

    /// Visits the operands in the descriptor's order: results, then inputs, with one for each part
    /// of a compound operand and both ends of a tie.
    ///
    /// Roles, ties and early clobbers come from the descriptor unless an operand states them.
    fn operands(&self, visit: impl FnMut(Operand));

    /// Whether [`operands`](Self::operands) must visit the descriptor's `Uses` and `Defs` too.
    /// If not, those that it leaves out are taken as read.
    fn lists_implicit_operands(&self) -> bool {
        false
    }

    /// Visits what is known of its accesses to memory. Saying nothing is always right.
    fn memory_operands(&self, _visit: impl FnMut(MemOperand)) {}

    /// Whether it is in one bundle with the instruction before it, so that both read their inputs
    /// before either writes a result.
    fn is_bundled_with_previous(&self) -> bool {
        false
    }

    /// How it moves a value, where the descriptor and the target's `StrictFacts` would mislead:
    /// an `addi` of 0 is a [`Transfer::Copy`]. `None` leaves the answer to them.
    fn transfer(&self) -> Option<Transfer> {
        None
    }
}

/// What an instruction does, to the checks that follow values from place to place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Transfer {
    /// It copies the first register that it reads to the first that it writes.
    Copy,
    /// It stores its first register outside a compound operand. The other explicit operands name
    /// a stack slot; with none, it pushes.
    Spill,
    /// It loads that register from a stack slot, or pops it.
    Reload,
    /// Its result depends on no register and no memory, so it may be repeated anywhere.
    Constant,
    /// It is none of these.
    Nothing,
}

impl<T: Inst + ?Sized> Inst for &T {
    fn opcode(&self) -> Opcode {
        T::opcode(self)
    }

    fn operands(&self, visit: impl FnMut(Operand)) {
        T::operands(self, visit);
    }

    fn lists_implicit_operands(&self) -> bool {
        T::lists_implicit_operands(self)
    }

    fn memory_operands(&self, visit: impl FnMut(MemOperand)) {
        T::memory_operands(self, visit);
    }

    fn is_bundled_with_previous(&self) -> bool {
        T::is_bundled_with_previous(self)
    }

    fn transfer(&self) -> Option<Transfer> {
        T::transfer(self)
    }
}

/// A function of machine instructions, in any representation.
///
/// The default of each optional method means "unknown" or "none", and the checks that need more
/// are [skipped](crate::Verifier::skipped). The methods may be called more than once.
pub trait Function {
    /// The blocks in layout order, the entry first. Their numbers may have gaps.
    fn blocks(&self) -> impl Iterator<Item = Block>;

    /// A block's instructions: references, or handles that are made on the way.
    fn insts(&self, block: Block) -> impl Iterator<Item = impl Inst>;

    /// The blocks that control may reach next, each once.
    fn successors(&self, block: Block) -> impl Iterator<Item = Block>;

    /// The registers that a block defines on entry. Each predecessor passes their values as
    /// [branch arguments](Operand::branch_arg); the entry block's are the function's arguments.
    fn block_params(&self, _block: Block) -> impl Iterator<Item = Reg> {
        core::iter::empty()
    }

    /// Whether this function reserves a register, besides those that the target's facts reserve.
    /// A reserved register always holds a value, and may not be renamed.
    fn is_reserved(&self, _reg: PhysReg) -> bool {
        false
    }

    /// Its name, for findings and for MIR.
    fn name(&self) -> &str {
        ""
    }

    /// The class of a virtual register.
    fn reg_class(&self, _reg: VirtReg) -> Option<RegClass> {
        None
    }

    /// Whether the allocator copies a value into a narrower class where an operand needs one, as
    /// regalloc2 does. A register's class then need only share a member with its operand's.
    fn classes_are_banks(&self) -> bool {
        false
    }

    /// The physical registers that hold a value on entry to a block.
    ///
    /// Answering for the entry block turns on the checks of physical liveness. Any other block
    /// may answer `None`, and then has what is live at the end of all its predecessors.
    fn live_ins(&self, _block: Block) -> Option<impl Iterator<Item = PhysReg>> {
        None::<core::iter::Empty<PhysReg>>
    }

    /// Whether a block is entered by unwinding, so that it is a successor with no branch to it.
    fn is_landing_pad(&self, _block: Block) -> bool {
        false
    }

    /// Whether each virtual register must have one def, and that of the whole register.
    fn is_ssa(&self) -> bool {
        false
    }

    /// Whether the two ends of a tie must be the same register even when they are virtual.
    fn ties_rewritten(&self) -> bool {
        false
    }

    /// Whether its registers have been allocated, so that it may have no virtual one.
    fn is_allocated(&self) -> bool {
        false
    }

    /// Once its prologue and epilogues are written, the mask of its own calling convention.
    ///
    /// The registers that the mask saves then hold the caller's values without being live-ins, and
    /// [`Check::CalleeSavedClobbered`](crate::Check::CalleeSavedClobbered) can be made.
    fn callee_saved(&self) -> Option<RegMask> {
        None
    }
}
