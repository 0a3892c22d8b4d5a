//! Swamps: wobbling goo that runs together wherever two of them touch.

use carom_core::Rng;
use egui::{Color32, Mesh, Pos2, Vec2, vec2};

use super::palette::{INK, INK_WIDTH, MIRE, SLIME};
use super::terrain::{Placed, closed_line};
use crate::art;
use crate::draw::{Canvas, Sprite};

const RIM: f32 = 7.0;
const RIPPLE: f32 = 1.8;
/// The distance between the points of an outline.
const SPACING: f32 = 9.0;
const MOST_POINTS_A_SIDE: f32 = 160.0;
const MOST_BUBBLES: f32 = 60.0;

/// Each layer is painted for every swamp before the next, which is what joins them.
pub(super) fn paint(canvas: &Canvas, swamps: &[Placed], time: f32) {
    for &swamp in swamps {
        reeds_and_drips(canvas, swamp, time);
    }
    let shores: Vec<_> = swamps.iter().map(|&swamp| shore(swamp, 0.0, time)).collect();
    for shore in &shores {
        closed_line(canvas, shore, 2.0 * INK_WIDTH + 1.0, INK);
    }
    for (swamp, shore) in swamps.iter().zip(&shores) {
        fill(canvas, swamp.center, shore, SLIME);
    }
    for &swamp in swamps.iter().filter(|swamp| swamp.half.min_elem() > RIM + RIPPLE) {
        fill(canvas, swamp.center, &shore(swamp, RIM, time + 0.5), MIRE);
    }
    for &swamp in swamps {
        bubbles(canvas, swamp, time);
    }
}

/// Reeds grow out of the top, and goo gathers underneath and falls.
fn reeds_and_drips(canvas: &Canvas, swamp: Placed, time: f32) {
    let mut rng = Rng::new((3.0 * swamp.half.x + swamp.half.y) as u64);
    let count = (swamp.half.x / 26.0).ceil().min(14.0);
    let edge = |share: f32, side: f32| {
        let across =
            (2.0 * share - 1.0) * if swamp.is_round { 0.6 } else { 1.0 - 8.0 / swamp.half.x.max(8.0) };
        let height = if swamp.is_round { (1.0 - across * across).sqrt() } else { 1.0 };
        swamp.point(vec2(across, side * height) * swamp.half - vec2(0.0, 3.0 * side))
    };
    let mut reeds = Vec::new();
    for index in 0..count as u32 {
        let [top, bottom] =
            [-1.0, 1.0].map(|side| edge((index as f32 + rng.between(0.15, 0.85)) / count, side));
        reeds.push(
            Sprite::at(top).scaled(rng.between(0.6, 1.0)).turned(0.12 * (1.5 * time + index as f32).sin()),
        );
        let life = (rng.unit() + time * rng.between(0.2, 0.35)).fract();
        let (hang, fall) =
            (17.0 * (life / 0.8).min(5.0 - 5.0 * life), 2200.0 * (life - 0.8).max(0.0).powi(2));
        if bottom.y < -30.0 {
            for (radius, color) in [(5.6, INK), (3.6, SLIME)] {
                canvas.line([bottom, bottom + vec2(0.0, hang)], 1.7 * radius, color);
                canvas.circle(bottom + vec2(0.0, hang), radius, color);
            }
            let drop = SLIME.gamma_multiply(if fall > 0.0 { 5.0 - 5.0 * life } else { 0.0 });
            canvas.circle(bottom + vec2(0.0, 17.0 + fall), 4.0, drop);
        }
    }
    canvas.sprites(art!("art/reeds.svg"), vec2(36.0, 80.0), reeds);
}

fn shore(swamp: Placed, inset: f32, time: f32) -> Vec<Pos2> {
    let corners = Placed { half: swamp.half - Vec2::splat(inset), ..swamp }.outline(16.0 - inset);
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let ripple = RIPPLE.min(swamp.half.min_elem() / 3.0);
    let points = sides.flat_map(|(&from, &to)| {
        let steps = (from.distance(to) / SPACING).ceil().min(MOST_POINTS_A_SIDE);
        (0..steps as u32).map(move |step| from.lerp(to, step as f32 / steps))
    });
    let wobbled = |point: Pos2| {
        let offset = point - swamp.center;
        point + vec2((offset.y / 11.0 + 2.1 * time).sin(), (offset.x / 13.0 + 1.7 * time).sin()) * ripple
    };
    points.map(wobbled).collect()
}

/// A shore is not convex, but all of it can be seen from the centre.
fn fill(canvas: &Canvas, center: Pos2, shore: &[Pos2], color: Color32) {
    let mut fan = Mesh::default();
    for &point in shore.iter().chain([&center]) {
        fan.colored_vertex(canvas.camera.to_screen(point), color);
    }
    let count = shore.len() as u32;
    (0..count).for_each(|index| fan.add_triangle(count, index, (index + 1) % count));
    canvas.painter.add(fan);
    closed_line(canvas, shore, 1.5, color);
}

fn bubbles(canvas: &Canvas, swamp: Placed, time: f32) {
    let room = (swamp.half - Vec2::splat(RIM + 6.0)) * if swamp.is_round { 0.7 } else { 1.0 };
    if room.min_elem() <= 0.0 {
        return;
    }
    let mut rng = Rng::new((swamp.half.x + 7.0 * swamp.half.y) as u64);
    for _ in 0..(swamp.half.x * swamp.half.y / 380.0).min(MOST_BUBBLES) as u32 {
        let life = (rng.unit() + time * rng.between(0.2, 0.45)).fract();
        let rise = room.y.min(14.0);
        let offset = vec2(rng.between(-room.x, room.x), rng.between(rise - room.y, room.y) - rise * life);
        let (at, radius) = (swamp.point(offset), rng.between(3.5, 9.0) * life.sqrt());
        let opacity = (8.0 * (1.0 - life)).min(1.0);
        canvas.circle(at, radius, MIRE.lerp_to_gamma(SLIME, 0.6).gamma_multiply(opacity));
        canvas.circle(
            at - Vec2::splat(0.3 * radius),
            0.3 * radius,
            Color32::WHITE.gamma_multiply(0.7 * opacity),
        );
    }
}
