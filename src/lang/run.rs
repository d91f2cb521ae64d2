//! Reading a description: one thread parses ahead while another evaluates.
//!
//! Both threads are made here, with stacks that suit the limits, so the caller's own stack does
//! not matter.

use alloc::{format, vec, vec::Vec};
use std::{io, sync::mpsc};

use super::{
    Host, Input, Options, Outcome, Records,
    codes::LIMIT_EXCEEDED,
    eval::{Blame, Report},
    index::Index,
    limits::Limits,
    lower::Lowerer,
    store::Store,
    syntax::{self, Reading},
};
use crate::{
    diag::{Diagnostic, Sources},
    util::threads,
};

/// How far the parser may run ahead of the evaluator.
const BATCHES_AHEAD: usize = 4;

/// Reads and evaluates a description.
pub(crate) fn read(input: Input, options: &Options) -> Outcome {
    read_on(input, options, &Host::default())
}

/// The same, for some host.
pub(crate) fn read_on(input: Input, options: &Options, host: &Host) -> Outcome {
    let limits = options.limits;
    let (reading, store, mut reports, index) = match parse_and_evaluate(input, options, host) {
        Ok(results) => results,
        Err(error) => return without_threads(&error, &limits),
    };
    let Reading { sources, included, macros, directives, errors: syntax_errors } = reading;
    // Only the statements before the first syntax error have reports, so this is the text's order.
    reports.extend(syntax_errors.into_iter().map(Report::from));

    let records =
        Records::new(store, sources.clone(), macros, limits, Index { directives, ..index });
    // Only those that will be shown are completed, and the one that tells where they stopped.
    reports.truncate(limits.shown(reports.iter().map(|report| &report.diagnostic)) + 1);
    let mut diagnostics: Vec<Diagnostic> =
        reports.into_iter().map(|report| complete(report, &records)).collect();
    limits.cut_errors(&mut diagnostics);
    let is_sound = !diagnostics.iter().any(Diagnostic::is_error);
    let (records, partial_records) =
        if is_sound { (Some(records), None) } else { (None, Some(records)) };
    Outcome { sources, included, diagnostics, records, partial_records }
}

fn parse_and_evaluate(
    input: Input,
    options: &Options,
    host: &Host,
) -> io::Result<(Reading, Store, Vec<Report>, Index)> {
    // Whichever side ends first drops its half of the channel, and that stops the other.
    let (sender, batches) = mpsc::sync_channel(BATCHES_AHEAD);
    let parse = move || syntax::read(input, options, host, &mut |batch| sender.send(batch).is_ok());
    let evaluate = move || {
        let mut lowerer = Lowerer::new(options.limits, host.editor.clone());
        for batch in batches {
            if !lowerer.run(&batch) {
                break;
            }
        }
        (lowerer.eval.store, lowerer.eval.reporter.reported, lowerer.index.unwrap_or_default())
    };
    let stack_bytes = options.limits.stack_bytes();
    let ((store, reports, index), reading) =
        threads::try_join(stack_bytes, evaluate, || threads::on_new_stack(stack_bytes, parse))?;
    Ok((reading?, store, reports, index))
}

fn without_threads(error: &io::Error, limits: &Limits) -> Outcome {
    let diagnostic = Diagnostic::new(LIMIT_EXCEEDED, format!("cannot start a thread: {error}"))
        .note(format!(
            "reading takes two threads, each with {} MiB of address space for its stack",
            limits.stack_bytes() >> 20
        ))
        .help("if memory is short, lower the limit `nesting`, which sets that size");
    Outcome {
        sources: Sources::default(),
        included: Vec::new(),
        diagnostics: vec![diagnostic],
        records: None,
        partial_records: None,
    }
}

/// Adds what is costly to find: a guess at a record's name, and where the field in which an error
/// arose was set.
fn complete(report: Report, records: &Records) -> Diagnostic {
    let Report { mut diagnostic, blame, unknown_record } = report;
    if let Some(unknown) = unknown_record {
        diagnostic = unknown.add_help(diagnostic, &records.store);
    }
    let Some(Blame { path, field }) = blame else { return diagnostic };
    match records.trace_field(path, field, false) {
        Some(span) => {
            diagnostic.label(span, format!("`{}` is set here", records.store.str_of(field)))
        }
        None => diagnostic,
    }
}
