//! Template arguments. A *parameter* is one as it is declared, and an *argument* is the value
//! that a use gives it.

use alloc::{format, vec, vec::Vec};

use super::{Lowerer, multiclasses::MulticlassId, scope::LocalKind};
use crate::{
    diag::{Diagnostic, Span, nearest},
    lang::{
        codes::{BAD_ARGUMENTS, PARENT_ARGUMENT_WIDTH, TYPE_MISMATCH},
        eval::{EvalResult, Evaluator, Raised},
        index::{Meaning, SymbolKind},
        op::Op,
        store::{ClassId, FieldDecl, Parameter, Site, TypeId, ValueId, flag},
        syntax::ast,
    },
};

/// What takes template arguments.
#[derive(Clone, Copy)]
pub(super) enum Template {
    Class(ClassId),
    Multiclass(MulticlassId),
}

/// What is done to an argument whose type is not exactly its parameter's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Conversion {
    Cast,
    /// Before 23, llvm-tblgen does not convert the arguments of a multiclass's parent. They are
    /// still checked, except for records, since LLVM 19's ARM passes some where other types are
    /// declared (multiclass-parent-arguments.td). Too many bits get a warning, since LLVM 18's
    /// AMDGPU passes those.
    AsWritten,
}

/// The arguments of one use of a template.
pub(super) struct Arguments {
    /// From here on the evaluator's stack has a value for each parameter: what was given, or else
    /// the default. The caller takes them off.
    pub(super) base: usize,
    /// How many were given by position.
    positional: usize,
    /// The positions of those given by name, in the order in which they were written.
    named: Vec<usize>,
}

impl Arguments {
    fn is_given(&self, position: usize) -> bool {
        position < self.positional || self.named.contains(&position)
    }
}

