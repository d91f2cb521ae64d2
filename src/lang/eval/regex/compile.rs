//! From a pattern to its program.

use alloc::{vec, vec::Vec};

use super::{GROUPS, Malformed, Regex, Step, bracket};

const MOST_STEPS: usize = 100_000;
/// Closing a group copies its steps, so this bounds the time.
const DEEPEST: usize = 200;
/// POSIX's `RE_DUP_MAX`.
const MOST_REPEATS: usize = 255;

const TOO_LARGE: Malformed = "it is too large";
const NOTHING_TO_REPEAT: Malformed = "a repetition has nothing to repeat";

/// The part of a pattern that is still to be read.
pub(super) struct Cursor<'a>(pub(super) &'a [u8]);

/// The whole pattern, or a group, as far as it has been read.
#[derive(Default)]
struct Alternatives {
    /// The steps of the alternatives that have ended.
    steps: Vec<Step>,
    /// Where each of those jumps to the end, which is not known yet.
    exits: Vec<usize>,
    /// The current alternative. `None` while it is empty, as it is after `a{0}`.
    current: Option<Vec<Step>>,
}

impl Regex {
    pub(in crate::lang::eval) fn new(pattern: &[u8]) -> Result<Self, Malformed> {
        let mut cursor = Cursor(pattern);
        let mut groups = Groups::default();
        let mut innermost = Alternatives::default();
        // Each open group's number, and what it stands in.
        let mut enclosing: Vec<(usize, Alternatives)> = Vec::new();
        while !cursor.0.is_empty() {
            let atom = if cursor.eat(b"|") {
                innermost.end_alternative()?;
                continue;
            } else if cursor.eat(b"()") {
                let group = groups.open();
                groups.close(group, Vec::new())
            } else if cursor.eat(b"(") {
                if enclosing.len() == DEEPEST {
                    return Err("it nests too deeply");
                }
                enclosing.push((groups.open(), core::mem::take(&mut innermost)));
                continue;
            } else if cursor.eat(b")") {
                let (group, outer) = enclosing.pop().ok_or("a `)` has no `(`")?;
                groups.close(group, core::mem::replace(&mut innermost, outer).finish()?)
            } else {
                atom(&mut cursor, &mut groups)?
            };
            if let Some(steps) = repeated(&mut cursor, atom)? {
                innermost.append(steps)?;
            }
        }
        if !enclosing.is_empty() {
            return Err("a `(` has no `)`");
        }
        Ok(Self { steps: innermost.finish()?, is_referenced: groups.is_referenced })
    }
}

impl Alternatives {
    fn append(&mut self, steps: Vec<Step>) -> Result<(), Malformed> {
        let current = self.current.get_or_insert_default();
        current.extend(steps);
        if self.steps.len() + current.len() > MOST_STEPS { Err(TOO_LARGE) } else { Ok(()) }
    }

    fn take_current(&mut self) -> Result<Vec<Step>, Malformed> {
        self.current.take().ok_or("it, or one of its alternatives, is empty")
    }

    fn end_alternative(&mut self) -> Result<(), Malformed> {
        let current = self.take_current()?;
        self.steps.push(Step::Fork(current.len().cast_signed() + 2));
        self.steps.extend(current);
        self.exits.push(self.steps.len());
        self.steps.push(Step::Jump(0));
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<Step>, Malformed> {
        let last = self.take_current()?;
        self.steps.extend(last);
        for exit in self.exits {
            self.steps[exit] = Step::Jump((self.steps.len() - exit).cast_signed());
        }
        Ok(self.steps)
    }
}

#[derive(Default)]
struct Groups {
    opened: usize,
    /// The steps within each group that has been closed.
    contents: [Option<Vec<Step>>; GROUPS],
    is_referenced: [bool; GROUPS],
}

impl Groups {
    fn open(&mut self) -> usize {
        self.opened += 1;
        self.opened - 1
    }

    fn close(&mut self, group: usize, steps: Vec<Step>) -> Vec<Step> {
        let Some(contents) = self.contents.get_mut(group) else { return steps };
        [&[Step::GroupStart(group)], &contents.insert(steps)[..], &[Step::GroupEnd(group)]].concat()
    }

