//! POSIX extended regular expressions over bytes, with back-references, for `!match` and
//! `!instances`.
//!
//! A pattern becomes a small program, which runs by backtracking. Without back-references no
//! state is tried twice, so the time is at most the program's length times the text's.

use alloc::{boxed::Box, vec, vec::Vec};

#[derive(Clone)]
enum Step {
    Byte(u8),
    Set(Box<[bool; 256]>),
    Any,
    Start,
    End,
    /// Go on, and failing that jump this far.
    Fork(isize),
    Jump(isize),
    /// Note the position, as the start or the end of a group.
    Save(usize),
    Again(usize),
}

pub(super) struct Regex {
    steps: Vec<Step>,
    has_references: bool,
}

const MOST_STEPS: usize = 100_000;
const DEEPEST: usize = 200;
const MOST_REPEATS: usize = 255;
/// Only groups 1 to 9 can be referred to.
const GROUPS: usize = 10;

type Compiled = Result<Vec<Step>, &'static str>;

struct Compiler<'a> {
    rest: &'a [u8],
    groups: usize,
    closed: [bool; GROUPS],
    has_references: bool,
}

impl Regex {
    pub(super) fn new(pattern: &[u8]) -> Result<Self, &'static str> {
        let mut compiler =
            Compiler { rest: pattern, groups: 0, closed: [false; GROUPS], has_references: false };
        let steps = compiler.alternatives(0)?;
        if !compiler.rest.is_empty() {
            return Err("a `)` has no `(`");
        }
        Ok(Self { steps, has_references: compiler.has_references })
    }

    pub(super) fn bytes(&self) -> usize {
        self.steps.iter().map(|step| if matches!(step, Step::Set(_)) { 280 } else { 16 }).sum()
    }

    /// Whether some part of the text matches, or `None` if `budget` runs out.
    pub(super) fn is_match(&self, text: &[u8], budget: &mut u64) -> Option<bool> {
        const MOST_PENDING: usize = 1 << 21;
        let width = text.len() + 1;
        // Most patterns start with `^` and plain text, which settles most texts.
        let is_anchored = matches!(self.steps.first(), Some(Step::Start));
        let mut prefix = self
            .steps
            .iter()
            .skip(1)
            .map_while(|step| if let Step::Byte(byte) = step { Some(byte) } else { None });
        let mut bytes = text.iter();
        if is_anchored && !prefix.all(|byte| bytes.next() == Some(byte)) {
            return Some(false);
        }
        let states =
            if self.has_references { 0 } else { (self.steps.len() + 1).checked_mul(width)? };
        *budget = budget.checked_sub(states as u64 / 2)?;
        let mut tried = vec![0_u64; states.div_ceil(64)];
        // With back-references: the groups, and the last fork, to notice an empty repetition.
        let mut saved: Vec<([u32; 2 * GROUPS], (usize, usize))> = Vec::new();
        let mut pending = Vec::new();
        for start in 0..if is_anchored { 1 } else { width } {
            let (mut groups, mut last_loop) = ([0_u32; 2 * GROUPS], (usize::MAX, 0));
            let (mut step, mut at) = (0, start);
            loop {
                *budget = budget.checked_sub(if self.has_references { 4 } else { 1 })?;
                let state = step * width + at;
                let is_new = tried.get_mut(state / 64).is_none_or(|word| {
                    let before = *word;
                    *word |= 1 << (state % 64);
                    *word != before
                });
                let Some(current) = self.steps.get(step) else { return Some(true) };
                let advance = match *current {
                    _ if !is_new => None,
                    Step::Byte(byte) => (text.get(at) == Some(&byte)).then_some(1),
                    Step::Set(ref set) => {
                        text.get(at).filter(|&&byte| set[usize::from(byte)]).map(|_| 1)
                    }
                    Step::Any => (at < text.len()).then_some(1),
                    Step::Start => (at == 0).then_some(0),
                    Step::End => (at == text.len()).then_some(0),
                    Step::Fork(_) if pending.len() > MOST_PENDING => return None,
                    Step::Fork(distance) => {
                        pending.push((step.wrapping_add_signed(distance), at));
                        saved.extend(self.has_references.then_some((groups, last_loop)));
                        Some(0)
                    }
                    Step::Jump(..0) if last_loop == (step, at) => None,
                    Step::Jump(distance) => {
                        last_loop = if distance < 0 && self.has_references {
                            (step, at)
                        } else {
                            last_loop
                        };
                        step = step.wrapping_add_signed(distance);
                        continue;
                    }
                    Step::Save(index) => {
                        groups[index] = at as u32;
                        Some(0)
                    }
                    Step::Again(group) => (text
                        .get(groups[2 * group] as usize..groups[2 * group + 1] as usize))
                    .filter(|earlier| text[at..].starts_with(earlier))
                    .map(<[u8]>::len),
                };
                if let Some(advance) = advance {
                    (step, at) = (step + 1, at + advance);
                } else if let Some(other) = pending.pop() {
                    (step, at) = other;
                    (groups, last_loop) = saved.pop().unwrap_or((groups, last_loop));
                } else {
                    break;
                }
            }
        }
        Some(false)
    }
}

