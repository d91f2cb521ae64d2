//! Virtual registers: SSA form, and liveness within each block.
//!
//! The walk keeps, for each register that a block touches, whether it is live and whether it has
//! been killed. Reads happen first; at the end of a bundle come its kills, its dead defs, and last
//! its other defs. What a block leaves for others to settle becomes an [`Event`] for `traces`.

use alloc::vec::Vec;

use super::{
    Place,
    cfg::{Cfg, NONE},
    context::{Context, Current, fault},
    properties::Form,
    results::forbidden_read,
    subject::Origin,
    traces::{self, Event, What},
};
use crate::{
    desc::Opcode,
    machine::ir::{Generic, Operand, Reg, VirtReg},
    util::numbers::Numbering,
};

pub(super) struct Virtual {
    pub(super) id: VirtReg,
    first_seen: Place,
    pub(super) defs: u32,
    pub(super) first_def: Option<(Place, Option<Opcode>)>,
    /// How many operands use it, outside debug instructions.
    uses: u32,
    first_use: Option<Place>,
    /// Whether a forbidden read of it has been reported.
    is_reported: bool,
    /// The block that `local` is about.
    block: u32,
    local: Local,
}

#[derive(Clone, Copy, Default)]
struct Local {
    is_live: bool,
    /// Whether a read needs it on entry.
    is_needed: bool,
    kill: Option<Place>,
    /// The def of its present value, if that may not be read.
    forbidden: Option<(Place, Opcode)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    Kill,
    DeadDef,
    Def,
}

#[derive(Default)]
pub(super) struct Virtuals {
    numbering: Numbering,
    all: Vec<Virtual>,
    /// Whether the body is in SSA form, whatever the function says.
    pub(super) is_ssa: bool,
    touched: Vec<u32>,
    changes: Vec<(Change, u32, Place, Option<Opcode>)>,
    events: Vec<Event>,
    /// Reads after a kill: the register, the read and the kill.
    late_reads: Vec<(u32, Place, Place)>,
    /// The results that may not be read, or not twice.
    restricted: Vec<(u32, Place, Opcode)>,
}

impl Virtuals {
    pub(super) fn new(cx: &mut Context<'_>) -> Self {
        let mut virtuals = Self { is_ssa: true, ..Self::default() };
        for reg in (0..cx.outline.declared_regs).map(VirtReg) {
            virtuals.intern(cx, reg, Place::Reg(reg));
        }
        virtuals
    }

    pub(super) fn get(&self, reg: VirtReg) -> Option<&Virtual> {
        Some(&self.all[self.numbering.get(reg.0)? as usize])
    }

    /// Where the first virtual register appears.
    pub(super) fn first(&self) -> Option<Place> {
        self.all.first().map(|reg| reg.first_seen)
    }

    fn intern(&mut self, cx: &mut Context<'_>, id: VirtReg, place: Place) -> u32 {
        if let Some(index) = self.numbering.get(id.0) {
            return index;
        }
        match cx.body.class(id).map(|class| cx.target.class_at(class.index()).ok_or(class.index()))
        {
            Some(Err(number)) => {
                let (reg, target) = (cx.name(id), cx.target.name());
                fault!(
                    cx,
                    UnknownRegisterClass,
                    place,
                    "{reg} is of class {number}, which {target} lacks"
                );
            }
            Some(Ok(class)) if !class.is_allocatable() && cx.outline.origin != Origin::Dump => {
                let reg = cx.name(id);
                fault!(
                    cx,
                    VregClassUnallocatable,
                    place,
                    "{reg} is of `{class:?}`, which is not allocatable"
                );
            }
            _ => {}
        }
        self.all.push(Virtual {
            id,
            first_seen: place,
            defs: 0,
            first_def: None,
            uses: 0,
            first_use: None,
            is_reported: false,
            block: NONE,
            local: Local::default(),
        });
        self.numbering.add(id.0)
    }

    fn touch(&mut self, cx: &mut Context<'_>, id: VirtReg, place: Place, block: u32) -> u32 {
        let index = self.intern(cx, id, place);
        let reg = &mut self.all[index as usize];
        if reg.block != block {
            (reg.block, reg.local) = (block, Local::default());
            self.touched.push(index);
        }
        index
    }

    pub(super) fn start_block(&mut self, cx: &mut Context<'_>, block: u32) {
        for param in &cx.outline.blocks[block as usize].params {
            let &Reg::Virt(id) = param else { continue };
            let place = Place::Block(block);
            let index = self.touch(cx, id, place, block);
            self.count_def(cx, index, place, Operand::def(id), None);
            self.all[index as usize].local.is_live = true;
        }
    }

    pub(super) fn inst(&mut self, cx: &mut Context<'_>, inst: &Current<'_>) {
        let (opcode, block) = (inst.desc.opcode(), inst.site.block);
        let is_unspillable = cx.facts.unspillable_terminators.contains(opcode);
        if is_unspillable && !inst.own().first().is_some_and(|operand| operand.is_def()) {
            let desc = inst.desc;
            fault!(cx, UnspillableTerminator, inst.place(), "`{desc:?}` must define a register");
        }
        for (place, operand) in inst.operands() {
            let Some(id) = operand.as_virt() else { continue };
            let index = self.touch(cx, id, place, block);
            if operand.is_def() {
                self.count_def(cx, index, place, operand, Some(opcode));
            }
            if inst.generic.is_debug() {
                continue;
            }
            if operand.is_use() {
                let reg = &mut self.all[index as usize];
                reg.uses += 1;
                reg.first_use = reg.first_use.or(Some(place).filter(|_| operand.reads()));
            }
            if operand.reads() && cx.outline.tracks_liveness {
                self.read(cx, inst, index, place);
                if operand.is_killed() {
                    self.changes.push((Change::Kill, index, place, None));
                }
            }
            if operand.is_def() {
                let is_result = !operand.is_implicit();
                let must_die = is_result && cx.facts.dead_results.contains(opcode);
                if must_die || is_unspillable && is_result {
                    self.restricted.push((index, place, opcode));
                }
                let change = if operand.is_dead() { Change::DeadDef } else { Change::Def };
                self.changes.push((change, index, place, must_die.then_some(opcode)));
                // llc lets a read reach past a dead def, to an earlier one.
                let is_whole = operand.sub_reg().is_none();
                if operand.is_dead() && is_whole && cx.outline.origin == Origin::Library {
                    self.changes.push((Change::Kill, index, place, None));
                }
            }
        }
    }

