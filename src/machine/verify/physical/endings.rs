//! What ended the value that a read lacks: a kill, a dead def or a mask. The walk does not
//! remember that, so it is sought afterwards, backwards from the read.

use alloc::vec;

use crate::{
    desc::{PhysReg, facts::StrictFacts},
    machine::{
        ir::{BlockIndex, Generic, Operand},
        verify::{Place, Site, cfg::Cfg, context::Context},
    },
    util::bit_set::BitSet,
};

/// A search may cross the whole function, so only so many findings get one.
const MOST_SEARCHES: usize = 64;

/// A place, and what happens there.
type Ending = (Place, &'static str);

pub(super) struct Endings<'a> {
    cfg: &'a Cfg,
    /// If `ZeroExtends` applies.
    strict: Option<&'a StrictFacts>,
    searches: usize,
}

/// The last thing that some instructions do to a register.
#[derive(Clone, Copy)]
enum Last {
    Nothing,
    Defined,
    Ended(Ending),
}

impl<'a> Endings<'a> {
    pub(super) fn new(cfg: &'a Cfg, strict: Option<&'a StrictFacts>) -> Self {
        Self { cfg, strict, searches: 0 }
    }

    /// `None` if on no path to the read did the register lose a value, so that it never had one.
    pub(super) fn before(&mut self, cx: &Context<'_>, read: Place, reg: PhysReg) -> Option<Ending> {
        self.searches += 1;
        let read = read.site().filter(|_| self.searches <= MOST_SEARCHES)?;
        let mut seen = BitSet::empty(self.cfg.num_blocks());
        let mut stack = vec![(read.block, Some(read))];
        while let Some((block, stop)) = stack.pop() {
            match self.last_in(cx, block, stop, reg) {
                Last::Ended(ending) => return Some(ending),
                // A block that states its live-ins takes nothing else from its predecessors.
                Last::Nothing if cx.outline.block(block).live_ins.is_none() => {
                    for &from in self.cfg.predecessors(block) {
                        if !seen.contains(from) {
                            seen.insert(from);
                            stack.push((from, None));
                        }
                    }
                }
                Last::Nothing | Last::Defined => {}
            }
        }
        None
    }

    /// Of the instructions of a block, or of those before one.
    fn last_in(
        &self,
        cx: &Context<'_>,
        block: BlockIndex,
        stop: Option<Site>,
        reg: PhysReg,
    ) -> Last {
        let (mut last, mut next_site) = (Last::Nothing, Site::start_of(block));
        cx.body.for_each_inst(block, &mut |item| {
            let site = next_site;
            next_site = site.next();
            let is_debug = || Generic::of(cx.target.instr(item.opcode)).is_debug();
            if stop.is_some_and(|stop| site >= stop) || is_debug() {
                return;
            }
            for (index, &operand) in item.operands.iter().enumerate() {
                match self.effect(cx, site.operand(index), operand, reg) {
                    Last::Nothing => {}
                    Last::Ended(ending) => last = Last::Ended(ending),
                    // A live def takes effect last, wherever it stands.
                    Last::Defined => {
                        last = Last::Defined;
                        break;
                    }
                }
            }
        });
        last
    }

    fn effect(&self, cx: &Context<'_>, place: Place, operand: Operand, reg: PhysReg) -> Last {
        if operand.is_mask() && !cx.preserves(operand.kind(), reg) {
            return Last::Ended((place, "this call does not preserve it"));
        }
        let Some(mut named) = operand.as_phys() else { return Last::Nothing };
        if let Some(facts) = self.strict.filter(|_| operand.is_def()) {
            named = facts.written_by(named);
        }
        if !cx.target.reg(named).contains(reg) {
            Last::Nothing
        } else if operand.is_def() && operand.is_dead() {
            Last::Ended((place, "written, but marked `dead`"))
        } else if operand.is_def() {
            Last::Defined
        } else if operand.is_killed() && operand.reads() {
            Last::Ended((place, "killed"))
        } else {
            Last::Nothing
        }
    }
}
