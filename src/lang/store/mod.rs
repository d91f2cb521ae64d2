//! Values, types and records as plain data. It has never heard of syntax or of evaluation.
//!
//! Values are interned, so equal values have equal [`ValueId`]s and share their parts.

use alloc::{string::String, vec::Vec};

use super::{limits::Limit, op::Op, table::Table};
use crate::util::hash::HashMap;

mod convert;
mod intern;
mod layout;
mod names;
mod origin;
mod records;
mod types;

pub(super) use self::{
    layout::{FieldDecl, Layout, Layouts},
    origin::{Binding, History, Origin, Scope, Site, SiteId},
    records::{Body, Check, ClassData, ClassId, Def, DefId, Parameter, Parents},
    types::{Type, TypeId},
};

/// A value: its index, above a bit that is clear if it is concrete and nothing can change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct ValueId(pub(super) u32);

impl ValueId {
    pub(super) const UNSET: Self = Self(0);
    pub(super) const ZERO_BIT: Self = Self(2);
    pub(super) const ONE_BIT: Self = Self(4);

    #[inline(always)]
    pub(super) fn bit(set: bool) -> Self {
        if set { Self::ONE_BIT } else { Self::ZERO_BIT }
    }

    #[inline(always)]
    pub(super) fn is_open(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        (self.0 >> 1) as usize
    }
}

/// What could change a value. A substitution skips a value whose mask misses its own.
pub(super) mod mask {
    /// Any substitution changes it, as with `!and(0, x)` (op-short-circuit.td).
    pub(in crate::lang) const EAGER: u32 = 1;
    /// It waits for its record to be finished.
    pub(in crate::lang) const FINAL: u32 = 2;
    /// It holds `bits` with variables, which a finished record keeps if they are unset.
    pub(in crate::lang) const BITS: u32 = 4;
    pub(in crate::lang) const ANONYMOUS: u32 = 8;
    /// Each variable's name has one of these. Those that a `!foreach` binds count too.
    pub(in crate::lang) const VARIABLES: u32 = !7;
}

pub(super) mod flag {
    /// A finished record may hold it.
    pub(in crate::lang) const CONCRETE: u8 = 1;
    /// It can serve as a template argument's default.
    pub(in crate::lang) const COMPLETE: u8 = 2;
    /// It holds an operator that binds a variable.
    pub(in crate::lang) const BINDS: u8 = 4;
    /// It holds a failure that no `!cond` within it guards.
    pub(in crate::lang) const FAILED: u8 = 8;
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) op: Op,
    pub(super) flags: u8,
    depth: u16,
    pub(super) ty: TypeId,
    /// The first operand in `Store::operands`, or byte in `Store::text`. Otherwise the low half
    /// of a number, the index of a def, or the name of a variable.
    pub(super) start: u32,
    /// How many operands or bytes, or the high half of a number.
    pub(super) len: u32,
    /// Roughly how long its printed form is. Strings use it otherwise: see `names`.
    weight: u32,
    pub(super) mask: u32,
    /// The last substitution that met it, and the result. Strings use these otherwise too.
    pub(super) stamp: u32,
    pub(super) memo: ValueId,
}

/// The bounds on one value.
#[derive(Clone, Copy)]
struct Bounds {
    size: usize,
    weight: u32,
    depth: u16,
    concrete_depth: u16,
}

pub(super) struct Store {
    pub(super) nodes: Vec<Node>,
    pub(super) operands: Vec<ValueId>,
    text: Vec<u8>,
    /// By value, the first value to have it as its newest operand.
    first_users: Vec<ValueId>,
    table: Table,
    small_ints: Vec<ValueId>,
    /// Recent conversions, by a hash of the value and the type.
    casts: Vec<(ValueId, TypeId, ValueId)>,
    /// The readable forms of the strings that are not UTF-8.
    lossy: HashMap<ValueId, String>,
    bounds: Bounds,

    types: types::Types,
    pub(super) layouts: Layouts,
    pub(super) classes: Vec<ClassData>,
    pub(super) defs: Vec<Def>,
    /// The defs that were finished and named, in that order.
    pub(super) finished: Vec<DefId>,
    /// The values of all defs' fields.
    pub(super) fields: Vec<ValueId>,
    parents: records::ParentLists,
    pub(super) history: History,

    /// Steps taken so far. Making a value takes one for each operand.
    pub(super) steps: u64,
    /// When the evaluator is next to look at its limits.
    pub(super) next_check: u64,
    /// A limit that some value has passed.
    pub(super) exceeded: Option<Limit>,
    /// Bytes in use outside the large arrays.
    pub(super) loose_bytes: usize,
}

