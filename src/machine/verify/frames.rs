//! The stack: the frames of calls, and the place of the stack protector.

use alloc::{format, string::String, vec, vec::Vec};

use super::{
    Place, Site,
    bundles::Bundle,
    cfg::{Cfg, NONE},
    context::{Context, Current, fault},
    properties::Form,
    subject::StackObject,
};

#[derive(Default)]
pub(super) struct CallFrames {
    /// In the order of the layout.
    steps: Vec<Step>,
    /// For each block, the return that ends it.
    returns: Vec<Option<Site>>,
}

#[derive(Clone, Copy)]
struct Step {
    site: Site,
    opens: bool,
    size: i64,
}

/// The size of the open frame, if there is one.
type Open = Option<i64>;

impl CallFrames {
    pub(super) fn inst(&mut self, cx: &Context<'_>, inst: &Current<'_>) {
        let opcode = inst.desc.opcode();
        let opens = cx.facts.call_frame_setup.contains(opcode);
        if (opens || cx.facts.call_frame_destroy.contains(opcode)) && !inst.item.is_bundled {
            let pushed = inst.imm(1).filter(|_| opens).unwrap_or(0);
            let size = inst.imm(0).unwrap_or(0).saturating_add(pushed);
            self.steps.push(Step { site: inst.site, opens, size });
        }
    }

    pub(super) fn end_block(&mut self, last: Option<Bundle>) {
        self.returns.push(last.filter(|last| last.is_return).map(|last| last.site));
    }

    pub(super) fn finish(self, cx: &mut Context<'_>, cfg: &Cfg, form: Form) {
        if cx.facts.call_frame_setup.is_empty() || cx.facts.call_frame_destroy.is_empty() {
            return;
        }
        let first = self.steps.iter().find(|step| cfg.is_reachable(step.site.block));
        if let Some(step) =
            first.filter(|_| !form.is_ssa && cx.outline.adjusts_stack == Some(false))
        {
            fault!(
                cx,
                AdjustsStackUnset,
                Place::Inst(step.site),
                "a function out of SSA form that has call frames needs `adjustsStack: true`"
            );
        }

        // Each block starts as the block that the search came from ends.
        let mut ends: Vec<(Open, Open)> = vec![(None, None); cfg.len() as usize];
        for &(block, parent) in &cfg.preorder {
            let start = if parent == NONE { None } else { ends[parent as usize].1 };
            ends[block as usize] = (start, self.walk(cx, block, start));
        }
        for &(from, _) in &cfg.preorder {
            let end = ends[from as usize].1;
            for &to in cfg.successors(from).iter().filter(|&&to| ends[to as usize].0 != end) {
                let (end, start) = (words(end), words(ends[to as usize].0));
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

    fn walk(&self, cx: &mut Context<'_>, block: u32, mut open: Open) -> Open {
        let stated = cx.outline.blocks[block as usize].call_frame_size;
        if let Some(stated) = stated.filter(|&stated| stated != open.unwrap_or(0)) {
            let (name, open) = (cx.block_name(block), words(open));
            fault!(
                cx,
                CallFrameState,
                Place::Block(block),
                "{name} starts with {open}, but its `call-frame-size` is {stated}"
            );
        }
        let first = self.steps.partition_point(|step| step.site.block < block);
        for step in self.steps[first..].iter().take_while(|step| step.site.block == block) {
            let (place, size) = (Place::Inst(step.site), step.size);
            match (step.opens, open) {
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
            open = step.opens.then_some(size);
        }
        if let (Some(site), Some(_)) = (self.returns[block as usize], open) {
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

fn words(open: Open) -> String {
    open.map_or("no call frame".into(), |size| format!("a call frame of {size} bytes"))
}

pub(super) fn check_protector(cx: &mut Context<'_>) {
    let (Some((guard, locals)), Some(grows_up)) = (&cx.outline.protected, cx.facts.stack_grows_up)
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
