//! Values, types and records as plain data. It has never heard of syntax or of evaluation.
//!
//! Values are interned, so equal values have equal [`ValueId`]s and share their parts.

use alloc::{string::String, vec::Vec};

use super::{Limits, limits::Limit, op::Op};
use crate::util::{hash::HashMap, ids::IdVec};

mod convert;
mod intern;
mod interner;
mod layout;
mod long;
mod names;
mod node;
mod origin;
mod records;
mod runs;
mod summary;
mod text;
mod types;

pub(super) use self::{
    layout::{FieldDecl, Layout, Layouts, Slot},
    node::{FailureId, MemoKey, Node, ValueId, flag, mask, next_open},
    origin::{Binding, History, Origin, Scope, Site, SiteId},
    records::{Body, Check, ClassData, ClassId, Def, DefId, Fields, Parameter, Parents},
    runs::Run,
    types::{Type, TypeId},
};

pub(super) struct Store {
    /// By [`ValueId`].
    nodes: Vec<Node>,
    /// The operands of all values that have them.
    operands: Vec<ValueId>,
    /// Of all `bits` that are open.
    pub(super) runs: Vec<Run>,
    /// The bytes of all strings.
    text: Vec<u8>,
    /// The same once no value is made any more, if all are UTF-8. `text` is then empty.
    checked_text: String,
    /// The readable forms of the strings that are not UTF-8. While there are none, whatever is made of
    /// whole strings needs no check.
    lossy: HashMap<ValueId, String>,
    /// By the number and the width.
    numbers_as_bits: HashMap<(i64, u32), ValueId>,
    interner: interner::Interner,
    /// By number, the string `anonymous_N`, or `?`.
    anonymous_texts: Vec<ValueId>,
    joins: long::Joins,
    recent_casts: convert::RecentCasts,
    bounds: summary::Bounds,

    types: types::Types,
    pub(super) layouts: Layouts,
    pub(super) classes: IdVec<ClassId, ClassData>,
    pub(super) defs: IdVec<DefId, Def>,
    /// The defs that were finished and named, in that order.
    pub(super) finished: Vec<DefId>,
    /// The values of all defs' fields.
    fields: Vec<ValueId>,
    parents: records::ParentLists,
    pub(super) history: History,
    /// Whether a form that only LLVM 23 reads has been met, as one is early in its Target.td. From
    /// there on, where the releases differ, that one is followed (release-23-oddities.td).
    pub(super) follows_23: bool,

    /// Steps taken so far. Making a value takes one for each operand.
    pub(super) steps: u64,
    /// The step at which the evaluator is next to look at its limits.
    pub(super) next_check: u64,
    /// A limit that some value has passed.
    pub(super) exceeded: Option<Limit>,
    /// An estimate of the bytes in use outside the large arrays.
    pub(super) loose_bytes: usize,
}

/// A dag taken apart. An absent name is `?`.
#[derive(Clone, Copy)]
pub(super) struct DagParts<'a> {
    pub(super) operator: ValueId,
    pub(super) name: ValueId,
    pub(super) arguments: &'a [ValueId],
    pub(super) names: &'a [ValueId],
}

impl Store {
    pub(super) fn new(limits: &Limits) -> Self {
        let mut store = Self {
            nodes: large_vec(),
            operands: large_vec(),
            runs: large_vec(),
            text: large_vec(),
            checked_text: String::new(),
            lossy: HashMap::default(),
            numbers_as_bits: HashMap::default(),
            interner: interner::Interner::new(),
            anonymous_texts: Vec::new(),
            joins: long::Joins::default(),
            recent_casts: convert::RecentCasts::new(),
            bounds: summary::Bounds::new(limits),
            types: types::Types::new(),
            layouts: Layouts::new(),
            classes: IdVec::default(),
            defs: large_vec().into(),
            finished: large_vec(),
            fields: large_vec(),
            parents: records::ParentLists::new(),
            history: History::new(),
            follows_23: false,
            steps: 0,
            next_check: 0,
            exceeded: None,
            loose_bytes: 0,
        };
        let made = [Node::unset(), Node::bit(false), Node::bit(true)].map(|node| store.push(node));
        debug_assert_eq!(made, [ValueId::UNSET, ValueId::ZERO_BIT, ValueId::ONE_BIT]);
        store.add_small_ints();
        store
    }

