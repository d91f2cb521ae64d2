//! A view of `bits` that are not all known, such as an instruction's encoding.

use super::{
    Value,
    op::Op,
    store::{Node, Store, ValueId},
};

/// Neighbouring bits that are of one kind. There is at least one.
#[derive(Clone, Copy)]
pub(crate) struct BitRun<'a> {
    pub(crate) kind: BitKind<'a>,
    pub(crate) len: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BitKind<'a> {
    /// They spell this number, and are at most 64.
    Known(u64),
    Unset,
    /// They are neighbours in a field that is not set, and the lowest has the index `first` there. A
    /// field that is one `bit` has index 0.
    Of {
        field: &'a str,
        first: usize,
        is_falling: bool,
    },
    /// They are of an expression that waits for such a field.
    Computed,
}

/// The runs of a value, lowest first.
pub(crate) struct BitRuns<'a> {
    store: &'a Store,
    node: &'a Node,
    rest: &'a [ValueId],
}

impl<'a> Value<'a> {
    /// `None` unless it is `bits`.
    pub(crate) fn as_bit_runs(self) -> Option<BitRuns<'a>> {
        let (store, node) = (&self.0.store, self.0.store.node(self.1));
        (node.op == Op::Bits).then(|| BitRuns { store, node, rest: store.operands_of(self.1) })
    }
}

impl BitRun<'_> {
    /// The same bits in the opposite order.
    #[inline]
    pub(crate) fn reversed(mut self) -> Self {
        match &mut self.kind {
            BitKind::Known(number) => *number = number.reverse_bits() >> (64 - self.len),
            BitKind::Of { first, is_falling, .. } if self.len > 1 => {
                *first = if *is_falling { *first + 1 - self.len } else { *first + self.len - 1 };
                *is_falling = !*is_falling;
            }
            _ => {}
        }
        self
    }
}

impl BitRuns<'_> {
    /// How many bits are left.
    pub(crate) fn width(&self) -> usize {
        self.rest.len()
    }
}

impl<'a> Iterator for BitRuns<'a> {
    type Item = BitRun<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<BitRun<'a>> {
        let Self { store, node, rest } = *self;
        let (mut number, mut len) = (0, 0);
        let kind = match *rest.first()? {
            ValueId::ZERO_BIT | ValueId::ONE_BIT => {
                let most = rest.len().min(u64::BITS as usize);
                while len < most && matches!(rest[len], ValueId::ZERO_BIT | ValueId::ONE_BIT) {
                    number |= u64::from(rest[len].0 == ValueId::ONE_BIT.0) << len;
                    len += 1;
                }
                BitKind::Known(number)
            }
            ValueId::UNSET => {
                len = rest.iter().take_while(|&&bit| bit == ValueId::UNSET).count();
                BitKind::Unset
            }
            lowest => {
                let (whole, first) = store.as_bit_of(lowest).unwrap_or((lowest, 0));
                let start = node.len() - rest.len();
                len = if lowest.is_open() { store.run_len(node, start) } else { 1 };
                let rising_len = len;
                while rising_len == 1
                    && len <= first as usize
                    && len < rest.len()
                    && store.as_bit_of(rest[len]) == Some((whole, first - len as u32))
                {
                    len += 1;
                }
                let (first, is_falling) = (first as usize, len > rising_len);
                match store.as_variable(whole) {
                    Some(name) => BitKind::Of { field: store.str_of(name), first, is_falling },
                    None => BitKind::Computed,
                }
            }
        };
        self.rest = &rest[len..];
        Some(BitRun { kind, len })
    }
}
