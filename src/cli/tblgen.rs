//! `tdgen FILE`, which stands in for llvm-tblgen's front end.

use core::mem::ManuallyDrop;
use std::io::{self, IsTerminal};

use clap::ArgMatches;

use super::{Console, Stop, arguments, files};
use crate::{compiler::output::IfSame, lang};

pub(super) fn run(matches: &ArgMatches, console: &Console) -> Result<(), Stop> {
    if !matches.args_present() && io::stdin().is_terminal() {
        arguments::command().print_help().ok();
        return Err(Stop::Usage("name a command or a file".into()));
    }
    let [root, output, depfile] =
        ["file", "output", "depfile"].map(|id| files::named(matches.get_one(id)));
    if depfile.is_some() && output.is_none() {
        return Err(Stop::Usage("-d needs -o, to name the file that depends on the others".into()));
    }
    let options = arguments::options(matches)?;
    // The process is about to end, which frees the records faster than dropping them would.
    let outcome = ManuallyDrop::new(lang::read(files::input(root)?, &options));
    console.show(&outcome.diagnostics, &outcome.sources)?;
    let Some(records) = &outcome.records else { return Err(Stop::Reported) };

    files::protect_inputs(output, root, &outcome.included)?;
    files::protect_inputs(depfile, root, &outcome.included)?;
    if let (Some(depfile), Some(output)) = (depfile, output) {
        files::write_depfile(depfile, output, &outcome.included)?;
    }
    let if_same = if matches.get_flag("write-if-changed") { IfSame::Keep } else { IfSame::Rewrite };
    files::write(output, if_same, &mut |out| {
        if matches.get_flag("null-backend") {
            Ok(())
        } else if matches.get_flag("dump-json") {
            records.dump_json(out)
        } else {
            records.print(out)
        }
    })
}
