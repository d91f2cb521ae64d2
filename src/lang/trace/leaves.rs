//! Collecting the literals that a value may have come from. Nothing is evaluated, so both arms of
//! an `!if` count.

use alloc::{rc::Rc, sync::Arc, vec::Vec};

use super::{
    context::{Context, Located, Subject},
    follow::{MOST_DEPTH, Tracer},
    outline::{DagPart, ExprKind},
};
use crate::{
    diag::Span,
    lang::store::{DefId, ValueId},
};

/// A piece of text that may be in a value.
pub(super) enum Leaf {
    /// A string or code literal.
    Text(ValueId, Span),
    /// The operator or an argument of a dag.
    DagPart {
        is_outermost_argument: bool,
        /// Its value, if that is written as just an identifier.
        identifier: Option<ValueId>,
        name: Option<(ValueId, Span)>,
        span: Span,
    },
}

/// What is wanted of an expression.
#[derive(Clone, Copy)]
struct Goal<'a> {
    /// Fields that have yet to be taken from its value, the last first.
    fields: &'a [ValueId],
    is_within_dag: bool,
}

impl Tracer<'_> {
    /// If a part of the value cannot be followed, the leaves of the other parts are still given.
    pub(super) fn leaves_of(mut self, def: DefId, field: ValueId) -> Vec<Leaf> {
        self.collect_in_def(def, Goal { fields: &[field], is_within_dag: false });
        self.leaves
    }

    fn collect_in_def(&mut self, def: DefId, goal: Goal<'_>) -> Option<()> {
        self.collect_in_record(Subject::Def(self.records.path(def)), goal)
    }

    fn collect_in_record(&mut self, subject: Subject, goal: Goal<'_>) -> Option<()> {
        let (&field, fields) = goal.fields.split_last()?;
        let parts = self.field_parts(&Rc::new(subject), field)?;
        self.collect_each(parts, Goal { fields, ..goal })
    }

    /// A part that cannot be followed does not hide the others.
    fn collect_each(
        &mut self,
        parts: impl IntoIterator<Item = Located>,
        goal: Goal<'_>,
    ) -> Option<()> {
        for part in parts {
            self.collect(&part, goal);
        }
        Some(())
    }

    fn collect(&mut self, value: &Located, goal: Goal<'_>) -> Option<()> {
        let Located { expr, context } = value;
        self.step(|this| match &expr.kind {
            // Only a record has fields.
            ExprKind::Text(_) | ExprKind::Dag(_) if !goal.fields.is_empty() => None,
            &ExprKind::Text(text) => {
                this.leaves.push(Leaf::Text(text, expr.span));
                Some(())
            }
            ExprKind::Dag(parts) => {
                this.collect_dag(parts, context, goal);
                Some(())
            }
            &ExprKind::Name(name) => match this.meaning(name, context) {
                Some(parts) => this.collect_each(parts, goal),
                None => this.collect_in_def(this.records.store.def_named(name)?, goal),
            },
            ExprKind::Cast(operand) => this.collect_cast(&context.locate(operand), goal),
            ExprKind::Instance(class) => {
                this.collect_in_record(Subject::Instance(context.use_of(class)), goal)
            }
            // Each field takes a level, so more of them would only be copied in vain.
            ExprKind::Access { fields, .. } if goal.fields.len() + fields.len() > MOST_DEPTH => {
                None
            }
            ExprKind::Access { record, fields } => {
                let all: Vec<_> = goal.fields.iter().chain(fields.iter().rev()).copied().collect();
                this.collect(&context.locate(record), Goal { fields: &all, ..goal })
            }
            ExprKind::Foreach { variable, list, body } => {
                let inside =
                    context.with(|inside| inside.variables.push((*variable, Arc::clone(list))));
                this.collect(&inside.locate(body), goal)
            }
            ExprKind::Parts(parts) => {
                this.collect_each(parts.iter().map(|part| context.locate(part)), goal)
            }
        })
    }

    fn collect_dag(&mut self, parts: &[DagPart], context: &Context, goal: Goal<'_>) {
        for (index, part) in parts.iter().enumerate() {
            let mut identifier = None;
            if let Some(value) = &part.value {
                self.collect(&context.locate(value), Goal { is_within_dag: true, ..goal });
                if let ExprKind::Name(name) = value.kind {
                    identifier = Some(name);
                }
            }
            let is_outermost_argument = index > 0 && !goal.is_within_dag;
            let (name, span) = (part.name, part.span);
            self.leaves.push(Leaf::DagPart { is_outermost_argument, identifier, name, span });
        }
    }

    /// Descriptions often take a field of a sibling, as in `!cast<Class>(NAME # "_rr").Field`.
    fn collect_cast(&mut self, operand: &Located, goal: Goal<'_>) -> Option<()> {
        let store = &self.records.store;
        if !goal.fields.is_empty()
            && let Some(name) = self.spell(operand)
            && let Some(def) = store.find_string(&name.text).and_then(|name| store.def_named(name))
        {
            return self.collect_in_def(def, goal);
        }
        self.collect(operand, goal)
    }

    /// The text of a record's name, if that is only pasted together.
    fn spell(&mut self, name: &Located) -> Option<Spelling> {
        /// A text that is pasted to itself doubles at each step.
        const LONGEST_NAME: usize = 1024;
        let store = &self.records.store;
        let literal = |text| Spelling { text: store.text_of(text).to_vec(), uses_name: false };
        let spelling = self.step(|this| match &name.expr.kind {
            &ExprKind::Text(text) => Some(literal(text)),
            &ExprKind::Name(word) if store.as_text(word)? == b"NAME" => {
                Some(Spelling { text: this.name_variable(&name.context)?, uses_name: true })
            }
            &ExprKind::Name(word) => match this.meaning(word, &name.context) {
                Some(parts) => this.spell_each(parts),
                None => Some(literal(word)),
            },
            ExprKind::Parts(parts) => {
                this.spell_each(parts.iter().map(|part| name.context.locate(part)))
            }
            _ => None,
        });
        spelling.filter(|spelling| spelling.text.len() < LONGEST_NAME)
    }

    fn spell_each(&mut self, parts: impl IntoIterator<Item = Located>) -> Option<Spelling> {
        let mut whole = Spelling::default();
        for part in parts {
            let part = self.spell(&part)?;
            whole.text.extend(part.text);
            whole.uses_name |= part.uses_name;
        }
        Some(whole)
    }

    /// The value of `NAME`: in a class the name of the def, and in a multiclass that of the `defm`.
    fn name_variable(&mut self, context: &Context) -> Option<Vec<u8>> {
        let Subject::Def(path) = &*context.subject else { return None };
        let level = if context.class_use.is_some() { 0 } else { context.level + 1 };
        let site = *path.get(level)?;
        let outer = self.context_at(&context.subject, level, site);
        let written = match &self.records.statement(site)?.name {
            Some(name) => self.spell(&outer.locate(name))?,
            None => Spelling::default(),
        };
        // In a multiclass, a name that does not use `NAME` starts with it (name-variable.td).
        if written.uses_name || outer.scope.multiclass.is_none() {
            return Some(written.text);
        }
        let prefix = self.step(|this| this.name_variable(&outer))?;
        Some([prefix, written.text].concat())
    }
}

#[derive(Default)]
struct Spelling {
    text: Vec<u8>,
    /// Whether `NAME` is a part of it.
    uses_name: bool,
}
