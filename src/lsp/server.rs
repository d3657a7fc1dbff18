//! The main loop, and which message goes to which handler.

use std::{
    collections::VecDeque,
    io::{Read, Write},
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

use gen_lsp_types::{
    ApplyWorkspaceEditRequest, CancelNotification, CompletionRequest,
    DidChangeConfigurationNotification, DidChangeTextDocumentNotification,
    DidChangeWatchedFilesNotification, DidCloseTextDocumentNotification,
    DidCloseTextDocumentParams, DidOpenTextDocumentNotification, DidOpenTextDocumentParams,
    DidSaveTextDocumentNotification, ExecuteCommandRequest, ExitNotification, InitializeRequest,
    LogMessageNotification, LogMessageParams, MessageType, Notification as _,
    PublishDiagnosticsNotification, Request as _, ShowMessageNotification, ShowMessageParams,
    ShutdownRequest,
};
use lsp_server::{ErrorCode, Message, Notification, Request};
use serde_json::{Map, Value, json};

use super::{
    actions,
    capabilities::Abilities,
    diagnostics::{self, Published},
    requests::{self, parse, raw},
    settings::{self, Settings},
    transport::{self, Answer, Client, refusal},
    uri,
    workspace::Workspace,
};
use crate::base::{Language, Result};

/// Before a check, the server waits for more edits for the last check's duration divided by this.
/// The wait is then never felt, and is longest where a needless check would cost most.
const PAUSE_RATIO: u32 = 25;
const SHORTEST_PAUSE: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(50);
const WATCH_INTERVAL: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

struct Server<W> {
    client: Client<W>,
    phase: Phase,
    workspace: Workspace,
    /// Where relative paths in settings start.
    root: PathBuf,
    initial_settings: Map<String, Value>,
    /// What the user was last told is wrong with the settings.
    complaints: Vec<String>,
    /// Chooses the language, given the editor's own.
    language: Box<dyn Fn(Option<Language>) -> Language>,
    published: Published,
    /// Whether `published` may be out of date.
    is_stale: bool,
    last_check: Duration,
}

/// Serves one editor until it says `exit` or goes away. Returns whether it said `shutdown` first.
pub(crate) fn serve(
    input: impl Read + Send + 'static,
    output: impl Write,
    language: impl Fn(Option<Language>) -> Language + 'static,
) -> Result<bool> {
    let (inbox, mut server) = (transport::listen(input), Server::new(output, Box::new(language)));
    let (mut queue, mut is_followed) = (VecDeque::new(), false);
    loop {
        // All that has arrived is read first, since a later message may outdate an earlier one.
        let wait = if std::mem::take(&mut is_followed) {
            LONGEST_PAUSE
        } else if !queue.is_empty() {
            Duration::ZERO
        } else if server.is_stale {
            (server.last_check / PAUSE_RATIO).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)
        } else {
            WATCH_INTERVAL
        };
        match inbox.recv_timeout(wait) {
            Ok(incoming) => {
                is_followed = incoming.is_followed;
                queue.push_back(incoming.message);
            }
            Err(end) => match queue.pop_front() {
                Some(Ok(Message::Notification(it)))
                    if it.method == ExitNotification::METHOD.as_str() =>
                {
                    break;
                }
                Some(message) => server.handle(message, &queue)?,
                None if end == RecvTimeoutError::Disconnected => break,
                None if server.is_stale => server.publish()?,
                None if server.workspace.watcher.changes_within(Duration::ZERO) => server.reload(),
                None => {}
            },
        }
    }
    Ok(server.phase == Phase::ShutDown)
}

type Queue = VecDeque<Answer<Message>>;

impl<W: Write> Server<W> {
    fn new(output: W, language: Box<dyn Fn(Option<Language>) -> Language>) -> Self {
        Self {
            client: Client::new(output),
            phase: Phase::Starting,
            workspace: Workspace::new(),
            root: PathBuf::new(),
            initial_settings: Map::new(),
            complaints: Vec::new(),
            language,
            published: Published::new(),
            is_stale: false,
            last_check: Duration::ZERO,
        }
    }

    fn handle(&mut self, message: Answer<Message>, later: &Queue) -> Result<()> {
        match message {
            Ok(Message::Request(request)) => self.request(request, later),
            Ok(Message::Notification(Notification { method, params }))
                if self.phase == Phase::Running =>
            {
                match method.as_str().into() {
                    DidChangeConfigurationNotification::METHOD => {
                        self.configure(&params["settings"])
                    }
                    _ => match guarded(|| self.notice(&method, params)) {
                        Ok(()) => Ok(()),
                        Err(error) => self.log(format!("{method} is ignored: {}", error.message)),
                    },
                }
            }
            Ok(_) => Ok(()),
            Err(error) => self.client.answer(None, Err(error)),
        }
    }

    fn request(&mut self, request: Request, later: &Queue) -> Result<()> {
        let id = request.id.clone();
        let answer = match (self.phase, request.method.as_str().into()) {
            (Phase::Starting, InitializeRequest::METHOD) => {
                self.initialize(&request.params);
                self.client.answer(Some(&id), raw(self.workspace.abilities.greeting()))?;
                return self.configure(&Value::Null);
            }
            (Phase::Starting, _) => {
                Err(refusal(ErrorCode::ServerNotInitialized, "`initialize` must come first"))
            }
            (Phase::ShutDown, _) => {
                Err(refusal(ErrorCode::InvalidRequest, "the server is shut down"))
            }
            (_, InitializeRequest::METHOD) => {
                Err(refusal(ErrorCode::InvalidRequest, "the server is running already"))
            }
            (_, ShutdownRequest::METHOD) => {
                (self.phase, self.is_stale) = (Phase::ShutDown, false);
                raw(())
            }
            (_, ExecuteCommandRequest::METHOD) => self.execute(request.params)?,
            _ => still_wanted(&request, later).and_then(|()| {
                guarded(|| {
                    self.workspace.take_edits();
                    requests::answer(&mut self.workspace, request)
                })
            }),
        };
        self.client.answer(Some(&id), answer)
    }

