//! The stack slots of the two functions: which addresses are slots, and at which widths.

use alloc::vec::Vec;
use core::{iter, ops::Range};

use super::listing::Listing;
use crate::{
    desc::Opcode,
    machine::{
        ir::{Kind, Operand},
        verify::{
            context::{Context, Current},
            numbering::Numbering,
            transfers::{SlotId, Slots},
        },
    },
    util::ids::{IdVec, table_ids},
};

table_ids! {
    /// A stack slot, as accesses of one width see it.
    pub(super) struct View;
    struct AddressId;
}

pub(super) struct StackSlots {
    addresses: IdVec<AddressId, Address>,
    spellings: Vec<Kind>,
    /// Nearly all addresses differ in their [`number`], so the first with each is found by that.
    by_number: Numbering<AddressId>,
    /// The rest are found by their whole spelling.
    others: (Slots, IdVec<SlotId, AddressId>),
    /// Each view's width in bits if that is known, and the next in the ring of its slot's views.
    views: IdVec<View, (Option<u32>, View)>,
    /// The widths that descriptors give, for the few opcodes that spill or reload.
    widths: Vec<(Opcode, u32)>,
    /// For each length of address, the runs of operands in `before` that could be one.
    runs: Vec<(usize, Slots)>,
}

struct Address {
    spelling: Range<usize>,
    /// Whether `before` uses it. It is then the function's own memory, which any store may change.
    is_used: bool,
    first_view: Option<View>,
}

impl StackSlots {
    pub(super) fn new() -> Self {
        Self {
            addresses: IdVec::default(),
            spellings: Vec::new(),
            by_number: Numbering::new(),
            others: Default::default(),
            views: IdVec::default(),
            widths: Vec::new(),
            runs: Vec::new(),
        }
    }

    /// What a spill or a reload reaches, whose register is at a position. `None` if that is no stack
    /// slot. `before` is `None` while that function itself is being read.
    pub(super) fn view(
        &mut self,
        cx: &Context<'_>,
        inst: &Current<'_>,
        reg: usize,
        before: Option<&Listing<'_>>,
    ) -> Option<View> {
        let address = self.address(cx, inst, reg, before);
        if self.addresses[address].is_used && inst.item.transfer.is_none() {
            return None;
        }
        let (width, new) = (self.width(cx, inst, reg), self.views.next_id());
        let Some(first) = self.addresses[address].first_view else {
            self.addresses[address].first_view = Some(new);
            return Some(self.views.push((width, new)));
        };
        if self.views[first].0 == width {
            return Some(first);
        }
        let known = self.other_views(first).find(|&view| self.views[view].0 == width);
        known.or_else(|| {
            let next = core::mem::replace(&mut self.views[first].1, new);
            Some(self.views.push((width, next)))
        })
    }

    pub(super) fn num_views(&self) -> usize {
        self.views.len()
    }

    /// The same slot at each other width.
    #[inline]
    pub(super) fn other_views(&self, view: View) -> impl Iterator<Item = View> {
        let next = move |&from: &View| Some(self.views[from].1).filter(|&next| next != view);
        iter::successors(next(&view), next)
    }

    fn address(
        &mut self,
        cx: &Context<'_>,
        inst: &Current<'_>,
        reg: usize,
        before: Option<&Listing<'_>>,
    ) -> AddressId {
        let (start, new) = (self.spellings.len(), self.addresses.next_id());
        for (at, operand) in inst.own().iter().enumerate() {
            if at != reg && !operand.is_implicit() {
                self.spellings.push(operand.kind());
            }
        }
        let spelling = &self.spellings[start..];
        let number = number(spelling);
        let id = match self.by_number.get(number) {
            None => {
                self.by_number.insert(number, new);
                new
            }
            Some(id) if self.spellings[self.addresses[id].spelling.clone()] == *spelling => id,
            Some(_) => {
                let (slots, ids) = &mut self.others;
                let slot = slots.id(inst, reg);
                if slot == ids.next_id() {
                    ids.push(new);
                }
                ids[slot]
            }
        };
        if id != new {
            self.spellings.truncate(start);
            return id;
        }
        let spelling = start..self.spellings.len();
        let is_used = before.is_none_or(|before| self.is_named_in(cx, before, spelling.clone()));
        self.addresses.push(Address { spelling, is_used, first_view: None })
    }

    /// Any instruction may use an address, as one that only computes it does.
    fn is_named_in(
        &mut self,
        cx: &Context<'_>,
        before: &Listing<'_>,
        spelling: Range<usize>,
    ) -> bool {
        let address = &self.spellings[spelling];
        if address.iter().all(|part| matches!(part, Kind::Imm(_) | Kind::NoReg)) {
            let is_it =
                |run: &[Operand]| run.iter().map(|it| it.kind()).eq(address.iter().copied());
            return windows(before, address.len()).any(is_it);
        }
        let known = self.runs.iter().position(|(length, _)| *length == address.len());
        let nth = known.unwrap_or_else(|| {
            self.runs.push((address.len(), runs_with_a_base(cx, before, address.len())));
            self.runs.len() - 1
        });
        self.runs[nth].1.contains(address)
    }

    /// The size of the class of the register: as it is described, or else the first that has it.
    fn width(&mut self, cx: &Context<'_>, inst: &Current<'_>, reg: usize) -> Option<u32> {
        if let Some(&(_, width)) = self.widths.iter().find(|it| it.0 == inst.item.opcode) {
            return Some(width);
        }
        let mode = cx.hw_modes().next()?;
        if let Some(class) = inst.desc.operand(reg).and_then(|slot| slot.reg_class_in(mode)) {
            let width = cx.target.class(class).size_in(mode);
            self.widths.push((inst.item.opcode, width));
            return Some(width);
        }
        let reg = inst.own()[reg].as_phys()?;
        Some(cx.target.classes().find(|class| class.contains(reg))?.size_in(mode))
    }
}

/// An address's frame index, or else the sum of its immediates.
fn number(address: &[Kind]) -> usize {
    let mut sum = 0_usize;
    for part in address {
        match *part {
            Kind::FrameIndex(slot) => return slot as usize,
            Kind::Imm(value) => sum = sum.wrapping_add(value.unsigned_abs() as usize),
            _ => {}
        }
    }
    sum
}

/// The runs of operands that have a frame index or a reserved register.
fn runs_with_a_base(cx: &Context<'_>, function: &Listing<'_>, length: usize) -> Slots {
    let is_base = |operand: &Operand| {
        let is_reserved = || operand.as_phys().is_some_and(|reg| cx.is_reserved(reg));
        operand.as_frame_index().is_some() || !operand.is_implicit() && is_reserved()
    };
    let mut runs = Slots::default();
    if function.operands.iter().any(is_base) {
        for run in windows(function, length).filter(|run| run.iter().any(is_base)) {
            runs.insert(run);
        }
    }
    runs
}

fn windows<'a>(function: &'a Listing<'_>, length: usize) -> impl Iterator<Item = &'a [Operand]> {
    function.lines.iter().flat_map(move |line| function.operands_of(line).windows(length))
}
