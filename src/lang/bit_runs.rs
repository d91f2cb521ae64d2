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
    /// They are those of a field that is not set, from this index up. A field that is one `bit` has
    /// index 0.
    Of(&'a str, usize),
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

impl<'a> Iterator for BitRuns<'a> {
    type Item = BitRun<'a>;

    #[inline]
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
            first => {
                len =
                    if first.is_open() { store.run_len(node, node.len() - rest.len()) } else { 1 };
                let (whole, index) = store.as_bit_of(first).unwrap_or((first, 0));
                let name = store.as_variable(whole).map(|name| store.str_of(name));
                name.map_or(BitKind::Computed, |name| BitKind::Of(name, index as usize))
            }
        };
        self.rest = &rest[len..];
        Some(BitRun { kind, len })
    }
}
