//! Making values, each once.

use alloc::vec::Vec;

use super::{
    DagParts, FailureId, Node, SiteId, Store, TypeId, ValueId, flag,
    interner::{FreeKey, Hash},
    long::{self, LONG},
};
use crate::lang::{limits::Limit, op::Op};

/// The numbers between these are made at the start, in order, just after `?` and the two bits.
const LEAST_SMALL: i64 = -1;
const MOST_SMALL: i64 = 1023;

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
        for number in LEAST_SMALL..=MOST_SMALL {
            let id = self.push(Node::int(number));
            debug_assert_eq!(id, self.int(number));
        }
    }

    #[inline(always)]
    pub(in crate::lang) fn int(&mut self, number: i64) -> ValueId {
        match number {
            LEAST_SMALL..=MOST_SMALL => {
                ValueId::new(ValueId::ONE_BIT.index() + 1 + (number - LEAST_SMALL) as usize, false)
            }
            _ => self.large_int(number),
        }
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
        let (left, right) = (self.operands_of(parts[0]), self.operands_of(parts[1]));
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
        if let Some(id) = self.interner.recall(hash)
            && self.is_compound(id, op, ty, operands)
        {
            return id;
        }
        let id = match self.is_compound(first_user, op, ty, operands) {
            true => first_user,
            false => self.compound_in_table(hash, op, ty, operands),
        };
        self.interner.note_recent(hash, id);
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
            && lie_at(self.operands.as_slice(), known.range().start, operands)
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
fn lie_at(pool: &[ValueId], start: usize, ids: &[ValueId]) -> bool {
    // With no early way out, an optimised build compares several at once.
    let (mut index, mut difference) = (0, 0);
    let pool = &pool[start..start + ids.len()];
    while index < ids.len() {
        difference |= pool[index].0 ^ ids[index].0;
        index += 1;
    }
    difference == 0
}
