//! Fails if a program that was written against a release could no longer compile.
//!
//! `tests/compat/api.txt` lists each released item, with its signature and the feature that brings
//! it. Every line must still be true. With `--release`, today's items become the released ones.
//!
//! rustdoc's JSON changes with each Rust, so the `cargo` on the path must be that of tdgen's
//! `rust-version`. `.ci/run api` sees to that.

use std::{
    collections::BTreeSet,
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

mod closed;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const LISTING: &str = "tests/compat/api.txt";
/// `cli` comes last, since it switches on the others.
const FEATURES: [&str; 6] = ["", "build", "bundled", "json", "mir", "cli"];

fn main() -> Result<ExitCode> {
    let released = fs::read_to_string(LISTING)?;
    let (mut listing, mut known, mut broken) = (String::new(), BTreeSet::new(), 0);
    for feature in FEATURES {
        let heading = format!("[features = \"{feature}\"]");
        let items = public_items(feature)?;
        for item in section(&released, &heading).filter(|item| !items.contains(*item)) {
            eprintln!("released, but changed or gone {heading}: {item}");
            broken += 1;
        }
        listing.extend([&heading, "\n"]);
        listing.extend(items.difference(&known).flat_map(|item| [item, "\n"]));
        known.extend(items);
    }
    if broken > 0 {
        return Ok(ExitCode::FAILURE);
    }
    if env::args().any(|argument| argument == "--release") {
        fs::write(LISTING, listing)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The lines of a listing under one heading.
fn section<'a>(listing: &'a str, heading: &str) -> impl Iterator<Item = &'a str> {
    let from_heading = listing.lines().skip_while(move |line| *line != heading);
    from_heading.skip(1).take_while(|line| !line.starts_with('['))
}

/// A line for each item that a crate with this feature can name.
fn public_items(feature: &str) -> Result<BTreeSet<String>> {
    let json = rustdoc_json(feature)?;
    let api = public_api::Builder::from_rustdoc_json(&json).omit_blanket_impls(true).build()?;
    let mut items: BTreeSet<String> = api.items().map(ToString::to_string).collect();
    items.extend(closed::lists(&api, &serde_json::from_slice(&fs::read(json)?)?));
    Ok(items)
}

fn rustdoc_json(feature: &str) -> Result<PathBuf> {
    let status = Command::new("cargo")
        .args([
            "rustdoc",
            "-q",
            "--locked",
            "--lib",
            "--no-default-features",
            "--features",
            feature,
        ])
        // Generated tables call hidden items, so those are held too.
        .args(["--", "-Zunstable-options", "--output-format=json", "--document-hidden-items"])
        .args(["--cap-lints", "allow"])
        // The JSON is not stable yet. Naming the crate leaves its dependencies as they were built.
        .env("RUSTC_BOOTSTRAP", "tdgen")
        .status()?;
    if !status.success() {
        return Err(format!("rustdoc failed with the feature \"{feature}\"").into());
    }
    let target = env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
    Ok(Path::new(&target).join("doc/tdgen.json"))
}
