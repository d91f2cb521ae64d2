//! The integration tests, which are one program because linking is slow.

mod build_script;
mod bundled;
mod command_line;
mod compat;
mod compiler;
mod descriptions;
mod language;
mod manual;
mod support;
mod tables;
mod verifier;
