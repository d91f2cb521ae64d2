//! Where control goes at the end of a block, by the flags of its last instruction. Unlike
//! `branches`, this judges every block, and needs no facts.

use crate::{
    machine::{
        ir::{BlockIndex, with_ids},
        verify::{
            Check, Fault, Place, Site,
            cfg::Cfg,
            context::{Context, Current, fault},
        },
    },
    util::ids::IdVec,
};

pub(in crate::machine::verify) struct BlockEnds<'a> {
    cfg: &'a Cfg,
    /// The last instruction of the block in hand.
    last: Option<Site>,
    /// Of its last bundle that yields code.
    end: End,
    /// For each block, the last one in which an operand named it.
    last_named_in: IdVec<BlockIndex, Option<BlockIndex>>,
}

#[derive(Clone, Copy, Default)]
struct End {
    /// Control does not run on into the next block.
    stops: bool,
    /// It leaves the function, whatever the state of the machine.
    always_returns: bool,
}

impl<'a> BlockEnds<'a> {
    pub(in crate::machine::verify) fn new(cfg: &'a Cfg) -> Self {
        let last_named_in = IdVec::filled(None, cfg.num_blocks());
        Self { cfg, last: None, end: End::default(), last_named_in }
    }

    #[inline]
    pub(in crate::machine::verify) fn inst(&mut self, inst: &Current<'_>, may_name_block: bool) {
        let desc = inst.desc;
        self.last = Some(inst.site);
        if !desc.is_meta() {
            if !inst.item.is_bundled {
                self.end = End::default();
            }
            self.end.stops |= desc.is_barrier() || desc.is_return() || desc.is_trap();
            self.end.always_returns |= desc.is_return()
                && desc.is_barrier()
                && !desc.is_predicable()
                && !desc.is_eh_scope_return();
        }
        if may_name_block {
            let named = inst.item.operands.iter().filter_map(|operand| operand.as_block());
            for block in named.filter_map(|block| self.cfg.position(block)) {
                self.last_named_in[block] = Some(inst.site.block);
            }
        }
    }

    /// `earlier` counts the faults that were known before `branches` judged this block's end.
    pub(in crate::machine::verify) fn end_block(
        &mut self,
        cx: &mut Context<'_>,
        block: BlockIndex,
        earlier: usize,
    ) {
        let end = core::mem::take(&mut self.end);
        let place = self.last.take().map_or(Place::Block(block), Place::Inst);
        let has = |check| cx.faults[earlier..].iter().any(|fault: &Fault| fault.check == check);
        if has(Check::BlockEndMismatch) || has(Check::FallthroughNotSuccessor) {
            return;
        }
        if !end.stops {
            self.check_runs_on(cx, block, place);
        } else if end.always_returns && !has(Check::UnexpectedSuccessor) {
            self.check_successors_of_return(cx, block, place);
        }
    }

    fn check_runs_on(&self, cx: &mut Context<'_>, block: BlockIndex, place: Place) {
        let Some(next) = self.cfg.next_in_layout(block) else {
            let name = cx.block_name(block);
            return fault!(
                cx,
                FallsOffEnd,
                place,
                "{name} is the last block, so it must end in a barrier, a return or a trap"
            );
        };
        if !self.cfg.has_edge(block, next) {
            let (from, to) = (cx.block_name(block), cx.block_name(next));
            fault!(
                cx,
                MissingSuccessor,
                place,
                "{from} runs on into {to}, which is not its successor"
            );
        }
    }

    fn check_successors_of_return(&self, cx: &mut Context<'_>, block: BlockIndex, place: Place) {
        for (nth, &id) in with_ids(&cx.outline.block(block).successors) {
            let Some(to) = self.cfg.position(id) else { continue };
            if !cx.outline.block(to).is_landing_pad && self.last_named_in[to] != Some(block) {
                let listed = Some((Place::Successor(block, nth), "listed as a successor"));
                let (from, to) = (cx.block_name(block), cx.block_name(to));
                fault!(
                    cx,
                    SuccessorAfterReturn,
                    place,
                    also = listed,
                    "{from} returns, and nothing in it leads to its successor {to}"
                );
            }
        }
    }
}
