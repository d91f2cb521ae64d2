//! Virtual registers: SSA form, and liveness within each block.
//!
//! The walk keeps, for each register that a block touches, whether it is live and whether it has
//! been killed. Reads happen first; at the end of a bundle come its kills, its dead defs, and last
//! its other defs. What a block needs of others, or leaves to them, is an [`Event`] for `traces`.

use alloc::vec::Vec;

use super::{
    Place,
    cfg::Cfg,
    context::{Context, Current, fault},
    numbering::Numbering,
    properties::Form,
    results::{ResultDef, report_forbidden_read},
    subject::Origin,
    traces::{self, Event, EventKind},
};
use crate::{
    desc::facts::Facts,
    machine::ir::{BlockIndex, Generic, Operand, Reg, VirtReg},
    util::ids::{IdVec, table_ids},
};

table_ids! {
    /// A virtual register, by the order in which the walk met it.
    pub(super) struct VirtIndex;
}

pub(super) struct VirtRegs<'a> {
    facts: &'a Facts,
    /// Whether the facts list any `UnspillableTerminators`.
    has_unspillable: bool,
    numbering: Numbering<VirtIndex>,
    regs: IdVec<VirtIndex, VirtInfo>,
    /// Whether the body is in SSA form, whatever the function says.
    pub(super) is_ssa: bool,
    /// The registers that the block in hand names.
    touched: Vec<VirtIndex>,
    /// What the bundle in hand does when it ends.
    killed: Vec<(VirtIndex, Place)>,
    defined: Vec<PendingDef>,
    events: Vec<Event>,
    /// These wait for the end, since a register with no def at all is another fault.
    reads_after_kill: Vec<ReadAfterKill>,
    /// The results that may not be read, or not twice.
    restricted: Vec<(VirtIndex, ResultDef)>,
}

/// What the walk has learnt of one register.
pub(super) struct VirtInfo {
    pub(super) id: VirtReg,
    first_seen: Place,
    pub(super) defs: usize,
    pub(super) first_def: Option<Place>,
    /// Whether its first def makes a convergence token.
    pub(super) is_token: bool,
    /// How many operands use it, outside debug instructions.
    uses: usize,
    first_read: Option<Place>,
    has_forbidden_read: bool,
    /// Its state in the block in hand, if that has named it.
    local: Option<Local>,
}

#[derive(Clone, Copy, Default)]
struct Local {
    is_live: bool,
    /// Whether a read needs it on entry.
    is_live_in: bool,
    kill: Option<Place>,
    /// The def of its present value, if that may not be read.
    forbidden: Option<ResultDef>,
}

struct PendingDef {
    reg: VirtIndex,
    is_dead: bool,
    forbidden: Option<ResultDef>,
}

struct ReadAfterKill {
    reg: VirtIndex,
    read: Place,
    kill: Place,
}

impl<'a> VirtRegs<'a> {
    pub(super) fn new(cx: &mut Context<'_>, facts: &'a Facts) -> Self {
        let mut all = Self {
            facts,
            has_unspillable: !facts.unspillable_terminators.is_empty(),
            numbering: Numbering::new(),
            regs: IdVec::default(),
            is_ssa: true,
            touched: Vec::new(),
            killed: Vec::new(),
            defined: Vec::new(),
            events: Vec::new(),
            reads_after_kill: Vec::new(),
            restricted: Vec::new(),
        };
        for reg in (0..cx.outline.declared_regs).map(VirtReg) {
            all.intern(cx, reg, Place::Reg(reg));
        }
        all
    }

    pub(super) fn get(&self, reg: VirtReg) -> Option<&VirtInfo> {
        Some(&self.regs[self.numbering.get(reg.index())?])
    }

    /// Where the first virtual register appears.
    pub(super) fn first(&self) -> Option<Place> {
        self.regs.first().map(|reg| reg.first_seen)
    }

    fn intern(&mut self, cx: &mut Context<'_>, id: VirtReg, place: Place) -> VirtIndex {
        if let Some(reg) = self.numbering.get(id.index()) {
            return reg;
        }
        check_class(cx, id, place);
        let reg = self.regs.push(VirtInfo {
            id,
            first_seen: place,
            defs: 0,
            first_def: None,
            is_token: false,
            uses: 0,
            first_read: None,
            has_forbidden_read: false,
            local: None,
        });
        self.numbering.insert(id.index(), reg);
        reg
    }

    /// A register's state in the block in hand.
    #[inline]
    fn local(&mut self, reg: VirtIndex) -> &mut Local {
        self.regs[reg].local.get_or_insert_with(|| {
            self.touched.push(reg);
            Local::default()
        })
    }

