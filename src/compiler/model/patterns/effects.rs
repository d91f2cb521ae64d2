//! What a node of a pattern may do besides giving its result.

use core::ops::{BitAnd, BitOr, BitOrAssign};

use crate::{
    compiler::model::reader::{Reader, is_a},
    desc::InstrFlag,
    lang::Record,
};

/// A set of: reading memory, writing it, and other side effects.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Effects(u8);

impl Effects {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const LOAD: Self = Self(1);
    pub(crate) const STORE: Self = Self(2);
    pub(crate) const OTHER: Self = Self(4);
    /// The field of an instruction that states each.
    pub(crate) const FIELDS: [(&str, Self); 3] =
        [("mayLoad", Self::LOAD), ("mayStore", Self::STORE), ("hasSideEffects", Self::OTHER)];

    pub(crate) fn has(self, effect: Self) -> bool {
        self & effect != Self::NONE
    }

    /// Bits numbered by `InstrFlag`.
    pub(crate) fn as_flags(self) -> u64 {
        let bit = |effect, flag: InstrFlag| if self.has(effect) { flag.bit() } else { 0 };
        bit(Self::LOAD, InstrFlag::MayLoad)
            | bit(Self::STORE, InstrFlag::MayStore)
            | bit(Self::OTHER, InstrFlag::UnmodeledSideEffects)
    }

    /// Those in the `Properties` of an `SDNode`, a `ComplexPattern` or an `Intrinsic`.
    pub(super) fn of_node<'a>(reader: &mut Reader<'a>, def: Record<'a>) -> Self {
        let mut effects = Self::NONE;
        for property in reader.defs(def, "Properties", "SDNodeProperty") {
            effects |= match property.name() {
                "SDNPMayLoad" => Self::LOAD,
                "SDNPMayStore" => Self::STORE,
                "SDNPSideEffect" => Self::OTHER,
                _ => Self::NONE,
            };
        }
        effects
    }

    /// An intrinsic may do anything, except as its `IntrProperties` narrow that.
    pub(super) fn of_intrinsic<'a>(reader: &mut Reader<'a>, def: Record<'a>) -> Self {
        let memory = Self::LOAD | Self::STORE;
        let mut stated = Self::of_node(reader, def);
        let mut assumed = memory | Self::OTHER;
        for property in reader.defs(def, "IntrProperties", "IntrinsicProperty") {
            match property.name() {
                "IntrHasSideEffects" => stated |= Self::OTHER,
                "IntrNoMem" => assumed = Self::NONE,
                "IntrReadMem" => assumed = assumed & Self::LOAD,
                "IntrWriteMem" => assumed = assumed & Self::STORE,
                _ if names_its_memory(property) => assumed = assumed & memory,
                _ => {}
            }
        }
        stated | assumed
    }
}

/// Whether a property says which memory an intrinsic touches, and so that it does nothing else.
fn names_its_memory(property: Record<'_>) -> bool {
    const NAMES: [&str; 3] =
        ["IntrArgMemOnly", "IntrInaccessibleMemOnly", "IntrInaccessibleMemOrArgMemOnly"];
    NAMES.contains(&property.name()) || is_a(property, "IntrRead") || is_a(property, "IntrWrite")
}

/// Loading or storing, with the words for it.
#[derive(Clone, Copy)]
pub(crate) struct Access {
    pub(crate) field: &'static str,
    pub(crate) effect: Effects,
    pub(crate) flag: InstrFlag,
    pub(crate) verb: &'static str,
    /// What goes wrong in the machine code without the flag.
    pub(crate) risk: &'static str,
}

impl Access {
    pub(crate) const LOAD: Self = Self {
        field: "mayLoad",
        effect: Effects::LOAD,
        flag: InstrFlag::MayLoad,
        verb: "reads",
        risk: "a load without the flag may be moved across a store to its address",
    };
    pub(crate) const STORE: Self = Self {
        field: "mayStore",
        effect: Effects::STORE,
        flag: InstrFlag::MayStore,
        verb: "writes",
        risk: "a store without the flag may be moved, or deleted as dead code",
    };
    pub(crate) const BOTH: [Self; 2] = [Self::LOAD, Self::STORE];
}

impl BitOr for Effects {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Effects {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Effects {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
