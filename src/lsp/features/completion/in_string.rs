//! What fits within a string or after a `$`: the names of files and of operands.

use alloc::{format, string::String, vec, vec::Vec};

use super::{Offer, OfferKind};
use crate::{
    compiler::prelude,
    lang::{Dag, TokenKind},
    lsp::{
        features::{Document, operands},
        files, roots,
        text::{Place, is_word_char},
    },
};

/// `so_far` is the token at the position, up to the cursor. The answer has the part of that which
/// an offer replaces.
pub(super) fn offers(
    document: &Document<'_>,
    position: usize,
    so_far: Place,
) -> Option<(Place, Vec<Offer>)> {
    let text = so_far.text();
    let last = |len: usize| Place::new(document.file, so_far.bytes.end - len..so_far.bytes.end);
    let is_closed = text.len() > 1 && text.ends_with('"') && text == document.word(position);
    if is_closed {
        return None;
    }
    if document.outline.text_before(position) == "include" {
        let name = text.strip_prefix('"')?;
        return Some((last(name.len()), file_names(document, name)));
    }

    let before_word = text.trim_end_matches(|it| is_word_char(it) || it == '.');
    let word = &text[before_word.len()..];
    if before_word.ends_with('@') {
        return Some((last(word.len() + 1), vec![Offer::new("@earlyclobber", OfferKind::Keyword)]));
    }
    let (before, sigil) = match before_word.strip_suffix("${") {
        Some(before) => (before, ""),
        None => (before_word.strip_suffix('$')?, "$"),
    };
    let are_results_only = before.trim_end().ends_with("@earlyclobber");
    let mut found = of_records(document, so_far.bytes.start, word.contains('.'));
    if found.is_empty() {
        found = as_written(document, position);
    }
    let wanted = found.into_iter().filter(|operand| operand.is_result || !are_results_only);
    let offer = |it: Operand| {
        Offer::new(format!("{sigil}{}", it.name), OfferKind::Operand).with_detail(it.kind)
    };
    Some((last(word.len() + sigil.len()), wanted.map(offer).collect()))
}

struct Operand {
    name: String,
    is_result: bool,
    kind: Option<String>,
}

/// The operands of the instructions that the text at an offset goes into, perhaps each with its
/// parts, as `address.base`.
fn of_records(document: &Document<'_>, offset: usize, has_parts: bool) -> Vec<Operand> {
    /// The instructions of one statement are much alike.
    const MOST_INSTRUCTIONS: usize = 50;
    let instrs = document.records_using(offset).into_iter().map(operands::declared_by);
    let mut found = Vec::new();
    for declared in instrs.filter(|list| !list.is_empty()).take(MOST_INSTRUCTIONS).flatten() {
        let (name, is_result) = (declared.name, declared.is_result);
        let kind = declared.kind.filter(|kind| !kind.is_anonymous()).map(|kind| kind.name().into());
        found.push(Operand { name: name.into(), is_result, kind });

        let parts = declared.kind.and_then(|kind| kind.get(document.records.name("MIOperandInfo")));
        let parts = parts.and_then(|parts| parts.as_dag()).filter(|_| has_parts);
        for (kind, part) in parts.into_iter().flat_map(Dag::args) {
            let kind = kind.as_def().map(|kind| kind.name().into());
            found.extend(part.map(|part| Operand {
                name: format!("{name}.{part}"),
                is_result,
                kind,
            }));
        }
    }
    found
}

/// The other `$names` in the dags of the statement, for one that has made no instruction.
fn as_written(document: &Document<'_>, position: usize) -> Vec<Operand> {
    let outline = &document.outline;
    let statement = document.statement_at(outline.tokens[position].bytes.start);
    let positions = statement.map_or(0..0, |id| outline.items[id].tokens.clone());
    let operand = |name: usize| Operand {
        name: outline.text(name)[1..].into(),
        is_result: outline.brackets(name).iter().any(|it| outline.text(it.opener + 1) == "outs"),
        kind: (outline.text_before(name) == ":").then(|| outline.text_before(name - 1).into()),
    };
    positions
        .filter(|&it| it != position && outline.is(it, TokenKind::DagName))
        .map(operand)
        .collect()
}

/// The descriptions and folders that an `include` could name, in the folder that is typed.
fn file_names(document: &Document<'_>, typed: &str) -> Vec<Offer> {
    let folder = &typed[..typed.rfind('/').map_or(0, |slash| slash + 1)];
    let mut names = Vec::new();
    for searched in roots::search_path(&document.analysis.root.settings) {
        for path in files::entries(&searched.join(folder)) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if files::is_td(&path) && path != document.file.path {
                names.push(format!("{folder}{name}"));
            } else if path.is_dir() && !name.starts_with('.') {
                names.push(format!("{folder}{name}/"));
            }
        }
    }
    names.extend(prelude::names().map(String::from));
    names.into_iter().map(|name| Offer::new(name, OfferKind::File)).collect()
}
