//! A target's registers and classes in regalloc2's terms. It suits any target.
//!
//! regalloc2 knows up to three banks of registers that do not overlap. An operand takes any
//! register of a bank, or one fixed register. Every other class is refused by name.

use std::{error::Error, fmt};

use regalloc2::{MachineEnv, OperandConstraint, PReg, PRegSet, RegClass as Bank};
use tdgen::{PhysReg, RegClass, RegClassDesc, RegMask, Target};

const BANKS: [Bank; 3] = [Bank::Int, Bank::Float, Bank::Vector];

/// The classes that the allocator chooses from. A register's number is its position in its class.
pub struct Banks<'t> {
    target: &'t Target,
    members: Vec<Vec<PhysReg>>,
}

impl<'t> Banks<'t> {
    /// # Errors
    /// If there are too many classes, one is too large, or two registers overlap.
    pub fn new(target: &'t Target, classes: &[RegClass]) -> Result<Self, Unsupported> {
        let mut banks = Self { target, members: Vec::new() };
        for class in classes.iter().map(|&class| target.class(class)) {
            if banks.members.len() == BANKS.len() {
                return Err(Unsupported::new(class, "it would be a fourth bank"));
            }
            if class.members().len() > PReg::MAX {
                return Err(Unsupported::new(class, "it has too many registers"));
            }
            let mut members = Vec::new();
            for reg in class.members() {
                let mut earlier = banks.members.iter().flatten().chain(&members);
                if earlier.any(|&other| target.reg(reg).overlaps(other)) {
                    return Err(Unsupported::new(class, OVERLAPS));
                }
                members.push(reg);
            }
            banks.members.push(members);
        }
        Ok(banks)
    }

    pub fn target(&self) -> &'t Target {
        self.target
    }

    /// Prefers the registers that a function need not save.
    pub fn machine_env(&self, callee_saved: RegMask) -> MachineEnv {
        let mut env = MachineEnv {
            preferred_regs_by_class: [PRegSet::empty(); 3],
            non_preferred_regs_by_class: [PRegSet::empty(); 3],
            scratch_by_class: [None; 3],
            fixed_stack_slots: Vec::new(),
        };
        for (reg, preg) in self.registers() {
            let sets = if self.target.mask(callee_saved).preserves(reg) {
                &mut env.non_preferred_regs_by_class
            } else {
                &mut env.preferred_regs_by_class
            };
            sets[preg.class() as usize].add(preg);
        }
        env
    }

    /// The bank of an operand of some class, and which of its registers will do.
    ///
    /// # Errors
    /// If the class is neither a whole bank nor one register of a bank.
    pub fn constraint(&self, class: RegClass) -> Result<(Bank, OperandConstraint), Unsupported> {
        let class = self.target.class(class);
        let pregs: Option<Vec<_>> = class.members().map(|reg| self.preg(reg)).collect();
        match pregs.as_deref() {
            Some(&[only]) => Ok((only.class(), OperandConstraint::FixedReg(only))),
            Some(all @ &[first, ..]) if self.is_whole_bank(all) => {
                Ok((first.class(), OperandConstraint::Reg))
            }
            Some(_) => Err(Unsupported::new(class, "it is neither a whole bank nor one register")),
            None if class.members().any(|reg| self.overlapping(reg).next().is_some()) => {
                Err(Unsupported::new(class, OVERLAPS))
            }
            None => Err(Unsupported::new(class, "its registers are in no bank")),
        }
    }

    /// Each register that can be allocated, in both forms.
    pub fn registers(&self) -> impl Iterator<Item = (PhysReg, PReg)> {
        self.members.iter().zip(BANKS).flat_map(|(members, bank)| {
            members.iter().enumerate().map(move |(number, &reg)| (reg, PReg::new(number, bank)))
        })
    }

    /// The registers that are lost when `reg` is written.
    pub fn overlapping(&self, reg: PhysReg) -> impl Iterator<Item = PReg> {
        let written = self.target.reg(reg);
        self.registers().filter(move |&(other, _)| written.overlaps(other)).map(|(_, preg)| preg)
    }

    pub fn preg(&self, reg: PhysReg) -> Option<PReg> {
        self.registers().find(|&(other, _)| other == reg).map(|(_, preg)| preg)
    }

    pub fn phys_reg(&self, preg: PReg) -> PhysReg {
        self.members[preg.class() as usize][preg.hw_enc()]
    }

    fn is_whole_bank(&self, pregs: &[PReg]) -> bool {
        let bank = pregs[0].class();
        pregs.iter().all(|preg| preg.class() == bank)
            && pregs.len() == self.members[bank as usize].len()
    }
}

const OVERLAPS: &str = "its registers overlap others, as pairs do";

/// Something in the description, or in a function, that regalloc2 has no words for.
#[derive(Debug)]
pub struct Unsupported(pub(crate) String);

impl Unsupported {
    fn new(class: RegClassDesc<'_>, reason: &str) -> Self {
        Self(format!("the class `{}`: {reason}", class.name()))
    }
}

impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "regalloc2 cannot express {}", self.0)
    }
}

impl Error for Unsupported {}
