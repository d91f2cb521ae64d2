//! The view of one instruction.

use alloc::borrow::Cow;
use core::fmt;

use super::rows::{InstrRow, ShapeRow};
use super::{
    Opcode, OperandDesc, PhysReg, Target,
    words::{Word, Words},
};

#[cfg(feature = "build")]
crate::util::ids::table_ids! {
    /// A row of the table `shapes`.
    pub(crate) struct ShapeId;
}

/// What the description says of one instruction.
///
/// Its operands are those of the machine instruction: results, then inputs, with one for each
/// part of a compound operand.
#[derive(Clone, Copy)]
pub struct InstrDesc<'a> {
    target: &'a Target,
    id: Opcode,
    /// Nearly every question is about this row, so it is looked up once.
    shape: &'a [Word; ShapeRow::WIDTH],
}

impl<'a> InstrDesc<'a> {
    #[inline]
    pub(super) fn new(target: &'a Target, id: Opcode) -> Self {
        let shape = InstrRow::at(&target.tables.instrs, id.0).shape;
        Self { target, id, shape: &target.tables.shapes.rows()[shape as usize] }
    }

    /// Its id.
    #[inline]
    pub fn opcode(self) -> Opcode {
        self.id
    }

    /// Its name in the description.
    #[inline]
    pub fn name(self) -> &'a str {
        self.target.string(self.row().name)
    }

    /// The same, where it is only to be compared.
    #[inline]
    pub(crate) fn name_bytes(self) -> &'a [u8] {
        self.target.bytes(self.row().name)
    }

    /// `AsmString`, as it was written.
    pub fn asm_string(self) -> &'a str {
        self.target.string(self.row().asm)
    }

    /// `Size`, in bytes; 0 where the description does not say.
    #[inline]
    pub fn size(self) -> usize {
        self.shape().size as usize
    }

    /// `TSFlags`, whose meaning is the target's own.
    #[inline]
    pub fn ts_flags(self) -> u64 {
        let shape = self.shape();
        u64::from(shape.ts_flags_high) << 32 | u64::from(shape.ts_flags_low)
    }

    /// How many of the leading operands are results.
    #[inline]
    pub fn num_defs(self) -> usize {
        self.shape().num_defs as usize
    }

    /// How many operands are described. A [variadic](Self::is_variadic) instruction may have more.
    #[inline]
    pub fn num_operands(self) -> usize {
        self.operand_rows().len()
    }

    /// The operand at a position, if so many are described.
    #[inline]
    pub fn operand(self, index: usize) -> Option<OperandDesc<'a>> {
        self.operand_list().get(self, index)
    }

    /// The operands: results, then inputs.
    #[inline]
    pub fn operands(
        self,
    ) -> impl ExactSizeIterator<Item = OperandDesc<'a>> + DoubleEndedIterator + Clone {
        let rows = self.operand_rows().iter().enumerate();
        rows.map(move |(index, row)| OperandDesc::new(self, index, row))
    }

    /// The operand that a constraint would call `$name`: `"dst"`, `"addr.base"`, or the alias of a
    /// part. A compound operand's own name gives the first of its [parts](OperandDesc::parts).
    pub fn operand_named(self, name: &str) -> Option<OperandDesc<'a>> {
        self.operands().find(|operand| match name.split_once('.') {
            Some((whole, part)) => operand.name() == whole && operand.part_name() == Some(part),
            None => operand.name() == name || operand.alias() == Some(name),
        })
    }

    /// `Uses`: the registers that it reads without naming them.
    #[inline]
    pub fn implicit_uses(self) -> impl ExactSizeIterator<Item = PhysReg> + Clone + use<'a> {
        self.target.list(self.shape().uses).iter().map(PhysReg)
    }

    /// `Defs`: the registers that it writes without naming them.
    #[inline]
    pub fn implicit_defs(self) -> impl ExactSizeIterator<Item = PhysReg> + Clone + use<'a> {
        self.target.list(self.shape().defs).iter().map(PhysReg)
    }

    /// One of its `Defs`, or else by how much the position is past their end.
    #[inline(always)]
    pub(crate) fn implicit_def(self, nth: usize) -> Result<PhysReg, usize> {
        let defs = self.target.list(self.shape().defs);
        defs.get(nth).map(PhysReg).ok_or_else(|| nth - defs.len())
    }

    #[inline(always)]
    pub(crate) fn implicit_use(self, nth: usize) -> Option<PhysReg> {
        self.target.list(self.shape().uses).get(nth).map(PhysReg)
    }

    /// How many it has of both.
    #[inline(always)]
    pub(crate) fn num_implicit(self) -> usize {
        // A list starts with its length.
        let (lists, shape) = (self.target.tables.lists.words(), self.shape());
        lists.at(shape.defs as usize) as usize + lists.at(shape.uses as usize) as usize
    }

    /// False if it surely has neither, as most have not: list 0 is empty.
    #[inline]
    pub(crate) fn may_have_implicit(self) -> bool {
        self.shape().uses | self.shape().defs != 0
    }

    /// The same, for its uses alone.
    #[inline]
    pub(crate) fn may_have_implicit_uses(self) -> bool {
        self.shape().uses != 0
    }

    /// All flags, as bits numbered by `InstrFlag`.
    #[inline]
    pub(crate) fn flags(self) -> u64 {
        let shape = self.shape();
        u64::from(shape.flags_high) << 32 | u64::from(shape.flags_low)
    }

    #[inline]
    pub(crate) fn target(self) -> &'a Target {
        self.target
    }

    /// Its name, which need not be copied out of static tables.
    pub(crate) fn owned_name(self) -> Cow<'static, str> {
        match self.target.tables.text {
            Cow::Borrowed(text) => text[self.target.string_bounds(self.row().name)].into(),
            Cow::Owned(_) => Cow::Owned(self.name().into()),
        }
    }

    /// The same for instructions that have the same operands, flags and implicit registers.
    #[cfg(feature = "build")]
    pub(crate) fn shape_id(self) -> ShapeId {
        ShapeId(self.row().shape)
    }

    /// The same for instructions that have the same operands.
    #[cfg(feature = "build")]
    pub(crate) fn operands_id(self) -> u32 {
        self.shape().operands
    }

    #[inline]
    pub(crate) fn operand_list(self) -> OperandList<'a> {
        OperandList(self.operand_rows())
    }

    #[inline]
    pub(super) fn operand_rows(self) -> Words<'a> {
        self.target.list(self.shape().operands)
    }

    #[inline]
    fn shape(self) -> ShapeRow {
        ShapeRow::read(self.shape)
    }

    #[inline]
    fn row(self) -> InstrRow {
        InstrRow::at(&self.target.tables.instrs, self.id.0)
    }
}

/// An instruction's operands, looked up once for several questions.
#[derive(Clone, Copy)]
pub(crate) struct OperandList<'a>(Words<'a>);

impl<'a> OperandList<'a> {
    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.0.len()
    }

    /// `instr` is the one whose list this is.
    #[inline(always)]
    pub(crate) fn get(self, instr: InstrDesc<'a>, index: usize) -> Option<OperandDesc<'a>> {
        Some(OperandDesc::new(instr, index, self.0.get(index)?))
    }
}

impl fmt::Debug for InstrDesc<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
