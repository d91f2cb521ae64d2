//! Records as text and as JSON, byte for byte as llvm-tblgen writes them.
//!
//! Nothing here recurses over a value, so it runs on any stack.

use alloc::{string::String, vec::Vec};
use std::io;

#[cfg(feature = "cli")]
use super::store::{ClassId, DefId};
use super::store::{Store, ValueId};

#[cfg(feature = "cli")]
mod json;
#[cfg(feature = "cli")]
mod json_value;
#[cfg(feature = "cli")]
mod parallel;
mod printer;
mod text;
mod value;

use self::printer::Printer;
#[cfg(feature = "cli")]
pub(super) use self::{json::dump_json, text::print};

/// How many texts that records share a thread keeps, before it starts afresh.
const MOST_SHARED: usize = 2048;

/// A value for a message.
pub(super) fn brief(store: &Store, id: ValueId) -> String {
    abridged(store, id, 100)
}

/// A value's text, with `...` after `most` bytes.
pub(super) fn abridged(store: &Store, id: ValueId, most: usize) -> String {
    let text = at_most(store, most, |printer| printer.value(id)).unwrap_or_else(|mut start| {
        start.extend(b"...");
        start
    });
    String::from_utf8_lossy(&text).into_owned()
}

/// The result of `!repr`, unless it is longer than `most`. A def shows its fields (op-repr.td).
pub(super) fn represent(store: &Store, id: ValueId, most: usize) -> Option<Vec<u8>> {
    let print = |printer: &mut Printer<'_>| match store.as_def(id) {
        Some(def) => text::def(printer, &mut text::Shared::default(), def),
        None => printer.value(id),
    };
    at_most(store, most, print).ok()
}

/// All that `print` writes or, if that is too long, its first `most` bytes as an error.
fn at_most(
    store: &Store,
    most: usize,
    print: impl FnOnce(&mut Printer<'_>) -> io::Result<()>,
) -> Result<Vec<u8>, Vec<u8>> {
    // Stopping early matters, since shared parts can make a small value's text enormous.
    let mut refuse = |_: &mut Vec<u8>| Err(io::ErrorKind::FileTooLarge.into());
    let mut printer = Printer::new(store, most, &mut refuse);
    if print(&mut printer).is_ok() && printer.out.len() <= most {
        return Ok(printer.out);
    }
    printer.out.truncate(most);
    Err(printer.out)
}

#[cfg(feature = "cli")]
fn sorted_classes(store: &Store) -> Vec<ClassId> {
    sorted_by_name(store, store.classes.ids(), |class| store.class(class).name)
}

#[cfg(feature = "cli")]
fn sorted_defs(store: &Store) -> Vec<DefId> {
    sorted_by_name(store, store.finished.iter().copied(), |def| store.def(def).name)
}

/// Items in the byte order of their names (def-sort-order.td).
#[cfg(feature = "cli")]
fn sorted_by_name<T: Copy>(
    store: &Store,
    items: impl Iterator<Item = T>,
    name: impl Fn(T) -> ValueId,
) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    crate::util::sort::by_text(&mut items, |&item| store.text_of(name(item)));
    items
}
