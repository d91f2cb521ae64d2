//! From syntax to values and records: names are looked up, types checked, statements run.

use alloc::vec::Vec;

use super::{
    Limits,
    eval::{Entry, EvalResult, Evaluator, Owner, Raised},
    limits::Limit,
    store::{Parameter, Scope, TypeId, ValueId},
    syntax::{Batch, Node, Nodes},
};
use crate::{
    diag::{Code, Diagnostic, Span},
    util::hash::{HashMap, HashSet},
};

mod arguments;
mod binders;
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
    /// By symbol, its string.
    symbols: Vec<ValueId>,
    locals: scope::Locals,
    /// The bindings around the current text, for diagnostics.
    scope: Scope,
    /// The class or def whose text this is.
    record: Option<records::OpenRecord>,
    owner: Owner,
    multiclasses: Vec<Multiclass>,
    multiclass_names: HashMap<ValueId, usize>,
    /// The multiclass whose text this is.
    multiclass: Option<usize>,
    /// The entries so far of each `foreach` and `if` around the current text.
    loops: Vec<Vec<Entry>>,
    lets: Vec<statements::Let>,
    aliases: HashMap<ValueId, TypeId>,
    /// The classes and multiclasses with mistakes. What uses one fails without a message.
    broken: HashSet<ValueId>,
    failures: usize,
}

struct Multiclass {
    name: ValueId,
    /// `Multiclass::NAME`.
    own_name: ValueId,
    parameters: Vec<Parameter>,
    entries: Vec<Entry>,
    span: Span,
}

impl Lowerer {
    pub(super) fn new(limits: Limits) -> Self {
        Self {
            eval: Evaluator::new(limits),
            symbols: Vec::new(),
            locals: scope::Locals::default(),
            scope: Scope::default(),
            record: None,
            owner: Owner::None,
            multiclasses: Vec::new(),
            multiclass_names: HashMap::default(),
            multiclass: None,
            loops: Vec::new(),
            lets: Vec::new(),
            aliases: HashMap::default(),
            broken: HashSet::default(),
            failures: 0,
        }
    }

    /// Runs a batch of statements, and tells whether there is any point in more.
    pub(super) fn run(&mut self, batch: &Batch) -> bool {
        for symbol in 0..batch.new_symbols.len() {
            self.symbols.push(self.eval.store.string(batch.new_symbols.get(symbol)));
        }
        self.each(batch.tree.roots(), Self::statement).is_ok()
    }

    /// Runs statements, or the items of a body. It goes on after a mistake, unless that was
    /// one too many or passed a limit.
    fn each<'t>(
        &mut self,
        nodes: Nodes<'t>,
        run: fn(&mut Self, Node<'t>) -> EvalResult<()>,
    ) -> EvalResult<()> {
        for node in nodes {
            let base = self.eval.stack.len();
            if run(self, node).and_then(|()| self.eval.spend(16)).is_err() {
                self.failures += 1;
                self.eval.stack.truncate(base);
                self.eval.reporter.place(node.token(0).span);
                self.eval.reporter.report();
            }
            if self.eval.reporter.is_fatal
                || self.eval.reporter.errors > self.eval.limits.get(Limit::Errors)
            {
                return Err(Raised);
            }
        }
        Ok(())
    }

    /// The text of a token that is a name or a string.
    #[inline(always)]
    fn symbol(&self, node: Node<'_>, token: i32) -> ValueId {
        self.symbols[node.token(token).value as usize]
    }

    fn text(&self, name: ValueId) -> &str {
        self.eval.store.str_of(name)
    }

    #[cold]
    fn fail(
        &mut self,
        code: Code,
        span: Span,
        message: impl Into<alloc::string::String>,
    ) -> Raised {
        self.eval.reporter.raise(Diagnostic::new(code, message).at(span))
    }

    /// Places an error that came from the evaluator at a node.
    #[inline(always)]
    fn at<T>(&mut self, node: Node<'_>, result: EvalResult<T>) -> EvalResult<T> {
        result.map_err(|Raised| self.eval.reporter.place(node.span()))
    }

    fn with_owner<T>(&mut self, owner: Owner, run: impl FnOnce(&mut Self) -> T) -> T {
        let before = core::mem::replace(&mut self.owner, owner);
        let result = run(self);
        self.owner = before;
        result
    }
}
