//! The dumps in llc's debugging output and in its reports of bad machine code. They differ from MIR
//! in their first line, their slot indexes, and the spelling of a few operands.

use alloc::vec::Vec;

use super::{body::Builder, function::MirFunction, source::Source};
use crate::{
    desc::facts::Facts,
    machine::{
        ir::{Kind, Operand},
        verify::subject::{Marks, Origin, Outline},
    },
};

const START: &str = "# Machine code for function ";
const END: &str = "# End machine code";

/// The bits of inline assembly's flags, as a dump names them.
const ASM_FLAGS: [(&str, i64); 3] = [("[mayload]", 8), ("[maystore]", 16), ("[isconvergent]", 32)];

const NOTES: [&str; 6] = [
    "pre-instr-symbol",
    "post-instr-symbol",
    "heap-alloc-marker",
    "pcsections",
    "mmra",
    "cfi-type",
];

/// A MIR file may quote a dump in its comments, but it also has a body.
pub(super) fn is_dump(text: &str) -> bool {
    let starts_line = |(at, _): (usize, &str)| {
        text[..at].trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|c| c == '\n')
    };
    text.contains(START) && text.match_indices(START).any(starts_line) && !text.contains("\nbody:")
}

/// Reads each dump, ignores all other text, and returns how many there were.
pub(super) fn read<'a>(
    source: &mut Source<'_, 'a>,
    triple: Option<&str>,
    functions: &mut Vec<MirFunction<'a>>,
) -> usize {
    let target = source.names.target;
    let saved = super::header::callee_saved(target, &Facts::of(target, triple, None), true);
    let mut lines = source.text.lines().map(str::trim_ascii).peekable();
    let mut count = 0;
    while let Some(header) = lines.find(|line| line.starts_with(START) && !source.is_full()) {
        count += 1;
        let (name, properties) =
            header[START.len()..].rsplit_once(':').unwrap_or((&header[START.len()..], ""));
        let has = |property| properties.split(',').any(|other| other.trim() == property);
        let outline = Outline {
            origin: Origin::Dump,
            tracks_liveness: has("TracksLiveness"),
            is_ssa: Some(has("IsSSA")),
            no_phis: Some(has("NoPHIs")),
            no_vregs: Some(has("NoVRegs")),
            ties_rewritten: has("TiedOpsRewritten"),
            has_funclets: true,
            // Once registers are allocated, the prologue may have been written.
            unsaved: if has("NoVRegs") { saved.clone() } else { Vec::new() },
            ..Outline::default()
        };
        let function = MirFunction::new(target, name.into(), source.span(header), outline);
        let mut builder = Builder::new(source, function);
        while let Some(line) =
            lines.next_if(|line| !line.starts_with(END) && !line.starts_with(START))
        {
            body_line(&mut builder, line);
        }
        if lines.next_if(|line| line.starts_with(END)).is_none() {
            builder.source.syntax(header, "this dump is cut short: it has no `# End machine code`");
        }
        builder.end();
        functions.extend(builder.finish().filter(|_| !has("FailedISel")));
    }
    count
}

fn body_line<'t>(builder: &mut Builder<'_, 't, '_>, mut line: &'t str) {
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    if let Some(rest) = after_digits.strip_prefix('B').filter(|_| after_digits.len() < line.len()) {
        line = rest.trim_ascii_start();
    }
    // The frame, the constants and the jump tables precede the first block.
    if builder.function.blocks.is_empty() && !line.starts_with("bb.") {
        return;
    }
    // The brace of a bundle follows even the comment that gives the source line.
    match line.strip_suffix(" {").filter(|_| !line.starts_with(';')) {
        Some(inst) => {
            builder.line(inst);
            builder.open_bundle(&line[line.len() - 1..]);
        }
        None => builder.line(line),
    }
}

/// Takes an operand that MIR would spell differently.
pub(super) fn loose_operand(builder: &mut Builder<'_, '_, '_>, text: &str, marks: &mut Marks) {
    let span = builder.source.span(text.trim_ascii_end());
    let kind = if text.starts_with("debug-location") {
        marks.lacks_location = false;
        return;
    } else if NOTES.iter().any(|note| text.starts_with(note)) {
        return;
    } else if let Some(regs) = text.strip_prefix("<regmask") {
        let regs = regs.split([' ', '>']).filter(|word| word.starts_with('$'));
        let preserved: Vec<_> = regs.filter_map(|reg| builder.source.physical(reg)).collect();
        builder.custom_mask(Some(preserved).filter(|_| !text.contains("...")))
    } else if text.starts_with('&') && text.contains("dialect]") {
        let flags = text.rsplit('"').next().unwrap_or(text);
        builder.parsed.push((Operand::symbol(0), span));
        Kind::Imm(
            ASM_FLAGS.iter().filter(|(name, _)| flags.contains(name)).map(|(_, bit)| bit).sum(),
        )
    } else if text.starts_with('!') || text.starts_with("<0x") {
        Kind::Metadata
    } else if text.starts_with("<mcsymbol") {
        Kind::Label
    } else if text.starts_with('$') && text.contains(":[") {
        Kind::Imm(0)
    } else {
        Kind::Other
    };
    builder.parsed.push((Operand::of(kind), span));
}
