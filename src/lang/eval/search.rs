//! Looking for the variables that a resolver would meet and leave unresolved.
//!
//! That is not quite the same as those in its result. One that is met counts even if it then
//! folds away, and one behind a decided `!if`, `!and` or `!or` is never met
//! (instance-unknown-arguments.td).

use alloc::vec::Vec;

use super::{EvalResult, Evaluator, Owner, resolver::Resolver};
use crate::{
    lang::{
        op::Op,
        store::{MemoKey, Node, Store, ValueId, flag, mask},
    },
    util::hash::HashSet,
};

struct Search<'a> {
    resolver: &'a Resolver,
    /// The name that is looked for, or else any.
    wanted: Option<ValueId>,
    /// The mask of what is looked for.
    mask: u32,
    /// The variables of the `!foreach` and its kin around the current value.
    bound: Vec<ValueId>,
    /// Large values in which nothing was found. Shared parts would otherwise be searched once for
    /// each path to them.
    searched: HashSet<ValueId>,
}

impl Evaluator {
    /// Whether a value needs a variable: this one, or any.
    #[inline]
    pub(in crate::lang) fn mentions(
        &mut self,
        id: ValueId,
        wanted: Option<ValueId>,
    ) -> EvalResult<bool> {
        if self.store.node(id).mask & mask::VARIABLES == 0 {
            return Ok(false);
        }
        let binds_nothing =
            self.resolvers.since(self.resolvers.mark(), 0, Owner::Unfinished, false);
        self.leaves_unresolved(id, wanted, &binds_nothing)
    }

    /// Whether a resolver would meet a variable in a value, this one or any, and not replace it
    /// by something known.
    pub(super) fn leaves_unresolved(
        &mut self,
        id: ValueId,
        wanted: Option<ValueId>,
        resolver: &Resolver,
    ) -> EvalResult<bool> {
        let mask = wanted.map_or(mask::VARIABLES, |name| self.store.variable_mask(name));
        let (bound, searched) = Default::default();
        self.search(id, &mut Search { resolver, wanted, mask, bound, searched })
    }

    /// A quick way to see that a resolver, which has just been through a small value, left none of its
    /// variables unresolved. False if that takes a search.
    pub(super) fn has_closed_all_variables(&self, id: ValueId, resolver: &Resolver) -> bool {
        /// This bounds the time and the stack that it takes.
        const SMALL: u32 = 500;
        let node = self.store.node(id);
        // Near the limit on recursion, it is for the search to report that.
        node.printed_len() <= SMALL
            && self.has_room_for(usize::from(node.depth) + 1)
            && are_memoised_as_closed(&self.store, id, resolver.key, None)
    }

    #[inline(always)]
    fn search(&mut self, id: ValueId, search: &mut Search<'_>) -> EvalResult<bool> {
        if !id.is_open() || self.store.node(id).mask & search.mask == 0 {
            return Ok(false);
        }
        self.recurse(1, move |this| this.search_within(id, search))
    }

    fn search_within(&mut self, id: ValueId, search: &mut Search<'_>) -> EvalResult<bool> {
        /// A value that prints shorter than this is cheaper to search again than to remember.
        const LARGE: u32 = 256;
        let node = *self.store.node(id);
        if matches!(node.op, Op::Var | Op::Anonymous) {
            let name = self.store.as_variable(id).unwrap_or(id);
            if search.bound.contains(&name) || search.wanted.is_some_and(|wanted| wanted != name) {
                return Ok(false);
            }
            let value = self.resolve(id, search.resolver)?;
            return Ok(value == id || (value.is_open() && self.mentions(value, None)?));
        }
        // The mask says that it holds a variable, which nothing here binds or replaces.
        let is_untouched = node.mask & search.resolver.mask == 0 && node.flags & flag::BINDS == 0;
        if is_untouched && search.wanted.is_none() && search.bound.is_empty() {
            return Ok(true);
        }
        // Within an operator's body the answer depends on what is bound, so it is not kept.
        let is_remembered = node.printed_len() > LARGE && search.bound.is_empty();
        if is_remembered && search.searched.contains(&id) {
            return Ok(false);
        }
        self.spend(2 * node.len() as u64)?;
        let mark = search.bound.len();
        let is_found = self.search_operands(&node, search)?;
        search.bound.truncate(mark);
        if is_remembered && !is_found {
            search.searched.insert(id);
        }
        Ok(is_found)
    }

    /// Searches those operands that the resolver would visit.
    #[inline]
    fn search_operands(&mut self, node: &Node, search: &mut Search<'_>) -> EvalResult<bool> {
        let mut visited = 0..node.len();
        while let Some(index) = visited.next() {
            if visited.is_empty() && node.op.is_binder() {
                let names = node.op.bound_names();
                search.bound.extend(names.map(|index| self.store.operand(node, index)));
            }
            let operand = self.store.operand(node, index);
            if self.search(operand, search)? {
                return Ok(true);
            }
            if index == 0 && matches!(node.op, Op::If | Op::And | Op::Or) {
                let first = self.resolve(operand, search.resolver)?;
                match (node.op, self.store.to_number(first)) {
                    (Op::If, Some(0)) => visited = 2..3,
                    (Op::If, Some(_)) => visited = 1..2,
                    _ if self.short_circuit(node.op, first).is_some() => break,
                    _ => {}
                }
            }
        }
        Ok(false)
    }
}

/// The names that the operators around a value bind, innermost first.
struct Bound<'a>(&'a [ValueId], Option<&'a Bound<'a>>);

/// Whether each variable of an open value is bound, or has become a closed value under a key.
fn are_memoised_as_closed(
    store: &Store,
    id: ValueId,
    key: MemoKey,
    mut bound: Option<&Bound<'_>>,
) -> bool {
    let node = store.node(id);
    if node.mask & mask::VARIABLES == 0 {
        return true;
    } else if !node.op.has_operands() {
        let name = store.as_variable(id).unwrap_or(id);
        while let Some(Bound(names, outer)) = bound {
            if names.contains(&name) {
                return true;
            }
            bound = *outer;
        }
        return matches!(node.memo(key), Some(value) if !value.is_open());
    }
    let operands = store.operands_of(id);
    let (in_body, mut rest) = (Bound(&operands[node.op.bound_names()], bound), operands);
    while let [operand, after @ ..] = rest {
        let bound = if node.op.is_binder() && after.is_empty() { Some(&in_body) } else { bound };
        if operand.is_open() && !are_memoised_as_closed(store, *operand, key, bound) {
            return false;
        }
        rest = after;
    }
    true
}
