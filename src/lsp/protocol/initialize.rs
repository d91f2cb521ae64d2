//! The first exchange: what the editor understands, and what the server offers.

use alloc::vec::Vec;

use gen_lsp_types::{Uri, WorkspaceFolder};
use lsp_server::{ErrorCode, Request};
use serde_json::{Value, json};

use super::{Answer, Failure, Server, Stage, lists, positions::Encoding, uris};

/// The forms of answer that the editor has offered to take.
#[derive(Default)]
pub(super) struct Abilities {
    pub(super) encoding: Encoding,
    pub(super) related_information: bool,
    pub(super) diagnostic_versions: bool,
    pub(super) markdown_hover: bool,
    pub(super) label_offsets: bool,
    pub(super) symbol_trees: bool,
    pub(super) code_action_literals: bool,
    pub(super) preferred_actions: bool,
    pub(super) prepare_rename: bool,
    pub(super) versioned_edits: bool,
    watches_files: bool,
}

impl Abilities {
    /// They are looked up one by one, so that an odd one of no concern here does no harm.
    fn new(capabilities: &Value) -> Self {
        let at = |pointer| capabilities.pointer(pointer).unwrap_or(&Value::Null);
        let has = |pointer| at(pointer) == true;
        let lists = |pointer, word| {
            at(pointer).as_array().is_some_and(|all| all.iter().any(|it| it == word))
        };
        let has_utf8 = lists("/general/positionEncodings", "utf-8");
        Self {
            encoding: if has_utf8 { Encoding::Utf8 } else { Encoding::Utf16 },
            related_information: has("/textDocument/publishDiagnostics/relatedInformation"),
            diagnostic_versions: has("/textDocument/publishDiagnostics/versionSupport"),
            markdown_hover: lists("/textDocument/hover/contentFormat", "markdown"),
            label_offsets: has(
                "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
            ),
            symbol_trees: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            code_action_literals: at("/textDocument/codeAction/codeActionLiteralSupport")
                .is_object(),
            preferred_actions: has("/textDocument/codeAction/isPreferredSupport"),
            prepare_rename: has("/textDocument/rename/prepareSupport"),
            versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
        }
    }
}

impl Server {
    pub(super) fn initialize(&mut self, params: Value) -> Answer {
        if !params.is_object() {
            return Err(Failure::Error(ErrorCode::InvalidParams, "expected an object".into()));
        }
        let folders: Option<Vec<WorkspaceFolder>> =
            serde_json::from_value(params["workspaceFolders"].clone())?;
        let mut folders: Vec<Uri> =
            folders.into_iter().flatten().map(|folder| folder.uri).collect();
        if folders.is_empty() {
            folders.extend(params["rootUri"].as_str().map(Uri::from));
        }
        self.change_folders(folders, &[]);
        self.client.abilities = Abilities::new(&params["capabilities"]);
        self.stage = Stage::Running;
        Ok(json!({
            "capabilities": offers(&self.client.abilities),
            "serverInfo": { "name": "tdgen", "version": env!("CARGO_PKG_VERSION") },
        }))
    }

    pub(super) fn change_folders(&mut self, added: Vec<Uri>, removed: &[Uri]) {
        let folders = &mut self.client.uris.folders;
        folders.retain(|(folder, _)| removed.iter().all(|uri| uris::identity(uri) != *folder));
        folders.extend(added.into_iter().map(|uri| (uris::identity(&uri), uri)));
        folders.retain(|(folder, _)| folder.is_absolute());
        self.workspace.folders = folders.iter().map(|(folder, _)| folder.clone()).collect();
    }

    pub(super) fn ask_to_watch_files(&self) {
        if !self.client.abilities.watches_files {
            return;
        }
        let patterns =
            ["**/*.td", "**/tdgen.toml", "**/build.rs", "**/tablegen_compile_commands.yml"];
        let registration = json!({
            "id": "files",
            "method": "workspace/didChangeWatchedFiles",
            "registerOptions": { "watchers": patterns.map(|pattern| json!({ "globPattern": pattern })) },
        });
        let params = json!({ "registrations": [registration] });
        self.client.send(Request::new(0.into(), "client/registerCapability".into(), params).into());
    }
}

fn offers(abilities: &Abilities) -> Value {
    const INCREMENTAL: u8 = 2;
    let quick_fixes = json!({ "codeActionKinds": ["quickfix"] });
    json!({
        "positionEncoding": if abilities.encoding == Encoding::Utf8 { "utf-8" } else { "utf-16" },
        "textDocumentSync": { "openClose": true, "change": INCREMENTAL, "save": true },
        "definitionProvider": true,
        "referencesProvider": true,
        "hoverProvider": true,
        "completionProvider": { "triggerCharacters": [".", "!", "$", "@", "\"", "/"] },
        "signatureHelpProvider": { "triggerCharacters": ["<", ","], "retriggerCharacters": [">"] },
        "renameProvider": if abilities.prepare_rename { json!({ "prepareProvider": true }) } else { json!(true) },
        "codeActionProvider": if abilities.code_action_literals { quick_fixes } else { json!(false) },
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "documentLinkProvider": {},
        "semanticTokensProvider": {
            "legend": { "tokenTypes": lists::TOKEN_TYPES, "tokenModifiers": ["declaration"] },
            "full": true,
        },
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
    })
}
