//! The kinds of brick, and their characters in a level file.

use serde::Serialize;

use super::Bonus;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Kind {
    /// One of eight colours.
    Plain(u8),
    /// One of six colours. Seeds grow these.
    Grown(u8),
    Armoured,
    /// Invisible until its first hit, which leaves an armoured brick.
    Hidden,
    Healing,
    Explosive,
    Seed,
    Wall,
    /// A wall that reflects at random.
    Chaotic,
    Indestructible,
}

impl Kind {
    pub(super) const GROWN_COLOURS: u8 = 6;

    /// Walls need not be cleared, and explosions spare them.
    pub fn is_wall(self) -> bool {
        matches!(self, Self::Wall | Self::Chaotic | Self::Indestructible)
    }

    pub fn points_per_hit(self) -> u32 {
        match self {
            Self::Plain(_) | Self::Grown(_) | Self::Armoured | Self::Hidden => 100,
            Self::Healing | Self::Explosive | Self::Seed => 200,
            Self::Wall | Self::Chaotic => 1000,
            Self::Indestructible => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Brick {
    pub kind: Kind,
    /// The hits that it can still take.
    pub hits: u8,
    /// The hits that it started with, which is as far as it heals.
    pub(super) strength: u8,
    pub(super) bonus: Option<Bonus>,
}

impl Brick {
    pub(super) fn new(kind: Kind, hits: u8) -> Self {
        Self { kind, hits, strength: hits, bonus: None }
    }

    pub fn from_symbol(symbol: u8) -> Option<Self> {
        let (kind, hits) = match symbol {
            b'd'..=b'k' => (Kind::Plain(symbol - b'd'), 1),
            b'F'..=b'K' => (Kind::Grown(symbol - b'F'), 1),
            b'a'..=b'c' => (Kind::Armoured, symbol - b'a' + 1),
            b'v' => (Kind::Hidden, 4),
            b'x'..=b'z' => (Kind::Healing, symbol - b'x' + 1),
            b'*' => (Kind::Explosive, 1),
            b'!' => (Kind::Seed, 1),
            b'#' => (Kind::Wall, 1),
            b'@' => (Kind::Chaotic, 1),
            b'E' => (Kind::Indestructible, 1),
            _ => return None,
        };
        Some(Self::new(kind, hits))
    }

    /// The character of a new brick that looks as this one does now.
    pub fn symbol(self) -> u8 {
        match self.kind {
            Kind::Plain(colour) => b'd' + colour,
            Kind::Grown(colour) => b'F' + colour,
            Kind::Hidden if self.hits == self.strength => b'v',
            Kind::Armoured | Kind::Hidden => b'a' + self.hits - 1,
            Kind::Healing => b'x' + self.hits - 1,
            Kind::Explosive => b'*',
            Kind::Seed => b'!',
            Kind::Wall => b'#',
            Kind::Chaotic => b'@',
            Kind::Indestructible => b'E',
        }
    }
}
