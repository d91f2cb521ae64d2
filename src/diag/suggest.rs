//! Finding the name that the user meant.

use alloc::{format, string::String};

/// The one wording of a guess.
pub(crate) fn did_you_mean(meant: &str) -> String {
    format!("did you mean `{meant}`?")
}

/// The candidate most like `wanted`, if one is close enough to be a likely slip of the hand.
/// The answer does not depend on the order of the candidates.
pub(crate) fn nearest<'a>(
    wanted: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let mut best = None;
    for name in candidates {
        keep_nearer(&mut best, wanted, name);
    }
    Some(best?.1)
}

/// Kept apart from `nearest`, which is compiled for each of its many callers.
fn keep_nearer<'a>(best: &mut Option<(usize, &'a str)>, wanted: &str, name: &'a str) {
    if let Some(slips) = slips(wanted, name)
        && best.is_none_or(|best| (slips, name) < best)
    {
        *best = Some((slips, name));
    }
}

/// How many insertions, deletions, replacements and swaps of neighbours turn `typed` into another
/// name, ignoring case. `None` if that is more than one in three characters.
fn slips(typed: &str, name: &str) -> Option<usize> {
    // Comparing takes the square of the length.
    const LONGEST_COMPARED: usize = 200;
    // Something of what was typed must remain, or any two letters would be alike.
    let most = (typed.len().max(3) / 3).min(typed.len().checked_sub(1)?);
    if name == typed || typed.len() > LONGEST_COMPARED || name.len().abs_diff(typed.len()) > most {
        return None;
    }
    let distance = strsim::osa_distance(&typed.to_ascii_lowercase(), &name.to_ascii_lowercase());
    (distance <= most).then_some(distance)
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
