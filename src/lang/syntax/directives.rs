//! The preprocessor: `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`.

use alloc::{format, string::String, vec::Vec};

use super::scan::{Scanner, starts_word};
use crate::{
    diag::{Diagnostic, Span},
    lang::codes::BAD_DIRECTIVE,
    util::hash::HashSet,
};

/// The names that are defined.
pub(in crate::lang) type Macros = HashSet<Vec<u8>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Directive {
    Define,
    Ifdef,
    Ifndef,
    Else,
    Endif,
}

impl Directive {
    /// The directive at a `#` that is first on its line. Otherwise that `#` pastes.
    pub(super) fn at(mut scanner: Scanner<'_>) -> Option<Self> {
        scanner.at += 1;
        let word = scanner.take_word();
        let all = [Self::Define, Self::Ifdef, Self::Ifndef, Self::Else, Self::Endif];
        let directive = all.into_iter().find(|directive| directive.name().as_bytes() == word)?;
        let stands_apart = matches!(
            scanner.rest(),
            [] | [b' ' | b'\t' | b'\n' | b'\r', ..] | [b'/', b'/' | b'*', ..]
        );
        stands_apart.then_some(directive)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Define => "define",
            Self::Ifdef => "ifdef",
            Self::Ifndef => "ifndef",
            Self::Else => "else",
            Self::Endif => "endif",
        }
    }
}

/// The conditions of one file that await their `#endif`, the innermost last.
#[derive(Default)]
pub(super) struct Conditions(Vec<Condition>);

/// An `#ifdef` or an `#ifndef`.
struct Condition {
    span: Span,
    holds: bool,
    is_past_else: bool,
    /// Whether the text under it is read, given the conditions around it too.
    is_live: bool,
}

impl Conditions {
    /// Obeys the directive at the scanner, and skips all text that it switches off.
    pub(super) fn obey(
        &mut self,
        scanner: &mut Scanner<'_>,
        macros: &mut Macros,
    ) -> Result<(), Diagnostic> {
        while let Some(directive) = Directive::at(*scanner) {
            self.apply(directive, scanner, macros)?;
            finish_line(directive, scanner)?;
            if self.is_live() || !skip_to_next_condition(scanner)? {
                break;
            }
        }
        Ok(())
    }

    /// Checks, at the end of a file, that none is open.
    pub(super) fn finish(&self) -> Result<(), Diagnostic> {
        match self.0.last() {
            Some(open) => {
                Err(bad_directive(open.span, "this condition has no `#endif` in its file"))
            }
            None => Ok(()),
        }
    }

    fn is_live(&self) -> bool {
        self.0.last().is_none_or(|condition| condition.is_live)
    }

    fn apply(
        &mut self,
        directive: Directive,
        scanner: &mut Scanner<'_>,
        macros: &mut Macros,
    ) -> Result<(), Diagnostic> {
        let start = scanner.at;
        scanner.at += "#".len() + directive.name().len();
        let keyword = scanner.span_from(start);
        match directive {
            Directive::Define => {
                macros.insert(macro_name(directive, keyword, scanner)?.to_vec());
            }
            Directive::Ifdef | Directive::Ifndef => {
                let is_defined = macros.contains(macro_name(directive, keyword, scanner)?);
                let holds = is_defined == (directive == Directive::Ifdef);
                let (span, is_live) = (scanner.span_from(start), holds && self.is_live());
                self.0.push(Condition { span, holds, is_past_else: false, is_live });
            }
            Directive::Else => {
                let condition = self.close(directive, keyword)?;
                if condition.is_past_else {
                    let message = "this is the second `#else` of one condition";
                    return Err(bad_directive(keyword, message));
                }
                let is_live = !condition.holds && self.is_live();
                self.0.push(Condition { is_live, is_past_else: true, ..condition });
            }
            Directive::Endif => {
                self.close(directive, keyword)?;
            }
        }
        Ok(())
    }

    fn close(&mut self, directive: Directive, keyword: Span) -> Result<Condition, Diagnostic> {
        self.0.pop().ok_or_else(|| {
            let message = format!("this `#{}` has no `#ifdef` or `#ifndef`", directive.name());
            bad_directive(keyword, message)
        })
    }
}

fn macro_name<'a>(
    directive: Directive,
    keyword: Span,
    scanner: &mut Scanner<'a>,
) -> Result<&'a [u8], Diagnostic> {
    scanner.take_while(|byte| matches!(byte, b' ' | b'\t'));
    if !scanner.peek().is_some_and(starts_word) {
        return Err(bad_directive(keyword, format!("`#{}` needs a name", directive.name())));
    }
    Ok(scanner.take_word())
}

/// Moves to the end of a directive's line, past blanks and comments.
fn finish_line(directive: Directive, scanner: &mut Scanner<'_>) -> Result<(), Diagnostic> {
    loop {
        match scanner.rest() {
            [] | [b'\n' | b'\r', ..] => return Ok(()),
            [b' ' | b'\t', ..] => scanner.at += 1,
            [b'/', b'/', ..] => scanner.skip_line(),
            [b'/', b'*', ..] => skip_block_comment(scanner)?,
            _ => break,
        }
    }
    let start = scanner.at;
    scanner.skip_line();
    let message = format!("only a comment may follow this `#{}`", directive.name());
    let error = bad_directive(scanner.span_from(start), message);
    Err(match directive {
        Directive::Define => error.help("a macro has no value; to name a value, use `defvar`"),
        _ => error,
    })
}

/// Moves to the next directive other than `#define`, and tells whether there is one. Text that is
/// switched off may hold anything, so only the start of each line is looked at.
fn skip_to_next_condition(scanner: &mut Scanner<'_>) -> Result<bool, Diagnostic> {
    let is_condition = |directive| directive != Directive::Define;
    loop {
        match scanner.rest() {
            [] => return Ok(false),
            [b' ' | b'\t' | b'\n' | b'\r' | b'\x0C', ..] => scanner.at += 1,
            [b'/', b'*', ..] => skip_block_comment(scanner)?,
            [b'#', ..] if Directive::at(*scanner).is_some_and(is_condition) => return Ok(true),
            _ => scanner.skip_line(),
        }
    }
}

/// Every mistake that the preprocessor meets has its code, even an unclosed comment.
fn skip_block_comment(scanner: &mut Scanner<'_>) -> Result<(), Diagnostic> {
    scanner.skip_block_comment().map_err(|error| Diagnostic { code: BAD_DIRECTIVE, ..error })
}

fn bad_directive(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(BAD_DIRECTIVE, message).at(span)
}
