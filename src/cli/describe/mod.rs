//! `tdgen describe`.

use alloc::{format, string::String, vec::Vec};
use std::path::PathBuf;

use clap::{ArgMatches, Command};

use super::{Console, Stop, arguments, description, files};
use crate::{
    compiler::output::IfSame,
    desc::{Target, json},
    diag::{nearest, printable},
};

mod page;

pub(super) fn command() -> Command {
    Command::new("describe")
        .about("Show instructions, registers or classes, for people or as JSON")
        .override_usage("tdgen describe [OPTIONS] (FILE | --target NAME) [ITEM]...")
        .after_help("Without an ITEM it lists every name, or with --json prints every descriptor.")
        .arg(arguments::root_file().required_unless_present("target"))
        .arg(
            arguments::repeated("items", "ITEM")
                .help("An instruction, register, class, sub-register index, mask, bank or mapping"),
        )
        .arg(arguments::switch("json", "Print JSON"))
        .args(arguments::reading())
}

pub(super) fn run(matches: &ArgMatches, console: &Console) -> Result<(), Stop> {
    let mut names = arguments::values::<String>(matches, "items");
    if let (Some(_), Some(first)) =
        (description::bundled(matches), matches.get_one::<PathBuf>("file"))
    {
        // With `--target` there is no file, so the first word is an item too.
        names.insert(0, first.to_string_lossy().into());
    }
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let target = description::load(matches, console)?;
    let tables =
        names.iter().map(|name| page::table(target, name).ok_or_else(|| unknown(target, name)));
    let tables = tables.collect::<Result<Vec<_>, _>>()?;
    files::write(None, IfSame::Rewrite, &mut |out| {
        if matches.get_flag("json") {
            return json::write(target, &names, out);
        }
        let text = if names.is_empty() { page::summary(target) } else { tables.join("\n") };
        out.write_all(printable(&text, usize::MAX).as_bytes())
    })
}

fn unknown(target: &Target, name: &str) -> Stop {
    let hint = match nearest(name, page::names(target)) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "without a name, `describe` lists them all".into(),
    };
    Stop::Failed(format!("{} has nothing named `{name}`; {hint}", target.name()))
}
