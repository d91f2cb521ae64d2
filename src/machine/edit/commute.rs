//! Swapping two sources.

use super::{EditError, Reason};
use crate::{
    desc::{InstrDesc, Target},
    machine::ir::{Flag, InstBuf, Operand, Reg},
};

/// The flags that belong to a value, and not to its position.
const VALUE_FLAGS: [Flag; 4] = [Flag::Kill, Flag::Undef, Flag::Internal, Flag::Renamable];

impl InstBuf {
    /// Swaps the registers at two positions, with their `killed`, `undef`, `internal` and
    /// `renamable` flags. Which two sources commute is for the caller to know.
    ///
    /// A result that is the same register as its tied source moves along: `$a = ADD $a, $b` becomes
    /// `$b = ADD $b, $a`. Its new register is returned. The caller must then make the result's
    /// readers read that one, whose old value is lost.
    ///
    /// # Errors
    /// If the instruction is not `isCommutable`, a position is not that of a register among its
    /// described inputs, or a register might not suit the other's class.
    pub fn commute(
        &mut self,
        target: &Target,
        first: usize,
        second: usize,
    ) -> Result<Option<Reg>, EditError> {
        self.edit(target, |inst, desc| {
            if !desc.is_commutable() {
                return Err(Reason::NotCommutable);
            }
            let source = |index: usize| {
                let operand = inst.operands.get(index).filter(|_| index < desc.num_operands());
                operand.copied().filter(|operand| operand.is_use()).ok_or(Reason::NotASource(index))
            };
            let (a, b) = (source(first)?, source(second)?);
            let mut moved = None;
            for (at, old, from, new) in [(first, a, second, b), (second, b, first, a)] {
                suits(desc, new, from, at)?;
                inst.operands[at] = carry(old, new, &VALUE_FLAGS);
                let is_same_reg = |def: &Operand| def.kind() == old.kind();
                let tied =
                    old.tied_to().filter(|&def| inst.operands.get(def).is_some_and(is_same_reg));
                if let Some(def) = tied.filter(|_| old.kind() != new.kind()) {
                    suits(desc, new, from, def)?;
                    // A def of a part now writes a register that it also reads.
                    inst.operands[def] = carry(inst.operands[def], new, &[Flag::Renamable])
                        .with(Flag::Undef, new.is_undef() && new.sub_reg().is_some());
                    // The result lives on in this register, so the read is not its last.
                    inst.operands[at] = inst.operands[at].with(Flag::Kill, false);
                    moved = new.as_reg();
                }
            }
            Ok(moved)
        })
    }
}

/// The operand at a position, with another's register and some of its flags.
fn carry(mut position: Operand, value: Operand, flags: &[Flag]) -> Operand {
    position.set_kind(value.kind());
    flags.iter().fold(position, |operand, &flag| operand.with(flag, value.has(flag)))
}

/// Whether a virtual register that suits one position must suit another. Its own class is unknown.
fn suits(desc: InstrDesc<'_>, value: Operand, from: usize, to: usize) -> Result<(), Reason> {
    let class = |index| desc.operand(index).and_then(|slot| slot.reg_class());
    let is_safe = class(to).is_none_or(|wanted| {
        class(from).is_some_and(|known| desc.target().class(wanted).includes(known))
    });
    if is_safe || value.as_virt().is_none() { Ok(()) } else { Err(Reason::ClassesDiffer) }
}
