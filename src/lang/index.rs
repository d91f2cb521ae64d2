//! What each name in the text was found to mean, written down while lowering if an editor asks.
//!
//! A body is lowered once however often it is expanded, so the index grows with the text and not
//! with the records. Most runs are never asked a question, so it holds only what is at hand, and
//! `lookup` works out the rest for the few names that a question concerns.

use alloc::vec::Vec;

use super::store::{ClassId, DefId, Parents, Store, TypeId, ValueId};
use crate::{
    diag::Span,
    util::hash::{HashMap, HashSet},
};

/// What sort of thing a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SymbolKind {
    Class,
    Multiclass,
    Def,
    /// The name in a `defm`, or in a `def` whose records get other names.
    Stem,
    Field,
    /// A template argument.
    Parameter,
    /// A `defvar`, a `defset`, or the variable of a loop or an operator.
    Variable,
    /// A `deftype`.
    Type,
}

#[derive(Default)]
pub(super) struct Index {
    /// Every name that was understood, declarations too, in the order of lowering.
    pub(super) mentions: Vec<Mention>,
    pub(super) declarations: Vec<Declaration>,
    /// Where each `deftype`, `defset` and outermost `defvar` is declared.
    pub(super) globals: HashMap<(SymbolKind, ValueId), Span>,
    /// Where a record first declares a field, by the record's name in its statement.
    pub(super) fields: HashMap<(Span, ValueId), Span>,
    /// The name of each `defm`, by the offset at which the statement starts.
    pub(super) stems: HashMap<u32, Span>,
    /// The mentions of a `let` around records, which meets the same classes again and again.
    pub(super) outer_lets: HashSet<(Span, Parents)>,
    /// Each directive, with the text that it switched off.
    pub(super) directives: Vec<Span>,
}

#[derive(Clone, Copy)]
pub(super) struct Mention {
    pub(super) span: Span,
    pub(super) name: ValueId,
    pub(super) meaning: Meaning,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    /// What is declared at a place.
    Declared(SymbolKind, Span),
    /// The class of that name, whose definition may be yet to come.
    Class,
    /// The def of that name.
    Def,
    /// The field of that name.
    Field(FieldOwner),
}

/// A class or a def, finished or not, as far as it takes to find who declared one of its fields.
#[derive(Clone, Copy)]
pub(super) struct FieldOwner {
    pub(super) parents: Parents,
    /// The name in its statement.
    pub(super) name_span: Span,
}

impl FieldOwner {
    pub(super) fn of_class(store: &Store, class: ClassId) -> Self {
        let class = store.class(class);
        Self { parents: class.body.parents, name_span: store.history.site(class.site).focus }
    }

    pub(super) fn of_def(store: &Store, def: DefId) -> Self {
        let def = store.def(def);
        Self { parents: def.parents, name_span: store.history.place(def.origin) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Declaration {
    pub(super) span: Span,
    pub(super) name: ValueId,
    pub(super) kind: SymbolKind,
    /// Of a variable. For all else it is `?`.
    pub(super) value: ValueId,
    /// Of a variable, a template argument or a field.
    pub(super) ty: TypeId,
}
