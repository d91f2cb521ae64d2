//! `--print-records`.

use alloc::{format, vec::Vec};
use std::io;

use super::{parallel::write_all, sorted_by_name, sorted_defs, value::Printer};
use crate::{
    lang::{
        Limits,
        op::Op,
        store::{ClassId, DefId, Layout, Parents, Store, TypeId, ValueId},
    },
    util::{hash::HashMap, numbers::sort_by},
};

/// The text that many records share.
#[derive(Default)]
struct Shared {
    headers: HashMap<Parents, Vec<u8>>,
    lines: HashMap<Layout, Vec<Line>>,
}

struct Line {
    slot: usize,
    /// From the indentation to the `= `.
    start: Vec<u8>,
    /// Where it says `string`, which a code value changes.
    string_at: Option<usize>,
}

pub(in crate::lang) fn print(
    store: &Store,
    limits: &Limits,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    let classes = sorted_by_name(store, (0..store.classes.len() as u32).map(ClassId), |class| {
        store.class(class).name
    });
    out.write_all(b"------------- Classes -----------------\n")?;
    write_all(store, limits, &classes, out, |printer, shared, &class| {
        self::class(printer, shared, class)
    })?;
    out.write_all(b"------------- Defs -----------------\n")?;
    write_all(store, limits, &sorted_defs(store), out, |printer, shared, &def| {
        printer.put("def ");
        shared_def(printer, shared, def)
    })
}

fn class(printer: &mut Printer<'_>, shared: &mut Shared, class: ClassId) -> io::Result<()> {
    let store = printer.store;
    let class = store.class(class);
    printer.put("class ");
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

pub(super) fn def(printer: &mut Printer<'_>, def: DefId) -> io::Result<()> {
    shared_def(printer, &mut Shared::default(), def)
}

fn shared_def(printer: &mut Printer<'_>, shared: &mut Shared, def: DefId) -> io::Result<()> {
    let def = printer.store.def(def);
    printer.unquoted(def.name)?;
    body(printer, shared, def.parents, def.layout, printer.store.values_of(def))
}

fn body(
    printer: &mut Printer<'_>,
    shared: &mut Shared,
    parents: Parents,
    layout: Layout,
    values: &[ValueId],
) -> io::Result<()> {
    const MOST_SHARED: usize = 2048;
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

fn header(store: &Store, parents: Parents) -> Vec<u8> {
    let mut header = Vec::from(if parents == Parents::default() { " {" } else { " {\t//" });
    for class in store.lineage(parents) {
        header.push(b' ');
        header.extend(store.text_of(store.class(class).name));
    }
    header.push(b'\n');
    header
}

/// Fields declared with `field` come first.
fn lines(store: &Store, layout: Layout) -> Vec<Line> {
    let mut fields: Vec<_> = store.layouts.fields(layout).iter().enumerate().collect();
    sort_by(&mut fields, &|(_, field)| u32::from(!field.is_loose));
    let line = |(slot, field): (usize, &crate::lang::store::FieldDecl)| {
        let lead = if field.is_loose { "  field " } else { "  " };
        let start = format!("{lead}{} {} = ", store.type_name(field.ty), store.str_of(field.name));
        Line {
            slot,
            start: start.into_bytes(),
            string_at: (field.ty == TypeId::STRING).then_some(lead.len()),
        }
    };
    fields.into_iter().map(line).collect()
}
