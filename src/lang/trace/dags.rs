//! Finding where an argument or a `$name` of a dag was typed.

use alloc::vec::Vec;

use super::leaves::Leaf;
use crate::{
    diag::Span,
    lang::{
        Records,
        store::{DefId, ValueId},
    },
};

/// Text that may be a certain argument.
struct Candidate {
    identifier: Option<ValueId>,
    span: Span,
}

impl Records {
    /// The text of an argument of the dag in a field. `!con` and its kin move arguments about, so
    /// it is known by its name, and by how many before it have the same.
    pub(in crate::lang) fn trace_argument(
        &self,
        def: DefId,
        field: ValueId,
        index: usize,
    ) -> Option<Span> {
        let dag = self.store.as_dag(self.store.field_of(def, field)?)?;
        let (name, value) = (*dag.names.get(index)?, dag.arguments[index]);
        let mut candidates = self.candidates(def, field, name);
        let mut namesakes: Vec<usize> =
            (0..dag.names.len()).filter(|&other| dag.names[other] == name).collect();

        // With more candidates than arguments, some are in arms that were not taken. The name of
        // the record that is the argument may then tell them apart.
        let record = self.store.as_def(value).map(|def| self.store.def(def).name);
        let is_record = |candidate: &Candidate| record.is_some() && candidate.identifier == record;
        if candidates.len() > namesakes.len() && candidates.iter().any(is_record) {
            candidates.retain(is_record);
            namesakes.retain(|&other| dag.arguments[other] == value);
        }
        let earlier = namesakes.iter().filter(|&&other| other < index).count();
        candidates.get(earlier).or(candidates.last()).map(|candidate| candidate.span)
    }

    /// The outermost arguments that are written with a name, or with none if that is `?`.
    fn candidates(&self, def: DefId, field: ValueId, wanted: ValueId) -> Vec<Candidate> {
        let wanted = Some(wanted).filter(|&name| name != ValueId::UNSET);
        let candidate = |leaf| match leaf {
            Leaf::DagPart { is_outermost_argument: true, identifier, name, span } => {
                (name.map(|(name, _)| name) == wanted).then_some(Candidate { identifier, span })
            }
            // `!dag` takes the names as strings.
            Leaf::Text(text, span) if Some(text) == wanted => {
                Some(Candidate { identifier: None, span })
            }
            _ => None,
        };
        self.leaves(def, field).into_iter().filter_map(candidate).collect()
    }

    /// The `nth` use of `$name` at any depth of a field, or the last if there are fewer.
    pub(in crate::lang) fn trace_dag_name(
        &self,
        def: DefId,
        field: ValueId,
        name: &str,
        nth: usize,
    ) -> Option<Span> {
        let wanted = self.store.find_string(name.as_bytes())?;
        let uses = self.leaves(def, field).into_iter().filter_map(|leaf| match leaf {
            Leaf::DagPart { name: Some((name, span)), .. } | Leaf::Text(name, span) => {
                (name == wanted).then_some(span)
            }
            Leaf::DagPart { name: None, .. } => None,
        });
        uses.take(nth + 1).last()
    }
}
