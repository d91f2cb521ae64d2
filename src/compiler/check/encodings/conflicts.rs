//! The rules on two instructions that the same bytes can be.

use alloc::{format, string::String, vec::Vec};

use super::{
    super::findings::ALLOWED_RULES,
    Encoded, Findings, Pass, Rule,
    pairs::{self, Pattern},
    rule::rules,
    witness::{Placed, common_word},
};
use crate::{
    compiler::model::{
        as_list_of,
        encodings::{Obstacle, Variant},
    },
    desc::encodings::rows::MOST_BYTES,
    diag::Diagnostic,
    lang::Value,
    util::{
        hash::{HashMap, HashSet},
        sort,
    },
};

rules! {
    DUPLICATE_ENCODING = Deny("duplicate-encoding");
    ENCODING_PREFIX = Deny("encoding-prefix");
    ENCODING_OVERLAP = Warn("encoding-overlap");
}

/// The instructions of a namespace that have one size and pattern, in order of definition.
struct Twins<'a, 'm> {
    size: usize,
    pattern: Pattern,
    members: Vec<Placed<'a, 'm>>,
}

/// Two instructions, and a word that is both.
struct Conflict<'a, 'm> {
    earlier: Encoded<'a, 'm>,
    later: Encoded<'a, 'm>,
    word: u128,
}

fn check<'a>(pass: &Pass<'a, '_>, findings: &mut Findings<'a, '_>) {
    let mut decoded = Vec::new();
    for it in pass.sound().filter(|it| it.form.is_decodable()) {
        // Code that sees the whole word may tell it from any other.
        if it.form.hook.is_none() && !matches!(it.form.obstacle, Some(Obstacle::Method(_))) {
            decoded.push(it);
        }
    }
    sort::by_text(&mut decoded, |it| it.form.namespace.as_bytes());
    for members in decoded.chunk_by(|a, b| a.form.namespace == b.form.namespace) {
        // The default order of bytes leaves each word as its `Inst`.
        let groups = twins(members, &Variant::default());
        groups.iter().for_each(|group| check_duplicates(pass, group, findings));
        if !pass.makes_table() {
            continue;
        }
        check_overlaps(pass, &groups, findings);
        if groups.iter().any(|group| group.size != groups[0].size) {
            for variant in &pass.encodings.variants {
                check_prefixes(pass, &twins(members, variant), findings);
            }
        }
    }
}

fn twins<'a, 'm>(members: &[Encoded<'a, 'm>], variant: &Variant<'_>) -> Vec<Twins<'a, 'm>> {
    let orders: Vec<_> = (0..=MOST_BYTES).map(|size| variant.byte_order(size)).collect();
    let (mut groups, mut positions) = (Vec::new(), HashMap::default());
    for &it in members {
        let size = it.form.layout.size;
        let placed = Placed::new(it, &orders[size]);
        let position = *positions.entry((size, placed.pattern)).or_insert_with(|| {
            groups.push(Twins { size, pattern: placed.pattern, members: Vec::new() });
            groups.len() - 1
        });
        groups[position].members.push(placed);
    }
    groups
}

fn check_duplicates<'a>(
    pass: &Pass<'a, '_>,
    group: &Twins<'a, '_>,
    findings: &mut Findings<'a, '_>,
) {
    for conflict in conflicts(pass, DUPLICATE_ENCODING, group, group) {
        conflict.report(pass, DUPLICATE_ENCODING, findings, "has the same fixed bits as", |it| {
            it.note(format!("an `Inst` of {} is both", hex_number(conflict.word, group.size)))
                .help("correct the opcode; for another name of one instruction, set `isAsmParserOnly` or `isCodeGenOnly`")
        });
    }
}

fn check_overlaps<'a>(
    pass: &Pass<'a, '_>,
    groups: &[Twins<'a, '_>],
    findings: &mut Findings<'a, '_>,
) {
    let known: HashSet<_> = groups.iter().map(|it| (it.size, it.pattern)).collect();
    for [one, other] in agreeing(groups).filter(|[one, other]| one.size == other.size) {
        // What fixes the bits of both is tried first, whether it is one of the two or a third.
        if known.contains(&(one.size, one.pattern.union(other.pattern))) {
            continue;
        }
        for conflict in conflicts_between(pass, ENCODING_OVERLAP, one, other) {
            conflict.report(pass, ENCODING_OVERLAP, findings, "shares some encodings with", |it| {
                let word = hex_number(conflict.word, one.size);
                it.note(format!("an `Inst` of {word} is both, and neither is a special case of the other"))
                    .help("fix a bit that tells them apart, or narrow an operand, as by `Excluded` or a smaller class")
            });
        }
    }
}

