//! Whether the way a block ends agrees with its successors.
//!
//! A block is judged only if its terminators are none, one branch of the target's facts, or a
//! conditional one and then a jump. Any other end may mean anything.

use alloc::vec::Vec;

use super::{
    Place,
    bundles::Bundle,
    cfg::Cfg,
    context::{Context, Current, fault},
    subject::Origin,
};
use crate::{machine::ir::Generic, util::numbers::Map};

#[derive(Clone, Copy)]
enum End {
    Jump(Branch),
    Conditional(Branch),
    Neutral,
    Unknown,
}

#[derive(Clone, Copy)]
struct Branch {
    target: u32,
    place: Place,
}

#[derive(Default)]
pub(super) struct Ends {
    /// The terminators of the block in hand.
    terminators: Vec<End>,
    /// The labels of its inline assembly. A user's blocks carry no mark for these.
    asm_labels: Map<()>,
}

impl Ends {
    pub(super) fn inst(&mut self, cx: &mut Context<'_>, cfg: &Cfg, inst: &Current<'_>) {
        let (desc, block) = (inst.desc, inst.site.block);
        let mut labels = inst.operands().filter_map(|(place, operand)| {
            Some(Branch { target: cfg.position(operand.as_block()?)?, place })
        });
        let strays = labels.clone().filter(|label| !cfg.has_edge(block, label.target));
        if inst.generic == Generic::InlineAsmBr {
            if cx.outline.origin == Origin::Library {
                for label in labels.clone() {
                    self.asm_labels.insert(label.target.into(), ());
                }
            }
            for Branch { target, place } in strays {
                let (from, to) = (cx.block_name(block), cx.block_name(target));
                fault!(cx, InlineAsmBrTarget, place, "the label {to} is not a successor of {from}");
            }
        } else if desc.is_branch() && cx.outline.origin == Origin::Library {
            strays.for_each(|branch| stray_target(cx, block, branch));
        }
        if !desc.is_terminator() {
            if !self.terminators.is_empty() && !inst.item.is_bundled {
                self.terminators.push(End::Unknown);
            }
            return;
        }
        let (facts, opcode) = (cx.facts, desc.opcode());
        let is_moot = inst.own().iter().any(|operand| operand.is_implicit() && operand.is_undef());
        self.terminators.push(match labels.next() {
            _ if inst.item.is_bundled => End::Unknown,
            _ if facts.neutral_terminators.contains(opcode) => End::Neutral,
            Some(branch) if facts.jumps.contains(opcode) => End::Jump(branch),
            Some(branch) if facts.conditional_branches.contains(opcode) && !is_moot => {
                End::Conditional(branch)
            }
            _ => End::Unknown,
        });
    }

    pub(super) fn end_block(
        &mut self,
        cx: &mut Context<'_>,
        cfg: &Cfg,
        block: u32,
        last: Option<Bundle>,
    ) {
        check_attributes(cx, cfg, block);
        let mut ends = &self.terminators[..];
        while let [End::Neutral, rest @ ..] = ends {
            ends = rest;
        }
        while cx.facts.unreached_jumps && matches!(ends, [.., End::Jump(_), End::Jump(_)]) {
            ends = &ends[..ends.len() - 1];
        }
        let exits = match *ends {
            [] => Some((None, None)),
            [End::Jump(jump)] => Some((None, Some(jump))),
            [End::Conditional(first)] => Some((Some(first), None)),
            [End::Conditional(first), End::Jump(jump)] => Some((Some(first), Some(jump))),
            _ => None,
        };
        if let Some(exits) = exits.filter(|_| !cx.facts.jumps.is_empty()) {
            judge(cx, cfg, block, last, exits, &self.asm_labels);
        }
        self.terminators.clear();
        self.asm_labels = Map::default();
    }
}

fn check_attributes(cx: &mut Context<'_>, cfg: &Cfg, block: u32) {
    let (blocks, place) = (&cx.outline.blocks, Place::Block(block));
    if blocks[block as usize].has_unused_address {
        let name = cx.block_name(block);
        fault!(
            cx,
            BlockAddressUnused,
            place,
            "{name} is `ir-block-address-taken`, but no `blockaddress` names that IR block"
        );
    }
    let mut pads = cfg.successors(block).iter().filter(|&&to| blocks[to as usize].is_landing_pad);
    if let (Some(&one), Some(&other)) = (pads.next(), pads.next())
        && cx.facts.forbids_several_landing_pads
        && !cx.outline.has_funclets
    {
        let [name, one, other] = [block, one, other].map(|block| cx.block_name(block));
        fault!(cx, MultipleLandingPads, place, "{name} unwinds to both {one} and {other}");
    }
}

fn judge(
    cx: &mut Context<'_>,
    cfg: &Cfg,
    block: u32,
    last: Option<Bundle>,
    (conditional, jump): (Option<Branch>, Option<Branch>),
    asm_labels: &Map<()>,
) {
    if let Some(last) = last {
        let place = Place::Inst(last.site);
        if jump.is_some() && !last.is_barrier {
            fault!(
                cx,
                BlockEndMismatch,
                place,
                "this ends the block with a jump, but is not `isBarrier`"
            );
        } else if jump.is_none()
            && last.is_barrier
            && (conditional.is_some() || !last.is_predicable)
        {
            fault!(cx, BlockEndMismatch, place, "this is `isBarrier`, but the block falls through");
        }
    }
    let branches = || conditional.into_iter().chain(jump);
    if cx.outline.origin != Origin::Library {
        let strays = branches().filter(|branch| !cfg.has_edge(block, branch.target));
        strays.for_each(|branch| stray_target(cx, block, branch));
    }
    let next = Some(block + 1).filter(|&next| next < cfg.len() && jump.is_none());
    if let (Some(Branch { place, .. }), None) = (conditional, jump) {
        let place = place.site().map_or(place, Place::Inst);
        match next {
            Some(next) if cfg.has_edge(block, next) => {}
            Some(next) => {
                let (from, to) = (cx.block_name(block), cx.block_name(next));
                fault!(
                    cx,
                    FallthroughNotSuccessor,
                    place,
                    "this falls through to {to}, which is not a successor of {from}"
                );
            }
            None => fault!(
                cx,
                FallthroughNotSuccessor,
                place,
                "this falls through, but no block follows"
            ),
        }
    }
    let blocks = &cx.outline.blocks;
    for (nth, &id) in (0..).zip(&blocks[block as usize].successors) {
        let Some(to) = cfg.position(id) else { continue };
        let is_entered_otherwise = blocks[to as usize].is_landing_pad
            || blocks[to as usize].is_asm_label
            || asm_labels.get(to.into()).is_some();
        if Some(to) != next && branches().all(|branch| branch.target != to) && !is_entered_otherwise
        {
            let (from, to, place) =
                (cx.block_name(block), cx.block_name(to), Place::Successor(block, nth));
            fault!(
                cx,
                UnexpectedSuccessor,
                place,
                "{to} is a successor of {from}, which neither branches nor falls through to it"
            );
        }
    }
}

fn stray_target(cx: &mut Context<'_>, block: u32, Branch { target, place }: Branch) {
    let (from, to) = (cx.block_name(block), cx.block_name(target));
    fault!(
        cx,
        BranchTargetNotSuccessor,
        place,
        "this branches to {to}, which is not a successor of {from}"
    );
}
