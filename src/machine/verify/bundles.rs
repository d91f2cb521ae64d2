//! What is judged of a bundle as a whole: its accesses to memory, and its place in the block.
//! An instruction outside any bundle counts as a bundle of one.

use super::{
    Place, Site,
    context::{AsmFlag, Context, Current, fault},
};
use crate::{
    desc::{InstrDesc, InstrFlag, Opcode},
    machine::ir::{Generic, ListIndex, MemOperand},
    util::ids::TableId,
};

#[derive(Clone, Copy)]
pub(super) struct Bundle {
    pub(super) site: Site,
    /// Those of all its members, as bits numbered by `InstrFlag`.
    flags: u64,
    opcode: Opcode,
}

impl Bundle {
    #[inline]
    fn of(site: Site, desc: InstrDesc<'_>) -> Self {
        Self { site, flags: desc.flags(), opcode: desc.opcode() }
    }

    /// Whether any member has a flag.
    #[inline]
    pub(super) fn has(self, flag: InstrFlag) -> bool {
        self.flags & flag.bit() != 0
    }
}

/// An instruction's first memory operand that loads, and its first that stores, where its flags do
/// not allow that.
#[derive(Clone, Copy, Default)]
struct Unexplained {
    load: Option<ListIndex>,
    store: Option<ListIndex>,
}

#[derive(Default)]
pub(super) struct Bundles {
    open: Option<Bundle>,
    /// The memory operands of the open bundle's first instruction that no member accounts for.
    unexplained: Unexplained,
    first_terminator: Option<Bundle>,
    /// Whether an instruction after the terminator has been reported. One is enough for a block.
    is_reported: bool,
    /// Whether closing the open bundle could find or note anything.
    must_close: bool,
}

impl Bundles {
    #[inline(always)]
    pub(super) fn inst(&mut self, cx: &mut Context<'_>, inst: &Current<'_>, may_have_marks: bool) {
        let item = &inst.item;
        if self.must_close || item.is_bundled || !item.memory.is_empty() || may_have_marks {
            self.add(cx, inst);
        } else {
            self.open_alone(inst.site, inst.desc);
            self.must_close = inst.desc.is_terminator();
        }
    }

    #[inline]
    pub(super) fn is_at_rest(&self) -> bool {
        !self.must_close
    }

    /// Starts a bundle that has no memory operand, while at rest.
    #[inline(always)]
    pub(super) fn open_alone(&mut self, site: Site, desc: InstrDesc<'_>) {
        self.open = Some(Bundle::of(site, desc));
    }

    fn add(&mut self, cx: &mut Context<'_>, inst: &Current<'_>) {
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
            bundle.flags |= desc.flags();
            self.unexplained.load.take_if(|_| may_load);
            self.unexplained.store.take_if(|_| may_store);
            report_memory(cx, inst.site, desc.opcode(), unexplained);
        } else {
            self.close(cx);
            (self.open, self.unexplained) = (Some(Bundle::of(inst.site, desc)), unexplained);
        }
        self.must_close = self.unexplained.load.or(self.unexplained.store).is_some()
            || self.first_terminator.is_some()
            || self.open.is_some_and(|bundle| bundle.has(InstrFlag::Terminator));
    }

    /// The block's last bundle.
    pub(super) fn end_block(&mut self, cx: &mut Context<'_>) -> Option<Bundle> {
        let last = self.close(cx);
        *self = Self::default();
        last
    }

    fn close(&mut self, cx: &mut Context<'_>) -> Option<Bundle> {
        let bundle = self.open.take()?;
        report_memory(cx, bundle.site, bundle.opcode, core::mem::take(&mut self.unexplained));
        if bundle.has(InstrFlag::Terminator) {
            self.first_terminator.get_or_insert(bundle);
        } else if let Some(first) = self.first_terminator
            // GlobalISel marks the start of an `invoke` with a terminator that anything may follow.
            && Generic::of(cx.target.instr(first.opcode)) != Generic::InvokeRegionStart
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
