//! The messages that wait their turn, and the giving up of work that one of them makes pointless.

use alloc::{collections::VecDeque, sync::Arc};
use core::{sync::atomic::Ordering, time::Duration};
use std::{
    io::{self, ErrorKind, Write},
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    thread,
};

use lsp_server::{ErrorCode, Message, Request, RequestId};

use crate::lsp::analysis::Cancel;

/// What editors ask at each key, and so ask again after the next.
const ASKED_WHILE_TYPING: [&str; 3] =
    ["textDocument/completion", "textDocument/signatureHelp", "textDocument/semanticTokens/full"];

#[derive(Default)]
pub(super) struct Inbox {
    state: Mutex<State>,
    arrival: Condvar,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Message>,
    is_closed: bool,
    /// What the server is doing: answering a request, or else making diagnostics.
    request: Option<Request>,
    cancel: Cancel,
}

/// What to do next. The flag is set if that becomes pointless.
pub(super) enum Next {
    Message(Message, Cancel),
    Idle(Cancel),
    Closed,
}

impl Inbox {
    /// Starts the thread that fills it from standard input. That thread ends with the process.
    pub(super) fn start() -> io::Result<Arc<Self>> {
        let inbox = Arc::new(Self::default());
        let shared = Arc::clone(&inbox);
        thread::Builder::new().spawn(move || shared.fill())?;
        Ok(inbox)
    }

    /// Waits for a message, or for no more than a pause if there is something else to do.
    pub(super) fn next(&self, pause: Option<Duration>) -> Next {
        let is_empty = |state: &mut State| state.waiting.is_empty() && !state.is_closed;
        let waited =
            self.arrival.wait_timeout_while(self.lock(), pause.unwrap_or(Duration::MAX), is_empty);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let message = state.waiting.pop_front();
        state.request = match &message {
            Some(Message::Request(request)) => Some(request.clone()),
            _ => None,
        };
        state.cancel = Cancel::default();
        state.review();
        match message {
            Some(message) => Next::Message(message, Arc::clone(&state.cancel)),
            None if state.is_closed => Next::Closed,
            None => Next::Idle(Arc::clone(&state.cancel)),
        }
    }

    /// The error for a request that was given up.
    pub(super) fn why_cancelled(&self, id: &RequestId) -> ErrorCode {
        if self.lock().is_withdrawn(id) {
            ErrorCode::RequestCanceled
        } else {
            ErrorCode::ContentModified
        }
    }

    fn fill(&self) {
        let mut input = io::stdin().lock();
        loop {
            let message = match Message::read(&mut input) {
                // What could not be read has been passed over, and has no id to answer to.
                Err(error) if error.kind() == ErrorKind::InvalidData => {
                    writeln!(io::stderr(), "tdgen lsp: {error}").ok();
                    continue;
                }
                read => read.ok().flatten(),
            };
            let mut state = self.lock();
            state.is_closed = message.is_none();
            state.waiting.extend(message);
            state.review();
            self.arrival.notify_one();
            if state.is_closed {
                return;
            }
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// Cancels the current work if it has become pointless.
    fn review(&self) {
        let is_pointless = match &self.request {
            Some(request) => self.is_withdrawn(&request.id) || self.is_superseded(request),
            None => self.is_outdated(),
        };
        if is_pointless {
            self.cancel.store(true, Ordering::Relaxed);
        }
    }

    fn is_withdrawn(&self, id: &RequestId) -> bool {
        self.waiting.iter().any(|message| match message {
            Message::Notification(notification) if notification.method == "$/cancelRequest" => {
                serde_json::from_value(notification.params["id"].clone())
                    .is_ok_and(|it: RequestId| it == *id)
            }
            _ => false,
        })
    }

    /// Whether the same has been asked again of a later text. Without this, an editor that
    /// cancels nothing would wait for a run of each key that was typed.
    fn is_superseded(&self, request: &Request) -> bool {
        let is_same = |message: &Message| match message {
            Message::Request(later) => {
                later.method == request.method
                    && later.params["textDocument"] == request.params["textDocument"]
            }
            _ => false,
        };
        ASKED_WHILE_TYPING.contains(&request.method.as_str())
            && self.waiting.iter().skip_while(|message| !is_edit(message)).any(is_same)
    }

    /// Whether the text changes, or the session ends, before any request needs the current run.
    fn is_outdated(&self) -> bool {
        let verdict = self.waiting.iter().find_map(|message| match message {
            Message::Request(request) if request.method == "shutdown" => Some(true),
            Message::Request(request) => {
                (!self.is_withdrawn(&request.id) && !self.is_superseded(request)).then_some(false)
            }
            _ => is_edit(message).then_some(true),
        });
        verdict.unwrap_or(self.is_closed)
    }
}

fn is_edit(message: &Message) -> bool {
    let ends_text =
        |method| matches!(method, "textDocument/didChange" | "textDocument/didClose" | "exit");
    matches!(message, Message::Notification(notification) if ends_text(notification.method.as_str()))
}