    fn count_def(
        &mut self,
        cx: &mut Context<'_>,
        index: u32,
        place: Place,
        operand: Operand,
        opcode: Option<Opcode>,
    ) {
        let reg = &mut self.all[index as usize];
        reg.defs += 1;
        let (first, _) = *reg.first_def.get_or_insert((place, opcode));
        let is_partial = operand.sub_reg().is_some();
        self.is_ssa &= reg.defs == 1 && !is_partial;
        if cx.outline.is_ssa != Some(true) {
            return;
        }
        if reg.defs == 2 {
            let (reg, first) = (cx.name(reg.id), Some((first, "first defined")));
            fault!(
                cx,
                NotSsa,
                place,
                also = first,
                "the function is in SSA form, but {reg} has a second def"
            );
        } else if reg.defs == 1 && is_partial && cx.outline.origin != Origin::Dump {
            let reg = cx.name(reg.id);
            fault!(
                cx,
                NotSsa,
                place,
                "the function is in SSA form, but this defines only a part of {reg}"
            );
        }
    }

    fn read(&mut self, cx: &mut Context<'_>, inst: &Current<'_>, index: u32, place: Place) {
        let reg = &mut self.all[index as usize];
        let (block, local) = (inst.site.block, &mut reg.local);
        if let Some((def, opcode)) = local.forbidden.take() {
            reg.is_reported = true;
            forbidden_read(cx, reg.id.into(), place, def, opcode);
        }
        if local.is_live {
            return;
        }
        if let Some(kill) = local.kill {
            self.late_reads.push((index, place, kill));
        } else if inst.generic != Generic::Phi && !core::mem::replace(&mut local.is_needed, true) {
            self.events.push(Event { reg: index, block, what: What::NeededAtStart, place });
        }
    }

    /// A `PHI` reads a register at the end of a predecessor.
    pub(super) fn read_on_edge(
        &mut self,
        cx: &mut Context<'_>,
        id: VirtReg,
        from: u32,
        place: Place,
    ) {
        let reg = self.intern(cx, id, place);
        self.events.push(Event { reg, block: from, what: What::NeededAtEnd, place });
    }

    pub(super) fn end_bundle(&mut self) {
        for step in [Change::Kill, Change::DeadDef, Change::Def] {
            for &(_, index, place, forbids) in self.changes.iter().filter(|it| it.0 == step) {
                let local = &mut self.all[index as usize].local;
                local.is_live = step == Change::Def;
                match step {
                    Change::Kill => local.kill = Some(place),
                    _ => local.forbidden = forbids.map(|opcode| (place, opcode)),
                }
            }
        }
        self.changes.clear();
    }

    pub(super) fn end_block(&mut self, block: u32) {
        self.end_bundle();
        for reg in self.touched.drain(..) {
            let event = |what, place| Event { reg, block, what, place };
            match self.all[reg as usize].local {
                Local { is_live: true, .. } => {
                    self.events.push(event(What::Defined, Place::Block(block)));
                }
                Local { kill: Some(place), .. } => self.events.push(event(What::Killed, place)),
                _ => {}
            }
        }
    }

    pub(super) fn finish(mut self, cx: &mut Context<'_>, cfg: &Cfg, form: Form) {
        for &(index, def, opcode) in &self.restricted {
            let (reg, desc) = (&self.all[index as usize], cx.target.instr(opcode));
            if cx.facts.dead_results.contains(opcode) {
                if let Some(read) = reg.first_use.filter(|_| reg.defs == 1 && !reg.is_reported) {
                    forbidden_read(cx, reg.id.into(), read, def, opcode);
                }
            } else if reg.uses > 1 && form.has_phis {
                let (uses, reg) = (reg.uses, cx.name(reg.id));
                fault!(
                    cx,
                    UnspillableTerminator,
                    def,
                    "the result of `{desc:?}` may have one use, but {reg} has {uses}"
                );
            }
        }
        if !cx.outline.tracks_liveness {
            return;
        }
        for &(index, read, kill) in &self.late_reads {
            let reg = &self.all[index as usize];
            if reg.defs > 0 {
                let (reg, kill) = (cx.name(reg.id), Some((kill, "its value ends")));
                fault!(cx, UseAfterKill, read, also = kill, "{reg} is read after it was killed");
            }
        }
        self.events.retain(|event| {
            let reg = &self.all[event.reg as usize];
            if reg.defs == 0 && matches!(event.what, What::NeededAtStart | What::NeededAtEnd) {
                let reg = cx.name(reg.id);
                fault!(cx, UndefinedVreg, event.place, "{reg} is read, but nothing defines it");
            }
            reg.defs > 0
        });
        traces::check(cx, cfg, &self.all, self.events);
    }
}
