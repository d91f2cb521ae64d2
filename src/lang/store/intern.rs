//! Making values, each once.

use alloc::string::String;

use super::{DefId, Node, Store, TypeId, ValueId, flag, mask};
use crate::{
    lang::{limits::Limit, op::Op, table::Vacancy},
    util::hash::{hash_bytes, mix},
};

impl Store {
    #[inline(always)]
    pub(super) fn push(&mut self, node: Node) -> ValueId {
        let is_open = node.mask != 0 || node.flags & flag::CONCRETE == 0;
        let id = ValueId((self.nodes.len() as u32) << 1 | u32::from(is_open));
        self.nodes.push(node);
        self.first_users.push(ValueId::UNSET);
        id
    }

    #[inline(always)]
    fn insert(&mut self, vacancy: Vacancy, node: Node) -> ValueId {
        let id = self.push(node);
        self.table.fill(vacancy, id.0);
        id
    }

    #[inline(always)]
    fn leaf(&mut self, node: Node) -> ValueId {
        let hash = mix(mix(node.op as u64, node.ty.0.into()), node.number() as u64);
        let found = self.table.find(hash, |id| {
            let known = self.node(ValueId(id));
            known.op == node.op && known.ty == node.ty && known.number() == node.number()
        });
        found.map_or_else(|vacancy| self.insert(vacancy, node), ValueId)
    }

    #[inline]
    pub(in crate::lang) fn int(&mut self, value: i64) -> ValueId {
        let small = value.wrapping_add(1) as u64;
        if small < self.small_ints.len() as u64 && self.small_ints[small as usize] != ValueId::UNSET
        {
            return self.small_ints[small as usize];
        }
        self.other_int(value)
    }

    fn other_int(&mut self, value: i64) -> ValueId {
        self.steps += 4;
        let id = self.leaf(Node::leaf(Op::Int, TypeId::INT, value as u32, (value >> 32) as u32));
        if let Some(slot) = usize::try_from(value.wrapping_add(1))
            .ok()
            .and_then(|small| self.small_ints.get_mut(small))
        {
            *slot = id;
        }
        id
    }

    /// A type as the last operand of `!isa` or `!exists`, whose own type is that of their result.
    pub(in crate::lang) fn type_operand(&mut self, ty: TypeId) -> ValueId {
        self.int(ty.0.into())
    }

    pub(in crate::lang) fn variable(&mut self, name: ValueId, ty: TypeId) -> ValueId {
        let (mask, weight) = (self.variable_mask(name), self.node(name).len);
        self.leaf(Node {
            flags: flag::COMPLETE,
            mask,
            weight,
            ..Node::leaf(Op::Var, ty, name.0, 0)
        })
    }

    pub(in crate::lang) fn anonymous_name(&mut self, number: u32) -> ValueId {
        let leaf = Node::leaf(Op::Anonymous, TypeId::STRING, number, 0);
        self.push(Node { flags: flag::COMPLETE, mask: mask::ANONYMOUS, ..leaf })
    }

    pub(in crate::lang) fn def_value(&mut self, def: DefId, ty: TypeId) -> ValueId {
        self.push(Node::leaf(Op::Def, ty, def.0, 0))
    }

    /// Stands for a value of type `ty` whose evaluation met the failure of this number.
    pub(in crate::lang) fn failure(&mut self, number: usize, ty: TypeId) -> ValueId {
        let leaf = Node::leaf(Op::Failed, ty, number as u32, 0);
        self.push(Node { flags: flag::FAILED | flag::COMPLETE, ..leaf })
    }

    pub(in crate::lang) fn string(&mut self, text: &[u8]) -> ValueId {
        self.text_value(Op::Str, text)
    }

    /// `form` is `Op::Str` or `Op::Code`.
    pub(in crate::lang) fn text_value(&mut self, form: Op, text: &[u8]) -> ValueId {
        let start = self.text.len();
        self.text.extend_from_slice(text);
        self.seal_text(form, start)
    }

