//! What a player can do to the table.

use std::f32::consts::TAU;
use std::sync::Arc;

use carom_core::{Presses, TICK_SECONDS};
use carom_physics::{Kind, Shape, Vec2};
use serde::{Deserialize, Serialize};

use super::file::first_buried;
use super::layouts::random_place;
use super::scene::{Color, MAX_ANGULAR_THINGS, MAX_SPEED, MAX_THINGS, Scene};
use super::{Balls, Event, Id, Laws, Start, Thing, WALL};

/// A thing that does not fit where it is put is tried this many places round about...
const NEARBY_PLACES: u8 = 48;
/// ...up to this many times its own half size away.
const NEARBY_REACH: f32 = 1.25;
const RANDOM_PLACES: u32 = 60;
/// The share of the way to the pointer that a held thing goes in a step.
const GRIP: f32 = 0.45;
/// A held thing stops pressing on one that it has squashed by this share of its radius.
const MOST_SQUASH: f32 = 0.2;
/// When the walls come back, this many things outside are found a place. Looking is slow.
const MOST_BROUGHT_BACK: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// No step is taken but by [`Command::Step`].
    pub stopped: bool,
    /// Someone is at the controls, so the step limit only stops the clock and does not end the game.
    pub attended: bool,
    pub grip: Option<Grip>,
    /// Raised for each new command. The view says when it has been carried out.
    pub commands: Presses,
    pub command: Command,
}

impl carom_core::Input for Input {
    fn released(&self) -> Self {
        Self { grip: None, ..self.clone() }
    }
}

/// A thing in the hand, and where its centre is wanted, in sixteenths of a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grip {
    pub id: Id,
    at: [i32; 2],
}

impl Grip {
    const STEPS_PER_PIXEL: f32 = 16.0;

    pub fn new(id: Id, at: Vec2) -> Self {
        Self { id, at: (at * Self::STEPS_PER_PIXEL).to_array().map(|steps| steps as i32) }
    }

    fn at(self) -> Vec2 {
        Vec2::from(self.at.map(|steps| steps as f32)) / Self::STEPS_PER_PIXEL
    }
}

/// One that makes no sense, or names no thing, does nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Command {
    #[default]
    Step,
    /// Back to step 0, with everything as it was after the last edit.
    Reset,
    /// 0 is endless.
    Limit(u32),
    Add(Thing),
    /// Adds this many balls, at random.
    Scatter(u8),
    Restyle {
        id: Id,
        shape: Shape,
        color: Color,
        fixed: bool,
    },
    Throw {
        id: Id,
        velocity: Vec2,
    },
    Remove(Id),
    Clear,
    Legislate(Laws),
    /// The mode's own scene again, drawn afresh.
    StartOver,
    /// Back to step 0, with everything as it was before things were last added or removed.
    Undo,
}

/// The scenes that Undo goes back to, oldest first.
#[derive(Clone, Default)]
pub(super) struct History(Vec<Arc<Start>>);

impl History {
    const DEPTH: usize = 50;

    fn remember(&mut self, scene: Scene) {
        self.0.push(Start::of(scene));
        let things = |history: &Self| history.0.iter().map(|start| start.scene.things.len()).sum::<usize>();
        while self.0.len() > Self::DEPTH || things(self) > 2 * MAX_THINGS {
            self.0.remove(0);
        }
    }
}

impl Balls {
    fn undo(&mut self) {
        if let Some(start) = self.history.0.pop() {
            self.start = start;
            self.reset();
        }
    }

    pub(super) fn carry_out(&mut self, command: &Command) {
        let is_undoable = matches!(
            command,
            Command::Add(_) | Command::Scatter(_) | Command::Remove(_) | Command::Clear | Command::StartOver
        );
        let before = is_undoable.then(|| self.scene_of(self.arrangement()));
        self.apply(command);
        // One that found no room, or nothing to remove, has nothing to undo.
        let has_changed =
            |before: &Scene| *command == Command::StartOver || before.things.len() != self.table.len();
        if let Some(before) = before.filter(has_changed) {
            self.history.remember(before);
        }
    }

