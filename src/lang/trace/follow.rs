//! Following a field back to the text that set it, and a name to the text that it stands for.
//!
//! Both searches run against the order of evaluation, since the last assignment wins. A
//! `let append` or `let prepend` only adds to the value, so the search goes on past it.

use alloc::{collections::VecDeque, rc::Rc, sync::Arc, vec, vec::Vec};
use core::iter;

use super::{
    context::{Context, Located, Subject, Use},
    leaves::Leaf,
    outline::Statement,
};
use crate::{
    diag::Span,
    lang::{
        Records,
        op::LetMode,
        store::{Binding, Layout, Scope, SiteId, ValueId},
    },
    util::threads::StackEnd,
};

/// Both arms of each `!if` are followed, so a search could take exponential time, and one through
/// a recursive class would never end.
const MOST_STEPS: usize = 20_000;
pub(super) const MOST_DEPTH: usize = 200;

/// One search.
pub(super) struct Tracer<'a> {
    pub(super) records: &'a Records,
    pub(super) leaves: Vec<Leaf>,
    steps_left: usize,
    depth: usize,
}

/// The text that sets a field.
pub(super) struct Assignment {
    /// The whole of the last `name = value`.
    pub(super) span: Span,
    /// The parts that are joined into the value, in its order. A declaration alone has none.
    pub(super) parts: Vec<Located>,
}

/// A search for what sets a field.
struct Search {
    field: ValueId,
    /// Each `name = value` so far, from the last to be applied.
    found: Vec<(LetMode, Span, Option<Located>)>,
}

/// The search has met text that replaces the field's value, so nothing earlier counts.
struct Finished;

impl Search {
    fn add(&mut self, mode: LetMode, span: Span, value: Option<Located>) -> Option<Finished> {
        /// Leaves most of the steps for following the parts.
        const MOST_PARTS: usize = MOST_STEPS / 10;
        self.found.push((mode, span, value));
        (mode == LetMode::Replace || self.found.len() == MOST_PARTS).then_some(Finished)
    }

    fn into_assignment(self) -> Option<Assignment> {
        let &(_, span, _) = self.found.first()?;
        let mut parts = VecDeque::new();
        for (mode, _, value) in self.found.into_iter().rev() {
            match (mode, value) {
                (_, None) => {}
                (LetMode::Prepend, Some(value)) => parts.push_front(value),
                (LetMode::Append | LetMode::Replace, Some(value)) => parts.push_back(value),
            }
        }
        Some(Assignment { span, parts: parts.into() })
    }
}

impl<'a> Tracer<'a> {
    pub(super) fn new(records: &'a Records) -> Self {
        Self { records, leaves: Vec::new(), steps_left: MOST_STEPS, depth: 0 }
    }

    /// Runs one step, unless the search has gone too far or too deep. Every recursion passes here.
    pub(super) fn step<T>(&mut self, run: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.steps_left == 0
            || self.depth == MOST_DEPTH
            || StackEnd::of_this_thread().is_reached()
        {
            return None;
        }
        self.steps_left -= 1;
        self.depth += 1;
        let result = run(self);
        self.depth -= 1;
        result
    }

    /// The context of the statement at a site, which is at `level` among the subject's.
    pub(super) fn context_at(&self, subject: &Rc<Subject>, level: usize, site: SiteId) -> Context {
        Context::new(subject, level, self.records.store.history.site(site).scope)
    }

    /// The text that gives a field its value.
    pub(super) fn assignment(
        &mut self,
        subject: &Rc<Subject>,
        field: ValueId,
    ) -> Option<Assignment> {
        let mut search = Search { field, found: Vec::new() };
        // Even if the search gives up, what was joined on later is known.
        match &**subject {
            Subject::Def(path) => {
                let mut sites = path.iter().enumerate().rev();
                sites.find_map(|(level, &site)| self.set_at_site(subject, level, site, &mut search))
            }
            Subject::Instance(class) => {
                let own = class.context.with(|own| own.subject = Rc::clone(subject));
                self.set_by_class(class.clone(), &own, &mut search)
            }
        };
        // A field that is joined many times may be named in each part, so the parts count as steps.
        self.steps_left = self.steps_left.saturating_sub(search.found.len().saturating_sub(1));
        search.into_assignment()
    }

    fn set_at_site(
        &mut self,
        subject: &Rc<Subject>,
        level: usize,
        site: SiteId,
        search: &mut Search,
    ) -> Option<Finished> {
        let statement = self.records.statement(site)?;
        let context = self.context_at(subject, level, site);
        if level == 0 {
            let record = Some((Arc::clone(&statement), Layout::default()));
            return self.set_in_record(
                &statement,
                &context.with(|def| def.record = record),
                search,
            );
        }
        // The parent of a multiclass only copies, but a `defm` adds its classes and its `let`s.
        if !statement.is_defm {
            return None;
        }
        self.set_by_outer_let(&context, search).or_else(|| {
            // The first parent is a multiclass, even if a class has the same name.
            let mut classes = statement.parents.iter().skip(1).rev();
            classes.find_map(|class| self.set_by_class(context.use_of(class), &context, search))
        })
    }

