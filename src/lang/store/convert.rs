//! Converting values from one type to another (convert-numbers.td, convert-lists.td).

use alloc::{boxed::Box, vec::Vec};

use super::{Store, Type, TypeId, ValueId};
use crate::{lang::op::Op, util::ids::TableId};

/// Recent results of [`Store::as_field`]. Record after record gives its fields the same few values.
pub(super) struct RecentCasts(Box<[((ValueId, TypeId), ValueId); Self::LEN]>);

impl RecentCasts {
    const LEN: usize = 4096;

    pub(super) fn new() -> Self {
        Self(Box::new([((ValueId::UNSET, TypeId::NONE), ValueId::UNSET); Self::LEN]))
    }

    /// The one entry that a value and a type may have. A later result replaces an earlier one.
    #[inline(always)]
    fn entry(&mut self, id: ValueId, ty: TypeId) -> &mut ((ValueId, TypeId), ValueId) {
        &mut self.0[(id.index() + 97 * ty.index()) % Self::LEN]
    }
}

impl Store {
    /// The number of an `int`, a `bit`, or `bits` that are all known. Bits past the 64th wrap
    /// around, as llvm-tblgen's shifts do.
    #[inline(always)]
    pub(in crate::lang) fn to_number(&self, id: ValueId) -> Option<i64> {
        let node = self.node(id);
        match node.op {
            Op::Int | Op::Bit => Some(node.number()),
            Op::Bits => self.bits_to_number(id),
            _ => None,
        }
    }

    #[inline(never)]
    fn bits_to_number(&self, bits: ValueId) -> Option<i64> {
        let mut number = 0;
        for (place, &bit) in self.operands_of(bits).iter().enumerate() {
            match bit {
                ValueId::ZERO_BIT => {}
                ValueId::ONE_BIT => number |= 1 << (place % 64),
                _ => return None,
            }
        }
        Some(number)
    }

    /// Whether [`bit_of`](Self::bit_of) gives the value itself, and not `value{0}`.
    #[inline]
    pub(super) fn is_own_bit(&self, id: ValueId) -> bool {
        let node = self.node(id);
        match node.op {
            Op::Unset => true,
            // Before 23, llvm-tblgen prints a `{0}` after these even when they are of type `bit`.
            Op::Cond | Op::Foldl if !self.follows_23 => false,
            _ => node.ty == TypeId::BIT,
        }
    }

    /// `value{place}`.
    #[inline(always)]
    pub(in crate::lang) fn bit_of(&mut self, id: ValueId, place: u32) -> ValueId {
        let (node, index) = (self.node(id), place as usize);
        match node.op {
            Op::Bits if index < node.len() => self.operand(node, index),
            Op::Bit | Op::Unset => id,
            _ => self.bit_of_other(id, place),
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
            (Op::Bits, Type::Bit) if node.len() == 1 => Some(self.operand(&node, 0)),
            (Op::Int, Type::Bit) if matches!(node.number(), 0 | 1) => {
                Some(ValueId::bit(node.number() == 1))
            }
            (Op::Int, &Type::Bits(width)) => self.number_to_bits(node.number(), width),
            (Op::List, Type::List(_)) => self.convert_list(id, ty),
            (Op::ArmAsInt, _) if self.type_of(self.operand(&node, 0)) == ty => {
                Some(self.operand(&node, 0))
            }
            (_, Type::Bits(1)) if node.ty == TypeId::BIT => {
                Some(self.compound(Op::Bits, ty, &[id]))
            }
            _ => self.is_a(node.ty, ty).then_some(id),
        }
    }

    /// A number fits if it does as either signed or unsigned. Its sign is not extended past bit 63.
    fn number_to_bits(&mut self, number: i64, width: u32) -> Option<ValueId> {
        let fits =
            width >= 64 || number >> width == 0 || (width > 0 && number >> (width - 1) == -1);
        let bit = |place| ValueId::bit(place < 64 && number >> place & 1 != 0);
        if !fits {
            return None;
        } else if let Some(&known) = self.numbers_as_bits.get(&(number, width)) {
            return Some(known);
        }
        let bits = self.bits(&(0..width).map(bit).collect::<Vec<_>>());
        self.numbers_as_bits.insert((number, width), bits);
        self.loose_bytes += 2 * size_of::<((i64, u32), ValueId)>();
        Some(bits)
    }

    /// Converts each element. Lists nest as deeply as the input likes, so this does not recurse.
    fn convert_list(&mut self, mut list: ValueId, mut ty: TypeId) -> Option<ValueId> {
        let (mut converted, mut enclosing) = (Vec::new(), Vec::new());
        loop {
            let (node, element) = (*self.node(list), self.element_type(ty)?);
            if converted.len() < node.len() {
                self.steps += 1;
                let item = self.operand(&node, converted.len());
                let is_inner_list = self.op(item) == Op::List
                    && self.type_of(item) != element
                    && self.element_type(element).is_some();
                if is_inner_list {
                    enclosing.push((list, ty, core::mem::take(&mut converted)));
                    (list, ty) = (item, element);
                } else {
                    converted.push(self.convert(item, element)?);
                }
                continue;
            }
            // A list none of whose elements changed keeps its narrower type.
            let is_same = converted == self.operands_of(list);
            let result = if is_same { list } else { self.compound(Op::List, ty, &converted) };
            let Some(outer) = enclosing.pop() else { return Some(result) };
            (list, ty, converted) = outer;
            converted.push(result);
        }
    }

    /// The value as one of type `ty`, under a `!cast` if it may convert only later.
    #[inline]
    pub(in crate::lang) fn cast(&mut self, id: ValueId, ty: TypeId) -> Option<ValueId> {
        let from = self.type_of(id);
        if from.0 == ty.0 || matches!(id, ValueId::UNSET) || self.is_a(from, ty) {
            return Some(id);
        }
        self.convert(id, ty)
            .or_else(|| self.converts(from, ty).then(|| self.compound(Op::Cast, ty, &[id])))
    }

    /// The value as a field of type `ty` holds it: cast, and spelt bit by bit if it is `bits`.
    #[inline(always)]
    pub(in crate::lang) fn as_field(&mut self, id: ValueId, ty: TypeId) -> Option<ValueId> {
        let node = self.node(id);
        if node.ty.0 == ty.0 && (ty.is_simple() || matches!(node.op, Op::Bits | Op::List)) {
            return Some(id);
        }
        match *self.recent_casts.entry(id, ty) {
            ((known, as_type), result) if known.0 == id.0 && as_type.0 == ty.0 => Some(result),
            _ => self.as_field_uncached(id, ty),
        }
    }

    fn as_field_uncached(&mut self, id: ValueId, ty: TypeId) -> Option<ValueId> {
        let mut result = self.cast(id, ty)?;
        if let Some(width) = self.width(ty)
            && self.op(result) != Op::Bits
        {
            let bits: Vec<ValueId> = (0..width).map(|place| self.bit_of(result, place)).collect();
            result = self.compound(Op::Bits, ty, &bits);
        }
        *self.recent_casts.entry(id, ty) = ((id, ty), result);
        Some(result)
    }
}
