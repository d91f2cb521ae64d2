//! Filling a record: parents, new fields and `let`.

use alloc::{format, vec, vec::Vec};

use super::{EvalResult, Evaluator, Owner, Raised, pass::Pass};
use crate::{
    diag::{Diagnostic, nearest},
    lang::{
        codes::{BAD_PARENT, BAD_RANGE, SELF_REFERENCE, TYPE_MISMATCH, UNKNOWN_FIELD},
        store::{Body, ClassId, FieldDecl, Layout, ValueId},
    },
};

impl Evaluator {
    /// Gives a record named `name` a parent, whose every template argument has a value.
    pub(in crate::lang) fn inherit(
        &mut self,
        body: &mut Body,
        name: ValueId,
        class: ClassId,
        arguments: &[ValueId],
    ) -> EvalResult<()> {
        let Some(parents) = self.store.with_parent(body.parents, class) else {
            let parent = self.store.str_of(self.store.class(class).name);
            let diagnostic =
                Diagnostic::new(BAD_PARENT, format!("this record already derives from `{parent}`"));
            return Err(self.reporter.raise(diagnostic.help("remove it from the list of parents")));
        };
        body.parents = parents;
        self.copy_fields(body, class)?;
        let mark = self.work.mark();
        let parent = self.store.class(class);
        body.checks.extend(&parent.body.checks);
        for (parameter, &argument) in parent.parameters.iter().zip(arguments) {
            self.work.bind(parameter.name, argument);
        }
        self.work.bind(parent.own_name, name);
        let (pass, site) =
            (self.work.pass(mark, parent.mask, Owner::Unfinished, false), parent.site);
        let resolved = self.resolve_body(body, &pass);
        self.work.release(mark);
        resolved
            .map_err(|field| field.map_or(Raised, |field| self.reporter.blame(vec![site], field)))
    }

    /// A field that the record has already keeps its type and place, and takes the new value.
    fn copy_fields(&mut self, body: &mut Body, class: ClassId) -> EvalResult<()> {
        let parent = &self.store.classes[class.0 as usize].body;
        let (inherited, own_len) = (parent.layout, body.values.len());
        if own_len == 0 {
            body.layout = inherited;
            body.values.extend_from_slice(&parent.values);
        } else if inherited.len > 0 {
            let (merged, slots) = self.store.layouts.merge(body.layout, inherited);
            body.layout = merged;
            body.values.reserve(merged.len as usize - own_len);
            for (index, &slot) in slots.iter().enumerate() {
                let value = self.store.class(class).body.values[index];
                if slot as usize >= own_len {
                    body.values.push(value);
                } else {
                    body.values[slot as usize] =
                        self.field_value(self.store.layouts.field(merged, slot as usize), value)?;
                }
            }
        }
        self.spend(16 + u64::from(inherited.len))
    }

    /// Applies a pass to a whole record. A failure names its field, if it is in one.
    #[inline]
    pub(super) fn resolve_body(
        &mut self,
        body: &mut Body,
        pass: &Pass,
    ) -> Result<(), Option<ValueId>> {
        let layout = body.layout;
        for (slot, value) in body.values.iter_mut().enumerate() {
            if value.is_open() {
                *value = self.resolve_field(layout, slot, *value, pass).map_err(Some)?;
            }
        }
        for check in &mut body.checks {
            *check = self.resolve_check(*check, pass).map_err(|Raised| None)?;
        }
        Ok(())
    }

    /// A failure names the field.
    #[inline(always)]
    pub(super) fn resolve_field(
        &mut self,
        layout: Layout,
        slot: usize,
        value: ValueId,
        pass: &Pass,
    ) -> Result<ValueId, ValueId> {
        let resolved = match self.resolve(value, pass) {
            Ok(same) if same == value => return Ok(value),
            Ok(new) => self.field_value(self.store.layouts.field(layout, slot), new),
            Err(Raised) => Err(Raised),
        };
        resolved.map_err(|Raised| self.store.layouts.field(layout, slot).name)
    }

    #[inline(always)]
    pub(in crate::lang) fn field_value(
        &mut self,
        field: FieldDecl,
        value: ValueId,
    ) -> EvalResult<ValueId> {
        self.store.as_field(value, field.ty).ok_or_else(|| self.misfit(field, value))
    }

