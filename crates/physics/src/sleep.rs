//! Islands of resting bodies are taken out of the solver, and are then perfectly still.
//!
//! An island is a group of free bodies linked by pairs, so no pair ever joins a sleeping body to a
//! waking one: a new pair wakes its island before the two can touch.

use crate::graph::{Graph, Pair};
use crate::lanes::{Record, head, length};
use crate::order::Reordering;
use crate::store::{Bodies, Role, Slot};
use crate::{Config, Kind};

/// Steps between looks for islands that have come to rest.
pub(crate) const CHECK_STEPS: u32 = 10;

/// The island of a body that is awake. A sleeping island is named by the slot of one of its bodies.
const AWAKE: Slot = 0;
/// Compares as far from everywhere.
const NOWHERE: Record = [f32::INFINITY; 4];

#[derive(Clone, Debug, Default)]
pub(crate) struct Sleep {
    /// The pairs of sleeping bodies.
    pub(crate) pairs: Vec<Pair>,
    islands: Vec<Slot>,
    sleepers: usize,
    /// Where each body was at the last check.
    last_seen: Vec<Record>,
    /// Bodies whose islands, and whose neighbours' islands, wake at the next step.
    disturbed: Vec<Slot>,
}

impl Sleep {
    pub(crate) fn is_asleep(&self, slot: Slot) -> bool {
        self.sleepers > 0 && self.islands.get(slot as usize).is_some_and(|&island| island != AWAKE)
    }

    pub(crate) fn disturb(&mut self, slot: Slot) {
        if let Some(place) = self.last_seen.get_mut(slot as usize) {
            *place = NOWHERE;
        }
        if self.sleepers > 0 {
            self.disturbed.push(slot);
        }
    }

    pub(crate) fn reorder(&mut self, order: &Reordering, slots: usize) {
        self.make_room(slots);
        order.permute(&mut self.last_seen);
        order.permute(&mut self.islands);
        self.islands.iter_mut().for_each(|island| order.follow(island));
    }

    fn make_room(&mut self, slots: usize) {
        self.islands.resize(slots, AWAKE);
        self.last_seen.resize(slots, NOWHERE);
    }

    /// Wakes what has been disturbed, and returns its pairs, which the solver needs again.
    pub(crate) fn wake(&mut self, bodies: &mut Bodies) -> Vec<Pair> {
        if self.disturbed.is_empty() {
            return Vec::new();
        }
        self.make_room(bodies.slots());
        let (mut is_disturbed, mut wakes) = (vec![false; bodies.slots()], vec![false; bodies.slots()]);
        for slot in self.disturbed.drain(..) {
            is_disturbed[slot as usize] = true;
            wakes[self.islands[slot as usize] as usize] = true;
        }
        for pair in self.pairs.iter().filter(|pair| is_disturbed[pair.a as usize]) {
            wakes[self.islands[pair.b as usize] as usize] = true;
        }

        for (slot, island) in self.islands.iter_mut().enumerate() {
            if *island != AWAKE && wakes[*island as usize] {
                *island = AWAKE;
                self.sleepers -= 1;
                self.last_seen[slot] = NOWHERE;
                bodies.velocities[slot][3] = f32::from(bodies.traits[slot].alive);
            }
        }
        self.pairs.extract_if(.., |pair| self.islands[pair.b as usize] == AWAKE).collect()
    }

    /// Puts each island that has rested since the last check to sleep. True if nothing moves now.
    pub(crate) fn check(&mut self, bodies: &mut Bodies, graph: &mut Graph, config: &Config) -> bool {
        self.make_room(bodies.slots());
        let mut restless: Vec<bool> =
            (0..bodies.slots()).map(|slot| self.is_restless(bodies, slot, config)).collect();
        self.last_seen.copy_from_slice(&bodies.places);

        let mut groups = Groups((0..bodies.slots() as Slot).collect());
        for Pair { a, b, .. } in graph.pairs() {
            if bodies.role(a) == Role::Free {
                groups.join(a, b);
            } else {
                restless[b as usize] |= restless[a as usize];
            }
        }
        for slot in 0..bodies.slots() as Slot {
            restless[groups.root(slot) as usize] |= restless[slot as usize];
        }

        let already_asleep = self.sleepers;
        for (slot, velocity) in (0..).zip(&mut bodies.velocities) {
            let root = groups.root(slot);
            if velocity[3] > 0.0 && !restless[root as usize] {
                *velocity = [0.0; 4];
                self.islands[slot as usize] = root;
                self.sleepers += 1;
            }
        }
        if self.sleepers > already_asleep {
            graph.extract_pairs(|b| self.islands[b as usize] != AWAKE, |pair| self.pairs.push(pair));
        }
        !restless.contains(&true)
    }

    fn is_restless(&self, bodies: &Bodies, slot: usize, config: &Config) -> bool {
        let (place, velocity) = (&bodies.places[slot], &bodies.velocities[slot]);
        let speed = length(head(velocity)).max(velocity[2].abs());
        let drift = length(head(place) - head(&self.last_seen[slot]));
        let max_drift = config.sleep_speed * config.step_seconds * CHECK_STEPS as f32;
        match bodies.traits[slot].kind {
            Kind::Free if self.islands[slot] == AWAKE => speed >= config.sleep_speed || drift >= max_drift,
            _ => speed > 0.0,
        }
    }
}

/// Union-find over slots.
struct Groups(Vec<Slot>);

impl Groups {
    fn root(&mut self, mut slot: Slot) -> Slot {
        while self.0[slot as usize] != slot {
            let grandparent = self.0[self.0[slot as usize] as usize];
            self.0[slot as usize] = grandparent;
            slot = grandparent;
        }
        slot
    }

    fn join(&mut self, a: Slot, b: Slot) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}
