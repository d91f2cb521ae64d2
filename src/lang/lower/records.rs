//! `class` and `def`: their names, their parents, and the order in which they are filled.

use alloc::format;
use core::mem;

use super::{
    Lowerer,
    arguments::{Conversion, Template},
    multiclasses::MulticlassId,
    scope::LocalId,
    values::IdentifierMode,
};
use crate::{
    diag::Span,
    lang::{
        codes::BAD_PARENT,
        eval::{Draft, Entry, EvalResult, Evaluator, Owner, Raised},
        index::{FieldOwner, SymbolKind},
        op::Op,
        store::{Body, ClassId, Origin, Parents, Site, SiteId, TypeId, ValueId},
        syntax::ast::{self, Statement},
    },
};

/// The class or def whose text is being read.
pub(super) struct OpenRecord {
    pub(super) kind: RecordKind,
    /// The locals before this one stand outside the record.
    pub(super) first_local: LocalId,
}

pub(super) enum RecordKind {
    /// A class is in the store from the start, since it may use itself (recursive-class.td).
    Class(ClassId),
    Def(Draft),
}

impl Lowerer {
    pub(super) fn class(&mut self, class: ast::Class<'_>) -> EvalResult<()> {
        let (name, name_span) = (self.name(class.name()), class.name().span);
        let site = self.add_site(Statement::Class(class), name_span);
        self.index_declaration(class.name(), SymbolKind::Class, ValueId::UNSET);
        let store = &mut self.eval.store;
        let id = store.class_named(name).unwrap_or_else(|| store.add_class(name, site));
        let earlier = store.class(id);
        // A class with nothing in it counts as only declared (class-forward-declaration.td).
        let is_defined = earlier.body.layout.len > 0
            || earlier.body.parents != Parents::default()
            || !earlier.parameters.is_empty();
        if is_defined {
            return Err(self.redefined(class.name(), Some(self.class_span(id))));
        }
        if self.aliases.contains_key(&name) {
            return Err(self.redefined(class.name(), None));
        }
        self.eval.store.class_mut(id).site = site;
        let filled = self.in_record(RecordKind::Class(id), |this| {
            this.declare_parameters(Template::Class(id), name_span, class.parameters())?;
            this.fill_record(name_span, class.parents(), class.body())
        });
        self.eval.store.loose_bytes += size_of_val(&self.eval.store.class(id).body.values[..]);
        if filled.is_err() {
            self.broken.insert(name);
        }
        filled.map(drop)
    }

    pub(super) fn def(&mut self, def: ast::Def<'_>) -> EvalResult<()> {
        let statement = Statement::Def(def);
        let focus = def.name().map_or_else(|| statement.keyword_span(), ast::Value::span);
        self.index_record_name(statement, def.name());
        let given = self.record_name(def.name())?;
        if let Some(name) = given
            && self.eval.store.type_of(name) != TypeId::STRING
        {
            return Err(self.mismatch(focus, "a string as the name", name));
        }
        let name = given.unwrap_or_else(|| self.eval.new_anonymous_name());
        let site = self.add_site(statement, focus);
        let origin = Origin::written_at(site);
        let body = Body { values: self.eval.room_for_values(), ..Body::EMPTY };
        let draft = Draft { name, is_anonymous: given.is_none(), body, origin };
        let filled = self.in_record(RecordKind::Def(draft), |this| {
            this.fill_record(focus, def.parents(), def.body())
        });
        let RecordKind::Def(draft) = filled? else { unreachable!("a def stays a def") };
        self.eval.count_record(draft.body.values.len())?;
        self.add_entry(Entry::Record(draft))
    }

    /// Keeps the place of a statement that makes records. `focus` is the part to underline.
    pub(super) fn add_site(&mut self, statement: Statement<'_>, focus: Span) -> SiteId {
        self.eval.store.history.add_site(Site { span: statement.span(), focus, scope: self.scope })
    }

    /// The name of a `def` or `defm`, or `None` if it is anonymous.
    pub(super) fn record_name(
        &mut self,
        written: Option<ast::Value<'_>>,
    ) -> EvalResult<Option<ValueId>> {
        let Some(written) = written else { return Ok(None) };
        let lower = |this: &mut Self| this.value_in(written, TypeId::STRING, IdentifierMode::Text);
        let Some(multiclass) = self.multiclass else {
            // `def ?` is anonymous too.
            return Ok(Some(lower(self)?).filter(|&name| name != ValueId::UNSET));
        };
        // In a multiclass, a name that does not use `NAME` starts with it (name-variable.td).
        let name = self.with_owner(Owner::Unfinished, lower)?;
        if self.eval.mentions(name, Some(self.multiclasses[multiclass].name_variable))? {
            return Ok(Some(name));
        }
        Ok(Some(self.prefix_with_name(multiclass, name)))
    }

    /// `NAME # suffix`.
    pub(super) fn prefix_with_name(
        &mut self,
        multiclass: MulticlassId,
        suffix: ValueId,
    ) -> ValueId {
        let store = &mut self.eval.store;
        let prefix = store.variable(self.multiclasses[multiclass].name_variable, TypeId::STRING);
        store.compound(Op::StrConcat, TypeId::STRING, &[prefix, suffix])
    }

