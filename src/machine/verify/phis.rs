//! Values that meet at the start of a block: `PHI`s, and block parameters with their arguments.

use alloc::vec::Vec;

use super::{
    Place, Site,
    cfg::Cfg,
    context::{Context, Current, fault},
    virtuals::VirtRegs,
};
use crate::{
    machine::ir::{BlockIndex, Flag, Generic, Operand},
    util::ids::IdVec,
};

pub(super) struct Phis<'a> {
    cfg: &'a Cfg,
    /// In the block in hand.
    first_non_phi: Option<Site>,
    /// For each block, the last `PHI` that had an input from it.
    last_phi_from: IdVec<BlockIndex, Option<Site>>,
    /// What the block in hand passes to each other block.
    passed: IdVec<BlockIndex, Option<Passed>>,
    /// The blocks that have anything in `passed`.
    receivers: Vec<BlockIndex>,
}

#[derive(Clone, Copy)]
struct Passed {
    args: usize,
    /// How many operands name the block.
    labels: usize,
    /// The first of the arguments and labels.
    place: Place,
}

impl Passed {
    fn nothing(place: Place) -> Self {
        Self { args: 0, labels: 0, place }
    }
}

impl<'a> Phis<'a> {
    pub(super) fn new(cfg: &'a Cfg) -> Self {
        Self {
            cfg,
            first_non_phi: None,
            last_phi_from: IdVec::filled(None, cfg.num_blocks()),
            passed: IdVec::filled(None, cfg.num_blocks()),
            receivers: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn inst(
        &mut self,
        cx: &mut Context<'_>,
        inst: &Current<'_>,
        may_name_block: bool,
        virt_regs: &mut VirtRegs<'_>,
    ) {
        if inst.generic != Generic::Phi {
            self.first_non_phi.get_or_insert(inst.site);
            if may_name_block {
                self.count_args(cx, inst);
            }
        } else {
            self.phi(cx, inst, virt_regs);
        }
    }

    #[inline]
    pub(super) fn is_at_rest(&self) -> bool {
        self.first_non_phi.is_some()
    }

    fn phi(&mut self, cx: &mut Context<'_>, inst: &Current<'_>, virt_regs: &mut VirtRegs<'_>) {
        if let Some(other) = self.first_non_phi {
            let other = Some((Place::Inst(other), "not a PHI"));
            fault!(
                cx,
                PhiAfterNonPhi,
                inst.place(),
                also = other,
                "a `PHI` must precede every other instruction of its block"
            );
        } else if !inst.item.is_bundled {
            self.check_phi(cx, inst, virt_regs);
        }
    }

    fn check_phi(
        &mut self,
        cx: &mut Context<'_>,
        inst: &Current<'_>,
        virt_regs: &mut VirtRegs<'_>,
    ) {
        let (cfg, site, block) = (self.cfg, inst.site, inst.site.block);
        let Some((result, inputs)) = inst.own().split_first() else { return };
        if !result.is_def() || result.as_virt().is_none() {
            fault!(cx, PhiMalformed, site.operand(0), "a `PHI` must define a virtual register");
        }
        for (place, _) in inst.operands().filter(|&(_, operand)| has_forbidden_flag(operand)) {
            fault!(
                cx,
                PhiMalformed,
                place,
                "an operand of a `PHI` cannot be tied, implicit, internal, early-clobber or debug"
            );
        }

        let mut is_well_formed = true;
        for (nth, pair) in inputs.chunks(2).enumerate() {
            let (value, place) = (pair[0], site.operand(2 * nth + 1));
            let from = pair.get(1).and_then(|label| cfg.position(label.as_block()?));
            let Some(from) = from.filter(|_| value.is_reg()) else {
                fault!(
                    cx,
                    PhiMalformed,
                    place,
                    "the inputs of a `PHI` are pairs of a register and a block"
                );
                is_well_formed = false;
                continue;
            };
            if !cfg.has_edge(from, block) {
                report_no_edge(cx, site.operand(2 * nth + 2), from, block);
                continue;
            }
            self.last_phi_from[from] = Some(site);
            if cx.outline.tracks_liveness {
                if let Some(reg) = value.as_virt().filter(|_| value.reads()) {
                    virt_regs.read_on_edge(cx, reg, from, place);
                }
            } else if !value.is_undef() && cfg.is_reachable(from) {
                // llc makes this check even where it has tracked nothing, so it always fails.
                fault!(
                    cx,
                    PhiInputNotLive,
                    place,
                    "without `tracksRegLiveness: true`, no input of a `PHI` is live"
                );
            }
        }

        let has_no_input = |&&from: &&BlockIndex| self.last_phi_from[from] != Some(site);
        if is_well_formed
            && cfg.is_reachable(block)
            && let Some(&from) = cfg.predecessors(block).iter().find(has_no_input)
        {
            let (place, from) = (inst.place(), cx.block_name(from));
            fault!(cx, PhiMissingInput, place, "this has no input from the predecessor {from}");
        }
    }

    fn count_args(&mut self, cx: &Context<'_>, inst: &Current<'_>) {
        for (place, operand) in inst.operands() {
            let named = operand.passed_to().or(operand.as_block());
            let Some(to) = named.and_then(|block| self.cfg.position(block)) else { continue };
            if !operand.is_branch_arg() && cx.outline.block(to).params.is_empty() {
                continue;
            }
            let passed = self.passed[to].get_or_insert_with(|| {
                self.receivers.push(to);
                Passed::nothing(place)
            });
            if operand.is_branch_arg() {
                passed.args += 1;
            } else {
                passed.labels += 1;
            }
        }
    }

    pub(super) fn end_block(&mut self, cx: &mut Context<'_>, block: BlockIndex) {
        self.first_non_phi = None;
        for &to in self.cfg.successors(block) {
            let params = cx.outline.block(to).params.len();
            let passed = self.passed[to].unwrap_or(Passed::nothing(Place::Block(block)));
            let Passed { args, labels, place } = passed;
            // Where a branch names a block twice, each mention may have arguments of its own.
            if args != params && (labels < 2 || args != params * labels) {
                let (from, to) = (cx.block_name(block), cx.block_name(to));
                fault!(
                    cx,
                    PhiMissingInput,
                    place,
                    "the parameters of {to} number {params}, but {from} passes {args}"
                );
            }
        }
        for to in self.receivers.drain(..) {
            if let Some(passed) = self.passed[to].take()
                && passed.args > 0
                && !self.cfg.has_edge(block, to)
            {
                report_no_edge(cx, passed.place, block, to);
            }
        }
    }
}

fn has_forbidden_flag(operand: Operand) -> bool {
    let forbidden = [Flag::Tied, Flag::Implicit, Flag::Internal, Flag::EarlyClobber, Flag::Debug];
    forbidden.into_iter().any(|flag| operand.has(flag))
}

fn report_no_edge(cx: &mut Context<'_>, place: Place, from: BlockIndex, to: BlockIndex) {
    let (from, to) = (cx.block_name(from), cx.block_name(to));
    fault!(cx, PhiNotPredecessor, place, "{from} is not a predecessor of {to}");
}
