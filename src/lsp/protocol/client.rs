//! The editor: what it understands, how it spells its files, and the way to write to it.

use alloc::{format, string::String};
use std::{io, path::Path};

use gen_lsp_types::{
    self as lsp, Location, LogMessageNotification, LogMessageParams, MessageType, Range,
    ShowMessageNotification, ShowMessageParams, Uri,
};
use lsp_server::{Message, Notification};

use super::{initialize::Abilities, uris::Uris};
use crate::lsp::{prelude_copy, text::Place};

#[derive(Default)]
pub(super) struct Client {
    pub(super) abilities: Abilities,
    pub(super) uris: Uris,
}

impl Client {
    /// If the editor has gone, its input closes too, and that ends the server.
    pub(super) fn send(&self, message: Message) {
        message.write(&mut io::stdout().lock()).ok();
    }

    pub(super) fn notify<N: lsp::Notification>(&self, params: N::Params) {
        self.send(Notification::new(N::METHOD.as_str().into(), params).into());
    }

    pub(super) fn log(&self, kind: MessageType, message: String) {
        self.notify::<LogMessageNotification>(LogMessageParams { kind, message });
    }

    /// Puts a message before the user's eyes.
    pub(super) fn warn(&self, message: String) {
        let params = ShowMessageParams { kind: MessageType::Warning, message };
        self.notify::<ShowMessageNotification>(params);
    }

    pub(super) fn range(&self, place: &Place) -> Range {
        self.abilities.encoding.range(&place.file, place.bytes.clone())
    }

    pub(super) fn location(&self, place: &Place) -> Location {
        Location { uri: self.uri(&place.file.path), range: self.range(place) }
    }

    /// The URI at which the editor can open a file. A built-in one is first copied there.
    pub(super) fn uri(&self, identity: &Path) -> Uri {
        if let Err(error) = prelude_copy::write(identity) {
            self.log(MessageType::Error, format!("cannot write {}: {error}", identity.display()));
        }
        self.uris.of(identity)
    }
}
