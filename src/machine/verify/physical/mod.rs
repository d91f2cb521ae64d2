//! The liveness of physical registers.
//!
//! Each block is walked forwards from its live-ins. Reads happen first; at the end of a bundle come
//! its kills, then its masks and dead defs, and last its other defs. Each step takes a register
//! with its sub-registers and never its super-registers, so the state is a set of registers, not
//! of units. A read is satisfied if any part of the register is live. All this is as in llc.
//!
//! A read that the walk cannot satisfy is judged at the end, for two reasons. Where a block's
//! live-ins are not stated, `infer` must first work them out. And whether a register may be
//! reserved depends on the whole function, as `excuses` explains.

mod excuses;
mod infer;

use alloc::{collections::BTreeMap, vec::Vec};

use self::{excuses::Excuses, infer::Transfer};
use super::{
    Place,
    cfg::Cfg,
    context::{Context, Current, fault},
    flags::can_rename,
    properties::Form,
    subject::{Origin, Outline},
};
use crate::{
    desc::{PhysReg, RegDesc, RegMask, Target, facts::Facts},
    machine::ir::{BlockIndex, Kind, Reg, RegSet, sub_regs_inclusive, with_ids},
    util::{bit_set::BitSet, ids::IdVec},
};

/// Why these checks cannot be made, if the function or the target says too little.
pub(super) fn obstacle(outline: &Outline, facts: &Facts) -> Option<&'static str> {
    if outline.origin == Origin::Library {
        // A `Function` says itself what it reserves, so it needs nothing of the facts.
        let is_stated = outline.blocks.first().is_some_and(|entry| entry.live_ins.is_some());
        (!is_stated).then_some("the function does not state the `live_ins` of its entry block")
    } else if !outline.tracks_liveness {
        Some("the function does not track liveness")
    } else if !facts.knows_reserved {
        Some(super::skipped::why_reserved_is_unknown(facts))
    } else if outline.origin == Origin::Dump && !facts.reserving_keys.is_empty() {
        Some("a dump does not say which registers the function reserves")
    } else {
        None
    }
}

pub(super) struct PhysLiveness<'a> {
    facts: &'a Facts,
    /// The callee-saved registers that still hold the caller's values, with their parts.
    pristine: RegSet,
    /// What the block in hand has done so far.
    state: Transfer,
    /// What each block does; `None` if all state their live-ins, so that nothing need be inferred.
    transfers: Option<IdVec<BlockIndex, Transfer>>,
    /// What the bundle in hand does when it ends. Dead defs count as kills.
    killed: Vec<PhysReg>,
    masks: Vec<Kind>,
    defined: Vec<PhysReg>,
    /// What each of the target's masks preserves, once it has been met.
    preserved: BTreeMap<RegMask, RegSet>,
    /// The registers that are validly `renamable` somewhere, and so are not reserved.
    renamed: RegSet,
    unsatisfied: Vec<UnsatisfiedRead>,
    /// The live-ins that must be live out of every predecessor, and the blocks that leave each so.
    live_outs: Vec<(PhysReg, BitSet<BlockIndex>)>,
}

struct UnsatisfiedRead {
    block: BlockIndex,
    place: Place,
    reg: PhysReg,
    /// The parts that would satisfy it if they proved to be live into the block.
    inherited: Vec<PhysReg>,
}

impl<'a> PhysLiveness<'a> {
    /// `None` if there is an [`obstacle`].
    pub(super) fn new(cx: &Context<'_>, facts: &'a Facts) -> Option<Self> {
        if obstacle(cx.outline, facts).is_some() {
            return None;
        }
        let (blocks, none) = (&cx.outline.blocks, RegSet::none_of(cx.target));
        let mut live_outs: Vec<(PhysReg, BitSet<BlockIndex>)> = Vec::new();
        for &reg in blocks.iter().flat_map(|block| block.live_ins.iter().flatten()) {
            if must_be_live_out(cx, reg) && live_outs.iter().all(|&(other, _)| other != reg) {
                live_outs.push((reg, BitSet::empty(blocks.len())));
            }
        }
        Some(Self {
            facts,
            pristine: excuses::pristine_regs(cx),
            state: Transfer { live: none.clone(), inherited: none.clone() },
            transfers: blocks.iter().any(|block| block.live_ins.is_none()).then(IdVec::default),
            killed: Vec::new(),
            masks: Vec::new(),
            defined: Vec::new(),
            preserved: BTreeMap::new(),
            renamed: none,
            unsatisfied: Vec::new(),
            live_outs,
        })
    }