    fn initialize(&mut self, params: &Value) {
        let root = params["workspaceFolders"][0]["uri"].as_str().or(params["rootUri"].as_str());
        self.root = root.and_then(uri::to_path).unwrap_or_default();
        let language = (self.language)(params["locale"].as_str().and_then(|it| it.parse().ok()));
        self.workspace.abilities = Abilities::of(&params["capabilities"], language);
        self.initial_settings = settings::section(&params["initializationOptions"]);
        self.phase = Phase::Running;
    }

    /// Each of these settings replaces the one that came with `initialize`.
    fn configure(&mut self, sent: &Value) -> Result<()> {
        let mut section = self.initial_settings.clone();
        section.extend(settings::section(sent));
        let (settings, complaints) =
            Settings::read(&section, &self.root, self.workspace.abilities.voice);
        self.workspace.settings = settings;
        self.reload();
        // Some editors send the same settings both ways.
        let told = std::mem::replace(&mut self.complaints, complaints);
        for message in self.complaints.iter().filter(|it| !told.contains(it)).cloned() {
            self.client.notify::<ShowMessageNotification>(&ShowMessageParams {
                kind: MessageType::Warning,
                message,
            })?;
        }
        Ok(())
    }

    fn notice(&mut self, method: &str, params: Value) -> Answer<()> {
        match method.into() {
            DidOpenTextDocumentNotification::METHOD => {
                let item = parse::<DidOpenTextDocumentParams>(params)?.text_document;
                // The editor may have dropped what it was told of the file before.
                self.published.remove(&self.workspace.key_of(&item.uri));
                self.workspace.open(item);
            }
            DidChangeTextDocumentNotification::METHOD => self.workspace.edit(parse(params)?),
            DidCloseTextDocumentNotification::METHOD => {
                self.workspace
                    .close(&parse::<DidCloseTextDocumentParams>(params)?.text_document.uri);
            }
            DidSaveTextDocumentNotification::METHOD | DidChangeWatchedFilesNotification::METHOD => {
                self.reload();
            }
            _ => return Ok(()),
        }
        self.is_stale = true;
        Ok(())
    }

    fn reload(&mut self) {
        self.workspace.forget();
        self.is_stale = self.phase == Phase::Running;
    }

    /// Asks the editor to make the edit of a command that stood in for a code action.
    fn execute(&mut self, params: Value) -> Result<Answer> {
        let edit = match actions::edit_of(&self.workspace, params) {
            Ok(edit) => edit,
            Err(refusal) => return Ok(Err(refusal)),
        };
        self.client.ask::<ApplyWorkspaceEditRequest>(&edit)?;
        Ok(raw(()))
    }

    /// Checks what has changed, and tells the editor of each file whose version or findings differ.
    fn publish(&mut self) -> Result<()> {
        let start = Instant::now();
        let current = guarded(|| {
            self.workspace.refresh();
            Ok(diagnostics::collect(&self.workspace))
        });
        (self.is_stale, self.last_check) = (false, start.elapsed());
        let mut before = match current {
            Ok(current) => std::mem::replace(&mut self.published, current),
            Err(error) => return self.log(error.message),
        };
        for (key, params) in &self.published {
            let is_news = match before.remove(key) {
                Some(old) => old != *params,
                None => params.version.is_some() || !params.diagnostics.is_empty(),
            };
            if is_news {
                self.client.notify::<PublishDiagnosticsNotification>(params)?;
            }
        }
        for mut params in before.into_values().filter(|params| !params.diagnostics.is_empty()) {
            (params.diagnostics, params.version) = (Vec::new(), None);
            self.client.notify::<PublishDiagnosticsNotification>(&params)?;
        }
        Ok(())
    }

    fn log(&mut self, message: String) -> Result<()> {
        self.client.notify::<LogMessageNotification>(&LogMessageParams {
            kind: MessageType::Error,
            message,
        })
    }
}

/// Refuses a request that was cancelled, or whose file has been edited since. Completions are still
/// of use then, as the editor filters them by what was typed.
fn still_wanted(request: &Request, later: &Queue) -> Answer<()> {
    let file = |params: &Value| params["textDocument"]["uri"].clone();
    for message in later {
        let Ok(Message::Notification(Notification { method, params })) = message else { continue };
        if method == CancelNotification::METHOD.as_str() && params["id"] == json!(request.id) {
            return Err(refusal(ErrorCode::RequestCanceled, "the request was cancelled"));
        }
        if method == DidChangeTextDocumentNotification::METHOD.as_str()
            && request.method != CompletionRequest::METHOD.as_str()
            && file(params) == file(&request.params)
        {
            return Err(refusal(ErrorCode::ContentModified, "the file has changed since"));
        }
    }
    Ok(())
}

/// A bug that one message meets does not end the server. The panic's own text goes to stderr.
fn guarded<T>(work: impl FnOnce() -> Answer<T>) -> Answer<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(refusal(ErrorCode::InternalError, "this is a bug in mechanik")))
}
