//! Hardware modes, and the records that select a value by mode.

use alloc::{format, vec, vec::Vec};

use super::{codes::BAD_FIELD, reader::Reader};
use crate::lang::Record;

/// The hardware modes. Mode 0 is the default one.
pub(crate) struct Modes<'a> {
    others: Vec<Record<'a>>,
}

impl<'a> Modes<'a> {
    const DEFAULT: &'static str = "DefaultMode";

    pub(super) fn read(reader: &Reader<'a>) -> Self {
        let mut others = reader.all("HwMode");
        others.retain(|mode| mode.name() != Self::DEFAULT);
        Self { others }
    }

    pub(crate) fn count(&self) -> usize {
        self.others.len() + 1
    }

    pub(crate) fn name(&self, mode: usize) -> &'a str {
        mode.checked_sub(1).map_or(Self::DEFAULT, |other| self.others[other].name())
    }

    /// The def of `class` that a `HwModeSelect` gives to each mode. A mode that it does not list
    /// has that of the default mode, if there is one.
    pub(super) fn select(
        &self,
        reader: &mut Reader<'a>,
        select: Record<'a>,
        class: &str,
    ) -> Vec<Option<Record<'a>>> {
        let modes = reader.defs(select, "Modes", "HwMode");
        let objects = reader.defs(select, "Objects", class);
        if modes.len() != objects.len() {
            let message = format!("`{}` must give one value for each mode", select.name());
            reader.reject(select, "Objects", BAD_FIELD, message);
        }
        let mut chosen = vec![None; self.count()];
        for (mode, object) in modes.into_iter().zip(objects) {
            let mode = self.others.iter().position(|&other| other == mode).map_or(0, |at| at + 1);
            chosen[mode].get_or_insert(object);
        }
        chosen.iter().map(|object| object.or(chosen[0])).collect()
    }

    /// As [`select`](Self::select), for a field that holds a `HwModeSelect` or is `?`.
    pub(super) fn select_by_field(
        &self,
        reader: &mut Reader<'a>,
        record: Record<'a>,
        field: &'static str,
        class: &str,
    ) -> Vec<Option<Record<'a>>> {
        let select =
            reader.is_set(record, field).then(|| reader.def(record, field, "HwModeSelect"));
        match select.flatten() {
            Some(select) => self.select(reader, select, class),
            None => vec![None; self.count()],
        }
    }
}
