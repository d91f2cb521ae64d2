//! One instruction: its flags, its opcode, its notes, and its operands in their order.

use alloc::format;
use core::ops::Range;

use super::{
    body::{Builder, skip_blank},
    codes, dump,
    function::InstText,
    inline_asm::AsmGroups,
    syntax::{Failure, Rule},
};
use crate::{
    desc::InstrDesc,
    diag::Diagnostic,
    machine::{
        ir::{Generic, Kind, Operand, complete},
        verify::{Check, subject::Marks},
    },
    util::{hash::HashSet, sort},
};

impl<'t, 'a> Builder<'t, 'a> {
    /// Reads an instruction, and returns the rest of its line unless that is a mistake.
    pub(super) fn instruction(&mut self, text: &'t str) -> Option<&'t str> {
        let (syntax, rest) = match self.source.parse(Rule::instruction, text) {
            Ok(parsed) => parsed,
            Err(Failure::Limit(_)) => return None,
            Err(Failure::Mismatch) => {
                let message = "expected an instruction: any results and `=`, then an opcode";
                self.source.syntax(text.trim_ascii_end(), message);
                return None;
            }
        };
        let (first_access, errors_before) =
            (self.function.memory.len(), self.source.mistakes.errors);
        let mut marks = Marks { lacks_location: true, ..Marks::default() };
        let (mut desc, mut is_result, mut groups) = (None, true, AsmGroups::default());
        let is_dump = self.function.is_dump();
        self.operands.clear();
        for part in syntax.parts() {
            match part.rule() {
                Rule::inst_flag => marks.no_convergent |= part.text() == "noconvergent",
                Rule::opcode => (desc, is_result) = (self.opcode(part.text()), false),
                Rule::location => marks.lacks_location = false,
                Rule::debug_number => {
                    marks.debug_number = self.source.number(part.part(Rule::number))
                }
                Rule::access | Rule::loose_access => self.memory_operand(&part),
                // After an unknown opcode, the rest of the line may be anything.
                Rule::loose if desc.is_none() => {}
                // A dump's directive may name registers by DWARF's numbers. One that does not parse
                // falls apart at its commas, and all its pieces are one operand.
                _ if is_dump && desc.is_some_and(is_frame_directive) => {
                    if self.operands.is_empty() {
                        self.operands
                            .push((Operand::of(Kind::Other(0)), self.source.span(part.text())));
                    }
                }
                Rule::loose if is_dump => dump::operand(self, part.text(), &mut marks),
                // What ends at a quote or bracket that is never closed is reported as that.
                Rule::loose if rest.starts_with(['"', '(', '[']) => {}
                Rule::loose => self.bad_operand(part.text().trim_ascii_end()),
                Rule::asm_flags | Rule::asm_group if desc.is_none_or(is_inline_asm) => {
                    groups.add(self, &part);
                }
                _ => {
                    let operand = self.operand(&part, is_result);
                    self.operands.push((operand, self.source.span(part.text())));
                }
            }
        }
        groups.count_operands(&mut self.operands);

        let leftover = skip_blank(rest);
        if !leftover.is_empty() && !leftover.starts_with('{') {
            // After a mistake, that the line does not end says nothing new.
            if self.source.mistakes.errors == errors_before {
                self.explain_leftover(syntax.text(), leftover);
            }
            return None;
        }
        if let Some(desc) = desc {
            let inst = InstText {
                opcode: desc.opcode(),
                span: self.source.span(syntax.text().trim_ascii_end()),
                operands: self.store_operands(desc),
                memory: first_access..self.function.memory.len(),
                is_bundled: self.bundle.is_some(),
                marks,
            };
            self.function.insts.push(inst);
            self.function.blocks.last_mut()?.insts.end += 1;
        }
        Some(rest)
    }

    fn opcode(&mut self, name: &str) -> Option<InstrDesc<'a>> {
        let target = self.function.target;
        let desc = target.instr_named(name);
        if desc.is_none() {
            let known = target.instrs().map(|desc| desc.name());
            self.source.unknown(Check::UnknownOpcode, "instruction", name, known);
        }
        desc
    }

    fn explain_leftover(&mut self, parsed: &str, leftover: &'t str) {
        let message = if leftover.starts_with('"') {
            "this quote is never closed"
        } else if parsed.contains("::") {
            "expected memory operands, each in parentheses, with commas between"
        } else if leftover.starts_with(['(', '[']) {
            "this bracket is never closed"
        } else {
            "expected an operand"
        };
        self.source.syntax(self.source.word_at(leftover), message);
    }

    /// Stores the operands in the order that they are numbered, with the descriptor applied.
    fn store_operands(&mut self, desc: InstrDesc<'_>) -> Range<usize> {
        // As in llc, an explicit operand moves in front of the implicit ones, except here.
        if !is_inline_asm(desc) {
            sort::by_id(&mut self.operands, |(operand, _)| operand.is_implicit());
        }
        self.check_written_ties();
        self.completed.clear();
        self.completed.extend(self.operands.iter().map(|&(operand, _)| operand));
        complete(desc, &mut self.completed);
        debug_assert_eq!(self.completed.len(), self.operands.len(), "each operand has its span");

        let start = self.function.operands.len();
        self.function.operands.extend(&self.completed);
        self.function.operand_spans.extend(self.operands.iter().map(|&(_, span)| span));
        start..self.function.operands.len()
    }

    /// Reports a result that is tied twice. The verifier could not tell, since it sees the
    /// descriptor's ties among the written ones.
    fn check_written_ties(&mut self) {
        let mut tied = HashSet::default();
        for &(operand, span) in &self.operands {
            if let Some(def) = operand.tied_to()
                && !tied.insert(def)
            {
                let message = format!("operand {def} is already tied to another input");
                self.source.report(Diagnostic::new(codes::of(Check::BadTiedDef), message).at(span));
            }
        }
    }
}

fn is_inline_asm(desc: InstrDesc<'_>) -> bool {
    Generic::of(desc).is_inline_asm()
}

fn is_frame_directive(desc: InstrDesc<'_>) -> bool {
    desc.name() == "CFI_INSTRUCTION"
}