    #[cold]
    fn misfit(&mut self, field: FieldDecl, value: ValueId) -> Raised {
        let (name, ty) = (self.store.str_of(field.name), self.store.type_name(field.ty));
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
    ) -> EvalResult<usize> {
        let unset = self.field_value(field, ValueId::UNSET)?;
        if let Some(slot) = self.store.layouts.slot(body.layout, field.name) {
            body.values[slot] =
                self.field_value(self.store.layouts.field(body.layout, slot), unset)?;
            return Ok(slot);
        }
        body.layout = self.store.layouts.with(body.layout, field);
        body.values.push(unset);
        Ok(body.values.len() - 1)
    }

    #[inline]
    pub(in crate::lang) fn slot(&mut self, layout: Layout, name: ValueId) -> EvalResult<usize> {
        self.store
            .layouts
            .slot(layout, name)
            .ok_or_else(|| self.no_such_field("this record", &[layout], name))
    }

    /// `owner` has the fields of these layouts.
    #[cold]
    pub(in crate::lang) fn no_such_field(
        &mut self,
        owner: &str,
        layouts: &[Layout],
        name: ValueId,
    ) -> Raised {
        let store = &self.store;
        let name = store.str_of(name);
        let known = layouts
            .iter()
            .flat_map(|&layout| store.layouts.fields(layout))
            .map(|field| store.str_of(field.name));
        let help = nearest(name, known).map(|meant| format!("did you mean `{meant}`?"));
        let diagnostic = Diagnostic::new(UNKNOWN_FIELD, format!("{owner} has no field `{name}`"));
        self.reporter.raise(diagnostic.help_if(help))
    }

    /// Sets a field or, if `bits` are given, those bits of it, lowest bit of the value first.
    #[inline]
    pub(in crate::lang) fn assign(
        &mut self,
        body: &mut Body,
        slot: usize,
        bits: &[u32],
        mut value: ValueId,
    ) -> EvalResult<()> {
        let field = self.store.layouts.field(body.layout, slot);
        if !bits.is_empty() {
            value = self.splice(field, body.values[slot], bits, value)?;
        } else if value.is_open() && self.store.as_variable(value) == Some(field.name) {
            let diagnostic =
                Diagnostic::new(SELF_REFERENCE, format!("`{}` is set to itself", self.show(value)));
            return Err(self.reporter.raise(
                diagnostic.note("a field's name means its final value, not an earlier one"),
            ));
        }
        body.values[slot] = self.field_value(field, value)?;
        Ok(())
    }

    fn splice(
        &mut self,
        field: FieldDecl,
        whole: ValueId,
        bits: &[u32],
        value: ValueId,
    ) -> EvalResult<ValueId> {
        let name = field.name;
        let Some(width) = self.store.width(field.ty) else {
            let (name, ty) = (self.store.str_of(name), self.store.type_name(field.ty));
            return Err(self.fail(
                TYPE_MISMATCH,
                format!("`{name}` is of type `{ty}`, so it has no bits to set"),
            ));
        };
        let ty = self.store.bits_type(bits.len() as u32);
        let Some(value) = self.store.as_field(value, ty) else {
            let (name, value) = (self.store.str_of(name), self.show_typed(value));
            return Err(self.fail(
                TYPE_MISMATCH,
                format!("{} bits of `{name}` cannot hold {value}", bits.len()),
            ));
        };
        let (mut spliced, mut is_set): (Vec<ValueId>, _) =
            (self.store.operands_of(whole).to_vec(), vec![false; width as usize]);
        for (&place, &bit) in bits.iter().zip(self.store.operands_of(value)) {
            let fault = match is_set.get(place as usize) {
                None => format!(
                    "`{}` has {width} bits, so it has no bit {place}",
                    self.store.str_of(name)
                ),
                Some(true) => format!("bit {place} of `{}` is set twice", self.store.str_of(name)),
                Some(false) => {
                    (spliced[place as usize], is_set[place as usize]) = (bit, true);
                    continue;
                }
            };
            return Err(self.reporter.raise(Diagnostic::new(BAD_RANGE, fault)));
        }
        Ok(self.store.bits(&spliced))
    }
}
