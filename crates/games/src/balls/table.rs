//! A scene in motion.

use carom_core::{StateHasher, TICK_SECONDS};
use carom_physics::{self as physics, Aabb, Body, BodyId, Config, Kind, Material, Shape, Vec2, World};

use super::scene::{Color, MAX_SPEED, outskirts};
use super::{Event, Laws, Report, Scene, Thing};

/// A thing's number, counted from 1. It is its body's tag.
pub type Id = u32;
/// What an event calls the edge of the world.
pub const WALL: Id = 0;

const PIXELS_PER_METRE: f32 = 40.0;
/// Where bounces lose energy and gravity presses, slower impacts than this do not bounce.
const RESTING_SPEED: f32 = 15.0;
/// Slows rolling, for each unit of friction.
const SPIN_DAMPING: f32 = 2.0;
/// Bodies that only brush, slower than this, are not said to collide.
const FAINTEST_HIT: f32 = 1.0;

#[derive(Clone, Copy, Debug)]
struct Entry {
    id: Id,
    body: BodyId,
    color: Color,
}

#[derive(Clone, Copy, Debug)]
struct Pendulum {
    id: Id,
    body: BodyId,
    pivot: Vec2,
    length: f32,
}

#[derive(Clone)]
pub(super) struct Table {
    pub(super) size: Vec2,
    laws: Laws,
    world: World,
    walls: Vec<BodyId>,
    /// Both in order of id.
    entries: Vec<Entry>,
    pendulums: Vec<Pendulum>,
    next_id: Id,
}

impl Table {
    pub(super) fn new(scene: &Scene) -> Self {
        let mut table = Self {
            size: scene.size,
            laws: scene.laws.clone(),
            world: World::default(),
            walls: Vec::new(),
            entries: Vec::new(),
            pendulums: Vec::new(),
            next_id: 1,
        };
        table.set_laws(scene.laws.clone());
        for thing in &scene.things {
            table.add(thing);
        }
        table
    }

    pub(super) fn laws(&self) -> &Laws {
        &self.laws
    }

    pub(super) fn world(&self) -> &World {
        &self.world
    }

    pub(super) fn set_laws(&mut self, laws: Laws) {
        let before = std::mem::replace(&mut self.laws, laws);
        let can_rest = self.laws.bounce < 1.0 && self.laws.gravity() != Vec2::ZERO;
        let usual = Config::scaled(PIXELS_PER_METRE);
        let config = Config {
            max_speed: MAX_SPEED,
            bounce_speed: if can_rest { RESTING_SPEED } else { 0.0 },
            // In empty space a slow ball must drift on.
            sleep_speed: if can_rest { usual.sleep_speed } else { 0.0 },
            spin_damping: SPIN_DAMPING * self.laws.friction,
            ..usual
        };
        let effects: Vec<_> = self.laws.effects.iter().map(|effect| effect.physics()).collect();
        self.world.set_config(config).and(self.world.set_effects(&effects)).expect("the laws are valid");

        if before.collisions != self.laws.collisions {
            self.things().collect::<Vec<_>>().iter().for_each(|(id, thing)| self.replace(*id, thing));
        } else if (before.bounce, before.friction) != (self.laws.bounce, self.laws.friction) {
            let material = self.material();
            for entry in &self.entries {
                self.world.set_material(entry.body, material).expect("the laws are valid");
            }
        }
        self.build_walls();
    }

    fn build_walls(&mut self) {
        for wall in self.walls.drain(..) {
            self.world.remove(wall);
        }
        let Aabb { min, max } = outskirts(self.size);
        let sides = [
            (min, max.with_x(0.0)),
            (min, max.with_y(0.0)),
            (min.with_x(self.size.x), max),
            (min.with_y(self.size.y), max),
        ];
        for (corner, opposite) in sides.into_iter().filter(|_| self.laws.walls) {
            let wall =
                Body { material: self.material(), tag: WALL, ..Body::wall(Aabb::new(corner, opposite)) };
            self.walls.push(self.world.add(wall).expect("the size is valid"));
        }
    }

    fn material(&self) -> Material {
        Material { friction: self.laws.friction, restitution: self.laws.bounce }
    }

    pub(super) fn add(&mut self, thing: &Thing) -> Id {
        self.next_id += 1;
        self.replace(self.next_id - 1, thing);
        self.next_id - 1
    }

