//! Statements, and those of them that hold others: `let`, `foreach`, `if` and `defset`.

use alloc::{format, vec, vec::Vec};

use super::{Lowerer, scope::LocalKind};
use crate::{
    diag::Span,
    lang::{
        codes::{MISPLACED_STATEMENT, TYPE_MISMATCH},
        eval::{Defset, Entry, EvalResult, Loop, Owner, Raised},
        index::SymbolKind,
        op::Op,
        store::{Check, TypeId, ValueId},
        syntax::ast::{self, LoopSource, SimpleValue, Statement},
    },
};

impl Lowerer {
    /// Runs statements, and goes on after those that fail.
    pub(super) fn statements<'t>(
        &mut self,
        statements: impl Iterator<Item = Statement<'t>>,
    ) -> EvalResult<()> {
        for statement in statements {
            self.recovering(|| statement.anchor(), |this| this.statement(statement))?;
        }
        Ok(())
    }

    pub(super) fn statement(&mut self, statement: Statement<'_>) -> EvalResult<()> {
        debug_assert!(
            self.record.is_none() && self.owner == Owner::None,
            "no body holds a statement"
        );
        self.eval.check_stack()?;
        self.check_placement(statement)?;
        let poison = |this: &mut Self| this.poison_records(statement);
        match statement {
            Statement::Def(def) => self.def(def).inspect_err(|_| poison(self)),
            Statement::Defm(defm) => self.defm(defm).inspect_err(|_| poison(self)),
            Statement::Class(class) => self.class(class),
            Statement::Multiclass(multiclass) => self.multiclass(multiclass),
            Statement::Let(outer) => self.let_statement(outer),
            Statement::Foreach(foreach) => self.foreach(foreach).inspect_err(|_| poison(self)),
            Statement::If(branching) => self.if_statement(branching).inspect_err(|_| poison(self)),
            Statement::Defset(defset) => self.defset(defset),
            Statement::Deftype(deftype) => self.deftype(deftype),
            Statement::Defvar(defvar) => self.defvar(defvar),
            Statement::Assert(assert) => {
                let check = self.assert(assert)?;
                self.add_entry(Entry::Check(check))
            }
            Statement::Dump(dump) => {
                let mut check = self.dump(dump)?;
                // No record will be finished around it, so what waits for that is folded here.
                check.message = self.eval.refold(check.message, Owner::None, true)?;
                self.add_entry(Entry::Check(check))
            }
        }
    }

    /// Multiclasses and loops are expanded by copying records, so they hold no other definition.
    fn check_placement(&mut self, statement: Statement<'_>) -> EvalResult<()> {
        let around = match self.multiclass {
            Some(_) => "a multiclass",
            None if !self.loops.is_empty() => "a `foreach` or an `if`",
            None => return Ok(()),
        };
        let (keyword, name) = match statement {
            Statement::Class(class) => ("class", Some(class.name())),
            Statement::Multiclass(multiclass) => ("multiclass", Some(multiclass.name())),
            Statement::Defset(_) if self.multiclass.is_some() => ("defset", None),
            _ => return Ok(()),
        };
        Err(self.misplaced(statement, keyword, name, around))
    }

    /// `name` is the class, multiclass or type that the statement would have defined.
    #[cold]
    pub(super) fn misplaced(
        &mut self,
        statement: Statement<'_>,
        keyword: &str,
        name: Option<ast::Name>,
        around: &str,
    ) -> Raised {
        if let Some(name) = name {
            self.broken.insert(self.name(name));
        }
        let message = format!("a `{keyword}` cannot stand inside {around}");
        self.fail(MISPLACED_STATEMENT, statement.keyword_span(), message)
    }

    /// Notes that the records of a failed statement are missing, so that using one is no further
    /// error.
    #[cold]
    fn poison_records(&mut self, failed: Statement<'_>) {
        // There the whole multiclass is marked as broken.
        if self.multiclass.is_some() {
            return;
        }
        let mut pending = vec![failed];
        while let Some(statement) = pending.pop() {
            match statement {
                Statement::Def(def) => {
                    if let Some(name) = def.name() {
                        self.poison_record_name(Some(name), name.is_one_token());
                    }
                }
                Statement::Defm(defm) => self.poison_record_name(defm.name(), false),
                Statement::Let(outer) => pending.extend(outer.body().statements()),
                Statement::Foreach(foreach) => pending.extend(foreach.body().statements()),
                Statement::If(branching) => {
                    pending.extend(branching.branches().flat_map(ast::Block::statements));
                }
                _ => {}
            }
        }
    }

    /// Of a name that is pasted together only the start is known, and of a computed one nothing.
    fn poison_record_name(&mut self, written: Option<ast::Value<'_>>, is_whole: bool) {
        let start = match written.map(ast::Value::simple) {
            Some(SimpleValue::Identifier(name)) => Some(self.name(name)),
            Some(SimpleValue::Instance(instance)) => Some(self.name(instance.name())),
            Some(SimpleValue::String(strings)) => Some(self.strings[strings.first().symbol]),
            _ => None,
        };
        match start.filter(|&start| self.local_named(start).is_none()) {
            Some(start) => self.eval.poison_name(start, is_whole),
            None => {
                let part_of_every_name = self.eval.store.string(b"");
                self.eval.poison_name(part_of_every_name, false);
            }
        }
    }

    /// Hands an entry to the loop or multiclass around it, or else runs it.
    pub(super) fn add_entry(&mut self, entry: Entry) -> EvalResult<()> {
        if let Some(entries) = self.loops.last_mut() {
            return self.eval.keep(entry, entries);
        }
        let multiclass = self.multiclass.map(|id| &mut self.multiclasses[id].entries);
        match (entry, multiclass) {
            // Even in a multiclass, a loop is unrolled as soon as its list is known.
            (Entry::Loop(looped), sink) => self.eval.run_loop(&looped, sink),
            (entry, Some(entries)) => self.eval.keep(entry, entries),
            (Entry::Check(check), None) => self.eval.run_check(&check, None),
            (Entry::Record(draft), None) => self.eval.finish(draft),
        }
    }

    pub(super) fn assert(&mut self, assert: ast::Assert<'_>) -> EvalResult<Check> {
        let condition = self.any_value(assert.condition())?;
        let message = self.any_value(assert.message())?;
        Ok(Check { condition: Some(condition), message, span: assert.condition().span() })
    }

    pub(super) fn dump(&mut self, dump: ast::Dump<'_>) -> EvalResult<Check> {
        let mut message = self.any_value(dump.message())?;
        // `dump record;` is short for `dump !repr(record);` (dump-statement.td).
        if self.eval.store.op(message) == Op::Def {
            message = self.apply(Op::Repr, TypeId::STRING, &[message])?;
        }
        Ok(Check { condition: None, message, span: dump.message().span() })
    }

    fn let_statement(&mut self, statement: ast::Let<'_>) -> EvalResult<()> {
        let (lets_before, traced_before) = (self.lets.len(), self.scope.lets);
        let body = statement.body();
        let result = match statement.items().try_for_each(|item| self.push_outer_let(item)) {
            // Only braces open a scope, so `let ... in defvar x = 1;` defines `x` outside
            // (let-without-braces.td).
            Ok(()) if body.has_braces() => self.scoped(|this| this.statements(body.statements())),
            Ok(()) => self.statements(body.statements()),
            Err(Raised) => {
                self.poison_records(Statement::Let(statement));
                Err(Raised)
            }
        };
        self.lets.truncate(lets_before);
        self.scope.lets = traced_before;
        result
    }

    /// The body is read once, with the variable unknown. Its entries are then copied for each
    /// element.
    fn foreach(&mut self, foreach: ast::Foreach<'_>) -> EvalResult<()> {
        let (written, source) = (foreach.variable(), foreach.source());
        let list = self.loop_list(source)?;
        let (name, store) = (self.name(written), &mut self.eval.store);
        let element = store.element_type(store.type_of(list)).expect("a loop runs over a list");
        let variable = store.variable(name, element);
        self.read_loop(Some(variable), list, source.span(), |this| {
            this.add_local(name, variable, LocalKind::LoopVariable, written.span);
            this.index_declaration(written, SymbolKind::Variable, variable);
            let binding = this.binding(written, source.span());
            this.scope.variables = this.eval.store.history.bind(binding);
            this.statements(foreach.body().statements())
        })
    }

    fn loop_list(&mut self, source: LoopSource<'_>) -> EvalResult<ValueId> {
        let numbers = match source {
            LoopSource::Ranges(ranges) => self.ranges(ranges.ranges())?,
            LoopSource::Range(range) => {
                let start = self.any_value(range.start())?;
                let ty = self.eval.store.type_of(start);
                // One `int` alone is a range of one (foreach-ranges.td).
                if range.end().is_none() && ty != TypeId::INT {
                    return match self.eval.store.element_type(ty) {
                        Some(_) => Ok(start),
                        None => Err(self.mismatch(range.span(), "a list or a range", start)),
                    };
                }
                let mut numbers = Vec::new();
                self.push_range(range, start, &mut numbers)?;
                numbers
            }
        };
        let store = &mut self.eval.store;
        let elements: Vec<ValueId> = numbers.into_iter().map(|number| store.int(number)).collect();
        Ok(store.list(TypeId::INT, &elements))
    }

    /// As in llvm-tblgen, each branch is a loop that runs once or never. So both are read, and an
    /// anonymous `def` takes a number even in the one that is not taken (anonymous-numbering.td).
    fn if_statement(&mut self, statement: ast::If<'_>) -> EvalResult<()> {
        let condition = self.any_value(statement.condition())?;
        let once = self.eval.store.list(TypeId::BIT, &[ValueId::ONE_BIT]);
        let never = self.eval.store.list(TypeId::BIT, &[]);
        let ty = self.eval.store.type_of(once);
        let choices = [[condition, once, never], [condition, never, once]];
        for (branch, operands) in statement.branches().zip(choices) {
            let list = self.apply(Op::If, ty, &operands)?;
            let span = statement.condition().span();
            self.read_loop(None, list, span, |this| this.statements(branch.statements()))?;
        }
        Ok(())
    }

    /// Collects the entries that `body` makes into a loop, and adds that as an entry.
    fn read_loop(
        &mut self,
        variable: Option<ValueId>,
        list: ValueId,
        span: Span,
        body: impl FnOnce(&mut Self) -> EvalResult<()>,
    ) -> EvalResult<()> {
        let held_before = self.eval.held_bytes;
        self.loops.push(Vec::new());
        let result = self.scoped(body);
        let entries = self.loops.pop().expect("inner loops pop only their own entries");
        // The outermost loop is about to be run, and its entries dropped.
        if self.loops.is_empty() {
            self.eval.held_bytes = held_before;
        }
        result?;
        self.add_entry(Entry::Loop(Loop { variable, list, entries, span }))
    }

    /// Its braces open no scope (defset-scopes.td).
    fn defset(&mut self, defset: ast::Defset<'_>) -> EvalResult<()> {
        let (name, type_span) = (self.name(defset.name()), defset.ty().span());
        let ty = self.ty(defset.ty())?;
        let Some(element) = self.eval.store.element_type(ty) else {
            let message = "the type of a `defset` must be a list";
            return Err(self.fail(TYPE_MISMATCH, type_span, message));
        };
        self.check_new_global(defset.name())?;
        self.eval.defsets.push(Defset { element, span: type_span, members: Vec::new() });
        let result = self.statements(defset.body().statements());
        let Defset { members, .. } = self.eval.defsets.pop().expect("it was pushed above");
        let list = self.eval.store.compound(Op::List, ty, &members);
        // A def in the body may have taken the name, and keeps it.
        if self.eval.store.global(name).is_none() {
            self.eval.store.set_global(name, list);
        }
        self.index_global(defset.name(), SymbolKind::Variable, list);
        result
    }
}
