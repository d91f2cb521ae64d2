//! `tdgen describe`.

use alloc::{format, string::String, vec::Vec};
use std::path::PathBuf;

use clap::{ArgMatches, Command};

use super::{Console, Failure, arguments, description, fields, files};
use crate::{
    compiler::{bad_setting, page, stages::Tables},
    desc::{Target, json},
    diag::{nearest, printable},
};

pub(super) fn command() -> Command {
    Command::new("describe")
        .about("Show instructions, registers or classes, as tables or as JSON")
        .override_usage("tdgen describe [OPTIONS] (FILE | --target NAME) [ITEM]...")
        .after_help("Without an ITEM it lists every name, or with --json prints every descriptor.")
        .arg(arguments::root_file().required_unless_present("target"))
        .arg(
            arguments::repeated("items", "ITEM")
                .help("An instruction, register, class, sub-register index, mask, bank or mapping"),
        )
        .arg(arguments::switch("json", "Print JSON"))
        .arg(fields::flag("instr-field", "Also show a field of the instructions"))
        .arg(fields::flag("reg-field", "Also show a field of the registers"))
        .args(arguments::reading())
}

pub(super) fn run(matches: &ArgMatches) -> Result<(), Failure> {
    let mut names = arguments::values::<String>(matches, "items");
    if let (Some(_), Some(first)) =
        (description::bundled(matches), matches.get_one::<PathBuf>("file"))
    {
        // With `--target` there is no file, so the first word is an item too.
        names.insert(0, first.to_string_lossy().into());
    }
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let console = Console::new(matches).beside_output(true);
    let Tables { target, exports } =
        description::compile(matches, &console, None, &fields::requests(matches)?)?.0;
    // This also refuses an unknown name, which the JSON would merely leave out.
    let mut tables = Vec::new();
    for name in &names {
        tables.push(page::table(target, name).ok_or_else(|| unknown(target, name))?);
    }
    files::print(&mut |out| {
        if matches.get_flag("json") {
            return json::write_with(target, &names, &fields::json(target, exports, &names), out);
        }
        let mut text = if names.is_empty() { page::summary(target) } else { tables.join("\n") };
        for export in exports {
            text += &format!("\n{}", fields::table(target, export, &names));
        }
        out.write_all(printable(&text, usize::MAX).as_bytes())
    })
}

fn unknown(target: &Target, name: &str) -> Failure {
    let diagnostic = bad_setting(format!("{} has nothing named `{name}`", target.name()))
        .suggest(None, nearest(name, page::names(target)))
        .or_help("without a name, `describe` lists them all");
    Failure::fatal(diagnostic)
}