    /// What counts towards the limit on memory.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
            + size_of_val(&self.operands[..])
            + size_of_val(&self.runs[..])
            + size_of_val(&*self.defs)
            + size_of_val(&self.fields[..])
            + size_of_val(&*self.classes)
            + self.text.len()
            + self.interner.bytes()
            + self.joins.capacity() * size_of::<(ValueId, long::Joined)>()
            + self.layouts.bytes()
            + self.history.bytes()
            + self.loose_bytes
    }

    /// Notes that a limit was passed. The evaluator stops at its next step, which spares every
    /// maker of a value from returning a `Result`.
    #[cold]
    fn note_exceeded(&mut self, limit: Limit) {
        self.exceeded = self.exceeded.or(Some(limit));
        self.next_check = 0;
    }

    #[inline(always)]
    pub(super) fn node(&self, id: ValueId) -> &Node {
        &self.nodes.as_slice()[id.index()]
    }

    #[inline(always)]
    fn node_mut(&mut self, id: ValueId) -> &mut Node {
        &mut self.nodes.as_mut_slice()[id.index()]
    }

    /// Notes what a resolver made of a value, for [`Node::memo`].
    #[inline(always)]
    pub(super) fn set_memo(&mut self, id: ValueId, key: MemoKey, result: ValueId) {
        self.node_mut(id).set_memo(key, result);
    }

    #[inline(always)]
    pub(super) fn op(&self, id: ValueId) -> Op {
        self.node(id).op
    }

    /// [`TypeId::NONE`] for `?`.
    #[inline(always)]
    pub(super) fn type_of(&self, id: ValueId) -> TypeId {
        self.node(id).ty
    }

    #[inline(always)]
    pub(super) fn has(&self, id: ValueId, flag: u8) -> bool {
        self.node(id).flags & flag != 0
    }

    /// The operands of a value that has them.
    #[inline(always)]
    pub(super) fn operands_of(&self, id: ValueId) -> &[ValueId] {
        let node = self.node(id);
        debug_assert!(node.op.has_operands());
        &self.operands[node.range()]
    }

    /// One operand, for a loop that changes the store as it goes.
    #[inline(always)]
    pub(super) fn operand(&self, node: &Node, index: usize) -> ValueId {
        debug_assert!(node.op.has_operands() && index < node.len());
        self.operands.as_slice()[node.range().start + index]
    }

    #[inline]
    pub(super) fn as_list(&self, id: ValueId) -> Option<&[ValueId]> {
        let node = self.node(id);
        if matches!(node.op, Op::List) { Some(&self.operands[node.range()]) } else { None }
    }

    #[inline]
    pub(super) fn as_def(&self, id: ValueId) -> Option<DefId> {
        let node = self.node(id);
        if matches!(node.op, Op::Def) { Some(node.def_id()) } else { None }
    }

    /// The number of an `int` literal only.
    #[inline]
    pub(super) fn as_int(&self, id: ValueId) -> Option<i64> {
        let node = self.node(id);
        if matches!(node.op, Op::Int) { Some(node.number()) } else { None }
    }

    #[inline]
    pub(super) fn as_dag(&self, id: ValueId) -> Option<DagParts<'_>> {
        let node = self.node(id);
        if !matches!(node.op, Op::Dag) {
            return None;
        }
        let (start, count, pool) = (node.range().start, node.len() / 2, self.operands.as_slice());
        let ([arguments @ .., operator], [names @ .., name]) =
            (&pool[start..start + count], &pool[start + count..start + 2 * count])
        else {
            return None;
        };
        Some(DagParts { operator: *operator, name: *name, arguments, names })
    }

    /// The name of a value that is a variable.
    #[inline]
    pub(super) fn as_variable(&self, id: ValueId) -> Option<ValueId> {
        let node = self.node(id);
        if matches!(node.op, Op::Var) { Some(node.variable_name()) } else { None }
    }

    /// The value and the place of `value{place}`.
    #[inline(always)]
    pub(super) fn as_bit_of(&self, id: ValueId) -> Option<(ValueId, u32)> {
        let node = self.node(id);
        if !matches!(node.op, Op::BitOf) {
            return None;
        }
        Some((self.operand(node, 0), self.node(self.operand(node, 1)).number() as u32))
    }
}

/// An array that will grow large. Memory that is reserved and never touched costs nothing, while
/// an array that starts small leaves a hole behind each time that it moves.
fn large_vec<T>() -> Vec<T> {
    Vec::with_capacity((8 << 20) / size_of::<T>())
}
