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
    desc::{PhysReg, RegDesc, facts::Facts},
    machine::ir::{BlockIndex, Kind, Reg, RegSet, sub_regs_inclusive, with_ids},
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
            needs: Vec::new(),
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
    pub(super) fn inst(&mut self, cx: &Context<'_>, inst: &Current<'_>) {
        if !inst.item.is_bundled {
            self.end_bundle(cx);
        }
        if inst.generic.is_debug() {
            return;
        }
        for (index, operand) in inst.item.operands.iter().enumerate() {
            let Kind::Reg(Reg::Phys(reg), _) = operand.kind else {
                if operand.is_mask() {
                    self.effects.add_mask(cx, operand);
                }
                continue;
            };
            if operand.is_renamable() && can_rename(inst.desc, *operand) {
                self.renamed.insert(reg);
            }
            if operand.is_def() {
                self.effects.add_def(reg, operand.is_dead());
            } else if operand.reads() {
                if operand.is_killed() {
                    self.effects.add_kill(reg);
                }
                if let Some(bits) = &mut self.bits {
                    bits.read(cx.target, inst.site, index, reg);
                }
                if !self.flow.is_live(reg) {
                    self.read_undefined(cx, inst, index, reg);
                }
            }
        }
    }

    /// Notes a read of a register that is not itself live, unless something excuses that.
    #[inline(never)]
    fn read_undefined(&mut self, cx: &Context<'_>, inst: &Current<'_>, index: usize, reg: PhysReg) {
        let (desc, place) = (cx.target.reg(reg), inst.site.operand(index));
        // Most are simply the first read of a register in a block whose live-ins are to be inferred.
        let has_implicit = inst.item.operands.iter().any(|operand| operand.is_implicit());
        if self.flow.is_inherited(reg) && !desc.may_have_sub_regs() && !has_implicit {
            return self.needs.push(Need { place, reg, part: reg, is_inherited: true });
        }
        if desc.sub_reg_ids().any(|part| self.flow.is_live(part)) || cx.is_reserved(reg) {
            return;
        }
        if self.implicit_of.replace(inst.site) != Some(inst.site) {
            list_implicit_regs(cx, inst, &mut self.implicit);
        }
        if !self.implicit.iter().any(|&other| other != reg && covers(cx.target.reg(other), desc)) {
            sub_regs_inclusive(desc).for_each(|part| {
                let is_inherited = self.flow.is_inherited(part);
                self.needs.push(Need { place, reg, part, is_inherited });
            });
        }
    }

    #[inline(always)]
    fn end_bundle(&mut self, cx: &Context<'_>) {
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
fn list_implicit_regs(cx: &Context<'_>, inst: &Current<'_>, regs: &mut Vec<PhysReg>) {
    regs.clear();
    for operand in inst.item.operands.iter().filter(|operand| operand.is_implicit()) {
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
