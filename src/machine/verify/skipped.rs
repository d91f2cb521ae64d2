//! Which checks lack a fact, and why.

use alloc::vec::Vec;

use super::{Check, Skipped, context::Context, physical, subject::Origin};

pub(super) fn list(cx: &Context<'_>) -> Vec<Skipped> {
    use Check::*;

    let (facts, outline) = (cx.facts, cx.outline);
    let seen = survey(cx);
    let mut list: Vec<Skipped> = Vec::new();
    let mut skip = |applies: bool, checks: &[Check], reason| {
        for &check in checks.iter().filter(|&&check| applies && !cx.allowed.contains(check)) {
            if list.iter().all(|earlier| earlier.check != check) {
                let is_noteworthy = check == UndefinedPhysreg && outline.tracks_liveness;
                list.push(Skipped { check, reason, is_noteworthy });
            }
        }
    };

    if let Err(reason) = physical::can_check(cx) {
        skip(true, &[UndefinedPhysreg, AllocatableLiveIn, LiveInNotLiveOut], reason);
    }
    skip(
        !outline.tracks_liveness,
        &[UndefinedVreg, UseAfterKill, KilledButLiveOut, DefDoesNotDominate],
        "the function does not track liveness",
    );
    skip(
        seen.classless_reg && outline.origin == Origin::Library,
        &[VregClass, SubregIndexInvalid, VregClassUnallocatable, InsertSubregSize],
        "the function does not state the `reg_class` of every virtual register",
    );
    skip(
        seen.unknown_pointer,
        &[PhysregClass, VregClass],
        "the target's facts do not state `PointerClasses`, which some operands need",
    );
    skip(
        !facts.knows_reserved && outline.origin != Origin::Library,
        &[RenamableReserved],
        "the target's facts do not state `Reserved`",
    );
    let no_jumps = "the target's facts do not state `Jumps`";
    skip(
        facts.jumps.is_empty() && outline.origin != Origin::Library,
        &[BranchTargetNotSuccessor],
        no_jumps,
    );
    skip(
        facts.jumps.is_empty(),
        &[FallthroughNotSuccessor, UnexpectedSuccessor, BlockEndMismatch],
        no_jumps,
    );
    skip(
        facts.call_frame_setup.is_empty() || facts.call_frame_destroy.is_empty(),
        &[CallFrameSequence, CallFrameState],
        "the target's facts do not state one pair of `CallFrameSetup` and `CallFrameDestroy`",
    );
    skip(
        !facts.are_stated,
        &[MultipleLandingPads, StackProtectorSlot, ResultMustBeDead, UnspillableTerminator],
        "the target states no facts",
    );
    if outline.origin == Origin::Dump {
        skip(
            true,
            &[UndefinedPhysreg],
            "in part, as a dump cuts masks short and omits which registers are saved",
        );
        skip(true, &[InlineAsmOperands], "a dump omits the sizes of operand groups");
        skip(
            true,
            &[MissingImplicitOperand, VregClassUnallocatable],
            "llc asks this only of MIR files",
        );
        skip(
            true,
            &[AdjustsStackUnset, StackProtectorSlot, CallSiteNotCall],
            "a dump omits the frame's details",
        );
        skip(true, &[BlockAddressUnused, MultipleLandingPads], "a dump omits the IR module");
    }
    list
}

#[derive(Default)]
struct Seen {
    classless_reg: bool,
    unknown_pointer: bool,
}

fn survey(cx: &Context<'_>) -> Seen {
    let mut seen = Seen::default();
    let is_unknown = |kind| cx.facts.pointer_classes.iter().all(|&(known, _)| known != kind);
    for block in 0..cx.outline.blocks.len() {
        cx.body.each_inst(block, &mut |item| {
            let mut regs = item.operands.iter().filter_map(|operand| operand.as_virt());
            seen.classless_reg |= regs.any(|reg| cx.body.class(reg).is_none());
            let slots =
                cx.target.instr_at(item.opcode.index()).into_iter().flat_map(|d| d.operands());
            seen.unknown_pointer |= slots.filter_map(|slot| slot.pointer_kind()).any(is_unknown);
        });
    }
    seen
}