    /// Makes `id` this thing, whatever it was.
    pub(super) fn replace(&mut self, id: Id, thing: &Thing) {
        // A fixed thing is a driven one at rest, so that it can be dragged, and bats balls as it goes.
        let (kind, velocity) =
            if thing.fixed { (Kind::Driven, Vec2::ZERO) } else { (Kind::Free, thing.velocity) };
        let (material, sensor) = (self.material(), !self.laws.collisions);
        let body =
            Body { velocity, material, sensor, tag: id, ..Body::new(kind, thing.shape, thing.position) };
        let body = self.world.add(body).expect("the thing is valid");
        let entry = Entry { id, body, color: thing.color };
        match self.entries.binary_search_by_key(&id, |entry| entry.id) {
            Ok(at) => _ = self.world.remove(std::mem::replace(&mut self.entries[at], entry).body),
            Err(at) => self.entries.insert(at, entry),
        }
        let pendulum =
            thing.pivot.map(|pivot| Pendulum { id, body, pivot, length: pivot.distance(thing.position) });
        let place = self.pendulums.binary_search_by_key(&id, |pendulum| pendulum.id);
        self.pendulums.splice(place.map_or_else(|at| at..at, |at| at..at + 1), pendulum);
    }

    pub(super) fn remove_where(&mut self, mut is_gone: impl FnMut(Id, &Body) -> bool) {
        self.entries.retain(|entry| {
            let stays = !is_gone(entry.id, &self.world.body(entry.body).expect("a thing has a body"));
            stays || self.world.remove(entry.body).is_none()
        });
        self.pendulums.retain(|pendulum| self.world.body(pendulum.body).is_some());
    }

