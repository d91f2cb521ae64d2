//! The view of one operand of an instruction.

use core::fmt;

use super::{
    HwMode, InstrDesc, OperandFlag, RegClass,
    rows::{ClassRow, OperandRow, Set},
    words::Word,
};

/// What the description says of one operand of a machine instruction.
///
/// `Display` gives the name that a constraint would use, without the `$`: `dst` or `addr.base`.
/// A part without a name shows its position, as in `addr.0`.
#[derive(Clone, Copy)]
pub struct OperandDesc<'a> {
    instr: InstrDesc<'a>,
    index: u32,
    row: &'a [Word; OperandRow::WIDTH],
}

impl<'a> OperandDesc<'a> {
    #[inline]
    pub(super) fn new(instr: InstrDesc<'a>, index: usize, row: u32) -> Self {
        let row = &instr.target().tables.operands.rows()[row as usize];
        Self { instr, index: index as u32, row }
    }

    /// Its position among the instruction's operands.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// Whether it is in `outs`.
    #[inline]
    pub fn is_def(self) -> bool {
        self.index() < self.instr.num_defs()
    }

    /// Its name in `outs` or `ins`, without the `$`. The parts of a compound operand share it.
    pub fn name(self) -> &'a str {
        self.string(self.row().name)
    }

    /// Its name in the `MIOperandInfo` of a compound operand, if it has one.
    pub fn part_name(self) -> Option<&'a str> {
        Some(self.string(self.row().part_name)).filter(|name| !name.is_empty())
    }

    /// The name that the instruction gave to this part, as in `(addr $base, $offset):$where`.
    pub fn alias(self) -> Option<&'a str> {
        Some(self.string(self.row().alias)).filter(|name| !name.is_empty())
    }

    /// All parts of the operand that this is a part of. A simple operand is its own only part.
    pub fn parts(self) -> impl ExactSizeIterator<Item = OperandDesc<'a>> + Clone {
        let row = self.row();
        let first = (self.index - row.part) as usize;
        let rows = self.instr.operand_rows().skip(first).take(row.num_parts as usize);
        let parts = rows.iter().enumerate();
        parts.map(move |(part, row)| Self::new(self.instr, first + part, row))
    }

    /// The name of the def that declared the whole operand: `GPR` for `GPR:$dst`.
    pub fn declared_as(self) -> &'a str {
        self.string(self.row().declared_as)
    }

    /// `OperandType` of the whole operand, such as `OPERAND_REGISTER`, after `OperandNamespace::`
    /// unless that is `MCOI`.
    #[inline]
    pub fn operand_type(self) -> &'a str {
        self.string(self.row().operand_type)
    }

    /// Its register class, unless it has none, or one that depends on the
    /// [hardware mode](Self::reg_class_in) or is [left to the back end](Self::pointer_kind).
    #[inline]
    pub fn reg_class(self) -> Option<RegClass> {
        if self.has_open_class() {
            return None;
        }
        self.row().class.checked_sub(1).map(RegClass)
    }

    /// Its register class in one hardware mode, which may come from a `RegClassByHwMode`.
    #[inline]
    pub fn reg_class_in(self, mode: HwMode) -> Option<RegClass> {
        if !self.has(OperandFlag::ClassByHwMode) {
            return self.reg_class();
        }
        self.instr.target().list(self.row().class).get(mode.index())?.checked_sub(1).map(RegClass)
    }

    /// `RegClassKind`, if its class is a `PointerLikeRegClass`, which the back end chooses.
    #[inline]
    pub fn pointer_kind(self) -> Option<usize> {
        self.has(OperandFlag::PointerClass).then(|| self.row().class as usize)
    }

    /// Whether its own type, which for a part is not that of the whole, is `OPERAND_IMMEDIATE` or
    /// `OPERAND_PCREL`. An operand that is neither this nor of a class may hold anything.
    #[inline]
    pub fn is_immediate(self) -> bool {
        self.has(OperandFlag::Immediate)
    }

    /// The position of the other end of its tie: of the input for a result, and the reverse.
    #[inline]
    pub fn tied_to(self) -> Option<usize> {
        (self.row().tie as usize).checked_sub(1)
    }

    /// Whether it is a result that is written before the inputs have been read.
    #[inline]
    pub fn is_early_clobber(self) -> bool {
        self.has(OperandFlag::EarlyClobber)
    }

    /// Whether it is, or is a part of, a predicate operand.
    #[inline]
    pub fn is_predicate(self) -> bool {
        self.has(OperandFlag::Predicate)
    }

    /// Whether it is an input that holds either a result or no register (`OptionalDefOperand`).
    #[inline]
    pub fn is_optional_def(self) -> bool {
        self.has(OperandFlag::OptionalDef)
    }

    /// Whether it derives from a class named `BranchTargetOperand`. Neither LLVM's `Target.td` nor
    /// the built-in one has that class, so this is false unless the description declares it.
    #[inline]
    pub fn is_branch_target(self) -> bool {
        self.has(OperandFlag::BranchTarget)
    }

    /// False if `DisableEncoding` names it.
    #[inline]
    pub fn is_encoded(self) -> bool {
        !self.has(OperandFlag::NotEncoded)
    }

    #[inline(always)]
    pub(crate) fn class_and_type(self) -> ClassAndType<'a> {
        ClassAndType(self.row)
    }

    /// Whether its class is left to the back end, or to the hardware mode.
    #[inline(always)]
    pub(crate) fn has_open_class(self) -> bool {
        self.has(OperandFlag::PointerClass) || self.has(OperandFlag::ClassByHwMode)
    }

    /// The members of its [class](Self::reg_class).
    #[inline(always)]
    pub(crate) fn members(self) -> Option<Set<'a>> {
        let target = self.instr.target();
        Some(target.set(ClassRow::at(&target.tables.classes, self.reg_class()?.0).member_set))
    }

    /// Whether its [`operand_type`](Self::operand_type) is `OPERAND_REGISTER`.
    #[inline(always)]
    pub(crate) fn is_of_register_type(self) -> bool {
        self.is_of_type("OPERAND_REGISTER")
    }

    /// Whether that is `OPERAND_IMMEDIATE` or `OPERAND_PCREL`.
    #[inline(always)]
    pub(crate) fn is_of_immediate_type(self) -> bool {
        self.is_of_type("OPERAND_IMMEDIATE") || self.is_of_type("OPERAND_PCREL")
    }

    /// The same by the length of the name alone, so that true proves nothing.
    #[inline(always)]
    pub(crate) fn may_be_of_immediate_type(self) -> bool {
        let len = self.type_len();
        len == "OPERAND_IMMEDIATE".len() || len == "OPERAND_PCREL".len()
    }

    /// Likewise for `OPERAND_REGISTER`.
    #[inline(always)]
    pub(crate) fn may_be_of_register_type(self) -> bool {
        self.type_len() == "OPERAND_REGISTER".len()
    }

    #[inline(always)]
    fn type_len(self) -> usize {
        let bounds = self.instr.target().string_bounds(self.row().operand_type);
        bounds.end.wrapping_sub(bounds.start)
    }

    #[inline(always)]
    pub(crate) fn is_of_type(self, name: &str) -> bool {
        self.instr.target().string_is(self.row().operand_type, name)
    }

    #[inline]
    pub(crate) fn has(self, flag: OperandFlag) -> bool {
        self.row().flags & flag.bit() != 0
    }

    #[inline]
    pub(crate) fn instr(self) -> InstrDesc<'a> {
        self.instr
    }

    #[inline]
    fn string(self, id: u32) -> &'a str {
        self.instr.target().string(id)
    }

    #[inline]
    fn row(self) -> OperandRow {
        OperandRow::read(self.row)
    }
}

/// What is equal for operands of the same class, type and flags.
#[derive(Clone, Copy)]
pub(crate) struct ClassAndType<'a>(&'a [Word; OperandRow::WIDTH]);

impl ClassAndType<'_> {
    /// No operand has these flags.
    pub(crate) const NONE: Self = Self(&[[u8::MAX; 4]; OperandRow::WIDTH]);
}

impl PartialEq for ClassAndType<'_> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (OperandRow::read(self.0), OperandRow::read(other.0));
        // These two are neighbours, and so are compared at once.
        let pair = |row: OperandRow| u64::from(row.operand_type) | u64::from(row.flags) << 32;
        pair(ours) == pair(theirs) && ours.class == theirs.class
    }
}

impl fmt::Display for OperandDesc<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.alias(), self.part_name()) {
            (Some(alias), _) => f.write_str(alias),
            _ if !self.has(OperandFlag::Compound) => f.write_str(self.name()),
            (_, Some(part)) => write!(f, "{}.{part}", self.name()),
            _ if self.row().num_parts == 1 => f.write_str(self.name()),
            _ => write!(f, "{}.{}", self.name(), self.row().part),
        }
    }
}

impl fmt::Debug for OperandDesc<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:${self}", self.declared_as())
    }
}
