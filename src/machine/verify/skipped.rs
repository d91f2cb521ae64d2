//! Which checks cannot be made on a function, or not in full, and why. Every check that turns
//! itself off for want of a fact, or at a limit, has a line here.

use alloc::vec::Vec;

use super::{
    Check::{self, *},
    Skipped,
    context::Context,
    physical, strict,
    subject::{Item, Origin},
    ties::{self, MOST_EARLY_CLOBBERS},
};
use crate::{
    desc::{
        InstrDesc,
        facts::{Fact, Facts},
    },
    machine::ir::Generic,
};

const PHYS_LIVENESS: &[Check] =
    &[UndefinedPhysreg, AllocatableLiveIn, LiveInNotLiveOut, UndefinedBits];
const VIRT_LIVENESS: &[Check] =
    &[UndefinedVreg, UseAfterKill, KilledButLiveOut, DefDoesNotDominate];
const BLOCK_ENDS: &[Check] =
    &[BranchTargetNotSuccessor, FallthroughNotSuccessor, UnexpectedSuccessor, BlockEndMismatch];
const CALL_FRAMES: &[Check] = &[CallFrameSequence, CallFrameState, AdjustsStackUnset];

pub(super) fn list(cx: &Context<'_>, facts: &Facts) -> Vec<Skipped> {
    let survey = Survey::of(cx, facts);
    let mut list = List { cx, skipped: Vec::new() };
    // A check is listed for its first reason, so the more particular ones come first.
    for_the_function(&mut list, facts, &survey);
    for &fact in &survey.disputed {
        let (checks, reason) = dispute(fact);
        list.add(checks, reason, true);
    }
    for_missing_facts(&mut list, facts, &survey);
    if cx.outline.origin == Origin::Dump {
        for_a_dump(&mut list);
    }
    list.skipped
}

pub(super) fn why_reserved_is_unknown(facts: &Facts) -> &'static str {
    if facts.reserved_somewhere.is_empty() {
        "the target's facts do not state `Reserved`"
    } else {
        "each def of `TargetFacts` is a variant, and one that may apply does not state `Reserved`"
    }
}

fn for_the_function(list: &mut List<'_>, facts: &Facts, survey: &Survey) {
    let outline = list.cx.outline;
    if let Some(reason) = physical::obstacle(list.cx, facts) {
        list.add(
            PHYS_LIVENESS,
            reason,
            (outline.tracks_liveness || !list.cx.is_lax) && survey.reads_physreg,
        );
    }
    if let Some(reason) = strict::callee_saved_obstacle(outline, facts) {
        list.add(&[CalleeSavedClobbered], reason, outline.callee_saved.is_some());
    }
    if !outline.beyond_budget.is_empty() {
        let reason = "in part, as the function's attributes change its budget of registers, and \
                      any beyond that are reserved";
        list.add(
            &[UndefinedPhysreg, AllocatableLiveIn, UndefinedBits],
            reason,
            survey.reads_physreg,
        );
    }
    if !outline.tracks_liveness {
        list.add(VIRT_LIVENESS, "the function does not track liveness", false);
    }
    // In a file, a register without a class is one of GlobalISel's, to which these do not apply.
    if survey.has_classless_reg && outline.origin == Origin::Library {
        let checks =
            [VregClass, SubregIndexInvalid, VregClassUnallocatable, InsertSubregSize, CopySize];
        let reason = "the function does not state the `reg_class` of every virtual register";
        list.add(&checks, reason, true);
    }
    if survey.has_too_many_early_clobbers {
        let reason = "in part, as an instruction has more early clobbers than the limit of 256";
        list.add(&[EarlyClobberOverlap], reason, true);
    }
    if survey.has_tokens && outline.blocks.iter().any(|block| !block.successors.is_empty()) {
        let reason =
            "in part, as the rules for tokens that are used within a cycle are not checked";
        list.add(&[ConvergenceToken], reason, true);
    }
}

/// The checks that pass over an instruction which a fact lists in only some variants.
fn dispute(fact: Fact) -> (&'static [Check], &'static str) {
    macro_rules! reason {
        ($fields:literal) => {
            concat!(
                "the defs of `TargetFacts` that may apply are variants that disagree on ",
                $fields
            )
        };
    }
    match fact {
        Fact::Jumps => (BLOCK_ENDS, reason!("`Jumps`")),
        Fact::ConditionalBranches => (BLOCK_ENDS, reason!("`ConditionalBranches`")),
        Fact::CallFrameSetup | Fact::CallFrameDestroy => {
            (CALL_FRAMES, reason!("`CallFrameSetup` or `CallFrameDestroy`"))
        }
        Fact::DeadResults => (&[ResultMustBeDead], reason!("`DeadResults`")),
        Fact::UnspillableTerminators => {
            (&[UnspillableTerminator], reason!("`UnspillableTerminators`"))
        }
        _ => unreachable!("`{fact:?}` lists no instructions"),
    }
}