    /// Texts joined, which are code if any is.
    pub(in crate::lang) fn joined(&mut self, parts: &[ValueId]) -> ValueId {
        let (start, mut form) = (self.text.len(), Op::Str);
        for &part in parts {
            let node = *self.node(part);
            self.text.extend_from_within(node.start as usize..(node.start + node.len) as usize);
            form = form.max(node.op);
            if self.text.len() - start > self.bounds.size {
                break;
            }
        }
        self.seal_text(form, start)
    }

    /// The same text in the form `Op::Str` or `Op::Code`.
    #[inline]
    pub(in crate::lang) fn in_form(&mut self, form: Op, text: ValueId) -> ValueId {
        let node = *self.node(text);
        if node.op == form {
            return text;
        }
        let start = self.text.len();
        self.text.extend_from_within(node.start as usize..(node.start + node.len) as usize);
        self.seal_text(form, start)
    }

    /// The string with this text, if the description has one.
    pub(in crate::lang) fn find_string(&self, text: &[u8]) -> Option<ValueId> {
        self.find_text(Op::Str, text).ok().map(ValueId)
    }

    #[inline(always)]
    fn find_text(&self, form: Op, text: &[u8]) -> Result<u32, Vacancy> {
        let hash = hash_bytes(form as u64 * 0x1_0000_0000, text);
        self.table
            .find(hash, |id| self.op(ValueId(id)) == form && self.text_of(ValueId(id)) == text)
    }

    /// Makes a value of the bytes from `start` to the end of `self.text`.
    fn seal_text(&mut self, form: Op, start: usize) -> ValueId {
        let len = self.text.len() - start;
        self.steps += 4 + len as u64 / 8;
        if len > self.bounds.size || self.text.len() > u32::MAX as usize {
            self.note_exceeded(if len > self.bounds.size { Limit::Size } else { Limit::Memory });
            self.text.truncate(start);
            return self.seal_text(form, start);
        }
        match self.find_text(form, &self.text[start..]) {
            Ok(id) => {
                self.text.truncate(start);
                ValueId(id)
            }
            Err(vacancy) => {
                let leaf = Node::leaf(form, TypeId::STRING, start as u32, len as u32);
                let id = self.insert(vacancy, Node { weight: 0, ..leaf });
                let text = &self.text[start..];
                if !text.is_ascii() && core::str::from_utf8(text).is_err() {
                    self.loose_bytes += 3 * len;
                    self.lossy.insert(id, String::from_utf8_lossy(text).into_owned());
                }
                id
            }
        }
    }

    pub(in crate::lang) fn list(&mut self, element: TypeId, items: &[ValueId]) -> ValueId {
        let ty = self.list_type(element);
        self.compound(Op::List, ty, items)
    }

    pub(in crate::lang) fn bits(&mut self, bits: &[ValueId]) -> ValueId {
        let ty = self.bits_type(bits.len() as u32);
        self.compound(Op::Bits, ty, bits)
    }

    /// A value with operands, as it stands: nothing is folded.
    ///
    /// Most values are the only user of their newest operand, which is still in the cache. Such a
    /// value is found through that operand, and never enters the table.
    pub(in crate::lang) fn compound(
        &mut self,
        op: Op,
        ty: TypeId,
        operands: &[ValueId],
    ) -> ValueId {
        self.steps += 4 + operands.len() as u64;
        let is_it = |id: ValueId| {
            let known = self.node(id);
            let difference = |sum, (known, new): (&ValueId, &ValueId)| sum | (known.0 ^ new.0);
            known.op == op
                && known.ty == ty
                && known.len as usize == operands.len()
                && self.operands_of(id).iter().zip(operands).fold(0, difference) == 0
        };
        let newest = operands.iter().fold(0, |newest, operand| newest.max(operand.0)) as usize >> 1;
        let first_user = self.first_users[newest];
        if first_user == ValueId::UNSET {
            let id = self.new_compound(op, ty, operands);
            self.first_users[newest] = id;
            return id;
        } else if is_it(first_user) {
            return first_user;
        }
        let mut hash = u64::from(ty.0) << 32 | (operands.len() as u64) << 8 | op as u64;
        hash = hash.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let (fours, rest) = operands.as_chunks::<4>();
        let pair = |low: ValueId, high: ValueId| u64::from(high.0) << 32 | u64::from(low.0);
        for &[a, b, c, d] in fours {
            hash = mix(hash, mix(0, pair(a, b)).wrapping_add(pair(c, d)));
        }
        hash = match *rest {
            [a, b, c] => mix(mix(hash, pair(a, b)), c.0.into()),
            [a, b] => mix(hash, pair(a, b)),
            [a] => mix(hash, a.0.into()),
            _ => hash,
        };
        self.table.find(hash, |id| is_it(ValueId(id))).map(ValueId).unwrap_or_else(|vacancy| {
            let id = self.new_compound(op, ty, operands);
            self.table.fill(vacancy, id.0);
            id
        })
    }

