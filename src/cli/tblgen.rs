//! `tdgen FILE`, which stands in for llvm-tblgen's front end.

use core::mem::ManuallyDrop;
use std::io::{self, IsTerminal};

use clap::ArgMatches;

use super::{Console, Failure, arguments, description, destination::Destination};
use crate::{compiler::output::IfSame, lang};

pub(super) fn run(matches: &ArgMatches) -> Result<(), Failure> {
    if !matches.args_present() && io::stdin().is_terminal() {
        // Waiting for a description to be typed would look like a hang. The run fails in any case.
        arguments::command().print_help().ok();
        return Err(Failure::usage("name a command or a file"));
    }
    let destination = Destination::new(matches)?;
    let is_silent = matches.get_flag("null-backend");
    let console =
        Console::new(matches).beside_output(!is_silent && destination.uses_standard_output());
    let options = arguments::options(matches)?;
    // The process is about to end, which frees the records faster than dropping them would.
    let outcome = ManuallyDrop::new(lang::read(description::input(matches)?, &options));
    console.show(&outcome.diagnostics, &outcome.sources)?;
    let Some(records) = &outcome.records else { return Err(Failure::Reported) };

    let if_same = if matches.get_flag("write-if-changed") { IfSame::Keep } else { IfSame::Rewrite };
    destination.write(description::root(matches), &outcome.included, if_same, &mut |out| {
        if is_silent {
            Ok(())
        } else if matches.get_flag("dump-json") {
            records.dump_json(out)
        } else {
            records.print(out)
        }
    })
}
