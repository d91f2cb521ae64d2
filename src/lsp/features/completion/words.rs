//! The names and keywords that fit a position.

use alloc::{format, vec, vec::Vec};

use super::{MOST_OFFERS, Offer, OfferKind};
use crate::{
    lang::{self, Field, Record, Shape, Symbol, SymbolKind},
    lsp::{
        features::{Document, matching},
        outline::{ItemKind, Role},
    },
    util::sort,
};

const STATEMENTS: [&str; 14] = [
    "def",
    "defm",
    "class",
    "multiclass",
    "let",
    "foreach",
    "if",
    "else",
    "defvar",
    "defset",
    "deftype",
    "assert",
    "dump",
    "include",
];
const BODY_ITEMS: [&str; 5] = ["let", "field", "defvar", "assert", "dump"];
const TYPES: [&str; 7] = ["bit", "bits", "int", "string", "code", "list", "dag"];

/// The offers for the word at a position, of which some letters are typed, the nearest first.
pub(super) fn offers(document: &Document<'_>, position: usize, typed: &str) -> Vec<Offer> {
    let words = Words { document, position, typed };
    let types = || {
        vec![keywords(&TYPES), words.globals(SymbolKind::Type), words.globals(SymbolKind::Class)]
    };
    let groups = match document.outline.role(position) {
        Role::Statement => vec![keywords(&STATEMENTS)],
        Role::BodyItem => [keywords(&BODY_ITEMS)].into_iter().chain(types()).collect(),
        Role::Type => types(),
        Role::NewName => vec![words.name_variable()],
        Role::Class => vec![words.globals(SymbolKind::Class)],
        Role::Multiclass => vec![words.globals(SymbolKind::Multiclass)],
        Role::ClassOrMulticlass => {
            vec![words.globals(SymbolKind::Multiclass), words.globals(SymbolKind::Class)]
        }
        Role::FieldToSet => vec![words.settable_fields()],
        Role::Member => {
            vec![fields(document.shape_before(position - 1).map(Shape::fields).unwrap_or_default())]
        }
        Role::Value => vec![
            document.locals(position).into_iter().map(|it| words.offer(it)).collect(),
            words.name_variable(),
            words.expected().map_or_else(Vec::new, |shape| words.defs(|def| shape.admits(def))),
            fields(document.inherited_fields(position)),
            words.named_arguments().unwrap_or_default(),
            words.globals(SymbolKind::Variable),
            keywords(&["true", "false"]),
            words.defs(|_| true),
            words.globals(SymbolKind::Class),
        ],
        Role::Continuation => vec![words.continuation()],
    };
    groups.into_iter().flatten().collect()
}

fn keywords(words: &[&str]) -> Vec<Offer> {
    words.iter().map(|word| Offer::new(word, OfferKind::Keyword)).collect()
}

fn fields(fields: Vec<Field<'_>>) -> Vec<Offer> {
    let offer = |field: Field<'_>| {
        let offer = Offer::new(field.name(), OfferKind::Name(SymbolKind::Field));
        offer.with_detail(Some(field.shape().type_name()))
    };
    fields.into_iter().map(offer).collect()
}

struct Words<'d, 'a> {
    document: &'d Document<'a>,
    position: usize,
    typed: &'d str,
}

