//! One quick pass over an instruction, which spares nearly all of them the checks of their operands.
//!
//! An instruction is *plain* if each operand is just what its slot describes, with only the flags
//! that its role always allows. The screen reports nothing. Whatever it does not recognise, be that
//! wrong or merely rare, goes on to the checks, so it need know none of their exemptions. It must
//! never pass what they would refuse, and a build with debug assertions makes them anyway to be
//! sure of that.
//!
//! Since it has each slot in hand, it also spells out the roles and ties, as `complete` would.

use super::{classes, context::Context, strict};
use crate::{
    desc::{InstrDesc, OperandDesc, PhysReg, rows::Set},
    machine::ir::{Flag, Generic, Kind, Operand, Reg, implicit_operands, is_listed},
};

const DEF_FLAGS: u16 = Flag::bits(&[Flag::Def, Flag::Dead]);
const USE_FLAGS: u16 = Flag::bits(&[Flag::Use, Flag::Kill, Flag::Undef, Flag::Internal]);

/// What an instruction may hold, so that the checks of what it lacks can be left out.
#[derive(Clone, Copy, Default)]
pub(super) struct Contents {
    pub(super) early_clobber: bool,
    pub(super) virtual_reg: bool,
    /// A block, or an argument to one.
    pub(super) block: bool,
    /// What the screen never passes, such as a result that may not be used.
    pub(super) anything_else: bool,
}

impl Contents {
    pub(super) const ANYTHING: Self =
        Self { early_clobber: true, virtual_reg: true, block: true, anything_else: true };
}

/// Whether an instruction is plain. If so, its operands are complete but for the implicit registers
/// that it need not list, `contents` has gained what it holds, every id in it is the target's, and
/// of the checks of operands only that of early clobbers is left to make.
#[inline(always)]
pub(super) fn is_plain(
    cx: &Context<'_>,
    desc: &InstrDesc<'_>,
    operands: &mut [Operand],
    lists_implicit: bool,
    contents: &mut Contents,
) -> bool {
    if !matches!(Generic::of(*desc), Generic::None | Generic::Copy)
        || desc.variadic_ops_are_defs()
        || cx.facts.has_dead_results(desc.opcode())
    {
        return false;
    }
    let Some((described, rest)) = operands.split_at_mut_checked(desc.num_operands()) else {
        return false;
    };
    let mut last_class = LastClass::NONE;
    for slot in desc.operands() {
        let is_plain = match described[slot.index()].kind {
            Kind::Reg(reg, None) => {
                take_role(cx, slot, described, reg, contents)
                    && match reg {
                        Reg::Phys(reg) if last_class.has(cx, slot, reg) => true,
                        _ => suits(cx, desc, slot.index(), reg, contents),
                    }
            }
            _ => is_plain_input(cx, desc, slot, &mut described[slot.index()], contents),
        };
        if !is_plain {
            return false;
        }
    }
    let lists_any = lists_implicit && desc.may_have_implicit();
    let has_no_extras = if lists_any { are_the_implicit(desc, rest) } else { rest.is_empty() };
    if has_no_extras {
        return true;
    }
    are_plain_extras(cx, desc, rest, contents)
        && (!lists_any || desc.is_call() || desc.is_variadic() || has_each_implicit(desc, rest))
}

/// Gives a register the role of its slot, if it has no flag that is foreign to that.
#[inline(always)]
fn take_role(
    cx: &Context<'_>,
    slot: OperandDesc<'_>,
    described: &mut [Operand],
    reg: Reg,
    contents: &mut Contents,
) -> bool {
    const EARLY_CLOBBER: u16 = Flag::EarlyClobber.bit();

    let operand = &mut described[slot.index()];
    if slot.is_def() {
        if !slot.is_early_clobber() {
            return operand.settle(Flag::Def.bit(), DEF_FLAGS);
        }
        contents.early_clobber = true;
        return operand.settle(Flag::Def.bit() | EARLY_CLOBBER, DEF_FLAGS | EARLY_CLOBBER);
    }
    if slot.is_optional_def() {
        return false;
    }
    let Some(def) = slot.tied_to() else { return operand.settle(Flag::Use.bit(), USE_FLAGS) };
    if !operand.settle(Flag::Use.bit(), USE_FLAGS | Flag::Tied.bit()) {
        return false;
    }
    operand.default_tie(def);
    operand.tied_to() == Some(def)
        && match (reg, described[def].kind) {
            (Reg::Phys(input), Kind::Reg(Reg::Phys(result), _)) => input == result,
            (_, Kind::Reg(result, _)) => reg == result || !cx.outline.ties_rewritten,
            _ => false,
        }
}

/// The members of a slot's class. Finding them is most of the work for a slot, and the next one
/// often has the same class and type.
struct LastClass<'a> {
    class_and_type: [u32; 2],
    members: Set<'a>,
}

impl<'a> LastClass<'a> {
    /// No slot has this type, and the set is empty if one had.
    const NONE: Self = Self { class_and_type: [u32::MAX; 2], members: Set::EMPTY };

