//! The lines of a function's body: blocks, their lists, and bundles.

use alloc::{format, string::ToString, vec::Vec};

use super::{
    codes,
    function::{BlockText, MirFunction, RegText},
    names::Constraint,
    source::Source,
    syntax::{Failure, Rule, Syntax},
};
use crate::{
    diag::{Diagnostic, Span},
    machine::{
        ir::{Block, Generic, Operand, VirtReg},
        verify::{BlockIndex, Check, subject::BlockOutline},
    },
    util::{hash::HashMap, ids::TableId, sort},
};

/// The parser keeps a token for every few bytes of a line.
const LONGEST_LINE: usize = 1 << 20;

/// Stands in for a label that is missing or does not parse, so that the lines below it are read.
const UNNUMBERED: Block = Block(u32::MAX);

/// A function, while it is being read.
pub(super) struct Builder<'t, 'a> {
    pub(super) source: Source<'t, 'a>,
    pub(super) function: MirFunction<'a>,
    /// Where the header declares each `id`.
    pub(super) declared: HashMap<(Declared, u32), Span>,
    /// The `%ir-block` of each block whose address is said to be taken.
    pub(super) taken_addresses: Vec<(BlockIndex, &'t str)>,
    /// The operands of the instruction in hand, in the order of the text.
    pub(super) operands: Vec<(Operand, Span)>,
    /// Room for the same, with the descriptor applied.
    pub(super) completed: Vec<Operand>,
    pub(super) bundle: Option<OpenBundle<'t>>,
    regs: HashMap<VirtRegName<'t>, VirtReg>,
    errors_before: usize,
}

pub(super) struct OpenBundle<'t> {
    brace: &'t str,
    /// How many instructions of the function precede the brace.
    insts_before: usize,
}

/// What a function's header declares by an `id`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Declared {
    Register,
    Stack,
    FixedStack,
    Constant,
    JumpTable,
}

impl Declared {
    /// What precedes the `id` where the body names one.
    pub(super) fn prefix(self) -> &'static str {
        match self {
            Self::Register => "%",
            Self::Stack => "%stack.",
            Self::FixedStack => "%fixed-stack.",
            Self::Constant => "%const.",
            Self::JumpTable => "%jump-table.",
        }
    }

    fn key(self) -> &'static str {
        match self {
            Self::Register => "registers",
            Self::Stack => "stack",
            Self::FixedStack => "fixedStack",
            Self::Constant => "constants",
            Self::JumpTable => "jumpTable",
        }
    }
}

/// What follows the `%` of a virtual register. `%7` and `%07` are the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum VirtRegName<'t> {
    Number(u32),
    Word(&'t str),
}

impl<'t> VirtRegName<'t> {
    pub(super) fn of(text: &'t str) -> Self {
        text.parse().map_or(Self::Word(text), Self::Number)
    }
}

impl<'t, 'a> Builder<'t, 'a> {
    pub(super) fn new(source: Source<'t, 'a>, function: MirFunction<'a>) -> Self {
        Self {
            errors_before: source.mistakes.errors,
            source,
            function,
            declared: HashMap::default(),
            taken_addresses: Vec::new(),
            operands: Vec::new(),
            completed: Vec::new(),
            bundle: None,
            regs: HashMap::default(),
        }
    }

    pub(super) fn line(&mut self, line: &'t str) {
        if line.len() > LONGEST_LINE {
            let start = self.source.word_at(line.trim_ascii_start());
            return self.source.syntax(start, "this line is longer than the limit of 1 MiB");
        }
        let mut rest = Some(line);
        while let Some(text) = rest.map(skip_blank).filter(|text| !text.is_empty()) {
            rest = self.statement(text);
        }
    }

