//! The integration tests, which are one program because linking is slow.

mod manual;
mod support;
