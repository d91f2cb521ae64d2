//! The views of a register and of a sub-register index.

use core::cmp::Ordering;

use super::rows::{ALLOCATABLE, CONSTANT, IndexRow, RegRow};
use super::{HwMode, PhysReg, SubRegIndex, Target, target::view};

view! {
    /// What the description says of one register, or of one tuple of a `RegisterTuples`.
    RegDesc, id: PhysReg, regs: RegRow
}

impl<'a> RegDesc<'a> {
    /// `AsmName`.
    pub fn asm_name(self) -> &'a str {
        self.target.string(self.row().asm_name)
    }

    /// `HWEncoding`, with unset bits as 0.
    #[inline]
    pub fn encoding(self) -> u32 {
        self.row().encoding
    }

    /// Whether it always holds the same value (`isConstant`).
    #[inline]
    pub fn is_constant(self) -> bool {
        self.row().flags & CONSTANT != 0
    }

    /// Whether some allocatable class holds it.
    #[inline]
    pub fn is_allocatable(self) -> bool {
        self.row().flags & ALLOCATABLE != 0
    }

    /// The part that an index picks, if it has one.
    #[inline]
    pub fn sub_reg(self, index: SubRegIndex) -> Option<PhysReg> {
        let row = self.row();
        let position = self.target.list(row.sub_positions).get(index.index())?.checked_sub(1)?;
        Some(PhysReg(row.subs_base + self.target.list(row.subs).at(position as usize)))
    }

    /// Its sub-registers at any depth, each with its index, by rising index.
    #[inline]
    pub fn sub_regs(
        self,
    ) -> impl ExactSizeIterator<Item = (SubRegIndex, PhysReg)> + Clone + use<'a> {
        let row = self.row();
        let indices = self.target.list(row.sub_indices).iter().map(SubRegIndex);
        indices.zip(self.shifted(row.subs, row.subs_base).map(PhysReg))
    }

    /// False if it surely has none, as most have not: list 0 is empty.
    #[inline]
    pub(crate) fn may_have_sub_regs(self) -> bool {
        self.row().subs != 0
    }

    /// Its sub-registers without their indices.
    #[inline]
    pub(crate) fn sub_reg_ids(self) -> impl ExactSizeIterator<Item = PhysReg> + Clone + use<'a> {
        let row = self.row();
        self.shifted(row.subs, row.subs_base).map(PhysReg)
    }

    /// The registers of which it is a sub-register at any depth, by rising number.
    #[inline]
    pub fn super_regs(self) -> impl ExactSizeIterator<Item = PhysReg> + Clone + use<'a> {
        let row = self.row();
        self.shifted(row.supers, row.supers_base).map(PhysReg)
    }

    /// The index that picks `sub` from this register, if it is a sub-register.
    pub fn index_of(self, sub: PhysReg) -> Option<SubRegIndex> {
        self.sub_regs().find(|&(_, reg)| reg == sub).map(|(index, _)| index)
    }

    /// Whether `other` is this register or one of its sub-registers.
    ///
    /// # Panics
    /// If `other` is not of this target.
    #[inline]
    pub fn contains(self, other: PhysReg) -> bool {
        // The super-registers of `other` are sorted by number, so they allow a binary search.
        let row = self.target.reg(other).row();
        let is_listed = |offset| {
            let rest = self.target.list(row.supers).seek(|listed| listed < offset);
            rest.get(0) == Some(offset)
        };
        self.id == other || self.id.0.checked_sub(row.supers_base).is_some_and(is_listed)
    }

    /// Its units, rising. Two registers overlap exactly when they share one.
    #[inline]
    pub fn units(self) -> impl ExactSizeIterator<Item = usize> + Clone + use<'a> {
        let row = self.row();
        self.shifted(row.units, row.units_base).map(|unit| unit as usize)
    }

    /// Whether writing one of the two changes the other. A register overlaps itself.
    ///
    /// # Panics
    /// If `other` is not of this target.
    pub fn overlaps(self, other: PhysReg) -> bool {
        // Both lists rise, so one pass finds any common unit.
        let (mut ours, mut theirs) = (self.units(), self.target.reg(other).units());
        let (mut left, mut right) = (ours.next(), theirs.next());
        while let (Some(a), Some(b)) = (left, right) {
            match a.cmp(&b) {
                Ordering::Less => left = ours.next(),
                Ordering::Greater => right = theirs.next(),
                Ordering::Equal => return true,
            }
        }
        false
    }

    /// The numbers of a shifted list, as `rows` describes it.
    #[inline]
    fn shifted(self, list: u32, base: u32) -> impl ExactSizeIterator<Item = u32> + Clone + use<'a> {
        self.target.list(list).iter().map(move |offset| base + offset)
    }
}

view! {
    /// A sub-register index, written or inferred. Offsets and sizes are in bits.
    ///
    /// A method that takes a hardware mode panics if it is not of this target.
    SubRegIndexDesc, id: SubRegIndex, indices: IndexRow
}

impl SubRegIndexDesc<'_> {
    /// Where the part starts in the default mode, unless that is unknown or it is not contiguous.
    #[inline]
    pub fn offset(self) -> Option<u32> {
        self.offset_in(HwMode::DEFAULT)
    }

    /// The size of the part in the default mode, if it is known.
    #[inline]
    pub fn size(self) -> Option<u32> {
        self.size_in(HwMode::DEFAULT)
    }

    /// [`offset`](Self::offset) in a hardware mode.
    #[inline]
    pub fn offset_in(self, mode: HwMode) -> Option<u32> {
        self.target.list(self.row().ranges).at(2 * mode.index()).checked_sub(1)
    }

    /// [`size`](Self::size) in a hardware mode.
    #[inline]
    pub fn size_in(self, mode: HwMode) -> Option<u32> {
        self.target.list(self.row().ranges).at(2 * mode.index() + 1).checked_sub(1)
    }

    /// The index that picks at once what this one and then `inner` pick, if the two compose.
    #[inline]
    pub fn compose(self, inner: SubRegIndex) -> Option<SubRegIndex> {
        let composed = self.target.list(self.row().composed).get(inner.index())?;
        (composed != 0).then_some(SubRegIndex(composed))
    }
}
