//! Which fields are declared and where, and where one word of a field's value was typed.

use alloc::vec::Vec;

use super::{leaves::Leaf, overrides::def_id};
use crate::{
    diag::Span,
    lang::{Record, Records},
};

impl Records {
    /// Whether some text is a name or a string anywhere. If not, no record has such a field.
    pub(crate) fn has_word(&self, text: &str) -> bool {
        self.store.find_string(text.as_bytes()).is_some()
    }

    /// The names of the fields of a class. A class that the description lacks has none.
    pub(crate) fn fields_of_class(&self, class: &str) -> Vec<&str> {
        let store = &self.store;
        let class = store.find_string(class.as_bytes()).and_then(|name| store.class_named(name));
        let fields = class.map_or(&[][..], |it| store.layouts.fields(store.class(it).body.layout));
        fields.iter().map(|field| store.str_of(field.name)).collect()
    }
}

impl Record<'_> {
    /// The `name = value` that declares a field, in the first class to have it or else in the def.
    pub(crate) fn locate_declaration(self, field: &str) -> Option<Span> {
        let (records, def) = (self.records(), def_id(self));
        let (store, field) = (&records.store, records.store.find_string(field.as_bytes())?);
        let mut classes =
            store.lineage(store.def(def).parents).into_iter().map(|it| store.class(it));
        let class = classes.find(|class| store.layouts.slot(class.body.layout, field).is_some());
        let site = class.map_or(records.path(def)[0], |class| class.site);
        records.with_tracer(|_| {
            let statement = records.statement(site)?;
            Some(statement.fields.iter().find(|setting| setting.name == field)?.span)
        })
    }

    /// Where a string of a field's value was typed whole, or a def was named in one of its dags,
    /// after `nth` others that are spelt alike, or else last.
    pub(crate) fn locate_word(self, field: &str, word: &str, nth: usize) -> Option<Span> {
        let records = self.records();
        let [field, word] = [field, word].map(|text| records.store.find_string(text.as_bytes()));
        let leaves = records.leaves(def_id(self), field?).into_iter();
        let spans = leaves.filter_map(|leaf| match leaf {
            Leaf::Text(text, span) | Leaf::DagPart { identifier: Some(text), span, .. } => {
                (Some(text) == word).then_some(span)
            }
            Leaf::DagPart { identifier: None, .. } => None,
        });
        spans.take(nth + 1).last()
    }
}
