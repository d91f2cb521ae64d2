//! The way in to a target's tables.

use core::{fmt, ops::Range};

use super::rows::{HeaderRow, Set};
use super::{
    HwMode, InstrDesc, Mapping, MappingDesc, Opcode, PhysReg, RegBank, RegBankDesc, RegClass,
    RegClassDesc, RegDesc, RegMask, RegMaskDesc, SubRegIndex, SubRegIndexDesc, v1::Storage,
    words::Words,
};
use crate::util::ids::TableId;

/// The instructions and registers of one machine.
///
/// Generated tables hold one as `TARGET`, and `Compiler::load` makes one at run time. Look-ups by
/// id take constant time, and nothing allocates. Names are those of the records, case and all.
///
/// A method that takes an id panics if this target has no such item, as indexing a slice does.
/// The `*_at` methods are the checked way back from a number.
#[derive(Clone, PartialEq)]
pub struct Target {
    pub(crate) tables: Storage,
}

/// Declares the three ways to the items of each table: by id, by number, and all in turn.
macro_rules! items {
    ($($what:literal: $table:ident from $first:literal, $id:ident $view:ident,
        $one:ident $at:ident $all:ident;)*) => {$(
        #[doc = concat!("The descriptor of ", $what, ".")]
        ///
        /// # Panics
        /// If the id is not of this target.
        #[inline]
        #[track_caller]
        pub fn $one(&self, id: $id) -> $view<'_> {
            match self.$at(id.index()) {
                Some(view) => view,
                None => self.foreign(&id),
            }
        }

        #[doc = concat!("The descriptor of ", $what, " by its number, if there is one.")]
        #[inline]
        pub fn $at(&self, index: usize) -> Option<$view<'_>> {
            let known = ($first..self.tables.$table.rows().len()).contains(&index);
            known.then(|| $view::new(self, $id::from_index(index)))
        }

        #[doc = concat!("Every [`", stringify!($view), "`], by number.")]
        pub fn $all(
            &self,
        ) -> impl ExactSizeIterator<Item = $view<'_>> + DoubleEndedIterator + Clone {
            let end = self.tables.$table.rows().len();
            ($first..end).map(|index| $view::new(self, $id::from_index(index)))
        }
    )*};
}

impl Target {
    /// The name of the def that derives from `Target`.
    pub fn name(&self) -> &str {
        self.string(self.header().name)
    }

    items! {
        "an instruction": instrs from 0, Opcode InstrDesc, instr instr_at instrs;
        "a register": regs from 1, PhysReg RegDesc, reg reg_at regs;
        "a register class": classes from 0, RegClass RegClassDesc, class class_at classes;
        "a sub-register index": indices from 1, SubRegIndex SubRegIndexDesc,
            sub_reg_index sub_reg_index_at sub_reg_indices;
        "a register mask": masks from 0, RegMask RegMaskDesc, mask mask_at masks;
        "a register bank": banks from 0, RegBank RegBankDesc, bank bank_at banks;
        "a mapping": mappings from 0, Mapping MappingDesc, mapping mapping_at mappings;
    }

