//! The rules on the result of a `Pat`: the instructions that it puts in place of what it matches.

use alloc::{format, string::String, vec::Vec};

use super::{
    Findings,
    findings::{Site, Topic},
    places::{Elsewhere, Word},
    rule::rules,
    subject::Subject,
};
use crate::{
    compiler::model::{
        Instr, Model, name_list,
        patterns::{Access, Effects, Role, Selection, Visit},
    },
    desc::InstrFlag,
    diag::Diagnostic,
    lang::{ByDef, Class, Record, Value},
    util::hash::HashMap,
};

rules! {
    SELECTION_FLAG_CONFLICT = Warn("selection-flag-conflict");
    PATTERN_RESULT_OPERANDS = Warn("pattern-result-operands");
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    let instrs = Instrs::new(model);
    // This spares nearly every description a second walk over its patterns.
    let is_any_wrong = model
        .patterns
        .arities()
        .any(|(def, given)| instrs.of(def).is_some_and(|subject| !instrs.takes(subject, given)));
    for selection in model.patterns.selections() {
        if let Some(results) = model.patterns.results(selection) {
            check_access(&instrs, selection, results, findings);
            if is_any_wrong || results.as_list().is_some_and(|dags| dags.len() > 1) {
                check_arguments(&instrs, selection, results, findings);
            }
        }
    }
}

/// Finds the instructions that a result names.
struct Instrs<'a, 'm> {
    model: &'m Model<'a>,
    subjects: ByDef<&'m Instr<'a>>,
    with_defaults: Class,
}

impl<'a, 'm> Instrs<'a, 'm> {
    fn new(model: &'m Model<'a>) -> Self {
        let mut subjects = ByDef::new(model.records);
        model.instrs.all.iter().for_each(|instr| subjects.insert(instr.record, instr));
        Self { model, subjects, with_defaults: model.records.class("OperandWithDefaultOps") }
    }

    /// `None` for what is no instruction, or is one that could not be read.
    fn named_by(&self, visit: &Visit<'a>) -> Option<Subject<'a, 'm>> {
        let Role::Instruction(def) = visit.role else { return None };
        self.of(def)
    }

    fn of(&self, def: Record<'a>) -> Option<Subject<'a, 'm>> {
        Subject::of(self.model, self.subjects.get(def)?)
    }

    fn takes(&self, subject: Subject<'a, 'm>, arguments: usize) -> bool {
        let (fewest, most) = self.arity(subject);
        (fewest..=most).contains(&arguments)
    }

    /// The fewest and the most arguments. A compound operand takes one, or one for each part.
    fn arity(&self, Subject { signature, .. }: Subject<'a, 'm>) -> (usize, usize) {
        let inputs = signature.operands.iter().filter(|operand| !operand.is_output);
        let fewest = inputs.filter(|input| !input.def.record.is_a(self.with_defaults)).count();
        (fewest, if signature.is_variadic() { usize::MAX } else { signature.inputs().len() })
    }
}

fn check_access<'a>(
    instrs: &Instrs<'a, '_>,
    selection: &Selection<'a>,
    results: Value<'a>,
    findings: &mut Findings<'a, '_>,
) {
    // As in LLVM, what also stores need not be marked as a load: it stays in order anyway.
    let Access { field, flag, verb, risk, .. } = match selection.effects {
        effects if effects.has(Effects::STORE) => Access::STORE,
        effects if effects.has(Effects::LOAD) => Access::LOAD,
        _ => return,
    };
    // An intrinsic with side effects counts as an access only for want of better knowledge.
    let is_vague = selection.effects.has(Effects::OTHER);
    let covers = |instr: &Instr<'_>| {
        instr.has(flag) || (is_vague && instr.has(InstrFlag::UnmodeledSideEffects))
    };
    let mut outermost = None;
    for visit in instrs.model.patterns.visit_with_fragments(results) {
        match instrs.named_by(&visit) {
            Some(subject) if covers(subject.instr) => return,
            Some(subject) if !subject.is_generic() => outermost = outermost.or(Some(subject)),
            // It may have the flag.
            None if matches!(visit.role, Role::Instruction(_)) => return,
            _ => {}
        }
    }
    let Some(Subject { name, record, .. }) = outermost else { return };
    if findings.claim(SELECTION_FLAG_CONFLICT, record, Topic::Flag(field)) {
        findings.report_with_detail(SELECTION_FLAG_CONFLICT, record, selection, field, |site| {
            let message = format!("this pattern {verb} memory, but `{name}` lacks `{field}`");
            let diagnostic = site.diagnostic(message).label(record.span(), "it selects this");
            let help = format!("set `{field}` to 1, or select another instruction");
            selection.def.with_origin(diagnostic).note(risk).help(help)
        });
    }
}

fn check_arguments<'a>(
    instrs: &Instrs<'a, '_>,
    selection: &Selection<'a>,
    results: Value<'a>,
    findings: &mut Findings<'a, '_>,
) {
    let uses = || {
        let visits = instrs.model.patterns.visit_with_fragments(results);
        visits.filter_map(|visit| Some((visit, instrs.named_by(&visit)?)))
    };
    let is_wrong = |(visit, subject): (Visit<'a>, _)| {
        !visit.tree.is_leaf() && !instrs.takes(subject, visit.tree.arity())
    };
    if !uses().any(is_wrong) {
        return;
    }
    let mut counts: HashMap<(usize, &str), usize> = HashMap::default();
    for (visit, subject) in uses() {
        let (owner, field) = match visit.fragment {
            Some(fragment) => (fragment, "Fragments"),
            None => (selection.def, "ResultInstrs"),
        };
        let count = counts.entry((owner.index(), subject.name)).or_default();
        let place = Elsewhere(owner, Word { field, text: subject.name, nth: *count });
        *count += 1;
        // An input that was put among the results makes every use look too long.
        if is_wrong((visit, subject))
            && findings.claim(PATTERN_RESULT_OPERANDS, subject.record, Topic::Results)
        {
            findings.report(PATTERN_RESULT_OPERANDS, subject.record, place, |site| {
                owner.with_origin(wrong_count(
                    subject,
                    site,
                    visit.tree.arity(),
                    instrs.arity(subject),
                ))
            });
        }
    }
}

fn wrong_count(
    subject: Subject<'_, '_>,
    site: Site<'_>,
    given: usize,
    (fewest, most): (usize, usize),
) -> Diagnostic {
    let (bound, wanted, risk) = match given < fewest {
        true => ("at least ", fewest, "the selected instruction would lack an operand"),
        false => ("at most ", most, "the selected instruction has no operand for the rest"),
    };
    let bound = if fewest == most { "" } else { bound };
    let noun = if wanted == 1 { "argument" } else { "arguments" };
    let inputs = subject.signature.operands.iter().filter(|operand| !operand.is_output);
    let inputs: Vec<String> = inputs.map(|input| format!("${}", input.name)).collect();
    let help = match inputs[..] {
        [] => "give it none, since it has no inputs".into(),
        _ => format!("give one for each of its inputs: {}", name_list(inputs)),
    };
    let name = subject.name;
    site.diagnostic(format!("`{name}` takes {bound}{wanted} {noun}, but is given {given}"))
        .label(subject.record.span(), "it is defined here")
        .note(risk)
        .help(help)
}
