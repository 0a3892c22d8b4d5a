//! Bounds on what a stranger's file or message can make its reader do.

use serde::de::{DeserializeOwned, Error as _};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// Far more than any setup has. A parsed value takes some forty times the bytes of its text.
const MAX_JSON_VALUES: usize = 10_000;
/// A parsed table takes over a kilobyte, and can be written in two bytes. The largest scene of Ball
/// World comes near both of these.
const MAX_TOML_TABLES: usize = 500_000;
const MAX_TOML_VALUES: usize = 3_000_000;
/// More than any name or message that Carom makes.
const MAX_SHOWN_BYTES: usize = 1024;

/// Parses JSON that may have long strings but not many values, such as a [`Setup`](crate::Setup).
///
/// # Errors
/// If it is not a `T`, or has too many values.
pub fn parse_small_json<T: DeserializeOwned>(json: &[u8]) -> serde_json::Result<T> {
    let (mut values, mut is_in_string, mut bytes) = (0, false, json.iter());
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => is_in_string = !is_in_string,
            b',' | b'[' | b'{' => values += usize::from(!is_in_string),
            _ => {}
        }
    }
    if values > MAX_JSON_VALUES {
        return Err(serde_json::Error::custom(format_args!("more than {MAX_JSON_VALUES} values")));
    }
    serde_json::from_slice(json)
}

/// The offset at which `toml` comes to have too many tables or values to parse, if it does.
pub(crate) fn toml_excess(toml: &str) -> Option<usize> {
    let (mut tables, mut values, mut dots) = (0, 0, 0_usize);
    let excess = Source::new(toml).lex().find(|token| {
        match token.kind() {
            TokenKind::Dot => dots += 1,
            TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket => tables += 1,
            // Each dot of a key or a heading makes a table.
            TokenKind::Equals | TokenKind::RightSquareBracket => tables += std::mem::take(&mut dots),
            // One dot of a value is its decimal point.
            TokenKind::Comma | TokenKind::Newline | TokenKind::RightCurlyBracket => {
                tables += std::mem::take(&mut dots).saturating_sub(1);
            }
            _ => {}
        }
        values += usize::from(matches!(token.kind(), TokenKind::Comma | TokenKind::Equals));
        tables + dots > MAX_TOML_TABLES || values > MAX_TOML_VALUES
    });
    excess.map(|token| token.span().start())
}

/// Whether `text` is short enough to lay out in every frame.
pub fn is_showable(text: &str) -> bool {
    text.len() <= MAX_SHOWN_BYTES
}

/// Cuts `text` until it [`is_showable`].
pub fn shorten(text: &mut String) {
    text.truncate(text.floor_char_boundary(MAX_SHOWN_BYTES));
}

/// The name of the first of `parts` that is not sound, for [`Watchable::flaw`](crate::Watchable::flaw).
pub fn first_flaw(parts: &[(&'static str, bool)]) -> Option<&'static str> {
    parts.iter().find(|(_, is_sound)| !is_sound).map(|&(name, _)| name)
}
