//! The features of a machine, and the conditions that instructions put on them.

use alloc::vec::Vec;

use crate::{
    compiler::model::reader::{Field, Reader, operator_of},
    lang::{Record, Value},
    util::{
        bit_set::BitSet,
        hash::HashMap,
        ids::{IdVec, TableId, table_ids},
        sort,
    },
};

/// The codec evaluates a condition by recursion.
const DEEPEST: usize = 16;
/// Of how many features every choice is tried, to tell whether two conditions can both hold.
const MOST_VARIED: usize = 12;

table_ids! {
    /// A feature, by its place in the order of names.
    pub(crate) struct FeatureId;
    pub(crate) struct ConditionId;
}

pub(crate) struct Features<'a> {
    /// In byte order of their names, each with those that it brings directly.
    pub(crate) all: IdVec<FeatureId, (&'a str, Vec<FeatureId>)>,
    pub(crate) conditions: IdVec<ConditionId, Condition>,
    /// By the id of a value of `Predicates`.
    known: HashMap<Option<u32>, ConditionId>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Condition {
    Feature(FeatureId),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    /// None of these holds.
    Not(Vec<Condition>),
}

impl<'a> Features<'a> {
    pub(super) fn read(reader: &mut Reader<'a>) -> Self {
        let records = reader.records;
        // A processor may share its name with a feature, and then has what both bring.
        let mut implied: Vec<(&str, Vec<&str>)> = Vec::new();
        for (class, field) in [("SubtargetFeature", "Implies"), ("Processor", "Features")] {
            for def in records.defs_as_defined(records.class(class)) {
                let brought = reader.defs(def, field, "SubtargetFeature");
                let names: Vec<_> = brought.iter().map(|&it| reader.text(it, "Name")).collect();
                implied.push((reader.text(def, "Name"), names));
            }
        }
        for predicate in records.defs_as_defined(records.class("Predicate")) {
            if is_own_feature(predicate) {
                implied.push((predicate.name(), Vec::new()));
            }
        }

        let names = sort::distinct(implied.iter().map(|&(name, _)| name).collect());
        let id = |name: &&str| names.binary_search(name).ok().map(FeatureId::from_index);
        let mut all: IdVec<_, _> = names.iter().map(|&name| (name, Vec::new())).collect();
        for (name, brought) in &implied {
            if let Some(feature) = id(name) {
                all[feature].1.extend(brought.iter().filter_map(id));
            }
        }
        Self { all, conditions: IdVec::default(), known: HashMap::default() }
    }

    pub(crate) fn named(&self, name: &str) -> Option<FeatureId> {
        self.all.binary_search_by_key(&name, |&(name, _)| name).ok().map(FeatureId::from_index)
    }

    /// Whether some choice of features, with all that those bring, meets two conditions.
    pub(crate) fn can_both_hold(&self, conditions: [ConditionId; 2]) -> bool {
        let conditions = conditions.map(|id| &self.conditions[id]);
        let mut named = Vec::new();
        conditions.iter().for_each(|condition| condition.add_features(&mut named));
        let named = sort::distinct(named);
        let brought: Vec<_> = named.iter().map(|&feature| self.closure(feature)).collect();
        let holds_with = |is_chosen: &dyn Fn(usize) -> bool| {
            let chosen = || brought.iter().enumerate().filter(|&(at, _)| is_chosen(at));
            let has = |feature| chosen().any(|(_, all)| all.contains(feature));
            conditions.iter().all(|condition| condition.holds(&has))
        };
        // Past the limit, only the choices that leave out some of the first features are tried.
        let mut omissions = 0..1_usize << named.len().min(MOST_VARIED);
        omissions.any(|omitted| holds_with(&|at| at >= MOST_VARIED || omitted >> at & 1 == 0))
    }

    /// A feature and all that it brings.
    fn closure(&self, feature: FeatureId) -> BitSet<FeatureId> {
        let (mut all, mut pending) = (BitSet::empty(self.all.len()), Vec::from([feature]));
        while let Some(next) = pending.pop() {
            if !all.contains(next) {
                all.insert(next);
                pending.extend(&self.all[next].1);
            }
        }
        all
    }

    /// What the `Predicates` of an instruction ask of the assembler's features.
    pub(super) fn condition_of(
        &mut self,
        reader: &mut Reader<'a>,
        instr: Record<'a>,
        field: Field,
    ) -> ConditionId {
        let key = instr.get(field.name).map(Value::id);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let mut predicates = Vec::new();
        if reader.is_set(instr, field) {
            predicates = reader.defs(instr, field, "Predicate");
        }
        let parts = predicates.iter().filter_map(|&predicate| self.predicate(reader, predicate));
        let condition = Condition::All(parts.collect());
        let id = self.conditions.push(condition);
        self.known.insert(key, id);
        id
    }

    /// `None` for one that only the code generator tests.
    fn predicate(&self, reader: &mut Reader<'a>, predicate: Record<'a>) -> Option<Condition> {
        if is_own_feature(predicate) {
            return self.named(predicate.name()).map(Condition::Feature);
        }
        if !reader.bit(predicate, "AssemblerMatcherPredicate") {
            return None;
        }
        let wanted = "a dag of `all_of`, `any_of` and `not` over defs of `SubtargetFeature`";
        reader.read(predicate, "AssemblerCondDag", wanted, |dag| self.condition(dag, 0))
    }

    fn condition(&self, value: Value<'a>, depth: usize) -> Option<Condition> {
        if let Some(feature) = value.as_def() {
            let name = feature.get(feature.records().name("Name"))?.as_str()?;
            return self.named(name).map(Condition::Feature);
        }
        let dag = value.as_dag().filter(|_| depth < DEEPEST)?;
        let parts = dag.args().map(|(part, _)| self.condition(part, depth + 1));
        let parts = parts.collect::<Option<Vec<_>>>()?;
        match operator_of(dag)?.name() {
            "all_of" => Some(Condition::All(parts)),
            "any_of" => Some(Condition::Any(parts)),
            "not" => Some(Condition::Not(parts)),
            _ => None,
        }
    }
}

impl Condition {
    fn holds(&self, has: &dyn Fn(FeatureId) -> bool) -> bool {
        match self {
            Self::Feature(feature) => has(*feature),
            Self::All(parts) => parts.iter().all(|part| part.holds(has)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(has)),
            Self::Not(parts) => !parts.iter().any(|part| part.holds(has)),
        }
    }

    fn add_features(&self, features: &mut Vec<FeatureId>) {
        match self {
            Self::Feature(feature) => features.push(*feature),
            Self::All(parts) | Self::Any(parts) | Self::Not(parts) => {
                parts.iter().for_each(|part| part.add_features(features));
            }
        }
    }
}

/// The built-in prelude has no features for a predicate to test, so there each is one itself.
fn is_own_feature(predicate: Record<'_>) -> bool {
    predicate.get(predicate.records().name("AssemblerCondDag")).is_none()
}
