use glam::Vec2;

use crate::cast::Hit;
use crate::lanes::head;
use crate::store::Slot;
use crate::{BodyId, Shape, World};

/// Queries. They see every change at once, with no step between, and find nothing for a value that
/// is not finite. Each is one quick pass over the bodies.
impl World {
    /// The bodies that contain `point`, sensors too.
    pub fn bodies_at(&self, point: Vec2) -> impl Iterator<Item = BodyId> {
        self.overlapping(Shape::Circle(0.0), point)
    }

    /// The bodies that `shape` would overlap at `position`, sensors too.
    pub fn overlapping(&self, shape: Shape, position: Vec2) -> impl Iterator<Item = BodyId> {
        let overlaps = move |&slot: &Slot| {
            self.bodies.traits(slot).shape.gap(shape, position - self.bodies.position(slot)).distance < 0.0
        };
        self.near(position, shape.outer_radius()).filter(overlaps).map(|slot| self.bodies.id(slot))
    }

    /// The first solid body on the line from `origin` to `origin + travel`.
    pub fn cast_ray(&self, origin: Vec2, travel: Vec2) -> Option<(BodyId, Hit)> {
        self.cast_circle(origin, 0.0, travel)
    }

    /// The first solid body that a circle meets between `center` and `center + travel`.
    pub fn cast_circle(&self, center: Vec2, radius: f32, travel: Vec2) -> Option<(BodyId, Hit)> {
        self.cast_circle_where(center, radius, travel, |_| true)
    }

    /// Like [`Self::cast_circle`], but passing through the bodies that `counts` rejects.
    pub fn cast_circle_where(
        &self,
        center: Vec2,
        radius: f32,
        travel: Vec2,
        mut counts: impl FnMut(BodyId) -> bool,
    ) -> Option<(BodyId, Hit)> {
        let sweep = |slot| {
            let (id, body) = (self.bodies.id(slot), self.bodies.traits(slot));
            let hit = body.shape.at(self.bodies.position(slot)).sweep(center, radius, travel)?;
            (!body.sensor && counts(id)).then_some((id, hit))
        };
        let near = self.near(center + travel * 0.5, radius + travel.length() * 0.5);
        near.filter_map(sweep).min_by(|(_, a), (_, b)| a.time.total_cmp(&b.time))
    }

    /// The bodies whose outer circles reach a disc.
    fn near(&self, center: Vec2, radius: f32) -> impl Iterator<Item = Slot> {
        let places = if center.is_finite() && radius.is_finite() { &self.bodies.places[..] } else { &[] };
        (0..).zip(places).filter_map(move |(slot, place)| {
            let reach = place[2] + radius;
            (place[2] > 0.0 && head(place).distance_squared(center) <= reach * reach).then_some(slot)
        })
    }
}