    /// In a record's body, then by a `let` around it, then by a parent.
    fn set_in_record(
        &mut self,
        statement: &Statement,
        context: &Context,
        search: &mut Search,
    ) -> Option<Finished> {
        let field = search.field;
        let mut settings = statement.fields.iter().rev().filter(|setting| setting.name == field);
        let in_body = settings.find_map(|setting| {
            let value = setting.value.as_ref().map(|value| context.locate(value));
            search.add(setting.mode, setting.span, value)
        });
        in_body.or_else(|| self.set_by_outer_let(context, search)).or_else(|| {
            let mut parents = statement.parents.iter().rev();
            parents.find_map(|parent| self.set_by_class(context.use_of(parent), context, search))
        })
    }

    fn set_by_outer_let(&self, context: &Context, search: &mut Search) -> Option<Finished> {
        let (history, field) = (&self.records.store.history, search.field);
        let lets_in = |scope: Scope| history.binding(scope.lets);
        iter::successors(lets_in(context.scope), |inner| lets_in(inner.scope))
            .filter(|binding| binding.name == field)
            .find_map(|binding| {
                search.add(binding.mode, binding.span, self.bound_value(binding, context))
            })
    }

    /// `heir` is a context of the record that inherits from the class.
    fn set_by_class(&mut self, used: Use, heir: &Context, search: &mut Search) -> Option<Finished> {
        let store = &self.records.store;
        let class = store.class(store.class_named(used.template.name)?);
        // A class that lacks the field need not be parsed.
        store.layouts.slot(class.body.layout, search.field)?;
        let statement = self.records.statement(class.site)?;
        let context = heir.outside_record(store.history.site(class.site).scope).with(|inside| {
            inside.record = Some((Arc::clone(&statement), class.body.layout));
            inside.class_use = Some(used);
        });
        self.step(|this| this.set_in_record(&statement, &context, search))
    }

    fn bound_value(&self, binding: &Binding, context: &Context) -> Option<Located> {
        let expr = self.records.expression(binding.value)?;
        Some(Located { expr, context: context.outside_record(binding.scope) })
    }

    /// What a name stands for, from the innermost scope outwards. The variable of a loop stands
    /// for its whole list. Only a field may stand for several parts.
    pub(super) fn meaning(&mut self, name: ValueId, context: &Context) -> Option<Vec<Located>> {
        let (store, history) = (&self.records.store, &self.records.store.history);
        if let Some(position) = context.variables.iter().rposition(|&(known, _)| known == name) {
            let around_foreach = context.with(|outer| outer.variables.truncate(position));
            return Some(vec![around_foreach.locate(&context.variables[position].1)]);
        }
        if let Some((record, layout)) = &context.record {
            if let Some(defvar) = record.defvars.iter().find(|defvar| defvar.name == name) {
                return Some(vec![context.locate(defvar.value.as_ref()?)]);
            }
            // A field's name means its final value, wherever that is set (late-binding.td).
            if store.layouts.slot(*layout, name).is_some() {
                return self.field_parts(&context.subject, name);
            }
            if let Some(position) = parameter_position(record, name) {
                return Some(vec![argument(
                    record,
                    position,
                    context.class_use.as_ref()?,
                    context,
                )?]);
            }
        }
        let variables_in = |scope: Scope| history.binding(scope.variables);
        let mut variables =
            iter::successors(variables_in(context.scope), |inner| variables_in(inner.scope));
        if let Some(binding) = variables.find(|binding| binding.name == name) {
            return Some(vec![self.bound_value(binding, context)?]);
        }
        if let Some(multiclass) =
            context.scope.multiclass.and_then(|site| self.records.statement(site))
            && let Some(position) = parameter_position(&multiclass, name)
        {
            let inside = context.outside_record(context.scope);
            let used = self.multiclass_use(context)?;
            return Some(vec![argument(&multiclass, position, &used, &inside)?]);
        }
        if let Some(binding) = history.globals.get(&name) {
            return Some(vec![self.bound_value(binding, context)?]);
        }
        // A def's context has no layout, so whether the name is a field is learnt by trying.
        let is_in_def = context.record.is_some() && context.class_use.is_none();
        if is_in_def { self.field_parts(&context.subject, name) } else { None }
    }

    /// `None` if the field is given no value.
    pub(super) fn field_parts(
        &mut self,
        subject: &Rc<Subject>,
        field: ValueId,
    ) -> Option<Vec<Located>> {
        Some(self.assignment(subject, field)?.parts).filter(|parts| !parts.is_empty())
    }

    /// What gave its arguments to the multiclass around some text: the subject's next site.
    fn multiclass_use(&self, context: &Context) -> Option<Use> {
        let Subject::Def(path) = &*context.subject else { return None };
        let level = context.level + 1;
        let site = *path.get(level)?;
        let focus = self.records.store.history.site(site).focus;
        let statement = self.records.statement(site)?;
        let parent = statement.parents.iter().find(|parent| parent.span.start == focus.start)?;
        Some(self.context_at(&context.subject, level, site).use_of(parent))
    }
}

fn parameter_position(template: &Statement, name: ValueId) -> Option<usize> {
    template.parameters.iter().position(|parameter| parameter.name == name)
}

/// The value that a use gives a template argument, or else its default, which stands `inside`
/// the template.
fn argument(
    template: &Statement,
    position: usize,
    used: &Use,
    inside: &Context,
) -> Option<Located> {
    let parameter = &template.parameters[position];
    for (index, (name, value)) in used.template.arguments.iter().enumerate() {
        if name.map_or(index == position, |name| name == parameter.name) {
            return Some(used.context.locate(value));
        }
    }
    Some(inside.locate(parameter.value.as_ref()?))
}
