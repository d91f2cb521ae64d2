//! The module `build`: a function for each instruction, with a parameter for each operand.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use quote::quote;

use super::{
    comments::code_span,
    ids::InstrDocs,
    layout::hole,
    names::{identifiers, parameters, token},
    printer::{Filling::Code, Printer, Template},
};
use crate::{
    desc::{InstrDesc, OperandDesc, Target},
    util::hash::HashMap,
};

pub(super) fn write(target: &Target, printer: &mut Printer<'_>) {
    let (hole, attributes) = (hole(), super::item_attributes());
    printer.blank_line();
    let tokens = quote! {
        /// A constructor for each instruction. It takes the results and then the inputs, and adds
        /// the ties, early clobbers and implicit registers.
        #attributes
        pub mod build {
            use ::core::convert::Into;
            use super::__tdgen::__v1 as v1;
            type InstBuf = super::__tdgen::InstBuf;
            type Operand = super::__tdgen::Operand;
            #hole
        }
    };
    printer.around(tokens, |printer| {
        let mut docs = InstrDocs::default();
        let mut by_shape = HashMap::default();
        let names = identifiers(target.instrs().map(InstrDesc::name));
        for (instr, name) in target.instrs().zip(&names) {
            let (parameter_docs, function) =
                by_shape.entry(instr.shape_id()).or_insert_with(|| constructor(instr, printer));
            docs.write(instr, printer);
            printer.text += parameter_docs;
            printer.fill(function, &[Code(name), Code(name)]);
        }
    });
}

/// The comment on the parameters, and the function with holes for its name and its opcode's.
fn constructor(instr: InstrDesc<'_>, printer: &Printer<'_>) -> (String, Template) {
    let mut wanted: Vec<String> = instr.operands().map(|operand| operand.to_string()).collect();
    let mut roles: Vec<String> = instr.operands().map(|operand| role(instr, operand)).collect();
    if instr.is_variadic() {
        wanted.push("rest".into());
        roles.push("any further operands".into());
    }
    let names = parameters(&wanted);
    let docs = names.iter().zip(&roles).map(|(name, role)| format!("    /// - `{name}`: {role}\n"));
    let docs = docs.collect();

    let names: Vec<_> = names.iter().map(|name| token(name)).collect();
    let (fixed, rest) = names.split_at(instr.num_operands());
    let declared = fixed.iter().map(|name| quote!(#name: impl Into<Operand>));
    let declared = declared.chain(rest.iter().map(|name| quote!(#name: &[Operand])));
    let rest = rest.first().map_or_else(|| quote!(&[]), |name| quote!(#name));
    let hole = hole();
    let function = printer.template(quote! {
        #[must_use]
        pub fn #hole(#(#declared),*) -> InstBuf {
            v1::inst(&super::TARGET, super::op::#hole, &[#(#fixed.into()),*], #rest)
        }
    });
    (docs, function)
}

fn role(instr: InstrDesc<'_>, operand: OperandDesc<'_>) -> String {
    let direction = match (operand.is_def(), operand.is_early_clobber()) {
        (true, true) => "an early-clobber result",
        (true, false) => "a result",
        (false, _) => "an input",
    };
    let kind = match operand.reg_class() {
        Some(class) => format!("a register of {}", code_span(instr.target().class(class).name())),
        None if operand.is_immediate() => "an immediate".into(),
        None => format!("declared as {}", code_span(operand.declared_as())),
    };
    match operand.tied_to().and_then(|other| instr.operand(other)) {
        Some(other) => format!("{direction}, {kind}, tied to {}", code_span(&other.to_string())),
        None => format!("{direction}, {kind}"),
    }
}
