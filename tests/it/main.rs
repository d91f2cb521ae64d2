//! The integration tests, which are one program because linking is slow.

mod allocation;
mod command;
mod compiler;
mod descriptions;
mod encodings;
mod language;
mod lsp;
mod project;
mod support;
mod typed;
mod verifier;
