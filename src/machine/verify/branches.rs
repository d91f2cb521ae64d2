//! Whether the way a block ends agrees with its successors.
//!
//! A block is judged only if its terminators are none, one branch of the target's facts, or a
//! conditional one and then a jump. Any other end may mean anything: it is where LLVM's
//! `analyzeBranch` gives up, and llc then checks nothing either.

use alloc::vec::Vec;

use super::{
    Place,
    bundles::Bundle,
    cfg::Cfg,
    context::{Context, Current, fault},
};
use crate::{
    desc::{InstrFlag, facts::Facts},
    machine::ir::{BlockIndex, Generic, with_ids},
    util::sort,
};

pub(super) struct Branches<'a> {
    facts: &'a Facts,
    cfg: &'a Cfg,
    /// The terminators of the block in hand.
    terminators: Vec<Terminator>,
    /// The labels of its inline assembly. A user's blocks carry no mark for these.
    asm_labels: Vec<BlockIndex>,
}

#[derive(Clone, Copy)]
enum Terminator {
    Jump(Label),
    Conditional(Label),
    /// One that does not affect where the block goes.
    Neutral,
    Unknown,
}

/// An operand that names a block.
#[derive(Clone, Copy)]
struct Label {
    target: BlockIndex,
    place: Place,
}

/// How a block that can be judged ends. Without a jump it may fall through.
#[derive(Clone, Copy)]
struct Exits {
    conditional: Option<Label>,
    jump: Option<Label>,
}

impl Exits {
    fn labels(self) -> impl Iterator<Item = Label> {
        self.conditional.into_iter().chain(self.jump)
    }
}

