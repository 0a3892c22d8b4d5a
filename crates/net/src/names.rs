//! What people and rooms are known by.

use std::fmt;
use std::str::FromStr;

use carom_core::MAX_SEED;
use serde::{Deserialize, Serialize};

use crate::Refusal;
use crate::limits::MAX_NICKNAME_CHARS;

/// A random number that proves who someone is. It is never shown, logged or put in a link.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(pub [u8; 16]);

impl Secret {
    /// # Panics
    /// If the platform has no source of random numbers.
    pub fn random() -> Self {
        let mut secret = Self([0; 16]);
        getrandom::fill(&mut secret.0).expect("the platform gives random numbers");
        secret
    }
}

/// A seed that nobody can foresee.
pub fn random_seed() -> u64 {
    u128::from_le_bytes(Secret::random().0) as u64 & MAX_SEED
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret")
    }
}

/// The short name of a room, made to be read aloud and typed on a phone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RoomCode(u32);

impl RoomCode {
    pub const LENGTH: u32 = 6;
    /// No vowels, so no words; and nothing that looks like something else, as 5 does like S.
    const ALPHABET: &str = "BCDFGHJKLMNPQRSTVWXZ34679";
    const BASE: u32 = Self::ALPHABET.len() as u32;

    pub fn from_random(bits: u64) -> Self {
        Self((bits % u64::from(Self::BASE.pow(Self::LENGTH))) as u32)
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..Self::LENGTH).rev().try_for_each(|place| {
            let digit = (self.0 / Self::BASE.pow(place) % Self::BASE) as usize;
            f.write_str(&Self::ALPHABET[digit..=digit])
        })
    }
}

impl FromStr for RoomCode {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let digits: Option<Vec<_>> = (text.chars())
            .filter(|&symbol| !symbol.is_whitespace() && symbol != '-')
            .map(|symbol| Self::ALPHABET.find(symbol.to_ascii_uppercase()))
            .collect();
        let digits = digits.filter(|digits| digits.len() == Self::LENGTH as usize);
        let digits = digits.ok_or(Refusal::NoSuchRoom)?;
        Ok(Self(digits.into_iter().fold(0, |code, digit| code * Self::BASE + digit as u32)))
    }
}

/// A nickname that is safe in a list, a log and a line of the text protocol, and is never empty.
pub fn clean_nickname(typed: &str) -> String {
    let disturbs_other_text = |symbol: char| {
        symbol.is_control() || matches!(symbol, ':' | ',' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let kept = typed.chars().filter(|&symbol| !disturbs_other_text(symbol));
    let name: String = kept.skip_while(|symbol| symbol.is_whitespace()).take(MAX_NICKNAME_CHARS).collect();
    match name.trim_end() {
        "" => "Player".to_owned(),
        name => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_code_reads_back_however_it_is_typed(bits: u64) {
            let code = RoomCode::from_random(bits);
            let text = code.to_string().to_lowercase();
            prop_assert_eq!(format!(" {}-{}\n", &text[..3], &text[3..]).parse(), Ok(code));
        }

        #[test]
        fn cleaning_a_nickname_twice_changes_nothing(typed in any::<Vec<char>>()) {
            let name = clean_nickname(&String::from_iter(typed));
            prop_assert!((1..=MAX_NICKNAME_CHARS).contains(&name.chars().count()));
            prop_assert_eq!(clean_nickname(&name), name);
        }
    }

    #[test]
    fn a_nickname_loses_only_separators_and_controls() {
        assert_eq!(clean_nickname(" 수박:a,b\r\n\u{202e}<i> "), "수박ab<i>");
        assert_eq!(clean_nickname(":,\t"), "Player");
    }
}