    pub(super) fn start_block(&mut self, cx: &mut Context<'_>, block: BlockIndex) {
        debug_assert!(self.touched.is_empty(), "the block before has ended");
        for param in &cx.outline.block(block).params {
            let &Reg::Virt(id) = param else { continue };
            let reg = self.intern(cx, id, Place::Block(block));
            self.count_def(cx, reg, Place::Block(block), Operand::def(id));
            self.local(reg).is_live = true;
        }
    }

    #[inline(always)]
    pub(super) fn inst(&mut self, cx: &mut Context<'_>, inst: &Current<'_>, may_name_any: bool) {
        if may_name_any || !self.is_at_rest() {
            self.add(cx, inst);
        }
    }

    #[inline]
    pub(super) fn is_at_rest(&self) -> bool {
        // After allocation, there is nothing to do but for an unspillable terminator.
        self.regs.is_empty() && !self.has_unspillable
    }

    fn add(&mut self, cx: &mut Context<'_>, inst: &Current<'_>) {
        if !inst.item.is_bundled {
            self.end_bundle();
        }
        let desc = inst.desc;
        let is_unspillable = self.facts.unspillable_terminators.contains(desc.opcode());
        if is_unspillable && !inst.own().first().is_some_and(|operand| operand.is_def()) {
            fault!(cx, UnspillableTerminator, inst.place(), "`{desc:?}` must define a register");
        }
        for (place, operand) in inst.operands() {
            let Some(id) = operand.as_virt() else { continue };
            let reg = self.intern(cx, id, place);
            if operand.is_def() {
                self.regs[reg].is_token |= self.regs[reg].defs == 0 && inst.generic.makes_token();
                self.count_def(cx, reg, place, operand);
            }
            if inst.generic.is_debug() {
                continue;
            }
            if operand.is_use() {
                let info = &mut self.regs[reg];
                info.uses += 1;
                if operand.reads() {
                    info.first_read.get_or_insert(place);
                }
            }
            if operand.reads() && cx.outline.tracks_liveness {
                self.read(cx, inst, reg, place);
                if operand.is_killed() {
                    self.killed.push((reg, place));
                }
            }
            if operand.is_def() {
                let def = ResultDef { place, opcode: desc.opcode() };
                self.write(cx, reg, operand, def, is_unspillable);
            }
        }
    }

    fn count_def(&mut self, cx: &mut Context<'_>, reg: VirtIndex, place: Place, def: Operand) {
        let info = &mut self.regs[reg];
        info.defs += 1;
        let first = *info.first_def.get_or_insert(place);
        let is_partial = def.sub_reg().is_some();
        self.is_ssa &= info.defs == 1 && !is_partial;
        if cx.outline.is_ssa != Some(true) {
            return;
        }
        // Only llc's parser objects to the def of a part, so the code in a dump may have one.
        let forbids_parts = cx.outline.origin != Origin::Dump;
        if info.defs == 2 {
            let (name, first) = (cx.name(info.id), Some((first, "first defined")));
            fault!(
                cx,
                NotSsa,
                place,
                also = first,
                "the function is in SSA form, but {name} has a second def"
            );
        } else if info.defs == 1 && is_partial && forbids_parts {
            let name = cx.name(info.id);
            fault!(
                cx,
                NotSsa,
                place,
                "the function is in SSA form, but this defines only a part of {name}"
            );
        }
    }

    fn read(&mut self, cx: &mut Context<'_>, inst: &Current<'_>, reg: VirtIndex, place: Place) {
        // The inputs of a `PHI` are read at the ends of the predecessors: see `read_on_edge`.
        let is_read_here = inst.generic != Generic::Phi;
        let local = self.local(reg);
        let Local { is_live, is_live_in, kill, forbidden } = *local;
        let becomes_live_in = !is_live && kill.is_none() && is_read_here && !is_live_in;
        local.is_live_in |= becomes_live_in;
        local.forbidden = None;

        if let Some(def) = forbidden {
            self.regs[reg].has_forbidden_read = true;
            report_forbidden_read(cx, self.regs[reg].id.into(), place, def);
        }
        if becomes_live_in {
            self.events.push(Event { reg, block: inst.site.block, kind: EventKind::LiveIn, place });
        } else if !is_live && let Some(kill) = kill {
            self.reads_after_kill.push(ReadAfterKill { reg, read: place, kill });
        }
    }

    /// A `PHI` reads a register at the end of a predecessor.
    pub(super) fn read_on_edge(
        &mut self,
        cx: &mut Context<'_>,
        id: VirtReg,
        from: BlockIndex,
        place: Place,
    ) {
        let reg = self.intern(cx, id, place);
        self.events.push(Event { reg, block: from, kind: EventKind::PhiInput, place });
    }

