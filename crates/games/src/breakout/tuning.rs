//! How the game feels. Lengths are in pixels, and speeds in pixels a tick.

use carom_core::{TICKS_PER_SECOND as SECOND, Tick};

pub(super) const START_SPEED: f32 = 4.6;
/// Each level starts this much faster than the one before, up to `FASTEST_START`.
pub(super) const SPEED_PER_LEVEL: f32 = 0.06;
pub(super) const FASTEST_START: f32 = 6.0;
/// The gain in each tick of play, up to `FULL_SPEED`: about two minutes from a first serve.
pub(super) const ACCELERATION: f32 = 0.0005;
pub(super) const FULL_SPEED: f32 = 8.5;
pub(super) const FAST_SPEED: f32 = 10.0;
pub(super) const SLOW_SPEED: f32 = 3.4;

// A ball flies between these angles from the vertical.
pub(super) const LEAST_ANGLE: f32 = 10.0_f32.to_radians();
pub(super) const GREATEST_ANGLE: f32 = 70.0_f32.to_radians();
/// The angle off the very end of the paddle.
pub(super) const PADDLE_ANGLE: f32 = 62.0_f32.to_radians();
/// A random reflection leaves within this angle of the surface's normal.
pub(super) const CHAOS_ANGLE: f32 = 70.0_f32.to_radians();
/// A ball waiting to be served sways over this share of the paddle, once in `SWAY_PERIOD`.
pub(super) const SWAY: f32 = 0.6;
pub(super) const SWAY_PERIOD: Tick = 4 * SECOND;
pub(super) const MAX_BALLS: usize = 64;

pub(super) const PADDLE_WIDTH: f32 = 84.0;
pub(super) const PADDLE_STEP: f32 = 22.0;
pub(super) const NARROWEST_PADDLE: f32 = 40.0;
pub(super) const WIDEST_PADDLE: f32 = 194.0;
/// A ghost paddle vanishes after 200 ms at rest.
pub(super) const GHOST_REST: Tick = SECOND / 5;

pub(super) const DROP_SPEED: f32 = 2.0;
pub(super) const MAGNET_SPEED: f32 = 2.5;
pub(super) const SHOT_SPEED: f32 = 9.0;
pub(super) const SHOT_RADIUS: f32 = 2.0;
pub(super) const RELOAD: Tick = 16;
pub(super) const EXTRA_TIME: Tick = 7 * SECOND;
pub(super) const WEAK_HITS: f32 = 0.4;
pub(super) const GOLD_POINTS: u16 = 1000;
pub(super) const MAX_LIVES: u8 = 9;
/// What an extra life pays when it is of no use: in a race, or with `MAX_LIVES` already.
pub(super) const SPARE_LIFE_POINTS: u32 = 2000;

/// From an explosion until its neighbours go, so that a chain can be seen to run.
pub(super) const FUSE: Tick = 5;
pub(super) const HEALING: Tick = 4 * SECOND;

/// A ball that has done nothing for this long turns by up to `NUDGE` at each bounce...
pub(super) const NUDGE_AFTER: Tick = 4 * SECOND;
pub(super) const NUDGE: f32 = 4.0_f32.to_radians();
/// ...and after this long it can be recalled.
pub(super) const RECALL_AFTER: Tick = 10 * SECOND;
/// A level can be skipped with this many hundredths of its bricks left...
pub(super) const SKIP_PERCENT_LEFT: u16 = 20;
/// ...or after this much play with no brick broken, since some levels cannot be cleared that far.
pub(super) const SKIP_AFTER: Tick = 60 * SECOND;

pub(super) const MISSED_PAUSE: Tick = 70;
pub(super) const CLEARED_PAUSE: Tick = 100;
