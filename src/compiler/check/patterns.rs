//! The rules on the names in an instruction's own `Pattern`.

use alloc::format;

use super::{
    Findings,
    findings::Site,
    mentions::{Mention, MentionFinder},
    rule::rules,
    subject::{Subject, guess, subjects},
};
use crate::{
    compiler::model::{Model, Operand, place::Place},
    diag::Diagnostic,
    util::hash::{HashMap, HashSet},
};

rules! {
    PATTERN_SETS_NON_OUTPUT = Deny("pattern-sets-non-output");
    PATTERN_READS_OUTPUT = Deny("pattern-reads-output");
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    let mut finder = MentionFinder::new(model.records);
    for subject in subjects(model) {
        let mentions = finder.mentions(subject.instr);
        if mentions.iter().any(|&mention| is_misplaced(subject, mention)) {
            report_misplaced(subject, mentions, findings);
        }
    }
}

/// Whether a destination is not a result, or a result is not a destination.
fn is_misplaced(subject: Subject<'_, '_>, mention: Mention<'_>) -> bool {
    // Results are declared first, so if any operand of that name is one, this is.
    let is_result = subject.signature.operand_named(mention.name).is_some_and(|it| it.is_output);
    mention.is_destination != is_result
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
                    findings.report(PATTERN_READS_OUTPUT, record, place, |site| {
                        let is_also_set =
                            mentions.contains(&Mention { name, is_destination: true });
                        reads_result(subject, site, name, result, is_also_set)
                    });
                }
            }
            input => findings.report(PATTERN_SETS_NON_OUTPUT, record, place, |site| {
                sets_non_result(subject, site, name, input)
            }),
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
