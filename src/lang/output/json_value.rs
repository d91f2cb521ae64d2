//! One value in `--dump-json`.

use alloc::{format, string::String, vec::Vec};
use std::io;

use super::printer::{Next, Printer, plain_bits};
use crate::lang::{
    op::Op,
    store::{DagParts, ValueId},
};

#[inline]
pub(super) fn value(printer: &mut Printer<'_>, id: ValueId) -> io::Result<()> {
    match part(printer, id)? {
        Next::Child(compound) => printer.walk(compound, advance),
        _ => printer.flush_if_full(),
    }
}

/// Writes a value at once, unless it has parts to walk.
#[inline(always)]
fn part(printer: &mut Printer<'_>, id: ValueId) -> io::Result<Next> {
    match id {
        ValueId::UNSET | ValueId::ZERO_BIT | ValueId::ONE_BIT => {
            plain_bit(printer, id);
            Ok(Next::Sibling)
        }
        _ => other_part(printer, id),
    }
}

#[inline(always)]
fn plain_bit(printer: &mut Printer<'_>, bit: ValueId) {
    match bit {
        ValueId::ZERO_BIT => printer.put("0"),
        ValueId::ONE_BIT => printer.put("1"),
        _ => printer.put("null"),
    }
}

fn other_part(printer: &mut Printer<'_>, id: ValueId) -> io::Result<Next> {
    let store = printer.store;
    let node = store.node(id);
    match node.op {
        Op::Int => printer.number(node.number())?,
        Op::Str | Op::Code => string(printer, id),
        Op::List | Op::Dag => return Ok(Next::Child(id)),
        // Lowest bit first, unlike the text.
        Op::Bits => {
            let Some(bits) = plain_bits(store, id) else { return Ok(Next::Child(id)) };
            printer.each(["[", ",", "]"], bits, |printer, &bit| {
                plain_bit(printer, bit);
                Ok(())
            })?;
        }
        Op::Def => {
            let name = store.def(node.def_id()).name;
            printer.put("{\"def\":");
            string(printer, name);
            printer.put(",\"kind\":\"def\",\"printable\":");
            string(printer, name);
            printer.put("}");
        }
        _ => unresolved(printer, id)?,
    }
    Ok(Next::Sibling)
}

/// Writes a list, `bits` or a dag as far as its part at `index`.
#[inline(always)]
fn advance(printer: &mut Printer<'_>, id: ValueId, index: usize) -> io::Result<Next> {
    let store = printer.store;
    let node = store.node(id);
    if let Some(dag) = store.as_dag(id) {
        advance_dag(printer, id, dag, index)
    } else if printer.punctuate(["[", ",", "]"], index, node.len()) {
        part(printer, store.operand(node, index))
    } else {
        Ok(Next::Parent)
    }
}

/// The parts are the arguments, each in a pair with its name, and then the operator.
fn advance_dag(
    printer: &mut Printer<'_>,
    id: ValueId,
    dag: DagParts<'_>,
    index: usize,
) -> io::Result<Next> {
    let count = dag.arguments.len();
    if index > count {
        printable(printer, id)?;
        printer.put("}");
        return Ok(Next::Parent);
    }
    if index > 0 {
        printer.put(",");
        match dag.names[index - 1] {
            ValueId::UNSET => printer.put("null"),
            name => string(printer, name),
        }
        printer.put("]");
    }
    if printer.punctuate(["{\"args\":[", ",", "],\"kind\":\"dag\","], index, count) {
        printer.put("[");
        return part(printer, dag.arguments[index]);
    }
    if dag.name != ValueId::UNSET {
        printer.put("\"name\":");
        string(printer, dag.name);
        printer.put(",");
    }
    printer.put("\"operator\":");
    part(printer, dag.operator)
}

/// A variable, a bit of one, or any other expression.
fn unresolved(printer: &mut Printer<'_>, id: ValueId) -> io::Result<()> {
    let store = printer.store;
    let (whole, place) = store.as_bit_of(id).unzip();
    let variable = store.as_variable(whole.unwrap_or(id));
    match (variable, place) {
        (Some(_), None) => printer.put("{\"kind\":\"var\""),
        (Some(_), Some(place)) => {
            printer.put("{\"index\":");
            printer.number(place.into())?;
            printer.put(",\"kind\":\"varbit\"");
        }
        (None, _) => printer.put("{\"kind\":\"complex\""),
    }
    printable(printer, id)?;
    if let Some(name) = variable {
        printer.put(",\"var\":");
        string(printer, name);
    }
    printer.put("}");
    Ok(())
}

/// The member that holds a value's text, which is escaped piece by piece as it is made.
fn printable(printer: &mut Printer<'_>, id: ValueId) -> io::Result<()> {
    const PIECE_BYTES: usize = 64 << 10;
    let store = printer.store;
    printer.put(",\"printable\":\"");
    let mut escape_piece = |piece: &mut Vec<u8>| {
        escape(&mut printer.out, piece);
        piece.clear();
        printer.flush_if_full()
    };
    let mut inner = Printer::new(store, PIECE_BYTES, &mut escape_piece);
    // Most texts then need one allocation.
    inner.out.reserve(128);
    inner.value(id)?;
    inner.flush()?;
    printer.put("\"");
    Ok(())
}

pub(super) fn string(printer: &mut Printer<'_>, id: ValueId) {
    quote(&mut printer.out, printer.store.as_text(id).unwrap_or_default());
}

pub(super) fn quote(out: &mut Vec<u8>, text: &[u8]) {
    out.push(b'"');
    escape(out, text);
    out.push(b'"');
}

/// As llvm-tblgen escapes, which has no `\b` or `\f`. What is not UTF-8 becomes U+FFFD.
fn escape(out: &mut Vec<u8>, text: &[u8]) {
    // With no early exit, the search is vectorised.
    let is_special = |&byte: &u8| !(0x20..0x80).contains(&byte) | (byte == b'"') | (byte == b'\\');
    if !text.iter().fold(false, |any, byte| any | is_special(byte)) {
        return out.extend_from_slice(text);
    }
    for byte in String::from_utf8_lossy(text).bytes() {
        match byte {
            b'"' | b'\\' => out.extend([b'\\', byte]),
            b'\t' => out.extend(b"\\t"),
            b'\n' => out.extend(b"\\n"),
            b'\r' => out.extend(b"\\r"),
            ..0x20 => out.extend(format!("\\u{byte:04x}").bytes()),
            _ => out.push(byte),
        }
    }
}
