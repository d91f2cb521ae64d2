//! The module `build`: a function for each instruction, with a parameter for each operand.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::{
    comments::code_span,
    ids::InstrDocs,
    layout::hole,
    names::{identifiers, parameters, token},
    printer::{Filling::Code, Printer, Template},
};
use crate::{
    desc::{InstrDesc, OperandDesc, PhysReg, Target},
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
    let body = match spelt_operands(instr, fixed) {
        Some(operands) => quote!(v1::spelt(super::op::#hole, [#(#operands),*])),
        None => quote!(v1::inst(&super::TARGET, super::op::#hole, &[#(#fixed.into()),*], #rest)),
    };
    let function = printer.template(quote! {
        #[must_use]
        pub fn #hole(#(#declared),*) -> InstBuf {
            #body
        }
    });
    (docs, function)
}

/// Each operand with the descriptor applied, and then the implicit registers. `None` if that takes
/// more than the role of each slot, and so is left to run time.
fn spelt_operands(instr: InstrDesc<'_>, names: &[impl ToTokens]) -> Option<Vec<TokenStream>> {
    // The uses of a debug instruction, which is `isMeta`, get a flag of their own.
    if instr.is_variadic() || instr.is_meta() || instr.variadic_ops_are_defs() {
        return None;
    }
    let mut operands = Vec::new();
    for (slot, name) in instr.operands().zip(names) {
        operands.push(match slot.tied_to().map(Literal::usize_unsuffixed) {
            _ if slot.is_optional_def() => return None,
            _ if slot.is_def() && slot.is_early_clobber() => quote!(v1::early(#name.into())),
            _ if slot.is_def() => quote!(v1::def(#name.into())),
            Some(def) => quote!(v1::tied(#name.into(), #def)),
            None => quote!(v1::read(#name.into())),
        });
    }
    let number = |reg: PhysReg| Literal::usize_unsuffixed(reg.index());
    operands.extend(instr.implicit_defs().map(number).map(|reg| quote!(v1::implicit_def(#reg))));
    operands.extend(instr.implicit_uses().map(number).map(|reg| quote!(v1::implicit_use(#reg))));
    Some(operands)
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
