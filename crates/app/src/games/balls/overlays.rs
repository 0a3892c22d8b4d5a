//! What the physics sees, drawn over the things.

use std::f32::consts::TAU;

use carom_games::balls::{Room, Shape, Thing, View};
use egui::{Color32, Pos2, Stroke, Vec2};
use glam::Vec2 as Point;
use serde::{Deserialize, Serialize};

use super::board::DEEP;
use super::layout::Lens;
use super::things::Moment;
use crate::draw::{Canvas, rgb};
use crate::ui::theme::{GOLD, MINT};

const RED: Color32 = rgb(0xff2038);
/// More things in sight than this would be hidden under their own overlays.
const MOST_MARKED: usize = 2500;
/// Things this many pixels apart are shown as in contact.
const CONTACT_GAP: f32 = 0.25;
/// A velocity's arrow reaches to where the thing would be after this long.
pub(super) const ARROW_SECONDS: f32 = 0.35;
const ARC_POINTS: u8 = 24;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Overlays {
    pub(super) overlaps: bool,
    pub(super) bounding_boxes: bool,
    pub(super) contacts: bool,
    pub(super) velocities: bool,
    pub(super) trails: bool,
    pub(super) energy: bool,
    pub(super) step_time: bool,
}

impl Default for Overlays {
    fn default() -> Self {
        Self {
            overlaps: false,
            bounding_boxes: false,
            contacts: false,
            velocities: false,
            trails: true,
            energy: false,
            step_time: false,
        }
    }
}

impl Overlays {
    /// False if there is too much in sight to mark.
    pub(super) fn paint(&self, canvas: &Canvas, lens: Lens, moment: &Moment) -> bool {
        if !(self.overlaps || self.bounding_boxes || self.contacts || self.velocities) {
            return true;
        }
        let bounds = |thing: &Thing| lens.rect(thing.position, thing.shape.half_size());
        let in_sight = moment.things().filter(|thing| canvas.visible().intersects(bounds(thing)));
        let things: Vec<_> = in_sight.take(MOST_MARKED + 1).collect();
        if things.len() > MOST_MARKED {
            return false;
        }
        if self.overlaps || self.contacts {
            self.paint_pairs(canvas, lens, moment.view, &things);
        }
        for thing in &things {
            if self.bounding_boxes {
                canvas.outline(bounds(thing), 0.0, 1.0, MINT);
            }
            if self.velocities {
                paint_velocity(canvas, lens, thing, Color32::WHITE);
            }
        }
        true
    }

    fn paint_pairs(&self, canvas: &Canvas, lens: Lens, view: &View, things: &[Thing]) {
        let (mut room, order) = (Room::with_capacity(things.len()), Room::largest_first(things));
        let mut pairs = Vec::new();
        for thing in order.iter().map(|&index| &things[index]) {
            let near = room
                .near(thing.shape, thing.position, CONTACT_GAP)
                .map(|(at, gap)| (&things[order[at]], thing, gap));
            pairs.extend(
                near.filter(|(other, ..)| !(other.fixed && thing.fixed)).take(4 * MOST_MARKED - pairs.len()),
            );
            room.insert(thing.shape, thing.position);
        }
        for (other, thing, _) in pairs.iter().filter(|(.., gap)| self.overlaps && gap.distance < 0.0) {
            paint_overlap(canvas, lens, other, thing);
        }
        if self.contacts && view.laws.collisions {
            for (larger, smaller, gap) in pairs {
                let (thing, toward) = if larger.is_round() && !smaller.is_round() {
                    (larger, gap.normal)
                } else {
                    (smaller, -gap.normal)
                };
                paint_contact(canvas, lens, thing, toward);
            }
        }
        for thing in things.iter().filter(|thing| self.contacts && view.laws.walls && !thing.fixed) {
            let (min, beyond) = (thing.aabb().min, view.size() - thing.aabb().max);
            let walls =
                [(min.x, Point::NEG_X), (min.y, Point::NEG_Y), (beyond.x, Point::X), (beyond.y, Point::Y)];
            walls
                .into_iter()
                .filter(|&(gap, _)| gap < CONTACT_GAP)
                .for_each(|(_, toward)| paint_contact(canvas, lens, thing, toward));
        }
    }
}

/// A dot where `thing` touches what lies `toward`, on a stroke along the normal.
fn paint_contact(canvas: &Canvas, lens: Lens, thing: &Thing, toward: Point) {
    let half = thing.shape.half_size();
    let reach = if thing.is_round() { half.x } else { half.dot(toward.abs()) };
    let size = (0.5 * half.min_element() * lens.scale).clamp(2.0, 14.0);
    paint_normal(
        canvas,
        lens.to_screen(thing.position + toward * reach),
        lens.stretch(toward).normalized() * size,
        GOLD,
    );
}

