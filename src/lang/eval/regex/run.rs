//! Running a program on a text, by backtracking.
//!
//! Only whether it matches is wanted, so no fork need be tried twice in the same state. Without
//! groups a state is a step and a position, which rules out exponential time. A pattern with
//! back-references is first run in that way, with each reference standing for whatever its group
//! could match. Only if that succeeds is it run again with the groups in the state.

use alloc::{vec, vec::Vec};
use core::ops::RangeInclusive;

use super::{GROUPS, Regex, Step};
use crate::util::hash::HashSet;

/// Bounds the memory of each of a run's tables.
const MOST_STATES: usize = 1 << 21;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State<Groups> {
    step: usize,
    at: usize,
    /// llvm-tblgen tests the anchors at a position, and then one word boundary. So after a
    /// boundary nothing else that is empty matches: `a[[:>:]]$` is never found.
    is_after_boundary: bool,
    groups: Groups,
}

/// What a run keeps track of.
trait Tracker {
    type Groups: Copy;
    const NO_GROUPS: Self::Groups;
    /// What a step counts as.
    const COST: u64;

    /// Notes that a state, at a fork, is being tried. False if it has been.
    fn is_new(&mut self, state: &State<Self::Groups>) -> bool;

    /// Takes a step that concerns a group. False if it does not match.
    fn group_step(&self, step: &Step, text: &[u8], state: &mut State<Self::Groups>) -> bool;
}

impl Regex {
    /// Whether some part of the text matches, or `None` if `budget` runs out.
    pub(in crate::lang::eval) fn is_match(&self, text: &[u8], budget: &mut u64) -> Option<bool> {
        if !self.has_prefix_of(text) {
            return Some(false);
        }
        let steps = self.steps.len();
        let states = steps.checked_mul(text.len() + 1)?;
        *budget = budget.checked_sub(states as u64 / 2)?;
        let tried = vec![0; states.div_ceil(WithoutGroups::STATES_IN_WORD)];
        let mut without_groups = WithoutGroups { tried, steps };
        let starts = 0..=if self.is_anchored() { 0 } else { text.len() };
        if !self.is_referenced.contains(&true) {
            return self.run(text, starts, &mut without_groups, budget);
        }
        // llvm-tblgen does not check the references of an empty match at the very end of the text:
        // `(a*)b|\1$` is found in every text, though its group takes no part.
        if self.run(text, text.len()..=text.len(), &mut without_groups, budget)? {
            return Some(true);
        } else if !self.run(text, starts.clone(), &mut without_groups, budget)? {
            return Some(false);
        }
        let (tried, is_referenced) = (HashSet::default(), self.is_referenced);
        self.run(text, starts, &mut WithGroups { tried, is_referenced }, budget)
    }

    fn is_anchored(&self) -> bool {
        matches!(self.steps.first(), Some(Step::TextStart))
    }

    /// Most patterns start with `^` and plain text, which rules out most texts.
    fn has_prefix_of(&self, text: &[u8]) -> bool {
        let mut prefix = self.steps.iter().skip(1).map_while(|step| match step {
            Step::Byte(byte) => Some(byte),
            _ => None,
        });
        let mut bytes = text.iter();
        !self.is_anchored() || prefix.all(|byte| bytes.next() == Some(byte))
    }

    /// Whether a match begins at one of `starts`.
    fn run<T: Tracker>(
        &self,
        text: &[u8],
        starts: RangeInclusive<usize>,
        tracker: &mut T,
        budget: &mut u64,
    ) -> Option<bool> {
        let mut untried = Vec::new();
        for at in starts {
            untried.push(State { step: 0, at, is_after_boundary: false, groups: T::NO_GROUPS });
            while let Some(mut state) = untried.pop() {
                loop {
                    *budget = budget.checked_sub(T::COST)?;
                    let Some(step) = self.steps.get(state.step) else { return Some(true) };
                    match *step {
                        Step::Fork(_) if !tracker.is_new(&state) => break,
                        Step::Fork(_) if untried.len() > MOST_STATES => return None,
                        Step::Fork(distance) => {
                            let step = state.step.wrapping_add_signed(distance);
                            untried.push(State { step, ..state });
                        }
                        Step::Jump(distance) => {
                            state.step = state.step.wrapping_add_signed(distance);
                            continue;
                        }
                        _ if !take(step, text, tracker, &mut state) => break,
                        _ => {}
                    }
                    state.step += 1;
                }
            }
        }
        Some(false)
    }
}

