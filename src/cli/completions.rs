//! `tdgen completions`.

use alloc::vec::Vec;

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;

use super::{Failure, arguments, files};

pub(super) fn command() -> Command {
    Command::new("completions")
        .about("Print a script that completes tdgen's commands in a shell")
        .after_help("For example, in ~/.bashrc:\n  source <(tdgen completions bash)")
        .arg(
            Arg::new("shell")
                .value_name("SHELL")
                .required(true)
                .value_parser(value_parser!(Shell))
                .help("The shell to write it for"),
        )
}

pub(super) fn run(matches: &ArgMatches) -> Result<(), Failure> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    if let Some(&shell) = matches.get_one::<Shell>("shell") {
        clap_complete::generate(shell, &mut arguments::command(), "tdgen", &mut script);
    }
    files::print(&mut |out| out.write_all(&script))
}
