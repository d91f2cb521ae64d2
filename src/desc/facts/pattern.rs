//! Names with wildcards: `*` for any text, `{A,B}` for either, `{2..17}` for each number.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use crate::util::sort;

/// Whether a pattern matches the whole of a name. It follows every way at once, as a set of
/// positions in the name, so that no pattern takes long. A `{` with no `}` stands for itself.
pub(crate) fn matches(pattern: &str, name: &str) -> bool {
    // Most names differ from most patterns within a few letters of either end.
    let (mut pattern, mut name) = (pattern.as_bytes(), name.as_bytes());
    while let [own, rest @ ..] = pattern
        && !matches!(own, b'*' | b'{')
    {
        match name {
            [first, after @ ..] if first == own => (pattern, name) = (rest, after),
            _ => return false,
        }
    }
    while let [rest @ .., own] = pattern
        && !matches!(own, b'*' | b'}')
    {
        match name {
            [before @ .., last] if last == own => (pattern, name) = (rest, before),
            _ => return false,
        }
    }

    let mut reached;
    let mut positions = &[0][..];
    while let [own, rest @ ..] = pattern
        && let [first, ..] = *positions
    {
        let mut next = Vec::new();
        let group_len = (*own == b'{').then(|| rest.iter().position(|&byte| byte == b'}'));
        if *own == b'*' {
            // The positions rise, so the first reaches all that the others do.
            next.extend(first..=name.len());
            pattern = rest;
        } else if let Some(Some(len)) = group_len {
            for choice in rest[..len].split(|&byte| byte == b',') {
                match_choice(choice, name, positions, &mut next);
            }
            sort::ids(&mut next);
            next.dedup();
            pattern = &rest[len + 1..];
        } else {
            let len = 1 + rest.iter().take_while(|byte| !matches!(byte, b'*' | b'{')).count();
            match_literal(&pattern[..len], name, positions, &mut next);
            pattern = &pattern[len..];
        }
        reached = next;
        positions = &reached;
    }
    positions.last() == Some(&name.len())
}

/// The text before the first wildcard, and the rest.
#[cfg(feature = "build")]
pub(crate) fn split_literal(pattern: &str) -> (&str, &str) {
    let groups_end = pattern.rfind('}').unwrap_or(0);
    let is_wild = |&(at, c): &(usize, char)| c == '*' || c == '{' && at < groups_end;
    pattern.split_at(pattern.char_indices().find(is_wild).map_or(pattern.len(), |(at, _)| at))
}

/// Adds the position after some text, for each of `starts` at which the name has that.
fn match_literal(text: &[u8], name: &[u8], starts: &[usize], ends: &mut Vec<usize>) {
    for &start in starts {
        if name.len() - start >= text.len() && text.iter().zip(&name[start..]).all(|(a, b)| a == b)
        {
            ends.push(start + text.len());
        }
    }
}

/// The same for one choice of a group, which may be a range.
fn match_choice(text: &[u8], name: &[u8], starts: &[usize], ends: &mut Vec<usize>) {
    /// More could overflow a `u64`.
    const MOST_DIGITS: usize = 18;

    let Some(range) = as_range(text) else { return match_literal(text, name, starts, ends) };
    for &start in starts {
        let mut number = 0u64;
        let digits = name[start..].iter().take(MOST_DIGITS).take_while(|c| c.is_ascii_digit());
        for (index, digit) in digits.enumerate() {
            number = number * 10 + u64::from(digit - b'0');
            if range.contains(&number) {
                ends.push(start + index + 1);
            }
            // A number has no leading zero, so `R{0..3}` does not match `R01`.
            if number == 0 {
                break;
            }
        }
    }
}

fn as_range(text: &[u8]) -> Option<RangeInclusive<u64>> {
    let dots = text.windows(2).position(|pair| pair == b"..")?;
    let number = |digits| str::from_utf8(digits).ok()?.parse().ok();
    Some(number(&text[..dots])?..=number(&text[dots + 2..])?)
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
            ("ab*ba", "abba", "aba"),
            ("a}{b}c}", "a}bc}", "a}{b}c}"),
        ] {
            assert!(matches(pattern, yes) && !matches(pattern, no), "{pattern}");
        }
    }

    #[test]
    fn many_wildcards_stay_cheap() {
        assert!(!matches(&("*{a,aa}".repeat(200) + "b"), &"a".repeat(300)));
    }
}
