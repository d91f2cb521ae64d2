//! What generated files of format 1 call. Such files outlive the release that wrote them, so
//! nothing here is ever changed or removed. A new table is a new method, which old files do not
//! call; a changed table is a new module.

use alloc::borrow::Cow;

use super::rows::{
    BankRow, ClassRow, HeaderRow, IndexRow, InstrRow, MappingRow, MaskRow, OperandRow, RegRow,
    ShapeRow,
};
use super::words::{Table, Word};
use super::{
    Hook, HwMode, Mapping, Opcode, PhysReg, RegBank, RegClass, RegMask, SubRegIndex, Target, facts,
};

macro_rules! tables {
    ($($(#[$doc:meta])* $table:ident $(: $row:ident)?,)*) => {
        /// Collects a target's tables. One that is not given is empty.
        #[derive(Clone, Copy)]
        #[must_use]
        pub struct Tables {
            text: &'static str,
            $($table: &'static [Word],)*
        }

        impl Tables {
            /// Starts with the text of all strings.
            pub const fn new(text: &'static str) -> Self {
                Self { text, $($table: &[],)* }
            }

            $($(#[$doc])*
            pub const fn $table(mut self, words: &'static [Word]) -> Self {
                self.$table = words;
                self
            })*

            /// The target that reads these tables.
            pub const fn finish(self) -> Target {
                let text = Cow::Borrowed(self.text);
                let fact_kinds = facts::table::kinds(self.facts);
                $(let $table = Table(Cow::Borrowed(self.$table.as_chunks().0));)*
                Target { tables: Storage { text, fact_kinds, $($table,)* } }
            }
        }

        /// The tables, static or loaded.
        #[derive(Clone, Default, PartialEq)]
        pub(crate) struct Storage {
            pub(crate) text: Cow<'static, str>,
            /// A bit for each kind of entry in `facts`. Every edit asks.
            pub(crate) fact_kinds: u64,
            $(pub(crate) $table: Table$(<{ $row::WIDTH }>)?,)*
        }

        #[cfg(feature = "build")]
        impl Storage {
            pub(crate) fn set_facts(&mut self, facts: Table) {
                self.fact_kinds = facts::table::kinds(facts.words().0);
                self.facts = facts;
            }

            /// Every table, for writing them out.
            pub(crate) fn each(&self) -> impl Iterator<Item = NamedTable<'_>> {
                [$(NamedTable {
                    method: stringify!($table),
                    columns: [$($row::COLUMNS,)? &[]][0],
                    words: self.$table.words(),
                },)*]
                .into_iter()
            }
        }
    };
}

/// One table, with what a generated file says of it.
#[cfg(feature = "build")]
pub(crate) struct NamedTable<'a> {
    /// The method of [`Tables`] that takes it.
    pub(crate) method: &'static str,
    /// None, if it is not made of rows.
    pub(crate) columns: &'static [&'static str],
    pub(crate) words: super::words::Words<'a>,
}

tables! {
    /// The one row about the whole target.
    header: HeaderRow,
    /// A row for each opcode.
    instrs: InstrRow,
    /// The rows that instructions share.
    shapes: ShapeRow,
    /// The rows that operands share.
    operands: OperandRow,
    /// A row for each register.
    regs: RegRow,
    /// A row for each register class.
    classes: ClassRow,
    /// A row for each sub-register index.
    indices: IndexRow,
    /// A row for each register mask.
    masks: MaskRow,
    /// A row for each register bank.
    banks: BankRow,
    /// A row for each mapping.
    mappings: MappingRow,
    /// The opcodes, in byte order of their names.
    instrs_by_name,
    /// The registers, in byte order of their names.
    regs_by_name,
    /// Lists, each after its length.
    lists,
    /// Where each string starts in the text, and where the last one ends.
    strings,
    /// What the verifier needs to know beyond the descriptors.
    facts,
    /// The bits and the text of instructions.
    encodings,
}

/// A table that is spelt out in numbers.
pub const fn words<const N: usize>(numbers: [u32; N]) -> [Word; N] {
    let mut words = [[0; 4]; N];
    let mut at = 0;
    while at < N {
        words[at] = numbers[at].to_le_bytes();
        at += 1;
    }
    words
}

/// A table that is given as bytes: four for each number, the lowest first.
pub const fn packed(bytes: &'static [u8]) -> &'static [Word] {
    bytes.as_chunks().0
}

macro_rules! constructors {
    ($($function:ident: $id:ident,)*) => {$(
        #[doc = concat!("The `", stringify!($id), "` of a number.")]
        pub const fn $function(number: u32) -> $id {
            $id(number)
        }
    )*};
}

constructors! {
    op: Opcode,
    reg: PhysReg,
    class: RegClass,
    subreg: SubRegIndex,
    mask: RegMask,
    bank: RegBank,
    mapping: Mapping,
    mode: HwMode,
    hook: Hook,
}
