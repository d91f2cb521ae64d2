//! `Class<...>` as a value, which becomes an anonymous record.

use alloc::{format, vec};

use super::{Draft, EvalResult, Evaluator, Owner, Raised, pass::Pass};
use crate::lang::store::{Body, Site, SiteId, ValueId};

impl Evaluator {
    /// `Class<...>` as it was written at `site`: its record, if its arguments are known.
    pub(in crate::lang) fn instance_at(
        &mut self,
        instance: ValueId,
        site: Site,
    ) -> EvalResult<ValueId> {
        let mut known = self.store.operands[self.store.instance_notes(instance) + 1];
        if known == ValueId::UNSET {
            known = ValueId(self.store.history.add_site(site).0 + 1);
        }
        self.written_instance(instance, known)
    }

    /// `Class<...>` as it was written, which becomes a record if its arguments are known.
    /// `site` is its second note.
    pub(in crate::lang) fn written_instance(
        &mut self,
        instance: ValueId,
        site: ValueId,
    ) -> EvalResult<ValueId> {
        self.settle_instance(instance, site, None)
    }

    /// `source` is the instance that it was before a pass, and that pass.
    pub(super) fn settle_instance(
        &mut self,
        instance: ValueId,
        site: ValueId,
        source: Option<(ValueId, &Pass)>,
    ) -> EvalResult<ValueId> {
        let notes = self.store.instance_notes(instance);
        if self.store.operands[notes + 1] == ValueId::UNSET {
            self.store.operands[notes + 1] = site;
        }
        let made = self.store.operands[notes];
        let is_waiting = match source {
            Some((before, pass)) => {
                self.mentions(instance, None)? || self.leaves_unresolved(before, None, pass)?
            }
            None => made == ValueId::UNSET && self.mentions(instance, None)?,
        };
        if is_waiting {
            return Ok(instance);
        } else if made != ValueId::UNSET {
            return Ok(made);
        }
        let site = SiteId(self.store.operands[notes + 1].0 - 1);
        let (was_guarded, base) = (self.reporter.is_guarded, self.stack.len());
        self.reporter.is_guarded |= self.reporter.is_deferring;
        let made =
            self.deferring(false, |this| this.recurse(3, |this| this.instantiate(instance, site)));
        self.reporter.is_guarded = was_guarded;
        match made {
            Ok(record) => {
                self.store.operands[notes] = record;
                Ok(record)
            }
            Err(Raised) => {
                self.stack.truncate(base);
                if !self.reporter.is_saturated() {
                    self.reporter.step(
                        self.store.history.site(site).focus,
                        format!("in `{}`", self.show(instance)),
                    );
                }
                self.defer(self.store.type_of(instance))
            }
        }
    }

    #[inline(never)]
    fn instantiate(&mut self, instance: ValueId, site: SiteId) -> EvalResult<ValueId> {
        let (name, origin) = (self.new_anonymous_name(), self.store.history.begin(site));
        let class = self.store.classes_of(self.store.type_of(instance))[0];
        let parents = self.store.with_parent(Default::default(), class).unwrap_or_default();
        let (store, mark) = (&self.store, self.work.mark());
        let (data, operands) = (store.class(class), store.operands_of(instance));
        let (arguments, names) = operands.split_at(operands.len() - 1);
        let names = store.as_list(names[0]).unwrap_or_default();
        for (index, parameter) in data.parameters.iter().enumerate() {
            let is_positional = index < arguments.len()
                && names.get(index).is_none_or(|&name| name == ValueId::UNSET);
            let given = if is_positional {
                Some(index)
            } else {
                names.iter().position(|&name| name == parameter.name)
            };
            self.work
                .bind(parameter.name, given.map_or(parameter.default, |index| arguments[index]));
        }
        let (pass, class_site) =
            (self.work.pass(mark, data.mask, Owner::Unfinished, false), data.site);
        let mut draft =
            Draft { name, is_anonymous: true, body: Body { parents, ..data.body.clone() }, origin };
        let resolved = self.resolve_body(&mut draft.body, &pass);
        self.work.release(mark);
        resolved.map_err(|field| {
            field.map_or(Raised, |field| self.reporter.blame(vec![class_site], field))
        })?;
        self.count_record(draft.body.values.len())?;
        let def = self.settle(&mut draft, (ValueId::UNSET, ValueId::UNSET))?;
        self.register(def);
        self.run_checks(&draft)?;
        Ok(self.store.def(def).value)
    }
}
