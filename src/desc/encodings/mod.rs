//! The bits and the text of a target's instructions, as the table `encodings` holds them. It has
//! never heard of records, or of `Operand`: `machine::mc` is the codec that stands on these views.

mod formula;
mod legal;
#[cfg(feature = "build")]
pub(crate) mod picture;
mod quick;
pub(crate) mod rows;
mod slot;
pub(crate) mod table;
pub(crate) mod text;
pub(crate) mod tree;

use core::ops::RangeInclusive;

pub(crate) use self::{
    legal::{Legal, write_choices},
    slot::{SlotCode, Value, Word},
};
use self::{
    rows::{FormRow, HeaderRow, MOST_BYTES, PieceRow, QuickRow, RestRow, SlotRow, VariantRow},
    table::{Heap, Item, Items, List, Ref, Text},
};
use super::{Hook, InstrDesc, Opcode, OperandDesc, Target, words::Words};
use crate::util::ids::TableId;

impl Target {
    /// Whether its description opted in to encodings, so that a [`Codec`](crate::Codec) can read it.
    pub fn has_encodings(&self) -> bool {
        !self.tables.encodings.0.is_empty()
    }

    /// The hook of a name. Generated tables have a constant for each in `hook`.
    pub fn hook_named(&self, name: &str) -> Option<Hook> {
        self.hook_names().position(|other| other == name).map(Hook::from_index)
    }

    /// The name of each hook, by id.
    pub(crate) fn hook_names(&self) -> impl ExactSizeIterator<Item = &str> {
        let names = self.encodings().map_or(Items::EMPTY, |(heap, header)| heap.list(header.hooks));
        names.iter().map(|name| self.text(name))
    }

    #[inline]
    pub(crate) fn encodings(&self) -> Option<(Heap<'_>, HeaderRow)> {
        let heap = Heap(self.tables.encodings.words().0);
        self.has_encodings().then(|| (heap, heap.row(Ref::new(0))))
    }

    #[inline]
    pub(crate) fn text(&self, text: Text) -> &str {
        self.string(text.0)
    }

    #[inline(always)]
    pub(crate) fn strings(&self) -> Strings<'_> {
        Strings { text: self.tables.text.as_bytes(), bounds: self.tables.strings.words() }
    }
}

/// A target's strings as bytes, which spares the printer a check that each is cut between characters.
#[derive(Clone, Copy)]
pub(crate) struct Strings<'a> {
    text: &'a [u8],
    bounds: Words<'a>,
}

impl<'a> Strings<'a> {
    /// The text from the start of a string on, and how much of that is the string.
    #[inline(always)]
    pub(crate) fn get(self, text: Text) -> (&'a [u8], usize) {
        let position = text.0 as usize;
        let end = self.bounds.at(position + 1);
        let start = self.bounds.at(position);
        (&self.text[start as usize..], (end - start) as usize)
    }
}

impl InstrDesc<'_> {
    /// The bits of `Inst` by which it is told from other instructions, as a mask and their values.
    /// `None` if it has no encoding.
    ///
    /// Bit 0 is that of `Inst`, wherever the target's byte order puts it in memory. RISC-V's `ADDI`
    /// gives `(0x707f, 0x13)`.
    pub fn fixed_bits(self) -> Option<(u128, u128)> {
        let variant = Variant::first(self.target())?;
        let form = variant.form(self.opcode())?;
        let in_inst = |word| variant.to_inst(word, form.size());
        Some((in_inst(form.mask()), in_inst(form.bits() & form.mask())))
    }
}

impl<'a> OperandDesc<'a> {
    /// Whether its instruction can be encoded with this number here.
    ///
    /// It is false wherever [`range`](Self::range) is `None`, since nothing is then known to fit.
    pub fn accepts(self, value: i64) -> bool {
        self.code().is_some_and(|code| code.field_of_number(value).is_some())
    }

    /// From the least number that it [accepts](Self::accepts) to the greatest. Some of those between
    /// may be illegal, such as the odd distances of a branch.
    ///
    /// `None` for a register, for an operand that needs a hook, and without encodings.
    pub fn range(self) -> Option<RangeInclusive<i64>> {
        self.code()?.legal()?.bounds()
    }

    /// Whether it holds a distance from its instruction (`PCUnit`), and so takes a label.
    pub fn is_pc_relative(self) -> bool {
        self.code().is_some_and(|code| code.row().pc_unit != 0)
    }

    /// Its values are the same in every variant. Only the places of its bits differ.
    pub(crate) fn code(self) -> Option<SlotCode<'a>> {
        let instr = self.instr();
        Variant::first(instr.target())?.form(instr.opcode())?.slot(self.index())
    }
}

/// The encodings that one `TargetEncoding` gives.
#[derive(Clone, Copy)]
pub(crate) struct Variant<'a> {
    pub(crate) heap: Heap<'a>,
    pub(crate) row: VariantRow,
    // These two lists of the row are looked up once, since every instruction needs them.
    forms: Items<'a, FormRow>,
    pub(crate) tree: Items<'a, u32>,
}

