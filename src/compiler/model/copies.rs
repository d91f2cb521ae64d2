//! Finding whether what was just appended to a table is there already, so that it is stored once.

use core::{hash::Hash, ops::Range};

use crate::util::hash::{HashMap, hash_of};

/// Where some items were first written, and what refers to them: by their hash or, if others have that,
/// by the next.
pub(super) type Known<Id> = HashMap<u64, (Range<u32>, Id)>;

/// What refers to an earlier copy of the items from `start` on. Without one, `id` is to refer to these.
pub(super) fn earlier_copy<T: Hash + Eq, Id: Copy>(
    known: &mut Known<Id>,
    all: &[T],
    start: usize,
    id: Id,
) -> Option<Id> {
    let (mut key, own) = (hash_of(&all[start..]), start as u32..all.len() as u32);
    loop {
        let (first, first_id) = known.entry(key).or_insert((own.clone(), id));
        if *first == own {
            return None;
        } else if all[first.start as usize..first.end as usize] == all[start..] {
            return Some(*first_id);
        }
        key = key.wrapping_add(1);
    }
}

#[cfg(test)]
mod tests {
    use super::{Known, earlier_copy, hash_of};

    #[test]
    fn items_with_one_hash_stay_apart() {
        let all = [1_u32, 2, 2];
        // The first item is entered as if it had the hash of the others.
        let known = &mut Known::from_iter([(hash_of(&all[2..]), (0..1, 'a'))]);
        assert_eq!(earlier_copy(known, &all[..2], 1, 'b'), None);
        assert_eq!(earlier_copy(known, &all, 2, 'c'), Some('b'));
    }
}
