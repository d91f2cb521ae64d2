//! Classes and defs.

use alloc::{vec, vec::Vec};

use super::{Layout, Node, Origin, SiteId, Slot, Store, TypeId, ValueId, flag};
use crate::{
    diag::Span,
    lang::limits::Limit,
    util::{
        hash::HashMap,
        ids::{IdVec, TableId, table_ids},
        sort,
    },
};

table_ids! {
    pub(in crate::lang) struct ClassId;
    pub(in crate::lang) struct DefId;
    /// An interned list of direct parents.
    pub(in crate::lang) struct Parents;
}

impl Parents {
    pub(in crate::lang) const NONE: Self = Self(0);
}

impl Default for Parents {
    fn default() -> Self {
        Self::NONE
    }
}

/// An `assert`, or without a condition a `dump`.
#[derive(Clone, Copy)]
pub(in crate::lang) struct Check {
    pub(in crate::lang) condition: Option<ValueId>,
    pub(in crate::lang) message: ValueId,
    pub(in crate::lang) span: Span,
}

/// The contents of a class, or of a def that is not finished.
#[derive(Clone, Default)]
pub(in crate::lang) struct Body {
    pub(in crate::lang) layout: Layout,
    /// By slot.
    pub(in crate::lang) values: Vec<ValueId>,
    pub(in crate::lang) parents: Parents,
    pub(in crate::lang) checks: Vec<Check>,
}

impl Body {
    pub(in crate::lang) const EMPTY: Self = Self {
        layout: Layout::EMPTY,
        values: Vec::new(),
        parents: Parents::NONE,
        checks: Vec::new(),
    };

    /// A copy whose values go into some empty room.
    #[inline]
    pub(in crate::lang) fn copy_into(&self, mut values: Vec<ValueId>) -> Self {
        values.extend_from_slice(&self.values);
        let checks = if self.checks.is_empty() { Vec::new() } else { self.checks.clone() };
        Self { values, checks, ..*self }
    }
}

/// A template argument of a class or a multiclass.
#[derive(Clone, Copy)]
pub(in crate::lang) struct Parameter {
    /// Qualified, as `Class:name` or `Multiclass::name`.
    pub(in crate::lang) name: ValueId,
    pub(in crate::lang) ty: TypeId,
    /// The variable of that name and type.
    pub(in crate::lang) variable: ValueId,
    pub(in crate::lang) default: ValueId,
    pub(in crate::lang) span: Span,
}

pub(in crate::lang) struct ClassData {
    pub(in crate::lang) name: ValueId,
    /// `Class:NAME`.
    pub(in crate::lang) name_variable: ValueId,
    /// The mask of its arguments.
    pub(in crate::lang) mask: u32,
    pub(in crate::lang) ty: TypeId,
    pub(in crate::lang) parameters: Vec<Parameter>,
    pub(in crate::lang) body: Body,
    pub(in crate::lang) site: SiteId,
    /// Sorted, each once.
    ancestors: Vec<ClassId>,
    /// How many ancestors it has, counting each once for every path to it.
    lineage_len: usize,
    has_heirs: bool,
    /// The list with this class alone, once some record has had it.
    alone: Option<Parents>,
}

#[derive(Clone, Copy)]
pub(in crate::lang) struct Def {
    /// A string, once it is finished.
    pub(in crate::lang) name: ValueId,
    /// The value that refers to it.
    pub(in crate::lang) value: ValueId,
    pub(in crate::lang) parents: Parents,
    pub(in crate::lang) origin: Origin,
}

/// Where a def's fields are. The value that refers to the def holds this, since most fields are read
/// through one.
#[derive(Clone, Copy)]
pub(in crate::lang) struct Fields {
    pub(in crate::lang) layout: Layout,
    /// Of their values, in `Store::fields`.
    pub(super) start: u32,
}

impl Fields {
    #[inline(always)]
    fn position(self, slot: Slot) -> usize {
        self.start as usize + slot.index()
    }
}

