//! Finishing a def: its fields are resolved against each other, checked, and put in the store.

use alloc::{format, string::String, vec, vec::Vec};

use super::{
    Evaluator, Owner, Res, Stop,
    resolve::{Pass, anonymous_text},
};
use crate::{
    diag::{Diagnostic, Span},
    lang::{
        codes::{ASSERTION_FAILED, DUMP, REDEFINITION, TYPE_MISMATCH, UNRESOLVED_VALUE},
        op::Op,
        store::{Body, Check, Def, DefId, Id, Origin, SiteId, Ty, flag},
    },
};

/// A def that is not finished.
#[derive(Clone)]
pub(in crate::lang) struct Draft {
    pub(in crate::lang) name: Id,
    pub(in crate::lang) is_anonymous: bool,
    pub(in crate::lang) body: Body,
    pub(in crate::lang) origin: Origin,
}

/// A `defset` that is open.
pub(in crate::lang) struct Defset {
    pub(in crate::lang) element: Ty,
    pub(in crate::lang) span: Span,
    pub(in crate::lang) members: Vec<Id>,
}

impl Evaluator {
    pub(in crate::lang) fn finish(&mut self, draft: &mut Draft) -> Res<()> {
        self.finish_named(draft).map_err(|Stop| self.in_record(draft.name, draft.origin))
    }

