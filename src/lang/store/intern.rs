//! Making values, each once.

use alloc::{boxed::Box, vec::Vec};
use core::{hash::Hasher, ops::Range};

use rustc_hash::FxHasher;

use super::{
    DagParts, FailureId, Node, SiteId, Store, TypeId, ValueId, flag, large_vec,
    long::{self, LONG},
};
use crate::{
    lang::{limits::Limit, op::Op},
    util::hash::{Fast, HashMap, hash_of, pair},
};

/// Finds a value by its contents.
pub(super) struct Interner {
    /// By their hashes. In the rare case that another value has that, a value takes the next.
    table: HashMap<u32, ValueId>,
    /// By value, the first value to have it as its newest operand, or `?`.
    first_users: Vec<ValueId>,
    /// Values with operands that were lately asked for again. The table is mostly cold.
    recent: Box<[(ValueId, Hash); Self::RECENT]>,
}

/// These numbers are made at the start, in order, just after `?` and the two bits.
const SMALL_INTS: Range<i64> = -1..1023;

/// Half a hash, which keeps an entry of the table at eight bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Hash(u32);

/// A key that no value has.
pub(super) struct FreeKey(u32);

impl Hash {
    #[inline(always)]
    pub(super) fn of(contents: impl core::hash::Hash) -> Self {
        Self(hash_of(contents) as u32)
    }

    #[inline(always)]
    pub(super) fn of_text(form: Op, text: &[u8]) -> Self {
        let mut hasher = FxHasher::with_seed(form as usize);
        hasher.write(text);
        Self(hasher.finish() as u32)
    }

    /// For a value with operands. Build scripts are not optimised, and would make several calls
    /// for each word that went through `core::hash::Hash`.
    #[inline(always)]
    fn of_compound(op: Op, ty: TypeId, mut operands: &[ValueId]) -> Self {
        let mut hasher = FxHasher::default();
        hasher.write_u64(pair(op as u32, ty.0));
        while let [first, second, rest @ ..] = operands {
            hasher.write_u64(pair(first.0, second.0));
            operands = rest;
        }
        if let [last] = operands {
            hasher.write_u32(last.0);
        }
        Self(hasher.finish() as u32)
    }
}

impl Interner {
    const RECENT: usize = 4096;

    pub(super) fn new() -> Self {
        let recent = Box::new([(ValueId::UNSET, Hash(0)); Self::RECENT]);
        let table = HashMap::with_capacity_and_hasher(7000, Fast);
        Self { table, first_users: large_vec(), recent }
    }

    pub(super) fn bytes(&self) -> usize {
        self.table.capacity() * (size_of::<(u32, ValueId)>() + 2)
            + size_of_val(&self.first_users[..])
    }

    /// The value that passes a test, or else the key under which to insert it.
    #[inline(always)]
    pub(super) fn find(
        &self,
        Hash(mut key): Hash,
        mut is_it: impl FnMut(ValueId) -> bool,
    ) -> Result<ValueId, FreeKey> {
        while let Some(&id) = self.table.get(&key) {
            if is_it(id) {
                return Ok(id);
            }
            key = key.wrapping_add(1);
        }
        Err(FreeKey(key))
    }

    fn insert(&mut self, FreeKey(key): FreeKey, id: ValueId) {
        /// It grows to this size in one stride, since each visits every entry.
        const LARGE: usize = 100_000;
        let len = self.table.len();
        if len < LARGE && len == self.table.capacity() {
            self.table.reserve(LARGE - len);
        }
        let earlier = self.table.insert(key, id);
        debug_assert!(earlier.is_none(), "no value is made between a search and its insertion");
    }
}

impl Store {
    /// Adds a value that is known to be new.
    #[inline(always)]
    pub(super) fn push(&mut self, node: Node) -> ValueId {
        let is_open = node.mask != 0 || node.flags & flag::CONCRETE == 0;
        let id = ValueId::new(self.nodes.len(), is_open);
        self.nodes.push(node);
        self.interner.first_users.push(ValueId::UNSET);
        id
    }

    /// A value with neither operands nor text, if it has been made.
    #[inline(always)]
    fn find_leaf(&self, node: &Node) -> Result<ValueId, FreeKey> {
        let (op, ty, low, high) = node.identity();
        let hash = Hash::of_compound(op, ty, &[ValueId(low), ValueId(high)]);
        self.interner.find(hash, |id| self.node(id).identity() == node.identity())
    }

