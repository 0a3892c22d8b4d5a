use fearless_simd::{Level, Simd};
use fearless_simd_macros::simd;
use glam::Vec2;
use serde::Serialize;

use crate::effect::Forces;
use crate::error::require;
use crate::graph::Graph;
use crate::lanes::each_lane;
use crate::pairs::BroadPhase;
use crate::sensor::Watch;
use crate::sleep::{CHECK_STEPS, Sleep};
use crate::solver::Solver;
use crate::store::{Bodies, Scratch, Slot};
use crate::{Body, BodyId, Config, Contact, Effect, Error, Event, Material, Shape};

/// Steps between chances to put bodies and pairs back in order.
const TIDY_STEPS: u32 = 32;

/// Bodies, and the passing of time. A clone is cheap, and goes on exactly as its original does.
#[derive(Clone, Debug, Default)]
pub struct World {
    pub(crate) config: Config,
    effects: Vec<Effect>,
    pub(crate) bodies: Bodies,
    pub(crate) broad: BroadPhase,
    pub(crate) graph: Graph,
    pub(crate) sleep: Sleep,
    pub(crate) watches: Vec<Watch>,
    pub(crate) events: Vec<Event>,
    pub(crate) solver: Scratch<Solver>,
    age: f64,
    /// Counts only the steps in which something could move.
    steps: u32,
    is_still: bool,
}

impl World {
    /// An empty world.
    ///
    /// # Errors
    /// If a number in `config` is out of range.
    pub fn new(config: Config) -> Result<Self, Error> {
        config.validate()?;
        Ok(Self { config, ..Self::default() })
    }

    /// Advances by [`Config::step_seconds`].
    pub fn step(&mut self) {
        self.step_on(Level::new());
    }

    pub(crate) fn step_on(&mut self, level: Level) {
        self.events.clear();
        if !self.is_still {
            self.dispatch(level);
        }
        self.age += f64::from(self.config.step_seconds);
    }

    /// x86 has four instruction sets, but only AVX2 earns its own copy of the solver.
    #[cfg(target_arch = "x86_64")]
    fn dispatch(&mut self, level: Level) {
        match level.as_avx2() {
            Some(avx2) => self.advance(avx2),
            None => self.advance(level.as_sse2().expect("every x86-64 has SSE2")),
        }
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn dispatch(&mut self, level: Level) {
        fearless_simd::dispatch!(level, simd => self.advance(simd));
    }

    #[simd]
    fn advance<S: Simd>(&mut self, simd: S) {
        let forces = Forces::new(self.config.gravity, &self.effects, self.age);
        self.graph.make_room(self.bodies.slots());
        for pair in self.sleep.wake(&mut self.bodies) {
            self.graph.insert(pair, &self.bodies);
        }
        let top_speed = self.find_pairs(simd, forces.gravity);
        self.solve(simd, &forces, top_speed);
        self.bodies.recycle();
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(CHECK_STEPS) {
            self.consider_sleep();
        }
        if self.steps.is_multiple_of(TIDY_STEPS) && self.graph.is_untidy() || self.needs_regions() {
            self.tidy();
        }
    }

    fn consider_sleep(&mut self) {
        let is_gusty = || self.effects.iter().any(|effect| matches!(effect, Effect::Gusts { .. }));
        if self.config.sleep_speed > 0.0 && !is_gusty() {
            self.is_still = self.sleep.check(&mut self.bodies, &mut self.graph, &self.config);
        }
    }
}

/// Changing the world. Whatever a change could set moving wakes up.
impl World {
    /// Adds a body.
    ///
    /// # Errors
    /// If one of its numbers is out of range, or its shape, kind and motion do not go together.
    pub fn add(&mut self, body: Body) -> Result<BodyId, Error> {
        body.validate()?;
        let slot = self.bodies.insert(&body);
        self.disturb(slot);
        Ok(self.bodies.id(slot))
    }

    /// Removes a body and returns it, unless it has been removed already.
    pub fn remove(&mut self, id: BodyId) -> Option<Body> {
        let slot = self.bodies.find(id)?;
        let body = self.bodies.get(slot);
        self.bodies.remove(slot);
        self.disturb(slot);
        Some(body)
    }

    /// Puts a body somewhere else at once, hitting nothing on the way.
    ///
    /// # Errors
    /// Like every setter: if the body has been removed, or [`Self::add`] would refuse the result.
    pub fn set_position(&mut self, id: BodyId, position: Vec2) -> Result<(), Error> {
        self.edit(id, |body| body.position = position)
    }

    /// Sets the velocity of a free or driven body.
    ///
    /// # Errors
    /// See [`Self::set_position`].
    pub fn set_velocity(&mut self, id: BodyId, velocity: Vec2) -> Result<(), Error> {
        self.edit(id, |body| body.velocity = velocity)
    }

    /// Sets the spin of a free or driven circle.
    ///
    /// # Errors
    /// See [`Self::set_position`].
    pub fn set_spin(&mut self, id: BodyId, spin: f32) -> Result<(), Error> {
        self.edit(id, |body| body.spin = spin)
    }

