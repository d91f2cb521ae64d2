//! `tdgen asm`.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use std::path::PathBuf;

use clap::{ArgMatches, Command};

use super::{Input, Text, json, to_hex};
use crate::{
    cli::{Console, Failure, arguments, description, destination::Destination, files},
    compiler::{model::codes::IGNORED_INPUT, output::IfSame},
    diag::{Code, Diagnostic, nearest},
    machine::{
        ir::{Block, Inst},
        mc::{CodeBuffer, Codec, CodecError, first_token, label_at_start},
    },
    util::hash::HashMap,
};

/// One wrong flag can make every line wrong, and the first few say so.
const MOST_ERRORS: usize = 20;

pub(crate) fn command() -> Command {
    let command = Command::new("asm")
        .about("Assemble lines of text into bytes")
        .override_usage("tdgen asm [OPTIONS] (--td FILE | --target NAME) [INPUT]")
        .after_help(
            "A line holds an instruction, and may start with `name:` to place a label. A comment \
             starts at `;`, `//`\nor `# `. It prints a line of hex for each instruction.\n\
             With --json, {\"text\":\"addi x10, x10, -1\"} or \
             {\"opcode\":\"ADDI\",\"operands\":[\"X10\",\"X10\",-1]} gets the bytes.",
        );
    let [output, depfile] = arguments::outputs();
    super::with_arguments(command, "The lines to assemble [default: standard input]")
        .arg(output.help("Write the bytes themselves to FILE").conflicts_with("json"))
        .arg(depfile)
}

pub(crate) fn run(matches: &ArgMatches) -> Result<(), Failure> {
    let destination = Destination::new(matches)?;
    let console = Console::new(matches).beside_output(destination.uses_standard_output());
    let (codec, included) = super::load(matches, &console)?;
    let input = Input::open(matches)?;
    if matches.get_flag("json") {
        return json::assemble(&codec, input);
    }
    let text = input.text("save it as UTF-8")?;
    let (bytes, starts) = match Assembler::new(&codec, &text).run() {
        Ok(assembled) => assembled,
        Err(errors) => return console.show(&errors, &text.sources()),
    };
    let warnings = text.lines().filter_map(|line| second_instruction(&codec, &text, line));
    console.show(&Vec::from_iter(warnings.take(MOST_ERRORS)), &text.sources())?;

    if matches.contains_id("output") {
        let description = description::root(matches).map(PathBuf::from);
        let read: Vec<_> = included.iter().cloned().chain(description).collect();
        let fill = &mut |out: &mut (dyn std::io::Write + Send)| out.write_all(&bytes);
        return destination.write(super::input_path(matches), &read, IfSame::Rewrite, fill);
    }
    let ends = starts.iter().copied().skip(1).chain([bytes.len()]);
    let lines = starts.iter().zip(ends).map(|(&start, end)| to_hex(&bytes[start..end], "") + "\n");
    let listing: String = lines.collect();
    files::print(&mut |out| out.write_all(listing.as_bytes()))
}

struct Assembler<'a> {
    codec: &'a Codec<'a>,
    text: &'a Text,
    code: CodeBuffer<'a>,
    /// Each label, and where its name stands before the `:`.
    labels: HashMap<&'a str, (Block, &'a str)>,
    /// The offset and the text of each instruction.
    insts: Vec<(usize, &'a str)>,
    errors: Vec<Diagnostic>,
}

impl<'a> Assembler<'a> {
    fn new(codec: &'a Codec<'a>, text: &'a Text) -> Self {
        // With all labels known from the start, a wrong name is an error on the line that uses it.
        let mut labels = HashMap::default();
        for name in text.lines().flat_map(|line| split_labels(line).0) {
            let block = Block::new(labels.len() as u32);
            labels.entry(name).or_insert((block, name));
        }
        let code = CodeBuffer::new(codec);
        Self { codec, text, code, labels, insts: Vec::new(), errors: Vec::new() }
    }

