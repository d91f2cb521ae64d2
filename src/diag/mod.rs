//! Diagnostics as data, the sources that they point into, and their rendering. This folder has
//! never heard of any particular rule.

mod code;
mod decode;
mod diagnostic;
mod lines;
mod render;
mod sources;
mod suggest;

pub(crate) use self::{
    code::{Code, Severity, codes},
    decode::decode,
    diagnostic::Diagnostic,
    render::{printable, render},
    sources::{SourceFile, Sources, Span},
    suggest::{did_you_mean, nearest},
};
