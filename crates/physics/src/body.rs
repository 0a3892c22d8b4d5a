use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::error::{ANY, check, check_vector, require};
use crate::{Aabb, Error, Shape};

/// A handle to a body. It never comes to mean another body, and holds in every clone of its world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BodyId {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

impl BodyId {
    /// A small number that no other living body has, for keeping data of your own in a `Vec`.
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// Nothing does.
    Fixed,
    /// It keeps the velocity that it is given, and pushes free bodies aside.
    Driven,
    /// Forces and collisions do.
    Free,
}

/// A body's surface. A contact has the geometric mean of two frictions and the greater restitution.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Material {
    /// The Coulomb coefficient, from 0 to 100.
    pub friction: f32,
    /// The part of its speed that an impact gives back, from 0 to 1.
    pub restitution: f32,
}

impl Material {
    /// Loses no energy.
    pub const ELASTIC: Self = Self { friction: 0.0, restitution: 1.0 };

    pub(crate) fn validate(self) -> Result<(), Error> {
        check("friction", self.friction, 0.0..=100.0)?;
        check("restitution", self.restitution, 0.0..=1.0)
    }
}

impl Default for Material {
    fn default() -> Self {
        Self { friction: 0.3, restitution: 0.0 }
    }
}

/// All that there is to a body: what a world is given, and what it reports.
///
/// Start from a constructor and change the rest: `Body { tag: 7, ..Body::circle(center, 0.5) }`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// Its outline.
    pub shape: Shape,
    /// What moves it. A segment cannot be free.
    pub kind: Kind,
    /// Its centre.
    pub position: Vec2,
    /// In lengths a second.
    pub velocity: Vec2,
    /// A circle's rotation in radians, from +x towards +y. A step brings it within -π to π.
    pub angle: f32,
    /// A circle's radians a second.
    pub spin: f32,
    /// In any unit. The constructors make it equal to the area.
    pub mass: f32,
    /// Its surface.
    pub material: Material,
    /// A sensor reports the free bodies that overlap it, and stops none of them.
    pub sensor: bool,
    /// Yours to use.
    pub tag: u32,
}

impl Body {
    /// A body at rest.
    pub fn new(kind: Kind, shape: Shape, position: Vec2) -> Self {
        Self {
            shape,
            kind,
            position,
            velocity: Vec2::ZERO,
            angle: 0.0,
            spin: 0.0,
            mass: shape.area(),
            material: Material::default(),
            sensor: false,
            tag: 0,
        }
    }

    /// A free circle.
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self::new(Kind::Free, Shape::Circle(radius), center)
    }

    /// A free box, which stays axis-aligned.
    pub fn block(aabb: Aabb) -> Self {
        Self::new(Kind::Free, Shape::Box(aabb.size() * 0.5), aabb.center())
    }

    /// A fixed box.
    pub fn wall(aabb: Aabb) -> Self {
        Self { kind: Kind::Fixed, ..Self::block(aabb) }
    }

    /// A fixed segment.
    pub fn segment(from: Vec2, to: Vec2) -> Self {
        Self::new(Kind::Fixed, Shape::Segment((to - from) * 0.5), (from + to) * 0.5)
    }

    /// A circle's radius. Any other shape gives that of the smallest circle around it.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.shape.outer_radius()
    }

    /// Its bounding box.
    pub fn aabb(&self) -> Aabb {
        Aabb::around(self.position, self.shape.half_size())
    }

    /// The energy of its travel and spin, if it is free.
    pub fn kinetic_energy(&self) -> f32 {
        let rim_speed = self.spin * self.radius();
        let per_mass = 0.5 * self.velocity.length_squared() + 0.25 * rim_speed * rim_speed;
        if self.kind == Kind::Free { self.mass * per_mass } else { 0.0 }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        self.shape.validate()?;
        self.material.validate()?;
        check_vector("position", self.position, ANY)?;
        check_vector("velocity", self.velocity, ANY)?;
        check("angle", self.angle, -1e4..=1e4)?;
        check("rim speed", self.spin * self.radius(), ANY)?;
        let is_unturned = self.angle == 0.0 && self.spin == 0.0;
        require(self.shape.is_circle() || is_unturned, "only a circle can rotate")?;
        match self.kind {
            Kind::Fixed => {
                require(self.velocity == Vec2::ZERO && self.spin == 0.0, "a fixed body cannot move")
            }
            Kind::Driven => Ok(()),
            Kind::Free => {
                require(!matches!(self.shape, Shape::Segment(_)), "a segment cannot be free")?;
                check("mass", self.mass, 1e-12..=1e20)
            }
        }
    }
}
