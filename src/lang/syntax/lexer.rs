//! Turns files into one stream of tokens, following includes and obeying the preprocessor.

use alloc::{format, sync::Arc, vec::Vec};

use super::{
    directives::{self, Condition, Macros},
    files::Files,
    nesting::Nesting,
    scan::{self, Flaw},
    symbols::Symbols,
    token::{Token, kind},
};
use crate::{
    diag::{Code, Diagnostic, SourceFile, Span},
    lang::{
        Limits,
        codes::{BAD_DIRECTIVE, BAD_TOKEN, INCLUDE_CYCLE, SYNTAX},
        limits::Limit,
    },
};

/// Consecutive tokens. Unless something is wrong, they are whole top-level statements.
#[derive(Default)]
pub(super) struct Run {
    pub(super) kinds: Vec<u8>,
    pub(super) tokens: Vec<Token>,
    /// Each with the index of the token that follows it or is it.
    pub(super) errors: Vec<(usize, Diagnostic)>,
    /// Whether the last error ended the reading, perhaps within a statement.
    pub(super) cut_short: bool,
}

/// A file that is being read.
struct Cursor {
    file: Arc<SourceFile>,
    at: usize,
    end: usize,
    conditions: Vec<Condition>,
    /// How many macros there were when it was opened.
    macros_before: usize,
}

/// Why the reading of a file paused.
enum Pause {
    EndOfFile,
    /// The `include` at this place has its file's name.
    Include(Span, i64),
    RunIsFull,
}

pub(super) struct Lexer {
    pub(super) symbols: Symbols,
    pub(super) macros: Macros,
    limits: Limits,
    cursors: Vec<Cursor>,
    nesting: Nesting,
}

/// Enough tokens to make handing them to another thread cheap, and few enough to stay in cache.
const RUN_TOKENS: usize = 4096;

/// About what a token costs while its statement is being parsed.
const BYTES_FOR_TOKEN: usize = 64;

impl Lexer {
    /// A lexer for some bytes of a file.
    pub(super) fn new(
        file: Arc<SourceFile>,
        at: usize,
        end: usize,
        macros: Macros,
        limits: Limits,
    ) -> Self {
        let root = Cursor { file, at, end, conditions: Vec::new(), macros_before: macros.len() };
        let cursors = alloc::vec![root];
        Self { symbols: Symbols::new(), macros, limits, cursors, nesting: Nesting::default() }
    }

    pub(super) fn is_done(&self) -> bool {
        self.cursors.is_empty()
    }

    /// The next run. Without `files`, includes are passed over.
    pub(super) fn next_run(&mut self, mut files: Option<&mut Files<'_>>) -> Run {
        let mut run = Run::default();
        if files.is_some() {
            run.kinds.reserve(RUN_TOKENS * 5 / 4);
            run.tokens.reserve(RUN_TOKENS * 5 / 4);
        }
        while let Some(mut cursor) = self.cursors.pop() {
            let paused = self.read(&mut cursor, &mut run);
            let outcome = match paused {
                Ok(Pause::EndOfFile) => match directives::unclosed(&cursor.conditions) {
                    Some(flaw) => Err(locate(BAD_DIRECTIVE, flaw, &cursor.file)),
                    None => Ok(()),
                },
                Ok(Pause::RunIsFull) => {
                    self.cursors.push(cursor);
                    break;
                }
                Ok(Pause::Include(place, name)) => {
                    self.cursors.push(cursor);
                    files.as_mut().map_or(Ok(()), |files| self.include(files, place, name))
                }
                Err(error) => Err(error),
            };
            if let Err(error) = outcome {
                run.errors.push((run.kinds.len(), error));
                run.cut_short = true;
                self.cursors.clear();
            }
        }
        run
    }

    fn include(&mut self, files: &mut Files<'_>, place: Span, name: i64) -> Result<(), Diagnostic> {
        let file = files.include(self.symbols.text(name), place)?;
        // Macros are never undefined, so with no new one the file will do the same again.
        let macros_before = self.macros.len();
        let repeats =
            |open: &Cursor| Arc::ptr_eq(&open.file, &file) && open.macros_before == macros_before;
        if self.cursors.iter().any(repeats) {
            return Err(Diagnostic::new(INCLUDE_CYCLE, format!("{} includes itself", file.name))
                .at(place)
                .help("remove this `include`, or guard the file with `#ifndef` and `#define`"));
        }
        if self.cursors.len() > self.limits.get(Limit::Nesting) {
            return Err(self.limits.exceeded(Limit::Nesting).at(place));
        }
        let end = file.text.len();
        self.cursors.push(Cursor { file, at: 0, end, conditions: Vec::new(), macros_before });
        Ok(())
    }