/// Takes a step that leads only to the next. False if it does not match.
#[inline]
fn take<T: Tracker>(step: &Step, text: &[u8], tracker: &T, state: &mut State<T::Groups>) -> bool {
    let (before, after) = text.split_at(state.at);
    let is_word = |byte: Option<&u8>| byte.is_some_and(|&b| b.is_ascii_alphanumeric() || b == b'_');
    let is_match = match step {
        Step::Byte(byte) => after.first() == Some(byte),
        Step::Set(set) => after.first().is_some_and(|&byte| set[usize::from(byte)]),
        Step::Any => !after.is_empty(),
        Step::TextStart => return before.is_empty() && !state.is_after_boundary,
        Step::TextEnd => return after.is_empty() && !state.is_after_boundary,
        Step::WordStart | Step::WordEnd => {
            let is_start = matches!(step, Step::WordStart);
            let is_first = !core::mem::replace(&mut state.is_after_boundary, true);
            return is_first
                && is_word(before.last()) != is_start
                && is_word(after.first()) == is_start;
        }
        _ => return tracker.group_step(step, text, state),
    };
    (state.at, state.is_after_boundary) = (state.at + 1, false);
    is_match
}

struct WithoutGroups {
    /// Two bits for each position and step: one for after a word boundary.
    tried: Vec<u64>,
    steps: usize,
}

impl WithoutGroups {
    const STATES_IN_WORD: usize = 32;
}

impl Tracker for WithoutGroups {
    type Groups = ();
    const NO_GROUPS: () = ();
    const COST: u64 = 1;

    fn is_new(&mut self, state: &State<()>) -> bool {
        let index = state.at * self.steps + state.step;
        let word = &mut self.tried[index / Self::STATES_IN_WORD];
        let bit = 1 << (2 * (index % Self::STATES_IN_WORD) + usize::from(state.is_after_boundary));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }

    /// A reference goes on into the copy of its group.
    fn group_step(&self, _: &Step, _: &[u8], _: &mut State<()>) -> bool {
        true
    }
}

/// The start and end of what each group last matched. One that has not starts after its end.
type Spans = [(u32, u32); GROUPS];

struct WithGroups {
    tried: HashSet<State<Spans>>,
    is_referenced: [bool; GROUPS],
}

impl Tracker for WithGroups {
    type Groups = Spans;
    const NO_GROUPS: Spans = [(1, 0); GROUPS];
    const COST: u64 = 8;

    fn is_new(&mut self, state: &State<Spans>) -> bool {
        // Forgetting costs only time, which the budget bounds.
        if self.tried.len() > MOST_STATES / 8 {
            self.tried.clear();
        }
        self.tried.insert(*state)
    }

    fn group_step(&self, step: &Step, text: &[u8], state: &mut State<Spans>) -> bool {
        // A string is shorter than 4 GiB.
        let at = state.at as u32;
        match *step {
            // Other groups would only tell apart states that have the same future.
            Step::GroupStart(group) if self.is_referenced[group] => state.groups[group] = (at, at),
            Step::GroupEnd(group) if self.is_referenced[group] => state.groups[group].1 = at,
            Step::Reference { group, copy_len } => {
                let (start, end) = state.groups[group];
                let Some(earlier) = text.get(start as usize..end as usize) else { return false };
                if !text[state.at..].starts_with(earlier) {
                    return false;
                }
                state.step += copy_len;
                state.at += earlier.len();
                state.is_after_boundary &= earlier.is_empty();
            }
            _ => {}
        }
        true
    }
}
