//! A view of `bits` that are not all known, such as an instruction's encoding.

use super::{
    Value,
    op::Op,
    store::{Run, Store, ValueId},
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
    rest: &'a [ValueId],
    /// The store's runs among those bits, which only rise.
    open: &'a [Run],
}

impl<'a> Value<'a> {
    /// `None` unless it is `bits`.
    pub(crate) fn as_bit_runs(self) -> Option<BitRuns<'a>> {
        let (store, node) = (&self.0.store, self.0.store.node(self.1));
        (node.op == Op::Bits).then(|| {
            let open = if self.1.is_open() { &store.runs[store.runs_of(node)] } else { &[] };
            BitRuns { store, rest: store.operands_of(self.1), open }
        })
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
        let Self { store, rest, open } = *self;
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
            lowest if !lowest.is_open() => {
                len = 1;
                BitKind::Computed
            }
            _ => {
                let Run { whole, place: first, len: rising_len, start } = open[0];
                // Bits that fall are a run each.
                let mut count = 1;
                while rising_len == 1
                    && let Some(next) = open.get(count)
                    && (next.whole, next.len, next.start) == (whole, 1, start + count as u32)
                    && first.checked_sub(count as u32) == Some(next.place)
                {
                    count += 1;
                }
                (len, self.open) = (count.max(rising_len as usize), &open[count..]);
                let (first, is_falling) = (first as usize, count > 1);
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
