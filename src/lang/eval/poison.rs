//! The names that a mistake has left undefined. Using one fails without a further message.

use alloc::vec::Vec;

use super::Evaluator;
use crate::{
    lang::{op::Op, store::ValueId},
    util::hash::HashSet,
};

#[derive(Default)]
pub(super) struct Poisoned {
    names: HashSet<ValueId>,
    /// A failed `defm` or pasted name is known only by a part of the names that it would have made.
    parts: HashSet<ValueId>,
    /// Rising, each once.
    part_lens: Vec<usize>,
}

impl Evaluator {
    /// Notes that a mistake has left a name undefined, or else all names that contain it.
    #[cold]
    pub(in crate::lang) fn poison_name(&mut self, name: ValueId, is_whole: bool) {
        let name = self.store.in_form(Op::Str, name);
        if is_whole {
            self.poisoned.names.insert(name);
        } else {
            self.poisoned.parts.insert(name);
            let len = self.store.text_of(name).len();
            if let Err(at) = self.poisoned.part_lens.binary_search(&len) {
                self.poisoned.part_lens.insert(at, len);
            }
        }
    }

    /// Whether an earlier mistake explains why a name is not defined.
    #[cold]
    pub(in crate::lang) fn is_poisoned(&mut self, name: ValueId) -> bool {
        let name = self.store.in_form(Op::Str, name);
        let (store, Poisoned { names, parts, part_lens }) = (&self.store, &self.poisoned);
        if names.contains(&name) {
            return true;
        }
        // One broken class can poison thousands of names, so for a name of any usual length it is
        // its own pieces that are looked up.
        let text = store.text_of(name);
        let (is_poisoned, searches) = if parts.len() <= text.len() {
            let text = store.str_of(name);
            (parts.iter().any(|&part| text.contains(store.str_of(part))), parts.len())
        } else {
            let is_part = |piece| store.find_string(piece).is_some_and(|id| parts.contains(&id));
            let has_part = |&len: &usize| len == 0 || text.windows(len).any(is_part);
            let lens = &part_lens[..part_lens.partition_point(|&len| len <= text.len())];
            (lens.iter().any(has_part), lens.len())
        };
        self.store.steps += (searches * text.len()) as u64;
        is_poisoned
    }
}
