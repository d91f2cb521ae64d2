//! Which instructions the named features allow.

use alloc::{format, string::String, vec, vec::Vec};

use super::{Codec, CodecError, Fault};
use crate::desc::{
    Opcode,
    encodings::{
        Form,
        rows::{ConditionRow, form::ON_REQUEST, test},
        table::Ref,
    },
};

/// Both lists are empty until features are named.
#[derive(Clone, Default)]
pub(super) struct Features {
    are_named: bool,
    /// By feature, whether it was named or implied.
    are_on: Vec<bool>,
    /// By opcode, so that an instruction costs one look-up however many predicates it has.
    gates: Vec<Gate>,
}

#[derive(Clone, Copy)]
struct Gate {
    has_features: bool,
    is_in_namespace: bool,
}

impl Features {
    /// Whether an instruction's predicates hold.
    #[inline(always)]
    pub(super) fn allow(&self, form: &Form<'_>) -> bool {
        self.gate(form).has_features
    }

    /// Whether an instruction's namespace is tried.
    pub(super) fn select(&self, form: &Form<'_>) -> bool {
        self.gate(form).is_in_namespace
    }

    /// Whether both hold.
    #[inline(always)]
    pub(super) fn admit(&self, form: &Form<'_>) -> bool {
        matches!(self.gate(form), Gate { has_features: true, is_in_namespace: true })
    }

    #[inline(always)]
    fn gate(&self, form: &Form<'_>) -> Gate {
        let unnamed = Gate { has_features: true, is_in_namespace: !form.has(ON_REQUEST) };
        self.gates.get(form.opcode.index()).copied().unwrap_or(unnamed)
    }
}

impl<'a> Codec<'a> {
    /// The name of each feature, in byte order.
    pub(crate) fn feature_names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let target = self.target;
        self.variant.heap.list(self.header.features).iter().map(|row| target.text(row.name))
    }

    pub(super) fn name_features(
        &mut self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), CodecError> {
        let heap = self.variant.heap;
        let rows = heap.list(self.header.features);
        let mut pending = Vec::new();
        for name in names {
            // LLVM's tools write `+m`.
            let name = name.as_ref().strip_prefix('+').unwrap_or(name.as_ref());
            let Some(feature) = self.feature_names().position(|known| known == name) else {
                let message = format!("the target {} has no feature `{name}`", self.target.name());
                return Err(CodecError::new(Fault::UnknownFeature, message));
            };
            pending.push(feature);
        }

        let mut are_on = vec![false; rows.len()];
        while let Some(feature) = pending.pop() {
            if let Some(row) = rows.get(feature).filter(|_| !are_on[feature]) {
                are_on[feature] = true;
                pending.extend(heap.list(row.implies).iter().map(|implied| implied as usize));
            }
        }
        (self.features.are_named, self.features.are_on) = (true, are_on);
        self.tabulate_gates();
        Ok(())
    }

    /// Works out what the named features allow, of the instructions of the current variant.
    pub(super) fn tabulate_gates(&mut self) {
        let Features { are_named: true, are_on, .. } = &self.features else { return };
        let mut by_position = Vec::new();
        for gate in self.variant.heap.list(self.header.gates).iter() {
            by_position.push(Gate {
                has_features: self.holds(gate.condition, are_on),
                is_in_namespace: gate.namespace_feature.is_none_or(|it| are_on[it as usize]),
            });
        }
        let mut by_opcode = Vec::new();
        for form in self.variant.forms() {
            // The opcodes between have no form, and so are never asked about.
            by_opcode.resize(form.opcode.index() + 1, by_position[form.rest().gate as usize]);
        }
        self.features.gates = by_opcode;
    }

    /// Fails if an instruction's predicates do not hold.
    pub(super) fn check_features(&self, opcode: Opcode, form: &Form<'_>) -> Result<(), CodecError> {
        let gates = self.variant.heap.list(self.header.gates);
        match gates.get(form.rest().gate as usize) {
            Some(gate) if !self.features.allow(form) => {
                let name = self.target.instr(opcode).name();
                let message =
                    format!("`{name}` needs a machine {}", self.change(gate.condition, true));
                Err(CodecError::new(Fault::MissingFeature, message).of(opcode))
            }
            _ => Ok(()),
        }
    }

    /// The compiler bounds the depth of a condition, and so of this recursion.
    fn holds(&self, condition: Ref<ConditionRow>, are_on: &[bool]) -> bool {
        let row = self.variant.heap.row(condition);
        let mut parts = self.variant.heap.list(row.parts).iter();
        match row.test {
            test::FEATURE => are_on[row.feature as usize],
            test::ALL => parts.all(|part| self.holds(part, are_on)),
            test::ANY => parts.any(|part| self.holds(part, are_on)),
            _ => !parts.any(|part| self.holds(part, are_on)),
        }
    }

    /// What would give a condition an outcome that it does not have: "with `m` or with `zmmul`".
    fn change(&self, condition: Ref<ConditionRow>, outcome: bool) -> String {
        let row = self.variant.heap.row(condition);
        if row.test == test::FEATURE {
            let name = self.feature_names().nth(row.feature as usize).unwrap_or_default();
            return format!("{} `{name}`", if outcome { "with" } else { "without" });
        }
        let wanted = outcome != (row.test == test::NONE);
        let needs_all = wanted == (row.test == test::ALL);
        let parts = self.variant.heap.list(row.parts).iter();
        let wrong = parts.filter(|&part| self.holds(part, &self.features.are_on) != wanted);
        let changes: Vec<String> = wrong.map(|part| self.change(part, wanted)).collect();
        changes.join(if needs_all { ", and " } else { " or " })
    }
}
