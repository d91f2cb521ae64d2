//! Turns files into one stream of tokens, following includes and obeying the preprocessor.

use alloc::{format, sync::Arc, vec, vec::Vec};
use core::ops::Range;

use super::{
    directives::{Conditions, Directive, Macros},
    files::Files,
    nesting::Nesting,
    scan::{Scanner, offset_in},
    symbols::Symbols,
    token::{Payload, TokenId, Tokens, kind},
};
use crate::{
    diag::{Diagnostic, SourceFile, Span},
    lang::{
        Limits,
        codes::{INCLUDE_CYCLE, LIMIT_EXCEEDED, SYNTAX},
        limits::Limit,
    },
};

/// Enough tokens to make handing them to another thread cheap, and few enough to stay in cache.
const BATCH_TOKENS: usize = 4096;

/// About what a token costs while its statement is being parsed.
const BYTES_FOR_TOKEN: usize = 64;

pub(super) struct Lexer {
    pub(super) symbols: Symbols,
    pub(super) macros: Macros,
    /// Each directive so far, with the text that it switched off.
    pub(super) directives: Vec<Span>,
    limits: Limits,
    /// Each includes the next.
    open_files: Vec<OpenFile>,
    nesting: Nesting,
    /// How many more batches may be cut short.
    errors_left: usize,
}

/// The tokens of one batch. Unless something is wrong, they are whole top-level statements.
#[derive(Default)]
pub(super) struct Lexed {
    pub(super) tokens: Tokens,
    /// Each with the token that it is, or that follows it.
    pub(super) errors: Vec<(TokenId, Diagnostic)>,
    /// Whether the last error ended the batch, perhaps within a statement. What follows may lack
    /// a whole file, so it is not worth reporting on.
    pub(super) is_cut_short: bool,
}

struct OpenFile {
    file: Arc<SourceFile>,
    unread: Range<usize>,
    conditions: Conditions,
    /// How many macros there were when it was opened.
    macros_before: usize,
}

/// Why the reading of a file paused.
enum Pause {
    EndOfFile,
    /// An `include`, with the string that names its file.
    Include(Vec<u8>, Span),
    BatchIsFull,
}

impl Lexer {
    /// A lexer for some bytes of a file.
    pub(super) fn new(
        file: Arc<SourceFile>,
        bytes: Range<usize>,
        macros: Macros,
        limits: Limits,
    ) -> Self {
        let conditions = Conditions::default();
        let root = OpenFile { file, unread: bytes, conditions, macros_before: macros.len() };
        let nesting = Nesting::default();
        Self {
            symbols: Symbols::new(),
            macros,
            directives: Vec::new(),
            limits,
            open_files: vec![root],
            nesting,
            errors_left: limits.get(Limit::Errors),
        }
    }

    pub(super) fn is_done(&self) -> bool {
        self.open_files.is_empty()
    }

    /// Without `files`, includes are passed over.
    pub(super) fn next_batch(&mut self, files: Option<&mut Files<'_>>) -> Lexed {
        let mut lexed = Lexed::default();
        if files.is_some() {
            // A batch runs on to the end of the statement that fills it.
            lexed.tokens = Tokens::with_capacity(BATCH_TOKENS * 5 / 4);
        }
        if let Err(error) = self.fill(&mut lexed, files) {
            // An editor reads on with the files that are still open, unless they ran away.
            self.errors_left = self.errors_left.saturating_sub(1);
            if error.code == LIMIT_EXCEEDED || self.errors_left == 0 {
                self.open_files.clear();
            }
            self.nesting = Nesting::default();
            lexed.errors.push((lexed.tokens.end(), error));
            lexed.is_cut_short = true;
        }
        lexed
    }

    /// An error that is returned ends the batch.
    fn fill(
        &mut self,
        lexed: &mut Lexed,
        mut files: Option<&mut Files<'_>>,
    ) -> Result<(), Diagnostic> {
        while let Some(mut open) = self.open_files.pop() {
            match self.read(&mut open, lexed)? {
                Pause::EndOfFile => open.conditions.finish()?,
                Pause::Include(name, span) => {
                    self.open_files.push(open);
                    if let Some(files) = &mut files {
                        self.include(files, &name, span)?;
                    }
                }
                Pause::BatchIsFull => {
                    self.open_files.push(open);
                    break;
                }
            }
        }
        Ok(())
    }

    fn include(
        &mut self,
        files: &mut Files<'_>,
        name: &[u8],
        span: Span,
    ) -> Result<(), Diagnostic> {
        let file = files.include(name, span)?;
        // A file may include itself under a guard (include-guarded.td). But macros are never
        // undefined, so with no new one since it was opened, it will do the same again.
        let macros_before = self.macros.len();
        let repeats =
            |open: &OpenFile| Arc::ptr_eq(&open.file, &file) && open.macros_before == macros_before;
        if self.open_files.iter().any(repeats) {
            return Err(Diagnostic::new(INCLUDE_CYCLE, format!("{} includes itself", file.name))
                .at(span)
                .help("remove this `include`, or guard the file with `#ifndef` and `#define`"));
        }
        if self.open_files.len() > self.limits.get(Limit::Nesting) {
            return Err(self.limits.exceeded(Limit::Nesting).at(span));
        }
        let (unread, conditions) = (0..file.text.len(), Conditions::default());
        self.open_files.push(OpenFile { file, unread, conditions, macros_before });
        Ok(())
    }

