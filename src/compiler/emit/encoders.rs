//! The module `emit`: a `const fn` for each instruction, which gives its bytes with no look at the
//! tables. `machine::mc::emit` is what these call.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use quote::{format_ident, quote};

use super::{
    ids::InstrDocs,
    layout::hole,
    names::{identifiers, parameters, token},
    printer::{Filling::Code, Printer, Template},
};
use crate::{
    desc::{
        InstrDesc, Target,
        encodings::{
            Form, SlotCode, Variant,
            rows::{
                form::{HOOKED, NEVER_ENCODED},
                kind, slot,
            },
        },
    },
    util::hash::HashMap,
};

/// Writes nothing for a target with no encodings, whose user may have an `emit` of their own.
pub(super) fn write(target: &Target, printer: &mut Printer<'_>) {
    let Some(variant) = Variant::first(target) else { return };
    let (hole, attributes) = (hole(), super::item_attributes());
    printer.blank_line();
    let tokens = quote! {
        /// The bytes of each instruction that needs no hook, for code that knows the opcode when it
        /// is compiled. A function checks its operands as `Codec::encode` does, but no feature. The
        /// byte order is that of a `Codec` with no triple.
        #attributes
        pub mod emit {
            use ::core::{option::Option, primitive::i64, primitive::u8, result::Result};
            use super::__tdgen::__v1 as v1;
            type EmitError = super::__tdgen::EmitError;
            type PhysReg = super::__tdgen::PhysReg;
            #hole
        }
    };
    printer.around(tokens, |printer| {
        let (mut docs, mut slots) = (InstrDocs::default(), Slots::default());
        let mut functions = HashMap::default();
        let names = identifiers(target.instrs().map(InstrDesc::name));
        for (instr, name) in target.instrs().zip(&names) {
            let form = variant.form(instr.opcode());
            let Some(form) = form.filter(|it| !it.has(HOOKED | NEVER_ENCODED)) else {
                continue;
            };
            let key = (instr.shape_id(), form.row.slots.offset());
            let function =
                functions.entry(key).or_insert_with(|| function(instr, &form, &mut slots, printer));
            docs.write(instr, printer);
            let bits = format!("{:#x}", form.bits());
            // As tokens, the comma in this type would end a line.
            let result = format!("Result<[u8; {}], EmitError>", form.size());
            printer.fill(function, &[Code(name), Code(&result), Code(name), Code(&bits)]);
        }
        slots.write(printer);
    });
}

/// The function, with holes for its name, its result's type, its opcode's name and its fixed bits.
fn function(
    instr: InstrDesc<'_>,
    form: &Form<'_>,
    slots: &mut Slots,
    printer: &Printer<'_>,
) -> Template {
    let wanted: Vec<String> = instr.operands().map(|operand| operand.to_string()).collect();
    let (mut declared, mut steps) = (Vec::new(), Vec::new());
    for ((name, operand), code) in
        parameters(&wanted).iter().zip(instr.operands()).zip(form.slots())
    {
        let name = token(name);
        let (method, ty) = match code.row().kind {
            kind::REGISTER if code.field_of_register(None).is_some() => {
                ("optional", quote!(Option<PhysReg>))
            }
            kind::REGISTER => ("register", quote!(PhysReg)),
            kind::UNKNOWN if operand.reg_class().is_some() => ("skip", quote!(PhysReg)),
            kind::UNKNOWN => ("skip", quote!(i64)),
            _ => ("number", quote!(i64)),
        };
        declared.push(quote!(#name: #ty));
        steps.push(if method == "skip" {
            quote!(.skip())
        } else {
            let (method, slot) =
                (format_ident!("{method}"), format_ident!("S{}", slots.number(code)));
            quote!(.#method(&slots::#slot, #name))
        });
    }
    let hole = hole();
    printer.template(quote! {
        #[inline]
        pub const fn #hole(#(#declared),*) -> #hole {
            v1::Emitter::new(&super::TARGET, super::op::#hole, #hole) #(#steps)* .finish()
        }
    })
}

/// The expression of each different `EmitSlot`, and its number.
#[derive(Default)]
struct Slots {
    expressions: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Slots {
    fn number(&mut self, code: SlotCode<'_>) -> usize {
        *self.numbers.entry(expression(code)).or_insert_with_key(|expression| {
            self.expressions.push(expression.clone());
            self.expressions.len() - 1
        })
    }

    /// They get a module, since an instruction may have the name of any constant.
    fn write(&self, printer: &mut Printer<'_>) {
        let hole = hole();
        printer.blank_line();
        let tokens = quote! {
            mod slots {
                use super::v1::EmitSlot;
                #hole
            }
        };
        printer.around(tokens, |printer| {
            let constant = printer.template(quote! { pub const #hole: EmitSlot = #hole; });
            for (number, expression) in self.expressions.iter().enumerate() {
                printer.fill(&constant, &[Code(&format!("S{number}")), Code(expression)]);
            }
        });
    }
}

/// It holds nothing but numbers.
fn expression(code: SlotCode<'_>) -> String {
    let runs: Vec<_> =
        code.runs().map(|run| format!("({}, {:#x})", run.rotation, run.mask)).collect();
    let mut text = format!("EmitSlot::new(&[{}])", runs.join(", "));
    if code.has(slot::TIED) {
        text += ".tied()";
    }
    match code.row().kind {
        kind::REGISTER => {
            let (first, fields) = code.fields();
            let fields: Vec<i64> = fields.iter().map(|field| field.map_or(-1, i64::from)).collect();
            text += &format!(".registers({first}, &{fields:?})");
        }
        kind::VALUES => {
            text += &format!(".values(&{:?})", code.values().iter().collect::<Vec<_>>())
        }
        _ => {
            let row = code.formula();
            let (width, line, range) =
                (64 - row.spare_bits, [row.scale, row.bias], [row.min, row.max]);
            text += &format!(".formula({width}, {line:?}, {range:?}, {:#x})", row.missing);
            if code.excluded().len() > 0 {
                text += &format!(".excluding(&{:?})", code.excluded().iter().collect::<Vec<_>>());
            }
            if let Some((others, shift)) = row.other_sign() {
                // The sum fits 64 bits, so it comes out right even if the shift alone does not.
                text +=
                    &format!(".wrapping({:?}, {})", [others.start(), others.end()], shift as i64);
            }
        }
    }
    text
}
