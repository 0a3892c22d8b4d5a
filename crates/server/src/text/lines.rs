//! Reads what a client sends.

use serde_json::{Map, Value};

pub(super) const MAX_LINE_BYTES: usize = 64 << 10;

#[derive(Debug, PartialEq)]
pub(super) enum Command {
    Ready(String),
    Cancel,
    GameState(Board),
    GameOver,
    Rematch,
    /// The line is too long, or is a web page's attempt to talk to this port.
    HangUp,
}

impl Command {
    /// `None` if the line is malformed.
    pub(super) fn parse(line: &[u8]) -> Option<Self> {
        let line = line.trim_suffix(b"\r");
        if line.len() > MAX_LINE_BYTES || is_http_request(line) {
            return Some(Self::HangUp);
        }
        let line = str::from_utf8(line).ok()?.trim_start_matches('\u{feff}').trim();
        Some(match line.split_once(':') {
            None if line == "CANCEL" => Self::Cancel,
            None if line == "REMATCH" => Self::Rematch,
            Some(("READY", nickname)) => Self::Ready(nickname.to_owned()),
            Some(("GAME_STATE", json)) => Self::GameState(Board::parse(json)?),
            Some(("GAME_OVER", score)) => score.trim().parse::<i64>().ok().map(|_| Self::GameOver)?,
            _ => return None,
        })
    }
}

fn is_http_request(line: &[u8]) -> bool {
    let mut words = line.splitn(4, |&byte| byte == b' ');
    words.next().is_some_and(|method| method.iter().all(u8::is_ascii_alphabetic))
        && words.nth(1).is_some_and(|version| version.starts_with(b"HTTP/"))
}

/// A player's report of their jar. Fields that the protocol does not know are kept.
#[derive(Debug, PartialEq)]
pub(super) struct Board(Map<String, Value>);

impl Board {
    fn parse(json: &str) -> Option<Self> {
        let board: Map<String, Value> = serde_json::from_str(json).ok()?;
        let is_fruit = |fruit: &Value| {
            fruit["type"].is_string() && ["x", "y", "radius"].iter().all(|key| fruit[key].is_number())
        };
        let has_shape = board.get("score")?.is_number()
            && board.get("isGameOver")?.is_boolean()
            && board.get("fruits")?.as_array()?.iter().all(is_fruit);
        has_shape.then_some(Self(board))
    }

    /// Its JSON under the sender's true name, on one line.
    pub(super) fn signed(mut self, nickname: &str) -> Vec<u8> {
        self.0.insert("nickname".to_owned(), nickname.into());
        Value::Object(self.0).to_string().into_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn malformed_lines_are_nothing() {
        for line in [
            &b""[..],
            b"READY",
            b"CANCEL:now",
            b"GAME_OVER:lots",
            b"READY:\xff",
            b"GAME_STATE:[]",
            br#"GAME_STATE:{"score": 1, "isGameOver": false}"#,
            br#"GAME_STATE:{"score": "1", "isGameOver": false, "fruits": []}"#,
            br#"GAME_STATE:{"score": 1, "isGameOver": false, "fruits": [7]}"#,
            br#"GAME_STATE:{"score": 1, "isGameOver": false, "fruits": [{"type": "fig", "x": 1, "y": 2}]}"#,
        ] {
            assert_eq!(Command::parse(line), None, "{}", line.escape_ascii());
        }
        assert_eq!(Command::parse(format!("GAME_STATE:{}", "[".repeat(60_000)).as_bytes()), None);
    }

    #[test]
    fn a_request_line_is_told_from_a_nickname_that_looks_like_one() {
        assert_eq!(Command::parse(b"POST /x HTTP/1.1\r"), Some(Command::HangUp));
        assert_eq!(Command::parse(b"READY:a / HTTP/1.1"), Some(Command::Ready("a / HTTP/1.1".to_owned())));
    }
}
