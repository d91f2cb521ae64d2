//! Positions within a function. Unlike a [`Block`](super::Block) or a [`VirtReg`](super::VirtReg),
//! whose numbers the user chooses, they are dense and can index a table.

use crate::util::ids::{TableId, table_ids};

table_ids! {
    /// A block's position in the layout.
    pub(crate) struct BlockIndex;
    /// An instruction's position in its block.
    pub(crate) struct InstIndex;
    /// A position in a list of operands, memory operands, successors, live-ins or call sites.
    pub(crate) struct ListIndex;
}

impl BlockIndex {
    pub(crate) const ENTRY: Self = Self(0);
}

/// As `enumerate`, with typed positions.
#[inline]
pub(crate) fn with_ids<I: TableId, T>(
    items: impl IntoIterator<Item = T>,
) -> impl Iterator<Item = (I, T)> {
    items.into_iter().enumerate().map(|(index, item)| (I::from_index(index), item))
}
