//! Looking for the variables that a substitution would meet and leave unresolved.
//!
//! That is not quite the same as those in its result. One that is met counts even if it then
//! folds away, and one behind a decided `!if`, `!and` or `!or` is never met
//! (instance-unknown-arguments.td).

use alloc::vec::Vec;

use super::{EvalResult, Evaluator, Owner, pass::Pass};
use crate::{
    lang::{
        op::Op,
        store::{ValueId, flag, mask},
    },
    util::hash::HashSet,
};

struct Search<'a> {
    pass: &'a Pass,
    /// The name that is looked for, or else any.
    wanted: Option<ValueId>,
    names: u32,
    /// The variables of the `!foreach` and its kin around the current value.
    bound: Vec<ValueId>,
    /// Large values in which nothing was found.
    cleared: HashSet<ValueId>,
}

impl Evaluator {
    /// Whether a value needs a variable: this one, or any.
    pub(in crate::lang) fn mentions(
        &mut self,
        id: ValueId,
        wanted: Option<ValueId>,
    ) -> EvalResult<bool> {
        if self.store.node(id).mask & mask::VARIABLES == 0 {
            return Ok(false);
        }
        let pass = self.work.pass(self.work.mark(), 0, Owner::Unfinished, false);
        self.leaves_unresolved(id, wanted, &pass)
    }

    pub(super) fn leaves_unresolved(
        &mut self,
        id: ValueId,
        wanted: Option<ValueId>,
        pass: &Pass,
    ) -> EvalResult<bool> {
        let names = wanted.map_or(mask::VARIABLES, |name| self.store.variable_mask(name));
        self.search(
            id,
            &mut Search { pass, wanted, names, bound: Vec::new(), cleared: HashSet::default() },
        )
    }

    #[inline(always)]
    fn search(&mut self, id: ValueId, search: &mut Search<'_>) -> EvalResult<bool> {
        if !id.is_open() || self.store.node(id).mask & search.names == 0 {
            return Ok(false);
        }
        self.recurse(1, |this| this.search_within(id, search))
    }

    fn search_within(&mut self, id: ValueId, search: &mut Search<'_>) -> EvalResult<bool> {
        const LARGE: usize = 256;
        let node = *self.store.node(id);
        if matches!(node.op, Op::Var | Op::Anonymous) {
            let name = self.store.as_variable(id).unwrap_or(id);
            if search.bound.contains(&name) || search.wanted.is_some_and(|wanted| wanted != name) {
                return Ok(false);
            }
            let value = self.resolve(id, search.pass)?;
            return Ok(value == id || (value.is_open() && self.mentions(value, None)?));
        }
        let is_untouched = node.mask & search.pass.mask == 0 && node.flags & flag::BINDS == 0;
        if is_untouched && search.wanted.is_none() && search.bound.is_empty() {
            return Ok(true);
        }
        let is_large = self.store.weight(id) > LARGE && search.bound.is_empty();
        if is_large && search.cleared.contains(&id) {
            return Ok(false);
        }
        self.spend(2 * u64::from(node.len))?;
        let (start, mark) = (node.start as usize, search.bound.len());
        let mut met = start..start + node.len as usize;
        while let Some(at) = met.next() {
            let operands = &self.store.operands;
            let operand = operands[at];
            match node.op {
                Op::Foldl if met.is_empty() => search.bound.extend(&operands[start + 2..start + 4]),
                Op::Foreach | Op::Filter if met.is_empty() => search.bound.push(operands[start]),
                _ => {}
            }
            if self.search(operand, search)? {
                return Ok(true);
            } else if at == start && matches!(node.op, Op::If | Op::And | Op::Or) {
                let first = self.resolve(operand, search.pass)?;
                match (node.op, self.store.to_number(first)) {
                    (Op::If, Some(0)) => met.start += 1,
                    (Op::If, Some(_)) => met.end -= 1,
                    (Op::And, Some(0)) | (Op::Or, Some(-1)) => break,
                    _ => {}
                }
            }
        }
        search.bound.truncate(mark);
        if is_large {
            search.cleared.insert(id);
        }
        Ok(false)
    }
}
