//! How one value is held: 32 bytes, some of whose words have a meaning for each kind of value.
//! Only this file knows which.

use core::ops::Range;

use super::{ClassId, DefId, Fields, Layout, TypeId};
use crate::{lang::op::Op, util::ids::table_ids};

/// A value: its index, above a bit that tells whether it is [open](Self::is_open).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::lang) struct ValueId(pub(in crate::lang) u32);

impl ValueId {
    pub(in crate::lang) const UNSET: Self = Self::new(0, false);
    pub(in crate::lang) const ZERO_BIT: Self = Self::new(1, false);
    pub(in crate::lang) const ONE_BIT: Self = Self::new(2, false);

    #[inline(always)]
    pub(super) const fn new(index: usize, is_open: bool) -> Self {
        Self((index as u32) << 1 | is_open as u32)
    }

    #[inline(always)]
    pub(in crate::lang) fn bit(set: bool) -> Self {
        if set { Self::ONE_BIT } else { Self::ZERO_BIT }
    }

    /// False if it is concrete and no resolver can change it. Most values are like that, and the
    /// id says so without a look at the node.
    #[inline(always)]
    pub(in crate::lang) fn is_open(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline(always)]
    pub(in crate::lang) fn index(self) -> usize {
        (self.0 >> 1) as usize
    }
}

/// The first open value from a position on, with its own position, which `from` then passes. Most
/// of a record's values are closed, so it tries several at once.
#[inline(always)]
pub(in crate::lang) fn next_open(values: &[ValueId], from: &mut usize) -> Option<(usize, ValueId)> {
    let mut rest = &values[*from..];
    loop {
        match rest {
            [] => return None,
            [value, after @ ..] if value.is_open() => {
                *from = values.len() - after.len();
                return Some((*from - 1, *value));
            }
            [_, a, b, c, after @ ..] if (a.0 | b.0 | c.0) & 1 == 0 => rest = after,
            [_, after @ ..] => rest = after,
        }
    }
}

table_ids! {
    /// An error that was met in an arm of `!cond`, and is reported only if the arm is taken.
    pub(in crate::lang) struct FailureId;
}

/// The same for resolvers that give the same results. None has the key 0.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::lang) struct MemoKey(pub(in crate::lang) u32);

/// What could change a value. A resolver skips a value whose mask misses its own.
pub(in crate::lang) mod mask {
    /// Any resolver changes it, as with `!and(0, x)` (op-short-circuit.td).
    pub(in crate::lang) const EAGER: u32 = 1;
    /// It waits for its record to be finished.
    pub(in crate::lang) const FINAL: u32 = 2;
    /// It holds `bits` with variables, which a finished record keeps if they are unset.
    pub(in crate::lang) const BITS: u32 = 4;
    /// It holds the name of an unnamed `def` or `defm`, which counts as a variable.
    pub(in crate::lang) const ANONYMOUS: u32 = 8;
    /// Each variable's name has one of these. Those that a `!foreach` binds count too.
    pub(in crate::lang) const VARIABLES: u32 = !7;
}

/// What is known of a value and all its parts.
pub(in crate::lang) mod flag {
    /// A finished record may hold it.
    pub(in crate::lang) const CONCRETE: u8 = 1;
    /// It can serve as a template argument's default.
    pub(in crate::lang) const COMPLETE: u8 = 2;
    /// It holds an operator that binds a variable.
    pub(in crate::lang) const BINDS: u8 = 4;
    /// It holds a failure that no `!cond` within it guards.
    pub(in crate::lang) const FAILED: u8 = 8;
    /// Of a string alone: some record has a field of this name.
    pub(in crate::lang::store) const NAMES_FIELD: u8 = 16;
    /// Of a def alone: it was written without a name.
    pub(in crate::lang::store) const UNNAMED: u8 = 32;
}

