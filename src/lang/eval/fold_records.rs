//! Folding the operators that read or look for records: `.field`, `!cast`, `!isa`, `!exists` and
//! `!instances`.

use alloc::{format, string::ToString, vec::Vec};

use super::{EvalResult, Evaluator, Owner, Raised, fold::Folded, reporter::UnknownRecord};
use crate::{
    diag::Diagnostic,
    lang::{
        codes::{SELF_REFERENCE, TYPE_MISMATCH, UNKNOWN_NAME},
        natural_order,
        op::Op,
        store::{ClassId, Def, DefId, TypeId, ValueId, flag},
    },
    util::{hash::HashMap, sort},
};

/// What looking for a record by name gave.
enum Lookup {
    Found(DefId),
    Missing,
    /// The name is not known yet, or the record may still be defined.
    Undecided,
}

/// The defs of one class so far, for `!instances`.
#[derive(Default)]
pub(super) struct Instances {
    /// How much of `Store::finished` has been looked at.
    seen: usize,
    defs: Vec<DefId>,
    /// By pattern, the list of those that match.
    lists: HashMap<ValueId, ValueId>,
}

impl Evaluator {
    /// `record.name`. It waits unless the field is concrete, since the field's variables mean
    /// nothing outside its record (field-access.td).
    #[inline(never)]
    pub(super) fn fold_field(&mut self, record: ValueId, name: ValueId, owner: Owner) -> Folded {
        let Some(def) = self.store.as_def(record) else { return Ok(None) };
        if owner == Owner::Finishing(def) {
            let (record, name) = (self.show(record), self.store.str_of(name));
            let message = format!("`{record}` reads `{record}.{name}` before it is finished");
            let diagnostic = Diagnostic::new(SELF_REFERENCE, message)
                .help(format!("within the record, write plain `{name}`"));
            return Err(self.reporter.raise(diagnostic));
        }
        let value = self.store.recall_field(self.store.node(record).fields(), name);
        Ok(value.filter(|&value| self.store.has(value, flag::CONCRETE)))
    }

    /// A short cut for the usual case of [`fold_field`](Self::fold_field).
    #[inline(always)]
    pub(super) fn closed_field(
        &mut self,
        record: ValueId,
        name: ValueId,
        owner: Owner,
    ) -> Option<ValueId> {
        let node = self.store.node(record);
        if !matches!(node.op, Op::Def)
            || matches!(owner, Owner::Finishing(def) if def.0 == node.def_id().0)
        {
            return None;
        }
        match self.store.recall_field(node.fields(), name) {
            Some(value) if !value.is_open() => Some(value),
            _ => None,
        }
    }

    /// Besides converting, `!cast` spells a number or a record's name, and finds a record by name.
    #[inline(never)]
    pub(super) fn fold_cast(
        &mut self,
        value: ValueId,
        ty: TypeId,
        owner: Owner,
        is_final: bool,
    ) -> Folded {
        let store = &mut self.store;
        if ty == TypeId::STRING {
            if let Some(def) = store.as_def(value) {
                return Ok(Some(store.def(def).name).filter(|&name| store.is_text(name)));
            } else if let Some(number) = store.to_number(value) {
                return Ok(Some(store.trusted_string(number.to_string().as_bytes(), true)));
            }
        }
        if !store.is_text(value) || !store.is_record_type(ty) {
            return Ok(store.convert(value, ty));
        }
        let record = match self.find_record(value, owner, is_final) {
            Lookup::Found(def) => self.store.def(def).value,
            Lookup::Missing => return Err(self.no_such_record(value)),
            Lookup::Undecided => return Ok(None),
        };
        if self.store.is_a(self.store.type_of(record), ty) {
            return Ok(Some(record));
        }
        let (record, wanted) = (self.show_typed(record), self.store.type_name(ty));
        Err(self.fail(TYPE_MISMATCH, format!("cannot cast {record} to `{wanted}`")))
    }

