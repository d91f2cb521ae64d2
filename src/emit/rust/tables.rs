//! `TARGET`, and the rows behind it.

use alloc::{format, string::ToString};

use proc_macro2::Literal;
use quote::{format_ident, quote};

use super::printer::{Printer, WORDS_IN_A_LINE, code_span, hole};
use crate::desc::Target;

/// About how many bytes of the text a line holds.
const BYTES_IN_A_LINE: usize = 88;

pub(super) fn write(target: &Target, printer: &mut Printer<'_>) {
    let mut tables = target.tables.each();
    tables.retain(|(_, _, words)| !words.is_empty());
    let constant = |method: &str| format_ident!("{}", method.to_uppercase());
    let (hole, quiet) = (hole(), super::quiet());

    printer.blank_line();
    printer.doc(&format!("The descriptors of {}.", code_span(target.name())));
    let tokens = quote! {
        #quiet
        pub static TARGET: __tdgen::Target = { #hole };
    };
    printer.around(tokens, |printer| {
        printer.around(quote! { const TEXT: &str = #hole; }, |printer| {
            text(&target.tables.text, printer);
        });
        for &(method, columns, words) in &tables {
            if !columns.is_empty() {
                printer.comment(&columns.join(", "));
            }
            let name = constant(method);
            let width = if columns.is_empty() { WORDS_IN_A_LINE } else { columns.len() };
            printer.around(quote! { const #name: &[u32] = &[#hole]; }, |printer| {
                printer.rows(words, width);
            });
        }
        let steps = tables.iter().map(|&(method, ..)| {
            let (name, method) = (constant(method), format_ident!("{method}"));
            quote! { let __tables = __tables.#method(#name); }
        });
        printer.items(quote! {
            let __tables = __tdgen::__v1::Tables::new(TEXT);
            #(#steps)*
            __tables.finish()
        });
    });
}

/// One string literal over many lines, each ended by a backslash.
fn text(mut text: &str, printer: &mut Printer<'_>) {
    printer.start_line();
    printer.text += "\"\\";
    printer.end_line();
    while !text.is_empty() {
        let end = (BYTES_IN_A_LINE..text.len()).find(|&at| text.is_char_boundary(at));
        let (mut line, rest) = text.split_at(end.unwrap_or(text.len()));
        printer.start_line();
        // Rust skips the blanks that follow such a backslash.
        if let Some(blank) = line.chars().next().filter(|c| c.is_whitespace()) {
            printer.text.extend(blank.escape_unicode());
            line = &line[blank.len_utf8()..];
        }
        if line.bytes().all(|byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\')) {
            printer.text += line;
        } else {
            let literal = Literal::string(line).to_string();
            printer.text += &literal[1..literal.len() - 1];
        }
        printer.text.push('\\');
        printer.end_line();
        text = rest;
    }
    printer.start_line();
    printer.text.push('"');
    printer.end_line();
}
