//! What the verifier needs to know of a target beyond its descriptors, as the table `facts` holds
//! it. It has never heard of records, or of any target.
//!
//! The table is a run of entries: a [`Fact`]'s number, a length, and so many words. A `Variant`
//! entry starts each variant. Generated files hold these numbers, so a new fact goes last.

pub(crate) mod pattern;

use alloc::{string::String, vec::Vec};

use crate::{
    desc::{HwMode, Opcode, PhysReg, RegClass, RegMask, Target},
    util::numbers::sort_unique,
};

/// The kind of an entry. Its words are rising ids, unless it says otherwise; a flag has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    Variant,
    /// The characters of one pattern.
    Triple,
    /// The characters of one pattern.
    Processor,
    HwModes,
    Reserved,
    SometimesReserved,
    /// The characters of one key.
    ReservingKey,
    CalleeSaved,
    /// A kind, and then its classes.
    PointerClasses,
    /// A class, and then those that it stands for.
    OperandClasses,
    PcRelativeRegisters,
    Jumps,
    ConditionalBranches,
    NeutralTerminators,
    UnreachedJumps,
    SeveralLandingPads,
    CallFrameSetup,
    CallFrameDestroy,
    StackGrowsUp,
    DeadResults,
    UnspillableTerminators,
    /// The characters of one attribute's name.
    BudgetAttribute,
}

/// The facts that hold in every variant that may apply, with each doubt settled for the code.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    /// Whether the target states any.
    pub(crate) are_stated: bool,
    /// Whether it says which registers are reserved.
    pub(crate) knows_reserved: bool,
    /// Empty if any mode may apply.
    pub(crate) hw_modes: Vec<HwMode>,
    pub(crate) reserved: Sorted<PhysReg>,
    /// Those that any of the variants reserves.
    pub(crate) reserved_somewhere: Sorted<PhysReg>,
    pub(crate) sometimes_reserved: Vec<PhysReg>,
    pub(crate) reserving_keys: Vec<String>,
    /// The attributes by which an IR function changes how many registers it may use.
    pub(crate) budget_attributes: Vec<String>,
    /// Empty if any list may apply.
    pub(crate) callee_saved: Vec<RegMask>,
    pub(crate) pointer_classes: Vec<(usize, RegClass)>,
    pub(crate) operand_classes: Vec<(RegClass, RegClass)>,
    pub(crate) forbids_pc_relative_registers: bool,
    pub(crate) jumps: Sorted<Opcode>,
    pub(crate) conditional_branches: Sorted<Opcode>,
    pub(crate) neutral_terminators: Sorted<Opcode>,
    pub(crate) unreached_jumps: bool,
    pub(crate) forbids_several_landing_pads: bool,
    pub(crate) call_frame_setup: Sorted<Opcode>,
    pub(crate) call_frame_destroy: Sorted<Opcode>,
    pub(crate) stack_grows_up: Option<bool>,
    pub(crate) dead_results: Sorted<Opcode>,
    pub(crate) unspillable_terminators: Sorted<Opcode>,
}

/// A small set.
#[derive(Clone, Debug)]
pub(crate) struct Sorted<T>(Vec<T>);

