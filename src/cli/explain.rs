//! `tdgen explain`, which prints a section of the manual.

use alloc::{format, string::String, vec::Vec};

use clap::{Arg, ArgMatches, Command};

use super::{Failure, files};
use crate::{compiler::bad_setting, diag::nearest};

/// Each page has a section `## code` for each of its codes.
const PAGES: [&str; 11] = [
    include_str!("../../docs/diagnostics/language.md"),
    include_str!("../../docs/diagnostics/descriptions.md"),
    include_str!("../../docs/diagnostics/operands.md"),
    include_str!("../../docs/diagnostics/flags.md"),
    include_str!("../../docs/diagnostics/patterns.md"),
    include_str!("../../docs/diagnostics/other-defs.md"),
    include_str!("../../docs/diagnostics/encodings.md"),
    include_str!("../../docs/diagnostics/verifier.md"),
    include_str!("../../docs/diagnostics/allocation.md"),
    include_str!("../../docs/diagnostics/build.md"),
    include_str!("../../docs/diagnostics/assembly.md"),
];

pub(super) fn command() -> Command {
    Command::new("explain").about("Explain a diagnostic, with a wrong example and its repair").arg(
        Arg::new("code")
            .value_name("CODE")
            .help("The word in brackets in `error[...]` [default: list all codes]"),
    )
}

pub(super) fn run(matches: &ArgMatches) -> Result<(), Failure> {
    let text = match matches.get_one::<String>("code") {
        Some(code) => explanation(code)?,
        None => index(),
    };
    files::print(&mut |out| out.write_all(text.as_bytes()))
}

/// A code that two kinds of input share has a section on two pages.
fn explanation(code: &str) -> Result<String, Failure> {
    let all = || PAGES.into_iter().flat_map(sections);
    let found = all().filter(|(name, _)| *name == code);
    let texts: Vec<_> =
        found.map(|(_, body)| format!("{code}\n\n{}", for_terminal(body))).collect();
    if texts.is_empty() {
        let diagnostic = bad_setting(format!("there is no code `{code}`"))
            .suggest(None, nearest(code, all().map(|(name, _)| name)))
            .or_help("`tdgen explain` lists them all");
        return Err(Failure::command_line(diagnostic));
    }
    Ok(texts.join("\n"))
}

fn index() -> String {
    let pages = PAGES.map(|page| {
        let title = page.lines().next().unwrap_or_default().trim_start_matches("# ");
        sections(page).fold(format!("{title}\n"), |text, (code, _)| text + "  " + code + "\n")
    });
    pages.join("\n")
}

/// Each code of a page, with its text.
fn sections(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let all = page.split("\n## ").skip(1).filter_map(|section| section.split_once('\n'));
    // A page also has headings in plain words.
    let is_code = |name: &str| !name.contains(|c: char| c.is_uppercase() || c == ' ');
    all.map(|(name, body)| (name.trim().trim_matches('`'), body.trim()))
        .filter(move |(name, _)| is_code(name))
}

/// Markdown for a terminal: each fenced example is indented, under a word that says which it is.
fn for_terminal(markdown: &str) -> String {
    let mut text = String::new();
    let mut in_example = false;
    for line in markdown.lines() {
        if let Some(info) = line.strip_prefix("```") {
            in_example = !in_example;
            match info.split(' ').nth(1) {
                Some("wrong") => text += "Wrong:\n\n",
                Some("right") => text += "Right:\n\n",
                _ => {}
            }
        } else {
            text.extend([if in_example && !line.is_empty() { "    " } else { "" }, line, "\n"]);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::explanation;
    use crate::{Check, compiler, lang, machine::mir};

    #[test]
    fn every_code_is_explained() {
        let checks: Vec<_> = Check::ALL.iter().map(|&check| mir::codes::of(check)).collect();
        for code in [
            &checks[..],
            mir::codes::ALL,
            lang::codes::ALL,
            compiler::model::codes::ALL,
            compiler::codes::ALL,
        ]
        .concat()
        {
            assert!(explanation(code.name).is_ok(), "docs/diagnostics lacks `## {}`", code.name);
        }
    }
}
