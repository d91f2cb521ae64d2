//! A build script's dealings with Cargo: where tables go, and what Cargo is told.

use alloc::{format, string::String};
use std::{
    env,
    io::{self, Write},
    path::PathBuf,
};

use super::{Error, cannot_write};

mod inputs;
mod table_file;

pub(super) use self::{inputs::Inputs, table_file::TableFile};

/// Has Cargo run the script again when the inputs change.
pub(super) fn watch(inputs: &Inputs) -> Result<(), Error> {
    for path in inputs.to_watch(out_dir().as_deref()) {
        // A line break would start another instruction. Cargo reruns the script for a file that
        // it cannot find, so changing the name is safe.
        instruct("rerun-if-changed", &path.to_string_lossy().replace(['\n', '\r'], "?"))?;
    }
    Ok(())
}

/// Has Cargo show some rendered diagnostics.
pub(super) fn warn(warnings: impl Iterator<Item = String>) -> Result<(), Error> {
    for warning in warnings {
        warning.lines().try_for_each(|line| instruct("warning", line))?;
    }
    Ok(())
}

fn instruct(key: &str, value: &str) -> Result<(), Error> {
    // Cargo refuses the newer `cargo::` from a package whose `rust-version` is below 1.77.
    let line = format!("cargo:{key}={value}\n");
    let outcome = io::stdout().write_all(line.as_bytes());
    outcome.map_err(|cause| Error::unlocated(cannot_write("standard output", &cause)))
}

fn out_dir() -> Option<PathBuf> {
    env::var_os("OUT_DIR").map(PathBuf::from)
}
