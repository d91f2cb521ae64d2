//! Telling the [index](crate::lang::index) what names mean. Without an editor there is none, and
//! each call here is one test.

use super::{Lowerer, records::RecordKind};
use crate::{
    diag::Span,
    lang::{
        index::{Declaration, FieldOwner, Index, Meaning, Mention, SymbolKind},
        store::{ClassId, TypeId, ValueId},
        syntax::ast::{self, SimpleValue, Statement},
    },
};

impl Lowerer {
    /// Notes a use of a name. `meaning` is asked only if there is an index.
    #[inline(always)]
    pub(super) fn index_use(
        &mut self,
        written: ast::Name,
        meaning: impl FnOnce(&Self) -> Option<Meaning>,
    ) {
        if self.index.is_some() {
            self.add_mention(written, meaning(self));
        }
    }

    /// Notes a declaration, with its value if it has one. A field has [its own](Self::index_field).
    #[inline(always)]
    pub(super) fn index_declaration(
        &mut self,
        written: ast::Name,
        kind: SymbolKind,
        value: ValueId,
    ) {
        if self.index.is_some() {
            self.add_declaration(written, kind, value, self.eval.store.type_of(value));
        }
    }

    /// The same, for a variable or a type that all later text can name.
    pub(super) fn index_global(&mut self, written: ast::Name, kind: SymbolKind, value: ValueId) {
        self.index_declaration(written, kind, value);
        if let Some(index) = &mut self.index {
            index.globals.insert((kind, self.strings[written.symbol]), written.span);
        }
    }

    /// Notes that the open record declares a field, perhaps one that it has already.
    #[inline(always)]
    pub(super) fn index_field(&mut self, written: ast::Name, ty: TypeId) {
        if self.index.is_some() {
            self.add_declaration(written, SymbolKind::Field, ValueId::UNSET, ty);
        }
    }

    /// Notes the name of a `def` or a `defm`: its first word, unless that is a variable.
    #[inline(always)]
    pub(super) fn index_record_name(
        &mut self,
        statement: Statement<'_>,
        name: Option<ast::Value<'_>>,
    ) {
        if let (Some(_), Some(name)) = (&self.index, name) {
            self.add_record_name(statement, name);
        }
    }

    /// The meaning of a name among the defs and the outermost variables.
    pub(super) fn global_meaning(&self, name: ValueId) -> Option<Meaning> {
        match self.eval.store.def_named(name) {
            Some(_) => Some(Meaning::Def),
            None => self.declared_global(SymbolKind::Variable, name),
        }
    }

    pub(super) fn declared_global(&self, kind: SymbolKind, name: ValueId) -> Option<Meaning> {
        let &span = self.index.as_ref()?.globals.get(&(kind, name))?;
        Some(Meaning::Declared(kind, span))
    }

    /// The meaning of a name among the fields of the open record.
    pub(super) fn own_field(&self) -> Option<Meaning> {
        let store = &self.eval.store;
        let name_span = match &self.record.as_ref()?.kind {
            &RecordKind::Class(class) => self.class_span(class),
            RecordKind::Def(draft) => store.history.place(draft.origin),
        };
        Some(Meaning::Field(FieldOwner { parents: self.body().parents, name_span }))
    }

    /// The meaning of `record.name`.
    pub(super) fn field_of(&self, record: ValueId, name: ValueId) -> Option<Meaning> {
        let store = &self.eval.store;
        let owner = match store.as_def(record) {
            Some(def) => FieldOwner::of_def(store, def),
            None => {
                let has_field = |&&class: &&ClassId| {
                    store.layouts.slot(store.class(class).body.layout, name).is_some()
                };
                let classes = store.classes_of(store.type_of(record));
                FieldOwner::of_class(store, *classes.iter().find(has_field)?)
            }
        };
        Some(Meaning::Field(owner))
    }

    #[cold]
    fn add_record_name(&mut self, statement: Statement<'_>, written: ast::Value<'_>) {
        let is_defm = matches!(statement, Statement::Defm(_));
        if is_defm && let Some(index) = &mut self.index {
            index.stems.insert(statement.span().start, written.span());
        }
        let first = match written.simple() {
            SimpleValue::Identifier(name) if self.local_named(self.name(name)).is_none() => name,
            SimpleValue::String(strings) => {
                ast::Name { symbol: strings.first().symbol, span: strings.first().span }
            }
            _ => return,
        };
        let is_whole_name = written.is_one_token() && !is_defm && self.multiclass.is_none();
        let kind = if is_whole_name { SymbolKind::Def } else { SymbolKind::Stem };
        self.index_declaration(first, kind, ValueId::UNSET);
    }

    #[cold]
    fn add_mention(&mut self, written: ast::Name, meaning: Option<Meaning>) {
        let name = self.name(written);
        if let (Some(index), Some(meaning)) = (&mut self.index, meaning) {
            index.mentions.push(Mention { span: written.span, name, meaning });
        }
    }

    #[cold]
    fn add_declaration(
        &mut self,
        written: ast::Name,
        kind: SymbolKind,
        value: ValueId,
        ty: TypeId,
    ) {
        let (name, span) = (self.name(written), written.span);
        let meaning = match kind {
            SymbolKind::Class => Some(Meaning::Class),
            SymbolKind::Field => self.own_field(),
            _ => Some(Meaning::Declared(kind, span)),
        };
        self.add_mention(written, meaning);
        let Some(index) = &mut self.index else { return };
        index.declarations.push(Declaration { span, name, kind, value, ty });
        if let Some(Meaning::Field(owner)) = meaning {
            index.fields.entry((owner.name_span, name)).or_insert(span);
        }
    }
}

impl Index {
    /// Notes that the `let` of a field, at `span`, stands around a record.
    #[cold]
    pub(super) fn add_outer_let(&mut self, span: Span, name: ValueId, owner: FieldOwner) {
        let is_declared_by_record = self.fields.contains_key(&(owner.name_span, name));
        if self.outer_lets.insert((span, owner.parents)) || is_declared_by_record {
            self.mentions.push(Mention { span, name, meaning: Meaning::Field(owner) });
        }
    }
}
