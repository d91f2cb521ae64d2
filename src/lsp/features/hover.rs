//! What to show of the name under the pointer: its declaration, and what came of it.

use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};

use super::{
    Document,
    quote::{self, abridged, on_one_line},
};
use crate::{
    compiler::page,
    diag::Span,
    lang::{Record, Symbol, SymbolKind, Value},
    lsp::{
        outline::{ItemId, ItemKind},
        text::Place,
    },
};

const MOST_SYMBOLS: usize = 3;
const MOST_RECORDS: usize = 50;
const MOST_FIELDS: usize = 150;
const LONGEST_VALUE: usize = 160;

pub(in crate::lsp) struct Hover {
    /// The text that it is about.
    pub(in crate::lsp) place: Place,
    pub(in crate::lsp) sections: Vec<Section>,
}

pub(in crate::lsp) enum Section {
    /// A sentence, with names in backticks.
    Prose(String),
    TableGen(String),
    /// Aligned text.
    Table(String),
}

pub(in crate::lsp) fn hover(document: &Document<'_>, offset: usize) -> Option<Hover> {
    if let Some(place) = document.operand_at(offset) {
        return Some(Hover { sections: operand(document, &place)?, place });
    }
    let position = document.outline.token_at(offset)?;
    let place = document.token_place(position);
    let symbols = document.symbols_of_token(position);
    let mut sections: Vec<Section> =
        symbols.iter().take(MOST_SYMBOLS).flat_map(|&it| symbol(document, it)).collect();
    match symbols.first().map(|symbol| (symbol.kind, symbol.name)) {
        Some((SymbolKind::Field, name)) => sections.extend(final_value(document, position, name)),
        Some((SymbolKind::Def | SymbolKind::Stem, _)) => {}
        _ => sections.extend(maker(document, position).into_iter().flatten()),
    }
    (!sections.is_empty()).then_some(Hover { place, sections })
}

fn symbol<'a>(document: &Document<'a>, symbol: Symbol<'a>) -> Vec<Section> {
    let records = document.records;
    let Some((holder, offset)) = document.holding(symbol.declared) else { return Vec::new() };
    let outline = &holder.outline;
    let id = outline.item_named_at(offset);
    let written = id.map(|id| quote::declaration(outline, &outline.items[id]));
    let owner = id.and_then(|id| outline.items[id].parent).map(|id| &outline.items[id]);
    let owner =
        owner.filter(|item| !item.name.is_empty()).map(|item| outline.place(item.name.clone()));
    let owner = owner.map(|name| format!(" of `{}`", name.text())).unwrap_or_default();
    let typed = records.type_of(symbol).map(|ty| format!("{ty} {}", symbol.name));

    match symbol.kind {
        SymbolKind::Def => match records.def(symbol.name) {
            Some(def) => record(document, def, written),
            None => written.map(Section::TableGen).into_iter().collect(),
        },
        SymbolKind::Stem => {
            let list = id.map(|id| made(&holder, id)).unwrap_or_default();
            written.map(Section::TableGen).into_iter().chain(list).collect()
        }
        SymbolKind::Parameter if symbol.name == "NAME" => vec![
            Section::TableGen("string NAME".into()),
            Section::Prose(
                "The name of the `def` or `defm` that uses this class or multiclass.".into(),
            ),
        ],
        SymbolKind::Parameter | SymbolKind::Field => {
            let what = if symbol.kind == SymbolKind::Field { "Field" } else { "Template argument" };
            let origin =
                Section::Prose(format!("{what}{owner}, {}", brief(document, symbol.declared)));
            written.or(typed).map(Section::TableGen).into_iter().chain([origin]).collect()
        }
        SymbolKind::Variable => {
            let value = records
                .value_of(symbol)
                .map(|it| format!(" = {}", abridged(&it.to_string(), 1000)));
            let typed = typed.map(|typed| typed + &value.unwrap_or_default());
            [written, typed].into_iter().flatten().map(Section::TableGen).collect()
        }
        SymbolKind::Class | SymbolKind::Multiclass | SymbolKind::Type => {
            written.map(Section::TableGen).into_iter().collect()
        }
    }
}

/// A def: its descriptor, its declaration, how it came about, and its fields.
fn record(document: &Document<'_>, def: Record<'_>, written: Option<String>) -> Vec<Section> {
    let table = document.analysis.target().and_then(|target| page::table(target, def.name()));
    let mut sections: Vec<Section> = table.map(Section::Table).into_iter().collect();
    sections.extend(written.map(Section::TableGen));
    if let [written_at, copies @ ..] = &def.origins()[..]
        && !copies.is_empty()
    {
        let copies: Vec<String> = copies.iter().map(|&span| brief(document, span)).collect();
        let written_at = brief(document, *written_at);
        let copies = copies.join(", then ");
        sections
            .push(Section::Prose(format!("Written at {written_at}, and instantiated at {copies}")));
    }

    let (mut changed, mut kept) = (Vec::new(), Vec::new());
    for (field, (name, value)) in def.shape().fields().into_iter().zip(def.fields()) {
        let line = format!("{} {name} = {};", field.shape().type_name(), shown(value));
        if def.keeps_default(field) {
            kept.push(line);
        } else if changed.len() < MOST_FIELDS {
            let set_at = brief(document, def.locate_field(document.records.name(name)));
            changed.push(format!("{line} // {set_at}"));
        }
    }
    if !kept.is_empty() {
        changed.push("// As declared:".into());
    }
    let mut lines = [changed, kept].concat();
    if lines.len() > MOST_FIELDS {
        lines.truncate(MOST_FIELDS);
        lines.push("// ...".into());
    }
    sections.extend((!lines.is_empty()).then(|| Section::TableGen(lines.join("\n"))));
    sections
}

