//! `tdgen check`.

use clap::{ArgMatches, Command};

use super::{Console, Failure, arguments, description};

pub(super) fn command() -> Command {
    let command = Command::new("check")
        .about("Report the mistakes in a description")
        .override_usage("tdgen check [OPTIONS] (FILE | --target NAME)")
        .after_help("It prints nothing if all is well. `tdgen explain` lists the rules.");
    arguments::with_description(command, arguments::root_file())
        .arg(arguments::encodings())
        .args(arguments::levels())
}

pub(super) fn run(matches: &ArgMatches, console: &Console) -> Result<(), Failure> {
    description::compile(matches, console, Some(&arguments::rule_levels(matches)?), &[]).map(drop)
}
