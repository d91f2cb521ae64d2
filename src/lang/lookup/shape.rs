//! What can follow a value: the fields of a record, or the elements of a list.

use alloc::{string::String, vec::Vec};

use super::Symbol;
use crate::lang::{
    Record, Records, SymbolKind,
    index::FieldOwner,
    store::{DefId, FieldDecl, Layout, TypeId},
};
use crate::util::ids::TableId;

/// What is known of a value: its type, and which def it is if that is known too.
#[derive(Clone, Copy)]
pub(crate) struct Shape<'a> {
    records: &'a Records,
    ty: TypeId,
    def: Option<DefId>,
}

/// A field of a class or a def.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    records: &'a Records,
    owner: FieldOwner,
    declared: FieldDecl,
}

impl Records {
    /// The shape of what a symbol names. A class gives that of its records.
    pub(crate) fn shape_of(&self, symbol: Symbol<'_>) -> Option<Shape<'_>> {
        let (ty, def) = match symbol.kind {
            SymbolKind::Def => return Some(self.def(symbol.name)?.shape()),
            SymbolKind::Class => {
                (self.store.class(self.store.class_named(self.find(symbol.name)?)?).ty, None)
            }
            _ => {
                let declaration = self.declaration(symbol)?;
                (declaration.ty, self.store.as_def(declaration.value))
            }
        };
        (ty != TypeId::NONE).then_some(Shape { records: self, ty, def })
    }
}

impl<'a> Record<'a> {
    pub(crate) fn shape(self) -> Shape<'a> {
        let ty = self.0.store.parents_type(self.def().parents);
        Shape { records: self.0, ty, def: Some(self.1) }
    }

    /// Whether a field still has the value that the class which declares it gave it.
    pub(crate) fn keeps_default(self, field: Field<'_>) -> bool {
        let (store, name) = (&self.0.store, field.declared.name);
        let mut declarers = self.0.first_to_declare(field.owner, name).into_iter();
        declarers.any(|(class, _)| {
            let Some(body) = class.map(|class| &store.class(class).body) else { return false };
            let default =
                store.layouts.slot(body.layout, name).map(|slot| body.values[slot.index()]);
            default == store.field_of(self.1, name)
        })
    }
}

impl<'a> Shape<'a> {
    pub(crate) fn type_name(self) -> String {
        self.records.store.type_name(self.ty)
    }

    /// Whether a def is of this type.
    pub(crate) fn admits(self, def: Record<'_>) -> bool {
        self.records.store.is_a(def.shape().ty, self.ty)
    }

    /// The shape of a list's elements.
    pub(crate) fn element(self) -> Option<Self> {
        Some(Self { ty: self.records.store.element_type(self.ty)?, def: None, ..self })
    }

    /// A def that is known has its own fields. Any other record has those of its classes.
    pub(crate) fn fields(self) -> Vec<Field<'a>> {
        let (records, store) = (self.records, &self.records.store);
        let of = |owner, layout: Layout| {
            let declared = store.layouts.fields(layout).iter();
            declared.map(move |&declared| Field { records, owner, declared })
        };
        match self.def {
            Some(def) => of(FieldOwner::of_def(store, def), store.fields_of(def).layout).collect(),
            None => {
                let classes = store.classes_of(self.ty).iter();
                let of_class =
                    |&class| of(FieldOwner::of_class(store, class), store.class(class).body.layout);
                classes.flat_map(of_class).collect()
            }
        }
    }

    pub(crate) fn field(self, name: &str) -> Option<Field<'a>> {
        self.fields().into_iter().find(|field| field.name() == name)
    }
}

impl<'a> Field<'a> {
    pub(crate) fn name(self) -> &'a str {
        self.records.store.str_of(self.declared.name)
    }

    pub(crate) fn shape(self) -> Shape<'a> {
        Shape { records: self.records, ty: self.declared.ty, def: None }
    }

    /// Its first declarations. Two parents may each bring one.
    pub(crate) fn symbols(self) -> Vec<Symbol<'a>> {
        self.records.field_symbols(self.owner, self.declared.name)
    }
}
