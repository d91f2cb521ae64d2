//! The modules `op`, `reg`, `class` and the rest, which give each id the name of its record.

use alloc::{format, string::String, vec::Vec};
use core::{fmt::Write, ops::Range};

use quote::{format_ident, quote};

use super::{
    comments::{code_span, push_comment_text},
    layout::hole,
    names::identifiers,
    printer::{
        Filling::{Code, Number},
        Printer,
    },
};
use crate::{
    desc::{
        InstrDesc, Opcode, OperandDesc, PhysReg, RegClassDesc, RegDesc, SubRegIndexDesc, Target,
        encodings::picture::Pictures,
    },
    util::{hash::HashMap, ids::TableId},
};

/// How many members the doc comment of a class or a mask names.
const MEMBERS_SHOWN: usize = 8;

pub(super) fn write(target: &Target, printer: &mut Printer<'_>) {
    opcodes(target, printer);

    let regs = target.regs().map(|it| Constant::new(it.name(), it.id().index(), reg_doc(it)));
    Module { name: "reg", id: "PhysReg", holds: "physical registers" }.write(printer, regs);

    let classes = target.classes();
    let classes =
        classes.map(|it| Constant::new(it.name(), it.id().index(), class_doc(target, it)));
    Module { name: "class", id: "RegClass", holds: "register classes" }.write(printer, classes);

    let indices = target.sub_reg_indices();
    let indices = indices.map(|it| Constant::new(it.name(), it.id().index(), index_doc(it)));
    Module { name: "subreg", id: "SubRegIndex", holds: "sub-register indices" }
        .write(printer, indices);

    let masks = target.masks().map(|mask| {
        let saved = some_of(mask.saved().map(|reg| target.reg(reg).name()));
        Constant::new(mask.name(), mask.id().index(), format!("Saves {saved}."))
    });
    Module { name: "mask", id: "RegMask", holds: "register masks" }.write(printer, masks);

    let banks = target.banks().map(|bank| {
        let classes = some_of(bank.classes().map(|class| target.class(class).name()));
        Constant::new(bank.name(), bank.id().index(), format!("Holds {classes}."))
    });
    Module { name: "bank", id: "RegBank", holds: "register banks" }.write(printer, banks);

    let mappings = target.mappings().map(|mapping| {
        let columns = some_of(mapping.columns());
        Constant::new(mapping.name(), mapping.id().index(), format!("Columns: {columns}."))
    });
    Module { name: "mapping", id: "Mapping", holds: "mappings between instructions" }
        .write(printer, mappings);

    let modes = target.hw_modes().map(|mode| {
        Constant::new(target.hw_mode_name(mode), mode.index(), "A hardware mode.".into())
    });
    Module { name: "mode", id: "HwMode", holds: "hardware modes" }.write(printer, modes);

    // Without hooks there is no such module, so that its name cannot clash with a user's.
    let hooks = target.hook_names().enumerate();
    if hooks.len() > 0 {
        let hooks = hooks.map(|(number, name)| Constant::new(name, number, "A hook.".into()));
        Module { name: "hook", id: "Hook", holds: "hooks that the encodings call" }
            .write(printer, hooks);
    }
}

/// A module of constants.
struct Module {
    /// Also the name of the function in `v1` that makes an id of a number.
    name: &'static str,
    /// The type of the constants.
    id: &'static str,
    holds: &'static str,
}

/// A constant whose doc comment is one line.
struct Constant<'a> {
    name: &'a str,
    number: usize,
    doc: String,
}

impl<'a> Constant<'a> {
    fn new(name: &'a str, number: usize, doc: String) -> Self {
        Self { name, number, doc }
    }
}

impl Module {
    fn write<'a>(&self, printer: &mut Printer<'_>, constants: impl Iterator<Item = Constant<'a>>) {
        let constants: Vec<_> = constants.collect();
        let names = identifiers(constants.iter().map(|constant| constant.name));
        let (constructor, id) = (format_ident!("{}", self.name), format_ident!("{}", self.id));
        let hole = hole();
        self.around(printer, |printer| {
            let template = printer.template(quote! {
                /// $
                pub const #hole: #id = v1::#constructor(#hole);
            });
            for (constant, name) in constants.iter().zip(&names) {
                printer
                    .fill(&template, &[Code(&constant.doc), Code(name), Number(constant.number)]);
            }
        });
    }

    /// Has `inside` write the constants. They may have any name, so all that the module adds is in
    /// the namespace of types.
    fn around(&self, printer: &mut Printer<'_>, inside: impl FnOnce(&mut Printer<'_>)) {
        let (name, id) = (format_ident!("{}", self.name), format_ident!("{}", self.id));
        let (hole, attributes) = (hole(), super::item_attributes());
        printer.blank_line();
        printer.doc(&format!("The {}.", self.holds));
        let tokens = quote! {
            #attributes
            pub mod #name {
                use super::__tdgen::__v1 as v1;
                type #id = super::__tdgen::#id;
                #hole
            }
        };
        printer.around(tokens, inside);
    }
}

