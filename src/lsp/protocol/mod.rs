//! The Language Server Protocol 3.17, on standard input and output.
//!
//! One thread only reads messages. The other takes them strictly in order, so an answer is for the
//! text as it stood at the request, and diagnostics cannot overtake each other. It compiles when a
//! request needs that, or when no message is waiting. A run is given up as soon as a later message
//! makes it pointless (`inbox`).

use alloc::{format, string::String};
use core::{panic::AssertUnwindSafe, time::Duration};
use std::{io, panic};

use gen_lsp_types::MessageType;
use lsp_server::{ErrorCode, Message, Request, Response, ResponseError};

use self::{
    client::Client,
    inbox::{Inbox, Next},
    publish::Published,
};
use super::{
    analysis::{Cancel, Cancelled},
    workspace::{News, Workspace},
};

mod client;
mod edits;
mod inbox;
mod initialize;
mod lists;
mod notifications;
mod positions;
mod publish;
mod requests;
mod uris;

/// How long the user must pause before a run is started for diagnostics alone.
const PAUSE: Duration = Duration::from_millis(25);

/// Serves one editor until it says `exit`, or closes the input. Tells whether `shutdown` came
/// first.
///
/// # Errors
/// Fails if the thread that reads the input cannot be started.
pub(crate) fn serve() -> io::Result<bool> {
    let inbox = Inbox::start()?;
    let mut server = Server::default();
    loop {
        let is_due = server.stage == Stage::Running && server.are_diagnostics_due;
        match inbox.next(is_due.then_some(PAUSE)) {
            Next::Idle(cancel) => {
                let published = server.guarded(|server| server.publish(&cancel));
                server.are_diagnostics_due = matches!(published, Some(Err(Cancelled)));
            }
            Next::Message(Message::Request(request), cancel) => {
                let id = request.id.clone();
                let answer = server.guarded(|server| server.answer(request, &cancel));
                let answer = answer.unwrap_or_else(|| Err(Failure::internal()));
                let response_result =
                    answer.map_err(|failure| failure.into_error(|| inbox.why_cancelled(&id)));
                server.client.send(Response { id, response_result }.into());
            }
            Next::Message(Message::Notification(notification), _)
                if notification.method != "exit" =>
            {
                if server.stage == Stage::Running {
                    server.guarded(|server| server.obey(notification));
                }
            }
            // The server's only request is to watch files, and it does without if it must.
            Next::Message(Message::Response(_), _) => {}
            Next::Message(Message::Notification(_), _) | Next::Closed => {
                return Ok(server.stage == Stage::ShutDown);
            }
        }
        server.tell_news();
    }
}

#[derive(Default)]
struct Server {
    stage: Stage,
    client: Client,
    workspace: Workspace,
    published: Published,
    are_diagnostics_due: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Uninitialized,
    Running,
    ShutDown,
}

/// Why a request has no result.
enum Failure {
    Cancelled,
    Error(ErrorCode, String),
}

type Answer<T = serde_json::Value> = Result<T, Failure>;

impl Server {
    fn answer(&mut self, request: Request, cancel: &Cancel) -> Answer {
        let refuse = |code, message: &str| Err(Failure::Error(code, message.into()));
        match (self.stage, request.method.as_str()) {
            (Stage::Uninitialized, "initialize") => self.initialize(request.params),
            (Stage::Uninitialized, _) => {
                refuse(ErrorCode::ServerNotInitialized, "`initialize` must come first")
            }
            (Stage::Running, "initialize") => {
                refuse(ErrorCode::InvalidRequest, "`initialize` has come already")
            }
            (Stage::Running, "shutdown") => {
                self.stage = Stage::ShutDown;
                Ok(serde_json::Value::Null)
            }
            (Stage::Running, _) => self.dispatch(request, cancel),
            (Stage::ShutDown, _) => {
                refuse(ErrorCode::InvalidRequest, "only `exit` may follow `shutdown`")
            }
        }
    }

    /// Runs some work. If it panics, that is logged and the server goes on.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        // A buffer is replaced whole, and all else is made anew from the buffers.
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(self)));
        let log = |cause: alloc::boxed::Box<dyn core::any::Any + Send>| {
            let text = cause.downcast_ref::<String>().map(String::as_str);
            let text = text.or_else(|| cause.downcast_ref::<&str>().copied()).unwrap_or_default();
            self.client
                .log(MessageType::Error, format!("a fault in tdgen, worth reporting: {text}"));
            self.workspace.invalidate();
        };
        outcome.map_err(log).ok()
    }

    fn tell_news(&mut self) {
        for news in self.workspace.news.drain(..) {
            match news {
                News::Choice(text) => self.client.log(MessageType::Info, text),
                News::Fault(text) => self.client.warn(text),
            }
        }
    }
}

impl Failure {
    fn internal() -> Self {
        Self::Error(ErrorCode::InternalError, "a fault in tdgen; its log has more".into())
    }

    fn into_error(self, why_cancelled: impl FnOnce() -> ErrorCode) -> ResponseError {
        let (code, message) = match self {
            Self::Cancelled => (why_cancelled(), "the answer is not wanted any more".into()),
            Self::Error(code, message) => (code, message),
        };
        ResponseError { code: code as i32, message, data: None }
    }
}

impl From<Cancelled> for Failure {
    fn from(Cancelled: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::Error(ErrorCode::InvalidParams, format!("{error}"))
    }
}
