//! Formatting on two threads, and writing in order.
//!
//! The items are cut into chunks, which the workers take in rotation. The calling thread only
//! writes, taking one chunk from each worker in the same rotation.

use alloc::vec::Vec;
use std::{
    io,
    sync::mpsc::{self, Receiver, SyncSender},
    thread,
};

use super::Printer;
use crate::lang::store::Store;

const WORKERS: usize = 2;
const ITEMS_IN_CHUNK: usize = 128;
const BUFFER_BYTES: usize = 128 << 10;
/// How far a worker may run ahead of the writer.
const BUFFERS_AHEAD: usize = 8;

/// Writes one item. Each thread has a `Cache` of its own.
type Print<'a, Cache, T> = &'a (dyn Fn(&mut Printer<'_>, &mut Cache, &T) -> io::Result<()> + Sync);

/// Some of a chunk's text.
struct Piece {
    text: Vec<u8>,
    ends_chunk: bool,
}

/// Writes what `print` makes of each item.
pub(super) fn write_all<T: Sync, Cache: Default>(
    store: &Store,
    items: &[T],
    out: &mut dyn io::Write,
    print: Print<'_, Cache, T>,
) -> io::Result<()> {
    let chunks = items.chunks(ITEMS_IN_CHUNK);
    thread::scope(|scope| {
        let mut workers = Vec::new();
        for worker in 0..WORKERS.min(chunks.len()) {
            let own_chunks = chunks.clone().skip(worker).step_by(WORKERS);
            let (sender, pieces) = mpsc::sync_channel(BUFFERS_AHEAD);
            // Written buffers go back, to be filled again.
            let (recycler, empty) = mpsc::channel();
            let work = move || format_chunks(store, own_chunks, print, &sender, &empty);
            if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                // Nothing has been written yet, and a worker stops once nobody listens.
                drop(workers);
                return write_on_this_thread(store, items, out, print);
            }
            workers.push((pieces, recycler));
        }
        for (pieces, recycler) in workers.iter().cycle().take(chunks.len()) {
            loop {
                let Piece { mut text, ends_chunk } = pieces.recv().map_err(io::Error::other)?;
                out.write_all(&text)?;
                text.clear();
                // A worker that has finished needs no more buffers.
                recycler.send(text).ok();
                if ends_chunk {
                    break;
                }
            }
        }
        Ok(())
    })
}

/// Fails only if the writer has stopped, which has an error of its own to return.
fn format_chunks<'t, T: 't, Cache: Default>(
    store: &Store,
    chunks: impl Iterator<Item = &'t [T]>,
    print: Print<'_, Cache, T>,
    sender: &SyncSender<Piece>,
    empty: &Receiver<Vec<u8>>,
) -> io::Result<()> {
    let send = |buffer: &mut Vec<u8>, ends_chunk| {
        let text = core::mem::replace(buffer, empty.try_recv().unwrap_or_default());
        sender.send(Piece { text, ends_chunk }).map_err(|_| io::ErrorKind::BrokenPipe.into())
    };
    let mut flush = |buffer: &mut Vec<u8>| send(buffer, false);
    let (mut printer, mut cache) =
        (Printer::new(store, BUFFER_BYTES, &mut flush), Cache::default());
    for chunk in chunks {
        format(&mut printer, &mut cache, chunk, print)?;
        send(&mut printer.out, true)?;
    }
    Ok(())
}

fn write_on_this_thread<T, Cache: Default>(
    store: &Store,
    items: &[T],
    out: &mut dyn io::Write,
    print: Print<'_, Cache, T>,
) -> io::Result<()> {
    let mut flush = |buffer: &mut Vec<u8>| out.write_all(buffer).map(|()| buffer.clear());
    let mut printer = Printer::new(store, BUFFER_BYTES, &mut flush);
    format(&mut printer, &mut Cache::default(), items, print)?;
    printer.flush()
}

fn format<T, Cache>(
    printer: &mut Printer<'_>,
    cache: &mut Cache,
    items: &[T],
    print: Print<'_, Cache, T>,
) -> io::Result<()> {
    for item in items {
        print(printer, cache, item)?;
        printer.flush_if_full()?;
    }
    Ok(())
}
