//! Finishing a def: its fields are resolved against each other, checked, and put in the store.

use alloc::{format, vec::Vec};

use super::{EvalResult, Evaluator, Raised, pass::anonymous_text};
use crate::{
    diag::{Diagnostic, Span},
    lang::{
        codes::{REDEFINITION, TYPE_MISMATCH, UNRESOLVED_VALUE},
        op::Op,
        store::{Body, Def, DefId, Origin, TypeId, ValueId},
    },
};

/// A def that is not finished.
#[derive(Clone)]
pub(in crate::lang) struct Draft {
    pub(in crate::lang) name: ValueId,
    pub(in crate::lang) is_anonymous: bool,
    pub(in crate::lang) body: Body,
    pub(in crate::lang) origin: Origin,
}

/// A `defset` that is open.
pub(in crate::lang) struct Defset {
    pub(in crate::lang) element: TypeId,
    pub(in crate::lang) span: Span,
    pub(in crate::lang) members: Vec<ValueId>,
}

impl Evaluator {
    pub(in crate::lang) fn finish(&mut self, draft: &mut Draft) -> EvalResult<()> {
        self.finish_named(draft).map_err(|Raised| self.in_record(draft.name, draft.origin))
    }

    fn finish_named(&mut self, draft: &mut Draft) -> EvalResult<()> {
        let name = match self.store.op(draft.name) {
            Op::Anonymous => Some(anonymous_text(&mut self.store, draft.name)),
            Op::Str | Op::Code => Some(self.store.in_form(Op::Str, draft.name)),
            _ => None,
        };
        let mut rename = (ValueId::UNSET, ValueId::UNSET);
        if let Some(earlier) = name.and_then(|name| self.store.def_named(name)) {
            if !draft.is_anonymous {
                return Err(self.defined_twice(earlier));
            }
            let new = self.new_anonymous_name();
            rename = (draft.name, anonymous_text(&mut self.store, new));
        }
        draft.name = name.filter(|_| rename.0 == ValueId::UNSET).unwrap_or(draft.name);
        let def = self.settle(draft, rename)?;
        self.check_concrete(def)?;
        self.run_checks(draft)?;
        let value = self.store.def(def).value;
        for index in 0..self.defsets.len() {
            let Defset { element, span, .. } = self.defsets[index];
            if !self.store.is_a(self.store.type_of(value), element) {
                let message =
                    format!("`{}` is not a `{}`", self.show(value), self.store.type_name(element));
                let diagnostic = Diagnostic::new(TYPE_MISMATCH, message);
                return Err(self
                    .reporter
                    .raise(diagnostic.label(span, "so it cannot be in this `defset`")));
            }
            self.defsets[index].members.push(value);
        }
        self.register(def);
        Ok(())
    }

    #[cold]
    fn defined_twice(&mut self, earlier: DefId) -> Raised {
        let (earlier, history) = (self.store.def(earlier), &self.store.history);
        let path = history.path(earlier.origin);
        let place = history.site(path[path.len() - 1].0).focus;
        let diagnostic = Diagnostic::new(
            REDEFINITION,
            format!("`{}` is defined twice", self.store.str_of(earlier.name)),
        );
        self.reporter.raise(diagnostic.label(place, "first defined here"))
    }

    /// Moves a draft's fields into the store and resolves them there, where a record that is
    /// made on the way can read those that are done.
    pub(super) fn settle(
        &mut self,
        draft: &mut Draft,
        rename: (ValueId, ValueId),
    ) -> EvalResult<DefId> {
        let Draft { name, is_anonymous, origin, body: Body { layout, parents, .. } } = *draft;
        let (def, start) = (DefId(self.store.defs.len() as u32), self.store.fields.len());
        let value = self.store.def_value(def, self.store.parents_type(parents));
        self.store.defs.push(Def {
            name,
            value,
            layout,
            start: start as u32,
            parents,
            origin,
            is_anonymous,
        });
        self.store.fields.extend_from_slice(&draft.body.values);
        self.with_fields(def, rename, |this, pass| {
            draft.name = this.resolve(name, pass)?;
            if !this.store.is_text(draft.name) {
                let message = format!("the name `{}` cannot be worked out", this.show(draft.name));
                return Err(this.fail(UNRESOLVED_VALUE, message));
            }
            this.store.defs[def.0 as usize].name = this.store.in_form(Op::Str, draft.name);
            for (slot, &value) in draft.body.values.iter().enumerate() {
                if value.is_open() {
                    let resolved = this.resolve_field(layout, slot, value, pass);
                    this.store.fields[start + slot] =
                        resolved.map_err(|field| this.blame_field(origin, field))?;
                }
            }
            for check in &mut draft.body.checks {
                *check = this.resolve_check(*check, pass)?;
            }
            Ok(def)
        })
    }

    /// A name that was worked out only at the end, and then is taken, keeps its first record.
    pub(super) fn register(&mut self, def: DefId) {
        let Def { name, value, .. } = *self.store.def(def);
        if self.store.def_named(name).is_none() {
            self.store.set_global(name, value);
            self.store.finished.push(def);
        }
    }
}
