//! The stages of compiling a description, in order.

pub(crate) mod output;
