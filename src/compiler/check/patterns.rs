//! The rules on the names in an instruction's own `Pattern`.

use alloc::{format, vec::Vec};

use super::{
    Findings, Subject,
    codes::{PATTERN_READS_OUTPUT, PATTERN_SETS_NON_OUTPUT},
};
use crate::{
    compiler::model::{DEEPEST_PATTERN, MOST_WALKED_FREELY, Memo, is_set, operator_of},
    diag::{Diagnostic, Span},
    lang::{Dag, Value},
};

/// Gives the names that the pattern mentions.
pub(super) fn check<'a>(
    subject: Subject<'a, '_>,
    findings: &mut Findings<'a, '_>,
) -> Vec<Mention<'a>> {
    let Some(dags) = subject.instr.behaviour.pattern.and_then(Value::as_list) else {
        return Vec::new();
    };
    let mut walk = Walk { mentions: Vec::with_capacity(16), ..Walk::default() };
    dags.filter_map(Value::as_dag).for_each(|dag| walk.dag(dag, false, 0));

    let signature = subject.signature;
    let (outs, ins) = signature.names.split_at(signature.num_result_names);
    let mut reported = Vec::new();
    for (position, &mention) in walk.mentions.iter().enumerate() {
        let Mention { name, is_destination } = mention;
        if is_destination == outs.contains(&name) || reported.contains(&mention) {
            continue;
        }
        reported.push(mention);
        let locate = || {
            let nth = walk.mentions[..position].iter().filter(|other| other.name == name).count();
            subject.record.locate_dag_name(subject.model.records.name("Pattern"), name, nth)
        };
        let record = subject.record;
        match signature.operand_named(name).filter(|_| !is_destination) {
            None => findings.add(record, PATTERN_SETS_NON_OUTPUT, locate, |span| {
                not_a_result(subject, name, span)
            }),
            // An input of the same name has had its error.
            Some(_) if ins.contains(&name) => {}
            Some(result) => findings.add(record, PATTERN_READS_OUTPUT, locate, |span| {
                let message = format!(
                    "the pattern of `{}` reads `${name}`, which is a result",
                    subject.instr.name
                );
                let is_written = walk.mentions.contains(&Mention { name, is_destination: true });
                let help = match is_written {
                    true => format!(
                        "to read and write it, add an input and tie it: `${name} = ${name}_in`"
                    ),
                    false => "move it to `ins`".into(),
                };
                subject
                    .declared(Diagnostic::new(PATTERN_READS_OUTPUT, message).at(span), result)
                    .help(help)
            }),
        }
    }
    walk.mentions
}

fn not_a_result(subject: Subject<'_, '_>, name: &str, span: Span) -> Diagnostic {
    let message =
        format!("the pattern of `{}` sets `${name}`, which is not a result", subject.instr.name);
    let diagnostic = Diagnostic::new(PATTERN_SETS_NON_OUTPUT, message).at(span);
    if let Some(input) = subject.signature.operand_named(name) {
        return subject.declared(diagnostic, input).help("move it to `outs`");
    }
    let names = &subject.signature.names[..subject.signature.num_result_names];
    match names {
        [] => diagnostic.help("add it to `outs`"),
        _ => subject.suggest(subject.nearby(diagnostic, name), name, names),
    }
}

/// One `$name` in a pattern.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mention<'a> {
    pub(super) name: &'a str,
    /// It is set by a `set`, bare or inside a type cast.
    is_destination: bool,
}

/// Collects the mentions, in printed order.
#[derive(Default)]
struct Walk<'a> {
    mentions: Vec<Mention<'a>>,
    dags: usize,
    seen: Memo<()>,
}

impl<'a> Walk<'a> {
    fn dag(&mut self, dag: Dag<'a>, is_destination: bool, depth: usize) {
        self.dags += 1;
        if self.dags > MOST_WALKED_FREELY {
            if depth > DEEPEST_PATTERN || self.seen.get(dag.as_value().id()).is_some() {
                return;
            }
            self.seen.set(dag.as_value().id(), ());
        }
        let is_cast = is_destination
            && operator_of(dag).is_some_and(|def| def.is_a(def.records().class("ValueType")));
        let destinations = if is_set(dag) { dag.len().saturating_sub(1) } else { 0 };
        self.mentions.extend(dag.name().map(|name| Mention { name, is_destination }));
        for (position, (value, name)) in dag.args().enumerate() {
            let is_destination = is_cast || position < destinations;
            if let Some(inner) = value.as_dag() {
                self.dag(inner, is_destination, depth + 1);
            }
            self.mentions.extend(name.map(|name| Mention { name, is_destination }));
        }
    }
}