fn opcodes(target: &Target, printer: &mut Printer<'_>) {
    Module { name: "op", id: "Opcode", holds: "instructions" }.around(printer, |printer| {
        let hole = hole();
        let constant = printer.template(quote! { pub const #hole: Opcode = v1::op(#hole); });
        let names = identifiers(target.instrs().map(InstrDesc::name));
        let write = |numbers: Range<usize>, printer: &mut Printer<'_>| {
            let (mut docs, mut pictures) = (InstrDocs::default(), Pictures::default());
            for number in numbers {
                let instr = target.instr(Opcode::from_index(number));
                docs.write(instr, printer);
                write_picture(&mut pictures, instr, &mut printer.text);
                printer.fill(&constant, &[Code(&names[number]), Number(number)]);
            }
        };
        // With their pictures, they take longer than all the rest of the file.
        let (middle, end) = (names.len() / 2, names.len());
        match target.has_encodings() {
            true => printer.both(|it| write(0..middle, it), |it| write(middle..end, it)),
            false => write(0..end, printer),
        }
    });
}

/// Goes on with an opcode's doc comment. No line of a picture can close the fence.
fn write_picture(pictures: &mut Pictures, instr: InstrDesc<'_>, text: &mut String) {
    let start = text.len();
    pictures.draw(instr, &mut |line| {
        if text.len() == start {
            *text += "    ///\n    /// ```text\n";
        }
        *text += "    /// ";
        push_comment_text(text, line);
        text.push('\n');
    });
    if text.len() > start {
        *text += "    /// ```\n";
    }
}

/// The doc comments of instructions, at the depth of a module's items.
#[derive(Default)]
pub(super) struct InstrDocs {
    /// The lines about the operands, which many instructions share: by those, how many of them are
    /// results, and whether more may follow.
    operands: HashMap<(u32, usize, bool), String>,
}

impl InstrDocs {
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
        let key = (instr.operands_id(), instr.num_defs(), instr.is_variadic());
        *text += self.operands.entry(key).or_insert_with(|| operand_lines(instr));
        push_registers(text, "    /// defs: ", instr, &mut instr.implicit_defs());
        push_registers(text, "    /// uses: ", instr, &mut instr.implicit_uses());
        *text += "    /// ```\n";
    }
}

fn push_registers(
    text: &mut String,
    start: &str,
    instr: InstrDesc<'_>,
    regs: &mut dyn ExactSizeIterator<Item = PhysReg>,
) {
    if regs.len() > 0 {
        let names: Vec<_> = regs.map(|reg| instr.target().reg(reg).name()).collect();
        push_list(text, start, &names.join(", "));
    }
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
    push_list(&mut lines, "    /// outs: ", &outs);
    push_list(&mut lines, "    /// ins:  ", &ins);
    lines
}

fn push_list(text: &mut String, start: &str, list: &str) {
    if !list.is_empty() {
        *text += start;
        push_comment_text(text, list);
        text.push('\n');
    }
}

fn describe_operand(instr: InstrDesc<'_>, operand: OperandDesc<'_>, text: &mut String) {
    text.extend([operand.declared_as(), ":$"]);
    // Writing to a string cannot fail.
    let _ = write!(text, "{operand}");
    if operand.is_early_clobber() {
        *text += " (early-clobber)";
    }
    let result = operand.tied_to().filter(|_| !operand.is_def()).and_then(|at| instr.operand(at));
    if let Some(result) = result {
        *text += &format!(" (tied to ${result})");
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

/// The first few names, and how many more there are.
fn some_of<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    let count = names.len();
    let shown = names.take(MEMBERS_SHOWN).map(code_span).collect::<Vec<_>>().join(", ");
    match count {
        0 => "none".into(),
        1..=MEMBERS_SHOWN => shown,
        _ => format!("{shown} and {} more", count - MEMBERS_SHOWN),
    }
}