impl Lowerer {
    /// Declares `NAME` and the parameters, as locals. Each default sees those before it
    /// (template-default-arguments.td).
    pub(super) fn declare_parameters<'t>(
        &mut self,
        template: Template,
        template_span: Span,
        declarations: impl Iterator<Item = ast::Declaration<'t>>,
    ) -> EvalResult<()> {
        let kind = match template {
            Template::Class(_) => LocalKind::ClassParameter,
            Template::Multiclass(_) => LocalKind::MulticlassParameter,
        };
        let name = self.eval.store.string(b"NAME");
        let qualified = self.qualify(template, name);
        let variable = self.eval.store.variable(qualified, TypeId::STRING);
        self.add_local(name, variable, kind, template_span);

        for written in declarations {
            let parameter = self.parameter(template, written)?;
            match template {
                Template::Class(id) => self.eval.store.class_mut(id).parameters.push(parameter),
                Template::Multiclass(id) => self.multiclasses[id].parameters.push(parameter),
            }
            let Parameter { variable, span, .. } = parameter;
            self.add_local(self.name(written.name()), variable, kind, span);
            self.index_declaration(written.name(), SymbolKind::Parameter, variable);
        }
        Ok(())
    }

    fn parameter(
        &mut self,
        template: Template,
        written: ast::Declaration<'_>,
    ) -> EvalResult<Parameter> {
        let FieldDecl { name, ty, .. } = self.declaration(written)?;
        let name = self.qualify(template, name);
        let earlier = self.parameters(template);
        if let Some(same) = earlier.iter().find(|earlier| earlier.name == name) {
            return Err(self.redefined(written.name(), Some(same.span)));
        }
        // That search makes a list of parameters cost the square of its length.
        self.eval.spend(earlier.len() as u64)?;

        let default = match written.value() {
            Some(value) => self.value(value, ty)?,
            None => ValueId::UNSET,
        };
        // llvm-tblgen keeps a parameter as a field, so its default is converted as a field's is.
        let default =
            self.eval.field_value(FieldDecl { name, ty, has_field_keyword: false }, default);
        let default = default.map_err(|Raised| {
            self.place(written.value().map_or(written.span(), ast::Value::span))
        })?;
        let variable = self.eval.store.variable(name, ty);
        Ok(Parameter { name, ty, variable, default, span: written.name().span })
    }

    #[inline]
    pub(super) fn arguments(
        &mut self,
        template: Template,
        written: ast::TemplateRef<'_>,
        conversion: Conversion,
    ) -> EvalResult<Arguments> {
        let (base, count) = (self.eval.stack.len(), self.parameters(template).len());
        let mut arguments = Arguments { base, positional: 0, named: Vec::new() };
        for argument in written.arguments() {
            let position = match argument.name() {
                Some(name) => {
                    let position = self.named_position(template, name, &arguments)?;
                    let declared = self.parameters(template)[position].span;
                    self.index_use(name, |_| {
                        Some(Meaning::Declared(SymbolKind::Parameter, declared))
                    });
                    arguments.named.push(position);
                    position
                }
                None if !arguments.named.is_empty() => {
                    let message = "an argument without a name cannot follow a named one";
                    return Err(self.fail(BAD_ARGUMENTS, argument.value().span(), message));
                }
                None if arguments.positional == count => {
                    return Err(self.one_too_many(template, argument.value().span()));
                }
                None => {
                    arguments.positional += 1;
                    arguments.positional - 1
                }
            };
            let parameter = self.parameters(template)[position];
            let value = self.argument(&parameter, argument, conversion)?;
            self.put_argument(base + position, value);
        }

        for position in arguments.positional..count {
            if !arguments.named.is_empty() && arguments.is_given(position) {
                continue;
            }
            let parameter = self.parameters(template)[position];
            // A default of `?`, or one that holds a `?`, is as good as none
            // (reject-incomplete-default.td).
            if !self.eval.store.has(parameter.default, flag::COMPLETE) {
                return Err(self.missing_argument(template, parameter, written.span()));
            }
            self.put_argument(base + position, parameter.default);
        }
        self.eval.store.steps += count as u64;
        Ok(arguments)
    }

    /// Puts a value at a position of the stack, which is the next one unless arguments are named.
    #[inline]
    fn put_argument(&mut self, position: usize, value: ValueId) {
        let stack = &mut self.eval.stack;
        if position == stack.len() {
            return stack.push(value);
        }
        stack.resize(stack.len().max(position + 1), ValueId::UNSET);
        stack[position] = value;
    }

    #[inline]
    fn argument(
        &mut self,
        parameter: &Parameter,
        written: ast::Argument<'_>,
        conversion: Conversion,
    ) -> EvalResult<ValueId> {
        let value = self.value(written.value(), parameter.ty)?;
        let store = &mut self.eval.store;
        let converted = match conversion {
            // llvm-tblgen takes `?` only by position (reject-named-unset.td).
            _ if value == ValueId::UNSET && written.name().is_some() => None,
            Conversion::Cast => store.cast(value, parameter.ty),
            Conversion::AsWritten if store.is_record_type(store.type_of(value)) => Some(value),
            Conversion::AsWritten => {
                let is_allowed = store.cast(value, parameter.ty).is_some()
                    || self.warn_if_too_wide(parameter, written.value().span(), value);
                is_allowed.then_some(value)
            }
        };
        converted.ok_or_else(|| self.wrong_argument(parameter, written.value().span(), value))
    }

    /// Whether an argument is `bits`, and wider than the `bits` of its parameter.
    #[cold]
    fn warn_if_too_wide(&mut self, parameter: &Parameter, span: Span, value: ValueId) -> bool {
        let store = &self.eval.store;
        let (given, declared) = match (store.width(store.type_of(value)), store.width(parameter.ty))
        {
            (Some(given), Some(declared)) if given > declared => (given, declared),
            _ => return false,
        };
        let name = self.unqualified_name(parameter);
        let message = format!("this is a `bits<{given}>`, but `{name}` is a `bits<{declared}>`");
        let warning = Diagnostic::new(PARENT_ARGUMENT_WIDTH, message)
            .at(span)
            .label(parameter.span, "declared here")
            .note(format!(
                "a `bits<{declared}>` field that is set from `{name}` loses the high bits"
            ))
            .help("declare both with one width, or pass only the bits that are meant");
        self.raise(warning);
        self.eval.reporter.report();
        true
    }

    /// `Class<...>` as a value. Its operands are the arguments as they were written, then their
    /// names, because only uses that are spelt alike share a record (anonymous-sharing.td).
    #[inline(never)]
    pub(super) fn instance(&mut self, written: ast::TemplateRef<'_>) -> EvalResult<ValueId> {
        let class = self.class_named(written.name())?;
        let Arguments { base, positional, named } =
            self.arguments(Template::Class(class), written, Conversion::Cast)?;
        let Evaluator { store, stack, .. } = &mut self.eval;
        if named.is_empty() {
            stack.truncate(base + positional);
            stack.push(ValueId::UNSET);
        } else {
            let (values, mut names) = (stack.split_off(base), vec![ValueId::UNSET; positional]);
            stack.extend_from_slice(&values[..positional]);
            for position in named {
                stack.push(values[position]);
                names.push(store.class(class).parameters[position].name);
            }
            stack.push(store.list(TypeId::STRING, &names));
        }
        let instance = self.eval.pop_compound(Op::Instance, self.eval.store.class(class).ty, base);
        if let Some(record) = self.eval.store.instance_record(instance) {
            return Ok(record);
        }
        let span = written.span();
        let made = self.eval.instance_at(instance, Site { span, focus: span, scope: self.scope });
        made.map_err(|Raised| self.instantiated_here(written))
    }

    #[inline]
    fn parameters(&self, template: Template) -> &[Parameter] {
        match template {
            Template::Class(id) => &self.eval.store.class(id).parameters,
            Template::Multiclass(id) => &self.multiclasses[id].parameters,
        }
    }

    fn template_name(&self, template: Template) -> ValueId {
        match template {
            Template::Class(id) => self.eval.store.class(id).name,
            Template::Multiclass(id) => self.multiclasses[id].name,
        }
    }

    /// `Class:name` or `Multiclass::name`, as llvm-tblgen names and prints a parameter.
    fn qualify(&mut self, template: Template, name: ValueId) -> ValueId {
        let separator: &[u8] = match template {
            Template::Class(_) => b":",
            Template::Multiclass(_) => b"::",
        };
        let name = self.eval.store.text_of(name).to_vec();
        self.eval.store.qualified(self.template_name(template), separator, &name)
    }

    fn unqualified_name(&self, parameter: &Parameter) -> &str {
        self.text(parameter.name).rsplit(':').next().unwrap_or_default()
    }

    /// The position of the parameter that an argument names.
    fn named_position(
        &mut self,
        template: Template,
        written: ast::Name,
        so_far: &Arguments,
    ) -> EvalResult<usize> {
        // Each named argument searches the parameters, and those that were named before it.
        self.eval.spend(self.parameters(template).len() as u64)?;
        let qualified = self.qualify(template, self.name(written));
        let (parameters, name) = (self.parameters(template), self.text(self.name(written)));
        let error = match parameters.iter().position(|parameter| parameter.name == qualified) {
            Some(position) if !so_far.is_given(position) => return Ok(position),
            Some(_) => Diagnostic::new(BAD_ARGUMENTS, format!("`{name}` is given twice")),
            None => {
                let template = self.text(self.template_name(template));
                let known = parameters.iter().map(|parameter| self.unqualified_name(parameter));
                let message = format!("`{template}` has no template argument `{name}`");
                Diagnostic::new(BAD_ARGUMENTS, message)
                    .suggest(Some(written.span), nearest(name, known))
            }
        };
        Err(self.raise(error.at(written.span)))
    }

    #[cold]
    fn one_too_many(&mut self, template: Template, span: Span) -> Raised {
        let name = self.text(self.template_name(template));
        let count = self.parameters(template).len();
        let plural = if count == 1 { "" } else { "s" };
        let message =
            format!("`{name}` takes {count} template argument{plural}, so this is one too many");
        let declared = match template {
            Template::Class(id) => self.class_span(id),
            Template::Multiclass(id) => self.multiclasses[id].name_span,
        };
        self.raise(
            Diagnostic::new(BAD_ARGUMENTS, message).at(span).label(declared, "declared here"),
        )
    }

    #[cold]
    fn missing_argument(&mut self, template: Template, parameter: Parameter, span: Span) -> Raised {
        let template = self.text(self.template_name(template));
        let name = self.unqualified_name(&parameter);
        let error =
            Diagnostic::new(BAD_ARGUMENTS, format!("`{template}` needs a value for `{name}`"));
        self.raise(error.at(span).label(parameter.span, "declared here, with no default"))
    }

    #[cold]
    fn wrong_argument(&mut self, parameter: &Parameter, span: Span, value: ValueId) -> Raised {
        let (wanted, found) = (self.a_value_of(parameter.ty), self.eval.show_typed(value));
        let name = self.unqualified_name(parameter);
        let message = format!("expected {wanted} for `{name}`, found {found}");
        let error = Diagnostic::new(TYPE_MISMATCH, message);
        self.raise(error.at(span).label(parameter.span, "declared here"))
    }
}
