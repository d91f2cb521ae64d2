//! Following one field back through parents, `let`s, template arguments and variables, to the
//! literals that its value may have come from. Nothing is evaluated: both arms of an `!if` count.

use alloc::{rc::Rc, sync::Arc, vec::Vec};

use super::outline::{Call, Expr, Form, Setting, Statement};
use crate::{
    diag::Span,
    lang::{
        Records,
        store::{Binding, DefId, Layout, Scope, SiteId, ValueId},
    },
};

/// A piece of text that may be in a value.
pub(super) enum Leaf {
    Text(ValueId, Span),
    /// An operand of a dag: at depth 0 an outermost operator, at 1 an outermost argument.
    DagPart {
        depth: usize,
        word: Option<ValueId>,
        name: Option<(ValueId, Span)>,
        span: Span,
    },
}

/// A record whose fields can be traced.
pub(super) enum Subject {
    /// Its own statement, then each parent of a `defm` or a multiclass that copied it.
    Made(Vec<SiteId>),
    /// `Class<...>`, and where that was written.
    Instance(Arc<Call>, Context),
}

/// Where some text stands, and so what its names mean.
#[derive(Clone)]
pub(super) struct Context(Rc<Frame>);

#[derive(Clone)]
struct Frame {
    subject: Rc<Subject>,
    /// The step of the subject's making that the text belongs to.
    level: usize,
    scope: Scope,
    /// The class or def around the text, and its fields.
    record: Option<(Arc<Statement>, Layout)>,
    /// What gave that class its arguments.
    caller: Option<(Arc<Call>, Context)>,
    /// The variables of `!foreach`, with their lists.
    bound: Vec<(ValueId, Arc<Expr>)>,
}

/// An expression and where it stands.
pub(super) type Placed = (Arc<Expr>, Context);

/// The whole `name = value`, and the value.
pub(super) type Assignment = (Span, Option<Placed>);

pub(super) struct Follower<'a> {
    records: &'a Records,
    steps_left: usize,
    depth: usize,
    pub(super) leaves: Vec<Leaf>,
}

impl Context {
    fn with(&self, change: impl FnOnce(&mut Frame)) -> Self {
        let mut frame = Frame::clone(&self.0);
        change(&mut frame);
        Self(Rc::new(frame))
    }

    /// The context of text that is in no record.
    fn outside(&self, scope: Scope) -> Self {
        self.with(|frame| {
            (frame.scope, frame.record, frame.caller, frame.bound) = (scope, None, None, Vec::new())
        })
    }
}

impl<'a> Follower<'a> {
    pub(super) fn new(records: &'a Records) -> Self {
        Self { records, steps_left: 20_000, depth: 0, leaves: Vec::new() }
    }

    /// Runs one step, unless the search has gone too far or too deep.
    fn step<T>(&mut self, run: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.steps_left = self.steps_left.checked_sub(1).filter(|_| self.depth < 200)?;
        self.depth += 1;
        let result = run(self);
        self.depth -= 1;
        result
    }

    fn context(&self, subject: &Rc<Subject>, level: usize, site: SiteId) -> Context {
        let scope = self.records.store.history.site(site).scope;
        Context(Rc::new(Frame {
            subject: Rc::clone(subject),
            level,
            scope,
            record: None,
            caller: None,
            bound: Vec::new(),
        }))
    }

    /// The last text to set a field.
    pub(super) fn assignment(
        &mut self,
        subject: &Rc<Subject>,
        field: ValueId,
    ) -> Option<Assignment> {
        let path = match &**subject {
            Subject::Made(path) => path,
            Subject::Instance(call, context) => {
                let own = context.with(|frame| frame.subject = Rc::clone(subject));
                return self.in_class(call, context, &own, field);
            }
        };
        path.iter().enumerate().rev().find_map(|(level, &site)| {
            let (statement, context) =
                (self.records.statement(site)?, self.context(subject, level, site));
            if level == 0 {
                let context = context
                    .with(|frame| frame.record = Some((Arc::clone(&statement), Layout::default())));
                return self.in_record(&statement, &context, field);
            }
            let classes = statement.parents.iter().skip(1).rev();
            statement.is_defm.then_some(())?;
            self.in_lets(&context, field).or_else(|| {
                classes.into_iter().find_map(|call| self.in_class(call, &context, &context, field))
            })
        })
    }

