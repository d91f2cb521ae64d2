//! What a name means where it is written.
//!
//! The locals are one stack. The store keeps with each name the innermost local that has it, and
//! each local keeps the one that it hides, so a look-up searches nothing.

use alloc::format;

use super::{
    Lowerer,
    records::{OpenRecord, RecordKind},
};
use crate::{
    diag::{Diagnostic, Span, nearest},
    lang::{
        codes::{REDEFINITION, UNKNOWN_NAME},
        eval::{EvalResult, Raised},
        index::{Meaning, SymbolKind},
        op::{LetMode, Op},
        store::{Binding, ValueId},
        syntax::{self, ast},
    },
    util::ids::{IdVec, table_ids},
};

table_ids! {
    /// Of two locals, the inner has the greater id.
    pub(super) struct LocalId;
}

#[derive(Default)]
pub(super) struct Locals {
    stack: IdVec<LocalId, Local>,
    /// The first of the innermost scope. `None` at the top level, where a `defvar` is global.
    scope_start: Option<LocalId>,
}

#[derive(Clone, Copy)]
struct Local {
    name: ValueId,
    value: ValueId,
    kind: LocalKind,
    /// The local of the same name that it hides.
    hidden: Option<LocalId>,
    span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LocalKind {
    Defvar,
    /// The variable of a `foreach`.
    LoopVariable,
    /// A template argument of a multiclass, or its `NAME`.
    MulticlassParameter,
    /// A template argument of the open class, or its `NAME`.
    ClassParameter,
    /// The variable of a `!foreach`, `!filter` or `!foldl`.
    OperatorVariable,
}

impl Local {
    fn meaning(&self) -> Meaning {
        let is_parameter =
            matches!(self.kind, LocalKind::ClassParameter | LocalKind::MulticlassParameter);
        let kind = if is_parameter { SymbolKind::Parameter } else { SymbolKind::Variable };
        Meaning::Declared(kind, self.span)
    }
}

impl Locals {
    pub(super) fn next_id(&self) -> LocalId {
        self.stack.next_id()
    }
}

impl Lowerer {
    /// A name as a value.
    #[inline]
    pub(super) fn identifier(&mut self, written: ast::Name) -> EvalResult<ValueId> {
        let name = self.name(written);
        if let Some(value) = self.local_or_field(written) {
            return Ok(value);
        }
        if let Some(value) = self.eval.store.global(name) {
            self.index_use(written, |this| this.global_meaning(name));
            return Ok(value);
        }
        // A def may name itself. That is a cast, which waits until the def is finished
        // (self-reference.td).
        if let Some(OpenRecord { kind: RecordKind::Def(draft), .. }) = &self.record
            && draft.name == name
            && self.multiclass.is_none()
        {
            let ty = self.eval.store.parents_type(draft.body.parents);
            self.index_use(written, |_| Some(Meaning::Def));
            return Ok(self.eval.store.compound(Op::Cast, ty, &[name]));
        }
        Err(self.unknown_name(name, written.span))
    }

    /// A name's meaning, short of the globals. In a record, its own `defvar`s come first, then its
    /// fields, then its template arguments, then what is around it (defvar-scopes.td).
    ///
    /// Within a `!foreach` or its kin, llvm-tblgen looks at the record once more, before the
    /// scope of its body. So there fields and template arguments hide the record's `defvar`s
    /// (defvar-within-operator.td).
    #[inline]
    pub(super) fn local_or_field(&mut self, written: ast::Name) -> Option<ValueId> {
        let (name, locals) = (self.name(written), &self.locals.stack);
        let mut innermost = self.local_named(name);
        let Some(record) = &self.record else {
            return innermost.map(|id| self.use_local(written, id));
        };
        if let Some(id) = innermost
            && id >= record.first_local
            && locals[id].kind != LocalKind::ClassParameter
        {
            let is_variable = |local: &Local| local.kind == LocalKind::OperatorVariable;
            let is_in_operator = locals.last().is_some_and(is_variable);
            if is_variable(&locals[id]) || !is_in_operator {
                return Some(self.use_local(written, id));
            }
            let is_parameter = |&id: &LocalId| locals[id].kind == LocalKind::ClassParameter;
            innermost = locals[id].hidden.filter(is_parameter).or(innermost);
        }
        let (layout, store) = (self.body().layout, &self.eval.store);
        let Some(slot) = store.slot_if_field(layout, name) else {
            return innermost.map(|id| self.use_local(written, id));
        };
        let ty = store.layouts.field(layout, slot).ty;
        self.index_use(written, Self::own_field);
        Some(self.eval.store.variable(name, ty))
    }

    #[inline(always)]
    fn use_local(&mut self, written: ast::Name, id: LocalId) -> ValueId {
        self.index_use(written, |this| Some(this.locals.stack[id].meaning()));
        self.locals.stack[id].value
    }

