//! `--print-records`.

use alloc::{format, vec::Vec};
use std::io;

use super::{MOST_SHARED, Printer};
#[cfg(feature = "cli")]
use super::{parallel::write_all, sorted_classes, sorted_defs};
#[cfg(feature = "cli")]
use crate::lang::store::ClassId;
use crate::{
    lang::{
        op::Op,
        store::{DefId, FieldDecl, Layout, Parents, Store, TypeId, ValueId},
    },
    util::hash::HashMap,
};

/// The text that many records share.
#[derive(Default)]
pub(super) struct Shared {
    headers: HashMap<Parents, Vec<u8>>,
    lines: HashMap<Layout, Vec<Line>>,
}

/// A field's line, short of its value.
struct Line {
    slot: usize,
    /// From the indentation to the `= `.
    start: Vec<u8>,
    /// Where it says `string`. That becomes `code` if the value is code, whichever was declared
    /// (code-literals.td).
    string_at: Option<usize>,
}

#[cfg(feature = "cli")]
pub(in crate::lang) fn print(store: &Store, out: &mut dyn io::Write) -> io::Result<()> {
    out.write_all(b"------------- Classes -----------------\n")?;
    write_all(store, &sorted_classes(store), out, &|printer, shared, &id| {
        printer.put("class ");
        class(printer, shared, id)
    })?;
    out.write_all(b"------------- Defs -----------------\n")?;
    write_all(store, &sorted_defs(store), out, &|printer, shared, &id| {
        printer.put("def ");
        def(printer, shared, id)
    })
}

/// A class, from its name on.
#[cfg(feature = "cli")]
fn class(printer: &mut Printer<'_>, shared: &mut Shared, class: ClassId) -> io::Result<()> {
    let store = printer.store;
    let class = store.class(class);
    printer.text(class.name);
    if !class.parameters.is_empty() {
        printer.each(["<", ", ", ">"], &class.parameters, |printer, parameter| {
            let is_code = parameter.ty == TypeId::STRING && store.op(parameter.default) == Op::Code;
            printer.put(if is_code { "code".into() } else { store.type_name(parameter.ty) });
            printer.put(" ");
            printer.text(parameter.name);
            printer.put(" = ");
            printer.value(parameter.default)
        })?;
    }
    body(printer, shared, class.body.parents, class.body.layout, &class.body.values)
}

/// A def, from its name on.
pub(super) fn def(printer: &mut Printer<'_>, shared: &mut Shared, def: DefId) -> io::Result<()> {
    let (fields, def) = (printer.store.fields_of(def), printer.store.def(def));
    printer.value(def.value)?;
    body(printer, shared, def.parents, fields.layout, printer.store.values_of(fields))
}

fn body(
    printer: &mut Printer<'_>,
    shared: &mut Shared,
    parents: Parents,
    layout: Layout,
    values: &[ValueId],
) -> io::Result<()> {
    if shared.headers.len() + shared.lines.len() > MOST_SHARED {
        *shared = Shared::default();
    }
    let store = printer.store;
    printer.put(shared.headers.entry(parents).or_insert_with(|| header(store, parents)));
    for line in shared.lines.entry(layout).or_insert_with(|| lines(store, layout)) {
        let value = values[line.slot];
        match line.string_at {
            Some(at) if store.op(value) == Op::Code => {
                printer.put(&line.start[..at]);
                printer.put("code");
                printer.put(&line.start[at + "string".len()..]);
            }
            _ => printer.put(&line.start),
        }
        printer.value(value)?;
        printer.put(";\n");
    }
    printer.put("}\n");
    Ok(())
}

/// The opening brace, and the comment that lists the ancestors.
fn header(store: &Store, parents: Parents) -> Vec<u8> {
    let mut header = Vec::from(if parents == Parents::NONE { " {" } else { " {\t//" });
    for class in store.lineage(parents) {
        header.push(b' ');
        header.extend(store.text_of(store.class(class).name));
    }
    header.push(b'\n');
    header
}

/// Fields declared with `field` come first (field-keyword.td).
fn lines(store: &Store, layout: Layout) -> Vec<Line> {
    let line = |(slot, field): (usize, &FieldDecl)| {
        let lead = if field.has_field_keyword { "  field " } else { "  " };
        let start = format!("{lead}{} {} = ", store.type_name(field.ty), store.str_of(field.name));
        let string_at = (field.ty == TypeId::STRING).then_some(lead.len());
        Line { slot, start: start.into_bytes(), string_at }
    };
    let fields = store.layouts.fields(layout).iter().enumerate();
    let with_keyword = fields.clone().filter(|(_, field)| field.has_field_keyword);
    with_keyword.chain(fields.filter(|(_, field)| !field.has_field_keyword)).map(line).collect()
}
