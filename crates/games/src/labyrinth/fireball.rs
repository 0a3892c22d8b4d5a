use carom_core::TICK_SECONDS;
use carom_physics::grid::{self, Cell, Crowd, Member};
use glam::{Vec2, Vec3};
use serde::Serialize;

use super::terrain::Terrain;
use super::tuning::{BODY_HEIGHT, CEILING, HIT_RADIUS};

/// How far short of a wall a fireball bursts, so that the burst is on the thrower's side of it.
const BURST_GAP: f32 = 0.02;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Fireball {
    pub(super) id: u32,
    pub(super) thrower: Member,
    /// Where it was thrown from.
    pub(super) origin: Vec2,
    /// On the map in x and y, and above the floor in z.
    pub(super) position: Vec3,
    pub(super) velocity: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Struck {
    Character(Member),
    Cell(Cell),
    FloorOrCeiling,
}

impl Fireball {
    /// Flies for a tick, or up to the first thing that it meets.
    pub(super) fn fly(&mut self, terrain: &Terrain, crowd: &Crowd) -> Option<Struck> {
        let (from, flight) = (self.position, self.velocity * TICK_SECONDS);
        let to = from + flight;
        let wall = grid::cast(from.truncate(), to.truncate(), |cell| terrain.is_solid(cell))
            .map(|hit| ((hit.fraction - BURST_GAP / flight.length()).max(0.0), Struck::Cell(hit.cell)));
        let level = to.z.clamp(0.0, CEILING);
        let ground = (level != to.z).then(|| ((level - from.z) / flight.z, Struck::FloorOrCeiling));
        let character = self.first_character(flight, terrain, crowd);
        let first = [character, wall, ground].into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0));
        self.position = first.map_or(to, |(fraction, _)| from + flight * fraction);
        first.map(|(_, struck)| struck)
    }

    fn first_character(&self, flight: Vec3, terrain: &Terrain, crowd: &Crowd) -> Option<(f32, Struck)> {
        let (from, span) = (self.position.truncate(), flight.truncate());
        let mut first: Option<(f32, Struck)> = None;
        crowd.visit_near(from, span.length() + HIT_RADIUS, self.thrower, |member, centre| {
            // Measured at the nearest point of the flight, which must be ahead and in plain sight
            // of the victim: a fireball's width does not reach round a corner.
            let fraction = ((centre - from).dot(span) / span.length_squared()).min(1.0);
            let nearest = self.position + flight * fraction;
            let hits = fraction >= 0.0
                && nearest.truncate().distance(centre) < HIT_RADIUS
                && nearest.z < BODY_HEIGHT
                && terrain.sees(nearest.truncate(), centre);
            if hits && first.is_none_or(|(earliest, _)| fraction < earliest) {
                first = Some((fraction, Struck::Character(member)));
            }
        });
        first
    }
}
