//! The settings that the editor sends.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{
    LoadOptions, Severity, Train, ValidateOptions,
    api::ide::FieldNames,
    base::settings::key_hint,
    base::{Error, Result, Voice, msg, quoted, say},
};

const KEYS: [&str; 8] =
    ["assets", "textures", "sounds", "encoding", "train", "rules", "maxPerRule", "fieldNames"];

/// More than the command lists, since an editor shows each finding in its place.
const MAX_PER_RULE: usize = 100;

pub(super) struct Settings {
    pub load: LoadOptions,
    pub validate: ValidateOptions,
    pub field_names: FieldNames,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    Off,
    Note,
    Warning,
    Error,
}

/// Editors send a server's settings bare, or under its name.
pub(super) fn section(sent: &Value) -> Map<String, Value> {
    sent.get("mechanik").unwrap_or(sent).as_object().cloned().unwrap_or_default()
}

impl Default for Settings {
    fn default() -> Self {
        let mut validate = ValidateOptions::default();
        validate.max_per_rule = MAX_PER_RULE;
        // They are only offered, one at a time.
        validate.unsafe_fixes = true;
        Self { load: LoadOptions::default(), validate, field_names: FieldNames::default() }
    }
}

impl Settings {
    /// Relative paths start at `root`. A faulty setting is left out, with a complaint.
    pub fn read(section: &Map<String, Value>, root: &Path, voice: Voice) -> (Self, Vec<String>) {
        let (mut settings, mut complaints) = (Self::default(), Vec::new());
        for (key, value) in section.iter().filter(|(_, value)| !value.is_null() && *value != "") {
            // Each rule and each folder by itself, so that one slip does not void the others.
            let parts = match value {
                Value::Object(rules) if key == "rules" => {
                    rules.clone().into_iter().map(|rule| Value::from_iter([rule])).collect()
                }
                // Lua cannot tell an empty table from an empty list.
                Value::Array(items) if key == "rules" && items.is_empty() => Vec::new(),
                Value::Array(items) if key == "assets" => items.clone(),
                _ => vec![value.clone()],
            };
            for error in parts.iter().filter_map(|part| settings.set(key, part, root).err()) {
                let help =
                    error.diagnostic().advice(voice).map_or(String::new(), |it| format!("; {it}"));
                complaints
                    .push(say!(voice, "editor-bad-setting", key = quoted(key), error) + &help);
            }
        }
        (settings, complaints)
    }

    fn set(&mut self, key: &str, value: &Value, root: &Path) -> Result<()> {
        // A name that is not in the workspace is left to be sought beside each route.
        let name_or_path = || -> Result<PathBuf> {
            let name: PathBuf = parse(value)?;
            let is_path = name.iter().count() > 1 || key == "train";
            Ok(if is_path && root.join(&name).exists() { root.join(name) } else { name })
        };
        match key {
            "assets" => {
                let path = root.join(parse::<PathBuf>(value)?);
                path.metadata().map_err(|cause| Error::reading(path.display(), cause))?;
                self.load.assets.push(path);
            }
            "textures" => self.load.textures = Some(name_or_path()?),
            "sounds" => self.load.sounds = Some(name_or_path()?),
            "encoding" => self.load.encoding = Some(parse::<String>(value)?.parse()?),
            "train" => self.validate.train = Train::load(name_or_path()?)?,
            "rules" => {
                for (name, level) in parse::<BTreeMap<String, Level>>(value)? {
                    self.validate.set_level(&name, level.severity())?;
                }
            }
            "maxPerRule" => {
                let most = parse(value)?;
                self.validate.max_per_rule = if most == 0 { usize::MAX } else { most };
            }
            "fieldNames" => self.field_names = parse(value)?,
            _ => {
                return Err(Error::usage(msg!("editor-no-setting", hint = key_hint(key, KEYS))));
            }
        }
        Ok(())
    }
}

impl Level {
    fn severity(self) -> Option<Severity> {
        match self {
            Self::Off => None,
            Self::Note => Some(Severity::Note),
            Self::Warning => Some(Severity::Warning),
            Self::Error => Some(Severity::Error),
        }
    }
}

fn parse<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<T> {
    T::deserialize(value)
        .map_err(|error| Error::usage(msg!("editor-bad-value", cause = error.to_string())))
}