    fn in_record(
        &mut self,
        statement: &Statement,
        context: &Context,
        field: ValueId,
    ) -> Option<Assignment> {
        if let Some(Setting { span, value, .. }) =
            statement.fields.iter().rfind(|setting| setting.name == field)
        {
            return Some((*span, value.clone().map(|value| (value, context.clone()))));
        }
        let mut parents = statement.parents.iter().rev();
        self.in_lets(context, field)
            .or_else(|| parents.find_map(|call| self.in_class(call, context, context, field)))
    }

    fn in_lets(&mut self, context: &Context, field: ValueId) -> Option<Assignment> {
        let history = &self.records.store.history;
        let mut lets = core::iter::successors(history.binding(context.0.scope.lets), |binding| {
            history.binding(binding.scope.lets)
        });
        lets.find(|binding| binding.name == field)
            .map(|binding| (binding.span, self.bound_value(binding, context)))
    }

    /// `own` is a context of the record that inherits.
    fn in_class(
        &mut self,
        call: &Arc<Call>,
        caller: &Context,
        own: &Context,
        field: ValueId,
    ) -> Option<Assignment> {
        let store = &self.records.store;
        let class = store.class(store.class_named(call.template)?);
        store.layouts.slot(class.body.layout, field)?;
        let statement = self.records.statement(class.site)?;
        let context = own.outside(store.history.site(class.site).scope).with(|frame| {
            frame.record = Some((Arc::clone(&statement), class.body.layout));
            frame.caller = Some((Arc::clone(call), caller.clone()));
        });
        self.step(|this| this.in_record(&statement, &context, field))
    }

    fn bound_value(&self, binding: &Binding, context: &Context) -> Option<Placed> {
        Some((self.records.expression(binding.value)?, context.outside(binding.scope)))
    }

    /// What a name stands for.
    pub(super) fn meaning(&mut self, name: ValueId, context: &Context) -> Option<Placed> {
        let (frame, store) = (&*context.0, &self.records.store);
        if let Some(at) = frame.bound.iter().rposition(|(bound, _)| *bound == name) {
            return Some((
                Arc::clone(&frame.bound[at].1),
                context.with(|frame| frame.bound.truncate(at)),
            ));
        }
        if let Some((statement, layout)) = &frame.record {
            if let Some(defvar) = statement.defvars.iter().find(|defvar| defvar.name == name) {
                return Some((defvar.value.clone()?, context.clone()));
            } else if store.layouts.slot(*layout, name).is_some() {
                return self.assignment(&frame.subject, name)?.1;
            } else if statement.parameters.iter().any(|parameter| parameter.name == name) {
                return argument(statement, name, frame.caller.clone(), context);
            }
        }
        let history = &store.history;
        let mut variables =
            core::iter::successors(history.binding(frame.scope.variables), |binding| {
                history.binding(binding.scope.variables)
            });
        if let Some(binding) = variables.find(|binding| binding.name == name) {
            return self.bound_value(binding, context);
        }
        let multiclass = frame.scope.multiclass.and_then(|site| self.records.statement(site));
        if let Some(multiclass) = multiclass
            .filter(|multiclass| multiclass.parameters.iter().any(|known| known.name == name))
        {
            return argument(
                &multiclass,
                name,
                self.multiclass_caller(frame),
                &context.outside(frame.scope),
            );
        }
        match history.globals.get(&name) {
            Some(binding) => self.bound_value(binding, context),
            None if frame.record.is_some() && frame.caller.is_none() => {
                self.assignment(&frame.subject, name)?.1
            }
            None => None,
        }
    }

    fn multiclass_caller(&self, frame: &Frame) -> Option<(Arc<Call>, Context)> {
        let Subject::Made(path) = &*frame.subject else { return None };
        let site = *path.get(frame.level + 1)?;
        let start = self.records.store.history.site(site).focus.start;
        let call = self
            .records
            .statement(site)?
            .parents
            .iter()
            .find(|call| call.start == start)
            .cloned()?;
        Some((call, self.context(&frame.subject, frame.level + 1, site)))
    }

    /// The text of a name that is only pasted together. It notes whether `NAME` was in it.
    fn spell(&mut self, (expr, context): &Placed, has_own_name: &mut bool) -> Option<Vec<u8>> {
        let store = &self.records.store;
        let text = self.step(|this| match &expr.form {
            &Form::Text(text) => Some(store.text_of(text).to_vec()),
            &Form::Name(name) if store.as_text(name)? == b"NAME" => {
                *has_own_name = true;
                this.own_name(context)
            }
            &Form::Name(name) => match this.meaning(name, context) {
                Some(meaning) => this.spell(&meaning, has_own_name),
                None => Some(store.text_of(name).to_vec()),
            },
            Form::Parts(parts) => parts.iter().try_fold(Vec::new(), |mut text, part| {
                text.extend(this.spell(&(Arc::clone(part), context.clone()), has_own_name)?);
                Some(text)
            }),
            _ => None,
        });
        text.filter(|text| text.len() < 1024)
    }