    pub(super) fn set_motion(&mut self, id: Id, position: Vec2, velocity: Vec2) {
        if let Some(entry) = self.entry(id) {
            set_motion(&mut self.world, entry.body, position, velocity);
        }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn thing(&self, id: Id) -> Option<Thing> {
        self.entry(id).map(|entry| self.describe(&entry).0)
    }

    pub(super) fn things(&self) -> impl Iterator<Item = (Id, Thing)> {
        self.entries.iter().map(|entry| (entry.id, self.describe(entry).0))
    }

    /// Each thing with its body.
    pub(super) fn bodies(&self) -> impl Iterator<Item = (Thing, Body)> {
        self.entries.iter().map(|entry| self.describe(entry))
    }

    /// Where a thing on a string may be that is nearest to `position`.
    pub(super) fn tethered(&self, id: Id, position: Vec2) -> Vec2 {
        self.pendulum(id).map_or(position, |pendulum| {
            pendulum.pivot + (position - pendulum.pivot).normalize_or(Vec2::NEG_Y) * pendulum.length
        })
    }

    /// The things but `id` that `shape` would overlap at `position`.
    pub(super) fn obstacles(&self, id: Id, shape: Shape, position: Vec2) -> impl Iterator<Item = Body> {
        let bodies = self.world.overlapping(shape, position).filter_map(|body| self.world.body(body));
        bodies.filter(move |body| body.tag != id && body.tag != WALL)
    }

    fn entry(&self, id: Id) -> Option<Entry> {
        self.entries.binary_search_by_key(&id, |entry| entry.id).ok().map(|at| self.entries[at])
    }

    fn pendulum(&self, id: Id) -> Option<&Pendulum> {
        self.pendulums.binary_search_by_key(&id, |pendulum| pendulum.id).ok().map(|at| &self.pendulums[at])
    }

    #[inline(always)]
    fn describe(&self, entry: &Entry) -> (Thing, Body) {
        let body @ Body { shape, position, velocity, kind, .. } =
            self.world.body(entry.body).expect("a thing has a body");
        // A contact is a stiff spring, so a resting ball sinks a hair into the wall. That is not shown.
        let half = shape.half_size();
        let position = if self.laws.walls { position.min(self.size - half).max(half) } else { position };
        let pivot = self.pendulum(entry.id).map(|pendulum| pendulum.pivot);
        (Thing { shape, position, velocity, color: entry.color, fixed: kind != Kind::Free, pivot }, body)
    }

    /// Returns how many collisions there were.
    pub(super) fn step(&mut self, report: &mut Report) -> u32 {
        self.swing(Self::aim_along_arc);
        self.world.step();
        self.swing(Self::cancel_late_fall);
        let hits = self.report_hits(report);
        self.mind_the_edges(report);
        hits
    }

    fn report_hits(&self, report: &mut Report) -> u32 {
        let mut hits = 0;
        for event in self.world.events() {
            if let physics::Event::Hit { a, b, point, normal, speed: speed @ FAINTEST_HIT.. } = *event {
                hits += 1;
                report.tell(|| {
                    let [a, b] = [a, b].map(|body| self.world.body(body).map_or(WALL, |body| body.tag));
                    Event::Hit {
                        a,
                        b,
                        x: point.x,
                        y: point.y,
                        degrees: libm::atan2f(normal.y, normal.x).to_degrees(),
                        speed,
                    }
                });
            }
        }
        hits
    }

    /// Drops what has left for good, or turns back what the solver's walls have not.
    fn mind_the_edges(&mut self, report: &mut Report) {
        if self.world.is_still() {
            return;
        }
        if !self.laws.walls {
            let known = outskirts(self.size);
            return self.remove_where(|id, body| {
                let is_gone = !known.contains(body.position);
                is_gone.then(|| report.tell(|| Event::Lost { id })).is_some()
            });
        }
        let things = self.world.bodies().filter(|(_, body)| body.tag != WALL);
        let strays = things.filter_map(|(id, body)| Some((id, self.turned_back(&body)?)));
        for (id, [position, velocity]) in Vec::from_iter(strays) {
            set_motion(&mut self.world, id, position, velocity);
        }
    }

    /// The position and velocity, after a bounce, of a body that is beyond the edge.
    #[inline]
    fn turned_back(&self, &Body { shape, position, velocity, .. }: &Body) -> Option<[Vec2; 2]> {
        let inside = position.min(self.size - shape.half_size()).max(shape.half_size());
        // With collisions on, only a ball that is crushed against a wall gets its centre past it.
        let leeway = if self.laws.collisions { shape.half_size() } else { Vec2::ZERO };
        let (overshoot, bounce) = (position - inside, self.laws.bounce);
        let is_out = overshoot.abs().cmpgt(leeway);
        is_out.any().then(|| {
            let is_leaving = is_out & (overshoot * velocity).cmpgt(Vec2::ZERO);
            let reflected = (inside - overshoot * bounce).clamp(Vec2::ZERO, self.size);
            [reflected, Vec2::select(is_leaving, -bounce * velocity, velocity)]
        })
    }

    fn swing(&mut self, velocity: fn(&Pendulum, &Body, Vec2) -> Vec2) {
        let fall = self.laws.gravity() * TICK_SECONDS;
        for pendulum in &self.pendulums {
            let body = self.world.body(pendulum.body).expect("a thing has a body");
            if body.kind == Kind::Free {
                set_motion(&mut self.world, pendulum.body, body.position, velocity(pendulum, &body, fall));
            }
        }
    }

    /// The solver's four substeps add this share of a step's fall before moving, on average.
    const EARLY_FALL: f32 = 0.625;

    /// The SHAKE method: the string pulls along itself, just hard enough that the step ends on the
    /// arc. Unlike moving the ball back to the arc afterwards, that loses no energy.
    fn aim_along_arc(pendulum: &Pendulum, body: &Body, fall: Vec2) -> Vec2 {
        let out = (body.position - pendulum.pivot).normalize_or(Vec2::NEG_Y);
        let across = (body.velocity + fall).dot(out.perp()) * TICK_SECONDS;
        let along = (pendulum.length * pendulum.length - across * across).max(0.0).sqrt();
        let end = pendulum.pivot + out * along + out.perp() * across;
        (end - body.position) / TICK_SECONDS - fall * Self::EARLY_FALL
    }

    fn cancel_late_fall(_: &Pendulum, body: &Body, fall: Vec2) -> Vec2 {
        body.velocity - fall * (1.0 - Self::EARLY_FALL)
    }

    pub(super) fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.write(&(self.world.state(), &self.laws, self.next_id));
    }
}

fn set_motion(world: &mut World, body: BodyId, position: Vec2, velocity: Vec2) {
    let moved = world.set_position(body, position);
    moved.and(world.set_velocity(body, velocity.clamp_length_max(MAX_SPEED))).expect("the motion is finite");
}
