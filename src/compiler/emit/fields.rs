//! The modules `instr_field` and `reg_field`: a typed look-up for each of the author's own fields.

use alloc::{
    borrow::Cow,
    format,
    string::{String, ToString},
    vec::Vec,
};

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::names::identifiers;
use super::printer::{Filling::Code, Printer, WORDS_IN_A_LINE, code_span, hole};
use crate::util::hash::HashMap;

/// The Rust type that an exported field gets, and so the TableGen values that it accepts.
///
/// An integer type takes an `int`, a `bit` or `bits` whose value fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldType {
    /// `bool`, from a `bit`.
    Bool,
    /// `u8`.
    U8,
    /// `u16`.
    U16,
    /// `u32`.
    U32,
    /// `u64`.
    U64,
    /// `i32`.
    I32,
    /// `i64`.
    I64,
    /// `&'static str`, from a `string` or `code`.
    Str,
    /// An enum with the field's name and a variant for each def of the field's class.
    Enum,
    /// A slice of such an enum, from a `list` of defs.
    EnumList,
}

/// Whose field is exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Instruction,
    Register,
}

/// One field of every instruction or register.
pub(crate) struct Export {
    pub(crate) owner: Owner,
    pub(crate) field: String,
    pub(crate) kind: FieldType,
    /// The names of the enum's variants.
    pub(crate) variants: Vec<String>,
    /// By opcode or register number.
    pub(crate) cells: Vec<Option<Cell>>,
}

/// One value of an exported field.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Cell {
    Bool(bool),
    Int(i128),
    Str(String),
    /// A position in [`Export::variants`].
    Variant(usize),
    Variants(Vec<usize>),
}

pub(super) fn write(owner: Owner, exports: &[&Export], printer: &mut Printer<'_>) {
    if exports.is_empty() {
        return;
    }
    let (module, what) = match owner {
        Owner::Instruction => (quote!(instr_field), "instructions"),
        Owner::Register => (quote!(reg_field), "registers"),
    };
    let (hole, quiet) = (hole(), super::quiet());
    printer.blank_line();
    printer.doc(&format!("The exported fields of the {what}."));
    printer.around(quote! { #quiet pub mod #module { #hole } }, |printer| {
        let names = identifiers(exports.iter().map(|export| export.field.as_str()));
        for (export, name) in exports.iter().zip(&names) {
            let variants = identifiers(export.variants.iter().map(String::as_str));
            let name: TokenStream = name.parse().unwrap_or_default();
            if matches!(export.kind, FieldType::Enum | FieldType::EnumList) {
                enumeration(export, &name, &variants, printer);
            }
            look_up(export, &name, &variants, printer);
        }
    });
}

fn enumeration(
    export: &Export,
    name: &TokenStream,
    variants: &[Cow<'_, str>],
    printer: &mut Printer<'_>,
) {
    let hole = hole();
    printer.blank_line();
    printer.doc(&format!("The values of {}.", code_span(&export.field)));
    let tokens = quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum #name { #hole }
    };
    printer.around(tokens, |printer| {
        let variant = printer.template(quote! {
            /// The def __hole.
            #hole,
        });
        for (def, identifier) in export.variants.iter().zip(variants) {
            printer.fill(&variant, &[Code(&code_span(def)), Code(identifier)]);
        }
    });
}

/// A function over the distinct values, and each item's position among them. Types are spelt in
/// full, since an enum beside it may be called `Option` or `str`.
fn look_up(
    export: &Export,
    name: &TokenStream,
    variants: &[Cow<'_, str>],
    printer: &mut Printer<'_>,
) {
    let mut values: Vec<Option<&Cell>> = Vec::new();
    let mut known = HashMap::default();
    let position = |cell| {
        *known.entry(cell).or_insert_with(|| {
            values.push(cell);
            values.len() as u32 - 1
        })
    };
    let positions: Vec<u32> = export.cells.iter().map(Option::as_ref).map(position).collect();

    let id = match export.owner {
        Owner::Instruction => quote!(super::__tdgen::Opcode),
        Owner::Register => quote!(super::__tdgen::PhysReg),
    };
    let (hole, kind) = (hole(), rust_type(export.kind, name));
    printer.blank_line();
    printer.doc(&format!("The field {}, where it is set.", code_span(&export.field)));
    let tokens = quote! {
        #[must_use]
        pub const fn #name(id: #id) -> ::core::option::Option<#kind> { #hole }
    };
    printer.around(tokens, |printer| {
        printer.around(
            quote! { const VALUES: &[::core::option::Option<#kind>] = &[#hole]; },
            |printer| {
                let line = printer.template(quote!(::core::option::Option::#hole,));
                for value in values {
                    let code = value
                        .map_or("None".into(), |it| format!("Some({})", code(it, name, variants)));
                    printer.fill(&line, &[Code(&code)]);
                }
            },
        );
        let tokens = quote! { const POSITIONS: &[::core::primitive::u32] = &[#hole]; };
        printer.around(tokens, |printer| printer.rows(&positions, WORDS_IN_A_LINE));
        printer.items(quote! { VALUES[POSITIONS[id.index()] as ::core::primitive::usize] });
    });
}

fn rust_type(kind: FieldType, name: &TokenStream) -> TokenStream {
    match kind {
        FieldType::Bool => quote!(::core::primitive::bool),
        FieldType::U8 => quote!(::core::primitive::u8),
        FieldType::U16 => quote!(::core::primitive::u16),
        FieldType::U32 => quote!(::core::primitive::u32),
        FieldType::U64 => quote!(::core::primitive::u64),
        FieldType::I32 => quote!(::core::primitive::i32),
        FieldType::I64 => quote!(::core::primitive::i64),
        FieldType::Str => quote!(&'static ::core::primitive::str),
        FieldType::Enum => quote!(self::#name),
        FieldType::EnumList => quote!(&'static [self::#name]),
    }
}

fn code(cell: &Cell, name: &TokenStream, variants: &[Cow<'_, str>]) -> String {
    let variant = |&at: &usize| format!("self::{name}::{}", variants[at]);
    match cell {
        Cell::Bool(value) => value.to_string(),
        Cell::Int(value) => Literal::i128_unsuffixed(*value).to_string(),
        Cell::Str(text) => Literal::string(text).to_string(),
        Cell::Variant(at) => variant(at),
        Cell::Variants(list) => {
            format!("&[{}]", list.iter().map(variant).collect::<Vec<_>>().join(", "))
        }
    }
}
