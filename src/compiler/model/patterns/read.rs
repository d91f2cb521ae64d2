//! Reads the patterns of instructions and of `Pattern` defs.

use alloc::vec::Vec;

use super::{
    Effects, Kinds, Patterns, Selection,
    summary::{Root, Summary},
    types::single_type,
};
use crate::{
    compiler::model::reader::{Reader, operator_of},
    diag::{Diagnostic, Severity},
    lang::{Dag, Record, Records, Value},
    util::sort,
};

/// What an instruction's descriptor takes from its own `Pattern`.
pub(in crate::compiler::model) struct OwnPattern<'a> {
    pub(crate) dags: Value<'a>,
    /// Of the first alternative of its first dag, unless that expands to nothing.
    pub(crate) effects: Option<Effects>,
    /// Of any alternative of any of its dags.
    pub(crate) possible_effects: Effects,
    pub(crate) is_bitcast: bool,
}

impl<'a> Patterns<'a> {
    /// Reads `list`, an instruction's `Pattern`. `None` if it is unset or empty, or mentions `null_frag`.
    pub(in crate::compiler::model) fn own(
        &mut self,
        reader: &mut Reader<'a>,
        instr: Record<'a>,
        list: Value<'a>,
    ) -> Option<OwnPattern<'a>> {
        if list.is_unset() || list.as_list().is_some_and(|dags| dags.len() == 0) {
            return None;
        }
        let dags = reader.read(instr, self.fields.pattern, "a list of dags", |value| {
            value.as_list().filter(|dags| dags.clone().all(|dag| dag.as_dag().is_some()))
        })?;
        let mut own = OwnPattern {
            dags: list,
            effects: None,
            possible_effects: Effects::NONE,
            is_bitcast: false,
        };
        let (mut kinds, mut written, mut is_switched_off) = (Kinds::NONE, Effects::NONE, false);
        for (position, dag) in dags.filter_map(Value::as_dag).enumerate() {
            let (source, destination_type) = self.source_of(reader, instr, dag);
            written |= source.written_effects;
            is_switched_off |= source.mentions_null_frag;
            if source.is_void {
                continue;
            }
            own.possible_effects |= source.possible_effects;
            kinds |= source.kinds;
            if position == 0 {
                own.effects = Some(source.effects);
                own.is_bitcast = matches!(source.root, Root::Bitcast(_))
                    && source.effects == Effects::NONE
                    && !keeps_its_type(&source, destination_type);
            }
        }
        if is_switched_off {
            self.switched_off.insert(instr, written);
            return None;
        }
        let effects = own.possible_effects;
        self.selections.push(Selection { def: instr, instr: Some(instr), effects, kinds });
        Some(own)
    }

    /// What one dag of a `Pattern` computes, and the def that gives a type to where it is `set`.
    fn source_of(
        &mut self,
        reader: &mut Reader<'a>,
        instr: Record<'a>,
        dag: Dag<'a>,
    ) -> (Summary<'a>, Option<Record<'a>>) {
        let is_set = operator_of(dag).is_some_and(|operator| operator.name() == "set");
        let mut args = dag.args().map(|(value, _)| value);
        let Some(source) = args.next_back().filter(|_| is_set) else {
            return (self.walker.summarise(reader, instr, dag.as_value()), None);
        };
        let mut source = self.walker.summarise(reader, instr, source);
        let mut destination_type = None;
        for destination in args {
            let destination = self.walker.summarise(reader, instr, destination);
            source.mentions_null_frag |= destination.mentions_null_frag;
            source.kinds |= destination.kinds | Kinds::SET;
            destination_type = destination.typed_by;
        }
        (source, destination_type)
    }

    /// The instruction in the result of a `Pattern` def, if it is the only one and not skipped.
    pub(in crate::compiler::model) fn sole_instruction(
        &mut self,
        reader: &mut Reader<'a>,
        def: Record<'a>,
        is_skipped: impl Fn(Record<'a>) -> bool,
    ) -> Option<Record<'a>> {
        let dag = self.first_result(reader, def)?;
        // The root alone rules out most defs, and spares them the walk.
        if operator_of(dag).is_some_and(&is_skipped) {
            return None;
        }
        let result = self.walker.summarise(reader, def, dag.as_value());
        result.sole_instruction().filter(|&instr| !result.is_void && !is_skipped(instr))
    }

    /// The effects of what a `Pattern` def matches, unless it matches nothing.
    pub(in crate::compiler::model) fn matched_effects(
        &mut self,
        reader: &mut Reader<'a>,
        def: Record<'a>,
    ) -> Option<Effects> {
        Some(self.summarise_matched(reader, def)?.effects)
    }

    /// Adds the `Pattern` defs, after the instructions' own patterns.
    ///
    /// What the tables take from those defs has been read by then. So one that cannot be read here
    /// leaves the tables whole, and gets only a warning, unless `diagnostics` has its error.
    pub(in crate::compiler::model) fn finish(
        &mut self,
        records: &'a Records,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let ((), errors) = Reader::run(records, |reader| {
            for def in reader.all_as_defined("Pattern") {
                let selection = self.selection(reader, def);
                self.selections.extend(selection);
            }
        });
        self.group_by_instruction();
        for error in errors {
            if !diagnostics.iter().any(|known| known.primary == error.primary) {
                diagnostics.push(Diagnostic { severity: Severity::Warning, ..error });
            }
        }
    }

    fn group_by_instruction(&mut self) {
        // The sort is stable, so an instruction's own pattern stays first.
        sort::by_id(&mut self.selections, |it| it.instr.map_or(0, |instr| instr.index() + 1));
        let mut start = 0;
        for group in self.selections.chunk_by(|one, other| one.instr == other.instr) {
            let range = start..start + group.len();
            start = range.end;
            if let Some(instr) = group[0].instr {
                self.ranges.insert(instr, range);
            }
        }
    }

    fn selection(&mut self, reader: &mut Reader<'a>, def: Record<'a>) -> Option<Selection<'a>> {
        let matched = self.summarise_matched(reader, def)?;
        let dag = self.first_result(reader, def)?;
        let result = self.walker.summarise(reader, def, dag.as_value());
        let (instr, effects, kinds) = (result.root_instr, matched.possible_effects, matched.kinds);
        (!result.is_void).then_some(Selection { def, instr, effects, kinds })
    }

    /// `None` if the def matches nothing.
    fn summarise_matched(
        &mut self,
        reader: &mut Reader<'a>,
        def: Record<'a>,
    ) -> Option<Summary<'a>> {
        let dag = reader.read(def, self.fields.pattern_to_match, "a dag", Value::as_dag)?;
        Some(self.walker.summarise(reader, def, dag.as_value())).filter(|it| !it.is_void)
    }

    /// LLVM selects no pattern that has more.
    fn first_result(&self, reader: &mut Reader<'a>, def: Record<'a>) -> Option<Dag<'a>> {
        reader
            .read(def, self.fields.result_instrs, "a list of dags", Value::as_list)?
            .next()?
            .as_dag()
    }
}

/// Whether a bit cast and its operand declare the same single type. LLVM's type inference removes
/// such a cast, which SystemZ's `LA` uses as an identity.
fn keeps_its_type<'a>(cast: &Summary<'a>, destination_type: Option<Record<'a>>) -> bool {
    let from = cast.operand_typed_by.and_then(single_type);
    from.is_some() && from == cast.typed_by.or(destination_type).and_then(single_type)
}
