//! Template arguments: their declarations, and the values that a use gives them.

use alloc::{format, vec::Vec};

use super::{Lowerer, scope::Kind};
use crate::{
    diag::{Diagnostic, nearest},
    lang::{
        codes::{BAD_ARGUMENTS, TYPE_MISMATCH},
        eval::{EvalResult, Raised},
        op::Op,
        store::{ClassId, FieldDecl, Parameter, Site, TypeId, ValueId, flag},
        syntax::{Node, Nodes, Rule},
    },
};

/// What takes template arguments.
#[derive(Clone, Copy)]
pub(super) enum Template {
    Class(ClassId),
    Multiclass(usize),
}

/// Stands for an argument that has not been given.
const ABSENT: ValueId = ValueId(u32::MAX);

impl Lowerer {
    #[inline]
    pub(super) fn parameters(&self, template: Template) -> &[Parameter] {
        match template {
            Template::Class(class) => &self.eval.store.class(class).parameters,
            Template::Multiclass(index) => &self.multiclasses[index].parameters,
        }
    }

    fn template_name(&self, template: Template) -> ValueId {
        match template {
            Template::Class(class) => self.eval.store.class(class).name,
            Template::Multiclass(index) => self.multiclasses[index].name,
        }
    }

    fn qualify(&mut self, template: Template, name: ValueId) -> ValueId {
        let separator: &[u8] = if matches!(template, Template::Class(_)) { b":" } else { b"::" };
        let name = self.eval.store.text_of(name).to_vec();
        self.eval.store.qualified(self.template_name(template), separator, &name)
    }

    fn short_name(&self, parameter: &Parameter) -> &str {
        self.text(parameter.name).rsplit(':').next().unwrap_or_default()
    }

    /// Declares `NAME`, and the `parameter` nodes that come next.
    pub(super) fn declare_parameters(
        &mut self,
        template: Template,
        statement: Node<'_>,
        nodes: &mut Nodes<'_>,
    ) -> EvalResult<()> {
        let kind =
            if matches!(template, Template::Class(_)) { Kind::Parameter } else { Kind::Outer };
        let name = self.eval.store.string(b"NAME");
        let qualified = self.qualify(template, name);
        let variable = self.eval.store.variable(qualified, TypeId::STRING);
        self.add_local(name, variable, kind, statement.token(0).span);
        while let Some(node) = nodes.next_if(Rule::parameter) {
            let (FieldDecl { name, ty, .. }, span) = self.declaration(node)?;
            let field = FieldDecl { name: self.qualify(template, name), ty, is_loose: false };
            if let Some(earlier) =
                self.parameters(template).iter().find(|earlier| earlier.name == field.name)
            {
                return Err(self.redefined(name, span, Some(earlier.span)));
            }
            self.eval.spend(self.parameters(template).len() as u64)?;
            let written = node.children().nth(1);
            let default = written.map_or(Ok(ValueId::UNSET), |written| self.value(written, ty))?;
            let default = self.eval.field_value(field, default);
            let parameter = Parameter {
                name: field.name,
                ty,
                default: self.at(written.unwrap_or(node), default)?,
                span,
            };
            match template {
                Template::Class(class) => {
                    self.eval.store.class_mut(class).parameters.push(parameter)
                }
                Template::Multiclass(index) => self.multiclasses[index].parameters.push(parameter),
            }
            let variable = self.eval.store.variable(field.name, ty);
            self.add_local(name, variable, kind, span);
        }
        Ok(())
    }

    /// The value of every template argument, in order. `call` is a `parent` or an `instance`,
    /// and `name_token` names the template. `each` sees each argument that is written, and the
    /// qualified name of one that is named.
    ///
    /// Without `is_cast`, as for a multiclass's parent, arguments are not converted. A record is
    /// then not even checked, since LLVM 19's ARM passes some of other types
    /// (multiclass-parent-arguments.td).
    #[inline]
    pub(super) fn arguments(
        &mut self,
        template: Template,
        call: Node<'_>,
        name_token: i32,
        is_cast: bool,
        each: &mut dyn FnMut(ValueId, ValueId),
    ) -> EvalResult<Vec<ValueId>> {
        let mut values = alloc::vec![ABSENT; self.parameters(template).len()];
        let mut has_named = false;
        for (position, node) in call.children().enumerate() {
            let is_named = node.rule() == Rule::named;
            has_named |= is_named;
            let index =
                if is_named { self.named_index(template, node, &values)? } else { position };
            let Some(&parameter) =
                self.parameters(template).get(index).filter(|_| is_named == has_named)
            else {
                return Err(self.stray_argument(template, node, has_named));
            };
            let node = if is_named { node.first() } else { node };
            let value = self.value(node, parameter.ty)?;
            let is_excused =
                !is_cast && self.eval.store.is_record_type(self.eval.store.type_of(value));
            let cast =
                if is_excused { Some(value) } else { self.eval.store.cast(value, parameter.ty) };
            let cast = cast.filter(|&value| !is_named || value != ValueId::UNSET);
            let cast = cast.ok_or_else(|| self.wrong_argument(&parameter, node, value))?;
            values[index] = if is_cast { cast } else { value };
            each(values[index], if is_named { parameter.name } else { ValueId::UNSET });
        }
        for (value, parameter) in values.iter_mut().zip(self.parameters(template)) {
            if *value != ABSENT {
                continue;
            } else if !self.eval.store.has(parameter.default, flag::COMPLETE) {
                let (template, name) =
                    (self.text(self.template_name(template)), self.short_name(parameter));
                let diagnostic = Diagnostic::new(
                    BAD_ARGUMENTS,
                    format!("`{template}` needs a value for `{name}`"),
                );
                let diagnostic = diagnostic
                    .at(call.span_from(name_token))
                    .label(parameter.span, "declared here, with no default");
                return Err(self.eval.reporter.raise(diagnostic));
            }
            *value = parameter.default;
        }
        self.eval.store.steps += values.len() as u64;
        Ok(values)
    }

