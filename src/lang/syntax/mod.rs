//! From files to syntax trees. It has never heard of values or records.

#![expect(clippy::result_large_err, reason = "each of these errors ends the reading")]

use alloc::{format, string::String, sync::Arc, vec::Vec};
use std::path::PathBuf;

use super::{Input, Limits, Options, codes::BAD_DIRECTIVE, limits::Limit};
use crate::diag::{Diagnostic, SourceFile, Sources, Span};

mod directives;
mod files;
mod lexer;
mod mistakes;
mod nesting;
mod scan;
mod symbols;
mod token;
mod tree;

pub(super) use self::{
    directives::Macros,
    symbols::Texts,
    token::kind,
    tree::{Node, Nodes, Rule, Tree},
};
use self::{
    files::Files,
    lexer::{Lexer, Run},
    nesting::Nesting,
};

/// Consecutive top-level statements.
pub(super) struct Batch {
    pub(super) tree: Tree,
    /// The texts of the symbols that no earlier batch had.
    pub(super) new_symbols: Texts,
}

/// What is known once all text has been read.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) sources: Sources,
    pub(super) included: Vec<PathBuf>,
    pub(super) macros: Macros,
    pub(super) errors: Vec<Diagnostic>,
}

/// Reads a description. `deliver` gets the statements before the first error, and returns
/// whether it wants more.
pub(super) fn read(
    input: Input,
    options: &Options,
    deliver: &mut dyn FnMut(Batch) -> bool,
) -> Reading {
    let mut files = Files::new(options);
    let root = match check_defines(&options.defines).and_then(|()| files.root(input)) {
        Ok(root) => root,
        Err(error) => return Reading { errors: alloc::vec![error], ..Reading::default() },
    };
    let macros = options.defines.iter().map(|name| name.as_bytes().to_vec()).collect();
    let end = root.text.len();
    let mut lexer = Lexer::new(root, 0, end, macros, options.limits);
    let most = options.limits.get(Limit::Errors);
    let mut errors = Vec::new();
    while !lexer.is_done() && errors.len() <= most {
        let mut run = lexer.next_run(Some(&mut files));
        let is_sound_so_far = errors.is_empty();
        let items = match tree::parse(Rule::file, &run.kinds) {
            Ok(items) if run.errors.is_empty() => items,
            _ => {
                let mut found = mistakes::find(&run, &files.sources, most);
                found.append(&mut run.errors);
                found.sort_by_key(|(token, _)| *token);
                let sound =
                    whole_statements(&run.kinds, found.first().map_or(0, |(token, _)| *token));
                errors.extend(found.into_iter().map(|(_, error)| error));
                tree::parse(Rule::file, &run.kinds[..sound]).unwrap_or_default()
            }
        };
        let Run { kinds, tokens, .. } = run;
        let new_symbols = lexer.symbols.take_new();
        if is_sound_so_far && !deliver(Batch { tree: Tree { kinds, tokens, items }, new_symbols }) {
            break;
        }
    }
    Reading { sources: files.sources, included: files.included, macros: lexer.macros, errors }
}

fn check_defines(names: &[String]) -> Result<(), Diagnostic> {
    for name in names {
        let text = name.as_bytes();
        if text.first().is_some_and(|&first| !scan::starts_word(first))
            || scan::word_end(text, 0) < text.len()
        {
            let diagnostic = Diagnostic::new(
                BAD_DIRECTIVE,
                format!("cannot define `{name}`, which is not a name"),
            );
            return Err(
                diagnostic.help("a macro has no value: `#ifdef` asks only whether it is defined")
            );
        }
    }
    Ok(())
}

/// How many tokens make whole statements before the one at `bad`.
fn whole_statements(kinds: &[u8], bad: usize) -> usize {
    let mut nesting = Nesting::default();
    let starts = kinds.iter().enumerate().take(bad + 1).filter(|&(_, &kind)| nesting.step(kind));
    starts.last().map_or(0, |(index, _)| index)
}

/// Parses a part of a file again, as a match of `rule`. Its symbols are numbered afresh.
pub(super) fn reread(
    file: &Arc<SourceFile>,
    span: Span,
    rule: Rule,
    macros: &Macros,
) -> Option<Batch> {
    // This runs on the caller's stack, which may be small.
    let mut limits = Limits::default();
    limits.set("nesting", 48).ok()?;
    let start = span.start.checked_sub(file.base)? as usize;
    let end =
        Some(span.end.checked_sub(file.base)? as usize).filter(|&end| end <= file.text.len())?;
    let mut lexer = Lexer::new(Arc::clone(file), start, end, macros.clone(), limits);
    let Run { kinds, tokens, .. } = lexer.next_run(None);
    let items = tree::parse(rule, &kinds).ok().filter(|items| !items.is_empty())?;
    Some(Batch { tree: Tree { kinds, tokens, items }, new_symbols: lexer.symbols.take_new() })
}
