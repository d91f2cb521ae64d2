//! The stack: the frames of calls, and the place of the stack protector.

use alloc::{format, string::String, vec::Vec};

use super::{
    Place, Site,
    bundles::Bundle,
    cfg::Cfg,
    context::{Context, Current, fault},
    properties::Form,
    subject::StackObject,
};
use crate::{
    desc::{InstrFlag, facts::Facts},
    machine::ir::BlockIndex,
    util::ids::IdVec,
};

pub(super) struct CallFrames<'a> {
    facts: &'a Facts,
    knows_frames: bool,
    /// In the order of the layout.
    pseudos: Vec<FramePseudo>,
    /// For each block, the return that ends it.
    returns: IdVec<BlockIndex, Option<Site>>,
}

/// An instruction that sets up a call frame, or destroys one.
#[derive(Clone, Copy)]
struct FramePseudo {
    site: Site,
    is_setup: bool,
    size: i64,
}

/// The size of the open frame, if there is one.
type OpenFrame = Option<i64>;

#[derive(Clone, Copy, Default)]
struct BlockFrames {
    on_entry: OpenFrame,
    on_exit: OpenFrame,
}

impl<'a> CallFrames<'a> {
    pub(super) fn new(facts: &'a Facts) -> Self {
        Self {
            facts,
            knows_frames: facts.knows_call_frames(),
            pseudos: Vec::new(),
            returns: IdVec::default(),
        }
    }

    #[inline(always)]
    pub(super) fn inst(&mut self, inst: &Current<'_>) {
        if self.knows_frames {
            self.add(inst);
        }
    }

    fn add(&mut self, inst: &Current<'_>) {
        let opcode = inst.desc.opcode();
        let is_setup = self.facts.call_frame_setup.contains(opcode);
        if (is_setup || self.facts.call_frame_destroy.contains(opcode)) && !inst.item.is_bundled {
            // The second operand of a set-up counts the bytes that were pushed before it.
            let pushed = inst.imm(1).filter(|_| is_setup).unwrap_or(0);
            let size = inst.imm(0).unwrap_or(0).saturating_add(pushed);
            self.pseudos.push(FramePseudo { site: inst.site, is_setup, size });
        }
    }

    pub(super) fn end_block(&mut self, block: BlockIndex, last: Option<Bundle>) {
        if !self.knows_frames {
            return;
        }
        debug_assert_eq!(self.returns.next_id(), block);
        self.returns.push(last.filter(|last| last.has(InstrFlag::Return)).map(|last| last.site));
    }

    pub(super) fn finish(self, cx: &mut Context<'_>, cfg: &Cfg, form: Form) {
        if !self.knows_frames {
            return;
        }
        let first = self.pseudos.iter().find(|pseudo| cfg.is_reachable(pseudo.site.block));
        if let Some(pseudo) =
            first.filter(|_| !form.is_ssa && cx.outline.adjusts_stack == Some(false))
        {
            fault!(
                cx,
                AdjustsStackUnset,
                Place::Inst(pseudo.site),
                "a function out of SSA form that has call frames needs `adjustsStack: true`"
            );
        }

        // As in llc, each block starts as the block that the search came from ends. Every other
        // edge must then agree.
        let mut frames: IdVec<BlockIndex, _> =
            IdVec::filled(BlockFrames::default(), cfg.num_blocks());
        for &(block, parent) in &cfg.preorder {
            let on_entry = parent.and_then(|parent| frames[parent].on_exit);
            frames[block] =
                BlockFrames { on_entry, on_exit: self.check_block(cx, block, on_entry) };
        }
        for &(from, _) in &cfg.preorder {
            let on_exit = frames[from].on_exit;
            for &to in cfg.successors(from).iter().filter(|&&to| frames[to].on_entry != on_exit) {
                let (end, start) = (describe(on_exit), describe(frames[to].on_entry));
                let (place, from, to) =
                    (Place::Block(from), cx.block_name(from), cx.block_name(to));
                fault!(
                    cx,
                    CallFrameState,
                    place,
                    "{from} ends with {end}, but its successor {to} starts with {start}"
                );
            }
        }
    }

    /// Returns what is open at the end of the block.
    fn check_block(
        &self,
        cx: &mut Context<'_>,
        block: BlockIndex,
        mut open: OpenFrame,
    ) -> OpenFrame {
        let stated = cx.outline.block(block).call_frame_size;
        if let Some(stated) = stated.filter(|&stated| stated != open.unwrap_or(0)) {
            let (name, open) = (cx.block_name(block), describe(open));
            fault!(
                cx,
                CallFrameState,
                Place::Block(block),
                "{name} starts with {open}, but its `call-frame-size` is {stated}"
            );
        }
        let first = self.pseudos.partition_point(|pseudo| pseudo.site.block < block);
        for pseudo in self.pseudos[first..].iter().take_while(|pseudo| pseudo.site.block == block) {
            let (place, size) = (Place::Inst(pseudo.site), pseudo.size);
            match (pseudo.is_setup, open) {
                (true, Some(_)) => {
                    fault!(
                        cx,
                        CallFrameSequence,
                        place,
                        "this opens a call frame while another is open"
                    );
                }
                (false, None) => {
                    fault!(
                        cx,
                        CallFrameSequence,
                        place,
                        "this closes a call frame, but none is open"
                    );
                }
                (false, Some(opened)) if opened.saturating_abs() != size => {
                    fault!(
                        cx,
                        CallFrameSequence,
                        place,
                        "this closes a call frame of {size} bytes, but the open one has {opened}"
                    );
                }
                _ => {}
            }
            open = pseudo.is_setup.then_some(size);
        }
        if let (Some(site), Some(_)) = (self.returns[block], open) {
            fault!(
                cx,
                CallFrameSequence,
                Place::Inst(site),
                "this returns while a call frame is open"
            );
        }
        open
    }
}

fn describe(open: OpenFrame) -> String {
    open.map_or("no call frame".into(), |size| format!("a call frame of {size} bytes"))
}

/// An overrun of any local must meet the protector before it can reach the caller's frame.
pub(super) fn check_protector(cx: &mut Context<'_>, facts: &Facts) {
    let (Some((guard, locals)), Some(grows_up)) = (&cx.outline.protected, facts.stack_grows_up)
    else {
        return;
    };
    let end = |object: &StackObject| object.offset.saturating_add(object.size);
    for local in locals {
        let how = if guard.offset < end(local) && local.offset < end(guard) {
            "overlaps"
        } else if local.offset == guard.offset || (local.offset < guard.offset) == grows_up {
            "is nearer to the caller than"
        } else {
            continue;
        };
        let (id, guard) = (local.id, Some((Place::StackObject(guard.id), "the protector")));
        return fault!(
            cx,
            StackProtectorSlot,
            Place::StackObject(id),
            also = guard,
            "`%stack.{id}` {how} the stack protector"
        );
    }
}
