//! Filling a record: parents, new fields and `let`.

use alloc::{format, vec};

use super::{EvalResult, Evaluator, Owner, Raised, resolver::Resolver};
use crate::{
    diag::Diagnostic,
    lang::{
        codes::{BAD_PARENT, BAD_RANGE, SELF_REFERENCE, TYPE_MISMATCH},
        op::{LetMode, Op},
        store::{Body, ClassData, ClassId, FieldDecl, Layout, Slot, TypeId, ValueId, next_open},
    },
    util::ids::TableId,
};

impl Evaluator {
    /// Gives a record named `name` a parent, whose template arguments are all on the stack from
    /// `base` on. They stay there.
    pub(in crate::lang) fn inherit(
        &mut self,
        body: &mut Body,
        name: ValueId,
        class: ClassId,
        base: usize,
    ) -> EvalResult<()> {
        let Some(parents) = self.store.with_parent(body.parents, class) else {
            let parent = self.store.str_of(self.store.class(class).name);
            let diagnostic =
                Diagnostic::new(BAD_PARENT, format!("this record already derives from `{parent}`"));
            return Err(self.reporter.raise(diagnostic.help("remove it from the list of parents")));
        };
        body.parents = parents;
        self.copy_fields(body, class)?;
        let mark = self.resolvers.mark();
        let parent = self.store.class(class);
        if !parent.body.checks.is_empty() {
            body.checks.extend_from_slice(&parent.body.checks);
        }
        let (parameters, arguments) = (parent.parameters.as_slice(), &self.stack[base..]);
        for index in 0..parameters.len() {
            self.resolvers.bind(parameters[index].name, arguments[index]);
        }
        self.resolvers.bind(parent.name_variable, name);
        // The fields that the record had before are resolved again too, as llvm-tblgen's are. That
        // shows in what is folded by any resolver (op-short-circuit.td).
        self.resolve_arguments(body, class, mark)
    }

    /// Replaces a class's template arguments in a record. They are bound from `mark` on, in their
    /// order, and are released.
    pub(super) fn resolve_arguments(
        &mut self,
        body: &mut Body,
        class: ClassId,
        mark: usize,
    ) -> EvalResult<()> {
        let ClassData { mask, site, .. } = *self.store.class(class);
        let resolver = self.resolvers.since(mark, mask, Owner::Unfinished, false);
        self.memoise_closed_arguments(class, mark, &resolver);
        let resolved = self.resolve_body(body, &resolver);
        self.resolvers.release(mark);
        resolved.map_err(|field| match field {
            Some(field) => self.reporter.blame(vec![site], field),
            None => Raised,
        })
    }

    /// A field that the record has already keeps its type and place, and takes the new value
    /// (class-inheritance-order.td).
    fn copy_fields(&mut self, body: &mut Body, class: ClassId) -> EvalResult<()> {
        let parent = &self.store.class(class).body;
        let (inherited, own_len) = (parent.layout, body.values.len());
        if own_len == 0 {
            body.layout = inherited;
            body.values.extend_from_slice(&parent.values);
        } else if inherited.field_count() > 0 {
            let (merged, slots) = self.store.layouts.merge(body.layout, inherited);
            body.layout = merged;
            if merged.field_count() == own_len + inherited.field_count() {
                body.values.extend_from_slice(&self.store.class(class).body.values);
            } else {
                self.merge_values(body, class, &slots)?;
            }
        }
        self.spend(16 + inherited.field_count() as u64)
    }

    /// Puts each value of a class in its slot of a record, which has some of those already.
    fn merge_values(&mut self, body: &mut Body, class: ClassId, slots: &[Slot]) -> EvalResult<()> {
        for (index, &slot) in slots.iter().enumerate() {
            let value = self.store.class(class).body.values[index];
            if slot.index() == body.values.len() {
                body.values.push(value);
            } else {
                let field = self.store.layouts.field(body.layout, slot);
                body.values[slot.index()] = self.field_value(field, value)?;
            }
        }
        Ok(())
    }

    /// Applies a resolver to a whole record. A failure names its field, if it is in one.
    #[inline]
    pub(super) fn resolve_body(
        &mut self,
        body: &mut Body,
        resolver: &Resolver,
    ) -> Result<(), Option<ValueId>> {
        let (layout, values, mut next) = (body.layout, body.values.as_mut_slice(), 0);
        while let Some((index, value)) = next_open(values, &mut next) {
            let slot = Slot::from_index(index);
            match self.resolve_field(layout, slot, value, resolver) {
                Ok(resolved) => values[index] = resolved,
                Err(field) => return Err(Some(field)),
            }
        }
        if body.checks.is_empty() {
            return Ok(());
        }
        for check in &mut body.checks {
            *check = self.resolve_check(*check, resolver).map_err(|Raised| None)?;
        }
        Ok(())
    }

    /// A failure names the field.
    #[inline(always)]
    pub(super) fn resolve_field(
        &mut self,
        layout: Layout,
        slot: Slot,
        value: ValueId,
        resolver: &Resolver,
    ) -> Result<ValueId, ValueId> {
        let resolved = self.resolve(value, resolver);
        if matches!(resolved, Ok(same) if same.0 == value.0) {
            return Ok(value);
        }
        let field = self.store.layouts.field(layout, slot);
        if let Ok(new) = resolved
            && let Ok(converted) = self.field_value(field, new)
        {
            return Ok(converted);
        }
        Err(field.name)
    }

    /// A value as a field holds it, or an error if it is of the wrong type.
    #[inline(always)]
    pub(in crate::lang) fn field_value(
        &mut self,
        field: FieldDecl,
        value: ValueId,
    ) -> EvalResult<ValueId> {
        match self.store.as_field(value, field.ty) {
            Some(converted) => Ok(converted),
            None => Err(self.wrong_type(field, value)),
        }
    }