    /// Reads tokens from one file. An error that is returned ends all reading.
    fn read(&mut self, cursor: &mut Cursor, run: &mut Run) -> Result<Pause, Diagnostic> {
        let file = &*cursor.file;
        let text = &file.text[..cursor.end];
        let deepest = self.limits.get(Limit::Nesting);
        let longest = RUN_TOKENS + self.limits.memory_bytes() / BYTES_FOR_TOKEN;
        let mut at = cursor.at;
        let mut line_is_fresh = at == 0;
        let mut include = None;
        while at < text.len() {
            let start = at;
            let byte = text[at];
            let scanned = match byte {
                b' ' | b'\t' | 0x0C => {
                    at += 1;
                    continue;
                }
                b'\n' | b'\r' => {
                    (at, line_is_fresh) = (at + 1, true);
                    continue;
                }
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => scan::word(text, at, &mut self.symbols),
                b',' | b';' | b':' | b'<' | b'>' | b'(' | b')' | b'{' | b'}' | b']' | b'='
                | b'?' => (byte, 0, at + 1),
                b'/' if text.get(at + 1) == Some(&b'/') => {
                    at = scan::line_end(text, at);
                    continue;
                }
                b'/' if text.get(at + 1) == Some(&b'*') => {
                    at = scan::comment_end(text, at)
                        .map_err(|flaw| locate(BAD_TOKEN, flaw, file))?;
                    continue;
                }
                b'#' if line_is_fresh && directives::directive_at(text, at).is_some() => {
                    at = directives::obey(text, at, &mut cursor.conditions, &mut self.macros)
                        .map_err(|flaw| locate(BAD_DIRECTIVE, flaw, file))?;
                    continue;
                }
                _ => match scan::other(text, at, &mut self.symbols) {
                    Ok(scanned) => scanned,
                    Err(flaw) => (kind::BAD, 0, self.report(flaw, file, run)?),
                },
            };
            let (kind, value, end) = scanned;
            let span = Span { start: file.base + start as u32, end: file.base + end as u32 };
            (at, line_is_fresh) = (end, false);
            if kind == kind::INCLUDE || include.is_some() {
                if include.replace(span).is_none() {
                    continue;
                } else if kind != kind::STRING {
                    break;
                }
                cursor.at = at;
                return Ok(Pause::Include(span, value));
            }
            if self.nesting.step(kind) && run.kinds.len() >= RUN_TOKENS {
                self.nesting = Nesting::default();
                cursor.at = start;
                return Ok(Pause::RunIsFull);
            }
            if self.nesting.depth > deepest {
                return Err(self.limits.exceeded(Limit::Nesting).at(span));
            }
            if run.kinds.len() > longest {
                return Err(self.limits.exceeded(Limit::Memory).at(span));
            }
            run.kinds.push(kind);
            run.tokens.push(Token { span, value });
        }
        match include {
            Some(place) => Err(Diagnostic::new(
                SYNTAX,
                "expected a file's name in double quotes after `include`",
            )
            .at(place)),
            None => Ok(Pause::EndOfFile),
        }
    }

    /// Records a bad token, once for each line, and returns where to go on.
    #[cold]
    fn report(&self, flaw: Flaw, file: &SourceFile, run: &mut Run) -> Result<usize, Diagnostic> {
        let (start, resume) = (flaw.place.start, flaw.resume);
        let previous = run.errors.last().and_then(|(_, error)| error.primary.as_ref());
        let previous = previous.and_then(|label| label.span.start.checked_sub(file.base));
        let between = previous.and_then(|previous| file.text.get(previous as usize..start));
        let is_binary = file.text[start] == 0;
        if !is_binary
            && between.is_some_and(|between| between.len() < 400 && !between.contains(&b'\n'))
        {
            return Ok(resume);
        }
        let error = locate(BAD_TOKEN, flaw, file);
        if is_binary || run.errors.len() >= self.limits.get(Limit::Errors) {
            return Err(error);
        }
        run.errors.push((run.kinds.len(), error));
        Ok(resume)
    }
}

fn locate(code: Code, flaw: Flaw, file: &SourceFile) -> Diagnostic {
    let place = Span::new(file.base + flaw.place.start as u32, file.base + flaw.place.end as u32);
    Diagnostic::new(code, flaw.message).at(place).help_if(flaw.help)
}
