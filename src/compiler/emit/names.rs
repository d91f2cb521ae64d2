//! Rust identifiers for the names of a description, which may be any text.

use alloc::{borrow::Cow, format, string::String, vec::Vec};

use proc_macro2::{Ident, Span};

use crate::util::hash::{HashMap, HashSet};

/// A distinct identifier for each name. A name that is an identifier stays as it is, case and all,
/// and a keyword becomes raw. In any other name, each character that does not fit becomes `_`, a
/// leading digit gets `_` before it, and a clash is settled by a suffix: `_2`, `_3` and so on.
/// Of equal names, the first stays as it is.
pub(super) fn identifiers<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Cow<'a, str>> {
    let names: Vec<&str> = names.collect();
    // The names that can stay go first, so that no repaired name takes the place of one.
    let mut scope = Scope::default();
    scope.taken.reserve(names.len());
    let stays: Vec<bool> =
        names.iter().map(|&name| fits(name) && scope.taken.insert(name.into())).collect();
    let identifier = |(name, stays): (&'a str, bool)| {
        raw_if_keyword(if stays { name.into() } else { scope.claim(name).into() })
    };
    names.into_iter().zip(stays).map(identifier).collect()
}

/// One of the results of [`identifiers`] or [`parameters`], for `quote!`.
pub(super) fn token(identifier: &str) -> Ident {
    match identifier.strip_prefix("r#") {
        Some(keyword) => Ident::new_raw(keyword, Span::call_site()),
        None => Ident::new(identifier, Span::call_site()),
    }
}

/// A distinct name for each parameter of a function.
pub(super) fn parameters(names: &[String]) -> Vec<Cow<'static, str>> {
    let mut scope = Scope::default();
    // As a parameter, one of these would be a pattern for the variant.
    scope.taken.extend(["None", "Some", "Ok", "Err"].map(Cow::from));
    names.iter().map(|name| raw_if_keyword(scope.claim(name).into())).collect()
}

fn raw_if_keyword(name: Cow<'_, str>) -> Cow<'_, str> {
    if is_keyword(&name) { format!("r#{name}").into() } else { name }
}

/// The identifiers that one scope already has.
#[derive(Default)]
struct Scope<'a> {
    taken: HashSet<Cow<'a, str>>,
    /// How many names have wanted each stem.
    claims: HashMap<String, usize>,
}

impl Scope<'_> {
    /// The identifier most like a name that is still free.
    fn claim(&mut self, name: &str) -> String {
        let mut stem: String =
            name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
        if stem.starts_with(|c: char| c.is_ascii_digit()) {
            stem.insert(0, '_');
        }
        while !fits(&stem) {
            stem.push('_');
        }
        let claims = self.claims.entry(stem.clone()).or_default();
        loop {
            *claims += 1;
            let candidate = if *claims == 1 { stem.clone() } else { format!("{stem}_{claims}") };
            if self.taken.insert(candidate.clone().into()) {
                return candidate;
            }
        }
    }
}

/// Whether a name is an identifier, or would be as a raw one.
fn fits(name: &str) -> bool {
    let mut rest = name.as_bytes();
    while let [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_', after @ ..] = rest {
        rest = after;
    }
    rest.is_empty()
        && !matches!(name.as_bytes(), [] | [b'0'..=b'9', ..])
        && !matches!(name, "_" | "crate" | "self" | "Self" | "super")
}

/// Whether any edition reserves a word.
fn is_keyword(name: &str) -> bool {
    const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else \
        enum extern false final fn for gen if impl in let loop macro match mod move mut override \
        priv pub ref return static struct trait true try type typeof unsafe unsized use virtual \
        where while yield";
    name.bytes().all(|byte| byte.is_ascii_lowercase()) && KEYWORDS.split(' ').any(|it| it == name)
}

#[cfg(test)]
mod tests {
    use super::identifiers;

    #[test]
    fn every_name_gets_an_identifier_of_its_own() {
        let names = ["a.b", "tSTRi", "TSTri", "type", "self", "3D", "a_b", "a-b", "", "_", "é"];
        let expected = [
            "a_b_2", "tSTRi", "TSTri", "r#type", "self_", "_3D", "a_b", "a_b_3", "__", "___2",
            "___3",
        ];
        assert_eq!(identifiers(names.into_iter()), expected);
        assert_eq!(identifiers(["a", "a", "a_2"].into_iter()), ["a", "a_3", "a_2"]);
    }
}
