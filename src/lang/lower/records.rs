//! `class` and `def`, and the items of their bodies.

use alloc::format;

use super::{Lowerer, arguments::Template, values::Mode};
use crate::{
    diag::Span,
    lang::{
        codes::{BAD_PARENT, REDEFINITION},
        eval::{Draft, Entry, EvalResult, Evaluator, Owner, Raised},
        op::Op,
        store::{Body, ClassId, FieldDecl, Parents, Site, SiteId, TypeId, ValueId},
        syntax::{Node, Nodes, Rule, kind},
    },
};

pub(super) struct OpenRecord {
    pub(super) target: Target,
    /// How many locals there were outside it.
    pub(super) first_local: usize,
}

pub(super) enum Target {
    /// A class is in the store from the start, since it may use itself.
    Class(ClassId),
    Def(Draft),
}

impl Lowerer {
    pub(super) fn site(&mut self, statement: Node<'_>, focus: Span) -> SiteId {
        self.eval.store.history.add_site(Site {
            span: statement.span_from(-1),
            focus,
            scope: self.scope,
        })
    }

    pub(super) fn class(&mut self, node: Node<'_>) -> EvalResult<()> {
        let (name, span) = (self.symbol(node, 0), node.token(0).span);
        let site = self.site(node, span);
        let store = &mut self.eval.store;
        let class = store.class_named(name).unwrap_or_else(|| store.add_class(name, site));
        let data = store.class(class);
        // A class with nothing in it was only declared.
        if data.body.layout.len > 0
            || data.body.parents != Parents::default()
            || !data.parameters.is_empty()
        {
            return Err(self.redefined(name, span, Some(self.class_span(class))));
        } else if self.aliases.contains_key(&name) {
            return Err(self.redefined(name, span, None));
        }
        self.eval.store.class_mut(class).site = site;
        let mut parts = node.children();
        let filled = self.within(Target::Class(class), |this| {
            this.declare_parameters(Template::Class(class), node, &mut parts)?;
            this.fill(span, parts)
        });
        self.eval.store.loose_bytes += size_of_val(&self.eval.store.class(class).body.values[..]);
        filled.map(drop).inspect_err(|_| self.broken.extend([name]))
    }

    pub(super) fn def(&mut self, node: Node<'_>) -> EvalResult<()> {
        let mut parts = node.children();
        let written = parts.next_if(Rule::name);
        let given = self.object_name(written)?;
        if let Some((name, written)) =
            given.zip(written).filter(|&(name, _)| self.eval.store.type_of(name) != TypeId::STRING)
        {
            return Err(self.mismatch(written, "a string as the name", name));
        }
        let name = given.unwrap_or_else(|| self.eval.new_anonymous_name());
        let span = written.map_or(node.token(-1).span, Node::span);
        let site = self.site(node, span);
        let origin = self.eval.store.history.begin(site);
        let draft = Draft { name, is_anonymous: given.is_none(), body: Body::default(), origin };
        let Some(Target::Def(draft)) =
            self.within(Target::Def(draft), |this| this.fill(span, parts))?
        else {
            return Ok(());
        };
        self.eval.count_record(draft.body.values.len())?;
        self.add_entry(Entry::Record(draft))
    }

    /// The name of a `def` or `defm`. In a multiclass, one that lacks `NAME` starts with it.
    pub(super) fn object_name(&mut self, written: Option<Node<'_>>) -> EvalResult<Option<ValueId>> {
        let Some(written) = written else { return Ok(None) };
        let Some(multiclass) = self.multiclass else {
            return Ok(Some(self.value_in(written, TypeId::STRING, Mode::Text)?)
                .filter(|&name| name != ValueId::UNSET));
        };
        let name = self.with_owner(Owner::Unfinished, |this| {
            this.value_in(written, TypeId::STRING, Mode::Text)
        })?;
        let has_own_name =
            self.eval.mentions(name, Some(self.multiclasses[multiclass].own_name))?;
        Ok(Some(if has_own_name { name } else { self.after_own_name(multiclass, name) }))
    }

    pub(super) fn after_own_name(&mut self, multiclass: usize, name: ValueId) -> ValueId {
        let own = self.eval.store.variable(self.multiclasses[multiclass].own_name, TypeId::STRING);
        self.eval.store.compound(Op::StrConcat, TypeId::STRING, &[own, name])
    }

    fn within(
        &mut self,
        target: Target,
        run: impl FnOnce(&mut Self) -> EvalResult<()>,
    ) -> EvalResult<Option<Target>> {
        self.record = Some(OpenRecord { target, first_local: self.locals.len() });
        let filled = self.scoped(|this| this.with_owner(Owner::Unfinished, run));
        let record = self.record.take();
        filled.map(|()| record.map(|record| record.target))
    }

    /// The open record's contents.
    #[inline]
    pub(super) fn body(&self) -> &Body {
        static NONE: Body = Body::EMPTY;
        match self.record.as_ref().map(|record| &record.target) {
            Some(Target::Def(draft)) => &draft.body,
            Some(&Target::Class(class)) => &self.eval.store.class(class).body,
            None => &NONE,
        }
    }

    #[inline]
    pub(super) fn change_body<T>(
        &mut self,
        change: impl FnOnce(&mut Evaluator, &mut Body) -> EvalResult<T>,
    ) -> EvalResult<T> {
        match self.record.as_mut().map(|record| &mut record.target) {
            Some(Target::Def(draft)) => change(&mut self.eval, &mut draft.body),
            Some(&mut Target::Class(class)) => {
                let mut body = core::mem::take(&mut self.eval.store.class_mut(class).body);
                let changed = change(&mut self.eval, &mut body);
                self.eval.store.class_mut(class).body = body;
                changed
            }
            None => Err(Raised),
        }
    }