impl<'a> Variant<'a> {
    #[inline]
    pub(crate) fn new(heap: Heap<'a>, row: VariantRow) -> Self {
        Self { heap, row, forms: heap.list(row.forms), tree: heap.list(row.tree) }
    }

    /// The one that applies if no triple is given.
    #[inline]
    pub(crate) fn first(target: &'a Target) -> Option<Self> {
        let (heap, header) = target.encodings()?;
        Some(Self::new(heap, heap.list(header.variants).get(0)?))
    }

    /// The same, but with no instruction.
    pub(crate) fn emptied(self) -> Self {
        Self { forms: Items::EMPTY, tree: Items::EMPTY, ..self }
    }

    /// `None` for an instruction with no bits, or one that is not of this target.
    #[inline(always)]
    pub(crate) fn form(&self, opcode: Opcode) -> Option<Form<'a>> {
        // For an opcode before the first this wraps, to a position past the end.
        let row = self.forms.get(opcode.0.wrapping_sub(self.row.first_opcode) as usize)?;
        Some(Form { heap: self.heap, opcode, row }).filter(|form| !form.has(rows::form::ABSENT))
    }

    /// Every instruction that has bits.
    pub(crate) fn forms(&self) -> impl Iterator<Item = Form<'a>> {
        let opcodes = (self.row.first_opcode..).take(self.forms.len());
        opcodes.filter_map(|number| self.form(Opcode(number)))
    }

    /// The `Inst` of a word of so many bytes.
    pub(crate) fn to_inst(self, word: u128, size: usize) -> u128 {
        let bytes = word.to_le_bytes().into_iter().zip(self.byte_order(size));
        bytes.fold(0, |inst, (byte, place)| inst | u128::from(byte) << (8 * place))
    }

    /// The reverse.
    pub(crate) fn to_word(self, inst: u128, size: usize) -> u128 {
        let mut bytes = [0; MOST_BYTES];
        for (byte, place) in bytes.iter_mut().zip(self.byte_order(size)) {
            *byte = inst.to_le_bytes()[place as usize];
        }
        u128::from_le_bytes(bytes)
    }

    fn byte_order(self, size: usize) -> impl Iterator<Item = u32> + use<'a> {
        self.heap.list(self.row.byte_orders).skip((size - 1) * MOST_BYTES).iter().take(size)
    }
}

/// The encoding of one instruction.
#[derive(Clone, Copy)]
pub(crate) struct Form<'a> {
    pub(crate) heap: Heap<'a>,
    pub(crate) opcode: Opcode,
    pub(crate) row: FormRow,
}

impl<'a> Form<'a> {
    #[inline(always)]
    pub(crate) fn size(&self) -> usize {
        self.head()[0].into()
    }

    /// Whether it has any of some flags.
    #[inline(always)]
    pub(crate) fn has(&self, flags: u8) -> bool {
        self.head()[1] & flags != 0
    }

    #[inline(always)]
    pub(crate) fn rest(&self) -> RestRow {
        self.heap.row(self.row.rest)
    }

    /// Its word when every field is 0.
    pub(crate) fn bits(&self) -> u128 {
        u128::from(self.row.low_bits) | u128::from(self.rest().high_bits) << 64
    }

    /// The bits of the word that decoding compares.
    pub(crate) fn mask(&self) -> u128 {
        u128::from(self.row.low_mask) | u128::from(self.rest().high_mask) << 64
    }

    /// The fixed bits that a word has wrong.
    pub(crate) fn mismatch(&self, word: u128) -> u128 {
        (word ^ self.bits()) & self.mask()
    }

    /// The pieces of its text, which are none if it has no text.
    #[inline(always)]
    pub(crate) fn pieces(&self) -> Items<'a, PieceRow> {
        self.heap.list(self.row.pieces.list(self.head()[3]))
    }

    #[inline(always)]
    pub(crate) fn slot(&self, index: usize) -> Option<SlotCode<'a>> {
        Some(SlotCode::new(self.heap, self.heap.item(self.slot_list(), index as u64)?))
    }

    #[inline(always)]
    pub(crate) fn slots(&self) -> impl ExactSizeIterator<Item = SlotCode<'a>> + Clone + use<'a> {
        let heap = self.heap;
        heap.list(self.slot_list()).iter().map(move |row| SlotCode::new(heap, row))
    }

    #[inline(always)]
    pub(crate) fn slot_list(&self) -> List<Ref<SlotRow>> {
        self.row.slots.list(self.head()[2])
    }

    /// One for each slot.
    #[inline(always)]
    pub(crate) fn quick_rows(&self) -> impl ExactSizeIterator<Item = QuickRow> + use<'a> {
        // An iterator over arrays takes one register fewer than `Each`.
        let words = self.heap.list::<QuickRow>(self.slot_list().following()).words();
        words.as_chunks::<{ QuickRow::WIDTH }>().0.iter().map(|row| QuickRow::read(row))
    }

    #[inline(always)]
    fn head(&self) -> [u8; 4] {
        self.row.head.to_le_bytes()
    }
}

/// The mask of the lowest bits of a word, up to all 128.
#[inline]
pub(crate) fn low_bits(count: usize) -> u128 {
    if count < 128 { (1 << count) - 1 } else { u128::MAX }
}