impl<T> Default for Sorted<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Ord> Sorted<T> {
    #[inline]
    pub(crate) fn contains(&self, item: T) -> bool {
        self.0.binary_search(&item).is_ok()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Facts {
    /// The facts of the variants that a triple and a processor choose. One that is not known
    /// rules out no variant.
    pub(crate) fn of(target: &Target, triple: Option<&str>, processor: Option<&str>) -> Self {
        let table: Vec<u32> = target.tables.facts.words().iter().collect();
        let mut variants = Variants::read(&table);
        variants.choose(Fact::Triple, triple);
        variants.choose(Fact::Processor, processor);
        if variants.0.is_empty() {
            return Self::default();
        }
        let pairs = |fact| {
            let entries = variants.entries(fact).filter_map(<[u32]>::split_first);
            entries.flat_map(|(&key, classes)| classes.iter().map(move |&id| (key, RegClass(id))))
        };
        let grows_up = variants.any(Fact::StackGrowsUp);
        Self {
            are_stated: true,
            knows_reserved: variants.all(Fact::Reserved),
            hw_modes: variants.union_if_all(Fact::HwModes, HwMode),
            reserved: variants.common(Fact::Reserved, PhysReg),
            reserved_somewhere: Sorted(variants.union(Fact::Reserved, PhysReg)),
            sometimes_reserved: variants.union(Fact::SometimesReserved, PhysReg),
            reserving_keys: variants.entries(Fact::ReservingKey).map(text).collect(),
            budget_attributes: variants.entries(Fact::BudgetAttribute).map(text).collect(),
            callee_saved: variants.union_if_all(Fact::CalleeSaved, RegMask),
            pointer_classes: pairs(Fact::PointerClasses).map(|(n, id)| (n as usize, id)).collect(),
            operand_classes: pairs(Fact::OperandClasses).map(|(n, id)| (RegClass(n), id)).collect(),
            forbids_pc_relative_registers: !variants.any(Fact::PcRelativeRegisters),
            jumps: variants.common(Fact::Jumps, Opcode),
            conditional_branches: variants.common(Fact::ConditionalBranches, Opcode),
            neutral_terminators: variants.common(Fact::NeutralTerminators, Opcode),
            unreached_jumps: variants.all(Fact::UnreachedJumps),
            forbids_several_landing_pads: !variants.any(Fact::SeveralLandingPads),
            call_frame_setup: variants.common(Fact::CallFrameSetup, Opcode),
            call_frame_destroy: variants.common(Fact::CallFrameDestroy, Opcode),
            stack_grows_up: (grows_up == variants.all(Fact::StackGrowsUp)).then_some(grows_up),
            dead_results: variants.common(Fact::DeadResults, Opcode),
            unspillable_terminators: variants.common(Fact::UnspillableTerminators, Opcode),
        }
    }
}

type Entry<'a> = (u32, &'a [u32]);

struct Variants<'a>(Vec<Vec<Entry<'a>>>);

impl<'a> Variants<'a> {
    fn read(mut table: &'a [u32]) -> Self {
        let mut all: Vec<Vec<Entry<'a>>> = Vec::new();
        while let [fact, length, rest @ ..] = table
            && let Some((words, rest)) = rest.split_at_checked(*length as usize)
        {
            match all.last_mut() {
                Some(variant) if *fact != Fact::Variant as u32 => variant.push((*fact, words)),
                _ => all.push(Vec::new()),
            }
            table = rest;
        }
        Self(all)
    }

    /// Keeps the variants whose patterns match a name, or else those that have no such pattern.
    fn choose(&mut self, fact: Fact, name: Option<&str>) {
        let Some(name) = name else { return };
        let is_named = |variant: &Vec<Entry<'a>>| {
            of(variant, fact).any(|words| pattern::matches(&text(words), name))
        };
        let is_default = |variant: &Vec<Entry<'a>>| of(variant, fact).next().is_none();
        if self.0.iter().any(is_named) {
            self.0.retain(is_named);
        } else if self.0.iter().any(is_default) {
            self.0.retain(is_default);
        }
    }

    fn entries(&self, fact: Fact) -> impl Iterator<Item = &'a [u32]> {
        self.0.iter().flat_map(move |variant| of(variant, fact))
    }

    fn any(&self, fact: Fact) -> bool {
        self.entries(fact).next().is_some()
    }

    fn all(&self, fact: Fact) -> bool {
        self.0.iter().all(|variant| of(variant, fact).next().is_some())
    }

    fn union<T>(&self, fact: Fact, id: fn(u32) -> T) -> Vec<T> {
        let mut words = Vec::new();
        for list in self.entries(fact) {
            words.extend(list.iter().map(|&word| u64::from(word)));
        }
        sort_unique(&mut words);
        words.into_iter().map(|word| id(word as u32)).collect()
    }

    fn union_if_all<T>(&self, fact: Fact, id: fn(u32) -> T) -> Vec<T> {
        if self.all(fact) { self.union(fact, id) } else { Vec::new() }
    }

    fn common<T>(&self, fact: Fact, id: fn(u32) -> T) -> Sorted<T> {
        let first = self.entries(fact).next().filter(|_| self.all(fact)).unwrap_or_default();
        let in_all = |word: &u32| self.entries(fact).all(|list| list.binary_search(word).is_ok());
        Sorted(first.iter().copied().filter(in_all).map(id).collect())
    }
}

fn of<'a>(variant: &[Entry<'a>], fact: Fact) -> impl Iterator<Item = &'a [u32]> {
    variant.iter().filter(move |(number, _)| *number == fact as u32).map(|&(_, words)| words)
}

fn text(words: &[u32]) -> String {
    words.iter().filter_map(|&word| char::from_u32(word)).collect()
}
