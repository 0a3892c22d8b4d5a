//! The jar and the fruit in it. It knows nothing of what will be dealt, so a bot may search it.

use carom_core::{Score, StateHasher, TICKS_PER_SECOND, Tick};
use carom_physics::{self as physics, Aabb, Body, BodyId, Config, Material, Vec2, World};

use super::{Event, Kind, Settings};

/// In pixels from the left end of the line, with y downwards.
pub const WIDTH: f32 = 540.0;
pub const HEIGHT: f32 = 675.0;
/// Where the centre of the next fruit hangs.
pub const DROP_Y: f32 = -62.0;
/// How long a landed fruit may stay over the line.
pub const OVERFLOW_TICKS: Tick = TICKS_PER_SECOND;

const PIXELS_PER_METRE: f32 = 100.0;
const WALL_THICKNESS: f32 = 400.0;
/// The walls go on unseen, far above anything that can be piled or thrown.
const WALL_TOP: f32 = -2000.0;
/// Drops miss their mark by these in turn, or fruit dropped on one spot would balance in a tower.
const TREMORS: [f32; 5] = [0.0, 0.3, -0.2, 0.1, -0.4];
const FRICTION: f32 = 0.25;
const SPIN_DAMPING: f32 = 1.5;
/// A merged fruit starts at its parents' size and swells over this many ticks, so that it nudges
/// its neighbours and does not fling them.
const GROWTH_TICKS: u8 = 8;
/// However hard it is squeezed, no fruit is left with the speed to rise further than this.
const HIGHEST_HOP: f32 = 70.0;
/// A merge this soon after another carries on its chain.
const CHAIN_TICKS: Tick = 50;
/// Gentler knocks than this, in pixels a second, are not worth a sound.
const AUDIBLE_SPEED: f32 = 170.0;

/// A body's tag is its fruit's id times this, plus its kind, so that touching pairs need no look-up.
const KINDS_IN_TAG: u32 = 16;
const WALL_TAG: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct Fruit {
    pub(super) id: u32,
    pub(super) kind: Kind,
    body: BodyId,
    growth_left: u8,
    /// It has touched the floor or another fruit.
    pub(super) has_landed: bool,
    ticks_over_line: Tick,
}

#[derive(Clone)]
pub(super) struct Jar {
    world: World,
    floor: BodyId,
    material: Material,
    /// In order of id.
    fruits: Vec<Fruit>,
    next_id: u32,
    chain: u8,
    ticks_since_merge: Tick,
    pub(super) score: Score,
}

impl Jar {
    pub(super) fn new(settings: &Settings) -> Self {
        let config = Config {
            gravity: Vec2::new(0.0, settings.gravity),
            spin_damping: SPIN_DAMPING,
            // No fruit is fast enough to cross a wall this thick.
            continuous: false,
            ..Config::scaled(PIXELS_PER_METRE)
        };
        let mut world = World::new(config).expect("the settings' ranges are valid physics");
        let material = Material { friction: FRICTION, restitution: settings.bounce };
        let mut wall = |left, top, right| {
            let aabb = Aabb::new(Vec2::new(left, top), Vec2::new(right, HEIGHT + WALL_THICKNESS));
            world.add(Body { material, tag: WALL_TAG, ..Body::wall(aabb) }).expect("the walls are valid")
        };
        wall(-WALL_THICKNESS, WALL_TOP, 0.0);
        wall(WIDTH, WALL_TOP, WIDTH + WALL_THICKNESS);
        let floor = wall(-WALL_THICKNESS, HEIGHT, WIDTH + WALL_THICKNESS);
        Self {
            world,
            floor,
            material,
            fruits: Vec::new(),
            next_id: 0,
            chain: 0,
            ticks_since_merge: 0,
            score: 0,
        }
    }

    /// Lets go of a fruit at `x`, which is kept clear of the walls.
    pub(super) fn drop_fruit(&mut self, kind: Kind, x: f32) -> u32 {
        let tremor = TREMORS[self.next_id as usize % TREMORS.len()];
        self.add(kind, Vec2::new(within_walls(kind, x + tremor), DROP_Y), Vec2::ZERO)
    }

    pub(super) fn add(&mut self, kind: Kind, position: Vec2, velocity: Vec2) -> u32 {
        let id = self.next_id;
        self.next_id += 1;
        let tag = id * KINDS_IN_TAG + kind as u32;
        // Mass goes with the radius and not the area, or a watermelon would crush a cherry flat.
        let circle = Body::circle(position, kind.radius());
        let body = Body { velocity, material: self.material, mass: kind.radius(), tag, ..circle };
        let body = self.world.add(body).expect("a fruit in the jar is a valid body");
        self.fruits.push(Fruit { id, kind, body, growth_left: 0, has_landed: false, ticks_over_line: 0 });
        id
    }

    pub(super) fn step(&mut self, events: &mut Vec<Event>) {
        self.ticks_since_merge = self.ticks_since_merge.saturating_add(1);
        // Growing and adding both wake the world, so in a still one only the clock can change.
        if !self.world.is_still() {
            self.grow();
            self.world.step();
            self.note_impacts(events);
            self.merge(events);
        } else if self.overflow_ticks() == 0 {
            return;
        }
        self.limit_hops_and_watch_line();
    }

    fn grow(&mut self) {
        for fruit in self.fruits.iter_mut().filter(|fruit| fruit.growth_left > 0) {
            fruit.growth_left -= 1;
            self.world.set_radius(fruit.body, fruit.radius()).expect("a fruit has a body");
        }
    }

