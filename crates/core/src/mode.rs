use std::ops::RangeInclusive;

use crate::Seat;

/// One way to play a game.
#[derive(Debug)]
pub struct Mode {
    pub id: &'static str,
    pub title: &'static str,
    pub blurb: &'static str,
    /// How many inputs one world takes. The least is the default.
    pub seats: RangeInclusive<Seat>,
    /// Whether the first score is worth a place among best scores and on leaderboards.
    pub scored: bool,
    /// Whether the arcade records every game. If not, it records on request.
    pub recorded: bool,
    /// How it is played in a room, if it can be.
    pub room: Option<RoomKind>,
    /// Settings whose default differs in this mode, as `(key, value)`.
    pub defaults: &'static [(&'static str, &'static str)],
    /// Settings that make no difference in this mode, and are left off its options page.
    pub unused: &'static [&'static str],
}

impl Mode {
    /// A scored, recorded mode for one player, to fill in the rest of a mode from.
    pub const fn solo(id: &'static str, title: &'static str, blurb: &'static str) -> Self {
        Self {
            id,
            title,
            blurb,
            seats: 1..=1,
            scored: true,
            recorded: true,
            room: None,
            defaults: &[],
            unused: &[],
        }
    }

    pub const fn without(self, unused: &'static [&'static str]) -> Self {
        Self { unused, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomKind {
    /// Each player has a one-seat world of their own, all from the same setup.
    Race(Ranking),
    /// Everyone has a seat in one world.
    Shared,
}

/// How the players of a race are placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    /// By the tick on which each lost; the last one left wins.
    Survival,
    /// By score, once every world has ended.
    Score,
}
