//! The liveness of physical registers.
//!
//! Each block is walked forwards from its live-ins. Reads happen first; at the end of a bundle come
//! its kills, then its masks and dead defs, and last its other defs. Each step takes a register
//! with its sub-registers and never its super-registers, so the state is a set of registers, not
//! of units. A read is satisfied if any part of the register is live. All this is as in llc.
//!
//! A read that the walk cannot satisfy is judged at the end, for two reasons. Where a block's
//! live-ins are not stated, `flow` must first work them out. And whether a register may be
//! reserved depends on the whole function, as `excuses` explains.

mod bits;
mod effects;
mod endings;
mod excuses;
mod flow;

use alloc::vec::Vec;

use self::{
    bits::Bits,
    effects::Effects,
    endings::Endings,
    excuses::Excuses,
    flow::{Flow, Solution},
};
use super::{
    Check, Place, Site,
    cfg::Cfg,
    context::{Context, Current, fault},
    flags::can_rename,
    properties::Form,
    subject::Origin,
};
use crate::{
    desc::{InstrDesc, PhysReg, RegDesc, facts::Facts},
    machine::ir::{BlockIndex, Operand, RegSet, sub_regs_inclusive, with_ids},
};

/// Why these checks cannot be made, if the function or the target says too little.
pub(super) fn obstacle(cx: &Context<'_>, facts: &Facts) -> Option<&'static str> {
    let outline = cx.outline;
    if outline.origin == Origin::Library {
        // A `Function` says itself what it reserves, so it needs nothing of the facts.
        let is_stated = outline.blocks.first().is_some_and(|entry| entry.live_ins.is_some());
        (!is_stated).then_some("the function does not state the `live_ins` of its entry block")
    } else if !outline.tracks_liveness {
        Some("the function does not track liveness")
    } else if !facts.knows_reserved && cx.is_lax {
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
    flow: Flow,
    /// `None` unless `undefined-bits` is on.
    bits: Option<Bits<'a>>,
    /// Of the bundle in hand.
    effects: Effects,
    /// The registers that are validly `renamable` somewhere, and so are not reserved.
    renamed: RegSet,
    /// For each read that the walk could not satisfy, one for each part of its register.
    needs: Vec<Need>,
    /// The implicit registers of an instruction, which are listed only once a read needs them.
    implicit: Vec<PhysReg>,
    implicit_of: Option<Site>,
}

/// A part of a register that is read, and that its own block has given no value.
struct Need {
    place: Place,
    reg: PhysReg,
    part: PhysReg,
    /// Whether the block has left the part alone, so that it may yet prove to be live into it.
    is_inherited: bool,
}

impl<'a> PhysLiveness<'a> {
    /// `None` if there is an [`obstacle`].
    pub(super) fn new(cx: &Context<'_>, facts: &'a Facts) -> Option<Self> {
        obstacle(cx, facts).is_none().then(|| Self {
            facts,
            pristine: excuses::pristine_regs(cx),
            flow: Flow::new(cx),
            bits: cx.is_on(Check::UndefinedBits).then(|| Bits::new(&facts.strict, Flow::new(cx))),
            effects: Effects::new(cx),
            renamed: RegSet::none_of(cx.target),
            needs: Vec::with_capacity(2 * cx.outline.blocks.len()),
            implicit: Vec::new(),
            implicit_of: None,
        })
    }

    pub(super) fn start_block(&mut self, cx: &Context<'_>, block: BlockIndex) {
        self.flow.start_block(cx, block, &self.pristine);
        if let Some(bits) = &mut self.bits {
            bits.flow.start_block(cx, block, &self.pristine);
        }
    }

    #[inline(always)]
    pub(super) fn inst(&mut self, cx: &Context<'_>, inst: &Current<'_>, may_have_mask: bool) {
        if !inst.item.is_bundled {
            self.end_bundle(cx);
        }
        if inst.generic.is_debug() {
            return;
        }
        if may_have_mask {
            for mask in inst.item.operands.iter().filter(|operand| operand.is_mask()) {
                self.effects.add_mask(cx, mask);
            }
        }
        self.registers(cx, inst.site, inst.desc, inst.item.operands);
    }

    /// Takes the physical registers among an instruction's operands.
    #[inline(always)]
    pub(super) fn registers(
        &mut self,
        cx: &Context<'_>,
        site: Site,
        desc: InstrDesc<'_>,
        operands: &[Operand],
    ) {
        for (index, operand) in operands.iter().enumerate() {
            let Some(reg) = operand.as_phys() else { continue };
            if operand.is_renamable() && can_rename(desc, *operand) {
                self.renamed.insert(reg);
            }
            if operand.is_def() {
                self.effects.add_def(reg, operand.is_dead());
            } else if operand.reads() {
                if operand.is_killed() {
                    self.effects.add_kill(reg);
                }
                if let Some(bits) = &mut self.bits {
                    bits.read(cx.target, site, index, reg);
                }
                if !self.flow.is_live(reg) {
                    self.read_undefined(cx, site.operand(index), operands, reg);
                }
            }
        }
    }

    /// Notes a read of a register that is not itself live, unless something excuses that.
    #[inline(always)]
    fn read_undefined(
        &mut self,
        cx: &Context<'_>,
        place: Place,
        operands: &[Operand],
        reg: PhysReg,
    ) {
        // Most are simply the first read of a register in a block whose live-ins are to be inferred.
        let has_implicit = operands.iter().any(|operand| operand.is_implicit());
        if !has_implicit && self.flow.is_inherited(reg) && !cx.target.reg(reg).may_have_sub_regs() {
            self.needs.push(Need { place, reg, part: reg, is_inherited: true });
        } else {
            self.read_undefined_parts(cx, place, operands, reg);
        }
    }

    #[inline(never)]
    fn read_undefined_parts(
        &mut self,
        cx: &Context<'_>,
        place: Place,
        operands: &[Operand],
        reg: PhysReg,
    ) {
        let desc = cx.target.reg(reg);
        if desc.sub_reg_ids().any(|part| self.flow.is_live(part)) || cx.is_reserved(reg) {
            return;
        }
        if core::mem::replace(&mut self.implicit_of, place.site()) != place.site() {
            list_implicit_regs(cx, operands, &mut self.implicit);
        }
        if !self.implicit.iter().any(|&other| other != reg && covers(cx.target.reg(other), desc)) {
            sub_regs_inclusive(desc).for_each(|part| {
                let is_inherited = self.flow.is_inherited(part);
                self.needs.push(Need { place, reg, part, is_inherited });
            });
        }
    }

    #[inline(always)]
    pub(super) fn end_bundle(&mut self, cx: &Context<'_>) {
        self.flow.apply(cx, &self.effects, |def| def);
        if let Some(bits) = &mut self.bits {
            bits.end_bundle(cx, &self.effects);
        }
        self.effects.clear();
    }

    pub(super) fn end_block(&mut self, cx: &Context<'_>, block: BlockIndex) {
        self.end_bundle(cx);
        self.flow.end_block(block);
        if let Some(bits) = &mut self.bits {
            bits.flow.end_block(block);
        }
    }

    pub(super) fn finish(self, cx: &mut Context<'_>, cfg: &Cfg, form: Form) {
        let solution = self.flow.solve(cx.target, cfg);
        let excuses = Excuses::new(cx, self.facts, &self.renamed);
        let mut endings = Endings::new(cfg, None);
        let mut undefined = Vec::new();
        for parts in self.needs.chunk_by(|a, b| a.place == b.place) {
            if !parts.iter().any(|part| solution.meets(part)) {
                undefined.push((parts[0].place, parts[0].reg));
            }
        }
        let mut undefined = undefined.into_iter().peekable();
        // What `undefined-bits` must not repeat.
        let mut reported = Vec::new();
        for block in cfg.blocks() {
            check_live_ins(cx, cfg, form, &excuses, &solution, block, &mut reported);
            while let Some((place, reg)) = undefined.next_if(|(at, _)| at.block() == Some(block)) {
                if cx.is_on(Check::UndefinedPhysreg) && !excuses.may_be_reserved(cx, reg) {
                    reported.push((place, reg));
                    let (ending, reg) = (endings.before(cx, place, reg), cx.name(reg));
                    fault!(
                        cx,
                        UndefinedPhysreg,
                        place,
                        also = ending,
                        "{reg} is read, but holds no value here"
                    );
                }
            }
        }
        if let Some(bits) = self.bits {
            bits.finish(cx, cfg, &excuses, &reported);
        }
    }
}

fn check_live_ins(
    cx: &mut Context<'_>,
    cfg: &Cfg,
    form: Form,
    excuses: &Excuses<'_>,
    solution: &Solution<'_>,
    block: BlockIndex,
    reported: &mut Vec<(Place, PhysReg)>,
) {
    let outline = cx.outline.block(block);
    // While there are `PHI`s, only the caller, the unwinder or assembly may fill a register.
    let is_entered_from_outside =
        block == BlockIndex::ENTRY || outline.is_landing_pad || outline.is_asm_label;
    for (nth, &reg) in with_ids(outline.stated_live_ins()) {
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
                "{reg} is allocatable, so it cannot be live into {name} while there are `PHI`s"
            );
        }
        if cx.is_on(Check::LiveInNotLiveOut)
            && must_be_live_out(cx, reg)
            && let Some(&from) =
                cfg.predecessors(block).iter().find(|&&from| !solution.is_live_out(from, reg))
            && !excuses.may_be_reserved(cx, reg)
        {
            reported.push((place, reg));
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

/// llc compares a live-in with the predecessors only if it overlaps no other register, and is
/// neither allocatable nor reserved. In practice those are the flags.
fn must_be_live_out(cx: &Context<'_>, reg: PhysReg) -> bool {
    let desc = cx.target.reg(reg);
    // A second unit, on a register without parts, is one that it shares through `Aliases`.
    let has_aliases = desc.sub_regs().len() + desc.super_regs().len() > 0 || desc.units().len() > 1;
    !has_aliases && !desc.is_allocatable() && !cx.is_reserved(reg)
}

/// The implicit physical registers that can answer for a read of one of their parts, each once.
fn list_implicit_regs(cx: &Context<'_>, operands: &[Operand], regs: &mut Vec<PhysReg>) {
    regs.clear();
    for operand in operands.iter().filter(|operand| operand.is_implicit()) {
        // llc accepts a def too.
        if let Some(reg) = operand.as_phys().filter(|_| operand.is_use() || cx.is_lax)
            && !regs.contains(&reg)
        {
            regs.push(reg);
        }
    }
}

fn covers(whole: RegDesc<'_>, part: RegDesc<'_>) -> bool {
    part.units().all(|unit| whole.units().any(|other| other == unit))
}
