//! The roots that a `build.rs` names. Its tokens are read, and it is never run.

use alloc::{
    string::{String, ToString},
    vec,
    vec::Vec,
};
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::{
    compiler::{check::Level, settings::Root},
    diag::decode,
    lsp::files::Files,
};

/// Those of the crate in a folder, if there is one.
pub(super) fn roots(files: &Files, folder: &Path) -> Vec<Root> {
    let script = Files::identify(&folder.join("build.rs"));
    let bytes = folder.join("Cargo.toml").is_file().then(|| files.bytes(&script)).flatten();
    let text = bytes.and_then(|bytes| decode(bytes).ok()).unwrap_or_default();
    parse(&String::from_utf8_lossy(&text), folder)
}

/// Each `Compiler::new("..")`, with the calls that are chained to it, in the order of the text.
fn parse(text: &str, folder: &Path) -> Vec<Root> {
    let flat = |stream: TokenStream| stream.into_iter().collect::<Vec<_>>();
    let mut roots = Vec::new();
    // The groups that are open, each with the position of its next token.
    let mut open = vec![(flat(text.parse().unwrap_or_default()), 0)];
    while let Some((tokens, at)) = open.last_mut() {
        let rest = &tokens[*at..];
        roots.extend(compiler(rest, folder));
        *at += 1;
        match rest.first() {
            Some(TokenTree::Group(group)) => {
                let inner = flat(group.stream());
                open.push((inner, 0));
            }
            Some(_) => {}
            None => drop(open.pop()),
        }
    }
    roots
}

/// The root, if the tokens start with `Compiler::new("..")`.
fn compiler(tokens: &[TokenTree], folder: &Path) -> Option<Root> {
    let [TokenTree::Ident(name), TokenTree::Punct(_), TokenTree::Punct(_), rest @ ..] = tokens
    else {
        return None;
    };
    let (method, arguments, mut rest) = call(rest).filter(|_| name == "Compiler")?;
    let ("new", [file]) = (method.as_str(), &arguments[..]) else { return None };
    let mut root = Root { file: folder.join(file), working_dir: folder.into(), ..Root::default() };

    while let [TokenTree::Punct(dot), chained @ ..] = rest
        && dot.as_char() == '.'
        && let Some((method, arguments, after)) = call(chained)
    {
        match (method.as_str(), &arguments[..]) {
            ("include_dir", [dir]) => root.include_dirs.push(folder.join(dir)),
            ("encodings", []) => root.wants_encodings = true,
            ("define", [name]) => root.defines.push(name.clone()),
            ("allow", [code]) => root.levels.push((code.clone(), Level::Allow)),
            ("warn", [code]) => root.levels.push((code.clone(), Level::Warn)),
            ("deny", [code]) => root.levels.push((code.clone(), Level::Deny)),
            ("limit", [name, value]) => {
                let value = value.trim_end_matches("u64").replace('_', "").parse().ok();
                root.limits.extend(value.map(|value| (name.clone(), value)));
            }
            _ => {}
        }
        rest = after;
    }
    Some(root)
}

/// The name, the arguments and what follows, if the tokens start with `name(..)`. There are no
/// arguments unless all are literals.
fn call(tokens: &[TokenTree]) -> Option<(String, Vec<String>, &[TokenTree])> {
    let [TokenTree::Ident(name), TokenTree::Group(group), rest @ ..] = tokens else { return None };
    let is_comma = |token: &TokenTree| matches!(token, TokenTree::Punct(it) if it.as_char() == ',');
    let arguments = group.stream().into_iter().filter(|token| !is_comma(token));
    let arguments: Option<Vec<String>> = arguments.map(|token| literal(&token)).collect();
    (group.delimiter() == Delimiter::Parenthesis)
        .then(|| (name.to_string(), arguments.unwrap_or_default(), rest))
}

/// The value of a string, or the text of a number.
fn literal(token: &TokenTree) -> Option<String> {
    let TokenTree::Literal(literal) = token else { return None };
    let text = literal.to_string();
    match text.strip_prefix('r') {
        Some(raw) => Some(raw.trim_matches('#').strip_prefix('"')?.strip_suffix('"')?.into()),
        // The escapes that a path or a name may need are JSON's too.
        None if text.starts_with('"') => serde_json::from_str(&text).ok(),
        None => Some(text),
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec;
    use std::path::Path;

    use super::{Level, Root, parse};

    #[test]
    fn literal_arguments_are_read_and_others_passed_over() {
        let text = r##"// Compiler::new("old.td")
            fn main() {
                if true { tdgen::Compiler::new(r#"a.td"#).include_dir(dir()).include_dir("x\\y",)
                    .limit("work", 2_000).deny("code").build()?.define("LATE"); }
                Compiler::new(computed).define("A"); Compiler::new("b.td");
            }"##;
        let folder = Path::new("/crate");
        let at =
            |file| Root { file: folder.join(file), working_dir: folder.into(), ..Root::default() };
        let first = Root {
            include_dirs: vec![folder.join("x\\y")],
            limits: vec![("work".into(), 2000)],
            levels: vec![("code".into(), Level::Deny)],
            ..at("a.td")
        };
        assert_eq!(parse(text, folder), [first, at("b.td")]);
    }
}
