//! Finding a field by name.

use alloc::format;

use super::{EvalResult, Evaluator, Raised};
use crate::{
    diag::{Diagnostic, nearest},
    lang::{
        codes::UNKNOWN_FIELD,
        store::{Layout, ValueId},
    },
};

impl Evaluator {
    #[inline]
    pub(in crate::lang) fn slot(&mut self, layout: Layout, name: ValueId) -> EvalResult<usize> {
        let slot = self.store.layouts.slot(layout, name);
        slot.ok_or_else(|| self.no_such_field("this record", &[layout], name))
    }

    /// `owner` has the fields of these layouts.
    #[cold]
    pub(in crate::lang) fn no_such_field(
        &mut self,
        owner: &str,
        layouts: &[Layout],
        name: ValueId,
    ) -> Raised {
        let (store, name) = (&self.store, self.store.str_of(name));
        let fields = layouts.iter().flat_map(|&layout| store.layouts.fields(layout));
        let meant = nearest(name, fields.map(|field| store.str_of(field.name)));
        let diagnostic = Diagnostic::new(UNKNOWN_FIELD, format!("{owner} has no field `{name}`"));
        self.reporter.raise(diagnostic.suggest(None, meant))
    }
}