    pub(super) fn defvar(&mut self, defvar: ast::Defvar<'_>) -> EvalResult<()> {
        let (written, name) = (defvar.name(), self.name(defvar.name()));
        let is_global = self.locals.scope_start.is_none();
        if let Some(earlier) = self.defvar_in_scope(name) {
            return Err(self.redefined(written, Some(earlier)));
        }
        if self.has_field(name) {
            let message = format!("`{}` is a field already", self.text(name));
            return Err(self.fail(REDEFINITION, written.span, message));
        }
        if is_global {
            self.check_new_global(written)?;
        }
        let value =
            self.any_value(defvar.value()).inspect_err(|_| self.eval.poison_name(name, true))?;
        let binding = self.binding(written, defvar.value().span());
        if is_global {
            self.eval.store.set_global(name, value);
            self.eval.store.history.globals.insert(name, binding);
            self.index_global(written, SymbolKind::Variable, value);
        } else {
            self.add_local(name, value, LocalKind::Defvar, written.span);
            self.index_declaration(written, SymbolKind::Variable, value);
            self.scope.variables = self.eval.store.history.bind(binding);
        }
        Ok(())
    }

    /// Runs something in a scope of its own.
    #[inline]
    pub(super) fn scoped<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let (start, traced) = (self.locals.next_id(), self.scope);
        let outer_start = self.locals.scope_start.replace(start);
        let result = run(self);
        while self.locals.next_id() > start
            && let Some(local) = self.locals.stack.as_vec_mut().pop()
        {
            self.eval.store.set_local(local.name, local.hidden.map(|hidden| hidden.0));
        }
        (self.locals.scope_start, self.scope) = (outer_start, traced);
        result
    }

    pub(super) fn add_local(&mut self, name: ValueId, value: ValueId, kind: LocalKind, span: Span) {
        debug_assert!(self.locals.scope_start.is_some(), "only a scope's end removes a local");
        let hidden = self.local_named(name);
        let id = self.locals.stack.push(Local { name, value, kind, hidden, span });
        self.eval.store.set_local(name, Some(id.0));
    }

    /// The innermost local of this name.
    #[inline(always)]
    pub(super) fn local_named(&self, name: ValueId) -> Option<LocalId> {
        self.eval.store.local(name).map(LocalId)
    }

    /// What tracing needs to know of `name = value`.
    pub(super) fn binding(&self, name: ast::Name, value: Span) -> Binding {
        let span = syntax::join(name.span, value);
        Binding { name: self.name(name), mode: LetMode::Replace, span, value, scope: self.scope }
    }

    /// Where a `defvar` of this name stands in the innermost scope.
    pub(super) fn defvar_in_scope(&self, name: ValueId) -> Option<Span> {
        let id = self.local_named(name)?;
        let local = &self.locals.stack[id];
        (id >= self.locals.scope_start? && local.kind == LocalKind::Defvar).then_some(local.span)
    }

    pub(super) fn is_operator_variable(&self, name: ValueId) -> bool {
        let local = self.local_named(name);
        local.is_some_and(|id| self.locals.stack[id].kind == LocalKind::OperatorVariable)
    }

    /// Defs, defsets and the outermost `defvar`s share their names.
    pub(super) fn check_new_global(&mut self, written: ast::Name) -> EvalResult<()> {
        let (name, store) = (self.name(written), &self.eval.store);
        if store.global(name).is_none() {
            return Ok(());
        }
        let def = store.def_named(name).map(|def| store.history.place(store.def(def).origin));
        let defvar = store.history.globals.get(&name).map(|binding| binding.span);
        Err(self.redefined(written, def.or(defvar)))
    }

    #[cold]
    pub(super) fn redefined(&mut self, name: ast::Name, earlier: Option<Span>) -> Raised {
        let message = format!("`{}` is defined twice", self.text(self.name(name)));
        let error = Diagnostic::new(REDEFINITION, message).at(name.span);
        self.raise(match earlier {
            Some(earlier) => error.label(earlier, "first defined here"),
            None => error,
        })
    }

    #[cold]
    fn unknown_name(&mut self, name: ValueId, span: Span) -> Raised {
        if self.eval.reporter.is_muted || self.eval.is_poisoned(name) {
            return Raised;
        }
        // The search for a similar name visits every def.
        self.eval.store.steps += 16 * self.eval.store.finished.len() as u64;
        let text = self.text(name);
        let error = Diagnostic::new(UNKNOWN_NAME, format!("`{text}` is not defined")).at(span);
        let error = if self.eval.store.class_named(name).is_some() {
            error.help(format!("`{text}` is a class; `{text}<...>` makes a record of it"))
        } else {
            let meant = self.similar_name(text);
            // A def may be named `"a.b"`, which cannot be written here.
            error.suggest(meant.is_some_and(syntax::is_identifier).then_some(span), meant)
        };
        self.raise(error.or_help("a name must be defined before it is used"))
    }

    /// A local or a field is preferred to a global that is more alike.
    fn similar_name(&self, typed: &str) -> Option<&str> {
        let store = &self.eval.store;
        let locals = self.locals.stack.iter().map(|local| local.name);
        let fields = store.layouts.fields(self.body().layout).iter().map(|field| field.name);
        let defs = store.finished.iter().map(|&def| store.def(def).name);
        let defvars = store.history.globals.keys().copied();
        nearest(typed, locals.chain(fields).map(|name| store.str_of(name)))
            .or_else(|| nearest(typed, defs.chain(defvars).map(|name| store.str_of(name))))
    }
}
