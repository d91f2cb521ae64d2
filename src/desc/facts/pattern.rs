//! Names with wildcards: `*` for any text, `{A,B}` for either, `{2..17}` for each number.

use alloc::{vec, vec::Vec};

use crate::util::sort;

/// Whether a pattern matches the whole of a name. It follows every way at once, as a set of
/// positions in the name, so that no pattern takes long. A `{` with no `}` stands for itself.
pub(crate) fn matches(pattern: &str, name: &str) -> bool {
    // Most names differ from most patterns within a few letters.
    let difference = pattern
        .bytes()
        .zip(name.bytes())
        .find(|&(own, other)| own != other || matches!(own, b'*' | b'{'));
    if difference.is_some_and(|(own, _)| !matches!(own, b'*' | b'{')) {
        return false;
    }
    let (head, mut pattern) = split_literal(pattern);
    let Some(name) = name.strip_prefix(head) else { return false };
    if pattern.is_empty() {
        return name.is_empty();
    }
    let name = name.as_bytes();
    let mut positions = vec![0];
    while !pattern.is_empty() && !positions.is_empty() {
        let mut next = Vec::new();
        if let Some(rest) = pattern.strip_prefix('*') {
            // The positions rise, so the first reaches all that the others do.
            next.extend(positions[0]..=name.len());
            pattern = rest;
        } else {
            let group = pattern.strip_prefix('{').and_then(|rest| rest.split_once('}'));
            let (choices, rest) = group.unwrap_or_else(|| split_literal(pattern));
            for &at in &positions {
                let found = &mut |length| next.push(at + length);
                match group {
                    Some(_) => {
                        choices.split(',').for_each(|one| match_choice(one, &name[at..], found))
                    }
                    None => match_literal(choices, &name[at..], found),
                }
            }
            sort::ids(&mut next);
            next.dedup();
            pattern = rest;
        }
        positions = next;
    }
    positions.last() == Some(&name.len())
}

/// The text before the first wildcard, and the rest.
pub(crate) fn split_literal(pattern: &str) -> (&str, &str) {
    let groups_end = pattern.rfind('}').unwrap_or(0);
    let is_wild = |&(at, c): &(usize, char)| c == '*' || c == '{' && at < groups_end;
    pattern.split_at(pattern.char_indices().find(is_wild).map_or(pattern.len(), |(at, _)| at))
}

/// Calls `found` with the length of some text, if a name starts with it.
fn match_literal(text: &str, name: &[u8], found: &mut impl FnMut(usize)) {
    if name.starts_with(text.as_bytes()) {
        found(text.len());
    }
}

/// Calls `found` with the length of each start of a name that is some text, or within its range.
fn match_choice(text: &str, name: &[u8], found: &mut impl FnMut(usize)) {
    /// More could overflow a `u64`.
    const MOST_DIGITS: usize = 18;

    let bounds = text.split_once("..").map(|(low, high)| (low.parse(), high.parse()));
    let Some((Ok(low), Ok(high))) = bounds else { return match_literal(text, name, found) };
    let mut number = 0u64;
    let digits = name.iter().take(MOST_DIGITS).take_while(|c| c.is_ascii_digit());
    for (index, digit) in digits.enumerate() {
        number = number * 10 + u64::from(digit - b'0');
        if (low..=high).contains(&number) {
            found(index + 1);
        }
        // A number has no leading zero, so `R{0..3}` does not match `R01`.
        if number == 0 {
            break;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn wildcards() {
        for (pattern, yes, no) in [
            ("SP", "SP", "SPL"),
            ("R{2..17}", "R17", "R18"),
            ("R{0..3}", "R0", "R01"),
            ("R{1..2}{,_HI}", "R2_HI", "R12"),
            ("{CB,TB}{Z,NZ}{W,X}", "TBNZW", "TBNW"),
            ("*_term", "MOV_term", "MOV_terms"),
            ("a*b*c", "abbbc", "acb"),
            ("a*{b", "ax{b", "axb"),
        ] {
            assert!(matches(pattern, yes) && !matches(pattern, no), "{pattern}");
        }
    }

    #[test]
    fn many_wildcards_stay_cheap() {
        assert!(!matches(&("*{a,aa}".repeat(200) + "b"), &"a".repeat(300)));
    }
}
