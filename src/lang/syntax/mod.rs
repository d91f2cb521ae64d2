//! From files to syntax trees. It has never heard of values or records.
//!
//! The lexer follows includes, obeys the preprocessor, and cuts the tokens into batches of whole
//! statements. pest parses each batch into a flat tree, which the rest of `lang` sees only
//! through the views in [`ast`].

#![expect(clippy::result_large_err, reason = "errors are rare, and most end the reading")]

use alloc::{format, string::String, sync::Arc, vec, vec::Vec};
use std::path::PathBuf;

use super::{
    Host, Input, Limits, Options,
    codes::{BAD_DIRECTIVE, LIMIT_EXCEEDED},
    limits::Limit,
};
use crate::{
    diag::{Diagnostic, SourceFile, Sources, Span},
    util::{ids::TableId, sort},
};

#[cfg(feature = "cli")]
pub(super) mod as_typed;
pub(super) mod ast;
mod bad_characters;
mod directives;
mod files;
mod lexer;
mod mistakes;
mod nesting;
mod recall;
mod repair;
mod scan;
mod symbols;
mod token;
mod tree;

pub(super) use self::{directives::Macros, symbols::Symbol, tree::join};
use self::{
    files::Files,
    lexer::{Lexed, Lexer},
    nesting::Nesting,
    recall::Shapes,
    symbols::Texts,
    token::{KEYWORDS, TokenId},
    tree::{Rule, Tree},
};

/// What is known once all text has been read.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) sources: Sources,
    pub(super) included: Vec<PathBuf>,
    pub(super) macros: Macros,
    /// Each directive, with the text that it switched off.
    pub(super) directives: Vec<Span>,
    pub(super) errors: Vec<Diagnostic>,
}

/// Reads a description. `deliver` gets the statements before the first error, and returns
/// whether it wants more. For an editor, it then gets guesses at the rest.
pub(super) fn read(
    input: Input,
    options: &Options,
    host: &Host,
    deliver: &mut dyn FnMut(Batch) -> bool,
) -> Reading {
    let mut files = Files::new(options, host);
    let root = match check_defines(&options.defines).and_then(|()| files.root(input)) {
        Ok(root) => root,
        Err(error) => return Reading { errors: vec![error], ..Reading::default() },
    };
    let macros = options.defines.iter().map(|name| name.as_bytes().to_vec()).collect();
    let whole = 0..root.text.len();
    let mut lexer = Lexer::new(root, whole, macros, options.limits);
    let most_errors = options.limits.get(Limit::Errors);
    let (mut errors, mut is_reporting) = (Vec::<Diagnostic>::new(), true);
    let mut shapes = Shapes::default();
    while !lexer.is_done() && (is_reporting || host.editor.is_some()) {
        // After an error the text is read only for further ones. To evaluate it would report
        // the absence of whatever the broken statement defines.
        let is_sound = errors.is_empty();
        let lexed = lexer.next_batch(Some(&mut files));
        let is_cut_short = lexed.is_cut_short;
        let mut unreported = Vec::new();
        let found = if is_reporting { &mut errors } else { &mut unreported };
        let (tree, broken_from) =
            parse_statements(lexed, &mut shapes, &files.sources, most_errors, found);
        is_reporting &= !is_cut_short && errors.len() <= most_errors;

        let guesses = match broken_from.filter(|_| host.editor.is_some()) {
            Some(start) => repair::trees(&tree.tokens, start, &files.sources, &options.limits),
            None => Vec::new(),
        };
        let batch = Batch::new(tree, lexer.symbols.take_new(), !is_sound);
        let guess = |tree| Batch::new(tree, Texts::default(), true);
        let mut batches = [batch].into_iter().chain(guesses.into_iter().map(guess));
        if (is_sound || host.editor.is_some()) && !batches.all(&mut *deliver) {
            break;
        }
        // pest's call limit would stop each later batch too.
        if errors.last().is_some_and(|error| error.code == LIMIT_EXCEEDED) {
            break;
        }
    }
    let Lexer { macros, directives, .. } = lexer;
    Reading { sources: files.sources, included: files.included, macros, directives, errors }
}

/// Some parsed text: consecutive top-level statements, or what [`reparse`] was asked for.
pub(super) struct Batch {
    tree: Tree,
    new_symbols: Texts,
    /// Whether all of those are UTF-8.
    pub(super) are_symbols_utf8: bool,
    /// Whether it follows a syntax error, so that its own errors may be none.
    pub(super) is_guess: bool,
}