    fn apply(&mut self, command: &Command) {
        match *command {
            Command::Undo => return self.undo(),
            Command::Step => return self.step(),
            Command::Reset => return self.reset(),
            Command::Limit(limit) => return self.limit = limit,
            Command::Legislate(ref laws) => return self.legislate(laws),
            Command::StartOver => return self.start_over(),
            Command::Add(thing) => _ = self.add(thing, Self::room_near),
            Command::Scatter(count) => {
                _ = (0..count).all(|_| {
                    let ball = self.settings.random_ball(&mut self.rng);
                    self.add(ball, Self::room_anywhere)
                });
            }
            Command::Restyle { id, shape, color, fixed } => {
                let same_sort =
                    |thing: &Thing| std::mem::discriminant(&thing.shape) == std::mem::discriminant(&shape);
                let Some(thing) = self.table.thing(id).filter(same_sort) else { return };
                self.restyle(id, &thing, Thing { shape, color, fixed, ..thing });
            }
            Command::Throw { id, velocity } => {
                let Some(thing) = self.table.thing(id) else { return };
                if !thing.fixed && velocity.is_finite() {
                    self.table.set_motion(
                        id,
                        thing.position,
                        velocity.clamp(Vec2::splat(-MAX_SPEED), Vec2::splat(MAX_SPEED)),
                    );
                }
            }
            Command::Remove(id) => self.remove_where(|other| other == id),
            Command::Clear => self.remove_where(|_| true),
        }
        self.keep_arrangement();
    }

    fn add(&mut self, thing: Thing, find_room: fn(&mut Self, Id, &Thing) -> Option<Vec2>) -> bool {
        let angular = || self.table.things().filter(|(_, thing)| !thing.is_round()).count();
        let is_full = self.table.len() >= MAX_THINGS || !thing.is_round() && angular() >= MAX_ANGULAR_THINGS;
        let is_allowed = !is_full && thing.validate(self.table.size).is_ok();
        let place = if is_allowed { find_room(self, WALL, &thing) } else { None };
        let event = match place {
            Some(position) => Event::Added { id: self.table.add(&Thing { position, ..thing }) },
            None => Event::NoRoom,
        };
        self.report.tell(|| event);
        place.is_some()
    }

    fn restyle(&mut self, id: Id, old: &Thing, new: Thing) {
        let has_grown = new.shape.half_size().cmpgt(old.shape.half_size()).any();
        let place = match new.validate(self.table.size) {
            Ok(()) if has_grown => self.room_near(id, &new),
            result => result.ok().map(|()| new.position),
        };
        match place {
            Some(position) => self.table.replace(id, &Thing { position, ..new }),
            None => self.report.tell(|| Event::NoRoom),
        }
    }

    fn remove_where(&mut self, is_chosen: impl Fn(Id) -> bool) {
        self.table.remove_where(|id, body| {
            let Vec2 { x, y } = body.position;
            is_chosen(id).then(|| self.report.tell(|| Event::Removed { id, x, y })).is_some()
        });
    }

    fn legislate(&mut self, laws: &Laws) {
        if laws.validate().is_err() {
            return;
        }
        let before = self.table.laws().clone();
        if laws.collisions && !before.collisions && first_buried(&self.arrangement()).is_some() {
            return self.report.tell(|| Event::NoRoom);
        }
        if laws.walls && !before.walls {
            self.bring_back();
        }
        self.table.set_laws(laws.clone());
        // The old arrangement may be outside the new walls, or be in one heap.
        if (laws.walls && !before.walls) || (laws.collisions && !before.collisions) {
            self.keep_arrangement();
        } else {
            self.keep(self.start.scene.things.clone());
        }
    }

    /// Finds a place inside for each thing that the walls would shut out, or drops it.
    fn bring_back(&mut self) {
        let size = self.table.size;
        let is_out =
            |thing: &Thing| !thing.range_in(size).is_some_and(|range| range.contains(thing.position));
        let outside: Vec<_> = self.table.things().filter(|(_, thing)| is_out(thing)).collect();
        let mut lost = Vec::new();
        for (index, (id, thing)) in outside.into_iter().enumerate() {
            let mut look = || self.room_near(id, &thing).or_else(|| self.room_anywhere(id, &thing));
            match (index < MOST_BROUGHT_BACK).then(&mut look).flatten() {
                Some(position) => self.table.set_motion(id, position, thing.velocity),
                None => lost.push(id),
            }
        }
        self.remove_where(|id| lost.binary_search(&id).is_ok());
    }