impl<'a> Branches<'a> {
    pub(super) fn new(facts: &'a Facts, cfg: &'a Cfg) -> Self {
        Self { facts, cfg, terminators: Vec::new(), asm_labels: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn inst(&mut self, cx: &mut Context<'_>, inst: &Current<'_>, may_name_block: bool) {
        if may_name_block || inst.desc.is_terminator() || !self.is_at_rest() {
            self.add(cx, inst);
        }
    }

    #[inline]
    pub(super) fn is_at_rest(&self) -> bool {
        self.terminators.is_empty()
    }

    fn add(&mut self, cx: &mut Context<'_>, inst: &Current<'_>) {
        let (cfg, block) = (self.cfg, inst.site.block);
        let mut labels = inst.operands().filter_map(|(place, operand)| {
            Some(Label { target: cfg.position(operand.as_block()?)?, place })
        });
        if inst.generic == Generic::InlineAsmBr {
            for Label { target, place } in labels.clone() {
                if !cx.is_lax {
                    self.asm_labels.push(target);
                }
                if !cfg.has_edge(block, target) {
                    let (from, to) = (cx.block_name(block), cx.block_name(target));
                    fault!(
                        cx,
                        InlineAsmBrTarget,
                        place,
                        "the label {to} is not a successor of {from}"
                    );
                }
            }
        } else if !cx.is_lax && inst.desc.is_branch() {
            // A file must be judged as llc does, only where the whole end is understood.
            labels.clone().for_each(|label| self.check_is_successor(cx, block, label));
        }

        if inst.desc.is_terminator() {
            self.terminators.push(self.classify(inst, labels.next()));
        } else if !self.terminators.is_empty() && !inst.item.is_bundled {
            self.terminators.push(Terminator::Unknown);
        }
    }

    fn classify(&self, inst: &Current<'_>, first_label: Option<Label>) -> Terminator {
        let (facts, opcode) = (self.facts, inst.desc.opcode());
        // X86 does not analyse a branch on flags that are `undef`.
        let has_undef_condition = || inst.own().iter().any(|it| it.is_implicit() && it.is_undef());
        match first_label {
            _ if inst.item.is_bundled => Terminator::Unknown,
            _ if facts.neutral_terminators.contains(opcode) => Terminator::Neutral,
            Some(label) if facts.jumps.contains(opcode) => Terminator::Jump(label),
            Some(label)
                if facts.conditional_branches.contains(opcode) && !has_undef_condition() =>
            {
                Terminator::Conditional(label)
            }
            _ => Terminator::Unknown,
        }
    }

    pub(super) fn end_block(
        &mut self,
        cx: &mut Context<'_>,
        block: BlockIndex,
        last: Option<Bundle>,
    ) {
        self.check_attributes(cx, block);
        if let Some(exits) = self.exits() {
            if let Some(last) = last {
                check_barrier(cx, last, exits);
            }
            if cx.is_lax {
                exits.labels().for_each(|label| self.check_is_successor(cx, block, label));
            }
            self.check_fallthrough(cx, block, exits);
            sort::ids(&mut self.asm_labels);
            self.check_successors(cx, block, exits);
        }
        self.terminators.clear();
        self.asm_labels.clear();
    }

    /// How the block in hand ends, if that is understood.
    fn exits(&self) -> Option<Exits> {
        use Terminator::{Conditional, Jump, Neutral};

        if self.facts.jumps.is_empty() {
            return None;
        }
        let mut terminators = &self.terminators[..];
        while let [Neutral, rest @ ..] = terminators {
            terminators = rest;
        }
        while self.facts.unreached_jumps && matches!(terminators, [.., Jump(_), Jump(_)]) {
            terminators = &terminators[..terminators.len() - 1];
        }
        let (conditional, jump) = match *terminators {
            [] => (None, None),
            [Jump(jump)] => (None, Some(jump)),
            [Conditional(conditional)] => (Some(conditional), None),
            [Conditional(conditional), Jump(jump)] => (Some(conditional), Some(jump)),
            _ => return None,
        };
        Some(Exits { conditional, jump })
    }

    fn check_attributes(&self, cx: &mut Context<'_>, block: BlockIndex) {
        let (outline, place) = (cx.outline, Place::Block(block));
        if outline.block(block).has_unused_address {
            let name = cx.block_name(block);
            fault!(
                cx,
                BlockAddressUnused,
                place,
                "{name} is `ir-block-address-taken`, but no `blockaddress` names that IR block"
            );
        }
        let successors = self.cfg.successors(block).iter();
        let mut pads = successors.filter(|&&to| outline.block(to).is_landing_pad);
        if let (Some(&one), Some(&other)) = (pads.next(), pads.next())
            && self.facts.forbids_several_landing_pads
            && !outline.has_funclets
        {
            let [name, one, other] = [block, one, other].map(|block| cx.block_name(block));
            fault!(cx, MultipleLandingPads, place, "{name} unwinds to both {one} and {other}");
        }
    }

    fn check_is_successor(&self, cx: &mut Context<'_>, block: BlockIndex, label: Label) {
        if !self.cfg.has_edge(block, label.target) {
            let (from, to) = (cx.block_name(block), cx.block_name(label.target));
            fault!(
                cx,
                BranchTargetNotSuccessor,
                label.place,
                "this branches to {to}, which is not a successor of {from}"
            );
        }
    }

    /// A block with no branch at all may end in a call that never returns, so it need list nothing.
    fn check_fallthrough(&self, cx: &mut Context<'_>, block: BlockIndex, exits: Exits) {
        let Exits { conditional: Some(label), jump: None } = exits else { return };
        let place = label.place.site().map_or(label.place, Place::Inst);
        let Some(next) = self.cfg.next_in_layout(block) else {
            fault!(cx, FallthroughNotSuccessor, place, "this falls through, but no block follows");
            return;
        };
        if !self.cfg.has_edge(block, next) {
            let (from, to) = (cx.block_name(block), cx.block_name(next));
            fault!(
                cx,
                FallthroughNotSuccessor,
                place,
                "this falls through to {to}, which is not a successor of {from}"
            );
        }
    }

    /// Whether something leads to each successor.
    fn check_successors(&self, cx: &mut Context<'_>, block: BlockIndex, exits: Exits) {
        let outline = cx.outline;
        let fallthrough = self.cfg.next_in_layout(block).filter(|_| exits.jump.is_none());
        for (nth, &id) in with_ids(&outline.block(block).successors) {
            let Some(to) = self.cfg.position(id) else { continue };
            let is_expected = fallthrough == Some(to)
                || exits.labels().any(|label| label.target == to)
                || outline.block(to).is_landing_pad
                || outline.block(to).is_asm_label
                || self.asm_labels.binary_search(&to).is_ok();
            if !is_expected {
                let (from, to) = (cx.block_name(block), cx.block_name(to));
                fault!(
                    cx,
                    UnexpectedSuccessor,
                    Place::Successor(block, nth),
                    "{to} is a successor of {from}, which neither branches nor falls through to it"
                );
            }
        }
    }
}

/// A block's last instruction is a barrier exactly if control cannot fall through.
fn check_barrier(cx: &mut Context<'_>, last: Bundle, exits: Exits) {
    let place = Place::Inst(last.site);
    // Only a target's C++ can tell whether an instruction is predicated.
    let may_be_predicated = exits.conditional.is_none() && last.has(InstrFlag::Predicable);
    if exits.jump.is_some() && !last.has(InstrFlag::Barrier) {
        fault!(
            cx,
            BlockEndMismatch,
            place,
            "this ends the block with a jump, but is not `isBarrier`"
        );
    } else if exits.jump.is_none() && last.has(InstrFlag::Barrier) && !may_be_predicated {
        let why = if last.has(InstrFlag::Terminator) { "" } else { "not `isTerminator`, so " };
        fault!(
            cx,
            BlockEndMismatch,
            place,
            "this is `isBarrier`, but {why}the block falls through"
        );
    }
}
