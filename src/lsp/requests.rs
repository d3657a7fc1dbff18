//! The requests about an open file.

use gen_lsp_types::{
    CodeActionRequest, CompletionRequest, DefinitionRequest, DocumentSymbolRequest, HoverRequest,
    InlayHintRequest, ReferencesRequest, Request as Method,
};
use lsp_server::{ErrorCode, Request};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{
    actions, completion, hover, navigation,
    transport::{Answer, refusal},
    uri,
    workspace::Workspace,
};

pub(super) fn answer(workspace: &mut Workspace, Request { method, params, .. }: Request) -> Answer {
    match method.as_str().into() {
        HoverRequest::METHOD => with::<HoverRequest>(workspace, params, hover::hover),
        InlayHintRequest::METHOD => with::<InlayHintRequest>(workspace, params, hover::inlay_hints),
        DefinitionRequest::METHOD => {
            with::<DefinitionRequest>(workspace, params, navigation::definition)
        }
        ReferencesRequest::METHOD => {
            with::<ReferencesRequest>(workspace, params, navigation::references)
        }
        DocumentSymbolRequest::METHOD => {
            with::<DocumentSymbolRequest>(workspace, params, navigation::symbols)
        }
        CodeActionRequest::METHOD => with::<CodeActionRequest>(workspace, params, actions::actions),
        // It comes with every space that is typed, and seldom needs the route loaded.
        CompletionRequest::METHOD => raw(completion::complete(workspace, parse(params)?)),
        _ => Err(refusal(ErrorCode::MethodNotFound, format!("{method} is not supported"))),
    }
}

fn with<M: Method>(
    workspace: &mut Workspace,
    params: Value,
    handler: fn(&Workspace, M::Params) -> M::Result,
) -> Answer {
    let params = parse(params)?;
    workspace.refresh();
    raw(handler(workspace, params))
}

pub(super) fn parse<T: DeserializeOwned>(mut params: Value) -> Answer<T> {
    if let Some(Value::String(uri)) = params.pointer_mut("/textDocument/uri") {
        *uri = uri::made_legal(uri);
    }
    serde_json::from_value(params).map_err(|error| refusal(ErrorCode::InvalidParams, error))
}

pub(super) fn raw(result: impl Serialize) -> Answer {
    serde_json::value::to_raw_value(&result)
        .map_err(|error| refusal(ErrorCode::InternalError, error))
}