    /// Reads tokens from one file.
    fn read(&mut self, open: &mut OpenFile, lexed: &mut Lexed) -> Result<Pause, Diagnostic> {
        let most_depth = self.limits.get(Limit::Nesting);
        let most_tokens = BATCH_TOKENS + self.limits.memory_bytes() / BYTES_FOR_TOKEN;
        let mut scanner = Scanner::new(&open.file, open.unread.clone());
        let mut is_first_on_line = scanner.at == 0;
        // The keyword `include`, while its file's name is awaited.
        let mut include = None;
        while let Some(byte) = scanner.peek() {
            let start = scanner.at;
            let (kind, payload) = match byte {
                b' ' => {
                    scanner.skip_spaces();
                    continue;
                }
                b'\t' | b'\x0C' => {
                    scanner.at += 1;
                    continue;
                }
                b'\n' | b'\r' => {
                    scanner.at += 1;
                    is_first_on_line = true;
                    continue;
                }
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => scanner.word(&mut self.symbols),
                b',' | b';' | b':' | b'<' | b'>' | b'(' | b')' | b'{' | b'}' | b']' | b'='
                | b'?' => {
                    scanner.at += 1;
                    (byte, Payload::NONE)
                }
                b'/' if scanner.rest().starts_with(b"//") => {
                    scanner.skip_line();
                    continue;
                }
                b'/' if scanner.rest().starts_with(b"/*") => {
                    scanner.skip_block_comment()?;
                    continue;
                }
                b'#' if is_first_on_line && Directive::at(scanner).is_some() => {
                    open.conditions.obey(&mut scanner, &mut self.macros)?;
                    self.directives.push(scanner.span_from(start));
                    continue;
                }
                _ => match scanner.other_token(&mut self.symbols) {
                    Ok(scanned) => scanned,
                    Err(error) => {
                        self.note_bad_token(error, &open.file, lexed)?;
                        (kind::BAD, Payload::NONE)
                    }
                },
            };
            let span = scanner.span_from(start);
            is_first_on_line = false;

            if include.is_some() {
                if kind != kind::STRING {
                    return Err(missing_file_name(span));
                }
                open.unread.start = scanner.at;
                scanner.at = start;
                return Ok(Pause::Include(scanner.string()?.into(), span));
            }
            if kind == kind::INCLUDE {
                include = Some(span);
                continue;
            }

            let starts_top_level_statement = self.nesting.step(kind);
            if starts_top_level_statement && lexed.tokens.len() >= BATCH_TOKENS {
                // The next batch reads this token again.
                self.nesting = Nesting::default();
                open.unread.start = start;
                return Ok(Pause::BatchIsFull);
            }
            if self.nesting.depth > most_depth {
                return Err(self.limits.exceeded(Limit::Nesting).at(span));
            }
            if lexed.tokens.len() > most_tokens {
                return Err(self.limits.exceeded(Limit::Memory).at(span));
            }
            lexed.tokens.push(kind, span, payload);
        }
        match include {
            Some(keyword) => Err(missing_file_name(keyword)),
            None => Ok(Pause::EndOfFile),
        }
    }

    /// Keeps the error for a bad token, or returns it if there is no point in reading on.
    #[cold]
    fn note_bad_token(
        &self,
        error: Diagnostic,
        file: &SourceFile,
        lexed: &mut Lexed,
    ) -> Result<(), Diagnostic> {
        /// Bounds the search for a line break, which each bad token of a long line would repeat.
        const LONGEST_LINE: usize = 400;
        let start_of = |error: &Diagnostic| offset_in(file, error.primary.as_ref()?.span.start);
        let start = start_of(&error).expect("a bad token is in the file that is being read");
        // A zero byte means a file that is not text at all.
        if file.text[start] == 0 {
            return Err(error);
        }
        // The second on a line is mostly a part of the first mistake, such as its closing quote.
        let previous = lexed.errors.last().and_then(|(_, previous)| start_of(previous));
        let between = previous.and_then(|previous| file.text.get(previous..start));
        if between.is_some_and(|text| text.len() < LONGEST_LINE && !text.contains(&b'\n')) {
            return Ok(());
        }
        if lexed.errors.len() >= self.limits.get(Limit::Errors) {
            return Err(error);
        }
        lexed.errors.push((lexed.tokens.end(), error));
        Ok(())
    }
}

fn missing_file_name(span: Span) -> Diagnostic {
    Diagnostic::new(SYNTAX, "expected a file's name in double quotes after `include`").at(span)
}
