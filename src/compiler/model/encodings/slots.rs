//! Joins an instruction's operands to its bits: which bits are whose, and what they mean.

use alloc::{format, vec, vec::Vec};
use core::ops::Range;

use super::{
    Coding, CodingId, Layout, StatementId, Unknown,
    facts::{Applied, Facts, Subject, is_part_named},
    formats::{Format, FormatId},
    layout::Place,
    template::FormatPiece,
};
use crate::{
    compiler::model::{codes::BAD_FIELD, reader::Reader},
    desc::{self, InstrDesc, OperandDesc, RegClass, Target},
    lang::{Record, Records},
    util::{hash::HashMap, ids::IdVec, sort},
};

/// One operand of the descriptor.
pub(crate) struct Slot {
    /// Where its field lies. Both ends of a tie have the places of both.
    pub(crate) places: Vec<Place>,
    pub(crate) coding: CodingId,
    /// All that the facts state of it.
    pub(crate) statement: StatementId,
    /// Whether it has a `PrintMethod` that no fact stands in for, but perhaps a hook.
    pub(crate) has_unknown_printer: bool,
}

/// One operand as it was declared. If it has one slot, the other fields repeat that slot's.
pub(crate) struct Group {
    pub(crate) slots: Range<usize>,
    pub(crate) statement: StatementId,
    pub(crate) has_unknown_printer: bool,
}

impl Slot {
    /// The bits of its field that `Inst` holds.
    pub(crate) fn present(&self) -> u64 {
        let within_field = self.places.iter().filter(|place| place.in_field < 64);
        within_field.fold(0, |present, place| present | 1 << place.in_field)
    }
}

/// The slots that a name in `Inst` or `AsmString` stands for: one part, or all of an operand.
pub(crate) fn slots_named(instr: InstrDesc<'_>, name: &str) -> Option<Range<usize>> {
    if let Some(part) = instr.operands().find(|&operand| is_part_named(operand, name)) {
        return Some(part.index()..part.index() + 1);
    }
    let first = instr.operands().find(|operand| operand.name() == name)?;
    Some(first.index()..first.index() + first.parts().len())
}

/// Reads the operands of one instruction after another.
pub(super) struct SlotReader<'a> {
    target: &'a Target,
    pub(super) facts: Facts<'a>,
    pointer_classes: Vec<(usize, RegClass)>,
    codings: IdVec<CodingId, Coding<'a>>,
    known_codings: HashMap<Recipe<'a>, CodingId>,
}

/// All that a coding follows from.
#[derive(PartialEq, Eq, Hash)]
enum Recipe<'a> {
    Stated { statement: StatementId, classes: Option<Vec<RegClass>>, present: u64 },
    HookPart,
    Unknown(Unknown<'a>),
}

/// A slot whose coding is yet to be found.
struct Draft<'a> {
    places: Vec<Place>,
    applied: Applied<'a>,
    /// What its whole operand leaves it as, whatever its own facts say.
    verdict: Option<Verdict<'a>>,
}

#[derive(Clone, Copy)]
enum Verdict<'a> {
    /// It is the first part of an operand that has this statement, with a hook.
    Hook(StatementId),
    HookPart,
    Unknown(Unknown<'a>),
}

/// The bits and methods that one instruction gives to its fields, by the slots that those name.
#[derive(Default)]
struct Fields<'a> {
    places: HashMap<Range<usize>, Vec<Place>>,
    methods: HashMap<Range<usize>, Vec<&'a str>>,
}

impl<'a> SlotReader<'a> {
    pub(super) fn new(target: &'a Target, facts: Facts<'a>) -> Self {
        Self {
            target,
            facts,
            pointer_classes: desc::facts::Facts::of(target, None, None).pointer_classes,
            codings: IdVec::default(),
            known_codings: HashMap::default(),
        }
    }

    pub(super) fn finish(self) -> (Facts<'a>, IdVec<CodingId, Coding<'a>>) {
        (self.facts, self.codings)
    }

    pub(super) fn read(
        &mut self,
        reader: &mut Reader<'a>,
        id: FormatId,
        instr: InstrDesc<'a>,
        layout: &Layout<'a>,
    ) -> Format<'a> {
        let (mut fields, stray_field) = Fields::of(instr, layout);
        let (mut drafts, mut groups) = (Vec::new(), Vec::new());
        while let Some(first) = instr.operand(drafts.len()) {
            groups.push(self.group(reader, instr, first, &mut fields, &mut drafts));
        }

