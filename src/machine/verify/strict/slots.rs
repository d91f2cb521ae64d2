//! Whether each slot holds the kind of operand that its own type names, and a legal immediate.

use alloc::format;

use crate::{
    desc::{
        InstrDesc,
        facts::{Facts, SlotKind},
    },
    machine::{
        ir::{Generic, Kind, Operand},
        verify::{
            Place, Ranges,
            context::{Context, Current, fault},
            operands::Slot,
        },
    },
};

/// How an operand does not suit its slot.
#[derive(Clone, Copy)]
pub(in crate::machine::verify) enum Misfit {
    Kind,
    /// A register in a slot of `OPERAND_PCREL`.
    PcRelativeRegister,
    NoReg,
    FrameIndex,
    OutOfRange(i64),
}

pub(in crate::machine::verify) fn check(cx: &mut Context<'_>, facts: &Facts, inst: &Current<'_>) {
    let desc = inst.desc;
    for (slot, &operand) in desc.operands().zip(inst.own()) {
        let place = inst.site.operand(slot.index());
        // An implicit register is in a slot only by a fault, or where a list is empty.
        if let Some(misfit) = misfit(facts, &desc, slot.index(), &operand)
            && !operand.is_implicit()
            && !Generic::is_any(desc)
            && !cx.has_fault_at(place)
        {
            report(cx, place, Slot { desc, operand: slot }, operand, misfit);
        }
    }
}

pub(in crate::machine::verify) fn misfit(
    facts: &Facts,
    desc: &InstrDesc<'_>,
    position: usize,
    operand: &Operand,
) -> Option<Misfit> {
    use SlotKind::{Immediate, Open, PcRelative, Register};

    let (strict, opcode, slot) = (&facts.strict, desc.opcode(), desc.operand(position)?);
    match (SlotKind::of(*desc, slot), operand.kind()) {
        _ if operand.is_mask() => Some(Misfit::Kind),
        (Immediate | PcRelative | Open, Kind::Imm(value)) => {
            let code = slot.code().filter(|code| code.field_of_number(value).is_none());
            // Of a slot that needs a hook, nothing is known.
            code.and_then(|code| code.legal()).map(|_| Misfit::OutOfRange(value))
        }
        (Open, _) | (Register, Kind::Reg(..)) => None,
        (_, Kind::FrameIndex(_)) => {
            (!strict.takes_frame_index(opcode, position)).then_some(Misfit::FrameIndex)
        }
        (Register, Kind::NoReg) => {
            (!strict.takes_no_reg(opcode, position)).then_some(Misfit::NoReg)
        }
        (PcRelative, Kind::Reg(..) | Kind::NoReg) => {
            (!facts.allows_pc_relative_registers).then_some(Misfit::PcRelativeRegister)
        }
        (Register, _) | (Immediate, Kind::Reg(..) | Kind::NoReg | Kind::Block(_)) => {
            Some(Misfit::Kind)
        }
        (Immediate | PcRelative, _) => None,
    }
}

fn report(cx: &mut Context<'_>, place: Place, slot: Slot<'_>, operand: Operand, misfit: Misfit) {
    let held = noun(operand);
    // The spelling that `StrictFacts` takes.
    let name = match slot.operand.part_name() {
        Some(part) => format!("{}.{part}", slot.operand.declared_as()),
        None => format!("{}.{}", slot.desc.name(), slot.operand),
    };
    match misfit {
        Misfit::Kind => {
            let wanted = match SlotKind::of(slot.desc, slot.operand) {
                SlotKind::Register => "takes a register, and not",
                SlotKind::Immediate => "takes an immediate or a symbol, and not",
                SlotKind::PcRelative | SlotKind::Open => "cannot hold",
            };
            fault!(cx, OperandKind, place, "{slot} {wanted} {held}");
        }
        Misfit::PcRelativeRegister => fault!(
            cx,
            OperandKind,
            place,
            "{slot} cannot hold {held}, unless `TargetFacts` sets `PCRelativeRegisters`"
        ),
        Misfit::NoReg => fault!(
            cx,
            UnexpectedNoreg,
            place,
            "{slot} needs a register, unless `TakesNoReg` lists `{name}`"
        ),
        Misfit::FrameIndex => fault!(
            cx,
            UnexpectedFrameIndex,
            place,
            "{slot} cannot hold a frame index, unless `TakesFrameIndex` lists `{name}`"
        ),
        Misfit::OutOfRange(value) => {
            let is_judged = cx.ranges == Ranges::All || slot.operand.operand_type().contains("::");
            if let Some(legal) = slot.operand.code().and_then(|code| code.legal())
                && is_judged
            {
                fault!(cx, ImmediateRange, place, "{slot} must be {legal}, not {value}");
            }
        }
    }
}

/// What an operand is, for a message.
pub(super) fn noun(operand: Operand) -> &'static str {
    match operand.kind() {
        Kind::Reg(..) => "a register",
        Kind::NoReg => "`$noreg`",
        Kind::Imm(_) | Kind::SubRegIndex(_) => "an immediate",
        Kind::Block(_) => "a block",
        Kind::FrameIndex(_) => "a frame index",
        Kind::Metadata => "metadata",
        _ if operand.is_mask() => "a register mask",
        _ => "a symbol",
    }
}

/// The other checks pass over a branch whose target they cannot find.
pub(super) fn check_branch(cx: &mut Context<'_>, facts: &Facts, inst: &Current<'_>) {
    let (desc, opcode) = (inst.desc, inst.desc.opcode());
    let is_listed = facts.jumps.contains(opcode) || facts.conditional_branches.contains(opcode);
    if is_listed
        && inst.own().iter().all(|operand| operand.as_block().is_none())
        && cx.faults_of(inst.site).next().is_none()
    {
        fault!(cx, OperandKind, inst.place(), "`{desc:?}` branches to a block, but names none");
    }
}
