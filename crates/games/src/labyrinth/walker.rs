//! Turns a way of cells into smooth steering, for guards and bots alike.

use std::sync::Arc;

use carom_core::{Rng, Tick};
use carom_physics::grid::{self, Cell, Crowd, Member, cell_at, centre};
use glam::Vec2;
use serde::Serialize;

use super::maze::Tile;
use super::terrain::Terrain;
use super::tuning::{BODY_RADIUS, seconds};

/// A walker heads straight for a cell of its way up to this far ahead.
const LOOKAHEAD: f32 = 4.0;
const ARRIVAL: f32 = 0.4;
/// How near a cracked wall's centre a walker stops to break it.
const BREAKING_REACH: f32 = 1.3;
/// Others within this are steered round.
const PERSONAL_SPACE: f32 = 0.9;
/// A walker that gains less than `PROGRESS` in `PATIENCE` steps aside and gives up its way.
const PROGRESS: f32 = 0.1;
const PATIENCE: Tick = seconds(0.8);
const SIDESTEP: Tick = seconds(0.5);

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Walker {
    way: Arc<[Cell]>,
    next: u32,
    /// The nearest that it has been to the next cell, once it has set out for it.
    nearest: Option<f32>,
    stalled: Tick,
    sidestep: Option<(Vec2, Tick)>,
}

pub(super) enum Step {
    /// The way is walked, or was given up.
    Done,
    /// Move in this direction.
    Go(Vec2),
    /// This cracked wall is next.
    Break(Cell),
}

impl Walker {
    pub(super) fn along(way: impl IntoIterator<Item = Cell>) -> Self {
        Self { way: way.into_iter().collect(), ..Self::default() }
    }

    pub(super) fn is_done(&self) -> bool {
        self.ahead(0).is_none() && self.sidestep.is_none()
    }

    fn ahead(&self, steps: u32) -> Option<Cell> {
        self.way.get((self.next + steps) as usize).copied()
    }

    pub(super) fn step(&mut self, terrain: &Terrain, crowd: &Crowd, member: Member, rng: &mut Rng) -> Step {
        if let Some((direction, left)) = self.sidestep {
            self.sidestep = left.checked_sub(1).map(|left| (direction, left));
            return Step::Go(direction);
        }
        let at = crowd.position(member);
        if self.may_advance(terrain, at) {
            (self.next, self.nearest) = (self.next + 1, None);
        }
        let Some(target) = self.ahead(0) else { return Step::Done };
        let distance = at.distance(centre(target));
        if terrain.is_solid(target) && distance < BREAKING_REACH && is_clear(terrain, at, target) {
            return Step::Break(target);
        }
        if self.nearest.is_none_or(|nearest| distance < nearest - PROGRESS) {
            (self.nearest, self.stalled) = (Some(distance), 0);
        }
        self.stalled += 1;
        if self.stalled > PATIENCE {
            let direction = Vec2::from_angle(rng.between(0.0, std::f32::consts::TAU));
            *self = Self { sidestep: Some((direction, rng.below(SIDESTEP))), ..Self::default() };
        } else if distance > 2.0 * LOOKAHEAD {
            // It was jostled onto a teleporter.
            *self = Self::default();
        }
        Step::Go(round_others(crowd, member, (centre(target) - at).normalize_or_zero()))
    }

    fn may_advance(&self, terrain: &Terrain, at: Vec2) -> bool {
        let Some(target) = self.ahead(0) else { return false };
        match terrain.tile(target) {
            Tile::Teleporter => cell_at(at) == terrain.landing(target),
            Tile::Cracked => false,
            _ if at.distance_squared(centre(target)) < ARRIVAL * ARRIVAL => true,
            // The way may lead off a teleporter only to step back on.
            _ if terrain.tile(cell_at(at)) == Tile::Teleporter => false,
            _ => self.ahead(1).is_some_and(|after| {
                at.distance_squared(centre(after)) < LOOKAHEAD * LOOKAHEAD && is_clear(terrain, at, after)
            }),
        }
    }
}

/// Whether a body can walk straight to `target`, touching no wall or teleporter before it.
fn is_clear(terrain: &Terrain, from: Vec2, target: Cell) -> bool {
    let shoulder = (centre(target) - from).normalize_or_zero().perp() * BODY_RADIUS * 0.95;
    let is_obstacle =
        |cell| cell != target && (terrain.is_solid(cell) || terrain.tile(cell) == Tile::Teleporter);
    [shoulder, -shoulder].into_iter().all(|side| grid::sees(from + side, centre(target) + side, is_obstacle))
}

/// The heading in which someone at `start` would set out for the treasure.
pub(super) fn outlook(terrain: &Terrain, start: Cell) -> f32 {
    let in_view = |&cell: &Cell| is_clear(terrain, centre(start), cell);
    let furthest = terrain.way_to_treasure(start).take(12).take_while(in_view).last();
    furthest.map_or(0.0, |cell| (cell - start).as_vec2().to_angle())
}

/// Bends `direction` round whoever is in the way. Two that meet head on both keep right.
fn round_others(crowd: &Crowd, member: Member, direction: Vec2) -> Vec2 {
    let (at, right) = (crowd.position(member), direction.perp());
    let mut swerve = 0.0;
    crowd.visit_near(at, PERSONAL_SPACE, member, |_, other| {
        let (ahead, aside) = ((other - at).dot(direction), (other - at).dot(right));
        if ahead > 0.0 && aside.abs() < 2.2 * BODY_RADIUS {
            let away = if aside > 0.3 * BODY_RADIUS { -1.0 } else { 1.0 };
            swerve += away * (1.5 - ahead);
        }
    });
    (direction + right * swerve).normalize_or_zero()
}

/// The direction in which someone standing still should make way, or zero.
pub(super) fn make_way(crowd: &Crowd, member: Member) -> Vec2 {
    let at = crowd.position(member);
    let mut away = Vec2::ZERO;
    crowd.visit_near(at, 3.0 * BODY_RADIUS, member, |_, other| away += at - other);
    away.normalize_or_zero()
}
