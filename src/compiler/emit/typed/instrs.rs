//! The structs of compound operands, the enum `Instr`, and the module `typed::build`.

use alloc::{borrow::Cow, format, string::String, vec::Vec};

use quote::quote;

use super::types::{Compound, Field, Holds, Type, Types, VISITOR, Variant};
use crate::{
    compiler::emit::{
        comments::code_span,
        ids::InstrDocs,
        layout::hole,
        names::{identifiers, token},
        printer::{Filling::Code, Printer},
    },
    desc::{InstrDesc, Target},
    util::sort,
};

pub(super) fn write(target: &Target, types: &Types<'_>, printer: &mut Printer<'_>) {
    for compound in &types.compounds {
        structure(types, compound, printer);
    }
    let opcodes = identifiers(target.instrs().map(InstrDesc::name));
    enumeration(types, printer);
    inst(types, &opcodes, printer);
    from_inst(types, &opcodes, printer);
    constructors(types, printer);
}

fn structure(types: &Types<'_>, compound: &Compound<'_>, printer: &mut Printer<'_>) {
    let (hole, name, visitor) = (hole(), token(&compound.name), token(VISITOR));
    printer.blank_line();
    printer.doc(&format!("The parts of a {}.", code_span(compound.def)));
    let tokens = quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(missing_docs)]
        pub struct #name { #hole }
    };
    printer.around(tokens, |printer| {
        let line = printer.template(quote! { pub #hole: #hole, });
        for field in &compound.fields {
            printer.fill(&line, &[Code(&field.name), Code(&types.spell(field.kind, "self"))]);
        }
    });
    let fields = compound.fields.iter().map(|field| token(&field.name));
    let implementation = printer.template(quote! {
        impl v1::Field for #name {
            #[inline]
            fn visit(&self, #visitor: &mut impl ::core::ops::FnMut(__tdgen::Operand)) {
                #(v1::Field::visit(&self.#fields, #visitor);)*
            }
            fn read(operands: &mut v1::Unread) -> ::core::option::Option<Self> {
                ::core::option::Option::Some(#hole)
            }
        }
    });
    printer.fill(&implementation, &[Code(&braced("Self", &compound.fields, read))]);
}

fn enumeration(types: &Types<'_>, printer: &mut Printer<'_>) {
    let hole = hole();
    printer.blank_line();
    let tokens = quote! {
        /// An instruction, with a field for each operand: the results, and then the inputs. Ties and
        /// implicit registers come from the descriptor. `Debug` prints it as MIR.
        #[derive(Clone, PartialEq, Eq, Hash)]
        #[allow(missing_docs, variant_size_differences)]
        pub enum Instr { #hole }
    };
    printer.around(tokens, |printer| {
        let (line, mut docs) = (printer.template(quote! { #hole, }), InstrDocs::default());
        let declare =
            |field: &Field| format!("{}: {}", field.name, types.spell(field.kind, "self"));
        for variant in &types.variants {
            write_docs(&mut docs, variant.instr, printer);
            printer.fill(&line, &[Code(&braced(&variant.name, &variant.fields, declare))]);
        }
    });
}

fn inst(types: &Types<'_>, opcodes: &[Cow<'_, str>], printer: &mut Printer<'_>) {
    let (hole, visitor) = (hole(), token(VISITOR));
    printer.blank_line();
    printer.around(quote! { impl __tdgen::Inst for Instr { #hole } }, |printer| {
        let tokens =
            quote! { #[inline] fn opcode(&self) -> __tdgen::Opcode { match self { #hole } } };
        printer.around(tokens, |printer| {
            let arm = printer.template(quote! { #hole => super::op::#hole, });
            for Variant { instr, name, .. } in &types.variants {
                let pattern = format!("Self::{name} {{ .. }}");
                printer.fill(&arm, &[Code(&pattern), Code(&opcodes[instr.opcode().index()])]);
            }
        });
        let tokens = quote! {
            fn operands(&self, mut #visitor: impl ::core::ops::FnMut(__tdgen::Operand)) {
                match self { #hole }
            }
        };
        printer.around(tokens, |printer| operand_arms(types, printer));
    });
    printer.items(quote! {
        impl ::core::fmt::Debug for Instr {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.write_str(&__tdgen::inst_to_mir(&super::TARGET, self))
            }
        }
    });
}

/// Variants with the same fields share an arm, which leaves rustc far less to compile.
fn operand_arms(types: &Types<'_>, printer: &mut Printer<'_>) {
    let mut sorted: Vec<&Variant<'_>> = types.variants.iter().collect();
    sort::by(&mut sorted, |a, b| a.fields.cmp(&b.fields));
    let (hole, visitor) = (hole(), token(VISITOR));
    let alternative = printer.template(quote! { | #hole });
    for variants in sorted.chunk_by(|a, b| a.fields == b.fields) {
        let fields = &variants[0].fields[..];
        for Variant { name, .. } in variants {
            let pattern = braced(&format!("Self::{name}"), fields, |it| it.name.clone().into());
            printer.fill(&alternative, &[Code(&pattern)]);
        }
        let fields = fields.iter().map(|field| token(&field.name));
        printer.items(quote! { => { #(v1::Field::visit(#fields, &mut #visitor);)* } });
    }
}

fn from_inst(types: &Types<'_>, opcodes: &[Cow<'_, str>], printer: &mut Printer<'_>) {
    let hole = hole();
    printer.blank_line();
    let tokens = quote! {
        impl Instr {
            /// Any instruction, if it has a variant and its operands are of that variant's types.
            /// Flags such as `killed` stay only on the fields that are `Operand`s.
            pub fn from_inst(inst: &impl __tdgen::Inst) -> ::core::option::Option<Self> {
                let operands = v1::Unread::of(&super::TARGET, inst);
                operands.and_then(|operands| read(__tdgen::Inst::opcode(inst), operands))
            }
        }
        fn read(opcode: __tdgen::Opcode, mut operands: v1::Unread) -> ::core::option::Option<Instr> {
            let instr = match opcode { #hole };
            operands.finish(instr)
        }
    };
    printer.around(tokens, |printer| {
        let arm = printer.template(quote! { super::op::#hole => #hole, });
        for Variant { instr, name, fields } in &types.variants {
            let value = braced(&format!("Instr::{name}"), fields, read);
            printer.fill(&arm, &[Code(&opcodes[instr.opcode().index()]), Code(&value)]);
        }
        printer.items(quote! { _ => return ::core::option::Option::None, });
    });
}

fn constructors(types: &Types<'_>, printer: &mut Printer<'_>) {
    let hole = hole();
    printer.blank_line();
    let tokens = quote! {
        /// A constructor for each instruction. It takes a register of any sub-class too.
        pub mod build {
            use ::core::convert::Into;
            use super::__tdgen;
            #hole
        }
    };
    printer.around(tokens, |printer| {
        let function = printer.template(quote! {
            #[inline]
            #[must_use]
            pub fn #hole(#hole) -> super::Instr { #hole }
        });
        let mut docs = InstrDocs::default();
        for Variant { instr, name, fields } in &types.variants {
            let parameters: Vec<_> = fields.iter().map(|field| parameter(types, field)).collect();
            let convert = |field: &Field| format!("{0}: {0}.into()", field.name);
            let body = braced(&format!("super::Instr::{name}"), fields, convert);
            write_docs(&mut docs, *instr, printer);
            printer.fill(&function, &[Code(name), Code(&parameters.join(", ")), Code(&body)]);
        }
    });
}

fn parameter(types: &Types<'_>, Field { name, kind }: &Field) -> String {
    let spelt = || types.spell(*kind, "super");
    match kind {
        Type::Rest => format!("{name}: &[__tdgen::Operand]"),
        // With `impl Into`, a literal would be an `i32`, and `1 << 31` negative.
        Type::Slot { holds: Holds::Integer, or_frame: false, .. } | Type::Compound(_) => {
            format!("{name}: {}", spelt())
        }
        Type::Slot { .. } => format!("{name}: impl Into<{}>", spelt()),
    }
}

fn read(field: &Field) -> String {
    format!("{}: operands.field()?", field.name)
}

/// `head { a, b }`, with the text of each field. With no field, it is `head` alone.
fn braced(head: &str, fields: &[Field], text: impl Fn(&Field) -> String) -> String {
    if fields.is_empty() {
        return head.into();
    }
    format!("{head} {{ {} }}", fields.iter().map(text).collect::<Vec<_>>().join(", "))
}

/// The comment of the instruction's opcode, indented one level deeper.
fn write_docs(docs: &mut InstrDocs, instr: InstrDesc<'_>, printer: &mut Printer<'_>) {
    let start = printer.text.len();
    docs.write(instr, printer);
    let comment = printer.text.split_off(start);
    printer.text += &comment.replace("\n    ///", "\n        ///");
}