    fn write(
        &mut self,
        cx: &Context<'_>,
        reg: VirtIndex,
        operand: Operand,
        def: ResultDef,
        is_unspillable: bool,
    ) {
        let is_result = !operand.is_implicit();
        let must_be_dead = is_result && cx.facts.has_dead_results(def.opcode);
        if must_be_dead || is_result && is_unspillable {
            self.restricted.push((reg, def));
        }
        let is_dead = operand.is_dead();
        self.defined.push(PendingDef { reg, is_dead, forbidden: must_be_dead.then_some(def) });
        // llc lets a read reach past a dead def, to an earlier one.
        if is_dead && operand.sub_reg().is_none() && !cx.is_lax {
            self.killed.push((reg, def.place));
        }
    }

    fn end_bundle(&mut self) {
        if self.killed.is_empty() && self.defined.is_empty() {
            return;
        }
        // The vectors are lent out and put back, so that they keep their room.
        let mut killed = core::mem::take(&mut self.killed);
        for (reg, place) in killed.drain(..) {
            let local = self.local(reg);
            (local.is_live, local.kill) = (false, Some(place));
        }
        self.killed = killed;

        let mut defined = core::mem::take(&mut self.defined);
        // The dead defs go first, so that a live def of the same register wins.
        for is_dead in [true, false] {
            for def in defined.iter().filter(|def| def.is_dead == is_dead) {
                let local = self.local(def.reg);
                (local.is_live, local.forbidden) = (!is_dead, def.forbidden);
            }
        }
        defined.clear();
        self.defined = defined;
    }

    pub(super) fn end_block(&mut self, block: BlockIndex) {
        self.end_bundle();
        for reg in self.touched.drain(..) {
            let (kind, place) = match self.regs[reg].local.take() {
                Some(Local { is_live: true, .. }) => (EventKind::Defined, Place::Block(block)),
                Some(Local { kill: Some(kill), .. }) => (EventKind::Killed, kill),
                _ => continue,
            };
            self.events.push(Event { reg, block, kind, place });
        }
    }

    pub(super) fn finish(mut self, cx: &mut Context<'_>, cfg: &Cfg, form: Form) {
        for &(reg, def) in &self.restricted {
            check_restricted(cx, &self.regs[reg], def, form);
        }
        if !cx.outline.tracks_liveness {
            return;
        }
        for &ReadAfterKill { reg, read, kill } in &self.reads_after_kill {
            if self.regs[reg].defs > 0 {
                let (name, kill) = (cx.name(self.regs[reg].id), Some((kill, "its value ends")));
                fault!(cx, UseAfterKill, read, also = kill, "{name} is read after it was killed");
            }
        }
        for event in &self.events {
            if event.is_read() && self.regs[event.reg].defs == 0 {
                let name = cx.name(self.regs[event.reg].id);
                fault!(cx, UndefinedVreg, event.place, "{name} is read, but nothing defines it");
            }
        }
        self.events.retain(|event| self.regs[event.reg].defs > 0);
        traces::check(cx, cfg, &self.regs, self.events);
    }
}

fn check_class(cx: &mut Context<'_>, reg: VirtReg, place: Place) {
    let Some(id) = cx.body.class(reg) else { return };
    let Some(class) = cx.target.class_at(id.index()) else {
        let (reg, number, target) = (cx.name(reg), id.index(), cx.target.name());
        fault!(cx, UnknownRegisterClass, place, "{reg} is of class {number}, which {target} lacks");
        return;
    };
    // Only llc's parser objects to this, so the code in a dump may have it.
    if !class.is_allocatable() && cx.outline.origin != Origin::Dump {
        let reg = cx.name(reg);
        fault!(
            cx,
            VregClassUnallocatable,
            place,
            "{reg} is of `{class:?}`, which is not allocatable"
        );
    }
}

/// Judges a result of `DeadResults` or of `UnspillableTerminators` by all its uses.
fn check_restricted(cx: &mut Context<'_>, reg: &VirtInfo, def: ResultDef, form: Form) {
    if cx.facts.has_dead_results(def.opcode) {
        // The walk has found the reads within the block. Elsewhere a read is surely of this def
        // only if there is no other.
        if let Some(read) = reg.first_read.filter(|_| reg.defs == 1 && !reg.has_forbidden_read) {
            report_forbidden_read(cx, reg.id.into(), read, def);
        }
    } else if reg.uses > 1 && form.has_phis {
        let (desc, uses, name) = (cx.target.instr(def.opcode), reg.uses, cx.name(reg.id));
        fault!(
            cx,
            UnspillableTerminator,
            def.place,
            "the result of `{desc:?}` may have one use, but {name} has {uses}"
        );
    }
}
