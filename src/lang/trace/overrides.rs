//! What a field would have held without its last assignment: the value of a `let` further out, or
//! that of a class.
//!
//! A `let` keeps no value, so the outer one is read from its text again. That works for literals
//! and `defvar`s, joined or not. Anything else, such as a template argument, is passed over.

use alloc::{boxed::Box, rc::Rc, string::String, vec, vec::Vec};
use core::iter;

use super::{context::Subject, follow::Tracer};
use crate::{
    diag::Span,
    lang::{
        Record, Records,
        op::Op,
        store::{Binding, Def, DefId, Parents, Scope, SiteId, ValueId},
        syntax::{
            self, Fragment,
            ast::{self, SimpleValue, Suffix},
        },
    },
    util::{
        hash::HashMap,
        ids::{IdVec, TableId},
    },
};

/// A `let` that gave a record's field its value, and lies within another `let` of that field.
pub(crate) struct NestedLet {
    /// The record's position among those that were asked about.
    pub(crate) position: usize,
    pub(crate) inner: Span,
    pub(crate) outer: Span,
    /// The names in the outer one's list, or the pieces of its string.
    pub(crate) outer_pieces: Vec<String>,
}

/// An inner `let`, and the one around it.
type Nesting<'a> = (Span, &'a Binding);

impl Records {
    /// The nested `let`s that set a field of some records.
    pub(crate) fn nested_lets(&self, records: &[Record<'_>], field: &str) -> Vec<NestedLet> {
        let Some(field) = self.store.find_string(field.as_bytes()) else { return Vec::new() };
        let search = |_: Tracer<'_>| {
            let mut search = Search::new(self, field);
            let all = records.iter().enumerate();
            Some(all.filter_map(|(position, &it)| search.nested_let(position, it)).collect())
        };
        self.with_tracer(search).unwrap_or_default()
    }

    /// The list of defs that a record's last class gives to a field, and that class's name. A class
    /// whose list depends on its arguments is passed over.
    pub(crate) fn inherited_list(&self, record: Record<'_>, field: &str) -> Option<Inherited<'_>> {
        let (store, field) = (&self.store, self.store.find_string(field.as_bytes())?);
        let mut pending = store.parent_classes(store.def(def_id(record)).parents).to_vec();
        while let Some(class) = pending.pop() {
            let class = store.class(class);
            let Some(slot) = store.layouts.slot(class.body.layout, field) else { continue };
            let as_record = |&item| self.def(store.str_of(store.def(store.as_def(item)?).name));
            let list = store.as_list(class.body.values[slot.index()]);
            if let Some(defs) = list.and_then(|items| items.iter().map(as_record).collect()) {
                let span = store.history.site(class.site).focus;
                return Some(Inherited { class: store.str_of(class.name), span, defs });
            }
            pending.extend(store.parent_classes(class.body.parents));
        }
        None
    }
}

/// What a class gives to a field.
pub(crate) struct Inherited<'a> {
    pub(crate) class: &'a str,
    /// The name in the class's definition.
    pub(crate) span: Span,
    pub(crate) defs: Vec<Record<'a>>,
}

pub(super) fn def_id(record: Record<'_>) -> DefId {
    DefId::from_index(record.index())
}

