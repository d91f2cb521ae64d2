//! The modules `op`, `reg`, `class` and the rest, which give each id the name of its record.

use alloc::{format, string::String, vec, vec::Vec};
use core::fmt::Write;

use quote::{format_ident, quote};

use super::names::identifiers;
use super::printer::{
    Filling::{Code, Number},
    Printer, code_span, hole, push_comment_text,
};
use crate::desc::{
    InstrDesc, OperandDesc, RegClassDesc, RegDesc, SubRegIndexDesc, Target,
    rows::{InstrRow, ShapeRow},
};

/// How many members the doc comment of a class or a mask names.
const MEMBERS_SHOWN: usize = 8;

pub(super) fn write(target: &Target, printer: &mut Printer<'_>) {
    opcodes(target, printer);

    let regs = target.regs().map(|it| (it.name(), reg_doc(it)));
    simple(printer, "reg", "PhysReg", "physical registers", 1, regs.collect());

    let classes = target.classes().map(|it| (it.name(), class_doc(target, it)));
    simple(printer, "class", "RegClass", "register classes", 0, classes.collect());

    let indices = target.sub_reg_indices().map(|it| (it.name(), index_doc(it)));
    simple(printer, "subreg", "SubRegIndex", "sub-register indices", 1, indices.collect());

    let masks = target.masks().map(|it| {
        (it.name(), format!("Saves {}.", some_of(it.saved().map(|reg| target.reg(reg).name()))))
    });
    simple(printer, "mask", "RegMask", "register masks", 0, masks.collect());

    let banks = target.banks().map(|it| {
        let classes = it.classes().map(|class| target.class(class).name());
        (it.name(), format!("Holds {}.", some_of(classes)))
    });
    simple(printer, "bank", "RegBank", "register banks", 0, banks.collect());

    let mappings =
        target.mappings().map(|it| (it.name(), format!("Columns: {}.", some_of(it.columns()))));
    simple(printer, "mapping", "Mapping", "mappings between instructions", 0, mappings.collect());

    let modes = target.hw_modes().map(|it| (target.hw_mode_name(it), "A hardware mode.".into()));
    simple(printer, "mode", "HwMode", "hardware modes", 0, modes.collect());
}

/// Writes a module whose constants `inside` writes. They may have any name, so all that the module
/// adds is in the namespace of types.
fn module(
    printer: &mut Printer<'_>,
    name: &str,
    id: &str,
    what: &str,
    inside: impl FnOnce(&mut Printer<'_>),
) {
    let (name, id, hole, quiet) =
        (format_ident!("{name}"), format_ident!("{id}"), hole(), super::quiet());
    printer.blank_line();
    printer.doc(&format!("The {what}."));
    let tokens = quote! {
        #quiet
        pub mod #name {
            use super::__tdgen::__v1 as v1;
            type #id = super::__tdgen::#id;
            #hole
        }
    };
    printer.around(tokens, inside);
}

fn simple(
    printer: &mut Printer<'_>,
    name: &str,
    id: &str,
    what: &str,
    first: usize,
    items: Vec<(&str, String)>,
) {
    module(printer, name, id, what, |printer| {
        let (constructor, id, hole) = (format_ident!("{name}"), format_ident!("{id}"), hole());
        let constant = printer.template(quote! {
            /// __hole
            pub const #hole: #id = v1::#constructor(#hole);
        });
        let names = identifiers(items.iter().map(|(name, _)| *name));
        for ((name, (_, doc)), number) in names.iter().zip(&items).zip(first..) {
            printer.fill(&constant, &[Code(doc), Code(name), Number(number)]);
        }
    });
}

