use std::ops::{Deref, DerefMut};

use glam::Vec2;

use crate::cast::Gap;
use crate::lanes::{LANES, Record, each_lane, head};
use crate::order::Reordering;
use crate::{Body, BodyId, Kind, Material, Shape};

/// A body's place in the arrays, which only a [`Reordering`] changes. Slot 0 holds no body: unused lanes point at it.
pub(crate) type Slot = u32;

/// The parts of a body that a step does not change.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Traits {
    pub(crate) shape: Shape,
    pub(crate) kind: Kind,
    pub(crate) mass: f32,
    pub(crate) material: Material,
    pub(crate) sensor: bool,
    pub(crate) alive: bool,
    pub(crate) tag: u32,
}

impl Traits {
    const VACANT: Self = Self {
        shape: Shape::Circle(0.0),
        kind: Kind::Fixed,
        mass: 0.0,
        material: Material::ELASTIC,
        sensor: false,
        alive: false,
        tag: 0,
    };

    #[inline]
    pub(crate) fn is_free(&self) -> bool {
        self.kind == Kind::Free
    }
}

/// What a body is to the bodies that it meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Fixed,
    Driven,
    Free,
    Sensor,
}

/// The make of a slot that has had no body.
const NO_MAKE: Record = [0.0, 0.0, 0.0, DISC_ROLL];
/// A disc's inertia is m r² / 2, so a rub changes its rim speed twice as much as its velocity.
const DISC_ROLL: f32 = 2.0;

/// Every body, by slot. The arrays are whole multiples of [`LANES`].
///
/// A step among circles never reads `traits`. What it needs of them is repeated in smaller arrays,
/// so that more of a large world stays in the cache.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bodies {
    /// `[x, y, outer radius, angle]`. The radius of an empty slot is 0.
    pub(crate) places: Vec<Record>,
    /// `[vx, vy, rim speed, pull]`. Spin is kept as the speed of the rim, which takes the radius
    /// out of the contact equations. `pull` is 1 if the body is free and awake, and otherwise 0.
    pub(crate) velocities: Vec<Record>,
    /// `[mass, friction, restitution, roll]`. The mass is 0 unless the body is free. `roll` is the
    /// change in its rim speed that comes with a unit change in its velocity, which is 0 if it cannot turn.
    pub(crate) makes: Vec<Record>,
    roles: Vec<Role>,
    /// An empty slot has one too, for the next body to come.
    pub(crate) ids: Vec<BodyId>,
    pub(crate) traits: Vec<Traits>,
    /// The bodies that are not circles.
    pub(crate) angular: SlotSet,
    /// By [`BodyId::index`].
    slots: Vec<Slot>,
    vacant: Vec<Slot>,
    /// Removed since the last step, so contacts may still name them.
    removed: Vec<Slot>,
    pub(crate) count: usize,
}

impl Bodies {
    pub(crate) fn slots(&self) -> usize {
        self.traits.len()
    }

    pub(crate) fn insert(&mut self, body: &Body) -> Slot {
        let slot = self.vacant.pop().unwrap_or_else(|| self.grow());
        self.set(slot, body);
        self.angular.set(slot, !body.shape.is_circle());
        self.count += 1;
        slot
    }

    /// Adds a group of slots, and returns the first.
    fn grow(&mut self) -> Slot {
        let (first, slots) = (self.slots().max(1) as Slot, self.slots() + LANES);
        self.places.resize(slots, [0.0; 4]);
        self.velocities.resize(slots, [0.0; 4]);
        for index in self.slots() as u32..slots as u32 {
            self.ids.push(BodyId { index, generation: 0 });
            self.slots.push(index);
        }
        self.makes.resize(slots, NO_MAKE);
        self.roles.resize(slots, Role::Fixed);
        self.traits.resize(slots, Traits::VACANT);
        self.angular.groups.push(0);
        self.vacant.extend((first + 1..slots as Slot).rev());
        first
    }

    pub(crate) fn set(&mut self, slot: Slot, body: &Body) {
        let Body { shape, kind, position, velocity, angle, spin, mass, material, sensor, tag } = *body;
        let (at, radius) = (slot as usize, shape.outer_radius());
        self.places[at] = [position.x, position.y, radius, angle];
        self.velocities[at] = [velocity.x, velocity.y, spin * radius, f32::from(kind == Kind::Free)];
        self.traits[at] = Traits { shape, kind, mass, material, sensor, alive: true, tag };

        let roll = if shape.is_circle() { DISC_ROLL } else { 0.0 };
        let mass = if kind == Kind::Free { mass } else { 0.0 };
        self.makes[at] = [mass, material.friction, material.restitution, roll];
        self.roles[at] = match kind {
            _ if sensor => Role::Sensor,
            Kind::Fixed => Role::Fixed,
            Kind::Driven => Role::Driven,
            Kind::Free => Role::Free,
        };
    }