impl Compiler<'_> {
    fn eat(&mut self, prefix: &[u8]) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn next(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    fn alternatives(&mut self, depth: usize) -> Compiled {
        let (mut steps, mut exits) = (Vec::new(), Vec::new());
        loop {
            if matches!(self.rest, [] | [b'|' | b')', ..]) {
                return Err("it, or one of its alternatives, is empty");
            }
            let mut branch = Vec::new();
            while !matches!(self.rest, [] | [b'|' | b')', ..]) {
                let atom = self.atom(depth)?;
                branch.extend(self.repeated(atom)?);
                if steps.len() + branch.len() > MOST_STEPS {
                    return Err("it is too large");
                }
            }
            if !self.eat(b"|") {
                steps.extend(branch);
                for exit in exits {
                    steps[exit] = Step::Jump((steps.len() - exit) as isize);
                }
                return Ok(steps);
            }
            steps.push(Step::Fork(branch.len() as isize + 2));
            steps.extend(branch);
            exits.push(steps.len());
            steps.push(Step::Jump(0));
        }
    }

    fn at_repetition(&self) -> bool {
        matches!(self.rest, [b'*' | b'+' | b'?', ..] | [b'{', b'0'..=b'9', ..])
    }

    fn atom(&mut self, depth: usize) -> Compiled {
        if self.at_repetition() {
            return Err("a repetition has nothing to repeat");
        }
        let step = match self.next().unwrap_or_default() {
            b'(' => return self.group(depth + 1),
            b'[' => Step::Set(self.set()?),
            b'.' => Step::Any,
            b'^' if self.at_repetition() => return Err("a repetition has nothing to repeat"),
            b'^' => Step::Start,
            b'$' => Step::End,
            b'\\' => match self.next().ok_or("it ends in a backslash")? {
                digit @ b'1'..=b'9' if self.closed[usize::from(digit - b'0')] => {
                    self.has_references = true;
                    Step::Again(usize::from(digit - b'0'))
                }
                b'1'..=b'9' => return Err("a back-reference has no group"),
                byte => Step::Byte(byte),
            },
            byte => Step::Byte(byte),
        };
        Ok(vec![step])
    }

    fn group(&mut self, depth: usize) -> Compiled {
        if depth > DEEPEST {
            return Err("it nests too deeply");
        }
        self.groups += 1;
        let group = self.groups;
        let mut steps =
            if self.rest.starts_with(b")") { Vec::new() } else { self.alternatives(depth)? };
        if !self.eat(b")") {
            return Err("a `(` has no `)`");
        }
        if group < GROUPS {
            self.closed[group] = true;
            steps.insert(0, Step::Save(2 * group));
            steps.push(Step::Save(2 * group + 1));
        }
        Ok(steps)
    }

    fn repeated(&mut self, atom: Vec<Step>) -> Compiled {
        if !self.at_repetition() {
            return Ok(atom);
        }
        let (least, most) = match self.next() {
            Some(b'*') => (0, None),
            Some(b'+') => (1, None),
            Some(b'?') => (0, Some(1)),
            _ => self.bounds().ok_or("a count in `{...}` is wrong, or above 255")?,
        };
        if atom.len() * most.unwrap_or(least + 1) > MOST_STEPS {
            return Err("it is too large");
        }
        let (mut steps, len) = (Vec::new(), atom.len() as isize);
        for copy in 0..most.unwrap_or(least + 1) {
            if copy >= least {
                steps.push(Step::Fork(len + 1 + isize::from(most.is_none())));
            }
            steps.extend_from_slice(&atom);
        }
        steps.extend(most.is_none().then_some(Step::Jump(-len - 1)));
        Ok(steps)
    }

    fn bounds(&mut self) -> Option<(usize, Option<usize>)> {
        let least = self.count()?;
        let most = match (self.eat(b","), self.rest) {
            (false, _) => Some(least),
            (true, [b'}', ..]) => None,
            (true, _) => Some(self.count().filter(|&most| most >= least)?),
        };
        self.eat(b"}").then_some((least, most))
    }

    fn count(&mut self) -> Option<usize> {
        let digits = self
            .rest
            .split_off(..self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count())?;
        core::str::from_utf8(digits).ok()?.parse().ok().filter(|&count| count <= MOST_REPEATS)
    }

    fn set(&mut self) -> Result<Box<[bool; 256]>, &'static str> {
        let is_negated = self.eat(b"^");
        let mut set = Box::new([is_negated; 256]);
        let mut is_first = true;
        while core::mem::take(&mut is_first) || !self.eat(b"]") {
            if self.eat(b"[:") {
                let name = self.rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
                let name = self.rest.split_off(..name).filter(|_| self.eat(b":]"));
                let belongs = name.and_then(named_set).ok_or("a `[:name:]` is unknown")?;
                (0..=255).filter(belongs).for_each(|byte| set[usize::from(byte)] = !is_negated);
                continue;
            }
            let low = self.set_member()?;
            let is_range = !self.rest.starts_with(b"-]") && self.eat(b"-");
            let high = if is_range { self.set_member()? } else { low };
            if high < low || (self.rest.starts_with(b"-") && !self.rest.starts_with(b"-]")) {
                return Err("a range in `[...]` is wrong");
            }
            set[usize::from(low)..=usize::from(high)].fill(!is_negated);
        }
        Ok(set)
    }

    fn set_member(&mut self) -> Result<u8, &'static str> {
        if let [b'[', open @ (b'.' | b'='), byte, close, b']', rest @ ..] = self.rest
            && open == close
        {
            self.rest = rest;
            return Ok(*byte);
        }
        self.next().ok_or("a `[` has no `]`")
    }
}

