//! Values: how one is put together, and its field accesses and pastes.

use alloc::vec::Vec;

use super::{Lowerer, fields::unknown_field};
use crate::{
    diag::Diagnostic,
    lang::{
        codes::TYPE_MISMATCH,
        eval::{EvalResult, Raised},
        op::Op,
        store::{TypeId, ValueId},
        syntax::ast::{self, SimpleValue, Suffix},
    },
};

/// What an identifier means if no local or field has that name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum IdentifierMode {
    Global,
    /// Its own text, even if a global has that name. So it is in the name of a def
    /// (def-name-forms.td), and after a `#` (paste-operator.td).
    Text,
}

/// The work that each bracket and each suffix counts as.
const STEPS_FOR_PART: u64 = 4;

impl Lowerer {
    /// `expected` gives empty lists their type, and is [`TypeId::NONE`] if any will do. The caller
    /// still has to convert the value.
    pub(super) fn value(
        &mut self,
        written: ast::Value<'_>,
        expected: TypeId,
    ) -> EvalResult<ValueId> {
        match written.as_name() {
            Some(name) => self.identifier(name),
            None => self.value_in(written, expected, IdentifierMode::Global),
        }
    }

    #[inline(always)]
    pub(super) fn any_value(&mut self, written: ast::Value<'_>) -> EvalResult<ValueId> {
        self.value(written, TypeId::NONE)
    }

    /// As in llvm-tblgen, `expected` reaches the simple value even if a suffix will change the
    /// type, so `int n = [1, 2][0]` is an error (reject-indexed-list-literal.td).
    pub(super) fn value_in(
        &mut self,
        written: ast::Value<'_>,
        expected: TypeId,
        mode: IdentifierMode,
    ) -> EvalResult<ValueId> {
        let mut value = match written.simple() {
            SimpleValue::Identifier(name) if mode == IdentifierMode::Text => {
                self.local_or_field(name).unwrap_or_else(|| self.name(name))
            }
            SimpleValue::Identifier(name) => self.identifier(name)?,
            SimpleValue::Integer(number) => self.eval.store.int(number),
            SimpleValue::Binary { number, digits } => self.binary_literal(number, digits),
            SimpleValue::String(strings) => self.string_literal(strings),
            SimpleValue::Code(code) => self.eval.store.in_form(Op::Code, self.strings[code.symbol]),
            SimpleValue::Unset => ValueId::UNSET,
            SimpleValue::Instance(instance) => {
                self.part(written, |this| this.instance(instance))?
            }
            SimpleValue::Dag(dag) => self.part(written, |this| this.dag(dag))?,
            SimpleValue::List(list) => self.part(written, |this| this.list(list, expected))?,
            SimpleValue::Bits(bits) => self.part(written, |this| this.bits(bits))?,
            SimpleValue::Operation(call) => {
                self.part(written, |this| this.operation(call, expected))?
            }
            SimpleValue::Cond(cond) => self.part(written, |this| this.cond(cond, expected))?,
            SimpleValue::Switch(switch) => {
                self.part(written, |this| this.switch(switch, expected))?
            }
        };
        // Most values are one token, and this spares them the search.
        if !written.is_one_token() {
            for suffix in written.suffixes() {
                let lower = |this: &mut Self| this.suffix(written, value, suffix, expected, mode);
                value = self.part(written, lower)?;
            }
        }
        Ok(value)
    }

    /// Lowers a part of `whole` that may hold other values, within the limits. An error that has
    /// no place is put at `whole`.
    #[inline]
    fn part(
        &mut self,
        whole: ast::Value<'_>,
        lower: impl FnOnce(&mut Self) -> EvalResult<ValueId>,
    ) -> EvalResult<ValueId> {
        if self.eval.check_stack().is_ok()
            && let Ok(value) = lower(self)
            && self.eval.spend(STEPS_FOR_PART).is_ok()
        {
            return Ok(value);
        }
        Err(self.place(whole.span()))
    }

    /// Applies a suffix to `value`, which is what `whole` gives up to there.
    #[inline(never)]
    fn suffix(
        &mut self,
        whole: ast::Value<'_>,
        value: ValueId,
        suffix: Suffix<'_>,
        expected: TypeId,
        mode: IdentifierMode,
    ) -> EvalResult<ValueId> {
        match suffix {
            Suffix::Field(name) => self.field_access(value, name),
            Suffix::ListSlice(slice) => self.list_slice(whole, value, slice),
            // In llvm-tblgen, `a # b{0}` is `(a # b){0}`.
            Suffix::BitSlice(slice) if mode == IdentifierMode::Text => {
                let error = Diagnostic::new(TYPE_MISMATCH, "this takes bits of the pasted string")
                    .at(slice.span())
                    .help("to paste a value's bits, write `!cast<int>(value{...})`");
                Err(self.raise(error))
            }
            Suffix::BitSlice(slice) => self.bit_slice(whole, value, slice),
            Suffix::Paste(right) => self.paste(whole, value, right, expected),
        }
    }

    fn field_access(&mut self, record: ValueId, written: ast::Name) -> EvalResult<ValueId> {
        self.index_use(written, |this| this.field_of(record, this.name(written)));
        let (name, store) = (self.name(written), &self.eval.store);
        // A def that is known has its own fields. Any other record has those of its classes.
        let def = store.as_def(record);
        let classes = if def.is_some() { &[] } else { store.classes_of(store.type_of(record)) };
        let class_layouts = classes.iter().map(|&class| store.class(class).body.layout);
        let layouts = def.map(|def| store.fields_of(def).layout).into_iter().chain(class_layouts);
        for layout in layouts.clone() {
            if let Some(slot) = store.layouts.slot(layout, name) {
                let ty = store.layouts.field(layout, slot).ty;
                return self.apply(Op::Field, ty, &[record, name]);
            }
        }
        if classes.iter().any(|&class| self.broken.contains(&store.class(class).name)) {
            return Err(Raised);
        }
        let (shown, layouts) = (self.eval.show_typed(record), layouts.collect::<Vec<_>>());
        Err(unknown_field(&mut self.eval, &shown, &layouts, name, written.span))
    }

    /// Joins lists, or else strings. A `#` with nothing after it adds nothing
    /// (paste-operator.td).
    fn paste(
        &mut self,
        whole: ast::Value<'_>,
        left: ValueId,
        right: Option<ast::Value<'_>>,
        expected: TypeId,
    ) -> EvalResult<ValueId> {
        let ty = self.eval.store.type_of(left);
        if self.eval.store.element_type(ty).is_some() {
            let Some(right) = right else { return Ok(left) };
            let right = self.value(right, expected)?;
            return self.apply(Op::ListConcat, ty, &[left, right]);
        }
        let left = self.cast_to_string(whole, left)?;
        let right = match right {
            Some(written) => {
                let right = self.value_in(written, TypeId::NONE, IdentifierMode::Text)?;
                self.cast_to_string(written, right)?
            }
            None => self.eval.store.string(b""),
        };
        self.apply(Op::StrConcat, TypeId::STRING, &[left, right])
    }

    fn cast_to_string(&mut self, written: ast::Value<'_>, value: ValueId) -> EvalResult<ValueId> {
        match self.eval.store.type_of(value) {
            TypeId::NONE => Err(self.mismatch(written.span(), "something to paste", value)),
            TypeId::STRING => Ok(value),
            _ => self.apply(Op::Cast, TypeId::STRING, &[value]),
        }
    }
}