    #[inline]
    pub(super) fn add_to_table(&mut self, key: FreeKey, node: Node) -> ValueId {
        let id = self.push(node);
        self.interner.insert(key, id);
        id
    }

    pub(super) fn add_small_ints(&mut self) {
        for number in SMALL_INTS {
            let id = self.push(Node::int(number));
            debug_assert_eq!(id, self.int(number));
        }
    }

    #[inline(always)]
    pub(in crate::lang) fn int(&mut self, number: i64) -> ValueId {
        if number < SMALL_INTS.start || number >= SMALL_INTS.end {
            return self.large_int(number);
        }
        ValueId::new(ValueId::ONE_BIT.index() + 1 + (number - SMALL_INTS.start) as usize, false)
    }

    #[inline(never)]
    fn large_int(&mut self, number: i64) -> ValueId {
        self.steps += 4;
        let node = Node::int(number);
        self.find_leaf(&node).unwrap_or_else(|key| self.add_to_table(key, node))
    }

    /// A type as the last operand of `!isa` or `!exists`, whose own type is that of their result.
    pub(in crate::lang) fn type_operand(&mut self, ty: TypeId) -> ValueId {
        self.int(ty.0.into())
    }

    /// The type that a [`type_operand`](Self::type_operand) stands for.
    pub(in crate::lang) fn operand_type(&self, operand: ValueId) -> TypeId {
        TypeId(self.node(operand).number() as u32)
    }

    pub(in crate::lang) fn variable(&mut self, name: ValueId, ty: TypeId) -> ValueId {
        let mut node = Node::variable(name, self.node(name).len(), ty);
        self.find_leaf(&node).unwrap_or_else(|key| {
            node.mask = self.variable_mask(name);
            self.add_to_table(key, node)
        })
    }

    pub(in crate::lang) fn anonymous_name(&mut self, number: u32) -> ValueId {
        self.push(Node::anonymous(number))
    }

    /// Stands for a value of type `ty` whose evaluation failed.
    pub(in crate::lang) fn failed(&mut self, failure: FailureId, ty: TypeId) -> ValueId {
        self.push(Node::failed(failure, ty))
    }

    pub(in crate::lang) fn list(&mut self, element: TypeId, items: &[ValueId]) -> ValueId {
        let ty = self.list_type(element);
        self.compound(Op::List, ty, items)
    }

    /// Two lists joined, as one of the left one's type. `scratch` is left as it was.
    pub(in crate::lang) fn concat_lists(
        &mut self,
        parts: [ValueId; 2],
        scratch: &mut Vec<ValueId>,
    ) -> ValueId {
        let [left, right] = parts.map(|part| self.operands_of(part));
        let (ty, len) = (self.type_of(parts[0]), left.len() + right.len());
        if len > self.bounds.size {
            // Evaluation stops before anything shows the result.
            self.note_exceeded(Limit::Size);
            return parts[0];
        } else if len >= LONG {
            let summary = self.summarise_joined(parts);
            self.check_bounds(summary, len);
            let node = |items| Node::compound(Op::List, ty, items, summary);
            return self.join_long::<ValueId>((Op::List, ty), &parts, len, node);
        }
        let base = scratch.len();
        scratch.extend_from_slice(left);
        scratch.extend_from_slice(right);
        let list = self.compound(Op::List, ty, &scratch[base..]);
        scratch.truncate(base);
        list
    }

    pub(in crate::lang) fn bits(&mut self, bits: &[ValueId]) -> ValueId {
        let ty = self.bits_type(bits.len() as u32);
        self.compound(Op::Bits, ty, bits)
    }

    pub(in crate::lang) fn dag(&mut self, dag: DagParts<'_>) -> ValueId {
        debug_assert_eq!(dag.arguments.len(), dag.names.len());
        let operands = [dag.arguments, &[dag.operator], dag.names, &[dag.name]].concat();
        self.compound(Op::Dag, TypeId::DAG, &operands)
    }

