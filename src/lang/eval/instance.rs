//! `Class<...>` as a value. It becomes an anonymous record once its arguments are known, even
//! within a class, and instances that are spelt alike share the record (anonymous-sharing.td).

use alloc::format;

use super::{Draft, EvalResult, Evaluator, resolver::Resolver};
use crate::lang::{
    op::Op,
    store::{Body, ClassId, Origin, Parents, Site, SiteId, ValueId},
};

impl Evaluator {
    /// `Class<...>` as it was written at `site`, which has no record yet: its record, if its arguments
    /// are known.
    pub(in crate::lang) fn instance_at(
        &mut self,
        instance: ValueId,
        site: Site,
    ) -> EvalResult<ValueId> {
        if self.store.instance_site(instance).is_none() {
            let site = self.store.history.add_site(site);
            self.store.set_instance_site(instance, site);
        }
        if self.mentions(instance, None)? { Ok(instance) } else { self.record_of(instance) }
    }

    /// An instance that a resolver has just made of `before`: its record, if its arguments are
    /// known.
    pub(super) fn resolved_instance(
        &mut self,
        instance: ValueId,
        before: ValueId,
        resolver: &Resolver,
    ) -> EvalResult<ValueId> {
        // It waits even for a variable that has since folded away (instance-unknown-arguments.td).
        let store = &self.store;
        let is_plain = |&old: &ValueId| !old.is_open() || matches!(store.op(old), Op::Var);
        let may_have_folded = !store.operands_of(before).iter().all(is_plain);
        if self.mentions(instance, None)?
            || may_have_folded
                && !self.has_closed_all_variables(before, resolver)
                && self.leaves_unresolved(before, None, resolver)?
        {
            self.pass_site_on(before, instance);
            return Ok(instance);
        }
        self.known_instance(instance, before)
    }

    /// The record of an instance with known arguments, which was made of `before`.
    #[inline]
    pub(super) fn known_instance(
        &mut self,
        instance: ValueId,
        before: ValueId,
    ) -> EvalResult<ValueId> {
        if let Some(record) = self.store.instance_record(instance) {
            return Ok(record);
        }
        self.pass_site_on(before, instance);
        self.record_of(instance)
    }

    #[inline]
    fn pass_site_on(&mut self, before: ValueId, instance: ValueId) {
        if self.store.instance_site(instance).is_none()
            && let Some(site) = self.store.instance_site(before)
        {
            self.store.set_instance_site(instance, site);
        }
    }

    /// Makes the record. In an arm of `!cond`, a failure is deferred as a whole.
    fn record_of(&mut self, instance: ValueId) -> EvalResult<ValueId> {
        let site = self.store.instance_site(instance);
        let site = site.expect("an instance is written, or made from one that was");
        let (was_speculating, base) = (self.reporter.is_speculating, self.stack.len());
        self.reporter.is_speculating |= self.reporter.is_deferring;
        let made = self
            .deferring(false, |this| this.recurse(3, move |this| this.instantiate(instance, site)));
        self.reporter.is_speculating = was_speculating;
        if let Ok(record) = made {
            self.store.set_instance_record(instance, record);
            return Ok(record);
        }
        self.stack.truncate(base);
        // An endless recursion passes here thousands of times on its way out.
        if self.reporter.wants_notes() {
            let place = self.store.history.site(site).focus;
            self.reporter.step(place, format!("in `{}`", self.show(instance)));
        }
        self.defer(self.store.type_of(instance))
    }

    /// Unlike inheriting, this leaves the class's `NAME` unresolved, and does not ask that the
    /// fields be concrete: nor does llvm-tblgen.
    #[inline(never)]
    fn instantiate(&mut self, instance: ValueId, site: SiteId) -> EvalResult<ValueId> {
        // The number is taken first, so an outer record precedes those that it makes.
        let (name, origin) = (self.new_anonymous_text(), Origin::written_at(site));
        let class = self.store.classes_of(self.store.type_of(instance))[0];
        let parents = self.store.with_parent(Parents::NONE, class).unwrap_or_default();

        let mark = self.resolvers.mark();
        self.bind_arguments(instance, class);
        let room = self.room_for_values();
        let mut body = Body { parents, ..self.store.class(class).body.copy_into(room) };
        self.resolve_arguments(&mut body, class, mark)?;

        self.count_record(body.values.len())?;
        let mut draft = Draft { name, is_anonymous: true, body, origin };
        let (def, _) = self.store_and_resolve(&mut draft, None)?;
        self.register(def);
        self.run_checks(&draft)?;
        self.recycle(draft.body);
        Ok(self.store.def(def).value)
    }

    /// Binds each template argument to what the instance gives it, or else to its default.
    fn bind_arguments(&mut self, instance: ValueId, class: ClassId) {
        let store = &self.store;
        let Some((&names, arguments)) = store.operands_of(instance).split_last() else { return };
        let names = store.as_list(names).unwrap_or_default();
        for (index, parameter) in store.class(class).parameters.iter().enumerate() {
            let is_positional = index < arguments.len()
                && names.get(index).is_none_or(|&name| name == ValueId::UNSET);
            let given = if is_positional {
                Some(index)
            } else {
                names.iter().position(|&name| name == parameter.name)
            };
            let value = given.map_or(parameter.default, |index| arguments[index]);
            self.resolvers.bind(parameter.name, value);
        }
    }
}
