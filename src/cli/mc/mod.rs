//! `tdgen asm` and `tdgen disasm`, and the flags and the input that they share.

pub(super) mod asm;
pub(super) mod disasm;
mod json;

use alloc::{
    boxed::Box,
    format,
    string::{String, ToString},
    vec::Vec,
};
use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use clap::{Arg, ArgAction, ArgMatches, Command};

use super::{Console, Failure, arguments, description, files};
use crate::{
    compiler::bad_setting,
    diag::{Sources, Span, nearest},
    machine::mc::{Codec, CodecError},
};

/// Adds the flags of both commands.
fn with_arguments(command: Command, input_help: &'static str) -> Command {
    let features = Arg::new("features")
        .long("features")
        .value_name("A,B")
        .value_delimiter(',')
        .action(ArgAction::Append)
        .help("Take only the instructions that a machine with these features has");
    let triple = Arg::new("triple")
        .long("triple")
        .value_name("TRIPLE")
        .help("Choose among the description's defs of TargetEncoding");
    arguments::with_description(
        command,
        arguments::path("file", "FILE", "The description").long("td"),
    )
    .args([triple, features])
    .arg(arguments::switch("json", "Take each line as a question in JSON, and answer it"))
    // Both commands always ask for encodings.
    .arg(arguments::encodings().default_value("true").hide(true))
    .arg(arguments::path("input", "INPUT", input_help))
}

/// The codec that the flags ask for, and the files that its description included.
fn load(
    matches: &ArgMatches,
    console: &Console,
) -> Result<(Codec<'static>, &'static [PathBuf]), Failure> {
    let is_description_piped =
        description::root(matches).is_none() && description::bundled(matches).is_none();
    if is_description_piped && input_path(matches).is_none() {
        return Err(Failure::usage("the description and INPUT cannot both be standard input"));
    }
    let (tables, included) = description::compile(matches, console, None, &[])?;
    let usage = |error: CodecError| Failure::usage(error.to_string());
    let mut codec = Codec::new(&tables.target).map_err(usage)?;
    if let Some(triple) = matches.get_one::<String>("triple") {
        codec = codec.triple(triple);
        codec.check_triple().map_err(usage)?;
    }
    if matches.contains_id("features") {
        let listed = arguments::values::<String>(matches, "features");
        let names = listed.iter().map(|name| name.trim()).filter(|name| !name.is_empty());
        let known: Vec<_> = codec.feature_names().collect();
        codec = codec.features(names.clone()).map_err(|error| {
            let mut bare = names.map(|name| name.trim_start_matches('+'));
            let unknown = bare.find(|name| !known.contains(name)).unwrap_or_default();
            let meant = nearest(unknown, known.iter().copied());
            Failure::command_line(bad_setting(error.to_string()).suggest(None, meant))
        })?;
    }
    Ok((codec, included))
}

fn input_path(matches: &ArgMatches) -> Option<&Path> {
    files::named(matches.get_one("input"))
}

/// INPUT, or standard input.
struct Input {
    name: String,
    stream: Box<dyn Read>,
}

impl Input {
    fn open(matches: &ArgMatches) -> Result<Self, Failure> {
        let Some(path) = input_path(matches) else {
            return Ok(Self { name: files::STANDARD_INPUT.into(), stream: Box::new(io::stdin()) });
        };
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| files::cannot_read(&name, error))?;
        Ok(Self { name, stream: Box::new(file) })
    }

    fn bytes(self) -> Result<Vec<u8>, Failure> {
        /// An endless stream must end somewhere, and a span cannot count much further.
        const MOST_BYTES: usize = 1 << 30;
        let mut bytes = Vec::new();
        match self.stream.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes) {
            Ok(0..=MOST_BYTES) => Ok(bytes),
            Ok(_) => Err(files::cannot_read(self.name, "it is longer than 1 GiB")),
            Err(error) => Err(files::cannot_read(self.name, error)),
        }
    }

    /// `if_binary` is the advice for what is not text.
    fn text(self, if_binary: &str) -> Result<Text, Failure> {
        let name = self.name.clone();
        let bytes = self.bytes()?;
        if bytes.contains(&0) {
            let cause = format!("it has NUL bytes, as binary files and UTF-16 do; {if_binary}");
            return Err(files::cannot_read(name, cause));
        }
        // Only a comment can make use of other bytes, and there they do not matter.
        let text = String::from_utf8_lossy(&bytes);
        Ok(Text { name, text: text.strip_prefix('\u{feff}').unwrap_or(&text).into() })
    }
}

/// Input for people, at which diagnostics can point.
struct Text {
    name: String,
    text: String,
}

impl Text {
    /// Each line, less its comment. That starts at `;`, at `//`, or at a `#` which starts the line or
    /// has a blank after it, and so is not the prefix of a number.
    fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.split(['\n', '\r']).map(|line| {
            let is_comment = |&at: &usize| match line.as_bytes()[at..] {
                [b';', ..] | [b'/', b'/', ..] | [b'#'] => true,
                [b'#', next, ..] => {
                    next.is_ascii_whitespace() || line[..at].trim_ascii_end().is_empty()
                }
                _ => false,
            };
            line[..(0..line.len()).find(is_comment).unwrap_or(line.len())].trim_ascii()
        })
    }

    /// Where a part of the text lies.
    fn span(&self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        Span::new(start as u32, (start + part.len()) as u32)
    }

    fn sources(&self) -> Sources {
        let mut sources = Sources::default();
        sources.add(self.name.clone(), self.text.clone().into(), None);
        sources
    }
}

/// Two lower-case digits for each byte, with `separator` between them.
fn to_hex(bytes: &[u8], separator: &str) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(separator)
}

/// `None` unless it is all pairs of hex digits.
fn from_hex(digits: &str) -> Option<Vec<u8>> {
    let (pairs, []) = digits.as_bytes().as_chunks::<2>() else { return None };
    let digit = |byte: u8| char::from(byte).to_digit(16);
    pairs.iter().map(|&[high, low]| u8::try_from(digit(high)? << 4 | digit(low)?).ok()).collect()
}
