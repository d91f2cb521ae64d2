//! The views of sets of registers: classes, masks and banks.

use super::rows::{ALLOCATABLE, BankRow, ClassRow, MaskRow};
use super::{HwMode, PhysReg, RegBank, RegClass, RegMask, Target, target::view};

view! {
    /// A register class, written or inferred. Sizes are in bits.
    ///
    /// A method that takes a hardware mode panics if it is not of this target.
    RegClassDesc, id: RegClass, classes: ClassRow
}

impl<'a> RegClassDesc<'a> {
    /// Its registers, in allocation order.
    #[inline]
    pub fn members(
        self,
    ) -> impl ExactSizeIterator<Item = PhysReg> + DoubleEndedIterator + Clone + use<'a> {
        self.target.list(self.row().members).iter().map(PhysReg)
    }

    /// Whether a register is a member.
    #[inline]
    pub fn contains(self, reg: PhysReg) -> bool {
        self.target.set(self.row().member_set).contains(reg.0)
    }

    /// Whether a virtual register may have this class (`isAllocatable`).
    #[inline]
    pub fn is_allocatable(self) -> bool {
        self.row().flags & ALLOCATABLE != 0
    }

    /// Whether `other` is this class or one of its sub-classes, so that a virtual register of
    /// `other` suits an operand of this class.
    #[inline]
    pub fn includes(self, other: RegClass) -> bool {
        self.target.set(self.row().sub_classes).contains(other.0)
    }

    /// Its sub-classes at any depth, without itself, by rising number. A sub-class has no other
    /// members, no smaller sizes, and an alignment that is a multiple of this one's. As in LLVM,
    /// an equal class with a lower number counts only if all those between are equal too.
    pub fn sub_classes(self) -> impl Iterator<Item = RegClass> + Clone + use<'a> {
        let all = self.target.set(self.row().sub_classes).iter().map(RegClass);
        all.filter(move |&class| class != self.id)
    }

    /// The first class that both this and `other` [include](Self::includes): of those with the
    /// least sizes, the one with the most members.
    ///
    /// # Panics
    /// If `other` is not of this target.
    pub fn common_sub_class(self, other: RegClass) -> Option<RegClass> {
        let other = self.target.class(other);
        let mut all = self.target.set(self.row().sub_classes).iter().map(RegClass);
        all.find(|&class| other.includes(class))
    }

    /// The size of a register in the default mode.
    #[inline]
    pub fn size(self) -> u32 {
        self.size_in(HwMode::DEFAULT)
    }

    /// The size of a spill slot in the default mode.
    #[inline]
    pub fn spill_size(self) -> u32 {
        self.spill_size_in(HwMode::DEFAULT)
    }

    /// The alignment of a spill slot in the default mode.
    #[inline]
    pub fn spill_alignment(self) -> u32 {
        self.spill_alignment_in(HwMode::DEFAULT)
    }

    /// [`size`](Self::size) in a hardware mode.
    #[inline]
    pub fn size_in(self, mode: HwMode) -> u32 {
        self.sizes(mode)[0]
    }

    /// [`spill_size`](Self::spill_size) in a hardware mode.
    #[inline]
    pub fn spill_size_in(self, mode: HwMode) -> u32 {
        self.sizes(mode)[1]
    }

    /// [`spill_alignment`](Self::spill_alignment) in a hardware mode.
    #[inline]
    pub fn spill_alignment_in(self, mode: HwMode) -> u32 {
        self.sizes(mode)[2]
    }

    #[inline]
    fn sizes(self, mode: HwMode) -> [u32; 3] {
        self.target.list(self.row().sizes).row(mode.index())
    }
}

view! {
    /// The registers that survive a call, from one `CalleeSavedRegs`.
    RegMaskDesc, id: RegMask, masks: MaskRow
}

impl<'a> RegMaskDesc<'a> {
    /// `SaveList`: the registers that the callee saves, in order.
    pub fn saved(self) -> impl ExactSizeIterator<Item = PhysReg> + Clone + use<'a> {
        self.target.list(self.row().saved).iter().map(PhysReg)
    }

    /// Whether the whole of a register survives the call.
    #[inline]
    pub fn preserves(self, reg: PhysReg) -> bool {
        self.target.set(self.row().preserved).contains(reg.0)
    }

    /// The registers that survive, by rising number: the saved and the constant ones, those of
    /// `OtherPreserved`, their parts, and the registers that these cover.
    pub fn preserved(self) -> impl Iterator<Item = PhysReg> + Clone + use<'a> {
        self.target.set(self.row().preserved).iter().map(PhysReg)
    }
}

view! {
    /// One `RegisterBank`.
    RegBankDesc, id: RegBank, banks: BankRow
}

impl<'a> RegBankDesc<'a> {
    /// Its `Name` field, which MIR spells in lower case.
    pub fn label(self) -> &'a str {
        self.target.string(self.row().label)
    }

    /// `RegisterClasses`, as they were written.
    pub fn classes(self) -> impl ExactSizeIterator<Item = RegClass> + Clone + use<'a> {
        self.target.list(self.row().classes).iter().map(RegClass)
    }
}
