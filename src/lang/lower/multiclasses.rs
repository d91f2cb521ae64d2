//! `multiclass` and `defm`.

use alloc::{format, vec::Vec};

use super::{
    Lowerer,
    arguments::{Conversion, Template},
};
use crate::{
    diag::{Diagnostic, Span, nearest},
    lang::{
        codes::{SYNTAX, UNKNOWN_CLASS},
        eval::{Entry, EvalResult, Expansion, Owner, Raised},
        index::{FieldOwner, Meaning, SymbolKind},
        store::{Parameter, TypeId, ValueId},
        syntax::ast::{self, Statement},
    },
    util::ids::table_ids,
};

table_ids! {
    pub(super) struct MulticlassId;
}

pub(super) struct Multiclass {
    pub(super) name: ValueId,
    pub(super) name_span: Span,
    /// `Multiclass::NAME`, to which each `defm` binds its own name.
    pub(super) name_variable: ValueId,
    pub(super) parameters: Vec<Parameter>,
    /// What each `defm` copies.
    pub(super) entries: Vec<Entry>,
}

impl Lowerer {
    pub(super) fn multiclass(&mut self, multiclass: ast::Multiclass<'_>) -> EvalResult<()> {
        let (name, name_span) = (self.name(multiclass.name()), multiclass.name().span);
        if let Some(&earlier) = self.multiclass_names.get(&name) {
            let earlier = self.multiclasses[earlier].name_span;
            return Err(self.redefined(multiclass.name(), Some(earlier)));
        }
        let id = self.multiclasses.push(Multiclass {
            name,
            name_span,
            name_variable: self.eval.store.qualified(name, b"::", b"NAME"),
            parameters: Vec::new(),
            entries: Vec::new(),
        });
        // It has its name already, since its body may use it (multiclass-uses-itself.td).
        self.multiclass_names.insert(name, id);
        self.index_declaration(multiclass.name(), SymbolKind::Multiclass, ValueId::UNSET);

        let failures_before = self.failures;
        self.multiclass = Some(id);
        let filled = self.scoped(|this| {
            let site = this.add_site(Statement::Multiclass(multiclass), name_span);
            this.scope.multiclass = Some(site);
            this.fill_multiclass(id, multiclass)
        });
        self.multiclass = None;
        self.multiclasses[id].entries.shrink_to_fit();
        if filled.is_err() || self.failures > failures_before {
            self.broken.insert(name);
        }
        filled
    }

    fn fill_multiclass(
        &mut self,
        id: MulticlassId,
        written: ast::Multiclass<'_>,
    ) -> EvalResult<()> {
        self.declare_parameters(
            Template::Multiclass(id),
            written.name().span,
            written.parameters(),
        )?;
        // A parent acts as `defm NAME : Parent` (multiclass-inheritance.td).
        for parent in written.parents() {
            let name =
                self.eval.store.variable(self.multiclasses[id].name_variable, TypeId::STRING);
            let mut entries = Vec::new();
            self.with_owner(Owner::Unfinished, |this| {
                this.instantiate(Statement::Multiclass(written), parent, name, &mut entries)
            })?;
            self.multiclasses[id].entries.append(&mut entries);
        }
        let Some(body) = written.body() else { return Ok(()) };
        if body.statements().next().is_none() {
            return Err(self.fail(SYNTAX, body.span(), "the body of a multiclass cannot be empty"));
        }
        for statement in body.statements() {
            // llvm-tblgen refuses a `deftype` only here, and not within a `let` or a loop
            // (deftype-in-multiclass.td).
            let run = |this: &mut Self| match statement {
                Statement::Deftype(deftype) => {
                    Err(this.misplaced(statement, "deftype", Some(deftype.name()), "a multiclass"))
                }
                _ => this.statement(statement),
            };
            self.recovering(|| statement.anchor(), run)?;
        }
        Ok(())
    }

    /// The multiclasses are copied first. Then each class after them, and then each `let` around
    /// the `defm`, applies to all of their records (defm-with-classes.td).
    pub(super) fn defm(&mut self, defm: ast::Defm<'_>) -> EvalResult<()> {
        self.index_record_name(Statement::Defm(defm), defm.name());
        let name = match self.record_name(defm.name())? {
            Some(name) => name,
            None => {
                let name = self.eval.new_anonymous_name();
                self.multiclass.map_or(name, |multiclass| self.prefix_with_name(multiclass, name))
            }
        };
        // `add_entry` counts the entries again, if it keeps them.
        let held_before = self.eval.held_bytes;
        let entries = self.defm_entries(defm, name);
        self.eval.held_bytes = held_before;
        for mut entry in entries? {
            if !self.lets.is_empty() {
                let (lets, eval, index) = (&self.lets, &mut self.eval, &mut self.index);
                entry.each_record(&mut |draft| {
                    if let Some(index) = index {
                        let name_span = eval.store.history.place(draft.origin);
                        let owner = FieldOwner { parents: draft.body.parents, name_span };
                        lets.iter().for_each(|each| each.add_to(index, owner));
                    }
                    let applied =
                        lets.iter().try_for_each(|each| each.apply(eval, &mut draft.body));
                    applied.map_err(|Raised| eval.in_record(draft.name, draft.origin))
                })?;
            }
            self.add_entry(entry)?;
        }
        Ok(())
    }