    /// A record that is not yet known may turn out to be of a narrower class, so `!isa` can say
    /// yes sooner than no (op-isa-and-exists.td).
    pub(super) fn fold_isa(&self, value: ValueId, wanted: TypeId) -> Option<bool> {
        let (store, ty) = (&self.store, self.store.type_of(value));
        if value == ValueId::UNSET {
            return None;
        } else if store.converts(ty, wanted) {
            return Some(true);
        }
        let is_decided = !store.is_record_type(wanted)
            || store.op(value) == Op::Def
            || (!store.converts(wanted, ty) && store.has(value, flag::CONCRETE));
        is_decided.then_some(false)
    }

    pub(super) fn fold_exists(
        &mut self,
        name: ValueId,
        wanted: TypeId,
        owner: Owner,
        is_final: bool,
    ) -> Option<bool> {
        match self.find_record(name, owner, is_final) {
            Lookup::Found(def) => {
                Some(self.store.is_a(self.store.type_of(self.store.def(def).value), wanted))
            }
            Lookup::Missing => Some(false),
            Lookup::Undecided => None,
        }
    }

    fn find_record(&mut self, name: ValueId, owner: Owner, is_final: bool) -> Lookup {
        if !self.store.is_text(name) {
            return Lookup::Undecided;
        }
        let key = self.store.in_form(Op::Str, name);
        match (self.store.def_named(key), owner) {
            (Some(def), _) => Lookup::Found(def),
            _ if !is_final => Lookup::Undecided,
            // A def finds itself, though it is not yet registered (self-reference.td).
            (None, Owner::Finishing(def)) if self.store.def(def).name == name => Lookup::Found(def),
            (None, _) => Lookup::Missing,
        }
    }

    #[cold]
    fn no_such_record(&mut self, name: ValueId) -> Raised {
        if self.is_poisoned(name) {
            return Raised;
        }
        let message = format!("`!cast` finds no record named `{}`", self.store.str_of(name));
        self.fail(UNKNOWN_NAME, message);
        self.reporter.guess_record(UnknownRecord { name, finished: self.store.finished.len() })
    }

    /// `!instances`, whose result is of type `ty` (op-instances.td).
    #[inline(never)]
    pub(super) fn fold_instances(&mut self, pattern: ValueId, ty: TypeId) -> Folded {
        if !self.store.is_text(pattern) {
            return Ok(None);
        }
        let regex = self.regex(pattern)?;
        let element = self.store.element_type(ty).unwrap_or(TypeId::NONE);
        let &[class] = self.store.classes_of(element) else {
            return Ok(Some(self.store.compound(Op::List, ty, &[])));
        };
        let known = self.instances_so_far(class)?;
        if let Some(&list) = known.lists.get(&pattern) {
            return Ok(Some(list));
        }
        let mut matching = Vec::new();
        for def in known.defs.clone() {
            let def = *self.store.def(def);
            if self.matches(&regex, def.name)? {
                matching.push(def);
            }
        }
        let name = |def: &Def| self.store.text_of(def.name);
        sort::by(&mut matching, |left, right| natural_order(name(left), name(right)));
        let matching: Vec<ValueId> = matching.iter().map(|def| def.value).collect();
        let list = self.store.compound(Op::List, ty, &matching);
        self.instances.entry(class).or_default().lists.insert(pattern, list);
        Ok(Some(list))
    }

    /// Catches up with the defs that were finished since the class was last asked about.
    fn instances_so_far(&mut self, class: ClassId) -> EvalResult<&Instances> {
        let seen = self.instances.get(&class).map_or(0, |known| known.seen);
        self.spend((self.store.finished.len() - seen) as u64)?;
        let (store, known) = (&self.store, self.instances.entry(class).or_default());
        let derives =
            |def: &DefId| store.type_derives(store.parents_type(store.def(*def).parents), class);
        let before = known.defs.len();
        known.defs.extend(store.finished[seen..].iter().copied().filter(derives));
        known.seen = store.finished.len();
        if known.defs.len() > before {
            known.lists.clear();
        }
        Ok(known)
    }
}
