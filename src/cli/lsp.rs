//! `tdgen lsp`.

use alloc::format;

use clap::Command;

use super::{Failure, arguments};
use crate::compiler::bad_setting;

pub(super) fn command() -> Command {
    Command::new("lsp")
        .about("Serve an editor, by the Language Server Protocol on standard input and output")
        .arg(arguments::switch("stdio", "Do nothing; some editors pass it"))
}

/// The protocol asks for the status 1 unless the editor said `shutdown`.
pub(super) fn run() -> Result<(), Failure> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    restart_with_one_heap();
    match crate::lsp::serve() {
        Ok(true) => Ok(()),
        Ok(false) => Err(Failure::Reported),
        Err(error) => Err(Failure::fatal(bad_setting(format!("cannot start a thread: {error}")))),
    }
}

/// glibc gives each thread one of several heaps, and each heap keeps what was freed in it. Every
/// run has new threads, so in time the server would hold a whole run's memory in each heap. Safe
/// Rust can prevent that only through the environment, which is read as a program starts.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn restart_with_one_heap() {
    use std::{env, os::unix::process::CommandExt, process};

    const SETTING: &str = "MALLOC_ARENA_MAX";
    if env::var_os(SETTING).is_none()
        && let Ok(program) = env::current_exe()
    {
        // It returns only if it fails, and the server then does without.
        drop(process::Command::new(program).arg("lsp").env(SETTING, "1").exec());
    }
}
