//! What is judged of a bundle as a whole: its accesses to memory, and its place in the block.
//! An instruction outside any bundle counts as a bundle of one.

use super::{
    Place, Site,
    context::{Context, Current, fault},
};
use crate::{desc::Opcode, machine::ir::Generic};

/// The flags that are true of a bundle if they are true of any member.
#[derive(Clone, Copy)]
pub(super) struct Bundle {
    pub(super) site: Site,
    pub(super) is_barrier: bool,
    pub(super) is_return: bool,
    pub(super) is_terminator: bool,
    pub(super) is_predicable: bool,
    opcode: Opcode,
    starts_region: bool,
    /// The first instruction's memory operands that no member has yet accounted for.
    stray: Stray,
}

/// The positions of a memory operand that loads, and of one that stores, without leave.
#[derive(Clone, Copy)]
struct Stray(Option<usize>, Option<usize>);

#[derive(Default)]
pub(super) struct Bundles {
    open: Option<Bundle>,
    first_terminator: Option<Bundle>,
    /// Whether an instruction after the terminator has been reported.
    is_reported: bool,
}

impl Bundles {
    pub(super) fn inst(&mut self, cx: &mut Context<'_>, inst: &Current<'_>) {
        let desc = inst.desc;
        if inst.item.marks.opens_empty_bundle {
            fault!(cx, EmptyBundle, inst.place(), "this bundle has nothing between its braces");
        }
        let may_load = desc.may_load() || inst.has_asm_flag(8);
        let may_store = desc.may_store() || inst.has_asm_flag(16);
        let stray = Stray(
            inst.item.memory.iter().position(|access| access.loads && !may_load),
            inst.item.memory.iter().position(|access| access.stores && !may_store),
        );
        if let Some(bundle) = self.open.as_mut().filter(|_| inst.item.is_bundled) {
            bundle.is_barrier |= desc.is_barrier();
            bundle.is_return |= desc.is_return();
            bundle.is_terminator |= desc.is_terminator();
            bundle.is_predicable |= desc.is_predicable();
            bundle.stray.0.take_if(|_| may_load);
            bundle.stray.1.take_if(|_| may_store);
            return report_memory(cx, inst.site, desc.opcode(), stray);
        }
        self.close(cx);
        self.open = Some(Bundle {
            site: inst.site,
            is_barrier: desc.is_barrier(),
            is_return: desc.is_return(),
            is_terminator: desc.is_terminator(),
            is_predicable: desc.is_predicable(),
            opcode: desc.opcode(),
            starts_region: inst.generic == Generic::InvokeRegionStart,
            stray,
        });
    }

    /// The block's last bundle.
    pub(super) fn end_block(&mut self, cx: &mut Context<'_>) -> Option<Bundle> {
        let last = self.close(cx);
        *self = Self::default();
        last
    }

    fn close(&mut self, cx: &mut Context<'_>) -> Option<Bundle> {
        let bundle = self.open.take()?;
        report_memory(cx, bundle.site, bundle.opcode, bundle.stray);
        if bundle.is_terminator {
            self.first_terminator.get_or_insert(bundle);
        } else if let Some(first) = self.first_terminator.filter(|first| !first.starts_region)
            && !core::mem::replace(&mut self.is_reported, true)
        {
            let (this, that) = (cx.target.instr(bundle.opcode), cx.target.instr(first.opcode));
            let other = Some((Place::Inst(first.site), "the first terminator"));
            let place = Place::Inst(bundle.site);
            fault!(
                cx,
                AfterTerminator,
                place,
                also = other,
                "`{this:?}` is not a terminator, so it cannot follow `{that:?}`"
            );
        }
        Some(bundle)
    }
}

fn report_memory(cx: &mut Context<'_>, site: Site, opcode: Opcode, Stray(load, store): Stray) {
    if let Some(nth) = load {
        let (desc, place) = (cx.target.instr(opcode), Place::Memory(site, nth as u32));
        fault!(
            cx,
            MissingMayLoad,
            place,
            "`{desc:?}` is not `mayLoad`, but has a memory operand that loads"
        );
    }
    if let Some(nth) = store {
        let (desc, place) = (cx.target.instr(opcode), Place::Memory(site, nth as u32));
        fault!(
            cx,
            MissingMayStore,
            place,
            "`{desc:?}` is not `mayStore`, but has a memory operand that stores"
        );
    }
}
