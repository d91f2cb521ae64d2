//! From each request to its feature, and the answers that are about one position.

use alloc::{format, string::String, vec, vec::Vec};
use core::sync::atomic::Ordering;

use gen_lsp_types::{
    ActiveParameter, Contents, Documentation, Hover, Location, MarkupContent, MarkupKind,
    ParameterInformation, ParameterInformationLabel, ReferenceParams, SignatureHelp,
    SignatureInformation, TextDocumentIdentifier, TextDocumentPositionParams,
};
use lsp_server::{ErrorCode, Request};
use serde::Serialize;
use serde_json::{from_value, to_value};

use super::{Answer, Failure, Server, client::Client, edits, lists, uris};
use crate::lsp::{
    analysis::Cancel,
    features::{
        Document,
        hover::{self, Section},
        navigation, signature,
    },
    text::Place,
};

/// The parameters of a request about a whole file.
#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct FileParams {
    text_document: TextDocumentIdentifier,
}

impl Server {
    pub(super) fn dispatch(
        &mut self,
        Request { method, params, .. }: Request,
        cancel: &Cancel,
    ) -> Answer {
        if cancel.load(Ordering::Relaxed) {
            return Err(Failure::Cancelled);
        }
        let file = |params| from_value(params).map(|params: FileParams| params.text_document);
        match method.as_str() {
            "textDocument/definition" => {
                self.at(from_value(params)?, cancel, |client, document, offset| {
                    Ok(locations(client, &navigation::definition(document, offset)))
                })
            }
            "textDocument/references" => {
                let ReferenceParams { context, text_document_position_params: at, .. } =
                    from_value(params)?;
                self.at(at, cancel, |client, document, offset| {
                    let places =
                        navigation::references(document, offset, context.include_declaration);
                    Ok(locations(client, &places))
                })
            }
            "textDocument/hover" => self.at(from_value(params)?, cancel, hover),
            "textDocument/signatureHelp" => self.at(from_value(params)?, cancel, signature_help),
            "textDocument/completion" => self.at(from_value(params)?, cancel, lists::completion),
            "textDocument/prepareRename" => {
                self.at(from_value(params)?, cancel, edits::prepare_rename)
            }
            "textDocument/rename" => Ok(to_value(self.rename(from_value(params)?, cancel)?)?),
            "textDocument/codeAction" => {
                Ok(to_value(self.quick_fixes(from_value(params)?, cancel)?)?)
            }
            "textDocument/documentSymbol" => self.in_file(&file(params)?, cancel, lists::symbols),
            "textDocument/documentLink" => self.in_file(&file(params)?, cancel, lists::links),
            "textDocument/semanticTokens/full" => {
                self.in_file(&file(params)?, cancel, lists::tokens)
            }
            "workspace/symbol" => {
                Ok(to_value(self.workspace_symbols(from_value(params)?, cancel)?)?)
            }
            _ => Err(Failure::Error(
                ErrorCode::MethodNotFound,
                format!("there is no method `{method}`"),
            )),
        }
    }

    /// Answers of a file, once its description has been read. One that does not exist gives `null`.
    fn in_file<T: Serialize>(
        &mut self,
        file: &TextDocumentIdentifier,
        cancel: &Cancel,
        answer: impl FnOnce(&Client, &Document<'_>) -> Answer<T>,
    ) -> Answer {
        let identity = uris::identity(&file.uri);
        let analysis = self.workspace.analysis_of(&identity, cancel)?;
        let document = analysis.and_then(|analysis| Document::new(analysis, &identity));
        Ok(to_value(document.map(|document| answer(&self.client, &document)).transpose()?)?)
    }

    /// The same, of an offset in it.
    fn at<T: Serialize>(
        &mut self,
        params: TextDocumentPositionParams,
        cancel: &Cancel,
        answer: impl FnOnce(&Client, &Document<'_>, usize) -> Answer<T>,
    ) -> Answer {
        self.in_file(&params.text_document, cancel, |client, document| {
            answer(
                client,
                document,
                client.abilities.encoding.offset(document.file, params.position),
            )
        })
    }
}

fn locations(client: &Client, places: &[Place]) -> Vec<Location> {
    places.iter().map(|place| client.location(place)).collect()
}

fn hover(client: &Client, document: &Document<'_>, offset: usize) -> Answer<Option<Hover>> {
    let Some(hover) = hover::hover(document, offset) else { return Ok(None) };
    let is_markdown = client.abilities.markdown_hover;
    let render = |section| match section {
        Section::TableGen(text) if is_markdown => fenced("tablegen", &text),
        Section::Table(text) if is_markdown => fenced("text", &text),
        Section::Prose(text) | Section::TableGen(text) | Section::Table(text) => {
            text.trim_end().into()
        }
    };
    let value = hover.sections.into_iter().map(render).collect::<Vec<String>>().join("\n\n");
    let kind = if is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    let contents = Contents::MarkupContent(MarkupContent { kind, value });
    Ok(Some(Hover { contents, range: Some(client.range(&hover.place)) }))
}

/// A block of Markdown that no run of backticks in the text can end.
fn fenced(language: &str, text: &str) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

fn signature_help(
    client: &Client,
    document: &Document<'_>,
    offset: usize,
) -> Answer<Option<SignatureHelp>> {
    let Some(signature) = signature::signature(document, offset) else { return Ok(None) };
    let column = |offset| client.abilities.encoding.width(&signature.label[..offset]);
    let parameter = |bytes: &core::ops::Range<usize>| ParameterInformation {
        label: match client.abilities.label_offsets {
            true => ParameterInformationLabel::Tuple((column(bytes.start), column(bytes.end))),
            false => ParameterInformationLabel::String(signature.label[bytes.clone()].into()),
        },
        documentation: None,
    };
    let information = SignatureInformation {
        parameters: Some(signature.parameters.iter().map(parameter).collect()),
        documentation: signature.comment.map(Documentation::String),
        label: signature.label,
        active_parameter: None,
    };
    Ok(Some(SignatureHelp {
        signatures: vec![information],
        active_signature: Some(0),
        active_parameter: u32::try_from(signature.active).ok().map(ActiveParameter::Int),
    }))
}