    /// Whether a slot is of one class that holds a register. False proves nothing.
    #[inline(always)]
    fn has(&mut self, cx: &Context<'_>, slot: OperandDesc<'a>, reg: PhysReg) -> bool {
        let Some(class_and_type) = slot.class_and_type() else { return false };
        if class_and_type != self.class_and_type {
            match slot.members() {
                Some(members) if !cx.facts.replaces_classes() && !slot.is_of_immediate_type() => {
                    *self = Self { class_and_type, members };
                }
                _ => return false,
            }
        }
        self.members.contains(reg.0)
    }
}

/// For a register whose class, or whose slot's, takes some finding. It looks the slot up again, so
/// that the loop need not keep that in memory.
#[inline(never)]
fn suits(
    cx: &Context<'_>,
    desc: &InstrDesc<'_>,
    index: usize,
    reg: Reg,
    contents: &mut Contents,
) -> bool {
    // A part of a compound operand may be an immediate, though the type of the whole is not.
    let takes_register =
        |slot: &OperandDesc<'_>| !slot.is_immediate() && !slot.is_of_immediate_type();
    let Some(slot) = desc.operand(index).filter(takes_register) else { return false };
    match reg {
        Reg::Phys(reg) => {
            cx.target.reg_at(reg.index()).is_some() && classes::takes_physical(cx, slot, reg)
        }
        Reg::Virt(reg) => {
            contents.virtual_reg = true;
            classes::takes_virtual(cx, slot, reg)
        }
    }
}

/// For all but a whole register.
#[inline(always)]
fn is_plain_input(
    cx: &Context<'_>,
    desc: &InstrDesc<'_>,
    slot: OperandDesc<'_>,
    operand: &mut Operand,
    contents: &mut Contents,
) -> bool {
    if slot.is_def() || slot.tied_to().is_some() {
        return false;
    }
    let suits_type = match operand.kind {
        Kind::FrameIndex(_) => true,
        Kind::NoReg => {
            operand.settle(Flag::Use.bit(), Flag::Use.bit()) && !slot.is_of_immediate_type()
        }
        Kind::Imm(_) | Kind::Symbol(_) => !slot.is_of_register_type(),
        Kind::Block(_) => {
            contents.block = true;
            !slot.is_of_register_type()
        }
        _ => false,
    };
    suits_type
        && cx
            .strict
            .is_none_or(|facts| strict::misfit(facts, desc, slot.index(), operand).is_none())
}

/// Whether some operands are just the descriptor's implicit registers, spelt out in its order.
#[inline(always)]
fn are_the_implicit(desc: &InstrDesc<'_>, operands: &[Operand]) -> bool {
    let mut operands = operands.iter();
    let mut next_is = |reg, role: Flag, allowed: u16| {
        let needed = role.bit() | Flag::Implicit.bit();
        operands.next().is_some_and(|operand| {
            matches!(operand.kind, Kind::Reg(Reg::Phys(named), None) if named == reg)
                && operand.flags_among(needed | !allowed) == needed
        })
    };
    for reg in desc.implicit_defs() {
        if !next_is(reg, Flag::Def, DEF_FLAGS) {
            return false;
        }
    }
    for reg in desc.implicit_uses() {
        if !next_is(reg, Flag::Use, USE_FLAGS) {
            return false;
        }
    }
    operands.next().is_none()
}

#[inline(never)]
fn has_each_implicit(desc: &InstrDesc<'_>, operands: &[Operand]) -> bool {
    implicit_operands(*desc).all(|wanted| is_listed(wanted, operands))
}

/// For the operands after the described ones: explicit ones, then implicit ones, then arguments.
#[inline(never)]
fn are_plain_extras(
    cx: &Context<'_>,
    desc: &InstrDesc<'_>,
    operands: &mut [Operand],
    contents: &mut Contents,
) -> bool {
    const PLACE_FLAGS: u16 = Flag::bits(&[Flag::Implicit, Flag::BranchArg]);

    // These bits rise with the order that the operands must be in.
    let mut last_place = 0;
    for operand in operands {
        let place = operand.flags_among(PLACE_FLAGS);
        let is_plain = match operand.kind {
            Kind::Reg(reg, None) => {
                operand.default_role(false);
                let exists = match reg {
                    Reg::Phys(reg) => cx.target.reg_at(reg.index()).is_some(),
                    Reg::Virt(_) => {
                        contents.virtual_reg = true;
                        true
                    }
                };
                if operand.is_branch_arg() {
                    contents.block = true;
                }
                exists
                    && (operand.has_only(DEF_FLAGS | PLACE_FLAGS)
                        || operand.has_only(USE_FLAGS | PLACE_FLAGS))
                    && (operand.is_implicit() || desc.is_variadic())
            }
            Kind::Mask(mask) => cx.target.mask_at(mask.index()).is_some(),
            Kind::Imm(_) | Kind::Symbol(_) | Kind::Block(_) | Kind::FrameIndex(_) => {
                contents.block = true;
                desc.is_variadic()
            }
            _ => false,
        };
        if !is_plain || place < last_place {
            return false;
        }
        last_place = place;
    }
    true
}
