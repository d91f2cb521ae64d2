//! Statements, and those of them that hold others: `let`, `foreach`, `if` and `defset`.

use alloc::{format, vec::Vec};

use super::{Lowerer, scope::Kind};
use crate::{
    diag::Span,
    lang::{
        codes::{MISPLACED_STATEMENT, TYPE_MISMATCH},
        eval::{Defset, Entry, EvalResult, Evaluator, Loop, Owner, Raised},
        op::Op,
        store::{Body, Check, TypeId, ValueId},
        syntax::{Node, Nodes, Rule, kind},
    },
};

/// `let name = value in`, around the current text.
pub(super) struct Let {
    name: ValueId,
    bits: Vec<u32>,
    value: ValueId,
    name_span: Span,
    value_span: Span,
}

impl Let {
    #[inline]
    pub(super) fn apply(&self, eval: &mut Evaluator, body: &mut Body) -> EvalResult<()> {
        eval.store.steps += 4;
        let slot = eval
            .slot(body.layout, self.name)
            .map_err(|Raised| eval.reporter.place(self.name_span))?;
        eval.assign(body, slot, &self.bits, self.value)
            .map_err(|Raised| eval.reporter.place(self.value_span))
    }
}

impl Lowerer {
    pub(super) fn statement(&mut self, node: Node<'_>) -> EvalResult<()> {
        let (in_multiclass, in_loop) = (self.multiclass.is_some(), !self.loops.is_empty());
        let place = if in_multiclass { "a multiclass" } else { "a `foreach` or an `if`" };
        match node.rule() {
            Rule::def => self.def(node).inspect_err(|_| self.lose_names(node)),
            Rule::defm => self.defm(node).inspect_err(|_| self.lose_names(node)),
            Rule::let_in => self.let_in(node),
            Rule::class if in_multiclass || in_loop => Err(self.misplaced(node, "class", place)),
            Rule::class => self.class(node),
            Rule::multiclass if in_multiclass || in_loop => {
                Err(self.misplaced(node, "multiclass", place))
            }
            Rule::multiclass => self.multiclass(node),
            Rule::defvar => self.defvar(node),
            Rule::foreach => self.foreach(node).inspect_err(|_| self.lose_names(node)),
            Rule::if_then => self.if_then(node).inspect_err(|_| self.lose_names(node)),
            Rule::defset if in_multiclass => Err(self.misplaced(node, "defset", place)),
            Rule::defset => self.defset(node),
            Rule::deftype => self.deftype(node),
            _ => {
                let mut check = self.check(node)?;
                if check.condition.is_none() {
                    check.message =
                        self.eval.substitute(check.message, &[], 0, Owner::None, true)?;
                }
                self.add_entry(Entry::Check(check))
            }
        }
    }

    #[cold]
    pub(super) fn misplaced(&mut self, node: Node<'_>, keyword: &str, place: &str) -> Raised {
        if node.kind(0) == kind::IDENTIFIER {
            self.broken.insert(self.symbol(node, 0));
        }
        self.fail(
            MISPLACED_STATEMENT,
            node.token(-1).span,
            format!("a `{keyword}` cannot stand inside {place}"),
        )
    }

    /// Notes that the records of a statement that failed are missing, as is each within it.
    #[cold]
    fn lose_names(&mut self, node: Node<'_>) {
        match node.rule() {
            _ if self.multiclass.is_some() => {}
            Rule::def | Rule::defm
                if matches!(node.kind(0), kind::IDENTIFIER | kind::STRING)
                    && self.eval.store.local(self.symbol(node, 0)).is_none() =>
            {
                self.eval.poison_name(
                    self.symbol(node, 0),
                    node.rule() == Rule::def && node.first().width() == 1,
                );
            }
            Rule::def if node.children().next_if(Rule::name).is_none() => {}
            Rule::def | Rule::defm => {
                let any = self.eval.store.string(b"");
                self.eval.poison_name(any, false);
            }
            Rule::foreach | Rule::if_then | Rule::let_in | Rule::block => {
                node.children().for_each(|inner| self.lose_names(inner))
            }
            _ => {}
        }
    }

    /// Hands an entry to the loop or multiclass around it, or else runs it.
    pub(super) fn add_entry(&mut self, entry: Entry) -> EvalResult<()> {
        let multiclass = self.multiclass.map(|index| &mut self.multiclasses[index].entries);
        match (self.loops.last_mut(), entry, multiclass) {
            (Some(entries), entry, _) => self.eval.keep(entry, entries),
            (None, Entry::Loop(looped), sink) => self.eval.run_loop(&looped, sink),
            (None, entry, Some(entries)) => self.eval.keep(entry, entries),
            (None, Entry::Check(check), None) => self.eval.run_check(&check, None),
            (None, Entry::Record(mut draft), None) => self.eval.finish(&mut draft),
        }
    }

    /// An `assert` or a `dump`.
    pub(super) fn check(&mut self, node: Node<'_>) -> EvalResult<Check> {
        let (first, span) = (self.any_value(node.first())?, node.first().span());
        if node.rule() == Rule::assert {
            return Ok(Check {
                condition: Some(first),
                message: self.any_value(node.first().following())?,
                span,
            });
        }
        let is_def = self.eval.store.op(first) == Op::Def;
        let message = if is_def {
            self.eval.apply(Op::Repr, TypeId::STRING, &[first], self.owner, false)?
        } else {
            first
        };
        Ok(Check { condition: None, message, span })
    }