    fn finish_named(&mut self, draft: &mut Draft) -> Res<()> {
        let name = match self.store.op(draft.name) {
            Op::Anonymous => Some(anonymous_text(&mut self.store, draft.name)),
            Op::Str | Op::Code => Some(self.store.in_form(Op::Str, draft.name)),
            _ => None,
        };
        let mut rename = (Id::UNSET, Id::UNSET);
        if let Some(earlier) = name.and_then(|name| self.store.def_named(name)) {
            if !draft.is_anonymous {
                return Err(self.defined_twice(earlier));
            }
            let new = self.new_anonymous_name();
            rename = (draft.name, anonymous_text(&mut self.store, new));
        }
        draft.name = name.filter(|_| rename.0 == Id::UNSET).unwrap_or(draft.name);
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
                    .faults
                    .raise(diagnostic.label(span, "so it cannot be in this `defset`")));
            }
            self.defsets[index].members.push(value);
        }
        self.register(def);
        Ok(())
    }

    #[cold]
    fn defined_twice(&mut self, earlier: DefId) -> Stop {
        let (earlier, history) = (self.store.def(earlier), &self.store.history);
        let path = history.path(earlier.origin);
        let place = history.site(path[path.len() - 1].0).focus;
        let diagnostic = Diagnostic::new(
            REDEFINITION,
            format!("`{}` is defined twice", self.store.str_of(earlier.name)),
        );
        self.faults.raise(diagnostic.label(place, "first defined here"))
    }

    /// Moves a draft's fields into the store and resolves them there, where a record that is
    /// made on the way can read those that are done.
    fn settle(&mut self, draft: &mut Draft, rename: (Id, Id)) -> Res<DefId> {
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
    fn register(&mut self, def: DefId) {
        let Def { name, value, .. } = *self.store.def(def);
        if self.store.def_named(name).is_none() {
            self.store.set_global(name, value);
            self.store.finished.push(def);
        }
    }

    /// `Class<...>` as it was written, which becomes a record if its arguments are known.
    /// `site` is its second note.
    pub(in crate::lang) fn written_instance(&mut self, instance: Id, site: Id) -> Res<Id> {
        self.settle_instance(instance, site, None)
    }

    /// `source` is the instance that it was before a pass, and that pass.
    pub(super) fn settle_instance(
        &mut self,
        instance: Id,
        site: Id,
        source: Option<(Id, &Pass)>,
    ) -> Res<Id> {
        let notes = self.store.instance_notes(instance);
        if self.store.operands[notes + 1] == Id::UNSET {
            self.store.operands[notes + 1] = site;
        }
        let made = self.store.operands[notes];
        let is_waiting = match source {
            Some((before, pass)) => {
                self.mentions(instance, None)? || self.leaves_unresolved(before, None, pass)?
            }
            None => made == Id::UNSET && self.mentions(instance, None)?,
        };
        if is_waiting {
            return Ok(instance);
        } else if made != Id::UNSET {
            return Ok(made);
        }
        let site = SiteId(self.store.operands[notes + 1].0 - 1);
        let (was_guarded, base) = (self.faults.is_guarded, self.stack.len());
        self.faults.is_guarded |= self.faults.is_deferring;
        let made =
            self.deferring(false, |this| this.deeper(3, |this| this.instantiate(instance, site)));
        self.faults.is_guarded = was_guarded;
        match made {
            Ok(record) => {
                self.store.operands[notes] = record;
                Ok(record)
            }
            Err(Stop) => {
                self.stack.truncate(base);
                if !self.faults.is_saturated() {
                    self.faults.step(
                        self.store.history.site(site).focus,
                        format!("in `{}`", self.show(instance)),
                    );
                }
                self.defer(self.store.type_of(instance))
            }
        }
    }

    #[inline(never)]
    fn instantiate(&mut self, instance: Id, site: SiteId) -> Res<Id> {
        let (name, origin) = (self.new_anonymous_name(), self.store.history.begin(site));
        let class = self.store.classes_of(self.store.type_of(instance))[0];
        let parents = self.store.with_parent(Default::default(), class).unwrap_or_default();
        let (store, mark) = (&self.store, self.work.mark());
        let (data, operands) = (store.class(class), store.operands_of(instance));
        let (arguments, names) = operands.split_at(operands.len() - 1);
        let names = store.as_list(names[0]).unwrap_or_default();
        for (index, parameter) in data.parameters.iter().enumerate() {
            let is_positional =
                index < arguments.len() && names.get(index).is_none_or(|&name| name == Id::UNSET);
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
            field.map_or(Stop, |field| self.faults.blame(vec![class_site], field))
        })?;
        self.count_record(draft.body.values.len())?;
        let def = self.settle(&mut draft, (Id::UNSET, Id::UNSET))?;
        self.register(def);
        self.run_checks(&draft)?;
        Ok(self.store.def(def).value)
    }

    /// Outside `field` fields, only a bit may still refer to another field.
    fn check_concrete(&mut self, def: DefId) -> Res<()> {
        let Def { layout, origin, name, .. } = *self.store.def(def);
        let store = &self.store;
        let values = store.values_of(store.def(def)).iter().copied().enumerate();
        for (slot, value) in values.filter(|(_, value)| value.is_open()) {
            if store.has(value, flag::CONCRETE) || store.layouts.field(layout, slot).is_loose {
                continue;
            }
            let is_fine = |&bit: &Id| match store.op(bit) {
                Op::BitOf => store
                    .as_variable(store.operands_of(bit)[0])
                    .is_some_and(|field| store.layouts.slot(layout, field).is_some()),
                op => op == Op::Var || store.has(bit, flag::CONCRETE),
            };
            if store.op(value) == Op::Bits && store.operands_of(value).iter().all(is_fine) {
                continue;
            }
            let field = store.layouts.field(layout, slot).name;
            let message = format!(
                "`{}` of `{}` has no value: {}",
                store.str_of(field),
                store.str_of(name),
                self.obstacle(def, value)
            );
            self.fail(UNRESOLVED_VALUE, message);
            self.blame_field(origin, field);
            self.in_record(name, origin);
            self.faults.report();
            return self.spend(10_000);
        }
        Ok(())
    }

    /// Why a value is not concrete, from its innermost part that is not.
    #[cold]
    fn obstacle(&self, def: DefId, mut value: Id) -> String {
        let store = &self.store;
        while store.op(value) >= Op::Bits {
            let mut operands = store.operands_of(value).iter().copied();
            let unfinished = |&operand: &Id| !store.has(operand, flag::CONCRETE);
            let is_binder = matches!(store.op(value), Op::Foreach | Op::Filter | Op::Foldl);
            let Some(inner) =
                operands.by_ref().take(if is_binder { 2 } else { usize::MAX }).find(unfinished)
            else {
                break;
            };
            value = inner;
        }
        let shown = self.show(value);
        if let Some(name) = store.as_variable(value) {
            return match store.field_of(def, name) {
                Some(Id::UNSET) => format!("it needs `{shown}`, which is unset"),
                Some(_) => format!("it needs `{shown}`, which depends on itself"),
                None => format!("it needs `{shown}`, which is not known here"),
            };
        }
        match (
            store.op(value),
            if store.op(value) >= Op::Bits { store.operands_of(value) } else { &[] },
        ) {
            (Op::Cast, &[inner]) => format!(
                "`{}` does not fit in `{}`",
                self.show(inner),
                store.type_name(store.type_of(value))
            ),
            (Op::Element | Op::Slice, &[list, index])
                if list != Id::UNSET && index != Id::UNSET =>
            {
                format!(
                    "the index `{}` is outside a list of {} elements",
                    self.show(index),
                    store.node(list).len
                )
            }
            (_, operands) if operands.contains(&Id::UNSET) => {
                format!("`{shown}` has an operand that is unset")
            }
            _ => format!("`{shown}` cannot be worked out"),
        }
    }

    #[inline]
    pub(super) fn resolve_check(&mut self, mut check: Check, pass: &Pass) -> Res<Check> {
        if let Some(condition) = &mut check.condition {
            *condition = self.resolve(*condition, pass)?;
        }
        Ok(Check { message: self.resolve(check.message, pass)?, ..check })
    }

    /// The assertions, then the dumps.
    fn run_checks(&mut self, draft: &Draft) -> Res<()> {
        for is_assertion in [true, false] {
            for check in
                draft.body.checks.iter().filter(|check| check.condition.is_some() == is_assertion)
            {
                self.run_check(check, Some(draft))?;
            }
        }
        Ok(())
    }

    /// Reports what a check has to say. Evaluation goes on after a failed assertion.
    pub(in crate::lang) fn run_check(&mut self, check: &Check, record: Option<&Draft>) -> Res<()> {
        let (code, message) =
            match check.condition.map(|condition| (condition, self.store.to_number(condition))) {
                Some((_, Some(0))) => (
                    ASSERTION_FAILED,
                    format!("assertion failed: {}", self.show_name(check.message)),
                ),
                Some((_, Some(_))) => return Ok(()),
                Some((condition, None)) => (
                    TYPE_MISMATCH,
                    format!(
                        "an assertion needs a known bit or number, not {}",
                        self.show_typed(condition)
                    ),
                ),
                None if self.store.is_text(check.message) => (DUMP, self.show_name(check.message)),
                None => (
                    TYPE_MISMATCH,
                    format!(
                        "`dump` needs a string, not {}; `!repr` makes one",
                        self.show_typed(check.message)
                    ),
                ),
            };
        self.store.loose_bytes += 1024 + message.len();
        self.faults.raise(Diagnostic::new(code, message).at(check.span));
        if code != DUMP {
            if self.faults.is_guarded {
                return Err(Stop);
            } else if let Some(record) = record {
                self.in_record(record.name, record.origin);
            }
        }
        self.faults.report();
        self.spend(10_000)
    }
}
