//! What a painter sees of Cannon. Replays store these types.

use std::sync::Arc;

use carom_core::{Score, Seat, Tick};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::input::Aim;
use super::scene::{Material, Scene};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub kind: Kind,
    pub scene: Arc<Scene>,
    /// The scenes to pick from, if this mode has any.
    pub cards: Vec<Card>,
}

/// The mode being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Campaign,
    Practice,
    Endless,
    Duel { hits_to_win: u32, turn_ticks: Tick },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub stars: u8,
    pub open: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// The scene, or the duel's round, counted from 1.
    pub level: u32,
    pub shots: u32,
    pub hits: u32,
    /// Shots since this scene was opened, which decide its stars.
    pub scene_shots: u32,
    pub shells_left: Option<u32>,
    /// Ticks since this scene was opened, which say where its moving parts are.
    pub clock: Tick,
    /// px/s² at this moment.
    pub wind: f32,
    /// The part of the wind that the practice slider sets.
    pub steady_wind: f32,
    pub gravity: f32,
    pub phase: Phase,
    pub turn: Seat,
    pub gunners: Vec<GunnerView>,
    pub shell: Option<Vec2>,
    /// Oldest first. The last one grows while a shell flies.
    pub trails: Vec<Arc<Trail>>,
    pub prediction: Option<Prediction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GunnerView {
    pub aim: Aim,
    pub score: Score,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Only a duel limits the time.
    Aiming {
        ticks_left: Option<Tick>,
    },
    Fuse {
        ticks_left: Tick,
    },
    Flying,
    /// Something has been hit, or the last shell is spent, and the game lingers on it.
    Aftermath {
        ticks_left: Tick,
        outcome: Outcome,
    },
}

/// How a shot ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Target,
    Rival,
    OwnCannon,
    Swallowed,
    AtRest,
    Gone,
}

impl Outcome {
    pub fn is_hit(self) -> bool {
        matches!(self, Self::Target | Self::Rival)
    }
}

/// A point of a path, in whole pixels.
pub type Dot = [i16; 2];

pub(super) fn dot(point: Vec2) -> Dot {
    point.to_array().map(|coordinate| libm::roundf(coordinate) as i16)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trail {
    pub id: u32,
    pub seat: Seat,
    pub aim: Aim,
    pub dots: Vec<Dot>,
}

/// What a shot fired on the next tick will do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    pub outcome: Outcome,
    pub dots: Vec<Dot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    SceneOpened,
    TurnBegan {
        seat: Seat,
    },
    TurnRanOut,
    FuseLit {
        seat: Seat,
    },
    Fired {
        seat: Seat,
        aim: Aim,
    },
    /// `speed` is the speed into the surface, in px/s.
    Bounced {
        at: Vec2,
        normal: Vec2,
        speed: f32,
        material: Material,
    },
    ShotEnded {
        at: Vec2,
        velocity: Vec2,
        outcome: Outcome,
    },
    Scored {
        seat: Seat,
        at: Vec2,
        points: Score,
        stars: u8,
    },
}
