//! Rust identifiers for the names of a description, which may be any text.

use alloc::{borrow::Cow, format, string::String, vec::Vec};

use crate::util::hash::{HashMap, HashSet};

/// A distinct identifier for each name. A name that is an identifier stays as it is, case and all,
/// and a keyword becomes raw. In any other name, each character that does not fit becomes `_`, a
/// leading digit gets `_` before it, and a clash is settled by a suffix: `_2`, `_3` and so on.
///
/// No name may occur twice.
pub(super) fn identifiers<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Cow<'a, str>> {
    let mut result: Vec<Cow<'a, str>> = names.map(Cow::Borrowed).collect();
    if !result.iter().all(|name| fits(name)) {
        let mut taken = Taken::default();
        taken
            .names
            .extend(result.iter().filter(|name| fits(name)).map(|name| String::from(&**name)));
        for name in result.iter_mut().filter(|name| !fits(name)) {
            *name = taken.claim(name).into();
        }
    }
    result.into_iter().map(raw_if_keyword).collect()
}

/// A distinct name for each parameter of a function. Here a name may occur twice.
pub(super) fn parameters(names: &[String]) -> Vec<Cow<'static, str>> {
    let mut taken = Taken::default();
    // As a parameter, one of these would be a pattern for the variant.
    taken.names.extend(["None", "Some", "Ok", "Err"].map(String::from));
    names.iter().map(|name| raw_if_keyword(taken.claim(name).into())).collect()
}

fn raw_if_keyword(name: Cow<'_, str>) -> Cow<'_, str> {
    if is_keyword(&name) { format!("r#{name}").into() } else { name }
}

/// The identifiers that one scope already has.
#[derive(Default)]
struct Taken {
    names: HashSet<String>,
    /// How many names have wanted each stem.
    claims: HashMap<String, usize>,
}

impl Taken {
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
            if self.names.insert(candidate.clone()) {
                return candidate;
            }
        }
    }
}

/// Whether a name is an identifier, or would be as a raw one.
fn fits(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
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
    }
}
