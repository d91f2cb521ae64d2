//! The rules that a description must keep, over the model.

use alloc::vec::Vec;

use crate::{diag::Diagnostic, model::Model};

pub(crate) mod codes;
mod levels;

pub(crate) use levels::{Level, Levels};

/// Every mistake, in the order of the text.
pub(crate) fn run(_model: &Model<'_>, _levels: &Levels) -> Vec<Diagnostic> {
    unimplemented!()
}
