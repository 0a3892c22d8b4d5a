use carom_core::Presses;
use carom_physics::{Body, Shape, Vec2};
use serde::{Deserialize, Serialize};

use super::scene::Color;
use super::{Balls, Id, Laws, Scene, Thing};

/// The world runs from 0 to `width` and `height`, in pixels. Speeds are in pixels a second.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub width: f32,
    pub height: f32,
    pub steps: u32,
    /// 0 is endless.
    pub limit: u32,
    pub running: bool,
    pub collisions: u64,
    /// In pixel areas times pixels squared a second squared.
    pub kinetic_energy: f32,
    /// Measured from the corner that gravity pulls towards.
    pub potential_energy: f32,
    /// The velocity of the air just now, which gusts keep changing.
    pub air: Vec2,
    pub laws: Laws,
    /// How many commands have been carried out.
    pub commands: Presses,
    /// Each list is in order of id.
    pub balls: Vec<BallView>,
    /// Fixed balls.
    pub pegs: Vec<BallView>,
    /// Boxes and rails.
    pub blocks: Vec<BlockView>,
    pub strings: Vec<StringView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BallView {
    pub id: Id,
    pub x: f32,
    pub y: f32,
    pub vx: f32,
    pub vy: f32,
    pub radius: f32,
    /// How far it has rolled, in radians.
    pub angle: f32,
    pub color: Color,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockView {
    pub id: Id,
    #[serde(flatten)]
    pub thing: Thing,
}

/// The point that a thing swings from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StringView {
    pub id: Id,
    pub pivot: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Added {
        id: Id,
    },
    Removed {
        id: Id,
        x: f32,
        y: f32,
    },
    /// It went too far beyond the edge to come back.
    Lost {
        id: Id,
    },
    NoRoom,
    /// `a` may be the wall. `degrees` is the direction of the normal, from `a` to `b`.
    Hit {
        a: Id,
        b: Id,
        x: f32,
        y: f32,
        degrees: f32,
        speed: f32,
    },
    /// So much happened in this tick that this many events are left out.
    More {
        count: u32,
    },
    Reset,
    LimitReached,
}

impl BallView {
    pub fn position(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    pub fn thing(&self, fixed: bool) -> Thing {
        let plain = Thing::new(Shape::Circle(self.radius), self.position(), self.color);
        Thing { velocity: Vec2::new(self.vx, self.vy), fixed, ..plain }
    }
}

impl View {
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width, self.height)
    }

    pub fn count(&self) -> usize {
        self.balls.len() + self.pegs.len() + self.blocks.len()
    }

    pub fn is_at_limit(&self) -> bool {
        is_at_limit(self.steps, self.limit)
    }

    /// Everything, but without its pivot.
    pub fn things(&self) -> impl Iterator<Item = (Id, Thing)> {
        let balls = self.balls.iter().map(|ball| (ball.id, ball.thing(false)));
        let pegs = self.pegs.iter().map(|peg| (peg.id, peg.thing(true)));
        balls.chain(pegs).chain(self.blocks.iter().map(|block| (block.id, block.thing)))
    }

    pub fn thing(&self, id: Id) -> Option<Thing> {
        fn find<T>(list: &[T], id: Id, id_of: impl Fn(&T) -> Id) -> Option<&T> {
            list.binary_search_by_key(&id, id_of).ok().map(|at| &list[at])
        }
        let round = |list, fixed| find(list, id, |ball: &BallView| ball.id).map(|ball| ball.thing(fixed));
        let block = || find(&self.blocks, id, |block| block.id).map(|block| block.thing);
        let pivot = find(&self.strings, id, |string| string.id).map(|string| string.pivot);
        round(&self.balls, false)
            .or_else(|| round(&self.pegs, true))
            .or_else(block)
            .map(|thing| Thing { pivot, ..thing })
    }

    /// This moment, to be saved.
    pub fn scene(&self) -> Scene {
        let mut ids: Vec<_> = self.things().map(|(id, _)| id).collect();
        ids.sort_unstable();
        let things = ids.into_iter().filter_map(|id| self.thing(id)).collect();
        Scene { size: self.size(), laws: self.laws.clone(), things }
    }

    pub(super) fn of(game: &Balls) -> Self {
        let (table, laws) = (&game.table, game.table.laws());
        let mut view = Self {
            width: table.size.x,
            height: table.size.y,
            steps: game.steps,
            limit: game.limit,
            running: game.is_running,
            collisions: game.collisions,
            kinetic_energy: 0.0,
            potential_energy: 0.0,
            air: table.world().effects().iter().map(|effect| effect.air(table.world().age()).0).sum(),
            laws: laws.clone(),
            commands: game.commands,
            balls: Vec::with_capacity(table.len()),
            pegs: Vec::new(),
            blocks: Vec::new(),
            strings: Vec::new(),
        };
        let gravity = laws.gravity();
        let lowest = Vec2::select(gravity.cmpgt(Vec2::ZERO), table.size, Vec2::ZERO);
        let (mut kinetic, mut potential) = (0.0, 0.0);
        for (thing, body) in table.bodies() {
            view.push(thing, &body);
            if !thing.fixed {
                kinetic += f64::from(body.kinetic_energy());
                potential += f64::from(body.mass * gravity.dot(lowest - thing.position));
            }
        }
        Self { kinetic_energy: kinetic as f32, potential_energy: potential as f32, ..view }
    }

    #[inline]
    fn push(&mut self, thing: Thing, body: &Body) {
        let (id, Vec2 { x, y }, Vec2 { x: vx, y: vy }) = (body.tag, thing.position, thing.velocity);
        self.strings.extend(thing.pivot.map(|pivot| StringView { id, pivot }));
        match thing.shape {
            Shape::Circle(radius) => {
                let list = if thing.fixed { &mut self.pegs } else { &mut self.balls };
                list.push(BallView { id, x, y, vx, vy, radius, angle: body.angle, color: thing.color });
            }
            _ => self.blocks.push(BlockView { id, thing }),
        }
    }
}

pub(super) fn is_at_limit(steps: u32, limit: u32) -> bool {
    limit > 0 && steps >= limit
}

/// A tick's events, up to a number that anyone could read or hear.
#[derive(Clone, Debug, Default)]
pub(super) struct Report {
    pub(super) events: Vec<Event>,
    left_out: u32,
}

impl Report {
    const MOST: usize = 100;

    pub(super) fn tell(&mut self, event: impl FnOnce() -> Event) {
        if self.events.len() < Self::MOST { self.events.push(event()) } else { self.left_out += 1 }
    }

    pub(super) fn close(&mut self) {
        let count = std::mem::take(&mut self.left_out);
        self.events.extend((count > 0).then_some(Event::More { count }));
    }
}
