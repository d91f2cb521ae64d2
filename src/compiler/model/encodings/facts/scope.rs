//! Which facts apply to an operand, and which of its C++ methods they stand in for.

use alloc::{string::ToString, vec::Vec};

use super::{FactId, Facts, Statement, StatementId};
use crate::{
    desc::{Opcode, OperandDesc, facts::pattern},
    lang::Record,
    util::{hash::HashMap, sort},
};

/// The fields that give an operand to C++. The last is the only one about text.
pub(super) const METHOD_FIELDS: [&str; 3] = ["EncoderMethod", "DecoderMethod", "PrintMethod"];
const PRINTER: usize = 2;
/// Both preludes' name for printing an operand as it is.
const PLAIN_PRINTER: &str = "printOperand";

/// What follows from one def of an operand, in whichever instruction.
pub(super) struct Matches<'a> {
    /// The facts that name it, or are mixed into it.
    by_name: Vec<FactId>,
    /// For each of `METHOD_FIELDS` that it sets, the method and the facts that name that.
    methods: [Option<(&'a str, Vec<FactId>)>; 3],
}

/// Finds facts by the names in one of their fields. A profile has hundreds, most without a wildcard.
#[derive(Default)]
pub(super) struct PatternIndex<'a> {
    plain: HashMap<&'a str, Vec<FactId>>,
    wild: Vec<(&'a str, FactId)>,
}

impl<'a> PatternIndex<'a> {
    pub(super) fn add(&mut self, patterns: &[&'a str], fact: FactId) {
        for &pattern in patterns {
            match pattern::split_literal(pattern) {
                (_, "") => self.plain.entry(pattern).or_default().push(fact),
                _ => self.wild.push((pattern, fact)),
            }
        }
    }

    /// In no order, and perhaps more than once.
    fn matching(&self, name: &str) -> Vec<FactId> {
        let mut facts = self.plain.get(name).cloned().unwrap_or_default();
        let wild = self.wild.iter().filter(|(pattern, _)| pattern::matches(pattern, name));
        facts.extend(wild.map(|&(_, fact)| fact));
        facts
    }
}

/// An operand, or one part of a compound operand, in one instruction.
pub(crate) struct Subject<'a, 'r> {
    pub(crate) opcode: Opcode,
    /// Its first slot.
    pub(crate) operand: OperandDesc<'a>,
    /// Whether it is all of a declared operand, and whether it is one slot. A simple operand is both.
    pub(crate) is_whole: bool,
    pub(crate) is_slot: bool,
    /// The def that declares it, and then each that this one wraps, down to a register class.
    pub(crate) defs: &'r [Record<'a>],
    /// The methods that a `dag Inst` gives to it.
    pub(crate) dag_methods: &'r [&'a str],
    /// For a part, what applies to its whole, and its position there.
    pub(crate) whole: Option<(&'r Applied<'a>, usize)>,
}

/// What the facts make of a [`Subject`].
pub(crate) struct Applied<'a> {
    pub(crate) statement: StatementId,
    /// A method that makes or reads its bits, and that nothing stands in for.
    pub(crate) unknown_method: Option<&'a str>,
    /// Whether it has a `PrintMethod` that only a hook, or nothing, stands in for.
    pub(crate) has_unknown_printer: bool,
    /// The fact that gave `Parts` its value.
    parts_from: Option<FactId>,
}

impl<'a> Facts<'a> {
    pub(crate) fn apply(&mut self, subject: &Subject<'a, '_>) -> Applied<'a> {
        subject.defs.iter().for_each(|&def| self.learn(def));
        let admits = |id: &FactId| {
            let fact = &self.operand_facts[*id];
            fact.admits(subject.opcode) && fact.slot.is_none_or(|name| subject.is_named(name))
        };

