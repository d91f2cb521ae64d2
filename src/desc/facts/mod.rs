//! What the verifier needs to know of a target beyond its descriptors. It has never heard of
//! records, or of any target.
//!
//! A target has any number of variants, one for each def of `TargetFacts`. Where several may apply,
//! each doubt is settled in favour of the code under check: what makes a finding must hold in all
//! of them, and what excuses one need hold in only one.

mod id_set;
mod of_inst;
pub(crate) mod pattern;
mod slot;
mod strict;
pub(crate) mod table;

use alloc::{string::String, vec::Vec};

use self::{
    id_set::IdSet,
    table::{Entry, FactTable},
};
pub(crate) use self::{
    of_inst::InstFacts,
    slot::{SlotKind, moved_register},
    strict::StrictFacts,
    table::Fact,
};
use crate::{
    desc::{HwMode, Opcode, PhysReg, RegClass, RegMask, RegMaskDesc, Target, words::Words},
    util::ids::TableId,
};

/// The facts that list instructions, and turn a check on for them.
const OPCODE_FACTS: [Fact; 6] = [
    Fact::Jumps,
    Fact::ConditionalBranches,
    Fact::CallFrameSetup,
    Fact::CallFrameDestroy,
    Fact::DeadResults,
    Fact::UnspillableTerminators,
];

/// The variants that may apply, merged.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    /// Whether the target states any.
    pub(crate) are_stated: bool,
    /// Whether every variant says which registers are reserved.
    pub(crate) knows_reserved: bool,
    /// Empty if any mode may apply.
    pub(crate) hw_modes: Vec<HwMode>,
    pub(crate) reserved: IdSet<PhysReg>,
    /// Those that any of the variants reserves.
    pub(crate) reserved_somewhere: IdSet<PhysReg>,
    pub(crate) sometimes_reserved: IdSet<PhysReg>,
    pub(crate) reserving_keys: Vec<String>,
    /// The attributes by which an IR function changes how many registers it may use.
    #[cfg(feature = "mir")]
    budget_attributes: Vec<String>,
    /// For each of those, the registers that it may put beyond the budget.
    #[cfg(feature = "mir")]
    budgeted: Vec<Vec<PhysReg>>,
    /// Empty if any list may apply.
    callee_saved: IdSet<RegMask>,
    /// Each kind of `PointerLikeRegClass`, with each class that it may mean.
    pub(crate) pointer_classes: Vec<(usize, RegClass)>,
    /// The number of a class as descriptors name it, with each class that it may mean.
    operand_classes: Vec<(usize, RegClass)>,
    pub(crate) allows_pc_relative_registers: bool,
    pub(crate) jumps: IdSet<Opcode>,
    pub(crate) conditional_branches: IdSet<Opcode>,
    pub(crate) neutral_terminators: IdSet<Opcode>,
    pub(crate) unreached_jumps: bool,
    pub(crate) forbids_several_landing_pads: bool,
    pub(crate) call_frame_setup: IdSet<Opcode>,
    pub(crate) call_frame_destroy: IdSet<Opcode>,
    /// `None` if the variants disagree.
    pub(crate) stack_grows_up: Option<bool>,
    dead_results: IdSet<Opcode>,
    pub(crate) unspillable_terminators: IdSet<Opcode>,
    /// The instructions that a fact lists in some variants only, so that they go unchecked.
    pub(crate) disputed: Vec<(Fact, IdSet<Opcode>)>,
    pub(crate) strict: StrictFacts,
}

impl Facts {
    /// The facts of the variants that a triple and a processor choose. One that is not known
    /// rules out no variant.
    pub(crate) fn of(target: &Target, triple: Option<&str>, processor: Option<&str>) -> Self {
        let mut variants = Variants::read(target);
        variants.choose(Fact::Triple, triple);
        variants.choose(Fact::Processor, processor);
        let strict = StrictFacts::of(target, triple);
        if variants.0.is_empty() {
            return Self { strict, ..Self::default() };
        }
        let grows_up = variants.any(Fact::StackGrowsUp);
        Self {
            are_stated: true,
            knows_reserved: variants.all(Fact::Reserved),
            hw_modes: variants.union_if_all(Fact::HwModes).iter().collect(),
            reserved: variants.intersection(Fact::Reserved),
            reserved_somewhere: variants.union(Fact::Reserved),
            sometimes_reserved: variants.union(Fact::SometimesReserved),
            reserving_keys: variants.lists(Fact::ReservingKey).into_iter().map(text).collect(),
            #[cfg(feature = "mir")]
            budget_attributes: variants
                .lists(Fact::BudgetAttribute)
                .into_iter()
                .map(text)
                .collect(),
            #[cfg(feature = "mir")]
            budgeted: variants
                .lists(Fact::BudgetedRegisters)
                .into_iter()
                .map(|ids| ids.iter().map(PhysReg).collect())
                .collect(),
            callee_saved: variants.union_if_all(Fact::CalleeSaved),
            pointer_classes: variants.classes_by_key(Fact::PointerClasses),
            operand_classes: variants.classes_by_key(Fact::OperandClasses),
            allows_pc_relative_registers: variants.any(Fact::PcRelativeRegisters),
            jumps: variants.intersection(Fact::Jumps),
            conditional_branches: variants.intersection(Fact::ConditionalBranches),
            neutral_terminators: variants.intersection(Fact::NeutralTerminators),
            unreached_jumps: variants.all(Fact::UnreachedJumps),
            forbids_several_landing_pads: !variants.any(Fact::SeveralLandingPads),
            call_frame_setup: variants.intersection(Fact::CallFrameSetup),
            call_frame_destroy: variants.intersection(Fact::CallFrameDestroy),
            stack_grows_up: (grows_up == variants.all(Fact::StackGrowsUp)).then_some(grows_up),
            dead_results: variants.intersection(Fact::DeadResults),
            unspillable_terminators: variants.intersection(Fact::UnspillableTerminators),
            disputed: OPCODE_FACTS.into_iter().filter_map(|fact| variants.dispute(fact)).collect(),
            strict,
        }
    }