    /// Resizes a circle, and leaves its mass alone. It is cheap enough to do on every step.
    ///
    /// # Errors
    /// See [`Self::set_position`].
    pub fn set_radius(&mut self, id: BodyId, radius: f32) -> Result<(), Error> {
        require(self.body(id).ok_or(Error::Removed)?.shape.is_circle(), "only a circle has a radius")?;
        self.edit(id, |body| body.shape = Shape::Circle(radius))
    }

    /// Sets a body's mass.
    ///
    /// # Errors
    /// See [`Self::set_position`].
    pub fn set_mass(&mut self, id: BodyId, mass: f32) -> Result<(), Error> {
        self.edit(id, |body| body.mass = mass)
    }

    /// Sets a body's material.
    ///
    /// # Errors
    /// See [`Self::set_position`].
    pub fn set_material(&mut self, id: BodyId, material: Material) -> Result<(), Error> {
        self.edit(id, |body| body.material = material)
    }

    /// Replaces the configuration.
    ///
    /// # Errors
    /// If a number in it is out of range.
    pub fn set_config(&mut self, config: Config) -> Result<(), Error> {
        config.validate()?;
        if std::mem::replace(&mut self.config, config) != config {
            self.disturb_all();
        }
        Ok(())
    }

    /// Replaces the effects. Nothing sleeps while there are gusts.
    ///
    /// # Errors
    /// If a number in one of them is out of range.
    pub fn set_effects(&mut self, effects: &[Effect]) -> Result<(), Error> {
        effects.iter().try_for_each(Effect::validate)?;
        if self.effects != effects {
            self.effects = effects.to_vec();
            self.disturb_all();
        }
        Ok(())
    }

    fn edit(&mut self, id: BodyId, change: impl FnOnce(&mut Body)) -> Result<(), Error> {
        let slot = self.bodies.find(id).ok_or(Error::Removed)?;
        let before = self.bodies.get(slot);
        let mut body = before;
        change(&mut body);
        if body != before {
            body.validate()?;
            self.bodies.set(slot, &body);
            self.disturb(slot);
        }
        Ok(())
    }

    fn disturb(&mut self, slot: Slot) {
        self.sleep.disturb(slot);
        self.is_still = false;
    }

    fn disturb_all(&mut self) {
        (0..self.bodies.slots() as Slot).for_each(|slot| self.disturb(slot));
    }
}

/// Reading the world.
impl World {
    /// The configuration.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The effects.
    pub fn effects(&self) -> &[Effect] {
        &self.effects
    }

    /// The seconds that have been stepped through.
    pub fn age(&self) -> f64 {
        self.age
    }

    /// How many bodies there are.
    pub fn len(&self) -> usize {
        self.bodies.count
    }

    /// Whether there are no bodies.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A body as it is now, unless it has been removed. Fields that go unread cost nothing.
    #[inline(always)]
    pub fn body(&self, id: BodyId) -> Option<Body> {
        Some(self.bodies.get(self.bodies.find(id)?))
    }

    /// Every body, faster than by its handle. The order is the same in every run, but a step may change it.
    #[inline]
    pub fn bodies(&self) -> impl Iterator<Item = (BodyId, Body)> {
        self.bodies.living().map(|slot| (self.bodies.id(slot), self.bodies.get(slot)))
    }

    /// Whether a body is asleep.
    pub fn is_asleep(&self, id: BodyId) -> bool {
        self.bodies.find(id).is_some_and(|slot| self.sleep.is_asleep(slot))
    }

    /// Whether everything is asleep or stopped. Steps then change nothing, and cost nothing.
    pub fn is_still(&self) -> bool {
        self.is_still
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The pairs that touched in the last step, asleep or awake, however briefly. If only one of a
    /// pair is free, it comes second.
    #[inline]
    pub fn touching(&self) -> impl Iterator<Item = (BodyId, BodyId)> {
        self.touching_slots().map(|(a, b)| (self.bodies.id(a), self.bodies.id(b)))
    }

    /// The same pairs as [`Self::touching`], each measured as it is now.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        self.touching_slots().map(|(a, b)| {
            let gap = self.bodies.gap(a, b);
            Contact { a: self.bodies.id(a), b: self.bodies.id(b), normal: gap.normal, overlap: -gap.distance }
        })
    }

    #[inline]
    fn touching_slots(&self) -> impl Iterator<Item = (Slot, Slot)> {
        let awake = self.graph.batches();
        let awake =
            awake.flat_map(|batch| each_lane(batch.touching).map(|lane| (batch.a[lane], batch.b[lane])));
        let asleep = self.sleep.pairs.iter().filter(|pair| pair.touching).map(|pair| (pair.a, pair.b));
        awake.chain(asleep).filter(|&(a, b)| self.bodies.traits(a).alive && self.bodies.traits(b).alive)
    }

    /// Every body's place and motion, for a hasher. Worlds that differ in anything soon differ here.
    pub fn state(&self) -> impl Serialize {
        (&self.bodies.places, &self.bodies.velocities)
    }
}
