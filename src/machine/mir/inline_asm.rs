//! The words that release 23 and the dumps write in inline assembly, turned into the numbers that
//! the verifier reads.

use alloc::vec::Vec;

use super::{
    body::Builder,
    syntax::{Rule, Syntax},
};
use crate::{
    diag::Span,
    machine::{
        ir::{Kind, Operand},
        verify::Check,
    },
};

/// `attdialect` is 0. `unwind` is left out: no check reads it, and its number, 64, is one that
/// llc 21 refuses.
const FLAGS: [(&str, i64); 6] = [
    ("sideeffect", 1),
    ("alignstack", 2),
    ("inteldialect", 4),
    ("mayload", 8),
    ("maystore", 16),
    ("isconvergent", 32),
];

/// The kinds of group, which are numbered from 1 in the lowest bits of the head.
const KINDS: [&str; 7] = ["reguse", "regdef", "regdef-ec", "clobber", "imm", "mem", "func"];
/// Above the kind is how many operands follow.
const COUNT_SHIFT: u32 = 3;

/// The number that some flags add up to.
pub(super) fn flag_bits<'w>(words: impl Iterator<Item = &'w str>) -> i64 {
    let flags = words.filter_map(|word| FLAGS.iter().find(|(name, _)| *name == word));
    flags.fold(0, |bits, (_, bit)| bits | bit)
}

/// The heads of one instruction's groups: the position of each among the operands, and its kind.
#[derive(Default)]
pub(super) struct AsmGroups(Vec<(usize, i64)>);

impl AsmGroups {
    /// Adds the flags, or the head of a group, to the instruction in hand.
    pub(super) fn add<'t>(&mut self, builder: &mut Builder<'t, '_>, syntax: &Syntax<'t>) {
        let value = if syntax.rule() == Rule::asm_flags {
            flag_bits(syntax.parts().map(|flag| flag.text()))
        } else {
            let word = syntax.part(Rule::asm_kind);
            if let Some(class) =
                syntax.optional(Rule::asm_constraint).filter(|_| word.starts_with("reg"))
            {
                check_class(builder, class);
            }
            let kind = (1..).zip(KINDS).find(|&(_, name)| name == word).map_or(0, |(kind, _)| kind);
            self.0.push((builder.operands.len(), kind));
            kind
        };
        builder.operands.push((Operand::of(Kind::Imm(value)), builder.source.span(syntax.text())));
    }

    /// Gives each head the size of its group, which runs to the next head or to the metadata.
    pub(super) fn count_operands(&self, operands: &mut [(Operand, Span)]) {
        let mut end = operands.len();
        for &(head, kind) in self.0.iter().rev() {
            let is_last = end == operands.len();
            let group = operands[head + 1..end].iter();
            let members =
                group.take_while(|(operand, _)| !is_last || operand.kind() != Kind::Metadata);
            // No group is empty, so a head with nothing after it is left for the verifier to find.
            let count = members.count().max(1) as i64;
            operands[head].0.set_kind(Kind::Imm(kind | count << COUNT_SHIFT));
            end = head;
        }
    }
}

/// Unlike everywhere else in MIR, a class keeps its case here.
fn check_class(builder: &mut Builder<'_, '_>, name: &str) {
    let (source, target) = (&mut builder.source, builder.function.target);
    if !source.names.classes.contains_key(&name.to_ascii_lowercase()) {
        let known = target.classes().map(|class| class.name());
        source.unknown(Check::UnknownRegisterClass, "register class", name, known);
    }
}