    pub(super) fn start_block(&mut self, cx: &Context<'_>, block: BlockIndex) {
        let block = cx.outline.block(block);
        self.state.live.copy_from(&self.pristine);
        match &block.live_ins {
            Some(live_ins) => {
                self.state.inherited.clear();
                live_ins.iter().for_each(|&reg| self.state.set(cx.target.reg(reg), true));
            }
            None => self.state.inherited.insert_all(),
        }
        for &param in &block.params {
            if let Reg::Phys(reg) = param {
                self.state.set(cx.target.reg(reg), true);
            }
        }
    }

    pub(super) fn inst(&mut self, cx: &Context<'_>, inst: &Current<'_>) {
        if !inst.item.is_bundled {
            self.end_bundle(cx);
        }
        if inst.generic.is_debug() {
            return;
        }
        // Found only if some read needs them, as few do.
        let mut implicit = None;
        for (place, operand) in inst.operands() {
            if operand.is_mask() {
                self.masks.push(operand.kind);
            }
            let Some(reg) = operand.as_phys() else { continue };
            if operand.is_renamable() && can_rename(inst.desc, operand) {
                self.renamed.insert(reg);
            }
            if operand.is_def() && operand.is_dead() {
                self.killed.push(reg);
            } else if operand.is_def() {
                self.defined.push(reg);
            } else if operand.reads() {
                if operand.is_killed() {
                    self.killed.push(reg);
                }
                let (desc, Transfer { live, inherited }) = (cx.target.reg(reg), &self.state);
                let parts = sub_regs_inclusive(desc);
                if parts.clone().any(|part| live.contains(part)) || cx.is_reserved(reg) {
                    continue;
                }
                let implicit = implicit.get_or_insert_with(|| implicit_regs(cx, inst));
                if !lies_within_another(cx.target, desc, implicit) {
                    let inherited = parts.filter(|&part| inherited.contains(part)).collect();
                    let block = inst.site.block;
                    self.unsatisfied.push(UnsatisfiedRead { block, place, reg, inherited });
                }
            }
        }
    }

    fn end_bundle(&mut self, cx: &Context<'_>) {
        for reg in self.killed.drain(..) {
            self.state.set(cx.target.reg(reg), false);
        }
        for mask in self.masks.drain(..) {
            match mask {
                Kind::Mask(id) => {
                    let regs = || reg_set(cx.target, cx.target.mask(id).preserved());
                    self.state.clobber_all_but(self.preserved.entry(id).or_insert_with(regs));
                }
                #[cfg(feature = "mir")]
                Kind::CustomMask(nth) => {
                    // One that a dump has cut short counts as preserving everything.
                    if let Some(Some(regs)) = cx.outline.custom_masks.get(nth as usize) {
                        self.state.clobber_all_but(&reg_set(cx.target, regs.iter().copied()));
                    }
                }
                _ => debug_assert!(false, "only masks are listed"),
            }
        }
        for reg in self.defined.drain(..) {
            self.state.set(cx.target.reg(reg), true);
        }
    }

    pub(super) fn end_block(&mut self, cx: &Context<'_>, block: BlockIndex) {
        self.end_bundle(cx);
        for (reg, blocks) in &mut self.live_outs {
            blocks.set(block, self.state.live.contains(*reg));
        }
        if let Some(transfers) = &mut self.transfers {
            debug_assert_eq!(transfers.next_id(), block);
            transfers.push(self.state.clone());
        }
    }