    #[inline(always)]
    pub(crate) fn get(&self, slot: Slot) -> Body {
        let Traits { shape, kind, mass, material, sensor, tag, .. } = *self.traits(slot);
        let [x, y, radius, angle] = self.places[slot as usize];
        let [vx, vy, rim_speed, _] = self.velocities[slot as usize];
        let (position, velocity, spin) = (Vec2::new(x, y), Vec2::new(vx, vy), rim_speed / radius);
        Body { shape, kind, position, velocity, angle, spin, mass, material, sensor, tag }
    }

    pub(crate) fn remove(&mut self, slot: Slot) {
        self.places[slot as usize] = [0.0; 4];
        self.velocities[slot as usize] = [0.0; 4];
        self.traits[slot as usize].alive = false;
        self.removed.push(slot);
        self.count -= 1;
    }

    /// Frees the slots of removed bodies, once no contact names them.
    pub(crate) fn recycle(&mut self) {
        for slot in self.removed.drain(..) {
            let id = &mut self.ids[slot as usize];
            id.generation = id.generation.wrapping_add(1);
            self.traits[slot as usize] = Traits::VACANT;
            self.vacant.push(slot);
        }
    }

    pub(crate) fn reorder(&mut self, order: &Reordering) {
        order.permute(&mut self.places);
        order.permute(&mut self.velocities);
        order.permute(&mut self.makes);
        order.permute(&mut self.roles);
        order.permute(&mut self.ids);
        order.permute(&mut self.traits);
        self.slots.iter_mut().chain(&mut self.vacant).for_each(|slot| order.follow(slot));
        for (slot, traits) in (0..).zip(&self.traits) {
            self.angular.set(slot, !traits.shape.is_circle());
        }
    }

    #[inline]
    pub(crate) fn id(&self, slot: Slot) -> BodyId {
        self.ids[slot as usize]
    }

    #[inline(always)]
    pub(crate) fn find(&self, id: BodyId) -> Option<Slot> {
        let slot = *self.slots.get(id.index())?;
        (self.traits(slot).alive && self.id(slot) == id).then_some(slot)
    }

    #[inline]
    pub(crate) fn living(&self) -> impl Iterator<Item = Slot> {
        (0..self.slots() as Slot).filter(|&slot| self.traits(slot).alive)
    }

    #[inline]
    pub(crate) fn traits(&self, slot: Slot) -> &Traits {
        &self.traits[slot as usize]
    }

    #[inline]
    pub(crate) fn role(&self, slot: Slot) -> Role {
        self.roles[slot as usize]
    }

    #[inline]
    pub(crate) fn shape(&self, slot: Slot) -> Shape {
        match self.angular.contains(slot) {
            true => self.traits(slot).shape,
            false => Shape::Circle(self.places[slot as usize][2]),
        }
    }

    #[inline]
    pub(crate) fn restitution(&self, slot: Slot) -> f32 {
        self.makes[slot as usize][2]
    }

    #[inline]
    pub(crate) fn position(&self, slot: Slot) -> Vec2 {
        head(&self.places[slot as usize])
    }

    #[inline]
    pub(crate) fn velocity(&self, slot: Slot) -> Vec2 {
        head(&self.velocities[slot as usize])
    }

    /// The gap from `a` to `b`.
    #[inline(always)]
    pub(crate) fn gap(&self, a: Slot, b: Slot) -> Gap {
        self.shape(a).gap(self.shape(b), self.position(b) - self.position(a))
    }
}

/// A bit a slot, in groups of [`LANES`].
#[derive(Clone, Debug, Default)]
pub(crate) struct SlotSet {
    groups: Vec<u8>,
    len: usize,
}

impl SlotSet {
    /// Empties it, and makes room for this many slots.
    pub(crate) fn reset(&mut self, slots: usize) {
        refill(&mut self.groups, slots / LANES, 0);
        self.len = 0;
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn group(&self, group: usize) -> u8 {
        self.groups[group]
    }

    /// Fills a group that was empty.
    #[inline]
    pub(crate) fn insert_group(&mut self, group: usize, lanes: u8) {
        self.groups[group] = lanes;
        self.len += lanes.count_ones() as usize;
    }

    #[inline]
    pub(crate) fn contains(&self, slot: Slot) -> bool {
        self.groups[slot as usize / LANES] >> (slot as usize % LANES) & 1 == 1
    }

    pub(crate) fn set(&mut self, slot: Slot, is_in: bool) {
        if self.contains(slot) != is_in {
            self.groups[slot as usize / LANES] ^= 1 << (slot as usize % LANES);
            self.len = if is_in { self.len + 1 } else { self.len - 1 };
        }
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = Slot> {
        let groups = self.groups.iter().enumerate();
        groups.flat_map(|(group, &lanes)| each_lane(lanes).map(move |lane| (group * LANES + lane) as Slot))
    }
}

/// Working memory, kept only to save allocating it again. A clone starts empty.
#[derive(Debug, Default)]
pub(crate) struct Scratch<T>(T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl<T> Deref for Scratch<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Scratch<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// Empties `list` and fills it with `len` copies of `value`.
pub(crate) fn refill<T: Clone>(list: &mut Vec<T>, len: usize, value: T) {
    list.clear();
    list.resize(len, value);
}