pub(super) fn paint_normal(canvas: &Canvas, point: Pos2, normal: Vec2, color: Color32) {
    let width = (normal.length() / 6.0).max(1.0);
    canvas.line([point - normal, point + normal], width, color);
    canvas.circle(point, 1.7 * width, color);
}

pub(super) fn paint_velocity(canvas: &Canvas, lens: Lens, thing: &Thing, color: Color32) {
    let width = (thing.shape.half_size().min_element() * lens.scale / 5.0).clamp(1.0, 3.0);
    paint_arrow(
        canvas,
        lens.to_screen(thing.position),
        lens.stretch(thing.velocity * ARROW_SECONDS),
        width,
        color,
    );
}

pub(super) fn paint_arrow(canvas: &Canvas, from: Pos2, vector: Vec2, width: f32, color: Color32) {
    if vector.length() < 2.0 {
        return;
    }
    let (tip, head) = (from + vector, vector.normalized() * (4.5 * width).min(vector.length()));
    if width > 1.5 {
        canvas.line([from, tip - head], width + 2.0, DEEP.gamma_multiply(0.4));
    }
    canvas.line([from, tip - head * 0.9], width, color);
    canvas.polygon([tip, tip - head + head.rot90() * 0.5, tip - head - head.rot90() * 0.5], color);
}

/// Fills the region that two things share. Its edge is stroked, so that a sliver shows too.
pub(super) fn paint_overlap(canvas: &Canvas, lens: Lens, a: &Thing, b: &Thing) {
    let region = match (a.shape, b.shape) {
        (Shape::Circle(radius_a), Shape::Circle(radius_b)) => {
            arc_inside(a.position, radius_a, b.position, radius_b)
                .chain(arc_inside(b.position, radius_b, a.position, radius_a))
                .collect()
        }
        (_, Shape::Box(_)) => clipped(outline(a), b),
        (Shape::Box(_), _) => clipped(outline(b), a),
        _ => Vec::new(),
    };
    let points: Vec<_> = region.into_iter().map(|point| lens.to_screen(point)).collect();
    // A mesh has no feathered edge, whose mitre would shoot out from the tips of a thin lens.
    let mut mesh = egui::Mesh::default();
    points.iter().for_each(|&point| mesh.colored_vertex(point, RED.gamma_multiply(0.72)));
    (2..points.len() as u32).for_each(|index| mesh.add_triangle(0, index - 1, index));
    canvas.painter.add(mesh);
    for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
        canvas.painter.line_segment([*from, *to], Stroke::new(1.2, RED));
    }
}

/// The part of a circle that lies inside another, anticlockwise.
fn arc_inside(center: Point, radius: f32, other: Point, other_radius: f32) -> impl Iterator<Item = Point> {
    let (toward, distance) = ((other - center).normalize_or(Point::X), center.distance(other).max(1e-3));
    let cosine =
        (distance * distance + radius * radius - other_radius * other_radius) / (2.0 * distance * radius);
    let spread = cosine.clamp(-1.0, 1.0).acos();
    let count = (spread / TAU * 2.0 * f32::from(ARC_POINTS)).ceil();
    (0..count as u8).map(move |step| {
        center + toward.rotate(Point::from_angle(spread * (2.0 * f32::from(step) / count - 1.0))) * radius
    })
}

fn outline(thing: &Thing) -> Vec<Point> {
    let round = |step: u8| Point::from_angle(f32::from(step) * TAU / f32::from(2 * ARC_POINTS));
    let corners: Vec<_> = match thing.shape {
        Shape::Circle(radius) => (0..2 * ARC_POINTS).map(|step| round(step) * radius).collect(),
        Shape::Box(half) => vec![-half, half.with_y(-half.y), half, half.with_x(-half.x)],
        Shape::Segment(half) => vec![-half, half],
    };
    corners.into_iter().map(|corner| thing.position + corner).collect()
}

/// The part of a convex polygon inside a box, by Sutherland and Hodgman's method.
fn clipped(mut polygon: Vec<Point>, within: &Thing) -> Vec<Point> {
    for side in [Point::X, Point::Y, Point::NEG_X, Point::NEG_Y] {
        let beyond =
            |point: Point| (point - within.position).dot(side) - within.shape.half_size().dot(side.abs());
        let edge = |(&from, &to): (&Point, &Point)| {
            let crosses = (beyond(from) < 0.0) != (beyond(to) < 0.0);
            [
                (beyond(from) < 0.0).then_some(from),
                crosses.then(|| from.lerp(to, beyond(from) / (beyond(from) - beyond(to)))),
            ]
        };
        polygon = polygon.iter().zip(polygon.iter().cycle().skip(1)).flat_map(edge).flatten().collect();
    }
    polygon
}
