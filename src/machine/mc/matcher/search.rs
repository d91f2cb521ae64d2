//! What the matches of one line against many instructions share.

use alloc::{rc::Rc, string::String, vec::Vec};

use super::scan;
use crate::{
    desc::PhysReg,
    machine::mc::{Codec, CodecError, parse::Labels},
};

/// More than a message shows. A table of names may have thousands.
const MOST_EXPECTED: usize = 100;

/// The registers whose name starts at some position, with where it ends, the longest name first.
type Named = Rc<[(usize, Vec<PhysReg>)]>;

pub(crate) struct Search<'l> {
    pub(super) labels: &'l mut Labels<'l>,
    /// By position. Hundreds of instructions may all want a register at one.
    registers: Vec<(usize, Named)>,
    /// `None` on the first round, which is only after a match: wording each failure would take far
    /// longer than the matching.
    pub(crate) closest: Option<Failure>,
}

/// The failure that got furthest, among all the instructions that were tried.
#[derive(Default)]
pub(crate) struct Failure {
    /// The byte of the line at which it failed.
    pub(crate) column: usize,
    depth: Depth,
    /// What was wrong, unless it was the syntax.
    pub(crate) error: Option<CodecError>,
    /// What could have stood at `column`.
    pub(crate) expected: Vec<String>,
}

/// For an instruction that matched the whole line, how many operands were legal, and then its size:
/// of a short and a long form, the long one's range is the one that the user needs to know.
type Depth = Option<(usize, usize)>;

impl<'l> Search<'l> {
    pub(crate) fn new(labels: &'l mut Labels<'l>) -> Self {
        Self { labels, registers: Vec::new(), closest: None }
    }

    /// Whether a first round has found no match.
    pub(super) fn is_last_resort(&self) -> bool {
        self.closest.is_some()
    }

    pub(super) fn registers_at(&mut self, codec: &Codec<'_>, line: &str, start: usize) -> Named {
        if let Some((_, known)) = self.registers.iter().find(|(at, _)| *at == start) {
            return known.clone();
        }
        let (variant, target) = (&codec.variant, codec.target);
        let last = line.len().min(start + variant.row.longest_name as usize);
        let (mut found, mut rest) = (Vec::new(), variant.heap.list(variant.row.registers_by_name));
        for end in start + 1..=last {
            let Some(name) = line.get(start..end).map(str::to_ascii_lowercase) else { continue };
            rest = rest.seek(|(other, _)| target.text(other) < name.as_str());
            if !rest.get(0).is_some_and(|(other, _)| target.text(other).starts_with(&name)) {
                break;
            }
            let named = rest.iter().take_while(|&(other, _)| target.text(other) == name);
            let regs: Vec<PhysReg> = named.map(|(_, reg)| reg).collect();
            if !regs.is_empty() && !scan::splits_number(line, end) {
                found.insert(0, (end, regs));
            }
        }
        let found = Named::from(found);
        self.registers.push((start, found.clone()));
        found
    }

    /// Notes what would have matched at a position.
    pub(super) fn expect(&mut self, column: usize, what: impl FnOnce() -> String) {
        if let Some(closest) =
            self.reach(column, None).filter(|it| it.expected.len() < MOST_EXPECTED)
        {
            let what = what();
            if !closest.expected.contains(&what) {
                closest.expected.push(what);
            }
        }
    }

    /// Notes a failure that is not one of syntax.
    pub(super) fn fail(&mut self, column: usize, depth: Depth, error: impl FnOnce() -> CodecError) {
        if let Some(closest) = self.reach(column, depth) {
            closest.error.get_or_insert_with(error);
        }
    }

    /// The closest failure, unless it got further than this. If it got less far, it starts afresh.
    fn reach(&mut self, column: usize, depth: Depth) -> Option<&mut Failure> {
        let closest = self.closest.as_mut()?;
        if (column, depth) > (closest.column, closest.depth) {
            *closest = Failure { column, depth, ..Failure::default() };
        }
        ((column, depth) == (closest.column, closest.depth)).then_some(closest)
    }
}
