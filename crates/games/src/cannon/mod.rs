//! Cannon: an artillery puzzle campaign, and a duel.

mod bot;
pub mod campaign;
mod course;
mod field;
mod flaw;
mod generate;
mod input;
mod rules;
pub mod scene;
mod scene_file;
mod shell;
mod survey;
mod tally;
#[cfg(test)]
mod tests;
pub mod tuning;
pub mod view;

use carom_core::{GameInfo, LevelFormat, Mode, RoomKind};

pub use self::input::{Aim, Input, Order};
pub use self::rules::Cannon;

const CAMPAIGN: &str = "campaign";
const PRACTICE: &str = "practice";
const ENDLESS: &str = "endless";

const INFO: GameInfo = GameInfo {
    id: "cannon",
    title: "Cannon",
    blurb: "Read the wind, bank the shot, burst the balloon",
    rules: 1,
    modes: &[
        Mode::solo(CAMPAIGN, "Campaign", "Thirty scenes, with three stars to win in each.").without(&[
            "shells",
            "hits_to_win",
            "turn_seconds",
        ]),
        Mode {
            scored: false,
            recorded: false,
            ..Mode::solo(PRACTICE, "Practice", "Any scene, your own weather, and the path drawn ahead.")
                .without(&["shells", "hits_to_win", "turn_seconds"])
        },
        Mode::solo(ENDLESS, "Endless", "New scenes for as long as your shells last.").without(&[
            "scene",
            "hits_to_win",
            "turn_seconds",
        ]),
        Mode {
            seats: 2..=2,
            scored: false,
            room: Some(RoomKind::Shared),
            ..Mode::solo("duel", "Duel", "Two cannons take turns against the clock.")
                .without(&["scene", "shells"])
        },
    ],
    level_format: Some(LevelFormat { noun: "scene", extensions: &["toml"] }),
};

carom_core::settings! {
    pub struct Settings {
        /// Campaign and practice: the scene to start at; 0 carries on from your progress.
        scene: u32 = integer(0, 0..=99, ""),
        /// Endless: the most shells that you hold; 0 never runs out.
        shells: u32 = integer(15, 0..=99, ""),
        /// Duel: the hits that win.
        hits_to_win: u32 = integer(3, 1..=9, ""),
        /// Duel: the time to aim.
        turn_seconds: u32 = integer(20, 5..=120, "s"),
    }
}
