//! The instructions that only move a value, and the stack slots through which they move it.

use alloc::{collections::BTreeMap, vec::Vec};

use super::context::{Context, Current};
use crate::{
    desc::facts::{StrictFacts, moved_register},
    machine::ir::{Generic, Kind, Operand, Reg, Transfer},
    util::ids::{TableId, table_ids},
};

/// What a transfer does. Each field is the position of an operand that holds a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    Copy {
        to: usize,
        from: usize,
    },
    /// A store to the stack slot that the other explicit operands name.
    Spill {
        reg: usize,
    },
    Reload {
        reg: usize,
    },
    Push {
        reg: usize,
    },
    Pop {
        reg: usize,
    },
    /// It gives the same value wherever it stands.
    Constant {
        to: usize,
    },
}

/// `None` if the instruction is no transfer, or lacks the operands of one.
pub(super) fn classify(cx: &Context<'_>, facts: &StrictFacts, inst: &Current<'_>) -> Option<Move> {
    let stated = inst.item.transfer;
    let transfer = stated.unwrap_or_else(|| described(facts, inst));
    let position = |is_def: bool| {
        let has_role = |operand: Operand| operand.as_reg().is_some() && operand.is_def() == is_def;
        explicit(inst).find(|&(_, operand)| has_role(operand)).map(|(at, _)| at)
    };
    match transfer {
        Transfer::Nothing => None,
        Transfer::Copy => Some(Move::Copy { to: position(true)?, from: position(false)? }),
        Transfer::Constant => Some(Move::Constant { to: position(true)? }),
        Transfer::Spill | Transfer::Reload => {
            let is_reload = transfer == Transfer::Reload;
            let reg = moved_register(inst.desc).map(|slot| slot.index());
            let reg = reg.or_else(|| position(is_reload))?;
            inst.own().get(reg).filter(|it| it.as_reg().is_some() && it.is_def() == is_reload)?;
            if address(inst, reg).next().is_none() {
                return Some(if is_reload { Move::Pop { reg } } else { Move::Push { reg } });
            }
            let is_slot = stated.is_some() || address(inst, reg).all(|it| is_fixed(cx, it));
            is_slot.then_some(if is_reload { Move::Reload { reg } } else { Move::Spill { reg } })
        }
    }
}

/// What the descriptor and the facts say.
fn described(facts: &StrictFacts, inst: &Current<'_>) -> Transfer {
    let desc = inst.desc;
    let reads_reg = |operand: &Operand| operand.as_reg().is_some() && operand.reads();
    if inst.generic == Generic::Copy || desc.is_move_reg() {
        Transfer::Copy
    } else if facts.spills.contains(desc.opcode()) {
        Transfer::Spill
    } else if facts.reloads.contains(desc.opcode()) {
        Transfer::Reload
    } else if desc.is_rematerializable()
        && !desc.may_load()
        && !inst.item.operands.iter().any(reads_reg)
    {
        Transfer::Constant
    } else {
        Transfer::Nothing
    }
}

fn explicit<'a>(inst: &Current<'a>) -> impl Iterator<Item = (usize, Operand)> + use<'a> {
    inst.own().iter().copied().enumerate().filter(|(_, operand)| !operand.is_implicit())
}

fn address<'a>(inst: &Current<'a>, reg: usize) -> impl Iterator<Item = Operand> + use<'a> {
    explicit(inst).filter(move |&(at, _)| at != reg).map(|(_, operand)| operand)
}

/// Whether a part of an address means the same throughout the function.
fn is_fixed(cx: &Context<'_>, part: Operand) -> bool {
    match part.kind() {
        Kind::FrameIndex(_) | Kind::NoReg | Kind::Imm(_) => true,
        Kind::Reg(Reg::Phys(reg), _) => cx.is_reserved(reg),
        _ => false,
    }
}

table_ids! {
    /// A stack slot, by the order in which its address was met.
    pub(super) struct SlotId;
}

/// The stack slots of a function, which are told apart by the spelling of their addresses alone.
#[derive(Default)]
pub(super) struct Slots {
    ids: BTreeMap<Vec<Kind>, SlotId>,
    /// Kept for its room.
    spelling: Vec<Kind>,
}

impl Slots {
    /// The slot of a spill or a reload, whose register is at a position.
    pub(super) fn id(&mut self, inst: &Current<'_>, reg: usize) -> SlotId {
        self.spelling.clear();
        for operand in address(inst, reg) {
            self.spelling.push(operand.kind());
        }
        self.id_of_spelling()
    }

    /// Adds the slot whose address is some operands.
    pub(super) fn insert(&mut self, address: &[Operand]) {
        self.spelling.clear();
        for operand in address {
            self.spelling.push(operand.kind());
        }
        self.id_of_spelling();
    }

    pub(super) fn contains(&self, spelling: &[Kind]) -> bool {
        self.ids.contains_key(spelling)
    }

    fn id_of_spelling(&mut self) -> SlotId {
        if let Some(&id) = self.ids.get(self.spelling.as_slice()) {
            return id;
        }
        let id = SlotId::from_index(self.ids.len());
        self.ids.insert(self.spelling.clone(), id);
        id
    }
}