#[derive(Clone, Copy)]
pub(in crate::lang) struct Node {
    pub(in crate::lang) op: Op,
    pub(in crate::lang) flags: u8,
    /// How many levels of values it holds.
    pub(in crate::lang) depth: u16,
    pub(in crate::lang) ty: TypeId,
    pub(in crate::lang) mask: u32,
    /// The start and length of the operands or the text, the halves of a number, a def and where
    /// its fields start, or one id.
    payload: [u32; 2],
    /// The printed length, the last resolver to meet the value, and its result. A string needs
    /// none of those, so it keeps here what it names, and a look-up needs no second table: a
    /// global, a class and a local, each as one more than its id. No resolver meets a def either, so
    /// it keeps its layout in the last two.
    notes: [u32; 3],
}

const _: () = assert!(size_of::<Node>() == 32, "two nodes fill a cache line");

// Positions in `Node::notes`.
const PRINTED_LEN: usize = 0;
const MEMO_KEY: usize = 1;
const MEMO: usize = 2;
const GLOBAL: usize = 0;
const CLASS: usize = 1;
const LOCAL: usize = 2;

/// What a value with operands takes from them.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub(super) flags: u8,
    pub(super) depth: u16,
    pub(super) mask: u32,
    pub(super) printed_len: u32,
}

impl Node {
    #[inline(always)]
    fn literal(op: Op, ty: TypeId, payload: [u32; 2]) -> Self {
        let flags = flag::CONCRETE | flag::COMPLETE;
        Self { op, flags, depth: 0, ty, mask: 0, payload, notes: [1, 0, 0] }
    }

    pub(super) fn unset() -> Self {
        Self { flags: flag::CONCRETE, ..Self::literal(Op::Unset, TypeId::NONE, [0, 0]) }
    }

    pub(super) fn bit(set: bool) -> Self {
        Self::literal(Op::Bit, TypeId::BIT, [set.into(), 0])
    }

    #[inline]
    pub(super) fn int(number: i64) -> Self {
        Self::literal(Op::Int, TypeId::INT, [number as u32, (number >> 32) as u32])
    }

    #[inline]
    pub(super) fn def(def: DefId, ty: TypeId, fields: Fields, is_anonymous: bool) -> Self {
        let literal = Self::literal(Op::Def, ty, [def.0, fields.start]);
        let flags = literal.flags | if is_anonymous { flag::UNNAMED } else { 0 };
        let [shape, len] = fields.layout.to_words();
        Self { flags, notes: [1, shape, len], ..literal }
    }

    /// It has yet to get its mask.
    #[inline]
    pub(super) fn variable(name: ValueId, name_len: usize, ty: TypeId) -> Self {
        let literal = Self::literal(Op::Var, ty, [name.0, 0]);
        Self { flags: flag::COMPLETE, notes: [name_len as u32, 0, 0], ..literal }
    }

    pub(super) fn anonymous(number: u32) -> Self {
        let literal = Self::literal(Op::Anonymous, TypeId::STRING, [number, 0]);
        Self { flags: flag::COMPLETE, mask: mask::ANONYMOUS, ..literal }
    }

    pub(super) fn failed(failure: FailureId, ty: TypeId) -> Self {
        Self {
            flags: flag::FAILED | flag::COMPLETE,
            ..Self::literal(Op::Failed, ty, [failure.0, 0])
        }
    }

    /// A string or code, whose bytes are in `Store::text`.
    #[inline]
    pub(super) fn text(form: Op, bytes: Range<usize>) -> Self {
        let payload = [bytes.start as u32, (bytes.end - bytes.start) as u32];
        Self { notes: [0; 3], ..Self::literal(form, TypeId::STRING, payload) }
    }

    /// A value whose operands are in `Store::operands`.
    #[inline(always)]
    pub(super) fn compound(op: Op, ty: TypeId, operands: Range<usize>, summary: Summary) -> Self {
        let Summary { flags, depth, mask, printed_len } = summary;
        let payload = [operands.start as u32, (operands.end - operands.start) as u32];
        Self { op, flags, depth, ty, mask, payload, notes: [printed_len, 0, 0] }
    }

