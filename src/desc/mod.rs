//! A target's descriptors: [`Target`] and its `Copy` views, over static or loaded rows.
//! It has never heard of records.

#[cfg(feature = "bundled")]
pub mod bundled;
mod class;
pub(crate) mod encodings;
pub(crate) mod facts;
mod flags;
mod ids;
mod include;
mod instr;
#[cfg(feature = "json")]
pub(crate) mod json;
mod mapping;
mod operand;
mod reg;
pub(crate) mod rows;
mod target;
pub mod v1;
pub(crate) mod words;

pub(crate) use flags::{InstrFlag, OperandFlag};
pub use {
    class::{RegBankDesc, RegClassDesc, RegMaskDesc},
    ids::{Hook, HwMode, Mapping, Opcode, PhysReg, RegBank, RegClass, RegMask, SubRegIndex},
    instr::InstrDesc,
    mapping::MappingDesc,
    operand::OperandDesc,
    reg::{RegDesc, SubRegIndexDesc},
    target::Target,
};
pub(crate) use {instr::OperandList, operand::ClassAndType};