fn opcodes(target: &Target, printer: &mut Printer<'_>) {
    module(printer, "op", "Opcode", "instructions", |printer| {
        let hole = hole();
        let constant = printer.template(quote! { pub const #hole: Opcode = v1::op(#hole); });
        let mut docs = InstrDocs::new(target);
        let names = identifiers(target.instrs().map(InstrDesc::name));
        for (instr, name) in target.instrs().zip(&names) {
            docs.write(instr, printer);
            printer.fill(&constant, &[Code(name), Number(instr.opcode().index())]);
        }
    });
}

/// The doc comments of instructions, at the depth of a module's items.
pub(super) struct InstrDocs {
    /// The lines about the operands, for each row of `shapes` that has been met.
    operands: Vec<Option<String>>,
}

impl InstrDocs {
    pub(super) fn new(target: &Target) -> Self {
        Self { operands: vec![None; target.tables.shapes.words().len() / ShapeRow::WIDTH] }
    }

    /// The `text` fence keeps assembly out of the user's doctests, and since every line in it
    /// starts with a word of ours, no text can close it.
    pub(super) fn write(&mut self, instr: InstrDesc<'_>, printer: &mut Printer<'_>) {
        let text = &mut printer.text;
        *text += "\n    /// ```text\n";
        let asm = instr.asm_string().trim();
        if !asm.is_empty() {
            *text += "    /// asm:  ";
            push_comment_text(text, asm);
            text.push('\n');
        }
        *text += self.operands[shape_of(instr)].get_or_insert_with(|| operand_lines(instr));
        *text += "    /// ```\n";
    }
}

/// A number that is the same for instructions with the same operands and flags.
pub(super) fn shape_of(instr: InstrDesc<'_>) -> usize {
    InstrRow::at(&instr.target().tables.instrs, instr.opcode().0).shape as usize
}

fn operand_lines(instr: InstrDesc<'_>) -> String {
    let (mut outs, mut ins) = (String::new(), String::new());
    for operand in instr.operands() {
        let list = if operand.is_def() { &mut outs } else { &mut ins };
        if !list.is_empty() {
            *list += ", ";
        }
        describe_operand(instr, operand, list);
    }
    if instr.is_variadic() {
        ins += if ins.is_empty() { "..." } else { ", ..." };
    }
    let mut lines = String::new();
    if outs.is_empty() && ins.is_empty() {
        lines += "    /// no operands\n";
    }
    for (start, list) in [("    /// outs: ", outs), ("    /// ins:  ", ins)] {
        if !list.is_empty() {
            lines += start;
            push_comment_text(&mut lines, &list);
            lines.push('\n');
        }
    }
    lines
}

fn describe_operand(instr: InstrDesc<'_>, operand: OperandDesc<'_>, text: &mut String) {
    write!(text, "{operand:?}").ok();
    if operand.is_early_clobber() {
        *text += " (early-clobber)";
    }
    let result = operand.tied_to().filter(|_| !operand.is_def()).and_then(|at| instr.operand(at));
    if let Some(result) = result {
        write!(text, " (tied to ${result})").ok();
    }
}

fn reg_doc(reg: RegDesc<'_>) -> String {
    match reg.asm_name() {
        "" => format!("Encoded as {}.", reg.encoding()),
        name => format!("Written {}, encoded as {}.", code_span(name), reg.encoding()),
    }
}

fn class_doc(target: &Target, class: RegClassDesc<'_>) -> String {
    let members = some_of(class.members().map(|reg| target.reg(reg).name()));
    format!("Registers of {} bits: {members}.", class.size())
}

fn index_doc(index: SubRegIndexDesc<'_>) -> String {
    match (index.size(), index.offset()) {
        (Some(size), Some(offset)) => format!("{size} bits, from bit {offset}."),
        (Some(size), None) => format!("{size} bits."),
        (None, _) => "A part of unknown size.".into(),
    }
}

fn some_of<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    let count = names.len();
    let shown = names.take(MEMBERS_SHOWN).map(code_span).collect::<Vec<_>>().join(", ");
    match count {
        0 => "none".into(),
        1..=MEMBERS_SHOWN => shown,
        _ => format!("{shown} and {} more", count - MEMBERS_SHOWN),
    }
}
