//! Sending diagnostics, and taking back those that are gone.

use alloc::{format, vec::Vec};
use std::path::PathBuf;

use gen_lsp_types::{
    Code, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Message,
    PublishDiagnosticsNotification, PublishDiagnosticsParams,
};

use super::{Server, client::Client};
use crate::{
    diag::Severity,
    lsp::{
        analysis::{Cancel, Cancelled},
        features::diagnostics::{self, Report},
        text::Place,
    },
    util::{hash::HashMap, sort},
};

/// What the editor was last sent of each file that is open or has a diagnostic, with the version
/// that the file had.
pub(super) type Published = HashMap<PathBuf, (PublishDiagnosticsParams, Option<i32>)>;

impl Server {
    pub(super) fn publish(&mut self, cancel: &Cancel) -> Result<(), Cancelled> {
        let client = &self.client;
        let open = client.uris.documents.keys();
        let mut by_file: HashMap<_, _> = open.map(|path| (path.clone(), Vec::new())).collect();
        for report in diagnostics::reports(self.workspace.analyses(cancel)?) {
            by_file
                .entry(report.place.file.path.clone())
                .or_default()
                .push(diagnostic(client, &report));
        }

        let mut earlier = core::mem::take(&mut self.published);
        let send = |params| client.notify::<PublishDiagnosticsNotification>(params);
        let take_back = |(params, _): (PublishDiagnosticsParams, _)| {
            send(PublishDiagnosticsParams {
                uri: params.uri,
                version: None,
                diagnostics: Vec::new(),
            });
        };
        let mut by_file: Vec<_> = by_file.into_iter().collect();
        sort::by(&mut by_file, |(left, _), (right, _)| left.cmp(right));
        for (path, diagnostics) in by_file {
            let (uri, version) = (client.uris.of(&path), client.uris.version(&path));
            let stated = version.filter(|_| client.abilities.diagnostic_versions);
            let current = (PublishDiagnosticsParams { uri, version: stated, diagnostics }, version);
            match earlier.remove(&path) {
                Some(sent) if sent == current => {}
                // To the editor, another spelling may be another file.
                Some(sent) if sent.0.uri != current.0.uri => {
                    take_back(sent);
                    send(current.0.clone());
                }
                _ => send(current.0.clone()),
            }
            self.published.insert(path, current);
        }
        earlier.into_values().for_each(take_back);
        Ok(())
    }
}

pub(super) fn diagnostic(client: &Client, report: &Report) -> Diagnostic {
    let mut message = report.message.clone();
    let mut related_information = None;
    if client.abilities.related_information {
        let related = |(place, text): &(Place, _)| DiagnosticRelatedInformation {
            location: client.location(place),
            message: Clone::clone(text),
        };
        related_information = Some(report.related.iter().map(related).collect());
    } else {
        message.extend(
            report.related.iter().map(|(place, text)| format!("\n{}: {text}", place.brief())),
        );
    }
    Diagnostic {
        range: client.range(&report.place),
        severity: Some(match report.severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Note => DiagnosticSeverity::Information,
        }),
        code: Some(Code::String(report.code.into())),
        source: Some("tdgen".into()),
        message: Message::String(message),
        related_information,
        ..Diagnostic::default()
    }
}