    /// Runs `fill` with a record open, and gives the record back.
    fn in_record(
        &mut self,
        kind: RecordKind,
        fill: impl FnOnce(&mut Self) -> EvalResult<()>,
    ) -> EvalResult<RecordKind> {
        debug_assert!(self.record.is_none(), "records do not nest");
        self.record = Some(OpenRecord { kind, first_local: self.locals.next_id() });
        let filled = self.scoped(|this| this.with_owner(Owner::Unfinished, fill));
        let record = self.record.take().expect("it was opened above");
        filled.map(|()| record.kind)
    }

    /// The parents come first, then the `let`s around the record, then its body. Each overrides
    /// what came before (let-statement.td).
    fn fill_record<'t>(
        &mut self,
        name_span: Span,
        parents: impl Iterator<Item = ast::TemplateRef<'t>>,
        body: impl Iterator<Item = ast::BodyItem<'t>>,
    ) -> EvalResult<()> {
        for parent in parents {
            self.add_parent(parent).map_err(|Raised| self.inherited_here(parent))?;
        }
        if !self.lets.is_empty() {
            // They are taken out for the while, as `change_body` borrows the whole lowerer.
            let lets = mem::take(&mut self.lets);
            let owner = FieldOwner { parents: self.body().parents, name_span };
            if let Some(index) = &mut self.index {
                lets.iter().for_each(|each| each.add_to(index, owner));
            }
            let applied = self
                .change_body(|eval, body| lets.iter().try_for_each(|each| each.apply(eval, body)));
            self.lets = lets;
            applied
                .map_err(|Raised| self.eval.reporter.step(name_span, "in this record".into()))?;
        }
        // Every item is read for its errors, but a record with any is not made.
        let failures_before = self.failures;
        for item in body {
            self.recovering(|| item.anchor(), |this| this.body_item(item))?;
        }
        if self.failures == failures_before { Ok(()) } else { Err(Raised) }
    }

    fn add_parent(&mut self, written: ast::TemplateRef<'_>) -> EvalResult<()> {
        let parent = self.class_named(written.name())?;
        let base = self.arguments(Template::Class(parent), written, Conversion::Cast)?.base;
        let inherited = match self.record.as_ref().expect("only a record has parents").kind {
            RecordKind::Def(Draft { name, .. }) => {
                self.change_body(|eval, body| eval.inherit(body, name, parent, base))
            }
            RecordKind::Class(class) => self.add_parent_to_class(class, parent, written, base),
        };
        self.eval.stack.truncate(base);
        inherited
    }

    fn add_parent_to_class(
        &mut self,
        class: ClassId,
        parent: ClassId,
        written: ast::TemplateRef<'_>,
        base: usize,
    ) -> EvalResult<()> {
        let store = &mut self.eval.store;
        // A class that was declared earlier can be named among its own ancestors.
        if store.derives(parent, class) {
            let name = store.str_of(store.class(class).name);
            let message = format!("`{name}` cannot derive from itself");
            return Err(self.fail(BAD_PARENT, written.span(), message));
        }
        // The parent's `NAME` becomes this class's, until a def gives that a value.
        let name = store.variable(store.class(class).name_variable, TypeId::STRING);
        self.change_body(|eval, body| eval.inherit(body, name, parent, base))?;
        self.eval.store.add_ancestry(class, parent);
        self.refold_defaults(class)
    }

    /// In llvm-tblgen template arguments are fields, so inheriting substitutes in their defaults
    /// too. That replaces nothing there, but folds what any substitution does, and a printed class
    /// shows it (class-default-refolded.td).
    fn refold_defaults(&mut self, class: ClassId) -> EvalResult<()> {
        for index in 0..self.eval.store.class(class).parameters.len() {
            let parameter = self.eval.store.class(class).parameters[index];
            let folded = self.eval.refold(parameter.default, Owner::Unfinished, false)?;
            let default = self.eval.store.as_field(folded, parameter.ty).unwrap_or(folded);
            self.eval.store.class_mut(class).parameters[index].default = default;
        }
        Ok(())
    }

    #[cold]
    pub(super) fn inherited_here(&mut self, parent: ast::TemplateRef<'_>) -> Raised {
        self.eval.reporter.step(parent.span(), "inherited here".into())
    }

    /// What the open record holds so far. Outside a record it is empty.
    #[inline]
    pub(super) fn body(&self) -> &Body {
        static EMPTY: Body = Body::EMPTY;
        match &self.record {
            Some(OpenRecord { kind: RecordKind::Def(draft), .. }) => &draft.body,
            Some(OpenRecord { kind: RecordKind::Class(class), .. }) => {
                &self.eval.store.class(*class).body
            }
            None => &EMPTY,
        }
    }

    #[inline]
    pub(super) fn change_body<T>(
        &mut self,
        change: impl FnOnce(&mut Evaluator, &mut Body) -> T,
    ) -> T {
        match &mut self.record.as_mut().expect("only a record has a body").kind {
            RecordKind::Def(draft) => change(&mut self.eval, &mut draft.body),
            // A class's body is within the evaluator, so it is taken out for the while.
            &mut RecordKind::Class(class) => {
                let mut body = mem::take(&mut self.eval.store.class_mut(class).body);
                let result = change(&mut self.eval, &mut body);
                self.eval.store.class_mut(class).body = body;
                result
            }
        }
    }
}
