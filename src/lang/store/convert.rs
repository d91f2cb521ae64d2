//! Converting values from one type to another.

use alloc::vec::Vec;

use super::{Store, Type, TypeId, ValueId};
use crate::lang::op::Op;

impl Store {
    /// The number of an `int`, a `bit`, or `bits` that are all known. Bits past the 64th wrap
    /// around.
    #[inline]
    pub(in crate::lang) fn to_number(&self, id: ValueId) -> Option<i64> {
        let node = self.node(id);
        match node.op {
            Op::Int | Op::Bit => Some(node.number()),
            Op::Bits => {
                self.operands_of(id).iter().enumerate().try_fold(0, |number, (place, &bit)| {
                    match bit {
                        ValueId::ZERO_BIT => Some(number),
                        ValueId::ONE_BIT => Some(number | 1 << (place % 64)),
                        _ => None,
                    }
                })
            }
            _ => None,
        }
    }

    /// Whether [`bit_of`](Self::bit_of) gives the value itself.
    #[inline]
    pub(super) fn is_own_bit(&self, id: ValueId) -> bool {
        let node = self.node(id);
        match node.op {
            Op::Unset => true,
            Op::Cond | Op::Foldl | Op::Isa | Op::Exists | Op::Instances => false,
            _ => node.ty == TypeId::BIT,
        }
    }

    /// `value{place}`.
    #[inline(always)]
    pub(in crate::lang) fn bit_of(&mut self, id: ValueId, place: u32) -> ValueId {
        let node = self.node(id);
        if node.op == Op::Bits && place < node.len {
            self.operands[(node.start + place) as usize]
        } else {
            self.bit_of_other(id, place)
        }
    }

    fn bit_of_other(&mut self, id: ValueId, place: u32) -> ValueId {
        match self.as_int(id) {
            Some(number) => ValueId::bit(number >> (place % 64) & 1 != 0),
            None if self.is_own_bit(id) => id,
            None => {
                let place = self.int(place.into());
                self.compound(Op::BitOf, TypeId::BIT, &[id, place])
            }
        }
    }

    /// The value as one of type `ty`, if it can be that now.
    pub(in crate::lang) fn convert(&mut self, id: ValueId, ty: TypeId) -> Option<ValueId> {
        let node = *self.node(id);
        if node.ty == ty || node.op == Op::Unset {
            return Some(id);
        }
        match (node.op, self.type_data(ty)) {
            (Op::Bit | Op::Bits, Type::Int) => Some(self.int(self.to_number(id)?)),
            (Op::Bits, Type::Bit) if node.len == 1 => Some(self.operands_of(id)[0]),
            (Op::Int, Type::Bit) if matches!(node.number(), 0 | 1) => {
                Some(ValueId::bit(node.number() == 1))
            }
            (Op::Int, &Type::Bits(width)) => {
                let number = node.number();
                let fits = width >= 64
                    || number >> width == 0
                    || (width > 0 && number >> (width - 1) == -1);
                let bit = |place| ValueId::bit(place < 64 && number >> place & 1 != 0);
                fits.then(|| self.compound(Op::Bits, ty, &(0..width).map(bit).collect::<Vec<_>>()))
            }
            (Op::List, &Type::List(element)) => {
                let mut items = self.operands_of(id).to_vec();
                self.steps += items.len() as u64;
                for item in &mut items {
                    *item = self.convert(*item, element)?;
                }
                Some(if items == self.operands_of(id) {
                    id
                } else {
                    self.compound(Op::List, ty, &items)
                })
            }
            (_, Type::Bits(1)) if node.ty == TypeId::BIT => {
                Some(self.compound(Op::Bits, ty, &[id]))
            }
            _ => self.is_a(node.ty, ty).then_some(id),
        }
    }

    /// The value as one of type `ty`, under a `!cast` if it may convert only later.
    #[inline]
    pub(in crate::lang) fn cast(&mut self, id: ValueId, ty: TypeId) -> Option<ValueId> {
        let from = self.type_of(id);
        if from == ty || id == ValueId::UNSET || self.is_a(from, ty) {
            return Some(id);
        }
        self.convert(id, ty)
            .or_else(|| self.converts(from, ty).then(|| self.compound(Op::Cast, ty, &[id])))
    }

    /// The value as a field of type `ty` holds it: cast, and spelt bit by bit if it is `bits`.
    #[inline(always)]
    pub(in crate::lang) fn as_field(&mut self, id: ValueId, ty: TypeId) -> Option<ValueId> {
        let node = self.node(id);
        if node.ty == ty && (ty.0 <= TypeId::DAG.0 || node.op == Op::Bits || node.op == Op::List) {
            return Some(id);
        }
        let slot = (id.0.wrapping_add(ty.0 << 20).wrapping_mul(0x9E37_79B9) >> 20) as usize;
        match self.casts[slot] {
            (from, to, result) if from == id && to == ty => Some(result),
            _ => self.as_field_afresh(id, ty, slot),
        }
    }

    fn as_field_afresh(&mut self, id: ValueId, ty: TypeId, slot: usize) -> Option<ValueId> {
        let mut result = self.cast(id, ty)?;
        if let Some(width) = self.width(ty).filter(|_| self.op(result) != Op::Bits) {
            let bits: Vec<ValueId> = (0..width).map(|place| self.bit_of(result, place)).collect();
            result = self.compound(Op::Bits, ty, &bits);
        }
        self.casts[slot] = (id, ty, result);
        Some(result)
    }
}
