//! Classes and defs.

use alloc::{vec, vec::Vec};

use super::{Layout, Origin, SiteId, Store, TypeId, ValueId};
use crate::{
    diag::Span,
    lang::limits::Limit,
    util::{hash::HashMap, numbers::sort_by},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::lang) struct ClassId(pub(in crate::lang) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::lang) struct DefId(pub(in crate::lang) u32);

/// An interned list of direct parents. The default is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::lang) struct Parents(pub(in crate::lang) u32);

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
    pub(in crate::lang) values: Vec<ValueId>,
    pub(in crate::lang) parents: Parents,
    pub(in crate::lang) checks: Vec<Check>,
}

impl Body {
    pub(in crate::lang) const EMPTY: Self =
        Self { layout: Layout::EMPTY, values: Vec::new(), parents: Parents(0), checks: Vec::new() };
}

/// A template argument of a class or a multiclass.
#[derive(Clone, Copy)]
pub(in crate::lang) struct Parameter {
    /// Qualified, as `Class:name` or `Multiclass::name`.
    pub(in crate::lang) name: ValueId,
    pub(in crate::lang) ty: TypeId,
    pub(in crate::lang) default: ValueId,
    pub(in crate::lang) span: Span,
}

pub(in crate::lang) struct ClassData {
    pub(in crate::lang) name: ValueId,
    /// `Class:NAME`.
    pub(in crate::lang) own_name: ValueId,
    /// The mask of its arguments.
    pub(in crate::lang) mask: u32,
    pub(in crate::lang) ty: TypeId,
    pub(in crate::lang) parameters: Vec<Parameter>,
    pub(in crate::lang) body: Body,
    pub(in crate::lang) site: SiteId,
    /// Sorted, each once.
    ancestors: Vec<ClassId>,
    /// How many ancestors it has, counting each once for every path to it.
    lineage: usize,
    has_heirs: bool,
}

#[derive(Clone, Copy)]
pub(in crate::lang) struct Def {
    /// A string, once it is finished.
    pub(in crate::lang) name: ValueId,
    /// The value that refers to it.
    pub(in crate::lang) value: ValueId,
    pub(in crate::lang) layout: Layout,
    /// Where its values start in `Store::fields`.
    pub(in crate::lang) start: u32,
    pub(in crate::lang) parents: Parents,
    pub(in crate::lang) origin: Origin,
    pub(in crate::lang) is_anonymous: bool,
}

pub(super) struct ParentLists {
    /// Each list's classes, and the type of a def that has them.
    all: Vec<(Vec<ClassId>, TypeId)>,
    longer: HashMap<(Parents, ClassId), Parents>,
}

impl ParentLists {
    pub(super) fn new() -> Self {
        Self { all: vec![(Vec::new(), TypeId::ANY_RECORD)], longer: HashMap::default() }
    }
}

impl Store {
    #[inline(always)]
    pub(in crate::lang) fn class(&self, class: ClassId) -> &ClassData {
        &self.classes[class.0 as usize]
    }

    #[inline(always)]
    pub(in crate::lang) fn class_mut(&mut self, class: ClassId) -> &mut ClassData {
        &mut self.classes[class.0 as usize]
    }

    #[inline(always)]
    pub(in crate::lang) fn def(&self, def: DefId) -> &Def {
        &self.defs[def.0 as usize]
    }

    #[inline]
    pub(in crate::lang) fn values_of(&self, def: &Def) -> &[ValueId] {
        &self.fields[def.start as usize..(def.start + def.layout.len) as usize]
    }

    #[inline]
    pub(in crate::lang) fn field_of(&self, def: DefId, name: ValueId) -> Option<ValueId> {
        let def = self.def(def);
        Some(self.fields[def.start as usize + self.layouts.slot(def.layout, name)?])
    }

    /// `owner` and `name` with a separator between them.
    pub(in crate::lang) fn qualified(
        &mut self,
        owner: ValueId,
        separator: &[u8],
        name: &[u8],
    ) -> ValueId {
        let text = [self.text_of(owner), separator, name].concat();
        self.string(&text)
    }

    pub(in crate::lang) fn add_class(&mut self, name: ValueId, site: SiteId) -> ClassId {
        let class = ClassId(self.classes.len() as u32);
        let own_name = self.qualified(name, b":", b"NAME");
        self.classes.push(ClassData {
            name,
            own_name,
            mask: self.variable_mask(own_name),
            ty: TypeId::NONE,
            parameters: Vec::new(),
            body: Body::default(),
            site,
            ancestors: Vec::new(),
            lineage: 0,
            has_heirs: false,
        });
        self.class_mut(class).ty = self.record_type(vec![class]);
        self.set_class(name, class);
        class
    }

    /// Whether a class is another, or an heir of it.
    #[inline]
    pub(in crate::lang) fn derives(&self, class: ClassId, ancestor: ClassId) -> bool {
        class == ancestor || self.class(class).ancestors.binary_search(&ancestor).is_ok()
    }

    /// Gives a class a parent's ancestry, as it does the heirs of a class that was only declared.
    pub(in crate::lang) fn add_ancestry(&mut self, class: ClassId, parent: ClassId) {
        self.class_mut(parent).has_heirs = true;
        let (gained, lineage) =
            (self.class(parent).ancestors.clone(), self.class(parent).lineage + 1);
        let mut affected = vec![class];
        if self.class(class).has_heirs {
            self.steps += self.classes.len() as u64;
            affected = (0..self.classes.len() as u32)
                .map(ClassId)
                .filter(|&heir| self.derives(heir, class))
                .collect();
        }
        for heir in affected {
            let heir = &mut self.classes[heir.0 as usize];
            heir.ancestors.extend(&gained);
            heir.ancestors.push(parent);
            sort_by(&mut heir.ancestors, &|class| class.0);
            heir.ancestors.dedup();
            heir.lineage += lineage;
            self.loose_bytes += 8 * gained.len();
            if heir.lineage > self.bounds.size {
                self.note_exceeded(Limit::Size);
            }
        }
        if !self.types.common.is_empty() {
            self.types.common = HashMap::default();
        }
    }

    #[inline]
    pub(in crate::lang) fn parent_classes(&self, parents: Parents) -> &[ClassId] {
        &self.parents.all[parents.0 as usize].0
    }

    /// One more than the highest [`Parents`].
    pub(in crate::lang) fn parent_lists(&self) -> usize {
        self.parents.all.len()
    }

    /// The type of a def with these parents.
    #[inline]
    pub(in crate::lang) fn parents_type(&self, parents: Parents) -> TypeId {
        self.parents.all[parents.0 as usize].1
    }

    /// The list with one more parent, unless it already leads to that class.
    #[inline]
    pub(in crate::lang) fn with_parent(
        &mut self,
        parents: Parents,
        class: ClassId,
    ) -> Option<Parents> {
        if self.type_derives(self.parents_type(parents), class) {
            return None;
        }
        if let Some(&known) = self.parents.longer.get(&(parents, class)) {
            return Some(known);
        }
        let classes = [self.parent_classes(parents), &[class]].concat();
        let ty = self.record_type(classes.clone());
        self.parents.all.push((classes, ty));
        let longer = Parents(self.parents.all.len() as u32 - 1);
        self.parents.longer.insert((parents, class), longer);
        Some(longer)
    }

    /// All ancestors, each before its heirs and once for every path to it.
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
