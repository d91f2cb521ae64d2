//! Formatting on two threads, and writing in order.

use alloc::vec::Vec;
use std::{io, sync::mpsc, thread};

use super::value::Printer;
use crate::lang::{Limits, store::Store};

const LANES: usize = 2;
const ITEMS_IN_TURN: usize = 128;
const BUFFER_BYTES: usize = 128 << 10;
/// How many buffers a thread may be ahead of the writer.
const LEAD: usize = 8;

/// Writes what `print` makes of each item. Each thread has a `State` of its own, for caches.
pub(super) fn write_all<T: Sync, State: Default>(
    store: &Store,
    limits: &Limits,
    items: &[T],
    out: &mut dyn io::Write,
    print: impl Fn(&mut Printer<'_>, &mut State, &T) -> io::Result<()> + Sync,
) -> io::Result<()> {
    let (turns, print) = (items.chunks(ITEMS_IN_TURN), &print);
    thread::scope(|scope| {
        let mut lanes = Vec::new();
        for lane in 0..LANES.min(turns.len()) {
            // An empty buffer ends a turn. Written buffers go back, to be filled again.
            let (full, filled) = mpsc::sync_channel::<Vec<u8>>(LEAD);
            let (spent, spare) = mpsc::channel::<Vec<u8>>();
            let turns = turns.clone().skip(lane).step_by(LANES);
            let format = move || -> io::Result<()> {
                let mut send = |buffer: &mut Vec<u8>| {
                    let next = if buffer.is_empty() {
                        Vec::new()
                    } else {
                        spare.try_recv().unwrap_or_default()
                    };
                    full.send(core::mem::replace(buffer, next))
                        .map_err(|_| io::ErrorKind::BrokenPipe.into())
                };
                let (mut printer, mut state) =
                    (Printer::new(store, BUFFER_BYTES, usize::MAX, &mut send), State::default());
                for turn in turns {
                    for item in turn {
                        print(&mut printer, &mut state, item)?;
                        printer.spill_if_full()?;
                    }
                    if !printer.out.is_empty() {
                        printer.spill()?;
                    }
                    let kept = core::mem::take(&mut printer.out);
                    printer.spill()?;
                    printer.out = kept;
                }
                Ok(())
            };
            thread::Builder::new()
                .stack_size(
                    limits.stack_bytes() + limits.get(crate::lang::limits::Limit::Recursion) * 4096,
                )
                .spawn_scoped(scope, format)?;
            lanes.push((filled, spent));
        }
        for (filled, spent) in lanes.iter().cycle().take(turns.len()) {
            loop {
                let mut buffer = filled.recv().map_err(io::Error::other)?;
                if buffer.is_empty() {
                    break;
                }
                out.write_all(&buffer)?;
                buffer.clear();
                spent.send(buffer).ok();
            }
        }
        Ok(())
    })
}