        let slot = |(operand, draft): (OperandDesc<'a>, &Draft<'a>)| {
            let (places, coding) = self.tied_coding(instr, operand, &drafts);
            let Applied { statement, has_unknown_printer, .. } = draft.applied;
            Slot { places, coding, statement, has_unknown_printer }
        };
        Format { id, slots: instr.operands().zip(&drafts).map(slot).collect(), groups, stray_field }
    }

    /// Adds a draft for each slot of the operand that starts at `first`.
    fn group(
        &mut self,
        reader: &mut Reader<'a>,
        instr: InstrDesc<'a>,
        first: OperandDesc<'a>,
        fields: &mut Fields<'a>,
        drafts: &mut Vec<Draft<'a>>,
    ) -> Group {
        let slots = first.index()..first.index() + first.parts().len();
        let (whole_defs, part_defs) = declaring_defs(reader.records, first);
        let is_simple = slots.len() == 1;
        let subject = Subject {
            opcode: instr.opcode(),
            operand: first,
            is_whole: true,
            is_slot: is_simple,
            defs: &if is_simple { [whole_defs, part_defs.concat()].concat() } else { whole_defs },
            dag_methods: fields.methods_of(&slots),
            whole: None,
        };
        let whole = self.facts.apply(&subject);
        let Applied { statement, has_unknown_printer, .. } = whole;
        let is_suited = self.check_parts(reader, first, statement, slots.len());
        let unsuited = (!is_suited).then_some(Verdict::Unknown(Unknown::UnsuitedFact));
        let shared = fields.places.remove(&slots).unwrap_or_default();
        if is_simple {
            drafts.push(Draft { places: shared, applied: whole, verdict: unsuited });
            return Group { slots, statement, has_unknown_printer };
        }

        for (position, operand) in first.parts().enumerate() {
            let own = operand.index()..operand.index() + 1;
            let applied = self.facts.apply(&Subject {
                opcode: instr.opcode(),
                operand,
                is_whole: false,
                is_slot: true,
                defs: part_defs.get(position).map_or(&[], Vec::as_slice),
                dag_methods: fields.methods_of(&own),
                whole: Some((&whole, position)),
            });
            let is_suited = self.check_parts(reader, operand, applied.statement, 1);
            let verdict =
                unsuited.or((!is_suited).then_some(Verdict::Unknown(Unknown::UnsuitedFact)));
            let places = fields.places.remove(&own).unwrap_or_default();
            drafts.push(Draft { places, applied, verdict });
        }
        self.divide(&whole, shared, &mut drafts[slots.clone()]);
        Group { slots, statement, has_unknown_printer }
    }

    /// Gives the parts of an operand their bits of the field that they share, if they share one.
    fn divide(&self, whole: &Applied<'a>, shared: Vec<Place>, parts: &mut [Draft<'a>]) {
        let statement = &self.facts.statements[whole.statement];
        let mut undivided = shared;
        if let (Some(ranges), None) = (&statement.bits, statement.hook()) {
            for (part, range) in parts.iter_mut().zip(ranges.iter()) {
                let own = undivided.extract_if(.., |place| range.contains(&place.in_field));
                part.places
                    .extend(own.map(|it| Place { in_field: it.in_field - range.start, ..it }));
            }
        }
        let has_own_fields = parts.iter().any(|part| !part.places.is_empty());
        let verdicts = match (statement.hook(), whole.unknown_method) {
            (Some(_), _) if !has_own_fields => [Verdict::Hook(whole.statement), Verdict::HookPart],
            (_, Some(method)) => [Verdict::Unknown(Unknown::Method(method)); 2],
            _ if !undivided.is_empty() => [Verdict::Unknown(Unknown::SharedField); 2],
            _ => return,
        };
        parts[0].places.append(&mut undivided);
        for (position, part) in parts.iter_mut().enumerate() {
            part.verdict = Some(verdicts[position.min(1)]);
        }
    }

    /// Whether what is stated of an operand's parts suits their number. If not, it reports that.
    fn check_parts(
        &self,
        reader: &mut Reader<'a>,
        operand: OperandDesc<'a>,
        statement: StatementId,
        count: usize,
    ) -> bool {
        let statement = &self.facts.statements[statement];
        let is_past_end =
            |piece: &FormatPiece<'_>| matches!(*piece, FormatPiece::Part(at) if at >= count);
        let (field, fault) = if statement.parts.as_ref().is_some_and(|it| it.len() != count) {
            ("Parts", "must have an item for each part")
        } else if statement.bits.as_ref().is_some_and(|it| it.len() != count || count == 1) {
            ("Bits", "must have an item for each of several parts")
        } else if statement.format.as_ref().is_some_and(|it| it.iter().any(is_past_end)) {
            ("Format", "must name only parts, from `$0`")
        } else {
            return true;
        };
        if let Some(origin) = statement.origin_of(field) {
            let (name, noun) = (operand.declared_as(), if count == 1 { "part" } else { "parts" });
            let message =
                format!("`{field}` {fault}, and it applies to `{name}` with {count} {noun}");
            reader.reject(origin, field, BAD_FIELD, message);
        }
        false
    }

    /// The places and the coding of a slot, which for a tie are those of the end that knows more.
    fn tied_coding(
        &mut self,
        instr: InstrDesc<'a>,
        operand: OperandDesc<'a>,
        drafts: &[Draft<'a>],
    ) -> (Vec<Place>, CodingId) {
        let draft = &drafts[operand.index()];
        let has_shared_hook =
            |draft: &Draft<'_>| matches!(draft.verdict, Some(Verdict::Hook(_) | Verdict::HookPart));
        let other = operand.tied_to().and_then(|other| instr.operand(other));
        let Some(other) =
            other.filter(|it| !has_shared_hook(draft) && !has_shared_hook(&drafts[it.index()]))
        else {
            return (draft.places.clone(), self.coding(operand, draft, &draft.places));
        };

        let mut ends = [operand, other].map(|end| (end, &drafts[end.index()]));
        sort::by_id(&mut ends, |&(end, draft)| (draft.places.is_empty(), end.index()));
        let places = [&ends[0].1.places[..], &ends[1].1.places].concat();
        let [first, second] = ends.map(|(end, draft)| self.coding(end, draft, &places));
        let is_unknown = matches!(self.codings[first], Coding::Unknown(_));
        let coding = if is_unknown && places.is_empty() { second } else { first };
        (places, coding)
    }

    fn coding(
        &mut self,
        operand: OperandDesc<'a>,
        draft: &Draft<'a>,
        places: &[Place],
    ) -> CodingId {
        let present = places.iter().try_fold(0_u64, |present, place| {
            Some(present | 1_u64.checked_shl(place.in_field.try_into().ok()?)?)
        });
        let recipe = match (draft.verdict, draft.applied.unknown_method, present) {
            (Some(Verdict::Unknown(why)), ..) => Recipe::Unknown(why),
            (Some(Verdict::HookPart), ..) => Recipe::HookPart,
            (.., None) => Recipe::Unknown(Unknown::TooWide),
            (Some(Verdict::Hook(statement)), _, Some(present)) => {
                Recipe::Stated { statement, classes: None, present }
            }
            (_, Some(method), _) => Recipe::Unknown(Unknown::Method(method)),
            (.., Some(present)) => {
                let classes = self.classes_of(operand);
                Recipe::Stated { statement: draft.applied.statement, classes, present }
            }
        };
        let id = self.cook(recipe);
        match self.codings[id] {
            Coding::Unknown(Unknown::NoBits) if !operand.is_encoded() => {
                self.cook(Recipe::Unknown(Unknown::NotEncoded))
            }
            _ => id,
        }
    }

    fn cook(&mut self, recipe: Recipe<'a>) -> CodingId {
        *self.known_codings.entry(recipe).or_insert_with_key(|recipe| {
            self.codings.push(match *recipe {
                Recipe::Stated { statement, ref classes, present } => {
                    let statement = &self.facts.statements[statement];
                    Coding::new(self.target, statement, classes.as_deref(), present)
                }
                Recipe::HookPart => Coding::HookPart,
                Recipe::Unknown(why) => Coding::Unknown(why),
            })
        })
    }

    /// The classes that a slot may have. `None` unless it is declared as a register.
    fn classes_of(&self, operand: OperandDesc<'_>) -> Option<Vec<RegClass>> {
        if let Some(kind) = operand.pointer_kind() {
            let of_kind = self.pointer_classes.iter().filter(|&&(other, _)| other == kind);
            return Some(of_kind.map(|&(_, class)| class).collect());
        }
        let mut classes = Vec::new();
        for class in self.target.hw_modes().filter_map(|mode| operand.reg_class_in(mode)) {
            if !classes.contains(&class) {
                classes.push(class);
            }
        }
        (!classes.is_empty()).then_some(classes)
    }
}

