//! The bits and the text of a target's instructions, as the table `encodings` holds them. It has
//! never heard of records, or of `Operand`: `machine::mc` is the codec that stands on these views.

mod formula;
mod legal;
#[cfg(feature = "build")]
pub(crate) mod picture;
pub(crate) mod rows;
mod slot;
pub(crate) mod table;
pub(crate) mod text;
pub(crate) mod tree;

use core::ops::RangeInclusive;

pub(crate) use self::{
    legal::{Legal, write_choices},
    slot::{SlotCode, Value},
};
use self::{
    rows::{FormRow, FormatRow, HeaderRow, MOST_BYTES, PieceRow, VariantRow},
    table::{Heap, Items, Ref, Text},
};
use super::{Hook, InstrDesc, Opcode, OperandDesc, Target};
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
        let heap = Heap(&self.tables.encodings.0);
        self.has_encodings().then(|| (heap, heap.row(Ref::new(0))))
    }

    #[inline]
    pub(crate) fn text(&self, text: Text) -> &str {
        self.string(text.0)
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
        Some((in_inst(form.format.mask), in_inst(form.bits() & form.format.mask)))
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
        self.code().is_some_and(|code| code.row.pc_unit != 0)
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
        if row.format.is_none() {
            return None;
        }
        Some(Form { heap: self.heap, row, format: self.heap.row(row.format) })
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
    pub(crate) row: FormRow,
    pub(crate) format: FormatRow,
}

impl<'a> Form<'a> {
    #[inline(always)]
    pub(crate) fn size(&self) -> usize {
        self.format.size as usize
    }

    /// Whether its format has any of some flags.
    #[inline(always)]
    pub(crate) fn has(&self, flags: u32) -> bool {
        self.format.flags & flags != 0
    }

    /// Its word when every field is 0.
    #[inline(always)]
    pub(crate) fn bits(&self) -> u128 {
        u128::from(self.row.low_bits) | u128::from(self.format.high_bits) << 64
    }

    /// The fixed bits that a word has wrong.
    #[inline(always)]
    pub(crate) fn mismatch(&self, word: u128) -> u128 {
        (word ^ self.bits()) & self.format.mask
    }

    /// The pieces of its text, which are none if it has no text.
    #[inline(always)]
    pub(crate) fn pieces(&self) -> Items<'a, PieceRow> {
        self.heap.list(self.row.text)
    }

    #[inline(always)]
    pub(crate) fn slot(&self, index: usize) -> Option<SlotCode<'a>> {
        Some(SlotCode::new(self.heap, self.heap.list(self.format.slots).get(index)?))
    }

    #[inline(always)]
    pub(crate) fn slots(&self) -> impl ExactSizeIterator<Item = SlotCode<'a>> + Clone + use<'a> {
        let heap = self.heap;
        heap.list(self.format.slots).iter().map(move |row| SlotCode::new(heap, row))
    }
}

/// The half of a word that holds a bit. Shifting all 128 bits would take several instructions.
#[inline(always)]
const fn half(word: u128, bit: u32) -> u64 {
    if bit < 64 { word as u64 } else { (word >> 64) as u64 }
}

/// The mask of the lowest bits of a word, up to all 128.
#[inline]
pub(crate) fn low_bits(count: usize) -> u128 {
    if count < 128 { (1 << count) - 1 } else { u128::MAX }
}
