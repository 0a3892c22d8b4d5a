//! What a world holds, as plain data: the form that is generated, edited, saved and reset to.

use std::ops::RangeInclusive;

use carom_physics::{Aabb, Shape, Vec2};
use serde::{Deserialize, Serialize};

/// Lengths are in pixels and times in seconds, with y upwards.
pub(super) const SIDES: RangeInclusive<f32> = 20.0..=100_000.0;
/// Of a ball, and of half a box's side.
pub const RADII: RangeInclusive<f32> = 1.0..=50_000.0;
pub const MAX_SPEED: f32 = 3000.0;
pub(super) const MAX_THINGS: usize = 150_000;
/// Boxes and rails can be long and thin, and so cost more to keep apart.
pub(super) const MAX_ANGULAR_THINGS: usize = 2000;
pub const MAX_EFFECTS: usize = 100;
/// With no walls, a thing is gone once it is this many times the world's size beyond the edge.
const OUTSKIRTS: f32 = 1.0;

/// `0xRRGGBB`.
pub type Color = u32;
pub const PALETTE: [Color; 5] = [0xff7a85, 0xffc24b, 0x4fe3a8, 0x4fb8ff, 0xb78cff];
pub const STEEL: Color = 0xb9c9dc;

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub size: Vec2,
    pub laws: Laws,
    pub things: Vec<Thing>,
}

/// A ball, a box or a rail. Its mass is its area.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thing {
    pub shape: Shape,
    pub position: Vec2,
    pub velocity: Vec2,
    pub color: Color,
    pub fixed: bool,
    /// The point that it swings from, on a rigid string.
    pub pivot: Option<Vec2>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Laws {
    pub walls: bool,
    /// If not, things pass through each other, and only the walls turn them.
    pub collisions: bool,
    pub bounce: f32,
    pub friction: f32,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    pub kind: EffectKind,
    /// Gravity's acceleration, or the air's velocity.
    #[serde(default)]
    pub x: f32,
    #[serde(default)]
    pub y: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EffectKind {
    Gravity,
    Wind,
    Gusts,
}

impl Thing {
    pub fn new(shape: Shape, position: Vec2, color: Color) -> Self {
        Self { shape, position, velocity: Vec2::ZERO, color, fixed: false, pivot: None }
    }

    pub fn rail(from: Vec2, to: Vec2) -> Self {
        Self { fixed: true, ..Self::new(Shape::Segment((to - from) / 2.0), from.midpoint(to), STEEL) }
    }

    pub fn noun(&self) -> &'static str {
        match self.shape {
            Shape::Circle(_) if self.fixed => "peg",
            Shape::Circle(_) => "ball",
            Shape::Box(_) => "box",
            Shape::Segment(_) => "rail",
        }
    }

    pub fn is_round(&self) -> bool {
        matches!(self.shape, Shape::Circle(_))
    }

    pub fn aabb(&self) -> Aabb {
        Aabb::around(self.position, self.shape.half_size())
    }

    /// Where its centre can be with all of it inside a world of `size`, if it fits at all.
    pub fn range_in(&self, size: Vec2) -> Option<Aabb> {
        let half = self.shape.half_size();
        half.cmple(size - half).all().then(|| Aabb { min: half, max: size - half })
    }

    /// # Errors
    /// What is wrong with it, in a world of `size`.
    pub(super) fn validate(&self, size: Vec2) -> Result<(), String> {
        match self.shape {
            Shape::Circle(radius) => within("radius", radius, RADII)?,
            Shape::Box(half) => {
                within("width", 2.0 * half.x, 2.0 * RADII.start()..=2.0 * RADII.end())?;
                within("height", 2.0 * half.y, 2.0 * RADII.start()..=2.0 * RADII.end())?;
            }
            Shape::Segment(_) if !self.fixed => return Err("a rail is always fixed".to_owned()),
            Shape::Segment(half) => within("length", 2.0 * half.length(), 1.0..=2.0 * SIDES.end())?,
        }
        self.range_in(size).ok_or_else(|| format!("this {} is larger than the world", self.noun()))?;
        let known = outskirts(size);
        for point in [self.position].into_iter().chain(self.pivot) {
            within("x", point.x, known.min.x..=known.max.x)?;
            within("y", point.y, known.min.y..=known.max.y)?;
        }
        within("vx", self.velocity.x, -MAX_SPEED..=MAX_SPEED)?;
        within("vy", self.velocity.y, -MAX_SPEED..=MAX_SPEED)?;
        if self.color > 0xff_ffff { Err("a color has six digits".to_owned()) } else { Ok(()) }
    }
}

impl Laws {
    pub fn gravity(&self) -> Vec2 {
        let pulls = self.effects.iter().filter(|effect| effect.kind == EffectKind::Gravity);
        pulls.map(|effect| effect.vector()).sum()
    }

    pub(super) fn validate(&self) -> Result<(), String> {
        within("bounce", self.bounce, 0.0..=1.0)?;
        within("friction", self.friction, 0.0..=1.0)?;
        within("the number of effects", self.effects.len() as f32, 0.0..=MAX_EFFECTS as f32)?;
        self.effects.iter().try_for_each(Effect::validate)
    }
}

impl Default for Laws {
    fn default() -> Self {
        Self { walls: true, collisions: true, bounce: 1.0, friction: 0.0, effects: Vec::new() }
    }
}

impl Effect {
    /// A wind of this drag takes about two seconds to carry off a ball of radius 20.
    const DRAG: f32 = 16.0;
    const SECONDS_BETWEEN_GUSTS: f32 = 3.0;

    pub fn vector(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    pub fn physics(&self) -> carom_physics::Effect {
        let (velocity, drag) = (self.vector(), Self::DRAG);
        match self.kind {
            EffectKind::Gravity => carom_physics::Effect::Gravity(self.vector()),
            EffectKind::Wind => carom_physics::Effect::Wind { velocity, drag },
            EffectKind::Gusts => carom_physics::Effect::Gusts {
                velocity,
                drag: 3.0 * drag,
                seconds: Self::SECONDS_BETWEEN_GUSTS,
            },
        }
    }

    pub(super) fn validate(&self) -> Result<(), String> {
        within("x", self.x, -MAX_SPEED..=MAX_SPEED)?;
        within("y", self.y, -MAX_SPEED..=MAX_SPEED)
    }
}

impl EffectKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Gravity => "gravity",
            Self::Wind => "wind",
            Self::Gusts => "gusts",
        }
    }
}

/// All of the space in which things are kept.
pub(super) fn outskirts(size: Vec2) -> Aabb {
    Aabb::new(Vec2::ZERO, size).grown(OUTSKIRTS * size.max_element())
}

pub(super) fn within(name: &str, value: f32, range: RangeInclusive<f32>) -> Result<(), String> {
    match range.contains(&value) {
        true => Ok(()),
        false => Err(format!("{name} is {value}, but must be from {} to {}", range.start(), range.end())),
    }
}
