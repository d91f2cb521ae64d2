//! Whether each callee-saved register holds the caller's value at every return.
//!
//! The walk reduces the function to the [`Step`]s that move or destroy values. Those are then run
//! forwards over [`Holders`], which says where the values that the registers had on entry are now.
//! A join keeps what holds on all its edges, and returns are judged at the fixed point.

mod holders;

use alloc::{collections::BinaryHeap, vec::Vec};
use core::{cmp::Reverse, ops::Range};

use self::holders::{Cell, Holders};
use crate::{
    desc::{PhysReg, facts::Facts},
    machine::{
        ir::{BlockIndex, Generic, Kind},
        verify::{
            Place, Site,
            cfg::{Cfg, Rank},
            context::{Context, Current, fault},
            subject::Outline,
            transfers::{self, Move, SlotId, Slots},
        },
    },
    util::{bit_set::BitSet, ids::IdVec},
};

/// Why this check cannot be made, if the function or the target says too little.
pub(in crate::machine::verify) fn obstacle(
    outline: &Outline,
    facts: &Facts,
) -> Option<&'static str> {
    if outline.callee_saved.is_none() {
        Some("the function does not state that its prologue is written, and for which convention")
    } else if facts.strict.spills.is_empty() {
        Some("the target's `StrictFacts` do not state `Spills`")
    } else {
        None
    }
}

pub(in crate::machine::verify) struct CalleeSaved<'a> {
    facts: &'a Facts,
    slots: Slots,
    steps: Vec<(Site, Step)>,
    /// Each block's part of `steps`.
    blocks: IdVec<BlockIndex, Range<usize>>,
    /// A return takes effect when its bundle ends, since a delay slot may restore a register.
    open_return: Option<Site>,
}

#[derive(Clone, Copy)]
enum Step {
    Write(PhysReg),
    Mask(Kind),
    Copy {
        to: PhysReg,
        from: PhysReg,
    },
    /// A width is in bits, and 0 if it is not known.
    Spill {
        slot: SlotId,
        reg: PhysReg,
        width: u32,
    },
    Reload {
        slot: SlotId,
        reg: PhysReg,
        width: u32,
    },
    Push {
        reg: PhysReg,
        width: u32,
    },
    Pop {
        reg: PhysReg,
        width: u32,
    },
    Return,
}

impl<'a> CalleeSaved<'a> {
    /// `None` if there is an [`obstacle`].
    pub(in crate::machine::verify) fn new(cx: &Context<'_>, facts: &'a Facts) -> Option<Self> {
        obstacle(cx.outline, facts).is_none().then(|| Self {
            facts,
            slots: Slots::default(),
            steps: Vec::new(),
            blocks: IdVec::default(),
            open_return: None,
        })
    }

    pub(in crate::machine::verify) fn inst(&mut self, cx: &Context<'_>, inst: &Current<'_>) {
        if !inst.item.is_bundled {
            self.end_bundle();
        }
        if inst.desc.is_return() {
            self.open_return = Some(inst.site);
        }
        let transfer = self.transfer(cx, inst);
        self.steps.extend(transfer.map(|(step, _)| (inst.site, step)));
        // The head of a bundle only repeats the defs of its members, and `KILL` changes no bit.
        if inst.generic == Generic::Bundle || inst.desc.is_meta() && inst.desc.name() == "KILL" {
            return;
        }
        let moved = transfer.and_then(|(_, result)| result);
        for operand in inst.item.operands {
            match operand.as_phys().filter(|_| operand.is_def()) {
                // An implicit def of a wider register only keeps that one alive.
                Some(reg) if moved.is_some_and(|it| cx.target.reg(reg).contains(it)) => {}
                Some(reg) => self.steps.push((inst.site, Step::Write(reg))),
                None if operand.is_mask() => {
                    self.steps.push((inst.site, Step::Mask(operand.kind())))
                }
                None => {}
            }
        }
    }