/// Few statements have nested `let`s, and only the records that those made are traced.
struct Search<'a> {
    records: &'a Records,
    field: ValueId,
    /// These two are filled as they are needed.
    at_site: IdVec<SiteId, Option<Box<[Nesting<'a>]>>>,
    in_classes: IdVec<Parents, Option<Box<[Nesting<'a>]>>>,
    /// By the span of an outer `let`.
    pieces: HashMap<Span, Option<Vec<String>>>,
}

impl<'a> Search<'a> {
    fn new(records: &'a Records, field: ValueId) -> Self {
        let at_site = IdVec::filled(None, records.store.history.site_count());
        let in_classes = records.store.parent_lists().map(|_| None).collect();
        Self { records, field, at_site, in_classes, pieces: HashMap::default() }
    }

    fn nested_let(&mut self, position: usize, record: Record<'_>) -> Option<NestedLet> {
        let (records, def) = (self.records, def_id(record));
        let &Def { parents, origin, .. } = records.store.def(def);
        let mut sites = records.store.history.sites_of(origin);
        if self.in_classes(parents).is_empty() && sites.all(|site| self.at_site(site).is_empty()) {
            return None;
        }
        let path = records.path(def);
        let mut nestings = self.in_classes(parents).to_vec();
        for &site in &path {
            nestings.extend(self.at_site(site));
        }
        let inner = Tracer::new(records).assignment(&Rc::new(Subject::Def(path)), self.field)?.span;
        let (_, outer) = nestings.into_iter().find(|&(span, _)| span == inner)?;
        let read = || Tracer::new(records).bound_pieces(outer);
        let outer_pieces = self.pieces.entry(outer.span).or_insert_with(read).clone()?;
        Some(NestedLet { position, inner, outer: outer.span, outer_pieces })
    }

    fn in_classes(&mut self, parents: Parents) -> &[Nesting<'a>] {
        if self.in_classes[parents].is_none() {
            let (store, mut nestings) = (&self.records.store, Vec::new());
            for class in store.lineage(parents) {
                nestings.extend(self.at_site(store.class(class).site));
            }
            self.in_classes[parents] = Some(nestings.into());
        }
        self.in_classes[parents].as_deref().unwrap_or_default()
    }

    /// The innermost `let` around a statement, and the last in its body, if another is around them.
    fn at_site(&mut self, id: SiteId) -> &[Nesting<'a>] {
        let Self { records, field, .. } = *self;
        self.at_site[id].get_or_insert_with(|| {
            let history = &records.store.history;
            let site = history.site(id);
            let lets_in = |scope: Scope| history.binding(scope.lets);
            let mut lets = iter::successors(lets_in(site.scope), |inner| lets_in(inner.scope))
                .filter(|binding| binding.name == field);
            let Some(innermost) = lets.next() else { return Box::default() };
            let mut nestings = Vec::from_iter(lets.next().map(|outer| (innermost.span, outer)));

            // Looking for the name spares most statements a second parse.
            let text = str::from_utf8(records.sources.text(site.span)).ok();
            if text.is_none_or(|text| text.contains(records.store.str_of(field)))
                && let Some(statement) = records.statement(id)
                && let Some(setting) = statement.fields.iter().rfind(|it| it.name == field)
            {
                nestings.push((setting.span, innermost));
            }
            nestings.into()
        })
    }
}

impl Tracer<'_> {
    /// The names in the list that a `let` or a `defvar` binds, or the pieces of its string.
    fn bound_pieces(&mut self, binding: &Binding) -> Option<Vec<String>> {
        let Records { sources, macros, .. } = self.records;
        let file = sources.shared_file(binding.value)?;
        let batch = syntax::reparse(file, binding.value, Fragment::Value, macros)?;
        let texts: Vec<&[u8]> = batch.new_symbols().collect();
        self.pieces(batch.value()?, &texts, binding.scope)
    }

    /// `texts` has the text of each symbol.
    fn pieces(
        &mut self,
        value: ast::Value<'_>,
        texts: &[&[u8]],
        scope: Scope,
    ) -> Option<Vec<String>> {
        let text = |symbol: syntax::Symbol| String::from_utf8_lossy(texts[symbol.index()]).into();
        let (mut pieces, mut parts) = (Vec::new(), Vec::new());
        match value.simple() {
            SimpleValue::String(strings) => {
                pieces.extend(strings.pieces().map(|it| text(it.symbol)))
            }
            SimpleValue::Code(code) => pieces.push(text(code.symbol)),
            SimpleValue::Identifier(name) => {
                pieces = self.named_pieces(texts[name.symbol.index()], scope)?
            }
            SimpleValue::List(list) => parts.extend(list.elements()),
            SimpleValue::Operation(call) if matches!(call.op(), Op::ListConcat | Op::StrConcat) => {
                parts.extend(call.operands());
            }
            _ => return None,
        }
        for suffix in value.suffixes() {
            let Suffix::Paste(right) = suffix else { return None };
            parts.extend(right);
        }
        for part in parts {
            pieces.extend(self.step(|this| this.pieces(part, texts, scope))?);
        }
        Some(pieces)
    }

    /// Those of a `defvar`, or the name itself if it is that of a def.
    fn named_pieces(&mut self, text: &[u8], scope: Scope) -> Option<Vec<String>> {
        let (store, history) = (&self.records.store, &self.records.store.history);
        let name = store.find_string(text)?;
        let variables_in = |scope: Scope| history.binding(scope.variables);
        let mut variables = iter::successors(variables_in(scope), |it| variables_in(it.scope));
        match variables.find(|it| it.name == name).or_else(|| history.globals.get(&name)) {
            Some(variable) if self.is_loop_variable(variable) => None,
            Some(defvar) => self.step(|this| this.bound_pieces(defvar)),
            None => store.def_named(name).map(|_| vec![store.str_of(name).into()]),
        }
    }

    /// A loop's variable is bound to its whole list, and only the keyword tells it from a `defvar`.
    fn is_loop_variable(&self, variable: &Binding) -> bool {
        self.records.sources.file(variable.span).is_none_or(|file| {
            let before = self.records.sources.text(Span::new(file.base, variable.span.start));
            !before.trim_ascii_end().ends_with(b"defvar")
        })
    }
}
