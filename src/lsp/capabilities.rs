//! What the editor and the server can do.

use gen_lsp_types::{CodeActionKind, TextDocumentSyncKind};
use serde_json::{Value, json};

use super::text::Unit;
use crate::base::{Front, Language, Voice};

pub(super) const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.mechanik");
/// Stands in for a code action, where the editor takes only commands.
pub(super) const APPLY_EDIT: &str = "mechanik.applyEdit";

/// The editor's abilities that change an answer.
#[derive(Clone, Copy, Default)]
pub(super) struct Abilities {
    pub unit: Unit,
    pub voice: Voice,
    pub has_markdown: bool,
    pub has_snippets: bool,
    pub has_symbol_details: bool,
    pub has_action_literals: bool,
    pub applies_edits: bool,
}

impl Abilities {
    /// Each is read by itself, so that an oddity in one that we do not use cannot fail the start.
    pub fn of(capabilities: &Value, language: Language) -> Self {
        let text = &capabilities["textDocument"];
        let mut offered =
            capabilities["general"]["positionEncodings"].as_array().into_iter().flatten();
        let known = |name: &Value| Unit::ALL.into_iter().find(|unit| name == unit.name().as_str());
        let mut formats = text["hover"]["contentFormat"].as_array().into_iter().flatten();
        Self {
            voice: Voice { language, front: Front::Editor },
            unit: offered.find_map(known).unwrap_or_default(),
            has_markdown: formats.any(|format| format == "markdown"),
            has_snippets: text["completion"]["completionItem"]["snippetSupport"] == true,
            has_symbol_details: text["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            has_action_literals: text["codeAction"]["codeActionLiteralSupport"].is_object(),
            applies_edits: capabilities["workspace"]["applyEdit"] == true,
        }
    }

    /// The answer to `initialize`.
    pub fn greeting(self) -> Value {
        let mut greeting = json!({
            "serverInfo": { "name": "mechanik", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": self.unit.name(),
                "textDocumentSync": {
                    "openClose": true,
                    "change": TextDocumentSyncKind::Incremental,
                    "save": true,
                },
                "hoverProvider": true,
                "inlayHintProvider": true,
                "completionProvider": { "triggerCharacters": ["'", "#", " "] },
                "definitionProvider": true,
                "referencesProvider": true,
                "documentSymbolProvider": true,
                "codeActionProvider": self.applies_edits,
            },
        });
        let offered = &mut greeting["capabilities"];
        if self.has_action_literals {
            offered["codeActionProvider"] = json!({ "codeActionKinds": ["quickfix", FIX_ALL] });
        } else if self.applies_edits {
            offered["executeCommandProvider"] = json!({ "commands": [APPLY_EDIT] });
        }
        greeting
    }
}
