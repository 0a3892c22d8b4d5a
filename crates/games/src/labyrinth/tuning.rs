//! Lengths are in cells, speeds in cells a second, and durations in ticks.

use carom_core::{Score, TICKS_PER_SECOND, Tick};

pub(super) const fn seconds(seconds: f32) -> Tick {
    (seconds * TICKS_PER_SECOND as f32) as Tick
}

// Sizes. Two characters can just pass each other in a corridor one cell wide.
pub(super) const BODY_RADIUS: f32 = 0.22;
pub const BODY_HEIGHT: f32 = 1.6;
pub const EYE_HEIGHT: f32 = 1.05;
pub const CEILING: f32 = 2.6;

// Hunters.
pub(super) const HUNTER_SPEED: f32 = 4.4;
/// The part of the gap to the wished velocity that closes in a tick.
pub(super) const HUNTER_GRIP: f32 = 0.25;
pub(super) const HUNTER_RELOAD: Tick = seconds(0.42);
/// How far up or down a hunter can look, in radians.
pub const MAX_PITCH: f32 = 0.6;
/// A hit slows its victim, so that running the gauntlet has a price.
pub(super) const STAGGER: Tick = seconds(0.45);
pub(super) const STAGGER_PACE: f32 = 0.45;
/// How long a hunter who has just started is safe from rivals.
pub(super) const TRUCE: Tick = seconds(4.0);

// Health and aim.
pub(super) const DAMAGE: f32 = 20.0;
pub(super) const KIT_HEALTH: f32 = 40.0;
/// The part of full health that returns in a second.
pub(super) const RECOVERY_RATE: f32 = 0.07;
/// How far a throw may stray at full health, in degrees.
pub(super) const LEAST_SPREAD: f32 = 0.5;

// Fireballs. A guard's are slow enough to dodge.
pub(super) const HUNTER_FIREBALL_SPEED: f32 = 15.0;
pub(super) const GUARD_FIREBALL_SPEED: f32 = 9.0;
/// How near a character's centre a fireball must pass to hit.
pub(super) const HIT_RADIUS: f32 = 0.38;
pub(super) const CRACKED_WALL_HITS: u8 = 3;

// Guards' senses.
pub(super) const SIGHT_RANGE: f32 = 16.0;
/// The cosine of the angle from straight ahead within which a calm guard notices a hunter.
pub(super) const SIGHT_CONE: f32 = 0.1;
/// Within this, a guard notices a hunter behind it too.
pub(super) const SENSE_RANGE: f32 = 3.0;
/// How far a hunter's throw is heard, through walls too.
pub(super) const HEARING_RANGE: f32 = 10.0;

// Guards' movement and fighting.
pub(super) const GUARD_WALK: f32 = 1.9;
pub(super) const GUARD_RUN: f32 = 3.2;
pub(super) const GUARD_TURN: f32 = 7.0 / TICKS_PER_SECOND as f32;
pub(super) const GUARD_REACTION: Tick = seconds(0.2);
/// A guard shows that it is about to throw for this long.
pub(super) const WIND_UP: Tick = seconds(0.4);
pub(super) const GUARD_RELOAD: [Tick; 2] = [seconds(0.6), seconds(1.3)];
pub(super) const BATTER_PERIOD: Tick = seconds(0.8);
/// A guard closes in or backs off to fight from between these distances.
pub(super) const FIGHTING_RANGE: [f32; 2] = [2.5, 6.5];
pub(super) const STRAFE_TIME: [Tick; 2] = [seconds(0.6), seconds(1.8)];
pub(super) const REST: [Tick; 2] = [seconds(0.4), seconds(2.0)];
/// How many nearby places a guard tries after the one where it lost a hunter.
pub(super) const SEARCH_LEGS: u8 = 2;

// The guards' council.
/// The least path distance from the treasure that counts as home.
pub(super) const HOME_RANGE: u32 = 6;
/// Home grows until it has this many cells for each guard.
pub(super) const HOME_CELLS_A_GUARD: usize = 4;
/// A guard's share halves at this part of the maze's longest distance.
pub(super) const HALF_SHARE_DISTANCE: f32 = 1.0 / 8.0;
pub(super) const NOISE_PERIOD: Tick = seconds(1.0);
/// Guards change stance one at a time, so that all of them would take about this long...
pub(super) const TURNOVER: Tick = seconds(12.0);
/// ...though never with a longer gap than this.
pub(super) const LONGEST_SWITCH_GAP: Tick = seconds(1.5);

// The game.
/// From finding the treasure, or the last hunter's fall, to what comes next.
pub const CLOSING: Tick = seconds(2.2);
pub(super) const KILL_POINTS: Score = 100;
pub(super) const TREASURE_POINTS: Score = 1000;
/// The treasure is worth a point more for each fifth of a second left of this.
pub(super) const BONUS_TIME: Tick = seconds(200.0);
pub(super) const TICKS_A_BONUS_POINT: Tick = seconds(0.2);
