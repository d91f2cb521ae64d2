//! What is to be renamed, its places in a description, and the uses that no evaluation can see.

use alloc::{format, string::String, vec, vec::Vec};

use super::check_sound;
use crate::{
    lang::{self, Record, SymbolKind, TokenKind},
    lsp::{
        analysis::Analysis,
        features::{Document, operands},
        prelude_copy,
        text::{File, Place, find_word, sort_places},
    },
};

/// A name, in terms that hold in every root that reads it.
#[derive(Clone)]
pub(super) struct Subject {
    /// `None` for the `$name` of an operand.
    pub(super) kind: Option<SymbolKind>,
    /// The name under the cursor.
    pub(super) selected: Place,
    /// Sorted.
    pub(super) declared: Vec<Place>,
}

impl Subject {
    pub(super) fn at(document: &Document<'_>, offset: usize) -> Result<Self, String> {
        check_sound(document.analysis)?;
        let mut subject = match (document.operand_at(offset), document.name_at(offset)) {
            (Some(selected), _) => {
                let mut declared: Vec<_> =
                    document.trace(&selected).flat_map(|it| it.declared).collect();
                if declared.is_empty() {
                    declared.extend(document.namesakes(&selected).into_iter().next());
                }
                Self { kind: None, selected, declared }
            }
            (None, Some((place, symbols))) => {
                let declared = document.declarations(&symbols).into_iter().map(unquoted).collect();
                Self { kind: Some(symbols[0].kind), selected: unquoted(place), declared }
            }
            (None, None) => return Err("there is no name here".into()),
        };
        sort_places(&mut subject.declared);
        let name = subject.selected.text();
        if subject.kind == Some(SymbolKind::Stem) {
            return Err(format!("`{name}` is only a part of the names of its records"));
        }
        if subject.declared.is_empty() || subject.declared.iter().any(|it| it.text() != name) {
            return Err(format!("`{name}` is computed, and is not written where it is declared"));
        }
        if subject.declared.iter().any(|it| prelude_copy::original(&it.file.path).is_some()) {
            return Err(format!("`{name}` is built into tdgen"));
        }
        Ok(subject)
    }

    pub(super) fn check_new_name(&self, name: &str) -> Result<(), String> {
        // After a `$`, a keyword is a name too.
        let is_allowed_keyword = self.kind.is_none() && lang::keywords().any(|it| it == name);
        if !lang::is_identifier(name) && !is_allowed_keyword {
            return Err(format!("`{name}` cannot be a name"));
        }
        if name == self.selected.text() {
            return Err(format!("`{name}` is its name already"));
        }
        Ok(())
    }

    /// Where it is named in a description. A place that also names something else, as a `let`
    /// around unrelated records does, brings that along.
    pub(super) fn places(&self, analysis: &Analysis) -> Vec<Place> {
        let mut places = Vec::new();
        for declared in &self.declared {
            let document = Document::new(analysis, &declared.file.path);
            let Some(document) = document.filter(|_| !places.contains(declared)) else { continue };
            places.extend(match self.kind {
                Some(_) => of_symbol(&document, declared),
                None => of_operand(&document, declared),
            });
        }
        sort_places(&mut places);
        places
    }

    /// Refuses if the name may be used where neither the index nor the records would show it.
    pub(super) fn check_unseen_uses(
        &self,
        analysis: &Analysis,
        places: &[Place],
        new_name: &str,
    ) -> Result<(), String> {
        let name = self.selected.text();
        // A string can name what a back end looks up, as `FilterClass` does, but no variable. An
        // operand means something only to its own instructions.
        let can_be_quoted_in = |file: &File| match self.kind {
            Some(kind) => matches!(kind, SymbolKind::Class | SymbolKind::Def | SymbolKind::Field),
            None => places.iter().any(|place| place.file.path == file.path),
        };
        let quoted = format!("\"{name}\"");
        for file in analysis.files_with(name) {
            for skipped in analysis.skipped(file) {
                if let Some(start) = find_word(&file.text[skipped.clone()], name).next() {
                    let place = Place::new(file, skipped.start + start..skipped.end).brief();
                    return Err(format!(
                        "`{name}` is also in text that is switched off, at {place}"
                    ));
                }
            }
            if can_be_quoted_in(file) && file.text.contains(&quoted) {
                let outline = analysis.outline(file);
                let strings =
                    (0..outline.tokens.len()).filter(|&it| outline.is(it, TokenKind::String));
                let strings = strings.filter(|&it| outline.text(it) == quoted);
                let mut strings = strings.map(|it| unquoted(outline.place(it..it + 1)));
                if let Some(string) = strings.find(|string| !places.contains(string)) {
                    return Err(format!("`{name}` is also a string, at {}", string.brief()));
                }
            }
        }
        self.check_encoded_operands(analysis, [name, new_name])
    }

    /// An encoder finds an operand's bits in the field of the same name, so neither may take or
    /// leave the other's.
    fn check_encoded_operands(&self, analysis: &Analysis, names: [&str; 2]) -> Result<(), String> {
        let Some(records) = analysis.records() else { return Ok(()) };
        let has_field = |instr: Record<'_>, name| instr.get(records.name(name)).is_some();
        let has_operand =
            |instr, name| operands::declared_by(instr).iter().any(|it| it.name == name);
        let mut clashes = vec![];
        match self.kind {
            None => {
                for declared in &self.declared {
                    let document = Document::new(analysis, &declared.file.path);
                    for traced in document.iter().flat_map(|it| it.trace_all(declared, true)) {
                        let name = names.into_iter().find(|name| has_field(traced.instr, name));
                        clashes.extend(name.map(|name| (traced.instr, name)));
                    }
                }
            }
            Some(SymbolKind::Field) => {
                let is_subject = |instr: Record<'_>| {
                    let symbols = instr.shape().field(names[0]).map(|field| field.symbols());
                    let mut declared =
                        symbols.into_iter().flatten().filter_map(|it| analysis.place(it.declared));
                    declared.any(|place| self.declared.contains(&place))
                };
                for instr in records.all_defs().filter(|&def| has_field(def, names[0])) {
                    let name = names.into_iter().find(|&name| has_operand(instr, name));
                    clashes.extend(name.filter(|_| is_subject(instr)).map(|name| (instr, name)));
                }
            }
            Some(_) => {}
        }
        match clashes.first() {
            Some((instr, name)) => Err(format!(
                "in `{}`, the name `{name}` ties an operand to the field that encodes it",
                instr.name()
            )),
            None => Ok(()),
        }
    }
}

fn of_symbol(document: &Document<'_>, declared: &Place) -> Vec<Place> {
    let mut symbols = document.name_at(declared.bytes.start).map(|it| it.1).unwrap_or_default();
    loop {
        let (count, mentions) = (symbols.len(), document.mentions(&symbols));
        for (_, symbol) in &mentions {
            if !symbols.contains(symbol) {
                symbols.push(*symbol);
            }
        }
        if symbols.len() == count {
            return mentions.into_iter().map(|(place, _)| unquoted(place)).collect();
        }
    }
}

fn of_operand(document: &Document<'_>, declared: &Place) -> Vec<Place> {
    let traced = document.trace_all(declared, true);
    if traced.is_empty() {
        return document.namesakes(declared);
    }
    traced.into_iter().flat_map(|traced| traced.places).collect()
}

/// A def, or a template argument that is given by name, may be named by a string.
fn unquoted(place: Place) -> Place {
    if place.text().len() >= 2 && place.text().starts_with('"') && place.text().ends_with('"') {
        return Place::new(&place.file, place.bytes.start + 1..place.bytes.end - 1);
    }
    place
}