impl<'a> Words<'_, 'a> {
    fn offer(&self, symbol: Symbol<'a>) -> Offer {
        let has_type =
            matches!(symbol.kind, SymbolKind::Variable | SymbolKind::Parameter | SymbolKind::Field);
        let ty = has_type.then(|| self.document.records.type_of(symbol)).flatten();
        Offer::new(symbol.name, OfferKind::Name(symbol.kind)).with_detail(ty)
    }

    /// The best of some symbols that are declared before the cursor, as TableGen requires. There
    /// is one more than can be shown, if there are so many.
    fn best(&self, symbols: impl Iterator<Item = Symbol<'a>>) -> Vec<Symbol<'a>> {
        let (document, analysis) = (self.document, self.document.analysis);
        let previous =
            self.position.checked_sub(1).map(|it| document.span(&document.token_place(it)));
        let here = previous.map(|span| analysis.reading_order(span));
        let is_earlier = |symbol: &Symbol<'a>| {
            here.as_ref().is_some_and(|here| analysis.reading_order(symbol.declared) < *here)
        };
        let fitting = symbols.filter(|symbol| matching::fit(self.typed, symbol.name).is_some());
        matching::best(
            self.typed,
            fitting.filter(is_earlier).map(|it| (it.name, it)),
            MOST_OFFERS + 1,
        )
    }

    fn globals(&self, kind: SymbolKind) -> Vec<Offer> {
        let best = self.best(self.document.records.globals(kind).into_iter());
        best.into_iter().map(|symbol| self.offer(symbol)).collect()
    }

    fn defs(&self, is_wanted: impl Fn(Record<'a>) -> bool) -> Vec<Offer> {
        let records = self.document.records;
        let named =
            records.all_defs().filter(|def| !def.is_anonymous() && lang::is_identifier(def.name()));
        let with_parents = |symbol: Symbol<'a>| {
            let parents = records
                .def(symbol.name)
                .map(|def| def.parent_names().collect::<Vec<_>>().join(", "));
            self.offer(symbol).with_detail(parents.filter(|parents| !parents.is_empty()))
        };
        self.best(named.filter(|&def| is_wanted(def)).map(|def| def.symbol()))
            .into_iter()
            .map(with_parents)
            .collect()
    }

    /// What the value should be, if it is that of a template argument or a `let`, or is in a list
    /// that is.
    fn expected(&self) -> Option<Shape<'a>> {
        let (document, outline) = (self.document, &self.document.outline);
        let mut brackets = outline.brackets(self.position);
        let (mut start, mut lists) = (self.position, 0);
        while let Some(list) = brackets.pop_if(|bracket| outline.text(bracket.opener) == "[") {
            (start, lists) = (list.opener, lists + 1);
        }
        let name = (outline.text_before(start) == "=").then(|| outline.text_before(start - 1));
        let whole = match brackets.pop() {
            Some(bracket) if outline.holds_arguments(bracket) => {
                let all = document.parameters_of(document.template_at(bracket.opener - 1)?)?;
                let named = all.iter().find(|parameter| Some(parameter.name) == name);
                document.records.shape_of(*named.or(all.get(bracket.commas))?)?
            }
            Some(_) => return None,
            None => {
                let mut fields = document.settable_fields(start).into_iter();
                fields.find(|field| Some(field.name()) == name)?.shape()
            }
        };
        (0..lists).try_fold(whole, |shape, _| shape.element())
    }

    /// A `let` with no record in it yet may be meant for any field.
    fn settable_fields(&self) -> Vec<Offer> {
        let (document, position) = (self.document, self.position);
        let is_field = |symbol: &Symbol<'a>| symbol.kind == SymbolKind::Field;
        let mut offers = fields(document.settable_fields(position));
        offers.extend(
            document.locals(position).into_iter().filter(is_field).map(|it| self.offer(it)),
        );
        if offers.is_empty() && document.open_record(position).is_none() {
            let mut all: Vec<_> = document.records.declarations().filter(is_field).collect();
            sort::by_text(&mut all, |symbol| symbol.name.as_bytes());
            all.dedup_by_key(|symbol| symbol.name);
            offers.extend(self.best(all.into_iter()).into_iter().map(|it| self.offer(it)));
        }
        offers
    }

    /// `name = `, at the start of an argument.
    fn named_arguments(&self) -> Option<Vec<Offer>> {
        let (document, outline) = (self.document, &self.document.outline);
        let bracket = outline.brackets(self.position).pop()?;
        if bracket.element != self.position || !outline.holds_arguments(bracket) {
            return None;
        }
        let parameters = document.parameters_of(document.template_at(bracket.opener - 1)?)?;
        let offer = |it: Symbol<'a>| Offer { text: format!("{} = ", it.name), ..self.offer(it) };
        Some(parameters.into_iter().skip(bracket.commas).map(offer).collect())
    }

    fn name_variable(&self) -> Vec<Offer> {
        let outline = &self.document.outline;
        let mut around = outline.items_open_at(self.position).map(|id| &outline.items[id]);
        let has_name = around.any(|item| {
            matches!(item.kind, ItemKind::Class | ItemKind::Multiclass)
                && !item.name.is_empty()
                && item.name.end <= self.position
        });
        let offer = || Offer::new("NAME", OfferKind::Name(SymbolKind::Parameter));
        has_name.then(offer).into_iter().collect()
    }

    fn continuation(&self) -> Vec<Offer> {
        let outline = &self.document.outline;
        match outline.items_open_at(self.position).next().map(|id| outline.items[id].kind) {
            Some(ItemKind::Let | ItemKind::Foreach) => keywords(&["in"]),
            Some(ItemKind::If) => keywords(&["then"]),
            _ => Vec::new(),
        }
    }
}