    #[cold]
    fn wrong_type(&mut self, field: FieldDecl, value: ValueId) -> Raised {
        let (name, ty) = (self.store.str_of(field.name), self.store.type_name(field.ty));
        // A template argument's name is qualified.
        let name = name.rsplit(':').next().unwrap_or(name);
        self.fail(
            TYPE_MISMATCH,
            format!("`{name}` is of type `{ty}`, so it cannot hold {}", self.show_typed(value)),
        )
    }

    /// Declares a field and returns its slot. Declaring one again unsets it.
    pub(in crate::lang) fn declare(
        &mut self,
        body: &mut Body,
        field: FieldDecl,
    ) -> EvalResult<Slot> {
        let unset = self.field_value(field, ValueId::UNSET)?;
        if let Some(slot) = self.store.layouts.slot(body.layout, field.name) {
            body.values[slot.index()] =
                self.field_value(self.store.layouts.field(body.layout, slot), unset)?;
            return Ok(slot);
        }
        let slot = body.layout.next_slot();
        body.layout = self.store.with_field(body.layout, field);
        body.values.push(unset);
        Ok(slot)
    }

    /// Sets a field or, if `bits` are given, those bits of it, lowest bit of the value first.
    #[inline]
    pub(in crate::lang) fn assign(
        &mut self,
        body: &mut Body,
        slot: Slot,
        mode: LetMode,
        bits: &[u32],
        mut value: ValueId,
    ) -> EvalResult<()> {
        let field = self.store.layouts.field(body.layout, slot);
        if mode != LetMode::Replace {
            value = self.joined(field, body.values[slot.index()], mode, bits, value)?;
        }
        if !bits.is_empty() {
            value = self.with_bits_set(field, body.values[slot.index()], bits, value)?;
        } else if value.is_open() && self.store.as_variable(value) == Some(field.name) {
            let diagnostic =
                Diagnostic::new(SELF_REFERENCE, format!("`{}` is set to itself", self.show(value)));
            return Err(self.reporter.raise(
                diagnostic.note("a field's name means its final value, not an earlier one"),
            ));
        }
        body.values[slot.index()] = self.field_value(field, value)?;
        Ok(())
    }

    /// What a field that holds `held` gets from `let append` or `let prepend` (append-types.td).
    #[inline(never)]
    fn joined(
        &mut self,
        field: FieldDecl,
        held: ValueId,
        mode: LetMode,
        bits: &[u32],
        value: ValueId,
    ) -> EvalResult<ValueId> {
        let op = match field.ty {
            _ if !bits.is_empty() => return Err(self.cannot_join("bits of", field, mode)),
            // Only a literal `?`: an argument that later proves to be one leaves the join waiting.
            _ if held == ValueId::UNSET => return Ok(value),
            TypeId::STRING => Op::StrConcat,
            TypeId::DAG => Op::Con,
            ty if self.store.element_type(ty).is_some() => Op::ListConcat,
            ty => {
                let what = format!("the `{}` field", self.store.type_name(ty));
                return Err(self.cannot_join(&what, field, mode));
            }
        };
        // As in llvm-tblgen the value's type is not checked: a wrong one is just never folded.
        let operands = if mode == LetMode::Prepend { [value, held] } else { [held, value] };
        self.apply(op, field.ty, &operands, Owner::Unfinished, false)
    }

    #[cold]
    fn cannot_join(&mut self, what: &str, field: FieldDecl, mode: LetMode) -> Raised {
        let (mode, name) = (mode.name(), self.store.str_of(field.name));
        let error = Diagnostic::new(TYPE_MISMATCH, format!("cannot {mode} to {what} `{name}`"));
        self.reporter.raise(error.note(format!("`let {mode}` joins only lists, strings and dags")))
    }

    /// A field's `whole` value, with some bits replaced by those of `value` (let-bit-ranges.td).
    fn with_bits_set(
        &mut self,
        field: FieldDecl,
        whole: ValueId,
        places: &[u32],
        value: ValueId,
    ) -> EvalResult<ValueId> {
        let Some(width) = self.store.width(field.ty) else {
            let (name, ty) = (self.store.str_of(field.name), self.store.type_name(field.ty));
            let message = format!("`{name}` is of type `{ty}`, so it has no bits to set");
            return Err(self.fail(TYPE_MISMATCH, message));
        };
        let ty = self.store.bits_type(places.len() as u32);
        let Some(value) = self.store.as_field(value, ty) else {
            let (name, value) = (self.store.str_of(field.name), self.show_typed(value));
            let message = format!("{} bits of `{name}` cannot hold {value}", places.len());
            return Err(self.fail(TYPE_MISMATCH, message));
        };
        // A `bits` field is always held bit by bit.
        let mut bits = self.store.operands_of(whole).to_vec();
        debug_assert_eq!(bits.len(), width as usize);
        let mut is_set = vec![false; bits.len()];
        for (&place, &bit) in places.iter().zip(self.store.operands_of(value)) {
            let (index, name) = (place as usize, || self.store.str_of(field.name));
            let message = match is_set.get(index) {
                None => format!("`{}` has {width} bits, so it has no bit {place}", name()),
                Some(true) => format!("bit {place} of `{}` is set twice", name()),
                Some(false) => {
                    (bits[index], is_set[index]) = (bit, true);
                    continue;
                }
            };
            return Err(self.fail(BAD_RANGE, message));
        }
        Ok(self.store.bits(&bits))
    }
}
