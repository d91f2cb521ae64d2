//! Values that meet at the start of a block: `PHI`s, and block parameters with their arguments.

use alloc::{vec, vec::Vec};

use super::{
    Place, Site,
    cfg::Cfg,
    context::{Context, Current, fault},
    virtuals::Virtuals,
};
use crate::{
    machine::ir::{Flag, Generic, Operand},
    util::numbers::Map,
};

pub(super) struct Phis {
    first_other: Option<Site>,
    /// For each block, the last `PHI` that had an input from it.
    served: Vec<Option<Site>>,
    /// What the block in hand passes to each other block.
    passed: Map<Passed>,
}

#[derive(Clone, Copy)]
struct Passed {
    args: usize,
    /// How many operands name the block.
    labels: usize,
    place: Place,
}

impl Phis {
    pub(super) fn new(cfg: &Cfg) -> Self {
        Self { first_other: None, served: vec![None; cfg.len() as usize], passed: Map::default() }
    }

    pub(super) fn inst(
        &mut self,
        cx: &mut Context<'_>,
        cfg: &Cfg,
        inst: &Current<'_>,
        virtuals: &mut Virtuals,
    ) {
        if inst.generic != Generic::Phi {
            self.first_other.get_or_insert(inst.site);
            self.count_args(cx, cfg, inst);
        } else if let Some(other) = self.first_other {
            let other = Some((Place::Inst(other), "not a PHI"));
            fault!(
                cx,
                PhiAfterNonPhi,
                inst.place(),
                also = other,
                "a `PHI` must precede every other instruction of its block"
            );
        } else if !inst.item.is_bundled {
            self.check_phi(cx, cfg, inst, virtuals);
        }
    }

    fn check_phi(
        &mut self,
        cx: &mut Context<'_>,
        cfg: &Cfg,
        inst: &Current<'_>,
        virtuals: &mut Virtuals,
    ) {
        let (site, block) = (inst.site, inst.site.block);
        let Some((result, inputs)) = inst.own().split_first() else { return };
        if !result.is_def() || result.as_virt().is_none() {
            fault!(cx, PhiMalformed, site.operand(0), "a `PHI` must define a virtual register");
        }
        for (place, _) in inst.operands().filter(|&(_, operand)| has_odd_flag(operand)) {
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
                no_edge(cx, site.operand(2 * nth + 2), from, block);
                continue;
            }
            self.served[from as usize] = Some(site);
            match value.as_virt().filter(|_| cx.outline.tracks_liveness) {
                Some(reg) if value.reads() => virtuals.read_on_edge(cx, reg, from, place),
                None if !cx.outline.tracks_liveness
                    && !value.is_undef()
                    && cfg.is_reachable(from) =>
                {
                    fault!(
                        cx,
                        PhiInputNotLive,
                        place,
                        "without `tracksRegLiveness: true`, no input of a `PHI` is live"
                    );
                }
                _ => {}
            }
        }
        let missing =
            cfg.predecessors(block).iter().find(|&&b| self.served[b as usize] != Some(site));
        if let Some(&from) = missing.filter(|_| is_well_formed && cfg.is_reachable(block)) {
            let from = cx.block_name(from);
            fault!(
                cx,
                PhiMissingInput,
                inst.place(),
                "this has no input from the predecessor {from}"
            );
        }
    }

    fn count_args(&mut self, cx: &Context<'_>, cfg: &Cfg, inst: &Current<'_>) {
        for (place, operand) in inst.operands() {
            let named = operand.passed_to().or(operand.as_block());
            let Some(to) = named.and_then(|block| cfg.position(block)) else { continue };
            let is_arg = operand.passed_to().is_some();
            if is_arg || !cx.outline.blocks[to as usize].params.is_empty() {
                let passed = self.passed.entry(to.into(), || Passed { args: 0, labels: 0, place });
                *if is_arg { &mut passed.args } else { &mut passed.labels } += 1;
            }
        }
    }

    pub(super) fn end_block(&mut self, cx: &mut Context<'_>, cfg: &Cfg, block: u32) {
        self.first_other = None;
        let all = core::mem::take(&mut self.passed);
        for &to in cfg.successors(block) {
            let params = cx.outline.blocks[to as usize].params.len();
            let nothing = Passed { args: 0, labels: 0, place: Place::Block(block) };
            let Passed { args, labels, place } = *all.get(to.into()).unwrap_or(&nothing);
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
        for (&to, passed) in all.keys().iter().zip(all.values()) {
            if passed.args > 0 && !cfg.has_edge(block, to as u32) {
                no_edge(cx, passed.place, block, to as u32);
            }
        }
    }
}

fn has_odd_flag(operand: Operand) -> bool {
    let odd = [Flag::Tied, Flag::Implicit, Flag::Internal, Flag::EarlyClobber, Flag::Debug];
    odd.into_iter().any(|flag| operand.has(flag))
}

fn no_edge(cx: &mut Context<'_>, place: Place, from: u32, to: u32) {
    let (from, to) = (cx.block_name(from), cx.block_name(to));
    fault!(cx, PhiNotPredecessor, place, "{from} is not a predecessor of {to}");
}