    pub(super) fn has_field(&self, name: ValueId) -> bool {
        self.eval.store.layouts.slot(self.body().layout, name).is_some()
    }

    /// The parents, then the `let`s around the record, then its body.
    fn fill(&mut self, name: Span, mut parts: Nodes<'_>) -> EvalResult<()> {
        while let Some(parent) = parts.next_if(Rule::parent) {
            self.parent(parent).map_err(|Raised| {
                self.eval.reporter.step(parent.span(), "inherited here".into())
            })?;
        }
        if !self.lets.is_empty() {
            let lets = core::mem::take(&mut self.lets);
            let applied = self.change_body(|eval, body| {
                lets.iter().try_for_each(|outer| outer.apply(eval, body))
            });
            self.lets = lets;
            applied.map_err(|Raised| self.eval.reporter.step(name, "in this record".into()))?;
        }
        let failures = self.failures;
        self.each(parts, Self::item)?;
        if self.failures == failures { Ok(()) } else { Err(Raised) }
    }

    fn parent(&mut self, node: Node<'_>) -> EvalResult<()> {
        let parent = self.class_at(node, 0)?;
        let arguments = self.arguments(Template::Class(parent), node, 0, true, &mut |_, _| {})?;
        let (name, class) = match self.record.as_ref().map(|record| &record.target) {
            Some(&Target::Class(class)) if self.eval.store.derives(parent, class) => {
                let name = self.text(self.eval.store.class(class).name);
                return Err(self.fail(
                    BAD_PARENT,
                    node.span(),
                    format!("`{name}` cannot derive from itself"),
                ));
            }
            Some(&Target::Class(class)) => (
                self.eval.store.variable(self.eval.store.class(class).own_name, TypeId::STRING),
                Some(class),
            ),
            Some(Target::Def(draft)) => (draft.name, None),
            None => return Ok(()),
        };
        self.change_body(|eval, body| eval.inherit(body, name, parent, &arguments))?;
        let Some(class) = class else { return Ok(()) };
        self.eval.store.add_ancestry(class, parent);
        // Inheriting is a substitution over the whole class, its defaults included.
        for index in 0..self.eval.store.class(class).parameters.len() {
            let default = self.eval.store.class(class).parameters[index];
            let value = self.eval.substitute(default.default, &[], 0, Owner::Unfinished, false)?;
            let value = self.eval.store.as_field(value, default.ty).unwrap_or(value);
            self.eval.store.class_mut(class).parameters[index].default = value;
        }
        Ok(())
    }

    fn item(&mut self, node: Node<'_>) -> EvalResult<()> {
        match node.rule() {
            Rule::let_field => self.let_field(node),
            Rule::field => self.field(node),
            Rule::defvar => self.defvar(node),
            _ => {
                let check = self.check(node)?;
                self.change_body(|_, body| {
                    body.checks.push(check);
                    Ok(())
                })
            }
        }
    }

    /// What a `field` or a `parameter` declares, and the place of its name.
    pub(super) fn declaration(&mut self, node: Node<'_>) -> EvalResult<(FieldDecl, Span)> {
        let written = node.first();
        let (name, span) =
            (self.symbol(written, written.width()), written.token(written.width()).span);
        let field =
            FieldDecl { name, ty: self.type_name(written)?, is_loose: node.kind(0) == kind::FIELD };
        if self.eval.store.text_of(name) == b"NAME" {
            return Err(self.fail(
                REDEFINITION,
                span,
                "`NAME` is reserved for the name of the record",
            ));
        }
        Ok((field, span))
    }

    fn field(&mut self, node: Node<'_>) -> EvalResult<()> {
        let written = node.first();
        let declared = self.declaration(node);
        let (field, span) = declared.inspect_err(|_| {
            self.eval.poison_name(self.symbols[written.token(written.width()).value as usize], true)
        })?;
        if let Some(earlier) = self.defvar_here(field.name) {
            return Err(self.redefined(field.name, span, Some(earlier)));
        }
        let slot = self
            .change_body(|eval, body| eval.declare(body, field))
            .map_err(|Raised| self.eval.reporter.place(span))?;
        node.children().nth(1).map_or(Ok(()), |value| self.set_field(slot, &[], value, field.ty))
    }

    fn let_field(&mut self, node: Node<'_>) -> EvalResult<()> {
        let mut parts = node.children();
        let bits = parts
            .next_if(Rule::bit_slice)
            .map(|slice| self.bit_places(&mut slice.children()))
            .transpose()?
            .unwrap_or_default();
        let layout = self.body().layout;
        let slot = self
            .eval
            .slot(layout, self.symbol(node, 0))
            .map_err(|Raised| self.eval.reporter.place(node.token(0).span))?;
        let mut ty = self.eval.store.layouts.field(layout, slot).ty;
        if !bits.is_empty() && self.eval.store.width(ty).is_some() {
            ty = self.eval.store.bits_type(bits.len() as u32);
        }
        parts.next().map_or(Ok(()), |value| self.set_field(slot, &bits, value, ty))
    }

    fn set_field(
        &mut self,
        slot: usize,
        bits: &[u32],
        node: Node<'_>,
        expected: TypeId,
    ) -> EvalResult<()> {
        let value = self.value(node, expected)?;
        let assigned = self.change_body(|eval, body| eval.assign(body, slot, bits, value));
        self.at(node, assigned)
    }
}
