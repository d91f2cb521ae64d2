//! The `tdgen` command: arguments, exit status and colour. It holds no rule of its own.

use alloc::vec::Vec;
use std::{env, process::ExitCode};

mod arguments;
mod check;
mod completions;
mod console;
mod depfile;
mod describe;
mod description;
mod destination;
mod explain;
mod failure;
mod fields;
mod files;
mod generate;
mod lsp;
mod mc;
mod response_files;
mod spelling;
mod tblgen;
mod verify;

use console::Console;
use failure::Failure;

/// Runs the `tdgen` command. Not part of the library's interface.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run() -> Result<(), Failure> {
    let mut words = env::args_os();
    let program = words.next();
    let words = spelling::normalize(response_files::expand(words)?)?;
    let matches = match arguments::parse(&Vec::from_iter(program.into_iter().chain(words))) {
        Ok(matches) => matches,
        Err(error) if error.use_stderr() => error.exit(),
        // Left to itself, the parser would ignore a failure to write the help or the version.
        Err(help) => return files::judge_write(help.print(), files::STANDARD_OUTPUT),
    };
    match matches.subcommand() {
        Some(("check", matches)) => check::run(matches, &Console::new(matches)),
        Some(("gen", matches)) => generate::run(matches),
        Some(("describe", matches)) => describe::run(matches),
        Some(("verify", matches)) => verify::run(matches, &Console::new(matches)),
        Some(("asm", matches)) => mc::asm::run(matches),
        Some(("disasm", matches)) => mc::disasm::run(matches),
        Some(("lsp", _)) => lsp::run(),
        Some(("explain", matches)) => explain::run(matches),
        Some(("completions", matches)) => completions::run(matches),
        _ => tblgen::run(&matches),
    }
}
