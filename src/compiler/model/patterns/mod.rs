//! What selection patterns do, as far as descriptors need: their effects on memory, whether they
//! are a bare bit cast, and which instructions they produce. No types are inferred.
//!
//! LLVM expands every `PatFrags` into all its alternatives, which multiply. Here none is expanded.
//! Each alternative is reduced once to a [`Summary`] that says how often it uses each parameter,
//! and a use of the fragment combines that with the summaries of its arguments.

mod effects;
mod summary;
mod walk;

pub(crate) use self::{effects::Effects, walk::MOST_DAGS_UNSHARED};
use self::{
    summary::{Root, Summary},
    walk::Walker,
};
use super::reader::{Field, Reader, is_a, operator_of};
use crate::lang::{Dag, Record, Value};

/// What an instruction's own `Pattern` does.
pub(super) struct OwnPattern<'a> {
    pub(super) dags: Value<'a>,
    /// Of the first alternative of its first dag, unless that expands to nothing.
    pub(super) effects: Option<Effects>,
    /// Of any alternative of any of its dags.
    pub(super) possible_effects: Effects,
    pub(super) is_bitcast: bool,
}

/// Reads the patterns of instructions and of `Pattern` defs.
pub(super) struct Patterns<'a> {
    walker: Walker<'a>,
    pattern: Field,
    pattern_to_match: Field,
    result_instrs: Field,
}

impl<'a> Patterns<'a> {
    pub(super) fn new(reader: &Reader<'a>) -> Self {
        Self {
            walker: Walker::default(),
            pattern: reader.field("Pattern"),
            pattern_to_match: reader.field("PatternToMatch"),
            result_instrs: reader.field("ResultInstrs"),
        }
    }

    /// Reads an instruction's `Pattern`, unless it is unset or empty, or mentions `null_frag`.
    pub(super) fn own(
        &mut self,
        reader: &mut Reader<'a>,
        instr: Record<'a>,
    ) -> Option<OwnPattern<'a>> {
        let list = instr.get(self.pattern.name).filter(|value| !value.is_unset())?;
        let dags = reader.read(instr, self.pattern, "a list of dags", |value| {
            value.as_list().filter(|dags| dags.clone().all(|dag| dag.as_dag().is_some()))
        })?;
        if dags.len() == 0 {
            return None;
        }
        let mut own = OwnPattern {
            dags: list,
            effects: None,
            possible_effects: Effects::NONE,
            is_bitcast: false,
        };
        for (position, dag) in dags.filter_map(Value::as_dag).enumerate() {
            let (source, destination_type) = self.source_of(reader, instr, dag)?;
            if source.is_void {
                continue;
            }
            own.possible_effects |= source.possible_effects;
            if position == 0 {
                own.effects = Some(source.effects);
                own.is_bitcast = matches!(source.root, Root::Bitcast(_))
                    && source.effects == Effects::NONE
                    && !keeps_its_type(&source, destination_type);
            }
        }
        Some(own)
    }

    /// What one dag of a `Pattern` computes, and the def that gives a type to where it is `set`.
    /// `None` if it mentions `null_frag`.
    fn source_of(
        &mut self,
        reader: &mut Reader<'a>,
        instr: Record<'a>,
        dag: Dag<'a>,
    ) -> Option<(Summary<'a>, Option<Record<'a>>)> {
        let mut summarise = |value| {
            Some(self.walker.summarise(reader, instr, value)).filter(|it| !it.mentions_null_frag)
        };
        let mut args = dag.args().map(|(value, _)| value);
        let Some(source) = args.next_back().filter(|_| is_set(dag)) else {
            return Some((summarise(dag.as_value())?, None));
        };
        let mut destination_type = None;
        for destination in args {
            destination_type = summarise(destination)?.typed_by;
        }
        Some((summarise(source)?, destination_type))
    }

    /// The instruction in the result of a `Pattern` def, if it is the only one and not skipped.
    pub(super) fn sole_instruction(
        &mut self,
        reader: &mut Reader<'a>,
        def: Record<'a>,
        is_skipped: impl Fn(Record<'a>) -> bool,
    ) -> Option<Record<'a>> {
        let mut results = reader.read(def, self.result_instrs, "a list of dags", Value::as_list)?;
        let dag = results.next()?.as_dag()?;
        // The root alone rules out most defs, and spares them the walk.
        if operator_of(dag).is_some_and(&is_skipped) {
            return None;
        }
        let result = self.walker.summarise(reader, def, dag.as_value());
        result.sole_instruction().filter(|&instr| !result.is_void && !is_skipped(instr))
    }

    /// The effects of what a `Pattern` def matches, unless it matches nothing.
    pub(super) fn matched_effects(
        &mut self,
        reader: &mut Reader<'a>,
        def: Record<'a>,
    ) -> Option<Effects> {
        let dag = reader.read(def, self.pattern_to_match, "a dag", Value::as_dag)?;
        let matched = self.walker.summarise(reader, def, dag.as_value());
        (!matched.is_void).then_some(matched.effects)
    }
}

/// Whether a dag is `(set DESTINATION..., VALUE)`.
fn is_set(dag: Dag<'_>) -> bool {
    operator_of(dag).is_some_and(|operator| operator.name() == "set")
}

/// Whether a bit cast and its operand declare the same single type. LLVM's type inference removes
/// such a cast, which SystemZ's `LA` uses as an identity.
fn keeps_its_type<'a>(cast: &Summary<'a>, destination_type: Option<Record<'a>>) -> bool {
    let from = cast.operand_typed_by.and_then(single_type);
    from.is_some() && from == cast.typed_by.or(destination_type).and_then(single_type)
}

/// The one value type of a type, a register class, an operand or a `ComplexPattern`.
fn single_type(def: Record<'_>) -> Option<Record<'_>> {
    if is_a(def, "ValueType") {
        return Some(def);
    }
    let records = def.records();
    let def = def.get(records.name("RegClass")).and_then(Value::as_def).unwrap_or(def);
    let field = |name| def.get(records.name(name));
    match field("RegTypes").and_then(Value::as_list) {
        Some(mut types) if types.len() == 1 => types.next()?.as_def(),
        Some(_) => None,
        None => field("Ty").or_else(|| field("Type"))?.as_def(),
    }
}