    fn reference(&mut self, group: usize) -> Result<Vec<Step>, Malformed> {
        let copy = self.contents[group].as_ref().ok_or("a back-reference has no group")?;
        self.is_referenced[group] = true;
        Ok([&[Step::Reference { group, copy_len: copy.len() }], &copy[..]].concat())
    }
}

/// Anything that can be repeated, but a group.
fn atom(cursor: &mut Cursor<'_>, groups: &mut Groups) -> Result<Vec<Step>, Malformed> {
    if cursor.is_at_repetition() {
        return Err(NOTHING_TO_REPEAT);
    }
    let step = match cursor.next().unwrap_or_default() {
        // These are whole: they cannot stand among other members of a bracket.
        b'[' if cursor.eat(b"[:<:]]") => Step::WordStart,
        b'[' if cursor.eat(b"[:>:]]") => Step::WordEnd,
        b'[' => Step::Set(bracket::read(cursor)?),
        b'.' => Step::Any,
        b'^' if cursor.is_at_repetition() => return Err(NOTHING_TO_REPEAT),
        b'^' => Step::TextStart,
        b'$' => Step::TextEnd,
        // There are no classes such as `\d`: any other escaped byte is itself.
        b'\\' => match cursor.next().ok_or("it ends in a backslash")? {
            digit @ b'1'..=b'9' => return groups.reference(usize::from(digit - b'1')),
            byte => Step::Byte(byte),
        },
        byte => Step::Byte(byte),
    };
    Ok(vec![step])
}

/// An atom with the repetition that follows it, if any. `None` if that is `{0}`.
fn repeated(cursor: &mut Cursor<'_>, atom: Vec<Step>) -> Result<Option<Vec<Step>>, Malformed> {
    if !cursor.is_at_repetition() {
        return Ok(Some(atom));
    }
    let (least, most) = match cursor.next() {
        Some(b'*') => (0, None),
        Some(b'+') => (1, None),
        Some(b'?') => (0, Some(1)),
        _ => cursor.bounds().ok_or("a count in `{...}` is wrong, or above 255")?,
    };
    // The atom is written out. Copies past the least may be skipped, and an unbounded last loops.
    let copies = most.unwrap_or(least + 1);
    if atom.len() * copies > MOST_STEPS {
        return Err(TOO_LARGE);
    }
    let (mut steps, len) = (Vec::new(), atom.len().cast_signed());
    for copy in 0..copies {
        if copy >= least {
            steps.push(Step::Fork(len + if most.is_none() { 2 } else { 1 }));
        }
        steps.extend_from_slice(&atom);
    }
    if most.is_none() {
        steps.push(Step::Jump(-len - 1));
    }
    Ok((copies > 0).then_some(steps))
}

impl<'a> Cursor<'a> {
    pub(super) fn eat(&mut self, prefix: &[u8]) -> bool {
        self.0.strip_prefix(prefix).map(|rest| self.0 = rest).is_some()
    }

    pub(super) fn next(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    /// The text before `end`. The cursor moves past both.
    pub(super) fn until(&mut self, end: &[u8]) -> Option<&'a [u8]> {
        let (text, rest) = self.0.split_at(self.0.windows(end.len()).position(|at| at == end)?);
        self.0 = &rest[end.len()..];
        Some(text)
    }

    /// A `{` with no digit after it is an ordinary byte.
    fn is_at_repetition(&self) -> bool {
        matches!(self.0, [b'*' | b'+' | b'?', ..] | [b'{', b'0'..=b'9', ..])
    }

    /// The rest of `{least}`, `{least,}` or `{least,most}`.
    fn bounds(&mut self) -> Option<(usize, Option<usize>)> {
        let least = self.count()?;
        let most = match (self.eat(b","), self.0) {
            (false, _) => Some(least),
            (true, [b'}', ..]) => None,
            (true, _) => Some(self.count().filter(|&most| most >= least)?),
        };
        self.eat(b"}").then_some((least, most))
    }

    fn count(&mut self) -> Option<usize> {
        let len = self.0.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let digits = str::from_utf8(self.0.split_off(..len)?).ok()?;
        digits.parse().ok().filter(|&count| count <= MOST_REPEATS)
    }
}
