//! The answers that change files: renames and quick fixes.

use alloc::{string::String, vec, vec::Vec};

use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, DocumentChange, Edit,
    OptionalVersionedTextDocumentIdentifier, Range, RenameParams, TextDocumentEdit,
    TextDocumentIdentifier, TextEdit, WorkspaceEdit,
};
use lsp_server::ErrorCode;

use super::{Answer, Failure, Server, client::Client, publish, uris};
use crate::{
    lsp::{
        analysis::Cancel,
        features::{
            Document, diagnostics,
            rename::{self, Refusal},
        },
        text::Place,
    },
    util::sort,
};

impl Server {
    pub(super) fn rename(
        &mut self,
        params: RenameParams,
        cancel: &Cancel,
    ) -> Answer<WorkspaceEdit> {
        let at = params.text_document_position_params;
        let identity = uris::identity(&at.text_document.uri);
        let file = self
            .workspace
            .files
            .buffer(&identity)
            .ok_or_else(|| refused("the file is not open".into()))?;
        let offset = self.client.abilities.encoding.offset(file, at.position);
        // An operand may be given its new name as it is written.
        let is_operand = file.text[..offset]
            .trim_end_matches(crate::lsp::text::is_word_char)
            .ends_with(['$', '{']);
        let name =
            params.new_name.strip_prefix('$').filter(|_| is_operand).unwrap_or(&params.new_name);

        // It reads the disk anew, and may find that changed.
        self.are_diagnostics_due = true;
        match rename::rename(&mut self.workspace, &identity, offset, name, cancel) {
            Ok(places) => Ok(workspace_edit(&self.client, &places, name)),
            Err(Refusal::Because(reason)) => Err(refused(reason)),
            Err(Refusal::Cancelled) => Err(Failure::Cancelled),
        }
    }

    /// The fixes of the diagnostics that touch the lines of a range.
    pub(super) fn quick_fixes(
        &mut self,
        params: CodeActionParams,
        cancel: &Cancel,
    ) -> Answer<Vec<CodeAction>> {
        let (client, identity) = (&self.client, uris::identity(&params.text_document.uri));
        let is_quick_fix = |kind: &CodeActionKind| {
            matches!(kind, CodeActionKind::QuickFix | CodeActionKind::Empty)
        };
        let are_wanted = params.context.only.is_none_or(|kinds| kinds.iter().any(is_quick_fix));
        if !are_wanted || !client.abilities.code_action_literals {
            return Ok(Vec::new());
        }
        let mut reports = diagnostics::reports(self.workspace.analyses(cancel)?);
        let (start, end) = (params.range.start, params.range.end);
        reports.retain(|report| {
            let range = client.range(&report.place);
            report.place.file.path == identity
                && range.start.line <= end.line
                && start.line <= range.end.line
        });
        // Those under the cursor come first.
        sort::by_id(&mut reports, |report| {
            let range = client.range(&report.place);
            range.end < start || end < range.start
        });

        let mut actions = Vec::new();
        for report in &reports {
            actions.extend(report.fixes.iter().map(|fix| CodeAction {
                title: fix.title.clone(),
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(vec![publish::diagnostic(client, report)]),
                is_preferred: client.abilities.preferred_actions.then_some(report.fixes.len() == 1),
                edit: Some(workspace_edit(
                    client,
                    core::slice::from_ref(&fix.place),
                    &fix.replacement,
                )),
                ..CodeAction::default()
            }));
        }
        Ok(actions)
    }
}

pub(super) fn prepare_rename(
    client: &Client,
    document: &Document<'_>,
    offset: usize,
) -> Answer<Range> {
    rename::prepare(document, offset).map(|place| client.range(&place)).map_err(refused)
}

fn refused(reason: String) -> Failure {
    Failure::Error(ErrorCode::RequestFailed, alloc::format!("cannot rename: {reason}"))
}

/// Puts one text at each of some sorted places.
fn workspace_edit(client: &Client, places: &[Place], text: &str) -> WorkspaceEdit {
    let edit = |place| TextEdit { range: client.range(place), new_text: text.into() };
    let by_file = places.chunk_by(|left, right| left.file.path == right.file.path);
    let by_file = by_file.map(|places| (&places[0].file.path, places.iter().map(edit)));
    if !client.abilities.versioned_edits {
        let changes = by_file.map(|(path, edits)| (client.uri(path), edits.collect())).collect();
        return WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() };
    }
    let mut changes = Vec::new();
    for (path, edits) in by_file {
        let text_document = OptionalVersionedTextDocumentIdentifier {
            version: client.uris.version(path),
            text_document_identifier: TextDocumentIdentifier { uri: client.uri(path) },
        };
        let edits = edits.map(Edit::TextEdit).collect();
        changes.push(DocumentChange::TextDocumentEdit(TextDocumentEdit { text_document, edits }));
    }
    WorkspaceEdit { document_changes: Some(changes), ..WorkspaceEdit::default() }
}