    fn defm_entries(&mut self, defm: ast::Defm<'_>, name: ValueId) -> EvalResult<Vec<Entry>> {
        let mut entries = Vec::new();
        let mut is_among_classes = false;
        for (position, parent) in defm.parents().enumerate() {
            // A class and a multiclass may share a name. After the first parent, the class wins
            // (defm-shared-name.td).
            let is_class = self.eval.store.class_named(self.name(parent.name())).is_some();
            is_among_classes |= position > 0 && is_class;
            if is_among_classes {
                self.add_parent_to_all(parent, &mut entries)?;
            } else {
                self.instantiate(Statement::Defm(defm), parent, name, &mut entries)?;
            }
        }
        Ok(entries)
    }

    fn add_parent_to_all(
        &mut self,
        parent: ast::TemplateRef<'_>,
        entries: &mut [Entry],
    ) -> EvalResult<()> {
        let class = self.class_named(parent.name())?;
        let base = self.arguments(Template::Class(class), parent, Conversion::Cast)?.base;
        for entry in entries {
            let inherited = entry.each_record(&mut |draft| {
                self.eval.inherit(&mut draft.body, draft.name, class, base)
            });
            inherited.map_err(|Raised| self.inherited_here(parent))?;
        }
        self.eval.stack.truncate(base);
        Ok(())
    }

    /// Copies the entries of a multiclass, with `name` as its `NAME`. `statement` is the `defm` or
    /// the `multiclass` that has it as a parent.
    fn instantiate(
        &mut self,
        statement: Statement<'_>,
        parent: ast::TemplateRef<'_>,
        name: ValueId,
        entries: &mut Vec<Entry>,
    ) -> EvalResult<()> {
        let id = self.multiclass_named(parent.name())?;
        let is_defm = matches!(statement, Statement::Defm(_));
        let is_converted = is_defm || self.eval.store.follows_23;
        let conversion = if is_converted { Conversion::Cast } else { Conversion::AsWritten };
        let base = self.arguments(Template::Multiclass(id), parent, conversion)?.base;
        let site = self.add_site(statement, parent.span());

        let multiclass = &self.multiclasses[id];
        let names = multiclass.parameters.iter().map(|parameter| parameter.name);
        let names = names.chain([multiclass.name_variable]);
        self.eval.stack.push(name);
        let expansion = Expansion {
            // All variables of one multiclass have the same mask.
            mask: self.eval.store.variable_mask(multiclass.name_variable),
            is_final: self.multiclass.is_none() && self.loops.is_empty(),
            site: Some(site),
            is_listed: is_defm,
        };
        let expanded = self.eval.expand_with(&multiclass.entries, names, base, expansion, entries);
        expanded.map_err(|Raised| self.instantiated_here(parent))
    }

    #[cold]
    pub(super) fn instantiated_here(&mut self, template: ast::TemplateRef<'_>) -> Raised {
        self.eval.reporter.step(template.span(), "instantiated here".into())
    }

    fn multiclass_named(&mut self, written: ast::Name) -> EvalResult<MulticlassId> {
        let name = self.name(written);
        let found = self.multiclass_names.get(&name).copied();
        self.index_use(written, |this| {
            Some(Meaning::Declared(SymbolKind::Multiclass, this.multiclasses[found?].name_span))
        });
        match found {
            _ if self.broken.contains(&name) => return Err(Raised),
            Some(id) => return Ok(id),
            None if self.eval.reporter.is_muted => return Err(Raised),
            None => {}
        }
        let text = self.text(name);
        let error = Diagnostic::new(UNKNOWN_CLASS, format!("there is no multiclass `{text}`"));
        let error = if self.eval.store.class_named(name).is_some() {
            error.help(format!("`{text}` is a class: use `def`, or name a multiclass before it"))
        } else {
            let known = self.multiclasses.iter().map(|known| self.text(known.name));
            error.suggest(Some(written.span), nearest(text, known))
        };
        Err(self.raise(error.at(written.span)))
    }
}
