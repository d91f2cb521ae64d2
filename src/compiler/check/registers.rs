//! The rule on the sub-registers of a register.

use alloc::format;

use super::{Findings, findings::Site, rule::rules};
use crate::{
    compiler::model::{Class, Index, Model, RegId, Register, Registers, SubReg, place::Place},
    desc::HwMode,
    diag::Diagnostic,
    util::ids::IdVec,
};

rules! {
    SUB_REGISTER_OVERFLOW = Deny("sub-register-overflow");
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    let registers = &model.registers;
    // A class that could not be read might be the widest.
    if !registers.is_complete {
        return;
    }
    let mut is_reported = IdVec::filled(false, registers.regs.len());
    for mode in model.modes.ids().filter(|&mode| has_own_sizes(registers, mode)) {
        let widest = widest_classes(registers, mode);
        // Tuples are exempt, since a tuple of every other register is wider than its parts.
        for (id, reg) in registers.regs.entries().filter(|(_, reg)| !reg.is_tuple) {
            let Some(class) = widest[id].filter(|_| !is_reported[id]) else { continue };
            // An overflow deeper down is the mistake of a part, if that has one.
            let has_sound_parts = !reg.parts.iter().any(|part| is_reported[part.reg]);
            let deeper = if has_sound_parts { registers.sub_regs.of(id) } else { &[] };
            let mut subs = reg.parts.iter().chain(deeper);
            if let Some(overflow) =
                subs.find_map(|&sub| Overflow::find(registers, mode, class, sub))
            {
                is_reported[id] = true;
                let place = Place::Def(overflow.index.record.unwrap_or(reg.origin));
                findings.report(SUB_REGISTER_OVERFLOW, reg.origin, place, |site| {
                    overflow.describe(model, site, reg)
                });
            }
        }
    }
}

/// False for a mode that could only repeat the findings of the default one.
fn has_own_sizes(registers: &Registers<'_>, mode: HwMode) -> bool {
    mode == HwMode::DEFAULT
        || registers.classes.iter().any(|class| class.sizes[mode] != class.sizes[HwMode::DEFAULT])
        || registers.indices.all.iter().any(|it| it.ranges[mode] != it.ranges[HwMode::DEFAULT])
}

/// The first of the widest written classes that hold each register, unless its width is unknown.
fn widest_classes<'a, 'm>(
    registers: &'m Registers<'a>,
    mode: HwMode,
) -> IdVec<RegId, Option<&'m Class<'a>>> {
    let width = |class: &Class<'_>| class.sizes[mode].register;
    let mut widest = IdVec::filled(None, registers.regs.len());
    for class in registers.classes.iter().filter(|class| class.record.is_some()) {
        for &reg in &class.members {
            if width(class) > widest[reg].map_or(0, width) {
                widest[reg] = Some(class);
            }
        }
    }
    widest
}

/// A sub-register that reaches past the width of a class.
struct Overflow<'a, 'm> {
    mode: HwMode,
    class: &'m Class<'a>,
    index: &'m Index<'a>,
    sub_reg: &'m Register<'a>,
    first_bit: u64,
    last_bit: u64,
}

impl<'a, 'm> Overflow<'a, 'm> {
    fn find(
        registers: &'m Registers<'a>,
        mode: HwMode,
        class: &'m Class<'a>,
        sub: SubReg,
    ) -> Option<Self> {
        let index = &registers.indices.all[sub.index];
        let first_bit = u64::from(index.ranges[mode].offset?);
        let end = first_bit + u64::from(index.ranges[mode].size?);
        let sub_reg = &registers.regs[sub.reg];
        (end > class.sizes[mode].register.into()).then(|| Self {
            mode,
            class,
            index,
            sub_reg,
            first_bit,
            last_bit: end - 1,
        })
    }

    fn describe(&self, model: &Model<'_>, site: Site<'_>, whole: &Register<'_>) -> Diagnostic {
        let Self { mode, class, index, sub_reg, first_bit, last_bit } = *self;
        let (name, width) = (&whole.name, class.sizes[mode].register);
        let mut message = format!("the index `{}` reaches past the end of `{name}`", index.name);
        if mode != HwMode::DEFAULT {
            message += &format!(" in the mode `{}`", model.modes.names[mode]);
        }
        let diagnostic = site
            .labelled(
                message,
                format!("this puts `{}` at bits {first_bit} to {last_bit}", sub_reg.name),
            )
            .note(format!(
                "the widest class that holds `{name}` is `{}`, of {width} bits",
                class.name
            ))
            .help("correct the index, which is `SubRegIndex<SIZE, OFFSET>`");
        match index.record {
            Some(_) => diagnostic.label(whole.origin.span(), "the register is defined here"),
            None => diagnostic,
        }
    }
}
