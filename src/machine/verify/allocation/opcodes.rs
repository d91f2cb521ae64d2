//! What the checker needs to know of each opcode, worked out once for all its instructions.

use crate::{
    desc::{InstrDesc, Opcode, Target, facts::StrictFacts},
    machine::{
        ir::{Generic, Given, Operand, count_own},
        verify::numbering::Numbering,
    },
    util::ids::{IdVec, table_ids},
};

table_ids! {
    struct SummaryId;
}

pub(super) struct Opcodes<'a> {
    target: &'a Target,
    facts: &'a StrictFacts,
    ids: Numbering<SummaryId>,
    summaries: IdVec<SummaryId, Summary<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Summary<'a> {
    pub(super) desc: InstrDesc<'a>,
    pub(super) generic: Generic,
    /// Whether it is paired whatever its operands are, unless it says that it is a transfer.
    pub(super) is_always_paired: bool,
    /// Whether an operand's position alone says if it is written.
    has_plain_roles: bool,
    has_implicit: bool,
    num_defs: usize,
    num_operands: usize,
}

impl<'a> Opcodes<'a> {
    pub(super) fn new(target: &'a Target, facts: &'a StrictFacts) -> Self {
        Self { target, facts, ids: Numbering::new(), summaries: IdVec::default() }
    }

    /// `None` if the opcode is not the target's.
    #[inline]
    pub(super) fn summary(&mut self, opcode: Opcode) -> Option<Summary<'a>> {
        let id = self.ids.get(opcode.index()).or_else(|| self.add(opcode))?;
        Some(self.summaries[id])
    }

    #[cold]
    fn add(&mut self, opcode: Opcode) -> Option<SummaryId> {
        let desc = self.target.instr_at(opcode.index())?;
        let generic = Generic::of(desc);
        let may_be_transfer = desc.is_move_reg()
            || desc.is_rematerializable()
            || self.facts.spills.contains(opcode)
            || self.facts.reloads.contains(opcode);
        let id = self.summaries.push(Summary {
            desc,
            generic,
            is_always_paired: generic == Generic::None && !may_be_transfer,
            has_plain_roles: !desc.has_optional_def() && !desc.variadic_ops_are_defs(),
            has_implicit: desc.may_have_implicit(),
            num_defs: desc.num_defs(),
            num_operands: desc.num_operands(),
        });
        self.ids.insert(opcode.index(), id);
        Some(id)
    }
}

impl Summary<'_> {
    /// As [`Given::spell_out`], but where it can it marks only the defs. The checker has no use for
    /// ties and early clobbers, which take longer to apply than it does to check the instruction.
    #[inline]
    pub(super) fn spell_out_roles(&self, given: &mut Given) -> usize {
        let rank = |operand: &Operand| (operand.is_branch_arg(), operand.is_implicit());
        let own = match given.operands.split_at_mut_checked(self.num_operands) {
            Some((described, rest))
                if self.has_plain_roles
                    && !described.iter().any(|operand| operand.is_implicit())
                    && rest.is_sorted_by_key(rank) =>
            {
                described[..self.num_defs].iter_mut().for_each(|def| def.default_role(true));
                described.len() + count_own(rest)
            }
            _ => return given.spell_out(self.desc),
        };
        if self.has_implicit {
            given.add_implicit(self.desc, own);
        }
        own
    }
}