    fn note_impacts(&mut self, events: &mut Vec<Event>) {
        for event in self.world.events() {
            let &physics::Event::Hit { a, b, speed, .. } = event else { continue };
            let pair = [a, b].map(|body| self.index_of(body));
            if a == self.floor || pair[0].is_some() {
                pair.into_iter().flatten().for_each(|index| self.fruits[index].has_landed = true);
            }
            if let Some(&newer) = pair.iter().flatten().max().filter(|_| speed > AUDIBLE_SPEED) {
                events.push(Event::Bumped { id: self.fruits[newer].id, speed: speed as u32 });
            }
        }
    }

    /// Merges are decided on who touches now, so a fruit born against its equal merges too. The
    /// oldest go first, and none merges twice in a tick.
    fn merge(&mut self, events: &mut Vec<Event>) {
        let tag = |body| self.world.body(body).map_or(WALL_TAG, |body| body.tag);
        let tags = self.world.touching().map(|(a, b)| (tag(a), tag(b)));
        let equals = tags.filter(|(a, b)| a % KINDS_IN_TAG == b % KINDS_IN_TAG);
        let mut pairs: Vec<_> =
            equals.map(|(a, b)| (a.min(b) / KINDS_IN_TAG, a.max(b) / KINDS_IN_TAG)).collect();
        pairs.sort_unstable();
        for (older, newer) in pairs {
            if let (Some(older), Some(newer)) = (self.index_of_id(older), self.index_of_id(newer)) {
                events.push(self.merge_pair(older, newer));
            }
        }
    }

    fn merge_pair(&mut self, older: usize, newer: usize) -> Event {
        let kind = self.fruits[older].kind;
        let [a, b] = [newer, older]
            .map(|index| self.world.remove(self.fruits.remove(index).body).expect("a fruit has a body"));
        let midpoint = a.position.midpoint(b.position);
        let born = kind.merged().map(|merged| {
            let id = self.add(merged, midpoint, a.velocity.midpoint(b.velocity));
            let fruit = self.fruits.last_mut().expect("it was just added");
            (fruit.growth_left, fruit.has_landed) = (GROWTH_TICKS, true);
            self.world.set_radius(fruit.body, fruit.radius()).expect("a fruit has a body");
            id
        });
        self.chain = if self.ticks_since_merge <= CHAIN_TICKS { self.chain.saturating_add(1) } else { 1 };
        self.ticks_since_merge = 0;
        self.score += kind.points();
        Event::Merged { kind, born, x: midpoint.x, y: midpoint.y, chain: self.chain }
    }

    fn limit_hops_and_watch_line(&mut self) {
        let fastest_rise = (2.0 * self.world.config().gravity.y * HIGHEST_HOP).sqrt();
        for fruit in &mut self.fruits {
            let body = self.world.body(fruit.body).expect("a fruit has a body");
            if body.velocity.y < -fastest_rise {
                self.world
                    .set_velocity(fruit.body, body.velocity.with_y(-fastest_rise))
                    .expect("it is slower than before");
            }
            let is_over = fruit.has_landed && body.position.y < body.radius();
            fruit.ticks_over_line = if is_over { fruit.ticks_over_line + 1 } else { 0 };
        }
    }

    /// The longest that any fruit has now been over the line.
    pub(super) fn overflow_ticks(&self) -> Tick {
        self.fruits.iter().map(|fruit| fruit.ticks_over_line).max().unwrap_or(0)
    }

    pub(super) fn fruits(&self) -> impl ExactSizeIterator<Item = (&Fruit, Body)> {
        self.fruits.iter().map(|fruit| (fruit, self.world.body(fruit.body).expect("a fruit has a body")))
    }

    /// The y at which a fruit dropped at `x` would first touch the pile, and the fruit that it would touch.
    pub(super) fn landing(&self, kind: Kind, x: f32) -> (f32, Option<Kind>) {
        let (start, fall) = (Vec2::new(within_walls(kind, x), DROP_Y), HEIGHT - DROP_Y);
        let is_down = |body| self.index_of(body).is_none_or(|index| self.fruits[index].has_landed);
        // A hair thinner, so that the wall it hangs against does not stop it.
        let (body, hit) = self
            .world
            .cast_circle_where(start, kind.radius() - 0.1, Vec2::new(0.0, fall), is_down)
            .expect("there is a floor");
        (DROP_Y + hit.time * fall, self.index_of(body).map(|index| self.fruits[index].kind))
    }

    pub(super) fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.write(&(self.world.state(), self.next_id, self.score));
        for fruit in &self.fruits {
            hasher.write(&(fruit.id, fruit.kind, fruit.growth_left, fruit.has_landed, fruit.ticks_over_line));
        }
    }

    fn index_of(&self, body: BodyId) -> Option<usize> {
        self.index_of_id(self.world.body(body)?.tag / KINDS_IN_TAG)
    }

    fn index_of_id(&self, id: u32) -> Option<usize> {
        self.fruits.binary_search_by_key(&id, |fruit| fruit.id).ok()
    }
}

impl Fruit {
    fn radius(&self) -> f32 {
        let parent = Kind::ALL[(self.kind as usize).saturating_sub(1)];
        let share_left = f32::from(self.growth_left) / f32::from(GROWTH_TICKS);
        self.kind.radius() + (parent.radius() - self.kind.radius()) * share_left
    }
}

/// The nearest place to `x` where a fruit of this kind fits between the walls.
pub fn within_walls(kind: Kind, x: f32) -> f32 {
    x.clamp(kind.radius(), WIDTH - kind.radius())
}