    /// Runs the statement or block that comes next.
    fn nested(&mut self, parts: &mut Nodes<'_>) -> EvalResult<()> {
        match parts.next_if(Rule::block) {
            Some(block) => self.each(block.children(), Self::statement),
            None => self.each(parts.take_one(), Self::statement),
        }
    }

    /// The values see none of each other. Only braces open a scope.
    fn let_in(&mut self, node: Node<'_>) -> EvalResult<()> {
        let (mut parts, mark, outer) = (node.children(), self.lets.len(), self.scope.lets);
        let mut run = || {
            while let Some(item) = parts.next_if(Rule::let_item) {
                self.let_item(item).inspect_err(|_| self.lose_names(node))?;
            }
            match parts.clone().next_if(Rule::block) {
                Some(_) => self.scoped(|this| this.nested(&mut parts)),
                None => self.nested(&mut parts),
            }
        };
        let ran = run();
        self.lets.truncate(mark);
        self.scope.lets = outer;
        ran
    }

    fn let_item(&mut self, item: Node<'_>) -> EvalResult<()> {
        let mut parts = item.children();
        let bits = self.bit_places(&mut parts)?;
        let Some(written) = parts.next() else { return Ok(()) };
        let (name, value) = (self.symbol(item, 0), self.any_value(written)?);
        self.lets.push(Let {
            name,
            bits,
            value,
            name_span: item.token(0).span,
            value_span: written.span(),
        });
        self.scope.lets = self.eval.store.history.bind(self.binding(item, written));
        Ok(())
    }

    fn foreach(&mut self, node: Node<'_>) -> EvalResult<()> {
        let (name, source) = (self.symbol(node, 0), node.first());
        let list = self.loop_list(source)?;
        let element =
            self.eval.store.element_type(self.eval.store.type_of(list)).unwrap_or(TypeId::INT);
        let variable = self.eval.store.variable(name, element);
        let mut parts = node.children();
        parts.next();
        self.open_loop(Some(variable), list, source.span(), |this| {
            this.add_local(name, variable, Kind::Outer, node.token(0).span);
            this.scope.variables = this.eval.store.history.bind(this.binding(node, source));
            this.nested(&mut parts)
        })
    }

    fn loop_list(&mut self, source: Node<'_>) -> EvalResult<ValueId> {
        let mut numbers = Vec::new();
        if source.rule() == Rule::bit_slice {
            numbers = self.ranges(&mut source.children())?;
        } else {
            let first = self.any_value(source.first())?;
            let is_alone = source.width() == source.first().width();
            match self.eval.store.type_of(first) {
                ty if is_alone && self.eval.store.element_type(ty).is_some() => return Ok(first),
                ty if is_alone && ty != TypeId::INT => {
                    return Err(self.mismatch(source, "a list or a range", first));
                }
                _ => self.range(source, first, &mut numbers)?,
            }
        }
        let items: Vec<ValueId> =
            numbers.into_iter().map(|number| self.eval.store.int(number)).collect();
        Ok(self.eval.store.list(TypeId::INT, &items))
    }

    /// Each side is read whether or not it is taken, as a loop that runs once or never.
    fn if_then(&mut self, node: Node<'_>) -> EvalResult<()> {
        let mut parts = node.children();
        parts.next();
        let test = self.any_value(node.first())?;
        let store = &mut self.eval.store;
        let mut lists =
            [store.list(TypeId::BIT, &[ValueId::ONE_BIT]), store.list(TypeId::BIT, &[])];
        while parts.clone().next().is_some() {
            let list = self.eval.apply(
                Op::If,
                self.eval.store.type_of(lists[0]),
                &[test, lists[0], lists[1]],
                Owner::None,
                false,
            )?;
            self.open_loop(None, list, node.first().span(), |this| this.nested(&mut parts))?;
            lists.reverse();
        }
        Ok(())
    }

    fn open_loop(
        &mut self,
        variable: Option<ValueId>,
        list: ValueId,
        span: Span,
        body: impl FnOnce(&mut Self) -> EvalResult<()>,
    ) -> EvalResult<()> {
        let held = self.eval.held_bytes;
        self.loops.push(Vec::new());
        let filled = self.scoped(body);
        let entries = self.loops.pop().unwrap_or_default();
        if self.loops.is_empty() {
            self.eval.held_bytes = held;
        }
        filled.and_then(|()| self.add_entry(Entry::Loop(Loop { variable, list, entries, span })))
    }

    fn defset(&mut self, node: Node<'_>) -> EvalResult<()> {
        let written = node.first();
        let (name, span) =
            (self.symbol(written, written.width()), written.token(written.width()).span);
        let ty = self.type_name(written)?;
        let Some(element) = self.eval.store.element_type(ty) else {
            return Err(self.fail(
                TYPE_MISMATCH,
                written.span(),
                "the type of a `defset` must be a list",
            ));
        };
        self.check_new_global(name, span)?;
        self.eval.defsets.push(Defset { element, span: written.span(), members: Vec::new() });
        let filled = self.each(written.following().children(), Self::statement);
        let members = self.eval.defsets.pop().map(|defset| defset.members).unwrap_or_default();
        let list = self.eval.store.compound(Op::List, ty, &members);
        if self.eval.store.global(name).is_none() {
            self.eval.store.set_global(name, list);
        }
        filled
    }
}
