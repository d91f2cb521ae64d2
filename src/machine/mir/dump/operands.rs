//! The operands that a dump spells otherwise than MIR does.

use alloc::vec::Vec;

use crate::{
    desc::{PhysReg, RegMask, Target},
    machine::{
        ir::{Kind, Operand},
        mir::{body::Builder, inline_asm::flag_bits},
        verify::subject::Marks,
    },
};

/// How the notes start that follow the operands, and that no check reads.
const NOTES: [&str; 7] = [
    "pre-instr-symbol",
    "post-instr-symbol",
    "heap-alloc-marker",
    "pcsections",
    "mmra",
    "cfi-type",
    "deactivation-symbol",
];

/// How the operands start whose rest no check reads. A dump does not quote the names in them, and
/// writes `<unknown>` for what it cannot name. None of them is a register.
const OPAQUE: [&str; 19] = [
    "@",
    "%const.",
    "%jump-table.",
    "%subreg.",
    "target-flags(",
    "target-index(",
    "blockaddress(",
    "intrinsic(",
    "intpred(",
    "floatpred(",
    "shufflemask(",
    "liveout(",
    "half ",
    "bfloat ",
    "float ",
    "double ",
    "x86_fp80 ",
    "fp128 ",
    "ppc_fp128 ",
];

/// Takes an operand or a note that the grammar of MIR does not.
pub(in crate::machine::mir) fn operand<'t>(
    builder: &mut Builder<'t, '_>,
    text: &'t str,
    marks: &mut Marks,
) {
    let text = text.trim_ascii_end();
    let span = builder.source.span(text);
    let starts_with = |starts: &[&str]| starts.iter().any(|start| text.starts_with(start));
    let kind = if text.starts_with("debug-location") {
        marks.lacks_location = false;
        return;
    } else if starts_with(&NOTES) {
        return;
    } else if let Some(contents) = text.strip_prefix("<regmask") {
        mask(builder, contents)
    } else if text.starts_with('&') && text.contains("dialect]") {
        // `&"text" [sideeffect] [attdialect]` is two operands: inline assembly, and its flags.
        builder.operands.push((Operand::symbol(0), span));
        let flags = text.rsplit('"').next().unwrap_or(text);
        Kind::Imm(flag_bits(flags.split(['[', ']'])))
    } else if text.starts_with('$') && text.contains(":[") {
        // `$0:[regdef:GPR]` heads a group of its operands, and does not say how many.
        Kind::Imm(0)
    } else if text.starts_with('&') {
        Kind::symbol(text)
    } else if starts_with(&["%stack.", "%fixed-stack."]) {
        Kind::FrameIndex(0)
    } else if starts_with(&["!", "<0x", "\""]) {
        // The label of a `DBG_LABEL` is written as its name, in quotes.
        Kind::Metadata
    } else if text.starts_with("<mcsymbol") {
        Kind::Label
    } else if starts_with(&OPAQUE) {
        Kind::other(text)
    } else {
        return builder.bad_operand(text);
    };
    builder.operands.push((Operand::of(kind), span));
}

/// The inside of `<regmask $r1 $r2>` or of `<regmask $r1 $r2 and 16 more...>`.
fn mask(builder: &mut Builder<'_, '_>, contents: &str) -> Kind {
    let names = builder.source.names;
    let listed = contents.split([' ', '>']).filter_map(|word| word.strip_prefix('$'));
    // The mask is llc's own work, and names registers that a smaller description need not have.
    let known: Vec<PhysReg> =
        listed.clone().filter_map(|name| names.regs.get(name).copied()).collect();
    if !contents.contains("...") {
        return builder.custom_mask(Some(known));
    }
    let unlisted = contents.rsplit(' ').nth(1).and_then(|count| count.parse::<usize>().ok());
    let size = unlisted.and_then(|unlisted| unlisted.checked_add(listed.count()));
    match size.and_then(|size| only_mask(names.target, &known, size)) {
        Some(mask) => Kind::Mask(mask),
        None => builder.custom_mask(None),
    }
}

/// The target's mask that preserves so many registers, with some among them, unless two differ.
fn only_mask(target: &Target, some: &[PhysReg], size: usize) -> Option<RegMask> {
    let mut fitting = target.masks().filter(|mask| {
        some.iter().all(|&reg| mask.preserves(reg)) && mask.preserved().count() == size
    });
    let first = fitting.next()?;
    fitting.all(|other| other.preserved().eq(first.preserved())).then_some(first.id())
}
