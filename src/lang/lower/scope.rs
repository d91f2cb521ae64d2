//! What a name means where it is written.

use alloc::{format, vec::Vec};

use super::{Lowerer, records::Target};
use crate::{
    diag::{Diagnostic, Span, nearest},
    lang::{
        codes::{REDEFINITION, UNKNOWN_NAME},
        eval::{EvalResult, Raised},
        op::Op,
        store::{Binding, ValueId},
        syntax::Node,
    },
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Defvar,
    /// A template argument of a multiclass, its `NAME`, or the variable of a `foreach`.
    Outer,
    /// A template argument of the open class, or its `NAME`.
    Parameter,
    /// The variable of a `!foreach`, `!filter` or `!foldl`.
    Bound,
}

#[derive(Clone, Copy)]
struct Local {
    name: ValueId,
    value: ValueId,
    kind: Kind,
    /// The local of the same name that it hides.
    hidden: Option<u32>,
    span: Span,
}

#[derive(Default)]
pub(super) struct Locals {
    all: Vec<Local>,
    /// The first of the innermost scope. `None` at the outermost level.
    block: Option<usize>,
}

impl Locals {
    pub(super) fn len(&self) -> usize {
        self.all.len()
    }
}

impl Lowerer {
    /// Runs something in a scope of its own.
    #[inline]
    pub(super) fn scoped<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let (mark, scope) = (self.locals.all.len(), self.scope);
        let block = self.locals.block.replace(mark);
        let result = run(self);
        for local in self.locals.all.drain(mark..).rev() {
            self.eval.store.set_local(local.name, local.hidden);
        }
        (self.locals.block, self.scope) = (block, scope);
        result
    }

    pub(super) fn add_local(&mut self, name: ValueId, value: ValueId, kind: Kind, span: Span) {
        let hidden = self.eval.store.local(name);
        self.eval.store.set_local(name, Some(self.locals.all.len() as u32));
        self.locals.all.push(Local { name, value, kind, hidden, span });
    }

    /// Notes for diagnostics that the name at a node's first token is bound to `value`.
    pub(super) fn binding(&self, node: Node<'_>, value: Node<'_>) -> Binding {
        let (name, value) = (node.token(0).span, value.span());
        let span = Span::new(name.start, value.end.max(name.end));
        Binding { name: self.symbol(node, 0), span, value, scope: self.scope }
    }

    /// Where a `defvar` of this name stands in the innermost scope.
    pub(super) fn defvar_here(&self, name: ValueId) -> Option<Span> {
        let index = self.eval.store.local(name)? as usize;
        let local = self.locals.all[index];
        (index >= self.locals.block? && local.kind == Kind::Defvar).then_some(local.span)
    }

    pub(super) fn is_bound(&self, name: ValueId) -> bool {
        self.eval
            .store
            .local(name)
            .is_some_and(|index| self.locals.all[index as usize].kind == Kind::Bound)
    }

    /// A name's meaning, short of the globals. In a record its own `defvar`s come first, then
    /// its fields; but within a `!foreach` or its kin, fields and template arguments lead.
    #[inline]
    pub(super) fn look_up(&mut self, name: ValueId) -> Option<ValueId> {
        let index = self.eval.store.local(name).map(|index| index as usize);
        let mut local = index.map(|index| self.locals.all[index]);
        let Some(record) = &self.record else { return local.map(|local| local.value) };
        if let Some(own) =
            local.filter(|own| own.kind != Kind::Parameter && index >= Some(record.first_local))
        {
            let is_in_binder = self.locals.all.last().is_some_and(|last| last.kind == Kind::Bound);
            if own.kind == Kind::Bound || !is_in_binder {
                return Some(own.value);
            }
            let hidden = own.hidden.map(|hidden| self.locals.all[hidden as usize]);
            local = hidden.filter(|hidden| hidden.kind == Kind::Parameter).or(local);
        }
        let (layout, store) = (self.body().layout, &mut self.eval.store);
        match store.layouts.slot(layout, name) {
            Some(slot) => Some(store.variable(name, store.layouts.field(layout, slot).ty)),
            None => local.map(|local| local.value),
        }
    }

    /// A name as a value. A def may mention itself, as a cast that waits until it is finished.
    #[inline]
    pub(super) fn identifier(&mut self, name: ValueId, node: Node<'_>) -> EvalResult<ValueId> {
        if let Some(value) = self.look_up(name).or_else(|| self.eval.store.global(name)) {
            return Ok(value);
        }
        match self.record.as_ref().map(|record| &record.target) {
            Some(Target::Def(draft)) if draft.name == name && self.multiclass.is_none() => {
                let ty = self.eval.store.parents_type(draft.body.parents);
                Ok(self.eval.store.compound(Op::Cast, ty, &[name]))
            }
            _ => Err(self.unknown_name(name, node.token(0).span)),
        }
    }

    #[cold]
    fn unknown_name(&mut self, name: ValueId, span: Span) -> Raised {
        if self.eval.is_poisoned(name) {
            return Raised;
        }
        let (store, text) = (&self.eval.store, self.text(name));
        let fields = store
            .layouts
            .fields(self.record.as_ref().map(|_| self.body().layout).unwrap_or_default());
        let near = self
            .locals
            .all
            .iter()
            .map(|local| local.name)
            .chain(fields.iter().map(|field| field.name));
        let far = store
            .finished
            .iter()
            .map(|&def| store.def(def).name)
            .chain(store.history.globals.keys().copied());
        let help = if store.class_named(name).is_some() {
            Some(format!("`{text}` is a class; `{text}<...>` makes a record of it"))
        } else {
            nearest(text, near.map(|name| store.str_of(name)))
                .or_else(|| nearest(text, far.map(|name| store.str_of(name))))
                .map(|meant| format!("did you mean `{meant}`?"))
        };
        let diagnostic = Diagnostic::new(UNKNOWN_NAME, format!("`{text}` is not defined")).at(span);
        self.eval.store.steps += 16 * self.eval.store.finished.len() as u64;
        self.eval.reporter.raise(
            diagnostic.help(help.unwrap_or("a name must be defined before it is used".into())),
        )
    }

    pub(super) fn defvar(&mut self, node: Node<'_>) -> EvalResult<()> {
        let (name, span) = (self.symbol(node, 0), node.token(0).span);
        if let Some(earlier) = self.defvar_here(name) {
            return Err(self.redefined(name, span, Some(earlier)));
        } else if self.has_field(name) {
            return Err(self.fail(
                REDEFINITION,
                span,
                format!("`{}` is a field already", self.text(name)),
            ));
        } else if self.locals.block.is_none() {
            self.check_new_global(name, span)?;
        }
        let value =
            self.any_value(node.first()).inspect_err(|_| self.eval.poison_name(name, true))?;
        let binding = self.binding(node, node.first());
        if self.locals.block.is_none() {
            self.eval.store.set_global(name, value);
            self.eval.store.history.globals.insert(name, binding);
        } else {
            self.add_local(name, value, Kind::Defvar, span);
            self.scope.variables = self.eval.store.history.bind(binding);
        }
        Ok(())
    }

    pub(super) fn check_new_global(&mut self, name: ValueId, span: Span) -> EvalResult<()> {
        let store = &self.eval.store;
        if store.global(name).is_none() {
            return Ok(());
        }
        let def = store.def_named(name).map(|def| store.history.place(store.def(def).origin));
        Err(self.redefined(
            name,
            span,
            def.or(store.history.globals.get(&name).map(|binding| binding.span)),
        ))
    }

    #[cold]
    pub(super) fn redefined(&mut self, name: ValueId, span: Span, earlier: Option<Span>) -> Raised {
        let diagnostic =
            Diagnostic::new(REDEFINITION, format!("`{}` is defined twice", self.text(name)))
                .at(span);
        self.eval.reporter.raise(earlier.into_iter().fold(diagnostic, |diagnostic, earlier| {
            diagnostic.label(earlier, "first defined here")
        }))
    }
}