impl Store {
    pub(super) fn new(limits: &super::Limits) -> Self {
        /// How much larger than a list a value may be when its shared parts are written out.
        const SHARING: usize = 50;
        let size = limits.get(Limit::Size);
        let depth = |limit| limits.get(limit).min(usize::from(u16::MAX - 1)) as u16;
        let mut store = Self {
            nodes: roomy(),
            operands: roomy(),
            text: roomy(),
            first_users: roomy(),
            table: Table::default(),
            small_ints: alloc::vec![ValueId::UNSET; 1024],
            casts: alloc::vec![(ValueId::UNSET, TypeId::NONE, ValueId::UNSET); 4096],
            lossy: HashMap::default(),
            bounds: Bounds {
                size,
                weight: size.saturating_mul(SHARING).min(u32::MAX as usize - 1) as u32,
                depth: depth(Limit::Recursion),
                concrete_depth: depth(Limit::Nesting),
            },
            types: types::Types::new(),
            layouts: Layouts::new(),
            classes: Vec::new(),
            defs: roomy(),
            finished: roomy(),
            fields: roomy(),
            parents: records::ParentLists::new(),
            history: History::new(),
            steps: 0,
            next_check: 0,
            exceeded: None,
            loose_bytes: 0,
        };
        store.push(Node { flags: flag::CONCRETE, ..Node::leaf(Op::Unset, TypeId::NONE, 0, 0) });
        store.push(Node::leaf(Op::Bit, TypeId::BIT, 0, 0));
        store.push(Node::leaf(Op::Bit, TypeId::BIT, 1, 0));
        store
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
            + size_of_val(&self.first_users[..])
            + size_of_val(&self.operands[..])
            + size_of_val(&self.defs[..])
            + size_of_val(&self.fields[..])
            + size_of_val(&self.classes[..])
            + self.text.len()
            + self.table.bytes()
            + self.layouts.bytes()
            + self.history.bytes()
            + self.loose_bytes
    }

    /// Notes that a limit was passed. The evaluator stops at its next step.
    #[cold]
    pub(super) fn note_exceeded(&mut self, limit: Limit) {
        self.exceeded = self.exceeded.or(Some(limit));
        self.next_check = 0;
    }

    #[inline(always)]
    pub(super) fn node(&self, id: ValueId) -> &Node {
        &self.nodes[id.index()]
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
        &self.operands[node.start as usize..(node.start + node.len) as usize]
    }

    /// The text of a value that is a string or code.
    #[inline(always)]
    pub(super) fn text_of(&self, id: ValueId) -> &[u8] {
        let node = self.node(id);
        &self.text[node.start as usize..(node.start + node.len) as usize]
    }

    /// The same, with U+FFFD for what is not UTF-8.
    pub(super) fn str_of(&self, id: ValueId) -> &str {
        core::str::from_utf8(self.text_of(id))
            .unwrap_or_else(|_| self.lossy.get(&id).map_or("", |text| text))
    }

    #[inline(always)]
    pub(super) fn is_text(&self, id: ValueId) -> bool {
        matches!(self.op(id), Op::Str | Op::Code)
    }

    #[inline]
    pub(super) fn as_text(&self, id: ValueId) -> Option<&[u8]> {
        self.is_text(id).then(|| self.text_of(id))
    }

    #[inline]
    pub(super) fn as_list(&self, id: ValueId) -> Option<&[ValueId]> {
        (self.op(id) == Op::List).then(|| self.operands_of(id))
    }

    #[inline]
    pub(super) fn as_def(&self, id: ValueId) -> Option<DefId> {
        let node = self.node(id);
        (node.op == Op::Def).then_some(DefId(node.start))
    }

    /// The number of an `int` literal only.
    #[inline]
    pub(super) fn as_int(&self, id: ValueId) -> Option<i64> {
        let node = self.node(id);
        (node.op == Op::Int).then(|| node.number())
    }

    #[inline]
    pub(super) fn as_dag(&self, id: ValueId) -> Option<DagParts<'_>> {
        (self.op(id) == Op::Dag).then(|| {
            let operands = self.operands_of(id);
            let count = operands.len() / 2 - 1;
            DagParts {
                arguments: &operands[..count],
                operator: operands[count],
                names: &operands[count + 1..2 * count + 1],
                name: operands[2 * count + 1],
            }
        })
    }

    /// The name of a value that is a variable.
    #[inline]
    pub(super) fn as_variable(&self, id: ValueId) -> Option<ValueId> {
        let node = self.node(id);
        (node.op == Op::Var).then_some(ValueId(node.start))
    }
}

/// An array that will grow large. Memory that is reserved and never touched costs nothing, while
/// an array that starts small leaves a hole behind each time that it moves.
fn roomy<T>() -> Vec<T> {
    Vec::with_capacity((8 << 20) / size_of::<T>())
}

/// A dag taken apart. An absent name is `?`.
#[derive(Clone, Copy)]
pub(super) struct DagParts<'a> {
    pub(super) operator: ValueId,
    pub(super) name: ValueId,
    pub(super) arguments: &'a [ValueId],
    pub(super) names: &'a [ValueId],
}

impl Node {
    #[inline(always)]
    fn leaf(op: Op, ty: TypeId, start: u32, len: u32) -> Self {
        let flags = flag::CONCRETE | flag::COMPLETE;
        Self {
            op,
            flags,
            depth: 0,
            ty,
            start,
            len,
            weight: 1,
            mask: 0,
            stamp: 0,
            memo: ValueId::UNSET,
        }
    }

    #[inline(always)]
    pub(super) fn number(&self) -> i64 {
        (u64::from(self.len) << 32 | u64::from(self.start)) as i64
    }
}
