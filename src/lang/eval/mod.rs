//! The evaluator: resolving, folding, and the making of records. It has never heard of syntax.
//!
//! To *resolve* a value is to replace some of its variables. To *fold* an operator is to work out
//! its result, which happens as soon as its operands allow.
//!
//! Evaluation is staged. A value is folded as far as it can be when it is read. Inheriting
//! resolves template arguments, a `defm` or a loop resolves its own variables, and *finishing* a
//! def resolves references to fields. The order is visible, in printed classes and in the
//! numbers of anonymous records, so each stage is made cheap rather than skipped.

use alloc::{format, string::String, sync::Arc, vec::Vec};

use super::{
    Editor, Limits,
    limits::Limit,
    output::brief,
    store::{ClassId, DefId, Store, ValueId},
};
use crate::util::{hash::HashMap, threads::StackEnd};

mod budget;
mod checks;
mod expand;
mod finish;
mod fold;
mod fold_binders;
mod fold_dags;
mod fold_lists;
mod fold_records;
mod fold_text;
mod inherit;
mod instance;
mod poison;
mod program;
mod program_run;
mod regex;
mod reporter;
mod resolve;
mod resolve_bits;
mod resolver;
mod search;

pub(super) use self::{
    expand::{Entry, Expansion, Loop},
    finish::{Defset, Draft},
    reporter::{Blame, EvalResult, Raised, Report, Reporter},
};

/// The record for whose sake a value is being evaluated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    None,
    /// A class, or a def that is not yet being finished.
    Unfinished,
    Finishing(DefId),
}

pub(super) struct Evaluator {
    pub(super) store: Store,
    pub(super) limits: Limits,
    pub(super) reporter: Reporter,
    /// It is asked now and then whether to go on.
    editor: Option<Arc<dyn Editor>>,
    pub(super) defsets: Vec<Defset>,
    /// Bytes of the unfinished records that loops and multiclasses hold.
    pub(super) held_bytes: usize,

    /// The operands of the values that are being built. After an error, whoever goes on cuts it
    /// back.
    pub(super) stack: Vec<ValueId>,
    /// The room that finished drafts had for their values, to be used again.
    spare_values: Vec<Vec<ValueId>>,
    resolvers: resolver::Resolvers,
    poisoned: poison::Poisoned,
    /// How much deeper the limit on recursion lets evaluation go.
    levels_left: usize,
    stack_end: StackEnd,
    next_anonymous: u32,
    records_made: usize,
    recent_iterations: fold_binders::RecentIterations,
    programs: program_run::Programs,
    /// By the text of their patterns.
    regexes: HashMap<ValueId, Arc<regex::Regex>>,
    instances: HashMap<ClassId, fold_records::Instances>,
}

impl Evaluator {
    /// An evaluator for use on this thread.
    pub(super) fn new(limits: Limits, editor: Option<Arc<dyn Editor>>) -> Self {
        Self {
            store: Store::new(&limits),
            limits,
            reporter: Reporter::default(),
            editor,
            defsets: Vec::new(),
            held_bytes: 0,
            stack: Vec::new(),
            spare_values: Vec::new(),
            resolvers: resolver::Resolvers::default(),
            poisoned: poison::Poisoned::default(),
            levels_left: limits.get(Limit::Recursion),
            stack_end: StackEnd::of_this_thread(),
            next_anonymous: 0,
            records_made: 0,
            recent_iterations: fold_binders::RecentIterations::new(),
            programs: HashMap::default(),
            regexes: HashMap::default(),
            instances: HashMap::default(),
        }
    }

    /// Takes the next number, whether or not a record ever gets it (anonymous-numbering.td).
    pub(super) fn new_anonymous_name(&mut self) -> ValueId {
        self.next_anonymous += 1;
        self.store.anonymous_name(self.next_anonymous - 1)
    }

    /// The same for a name that can no longer change.
    fn new_anonymous_text(&mut self) -> ValueId {
        self.next_anonymous += 1;
        self.store.anonymous_text(self.next_anonymous - 1)
    }

    /// A value for a message, cut short if it is long.
    pub(super) fn show(&self, id: ValueId) -> String {
        brief(&self.store, id)
    }

    /// A name for a message, which may not have been resolved.
    pub(super) fn show_name(&self, name: ValueId) -> String {
        if self.store.is_text(name) { self.store.str_of(name).into() } else { self.show(name) }
    }

    /// A value and its type, for a message.
    pub(super) fn show_typed(&self, id: ValueId) -> String {
        if id == ValueId::UNSET {
            return "`?`".into();
        }
        format!("`{}` of type `{}`", self.show(id), self.store.type_name(self.store.type_of(id)))
    }
}
