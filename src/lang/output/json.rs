//! `--dump-json`. Every object has its keys in byte order, and there is no white space.

use alloc::{format, string::String, vec, vec::Vec};
use std::io;

use super::{parallel::write_all, sorted_by_name, sorted_defs, value::Printer};
use crate::{
    diag::Sources,
    lang::{
        Limits,
        op::Op,
        store::{ClassId, DefId, Layout, Parents, Site, Store, ValueId},
    },
    util::hash::HashMap,
};

/// A key of the outermost object.
#[derive(Clone, Copy)]
enum Member {
    Def(DefId),
    Instances,
    Version,
}

const INSTANCES: &str = "!instanceof";
const VERSION: &str = "!tablegen_json_version";

/// A layout's `!fields`, and the slot and key of each field.
type Keys = (Vec<u8>, Vec<(usize, Vec<u8>)>);

/// The text that many records share.
#[derive(Default)]
struct Shared {
    ancestors: HashMap<Parents, Vec<u8>>,
    keys: HashMap<Layout, Keys>,
    /// By a file's first offset, the offset of each of its line breaks.
    line_breaks: HashMap<u32, Vec<u32>>,
}

pub(in crate::lang) fn dump_json(
    store: &Store,
    sources: &Sources,
    limits: &Limits,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    let defs = sorted_defs(store);
    let key = |member: &Member| match *member {
        Member::Def(def) => store.text_of(store.def(def).name),
        Member::Instances => INSTANCES.as_bytes(),
        Member::Version => VERSION.as_bytes(),
    };
    let mut members: Vec<Member> = defs.iter().copied().map(Member::Def).collect();
    // A def replaces the version if it has that name, and is replaced by the instances.
    for extra in [Member::Instances, Member::Version] {
        match members.binary_search_by_key(&key(&extra), key) {
            Err(at) => members.insert(at, extra),
            Ok(at) if matches!(extra, Member::Instances) => members[at] = extra,
            Ok(_) => {}
        }
    }
    let first = key(&members[0]);
    write_all(store, limits, &members, out, |printer, shared, member| {
        printer.put(if key(member) == first { "{" } else { "," });
        quote(&mut printer.out, key(member));
        printer.put(":");
        match *member {
            Member::Def(def) => return record(printer, shared, sources, def),
            Member::Instances => return instances(printer, &defs),
            Member::Version => printer.put("1"),
        }
        Ok(())
    })?;
    out.write_all(b"}\n")
}

fn instances(printer: &mut Printer<'_>, defs: &[DefId]) -> io::Result<()> {
    let store = printer.store;
    let mut lineages = vec![None; store.parent_lists()];
    let mut members = vec![Vec::new(); store.classes.len()];
    for def in defs.iter().map(|&def| store.def(def)) {
        for class in
            lineages[def.parents.0 as usize].get_or_insert_with(|| store.lineage(def.parents))
        {
            members[class.0 as usize].push(def.name);
        }
    }
    let classes = sorted_by_name(store, (0..store.classes.len() as u32).map(ClassId), |class| {
        store.class(class).name
    });
    printer.each(["{", ",", "}"], classes, |printer, class| {
        string(printer, store.class(class).name);
        printer.each([":[", ",", "]"], &members[class.0 as usize], |printer, &name| {
            string(printer, name);
            printer.spill_if_full()
        })
    })
}

fn record(
    printer: &mut Printer<'_>,
    shared: &mut Shared,
    sources: &Sources,
    def: DefId,
) -> io::Result<()> {
    const MOST_SHARED: usize = 2048;
    if shared.ancestors.len() + shared.keys.len() > MOST_SHARED {
        (shared.ancestors, shared.keys) = Default::default();
    }
    let store = printer.store;
    let def = store.def(def);
    let (loose, keys) = shared.keys.entry(def.layout).or_insert_with(|| {
        let fields = store.layouts.fields(def.layout);
        let loose =
            names(store, fields.iter().filter(|field| field.is_loose).map(|field| field.name));
        let key =
            |slot: usize| (slot, format!(",\"{}\":", store.str_of(fields[slot].name)).into_bytes());
        (
            loose,
            sorted_by_name(store, 0..fields.len(), |slot| fields[slot].name)
                .into_iter()
                .map(key)
                .collect(),
        )
    });
    printer.put(if def.is_anonymous {
        "{\"!anonymous\":true,\"!fields\":"
    } else {
        "{\"!anonymous\":false,\"!fields\":"
    });
    printer.put(loose);
    let path = store.history.path(def.origin);
    let listed = path.iter().filter(|(_, is_listed)| *is_listed);
    printer.each([",\"!locs\":[", ",", "],\"!name\":"], listed, |printer, &(site, _)| {
        let place = place(sources, &mut shared.line_breaks, store.history.site(site));
        quote(&mut printer.out, place.as_bytes());
        Ok(())
    })?;
    string(printer, def.name);
    printer.put(",\"!superclasses\":");
    printer.put(shared.ancestors.entry(def.parents).or_insert_with(|| {
        names(store, store.lineage(def.parents).into_iter().map(|class| store.class(class).name))
    }));
    let values = store.values_of(def);
    for (slot, key) in keys {
        printer.put(key);
        value(printer, values[*slot])?;
    }
    printer.put("}");
    Ok(())
}