    /// The instruction of a name, by binary search.
    pub fn instr_named(&self, name: &str) -> Option<InstrDesc<'_>> {
        let item = |number| self.instr(Opcode(number));
        let rest = self.tables.instrs_by_name.words().seek(|number| item(number).name() < name);
        rest.get(0).map(item).filter(|found| found.name() == name)
    }

    /// The register of a name, by binary search.
    pub fn reg_named(&self, name: &str) -> Option<RegDesc<'_>> {
        let item = |number| self.reg(PhysReg(number));
        let rest = self.tables.regs_by_name.words().seek(|number| item(number).name() < name);
        rest.get(0).map(item).filter(|found| found.name() == name)
    }

    /// The register class of a name, written or inferred.
    pub fn class_named(&self, name: &str) -> Option<RegClassDesc<'_>> {
        self.classes().find(|class| class.name() == name)
    }

    /// The sub-register index of a name, written or inferred.
    pub fn sub_reg_index_named(&self, name: &str) -> Option<SubRegIndexDesc<'_>> {
        self.sub_reg_indices().find(|index| index.name() == name)
    }

    /// The register mask of a `CalleeSavedRegs`.
    pub fn mask_named(&self, name: &str) -> Option<RegMaskDesc<'_>> {
        self.masks().find(|mask| mask.name() == name)
    }

    /// The register bank of a name.
    pub fn bank_named(&self, name: &str) -> Option<RegBankDesc<'_>> {
        self.banks().find(|bank| bank.name() == name)
    }

    /// The mapping of an `InstrMapping`.
    pub fn mapping_named(&self, name: &str) -> Option<MappingDesc<'_>> {
        self.mappings().find(|mapping| mapping.name() == name)
    }

    /// Every hardware mode, [`HwMode::DEFAULT`] first.
    pub fn hw_modes(&self) -> impl ExactSizeIterator<Item = HwMode> + Clone + use<> {
        (0..self.list(self.header().hw_modes).len()).map(HwMode::from_index)
    }

    /// The name of a hardware mode.
    ///
    /// # Panics
    /// If the mode is not of this target.
    pub fn hw_mode_name(&self, mode: HwMode) -> &str {
        self.string(self.list(self.header().hw_modes).at(mode.index()))
    }

    /// The hardware mode of a name.
    pub fn hw_mode_named(&self, name: &str) -> Option<HwMode> {
        self.hw_modes().find(|&mode| self.hw_mode_name(mode) == name)
    }

    /// One more than the highest of any register's [units](RegDesc::units).
    pub fn num_reg_units(&self) -> usize {
        self.header().num_units as usize
    }

    fn header(&self) -> HeaderRow {
        HeaderRow::at(&self.tables.header, 0)
    }

    /// What a column refers to: `rows` describes strings, lists and sets.
    #[inline]
    pub(crate) fn string(&self, id: u32) -> &str {
        &self.tables.text[self.string_bounds(id)]
    }

    /// A string, without the cost of checking that it starts and ends between characters.
    #[inline]
    pub(super) fn bytes(&self, id: u32) -> &[u8] {
        &self.tables.text.as_bytes()[self.string_bounds(id)]
    }

    /// Whether a string is some text. Its length mostly decides, without a look at the text.
    #[inline(always)]
    pub(super) fn string_is(&self, id: u32, text: &str) -> bool {
        let bounds = self.string_bounds(id);
        bounds.end.wrapping_sub(bounds.start) == text.len() && self.bytes(id) == text.as_bytes()
    }

    #[inline]
    pub(super) fn string_bounds(&self, id: u32) -> Range<usize> {
        let bounds = self.tables.strings.words().range(id as usize, 2);
        bounds.at(0) as usize..bounds.at(1) as usize
    }

    #[inline(always)]
    pub(crate) fn list(&self, offset: u32) -> Words<'_> {
        let (words, offset) = (self.tables.lists.words(), offset as usize);
        words.range(offset + 1, words.at(offset) as usize)
    }

    #[inline(always)]
    pub(crate) fn set(&self, offset: u32) -> Set<'_> {
        Set::new(self.list(offset))
    }

    /// Out of line, so that a look-up stays small enough to inline.
    #[cold]
    #[track_caller]
    fn foreign(&self, id: &dyn fmt::Debug) -> ! {
        panic!("{id:?} is not of the target {}", self.name())
    }
}

impl Eq for Target {}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Target").field("name", &self.name()).finish_non_exhaustive()
    }
}

/// Declares a view of one row, which shows as its name.
macro_rules! view {
    ($(#[$doc:meta])* $view:ident, $getter:ident: $id:ident, $table:ident: $row:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $view<'a> {
            target: &'a Target,
            id: $id,
        }

        impl<'a> $view<'a> {
            #[inline]
            pub(super) fn new(target: &'a Target, id: $id) -> Self {
                Self { target, id }
            }

            /// Its id.
            #[inline]
            pub fn $getter(self) -> $id {
                self.id
            }

            /// Its name in the description.
            #[inline]
            pub fn name(self) -> &'a str {
                self.target.string(self.row().name)
            }

            #[inline]
            fn row(self) -> $row {
                $row::at(&self.target.tables.$table, self.id.0)
            }
        }

        impl core::fmt::Debug for $view<'_> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}
pub(super) use view;
