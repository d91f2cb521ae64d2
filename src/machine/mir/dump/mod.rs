//! The dumps in llc's debugging output and in its reports of bad machine code. They differ from MIR
//! in their first lines, their slot indexes, and the spelling of a few operands.

mod log;
mod operands;
mod prefix;

use alloc::format;

pub(super) use {log::as_log, operands::operand};

use super::{
    Contents,
    body::Builder,
    codes,
    function::MirFunction,
    header::callee_saved,
    keys::opens_body,
    names::Names,
    source::{Mistakes, Source},
    text::MappedText,
};
use crate::{
    desc::{PhysReg, Target, facts::Facts},
    diag::Diagnostic,
    machine::verify::subject::{Origin, Outline},
};
use log::{Dump, Piece};
use prefix::Prefix;

/// How the lines start that come before the first block: the frame, the jump tables, the constants
/// and the function's live-ins. No check needs them.
const PREAMBLE: [&str; 9] = [
    "Frame Objects:",
    "fi#",
    "Jump Tables:",
    "%jump-table.",
    "Constant Pool:",
    "cp#",
    "Function Live Ins:",
    "save",
    "restore",
];

/// Reads each dump in a log, and ignores the text between them.
pub(super) fn read<'a>(
    log: &MappedText,
    names: &Names<'a>,
    mistakes: &mut Mistakes,
    contents: &mut Contents<'a>,
) {
    let facts = Facts::of(names.target, contents.triple.as_deref(), None);
    let callee_saved = callee_saved(names.target, &facts, false);
    let mut strays = 0;
    for piece in log::pieces(log.as_str()) {
        let mut source = Source { names, text: log, mistakes };
        match piece {
            Piece::Dump(dump) => contents.add(function(source, &dump, &callee_saved, &mut strays)),
            Piece::LoneEnd(line) => {
                source.syntax(line, "this dump has lost its start, `# Machine code for function`");
            }
            Piece::Escaped(start) => {
                let error =
                    Diagnostic::new(codes::SYNTAX, "this dump's line ends are written as `\\n`")
                        .at(source.span(start))
                        .help("take the text out of its string first, as `jq -r` does for JSON");
                source.report(error);
            }
        }
    }
    if strays > 0 {
        let remark = format!("lines of other output inside the dumps were passed over: {strays}");
        mistakes.remarks.push(remark);
    }
    if log.as_str().lines().any(opens_body) {
        mistakes
            .remarks
            .push("the MIR beside the dumps is not read; give it a file of its own".into());
    }
}

/// `None` if it has an error, or is not to be verified. Counts the lines that are not its own.
fn function<'t, 'a>(
    source: Source<'t, 'a>,
    dump: &Dump<'t>,
    callee_saved: &[PhysReg],
    strays: &mut usize,
) -> Option<MirFunction<'a>> {
    let outline = Outline {
        origin: Origin::Dump,
        tracks_liveness: dump.has("TracksLiveness"),
        is_ssa: Some(dump.has("IsSSA")),
        no_phis: Some(dump.has("NoPHIs")),
        no_vregs: Some(dump.has("NoVRegs")),
        ties_rewritten: dump.has("TiedOpsRewritten"),
        // It does not name its personality, so it may have any number of landing pads.
        has_funclets: true,
        ..Outline::default()
    };
    let target = source.names.target;
    let function = MirFunction::new(target, dump.name.into(), source.span(dump.title), outline);
    let mut builder = Builder::new(source, function);
    let (prefixes, mut has_slot_indexes) = (dump.prefixes.map(Prefix::like), false);
    for line in dump.lines.lines() {
        let Some(line) = own_text(line, &prefixes, target) else {
            *strays += 1;
            continue;
        };
        let code = without_slot_index(line);
        has_slot_indexes |= code.len() < line.len();
        if !builder.function.blocks.is_empty() || code.starts_with("bb.") {
            body_line(&mut builder, code);
        } else if !is_preamble(code) {
            // Every further line would earn the same error.
            refuse_syntax(&mut builder.source, code);
            return None;
        }
    }
    if !dump.has_end {
        builder.source.syntax(dump.title, "this dump is cut short: it has no `# End machine code`");
    }
    builder.end();

    // Once the prologue is written, the callee-saved registers that it leaves alone are live. That
    // is after registers are allocated, and after slot indexes are given up.
    if dump.has("NoVRegs") && !has_slot_indexes {
        builder.function.outline.unsaved = callee_saved.to_vec();
    }
    let has_failed = dump.has("FailedISel");
    if has_failed {
        builder.source.mistakes.failed_isel(dump.name);
    }
    builder.finish().filter(|_| !has_failed)
}

/// A line without what the log put before it. `None` if it is another program's: it has not the
/// dump's prefix, and does not look like code.
fn own_text<'t>(line: &'t str, prefixes: &[Prefix<'_>], target: &Target) -> Option<&'t str> {
    let text = match prefixes.iter().find_map(|prefix| prefix.strip(line)) {
        Some(text) => text,
        None if looks_like_code(line, target) => {
            prefixes.iter().find_map(|prefix| prefix.strip_loosely(line)).unwrap_or(line)
        }
        None if line.contains(char::is_alphanumeric) => return None,
        None => &line[..0],
    };
    // Whoever comments a dump out with `#` may leave its first and last lines as they are.
    Some(text.trim_ascii_start().trim_start_matches('#').trim_ascii())
}

fn looks_like_code(line: &str, target: &Target) -> bool {
    let names = |word: &str, sigil| {
        word.split(sigil).skip(1).any(|name| name.starts_with(char::is_alphanumeric))
    };
    line.split_ascii_whitespace().any(|word| {
        names(word, '$')
            || names(word, '%')
            || word.contains("bb.")
            || word == "}"
            || target.instr_named(word).is_some()
    })
}

/// Drops the `16B` by which the register allocator knows a line.
fn without_slot_index(line: &str) -> &str {
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    match after_digits.strip_prefix('B') {
        Some(rest) if after_digits.len() < line.len() => rest.trim_ascii_start(),
        _ => line,
    }
}

fn is_preamble(line: &str) -> bool {
    // A save point is a bare reference. With a colon, it is a label of release 6.
    let is_save_point = line.starts_with("%bb.") && !line.contains(':');
    let is_comment = line.is_empty() || line.starts_with(';');
    is_comment || is_save_point || PREAMBLE.iter().any(|start| line.starts_with(start))
}

fn refuse_syntax(source: &mut Source<'_, '_>, line: &str) {
    let mut error = Diagnostic::new(codes::SYNTAX, "expected a block's label, such as `bb.0:`")
        .at(source.span(source.word_at(line)));
    if line.starts_with("BB#") || line.starts_with("%bb.") {
        error =
            error.note("this is the syntax of an old release of LLVM; those of 16 to 23 are read");
    }
    source.report(error);
}

fn body_line<'t>(builder: &mut Builder<'t, '_>, line: &'t str) {
    // The brace of a bundle follows even the comment that gives the source line.
    match line.strip_suffix(" {").filter(|_| !line.starts_with(';')) {
        Some(inst) => {
            builder.line(inst);
            builder.open_bundle(&line[line.len() - 1..]);
        }
        None => builder.line(line),
    }
}