/// `FILE:LINE`, without the folder. A name that is no identifier has its keyword's line.
fn place(sources: &Sources, line_breaks: &mut HashMap<u32, Vec<u32>>, site: &Site) -> String {
    let is_word = sources
        .text(site.focus)
        .first()
        .is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
    let span = if is_word { site.focus } else { site.span };
    let Some(file) = sources.file(span) else { return String::new() };
    let breaks = line_breaks.entry(file.base).or_insert_with(|| {
        (file.base..)
            .zip(&file.text)
            .filter(|(_, byte)| **byte == b'\n')
            .map(|(offset, _)| offset)
            .collect()
    });
    let name = file.name.rsplit(['/', '\\']).next().unwrap_or_default();
    format!("{name}:{}", breaks.partition_point(|&offset| offset < span.start) + 1)
}

/// An array of identifiers.
fn names(store: &Store, names: impl Iterator<Item = ValueId>) -> Vec<u8> {
    let quoted: Vec<String> = names.map(|name| format!("\"{}\"", store.str_of(name))).collect();
    format!("[{}]", quoted.join(",")).into_bytes()
}

#[inline]
fn value(printer: &mut Printer<'_>, id: ValueId) -> io::Result<()> {
    match id {
        ValueId::UNSET => printer.put("null"),
        ValueId::ZERO_BIT => printer.put("0"),
        ValueId::ONE_BIT => printer.put("1"),
        _ => return other(printer, id),
    }
    Ok(())
}

fn other(printer: &mut Printer<'_>, id: ValueId) -> io::Result<()> {
    printer.spill_if_full()?;
    let store = printer.store;
    let node = store.node(id);
    match node.op {
        Op::Int => printer.number(node.number()),
        Op::Str | Op::Code => string(printer, id),
        Op::Bits | Op::List => {
            printer.each(["[", ",", "]"], store.operands_of(id).iter().copied(), value)?
        }
        Op::Def => {
            let name = store.defs[node.start as usize].name;
            printer.put("{\"def\":");
            string(printer, name);
            printer.put(",\"kind\":\"def\",\"printable\":");
            string(printer, name);
            printer.put("}");
        }
        _ => object(printer, id)?,
    }
    Ok(())
}

fn object(printer: &mut Printer<'_>, id: ValueId) -> io::Result<()> {
    let store = printer.store;
    let mut variable = store.as_variable(id);
    if let Some(dag) = store.as_dag(id) {
        printer.each(
            ["{\"args\":[", ",", "],\"kind\":\"dag\","],
            dag.arguments.iter().zip(dag.names),
            |printer, (&argument, &name)| printer.each(["[", ",", "]"], [argument, name], value),
        )?;
        if dag.name != ValueId::UNSET {
            printer.put("\"name\":");
            string(printer, dag.name);
            printer.put(",");
        }
        printer.put("\"operator\":");
        value(printer, dag.operator)?;
    } else if variable.is_some() {
        printer.put("{\"kind\":\"var\"");
    } else if store.op(id) == Op::BitOf && store.op(store.operands_of(id)[0]) == Op::Var {
        variable = store.as_variable(store.operands_of(id)[0]);
        printer.put("{\"index\":");
        printer.value(store.operands_of(id)[1])?;
        printer.put(",\"kind\":\"varbit\"");
    } else {
        printer.put("{\"kind\":\"complex\"");
    }
    printer.put(",\"printable\":");
    printable(printer, id)?;
    if let Some(name) = variable {
        printer.put(",\"var\":");
        string(printer, name);
    }
    printer.put("}");
    Ok(())
}

/// The text of a value, as a string.
fn printable(printer: &mut Printer<'_>, id: ValueId) -> io::Result<()> {
    let store = printer.store;
    printer.put("\"");
    let mut escape_and_spill = |piece: &mut Vec<u8>| {
        escape(&mut printer.out, piece);
        piece.clear();
        printer.spill_if_full()
    };
    let mut inner = Printer::new(store, 1 << 16, usize::MAX, &mut escape_and_spill);
    inner.out.reserve(128);
    inner.value(id)?;
    inner.spill()?;
    printer.put("\"");
    Ok(())
}

fn string(printer: &mut Printer<'_>, id: ValueId) {
    quote(&mut printer.out, printer.store.as_text(id).unwrap_or_default());
}

fn quote(out: &mut Vec<u8>, text: &[u8]) {
    out.push(b'"');
    escape(out, text);
    out.push(b'"');
}

fn escape(out: &mut Vec<u8>, text: &[u8]) {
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
