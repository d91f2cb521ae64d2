//! POSIX extended regular expressions over bytes, for `!match` and `!instances`.
//!
//! They are as llvm-tblgen has them: with back-references, and the word boundaries `[[:<:]]` and
//! `[[:>:]]`. No well-kept crate offers that. A pattern is [compiled](compile) to a small program,
//! which is [run](run) by backtracking.

use alloc::{boxed::Box, vec::Vec};

mod bracket;
mod compile;
mod run;

pub(super) struct Regex {
    steps: Vec<Step>,
    /// By group, whether a back-reference names it.
    is_referenced: [bool; GROUPS],
}

/// Only the first nine groups can be referred to. They are counted from 0 here.
const GROUPS: usize = 9;

/// By byte, whether it belongs.
type ByteSet = Box<[bool; 256]>;

/// What is wrong with a pattern, as the end of a sentence.
type Malformed = &'static str;

/// One step of a program. Distances are relative, so that steps can be copied.
#[derive(Clone)]
enum Step {
    Byte(u8),
    Set(ByteSet),
    Any,
    TextStart,
    TextEnd,
    WordStart,
    WordEnd,
    /// Go on and, failing that, jump this far.
    Fork(isize),
    Jump(isize),
    GroupStart(usize),
    GroupEnd(usize),
    /// What a group matched, again. The next `copy_len` steps are a copy of the group's, which
    /// stands in for this where groups are not tracked.
    Reference {
        group: usize,
        copy_len: usize,
    },
}

impl Regex {
    /// Roughly the memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        let sets = self.steps.iter().filter(|step| matches!(step, Step::Set(_))).count();
        size_of_val(&self.steps[..]) + sets * size_of::<[bool; 256]>()
    }
}

#[cfg(test)]
mod tests {
    use super::Regex;

    fn is_match(pattern: &str, text: &str) -> Option<bool> {
        Regex::new(pattern.as_bytes()).unwrap().is_match(text.as_bytes(), &mut 1_000_000)
    }

    /// Each row has a pattern, a text that llvm-tblgen 22 finds it in, and one that it does not.
    fn check(rows: &[(&str, &str, &str)]) {
        for (pattern, yes, no) in rows {
            assert_eq!(is_match(pattern, yes), Some(true), "{pattern} on {yes}");
            assert_eq!(is_match(pattern, no), Some(false), "{pattern} on {no}");
        }
    }

    #[test]
    fn matches_anywhere_unless_anchored() {
        check(&[
            ("b+c", "abbcd", "ac"),
            ("^r[0-9]{1,2}$", "r15", "r150"),
            ("^(add|sub)(s)?$", "subs", "mul"),
            ("^a|b", "cb", "ca"),
        ]);
    }

    #[test]
    fn brackets_hold_ranges_classes_and_named_characters() {
        check(&[
            ("^[^[:digit:]]*$", "x]", "x1"),
            ("^[]a-]$", "-", "b"),
            ("^[+--]$", ",", "."),
            ("a[[.hyphen.]]b", "a-b", "a.b"),
            ("[[.period.]]", ".", "p]"),
            ("^[[.zero.]-[.nine.]]+$", "42", "4a"),
            ("[[=comma=][.].]]", "]", "c"),
            ("^[[.tab.][.tilde.][.left-brace.]]+$", "\t~{", "\n"),
        ]);
    }

    #[test]
    fn word_boundaries_come_after_anchors() {
        check(&[
            ("[[:<:]]r1[[:>:]]", "mov r1, r10", "mov r10"),
            ("[[:<:]]lo", "lo", "mul_lo"),
            ("^[[:<:]]a$[[:>:]]", "a", "ab"),
            ("a[[:>:]]$|b", "b", "a"),
            ("[[:<:]]^a|b", "b", "a"),
        ]);
    }

    #[test]
    fn a_reference_needs_its_group_to_have_matched() {
        check(&[
            ("^([a-c]+)-\\1$", "ab-ab", "ab-ac"),
            ("(a)?b\\1", "aba", "b"),
            ("(a)|b\\1", "a", "b"),
            ("^(a|(b))c\\2$", "bcb", "ac"),
            ("^(a*)*b\\1$", "b", "ac"),
            ("^((a*)*)*b\\1$", "aab", "aba!"),
            ("(()*)*a\\1", "a", "b"),
        ]);
        assert_eq!(is_match("(a*)b|\\1$", "c"), Some(true));
    }

    #[test]
    fn refuses_malformed_patterns() {
        let shapes = ["", "a|", "(", ")", "(|a)", "a{0}", "\\1", "(\\1)", "a\\"];
        let repetitions = ["*a", "a**", "^*", "a{3,2}", "a{256}", "a{1"];
        let brackets = ["[a", "[z-a]", "[--a]", "[]-a]", "[a-c-e]", "[[:alpha:]-z]", "[[=a=]-c]"];
        let names = ["[[:word:]]", "[[.nothing.]]", "[[..]]", "[[.a]", "[[=-=]]", "[a[:<:]]"];
        for pattern in [&shapes[..], &repetitions, &brackets, &names].concat() {
            assert!(Regex::new(pattern.as_bytes()).is_err(), "{pattern}");
        }
    }

    #[test]
    fn backtracking_is_bounded() {
        let text = "a".repeat(200);
        assert_eq!(is_match("^(a*)*b", &text), Some(false));
        assert_eq!(is_match("^(a*)*(a*)*b\\1", &text), Some(false));
        let hard = "^(a*)*(a*)*(a*)*b\\1\\2\\3$";
        assert_eq!(is_match(hard, &alloc::format!("{text}b{text}a")), None);
    }
}