    /// Tells apart two values of one kind and type that have neither operands nor text.
    #[inline(always)]
    pub(super) fn identity(&self) -> (Op, TypeId, u32, u32) {
        (self.op, self.ty, self.payload[0], self.payload[1])
    }

    /// Of an `int` or a `bit`.
    #[inline(always)]
    pub(in crate::lang) fn number(&self) -> i64 {
        debug_assert!(matches!(self.op, Op::Int | Op::Bit));
        ((self.payload[1] as u64) << 32 | self.payload[0] as u64) as i64
    }

    #[inline(always)]
    pub(in crate::lang) fn def_id(&self) -> DefId {
        debug_assert!(matches!(self.op, Op::Def));
        DefId(self.payload[0])
    }

    /// Of a def.
    #[inline(always)]
    pub(in crate::lang) fn fields(&self) -> Fields {
        debug_assert!(matches!(self.op, Op::Def));
        let [_, shape, len] = self.notes;
        Fields { layout: Layout::from_words([shape, len]), start: self.payload[1] }
    }

    #[inline(always)]
    pub(in crate::lang) fn variable_name(&self) -> ValueId {
        debug_assert!(matches!(self.op, Op::Var));
        ValueId(self.payload[0])
    }

    pub(in crate::lang) fn anonymous_number(&self) -> u32 {
        debug_assert!(matches!(self.op, Op::Anonymous));
        self.payload[0]
    }

    pub(in crate::lang) fn failure(&self) -> FailureId {
        debug_assert!(matches!(self.op, Op::Failed));
        FailureId(self.payload[0])
    }

    /// Where its operands are in `Store::operands`, or its bytes in `Store::text`.
    #[inline(always)]
    pub(super) fn range(&self) -> Range<usize> {
        let start = self.payload[0] as usize;
        start..start + self.len()
    }

    /// How many operands or bytes it has.
    #[inline(always)]
    pub(in crate::lang) fn len(&self) -> usize {
        self.payload[1] as usize
    }

    /// Roughly how long it is when printed, with each shared part written out.
    #[inline(always)]
    pub(in crate::lang) fn printed_len(&self) -> u32 {
        match self.op {
            Op::Str | Op::Code => self.payload[1] + 1,
            _ => self.notes[PRINTED_LEN],
        }
    }

    /// What it became, if the last resolver to meet it had this key.
    #[inline(always)]
    pub(in crate::lang) fn memo(&self, key: MemoKey) -> Option<ValueId> {
        if self.notes[MEMO_KEY] == key.0 { Some(ValueId(self.notes[MEMO])) } else { None }
    }

    #[inline(always)]
    pub(super) fn set_memo(&mut self, key: MemoKey, result: ValueId) {
        debug_assert!(self.mask != 0, "no resolver enters a string, whose notes are in use");
        (self.notes[MEMO_KEY], self.notes[MEMO]) = (key.0, result.0);
    }

    #[inline(always)]
    pub(super) fn global(&self) -> Option<ValueId> {
        self.meaning(GLOBAL).map(ValueId)
    }

    #[inline]
    pub(super) fn set_global(&mut self, value: ValueId) {
        self.set_meaning(GLOBAL, Some(value.0));
    }

    #[inline(always)]
    pub(super) fn class(&self) -> Option<ClassId> {
        self.meaning(CLASS).map(ClassId)
    }

    pub(super) fn set_class(&mut self, class: ClassId) {
        self.set_meaning(CLASS, Some(class.0));
    }

    #[inline(always)]
    pub(super) fn local(&self) -> Option<u32> {
        self.meaning(LOCAL)
    }

    pub(super) fn set_local(&mut self, local: Option<u32>) {
        self.set_meaning(LOCAL, local);
    }

    #[inline(always)]
    fn meaning(&self, note: usize) -> Option<u32> {
        self.notes[note].checked_sub(1)
    }

    #[inline]
    fn set_meaning(&mut self, note: usize, id: Option<u32>) {
        debug_assert!(matches!(self.op, Op::Str), "a name is a string, and not code");
        self.notes[note] = id.map_or(0, |id| id + 1);
    }
}