/// What a field comes to in the one def whose text holds a position.
fn final_value(document: &Document<'_>, position: usize, name: &str) -> Option<Section> {
    let is_own = document.outline.text_before(position) != ".";
    let [def] = document.made_by(document.open_record(position).filter(|_| is_own)?)[..] else {
        return None;
    };
    let field = document.records.name(name);
    let (value, set_at) = (shown(def.get(field)?), brief(document, def.locate_field(field)));
    Some(Section::TableGen(format!("{}.{name} = {value} // {set_at}", def.name())))
}

/// What a `def` or a `defm` makes, if the position is that of its keyword or of any part of its
/// name. So one whose name is computed, or that has none, can be asked too.
fn maker(document: &Document<'_>, position: usize) -> Option<Vec<Section>> {
    let id = document.outline.items_around(position).next()?;
    let item = &document.outline.items[id];
    let is_maker = matches!(item.kind, ItemKind::Def | ItemKind::Defm);
    if !is_maker || (position != item.tokens.start && !item.name.contains(&position)) {
        return None;
    }
    let mut sections = made(document, id);
    // A record that has no name has no other way to be looked into.
    if let ([def], true) = (&document.made_by(id)[..], item.name.is_empty()) {
        sections.extend(record(document, *def, None));
    }
    Some(sections)
}

/// The records that a `def` or a `defm` makes.
fn made(document: &Document<'_>, id: ItemId) -> Vec<Section> {
    let defs = document.made_by(id);
    let line = |def: &Record<'_>| {
        let parents = def.parent_names().collect::<Vec<_>>().join(", ");
        format!("def {}{}{parents}", def.name(), if parents.is_empty() { "" } else { " : " })
    };
    let mut lines: Vec<String> = defs.iter().take(MOST_RECORDS).map(line).collect();
    if defs.len() > MOST_RECORDS {
        lines.push(format!("// and {} more", defs.len() - MOST_RECORDS));
    }
    let heading = match defs.len() {
        0 => return vec![Section::Prose("It makes no record.".into())],
        1 => "It makes 1 record:".into(),
        count => format!("It makes {count} records:"),
    };
    vec![Section::Prose(heading), Section::TableGen(lines.join("\n"))]
}

/// A `$name`: its rows in the first instruction that has it, and its declaration.
fn operand(document: &Document<'_>, name: &Place) -> Option<Vec<Section>> {
    let traced = document.trace(name).next();
    let mut sections = Vec::new();
    if let Some(instr) = traced.as_ref().map(|traced| traced.instr.name()) {
        let target = document.analysis.target();
        let rows = target.and_then(|target| page::operand_rows(target, instr, name.text()));
        sections.extend(rows.map(Section::Table));
        sections.push(Section::Prose(format!("Operand of `{instr}`")));
    }
    let declared = traced.and_then(|traced| traced.declared.into_iter().next());
    if let Some(declared) = declared.or_else(|| document.namesakes(name).into_iter().next()) {
        let outline = document.analysis.outline(&declared.file);
        let position = outline.token_at(declared.bytes.start)?;
        let start = outline.brackets(position).pop().map_or(position, |bracket| bracket.element);
        // The first element of a dag follows its operator with no comma between.
        let start = if outline.text_before(start) == "(" { position.min(start + 1) } else { start };
        let written = on_one_line(outline.place(start..position + 1).text());
        sections.push(Section::TableGen(format!(
            "{} // {}",
            abridged(&written, LONGEST_VALUE),
            declared.brief()
        )));
    }
    (!sections.is_empty()).then_some(sections)
}

/// A value on one line. Bits that are all known are shown as a number.
fn shown(value: Value<'_>) -> String {
    let digit = |bit: Option<bool>| bit.map(|is_set| if is_set { '1' } else { '0' });
    let digits: Option<Vec<char>> = value.as_bits().and_then(|bits| bits.map(digit).collect());
    let text = match digits.filter(|digits| !digits.is_empty()) {
        Some(digits) => format!("0b{}", digits.iter().rev().collect::<String>()),
        None => on_one_line(&value.to_string()),
    };
    abridged(&text, LONGEST_VALUE)
}

fn brief(document: &Document<'_>, span: Span) -> String {
    document.analysis.place(span).map(|place| place.brief()).unwrap_or_default()
}
