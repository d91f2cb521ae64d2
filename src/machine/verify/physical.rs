//! The liveness of physical registers.
//!
//! Each block is walked forwards from its live-ins. Reads happen first; at the end of a bundle come
//! its kills, then its masks and dead defs, and last its other defs. Each step takes a register
//! with its sub-registers and never its super-registers, so the state is a set of registers, not
//! of units. A read is satisfied if any part of the register is live.
//!
//! Where a block's live-ins are not stated, a read of what the block has not touched waits until
//! the end, when the registers that are live on every path to each block are worked out.

use alloc::{vec, vec::Vec};

use super::{
    Place,
    cfg::Cfg,
    context::{Context, Current, fault},
    flags::can_rename,
    properties::Form,
    subject::Origin,
};
use crate::{
    desc::{PhysReg, RegDesc, Target},
    machine::ir::{Kind, Reg},
    util::numbers::{Bits, Map, sort_by},
};

/// Whether the function and the target say enough for these checks.
pub(super) fn can_check(cx: &Context<'_>) -> Result<(), &'static str> {
    match cx.outline.origin {
        Origin::Library if cx.outline.blocks.first().is_some_and(|b| b.live_ins.is_some()) => {
            Ok(())
        }
        Origin::Library => Err("the function does not state the `live_ins` of its entry block"),
        _ if !cx.outline.tracks_liveness => Err("the function does not track liveness"),
        _ if !cx.facts.knows_reserved => Err("the target's facts do not state `Reserved`"),
        Origin::Dump if !cx.facts.reserving_keys.is_empty() => {
            Err("a dump does not say which registers the function reserves")
        }
        _ => Ok(()),
    }
}

#[derive(Default)]
pub(super) struct Physical {
    is_on: bool,
    /// Whether some block's live-ins must be worked out.
    infers: bool,
    state: State,
    /// The state at the end of each block, if `infers`.
    ends: Vec<State>,
    killed: Vec<PhysReg>,
    masks: Vec<Kind>,
    defined: Vec<PhysReg>,
    /// What each of the target's masks preserves.
    preserved: Map<Bits>,
    /// The registers that are validly renamable somewhere, and so are not reserved.
    renamed: Bits,
    /// Reads that nothing has satisfied, each with the parts that may be live on entry.
    suspects: Vec<(Place, PhysReg, Vec<PhysReg>)>,
    /// The live-ins that overlap nothing, such as flags, and the blocks that leave each live.
    lone: Vec<(PhysReg, Bits)>,
}

#[derive(Clone, Default)]
struct State {
    live: Bits,
    /// Those whose liveness does not depend on the block's entry.
    settled: Bits,
}

impl State {
    fn set(&mut self, target: &Target, reg: PhysReg, is_live: bool) {
        for part in parts(target.reg(reg)) {
            self.live.set(part.index(), is_live);
            self.settled.set(part.index(), true);
        }
    }
}

fn parts(reg: RegDesc<'_>) -> impl Iterator<Item = PhysReg> + Clone {
    core::iter::once(reg.id()).chain(reg.sub_regs().map(|(_, part)| part))
}

impl Physical {
    pub(super) fn new(cx: &Context<'_>) -> Self {
        if can_check(cx).is_err() {
            return Self::default();
        }
        let (blocks, none) = (&cx.outline.blocks, Bits::new(cx.target.regs().len() + 1));
        let mut lone: Vec<(PhysReg, Bits)> = Vec::new();
        for &id in blocks.iter().flat_map(|block| block.live_ins.iter().flatten()) {
            let reg = cx.target.reg(id);
            let overlaps = reg.sub_regs().len() + reg.super_regs().len() + reg.units().len() > 1;
            if !overlaps
                && !reg.is_allocatable()
                && !cx.is_reserved(id)
                && lone.iter().all(|it| it.0 != id)
            {
                lone.push((id, Bits::new(blocks.len())));
            }
        }
        Self {
            is_on: true,
            infers: blocks.iter().any(|block| block.live_ins.is_none()),
            state: State { live: none.clone(), settled: none.clone() },
            renamed: none,

            lone,
            ..Self::default()
        }
    }

    pub(super) fn start_block(&mut self, cx: &Context<'_>, block: u32) {
        if !self.is_on {
            return;
        }
        let block = &cx.outline.blocks[block as usize];
        self.state.live.fill(false);
        self.state.settled.fill(block.live_ins.is_some());
        let params = block.params.iter().filter_map(|param| match param {
            Reg::Phys(reg) => Some(reg),
            Reg::Virt(_) => None,
        });
        for &reg in block.live_ins.iter().flatten().chain(&cx.outline.unsaved).chain(params) {
            self.state.set(cx.target, reg, true);
        }
    }

    pub(super) fn inst(&mut self, cx: &Context<'_>, inst: &Current<'_>) {
        if !self.is_on || inst.generic.is_debug() {
            return;
        }
        let mut implicit = None;
        for (place, operand) in inst.operands() {
            if matches!(operand.kind, Kind::Mask(_) | Kind::CustomMask(_)) {
                self.masks.push(operand.kind);
            }
            let Some(reg) = operand.as_phys().map(|reg| cx.target.reg(reg)) else { continue };
            if operand.is_renamable() && can_rename(inst, operand) {
                self.renamed.set(reg.id().index(), true);
            }
            if operand.is_def() {
                if operand.is_dead() { &mut self.killed } else { &mut self.defined }.push(reg.id());
            } else if operand.reads() {
                self.killed.extend(operand.is_killed().then_some(reg.id()));
                let State { live, settled } = &self.state;
                if !parts(reg).any(|part| live.contains(part.index()))
                    && !cx.is_reserved(reg.id())
                    && !is_within(
                        cx.target,
                        reg,
                        implicit.get_or_insert_with(|| implicit_regs(cx, inst)),
                    )
                {
                    let open = parts(reg).filter(|part| !settled.contains(part.index()));
                    self.suspects.push((place, reg.id(), open.collect()));
                }
            }
        }
    }

    pub(super) fn end_bundle(&mut self, cx: &Context<'_>) {
        self.killed.drain(..).for_each(|reg| self.state.set(cx.target, reg, false));
        for mask in self.masks.drain(..) {
            let preserved = match mask {
                Kind::Mask(id) => self.preserved.entry(id.0.into(), || preserved_by(cx, mask)),
                _ => &preserved_by(cx, mask),
            };
            self.state.live.combine(preserved, |live, preserved| live & preserved);
            self.state.settled.combine(preserved, |settled, preserved| settled | !preserved);
        }
        self.defined.drain(..).for_each(|reg| self.state.set(cx.target, reg, true));
    }

    pub(super) fn end_block(&mut self, cx: &Context<'_>, block: u32) {
        self.end_bundle(cx);
        for (reg, blocks) in &mut self.lone {
            blocks.set(block as usize, self.state.live.contains(reg.index()));
        }
        if self.infers {
            self.ends.push(self.state.clone());
        }
    }

    pub(super) fn finish(mut self, cx: &mut Context<'_>, cfg: &Cfg, form: Form) {
        if !self.is_on {
            return;
        }
        let on_entry = if self.infers { self.infer(cfg) } else { Vec::new() };
        let doubts = self.doubtful_units(cx);
        let is_excused = |cx: &Context<'_>, reg| {
            cx.is_reserved(reg)
                || cx.facts.reserved_somewhere.contains(reg) && !self.renamed.contains(reg.index())
                || cx.target.reg(reg).units().any(|unit| doubts.contains(unit))
        };
        for (place, reg, open) in &self.suspects {
            let entry = place.block().and_then(|block| on_entry.get(block as usize));
            let is_live =
                entry.is_some_and(|live| open.iter().any(|part| live.contains(part.index())));
            if !is_live && !is_excused(cx, *reg) {
                let reg = cx.name(*reg);
                fault!(cx, UndefinedPhysreg, *place, "{reg} is read, but holds no value here");
            }
        }
        for (block, outline) in (0..).zip(&cx.outline.blocks) {
            let is_entered_afresh = block == 0 || outline.is_landing_pad || outline.is_asm_label;
            for (nth, &reg) in (0..).zip(outline.live_ins.iter().flatten()) {
                let place = Place::LiveIn(block, nth);
                let is_allocatable = cx.target.reg(reg).is_allocatable();
                if form.has_phis && !is_entered_afresh && is_allocatable && !is_excused(cx, reg) {
                    let (reg, name) = (cx.name(reg), cx.block_name(block));
                    fault!(
                        cx,
                        AllocatableLiveIn,
                        place,
                        "{reg} is allocatable, so it cannot be live into {name} while there are \
                         `PHI`s"
                    );
                }
                if let Some((_, blocks)) = self.lone.iter().find(|it| it.0 == reg)
                    && let Some(&from) =
                        cfg.predecessors(block).iter().find(|&&b| !blocks.contains(b as usize))
                    && !is_excused(cx, reg)
                {
                    let (reg, from, to) = (cx.name(reg), cx.block_name(from), cx.block_name(block));
                    fault!(
                        cx,
                        LiveInNotLiveOut,
                        place,
                        "{reg} is live into {to}, but not at the end of {from}"
                    );
                }
            }
        }
    }

    /// What is live on every path to the start of each block.
    fn infer(&mut self, cfg: &Cfg) -> Vec<Bits> {
        let mut everything = self.state.live.clone();
        everything.fill(true);
        let mut on_entry = vec![everything; self.ends.len()];
        let at_end = |State { live, settled }: &State, on_entry: &Bits| {
            let mut end = on_entry.clone();
            end.combine(settled, |passing, settled| passing & !settled);
            end.combine(live, |passing, live| passing | live);
            end
        };
        let mut is_stale = vec![true; cfg.preorder.len()];
        let mut rank = 0;
        while rank < is_stale.len() {
            let (block, was_stale) = (cfg.order[rank], core::mem::take(&mut is_stale[rank]));
            rank += 1;
            if was_stale {
                let end = at_end(&self.ends[block as usize], &on_entry[block as usize]);
                for &to in cfg.successors(block) {
                    let before = on_entry[to as usize].clone();
                    on_entry[to as usize].combine(&end, |a, b| a & b);
                    if on_entry[to as usize] != before {
                        is_stale[cfg.rank[to as usize] as usize] = true;
                        rank = rank.min(cfg.rank[to as usize] as usize);
                    }
                }
            }
        }
        for (block, state) in self.ends.iter().enumerate() {
            let end = at_end(state, &on_entry[block]);
            self.lone
                .iter_mut()
                .for_each(|(reg, blocks)| blocks.set(block, end.contains(reg.index())));
        }
        on_entry
    }

    /// The units of the registers that this function may reserve without saying so.
    fn doubtful_units(&self, cx: &Context<'_>) -> Bits {
        let mut units = Bits::new(cx.target.num_reg_units());
        if cx.outline.origin == Origin::Library {
            return units;
        }
        let mut free = units.clone();
        for reg in self.renamed.iter().filter_map(|number| cx.target.reg_at(number)) {
            reg.units().for_each(|unit| free.set(unit, true));
        }
        let doubtful = cx.facts.sometimes_reserved.iter().chain(&cx.outline.maybe_reserved);
        for reg in doubtful.map(|&reg| cx.target.reg(reg)) {
            if !reg.units().any(|unit| free.contains(unit)) {
                reg.units().for_each(|unit| units.set(unit, true));
            }
        }
        units
    }
}