    /// A value with operands, as it stands: nothing is folded.
    ///
    /// Most values are the only user of their newest operand, which is still in the processor's
    /// cache. Such a value is found through that operand, and never enters the table.
    pub(in crate::lang) fn compound(
        &mut self,
        op: Op,
        ty: TypeId,
        operands: &[ValueId],
    ) -> ValueId {
        debug_assert!(op.has_operands());
        self.steps += 4 + operands.len() as u64;
        if operands.len() >= LONG && matches!(op, Op::List) {
            return self.compound_in_table(long::hash(op, ty, operands), op, ty, operands);
        }
        let newest = newest_of(operands).index();
        let first_user = self.interner.first_users.as_slice()[newest];
        if matches!(first_user, ValueId::UNSET) {
            let id = self.new_compound(op, ty, operands);
            self.interner.first_users.as_mut_slice()[newest] = id;
            return id;
        }
        let hash = Hash::of_compound(op, ty, operands);
        let entry = hash.0 as usize % Interner::RECENT;
        let (mut id, its_hash) = self.interner.recent[entry];
        if its_hash.0 != hash.0 || !self.is_compound(id, op, ty, operands) {
            id = match self.is_compound(first_user, op, ty, operands) {
                true => first_user,
                false => self.compound_in_table(hash, op, ty, operands),
            };
            self.interner.recent[entry] = (id, hash);
        }
        id
    }

    #[inline(never)]
    fn compound_in_table(
        &mut self,
        hash: Hash,
        op: Op,
        ty: TypeId,
        operands: &[ValueId],
    ) -> ValueId {
        self.interner.find(hash, |id| self.is_compound(id, op, ty, operands)).unwrap_or_else(
            |key| {
                let id = self.new_compound(op, ty, operands);
                self.interner.insert(key, id);
                id
            },
        )
    }

    #[inline(always)]
    fn is_compound(&self, id: ValueId, op: Op, ty: TypeId, operands: &[ValueId]) -> bool {
        let known = self.node(id);
        known.op as u8 == op as u8
            && known.ty.0 == ty.0
            && known.len() == operands.len()
            && starts_with(self.operands.as_slice(), known.range().start, operands)
    }

    fn new_compound(&mut self, op: Op, ty: TypeId, operands: &[ValueId]) -> ValueId {
        let summary = self.summarise(op, ty, operands);
        self.check_bounds(summary, operands.len());
        let start = self.operands.len();
        self.operands.extend_from_slice(operands);
        if matches!(op, Op::Instance) {
            self.operands.extend_from_slice(&[ValueId::UNSET; 2]);
        }
        let id = self.push(Node::compound(op, ty, start..start + operands.len(), summary));
        if id.is_open() && matches!(op, Op::Bits) {
            self.note_runs(operands);
        }
        id
    }

    /// Two words follow the operands of a `Class<...>`: the record that it became, and one more
    /// than the id of the site that first wrote it. Both are 0 until they are set.
    #[inline]
    fn instance_notes(&self, instance: ValueId) -> usize {
        debug_assert!(matches!(self.op(instance), Op::Instance));
        self.node(instance).range().end
    }

    /// The anonymous record that a `Class<...>` has become.
    #[inline]
    pub(in crate::lang) fn instance_record(&self, instance: ValueId) -> Option<ValueId> {
        match self.operands.as_slice()[self.instance_notes(instance)] {
            ValueId::UNSET => None,
            record => Some(record),
        }
    }

    pub(in crate::lang) fn set_instance_record(&mut self, instance: ValueId, record: ValueId) {
        let notes = self.instance_notes(instance);
        self.operands[notes] = record;
    }

    /// Where a `Class<...>` was first written.
    #[inline]
    pub(in crate::lang) fn instance_site(&self, instance: ValueId) -> Option<SiteId> {
        self.operands[self.instance_notes(instance) + 1].0.checked_sub(1).map(SiteId)
    }

    pub(in crate::lang) fn set_instance_site(&mut self, instance: ValueId, site: SiteId) {
        let notes = self.instance_notes(instance);
        self.operands[notes + 1] = ValueId(site.0 + 1);
    }
}

#[inline(always)]
fn newest_of(mut ids: &[ValueId]) -> ValueId {
    let mut newest = ValueId::UNSET;
    while let [first, rest @ ..] = ids {
        (newest, ids) = (if first.0 > newest.0 { *first } else { newest }, rest);
    }
    newest
}

/// Whether some ids are in a pool, from a position on.
#[inline(always)]
fn starts_with(pool: &[ValueId], start: usize, ids: &[ValueId]) -> bool {
    // With no early way out, an optimised build compares several at once.
    let (mut index, mut difference) = (0, 0);
    let pool = &pool[start..start + ids.len()];
    while index < ids.len() {
        difference |= pool[index].0 ^ ids[index].0;
        index += 1;
    }
    difference == 0
}
