//! The first half of the [screen](super::screen): all that the descriptor alone can tell.
//!
//! It needs no context, which lets its state stay in registers. What it cannot judge without one,
//! it notes for the second half. For most allocated code that is nothing.

use super::screen::Contents;
use crate::{
    desc::{InstrDesc, OperandDesc, PhysReg, rows::Set},
    machine::ir::{Flag, Kind, Operand, Reg},
};

pub(super) const DEF_FLAGS: u16 = Flag::bits(&[Flag::Def, Flag::Dead]);
pub(super) const USE_FLAGS: u16 = Flag::bits(&[Flag::Use, Flag::Kill, Flag::Undef, Flag::Internal]);

/// What an instruction was seen to hold, and what is still to be judged.
#[derive(Default)]
pub(super) struct Notes {
    pub(super) contents: Contents,
    /// The registers that may not suit their slots, each as its [`slot_bit`].
    pub(super) unsure: u32,
    /// Whether a tie joins a virtual register to another register.
    pub(super) has_loose_tie: bool,
    /// Whether a slot holds anything but a register.
    pub(super) has_non_register: bool,
    /// Whether anything follows the described operands but just the descriptor's implicit ones.
    pub(super) has_extras: bool,
}

/// Slots that share a bit are merely judged together.
#[inline(always)]
pub(super) fn slot_bit(index: usize) -> u32 {
    1 << (index % u32::BITS as usize)
}

/// Whether the described operands are plain, but for what it adds to the notes. It spells out their
/// roles and ties.
#[inline(never)]
pub(super) fn fits<'a>(
    desc: &InstrDesc<'a>,
    operands: &mut [Operand],
    lists_implicit: bool,
    last_class: &mut LastClass<'a>,
    notes: &mut Notes,
) -> bool {
    let slots = desc.operands();
    let Some((described, rest)) = operands.split_at_mut_checked(slots.len()) else { return false };
    notes.has_extras =
        if lists_implicit { !are_the_implicit(desc, rest) } else { !rest.is_empty() };

    for (index, slot) in (0..described.len()).zip(slots) {
        let is_plain = match described[index].kind {
            Kind::Reg(reg, None) => {
                if !matches!(reg, Reg::Phys(reg) if last_class.has(slot, reg)) {
                    notes.unsure |= slot_bit(index);
                }
                if index < desc.num_defs() {
                    take_result(slot, &mut described[index], notes)
                } else {
                    take_input(slot, described, index, reg, notes)
                }
            }
            _ => {
                index >= desc.num_defs()
                    && is_plain_non_register(slot, &mut described[index], notes)
            }
        };
        if !is_plain {
            return false;
        }
    }
    true
}

/// Makes a register a result, if it has no flag that is foreign to that.
#[inline(always)]
fn take_result(slot: OperandDesc<'_>, operand: &mut Operand, notes: &mut Notes) -> bool {
    const EARLY_CLOBBER: u16 = Flag::EarlyClobber.bit();

    if !slot.is_early_clobber() {
        return operand.settle(Flag::Def.bit(), DEF_FLAGS);
    }
    notes.contents.early_clobber = true;
    operand.settle(Flag::Def.bit() | EARLY_CLOBBER, DEF_FLAGS | EARLY_CLOBBER)
}

/// Makes a register an input, with the tie of its slot, if it states nothing else.
#[inline(always)]
fn take_input(
    slot: OperandDesc<'_>,
    described: &mut [Operand],
    index: usize,
    reg: Reg,
    notes: &mut Notes,
) -> bool {
    if slot.is_optional_def() {
        return false;
    }
    let operand = &mut described[index];
    let Some(def) = slot.tied_to() else { return operand.settle(Flag::Use.bit(), USE_FLAGS) };
    if !operand.settle_tied(def, USE_FLAGS) {
        return false;
    }
    match (reg, described[def].kind) {
        (Reg::Phys(input), Kind::Reg(Reg::Phys(result), _)) => input == result,
        (_, Kind::Reg(result, _)) => {
            if reg != result {
                notes.has_loose_tie = true;
            }
            true
        }
        _ => false,
    }
}

/// For an input that is anything but a whole register.
#[inline(always)]
fn is_plain_non_register(slot: OperandDesc<'_>, operand: &mut Operand, notes: &mut Notes) -> bool {
    if slot.tied_to().is_some() {
        return false;
    }
    notes.has_non_register = true;
    match operand.kind {
        Kind::FrameIndex(_) => true,
        Kind::NoReg => {
            operand.settle(Flag::Use.bit(), Flag::Use.bit()) && !slot.is_of_immediate_type()
        }
        Kind::Imm(_) | Kind::Symbol(_) => !slot.is_of_register_type(),
        Kind::Block(_) => {
            notes.contents.block = true;
            !slot.is_of_register_type()
        }
        _ => false,
    }
}

/// The members of a slot's class. Finding them is most of the work for a slot, and the next one
/// often has the same class and type, even in the next instruction of the same target.
pub(super) struct LastClass<'a> {
    class_and_type: [u32; 2],
    members: Set<'a>,
}

impl<'a> LastClass<'a> {
    /// No slot has this type, and the set is empty if one had.
    pub(super) const NONE: Self = Self { class_and_type: [u32::MAX; 2], members: Set::EMPTY };

    /// Whether a slot takes a register, unless the facts replace its class. False proves nothing.
    #[inline(always)]
    fn has(&mut self, slot: OperandDesc<'a>, reg: PhysReg) -> bool {
        let Some([class, operand_type]) = slot.class_and_type() else { return false };
        if class == self.class_and_type[0] && operand_type == self.class_and_type[1] {
            self.members.contains(reg.0)
        } else {
            self.find(slot, reg)
        }
    }

    /// The same for a slot of another class or type. Out of line, it leaves the loop its registers.
    #[cold]
    #[inline(never)]
    fn find(&mut self, slot: OperandDesc<'a>, reg: PhysReg) -> bool {
        let Some(class_and_type) = slot.class_and_type() else { return false };
        if slot.may_be_of_immediate_type() {
            return false;
        }
        let Some(members) = slot.members() else {
            return !slot.is_immediate() && slot.instr().target().reg_at(reg.index()).is_some();
        };
        *self = Self { class_and_type, members };
        members.contains(reg.0)
    }
}

/// Whether some operands are just the descriptor's implicit registers, spelt out in its order.
#[inline(always)]
fn are_the_implicit(desc: &InstrDesc<'_>, operands: &[Operand]) -> bool {
    let defs = desc.implicit_defs();
    let Some((written, read)) = operands.split_at_checked(defs.len()) else { return false };
    if !are_implicit(written, defs, Flag::Def, DEF_FLAGS) {
        return false;
    }
    if !desc.may_have_implicit_uses() {
        return read.is_empty();
    }
    let uses = desc.implicit_uses();
    read.len() == uses.len() && are_implicit(read, uses, Flag::Use, USE_FLAGS)
}

/// Whether each operand is its register, implicit, in a role, and with only the `allowed` flags.
#[inline(always)]
fn are_implicit(
    operands: &[Operand],
    regs: impl Iterator<Item = PhysReg>,
    role: Flag,
    allowed: u16,
) -> bool {
    let needed = role.bit() | Flag::Implicit.bit();
    for (operand, reg) in operands.iter().zip(regs) {
        if operand.as_phys() != Some(reg)
            || operand.sub_reg().is_some()
            || operand.flags_among(needed | !allowed) != needed
        {
            return false;
        }
    }
    true
}
