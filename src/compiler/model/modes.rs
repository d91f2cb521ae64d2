//! Hardware modes, and the records that select a value by mode.

use alloc::format;

use super::{
    codes::{BAD_FIELD, IGNORED_INPUT},
    place::Place,
    reader::Reader,
};
use crate::{
    desc::HwMode,
    diag::Diagnostic,
    lang::Record,
    util::{hash::HashMap, ids::IdVec},
};

/// A value for each hardware mode.
pub(crate) type ByMode<T> = IdVec<HwMode, T>;

/// `DefaultMode`, and then the other modes in natural order.
pub(crate) struct Modes<'a> {
    pub(crate) names: ByMode<&'a str>,
    ids: HashMap<Record<'a>, HwMode>,
}

impl<'a> Modes<'a> {
    pub(super) fn read(reader: &Reader<'a>) -> Self {
        const DEFAULT: &str = "DefaultMode";
        // Every target has that mode, even if its prelude lacks the def.
        let mut names = ByMode::filled(DEFAULT, 1);
        let mut ids = HashMap::default();
        for def in reader.all("HwMode") {
            let id = if def.name() == DEFAULT { HwMode::DEFAULT } else { names.push(def.name()) };
            ids.insert(def, id);
        }
        Self { names, ids }
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = HwMode> + use<'a> {
        self.names.ids()
    }

    /// The same value for every mode.
    pub(super) fn each<T: Clone>(&self, value: T) -> ByMode<T> {
        ByMode::filled(value, self.names.len())
    }

    /// The def of `class` that a `HwModeSelect` gives to each mode. A mode that it does not list
    /// has that of the default mode, if there is one.
    pub(super) fn select(
        &self,
        reader: &mut Reader<'a>,
        select: Record<'a>,
        class: &str,
    ) -> ByMode<Option<Record<'a>>> {
        let errors = reader.error_count();
        let modes = reader.defs(select, "Modes", "HwMode");
        let objects = reader.defs(select, "Objects", class);
        if modes.len() != objects.len() && reader.error_count() == errors {
            let message = format!("`{}` must give one value for each mode", select.name());
            reader.reject(select, "Objects", BAD_FIELD, message);
        }
        let mut chosen = self.each(None);
        let mut repeated = None;
        for (mode, object) in modes.into_iter().zip(objects) {
            if *chosen[self.ids[&mode]].get_or_insert(object) != object {
                repeated = Some(mode);
            }
        }
        if let Some(mode) = repeated {
            let message = format!("the mode `{}` is given two values", mode.name());
            let warning = Diagnostic::new(IGNORED_INPUT, message)
                .at_saying(Place::Field("Modes").locate(select), "only its first value counts")
                .help("list each mode once");
            reader.warn(select, warning);
        }
        chosen.iter().map(|object| object.or(chosen[HwMode::DEFAULT])).collect()
    }

    /// As [`select`](Self::select), for a field that holds a `HwModeSelect` or is `?`.
    pub(super) fn select_by_field(
        &self,
        reader: &mut Reader<'a>,
        record: Record<'a>,
        field: &'static str,
        class: &str,
    ) -> ByMode<Option<Record<'a>>> {
        if reader.is_set(record, field)
            && let Some(select) = reader.def(record, field, "HwModeSelect")
        {
            return self.select(reader, select, class);
        }
        self.each(None)
    }
}
