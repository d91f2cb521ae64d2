//! What a def means where a pattern names it.

use core::ops::{BitOr, BitOrAssign};

use super::{Effects, walk::FragmentId};
use crate::{
    compiler::model::reader::Reader,
    lang::{Class, Record, Records, Value},
};

/// What a def means in a pattern.
#[derive(Clone, Copy)]
pub(crate) enum Role<'a> {
    /// An `SDNode` or an intrinsic.
    Node(Node),
    ComplexPattern(Effects),
    Fragment(FragmentId),
    Instruction(Record<'a>),
    ValueType(Record<'a>),
    Register,
    /// A `RegisterClass`, or the class of a `RegisterOperand`.
    RegisterClass(Record<'a>),
    /// `node`, as in `node:$parameter`.
    Parameter,
    NullFrag,
    Other,
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) effects: Effects,
    pub(crate) kinds: Kinds,
}

/// The classes that give a def its role.
pub(super) struct RoleClasses {
    instruction: Class,
    fragments: Class,
    value_type: Class,
    complex_pattern: Class,
    node: Class,
    intrinsic: Class,
    register: Class,
    register_class: Class,
    register_operand: Class,
}

impl RoleClasses {
    pub(super) fn new(records: &Records) -> Self {
        Self {
            instruction: records.class("Instruction"),
            fragments: records.class("PatFrags"),
            value_type: records.class("ValueType"),
            complex_pattern: records.class("ComplexPattern"),
            node: records.class("SDNode"),
            intrinsic: records.class("Intrinsic"),
            register: records.class("Register"),
            register_class: records.class("RegisterClass"),
            register_operand: records.class("RegisterOperand"),
        }
    }

    /// `new_fragment` is called if the def is a fragment, whose alternatives are not read here.
    pub(super) fn role<'a>(
        &self,
        reader: &mut Reader<'a>,
        def: Record<'a>,
        new_fragment: impl FnOnce() -> FragmentId,
    ) -> Role<'a> {
        // An instruction may have any name.
        if def.is_a(self.instruction) {
            return Role::Instruction(def);
        }
        match def.name() {
            "null_frag" => Role::NullFrag,
            "node" => Role::Parameter,
            _ if def.is_a(self.fragments) => Role::Fragment(new_fragment()),
            _ if def.is_a(self.value_type) => Role::ValueType(def),
            _ if def.is_a(self.complex_pattern) => {
                Role::ComplexPattern(Effects::of_node(reader, def))
            }
            _ if def.is_a(self.node) => Role::Node(Node::read(reader, def)),
            _ if def.is_a(self.intrinsic) => {
                Role::Node(Node { effects: Effects::of_intrinsic(reader, def), kinds: Kinds::NONE })
            }
            _ if def.is_a(self.register) => Role::Register,
            _ if def.is_a(self.register_class) => Role::RegisterClass(def),
            _ if def.is_a(self.register_operand) => {
                def_in(def, "RegClass").map_or(Role::Other, Role::RegisterClass)
            }
            _ => Role::Other,
        }
    }
}

impl Role<'_> {
    /// Whether it is a node of one of some kinds.
    pub(crate) fn is(self, kinds: Kinds) -> bool {
        matches!(self, Self::Node(node) if node.kinds.has(kinds))
    }
}

impl Node {
    fn read<'a>(reader: &mut Reader<'a>, def: Record<'a>) -> Self {
        let effects = Effects::of_node(reader, def);
        let mut kinds = Kinds::of_opcode(reader.text(def, "Opcode"));
        let access = effects & (Effects::LOAD | Effects::STORE);
        let profile = def_in(def, "TypeProfile").map(Record::name);
        if let (Some("SDTLoad"), Effects::STORE) | (Some("SDTStore"), Effects::LOAD) =
            (profile, access)
        {
            kinds |= Kinds::REVERSED_ACCESS;
        }
        Self { effects, kinds }
    }
}

fn def_in<'a>(record: Record<'a>, field: &str) -> Option<Record<'a>> {
    record.get(record.records().name(field)).and_then(Value::as_def)
}

/// A set of the kinds of node and leaf that have a meaning of their own to tdgen.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Kinds(u16);

impl Kinds {
    pub(crate) const NONE: Self = Self(0);
    /// A branch, direct or not, that is always taken.
    pub(crate) const JUMP: Self = Self(1);
    pub(crate) const CONDITIONAL_BRANCH: Self = Self(1 << 1);
    pub(crate) const BLOCK: Self = Self(1 << 2);
    pub(crate) const TRAP: Self = Self(1 << 3);
    /// The plain load and store, unlike the many other nodes that have their [`Effects`].
    pub(crate) const LOAD: Self = Self(1 << 4);
    pub(crate) const STORE: Self = Self(1 << 5);
    /// The type profile of a load with the properties of a store, or the reverse.
    pub(crate) const REVERSED_ACCESS: Self = Self(1 << 6);
    /// Arithmetic whose first two operands cannot be swapped.
    pub(crate) const ORDERED: Self = Self(1 << 7);
    pub(super) const BITCAST: Self = Self(1 << 8);
    /// A leaf that is one fixed register.
    pub(crate) const REGISTER: Self = Self(1 << 9);
    pub(crate) const SET: Self = Self(1 << 10);

    /// Whether it has any of some kinds.
    pub(crate) fn has(self, kinds: Self) -> bool {
        self.0 & kinds.0 != 0
    }

    fn of_opcode(opcode: &str) -> Self {
        match opcode.strip_prefix("ISD::").unwrap_or("") {
            "BR" | "BRIND" => Self::JUMP,
            "BRCOND" => Self::CONDITIONAL_BRANCH,
            "BasicBlock" => Self::BLOCK,
            "TRAP" => Self::TRAP,
            "LOAD" => Self::LOAD,
            "STORE" => Self::STORE,
            "BITCAST" => Self::BITCAST,
            "SUB" | "SUBC" | "SUBE" | "SSUBSAT" | "USUBSAT" | "SDIV" | "UDIV" | "SREM" | "UREM"
            | "SHL" | "SRL" | "SRA" | "ROTL" | "ROTR" | "FSUB" | "FDIV" | "FREM" => Self::ORDERED,
            _ => Self::NONE,
        }
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Kinds {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