impl<'a> Fields<'a> {
    /// Also gives the first field that names no operand.
    fn of(instr: InstrDesc<'a>, layout: &Layout<'a>) -> (Self, Option<&'a str>) {
        let (mut fields, mut stray) = (Self::default(), None);
        for run in &layout.runs {
            match slots_named(instr, run.field) {
                Some(slots) => fields.places.entry(slots).or_default().extend(run.places()),
                None => stray = stray.or(Some(run.field)),
            }
        }
        for &(name, method) in &layout.methods {
            if let Some(slots) = slots_named(instr, name) {
                fields.methods.entry(slots).or_default().push(method);
            }
        }
        (fields, stray)
    }

    fn methods_of(&self, slots: &Range<usize>) -> &[&'a str] {
        self.methods.get(slots).map_or(&[], Vec::as_slice)
    }
}

/// The def that declares an operand, and those that declare its parts, each with the class that it wraps.
fn declaring_defs<'a>(
    records: &'a Records,
    operand: OperandDesc<'_>,
) -> (Vec<Record<'a>>, Vec<Vec<Record<'a>>>) {
    let with_class = |def: Option<Record<'a>>| {
        let class = def.and_then(|def| def.get(records.name("RegClass"))?.as_def());
        def.into_iter().chain(class).collect::<Vec<_>>()
    };
    let whole = records.def(operand.declared_as());
    let parts = whole.and_then(|whole| whole.get(records.name("MIOperandInfo"))?.as_dag());
    let parts =
        parts.map_or(vec![], |it| it.args().map(|(part, _)| with_class(part.as_def())).collect());
    (with_class(whole), parts)
}
