//! Resolving `bits`. Most of them are runs of the bits of a few other values, each of which is then
//! resolved once.

use super::{EvalResult, Evaluator, resolver::Resolver};
use crate::lang::{
    op::Op,
    store::{Store, ValueId, flag, next_open},
};

impl Evaluator {
    #[inline(never)]
    pub(super) fn resolve_bits(&mut self, id: ValueId, resolver: &Resolver) -> EvalResult<ValueId> {
        let node = *self.store.node(id);
        let (mut last_whole, mut resolved) = (ValueId::UNSET, ValueId::UNSET);
        // A field that is set to a variable holds all of its bits, and mostly just becomes its value.
        if let Some((whole, 0)) = self.store.as_bit_of(self.store.operand(&node, 0))
            && self.store.run_len(&node, 0) == node.len()
            && self.store.type_of(whole) == node.ty
        {
            (last_whole, resolved) = (whole, self.resolve_whole(whole, resolver)?);
            if resolved == whole {
                return Ok(id);
            } else if self.store.type_of(resolved) == node.ty
                && (self.store.op(resolved) != Op::Bits
                    || known_bits(&self.store, resolved).is_some())
                && let Some(bits) = self.store.as_field(resolved, node.ty)
            {
                return Ok(bits);
            }
        }

        let base = self.stack.len();
        self.stack.extend_from_slice(self.store.operands_of(id));
        let (mut has_changed, mut next) = (false, base);
        while let Some((at, old)) = next_open(&self.stack, &mut next) {
            let (whole, place) = self.store.as_bit_of(old).unwrap_or((old, 0));
            if whole != last_whole {
                (last_whole, resolved) = (whole, self.resolve_whole(whole, resolver)?);
            }
            next = at + self.store.run_len(&node, at - base);
            if resolved != whole || whole == old {
                has_changed |= self.replace_run(at, next, resolved, place, resolver);
            }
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
        // A field's result is kept with the field, so it needs no memo.
        if resolver.keeps_unset_bits && self.store.op(whole) == Op::Var {
            self.resolve_variable(whole, resolver)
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
        if let Some(bits) = known_bits(&self.store, value)
            && from + end - start <= bits.len()
        {
            stack[start..end].copy_from_slice(&bits[from..from + end - start]);
            return true;
        }
        let mut has_changed = false;
        let (mut rest, mut place) = (&mut stack[start..end], place);
        while let [old, after @ ..] = rest {
            let new = match value {
                ValueId::ZERO_BIT | ValueId::ONE_BIT => value,
                _ => self.store.bit_of(value, place),
            };
            if new != *old && (new != ValueId::UNSET || !resolver.keeps_unset_bits) {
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