    /// Reads one statement. Returns the rest of the line, if another statement may follow.
    fn statement(&mut self, text: &'t str) -> Option<&'t str> {
        if text.starts_with("bb.") {
            return self.label(text);
        }
        if self.function.blocks.is_empty() {
            let start = self.source.word_at(text);
            self.source.syntax(start, "expected a block's label, such as `bb.0:`");
            self.start_block(BlockOutline::new(UNNUMBERED), text);
            return None;
        }
        if let Some(rest) = text.strip_prefix('}') {
            self.close_bundle(&text[..1]);
            return Some(rest);
        }
        let lists = [("successors", Rule::successors), ("liveins", Rule::live_ins)];
        if let Some((_, rule)) = lists.into_iter().find(|(keyword, _)| text.starts_with(keyword)) {
            match self.source.parse(rule, text) {
                Ok((list, rest)) => {
                    self.list(&list, skip_blank(rest));
                    return None;
                }
                Err(Failure::Limit(_)) => return None,
                // An opcode may start with either word.
                Err(Failure::Mismatch) => {}
            }
        }
        let rest = skip_blank(self.instruction(text)?);
        self.open_bundle(rest)
    }

    /// Opens a bundle if some text starts with a brace, and returns what follows that.
    pub(super) fn open_bundle(&mut self, text: &'t str) -> Option<&'t str> {
        let rest = text.strip_prefix('{')?;
        let bundle = OpenBundle { brace: &text[..1], insts_before: self.function.insts.len() };
        if self.bundle.replace(bundle).is_some() {
            self.source.syntax(&text[..1], "a bundle cannot hold another");
        }
        Some(rest)
    }

    fn close_bundle(&mut self, brace: &str) {
        let Some(bundle) = self.bundle.take() else {
            return self.source.syntax(brace, "this brace closes no bundle");
        };
        if bundle.insts_before == self.function.insts.len()
            && let Some(opener) = self.function.insts.last_mut()
        {
            opener.marks.opens_empty_bundle = true;
        }
    }

    fn label(&mut self, text: &'t str) -> Option<&'t str> {
        let (label, rest) = match self.source.parse(Rule::label, text) {
            Ok(parsed) => parsed,
            Err(failure) => {
                self.loose_label(text, &failure);
                return None;
            }
        };
        let mut block = BlockOutline::new(Block(self.source.number(label.part(Rule::number))));
        block.call_frame_size = Some(0);
        for attribute in label.parts() {
            match attribute.rule() {
                Rule::landing_pad => block.is_landing_pad = true,
                Rule::asm_label => block.is_asm_label = true,
                Rule::frame_size => {
                    block.call_frame_size = Some(self.source.number(attribute.part(Rule::number)));
                }
                Rule::address_taken => {
                    let position = self.function.blocks.next_id();
                    self.taken_addresses.push((position, attribute.part(Rule::ir_block)));
                }
                _ => {}
            }
        }
        self.start_block(block, label.text());
        Some(rest)
    }

    /// Starts a block whose label did not parse. That is no mistake in a dump, which does not quote
    /// the names of IR blocks.
    fn loose_label(&mut self, text: &'t str, failure: &Failure) {
        let digits = text["bb.".len()..].split(|c: char| !c.is_ascii_digit()).next();
        let number = digits.and_then(|digits| digits.parse().ok());
        let is_excused =
            self.function.is_dump() && number.is_some() && text.trim_ascii_end().ends_with(':');
        if matches!(failure, Failure::Mismatch) && !is_excused {
            let message = "expected a label such as `bb.0:` or `bb.1.loop (align 4):`";
            self.source.syntax(text.trim_ascii_end(), message);
        }
        let mut block = BlockOutline::new(number.map_or(UNNUMBERED, Block));
        block.is_landing_pad = text.contains("landing-pad");
        block.is_asm_label = text.contains("inlineasm-br-indirect-target");
        self.start_block(block, self.source.word_at(text));
    }

    fn start_block(&mut self, block: BlockOutline, label: &str) {
        self.end_block();
        let (span, next) = (self.source.span(label), self.function.insts.len());
        let text = BlockText { span, insts: next..next, ..BlockText::default() };
        self.function.positions.push((block.id, self.function.blocks.push(text)));
        self.function.outline.blocks.push(BlockOutline { live_ins: Some(Vec::new()), ..block });
    }

    fn end_block(&mut self) {
        if let Some(bundle) = self.bundle.take() {
            self.source.syntax(bundle.brace, "this bundle is never closed with `}`");
        }
    }

    /// Takes a block's successors or its live-ins. `rest` is what follows them on their line.
    fn list(&mut self, list: &Syntax<'t>, rest: &'t str) {
        let (Some(text), Some(outline)) =
            (self.function.blocks.last_mut(), self.function.outline.blocks.last_mut())
        else {
            return;
        };
        let is_successors = list.rule() == Rule::successors;
        if !text.insts.is_empty() {
            let keyword = self.source.word_at(list.text());
            self.source.syntax(keyword, "this list must precede the block's instructions");
        } else if !rest.is_empty() {
            let example = if is_successors {
                "blocks: `%bb.1, %bb.2(50)`"
            } else {
                "physical registers: `$r0, $r1`"
            };
            let wrong = self.source.word_at(skip_blank(rest.strip_prefix(',').unwrap_or(rest)));
            self.source.syntax(wrong, format!("expected a list of {example}"));
        }
        text.lists_successors |= is_successors;
        for item in list.parts() {
            let span = self.source.span(item.text());
            if is_successors {
                outline.successors.push(Block(self.source.number(item.part(Rule::number))));
                text.successors.push(span);
            } else if let Some(reg) = self.source.physical(item.text()) {
                outline.live_ins.get_or_insert_default().push(reg);
                text.live_ins.push(span);
            }
        }
    }

    /// The virtual register of a name. They are numbered as they are first mentioned.
    pub(super) fn virtual_reg(&mut self, name: VirtRegName<'t>, mention: &str) -> VirtReg {
        *self.regs.entry(name).or_insert_with(|| {
            let name = match name {
                VirtRegName::Number(number) => number.to_string(),
                VirtRegName::Word(word) => word.into(),
            };
            let reg = self.function.next_reg();
            let span = self.source.span(mention);
            self.function.regs.push(RegText { name, span, constraint: None });
            reg
        })
    }

    pub(super) fn constrain(&mut self, reg: VirtReg, class: &str) {
        let (names, span) = (self.source.names, self.source.span(class));
        let noun = "register class or bank";
        let new = self.source.look_up(&names.classes, Check::UnknownRegisterClass, noun, class);
        let reg = &mut self.function.regs[reg.index()];
        match reg.constraint {
            // An unknown class has had its error, and should not earn one for having none.
            None => (reg.constraint, reg.span) = (new.or(Some(Constraint::Generic)), span),
            Some(old) if new.is_none_or(|new| new == old) => {}
            Some(_) => {
                let message = format!("`%{}` is given a second class, `{class}`", reg.name);
                let error = Diagnostic::new(codes::CLASS_CONFLICT, message).at(span);
                self.source.report(error.label(reg.span, "its first"));
            }
        }
    }

    /// Reports a use of something that the function does not declare. A dump declares nothing.
    pub(super) fn require(&mut self, kind: Declared, id: u32, mention: &str) {
        if !self.function.is_dump() && !self.declared.contains_key(&(kind, id)) {
            let message = format!("the function's `{}:` has no entry with the id {id}", kind.key());
            self.source.error(codes::of(Check::UndefinedReference), mention, message);
        }
    }

    /// Ends the body.
    pub(super) fn end(&mut self) {
        self.end_block();
        sort::by(&mut self.function.positions, Ord::cmp);
        // A dump lists the successors of every block that has any.
        if !self.function.is_dump() {
            self.function.blocks.ids().for_each(|position| self.infer_successors(position));
        }
    }

    /// `None` if anything in the function was an error.
    pub(super) fn finish(mut self) -> Option<MirFunction<'a>> {
        // A line that did not parse may have been the one to give the class.
        if !self.has_errors() && !self.function.is_dump() {
            for RegText { name, span, constraint } in &self.function.regs {
                if constraint.is_none() {
                    let message = format!("`%{name}` has no register class");
                    let error = Diagnostic::new(codes::WITHOUT_CLASS, message).at(*span);
                    self.source.report(error.help(format!("write `%{name}:CLASS` at its def")));
                }
            }
        }
        self.function.outline.declared_regs = self.function.next_reg().0;
        if self.has_errors() { None } else { Some(self.function) }
    }

    fn has_errors(&self) -> bool {
        self.source.mistakes.errors > self.errors_before
    }

    /// Without a list, the successors are the blocks that are named, and the one fallen into.
    fn infer_successors(&mut self, position: BlockIndex) {
        let function = &mut self.function;
        let block = &function.blocks[position];
        if block.lists_successors {
            return;
        }
        let (mut successors, mut ends_in_barrier) = (Vec::new(), false);
        for inst in &function.insts[block.insts.clone()] {
            let desc = function.target.instr(inst.opcode);
            let generic = Generic::of(desc);
            // A bundle is a barrier if any member is, but only its first names successors.
            if inst.is_bundled {
                ends_in_barrier |= desc.is_barrier();
                continue;
            }
            if !generic.is_debug() {
                ends_in_barrier = desc.is_barrier();
            }
            if generic != Generic::Phi {
                for at in inst.operands.clone() {
                    let named = function.operands[at].as_block();
                    successors.extend(named.map(|named| (named, function.operand_spans[at])));
                }
            }
        }
        if !ends_in_barrier && let Some(next) = function.outline.blocks.get(position.index() + 1) {
            successors.push((next.id, block.span));
        }
        sort::by_id(&mut successors, |&(block, _)| block);
        successors.dedup_by_key(|&mut (block, _)| block);
        let (blocks, spans) = successors.into_iter().unzip();
        function.outline.blocks[position.index()].successors = blocks;
        function.blocks[position].successors = spans;
    }
}

/// Skips spaces and comments.
pub(super) fn skip_blank(mut text: &str) -> &str {
    loop {
        text = text.trim_ascii_start();
        match text.strip_prefix("/*").and_then(|rest| rest.split_once("*/")) {
            Some((_, rest)) => text = rest,
            None if text.starts_with(';') => return &text[..0],
            None => return text,
        }
    }
}
