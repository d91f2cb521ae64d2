//! Types as they are written, and checks of a value's type.

use alloc::{format, string::String};

use super::Lowerer;
use crate::{
    diag::{Diagnostic, Span, nearest},
    lang::{
        codes::{BAD_RANGE, TYPE_MISMATCH, UNKNOWN_CLASS},
        eval::{EvalResult, Raised},
        store::{ClassId, TypeId, ValueId},
        syntax::{Node, kind},
    },
};

impl Lowerer {
    pub(super) fn type_name(&mut self, node: Node<'_>) -> EvalResult<TypeId> {
        Ok(match node.kind(0) {
            kind::BIT => TypeId::BIT,
            kind::INT => TypeId::INT,
            kind::STRING_TYPE | kind::CODE_TYPE => TypeId::STRING,
            kind::DAG => TypeId::DAG,
            kind::LIST => {
                let element = self.type_name(node.first())?;
                self.eval.store.list_type(element)
            }
            kind::BITS => {
                let Ok(width) = u128::try_from(node.token(2).value) else {
                    return Err(self.fail(
                        BAD_RANGE,
                        node.span(),
                        "the number of bits is negative",
                    ));
                };
                let width = self.eval.checked_len(width);
                let width = self.at(node, width)?;
                self.eval.store.bits_type(width as u32)
            }
            _ => {
                let name = self.symbol(node, 0);
                match self.eval.store.class_named(name) {
                    Some(class) => self.eval.store.class(class).ty,
                    None => self
                        .aliases
                        .get(&name)
                        .copied()
                        .ok_or_else(|| self.unknown_class(name, node.span(), true))?,
                }
            }
        })
    }

    pub(super) fn deftype(&mut self, node: Node<'_>) -> EvalResult<()> {
        let name = self.symbol(node, 0);
        let class = self.eval.store.class_named(name).map(|class| self.class_span(class));
        if class.is_some() || self.aliases.contains_key(&name) {
            return Err(self.redefined(name, node.token(0).span, class));
        }
        let ty = self.type_name(node.first()).inspect_err(|_| self.broken.extend([name]))?;
        self.aliases.insert(name, ty);
        if self.eval.store.is_record_type(ty) {
            return Err(self.fail(
                TYPE_MISMATCH,
                node.first().span(),
                "`deftype` cannot give a class another name",
            ));
        }
        Ok(())
    }

    pub(super) fn class_span(&self, class: ClassId) -> Span {
        self.eval.store.history.site(self.eval.store.class(class).site).focus
    }

    /// The class that a node's token names, as a parent or in `Class<...>`.
    #[inline]
    pub(super) fn class_at(&mut self, node: Node<'_>, token: i32) -> EvalResult<ClassId> {
        let name = self.symbol(node, token);
        match self.eval.store.class_named(name) {
            Some(_) if !self.broken.is_empty() && self.broken.contains(&name) => Err(Raised),
            Some(class) => Ok(class),
            None => Err(self.unknown_class(name, node.token(token).span, false)),
        }
    }

    #[cold]
    fn unknown_class(&mut self, name: ValueId, span: Span, is_type: bool) -> Raised {
        if self.broken.contains(&name) {
            return Raised;
        }
        let (store, text) = (&self.eval.store, self.text(name));
        let types = ["bit", "bits", "code", "dag", "int", "list", "string"].into_iter();
        let types =
            types.chain(self.aliases.keys().map(|&alias| store.str_of(alias))).filter(|_| is_type);
        let help = if self.multiclass_names.contains_key(&name) {
            Some(format!("`{text}` is a multiclass, which only `defm` instantiates"))
        } else if store.def_named(name).is_some() {
            Some(format!("`{text}` is a def, not a class"))
        } else {
            let classes = store.classes.iter().map(|class| store.str_of(class.name));
            nearest(text, classes.chain(types)).map(|meant| format!("did you mean `{meant}`?"))
        };
        let message =
            format!("there is no {} `{text}`", if is_type { "type or class" } else { "class" });
        self.eval.reporter.raise(Diagnostic::new(UNKNOWN_CLASS, message).at(span).help_if(help))
    }

    /// "expected `wanted`, found the value".
    #[cold]
    pub(super) fn mismatch(&mut self, node: Node<'_>, wanted: &str, found: ValueId) -> Raised {
        self.fail(
            TYPE_MISMATCH,
            node.span(),
            format!("expected {wanted}, found {}", self.eval.show_typed(found)),
        )
    }

    pub(super) fn a_value_of(&self, ty: TypeId) -> String {
        match ty {
            TypeId::ANY_RECORD => "a record".into(),
            _ => format!("a value of type `{}`", self.eval.store.type_name(ty)),
        }
    }

    /// A value that is not `?`, and its type.
    #[inline]
    pub(super) fn typed_value(
        &mut self,
        node: Node<'_>,
        expected: TypeId,
    ) -> EvalResult<(ValueId, TypeId)> {
        match self.value(node, expected)? {
            ValueId::UNSET => Err(self.mismatch(node, "a value that has a type", ValueId::UNSET)),
            value => Ok((value, self.eval.store.type_of(value))),
        }
    }

    /// The type that holds values of `so_far`, which may be none yet, and this one too.
    #[inline]
    pub(super) fn widen(
        &mut self,
        so_far: TypeId,
        value: ValueId,
        node: Node<'_>,
    ) -> EvalResult<TypeId> {
        match (so_far, self.eval.store.type_of(value)) {
            (TypeId::NONE, ty) | (ty, TypeId::NONE) => Ok(ty),
            (_, ty) => self
                .eval
                .store
                .common_type(so_far, ty)
                .ok_or_else(|| self.mismatch(node, &self.a_value_of(so_far), value)),
        }
    }
}
