//! What the server says to the editor. Any thread may speak.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use lsp_server::{ErrorCode, RequestId, Response};
use lsp_types::notification::{LogMessage, Notification, ShowMessage};
use lsp_types::request::{Request, ShowMessageRequest};
use lsp_types::{
    LogMessageParams, MessageActionItem, MessageType, ShowMessageParams, ShowMessageRequestParams,
};
use serde::Serialize;
use serde_json::{Value, json};

use super::transport;
use crate::wording::clip;

type Continuation = Box<dyn FnOnce(Value) + Send>;

/// What to do with the editor's answer to each of our requests.
static ASKED: Mutex<BTreeMap<RequestId, Continuation>> = Mutex::new(BTreeMap::new());
/// The editor's requests that have no answer yet, and whether it has cancelled each.
static UNANSWERED: Mutex<BTreeMap<RequestId, bool>> = Mutex::new(BTreeMap::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn notify<N: Notification>(params: impl Serialize) {
    transport::write(json!({ "method": N::METHOD, "params": params }));
}

pub(super) fn log(message: String) {
    notify::<LogMessage>(LogMessageParams { typ: MessageType::INFO, message });
}

pub(super) fn inform(message: String) {
    show(MessageType::INFO, &message);
}

pub(super) fn alert(message: String) {
    show(MessageType::ERROR, &message);
}

fn show(typ: MessageType, message: &str) {
    notify::<ShowMessage>(ShowMessageParams { typ, message: without_links(message) });
}

/// VS Code makes a link of `[words](address)`, and a province's name could be just that.
fn without_links(message: &str) -> String {
    message.replace("](", "] (")
}

/// `then` is called only with a proper answer.
pub(super) fn ask<R: Request>(params: R::Params, then: impl FnOnce(R::Result) + Send + 'static) {
    static NEXT_ID: AtomicI32 = AtomicI32::new(1);
    let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
    let then = |result| serde_json::from_value(result).into_iter().next().map_or((), then);
    lock(&ASKED).insert(id.into(), Box::new(then));
    transport::write(json!(lsp_server::Request::new(id.into(), R::METHOD.to_owned(), params)));
}

/// Puts a question to the user, who may take their time. `then` is called if they press `button`.
pub(super) fn confirm(message: String, button: &'static str, then: impl FnOnce() + Send + 'static) {
    let action = |title: &str| MessageActionItem { title: title.to_owned(), properties: [].into() };
    let actions = Some(vec![action(button), action("Cancel")]);
    let message = without_links(&message);
    let params = ShowMessageRequestParams { typ: MessageType::WARNING, message, actions };
    ask::<ShowMessageRequest>(params, move |pressed| {
        if pressed.is_some_and(|pressed| pressed.title == button) {
            then();
        }
    });
}

pub(super) fn take_answer(Response { id, response_result }: Response) {
    let then = lock(&ASKED).remove(&id);
    if let (Some(then), Ok(result)) = (then, response_result) {
        then(result);
    }
}

pub(super) fn cancel(id: &RequestId) {
    if let Some(is_cancelled) = lock(&UNANSWERED).get_mut(id) {
        *is_cancelled = true;
    }
}

/// For a message of which not even the id is known.
pub(super) fn refuse_garbled(why: &str) {
    let message = format!("a message was not understood: {}", clip(why, 200));
    let error = json!({ "code": ErrorCode::ParseError as i32, "message": message });
    transport::write(json!({ "id": null, "error": error }));
}

/// The duty to answer one request. If it is dropped, the editor is told so, and never left waiting.
pub(super) struct Reply(RequestId);

impl Reply {
    pub fn to(id: RequestId) -> Self {
        lock(&UNANSWERED).insert(id.clone(), false);
        Self(id)
    }

    pub fn is_cancelled(&self) -> bool {
        lock(&UNANSWERED).get(&self.0) == Some(&true)
    }

    pub fn send(self, result: impl Serialize) {
        self.finish(Response::new_ok(self.0.clone(), result));
    }

    pub fn refuse(self, code: ErrorCode, message: String) {
        self.finish(Response::new_err(self.0.clone(), code as i32, message));
    }

    /// An error is a sentence for the user to read.
    pub fn send_result(self, result: Result<impl Serialize, String>) {
        match result {
            Ok(result) => self.send(result),
            Err(message) => self.refuse(ErrorCode::RequestFailed, message),
        }
    }

    fn finish(&self, response: Response) {
        if lock(&UNANSWERED).remove(&self.0).is_some() {
            transport::write(json!(response));
        }
    }
}

impl Drop for Reply {
    fn drop(&mut self) {
        let code =
            if self.is_cancelled() { ErrorCode::RequestCanceled } else { ErrorCode::InternalError };
        let message = "the request was given up".to_owned();
        self.finish(Response::new_err(self.0.clone(), code as i32, message));
    }
}