    /// The bytes, and the offset of each instruction.
    fn run(mut self) -> Result<(Vec<u8>, Vec<usize>), Vec<Diagnostic>> {
        for line in self.text.lines() {
            let (names, rest) = split_labels(line);
            names.into_iter().for_each(|name| self.bind(name));
            if !rest.is_empty() {
                self.instruction(rest);
            }
            if self.errors.len() >= MOST_ERRORS {
                let last = self.errors.pop().map(|it| it.note("no later line has been read"));
                self.errors.extend(last);
                break;
            }
        }
        if !self.errors.is_empty() {
            return Err(self.errors);
        }
        let starts: Vec<usize> = self.insts.iter().map(|&(offset, _)| offset).collect();
        match self.code.finish() {
            Ok(code) => Ok((code.into_bytes(), starts)),
            Err(error) => {
                let (_, line) = self.insts[starts.partition_point(|&it| Some(it) < error.offset())];
                Err([diagnostic(&error).at(self.text.span(line))].into())
            }
        }
    }

    fn bind(&mut self, name: &'a str) {
        let (block, first) = self.labels[name];
        if let Err(error) = self.code.bind(block) {
            let twice =
                Diagnostic::new(Code::error(error.code()), format!("`{name}` is placed twice"));
            let (here, before) = (self.text.span(name), self.text.span(first));
            self.errors.push(twice.at(here).label(before, "it is first placed here"));
        }
    }

    fn instruction(&mut self, line: &'a str) {
        // A name that is not placed gets a block of its own. Only a match shows that it is a label.
        let mut unplaced: Vec<String> = Vec::new();
        let parsed = self.codec.parse_with_labels(line, &mut |name| {
            Some(self.labels.get(name).map_or_else(
                || {
                    unplaced.push(name.into());
                    Block::new((self.labels.len() + unplaced.len() - 1) as u32)
                },
                |&(block, _)| block,
            ))
        });
        let inst = match parsed {
            Ok(inst) => inst,
            Err(error) => return self.errors.push(self.refusal(line, &error)),
        };

        let mut missing = None;
        inst.operands(|operand| {
            let position =
                operand.as_block().and_then(|it| it.index().checked_sub(self.labels.len()));
            missing = missing.or(position);
        });
        if let Some(name) = missing.map(|position| unplaced[position].as_str()) {
            let span =
                self.text.span(line.rfind(name).map_or(line, |at| &line[at..][..name.len()]));
            let message = format!("there is no label `{name}`");
            let error = Diagnostic::new(Code::error("unbound-label"), message).at(span);
            return self
                .errors
                .push(error.suggest(Some(span), nearest(name, self.labels.keys().copied())));
        }

        self.insts.push((self.code.offset(), line));
        if let Err(error) = self.code.push(&inst) {
            self.errors.push(diagnostic(&error).at(self.text.span(line)));
        }
    }

    /// Underlines the word at which a line went wrong.
    fn refusal(&self, line: &'a str, error: &CodecError) -> Diagnostic {
        let rest = line[error.column.unwrap_or(0)..].trim_ascii_start();
        let word = first_token(rest);
        let span = self.text.span(word);
        let is_unknown = error.code() == "unknown-instruction";
        let meant = is_unknown.then(|| nearest(word, self.codec.mnemonics())).flatten();
        let refusal = diagnostic(error).at(span).suggest(Some(span), meant);
        if error.code() == "syntax" && self.labels.contains_key(word) {
            return refusal
                .note("only an operand that is PC-relative, with a `PCUnit`, takes a label");
        }
        refusal
    }
}

/// Many assemblers read on after a `;`, so what follows an instruction there may not be a comment.
fn second_instruction(codec: &Codec<'_>, text: &Text, line: &str) -> Option<Diagnostic> {
    let after = text.text[text.span(line).end as usize..].trim_start_matches([' ', '\t']);
    let comment = after.strip_prefix(';')?.split(['\n', '\r', ';']).next()?.trim_ascii();
    let is_instruction = || codec.parse_with_labels(comment, &mut |_| Some(Block::new(0))).is_ok();
    (!split_labels(line).1.is_empty() && is_instruction()).then(|| {
        Diagnostic::new(IGNORED_INPUT, "this instruction is in a comment, and is not assembled")
            .at(text.span(comment))
            .help("give it a line of its own, or start the comment with `//`")
    })
}

fn diagnostic(error: &CodecError) -> Diagnostic {
    Diagnostic::new(Code::error(error.code()), error.reason().to_string())
}

/// The labels with which a line starts, and the rest of it.
fn split_labels(mut line: &str) -> (Vec<&str>, &str) {
    let mut names = Vec::new();
    loop {
        let name = label_at_start(line);
        match line[name.len()..].trim_ascii_start().strip_prefix(':') {
            Some(rest) if !name.is_empty() => line = rest.trim_ascii_start(),
            _ => return (names, line),
        }
        names.push(name);
    }
}
