//! The language server. It runs the same compiler as `tdgen check`, on the editor's unsaved text.
//!
//! ```text
//! protocol -> features -> analysis -> compiler, lang
//!     '-----> workspace -> roots, files
//! ```
//!
//! Only `protocol` has heard of LSP. Everything else speaks of files and ranges of bytes.

#![expect(
    clippy::mutable_key_type,
    reason = "a place is not compared by its file's cache of lines"
)]

mod analysis;
mod features;
mod files;
mod outline;
mod prelude_copy;
mod protocol;
mod roots;
mod text;
mod workspace;

pub(crate) use protocol::serve;
