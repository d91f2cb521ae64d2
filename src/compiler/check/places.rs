//! Where a rule may point, besides the [`Place`]s of the record that breaks it.

use crate::{
    compiler::model::{patterns::Selection, place::Place},
    diag::Span,
    lang::Record,
};

/// Some text that a diagnostic can underline. It is found only once the diagnostic is certain.
pub(super) trait Locate<'a> {
    /// `record` is the one that breaks the rule.
    fn locate(&self, record: Record<'a>) -> Span;

    /// The def that the text belongs to, if that is another. It too may allow the rule.
    fn owner(&self) -> Option<Record<'a>> {
        None
    }
}

/// A place in another def, such as a `Pat` or an `SDNode`.
pub(super) struct Elsewhere<'a, P>(pub(super) Record<'a>, pub(super) P);

/// A string in a field, or the name of a def in its dags, after `nth` others that are spelt alike.
#[derive(Clone, Copy)]
pub(super) struct Word<'w> {
    pub(super) field: &'static str,
    pub(super) text: &'w str,
    pub(super) nth: usize,
}

/// The declaration of a field.
pub(super) struct Declaration<'w>(pub(super) &'w str);

impl<'a> Locate<'a> for Place<'_> {
    fn locate(&self, record: Record<'a>) -> Span {
        Place::locate(self, record)
    }
}

impl<'a> Locate<'a> for Span {
    fn locate(&self, _: Record<'a>) -> Span {
        *self
    }
}

impl<'a, P: Locate<'a>> Locate<'a> for Elsewhere<'a, P> {
    fn locate(&self, _: Record<'a>) -> Span {
        self.1.locate(self.0)
    }

    fn owner(&self) -> Option<Record<'a>> {
        Some(self.0)
    }
}

impl<'a> Locate<'a> for Word<'_> {
    fn locate(&self, record: Record<'a>) -> Span {
        record.locate_word(self.field, self.text, self.nth).unwrap_or_else(|| record.span())
    }
}

impl<'a> Locate<'a> for Declaration<'_> {
    fn locate(&self, record: Record<'a>) -> Span {
        record.locate_declaration(self.0).unwrap_or_else(|| record.span())
    }
}

impl<'a> Locate<'a> for &Selection<'a> {
    fn locate(&self, _: Record<'a>) -> Span {
        self.span()
    }

    fn owner(&self) -> Option<Record<'a>> {
        Some(self.def)
    }
}
