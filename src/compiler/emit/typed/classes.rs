//! The module `typed::class`: a type for each register class.

use alloc::{borrow::Cow, format};

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{identifiers_beside, types::Types};
use crate::{
    compiler::emit::{
        comments::code_span,
        layout::hole,
        names::{identifiers, token},
        printer::{Filling::Code, Printer},
    },
    desc::{RegClassDesc, Target},
};

pub(super) fn write(target: &Target, types: &Types<'_>, printer: &mut Printer<'_>) {
    let hole = hole();
    printer.blank_line();
    let tokens = quote! {
        /// A type for each register class. It holds a member, or a virtual register of the class.
        pub mod class {
            use super::__tdgen;
            use super::v1;
            #hole
        }
    };
    printer.around(tokens, |printer| {
        // A constant shares a namespace with the type's functions.
        let regs = identifiers_beside(&["new", "virt"], target.regs().map(|reg| reg.name()));
        let ids = identifiers(target.classes().map(RegClassDesc::name));
        for (class, name) in types.classes.entries() {
            let Some(name) = name else { continue };
            let (class, name) = (target.class(class), token(name));
            declare(target, class, &name, &regs, printer);
            printer.items(implementations(&name, &token(&ids[class.id().index()])));
            let has_or_frame = types.has_or_frame(class.id());
            for narrower in class.sub_classes().filter_map(|it| types.classes[it].as_ref()) {
                printer.items(conversions(&token(narrower), &name, has_or_frame));
            }
        }
    });
}

fn declare(
    target: &Target,
    class: RegClassDesc<'_>,
    name: &Ident,
    regs: &[Cow<'_, str>],
    printer: &mut Printer<'_>,
) {
    let hole = hole();
    printer.blank_line();
    printer.doc(&format!("A register of {}.", code_span(class.name())));
    let tokens = quote! {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct #name { reg: __tdgen::Reg, }
        impl #name {
            /// A physical register, if it is a member.
            #[inline]
            pub fn new(reg: __tdgen::PhysReg) -> ::core::option::Option<Self> {
                __tdgen::TypedReg::new(reg)
            }
            /// A virtual register, whose class is taken on trust. The verifier checks it.
            #[inline]
            pub const fn virt(reg: __tdgen::VirtReg) -> Self {
                Self { reg: __tdgen::Reg::Virt(reg), }
            }
            #hole
        }
    };
    printer.around(tokens, |printer| {
        let constant = printer.template(quote! {
            /// The register $.
            pub const #hole: Self = #hole;
        });
        for reg in class.members() {
            // Registers are numbered from 1.
            let (doc, name) = (code_span(target.reg(reg).name()), &regs[reg.index() - 1]);
            let value = format!("Self {{ reg: __tdgen::Reg::Phys(v1::reg({})) }}", reg.index());
            printer.fill(&constant, &[Code(&doc), Code(name), Code(&value)]);
        }
    });
}

fn implementations(name: &Ident, id: &Ident) -> TokenStream {
    quote! {
        impl __tdgen::TypedReg for #name {
            const CLASS: __tdgen::RegClass = super::super::class::#id;
            #[inline]
            fn new(reg: __tdgen::PhysReg) -> ::core::option::Option<Self> {
                let is_member = super::super::TARGET.class(super::super::class::#id).contains(reg);
                let typed = Self { reg: __tdgen::Reg::Phys(reg), };
                is_member.then_some(typed)
            }
            #[inline]
            fn virt(reg: __tdgen::VirtReg) -> Self { Self::virt(reg) }
        }
        impl ::core::convert::From<#name> for __tdgen::Reg {
            #[inline]
            fn from(typed: #name) -> Self { typed.reg }
        }
        impl ::core::convert::From<#name> for __tdgen::Operand {
            #[inline]
            fn from(typed: #name) -> Self { Self::reg(typed.reg) }
        }
        impl ::core::fmt::Debug for #name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                v1::write_reg(&super::super::TARGET, self.reg, f)
            }
        }
    }
}

fn conversions(narrower: &Ident, wider: &Ident, has_or_frame: bool) -> TokenStream {
    let mut tokens = quote! {
        impl ::core::convert::From<#narrower> for #wider {
            #[inline]
            fn from(typed: #narrower) -> Self { Self { reg: typed.reg, } }
        }
    };
    if has_or_frame {
        tokens.extend(quote! {
            impl ::core::convert::From<#narrower> for __tdgen::OrFrame<#wider> {
                #[inline]
                fn from(typed: #narrower) -> Self { Self::Value(::core::convert::From::from(typed)) }
            }
        });
    }
    tokens
}
