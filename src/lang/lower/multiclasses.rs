//! `multiclass` and `defm`.

use alloc::{format, vec::Vec};

use super::{Lowerer, Multiclass, arguments::Template};
use crate::{
    diag::{Diagnostic, nearest},
    lang::{
        codes::{SYNTAX, UNKNOWN_CLASS},
        eval::{Entry, EvalResult, Expansion, Owner, Raised},
        store::{TypeId, ValueId},
        syntax::{Node, Nodes, Rule},
    },
};

impl Lowerer {
    pub(super) fn multiclass(&mut self, node: Node<'_>) -> EvalResult<()> {
        let (name, span, index) =
            (self.symbol(node, 0), node.token(0).span, self.multiclasses.len());
        if let Some(&earlier) = self.multiclass_names.get(&name) {
            return Err(self.redefined(name, span, Some(self.multiclasses[earlier].span)));
        }
        let own_name = self.eval.store.qualified(name, b"::", b"NAME");
        self.multiclasses.push(Multiclass {
            name,
            own_name,
            parameters: Vec::new(),
            entries: Vec::new(),
            span,
        });
        self.multiclass_names.insert(name, index);
        self.multiclass = Some(index);
        let failures = self.failures;
        let filled = self.scoped(|this| {
            this.scope.multiclass = Some(this.site(node, span));
            this.fill_multiclass(index, node)
        });
        self.multiclass = None;
        self.multiclasses[index].entries.shrink_to_fit();
        if filled.is_err() || self.failures > failures {
            self.broken.insert(name);
        }
        filled
    }

    fn fill_multiclass(&mut self, index: usize, node: Node<'_>) -> EvalResult<()> {
        let mut parts = node.children();
        self.declare_parameters(Template::Multiclass(index), node, &mut parts)?;
        while let Some(parent) = parts.next_if(Rule::parent) {
            let (name, mut entries) = (
                self.eval.store.variable(self.multiclasses[index].own_name, TypeId::STRING),
                Vec::new(),
            );
            self.with_owner(Owner::Unfinished, |this| {
                this.instantiate(node, parent, name, &mut entries)
            })?;
            self.multiclasses[index].entries.append(&mut entries);
        }
        let Some(block) = parts.next() else { return Ok(()) };
        if block.width() == 1 {
            return Err(self.fail(
                SYNTAX,
                block.span_from(-1),
                "the body of a multiclass cannot be empty",
            ));
        }
        self.each(block.children(), |this, statement| match statement.rule() {
            Rule::deftype => Err(this.misplaced(statement, "deftype", "a multiclass")),
            _ => this.statement(statement),
        })
    }

    /// The multiclasses come first. Each class after them, then each `let` around the `defm`,
    /// applies to all of their records.
    pub(super) fn defm(&mut self, node: Node<'_>) -> EvalResult<()> {
        let mut parts = node.children();
        let name = match self.object_name(parts.next_if(Rule::name))? {
            Some(name) => name,
            None => {
                let name = self.eval.new_anonymous_name();
                self.multiclass.map_or(name, |multiclass| self.after_own_name(multiclass, name))
            }
        };
        let held = self.eval.held_bytes;
        let entries = self.defm_entries(node, name, parts);
        self.eval.held_bytes = held;
        for mut entry in entries? {
            if !self.lets.is_empty() {
                entry.each_record(&mut |draft| {
                    let applied = self
                        .lets
                        .iter()
                        .try_for_each(|outer| outer.apply(&mut self.eval, &mut draft.body));
                    applied.map_err(|Raised| self.eval.in_record(draft.name, draft.origin))
                })?;
            }
            self.add_entry(entry)?;
        }
        Ok(())
    }

    fn defm_entries(
        &mut self,
        node: Node<'_>,
        name: ValueId,
        parents: Nodes<'_>,
    ) -> EvalResult<Vec<Entry>> {
        let (mut entries, mut is_class) = (Vec::new(), false);
        for (index, parent) in parents.enumerate() {
            is_class |= index > 0 && self.eval.store.class_named(self.symbol(parent, 0)).is_some();
            if !is_class {
                self.instantiate(node, parent, name, &mut entries)?;
                continue;
            }
            let class = self.class_at(parent, 0)?;
            let arguments =
                self.arguments(Template::Class(class), parent, 0, true, &mut |_, _| {})?;
            for entry in &mut entries {
                let inherited = entry.each_record(&mut |draft| {
                    self.eval.inherit(&mut draft.body, draft.name, class, &arguments)
                });
                inherited.map_err(|Raised| {
                    self.eval.reporter.step(parent.span(), "inherited here".into())
                })?;
            }
        }
        Ok(entries)
    }

    /// Adds the entries of the multiclass that `parent` names, a parent of `statement`.
    fn instantiate(
        &mut self,
        statement: Node<'_>,
        parent: Node<'_>,
        name: ValueId,
        entries: &mut Vec<Entry>,
    ) -> EvalResult<()> {
        let index = self.multiclass_at(parent)?;
        let is_defm = statement.rule() == Rule::defm;
        let arguments =
            self.arguments(Template::Multiclass(index), parent, 0, is_defm, &mut |_, _| {})?;
        let site = Some(self.site(statement, parent.span()));
        let multiclass = &self.multiclasses[index];
        let names = multiclass.parameters.iter().map(|parameter| parameter.name);
        let bindings = names.zip(arguments).chain([(multiclass.own_name, name)]);
        let expansion = Expansion {
            names: self.eval.store.variable_mask(multiclass.own_name),
            is_final: self.multiclass.is_none() && self.loops.is_empty(),
            site,
            is_listed: is_defm,
        };
        let expanded = self.eval.expand_with(&multiclass.entries, bindings, expansion, entries);
        expanded
            .map_err(|Raised| self.eval.reporter.step(parent.span(), "instantiated here".into()))
    }

    fn multiclass_at(&mut self, parent: Node<'_>) -> EvalResult<usize> {
        let name = self.symbol(parent, 0);
        if self.broken.contains(&name) {
            return Err(Raised);
        } else if let Some(&index) = self.multiclass_names.get(&name) {
            return Ok(index);
        }
        let text = self.text(name);
        let help = match self.eval.store.class_named(name) {
            Some(_) => {
                Some(format!("`{text}` is a class: use `def`, or name a multiclass before it"))
            }
            None => nearest(text, self.multiclasses.iter().map(|known| self.text(known.name)))
                .map(|meant| format!("did you mean `{meant}`?")),
        };
        let diagnostic = Diagnostic::new(UNKNOWN_CLASS, format!("there is no multiclass `{text}`"))
            .at(parent.token(0).span);
        Err(self.eval.reporter.raise(diagnostic.help_if(help)))
    }
}
