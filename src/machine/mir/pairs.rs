//! The functions of two files, from before and after register allocation, paired by their names.

use alloc::{format, vec::Vec};

use super::{MirFile, codes, diagnostic, function::MirFunction};
use crate::{
    diag::{Diagnostic, Span, printable},
    machine::verify::{Check, Verifier},
    util::hash::{HashMap, HashSet},
};

impl MirFile<'_> {
    /// What the allocation checker finds in this file. `before` was read without an error.
    pub(crate) fn allocation_errors(
        &self,
        before: &Self,
        verifier: &Verifier<'_>,
    ) -> Vec<Diagnostic> {
        let mismatch = |function: &MirFunction<'_>, how: &str| {
            let message = format!("`{}` {how}", printable(&function.name, 400));
            Diagnostic::new(codes::of(Check::AllocationMismatch), message)
        };
        // Of several dumps of one function, the last is the nearest to its allocation.
        let originals: HashMap<&str, _> =
            before.contents.functions.iter().map(|function| (&*function.name, function)).collect();
        let mut errors = Vec::new();
        self.for_each_function(verifier, |verifier, after| {
            let Some(&before) = originals.get(&*after.name) else {
                return errors
                    .push(mismatch(after, "is not in the file from before").at(after.span));
            };
            let faults =
                verifier.allocation_faults((&before.outline, before), (&after.outline, after));
            // The usual checks have reported what is fatal.
            let faults = faults.into_iter().filter(|fault| !fault.check.is_fatal());
            errors.extend(faults.map(|fault| diagnostic(after, fault)));
        });

        // A function that could not be read is not among the contents, and has its own error.
        if !self.report.has_errors() {
            let mut names: HashSet<&str> =
                self.contents.functions.iter().map(|it| &*it.name).collect();
            for lost in before.contents.functions.iter().filter(|it| names.insert(&it.name)) {
                errors.push(mismatch(lost, "is only in the file from before").at(Span::default()));
            }
        }
        errors
    }
}
