//! Resolving `bits`. Most of them are runs of the bits of a few other values, each of which is then
//! resolved once.

use core::ops::Range;

use super::{EvalResult, Evaluator, resolver::Resolver};
use crate::lang::{
    op::Op,
    store::{Node, Run, Store, ValueId, flag},
};

impl Evaluator {
    #[inline(never)]
    pub(super) fn resolve_bits(
        &mut self,
        id: ValueId,
        node: &Node,
        resolver: &Resolver,
    ) -> EvalResult<ValueId> {
        let Range { start: mut next, end } = self.store.runs_of(node);
        let Run { whole: mut last_whole, place, len, .. } = self.store.runs[next];
        let mut resolved = self.resolve_whole(last_whole, resolver)?;
        // A field that is set to a variable holds all of its bits, and mostly just becomes its value.
        if place == 0 && len as usize == node.len() && self.store.type_of(last_whole) == node.ty {
            if resolved == last_whole {
                return Ok(id);
            } else if self.store.type_of(resolved) == node.ty
                && (self.store.op(resolved) != Op::Bits
                    || known_bits(&self.store, resolved).is_some())
                && let Some(bits) = self.store.as_field(resolved, node.ty)
            {
                return Ok(bits);
            }
        }

        let (base, mut has_changed) = (self.stack.len(), false);
        self.stack.extend_from_slice(self.store.operands_of(id));
        while next < end {
            let Run { whole, place, start, len } = self.store.runs.as_slice()[next];
            if whole.0 != last_whole.0 {
                (last_whole, resolved) = (whole, self.resolve_whole(whole, resolver)?);
            }
            let start = base + start as usize;
            // A bit that is not taken from a value may yet become `bit{0}`.
            if resolved.0 != whole.0 || self.stack[start] == whole {
                has_changed |=
                    self.replace_run(start, start + len as usize, resolved, place, resolver);
            }
            next += 1;
        }
        let result = match has_changed {
            true => self.store.compound(Op::Bits, node.ty, &self.stack[base..]),
            false => id,
        };
        self.stack.truncate(base);
        self.spend(node.len() as u64)?;
        Ok(result)
    }

    /// Resolves a value of which a bit is taken.
    #[inline(always)]
    fn resolve_whole(&mut self, whole: ValueId, resolver: &Resolver) -> EvalResult<ValueId> {
        let node = self.store.node(whole);
        // A field's result is kept with the field, so it needs no memo.
        if resolver.keeps_unset_bits && matches!(node.op, Op::Var) {
            self.resolve_variable(whole, node.variable_name(), resolver)
        } else {
            self.resolve(whole, resolver)
        }
    }

    /// Puts the bits of a value, from a place on, on the stack from `start` to `end`. Returns whether
    /// that changes any.
    #[inline(always)]
    fn replace_run(
        &mut self,
        start: usize,
        end: usize,
        value: ValueId,
        place: u32,
        resolver: &Resolver,
    ) -> bool {
        let (stack, from) = (self.stack.as_mut_slice(), place as usize);
        if end == start + 1 && matches!(value, ValueId::ZERO_BIT | ValueId::ONE_BIT) {
            stack[start] = value;
            return true;
        } else if let Some(bits) = known_bits(&self.store, value)
            && from + end - start <= bits.len()
        {
            stack[start..end].copy_from_slice(&bits[from..from + end - start]);
            return true;
        }
        let mut has_changed = false;
        let (mut rest, mut place) = (&mut stack[start..end], place);
        while let [old, after @ ..] = rest {
            let new = self.store.bit_of(value, place);
            if new.0 != old.0 && !(resolver.keeps_unset_bits && matches!(new, ValueId::UNSET)) {
                (*old, has_changed) = (new, true);
            }
            (rest, place) = (after, place.wrapping_add(1));
        }
        has_changed
    }
}

/// The bits of a value that is `bits`, if each is 0 or 1.
#[inline(always)]
fn known_bits(store: &Store, id: ValueId) -> Option<&[ValueId]> {
    let is_known =
        !id.is_open() && matches!(store.op(id), Op::Bits) && store.has(id, flag::COMPLETE);
    if is_known { Some(store.operands_of(id)) } else { None }
}
