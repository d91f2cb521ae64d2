//! From syntax to values and records: names are looked up, types checked, statements run. It has
//! never heard of tokens, and reads the text only through the views in [`ast`].
//!
//! As in llvm-tblgen, there is one pass: each statement is evaluated as it is read. The order in
//! which the parts of a statement are lowered can be seen, in the numbers of anonymous records and
//! in which error comes first.

use alloc::{string::String, sync::Arc, vec::Vec};
use core::mem;

use self::{
    multiclasses::{Multiclass, MulticlassId},
    records::OpenRecord,
    scope::Locals,
};
use super::{
    Editor, Limits,
    eval::{Entry, EvalResult, Evaluator, Owner, Raised},
    index::Index,
    limits::Limit,
    op::Op,
    store::{Scope, TypeId, ValueId},
    syntax::{Batch, Symbol, ast},
};
use crate::{
    diag::{Code, Diagnostic, Span},
    util::{
        hash::{HashMap, HashSet},
        ids::IdVec,
    },
};

mod arguments;
mod fields;
mod indexing;
mod literals;
mod multiclasses;
mod operators;
mod ranges;
mod records;
mod scope;
mod statements;
mod types;
mod values;

pub(super) struct Lowerer {
    pub(super) eval: Evaluator,
    /// Only an editor has one made.
    pub(super) index: Option<Index>,
    /// The lexer's texts, as strings of the store.
    strings: IdVec<Symbol, ValueId>,

    // What has been defined, besides the classes and defs in the store.
    multiclasses: IdVec<MulticlassId, Multiclass>,
    multiclass_names: HashMap<ValueId, MulticlassId>,
    /// Each `deftype`. They are global wherever they stand (deftype-aliases.td).
    aliases: HashMap<ValueId, TypeId>,

    // What surrounds the current text.
    locals: Locals,
    /// The same bindings as they were written, for tracing.
    scope: Scope,
    record: Option<OpenRecord>,
    multiclass: Option<MulticlassId>,
    /// The entries so far of each `foreach` and `if`.
    loops: Vec<Vec<Entry>>,
    lets: Vec<fields::OuterLet>,
    owner: Owner,

    // What has gone wrong.
    /// The classes, multiclasses and types with mistakes. What uses one fails without a message.
    broken: HashSet<ValueId>,
    /// How many statements and items have failed, with or without a message.
    failures: usize,
}

impl Lowerer {
    pub(super) fn new(limits: Limits, editor: Option<Arc<dyn Editor>>) -> Self {
        Self {
            index: editor.is_some().then(Index::default),
            eval: Evaluator::new(limits, editor),
            strings: IdVec::default(),
            multiclasses: IdVec::default(),
            multiclass_names: HashMap::default(),
            aliases: HashMap::default(),
            locals: Locals::default(),
            scope: Scope::default(),
            record: None,
            multiclass: None,
            loops: Vec::new(),
            lets: Vec::new(),
            owner: Owner::None,
            broken: HashSet::default(),
            failures: 0,
        }
    }

    /// Runs a batch of statements, and tells whether there is any point in more.
    pub(super) fn run(&mut self, batch: &Batch) -> bool {
        let are_utf8 = batch.are_symbols_utf8;
        for text in batch.new_symbols() {
            self.strings.as_vec_mut().push(self.eval.store.trusted_string(text, are_utf8));
        }
        self.eval.reporter.is_muted |= batch.is_guess;
        self.statements(batch.statements()).is_ok()
    }

    /// Runs a statement or an item of a body, and reports its error, at `anchor` if that has no
    /// place. It fails only if nothing more should be run: a limit was passed, or there are too
    /// many errors.
    #[inline]
    fn recovering(
        &mut self,
        anchor: impl FnOnce() -> Span,
        run: impl FnOnce(&mut Self) -> EvalResult<()>,
    ) -> EvalResult<()> {
        let stack_len = self.eval.stack.len();
        if run(self).and_then(|()| self.eval.spend(16)).is_err() {
            self.failures += 1;
            // A failure leaves behind the operands of the values that were being built.
            self.eval.stack.truncate(stack_len);
            self.eval.reporter.place(anchor());
            self.eval.reporter.report();
        }
        debug_assert_eq!(self.eval.stack.len(), stack_len, "each value takes its operands off");
        let reporter = &mut self.eval.reporter;
        if reporter.is_fatal || reporter.errors > self.eval.limits.get(Limit::Errors) {
            // An editor still wants the names of the rest.
            if reporter.is_fatal || self.index.is_none() {
                return Err(Raised);
            }
            reporter.is_muted = true;
        }
        Ok(())
    }

    /// A name as a string of the store.
    #[inline(always)]
    fn name(&self, name: ast::Name) -> ValueId {
        self.strings[name.symbol]
    }

    fn text(&self, string: ValueId) -> &str {
        self.eval.store.str_of(string)
    }

    /// An operator's value: folded if its operands allow, and otherwise left to wait for them.
    #[inline(always)]
    fn apply(&mut self, op: Op, ty: TypeId, operands: &[ValueId]) -> EvalResult<ValueId> {
        self.eval.apply(op, ty, operands, self.owner, false)
    }

    fn with_owner<T>(&mut self, owner: Owner, run: impl FnOnce(&mut Self) -> T) -> T {
        let before = mem::replace(&mut self.owner, owner);
        let result = run(self);
        self.owner = before;
        result
    }

    #[cold]
    fn raise(&mut self, error: Diagnostic) -> Raised {
        self.eval.reporter.raise(error)
    }

    #[cold]
    fn fail(&mut self, code: Code, span: Span, message: impl Into<String>) -> Raised {
        self.raise(Diagnostic::new(code, message).at(span))
    }

    /// Gives a place to the error that the evaluator raised, unless it has one.
    #[cold]
    fn place(&mut self, span: Span) -> Raised {
        self.eval.reporter.place(span)
    }
}
