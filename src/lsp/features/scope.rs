//! The names that the statements around a position bring into scope, read from the outline. So
//! they are known even where the text is too broken to be evaluated.

use alloc::{vec, vec::Vec};

use super::Document;
use crate::{
    lang::{Field, Record, Shape, Symbol, SymbolKind, TokenKind},
    lsp::outline::{Item, ItemId, ItemKind, Role},
};

impl<'a> Document<'a> {
    /// The variables, the template arguments and the open record's own fields that are declared
    /// before a position, the innermost first.
    pub(super) fn locals(&self, position: usize) -> Vec<Symbol<'a>> {
        let outline = &self.outline;
        let mut locals = self.operator_variables(position);
        for id in outline.items_open_at(position) {
            let is_visible = |child: &&Item| {
                let is_local =
                    matches!(child.kind, ItemKind::Parameter | ItemKind::Field | ItemKind::Defvar);
                is_local && child.tokens.end <= position
            };
            let children: Vec<&Item> = outline.children(id).filter(is_visible).collect();
            locals.extend(children.into_iter().rev().filter_map(|child| self.declared_by(child)));
            let item = &outline.items[id];
            if item.kind == ItemKind::Foreach && item.body_opener.is_some_and(|it| it < position) {
                locals.extend(self.declared_by(item));
            }
        }
        locals
    }

    fn operator_variables(&self, position: usize) -> Vec<Symbol<'a>> {
        let outline = &self.outline;
        let mut variables = Vec::new();
        for bracket in outline.brackets(position).into_iter().rev() {
            // The variables are the operands just before the body, or else the first one.
            let names = match (outline.text_before(bracket.opener), bracket.commas) {
                ("!foreach" | "!filter" | "!sort", 2) => vec![bracket.opener + 1],
                ("!foldl", 4) => vec![bracket.element - 2, bracket.element - 4],
                _ => continue,
            };
            let names = names.into_iter().filter(|&name| outline.is(name, TokenKind::Identifier));
            variables.extend(names.map(|name| self.symbol_at(name, SymbolKind::Variable)));
        }
        variables
    }

    /// What an item declares, if it has a name.
    pub(super) fn declared_by(&self, item: &Item) -> Option<Symbol<'a>> {
        let kind = match item.kind {
            ItemKind::Class => SymbolKind::Class,
            ItemKind::Multiclass => SymbolKind::Multiclass,
            ItemKind::Def if item.name.len() == 1 => SymbolKind::Def,
            ItemKind::Def | ItemKind::Defm => SymbolKind::Stem,
            ItemKind::Defset | ItemKind::Defvar | ItemKind::Foreach => SymbolKind::Variable,
            ItemKind::Deftype => SymbolKind::Type,
            ItemKind::Parameter => SymbolKind::Parameter,
            ItemKind::Field => SymbolKind::Field,
            ItemKind::If | ItemKind::Let | ItemKind::Check | ItemKind::Assignment => return None,
        };
        (!item.name.is_empty()).then(|| self.symbol_at(item.name.start, kind))
    }

    fn symbol_at(&self, position: usize, kind: SymbolKind) -> Symbol<'a> {
        Symbol { kind, name: self.word(position), declared: self.span(&self.token_place(position)) }
    }

    /// The class or the def whose text holds a position.
    pub(super) fn open_record(&self, position: usize) -> Option<ItemId> {
        let is_record =
            |&id: &ItemId| matches!(self.outline.items[id].kind, ItemKind::Class | ItemKind::Def);
        self.outline.items_open_at(position).find(is_record)
    }

    /// The fields that the record around a position has inherited by then.
    pub(super) fn inherited_fields(&self, position: usize) -> Vec<Field<'a>> {
        let Some(id) = self.open_record(position) else { return Vec::new() };
        let record = &self.outline.items[id];
        let started = record.parents.partition_point(|&parent| parent < position);
        // A parent's arguments come before its own fields.
        let is_in_body = record.body_opener.is_some_and(|opener| opener < position);
        let whole = &record.parents[..if is_in_body { started } else { started.saturating_sub(1) }];
        whole.iter().filter_map(|&it| self.class_shape(it)).flat_map(Shape::fields).collect()
    }

    /// The fields that a `let` at a position could set, other than a record's own. One name may
    /// come many times.
    pub(super) fn settable_fields(&self, position: usize) -> Vec<Field<'a>> {
        /// The records within one `let` are much alike.
        const MOST_RECORDS: usize = 20;
        let outline = &self.outline;
        let is_outer_let = |&id: &ItemId| outline.items[id].kind == ItemKind::Let;
        let Some(id) = outline.items_open_at(position).next().filter(is_outer_let) else {
            return self.inherited_fields(position);
        };
        // Until its `in` is typed, the statement that it is meant for stands after it.
        let item = &outline.items[id];
        let next = outline.items_around(item.tokens.end).next().filter(|&next| {
            item.body_opener.is_none() && outline.items[next].tokens.start == item.tokens.end
        });
        let whole = next.unwrap_or(id);
        let span = self.span(&outline.place(outline.items[whole].tokens.clone()));
        let made = self.records.made_in(span.start..span.end).into_iter().map(|def| def.shape());
        let written = [&outline.items[whole]].into_iter().chain(outline.descendants(whole));
        let parents = written.flat_map(|item| self.parent_shapes(item));
        parents.take(MOST_RECORDS).chain(made.take(MOST_RECORDS)).flat_map(Shape::fields).collect()
    }

    /// The records that a `def` or a `defm` makes.
    pub(super) fn made_by(&self, id: ItemId) -> Vec<Record<'a>> {
        let keyword = self.span(&self.token_place(self.outline.items[id].tokens.start));
        self.records.made_in(keyword.start..keyword.end)
    }

    fn parent_shapes(&self, item: &Item) -> Vec<Shape<'a>> {
        item.parents.iter().filter_map(|&parent| self.class_shape(parent)).collect()
    }

    fn class_shape(&self, position: usize) -> Option<Shape<'a>> {
        self.records.shape_of(self.records.global(SymbolKind::Class, self.word(position))?)
    }

    /// What is known of the value that ends just before a position.
    pub(super) fn shape_before(&self, mut end: usize) -> Option<Shape<'a>> {
        let outline = &self.outline;
        let opener_of = |closer: usize| Some(outline.brackets(closer).pop()?.opener);
        // From the last suffix to the first: a field's name, or `None` for an index.
        let mut suffixes = Vec::new();
        let head = loop {
            let last = end.checked_sub(1)?;
            match outline.text(last) {
                "]" => {
                    suffixes.push(None);
                    end = opener_of(last)?;
                }
                ">" => break self.class_shape(opener_of(last)?.checked_sub(1)?)?,
                // `!cast<Class>(...)`
                ")" => {
                    let operands = opener_of(last).filter(|&it| outline.text_before(it) == ">")?;
                    break self.class_shape(operands.checked_sub(2)?)?;
                }
                field if outline.text_before(last) == "." => {
                    suffixes.push(Some(field));
                    end = last - 1;
                }
                _ => break self.shape_of_name(last)?,
            }
        };
        suffixes.into_iter().rev().try_fold(head, |shape, suffix| match suffix {
            Some(name) => Some(shape.field(name)?.shape()),
            None => shape.element(),
        })
    }

    fn shape_of_name(&self, position: usize) -> Option<Shape<'a>> {
        let symbol = *self.symbols_of_token(position).first()?;
        let as_written = || {
            let (document, offset) = self.holding(symbol.declared)?;
            let item = &document.outline.items[document.outline.item_named_at(offset)?];
            document.class_shape(item.parents.first().copied().unwrap_or(item.tokens.start))
        };
        self.records.shape_of(symbol).or_else(as_written)
    }

    /// The class or multiclass whose name is at a position.
    pub(super) fn template_at(&self, position: usize) -> Option<Symbol<'a>> {
        let named = |kind| self.global(kind, self.word(position));
        match self.outline.role(position) {
            Role::Multiclass => named(SymbolKind::Multiclass),
            Role::ClassOrMulticlass => {
                named(SymbolKind::Class).or_else(|| named(SymbolKind::Multiclass))
            }
            _ => named(SymbolKind::Class),
        }
    }

    /// The template arguments of a class or a multiclass.
    pub(super) fn parameters_of(&self, template: Symbol<'a>) -> Option<Vec<Symbol<'a>>> {
        let (document, offset) = self.holding(template.declared)?;
        let children = document.outline.children(document.outline.item_named_at(offset)?);
        let parameters = children.filter(|child| child.kind == ItemKind::Parameter);
        Some(parameters.filter_map(|child| document.declared_by(child)).collect())
    }

    /// What all text can name. A statement of this file that is too broken to run counts too.
    pub(super) fn global(&self, kind: SymbolKind, name: &str) -> Option<Symbol<'a>> {
        let written = || {
            let is_local = |item: &Item| {
                item.kind == ItemKind::Foreach
                    || (item.kind == ItemKind::Defvar && item.parent.is_some())
            };
            let items = self.outline.items.iter().filter(|item| !is_local(item));
            let mut declared = items.filter_map(|item| self.declared_by(item));
            declared.find(|symbol| symbol.kind == kind && symbol.name == name)
        };
        self.records.global(kind, name).or_else(written)
    }
}