impl Batch {
    fn new(tree: Tree, new_symbols: Texts, is_guess: bool) -> Self {
        Self { tree, are_symbols_utf8: new_symbols.are_utf8(), new_symbols, is_guess }
    }

    /// The texts of the symbols that no earlier batch had, in the order of their numbers.
    pub(super) fn new_symbols(&self) -> impl Iterator<Item = &[u8]> {
        self.new_symbols.iter()
    }

    pub(super) fn statements(&self) -> impl Iterator<Item = ast::Statement<'_>> {
        ast::statements(self.tree.roots())
    }

    /// The value, if this is a [`Fragment::Value`].
    pub(super) fn value(&self) -> Option<ast::Value<'_>> {
        self.tree.roots().next().filter(|root| root.rule() == Rule::value).map(ast::Value)
    }
}

/// What a part of a file is to be read as.
#[derive(Clone, Copy)]
pub(super) enum Fragment {
    Statement,
    /// The value with which the text starts. The rest is ignored.
    Value,
}

/// Parses a part of a file again, with its symbols numbered afresh. It gives `None` if the part
/// does not stand alone, as when an included file holds some of it.
pub(super) fn reparse(
    file: &Arc<SourceFile>,
    span: Span,
    fragment: Fragment,
    macros: &Macros,
) -> Option<Batch> {
    // Three times as deep as any of LLVM's descriptions. The caller may be deep in a recursion of
    // its own, and keeps what it makes of the tree, to be dropped on a stack of unknown size.
    const MOST_NESTING: u64 = 48;
    let mut limits = Limits::default();
    limits.set("nesting", MOST_NESTING).expect("it is within the limit's range");
    let bytes = scan::offset_in(file, span.start)?..scan::offset_in(file, span.end)?;
    let mut lexer = Lexer::new(Arc::clone(file), bytes, macros.clone(), limits);
    let tokens = lexer.next_batch(None).tokens;
    let rule = match fragment {
        Fragment::Statement => Rule::file,
        Fragment::Value => Rule::value,
    };
    let nodes = tree::parse(rule, tokens.kinds()).ok()?;
    Some(Batch::new(Tree { tokens, nodes }, lexer.symbols.take_new(), false))
}

/// Whether a name can be written without quotes, as the name of a def need not be.
pub(crate) fn is_identifier(name: &str) -> bool {
    scan::is_word(name.as_bytes()) && KEYWORDS.iter().all(|&(keyword, _)| keyword != name)
}

fn check_defines(names: &[String]) -> Result<(), Diagnostic> {
    // An empty name does no harm, and is what `-D$UNSET` gives.
    match names.iter().find(|name| !name.is_empty() && !scan::is_word(name.as_bytes())) {
        None => Ok(()),
        Some(name) => {
            let message = format!("cannot define `{name}`, which is not a name");
            Err(Diagnostic::new(BAD_DIRECTIVE, message)
                .help("a macro has no value: `#ifdef` asks only whether it is defined"))
        }
    }
}

/// Parses the statements before a batch's first error, and adds all of its errors to `errors`.
/// If there is one, it also gives the first token that was left out.
fn parse_statements(
    mut lexed: Lexed,
    shapes: &mut Shapes,
    sources: &Sources,
    most_errors: usize,
    errors: &mut Vec<Diagnostic>,
) -> (Tree, Option<TokenId>) {
    if lexed.errors.is_empty()
        && let Some(nodes) = shapes.parse(lexed.tokens.kinds())
    {
        return (Tree { tokens: lexed.tokens, nodes }, None);
    }
    let mut found = mistakes::find(&lexed, sources, most_errors);
    found.append(&mut lexed.errors);
    sort::by_id(&mut found, |&(token, _)| token);
    // Should there be none after all, the whole is parsed, so that no text is ever passed over.
    let kinds = lexed.tokens.kinds();
    let broken_from = found.first().map(|&(token, _)| statement_start(kinds, token.index()));
    errors.extend(found.into_iter().map(|(_, error)| error));
    let nodes = tree::parse(Rule::file, &kinds[..broken_from.map_or(kinds.len(), TokenId::index)]);
    (Tree { tokens: lexed.tokens, nodes: nodes.unwrap_or_default() }, broken_from)
}

/// The first token of the top-level statement that holds a token.
fn statement_start(kinds: &[u8], within: usize) -> TokenId {
    let mut nesting = Nesting::default();
    let mut start = TokenId::FIRST;
    for (position, &kind) in kinds.iter().enumerate().take(within + 1) {
        if nesting.step(kind) {
            start = TokenId::from_index(position);
        }
    }
    start
}
