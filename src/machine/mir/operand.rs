//! One operand, or one memory operand, and what is wrong with one that does not parse.

use alloc::{format, vec::Vec};

use super::{
    body::{Builder, Declared, VirtRegName},
    codes,
    syntax::{self, Rule, Syntax},
};
use crate::{
    desc::{PhysReg, SubRegIndex},
    machine::{
        ir::{Block, Flag, Kind, MemOperand, Operand, Reg},
        verify::Check,
    },
    util::hash::hash_of,
};

/// Operands that mean nothing to the verifier, but are the same only if they are spelt the same.
impl Kind {
    pub(super) fn symbol(text: &str) -> Self {
        // This is how `to_mir` spells one.
        let number = text.strip_prefix("&sym").and_then(|digits| digits.parse().ok());
        Self::Symbol(number.unwrap_or_else(|| hash_of(text) as u32))
    }

    pub(super) fn other(text: &str) -> Self {
        Self::Other(hash_of(text))
    }
}

impl<'t> Builder<'t, '_> {
    /// `is_result` if it stands left of the `=`. After an error, the operand means nothing.
    pub(super) fn operand(&mut self, syntax: &Syntax<'t>, is_result: bool) -> Operand {
        let text = syntax.text();
        Operand::of(match syntax.rule() {
            Rule::register => return self.register(syntax, is_result),
            // Any 64 bits will do, with a sign or without.
            Rule::immediate => match text.parse::<u64>() {
                Ok(value) => Kind::Imm(value.cast_signed()),
                Err(_) => Kind::Imm(self.source.number(text)),
            },
            Rule::block => Kind::Block(Block(self.source.number(syntax.part(Rule::number)))),
            Rule::stack => Kind::FrameIndex(self.declared_item(Declared::Stack, syntax)),
            // As in LLVM, these count down from -1, and so differ from the others.
            Rule::fixed_stack => {
                Kind::FrameIndex(!self.declared_item(Declared::FixedStack, syntax))
            }
            Rule::sub_reg_index => self
                .sub_reg_index(syntax.part(Rule::part))
                .map_or(Kind::Other(0), Kind::SubRegIndex),
            // It is an immediate that only the target's C++ can spell.
            Rule::mnemonic => Kind::Imm(0),
            Rule::metadata => Kind::Metadata,
            // Outside inline assembly, its keywords are words like any other.
            Rule::mask | Rule::asm_flags | Rule::asm_group => self.named_mask(text),
            Rule::custom_mask => {
                let regs =
                    syntax.parts().filter_map(|reg| self.source.physical(reg.text())).collect();
                self.custom_mask(Some(regs))
            }
            rule => {
                self.check_details(syntax);
                match rule {
                    Rule::symbol => Kind::symbol(text),
                    Rule::label_symbol => Kind::Label,
                    _ => Kind::other(text),
                }
            }
        })
    }

    fn register(&mut self, syntax: &Syntax<'t>, is_result: bool) -> Operand {
        let mut operand = Operand::no_reg().with(Flag::Def, is_result);
        for part in syntax.parts() {
            let text = part.text();
            match (part.rule(), operand.as_virt()) {
                (Rule::reg_flags, _) => operand = self.flags(operand, text),
                (Rule::physical, _) => {
                    let reg = self.source.physical(text);
                    operand
                        .set_kind(reg.map_or(Kind::NoReg, |reg| Kind::Reg(Reg::Phys(reg), None)));
                }
                (Rule::virtual_reg, _) => {
                    let reg = self.virtual_reg(VirtRegName::of(&text["%".len()..]), text);
                    operand.set_kind(Kind::Reg(Reg::Virt(reg), None));
                }
                (Rule::part, _) => {
                    if let Some(index) = self.sub_reg_index(text) {
                        operand = operand.with_sub_reg(index);
                    }
                }
                (Rule::class, Some(reg)) => self.constrain(reg, text),
                (Rule::class, None) => {
                    self.source.syntax(text, "only a virtual register has a class")
                }
                (Rule::low_level_type, None) if operand.is_def() => {
                    self.source.syntax(text, "only a virtual register has a type");
                }
                // A dump marks both ends of a tie.
                (Rule::tie, _) if operand.is_def() && !self.function.is_dump() => {
                    self.source.syntax(text, "`tied-def` belongs on the input of a tie");
                }
                (Rule::tie, _) if operand.is_use() => {
                    let def: u32 = self.source.number(part.part(Rule::number));
                    operand = operand.with_tie(def as usize);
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
                // A comment may follow the flags.
                _ => break,
            };
            if core::mem::replace(&mut operand, flagged) == flagged {
                let message = format!("this register is already `{word}`");
                self.source.error(codes::of(Check::BadRegisterFlag), word, message);
            }
        }
        operand
    }

    fn sub_reg_index(&mut self, name: &str) -> Option<SubRegIndex> {
        let indices = &self.source.names.indices;
        self.source.look_up(indices, Check::UnknownSubregIndex, "sub-register index", name)
    }

    /// A bare word can only be the name of a mask.
    fn named_mask(&mut self, name: &'t str) -> Kind {
        // No record's name has these, so it is rather a keyword that is misspelt or misplaced.
        if name.contains(['-', ' ', ':']) {
            self.bad_operand(name);
            return Kind::Other(0);
        }
        let masks = &self.source.names.masks;
        let mask = self.source.look_up(masks, Check::UndefinedReference, "register mask", name);
        mask.map_or(Kind::Other(0), Kind::Mask)
    }

    /// A mask that preserves some registers, or with `None`, that may preserve any.
    pub(super) fn custom_mask(&mut self, preserved: Option<Vec<PhysReg>>) -> Kind {
        let masks = &mut self.function.outline.custom_masks;
        masks.push(preserved);
        Kind::CustomMask(masks.len() as u32 - 1)
    }

    /// The `id` of a stack object, constant or jump table.
    fn declared_item(&mut self, kind: Declared, syntax: &Syntax<'t>) -> u32 {
        let id = self.source.number(syntax.part(Rule::number));
        self.require(kind, id, syntax.text());
        id
    }

    /// Checks the names and numbers in some syntax that means nothing to the verifier. The grammar
    /// is not recursive, so neither can the input make this go deep.
    fn check_details(&mut self, syntax: &Syntax<'t>) {
        let text = syntax.text();
        match syntax.rule() {
            Rule::physical => drop(self.source.physical(text)),
            Rule::small => drop(self.source.number::<i32>(text)),
            Rule::displacement => drop(self.source.number::<u64>(text)),
            Rule::stack => drop(self.declared_item(Declared::Stack, syntax)),
            Rule::fixed_stack => drop(self.declared_item(Declared::FixedStack, syntax)),
            Rule::constant => drop(self.declared_item(Declared::Constant, syntax)),
            Rule::jump_table => drop(self.declared_item(Declared::JumpTable, syntax)),
            Rule::alignment if !text.parse().is_ok_and(u64::is_power_of_two) => {
                self.source.syntax(text, "an alignment must be a power of two");
            }
            _ => {}
        }
        syntax.parts().for_each(|part| self.check_details(&part));
    }

    pub(super) fn memory_operand(&mut self, syntax: &Syntax<'t>) {
        let text = syntax.text();
        let mut access = MemOperand { loads: false, stores: false, size: None };
        if syntax.rule() == Rule::loose_access {
            // A dump's addresses take any form, but the words before the size are those of MIR.
            let head = text["(".len()..].split('(').next().unwrap_or_default();
            let says = |word| head.split(' ').any(|other| other == word);
            (access.loads, access.stores) = (says("load"), says("store"));
            if !self.function.is_dump() || !access.loads && !access.stores {
                let message =
                    "expected a memory operand such as `(load (s32) from %ir.p, align 4)`";
                self.source.syntax(text, message);
            }
        }
        for part in syntax.parts() {
            match part.rule() {
                Rule::loads => access.loads = true,
                Rule::stores => access.stores = true,
                Rule::bits => access.size = scalar_bytes(part.text()),
                Rule::bytes => access.size = self.source.number::<u64>(part.text()).try_into().ok(),
                _ => self.check_details(&part),
            }
        }
        self.function.memory.push(access);
        self.function.memory_spans.push(self.source.span(text));
    }

    /// Says what is wrong with some text that stands where an operand should.
    pub(super) fn bad_operand(&mut self, piece: &'t str) {
        let word = piece.split([' ', '(']).next().unwrap_or(piece);
        let form = FORMS.iter().find(|(start, _)| word.starts_with(start));
        let leading = syntax::parse(Rule::leading_operand, piece).ok();
        let after = leading.map(|(_, rest)| rest.trim_ascii_start());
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
                    .syntax(self.source.word_at(rest), "expected `,` or the end of the line");
            }
            (None, None) => self.source.syntax(piece, "expected an operand"),
        }
    }
}

/// The size of a type such as `s32` or `bf16`. The number of a pointer is its address space.
fn scalar_bytes(ty: &str) -> Option<u32> {
    let bits = ["s", "i", "f", "bf"].iter().find_map(|kind| ty.strip_prefix(kind))?;
    Some(bits.parse::<u32>().ok()?.div_ceil(8))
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
