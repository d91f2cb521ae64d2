//! Renaming, which is safe or refused.
//!
//! TableGen computes names, so no list of references can be trusted to be whole. Instead, every
//! root that reads the declaration is evaluated with the edits made, and must mean what it did.

use alloc::{format, string::String, vec::Vec};
use std::path::Path;

use self::{proof::Meaning, subject::Subject};
use super::Document;
use crate::lsp::{
    analysis::{Analysis, Cancel, Cancelled},
    files::Files,
    prelude_copy,
    roots::Root,
    text::{File, Place, sort_places},
    workspace::Workspace,
};

mod proof;
mod subject;

/// Each is evaluated twice, which takes seconds for one of LLVM's targets.
const MOST_ROOTS: usize = 32;

pub(in crate::lsp) enum Refusal {
    /// A sentence for the user.
    Because(String),
    Cancelled,
}

impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        Self::Because(reason)
    }
}

impl From<Cancelled> for Refusal {
    fn from(Cancelled: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// The name at an offset, unless it is plain already that it cannot be renamed.
pub(in crate::lsp) fn prepare(document: &Document<'_>, offset: usize) -> Result<Place, String> {
    Ok(Subject::at(document, offset)?.selected)
}

/// The places that must take a new name, sorted.
pub(in crate::lsp) fn rename(
    workspace: &mut Workspace,
    identity: &Path,
    offset: usize,
    new_name: &str,
    cancel: &Cancel,
) -> Result<Vec<Place>, Refusal> {
    // The edits go to closed files too, which must be taken as they are now.
    workspace.invalidate();
    let analysis = workspace.analysis_of(identity, cancel)?;
    let document = analysis.and_then(|analysis| Document::new(analysis, identity));
    let document = document.ok_or_else(|| String::from("this file could not be read"))?;
    let subject = Subject::at(&document, offset)?;
    subject.check_new_name(new_name)?;
    let mut roots = Vec::from([document.analysis.root.clone()]);
    check_editable(&subject.declared, workspace, identity)?;
    add_readers(&mut roots, workspace, &subject)?;

    let (mut places, mut before) = (Vec::new(), Vec::new());
    for root in &roots {
        let fresh;
        let analysis = match workspace.known_analysis(root) {
            Some(known) => known,
            None => {
                fresh = Analysis::run(root, &workspace.files, cancel)?;
                &fresh
            }
        };
        check_sound(analysis)?;
        let found = subject.places(analysis);
        subject.check_unseen_uses(analysis, &found, new_name)?;
        before.push(Meaning::of(
            analysis,
            &subject,
            [subject.selected.text(), new_name],
            found.len(),
        ));
        places.extend(found);
    }
    sort_places(&mut places);
    check_editable(&places, workspace, identity)?;

    let (files, renamed) = edited(&workspace.files, &places, new_name, &subject);
    for (root, before) in roots.iter().zip(before) {
        let analysis = Analysis::run(root, &files, cancel)?;
        let count = renamed.places(&analysis).len();
        let after = Meaning::of(&analysis, &subject, [subject.selected.text(), new_name], count);
        before.compare(&after).map_err(|change| format!("with that name, {change}"))?;
    }
    Ok(places)
}

fn add_readers(
    roots: &mut Vec<Root>,
    workspace: &mut Workspace,
    subject: &Subject,
) -> Result<(), String> {
    let mut finder = workspace.finder();
    let mut declaring: Vec<&Path> = subject.declared.iter().map(|it| &*it.file.path).collect();
    declaring.dedup();
    for root in declaring.into_iter().flat_map(|file| finder.readers_of(file)) {
        if !roots.contains(&root) {
            roots.push(root);
        }
    }
    match roots.len() {
        ..=MOST_ROOTS => Ok(()),
        count => Err(format!("{count} descriptions read it, which are too many to try")),
    }
}

/// An error hides uses from the index, and records from the comparison.
fn check_sound(analysis: &Analysis) -> Result<(), String> {
    if analysis.is_sound {
        return Ok(());
    }
    let root = analysis.root.settings.file.display();
    let error = analysis.diagnostics.iter().find(|it| it.is_error());
    let place = error.and_then(|error| analysis.place(error.primary.as_ref()?.span));
    let place = place.map(|place| format!(", at {}", place.brief())).unwrap_or_default();
    Err(format!("{root} has an error{place}; mend that first"))
}

/// With no folder open, the workspace is that of the file in which the user asks.
fn check_editable(places: &[Place], workspace: &Workspace, asked_in: &Path) -> Result<(), String> {
    let own_folder =
        asked_in.parent().filter(|it| workspace.folders.is_empty() && it.is_absolute());
    let folders = || workspace.folders.iter().map(|folder| &**folder).chain(own_folder);
    for place in places {
        let (name, path) = (place.text(), &place.file.path);
        if prelude_copy::original(path).is_some() {
            return Err(format!("`{name}` is built into tdgen"));
        }
        if path.is_absolute() && !folders().any(|folder| path.starts_with(folder)) {
            return Err(format!("`{name}` is also in {}, outside the workspace", path.display()));
        }
    }
    Ok(())
}

/// The files with a new name at some sorted places, and the subject as it is then.
fn edited(files: &Files, places: &[Place], new_name: &str, subject: &Subject) -> (Files, Subject) {
    let (mut files, mut declared) = (files.clone(), Vec::new());
    for places in places.chunk_by(|left, right| left.file.path == right.file.path) {
        let old = &places[0].file;
        let (mut text, mut done, mut starts) = (String::new(), 0, Vec::new());
        for place in places {
            text += &old.text[done..place.bytes.start];
            starts.extend(subject.declared.contains(place).then_some(text.len()));
            text += new_name;
            done = place.bytes.end;
        }
        let file = File::new(old.path.clone(), text + &old.text[done..]);
        declared
            .extend(starts.iter().map(|&start| Place::new(&file, start..start + new_name.len())));
        files.set(file);
    }
    (files, Subject { declared, ..subject.clone() })
}
