//! `TARGET`, and the rows behind it.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::array;

use proc_macro2::Literal;
use quote::{format_ident, quote};

use super::{
    comments::code_span,
    layout::hole,
    printer::{Printer, WORDS_IN_A_LINE},
};
use crate::desc::{Target, v1::NamedTable};

/// A longer table is written as a byte string. Numbers are for people to read and compare, but
/// rustc takes a second for each 100,000 of them.
const MOST_NUMBERS: usize = 4096;
/// About how many bytes of the text a line holds.
const BYTES_IN_A_LINE: usize = 88;

pub(super) fn write(target: &Target, printer: &mut Printer<'_>) {
    let tables: Vec<_> = target.tables.each().filter(|table| table.words.len() > 0).collect();
    let constant = |method: &str| format_ident!("{}", method.to_uppercase());
    let (hole, attributes) = (hole(), super::item_attributes());

    printer.blank_line();
    printer.doc(&format!("The descriptors of {}.", code_span(target.name())));
    let tokens = quote! {
        #attributes
        pub static TARGET: __tdgen::Target = { #hole };
    };
    printer.around(tokens, |printer| {
        printer.items(quote! {
            use ::core::primitive::str;
            use ::core::primitive::u8;
            use __tdgen::__v1 as v1;
        });
        printer.around(quote! { const TEXT: &str = #hole; }, |printer| {
            text(&target.tables.text, printer);
        });
        for &NamedTable { method, columns, words } in &tables {
            if !columns.is_empty() {
                printer.comment(&columns.join(", "));
            }
            let name = constant(method);
            let width = if columns.is_empty() { WORDS_IN_A_LINE } else { columns.len() };
            if words.len() <= MOST_NUMBERS {
                let words: Vec<u32> = words.iter().collect();
                let tokens = quote! { const #name: &[[u8; 4]] = &v1::words([#hole]); };
                printer.around(tokens, |printer| printer.rows(&words, width));
            } else {
                let tokens = quote! { const #name: &[[u8; 4]] = v1::packed(#hole); };
                printer.around(tokens, |printer| bytes(words.bytes(), width, printer));
            }
        }
        let steps = tables.iter().map(|&NamedTable { method, .. }| {
            let (name, method) = (constant(method), format_ident!("{method}"));
            quote! { let __tables = __tables.#method(#name); }
        });
        printer.items(quote! {
            let __tables = v1::Tables::new(TEXT);
            #(#steps)*
            __tables.finish()
        });
    });
}

/// One byte string, with `width` words to a line.
fn bytes(bytes: &[u8], width: usize, printer: &mut Printer<'_>) {
    let digit = |nibble: u8| b"0123456789abcdef"[usize::from(nibble)];
    let escape = |byte: u8| match byte {
        0 => (*b"\\0  ", 2),
        _ => ([b'\\', b'x', digit(byte >> 4), digit(byte & 15)], 4),
    };
    // By byte, its escape and how long that is. Copying all four is quicker than choosing.
    let escapes: [([u8; 4], usize); 256] = array::from_fn(|byte| escape(byte as u8));
    // Each line comes with the end of the one before it.
    let mut line = format!("\\\n{}", printer.indentation()).into_bytes();
    let start = line.len();
    line.resize(start + 16 * width, 0);
    printer.start_line();
    printer.text += "b\"";
    for mut row in bytes.chunks(4 * width) {
        let (line, mut len) = (line.as_mut_slice(), start);
        while let [byte, after @ ..] = row {
            let (escape, own_len) = escapes[*byte as usize];
            [line[len], line[len + 1], line[len + 2], line[len + 3]] = escape;
            (len, row) = (len + own_len, after);
        }
        printer.text += str::from_utf8(&line[..len]).expect("escapes are ASCII");
        printer.flush_if_full();
    }
    printer.text.push('"');
    printer.end_line();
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
        if !push_plain(&mut printer.text, line) {
            // A literal has the right escapes, between quotes that are not wanted here.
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

/// Appends some text as a string literal has it, unless it needs an escape other than `\t`.
fn push_plain(literal: &mut String, text: &str) -> bool {
    let (start, mut done, mut rest) = (literal.len(), 0, text.as_bytes());
    while let [byte, after @ ..] = rest {
        rest = after;
        if *byte == b'\t' {
            let end = text.len() - rest.len();
            literal.extend([&text[done..end - 1], "\\t"]);
            done = end;
        } else if matches!(byte, ..b' ' | b'"' | b'\\' | 0x7f..) {
            literal.truncate(start);
            return false;
        }
    }
    *literal += &text[done..];
    true
}

#[cfg(test)]
mod tests {
    use super::{String, push_plain};

    #[test]
    fn only_tabs_are_escaped_in_plain_text() {
        let mut literal = String::from(">");
        assert!(push_plain(&mut literal, "\ta b\t\t~\t"));
        for other in ["a\t\"", "\t\\", "a\n", "\x7f", "\té"] {
            assert!(!push_plain(&mut literal, other), "{other:?}");
        }
        assert_eq!(literal, r">\ta b\t\t~\t");
    }
}
