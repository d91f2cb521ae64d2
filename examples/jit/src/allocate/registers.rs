//! The description's registers in regalloc2's terms. It knows a register by its encoding, and
//! nothing of widths: `AL` and `RAX` are one register to it.

use regalloc2::{MachineEnv, PReg, PRegSet, RegClass as Bank};
use tdgen::{PhysReg, RegClass};

use crate::x64::{TARGET, class, mask};

/// Prefers the registers that a function need not save.
pub fn machine_env() -> MachineEnv {
    let is_saved = |reg| TARGET.mask(mask::CSR).preserves(reg);
    let only_integers = |set| [set, PRegSet::empty(), PRegSet::empty()];
    MachineEnv {
        preferred_regs_by_class: only_integers(allocatable(|reg| !is_saved(reg))),
        non_preferred_regs_by_class: only_integers(allocatable(is_saved)),
        scratch_by_class: [None; 3],
        fixed_stack_slots: Vec::new(),
    }
}

/// Those of the allocator's registers that pass a test.
pub fn allocatable(test: impl Fn(PhysReg) -> bool) -> PRegSet {
    let members = TARGET.class(class::NoSP).members().filter(|&reg| test(reg));
    members.fold(PRegSet::empty(), |set, reg| set.with(preg(reg)))
}

pub fn preg(reg: PhysReg) -> PReg {
    PReg::new(TARGET.reg(reg).encoding() as usize, Bank::Int)
}

/// The member of a class that a register of regalloc2's stands for.
pub fn member(class: RegClass, allocated: PReg) -> PhysReg {
    let mut members = TARGET.class(class).members();
    members.find(|&reg| preg(reg) == allocated).expect("regalloc2 keeps to the constraints")
}