fn check_prefixes<'a>(
    pass: &Pass<'a, '_>,
    groups: &[Twins<'a, '_>],
    findings: &mut Findings<'a, '_>,
) {
    for [one, other] in agreeing(groups).filter(|[one, other]| one.size != other.size) {
        for conflict in conflicts_between(pass, ENCODING_PREFIX, one, other) {
            let mut by_size = [conflict.earlier, conflict.later];
            sort::by_id(&mut by_size, |it| it.form.layout.size);
            let [short, long] = by_size.map(|it| it.subject.name);
            let relation = if short == conflict.later.subject.name {
                "can be the start of"
            } else {
                "can start with"
            };
            conflict.report(pass, ENCODING_PREFIX, findings, relation, |it| {
                let bytes = hex_bytes(conflict.word, one.size.max(other.size));
                it.note(format!("the bytes {bytes} are `{long}`, but are decoded as the shorter `{short}`"))
                    .help("tell them apart within the first bytes, or correct the order of bytes in `TargetEncoding`")
            });
        }
    }
}

fn agreeing<'g, 'a, 'm>(
    groups: &'g [Twins<'a, 'm>],
) -> impl Iterator<Item = [&'g Twins<'a, 'm>; 2]> {
    let patterns: Vec<_> = groups.iter().map(|group| group.pattern).collect();
    pairs::agreeing(&patterns).into_iter().map(|pair| pair.map(|at| &groups[at]))
}

fn conflicts_between<'a, 'm>(
    pass: &Pass<'a, '_>,
    rule: Rule,
    one: &Twins<'a, 'm>,
    other: &Twins<'a, 'm>,
) -> impl Iterator<Item = Conflict<'a, 'm>> {
    conflicts(pass, rule, one, other).into_iter().chain(conflicts(pass, rule, other, one))
}

/// For each of `laters`, its conflict with the first of `earliers` that was defined before it.
fn conflicts<'a, 'm>(
    pass: &Pass<'a, '_>,
    rule: Rule,
    earliers: &Twins<'a, 'm>,
    laters: &Twins<'a, 'm>,
) -> Vec<Conflict<'a, 'm>> {
    let position = |placed: &Placed<'_, '_>| placed.owner.subject.record.index();
    let mut found = Vec::new();
    for later in laters.members.iter().filter(|it| !allows(it.owner, rule)) {
        let before = earliers.members.iter().take_while(|it| position(it) < position(later));
        found.extend(before.filter(|it| !allows(it.owner, rule)).find_map(|earlier| {
            let word = common_word(pass.encodings, [earlier, later])?;
            Some(Conflict { earlier: earlier.owner, later: later.owner, word })
        }));
    }
    found
}

/// Whether an instruction is excused from each pair that it is in. It is passed over, so that it
/// does not hide a pair of two others.
pub(super) fn allows(it: Encoded<'_, '_>, rule: Rule) -> bool {
    let record = it.subject.record;
    let listed = record.get(record.records().name(ALLOWED_RULES));
    listed
        .and_then(|list| as_list_of(list, Value::as_str))
        .is_some_and(|all| all.contains(&rule.name))
}

impl<'a> Conflict<'a, '_> {
    fn report(
        &self,
        pass: &Pass<'a, '_>,
        rule: Rule,
        findings: &mut Findings<'a, '_>,
        relation: &str,
        explain: impl FnOnce(Diagnostic) -> Diagnostic,
    ) {
        let (earlier, later) = (self.earlier.subject, self.later.subject);
        pass.report(findings, rule, later.record, (later.record.span(), ""), |site| {
            let message = format!("`{}` {relation} `{}`", later.name, earlier.name);
            let label = format!("`{}` is defined here", earlier.name);
            explain(site.diagnostic(message).label(earlier.record.span(), label))
        });
    }
}

fn hex_number(word: u128, size: usize) -> String {
    format!("0x{word:00$x}", 2 * size)
}

fn hex_bytes(word: u128, size: usize) -> String {
    word.to_le_bytes().map(|byte| format!("{byte:02x}"))[..size].join(" ")
}
