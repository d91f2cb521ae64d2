//! `class` and `def`, and the items of their bodies.

use alloc::format;

use super::{Lowerer, arguments::Template, values::Mode};
use crate::{
    diag::Span,
    lang::{
        codes::{BAD_PARENT, REDEFINITION},
        eval::{Draft, Entry, Evaluator, Owner, Res, Stop},
        op::Op,
        store::{Body, ClassId, FieldDecl, Id, Parents, Site, SiteId, Ty},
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
        self.ev.store.history.add_site(Site {
            span: statement.span_from(-1),
            focus,
            scope: self.scope,
        })
    }

    pub(super) fn class(&mut self, node: Node<'_>) -> Res<()> {
        let (name, span) = (self.symbol(node, 0), node.token(0).span);
        let site = self.site(node, span);
        let store = &mut self.ev.store;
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
        self.ev.store.class_mut(class).site = site;
        let mut parts = node.children();
        let filled = self.within(Target::Class(class), |this| {
            this.declare_parameters(Template::Class(class), node, &mut parts)?;
            this.fill(span, parts)
        });
        self.ev.store.loose_bytes += size_of_val(&self.ev.store.class(class).body.values[..]);
        filled.map(drop).inspect_err(|_| self.broken.extend([name]))
    }

    pub(super) fn def(&mut self, node: Node<'_>) -> Res<()> {
        let mut parts = node.children();
        let written = parts.next_if(Rule::name);
        let given = self.object_name(written)?;
        if let Some((name, written)) =
            given.zip(written).filter(|&(name, _)| self.ev.store.type_of(name) != Ty::STRING)
        {
            return Err(self.mismatch(written, "a string as the name", name));
        }
        let name = given.unwrap_or_else(|| self.ev.new_anonymous_name());
        let span = written.map_or(node.token(-1).span, Node::span);
        let site = self.site(node, span);
        let origin = self.ev.store.history.begin(site);
        let draft = Draft { name, is_anonymous: given.is_none(), body: Body::default(), origin };
        let Some(Target::Def(draft)) =
            self.within(Target::Def(draft), |this| this.fill(span, parts))?
        else {
            return Ok(());
        };
        self.ev.count_record(draft.body.values.len())?;
        self.add_entry(Entry::Record(draft))
    }

    /// The name of a `def` or `defm`. In a multiclass, one that lacks `NAME` starts with it.
    pub(super) fn object_name(&mut self, written: Option<Node<'_>>) -> Res<Option<Id>> {
        let Some(written) = written else { return Ok(None) };
        let Some(multiclass) = self.multiclass else {
            return Ok(Some(self.value_in(written, Ty::STRING, Mode::Text)?)
                .filter(|&name| name != Id::UNSET));
        };
        let name = self
            .with_owner(Owner::Unfinished, |this| this.value_in(written, Ty::STRING, Mode::Text))?;
        let has_own_name = self.ev.mentions(name, Some(self.multiclasses[multiclass].own_name))?;
        Ok(Some(if has_own_name { name } else { self.after_own_name(multiclass, name) }))
    }

    pub(super) fn after_own_name(&mut self, multiclass: usize, name: Id) -> Id {
        let own = self.ev.store.variable(self.multiclasses[multiclass].own_name, Ty::STRING);
        self.ev.store.compound(Op::StrConcat, Ty::STRING, &[own, name])
    }

    fn within(
        &mut self,
        target: Target,
        run: impl FnOnce(&mut Self) -> Res<()>,
    ) -> Res<Option<Target>> {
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
            Some(&Target::Class(class)) => &self.ev.store.class(class).body,
            None => &NONE,
        }
    }

    #[inline]
    pub(super) fn change_body<T>(
        &mut self,
        change: impl FnOnce(&mut Evaluator, &mut Body) -> Res<T>,
    ) -> Res<T> {
        match self.record.as_mut().map(|record| &mut record.target) {
            Some(Target::Def(draft)) => change(&mut self.ev, &mut draft.body),
            Some(&mut Target::Class(class)) => {
                let mut body = core::mem::take(&mut self.ev.store.class_mut(class).body);
                let changed = change(&mut self.ev, &mut body);
                self.ev.store.class_mut(class).body = body;
                changed
            }
            None => Err(Stop),
        }
    }

    pub(super) fn has_field(&self, name: Id) -> bool {
        self.ev.store.layouts.slot(self.body().layout, name).is_some()
    }

    /// The parents, then the `let`s around the record, then its body.
    fn fill(&mut self, name: Span, mut parts: Nodes<'_>) -> Res<()> {
        while let Some(parent) = parts.next_if(Rule::parent) {
            self.parent(parent)
                .map_err(|Stop| self.ev.faults.step(parent.span(), "inherited here".into()))?;
        }
        if !self.lets.is_empty() {
            let lets = core::mem::take(&mut self.lets);
            let applied = self
                .change_body(|ev, body| lets.iter().try_for_each(|outer| outer.apply(ev, body)));
            self.lets = lets;
            applied.map_err(|Stop| self.ev.faults.step(name, "in this record".into()))?;
        }
        let failures = self.failures;
        self.each(parts, Self::item)?;
        if self.failures == failures { Ok(()) } else { Err(Stop) }
    }

    fn parent(&mut self, node: Node<'_>) -> Res<()> {
        let parent = self.class_at(node, 0)?;
        let arguments = self.arguments(Template::Class(parent), node, 0, true, &mut |_, _| {})?;
        let (name, class) = match self.record.as_ref().map(|record| &record.target) {
            Some(&Target::Class(class)) if self.ev.store.derives(parent, class) => {
                let name = self.text(self.ev.store.class(class).name);
                return Err(self.fail(
                    BAD_PARENT,
                    node.span(),
                    format!("`{name}` cannot derive from itself"),
                ));
            }
            Some(&Target::Class(class)) => (
                self.ev.store.variable(self.ev.store.class(class).own_name, Ty::STRING),
                Some(class),
            ),
            Some(Target::Def(draft)) => (draft.name, None),
            None => return Ok(()),
        };
        self.change_body(|ev, body| ev.inherit(body, name, parent, &arguments))?;
        let Some(class) = class else { return Ok(()) };
        self.ev.store.add_ancestry(class, parent);
        // Inheriting is a substitution over the whole class, its defaults included.
        for index in 0..self.ev.store.class(class).parameters.len() {
            let default = self.ev.store.class(class).parameters[index];
            let value = self.ev.substitute(default.default, &[], 0, Owner::Unfinished, false)?;
            let value = self.ev.store.as_field(value, default.ty).unwrap_or(value);
            self.ev.store.class_mut(class).parameters[index].default = value;
        }
        Ok(())
    }

    fn item(&mut self, node: Node<'_>) -> Res<()> {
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
    pub(super) fn declaration(&mut self, node: Node<'_>) -> Res<(FieldDecl, Span)> {
        let written = node.first();
        let (name, span) =
            (self.symbol(written, written.width()), written.token(written.width()).span);
        let field =
            FieldDecl { name, ty: self.type_name(written)?, is_loose: node.kind(0) == kind::FIELD };
        if self.ev.store.text_of(name) == b"NAME" {
            return Err(self.fail(
                REDEFINITION,
                span,
                "`NAME` is reserved for the name of the record",
            ));
        }
        Ok((field, span))
    }

    fn field(&mut self, node: Node<'_>) -> Res<()> {
        let written = node.first();
        let declared = self.declaration(node);
        let (field, span) = declared.inspect_err(|_| {
            self.ev.lose(self.symbols[written.token(written.width()).value as usize], true)
        })?;
        if let Some(earlier) = self.defvar_here(field.name) {
            return Err(self.redefined(field.name, span, Some(earlier)));
        }
        let slot = self
            .change_body(|ev, body| ev.declare(body, field))
            .map_err(|Stop| self.ev.faults.place(span))?;
        node.children().nth(1).map_or(Ok(()), |value| self.set_field(slot, &[], value, field.ty))
    }

    fn let_field(&mut self, node: Node<'_>) -> Res<()> {
        let mut parts = node.children();
        let bits = parts
            .next_if(Rule::bit_slice)
            .map(|slice| self.bit_places(&mut slice.children()))
            .transpose()?
            .unwrap_or_default();
        let layout = self.body().layout;
        let slot = self
            .ev
            .slot(layout, self.symbol(node, 0))
            .map_err(|Stop| self.ev.faults.place(node.token(0).span))?;
        let mut ty = self.ev.store.layouts.field(layout, slot).ty;
        if !bits.is_empty() && self.ev.store.width(ty).is_some() {
            ty = self.ev.store.bits_type(bits.len() as u32);
        }
        parts.next().map_or(Ok(()), |value| self.set_field(slot, &bits, value, ty))
    }

    fn set_field(&mut self, slot: usize, bits: &[u32], node: Node<'_>, expected: Ty) -> Res<()> {
        let value = self.value(node, expected)?;
        let assigned = self.change_body(|ev, body| ev.assign(body, slot, bits, value));
        self.at(node, assigned)
    }
}