    /// `NAME`: in a class that of the def, and in a multiclass that of the `defm`.
    fn own_name(&mut self, context: &Context) -> Option<Vec<u8>> {
        let frame = &*context.0;
        let Subject::Made(path) = &*frame.subject else { return None };
        let level = if frame.caller.is_some() { 0 } else { frame.level + 1 };
        let site = *path.get(level)?;
        let (outer, mut has_own_name) = (self.context(&frame.subject, level, site), false);
        let mut text = match self.records.statement(site)?.name.clone() {
            Some(name) => self.spell(&(name, outer.clone()), &mut has_own_name)?,
            None => Vec::new(),
        };
        if !has_own_name && outer.0.scope.multiclass.is_some() {
            text = [self.step(|this| this.own_name(&outer))?, text].concat();
        }
        Some(text)
    }

    fn collect_in(&mut self, def: DefId, fields: &[ValueId], depth: usize) -> Option<()> {
        let (&field, outer) = fields.split_last()?;
        let value = self.assignment(&self.records.subject(def), field)?.1?;
        self.collect(&value, outer, depth)
    }

    /// Collects the leaves of an expression or, given `fields`, of the last of those fields of
    /// its value, and so on to the first. It stands within `depth` dags.
    pub(super) fn collect(
        &mut self,
        (expr, context): &Placed,
        fields: &[ValueId],
        depth: usize,
    ) -> Option<()> {
        self.step(|this| match (&expr.form, fields) {
            (&Form::Text(text), []) => {
                this.leaves.push(Leaf::Text(text, expr.span));
                Some(())
            }
            (&Form::Name(name), _) => match this.meaning(name, context) {
                Some(meaning) => this.collect(&meaning, fields, depth),

                None => this.collect_in(this.records.store.def_named(name)?, fields, depth),
            },
            (Form::Cast(value), _) => {
                let (value, store) = ((Arc::clone(value), context.clone()), &this.records.store);
                let name = if fields.is_empty() { None } else { this.spell(&value, &mut false) };
                match name.and_then(|name| store.def_named(store.find_string(&name)?)) {
                    Some(def) => this.collect_in(def, fields, depth),
                    None => this.collect(&value, fields, depth),
                }
            }
            (Form::Instance(call), [outer @ .., field]) => {
                let subject = Rc::new(Subject::Instance(Arc::clone(call), context.clone()));
                let value = this.assignment(&subject, *field)?.1?;
                this.collect(&value, outer, depth)
            }
            (Form::Access(record, field), _) => this.collect(
                &(Arc::clone(record), context.clone()),
                &[fields, &[*field]].concat(),
                depth,
            ),
            (Form::Map(name, list, result), _) => {
                let context = context.with(|frame| frame.bound.push((*name, Arc::clone(list))));
                this.collect(&(Arc::clone(result), context), fields, depth)
            }
            (Form::Parts(parts), _) => {
                for part in parts {
                    this.collect(&(Arc::clone(part), context.clone()), fields, depth);
                }
                Some(())
            }
            (Form::Dag(parts), []) => {
                for (index, part) in parts.iter().enumerate() {
                    let word = part.value.as_ref().and_then(|value| {
                        this.collect(&(Arc::clone(value), context.clone()), &[], depth + 2);
                        if let Form::Name(word) = value.form { Some(word) } else { None }
                    });
                    this.leaves.push(Leaf::DagPart {
                        depth: depth + index.min(1),
                        word,
                        name: part.name,
                        span: part.span,
                    });
                }
                Some(())
            }
            _ => None,
        })
    }
}

/// The value that a caller gives a template argument, or else its default.
fn argument(
    template: &Statement,
    name: ValueId,
    caller: Option<(Arc<Call>, Context)>,
    own: &Context,
) -> Option<Placed> {
    let position = template.parameters.iter().position(|parameter| parameter.name == name)?;
    let (call, context) = caller?;
    let mut arguments = call.arguments.iter().enumerate();
    match arguments
        .find(|(index, (given, _))| given.map_or(*index == position, |given| given == name))
    {
        Some((_, (_, value))) => Some((Arc::clone(value), context)),
        None => Some((template.parameters[position].value.clone()?, own.clone())),
    }
}
