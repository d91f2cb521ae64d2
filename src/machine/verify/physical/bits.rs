//! The strict check `undefined-bits`: the same liveness, where a read needs all of its register.
//!
//! In the state, a register stands for its *own bits*: those that lie in none of its parts. One that
//! its parts cover has none, and is never asked about. The state is apart from that of the lax
//! checks, because here a def also writes what `ZeroExtends` says.

use alloc::{format, string::String, vec::Vec};

use super::{
    Effects, Need,
    endings::Endings,
    excuses::Excuses,
    flow::{Flow, Solution},
};
use crate::{
    desc::{PhysReg, RegDesc, Target, facts::StrictFacts},
    machine::{
        ir::{BlockIndex, Reg, sub_regs_inclusive, with_ids},
        verify::{
            Place, Site,
            cfg::Cfg,
            context::{Context, fault},
        },
    },
};

pub(super) struct Bits<'a> {
    facts: &'a StrictFacts,
    pub(super) flow: Flow,
    /// One for each part of a read whose own bits the walk found no value for.
    needs: Vec<Need>,
}

impl<'a> Bits<'a> {
    pub(super) fn new(facts: &'a StrictFacts, flow: Flow) -> Self {
        Self { facts, flow, needs: Vec::new() }
    }

    #[inline]
    pub(super) fn read(&mut self, target: &Target, site: Site, index: usize, reg: PhysReg) {
        if !self.flow.is_live(reg) || target.reg(reg).may_have_sub_regs() {
            self.read_parts(target, site.operand(index), target.reg(reg));
        }
    }

    fn read_parts(&mut self, target: &Target, place: Place, reg: RegDesc<'_>) {
        sub_regs_inclusive(reg).for_each(|part| {
            if !self.flow.is_live(part) && self.facts.has_own_bits(target.reg(part), target) {
                let is_inherited = self.flow.is_inherited(part);
                self.needs.push(Need { place, reg: reg.id(), part, is_inherited });
            }
        });
    }

    pub(super) fn end_bundle(&mut self, cx: &Context<'_>, effects: &Effects) {
        self.flow.apply(cx, effects, |def| self.facts.written_by(def));
    }

    /// `reported` has the reads and live-ins with which the lax checks have found fault, in the
    /// order of the code.
    pub(super) fn finish(
        self,
        cx: &mut Context<'_>,
        cfg: &Cfg,
        excuses: &Excuses<'_>,
        reported: &[(Place, PhysReg)],
    ) {
        let (target, solution) = (cx.target, self.flow.solve(cx.target, cfg));
        let is_reported = |place: Place, reg| {
            let key = |place: Place| (place.block(), place.site());
            let from_here = &reported[reported.partition_point(|&(it, _)| key(it) < key(place))..];
            let mut here = from_here.iter().take_while(|&&(it, _)| key(it) == key(place));
            here.any(|&(_, other)| target.reg(other).overlaps(reg))
        };
        let mut endings = Endings::new(cfg, Some(self.facts));
        for needs in self.needs.chunk_by(|a, b| a.place == b.place) {
            let lacks =
                |need: &&Need| !solution.meets(need) && !excuses.may_be_reserved(cx, need.part);
            if let Some(&Need { place, reg, part, .. }) = needs.iter().find(lacks)
                && !excuses.may_be_reserved(cx, reg)
                && !is_reported(place, reg)
            {
                let (ending, lack) = (endings.before(cx, place, part), lack(cx, reg, part));
                let reg = cx.name(reg);
                fault!(cx, UndefinedBits, place, also = ending, "{reg} is read, but {lack} here");
            }
        }

        // The unwinder fills the live-ins of a landing pad.
        for (block, outline) in cx.outline.each_block().filter(|(_, it)| !it.is_landing_pad) {
            for (nth, &reg) in with_ids(outline.stated_live_ins()) {
                let place = Place::LiveIn(block, nth);
                if !outline.params.contains(&Reg::Phys(reg))
                    && !is_reported(place, reg)
                    && let Some((from, part)) =
                        self.unsupplied(cx, cfg, &solution, excuses, block, reg)
                {
                    let (lack, reg) = (lack(cx, reg, part), cx.name(reg));
                    let (from, to) = (cx.block_name(from), cx.block_name(block));
                    fault!(
                        cx,
                        UndefinedBits,
                        place,
                        "{reg} is live into {to}, but {lack} at the end of {from}"
                    );
                }
            }
        }
    }

    /// A predecessor, and a part of a live-in to whose own bits it gives no value.
    fn unsupplied(
        &self,
        cx: &Context<'_>,
        cfg: &Cfg,
        solution: &Solution<'_>,
        excuses: &Excuses<'_>,
        block: BlockIndex,
        reg: PhysReg,
    ) -> Option<(BlockIndex, PhysReg)> {
        let target = cx.target;
        cfg.predecessors(block).iter().find_map(|&from| {
            let part = sub_regs_inclusive(target.reg(reg)).find(|&part| {
                !solution.is_live_out(from, part)
                    && self.facts.has_own_bits(target.reg(part), target)
                    && !excuses.may_be_reserved(cx, part)
                    && !excuses.may_be_reserved(cx, reg)
            });
            Some((from, part?))
        })
    }
}

/// Which bits of a register have no value, in words.
fn lack(cx: &Context<'_>, reg: PhysReg, part: PhysReg) -> String {
    let name = cx.name(part);
    if cx.target.reg(part).sub_regs().len() > 0 {
        format!(
            "the bits of {name} outside its parts, which only `ZeroExtends` lets a part write, \
             have no value"
        )
    } else if part == reg {
        "has no value".into()
    } else {
        format!("its part {name} has no value")
    }
}