/// The implicit physical registers that can answer for a read of one of their parts, each once.
fn implicit_regs(cx: &Context<'_>, inst: &Current<'_>) -> Vec<PhysReg> {
    let implicit = inst.item.operands.iter().filter(|operand| operand.is_implicit());
    // llc accepts a def too.
    let reading =
        implicit.filter(|operand| operand.is_use() || cx.outline.origin != Origin::Library);
    let mut regs: Vec<PhysReg> = reading.filter_map(|operand| operand.as_phys()).collect();
    sort_by(&mut regs, &|reg| reg.0);
    regs.dedup();
    regs
}

fn is_within(target: &Target, reg: RegDesc<'_>, others: &[PhysReg]) -> bool {
    others.iter().any(|&other| {
        other != reg.id() && reg.units().all(|unit| target.reg(other).units().any(|u| u == unit))
    })
}

/// A mask that was cut short counts as preserving everything.
fn preserved_by(cx: &Context<'_>, mask: Kind) -> Bits {
    let mut set = Bits::new(cx.target.regs().len() + 1);
    match mask {
        Kind::Mask(id) => cx.target.mask(id).preserved().for_each(|reg| set.set(reg.index(), true)),
        Kind::CustomMask(nth) => match cx.outline.custom_masks.get(nth as usize) {
            Some(Some(regs)) => regs.iter().for_each(|reg| set.set(reg.index(), true)),
            _ => set.fill(true),
        },
        _ => set.fill(true),
    }
    set
}
