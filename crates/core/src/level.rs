use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::foreign::toml_excess;

/// The kind of level file that a game opens.
#[derive(Debug)]
pub struct LevelFormat {
    /// What players call one: "maze", "scene".
    pub noun: &'static str,
    /// For file pickers. Empty if the files have none.
    pub extensions: &'static [&'static str],
}

/// The content of a level file. A setup holds this and never a path, so it replays anywhere.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Level {
    /// The file's name without its folder.
    pub name: String,
    pub bytes: Bytes,
    /// Files that the level refers to, by the names that it uses.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, Bytes>,
}

impl Level {
    /// The most that a level and its files may hold together.
    pub const MAX_BYTES: usize = 16 << 20;

    pub fn new(name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        Self { name: name.into(), bytes: bytes.as_ref().into(), files: BTreeMap::new() }
    }

    pub fn size(&self) -> usize {
        self.bytes.len() + self.files.values().map(|file| file.len()).sum::<usize>()
    }

    /// The file without its byte-order mark.
    pub fn content(&self) -> &[u8] {
        self.bytes.trim_prefix("\u{feff}".as_bytes())
    }

    /// The content, with a line feed in place of each carriage return that ends a line by itself.
    pub fn fed_content(&self) -> Cow<'_, [u8]> {
        let mut content = Cow::from(self.content());
        if content.contains(&b'\r') {
            let mut feed_follows = false;
            for byte in content.to_mut().iter_mut().rev() {
                feed_follows = *byte == b'\n' || (*byte == b'\r' && feed_follows);
                if *byte == b'\r' && !feed_follows {
                    *byte = b'\n';
                }
            }
        }
        content
    }

    pub fn text(&self) -> Cow<'_, str> {
        match self.fed_content() {
            Cow::Borrowed(bytes) => String::from_utf8_lossy(bytes),
            Cow::Owned(bytes) => String::from_utf8_lossy_owned(bytes).into(),
        }
    }

    /// # Errors
    /// If the file is not TOML, or not a `T`.
    pub fn parse_toml<T: DeserializeOwned>(&self) -> Result<T, LevelError> {
        let text = self.text();
        if let Some(offset) = toml_excess(&text) {
            return Err(self.error_at_offset(offset, "too many tables or values for one file"));
        }
        toml::from_str(&text).map_err(|error| {
            let Some(span) = error.span() else { return self.error(error.message()) };
            let mut fault = self.error_at_offset(span.start, error.message());
            // Text that is pasted from a web page has these, and no editor shows them.
            if text.lines().nth(fault.line.unwrap_or(1) - 1).is_some_and(|line| line.contains('\u{a0}')) {
                fault.cause += "; this line has a no-break space";
            }
            fault
        })
    }

    /// A fault in the file as a whole.
    pub fn error(&self, cause: impl fmt::Display) -> LevelError {
        // Whatever a reader trips over in such a file, this is the real trouble.
        let is_utf16 = matches!(*self.bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        let cause = if is_utf16 { "it is UTF-16; save it as UTF-8".to_owned() } else { cause.to_string() };
        LevelError { file: self.name.clone(), line: None, cause }
    }

    /// A fault on `line`, counted from 1.
    pub fn error_at(&self, line: usize, cause: impl fmt::Display) -> LevelError {
        LevelError { line: Some(line), ..self.error(cause) }
    }

    /// A fault at a byte offset into [`Self::text`], such as a `toml::Spanned` gives.
    pub fn error_at_offset(&self, offset: usize, cause: impl fmt::Display) -> LevelError {
        let newlines = self.text().bytes().take(offset).filter(|&byte| byte == b'\n').count();
        self.error_at(newlines + 1, cause)
    }
}

/// A fault in a file, shown as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {cause}", .line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct LevelError {
    pub file: String,
    pub line: Option<usize>,
    pub cause: String,
}

/// What `carom check` says of a valid level.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct LevelReport {
    pub warnings: Vec<String>,
    /// Counts and sizes, by the names that `--json` gives them.
    #[serde(flatten)]
    pub facts: serde_json::Map<String, serde_json::Value>,
}

/// Shared bytes that serialise as Base64.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bytes(Arc<[u8]>);

impl From<&[u8]> for Bytes {
    fn from(bytes: &[u8]) -> Self {
        Self(bytes.into())
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        BASE64_STANDARD.decode(text).map(|bytes| Self(bytes.into())).map_err(D::Error::custom)
    }
}