pub(super) struct ParentLists {
    all: IdVec<Parents, ParentList>,
    /// What a list becomes with one more class.
    longer: HashMap<(Parents, ClassId), Parents>,
}

struct ParentList {
    classes: Vec<ClassId>,
    /// The type of a def that has these parents.
    ty: TypeId,
}

impl ParentLists {
    pub(super) fn new() -> Self {
        let none = ParentList { classes: Vec::new(), ty: TypeId::ANY_RECORD };
        Self { all: vec![none].into(), longer: HashMap::default() }
    }
}

impl Store {
    #[inline(always)]
    pub(in crate::lang) fn class(&self, class: ClassId) -> &ClassData {
        &self.classes[class]
    }

    #[inline(always)]
    pub(in crate::lang) fn class_mut(&mut self, class: ClassId) -> &mut ClassData {
        &mut self.classes[class]
    }

    #[inline(always)]
    pub(in crate::lang) fn def(&self, def: DefId) -> &Def {
        &self.defs[def]
    }

    #[inline(always)]
    pub(in crate::lang) fn fields_of(&self, def: DefId) -> Fields {
        self.node(self.def(def).value).fields()
    }

    pub(in crate::lang) fn is_anonymous(&self, def: DefId) -> bool {
        self.has(self.def(def).value, flag::UNNAMED)
    }

    /// The values of a def's fields, by slot.
    #[inline]
    pub(in crate::lang) fn values_of(&self, fields: Fields) -> &[ValueId] {
        &self.fields[fields.position(Slot(0))..fields.position(fields.layout.next_slot())]
    }

    #[inline(always)]
    pub(in crate::lang) fn value_at(&self, fields: Fields, slot: Slot) -> ValueId {
        debug_assert!(fields.layout.has(slot));
        self.fields.as_slice()[fields.position(slot)]
    }

    #[inline(always)]
    pub(in crate::lang) fn set_value_at(&mut self, fields: Fields, slot: Slot, value: ValueId) {
        self.fields.as_mut_slice()[fields.position(slot)] = value;
    }

    #[inline]
    pub(in crate::lang) fn field_of(&self, def: DefId, name: ValueId) -> Option<ValueId> {
        let fields = self.fields_of(def);
        Some(self.value_at(fields, self.layouts.slot(fields.layout, name)?))
    }

    /// The same through [`recall_slot`](super::Layouts::recall_slot).
    #[inline(always)]
    pub(in crate::lang) fn recall_field(
        &mut self,
        fields: Fields,
        name: ValueId,
    ) -> Option<ValueId> {
        let slot = self.layouts.recall_slot(fields.layout, name)?;
        Some(self.value_at(fields, slot))
    }

    /// Adds a def with a copy of a body's fields. No name leads to it yet.
    #[inline]
    pub(in crate::lang) fn add_def(
        &mut self,
        name: ValueId,
        is_anonymous: bool,
        body: &Body,
        origin: Origin,
    ) -> DefId {
        let Body { layout, parents, .. } = *body;
        debug_assert_eq!(body.values.len(), layout.field_count());
        let fields = Fields { layout, start: self.fields.len() as u32 };
        self.fields.extend_from_slice(&body.values);
        let (def, ty) = (self.defs.next_id(), self.parents_type(parents));
        let value = self.push(Node::def(def, ty, fields, is_anonymous));
        self.defs.as_vec_mut().push(Def { name, value, parents, origin });
        def
    }

    pub(in crate::lang) fn add_class(&mut self, name: ValueId, site: SiteId) -> ClassId {
        let class = self.classes.next_id();
        let name_variable = self.qualified(name, b":", b"NAME");
        self.classes.push(ClassData {
            name,
            name_variable,
            mask: self.variable_mask(name_variable),
            ty: TypeId::NONE,
            parameters: Vec::new(),
            body: Body::default(),
            site,
            ancestors: Vec::new(),
            lineage_len: 0,
            has_heirs: false,
            alone: None,
        });
        self.class_mut(class).ty = self.record_type(vec![class]);
        self.node_mut(name).set_class(class);
        class
    }