    /// The registers that a function may reserve because its attributes lower its budget.
    #[cfg(feature = "mir")]
    pub(crate) fn beyond_budget(&self, has_attribute: impl Fn(&str) -> bool) -> Vec<PhysReg> {
        let budgets = self.budget_attributes.iter().zip(&self.budgeted);
        let applying = budgets.filter(|(attribute, _)| has_attribute(attribute));
        applying.flat_map(|(_, regs)| regs).copied().collect()
    }

    /// The masks of the usual calling convention, or all if the facts name none.
    pub(crate) fn usual_masks<'a>(
        &'a self,
        target: &'a Target,
    ) -> impl Iterator<Item = RegMaskDesc<'a>> {
        let stated = &self.callee_saved;
        target.masks().filter(move |mask| stated.is_empty() || stated.contains(mask.id()))
    }

    pub(crate) fn knows_call_frames(&self) -> bool {
        !self.call_frame_setup.is_empty() && !self.call_frame_destroy.is_empty()
    }
}

/// The entries of each variant that may still apply.
struct Variants<'a>(Vec<Vec<Entry<'a>>>);

impl<'a> Variants<'a> {
    fn read(target: &'a Target) -> Self {
        let mut variants: Vec<Vec<Entry<'a>>> = Vec::new();
        for entry in FactTable::of(target).entries() {
            if entry.is(Fact::Variant) {
                variants.push(Vec::new());
            } else if let Some(variant) = variants.last_mut() {
                variant.push(entry);
            }
        }
        Self(variants)
    }

    /// Keeps the variants whose patterns match a name, or else those that have no such pattern.
    fn choose(&mut self, fact: Fact, name: Option<&str>) {
        let Some(name) = name else { return };
        let is_named = |variant: &Vec<Entry<'a>>| {
            lists_in(variant, fact).any(|words| pattern::matches(&text(words), name))
        };
        let is_default = |variant: &Vec<Entry<'a>>| lists_in(variant, fact).next().is_none();
        if self.0.iter().any(is_named) {
            self.0.retain(is_named);
        } else if self.0.iter().any(is_default) {
            self.0.retain(is_default);
        }
    }

    fn lists(&self, fact: Fact) -> Vec<Words<'a>> {
        let mut lists = Vec::new();
        for variant in &self.0 {
            for list in lists_in(variant, fact) {
                lists.push(list);
            }
        }
        lists
    }

    fn any(&self, fact: Fact) -> bool {
        self.0.iter().any(|variant| lists_in(variant, fact).next().is_some())
    }

    fn all(&self, fact: Fact) -> bool {
        self.0.iter().all(|variant| lists_in(variant, fact).next().is_some())
    }

    fn all_list(&self, fact: Fact, id: u32) -> bool {
        let lists_it = |list| table::contains(list, id);
        self.0.iter().all(|variant| lists_in(variant, fact).any(lists_it))
    }

    /// The ids that any variant lists.
    fn ids(&self, fact: Fact) -> Vec<u32> {
        let mut ids = Vec::new();
        for list in self.lists(fact) {
            ids.extend(list.iter());
        }
        ids
    }

    fn union<I: TableId>(&self, fact: Fact) -> IdSet<I> {
        IdSet::of(&self.ids(fact))
    }

    /// For a fact of which stating none means any: one silent variant then allows everything.
    fn union_if_all<I: TableId>(&self, fact: Fact) -> IdSet<I> {
        if self.all(fact) { self.union(fact) } else { IdSet::default() }
    }

    fn intersection<I: TableId>(&self, fact: Fact) -> IdSet<I> {
        IdSet::of(&self.partition(fact).0)
    }

    fn dispute(&self, fact: Fact) -> Option<(Fact, IdSet<Opcode>)> {
        let (_, disputed) = self.partition(fact);
        (!disputed.is_empty()).then(|| (fact, IdSet::of(&disputed)))
    }

    /// The ids that every variant lists, and those that only some do.
    fn partition(&self, fact: Fact) -> (Vec<u32>, Vec<u32>) {
        self.ids(fact).into_iter().partition(|&id| self.0.len() == 1 || self.all_list(fact, id))
    }

    /// For a fact whose entries are each a key, and then its classes.
    fn classes_by_key(&self, fact: Fact) -> Vec<(usize, RegClass)> {
        let mut pairs = Vec::new();
        for list in self.lists(fact) {
            let Some(key) = list.get(0) else { continue };
            for class in list.skip(1).iter() {
                pairs.push((key as usize, RegClass(class)));
            }
        }
        pairs
    }
}

fn lists_in<'a>(variant: &[Entry<'a>], fact: Fact) -> impl Iterator<Item = Words<'a>> {
    variant.iter().filter(move |entry| entry.is(fact)).map(|entry| entry.words)
}

fn text(words: Words<'_>) -> String {
    words.iter().filter_map(char::from_u32).collect()
}
