//! Every number that shapes how Cannon plays. Lengths are pixels, with y upwards from the ground.

use carom_core::{Score, TICKS_PER_SECOND, Tick};

/// The part of the world that is always on screen. The ground and the sky go on beyond it.
pub const FIELD_WIDTH: f32 = 960.0;
pub const FIELD_HEIGHT: f32 = 540.0;

pub const SHELL_RADIUS: f32 = 9.0;
/// A shell that touches this circle about the pivot has hit the cannon.
pub const CANNON_RADIUS: f32 = 26.0;
/// From the pivot down to whatever the wheels stand on.
pub const CANNON_HEIGHT: f32 = 30.0;
/// From the pivot to the muzzle.
pub const BARREL_LENGTH: f32 = 54.0;
pub const TARGET_RADIUS: f32 = 28.0;

/// px/s².
pub const GRAVITY: f32 = 450.0;
/// The ranges of a scene file and of the practice sliders, in px/s².
pub const LEAST_GRAVITY: i16 = 100;
pub const MOST_GRAVITY: i16 = 1000;
pub const MOST_WIND: i16 = 300;
/// Muzzle speed at no power and at full power, in px/s.
pub const LEAST_SPEED: f32 = 140.0;
pub const MOST_SPEED: f32 = 840.0;

/// px/s. That is under a shell's radius a tick, so no piece can jump over a shell's centre.
pub(super) const FASTEST_PIECE: f32 = 500.0;
/// The most of its speed along a surface that one bounce takes from a shell.
pub(super) const MOST_FRICTION: f32 = 0.55;

/// How long a gust keeps one goal, and the share of the way there that it goes each tick.
pub(super) const GUST_TICKS: Tick = 150;
pub(super) const GUST_EASING: f32 = 0.012;

/// A shell has come to rest once it has stayed this near one spot for this long.
pub(super) const REST_RADIUS: f32 = 14.0;
pub(super) const REST_TICKS: Tick = 30;
/// A shell that is still bouncing after this long is taken to be trapped, and fizzles out.
pub(super) const LONGEST_BOUNCING: Tick = 10 * TICKS_PER_SECOND;
/// How far beyond a side of the field a shell must be before it can be given up.
pub(super) const SIDE_MARGIN: f32 = 40.0;
/// A slower impact is rolling: it neither bounces nor makes an event. px/s.
pub(super) const LEAST_IMPACT: f32 = 45.0;

/// In a duel a fuse burns between the order and the shot. That is longer than an order takes to
/// cross the network, so both players see the shell leave the muzzle.
pub(super) const DUEL_FUSE: Tick = 18;
/// A duel is called off after this many turns in a row run out.
pub(super) const IDLE_TURNS: u32 = 8;
/// The pause after a hit, while the target bursts.
pub const AFTERMATH: Tick = 110;

pub(super) const FIRST_SHOT_POINTS: Score = 1000;
pub(super) const MISS_COST: Score = 100;
pub(super) const LEAST_POINTS: Score = 200;
/// Shells that a hit wins back in an endless game.
pub(super) const SHELLS_PER_HIT: u32 = 5;
/// How many scenes past the furthest one cleared are open, so that no single scene is a dead end.
pub(super) const OPEN_AHEAD: usize = 2;

pub(super) const TRAILS_KEPT: usize = 3;
pub(super) const TICKS_PER_DOT: Tick = 3;
