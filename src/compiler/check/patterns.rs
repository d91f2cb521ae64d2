//! The rules that hold the `$name`s in an instruction's own `Pattern` against its operands.

use alloc::{format, vec::Vec};

use super::{
    Findings,
    findings::{Site, Topic},
    rule::rules,
    subject::{Subject, guess, subjects},
};
use crate::{
    compiler::model::{
        Class, Model, Operand, SlotId,
        patterns::{Role, Usage, Visit, holds_type},
        place::Place,
    },
    diag::Diagnostic,
    lang::Record,
    util::hash::{HashMap, HashSet},
};

rules! {
    PATTERN_SETS_NON_OUTPUT = Deny("pattern-sets-non-output");
    PATTERN_READS_OUTPUT = Deny("pattern-reads-output");
    PATTERN_UNKNOWN_OPERAND = Warn("pattern-unknown-operand");
    PATTERN_TYPE_MISMATCH = Warn("pattern-type-mismatch");
}

/// One `$name` in a pattern.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Mention<'a> {
    name: &'a str,
    is_destination: bool,
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    let mut mentions = Vec::new();
    for subject in subjects(model) {
        mentions.clear();
        let mut has_mismatch = false;
        for visit in subject.visit_pattern() {
            has_mismatch |= mismatch(subject, &visit).is_some();
            let is_destination = visit.usage == Usage::Set;
            visit.tree.names().for_each(|name| mentions.push(Mention { name, is_destination }));
        }
        if mentions.iter().any(|&mention| is_misplaced(subject, mention)) {
            report_misplaced(subject, &mentions, findings);
        }
        if has_mismatch && !subject.is_generic() {
            report_mismatches(subject, findings);
        }
    }
}

/// Whether a destination is not a result, or what is read is neither an input nor a part of one.
fn is_misplaced(Subject { signature, .. }: Subject<'_, '_>, mention: Mention<'_>) -> bool {
    // Results are declared first, so if any operand of that name is one, this is.
    match signature.operand_named(mention.name) {
        Some(operand) => operand.is_output != mention.is_destination,
        None => {
            let mut parts = signature.operands.iter().flat_map(|operand| &operand.def.parts);
            mention.is_destination || !parts.any(|part| part.name == mention.name)
        }
    }
}

fn report_misplaced<'a>(
    subject: Subject<'a, '_>,
    mentions: &[Mention<'a>],
    findings: &mut Findings<'a, '_>,
) {
    let Subject { record, signature, .. } = subject;
    let mut counts: HashMap<&str, usize> = HashMap::default();
    let mut reported = HashSet::default();
    for &mention in mentions {
        let name = mention.name;
        let count = counts.entry(name).or_default();
        let place = Place::DagName("Pattern", name, *count);
        *count += 1;
        if !is_misplaced(subject, mention) || !reported.insert(mention) {
            continue;
        }
        let is_an_input_too =
            || signature.declarations(name).any(|it| !signature.operands[it.operand].is_output);
        match signature.operand_named(name) {
            Some(result) if !mention.is_destination => {
                // Two operands of one name have had their error.
                if !is_an_input_too() {
                    findings.claim(PATTERN_READS_OUTPUT, record, Topic::Results);
                    findings.report(PATTERN_READS_OUTPUT, record, place, |site| {
                        let is_also_set =
                            mentions.contains(&Mention { name, is_destination: true });
                        reads_result(subject, site, name, result, is_also_set)
                    });
                }
            }
            None if !mention.is_destination => {
                // An operand without a name has had its error, and may be this one.
                if signature.operands.iter().all(|operand| !operand.name.is_empty())
                    && findings.claim(PATTERN_UNKNOWN_OPERAND, record, Topic::Operand(name))
                {
                    findings.report(PATTERN_UNKNOWN_OPERAND, record, place, |site| {
                        reads_unknown(subject, site, name)
                    });
                }
            }
            input => {
                findings.claim(PATTERN_SETS_NON_OUTPUT, record, Topic::Operand(name));
                findings.claim(PATTERN_SETS_NON_OUTPUT, record, Topic::Results);
                findings.report(PATTERN_SETS_NON_OUTPUT, record, place, |site| {
                    sets_non_result(subject, site, name, input)
                });
            }
        }
    }
}

fn reads_result(
    subject: Subject<'_, '_>,
    site: Site<'_>,
    name: &str,
    result: &Operand<'_>,
    is_also_set: bool,
) -> Diagnostic {
    let message = format!("the pattern of `{}` reads `${name}`, which is a result", subject.name);
    let help = if is_also_set {
        format!("to read and write it, add an input and tie it: `${name} = ${name}_in`")
    } else {
        "move it to `ins`".into()
    };
    subject.with_declaration(site.diagnostic(message), result).help(help)
}

