//! Types as they are written, and checks of a value's type.

use alloc::{format, string::String};

use super::Lowerer;
use crate::{
    diag::{Diagnostic, Span, nearest},
    lang::{
        codes::{BAD_RANGE, TYPE_MISMATCH, UNKNOWN_CLASS},
        eval::{Res, Stop},
        store::{ClassId, Id, Ty},
        syntax::{Node, kind},
    },
};

impl Lowerer {
    pub(super) fn type_name(&mut self, node: Node<'_>) -> Res<Ty> {
        Ok(match node.kind(0) {
            kind::BIT => Ty::BIT,
            kind::INT => Ty::INT,
            kind::STRING_TYPE | kind::CODE_TYPE => Ty::STRING,
            kind::DAG => Ty::DAG,
            kind::LIST => {
                let element = self.type_name(node.first())?;
                self.ev.store.list_type(element)
            }
            kind::BITS => {
                let Ok(width) = u128::try_from(node.token(2).value) else {
                    return Err(self.fail(
                        BAD_RANGE,
                        node.span(),
                        "the number of bits is negative",
                    ));
                };
                let width = self.ev.sized(width);
                let width = self.at(node, width)?;
                self.ev.store.bits_type(width as u32)
            }
            _ => {
                let name = self.symbol(node, 0);
                match self.ev.store.class_named(name) {
                    Some(class) => self.ev.store.class(class).ty,
                    None => self
                        .aliases
                        .get(&name)
                        .copied()
                        .ok_or_else(|| self.unknown_class(name, node.span(), true))?,
                }
            }
        })
    }

    pub(super) fn deftype(&mut self, node: Node<'_>) -> Res<()> {
        let name = self.symbol(node, 0);
        let class = self.ev.store.class_named(name).map(|class| self.class_span(class));
        if class.is_some() || self.aliases.contains_key(&name) {
            return Err(self.redefined(name, node.token(0).span, class));
        }
        let ty = self.type_name(node.first()).inspect_err(|_| self.broken.extend([name]))?;
        self.aliases.insert(name, ty);
        if self.ev.store.is_record_type(ty) {
            return Err(self.fail(
                TYPE_MISMATCH,
                node.first().span(),
                "`deftype` cannot give a class another name",
            ));
        }
        Ok(())
    }

    pub(super) fn class_span(&self, class: ClassId) -> Span {
        self.ev.store.history.site(self.ev.store.class(class).site).focus
    }

    /// The class that a node's token names, as a parent or in `Class<...>`.
    #[inline]
    pub(super) fn class_at(&mut self, node: Node<'_>, token: i32) -> Res<ClassId> {
        let name = self.symbol(node, token);
        match self.ev.store.class_named(name) {
            Some(_) if !self.broken.is_empty() && self.broken.contains(&name) => Err(Stop),
            Some(class) => Ok(class),
            None => Err(self.unknown_class(name, node.token(token).span, false)),
        }
    }

    #[cold]
    fn unknown_class(&mut self, name: Id, span: Span, is_type: bool) -> Stop {
        if self.broken.contains(&name) {
            return Stop;
        }
        let (store, text) = (&self.ev.store, self.text(name));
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
        self.ev.faults.raise(Diagnostic::new(UNKNOWN_CLASS, message).at(span).help_if(help))
    }

    /// "expected `wanted`, found the value".
    #[cold]
    pub(super) fn mismatch(&mut self, node: Node<'_>, wanted: &str, found: Id) -> Stop {
        self.fail(
            TYPE_MISMATCH,
            node.span(),
            format!("expected {wanted}, found {}", self.ev.show_typed(found)),
        )
    }

    pub(super) fn a_value_of(&self, ty: Ty) -> String {
        match ty {
            Ty::ANY_RECORD => "a record".into(),
            _ => format!("a value of type `{}`", self.ev.store.type_name(ty)),
        }
    }

    /// A value that is not `?`, and its type.
    #[inline]
    pub(super) fn typed_value(&mut self, node: Node<'_>, expected: Ty) -> Res<(Id, Ty)> {
        match self.value(node, expected)? {
            Id::UNSET => Err(self.mismatch(node, "a value that has a type", Id::UNSET)),
            value => Ok((value, self.ev.store.type_of(value))),
        }
    }

    /// The type that holds values of `so_far`, which may be none yet, and this one too.
    #[inline]
    pub(super) fn widen(&mut self, so_far: Ty, value: Id, node: Node<'_>) -> Res<Ty> {
        match (so_far, self.ev.store.type_of(value)) {
            (Ty::NONE, ty) | (ty, Ty::NONE) => Ok(ty),
            (_, ty) => self
                .ev
                .store
                .common_type(so_far, ty)
                .ok_or_else(|| self.mismatch(node, &self.a_value_of(so_far), value)),
        }
    }
}
