//! What is judged of a bundle as a whole: its accesses to memory, and its place in the block.
//! An instruction outside any bundle counts as a bundle of one.

use super::{
    Place, Site,
    context::{AsmFlag, Context, Current, fault},
};
use crate::{
    desc::{InstrDesc, Opcode},
    machine::ir::{Generic, ListIndex, MemOperand},
    util::ids::TableId,
};

/// The flags that are true of a bundle if they are true of any member.
#[derive(Clone, Copy)]
pub(super) struct Bundle {
    pub(super) site: Site,
    pub(super) is_barrier: bool,
    pub(super) is_return: bool,
    pub(super) is_terminator: bool,
    pub(super) is_predicable: bool,
    opcode: Opcode,
    /// GlobalISel marks the start of an `invoke` with a terminator that anything may follow.
    starts_region: bool,
    /// The first instruction's memory operands that no member has yet accounted for.
    unexplained: Unexplained,
}

/// An instruction's first memory operand that loads, and its first that stores, where its flags do
/// not allow that.
#[derive(Clone, Copy)]
struct Unexplained {
    load: Option<ListIndex>,
    store: Option<ListIndex>,
}

#[derive(Default)]
pub(super) struct Bundles {
    open: Option<Bundle>,
    first_terminator: Option<Bundle>,
    /// Whether an instruction after the terminator has been reported. One is enough for a block.
    is_reported: bool,
}

impl Bundles {
    pub(super) fn inst(&mut self, cx: &mut Context<'_>, inst: &Current<'_>) {
        let desc = inst.desc;
        if inst.item.marks.opens_empty_bundle {
            fault!(cx, EmptyBundle, inst.place(), "this bundle has nothing between its braces");
        }
        let may_load = desc.may_load() || inst.has_asm_flag(AsmFlag::MayLoad);
        let may_store = desc.may_store() || inst.has_asm_flag(AsmFlag::MayStore);
        let memory = inst.item.memory;
        let unexplained = Unexplained {
            load: memory.iter().position(|it| it.loads && !may_load).map(ListIndex::from_index),
            store: memory.iter().position(|it| it.stores && !may_store).map(ListIndex::from_index),
        };
        if let Some(bundle) = self.open.as_mut().filter(|_| inst.item.is_bundled) {
            bundle.is_barrier |= desc.is_barrier();
            bundle.is_return |= desc.is_return();
            bundle.is_terminator |= desc.is_terminator();
            bundle.is_predicable |= desc.is_predicable();
            bundle.unexplained.load.take_if(|_| may_load);
            bundle.unexplained.store.take_if(|_| may_store);
            return report_memory(cx, inst.site, desc.opcode(), unexplained);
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
            unexplained,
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
        report_memory(cx, bundle.site, bundle.opcode, bundle.unexplained);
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

/// Whether an instruction's flags allow an access by themselves.
#[inline]
pub(crate) fn may_access(desc: InstrDesc<'_>, access: MemOperand) -> bool {
    (!access.loads || desc.may_load()) && (!access.stores || desc.may_store())
}

#[inline]
fn report_memory(cx: &mut Context<'_>, site: Site, opcode: Opcode, accesses: Unexplained) {
    if let Some(nth) = accesses.load {
        let (desc, place) = (cx.target.instr(opcode), Place::Memory(site, nth));
        fault!(
            cx,
            MissingMayLoad,
            place,
            "`{desc:?}` is not `mayLoad`, but has a memory operand that loads"
        );
    }
    if let Some(nth) = accesses.store {
        let (desc, place) = (cx.target.instr(opcode), Place::Memory(site, nth));
        fault!(
            cx,
            MissingMayStore,
            place,
            "`{desc:?}` is not `mayStore`, but has a memory operand that stores"
        );
    }
}