fn for_missing_facts(list: &mut List<'_>, facts: &Facts, survey: &Survey) {
    let outline = list.cx.outline;
    if !list.cx.target.has_encodings() {
        list.add(&[ImmediateRange], "the target has no encodings", false);
    }
    if survey.has_unknown_pointer {
        let reason = "the target's facts do not state `PointerClasses`, which some operands need";
        list.add(&[PhysregClass, VregClass], reason, true);
    }
    if !facts.knows_reserved && outline.origin != Origin::Library {
        list.add(&[RenamableReserved], why_reserved_is_unknown(facts), survey.has_renamable);
    }
    if facts.jumps.is_empty() {
        list.add(BLOCK_ENDS, "the target's facts do not state `Jumps`", survey.has_branch);
    }
    if !facts.knows_call_frames() {
        let reason =
            "the target's facts do not state one pair of `CallFrameSetup` and `CallFrameDestroy`";
        list.add(CALL_FRAMES, reason, false);
    }
    if !facts.are_stated {
        let reason = "the target states no facts";
        if survey.has_pc_relative_reg {
            let reason = "in part, as the target states no facts, and so may allow a register for \
                          an `OPERAND_PCREL`";
            list.add(&[ExpectedNonRegister], reason, true);
        }
        list.add(&[MultipleLandingPads], reason, outline.blocks.iter().any(|it| it.is_landing_pad));
        list.add(&[StackProtectorSlot], reason, outline.protected.is_some());
        list.add(&[ResultMustBeDead, UnspillableTerminator], reason, false);
    } else if facts.stack_grows_up.is_none() && outline.protected.is_some() {
        let reason = "the defs of `TargetFacts` that may apply disagree on `StackGrowsUp`";
        list.add(&[StackProtectorSlot], reason, true);
    }
}

fn for_a_dump(list: &mut List<'_>) {
    let omissions: [(&[Check], _); 5] = [
        (
            &[UndefinedPhysreg],
            "in part, as a dump cuts masks short and omits which registers are saved",
        ),
        (&[InlineAsmOperands], "a dump omits the sizes of operand groups"),
        (&[MissingImplicitOperand, VregClassUnallocatable], "llc asks this only of MIR files"),
        (
            &[AdjustsStackUnset, StackProtectorSlot, CallSiteNotCall],
            "a dump omits the frame's details",
        ),
        (&[BlockAddressUnused, MultipleLandingPads], "a dump omits the IR module"),
    ];
    for (checks, reason) in omissions {
        list.add(checks, reason, true);
    }
}

struct List<'a> {
    cx: &'a Context<'a>,
    skipped: Vec<Skipped>,
}

impl List<'_> {
    /// `has_work` says whether the function holds anything that the checks would have judged.
    fn add(&mut self, checks: &[Check], reason: &'static str, has_work: bool) {
        let is_library = self.cx.outline.origin == Origin::Library;
        for &check in checks {
            // A `Function` has every branch's target checked, and cannot state `adjustsStack`.
            let is_moot =
                is_library && matches!(check, BranchTargetNotSuccessor | AdjustsStackUnset);
            let is_listed = self.skipped.iter().any(|earlier| earlier.check == check);
            if !is_moot && !is_listed && !self.cx.allowed.contains(check) {
                // The library's callers ask for the whole list, and compare its items.
                self.skipped.push(Skipped {
                    check,
                    reason,
                    is_noteworthy: has_work && !is_library,
                });
            }
        }
    }
}

/// What a function holds, as far as that decides which skipped checks matter.
#[derive(Default)]
struct Survey {
    reads_physreg: bool,
    has_renamable: bool,
    has_classless_reg: bool,
    has_unknown_pointer: bool,
    has_pc_relative_reg: bool,
    has_branch: bool,
    has_tokens: bool,
    has_too_many_early_clobbers: bool,
    /// The facts that list one of its instructions in only some variants.
    disputed: Vec<Fact>,
}

impl Survey {
    fn of(cx: &Context<'_>, facts: &Facts) -> Self {
        let mut survey = Self::default();
        for (block, _) in cx.outline.each_block() {
            cx.body.for_each_inst(block, &mut |item| {
                if let Some(desc) = cx.target.instr_at(item.opcode.index()) {
                    survey.add_opcode(facts, desc);
                    survey.add_operands(cx, facts, desc, item);
                }
            });
        }
        survey
    }

    fn add_opcode(&mut self, facts: &Facts, desc: InstrDesc<'_>) {
        self.has_branch |= desc.is_branch();
        self.has_tokens |= Generic::of(desc).makes_token();
        let is_unknown = |kind| facts.pointer_classes.iter().all(|&(known, _)| known != kind);
        self.has_unknown_pointer |=
            desc.operands().filter_map(|it| it.pointer_kind()).any(is_unknown);
        for (fact, opcodes) in &facts.disputed {
            if opcodes.contains(desc.opcode()) && !self.disputed.contains(fact) {
                self.disputed.push(*fact);
            }
        }
    }

    fn add_operands(
        &mut self,
        cx: &Context<'_>,
        facts: &Facts,
        desc: InstrDesc<'_>,
        item: Item<'_>,
    ) {
        let early_clobbers = item.operands.iter().filter(|&&it| ties::is_early_result(it));
        self.has_too_many_early_clobbers |= early_clobbers.count() > MOST_EARLY_CLOBBERS;
        for (index, operand) in item.operands.iter().enumerate() {
            self.reads_physreg |= operand.as_phys().is_some() && operand.reads();
            self.has_renamable |= operand.is_renamable();
            self.has_classless_reg |=
                operand.as_virt().is_some_and(|reg| cx.body.class(reg).is_none());
            if !facts.are_stated && operand.is_reg() {
                let slot = desc.operand(index);
                self.has_pc_relative_reg |=
                    slot.is_some_and(|it| it.operand_type() == "OPERAND_PCREL");
            }
        }
    }
}
