//! The lines of a function's body: blocks, their lists, and bundles.

use alloc::{format, vec::Vec};

use super::{
    codes,
    function::{BlockText, MirFunction, RegText},
    names::Constraint,
    source::Source,
    syntax::{Pair, Rule, first, parse},
};
use crate::{
    diag::{Diagnostic, Span},
    machine::{
        ir::{Block, Generic, Operand, VirtReg},
        verify::{
            Check,
            subject::{BlockOutline, Origin},
        },
    },
    util::hash::HashMap,
};

/// The parser keeps a token for every few bytes of a line.
const LONGEST_LINE: usize = 1 << 20;

/// A function, while it is being read.
pub(super) struct Builder<'s, 't, 'a> {
    pub(super) source: &'s mut Source<'t, 'a>,
    pub(super) function: MirFunction<'a>,
    /// The stack objects, constants and jump tables, by their rule and number.
    pub(super) declared: HashMap<(Rule, u32), Span>,
    /// The `%ir-block` of each block whose address is said to be taken.
    pub(super) addresses: Vec<(usize, &'t str)>,
    /// Room for the operands of one instruction.
    pub(super) parsed: Vec<(Operand, Span)>,
    pub(super) arranged: Vec<Operand>,
    /// The brace of the open bundle, and how many instructions preceded it.
    pub(super) bundle: Option<(&'t str, usize)>,
    regs: HashMap<&'t str, VirtReg>,
    errors_before: usize,
}

impl<'s, 't, 'a> Builder<'s, 't, 'a> {
    pub(super) fn new(source: &'s mut Source<'t, 'a>, function: MirFunction<'a>) -> Self {
        Self {
            errors_before: source.errors,
            source,
            function,
            declared: HashMap::default(),
            addresses: Vec::new(),
            parsed: Vec::new(),
            arranged: Vec::new(),
            bundle: None,
            regs: HashMap::default(),
        }
    }

    pub(super) fn is_dump(&self) -> bool {
        self.function.outline.origin == Origin::Dump
    }

    pub(super) fn line(&mut self, line: &'t str) {
        if line.len() > LONGEST_LINE {
            let start = self.source.start_of(line.trim_ascii_start());
            return self.source.syntax(start, "this line is longer than the limit of 1 MiB");
        }
        let mut rest = Some(line);
        while let Some(text) = rest.map(skip_blank).filter(|text| !text.is_empty()) {
            rest = self.statement(text).filter(|_| !self.source.is_full());
        }
    }

    /// Reads one statement. Returns the rest of the line, if another statement may follow.
    fn statement(&mut self, text: &'t str) -> Option<&'t str> {
        if text.starts_with("bb.") {
            return self.label(text);
        }
        if self.function.blocks.is_empty() {
            self.source
                .syntax(self.source.start_of(text), "expected a block's label, such as `bb.0:`");
            self.start_block(BlockOutline::new(Block(u32::MAX)), text);
            return None;
        }
        if let Some(rest) = text.strip_prefix('}') {
            match self.bundle.take() {
                None => self.source.syntax(&text[..1], "this brace closes no bundle"),
                Some((_, before)) if before == self.function.insts.len() => {
                    self.function.insts.last_mut()?.marks.opens_empty_bundle = true;
                }
                Some(_) => {}
            }
            return Some(rest);
        }
        let lists = [("successors", Rule::successors), ("liveins", Rule::live_ins)];
        let list = lists.into_iter().find(|(word, _)| text.starts_with(word));
        if let Some((pair, rest)) = list.and_then(|(_, rule)| parse(rule, text)) {
            self.list(pair, skip_blank(rest));
            return None;
        }
        let rest = skip_blank(self.instruction(text)?);
        self.open_bundle(rest)
    }

    /// Opens a bundle if some text starts with a brace, and returns what follows that.
    pub(super) fn open_bundle(&mut self, text: &'t str) -> Option<&'t str> {
        let rest = text.strip_prefix('{')?;
        if self.bundle.replace((&text[..1], self.function.insts.len())).is_some() {
            self.source.syntax(&text[..1], "a bundle cannot hold another");
        }
        Some(rest)
    }

    fn label(&mut self, text: &'t str) -> Option<&'t str> {
        let Some((label, rest)) = parse(Rule::label, text) else {
            // A dump does not quote the names of IR blocks.
            let number =
                text[3..].split(|c: char| !c.is_ascii_digit()).next().and_then(|n| n.parse().ok());
            if number.is_none() || !self.is_dump() {
                let message = "expected a label such as `bb.0:` or `bb.1.loop (align 4):`";
                self.source.syntax(text.trim_ascii_end(), message);
            }
            let mut block = BlockOutline::new(Block(number.unwrap_or(u32::MAX)));
            block.is_landing_pad = text.contains("landing-pad");
            block.is_asm_label = text.contains("inlineasm-br-indirect-target");
            self.start_block(block, self.source.start_of(text));
            return None;
        };
        let whole = label.as_str();
        let mut block = BlockOutline { call_frame_size: Some(0), ..BlockOutline::new(Block(0)) };
        for pair in label.into_inner() {
            match pair.as_rule() {
                Rule::number => block.id = Block(self.source.number(pair.as_str())),
                Rule::landing_pad => block.is_landing_pad = true,
                Rule::asm_label => block.is_asm_label = true,
                Rule::frame_size => block.call_frame_size = Some(self.source.number(first(pair))),
                Rule::address_taken => {
                    self.addresses.push((self.function.blocks.len(), first(pair)))
                }
                _ => {}
            }
        }
        self.start_block(block, whole);
        Some(rest)
    }

    fn start_block(&mut self, block: BlockOutline, label: &str) {
        self.end_block();
        let (span, next) = (self.source.span(label), self.function.insts.len());
        self.function.positions.push((block.id, self.function.blocks.len()));
        self.function.blocks.push(BlockText { span, insts: next..next, ..BlockText::default() });
        self.function.outline.blocks.push(BlockOutline { live_ins: Some(Vec::new()), ..block });
    }

    fn end_block(&mut self) {
        if let Some((brace, _)) = self.bundle.take() {
            self.source.syntax(brace, "this bundle is never closed with `}`");
        }
    }

    fn list(&mut self, list: Pair<'t>, rest: &'t str) {
        let (Some(text), Some(outline)) =
            (self.function.blocks.last_mut(), self.function.outline.blocks.last_mut())
        else {
            return;
        };
        let is_successors = list.as_rule() == Rule::successors;
        if !text.insts.is_empty() {
            let keyword = self.source.start_of(list.as_str());
            self.source.syntax(keyword, "this list must precede the block's instructions");
        } else if !rest.is_empty() {
            let example = if is_successors {
                "blocks: `%bb.1, %bb.2(50)`"
            } else {
                "physical registers: `$r0, $r1`"
            };
            let wrong = self.source.start_of(skip_blank(rest.strip_prefix(',').unwrap_or(rest)));
            self.source.syntax(wrong, format!("expected a list of {example}"));
        }
        text.lists_successors |= is_successors;
        for item in list.into_inner() {
            let span = self.source.span(item.as_str());
            if is_successors {
                outline.successors.push(Block(self.source.number(first(item))));
                text.successors.push(span);
            } else if let Some(reg) = self.source.physical(item.as_str()) {
                outline.live_ins.get_or_insert_default().push(reg);
                text.live_ins.push(span);
            }
        }
    }

    /// The virtual register of a name or number, without its `%`.
    pub(super) fn virtual_reg(&mut self, name: &'t str, mention: &str) -> VirtReg {
        let (regs, span) = (&mut self.function.regs, self.source.span(mention));
        *self.regs.entry(name.trim_start_matches('0')).or_insert_with(|| {
            regs.push(RegText { name: name.into(), span, constraint: None });
            VirtReg(regs.len() as u32 - 1)
        })
    }

    pub(super) fn constrain(&mut self, reg: VirtReg, class: &str) {
        let (names, span) = (self.source.names, self.source.span(class));
        let noun = "register class or bank";
        let new = self.source.look_up(&names.classes, Check::UnknownRegisterClass, noun, class);
        let reg = &mut self.function.regs[reg.index()];
        match reg.constraint {
            None => (reg.constraint, reg.span) = (new.or(Some(Constraint::Generic)), span),
            Some(old) if new.is_none_or(|new| new == old) => {}
            Some(_) => {
                let message = format!("`%{}` is given a second class, `{class}`", reg.name);
                let error = Diagnostic::new(codes::CLASS_CONFLICT, message).at(span);
                self.source.report(error.label(reg.span, "its first"));
            }
        }
    }

    /// Reports a use of something that the function does not declare.
    pub(super) fn require(&mut self, rule: Rule, number: u32, mention: &str) {
        if !self.is_dump() && !self.declared.contains_key(&(rule, number)) {
            let key = match rule {
                Rule::stack => "stack",
                Rule::fixed_stack => "fixedStack",
                Rule::constant => "constants",
                _ => "jumpTable",
            };
            let message = format!("the function's `{key}:` has no entry with the id {number}");
            self.source.error(codes::of(Check::UndefinedReference), mention, message);
        }
    }

    /// Ends the body.
    pub(super) fn end(&mut self) {
        self.end_block();
        self.function.positions.sort_unstable();
        if !self.is_dump() {
            (0..self.function.blocks.len()).for_each(|position| self.infer_successors(position));
        }
    }

    /// `None` if anything in the function was an error.
    pub(super) fn finish(mut self) -> Option<MirFunction<'a>> {
        // A line that did not parse may have been the one to give the class.
        let is_judged = self.source.errors == self.errors_before && !self.is_dump();
        for reg in self.function.regs.iter().filter(|reg| is_judged && reg.constraint.is_none()) {
            let name = &reg.name;
            let error =
                Diagnostic::new(codes::WITHOUT_CLASS, format!("`%{name}` has no register class"));
            self.source
                .report(error.at(reg.span).help(format!("write `%{name}:CLASS` at its def")));
        }
        self.function.outline.declared_regs = self.function.regs.len() as u32;
        (self.source.errors == self.errors_before).then_some(self.function)
    }

    /// Without a list, the successors are the blocks that are named, and the one fallen into.
    fn infer_successors(&mut self, position: usize) {
        let function = &mut self.function;
        if function.blocks[position].lists_successors {
            return;
        }
        let (mut named, mut falls_through) = (Vec::new(), true);
        for inst in &function.insts[function.blocks[position].insts.clone()] {
            let desc = function.target.instr(inst.opcode);
            let generic = Generic::of(desc);
            if inst.is_bundled || !generic.is_debug() {
                falls_through = (falls_through || !inst.is_bundled) && !desc.is_barrier();
            }
            if !inst.is_bundled && generic != Generic::Phi {
                let label = |at: usize| {
                    Some((function.operands[at].as_block()?, function.operand_spans[at]))
                };
                named.extend(inst.operands.clone().filter_map(label));
            }
        }
        let next = function.outline.blocks.get(position + 1).filter(|_| falls_through);
        named.extend(next.map(|next| (next.id, function.blocks[position].span)));
        named.sort_by_key(|&(block, _)| block);
        named.dedup_by_key(|&mut (block, _)| block);
        (function.outline.blocks[position].successors, function.blocks[position].successors) =
            named.into_iter().unzip();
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