    fn named_index(
        &mut self,
        template: Template,
        node: Node<'_>,
        values: &[ValueId],
    ) -> EvalResult<usize> {
        let (name, span) = (self.symbol(node, -2), node.token(-2).span);
        let qualified = self.qualify(template, name);
        let (parameters, name) = (self.parameters(template), self.text(name));
        let diagnostic = match parameters.iter().position(|parameter| parameter.name == qualified) {
            Some(index) if values[index] == ABSENT => return Ok(index),
            Some(_) => Diagnostic::new(BAD_ARGUMENTS, format!("`{name}` is given twice")),
            None => {
                let message = format!(
                    "`{}` has no template argument `{name}`",
                    self.text(self.template_name(template))
                );
                let meant =
                    nearest(name, parameters.iter().map(|parameter| self.short_name(parameter)));
                Diagnostic::new(BAD_ARGUMENTS, message)
                    .help_if(meant.map(|meant| format!("did you mean `{meant}`?")))
            }
        };
        Err(self.eval.reporter.raise(diagnostic.at(span)))
    }

    #[cold]
    fn stray_argument(
        &mut self,
        template: Template,
        node: Node<'_>,
        follows_named: bool,
    ) -> Raised {
        if follows_named {
            return self.fail(
                BAD_ARGUMENTS,
                node.span(),
                "an argument without a name cannot follow a named one",
            );
        }
        let (name, count) =
            (self.text(self.template_name(template)), self.parameters(template).len());
        let message = format!(
            "`{name}` takes {count} template argument{}, so this is one too many",
            if count == 1 { "" } else { "s" }
        );
        let declared = match template {
            Template::Class(class) => self.class_span(class),
            Template::Multiclass(index) => self.multiclasses[index].span,
        };
        self.eval.reporter.raise(
            Diagnostic::new(BAD_ARGUMENTS, message)
                .at(node.span())
                .label(declared, "declared here"),
        )
    }

    #[cold]
    fn wrong_argument(&mut self, parameter: &Parameter, node: Node<'_>, value: ValueId) -> Raised {
        let (wanted, name, found) = (
            self.a_value_of(parameter.ty),
            self.short_name(parameter),
            self.eval.show_typed(value),
        );
        let diagnostic = Diagnostic::new(
            TYPE_MISMATCH,
            format!("expected {wanted} for `{name}`, found {found}"),
        );
        self.eval.reporter.raise(diagnostic.at(node.span()).label(parameter.span, "declared here"))
    }

    /// `Class<...>`. Only arguments that are spelt alike give the same record.
    #[inline(never)]
    pub(super) fn instance(&mut self, node: Node<'_>) -> EvalResult<ValueId> {
        let class = self.class_at(node, -2)?;
        let (mut operands, mut names) = (Vec::new(), Vec::new());
        self.arguments(Template::Class(class), node, -2, true, &mut |value, name| {
            operands.push(value);
            if name != ValueId::UNSET {
                names.resize(operands.len() - 1, ValueId::UNSET);
                names.push(name);
            }
        })?;
        let (store, span) = (&mut self.eval.store, node.span_from(-2));
        operands.push(if names.is_empty() {
            ValueId::UNSET
        } else {
            store.list(TypeId::STRING, &names)
        });
        let instance = store.compound(Op::Instance, store.class(class).ty, &operands);
        let mut site = store.operands[store.instance_notes(instance) + 1];
        if site == ValueId::UNSET {
            site = ValueId(
                store.history.add_site(Site { span, focus: span, scope: self.scope }).0 + 1,
            );
        }
        self.eval
            .written_instance(instance, site)
            .map_err(|Raised| self.eval.reporter.step(span, "instantiated here".into()))
    }
}
