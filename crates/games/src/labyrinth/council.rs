//! How the guards share out defending and hunting.
//!
//! The usual share of a guard at path distance `d` from the treasure is `dmax / d`. Here it is
//!
//! ```text
//! share = r / (r + d),   r = dmax / 8
//! ```
//!
//! which falls the same way, but is 1 rather than infinite on the treasure. A guard's potential is
//! its own share plus those of the other living guards, as a percentage of the guards that there
//! were, so the same thresholds suit any maze and every death lowers it. To the others, a guard on
//! its way home counts as already there. Otherwise one death would call back all of them.

use carom_core::{Rng, Tick};
use carom_physics::grid::Cell;
use serde::Serialize;

use super::guard::Guard;
use super::terrain::Terrain;
use super::tuning::{
    HALF_SHARE_DISTANCE, HOME_CELLS_A_GUARD, HOME_RANGE, LONGEST_SWITCH_GAP, NOISE_PERIOD, TURNOVER,
};
use super::{Settings, Stance};

#[derive(Clone, Debug, Serialize)]
pub(super) struct Council {
    /// Defenders keep within this path distance of the treasure.
    pub(super) home: u32,
    half_share_distance: f32,
    /// The guards at the start that had a way to the treasure, or 1 if none had.
    strength: u32,
    next_switch: Tick,
}

impl Council {
    pub(super) fn new(terrain: &Terrain, guards: &[Cell]) -> Self {
        let strength = guards.iter().filter(|&&cell| terrain.distance(cell).is_some()).count().max(1);
        let mut distances: Vec<_> = terrain.distances().collect();
        let longest = distances.iter().copied().max().unwrap_or(0);
        let home_cells = (strength * HOME_CELLS_A_GUARD).min(distances.len() - 1);
        let home = HOME_RANGE.max(*distances.select_nth_unstable(home_cells).1);
        let half_share_distance = (longest as f32 * HALF_SHARE_DISTANCE).max(2.0 * home as f32);
        Self { home, half_share_distance, strength: strength as u32, next_switch: 0 }
    }

    pub(super) fn first_stance(&self, distance: Option<u32>) -> Stance {
        if distance.is_some_and(|distance| distance <= 2 * self.home) { Stance::Defend } else { Stance::Hunt }
    }

    fn share(&self, distance: Option<u32>) -> f32 {
        distance.map_or(0.0, |d| self.half_share_distance / (self.half_share_distance + d as f32))
    }

    /// What the others count on from `guard`.
    fn promise(&self, guard: &Guard) -> f32 {
        match guard.stance {
            Stance::Defend => self.share(guard.distance.map(|distance| distance.min(self.home))),
            Stance::Hunt => self.share(guard.distance),
        }
    }

    pub(super) fn update_potentials(&self, guards: &mut [Guard], noise: f32, now: Tick, rng: &mut Rng) {
        let total: f32 =
            guards.iter().filter(|guard| guard.is_alive()).map(|guard| self.promise(guard)).sum();
        for guard in guards.iter_mut().filter(|guard| guard.is_alive()) {
            if (now + guard.member).is_multiple_of(NOISE_PERIOD) {
                guard.noise = rng.between(-noise, noise);
            }
            let shares = self.share(guard.distance) + (total - self.promise(guard));
            guard.potential = (100.0 * shares / self.strength as f32 + guard.noise).clamp(0.0, 100.0);
        }
    }

    /// The guard whose turn it is to change stance, if any: of those past a threshold, the nearest
    /// to come home, or else the farthest to leave.
    pub(super) fn next_to_switch(
        &mut self,
        guards: &[Guard],
        settings: &Settings,
        now: Tick,
    ) -> Option<usize> {
        if now < self.next_switch {
            return None;
        }
        let able = |stance| {
            let is_able =
                move |guard: &Guard| guard.is_alive() && guard.distance.is_some() && guard.stance == stance;
            guards.iter().enumerate().filter(move |(_, guard)| is_able(guard))
        };
        let needed = able(Stance::Hunt).filter(|(_, guard)| guard.potential < settings.low_threshold);
        let spare = able(Stance::Defend).filter(|(_, guard)| guard.potential > settings.high_threshold);
        let (index, _) = (needed.min_by_key(|(_, guard)| guard.distance))
            .or_else(|| spare.max_by_key(|(_, guard)| guard.distance))?;
        self.next_switch = now + (TURNOVER / self.strength).clamp(1, LONGEST_SWITCH_GAP);
        Some(index)
    }
}
