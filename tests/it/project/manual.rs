//! Runs the snippets of the README and the manual.
//!
//! A page is played from top to bottom, in a folder of its own:
//!
//! - A fence whose second word is a path writes that file, or with `append` adds to it.
//! - A `console` fence runs each `$ tdgen ...` or `$ cargo ...`, and compares what it prints with
//!   the lines below. `...` stands for any lines. It must fail exactly if they show an error,
//!   though a program under `cargo run` may print one and go on.
//! - On the pages of diagnostics, a `td wrong` fence must raise the code of its section, and a
//!   `td right` one nothing. One without an `include` follows the last `td preamble`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::support::{Project, root};

#[test]
fn the_pages_do_what_they_show() {
    let pages = [root().join("README.md")].into_iter().chain(pages("docs"));
    let pages = pages.chain([root().join("docs/diagnostics/build.md")]);
    let results: Vec<_> = pages.map(|page| play(&page)).collect();
    let faults: Vec<_> = results.iter().flatten().filter_map(|it| it.clone().err()).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    assert!(!results[0].is_empty(), "the README runs no command");
}

#[test]
fn wrong_examples_raise_their_code_and_right_ones_nothing() {
    let project = Project::new("manual-diagnostics");
    let (mut faults, mut count) = (Vec::new(), 0);
    let mut preamble = String::new();
    for page in
        ["language", "descriptions", "operands", "flags", "patterns", "other-defs", "encodings"]
    {
        let text = fs::read_to_string(root().join(format!("docs/diagnostics/{page}.md"))).unwrap();
        for fence in fences(&text) {
            let expected = match fence.info[..] {
                ["td", "wrong"] => vec![fence.section],
                ["td", "right"] => vec![],
                ["td", "preamble"] => {
                    preamble = fence.body;
                    continue;
                }
                _ => continue,
            };
            let start = if fence.body.contains("include \"") { "" } else { &preamble };
            project.write("example.td", &format!("{start}{}", fence.body));
            let is_off = text.contains(&format!("## {}\n\nOff unless asked for", fence.section));
            let command = match page {
                "language" => "--null-backend".into(),
                _ if is_off => format!("check --warn {}", fence.section),
                _ => "check".into(),
            };
            let run = project.tdgen(&format!("{command} --message-format json example.td"));
            let mut codes = run.codes();
            codes.dedup();
            if codes != expected || !matches!(run.status, Some(0 | 1)) {
                faults.push(format!("{page}.md:{}: got {codes:?}\n{}", fence.line, run.stderr));
            }
            count += 1;
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(count > 0);
}

#[test]
fn links_between_pages_lead_somewhere() {
    let readme = root().join("README.md");
    for page in [readme].into_iter().chain(pages("docs")).chain(pages("docs/diagnostics")) {
        let text = fs::read_to_string(&page).unwrap();
        let prose = text.split("```").step_by(2).flat_map(|part| part.split('`').step_by(2));
        let links = prose.flat_map(|part| part.split("](").skip(1));
        for link in links.filter_map(|rest| rest.split([')', '#']).next()) {
            let is_there = link.contains("://") || page.with_file_name(link).exists();
            assert!(link.is_empty() || is_there, "{} links to {link}", page.display());
        }
    }
}

fn pages(folder: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == "md")).collect()
}

/// The verdict on each command of a page.
fn play(page: &Path) -> Vec<Result<(), String>> {
    let stem = page.file_stem().unwrap().to_str().unwrap().to_lowercase();
    let project = Project::new(&format!("manual-{stem}"));
    let mut verdicts = Vec::new();
    for fence in fences(&fs::read_to_string(page).unwrap()) {
        match fence.info[..] {
            ["toml", "Cargo.toml"] => drop(project.manifest(&fence.body)),
            [_, path] if path.contains('.') => drop(project.write(path, &fence.body)),
            [_, path, "append"] => drop(project.write(path, &(project.read(path) + &fence.body))),
            ["console"] => {
                for step in format!("\n{}", fence.body).split("\n$ ").skip(1) {
                    let place = |fault| format!("{}:{}: {fault}", page.display(), fence.line);
                    verdicts.push(run(&project, step).map_err(place));
                }
            }
            _ => {}
        }
    }
    verdicts
}

/// Runs the first line of a step, and holds it to the rest.
fn run(project: &Project, step: &str) -> Result<(), String> {
    let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
    let run = match command.split_once(' ') {
        Some(("tdgen", line)) => project.tdgen(line),
        Some(("cargo", line)) => project.cargo(line),
        _ => return Err(format!("cannot run `{command}`")),
    };
    let printed = run.stdout + &run.stderr;
    let lines = |text: &str| text.trim_end().lines().map(|it| it.trim_end().into()).collect();
    let (shown, actual): (Vec<String>, Vec<String>) = (lines(shown), lines(&printed));
    let fails = shown.iter().any(|line| line.trim_start().to_lowercase().starts_with("error"));
    let ends_well = fails == (run.status != Some(0)) || fails && command.starts_with("cargo run");
    if !ends_well || !matches(&shown, &actual) {
        return Err(format!("`{command}` ended with {:?} and printed:\n{printed}", run.status));
    }
    Ok(())
}

fn matches(shown: &[String], actual: &[String]) -> bool {
    match shown.split_first() {
        None => actual.is_empty(),
        Some((first, rest)) if first.trim() == "..." => {
            (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..]))
        }
        Some((first, rest)) => actual.first() == Some(first) && matches(rest, &actual[1..]),
    }
}

struct Fence<'a> {
    /// The words after the backticks.
    info: Vec<&'a str>,
    body: String,
    /// The `## heading` above it.
    section: &'a str,
    line: usize,
}

fn fences(page: &str) -> Vec<Fence<'_>> {
    let (mut fences, mut section) = (Vec::new(), "");
    let mut lines = page.lines().zip(1..);
    while let Some((text, line)) = lines.next() {
        if let Some(heading) = text.strip_prefix("## ") {
            section = heading.trim_matches('`');
        } else if let Some(info) = text.strip_prefix("```") {
            let body = lines.by_ref().map(|(text, _)| text).take_while(|text| *text != "```");
            let body = body.flat_map(|text| [text, "\n"]).collect();
            fences.push(Fence { info: info.split_whitespace().collect(), body, section, line });
        }
    }
    fences
}
