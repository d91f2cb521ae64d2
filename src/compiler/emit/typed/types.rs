//! Which Rust type each operand gets, and what everything is called.

use alloc::{borrow::Cow, format, string::String, vec, vec::Vec};

use super::identifiers_beside;
use crate::{
    compiler::emit::names::parameters,
    desc::{
        InstrDesc, Opcode, OperandDesc, RegClass, Target,
        facts::{SlotKind, StrictFacts},
    },
    util::ids::{IdVec, table_ids},
};

/// The parameter of the generated functions that also bind the fields by their names.
pub(super) const VISITOR: &str = "__visit";

table_ids! {
    pub(super) struct CompoundId;
}

pub(super) struct Types<'a> {
    /// The classes that get a type, and its name.
    pub(super) classes: IdVec<RegClass, Option<Cow<'a, str>>>,
    pub(super) compounds: IdVec<CompoundId, Compound<'a>>,
    pub(super) variants: Vec<Variant<'a>>,
}

/// A struct. One def may need several, since facts can name a part in one instruction.
pub(super) struct Compound<'a> {
    pub(super) def: &'a str,
    pub(super) name: Cow<'a, str>,
    pub(super) fields: Vec<Field>,
}

pub(super) struct Variant<'a> {
    pub(super) instr: InstrDesc<'a>,
    pub(super) name: Cow<'a, str>,
    pub(super) fields: Vec<Field>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Field {
    pub(super) name: Cow<'static, str>,
    pub(super) kind: Type,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Type {
    Slot {
        holds: Holds,
        or_frame: bool,
        or_none: bool,
    },
    Compound(CompoundId),
    /// Any further operands.
    Rest,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Holds {
    Class(RegClass),
    /// A register whose class the facts or the hardware mode choose.
    AnyReg,
    Integer,
    PcRelative,
    Anything,
}

impl<'a> Types<'a> {
    pub(super) fn of(target: &'a Target, chosen: &[Opcode]) -> Self {
        let facts = StrictFacts::of(target, None);
        let instrs = chosen.iter().map(|&opcode| target.instr(opcode));
        let mut types =
            Self { classes: IdVec::default(), compounds: IdVec::default(), variants: Vec::new() };
        // A variant would hide a function of the enum.
        let names = identifiers_beside(&["from_inst"], instrs.clone().map(InstrDesc::name));
        for (instr, name) in instrs.clone().zip(names) {
            let fields = types.fields_of(instr, &facts);
            types.variants.push(Variant { instr, name, fields });
        }

        let taken = ["__tdgen", "v1", "OrFrame", "PcRelative", "Instr", "class", "build"];
        let names = identifiers_beside(&taken, types.compounds.iter().map(|it| it.def));
        types.compounds.iter_mut().zip(names).for_each(|(compound, name)| compound.name = name);

        // A few instructions of a large target are not to pay for its thousands of classes.
        let classes: Vec<RegClass> = if chosen.len() == target.instrs().len() {
            target.classes().map(|class| class.id()).collect()
        } else {
            instrs.flat_map(InstrDesc::operands).filter_map(OperandDesc::reg_class).collect()
        };
        let names = identifiers_beside(&["__tdgen", "v1"], target.classes().map(|it| it.name()));
        types.classes = IdVec::filled(None, names.len());
        for class in classes {
            types.classes[class] = Some(names[class.index()].clone());
        }
        types
    }

    /// A field for each operand as it was declared.
    fn fields_of(&mut self, instr: InstrDesc<'a>, facts: &StrictFacts) -> Vec<Field> {
        let mut fields = Vec::new();
        let mut position = 0;
        while let Some(operand) = instr.operand(position) {
            let kind = match operand.parts().len() {
                1 => slot_type(instr, operand, facts),
                _ => Type::Compound(self.compound(instr, operand, facts)),
            };
            fields.push((operand.name().into(), kind));
            position += operand.parts().len();
        }
        if instr.is_variadic() || instr.is_call() || instr.is_terminator() {
            fields.push(("rest".into(), Type::Rest));
        }
        named(fields)
    }

    fn compound(
        &mut self,
        instr: InstrDesc<'a>,
        operand: OperandDesc<'a>,
        facts: &StrictFacts,
    ) -> CompoundId {
        let parts = operand.parts().enumerate().map(|(nth, part)| {
            let name = part.part_name().map_or_else(|| format!("part{nth}"), String::from);
            (name, slot_type(instr, part, facts))
        });
        let (def, fields) = (operand.declared_as(), named(parts.collect()));
        let known = self.compounds.entries().find(|(_, it)| it.def == def && it.fields == fields);
        let known = known.map(|(id, _)| id);
        known.unwrap_or_else(|| self.compounds.push(Compound { def, name: def.into(), fields }))
    }

    /// Whether some operand holds either a register of a class or a frame index.
    pub(super) fn has_or_frame(&self, class: RegClass) -> bool {
        let in_variants = self.variants.iter().flat_map(|variant| &variant.fields);
        let in_compounds = self.compounds.iter().flat_map(|compound| &compound.fields);
        in_variants.chain(in_compounds).any(|field| {
            matches!(field.kind, Type::Slot { holds, or_frame: true, .. } if holds == Holds::Class(class))
        })
    }

    /// A type as code, in a module from which `typed` is called `module`.
    pub(super) fn spell(&self, kind: Type, module: &str) -> String {
        let (holds, or_frame, or_none) = match kind {
            Type::Slot { holds, or_frame, or_none } => (holds, or_frame, or_none),
            Type::Compound(id) => return format!("{module}::{}", self.compounds[id].name),
            Type::Rest => return "v1::Vec<__tdgen::Operand>".into(),
        };
        let mut code = match holds {
            Holds::Class(class) => {
                format!("{module}::class::{}", self.classes[class].as_deref().unwrap_or_default())
            }
            Holds::AnyReg => "__tdgen::Reg".into(),
            Holds::Integer => "::core::primitive::i64".into(),
            Holds::PcRelative => "__tdgen::PcRelative".into(),
            Holds::Anything => "__tdgen::Operand".into(),
        };
        if or_frame {
            code = format!("__tdgen::OrFrame<{code}>");
        }
        if or_none {
            code = format!("::core::option::Option<{code}>");
        }
        code
    }
}

fn slot_type(instr: InstrDesc<'_>, slot: OperandDesc<'_>, facts: &StrictFacts) -> Type {
    let (opcode, position) = (instr.opcode(), slot.index());
    let (or_frame, or_none) =
        (facts.takes_frame_index(opcode, position), facts.takes_no_reg(opcode, position));
    match SlotKind::of(instr, slot) {
        SlotKind::Register => {
            let holds = slot.reg_class().map_or(Holds::AnyReg, Holds::Class);
            Type::Slot { holds, or_frame, or_none }
        }
        SlotKind::Immediate => Type::Slot { holds: Holds::Integer, or_frame, or_none: false },
        SlotKind::PcRelative => Type::Slot { holds: Holds::PcRelative, or_frame, or_none: false },
        SlotKind::Open => Type::Slot { holds: Holds::Anything, or_frame: false, or_none: false },
    }
}

fn named(fields: Vec<(String, Type)>) -> Vec<Field> {
    let (mut wanted, mut kinds) = (vec![String::from(VISITOR)], Vec::new());
    for (name, kind) in fields {
        wanted.push(name);
        kinds.push(kind);
    }
    let names = parameters(&wanted).into_iter().skip(1);
    names.zip(kinds).map(|(name, kind)| Field { name, kind }).collect()
}
