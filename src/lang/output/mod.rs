//! Records as text and as JSON, byte for byte as llvm-tblgen writes them.

use alloc::{string::String, vec::Vec};
use std::io;

use super::store::{DefId, Store, ValueId};

mod json;
mod parallel;
mod text;
mod value;

pub(super) use self::{json::dump_json, text::print};
use value::Printer;

/// A value's text, as far as `most` bytes and `depth` levels, and whether that is all of it.
fn bounded(
    store: &Store,
    most: usize,
    depth: usize,
    print: impl FnOnce(&mut Printer<'_>) -> io::Result<()>,
) -> (Vec<u8>, bool) {
    let mut refuse = |_: &mut Vec<u8>| Err(io::ErrorKind::FileTooLarge.into());
    let mut printer = Printer::new(store, most, depth, &mut refuse);
    let is_whole = print(&mut printer).is_ok() && printer.out.len() <= most;
    (printer.out, is_whole)
}

/// A value's text, with `...` after `most` bytes or below `depth` levels.
pub(super) fn abridged(store: &Store, id: ValueId, most: usize, depth: usize) -> String {
    let (mut text, is_whole) = bounded(store, most, depth, |printer| printer.value(id));
    if !is_whole {
        text.truncate(most);
        text.extend(b"...");
    }
    String::from_utf8_lossy(&text).into_owned()
}

/// A value for a message.
pub(super) fn brief(store: &Store, id: ValueId) -> String {
    abridged(store, id, 100, 100)
}

/// The result of `!repr`, unless it is longer than `most`. A def shows its fields.
pub(super) fn represent(store: &Store, id: ValueId, most: usize) -> Option<Vec<u8>> {
    let (text, is_whole) = bounded(store, most, usize::MAX, |printer| match store.as_def(id) {
        Some(def) => text::def(printer, def),
        None => printer.value(id),
    });
    is_whole.then_some(text)
}

/// Items in the byte order of their names.
fn sorted_by_name<T: Copy>(
    store: &Store,
    items: impl Iterator<Item = T>,
    name: impl Fn(T) -> ValueId,
) -> Vec<T> {
    let key = |text: &[u8]| {
        let mut prefix = [0; 16];
        prefix[..text.len().min(16)].copy_from_slice(&text[..text.len().min(16)]);
        u128::from_be_bytes(prefix)
    };
    let mut keyed: Vec<_> =
        items.map(|item| (key(store.text_of(name(item))), name(item), item)).collect();
    keyed.sort_unstable_by(|a, b| {
        a.0.cmp(&b.0).then_with(|| store.text_of(a.1).cmp(store.text_of(b.1)))
    });
    keyed.into_iter().map(|(.., item)| item).collect()
}

fn sorted_defs(store: &Store) -> Vec<DefId> {
    sorted_by_name(store, store.finished.iter().copied(), |def| store.def(def).name)
}
