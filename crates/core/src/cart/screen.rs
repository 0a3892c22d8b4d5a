use std::fmt;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The screen's width and height in pixels.
pub const SIDE: usize = 64;

/// The sixteen colours, as 0xRRGGBB.
pub const PALETTE: [u32; 16] = [
    0x000000, 0x1D2B53, 0x7E2553, 0x008751, 0xAB5236, 0x5F574F, 0xC2C3C7, 0xFFF1E8, //
    0xFF004D, 0xFFA300, 0xFFEC27, 0x00E436, 0x29ADFF, 0x83769C, 0xFF77A8, 0xFFCCAA,
];

/// Rows of indices into [`PALETTE`]. It serialises as a string a row, with a hex digit a pixel.
#[derive(Clone, PartialEq, Eq)]
pub struct Screen(pub Box<[[u8; SIDE]; SIDE]>);

impl Screen {
    /// Every pixel as 0xRRGGBB, row by row.
    pub fn colors(&self) -> impl Iterator<Item = u32> {
        self.0.as_flattened().iter().map(|&index| PALETTE[usize::from(index % 16)])
    }

    fn rows(&self) -> impl Iterator<Item = String> {
        let digit = |&index: &u8| char::from(b"0123456789abcdef"[usize::from(index % 16)]);
        self.0.iter().map(move |row| row.iter().map(digit).collect())
    }

    fn from_rows(rows: &[String]) -> Option<Self> {
        let parse = |row: &String| {
            let pixels: Option<Vec<u8>> = row.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect();
            <[u8; SIDE]>::try_from(pixels?).ok()
        };
        rows.iter().map(parse).collect::<Option<Vec<_>>>()?.try_into().ok().map(Self)
    }
}

impl Default for Screen {
    fn default() -> Self {
        Self(Box::new([[0; SIDE]; SIDE]))
    }
}

impl fmt::Debug for Screen {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.rows().try_for_each(|row| write!(formatter, "\n{row}"))
    }
}

impl Serialize for Screen {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl<'de> Deserialize<'de> for Screen {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_rows(&Vec::deserialize(deserializer)?)
            .ok_or_else(|| D::Error::custom("a screen is 64 rows of 64 hex digits"))
    }
}
