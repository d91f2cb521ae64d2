//! Diagnostics as data, the sources that they point into, and their rendering. This folder has
//! never heard of any particular rule.

mod code;
mod diagnostic;
mod render;
mod sources;
mod suggest;

pub(crate) use self::{
    code::{Code, Severity, codes},
    diagnostic::Diagnostic,
    render::{printable, render},
    sources::{SourceFile, Sources, Span, decode},
    suggest::{did_you_mean, nearest},
};
