//! Finishing a def: its fields are resolved against each other, checked, and put in the store.

use alloc::{format, vec::Vec};

use super::{EvalResult, Evaluator, Raised, resolver::Rename};
use crate::{
    diag::{Diagnostic, Span},
    lang::{
        codes::{REDEFINITION, TYPE_MISMATCH, UNRESOLVED_VALUE},
        op::Op,
        store::{Body, Def, DefId, Origin, Slot, TypeId, ValueId, next_open},
    },
    util::ids::TableId,
};

/// A def that is not finished.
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
    pub(in crate::lang) fn finish(&mut self, mut draft: Draft) -> EvalResult<()> {
        self.finish_unplaced(&mut draft)
            .map_err(|Raised| self.in_record(draft.name, draft.origin))?;
        self.recycle(draft.body);
        Ok(())
    }

    /// Empty room for a draft's values.
    #[inline]
    pub(in crate::lang) fn room_for_values(&mut self) -> Vec<ValueId> {
        self.spare_values.pop().unwrap_or_default()
    }

    #[inline]
    pub(super) fn recycle(&mut self, Body { mut values, .. }: Body) {
        /// A `defm` wants one for each of its records, but few have more.
        const MOST: usize = 1024;
        if self.spare_values.len() < MOST {
            values.clear();
            self.spare_values.push(values);
        }
    }

    fn finish_unplaced(&mut self, draft: &mut Draft) -> EvalResult<()> {
        let rename = self.claim_name(draft)?;
        let (def, is_closed) = self.store_and_resolve(draft, rename)?;
        if !is_closed {
            self.check_concrete(def)?;
        }
        self.run_checks(draft)?;
        self.add_to_defsets(self.store.def(def).value)?;
        self.register(def);
        Ok(())
    }

    /// Makes sure that a draft's name is free, if it is known. Copies of one unnamed `def` all
    /// have its number, so each but the first takes a new one (anonymous-numbering.td).
    fn claim_name(&mut self, draft: &mut Draft) -> EvalResult<Option<Rename>> {
        let name = match self.store.op(draft.name) {
            Op::Anonymous => {
                self.store.anonymous_text(self.store.node(draft.name).anonymous_number())
            }
            Op::Str | Op::Code => self.store.in_form(Op::Str, draft.name),
            _ => return Ok(None),
        };
        match self.store.def_named(name) {
            None => {
                draft.name = name;
                Ok(None)
            }
            Some(_) if draft.is_anonymous => {
                Ok(Some(Rename { old: draft.name, new: self.new_anonymous_text() }))
            }
            Some(earlier) => Err(self.defined_twice(earlier)),
        }
    }

    fn add_to_defsets(&mut self, record: ValueId) -> EvalResult<()> {
        for index in 0..self.defsets.len() {
            let Defset { element, span, .. } = self.defsets[index];
            if !self.store.is_a(self.store.type_of(record), element) {
                let (record, wanted) = (self.show(record), self.store.type_name(element));
                let diagnostic =
                    Diagnostic::new(TYPE_MISMATCH, format!("`{record}` is not a `{wanted}`"))
                        .label(span, "so it cannot be in this `defset`");
                return Err(self.reporter.raise(diagnostic));
            }
            self.defsets[index].members.push(record);
        }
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
    /// made on the way can read those that are done. Also tells whether all are then closed.
    pub(super) fn store_and_resolve(
        &mut self,
        draft: &mut Draft,
        rename: Option<Rename>,
    ) -> EvalResult<(DefId, bool)> {
        let Draft { mut name, is_anonymous, origin, body: Body { layout, .. } } = *draft;
        // The resolver would do this too, but most records need none.
        if let Some(Rename { new, .. }) = rename
            && matches!(self.store.op(name), Op::Anonymous)
        {
            name = new;
        }
        let def = self.store.add_def(name, is_anonymous, &draft.body, origin);
        let (values, mut next) = (draft.body.values.as_slice(), 0);
        let mut open = next_open(values, &mut next);
        if open.is_none() && draft.body.checks.is_empty() && matches!(self.store.op(name), Op::Str)
        {
            draft.name = name;
            return Ok((def, true));
        }
        let fields = self.store.fields_of(def);
        self.with_field_resolver(def, fields, rename, |this, resolver| {
            // The name comes first, so that a field can find its own record by it.
            draft.name = this.resolve(name, resolver)?;
            if !this.store.is_text(draft.name) {
                let message = format!("the name `{}` cannot be worked out", this.show(draft.name));
                return Err(this.fail(UNRESOLVED_VALUE, message));
            }
            this.store.defs[def].name = this.store.in_form(Op::Str, draft.name);
            let mut is_closed = true;
            while let Some((index, value)) = open {
                let slot = Slot::from_index(index);
                match this.resolve_field(layout, slot, value, resolver) {
                    Ok(resolved) => {
                        this.store.set_value_at(fields, slot, resolved);
                        is_closed &= !resolved.is_open();
                    }
                    Err(field) => return Err(this.blame_field(origin, field)),
                }
                open = next_open(values, &mut next);
            }
            for check in &mut draft.body.checks {
                *check = this.resolve_check(*check, resolver)?;
            }
            Ok((def, is_closed))
        })
    }

    /// Lets a def be found by its name. A name that was worked out only at the end, and then is
    /// taken, keeps its first record.
    #[inline]
    pub(super) fn register(&mut self, def: DefId) {
        let Def { name, value, .. } = *self.store.def(def);
        if self.store.def_named(name).is_none() {
            self.store.set_global(name, value);
            self.store.finished.push(def);
        }
    }
}