fn reads_unknown(subject: Subject<'_, '_>, site: Site<'_>, name: &str) -> Diagnostic {
    let message =
        format!("the pattern of `{}` reads `${name}`, which is not an operand", subject.name);
    let inputs = subject.operand_names(|operand| !operand.is_output);
    subject
        .with_similar(site.diagnostic(message), name)
        .note("the value would not be passed to the instruction")
        .suggest(site.typed_as(&format!("${name}")), guess(name, &inputs).as_deref())
        .or_help("add it to `ins`, or correct the name")
}

fn sets_non_result(
    subject: Subject<'_, '_>,
    site: Site<'_>,
    name: &str,
    input: Option<&Operand<'_>>,
) -> Diagnostic {
    let message =
        format!("the pattern of `{}` sets `${name}`, which is not a result", subject.name);
    let diagnostic = site.diagnostic(message);
    if let Some(input) = input {
        return subject.with_declaration(diagnostic, input).help("move it to `outs`");
    }
    let results = subject.operand_names(|operand| operand.is_output);
    if results.is_empty() {
        return diagnostic.help("add it to `outs`");
    }
    subject
        .with_similar(diagnostic, name)
        .suggest(site.typed_as(&format!("${name}")), guess(name, &results).as_deref())
        .help(subject.list_of_names(&results))
}

/// A type or a class that a pattern gives to an operand, and that the operand's class cannot have.
struct Mismatch<'a, 'm> {
    slot: SlotId,
    declared: &'m Class<'a>,
    given: Record<'a>,
}

fn mismatch<'a, 'm>(subject: Subject<'a, 'm>, visit: &Visit<'a>) -> Option<Mismatch<'a, 'm>> {
    let Subject { model, signature, .. } = subject;
    let name = visit.tree.name?;
    if visit.cast.is_none() && !matches!(visit.role, Role::ValueType(_) | Role::RegisterClass(_)) {
        return None;
    }
    let operand = signature.operand_named(name)?;
    // By far the most leaves just repeat the declaration.
    if visit.cast.is_none() && visit.tree.def() == Some(operand.def.record) {
        return None;
    }
    // A compound operand has a type of its own, even if its one part is a register.
    if operand.def.is_compound() && operand.name == name {
        return None;
    }
    let slot = signature.resolve_bare(name).ok()?;
    let classes = || subject.classes_of(slot);
    let declared = classes().next()?;
    let fits_type = |given| classes().filter_map(|it| it.record).any(|it| holds_type(it, given));
    let fits_class = |given| {
        model.registers.class(given).is_none_or(|given| classes().any(|it| it.overlaps(given)))
    };
    let given = match visit.role {
        Role::ValueType(given) if !fits_type(given) => given,
        Role::RegisterClass(given) if !fits_class(given) => given,
        _ => visit.cast.filter(|&given| !fits_type(given))?,
    };
    Some(Mismatch { slot, declared, given })
}

/// Reports the first mismatch of each operand.
fn report_mismatches<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    let (rule, record) = (PATTERN_TYPE_MISMATCH, subject.record);
    let mut counts: HashMap<&str, usize> = HashMap::default();
    let mut reported = HashSet::default();
    for visit in subject.visit_pattern() {
        let Some(name) = visit.tree.name else { continue };
        let count = counts.entry(name).or_default();
        let place = Place::DagName("Pattern", name, *count);
        *count += 1;
        if let Some(mismatch) = mismatch(subject, &visit)
            && reported.insert(mismatch.slot)
            && findings.claim(rule, record, Topic::Class(mismatch.slot))
        {
            let detail = format!("{} {}", mismatch.given.name(), mismatch.declared.name);
            findings.report_with_detail(rule, record, place, &detail, |site| {
                mistyped(subject, site, name, &mismatch)
            });
        }
    }
}

fn mistyped(
    subject: Subject<'_, '_>,
    site: Site<'_>,
    name: &str,
    mismatch: &Mismatch<'_, '_>,
) -> Diagnostic {
    let (instr, given, class) = (subject.name, mismatch.given.name(), &mismatch.declared.name);
    let declaration = subject.locate(subject.signature.operand_of(mismatch.slot).place());
    site.diagnostic(format!(
        "`${name}` of `{instr}` is in `{class}`, but its pattern says `{given}`"
    ))
    .label(declaration, "declared here")
    .note("the value would be in a register that the operand cannot name")
    .help("change one of the two to agree with the other")
}
