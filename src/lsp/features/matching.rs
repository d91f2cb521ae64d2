//! Choosing among names by what the user has typed of one.

use alloc::vec::Vec;

use crate::{lang::natural_order, util::sort};

/// How well a name fits what was typed. The best is least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Start,
    StartInAnyCase,
    Part,
    /// It has the same first letter, and the others in order.
    Letters,
}

pub(super) fn fit(typed: &str, name: &str) -> Option<Fit> {
    let (typed, name) = (typed.as_bytes(), name.as_bytes());
    let mut rest = name.iter();
    if !typed.iter().all(|letter| rest.any(|other| other.eq_ignore_ascii_case(letter))) {
        return None;
    }
    if name.starts_with(typed) {
        return Some(Fit::Start);
    }
    match name.windows(typed.len()).position(|part| part.eq_ignore_ascii_case(typed)) {
        Some(0) => Some(Fit::StartInAnyCase),
        Some(_) => Some(Fit::Part),
        None => name[0].eq_ignore_ascii_case(&typed[0]).then_some(Fit::Letters),
    }
}

/// Up to `most` of the items whose names fit, the best first.
pub(super) fn best<'a, T>(
    typed: &str,
    items: impl IntoIterator<Item = (&'a str, T)>,
    most: usize,
) -> Vec<T> {
    let fitting =
        items.into_iter().filter_map(|(name, item)| Some((fit(typed, name)?, name, item)));
    let mut fitting: Vec<_> = fitting.collect();
    let order = |left: &(Fit, &str, T), right: &(Fit, &str, T)| {
        left.0.cmp(&right.0).then_with(|| natural_order(left.1, right.1))
    };
    if fitting.len() > most {
        fitting.select_nth_unstable_by(most, order);
        fitting.truncate(most);
    }
    sort::by(&mut fitting, order);
    fitting.into_iter().map(|(.., item)| item).collect()
}