    /// The nearest place on a sunflower's spiral where `thing` overlaps nothing and no edge.
    fn room_near(&mut self, id: Id, thing: &Thing) -> Option<Vec2> {
        const GOLDEN_ANGLE: f32 = 0.381_966 * TAU;
        let range = thing.range_in(self.table.size)?;
        let reach = NEARBY_REACH * thing.shape.half_size().max_element();
        let place = |index: u8| {
            let (sin, cos) = libm::sincosf(f32::from(index) * GOLDEN_ANGLE);
            let offset = Vec2::new(cos, sin) * reach * f32::from(index) / f32::from(NEARBY_PLACES);
            (thing.position + offset).clamp(range.min, range.max)
        };
        (0..=NEARBY_PLACES).map(place).find(|&place| self.is_free(id, thing, place))
    }

    fn room_anywhere(&mut self, id: Id, thing: &Thing) -> Option<Vec2> {
        let mut rng = self.rng.fork();
        let mut places = (0..RANDOM_PLACES).filter_map(|_| random_place(thing, self.table.size, &mut rng));
        places.find(|&place| self.is_free(id, thing, place))
    }

    fn is_free(&self, id: Id, thing: &Thing, place: Vec2) -> bool {
        self.table.obstacles(id, thing.shape, place).next().is_none()
    }

    /// A held thing is pulled towards the pointer, and so collides on its way. With the clock
    /// stopped it is simply put there, if there is room.
    pub(super) fn hold(&mut self, grip: Option<Grip>, is_running: bool) {
        let before = std::mem::replace(&mut self.held, grip.map(|grip| grip.id));
        if let Some(id) = before.filter(|_| before != self.held) {
            self.let_go(id);
        }
        let Some((grip, thing)) = grip.and_then(|grip| Some((grip, self.table.thing(grip.id)?))) else {
            return;
        };
        let Some(range) = thing.range_in(self.table.size) else { return };
        let wanted = self.table.tethered(grip.id, grip.at()).clamp(range.min, range.max);
        if is_running {
            self.table.set_motion(grip.id, thing.position, self.pull(grip.id, &thing, wanted) / TICK_SECONDS);
        } else if let Some(place) = self.resting_place(grip.id, &Thing { position: wanted, ..thing }) {
            self.table.set_motion(grip.id, place, thing.velocity);
        }
    }

    /// How far a held thing goes towards `wanted` in this step.
    fn pull(&self, id: Id, thing: &Thing, wanted: Vec2) -> Vec2 {
        let mut travel = ((wanted - thing.position) * GRIP).clamp_length_max(MAX_SPEED * TICK_SECONDS);
        if !self.table.laws().collisions {
            return travel;
        }
        // The hand is infinitely strong, so it must itself stop at what is fixed or will not give way.
        for body in self.table.obstacles(id, thing.shape, thing.position + travel) {
            let gap = thing.shape.gap(body.shape, body.position - thing.position);
            let is_squashed = gap.distance < -MOST_SQUASH * body.shape.half_size().min_element();
            if is_squashed || thing.fixed && body.kind != Kind::Free {
                travel -= gap.normal * (travel.dot(gap.normal) - gap.distance.max(0.0)).max(0.0);
            }
        }
        travel
    }

    fn resting_place(&mut self, id: Id, thing: &Thing) -> Option<Vec2> {
        match () {
            () if !self.table.laws().collisions => Some(thing.position),
            () if thing.pivot.is_some() => self.is_free(id, thing, thing.position).then_some(thing.position),
            () => self.room_near(id, thing),
        }
    }

    fn let_go(&mut self, id: Id) {
        if let Some(thing) = self.table.thing(id).filter(|thing| thing.fixed) {
            self.table.set_motion(id, thing.position, Vec2::ZERO);
        }
        self.keep_arrangement();
    }
}
