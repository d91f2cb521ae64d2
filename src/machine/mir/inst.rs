//! One instruction: its operands, notes and memory operands.

use alloc::{format, vec::Vec};

use super::{
    body::{Builder, skip_blank},
    codes, dump,
    function::InstText,
    syntax::{Pair, Rule, first, parse},
};
use crate::{
    desc::{InstrDesc, PhysReg, SubRegIndex},
    machine::{
        ir::{Block, Flag, Generic, Kind, MemOperand, Operand, Reg, complete},
        verify::{Check, subject::Marks},
    },
};

impl<'t, 'a> Builder<'_, 't, 'a> {
    /// Reads an instruction, and returns the rest of its line unless that is a mistake.
    pub(super) fn instruction(&mut self, text: &'t str) -> Option<&'t str> {
        let Some((pair, rest)) = parse(Rule::instruction, text) else {
            let message = "expected an instruction: any results and `=`, then an opcode";
            self.source.syntax(text.trim_ascii_end(), message);
            return None;
        };
        let span = self.source.span(pair.as_str().trim_ascii_end());
        let mut marks = Marks { lacks_location: true, ..Marks::default() };
        let (mut desc, mut is_result) = (None, true);
        let first_access = self.function.memory.len();
        let errors_before = self.source.errors;
        self.parsed.clear();
        for pair in pair.into_inner() {
            let piece = pair.as_str();
            match pair.as_rule() {
                Rule::inst_flag => marks.no_convergent |= piece == "noconvergent",
                Rule::opcode => (desc, is_result) = (self.opcode(piece), false),
                Rule::location => marks.lacks_location = false,
                Rule::debug_number => marks.debug_number = self.source.number(first(pair)),
                Rule::access | Rule::loose_access => self.access(pair),
                Rule::loose if self.is_dump() => dump::loose_operand(self, piece, &mut marks),
                // What ends at a quote or bracket that is never closed is reported as that.
                Rule::loose if desc.is_some() && !rest.starts_with(['"', '(', '[']) => {
                    self.bad_operand(piece.trim_ascii_end())
                }
                Rule::loose => {}
                _ => {
                    let operand = self.operand(pair, is_result);
                    self.parsed.push((operand, self.source.span(piece)));
                }
            }
        }
        let wrong = skip_blank(rest);
        if !wrong.is_empty() && !wrong.starts_with('{') {
            let message = match wrong.as_bytes()[0] {
                _ if self.source.errors > errors_before => return None,
                b'"' => "this quote is never closed",
                _ if text[..text.len() - rest.len()].contains("::") => {
                    "expected memory operands, each in parentheses, with commas between"
                }
                b'(' | b'[' => "this bracket is never closed",
                _ => "expected an operand",
            };
            self.source.syntax(self.source.start_of(wrong), message);
            return None;
        }
        if let Some(desc) = desc {
            let operands = self.arrange(desc);
            let (function, is_bundled) = (&mut self.function, self.bundle.is_some());
            let (opcode, memory) = (desc.opcode(), first_access..function.memory.len());
            function.insts.push(InstText { opcode, span, operands, memory, is_bundled, marks });
            function.blocks.last_mut()?.insts.end += 1;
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

    /// Stores the operands in the order that they are numbered, with the descriptor applied.
    fn arrange(&mut self, desc: InstrDesc<'_>) -> core::ops::Range<usize> {
        if self.is_dump() && desc.name() == "CFI_INSTRUCTION" {
            // A directive that did not parse has fallen apart at its commas.
            self.parsed.truncate(1);
        }
        if !Generic::of(desc).is_inline_asm() {
            self.parsed.sort_by_key(|(operand, _)| operand.is_implicit());
        }
        self.arranged.clear();
        self.arranged.extend(self.parsed.iter().map(|&(operand, _)| operand));
        complete(desc, &mut self.arranged, false);
        let start = self.function.operands.len();
        self.function.operands.extend(&self.arranged);
        self.function.operand_spans.extend(self.parsed.iter().map(|&(_, span)| span));
        start..self.function.operands.len()
    }

    fn operand(&mut self, pair: Pair<'t>, is_result: bool) -> Operand {
        let (rule, piece, names) = (pair.as_rule(), pair.as_str(), self.source.names);
        Operand::of(match rule {
            Rule::register => return self.register(pair, is_result),
            Rule::immediate => match piece.parse::<u64>() {
                Ok(value) => Kind::Imm(value.cast_signed()),
                Err(_) => Kind::Imm(self.source.number(piece)),
            },
            Rule::block => Kind::Block(Block(self.source.number(first(pair)))),
            Rule::stack | Rule::fixed_stack => Kind::FrameIndex(self.declared_item(pair)),
            Rule::constant | Rule::jump_table => {
                self.declared_item(pair);
                Kind::Other
            }
            Rule::sub_reg_index => self.part(first(pair)).map_or(Kind::Other, Kind::SubRegIndex),
            Rule::mnemonic => Kind::Imm(0),
            Rule::metadata => Kind::Metadata,
            Rule::mask if self.is_dump() && !names.masks.contains_key(piece) => Kind::Other,
            Rule::mask if piece.contains('-') => {
                self.bad_operand(piece);
                Kind::Other
            }
            Rule::mask => {
                let found = self.source.look_up(
                    &names.masks,
                    Check::UndefinedReference,
                    "register mask",
                    piece,
                );
                found.map_or(Kind::Other, Kind::Mask)
            }
            Rule::custom_mask => {
                let regs = pair.into_inner().filter_map(|reg| self.source.physical(reg.as_str()));
                let regs: Vec<_> = regs.collect();
                self.custom_mask(Some(regs))
            }
            _ => {
                pair.into_inner().for_each(|detail| self.detail(&detail));
                match rule {
                    Rule::symbol => Kind::Symbol(0),
                    Rule::label_symbol => Kind::Label,
                    _ => Kind::Other,
                }
            }
        })
    }

    pub(super) fn custom_mask(&mut self, preserved: Option<Vec<PhysReg>>) -> Kind {
        let masks = &mut self.function.outline.custom_masks;
        masks.push(preserved);
        Kind::CustomMask(masks.len() as u32 - 1)
    }

    fn register(&mut self, pair: Pair<'t>, is_result: bool) -> Operand {
        let mut operand = Operand::no_reg().with(Flag::Def, is_result);
        for pair in pair.into_inner() {
            let piece = pair.as_str();
            match (pair.as_rule(), operand.as_virt()) {
                (Rule::reg_flags, _) => operand = self.flags(operand, piece),
                (Rule::physical, _) => {
                    let reg = self.source.physical(piece);
                    operand.kind = reg.map_or(Kind::NoReg, |reg| Kind::Reg(Reg::Phys(reg), None));
                }
                (Rule::virtual_reg, _) => {
                    operand.kind = Kind::Reg(Reg::Virt(self.virtual_reg(&piece[1..], piece)), None);
                }
                (Rule::part, _) => {
                    operand = self.part(piece).map_or(operand, |index| operand.with_sub_reg(index));
                }
                (Rule::class, Some(reg)) => self.constrain(reg, piece),
                (Rule::class, None) => {
                    self.source.syntax(piece, "only a virtual register has a class")
                }
                (Rule::low_level_type, None) if operand.is_def() => {
                    self.source.syntax(piece, "only a virtual register has a type");
                }
                // A dump marks both ends of a tie.
                (Rule::tie, _) if operand.is_def() && !self.is_dump() => {
                    self.source.syntax(piece, "`tied-def` belongs on the input of a tie");
                }
                (Rule::tie, _) if operand.is_use() => {
                    operand = operand.with_tie(self.source.number::<u32>(first(pair)) as usize);
                }
                _ => {}
            }
        }
        operand.with(Flag::Use, !operand.is_def())
    }

    fn flags(&mut self, mut operand: Operand, words: &str) -> Operand {
        for word in words.split_ascii_whitespace() {
            let flagged = match word {
                "implicit" => operand.implicit(),
                "implicit-def" => operand.implicit().with(Flag::Def, true),
                "def" => operand.with(Flag::Def, true),
                "dead" => operand.dead(),
                "killed" => operand.killed(),
                "undef" => operand.undef(),
                "internal" => operand.internal(),
                "early-clobber" => operand.early_clobber(),
                "debug-use" => operand.with(Flag::Debug, true),
                "renamable" => operand.renamable(),
                _ => break,
            };
            if core::mem::replace(&mut operand, flagged) == flagged {
                let message = format!("this register is already `{word}`");
                self.source.error(codes::of(Check::BadRegisterFlag), word, message);
            }
        }
        operand
    }

    fn part(&mut self, name: &str) -> Option<SubRegIndex> {
        let indices = &self.source.names.indices;
        self.source.look_up(indices, Check::UnknownSubregIndex, "sub-register index", name)
    }

    /// The number of a stack object, constant or jump table.
    fn declared_item(&mut self, pair: Pair<'t>) -> u32 {
        let (rule, piece) = (pair.as_rule(), pair.as_str());
        let mut inner = pair.into_inner();
        let number = inner.next().map_or(0, |number| self.source.number(number.as_str()));
        inner.for_each(|detail| self.detail(&detail));
        self.require(rule, number, piece);
        number
    }

    /// Checks a name or a number that means nothing to the verifier.
    fn detail(&mut self, pair: &Pair<'t>) {
        let piece = pair.as_str();
        match pair.as_rule() {
            Rule::physical => drop(self.source.physical(piece)),
            Rule::small => drop(self.source.number::<i32>(piece)),
            Rule::displacement => drop(self.source.number::<u64>(piece)),
            Rule::stack | Rule::fixed_stack => drop(self.declared_item(pair.clone())),
            Rule::alignment if !piece.parse().is_ok_and(u64::is_power_of_two) => {
                self.source.syntax(piece, "an alignment must be a power of two");
            }
            _ => {}
        }
    }

    fn access(&mut self, pair: Pair<'t>) {
        let piece = pair.as_str();
        let mut access = MemOperand { loads: false, stores: false, size: None };
        if pair.as_rule() == Rule::loose_access {
            if !self.is_dump() {
                let message =
                    "expected a memory operand such as `(load (s32) from %ir.p, align 4)`";
                self.source.syntax(piece, message);
            }
            let head = piece[1..].split('(').next().unwrap_or_default();
            let says = |word| head.split(' ').any(|other| other == word);
            (access.loads, access.stores) = (says("load"), says("store"));
        }
        for pair in pair.into_inner() {
            match pair.as_rule() {
                Rule::loads => access.loads = true,
                Rule::stores => access.stores = true,
                Rule::bits => {
                    access.size = pair
                        .as_str()
                        .strip_prefix('s')
                        .and_then(|n| Some(n.parse::<u32>().ok()?.div_ceil(8)))
                }
                Rule::bytes => {
                    access.size = self.source.number::<u64>(pair.as_str()).try_into().ok()
                }
                _ => self.detail(&pair),
            }
        }
        self.function.memory.push(access);
        self.function.memory_spans.push(self.source.span(piece));
    }

    /// Says what is wrong with some text that stands where an operand should.
    fn bad_operand(&mut self, piece: &'t str) {
        let word = piece.split([' ', '(']).next().unwrap_or(piece);
        let form = FORMS.iter().find(|(start, _)| word.starts_with(start));
        let after = parse(Rule::leading_operand, piece).map(|(_, rest)| rest.trim_ascii_start());
        match (form, after.filter(|rest| !rest.is_empty())) {
            (Some((_, form)), _) => self.source.syntax(piece, format!("expected {form}")),
            (None, Some(rest)) if rest.starts_with('(') => {
                self.source.syntax(rest, "expected `(tied-def N)`, or a type such as `(s32)`");
            }
            (None, Some(rest)) if rest.starts_with(['.', ':', '+', '-']) => {
                let what = match rest.as_bytes()[0] {
                    b'.' => "a sub-register index",
                    b':' => "a register class",
                    _ => "a number",
                };
                self.source.syntax(rest, format!("expected {what} after `{}`", &rest[..1]));
            }
            (None, Some(rest)) => {
                self.source
                    .syntax(self.source.start_of(rest), "expected `,` or the end of the line");
            }
            (None, None) => self.source.syntax(piece, "expected an operand"),
        }
    }
}

/// How some operands start, and how each should go on.
const FORMS: &[(&str, &str)] = &[
    ("%bb.", "a block, such as `%bb.0`"),
    ("0x", "a decimal number"),
    ("blockaddress", "`blockaddress(@function, %ir-block.name)`"),
    ("target-flags", "`target-flags(name, ...)` and then an operand"),
    ("target-index", "`target-index(name)`"),
    ("shufflemask", "`shufflemask(0, undef, ...)`"),
    ("debug-location", "`debug-location !N`, or `debug-location !DILocation(...)`"),
    ("debug-instr-number", "`debug-instr-number N`"),
    ("!", "metadata, such as `!12` or `!DIExpression()`"),
];