    /// Whether a class is another, or an heir of it.
    #[inline]
    pub(in crate::lang) fn derives(&self, class: ClassId, ancestor: ClassId) -> bool {
        class == ancestor || self.class(class).ancestors.binary_search(&ancestor).is_ok()
    }

    pub(in crate::lang) fn ancestors(&self, class: ClassId) -> &[ClassId] {
        &self.class(class).ancestors
    }

    /// Gives a class a parent's ancestry, as it does the heirs of a class that was only declared.
    pub(in crate::lang) fn add_ancestry(&mut self, class: ClassId, parent: ClassId) {
        self.class_mut(parent).has_heirs = true;
        let gained = [&self.class(parent).ancestors[..], &[parent]].concat();
        let gained_lineage = self.class(parent).lineage_len + 1;
        let mut affected = vec![class];
        if self.class(class).has_heirs {
            self.steps += self.classes.len() as u64;
            affected = self.classes.ids().filter(|&heir| self.derives(heir, class)).collect();
        }
        for heir in affected {
            let heir = &mut self.classes[heir];
            heir.ancestors.extend(&gained);
            sort::ids(&mut heir.ancestors);
            heir.ancestors.dedup();
            heir.lineage_len += gained_lineage;
            self.loose_bytes += 2 * size_of_val(&gained[..]);
            // A stack of diamonds doubles the printed list of ancestors with each.
            if heir.lineage_len > self.bounds.size {
                self.note_exceeded(Limit::Size);
            }
        }
        // `clear` would take time for the map's capacity, at every parent of every class.
        self.types.common = HashMap::default();
    }

    #[inline]
    pub(in crate::lang) fn parent_classes(&self, parents: Parents) -> &[ClassId] {
        &self.parents.all[parents].classes
    }

    /// Every list of parents that some record has had.
    pub(in crate::lang) fn parent_lists(&self) -> impl Iterator<Item = Parents> {
        self.parents.all.ids()
    }

    /// The type of a def with these parents.
    #[inline]
    pub(in crate::lang) fn parents_type(&self, parents: Parents) -> TypeId {
        self.parents.all[parents].ty
    }

    /// The list with one more parent, unless it already leads to that class.
    #[inline]
    pub(in crate::lang) fn with_parent(
        &mut self,
        parents: Parents,
        class: ClassId,
    ) -> Option<Parents> {
        if parents != Parents::NONE {
            return self.find_or_add_parents(parents, class);
        } else if self.class(class).alone.is_none() {
            self.class_mut(class).alone = self.find_or_add_parents(parents, class);
        }
        self.class(class).alone
    }

    fn find_or_add_parents(&mut self, parents: Parents, class: ClassId) -> Option<Parents> {
        if self.type_derives(self.parents_type(parents), class) {
            return None;
        }
        if let Some(&known) = self.parents.longer.get(&(parents, class)) {
            return Some(known);
        }
        let classes = [self.parent_classes(parents), &[class]].concat();
        let name = |class| self.text_of(self.class(class).name);
        let sorted = self.classes_of(self.parents_type(parents));
        let (before, after) = sorted.split_at(sorted.partition_point(|&it| name(it) < name(class)));
        let ty = self.record_type([before, &[class], after].concat());
        let longer = self.parents.all.push(ParentList { classes, ty });
        self.parents.longer.insert((parents, class), longer);
        Some(longer)
    }

    /// All ancestors, each before its heirs and once for every path to it, as a record's printed
    /// comment lists them (class-inheritance-order.td).
    pub(in crate::lang) fn lineage(&self, parents: Parents) -> Vec<ClassId> {
        let (mut order, mut pending) = (Vec::new(), self.parent_classes(parents).to_vec());
        while let Some(class) = pending.pop() {
            order.push(class);
            pending.extend(self.parent_classes(self.class(class).body.parents));
        }
        order.reverse();
        order
    }
}
