//! `tdgen FILE`, which stands in for llvm-tblgen's front end.

use core::mem::ManuallyDrop;
use std::io::{self, IsTerminal};

use clap::ArgMatches;

use super::{Console, Stop, arguments, description, files};
use crate::{compiler::output::IfSame, lang};

pub(super) fn run(matches: &ArgMatches, console: &Console) -> Result<(), Stop> {
    if !matches.args_present() && io::stdin().is_terminal() {
        arguments::command().print_help().ok();
        return Err(Stop::Usage("name a command or a file".into()));
    }
    let destination = files::Destination::new(matches)?;
    let options = arguments::options(matches)?;
    // The process is about to end, which frees the records faster than dropping them would.
    let outcome = ManuallyDrop::new(lang::read(description::input(matches)?, &options));
    console.show(&outcome.diagnostics, &outcome.sources)?;
    let Some(records) = &outcome.records else { return Err(Stop::Reported) };

    let if_same = if matches.get_flag("write-if-changed") { IfSame::Keep } else { IfSame::Rewrite };
    destination.write(description::root(matches), &outcome.included, if_same, &mut |out| {
        if matches.get_flag("null-backend") {
            Ok(())
        } else if matches.get_flag("dump-json") {
            records.dump_json(out)
        } else {
            records.print(out)
        }
    })
}