    fn new_compound(&mut self, op: Op, ty: TypeId, operands: &[ValueId]) -> ValueId {
        let node = self.summarise(op, ty, operands);
        self.operands.extend_from_slice(operands);
        if op == Op::Instance {
            self.operands.extend([ValueId::UNSET; 2]);
        }
        self.push(node)
    }

    /// Roughly how long a value with operands is when it is printed.
    pub(in crate::lang) fn weight(&self, id: ValueId) -> usize {
        self.node(id).weight as usize
    }

    /// Where the two notes on an instance are: the def that it became, and one more than the
    /// number of the site that first wrote it. Both start as 0.
    pub(in crate::lang) fn instance_notes(&self, instance: ValueId) -> usize {
        let node = self.node(instance);
        (node.start + node.len) as usize
    }

    #[inline(always)]
    fn summarise(&mut self, op: Op, ty: TypeId, operands: &[ValueId]) -> Node {
        let (mut all, mut any, mut depth, mut weight, mut mask) = (!0, 0, 0, 2_u32, 0);
        for &operand in operands {
            let node = self.node(operand);
            all &= node.flags;
            any |= node.flags;
            depth = depth.max(node.depth);
            mask |= node.mask;
            let is_text = matches!(node.op, Op::Str | Op::Code);
            weight = weight.saturating_add(if is_text { node.len + 1 } else { node.weight });
        }
        let mut flags = any & (flag::BINDS | flag::FAILED)
            | match op {
                Op::Bits | Op::List | Op::Cond => all & (flag::CONCRETE | flag::COMPLETE),
                Op::Dag => all & flag::CONCRETE | flag::COMPLETE,
                Op::Foldl | Op::Isa | Op::Exists | Op::Instances => 0,
                _ if operands.len() == 3 && op != Op::Instance => all & flag::COMPLETE,
                _ => flag::COMPLETE,
            };
        match op {
            Op::Foreach | Op::Filter | Op::Foldl => flags |= flag::BINDS,
            Op::Cond => flags &= !flag::FAILED,
            Op::Exists | Op::Instances => mask |= mask::FINAL,
            Op::Cast if self.is_record_type(ty) && self.type_of(operands[0]) == TypeId::STRING => {
                mask |= mask::FINAL
            }
            Op::And if self.to_number(operands[0]) == Some(0) => mask |= mask::EAGER,
            Op::Or if self.to_number(operands[0]) == Some(-1) => mask |= mask::EAGER,
            Op::Bits if flags & flag::CONCRETE == 0 => {
                mask |= if mask == 0 { 0 } else { mask::BITS };
                if operands.iter().any(|&bit| !self.is_own_bit(bit)) {
                    mask |= mask::EAGER;
                }
            }
            _ => {}
        }
        let depth = depth.saturating_add(1);
        if operands.len() > self.bounds.size || weight > self.bounds.weight {
            self.note_exceeded(Limit::Size);
        } else if depth > self.bounds.concrete_depth && flags & flag::CONCRETE != 0 {
            self.note_exceeded(Limit::Nesting);
        } else if depth > self.bounds.depth {
            self.note_exceeded(Limit::Recursion);
        }
        let (start, len) = (self.operands.len() as u32, operands.len() as u32);
        Node { op, flags, depth, ty, start, len, weight, mask, stamp: 0, memo: ValueId::UNSET }
    }
}
