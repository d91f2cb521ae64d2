//! Finding the name that the user meant.

use alloc::vec::Vec;

/// The candidate most like `wanted`, if one is close enough to be a likely slip of the hand.
/// The answer does not depend on the order of the candidates.
pub(crate) fn nearest<'a>(
    wanted: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let mut candidates = candidates.into_iter();
    nearest_of(wanted, &mut || candidates.next())
}

/// Not generic, so that it is compiled once.
fn nearest_of<'a>(wanted: &str, next: &mut dyn FnMut() -> Option<&'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 200;
    if wanted.is_empty() || wanted.len() > LONGEST_COMPARED {
        return None;
    }
    let most = (wanted.len().max(3) / 3).min(wanted.len() - 1);
    let mut best = None;
    while let Some(name) = next() {
        if name != wanted && name.len().abs_diff(wanted.len()) <= most {
            let found = (distance(wanted.as_bytes(), name.as_bytes()), name);
            if found.0 <= most && best.is_none_or(|best| found < best) {
                best = Some(found);
            }
        }
    }
    best.map(|(_, name)| name)
}

/// The fewest insertions, deletions, replacements and swaps of neighbours, ignoring case.
fn distance(left: &[u8], right: &[u8]) -> usize {
    let mut row: Vec<usize> = (0..=right.len()).collect();
    let (mut above, mut two_above) = (row.clone(), row.clone());
    for (i, a) in left.iter().enumerate() {
        core::mem::swap(&mut two_above, &mut above);
        core::mem::swap(&mut above, &mut row);
        row[0] = i + 1;
        for (j, b) in right.iter().enumerate() {
            let replace = above[j] + usize::from(!a.eq_ignore_ascii_case(b));
            row[j + 1] = replace.min(above[j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && *a == right[j - 1] && left[i - 1] == *b {
                row[j + 1] = row[j + 1].min(two_above[j - 1] + 1);
            }
        }
    }
    row[right.len()]
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn finds_slips_and_nothing_else() {
        assert_eq!(nearest("dts", ["src", "dst"]), Some("dst"));
        assert_eq!(nearest("mayload", ["mayStore", "mayLoad"]), Some("mayLoad"));
        assert_eq!(nearest("offset", ["base", "index"]), None);
        assert_eq!(nearest("a", ["b"]), None);
    }
}
