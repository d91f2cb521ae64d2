//! `--dump-json`. Every object has its keys in byte order, and there is no white space.

use alloc::{format, string::String, vec::Vec};
use std::io;

use super::{
    MOST_SHARED, Printer,
    json_value::{quote, string, value},
    parallel::write_all,
    sorted_by_name, sorted_classes, sorted_defs,
};
use crate::{
    diag::Sources,
    lang::store::{ClassId, DefId, Layout, Parents, Site, Store, ValueId},
    util::{hash::HashMap, ids::IdVec},
};

/// A key of the outermost object.
#[derive(Clone, Copy)]
enum Member {
    Def(DefId),
    Instances,
    Version,
}

/// The text that many records share.
#[derive(Default)]
struct Shared {
    superclasses: HashMap<Parents, Vec<u8>>,
    keys: HashMap<Layout, Keys>,
    /// By a file's first offset, the offset of each of its line breaks.
    line_breaks: HashMap<u32, Vec<u32>>,
}

/// What the records of one layout share.
struct Keys {
    /// The array `!fields`, of those that were declared with `field`.
    with_keyword: Vec<u8>,
    /// The slot of each field, and its `,"name":`.
    sorted: Vec<(usize, Vec<u8>)>,
}

pub(in crate::lang) fn dump_json(
    store: &Store,
    sources: &Sources,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    let defs = sorted_defs(store);
    let key = |member: &Member| match *member {
        Member::Def(def) => store.text_of(store.def(def).name),
        Member::Instances => b"!instanceof",
        Member::Version => b"!tablegen_json_version",
    };
    let mut members: Vec<Member> = defs.iter().copied().map(Member::Def).collect();
    // llvm-tblgen sets the version, then the defs, then the instances, and the last to have a key
    // keeps it.
    for extra in [Member::Instances, Member::Version] {
        match members.binary_search_by_key(&key(&extra), key) {
            Err(at) => members.insert(at, extra),
            Ok(at) if matches!(extra, Member::Instances) => members[at] = extra,
            Ok(_) => {}
        }
    }
    let first = key(&members[0]);
    write_all(store, &members, out, &|printer, shared, member| {
        printer.put(if key(member) == first { "{" } else { "," });
        quote(&mut printer.out, key(member));
        printer.put(":");
        match *member {
            Member::Def(def) => record(printer, shared, sources, def),
            Member::Instances => instances(printer, &defs),
            Member::Version => printer.number(1),
        }
    })?;
    out.write_all(b"}\n")
}

/// By class, the defs that derive from it: once for every path, as in llvm-tblgen.
fn instances(printer: &mut Printer<'_>, defs: &[DefId]) -> io::Result<()> {
    let store = printer.store;
    let mut lineages: IdVec<Parents, _> = store.parent_lists().map(|_| None).collect();
    let mut names: IdVec<ClassId, _> = IdVec::filled(Vec::new(), store.classes.len());
    for def in defs.iter().map(|&def| store.def(def)) {
        let lineage = lineages[def.parents].get_or_insert_with(|| store.lineage(def.parents));
        for &class in lineage.iter() {
            names[class].push(def.name);
        }
    }
    printer.each(["{", ",", "}"], sorted_classes(store), |printer, class| {
        string(printer, store.class(class).name);
        printer.each([":[", ",", "]"], &names[class], |printer, &name| {
            string(printer, name);
            printer.flush_if_full()
        })
    })
}

fn record(
    printer: &mut Printer<'_>,
    shared: &mut Shared,
    sources: &Sources,
    def: DefId,
) -> io::Result<()> {
    if shared.superclasses.len() + shared.keys.len() > MOST_SHARED {
        (shared.superclasses, shared.keys) = Default::default();
    }
    let store = printer.store;
    let (fields, is_anonymous, def) =
        (store.fields_of(def), store.is_anonymous(def), store.def(def));
    let keys = shared.keys.entry(fields.layout).or_insert_with(|| Keys::of(store, fields.layout));
    printer.put("{\"!anonymous\":");
    printer.put(if is_anonymous { "true" } else { "false" });
    printer.put(",\"!fields\":");
    printer.put(&keys.with_keyword);

    let path = store.history.path(def.origin);
    let listed = path.iter().filter(|(_, is_listed)| *is_listed);
    printer.each([",\"!locs\":[", ",", "]"], listed, |printer, &(site, _)| {
        let place = place(sources, &mut shared.line_breaks, store.history.site(site));
        quote(&mut printer.out, place.as_bytes());
        Ok(())
    })?;

    printer.put(",\"!name\":");
    string(printer, def.name);
    printer.put(",\"!superclasses\":");
    printer.put(shared.superclasses.entry(def.parents).or_insert_with(|| {
        let lineage = store.lineage(def.parents);
        identifiers(store, lineage.into_iter().map(|class| store.class(class).name))
    }));

    // An identifier sorts after every key that starts with `!`.
    let values = store.values_of(fields);
    for (slot, key) in &keys.sorted {
        printer.put(key);
        value(printer, values[*slot])?;
    }
    printer.put("}");
    Ok(())
}

impl Keys {
    fn of(store: &Store, layout: Layout) -> Self {
        let fields = store.layouts.fields(layout);
        let with_keyword =
            fields.iter().filter(|field| field.has_field_keyword).map(|field| field.name);
        let slots = sorted_by_name(store, 0..fields.len(), |slot| fields[slot].name);
        let key = |slot: usize| format!(",\"{}\":", store.str_of(fields[slot].name)).into_bytes();
        Self {
            with_keyword: identifiers(store, with_keyword),
            sorted: slots.into_iter().map(|slot| (slot, key(slot))).collect(),
        }
    }
}

/// `FILE:LINE`, without the folder. A name that is no identifier has its keyword's line.
fn place(sources: &Sources, line_breaks: &mut HashMap<u32, Vec<u32>>, site: &Site) -> String {
    let first_byte = sources.text(site.focus).first();
    let is_word = first_byte.is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
    let span = if is_word { site.focus } else { site.span };
    let Some(file) = sources.file(span) else { return String::new() };
    let breaks = line_breaks.entry(file.base).or_insert_with(|| {
        let bytes = (file.base..).zip(&file.text);
        bytes.filter(|&(_, &byte)| byte == b'\n').map(|(offset, _)| offset).collect()
    });
    let name = file.name.rsplit(['/', '\\']).next().unwrap_or_default();
    format!("{name}:{}", breaks.partition_point(|&offset| offset < span.start) + 1)
}

/// An array of names that need no escapes.
fn identifiers(store: &Store, names: impl Iterator<Item = ValueId>) -> Vec<u8> {
    let quoted: Vec<String> = names.map(|name| format!("\"{}\"", store.str_of(name))).collect();
    format!("[{}]", quoted.join(",")).into_bytes()
}
