//! What the verifier tells its caller.

use alloc::{string::String, vec::Vec};
use core::fmt;

use super::{
    Check, Fault, Place, Site,
    subject::{Body, Outline},
};
use crate::{
    desc::Target,
    machine::ir::{Block, Given, given_to_mir},
    util::{bit_set::BitSet, ids::TableId, keyed::KeyMap},
};

/// Each finding holds its own copy of its instructions' text, so a huge one is cut to these bytes.
const LONGEST_TEXT: usize = 4096;

/// Everything that was found wrong, in the order of the code. There is at least one finding.
///
/// `Display` and `Debug` both print it for people, so `?` and `unwrap()` read well.
#[derive(Clone, PartialEq, Eq)]
pub struct Findings(Vec<Finding>);

impl Findings {
    pub(super) fn in_function(
        target: &Target,
        name: &str,
        outline: &Outline,
        body: &dyn Body,
        faults: Vec<Fault>,
    ) -> Self {
        let mut is_shown = KeyMap::default();
        let mut blocks = BitSet::empty(outline.blocks.len());
        let mut show = |place: Place| {
            if let Some(site) = place.site() {
                is_shown.or_insert(site, ());
                blocks.insert(site.block);
            }
        };
        for fault in &faults {
            show(fault.place);
            if let Some((place, _)) = fault.related {
                show(place);
            }
        }
        // A block's instructions can only be had in order, so each block is read once for all.
        let (mut texts, mut room) = (KeyMap::default(), Given::room());
        for block in blocks.iter() {
            let mut site = Site::start_of(block);
            body.for_each_given(block, &mut room, &mut |given, _| {
                if is_shown.get(site).is_some() {
                    texts.or_insert(site, abridged(given_to_mir(target, given)));
                }
                site = site.next();
            });
        }
        Self::new(faults, name, &|place| Location {
            block: place.block().map(|block| outline.block(block).id),
            inst: place.site().map(|site| site.inst.index()),
            operand: operand_index(place),
            text: place.site().and_then(|site| texts.get(site).cloned()),
        })
    }

    pub(super) fn in_inst(target: &Target, given: &mut Given, faults: Vec<Fault>) -> Self {
        let text = abridged(given_to_mir(target, given));
        Self::new(faults, "", &|place| Location {
            block: None,
            inst: None,
            operand: operand_index(place),
            text: Some(text.clone()),
        })
    }

    fn new(faults: Vec<Fault>, function: &str, locate: &dyn Fn(Place) -> Location) -> Self {
        debug_assert!(!faults.is_empty());
        let findings = faults.into_iter().map(|Fault { check, place, message, related }| Finding {
            check,
            message,
            function: function.into(),
            at: locate(place),
            related: related.map(|(place, what)| (what, locate(place))),
        });
        Self(findings.collect())
    }

    /// Each finding.
    pub fn iter(&self) -> core::slice::Iter<'_, Finding> {
        self.0.iter()
    }

    /// Whether a check is among those that failed.
    pub fn contains(&self, check: Check) -> bool {
        self.iter().any(|finding| finding.check == check)
    }
}

impl<'a> IntoIterator for &'a Findings {
    type Item = &'a Finding;
    type IntoIter = core::slice::Iter<'a, Finding>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut before = "";
        for finding in self {
            write!(f, "{}{finding}", core::mem::replace(&mut before, "\n"))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Findings {}

/// One fault. `Display` names its place, prints the instruction, and says what was expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    check: Check,
    message: String,
    function: String,
    at: Location,
    related: Option<(&'static str, Location)>,
}

impl Finding {
    /// The check that failed.
    pub fn check(&self) -> Check {
        self.check
    }

    /// The [code](Check::code) of that check.
    pub fn code(&self) -> &'static str {
        self.check.code()
    }

    /// What is wrong, in words that may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The function's [name](crate::Function::name).
    pub fn function(&self) -> &str {
        &self.function
    }

    /// The block, if the fault is in one.
    pub fn block(&self) -> Option<Block> {
        self.at.block
    }

    /// The instruction's position in its block, from 0, if the fault is in one.
    pub fn inst_index(&self) -> Option<usize> {
        self.at.inst
    }

    /// The operand's position, from 0, if the fault is in one. Explicit operands count first, then
    /// implicit ones, then branch arguments.
    pub fn operand_index(&self) -> Option<usize> {
        self.at.operand
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "error[{}]: {}", self.check, self.message)?;
        self.at.write(f, "\n  --> ", &self.function)?;
        match &self.related {
            Some((what, at)) => at.write(f, &alloc::format!("\n  {what}: "), ""),
            None => Ok(()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Location {
    block: Option<Block>,
    inst: Option<usize>,
    operand: Option<usize>,
    text: Option<String>,
}

impl Location {
    fn write(&self, f: &mut fmt::Formatter<'_>, lead: &str, function: &str) -> fmt::Result {
        let mut before = lead;
        if !function.is_empty() {
            write!(f, "{}`{function}`", core::mem::replace(&mut before, ", "))?;
        }
        let block = self.block.map(Block::index);
        for (word, number) in
            [("bb.", block), ("instruction ", self.inst), ("operand ", self.operand)]
        {
            if let Some(number) = number {
                write!(f, "{}{word}{number}", core::mem::replace(&mut before, ", "))?;
            }
        }
        self.text.as_ref().map_or(Ok(()), |text| write!(f, "\n      {text}"))
    }
}

fn operand_index(place: Place) -> Option<usize> {
    if let Place::Operand(_, index) = place { Some(index.index()) } else { None }
}

fn abridged(mut text: String) -> String {
    if let Some(end) = (LONGEST_TEXT..text.len()).find(|&end| text.is_char_boundary(end)) {
        text.truncate(end);
        text.push_str(" ...");
    }
    text
}

/// A check that cannot be made, or not in full. `Display` gives its code and the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skipped {
    pub(super) check: Check,
    pub(super) reason: &'static str,
    pub(super) is_noteworthy: bool,
}

impl Skipped {
    /// The check.
    pub fn check(&self) -> Check {
        self.check
    }

    /// Whether to mention it unasked: the function had work for the check, and did not itself turn
    /// the check off.
    #[cfg(feature = "cli")]
    pub(crate) fn is_noteworthy(&self) -> bool {
        self.is_noteworthy
    }

    /// What it lacks, in words that may change between releases.
    pub fn reason(&self) -> &str {
        self.reason
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.check, self.reason)
    }
}
