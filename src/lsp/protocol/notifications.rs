//! What the editor tells: buffers are opened, changed and closed, and files change on the disk.

use alloc::{format, vec::Vec};

use gen_lsp_types::{
    DidChangeTextDocumentParams, DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, MessageType, TextDocumentContentChangeEvent as Change,
    WorkspaceFolder,
};
use lsp_server::Notification;
use serde_json::from_value;

use super::{Server, uris};
use crate::lsp::text::File;

impl Server {
    pub(super) fn obey(&mut self, Notification { method, params }: Notification) {
        let obeyed = match method.as_str() {
            "initialized" => return self.ask_to_watch_files(),
            "textDocument/didOpen" => from_value(params).map(|params| self.open(params)),
            "textDocument/didChange" => from_value(params).map(|params| self.change(params)),
            "textDocument/didClose" => from_value(params).map(|params| self.close(&params)),
            "workspace/didChangeWorkspaceFolders" => {
                from_value(params).map(|params| self.move_folders(params))
            }
            // Which file it was does not matter, since each root looks at all of its own.
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => Ok(()),
            _ => return,
        };
        if let Err(error) = obeyed {
            self.client.log(MessageType::Warning, format!("ignored a `{method}`: {error}"));
        }
        self.workspace.invalidate();
        self.are_diagnostics_due = true;
    }

    fn open(&mut self, params: DidOpenTextDocumentParams) {
        let document = params.text_document;
        let (path, identity) = (uris::path(&document.uri), uris::identity(&document.uri));
        self.client.uris.documents.insert(identity.clone(), (document.uri, document.version));
        self.workspace.open(path, File::new(identity, document.text));
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) {
        let identity = uris::identity(&params.text_document.text_document_identifier.uri);
        let Some(mut file) = self.workspace.files.buffer(&identity).cloned() else { return };
        for change in params.content_changes {
            let text = match change {
                Change::TextDocumentContentChangePartial(part) => {
                    let bytes = self.client.abilities.encoding.bytes(&file, part.range);
                    [&file.text[..bytes.start], &part.text, &file.text[bytes.end..]].concat()
                }
                Change::TextDocumentContentChangeWholeDocument(whole) => whole.text,
            };
            file = File::new(identity.clone(), text);
        }
        if let Some((_, version)) = self.client.uris.documents.get_mut(&identity) {
            *version = params.text_document.version;
        }
        self.workspace.edit(file);
    }

    fn close(&mut self, params: &DidCloseTextDocumentParams) {
        let identity = uris::identity(&params.text_document.uri);
        self.client.uris.documents.remove(&identity);
        self.workspace.close(&identity);
    }

    fn move_folders(&mut self, params: DidChangeWorkspaceFoldersParams) {
        let uris = |folders: Vec<WorkspaceFolder>| {
            folders.into_iter().map(|it| it.uri).collect::<Vec<_>>()
        };
        self.change_folders(uris(params.event.added), &uris(params.event.removed));
    }
}
