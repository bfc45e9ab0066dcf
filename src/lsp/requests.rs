//! Hands each request to the module that answers it.

use lsp_server::ErrorCode;
use lsp_types::request::{
    CodeActionRequest, Completion, ExecuteCommand, GotoDefinition, HoverRequest, InlayHintRequest,
    PrepareRenameRequest, References, Rename, Request, WorkspaceSymbolRequest,
};
use lsp_types::{PrepareRenameResponse, TextDocumentPositionParams, WorkspaceSymbolResponse};
use serde_json::Value;

use super::client::Reply;
use super::cursor::Cursor;
use super::map_view::{self, MapViewRequest};
use super::workspace::Workspace;
use super::{actions, commands, completion, hints, hover, navigation, rename};

pub(super) fn answer(workspace: &Workspace, reply: Reply, method: &str, params: Value) {
    let cursor = |place: &TextDocumentPositionParams| {
        let (open, document) = workspace.document(&place.text_document.uri)?;
        Cursor::at(open, &document.path, place.position)
    };
    let call = Call { reply, params };
    match method {
        HoverRequest::METHOD => call.now::<HoverRequest>(|params| {
            hover::at(&cursor(&params.text_document_position_params)?)
        }),
        InlayHintRequest::METHOD => call.now::<InlayHintRequest>(|params| {
            let (open, document) = workspace.document(&params.text_document.uri)?;
            Some(hints::within(open.map()?, &document.path, params.range))
        }),
        GotoDefinition::METHOD => call.now::<GotoDefinition>(|params| {
            Some(navigation::definitions(&cursor(&params.text_document_position_params)?).into())
        }),
        References::METHOD => call.now::<References>(|params| {
            let cursor = cursor(&params.text_document_position)?;
            Some(navigation::references(&cursor, params.context.include_declaration))
        }),
        WorkspaceSymbolRequest::METHOD => call.now::<WorkspaceSymbolRequest>(|params| {
            Some(WorkspaceSymbolResponse::Flat(navigation::symbols(&workspace.mods, &params.query)))
        }),
        Completion::METHOD => call.now::<Completion>(|params| {
            let place = params.text_document_position;
            let (open, document) = workspace.document(&place.text_document.uri)?;
            completion::at(open, document, place.position).map(Into::into)
        }),
        PrepareRenameRequest::METHOD => call.now::<PrepareRenameRequest>(|params| {
            Some(PrepareRenameResponse::Range(cursor(&params)?.range))
        }),
        MapViewRequest::METHOD => {
            call.now::<MapViewRequest>(|params| map_view::answer(workspace, &params))
        }
        Rename::METHOD => call.later::<Rename>(|reply, params| {
            rename::start(reply, cursor(&params.text_document_position), params.new_name);
        }),
        CodeActionRequest::METHOD => {
            call.later::<CodeActionRequest>(|reply, params| {
                actions::start(workspace, reply, params)
            });
        }
        ExecuteCommand::METHOD => {
            call.later::<ExecuteCommand>(|reply, params| commands::start(workspace, reply, params));
        }
        _ => call.reply.refuse(ErrorCode::MethodNotFound, format!("{method} is not supported")),
    }
}

struct Call {
    reply: Reply,
    params: Value,
}

impl Call {
    fn now<R: Request>(self, work: impl FnOnce(R::Params) -> R::Result) {
        self.later::<R>(|reply, params| reply.send(work(params)));
    }

    /// For work that may pass the reply on to a mod's checker.
    fn later<R: Request>(self, work: impl FnOnce(Reply, R::Params)) {
        match serde_json::from_value(self.params) {
            Ok(params) => work(self.reply, params),
            Err(error) => self.reply.refuse(ErrorCode::InvalidParams, error.to_string()),
        }
    }
}