    pub(super) fn finish(mut self, cx: &mut Context<'_>, cfg: &Cfg, form: Form) {
        if let Some(transfers) = self.transfers.take() {
            self.apply_inferred_live_ins(cx.target, cfg, &transfers);
        }
        let excuses = Excuses::new(cx, self.facts, &self.renamed);
        for read in &self.unsatisfied {
            if !excuses.may_be_reserved(cx, read.reg) {
                let reg = cx.name(read.reg);
                fault!(cx, UndefinedPhysreg, read.place, "{reg} is read, but holds no value here");
            }
        }
        for block in cfg.blocks() {
            self.check_live_ins(cx, cfg, form, &excuses, block);
        }
    }

    /// Adds what each block inherits to what the walk found without it.
    fn apply_inferred_live_ins(
        &mut self,
        target: &Target,
        cfg: &Cfg,
        transfers: &IdVec<BlockIndex, Transfer>,
    ) {
        let live_ins = infer::live_ins(target, cfg, transfers);
        self.unsatisfied
            .retain(|read| !read.inherited.iter().any(|&part| live_ins[read.block].contains(part)));
        for (reg, blocks) in &mut self.live_outs {
            let passes = |&block: &BlockIndex| {
                live_ins[block].contains(*reg) && transfers[block].inherited.contains(*reg)
            };
            blocks.extend(cfg.blocks().filter(passes));
        }
    }

    fn check_live_ins(
        &self,
        cx: &mut Context<'_>,
        cfg: &Cfg,
        form: Form,
        excuses: &Excuses<'_>,
        block: BlockIndex,
    ) {
        let outline = cx.outline.block(block);
        // While there are `PHI`s, only the caller, the unwinder or assembly may fill a register.
        let is_entered_from_outside =
            block == BlockIndex::ENTRY || outline.is_landing_pad || outline.is_asm_label;
        for (nth, &reg) in with_ids(outline.live_ins.iter().flatten()) {
            let place = Place::LiveIn(block, nth);
            if form.has_phis
                && !is_entered_from_outside
                && cx.target.reg(reg).is_allocatable()
                && !excuses.may_be_reserved(cx, reg)
            {
                let (reg, name) = (cx.name(reg), cx.block_name(block));
                fault!(
                    cx,
                    AllocatableLiveIn,
                    place,
                    "{reg} is allocatable, so it cannot be live into {name} while there are \
                     `PHI`s"
                );
            }
            if let Some((_, leave_it_live)) = self.live_outs.iter().find(|(other, _)| *other == reg)
                && let Some(&from) =
                    cfg.predecessors(block).iter().find(|&&from| !leave_it_live.contains(from))
                && !excuses.may_be_reserved(cx, reg)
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

/// llc compares a live-in with the predecessors only if it overlaps no other register, and is
/// neither allocatable nor reserved. In practice those are the flags.
fn must_be_live_out(cx: &Context<'_>, reg: PhysReg) -> bool {
    let desc = cx.target.reg(reg);
    // A second unit, on a register without parts, is one that it shares through `Aliases`.
    let has_aliases = desc.sub_regs().len() + desc.super_regs().len() > 0 || desc.units().len() > 1;
    !has_aliases && !desc.is_allocatable() && !cx.is_reserved(reg)
}

/// The implicit physical registers that can answer for a read of one of their parts, each once.
fn implicit_regs(cx: &Context<'_>, inst: &Current<'_>) -> Vec<PhysReg> {
    // llc accepts a def too.
    let takes_defs = cx.outline.origin != Origin::Library;
    let implicit = inst.item.operands.iter().filter(|operand| operand.is_implicit());
    let answering = implicit.filter(|operand| operand.is_use() || takes_defs);
    let mut regs: Vec<PhysReg> = answering.filter_map(|operand| operand.as_phys()).collect();
    regs.sort_unstable();
    regs.dedup();
    regs
}

fn lies_within_another(target: &Target, reg: RegDesc<'_>, others: &[PhysReg]) -> bool {
    let covers = |other: RegDesc<'_>| reg.units().all(|unit| other.units().any(|it| it == unit));
    others.iter().any(|&other| other != reg.id() && covers(target.reg(other)))
}

fn reg_set(target: &Target, regs: impl Iterator<Item = PhysReg>) -> RegSet {
    let mut set = RegSet::none_of(target);
    set.extend(regs);
    set
}
