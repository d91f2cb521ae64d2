//! An editor's questions about names, answered from the [index](super::index) and the store.
//!
//! Each is one pass over the index, which takes a few milliseconds in the largest descriptions.

use alloc::{string::String, vec, vec::Vec};
use core::ops::Range;

use super::{
    Records, SymbolKind, Value,
    index::{Declaration, FieldOwner, Meaning, Mention},
    store::{ClassId, DefId, ValueId},
};
use crate::{diag::Span, util::hash::HashSet};

mod made;
mod shape;

pub(crate) use shape::{Field, Shape};

/// Something that has a name. Two mentions of one thing give equal symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol<'a> {
    pub(crate) kind: SymbolKind,
    pub(crate) name: &'a str,
    /// The name in its declaration. For a generated def, that in the outermost `defm` or `def`.
    pub(crate) declared: Span,
}

impl Records {
    /// The names that start within some offsets, each with its symbol, in no order. A name may
    /// have several: a `let` can set unrelated fields of the records within it.
    pub(crate) fn mentions_in(&self, offsets: Range<u32>) -> Vec<(Span, Symbol<'_>)> {
        self.resolve_mentions(|mention| offsets.contains(&mention.span.start))
    }

    /// The names that are one of some texts, likewise.
    pub(crate) fn mentions_of(&self, texts: &[&str]) -> Vec<(Span, Symbol<'_>)> {
        let names: HashSet<_> = texts.iter().filter_map(|text| self.find(text)).collect();
        self.resolve_mentions(|mention| names.contains(&mention.name))
    }

    /// All that is declared in so many words, in the order of the text. A field that a record
    /// declares again is listed again.
    pub(crate) fn declarations(&self) -> impl Iterator<Item = Symbol<'_>> {
        self.index.declarations.iter().map(|declaration| Symbol {
            kind: declaration.kind,
            name: self.store.str_of(declaration.name),
            declared: declaration.span,
        })
    }

    /// What all text can name, but for defs.
    pub(crate) fn globals(&self, kind: SymbolKind) -> Vec<Symbol<'_>> {
        match kind {
            SymbolKind::Class => self.store.classes.ids().map(|id| self.class_symbol(id)).collect(),
            SymbolKind::Multiclass => self.declarations().filter(|it| it.kind == kind).collect(),
            _ => {
                let of_kind = self.index.globals.iter().filter(|((found, _), _)| *found == kind);
                let symbol = |(&(kind, name), &declared)| self.symbol(kind, name, declared);
                of_kind.map(symbol).collect()
            }
        }
    }

    /// The class, multiclass, def, type or outermost variable of a name.
    pub(crate) fn global(&self, kind: SymbolKind, text: &str) -> Option<Symbol<'_>> {
        let name = self.find(text)?;
        let declared = || {
            let mut all = self.index.declarations.iter();
            all.find(|it| it.name == name && it.kind == kind).map(|it| it.span)
        };
        let span = match kind {
            SymbolKind::Class => return Some(self.class_symbol(self.store.class_named(name)?)),
            SymbolKind::Def => match self.store.def_named(name) {
                Some(def) => return Some(self.def_symbol(def)),
                // A def with a mistake is not made, but it is declared.
                None => declared(),
            },
            SymbolKind::Multiclass => declared(),
            _ => self.index.globals.get(&(kind, name)).copied(),
        };
        Some(self.symbol(kind, name, span?))
    }

    /// The value of a variable, as far as it is known where it is declared.
    pub(crate) fn value_of(&self, symbol: Symbol<'_>) -> Option<Value<'_>> {
        let value = self.declaration(symbol)?.value;
        let is_itself = self.store.as_variable(value) == self.find(symbol.name);
        (symbol.kind == SymbolKind::Variable && value != ValueId::UNSET && !is_itself)
            .then_some(Value(self, value))
    }

    /// The type of a variable, a template argument or a field.
    pub(crate) fn type_of(&self, symbol: Symbol<'_>) -> Option<String> {
        self.shape_of(symbol).map(Shape::type_name)
    }

    /// Each directive, up to the end of the last line that it switched off or that ended that.
    /// A file that is included twice has its directives twice.
    pub(crate) fn directives(&self) -> &[Span] {
        &self.index.directives
    }

    fn resolve_mentions(&self, is_wanted: impl Fn(&Mention) -> bool) -> Vec<(Span, Symbol<'_>)> {
        let (mut found, mut seen) = (Vec::new(), HashSet::default());
        for mention in self.index.mentions.iter().filter(|mention| is_wanted(mention)) {
            let mentioned = self.resolve(mention).into_iter().map(|symbol| (mention.span, symbol));
            found.extend(mentioned.filter(|&pair| seen.insert(pair)));
        }
        found
    }

    fn resolve(&self, &Mention { name, meaning, .. }: &Mention) -> Vec<Symbol<'_>> {
        let symbol = match meaning {
            Meaning::Declared(kind, span) => Some(self.symbol(kind, name, span)),
            Meaning::Class => self.store.class_named(name).map(|class| self.class_symbol(class)),
            Meaning::Def => self.store.def_named(name).map(|def| self.def_symbol(def)),
            Meaning::Field(owner) => return self.field_symbols(owner, name),
        };
        symbol.into_iter().collect()
    }

    /// The first declarations of a record's field. Two parents may each bring one.
    fn field_symbols(&self, owner: FieldOwner, name: ValueId) -> Vec<Symbol<'_>> {
        let owners = self.first_to_declare(owner, name).into_iter();
        let spans = owners.filter_map(|(_, owner)| self.index.fields.get(&(owner.name_span, name)));
        spans.map(|&span| self.symbol(SymbolKind::Field, name, span)).collect()
    }

    /// The records that have a field and do not inherit it, among one and its ancestors. Each
    /// ancestor comes with its id.
    fn first_to_declare(
        &self,
        record: FieldOwner,
        name: ValueId,
    ) -> Vec<(Option<ClassId>, FieldOwner)> {
        let store = &self.store;
        let has_field =
            |&class: &ClassId| store.layouts.slot(store.class(class).body.layout, name).is_some();
        let (mut first, mut pending, mut seen) = (vec![], vec![(None, record)], HashSet::default());
        while let Some((class, owner)) = pending.pop() {
            let parents = store.parent_classes(owner.parents).iter().copied().filter(has_field);
            let mut is_inherited = false;
            for parent in parents.rev() {
                is_inherited = true;
                if seen.insert(parent) {
                    pending.push((Some(parent), FieldOwner::of_class(store, parent)));
                }
            }
            if !is_inherited {
                first.push((class, owner));
            }
        }
        first
    }

    fn declaration(&self, symbol: Symbol<'_>) -> Option<&Declaration> {
        let mut all = self.index.declarations.iter();
        all.find(|it| it.span == symbol.declared && it.kind == symbol.kind)
    }

    fn class_symbol(&self, class: ClassId) -> Symbol<'_> {
        let declared = FieldOwner::of_class(&self.store, class).name_span;
        self.symbol(SymbolKind::Class, self.store.class(class).name, declared)
    }

    fn def_symbol(&self, def: DefId) -> Symbol<'_> {
        self.symbol(SymbolKind::Def, self.store.def(def).name, self.record(def).outermost_name())
    }

    fn symbol(&self, kind: SymbolKind, name: ValueId, declared: Span) -> Symbol<'_> {
        Symbol { kind, name: self.store.str_of(name), declared }
    }

    fn find(&self, text: &str) -> Option<ValueId> {
        self.store.find_string(text.as_bytes())
    }
}
