//! The modules `instr_field` and `reg_field`: a typed look-up for each of the author's own fields.

use alloc::{
    borrow::Cow,
    format,
    string::{String, ToString},
    vec::Vec,
};

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::{
    comments::code_span,
    layout::hole,
    names::{identifiers, token},
    printer::{Filling::Code, Printer, WORDS_IN_A_LINE},
};
use crate::util::{
    hash::HashMap,
    ids::{IdVec, table_ids},
};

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
    pub(crate) variants: IdVec<VariantId, String>,
    /// By opcode or register number.
    pub(crate) cells: Vec<Option<Cell>>,
}

/// One value of an exported field.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Cell {
    Bool(bool),
    Int(i128),
    Str(String),
    Variant(VariantId),
    Variants(Vec<VariantId>),
}

table_ids! {
    /// A variant of the enum of one exported field.
    pub(crate) struct VariantId;
    /// One of the distinct values of an exported field.
    struct CellId;
}

/// The identifier of each variant.
type Variants<'a> = IdVec<VariantId, Cow<'a, str>>;

pub(super) fn write(owner: Owner, exports: &[&Export], printer: &mut Printer<'_>) {
    if exports.is_empty() {
        return;
    }
    let (module, what) = match owner {
        Owner::Instruction => (quote!(instr_field), "instructions"),
        Owner::Register => (quote!(reg_field), "registers"),
    };
    let (hole, attributes) = (hole(), super::item_attributes());
    printer.blank_line();
    printer.doc(&format!("The exported fields of the {what}."));
    printer.around(quote! { #attributes pub mod #module { #hole } }, |printer| {
        let names = identifiers(exports.iter().map(|export| export.field.as_str()));
        for (export, name) in exports.iter().zip(&names) {
            let variants = identifiers(export.variants.iter().map(String::as_str)).into();
            let name = token(name);
            if matches!(export.kind, FieldType::Enum | FieldType::EnumList) {
                enumeration(export, &name, &variants, printer);
            }
            look_up(export, &name, &variants, printer);
        }
    });
}

fn enumeration(export: &Export, name: &Ident, variants: &Variants<'_>, printer: &mut Printer<'_>) {
    let hole = hole();
    printer.blank_line();
    printer.doc(&format!("The values of {}.", code_span(&export.field)));
    let tokens = quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum #name { #hole }
    };
    printer.around(tokens, |printer| {
        let variant = printer.template(quote! {
            /// The def $.
            #hole,
        });
        for (def, identifier) in export.variants.iter().zip(variants) {
            printer.fill(&variant, &[Code(&code_span(def)), Code(identifier)]);
        }
    });
}

/// A function over the distinct values, and each item's position among them. Types are spelt in
/// full, since an enum beside it may be called `Option` or `str`.
fn look_up(export: &Export, name: &Ident, variants: &Variants<'_>, printer: &mut Printer<'_>) {
    let mut values: IdVec<CellId, Option<&Cell>> = IdVec::default();
    let mut known = HashMap::default();
    let mut positions = Vec::with_capacity(export.cells.len());
    for cell in export.cells.iter().map(Option::as_ref) {
        let CellId(position) = *known.entry(cell).or_insert_with(|| values.push(cell));
        positions.push(position);
    }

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
        let tokens = quote! { const VALUES: &[::core::option::Option<#kind>] = &[#hole]; };
        printer.around(tokens, |printer| {
            let line = printer.template(quote!(::core::option::Option::#hole,));
            for value in values {
                let code = match value {
                    Some(cell) => format!("Some({})", expression(cell, name, variants)),
                    None => "None".into(),
                };
                printer.fill(&line, &[Code(&code)]);
            }
        });
        let tokens = quote! { const POSITIONS: &[::core::primitive::u32] = &[#hole]; };
        printer.around(tokens, |printer| printer.rows(&positions, WORDS_IN_A_LINE));
        printer.items(quote! { VALUES[POSITIONS[id.index()] as ::core::primitive::usize] });
    });
}

fn rust_type(kind: FieldType, name: &Ident) -> TokenStream {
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

/// A value as a Rust expression.
fn expression(cell: &Cell, name: &Ident, variants: &Variants<'_>) -> String {
    let variant = |&id: &VariantId| format!("self::{name}::{}", variants[id]);
    match cell {
        Cell::Bool(value) => value.to_string(),
        Cell::Int(value) => Literal::i128_unsuffixed(*value).to_string(),
        Cell::Str(text) => Literal::string(text).to_string(),
        Cell::Variant(id) => variant(id),
        Cell::Variants(list) => {
            format!("&[{}]", list.iter().map(variant).collect::<Vec<_>>().join(", "))
        }
    }
}
