//! Declaring and setting fields: the items of a record's body, and the `let`s around it.

use alloc::{format, vec::Vec};

use super::Lowerer;
use crate::{
    diag::{Diagnostic, Span, nearest},
    lang::{
        codes::{REDEFINITION, SYNTAX, UNKNOWN_FIELD},
        eval::{EvalResult, Evaluator, Raised},
        index::{FieldOwner, Index},
        op::LetMode,
        store::{Binding, Body, FieldDecl, Layout, Slot, TypeId, ValueId},
        syntax::ast::{self, BodyItem},
    },
};

impl Lowerer {
    pub(super) fn body_item(&mut self, item: BodyItem<'_>) -> EvalResult<()> {
        let check = match item {
            BodyItem::Field(field) => return self.field(field),
            BodyItem::Let(assignment) => return self.let_field(assignment),
            BodyItem::Defvar(defvar) => return self.defvar(defvar),
            BodyItem::Assert(assert) => self.assert(assert)?,
            BodyItem::Dump(dump) => self.dump(dump)?,
        };
        self.change_body(|_, body| body.checks.push(check));
        Ok(())
    }

    /// The name and the type of a field or a template argument.
    pub(super) fn declaration(&mut self, written: ast::Declaration<'_>) -> EvalResult<FieldDecl> {
        let (name, ty) = (self.name(written.name()), self.ty(written.ty())?);
        if self.eval.store.text_of(name) == b"NAME" {
            let message = "`NAME` is reserved for the name of the record";
            return Err(self.fail(REDEFINITION, written.name().span, message));
        }
        Ok(FieldDecl { name, ty, has_field_keyword: written.has_field_keyword() })
    }

    fn field(&mut self, written: ast::Declaration<'_>) -> EvalResult<()> {
        let name = written.name();
        let field = self
            .declaration(written)
            .inspect_err(|_| self.eval.poison_name(self.name(name), true))?;
        if let Some(earlier) = self.defvar_in_scope(field.name) {
            return Err(self.redefined(name, Some(earlier)));
        }
        self.index_field(name, field.ty);
        // It is declared before its value is read, so there its name means the field itself.
        let declared = self.change_body(|eval, body| eval.declare(body, field));
        let slot = declared.map_err(|Raised| self.place(name.span))?;
        match written.value() {
            Some(value) => self.set_field(slot, LetMode::Replace, &[], value, field.ty),
            None => Ok(()),
        }
    }

    fn let_field(&mut self, assignment: ast::LetItem<'_>) -> EvalResult<()> {
        let (mode, bits) = (self.let_mode(assignment)?, self.bits_to_set(assignment)?);
        let (name, layout) = (assignment.name(), self.body().layout);
        let field = self.name(name);
        let slot = slot_to_set(&mut self.eval, layout, field, name.span)?;
        self.index_use(name, Self::own_field);
        let store = &mut self.eval.store;
        let mut ty = store.layouts.field(layout, slot).ty;
        if !bits.is_empty() && store.width(ty).is_some() {
            let width = u32::try_from(bits.len()).expect("the limit `size` bounds a range");
            ty = store.bits_type(width);
        }
        self.set_field(slot, mode, &bits, assignment.value(), ty)
    }

    #[inline(always)]
    fn let_mode(&mut self, item: ast::LetItem<'_>) -> EvalResult<LetMode> {
        let mode = item.mode().map_err(|word| self.unknown_mode(word))?;
        if mode != LetMode::Replace {
            self.eval.store.follows_23 = true;
        }
        Ok(mode)
    }

    #[cold]
    fn unknown_mode(&mut self, written: ast::Name) -> Raised {
        let word = self.text(self.name(written));
        let message = format!("expected `=` after `{word}`, which is not `append` or `prepend`");
        let meant = nearest(word, LetMode::WRITTEN.map(LetMode::name));
        let error =
            Diagnostic::new(SYNTAX, message).at(written.span).suggest(Some(written.span), meant);
        self.raise(error)
    }

    /// Empty if the `let` sets the whole field.
    #[inline(always)]
    fn bits_to_set(&mut self, item: ast::LetItem<'_>) -> EvalResult<Vec<u32>> {
        match item.bits() {
            Some(slice) => self.bit_indices(slice.ranges()),
            None => Ok(Vec::new()),
        }
    }

    fn set_field(
        &mut self,
        slot: Slot,
        mode: LetMode,
        bits: &[u32],
        written: ast::Value<'_>,
        expected: TypeId,
    ) -> EvalResult<()> {
        let value = self.value(written, expected)?;
        let assigned = self.change_body(|eval, body| eval.assign(body, slot, mode, bits, value));
        assigned.map_err(|Raised| self.place(written.span()))
    }

    pub(super) fn has_field(&self, name: ValueId) -> bool {
        self.eval.store.slot_if_field(self.body().layout, name).is_some()
    }

    /// Its value is read here, outside any record, so it sees no field and no other `let`.
    pub(super) fn push_outer_let(&mut self, item: ast::LetItem<'_>) -> EvalResult<()> {
        let (name, value_span) = (item.name(), item.value().span());
        let (mode, bits) = (self.let_mode(item)?, self.bits_to_set(item)?);
        self.eval.store.follows_23 |= item.bits().is_some_and(ast::BitSlice::has_braces);
        let value = self.any_value(item.value())?;
        let field = self.name(name);
        self.lets.push(OuterLet { field, mode, bits, value, name_span: name.span, value_span });
        let binding = Binding { mode, ..self.binding(name, value_span) };
        self.scope.lets = self.eval.store.history.bind(binding);
        Ok(())
    }
}

/// `let field = value in`, around the current text.
pub(super) struct OuterLet {
    field: ValueId,
    mode: LetMode,
    /// Empty if it sets the whole field.
    bits: Vec<u32>,
    value: ValueId,
    name_span: Span,
    value_span: Span,
}

impl OuterLet {
    /// Notes that it stands around a record.
    pub(super) fn add_to(&self, index: &mut Index, owner: FieldOwner) {
        index.add_outer_let(self.name_span, self.field, owner);
    }

    #[inline]
    pub(super) fn apply(&self, eval: &mut Evaluator, body: &mut Body) -> EvalResult<()> {
        eval.store.steps += 4;
        let slot = slot_to_set(eval, body.layout, self.field, self.name_span)?;
        let assigned = eval.assign(body, slot, self.mode, &self.bits, self.value);
        assigned.map_err(|Raised| eval.reporter.place(self.value_span))
    }
}

/// The slot of the field that a `let` names at `span`.
#[inline]
fn slot_to_set(
    eval: &mut Evaluator,
    layout: Layout,
    name: ValueId,
    span: Span,
) -> EvalResult<Slot> {
    let slot = eval.store.layouts.recall_slot(layout, name);
    slot.ok_or_else(|| unknown_field(eval, "this record", &[layout], name, span))
}

/// `record` describes something that has the fields of these layouts.
#[cold]
pub(super) fn unknown_field(
    eval: &mut Evaluator,
    record: &str,
    layouts: &[Layout],
    name: ValueId,
    span: Span,
) -> Raised {
    let store = &eval.store;
    let name = store.str_of(name);
    let fields = layouts.iter().flat_map(|&layout| store.layouts.fields(layout));
    let meant = nearest(name, fields.map(|field| store.str_of(field.name)));
    let error = Diagnostic::new(UNKNOWN_FIELD, format!("{record} has no field `{name}`"));
    eval.reporter.raise(error.at(span).suggest(Some(span), meant))
}
