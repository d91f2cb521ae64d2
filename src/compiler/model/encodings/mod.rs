//! The bits and the text of instructions, from `Inst`, `AsmString` and the defs of
//! `tdgen/Encoding.td` to the table `encodings`.
//!
//! It stands on the finished descriptors, and so needs no other part of the model. Reading refuses
//! only a fact that has no meaning. An instruction whose bits are doubtful is kept with its doubts,
//! which the rules report and the codec answers with `needs-hook`.

mod coding;
mod facts;
mod features;
mod flatten;
mod formats;
mod layout;
mod lower;
mod profiles;
mod screen;
mod slots;
mod template;
mod variants;

use alloc::{sync::Arc, vec::Vec};

pub(crate) use self::{
    coding::{Coding, CodingId, Registers, Unknown},
    facts::{Statement, StatementId},
    features::{Condition, ConditionId, Features},
    layout::{Layout, SizeFault},
    profiles::profile_for,
    slots::{Group, Slot, slots_named},
    template::{Template, Token},
    variants::Variant,
};
use self::{
    facts::{Facts, INSTRUCTION_METHODS, Source},
    formats::{Format, Formats},
    layout::Layouts,
    slots::SlotReader,
};
use super::{
    Model,
    reader::{Field, Reader},
};
use crate::{
    desc::{InstrDesc, Target, encodings::rows::MOST_SLOTS},
    diag::Diagnostic,
    lang::{Record, Records},
    util::{ids::IdVec, sort},
};

/// What a description says of its instructions' bits and text.
pub(crate) struct Encodings<'a> {
    pub(crate) target: &'a Target,
    records: &'a Records,
    /// Never empty. The one that applies if no triple is given comes first.
    pub(crate) variants: Vec<Variant<'a>>,
    /// By rising opcode. An instruction that has no `Inst`, or has set no bit of it, has none.
    pub(crate) forms: Vec<Form<'a>>,
    pub(crate) codings: IdVec<CodingId, Coding<'a>>,
    pub(crate) statements: IdVec<StatementId, Statement<'a>>,
    pub(crate) features: Features<'a>,
    /// The name of each hook, in byte order.
    hooks: Vec<&'a str>,
}

/// The encoding of one instruction.
pub(crate) struct Form<'a> {
    pub(crate) instr: InstrDesc<'a>,
    pub(crate) record: Record<'a>,
    pub(crate) layout: Layout<'a>,
    pub(crate) format: Arc<Format<'a>>,
    /// What keeps any of its operands from being known, if anything does.
    pub(crate) obstacle: Option<Obstacle<'a>>,
    /// The hook that rewrites its whole word.
    pub(crate) hook: Option<&'a str>,
    /// Whether a `?` is written as 1.
    pub(crate) has_unset_ones: bool,

    pub(crate) namespace: &'a str,
    pub(crate) condition: ConditionId,
    pub(crate) is_code_gen_only: bool,
    pub(crate) is_asm_parser_only: bool,
}

/// Why only the opcode of an instruction is known.
#[derive(Clone, Copy)]
pub(crate) enum Obstacle<'a> {
    /// Its `DecoderMethod` or `PostEncoderMethod`, which no fact covers.
    Method(&'a str),
    /// A field of `Inst` that names no operand.
    StrayField(&'a str),
    /// A bit of `Inst` is computed from a field.
    Expression,
}

/// An instruction that has bits, and its def.
type LaidOut<'a> = (InstrDesc<'a>, Record<'a>, Layout<'a>);

/// Whether a description opts in to encodings.
pub(crate) fn is_opted_in(records: &Records) -> bool {
    !defs_of(records, "TargetEncoding").is_empty()
}

/// The defs of one of the classes of `tdgen/Encoding.td`. A description that does not include that
/// file may have a class of its own by the same name, but hardly all three.
fn defs_of<'a>(records: &'a Records, class: &str) -> Vec<Record<'a>> {
    let classes = ["TargetEncoding", "OperandEncoding", "InstructionFacts"];
    let is_included = classes.iter().all(|class| records.has_class(class));
    if is_included { records.defs_as_defined(records.class(class)) } else { Vec::new() }
}

impl<'a> Encodings<'a> {
    /// The errors are in the description's own facts and fields. Its facts come after those of the
    /// profile, and so override them.
    pub(crate) fn read(
        records: &'a Records,
        profile: Option<&'a Records>,
        target: &'a Target,
    ) -> (Self, Vec<Diagnostic>) {
        let mut reader = Reader::new(records);
        let layouts = Layouts::new(&mut reader);
        let laid_out = layouts.of(&mut reader, &mut target.instrs());
        Self::of_instructions(reader, profile, target, laid_out)
    }