fn named_set(name: &[u8]) -> Option<fn(&u8) -> bool> {
    Some(match name {
        b"alnum" => u8::is_ascii_alphanumeric,
        b"alpha" => u8::is_ascii_alphabetic,
        b"blank" => |byte| matches!(byte, b' ' | b'\t'),
        b"cntrl" => u8::is_ascii_control,
        b"digit" => u8::is_ascii_digit,
        b"graph" => u8::is_ascii_graphic,
        b"lower" => u8::is_ascii_lowercase,
        b"print" => |byte| matches!(byte, b' '..=b'~'),
        b"punct" => u8::is_ascii_punctuation,
        b"space" => |byte| matches!(byte, b' ' | b'\t'..=b'\r'),
        b"upper" => u8::is_ascii_uppercase,
        b"xdigit" => u8::is_ascii_hexdigit,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::Regex;

    fn is_match(pattern: &str, text: &str) -> Option<bool> {
        Regex::new(pattern.as_bytes()).unwrap().is_match(text.as_bytes(), &mut 1_000_000)
    }

    #[test]
    fn matches_anywhere_unless_anchored() {
        for (pattern, yes, no) in [
            ("b+c", "abbcd", "ac"),
            ("^r[0-9]{1,2}$", "r15", "r150"),
            ("^(add|sub)(s)?$", "subs", "mul"),
            ("^([a-c]+)-\\1$", "ab-ab", "ab-ac"),
            ("^[^[:digit:]]*$", "x]", "x1"),
            ("^[]a-]$", "-", "b"),
            ("^(a*)*b\\1$", "b", "ac"),
        ] {
            assert_eq!(is_match(pattern, yes), Some(true), "{pattern} on {yes}");
            assert_eq!(is_match(pattern, no), Some(false), "{pattern} on {no}");
        }
    }

    #[test]
    fn refuses_malformed_patterns() {
        for pattern in
            ["", "a|", "(", ")", "*a", "a**", "[a", "[z-a]", "a{3,2}", "a{256}", "\\1", "a\\"]
        {
            assert!(Regex::new(pattern.as_bytes()).is_err(), "{pattern}");
        }
    }

    #[test]
    fn backtracking_is_bounded() {
        let text = "a".repeat(200);
        assert_eq!(is_match("^(a*)*b", &text), Some(false));
        assert_eq!(is_match("^(a*)*(a*)*b\\1", &text), None);
    }
}
