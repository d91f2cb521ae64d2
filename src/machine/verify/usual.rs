//! The first half of the [screen](super::screen), which is enough for most allocated code: physical
//! registers of their slots' classes, numbers, and the descriptor's implicit registers in its order.
//!
//! It takes one operand at a time, as an `Inst` gives them, so that they need not be copied. It has
//! no context and makes no call, which lets its state stay in registers.

use super::screen::{DEF_FLAGS, USE_FLAGS, may_be_plain};
use crate::{
    desc::{
        ClassAndType, InstrDesc, OperandDesc, OperandList, PhysReg, facts::InstFacts, rows::Set,
    },
    machine::ir::{Flag, Kind, Operand, Reg},
};

/// Succeeds if an instruction is usual. It is then plain, and holds nothing that `Contents` names.
/// Otherwise it says how many of the first operands are.
#[inline(always)]
pub(super) fn check<'a>(
    facts: InstFacts<'_>,
    desc: InstrDesc<'a>,
    operands: &mut [Operand],
    takes_numbers: bool,
    lists_implicit: bool,
    last_class: &mut LastClass<'a>,
) -> Result<(), usize> {
    let mut pass = Pass::new(facts, desc, takes_numbers).ok_or(0_usize)?;
    for operand in operands {
        if !pass.takes(operand, last_class) {
            return Err(pass.position - 1);
        }
    }
    if pass.is_complete(lists_implicit) { Ok(()) } else { Err(pass.position) }
}

/// The same in steps.
pub(super) struct Pass<'a> {
    desc: InstrDesc<'a>,
    slots: OperandList<'a>,
    takes_numbers: bool,
    /// The position of the next operand.
    position: usize,
    /// The first operand, if it is a result. A tie to any other is not usual.
    result: PhysReg,
}

impl<'a> Pass<'a> {
    /// `None` for an opcode that is never usual. Without `takes_numbers`, no number is.
    #[inline(always)]
    pub(super) fn new(
        facts: InstFacts<'_>,
        desc: InstrDesc<'a>,
        takes_numbers: bool,
    ) -> Option<Self> {
        (may_be_plain(facts, desc) && !facts.replaces_classes()).then(|| Self {
            desc,
            slots: desc.operand_list(),
            takes_numbers,
            position: 0,
            result: PhysReg(0),
        })
    }

    /// Whether the next operand is usual. If so, it spells out its role and its tie.
    #[inline(always)]
    pub(super) fn takes(&mut self, operand: &mut Operand, last_class: &mut LastClass<'a>) -> bool {
        let position = self.position;
        self.position += 1;
        let Kind::Reg(Reg::Phys(reg), None) = operand.kind() else {
            return self.takes_numbers
                && matches!(operand.kind(), Kind::Imm(_) | Kind::FrameIndex(_))
                && self.slots.get(self.desc, position).is_some_and(|slot| {
                    !slot.is_def() && slot.tied_to().is_none() && !slot.may_be_of_register_type()
                });
        };
        let Some(slot) = self.slots.get(self.desc, position) else {
            return self.is_implicit(position - self.slots.len(), operand, reg);
        };
        if !last_class.has(slot, reg) {
            false
        } else if position < self.desc.num_defs() {
            if position == 0 {
                self.result = reg;
            }
            operand.settle(Flag::Def.bit(), DEF_FLAGS)
        } else if let Some(def) = slot.tied_to() {
            def == 0 && self.result == reg && operand.settle_tied(0, USE_FLAGS)
        } else {
            operand.settle(Flag::Use.bit(), USE_FLAGS)
        }
    }

    /// Whether no operand is missing, after the last.
    #[inline(always)]
    pub(super) fn is_complete(&self, lists_implicit: bool) -> bool {
        let implicit = if lists_implicit { self.desc.num_implicit() } else { 0 };
        self.position == self.slots.len() + implicit
    }

    /// Whether an operand is one of the descriptor's `Defs` and then `Uses`, spelt out.
    #[inline(always)]
    fn is_implicit(&self, nth: usize, operand: &Operand, reg: PhysReg) -> bool {
        let has_role = |role: Flag, allowed: u16| {
            let needed = role.bit() | Flag::Implicit.bit();
            operand.flags_among(needed | !allowed) == needed
        };
        match self.desc.implicit_def(nth) {
            Ok(def) => def == reg && has_role(Flag::Def, DEF_FLAGS),
            Err(nth) => self.desc.implicit_use(nth) == Some(reg) && has_role(Flag::Use, USE_FLAGS),
        }
    }
}

/// The members of a slot's class. Finding them is most of the work for a slot, and the next one
/// often has the same class and type, even in the next instruction of the same target.
pub(super) struct LastClass<'a> {
    class_and_type: ClassAndType<'a>,
    members: Set<'a>,
}

impl<'a> LastClass<'a> {
    pub(super) const NONE: Self = Self { class_and_type: ClassAndType::NONE, members: Set::EMPTY };

    /// Whether a slot takes a register, and has nothing unusual about it. False proves nothing.
    #[inline(always)]
    pub(super) fn has(&mut self, slot: OperandDesc<'a>, reg: PhysReg) -> bool {
        if slot.class_and_type() != self.class_and_type {
            if slot.is_early_clobber() || slot.is_optional_def() || slot.may_be_of_immediate_type()
            {
                return false;
            }
            let Some(members) = slot.members() else {
                let is_open = !slot.is_immediate() && !slot.has_open_class();
                return is_open && slot.instr().target().reg_at(reg.index()).is_some();
            };
            *self = Self { class_and_type: slot.class_and_type(), members };
        }
        self.members.contains(reg.0)
    }
}