    /// The step of an instruction that moves a value, and the register that this writes.
    fn transfer(
        &mut self,
        cx: &Context<'_>,
        inst: &Current<'_>,
    ) -> Option<(Step, Option<PhysReg>)> {
        let physical = |position: usize| inst.own()[position].as_phys();
        let width = |position| {
            let class = inst.desc.operand(position).and_then(|slot| slot.reg_class());
            class.map_or(0, |class| cx.target.class(class).size())
        };
        // The others only pass arguments or align the stack, and are often dropped by an addition.
        let saved = |position| {
            let mut saved = cx.outline.callee_saved.as_deref().unwrap_or_default().iter();
            physical(position).filter(|&reg| saved.any(|&it| cx.target.reg(it).overlaps(reg)))
        };
        Some(match transfers::classify(cx, &self.facts.strict, inst)? {
            Move::Copy { to, from } => {
                (Step::Copy { to: physical(to)?, from: physical(from)? }, physical(to))
            }
            Move::Spill { reg: at } => {
                let slot = self.slots.id(inst, at);
                (Step::Spill { slot, reg: physical(at)?, width: width(at) }, None)
            }
            Move::Reload { reg: at } => {
                let slot = self.slots.id(inst, at);
                (Step::Reload { slot, reg: physical(at)?, width: width(at) }, physical(at))
            }
            Move::Push { reg: at } => (Step::Push { reg: saved(at)?, width: width(at) }, None),
            Move::Pop { reg: at } => {
                (Step::Pop { reg: saved(at)?, width: width(at) }, physical(at))
            }
            Move::Constant { .. } => return None,
        })
    }

    fn end_bundle(&mut self) {
        self.steps.extend(self.open_return.take().map(|site| (site, Step::Return)));
    }

    pub(in crate::machine::verify) fn end_block(&mut self) {
        self.end_bundle();
        let start = self.blocks.last().map_or(0, |earlier| earlier.end);
        self.blocks.push(start..self.steps.len());
    }

    pub(in crate::machine::verify) fn finish(self, cx: &mut Context<'_>, cfg: &Cfg) {
        let Some(saved) = cx.outline.callee_saved.as_deref().filter(|_| cfg.num_blocks() > 0)
        else {
            return;
        };
        let on_entry = self.solve(cx, cfg, Holders::on_entry(cx.target, &self.facts.strict, saved));
        for (steps, holders) in self.blocks.iter().zip(on_entry) {
            let steps = &self.steps[steps.clone()];
            let returns = steps.iter().any(|(_, step)| matches!(step, Step::Return));
            let Some(mut holders) = holders.filter(|_| returns) else { continue };
            for &(site, step) in steps {
                if matches!(step, Step::Return) {
                    report_lost(cx, site, &holders);
                }
                run(cx, &mut holders, site, step);
            }
        }
    }

    /// What holds on entry to each block that can be reached.
    fn solve<'h>(
        &self,
        cx: &Context<'_>,
        cfg: &Cfg,
        initial: Holders<'h>,
    ) -> IdVec<BlockIndex, Option<Holders<'h>>> {
        let mut on_entry = IdVec::filled(None, cfg.num_blocks());
        on_entry[BlockIndex::ENTRY] = Some(initial);
        let mut queue = BinaryHeap::new();
        queue.push(Reverse(Rank::ENTRY));
        let mut queued = BitSet::empty(cfg.num_blocks());
        while let Some(Reverse(rank)) = queue.pop() {
            let block = cfg.by_rank[rank];
            queued.remove(block);
            let mut holders =
                on_entry[block].clone().expect("a block is queued once it is reached");
            for &(site, step) in &self.steps[self.blocks[block].clone()] {
                run(cx, &mut holders, site, step);
            }
            for &to in cfg.successors(block) {
                let has_changed = match &mut on_entry[to] {
                    Some(known) => known.join(&holders),
                    unreached => unreached.replace(holders.clone()).is_none(),
                };
                if has_changed && !queued.contains(to) {
                    queued.insert(to);
                    queue.push(Reverse(cfg.rank[to]));
                }
            }
        }
        on_entry
    }
}

fn run(cx: &Context<'_>, holders: &mut Holders<'_>, site: Site, step: Step) {
    match step {
        Step::Write(reg) => holders.write(reg, site),
        Step::Mask(mask) => holders.clobber(|reg| !cx.preserves(mask, reg), site),
        Step::Copy { to, from } => holders.copy(to, from, site),
        Step::Spill { slot, reg, width } => holders.store(Cell::Slot(slot), reg, width),
        Step::Reload { slot, reg, width } => holders.load(Cell::Slot(slot), reg, width, site),
        Step::Push { reg, width } => holders.push(reg, width),
        Step::Pop { reg, width } => holders.pop(reg, width, site),
        Step::Return => {}
    }
}

fn report_lost(cx: &mut Context<'_>, site: Site, holders: &Holders<'_>) {
    for (reg, last_write) in holders.lost() {
        let (reg, write) = (cx.name(reg), last_write.map(|it| (Place::Inst(it), "last written")));
        fault!(
            cx,
            CalleeSavedClobbered,
            Place::Inst(site),
            also = write,
            "{reg} is callee-saved, but may not hold the caller's value here; only copies, \
             `Spills` and `Reloads` keep a value"
        );
    }
}
