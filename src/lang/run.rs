//! Reading a description: one thread parses ahead while another evaluates.
//!
//! Both threads are made here, with stacks that suit the limits, so the caller's own stack does
//! not matter.

use alloc::{format, vec, vec::Vec};
use std::io;

use super::{
    Input, Options, Outcome, Records,
    codes::LIMIT_EXCEEDED,
    eval::Blame,
    limits::Limit,
    lower::Lowerer,
    store::Store,
    syntax::{self, Reading},
};
use crate::{
    diag::{Diagnostic, Sources},
    util::threads::{Queue, beside},
};

/// How many batches the parser may be ahead.
const LEAD: usize = 8;

type Reports = Vec<(Diagnostic, Option<Blame>)>;

/// Reads and evaluates a description.
pub(crate) fn read(input: Input, options: &Options) -> Outcome {
    let (Reading { sources, included, macros, errors }, store, reports) =
        match on_two_threads(input, options) {
            Ok(results) => results,
            Err(error) => {
                let diagnostic = Diagnostic::new(
                    LIMIT_EXCEEDED,
                    format!("cannot start a thread: {error}"),
                )
                .help(
                    "lower the limits `nesting` and `recursion`, which set the size of its stack",
                );
                return Outcome {
                    sources: Sources::default(),
                    included: Vec::new(),
                    diagnostics: vec![diagnostic],
                    records: None,
                };
            }
        };
    let records = Records::new(store, sources.clone(), macros, options.limits);
    let (mut diagnostics, mut count) = (Vec::new(), 0);
    for (diagnostic, blame) in
        reports.into_iter().chain(errors.into_iter().map(|error| (error, None)))
    {
        count += usize::from(diagnostic.is_error());
        if count > options.limits.get(Limit::Errors) {
            let place = diagnostic.primary.map(|label| label.span);
            diagnostics.push(
                place.into_iter().fold(options.limits.exceeded(Limit::Errors), Diagnostic::at),
            );
            break;
        }
        diagnostics.push(with_field(diagnostic, blame, &records));
    }
    Outcome { sources, included, diagnostics, records: (count == 0).then_some(records) }
}

fn on_two_threads(input: Input, options: &Options) -> io::Result<(Reading, Store, Reports)> {
    let (limits, batches) = (options.limits, Queue::new(LEAD));
    let (mut input, mut reading, mut evaluated) = (Some(input), Reading::default(), None);
    let mut evaluate = || {
        let (batches, mut lowerer) = (batches.end(), Lowerer::new(limits));
        while batches.pop().is_some_and(|batch| lowerer.run(&batch)) {}
        evaluated = Some((lowerer.eval.store, lowerer.eval.reporter.reported));
    };
    let mut started = Ok(());
    beside(limits.evaluation_stack(), &mut evaluate, &mut || {
        let batches = batches.end();
        let mut parse = || {
            let Some(input) = input.take() else { return };
            reading = syntax::read(input, options, &mut |batch| batches.push(batch));
        };
        started = beside(limits.nesting_stack(), &mut parse, &mut || {});
    })?;
    let (store, reports) = started.and_then(|()| evaluated.ok_or(io::ErrorKind::Other.into()))?;
    Ok((reading, store, reports))
}

/// Shows where the field in which an error arose was set.
fn with_field(diagnostic: Diagnostic, blame: Option<Blame>, records: &Records) -> Diagnostic {
    let Some(Blame { path, field }) = blame else { return diagnostic };
    match records.trace_field(path, field, false) {
        Some(span) => {
            diagnostic.label(span, format!("`{}` is set here", records.store.str_of(field)))
        }
        None => diagnostic,
    }
}