        // A fact that names the operand stands in for its methods, and for those of what it wraps.
        let by_slot = self.by_slot.iter().copied().filter(admits);
        let mut applying: Vec<FactId> = by_slot.collect();
        let part = subject.whole.and_then(|(whole, position)| self.part_of(whole, position));
        let mut is_named = !applying.is_empty() || part.is_some();
        let (mut methods, mut uncovered) = ([None; 3], [None; 3]);
        for def in subject.defs {
            let matches = &self.matches[def];
            let before = applying.len();
            applying.extend(matches.by_name.iter().copied().filter(admits));
            is_named |= applying.len() > before;
            for (kind, own) in matches.methods.iter().enumerate() {
                // As in LLVM, a def's method takes the place of that of the def which it wraps.
                let Some((method, facts)) = own.as_ref().filter(|_| methods[kind].is_none()) else {
                    continue;
                };
                let before = applying.len();
                applying.extend(facts.iter().copied().filter(admits));
                methods[kind] = Some(*method);
                uncovered[kind] = Some(*method).filter(|_| !is_named && applying.len() == before);
            }
        }
        let mut unknown_method = uncovered[..PRINTER].iter().find_map(|&method| method);
        for &method in subject.dag_methods {
            let before = applying.len();
            applying.extend(self.by_method.matching(method).into_iter().filter(admits));
            if !is_named && applying.len() == before {
                unknown_method.get_or_insert(method);
            }
        }

        sort::ids(&mut applying);
        applying.dedup();
        let stated = |id: &FactId| (*id, self.operand_facts[*id].statement);
        let mut ordered: Vec<_> = applying.iter().map(stated).chain(part).collect();
        sort::by_id(&mut ordered, |&(fact, _)| fact);
        let parts_from = ordered.iter().rfind(|&&(_, id)| self.statements[id].parts.is_some());
        let parts_from = parts_from.map(|&(fact, _)| fact);
        let mut statement = self.merge(ordered.iter().map(|&(_, id)| id).collect());

        // The one part of a compound operand is the operand itself.
        let first_part = self.statements[statement].parts.as_deref().and_then(<[_]>::first);
        if let (true, Some(&Some(part))) = (subject.is_whole && subject.is_slot, first_part) {
            statement = self.merge([statement, part].into());
        }

        let stated = &self.statements[statement];
        let leaves_text_to_hook = stated.hook().is_some() && !stated.states_text();
        Applied {
            statement,
            unknown_method: unknown_method.filter(|_| stated.hook().is_none()),
            has_unknown_printer: uncovered[PRINTER].is_some()
                || methods[PRINTER].is_some() && leaves_text_to_hook,
            parts_from,
        }
    }

    /// What the `Parts` of a whole state of one of them, which counts as late as that list.
    fn part_of(&self, whole: &Applied<'a>, position: usize) -> Option<(FactId, StatementId)> {
        let parts = self.statements[whole.statement].parts.as_ref()?;
        Some((whole.parts_from?, (*parts.get(position)?)?))
    }

    fn learn(&mut self, def: Record<'a>) {
        if self.matches.contains_key(&def) {
            return;
        }
        let methods = METHOD_FIELDS.map(|field| {
            let method = def.get(def.records().name(field))?.as_str()?;
            (!matches!(method, "" | PLAIN_PRINTER))
                .then(|| (method, self.by_method.matching(method)))
        });
        let mut by_name = self.by_def.matching(def.name());
        by_name.extend(self.by_own_def.get(&def));
        self.matches.insert(def, Matches { by_name, methods });
    }

    /// The statement that some make together, the later overriding the earlier.
    fn merge(&mut self, ids: Vec<StatementId>) -> StatementId {
        if let [only] = ids[..] {
            return only;
        }
        *self.merged.entry(ids).or_insert_with_key(|ids| {
            let mut merged = Statement::default();
            ids.iter().for_each(|&id| merged.merge(&self.statements[id]));
            self.statements.push(merged)
        })
    }
}

impl Subject<'_, '_> {
    /// Whether a `Slot`, less its `$`, names it.
    fn is_named(&self, name: &str) -> bool {
        self.is_whole && self.operand.name() == name
            || self.is_slot && is_part_named(self.operand, name)
    }
}

/// Whether a name is a slot's alias, or `operand.part` by the part's name or position.
pub(crate) fn is_part_named(operand: OperandDesc<'_>, name: &str) -> bool {
    let Some(dot) = name.bytes().position(|byte| byte == b'.') else {
        return operand.alias() == Some(name);
    };
    let (whole, part) = (&name[..dot], &name[dot + 1..]);
    let position = || operand.parts().position(|other| other.index() == operand.index());
    let is_at_position = || position().is_some_and(|position| position.to_string() == part);
    operand.name() == whole && (operand.part_name() == Some(part) || is_at_position())
}
