//! The rule on the sub-registers of a register.

use alloc::{format, string::String, vec, vec::Vec};

use super::{Findings, codes::SUB_REGISTER_OVERFLOW};
use crate::{
    compiler::model::{Class, Model},
    diag::Diagnostic,
};

pub(super) fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    let registers = &model.registers;
    for reg in registers.regs.iter().filter(|reg| !reg.is_tuple) {
        findings.check_allowed_rules(reg.origin);
    }
    let mut is_reported = vec![false; registers.regs.len()];
    for mode in 0..model.modes.count() {
        let width = |class: &Class<'_>| class.sizes[mode].register;
        let mut widest: Vec<Option<&Class<'_>>> = vec![None; registers.regs.len()];
        for class in registers.classes.iter().filter(|class| class.record.is_some()) {
            for &member in &class.members {
                if widest[member as usize].is_none_or(|other| width(class) > width(other)) {
                    widest[member as usize] = Some(class);
                }
            }
        }

        // Tuples are exempt, since a tuple of every other register is wider than its parts.
        for (number, reg) in registers.regs.iter().enumerate().filter(|(_, reg)| !reg.is_tuple) {
            let Some(class) = widest[number].filter(|&class| width(class) > 0) else { continue };
            let overflow = |&(index, sub): &(u32, u32)| {
                let index = &registers.indices.all[index as usize];
                let (offset, size) = (index.ranges[mode].offset?, index.ranges[mode].size?);
                let end = u64::from(offset) + u64::from(size);
                (end > width(class).into()).then_some((index, sub, offset, end))
            };
            // An overflow deeper down is the mistake of a part, if that has one.
            let deeper = registers.subs.of(number as u32);
            let has_sound_parts = || !reg.parts.iter().any(|&(_, part)| is_reported[part as usize]);
            let found = reg.parts.iter().find_map(overflow);
            let found =
                found.or_else(|| deeper.iter().find_map(overflow).filter(|_| has_sound_parts()));
            let Some((index, sub, offset, end)) = found.filter(|_| !is_reported[number]) else {
                continue;
            };
            is_reported[number] = true;
            let locate = || index.record.unwrap_or(reg.origin).span();
            findings.add(reg.origin, SUB_REGISTER_OVERFLOW, locate, |span| {
                let (name, sub) = (&reg.name, &registers.regs[sub as usize].name);
                let in_mode = match mode {
                    0 => String::new(),
                    _ => format!(" in the mode `{}`", model.modes.name(mode)),
                };
                let message =
                    format!("the index `{}` reaches past the end of `{name}`{in_mode}", index.name);
                let mut diagnostic = Diagnostic::new(SUB_REGISTER_OVERFLOW, message)
                    .at_saying(span, format!("this puts `{sub}` at bits {offset} to {}", end - 1))
                    .note(format!(
                        "the widest class that holds `{name}` is `{}`, of {} bits",
                        class.name,
                        width(class)
                    ))
                    .help("correct the index, which is `SubRegIndex<SIZE, OFFSET>`");
                if index.record.is_some() {
                    diagnostic =
                        diagnostic.label(reg.origin.span(), "the register is defined here");
                }
                diagnostic
            });
        }
    }
}
