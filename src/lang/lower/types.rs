//! Types as they are written, and checks of a value's type.

use alloc::{format, string::String, vec::Vec};

use super::Lowerer;
use crate::{
    diag::{Diagnostic, Span, nearest},
    lang::{
        codes::{BAD_RANGE, TYPE_MISMATCH, UNKNOWN_CLASS},
        eval::{EvalResult, Raised},
        index::{Meaning, SymbolKind},
        store::{ClassId, TypeId, ValueId},
        syntax::ast::{self, TypeKind},
    },
};

impl Lowerer {
    pub(super) fn ty(&mut self, written: ast::Type<'_>) -> EvalResult<TypeId> {
        match written.kind() {
            TypeKind::Bit => Ok(TypeId::BIT),
            TypeKind::Int => Ok(TypeId::INT),
            // Being code is a property of a value, and not of a type (code-literals.td).
            TypeKind::String | TypeKind::Code => Ok(TypeId::STRING),
            TypeKind::Dag => Ok(TypeId::DAG),
            TypeKind::Bits(width) => self.bits_type(width, written),
            TypeKind::List(element) => {
                self.eval.check_stack()?;
                let element = self.ty(element)?;
                Ok(self.eval.store.list_type(element))
            }
            TypeKind::Named(name) => match self.eval.store.class_named(self.name(name)) {
                Some(class) => {
                    self.index_use(name, |_| Some(Meaning::Class));
                    Ok(self.eval.store.class(class).ty)
                }
                None => self.aliased_type(name),
            },
        }
    }

    fn bits_type(&mut self, width: i64, written: ast::Type<'_>) -> EvalResult<TypeId> {
        let Ok(width) = u128::try_from(width) else {
            return Err(self.fail(BAD_RANGE, written.span(), "the number of bits is negative"));
        };
        let width = self.eval.checked_len(width).map_err(|Raised| self.place(written.span()))?;
        let width = u32::try_from(width).expect("the limit `size` fits in 32 bits");
        Ok(self.eval.store.bits_type(width))
    }

    fn aliased_type(&mut self, name: ast::Name) -> EvalResult<TypeId> {
        if let Some(&ty) = self.aliases.get(&self.name(name)) {
            self.index_use(name, |this| this.declared_global(SymbolKind::Type, this.name(name)));
            return Ok(ty);
        }
        Err(self.unknown_class(name, Wanted::Type))
    }

    pub(super) fn deftype(&mut self, deftype: ast::Deftype<'_>) -> EvalResult<()> {
        let name = self.name(deftype.name());
        let class = self.eval.store.class_named(name).map(|class| self.class_span(class));
        if class.is_some() || self.aliases.contains_key(&name) {
            return Err(self.redefined(deftype.name(), class));
        }
        let ty = self.ty(deftype.ty()).inspect_err(|_| {
            self.broken.insert(name);
        })?;
        // Even an alias that is refused is kept, so that its uses are no further errors.
        self.aliases.insert(name, ty);
        self.index_global(deftype.name(), SymbolKind::Type, ValueId::UNSET);
        if self.eval.store.is_record_type(ty) {
            let message = "`deftype` cannot give a class another name";
            return Err(self.fail(TYPE_MISMATCH, deftype.ty().span(), message));
        }
        Ok(())
    }

    /// The name in a class's definition.
    pub(super) fn class_span(&self, class: ClassId) -> Span {
        self.eval.store.history.site(self.eval.store.class(class).site).focus
    }

    /// A class that is to be inherited or instantiated.
    #[inline]
    pub(super) fn class_named(&mut self, written: ast::Name) -> EvalResult<ClassId> {
        let name = self.name(written);
        self.index_use(written, |_| Some(Meaning::Class));
        match self.eval.store.class_named(name) {
            Some(_) if self.broken.contains(&name) => Err(Raised),
            Some(class) => Ok(class),
            None => Err(self.unknown_class(written, Wanted::Class)),
        }
    }

    #[cold]
    fn unknown_class(&mut self, written: ast::Name, wanted: Wanted) -> Raised {
        let name = self.name(written);
        if self.broken.contains(&name) || self.eval.reporter.is_muted {
            return Raised;
        }
        let (store, text) = (&self.eval.store, self.text(name));
        let mut known: Vec<&str> =
            store.classes.iter().map(|class| self.text(class.name)).collect();
        let message = match wanted {
            Wanted::Class => format!("there is no class `{text}`"),
            Wanted::Type => {
                known.extend(["bit", "bits", "code", "dag", "int", "list", "string"]);
                known.extend(self.aliases.keys().map(|&alias| self.text(alias)));
                format!("there is no type or class `{text}`")
            }
        };
        let error = Diagnostic::new(UNKNOWN_CLASS, message).at(written.span);
        let error = if self.multiclass_names.contains_key(&name) {
            error.help(format!("`{text}` is a multiclass, which only `defm` instantiates"))
        } else if store.def_named(name).is_some() {
            error.help(format!("`{text}` is a def, not a class"))
        } else {
            error.suggest(Some(written.span), nearest(text, known))
        };
        self.raise(error)
    }

    /// A value that is not `?`, and its type.
    #[inline]
    pub(super) fn typed_value(
        &mut self,
        written: ast::Value<'_>,
        expected: TypeId,
    ) -> EvalResult<(ValueId, TypeId)> {
        match self.value(written, expected)? {
            ValueId::UNSET => Err(self.has_no_type(written)),
            value => Ok((value, self.eval.store.type_of(value))),
        }
    }

    /// The type that holds a value, and also those of type `so_far`, which may be none yet.
    #[inline]
    pub(super) fn widen(
        &mut self,
        so_far: TypeId,
        value: ValueId,
        written: ast::Value<'_>,
    ) -> EvalResult<TypeId> {
        let common = match (so_far, self.eval.store.type_of(value)) {
            (TypeId::NONE, ty) | (ty, TypeId::NONE) => return Ok(ty),
            (_, ty) => self.eval.store.common_type(so_far, ty),
        };
        common.ok_or_else(|| self.mismatch(written.span(), &self.a_value_of(so_far), value))
    }

    /// Raises "expected `wanted`, found `found`".
    #[cold]
    pub(super) fn mismatch(&mut self, span: Span, wanted: &str, found: ValueId) -> Raised {
        let message = format!("expected {wanted}, found {}", self.eval.show_typed(found));
        self.fail(TYPE_MISMATCH, span, message)
    }

    /// Raises the error for a `?` where a type is needed.
    #[cold]
    pub(super) fn has_no_type(&mut self, written: ast::Value<'_>) -> Raised {
        self.mismatch(written.span(), "a value that has a type", ValueId::UNSET)
    }

    /// A type, in the words that follow "expected".
    pub(super) fn a_value_of(&self, ty: TypeId) -> String {
        match ty {
            TypeId::ANY_RECORD => "a record".into(),
            _ => format!("a value of type `{}`", self.eval.store.type_name(ty)),
        }
    }
}

/// What a name should have been.
#[derive(Clone, Copy)]
enum Wanted {
    Class,
    Type,
}
