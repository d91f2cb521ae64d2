//! A TableGen compiler: instruction tables, constraint errors and a machine-code verifier.

#![no_std]

extern crate alloc;
#[cfg(any(test, feature = "build", feature = "mir", feature = "json"))]
extern crate std;

mod diag;

#[cfg(any(feature = "build", feature = "mir"))]
mod hash;

#[cfg(feature = "build")]
mod lang;

#[cfg(feature = "build")]
mod prelude;

#[cfg(any(feature = "build", feature = "mir"))]
mod render;

#[cfg(feature = "build")]
mod compiler;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
pub use cli::run_command_line;