    /// For a description that gets no encodings: those of just the instructions that may break a
    /// rule all the same, if there are any. Its `Inst` and its facts need not have a meaning.
    pub(crate) fn of_suspects(model: &Model<'a>, target: &'a Target) -> Option<Self> {
        let mut reader = Reader::new(model.records);
        let suspects = screen::suspects(&mut reader, model, target);
        (!suspects.is_empty()).then(|| Self::of_instructions(reader, None, target, suspects).0)
    }

    fn of_instructions(
        mut reader: Reader<'a>,
        profile: Option<&'a Records>,
        target: &'a Target,
        laid_out: Vec<LaidOut<'a>>,
    ) -> (Self, Vec<Diagnostic>) {
        let records = reader.records;
        let mut features = Features::read(&mut reader);
        let mut facts = Facts::new(records, target, &laid_out);
        let mut variants = Vec::new();
        if let Some(profile) = profile {
            // A test sees to it that no profile has a mistake.
            let source = &mut Source { reader: &mut Reader::new(profile), is_profile: true };
            facts.add(source);
            variants = variants::read(source, records, &facts.namespaces, &features);
        }
        let source = &mut Source { reader: &mut reader, is_profile: false };
        facts.add(source);
        if variants.is_empty() {
            variants = variants::read(source, records, &facts.namespaces, &features);
        }

        let mut forms = Vec::with_capacity(laid_out.len());
        let (mut slot_reader, mut formats) = (SlotReader::new(target, facts), Formats::default());
        let fields = FormFields::new(&reader);
        for (instr, record, layout) in laid_out {
            let format = formats.of(&mut reader, &mut slot_reader, instr, &layout);
            let facts = &slot_reader.facts;
            let laid_out = (instr, record, layout);
            forms.push(Form::read(&mut reader, &fields, facts, &mut features, laid_out, format));
        }
        sort::by_id(&mut forms, |form| form.instr.opcode());

        let (facts, codings) = slot_reader.finish();
        let (hooks, statements) = (facts.hooks(), facts.statements);
        let encodings =
            Self { target, records, variants, forms, codings, statements, features, hooks };
        (encodings, reader.finish())
    }

    /// The instructions that can be encoded, or at least recognised, by rising opcode.
    pub(crate) fn usable_forms(&self) -> impl Iterator<Item = &Form<'a>> {
        self.forms.iter().filter(|form| form.is_usable())
    }
}

/// The fields that are read of every instruction.
struct FormFields {
    methods: [Field; 2],
    namespace: Field,
    predicates: Field,
    is_code_gen_only: Field,
    is_asm_parser_only: Field,
}

impl FormFields {
    fn new(reader: &Reader<'_>) -> Self {
        Self {
            methods: INSTRUCTION_METHODS.map(|field| reader.field(field)),
            namespace: reader.field("DecoderNamespace"),
            predicates: reader.field("Predicates"),
            is_code_gen_only: reader.field("isCodeGenOnly"),
            is_asm_parser_only: reader.field("isAsmParserOnly"),
        }
    }
}

impl<'a> Form<'a> {
    fn read(
        reader: &mut Reader<'a>,
        fields: &FormFields,
        facts: &Facts<'a>,
        features: &mut Features<'a>,
        (instr, record, layout): LaidOut<'a>,
        format: Arc<Format<'a>>,
    ) -> Self {
        let methods = fields.methods.map(|field| reader.text(record, field));
        let whole = facts.of_instruction(instr.opcode(), methods);
        let is_computed = layout.computed != 0;
        let obstacle = (whole.uncovered.map(Obstacle::Method))
            .or(is_computed.then_some(Obstacle::Expression))
            .or(format.stray_field.map(Obstacle::StrayField));
        Self {
            instr,
            record,
            layout,
            format,
            obstacle,
            hook: whole.hook,
            has_unset_ones: whole.has_unset_ones,
            namespace: reader.text(record, fields.namespace),
            condition: features.condition_of(reader, record, fields.predicates),
            is_code_gen_only: reader.bit(record, fields.is_code_gen_only),
            is_asm_parser_only: reader.bit(record, fields.is_asm_parser_only),
        }
    }

    /// Whether the table can hold it. Any other is left out, and breaks the rule `encoding-size`.
    pub(crate) fn is_usable(&self) -> bool {
        self.layout.size_fault.is_none() && self.format.slots.len() <= MOST_SLOTS
    }

    /// Whether decoding may find it, if its namespace is tried.
    pub(crate) fn is_decodable(&self) -> bool {
        !self.instr.is_pseudo() && !self.is_code_gen_only && !self.is_asm_parser_only
    }
}
