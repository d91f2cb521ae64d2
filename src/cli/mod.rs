//! The `tdgen` command: arguments, exit status and colour. It holds no rule of its own.

use alloc::{format, string::String};
use std::{io, path::Path, process::ExitCode};

mod arguments;
mod check;
mod completions;
mod console;
mod describe;
mod description;
mod explain;
mod files;
mod generate;
mod spelling;
mod tblgen;
mod verify;

use console::Console;

/// Runs the `tdgen` command. Not part of the library's interface.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    let outcome = spelling::normalize(std::env::args_os()).and_then(|words| {
        let matches = arguments::command().get_matches_from(words);
        match matches.subcommand() {
            Some(("check", matches)) => check::run(matches, &Console::new(matches)),
            Some(("gen", matches)) => generate::run(matches, &Console::new(matches)),
            Some(("describe", matches)) => describe::run(matches, &Console::new(matches)),
            Some(("verify", matches)) => verify::run(matches, &Console::new(matches)),
            Some(("explain", matches)) => explain::run(matches),
            Some(("completions", matches)) => completions::run(matches),
            _ => tblgen::run(&matches, &Console::new(&matches)),
        }
    });
    let (status, message) = match outcome {
        Ok(()) => (0, None),
        Err(Stop::ClosedPipe) => (0, None),
        Err(Stop::Reported) => (1, None),
        Err(Stop::Failed(message)) => (1, Some(message)),
        Err(Stop::Usage(message)) => (2, Some(message)),
    };
    if let Some(message) = message {
        console::complain(&message);
    }
    ExitCode::from(status)
}

/// Why a command ended early.
enum Stop {
    /// The input has errors, and they have been shown.
    Reported,
    /// Something failed that has no place in an input.
    Failed(String),
    /// The command line is wrong.
    Usage(String),
    /// Whoever reads the output has seen enough.
    ClosedPipe,
}

impl Stop {
    fn writing(path: &Path, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Failed(format!("cannot write {}: {error}", path.display())),
        }
    }
}
