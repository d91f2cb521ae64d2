//! `tdgen disasm`.

use alloc::{boxed::Box, format, string::String, vec::Vec};
use std::io::{self, BufWriter, Write};

use clap::{ArgMatches, Command};

use super::{Input, Text, from_hex, json, to_hex};
use crate::{
    cli::{Console, Failure, arguments, files},
    diag::{Code, Diagnostic},
    machine::mc::Codec,
};

pub(crate) fn command() -> Command {
    let command = Command::new("disasm")
        .about("List the instructions that some bytes hold")
        .override_usage("tdgen disasm [OPTIONS] (--td FILE | --target NAME) [INPUT]")
        .after_help(
            "INPUT is hex in memory order, such as `1305f5ff` or `[0x13, 0x05, 0xf5, 0xff]`.\n\
             With --json, {\"bytes\":\"1305f5ff\"} gets the opcode, size, operands and text.",
        );
    super::with_arguments(command, "The bytes [default: standard input]").arg(
        arguments::switch("binary", "Read the bytes themselves, not hex").conflicts_with("json"),
    )
}

pub(crate) fn run(matches: &ArgMatches) -> Result<(), Failure> {
    let console = Console::new(matches).beside_output(true);
    let (codec, _) = super::load(matches, &console)?;
    let input = Input::open(matches)?;
    if matches.get_flag("json") {
        return json::disassemble(&codec, input);
    }
    let bytes = if matches.get_flag("binary") {
        input.bytes()?
    } else {
        let text = input.text("for the bytes themselves, add --binary")?;
        read_hex(&text)
            .or_else(|error| console.show(&[*error], &text.sources()).map(|()| Vec::new()))?
    };

    let mut unread = 0;
    files::print(&mut |out| {
        let mut out = BufWriter::new(out);
        unread = list(&codec, &bytes, &mut out)?;
        out.flush()
    })?;
    if unread == 0 {
        return Ok(());
    }
    let message = format!("could not decode {unread} of the {} bytes", bytes.len());
    Err(Failure::fatal(Diagnostic::new(Code::error("invalid"), message)))
}

/// Takes bytes as hex dumps and llvm-mc write them.
fn read_hex(text: &Text) -> Result<Vec<u8>, Box<Diagnostic>> {
    let mut bytes = Vec::new();
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | '[' | ']');
    for word in text.lines().flat_map(|line| line.split(is_separator)) {
        let (found, message) = match word.strip_prefix("0x").or(word.strip_prefix("0X")) {
            // A longer number would have a byte order of its own, which is not safe to assume.
            Some(digits) => (
                from_hex(&format!("{digits:0>2}")).filter(|it| it.len() == 1 && !digits.is_empty()),
                "after `0x` there must be one byte",
            ),
            None => (from_hex(word), "expected pairs of hex digits"),
        };
        bytes.extend(found.ok_or_else(|| {
            Diagnostic::new(Code::error("syntax"), message)
                .at(text.span(word))
                .help("write the bytes in memory order, as `1305f5ff` or `0x13 0x05 0xf5 0xff`")
        })?);
    }
    Ok(bytes)
}

/// Writes a line for each instruction, and says how many bytes were none that it could decode.
fn list(codec: &Codec<'_>, bytes: &[u8], out: &mut dyn Write) -> io::Result<usize> {
    let (shortest, longest) = codec.sizes().into_inner();
    let offset_width = format!("{:x}", bytes.len()).len().max(4);
    // A rare long instruction may stick out, and not push all the text to the right.
    let bytes_width = 3 * longest.min(8) - 1;
    let (mut offset, mut unread) = (0, 0);
    while offset < bytes.len() {
        let rest = &bytes[offset..];
        let (size, text): (usize, String) = match codec.decode(rest) {
            Ok(found) => {
                let target = found.branch_target(offset as u64).map(u64::cast_signed);
                let remark = target.map_or(String::new(), |target| {
                    format!(
                        "  ; to {}{:x}",
                        if target < 0 { "-" } else { "" },
                        target.unsigned_abs()
                    )
                });
                (found.size(), format!("{}{remark}", codec.display(&found)))
            }
            Err(error) => {
                let (size, text) = match (error.size(), error.code()) {
                    (Some(size), _) => (size, format!("<{error}>")),
                    (None, "truncated") => (rest.len(), "<truncated>".into()),
                    (None, _) => (shortest.min(rest.len()), "<invalid>".into()),
                };
                unread += size;
                (size, text)
            }
        };
        let shown = to_hex(&rest[..size], " ");
        writeln!(out, "{offset:offset_width$x}:  {shown:bytes_width$}  {text}")?;
        offset += size;
    }
    Ok(unread)
}
