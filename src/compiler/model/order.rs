//! Numbering the items of a table afresh, given their ids in the new order.

use crate::util::ids::{IdVec, TableId};

/// The new id of each item, by its old one.
pub(super) fn new_ids<Old: TableId, New: TableId>(order: &[Old]) -> IdVec<Old, New> {
    let mut ids = IdVec::filled(New::from_index(0), order.len());
    for (position, &old) in order.iter().enumerate() {
        ids[old] = New::from_index(position);
    }
    ids
}

/// The table in the new order.
pub(super) fn reordered<I: TableId, T>(table: IdVec<I, T>, order: &[I]) -> IdVec<I, T> {
    debug_assert_eq!(table.len(), order.len());
    let mut items: IdVec<I, Option<T>> = table.into_iter().map(Some).collect();
    order.iter().map(|&old| items[old].take().expect("an order has each id once")).collect()
}
