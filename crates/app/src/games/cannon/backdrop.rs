//! The sky, the far landscape, and what the wind carries across them.

use carom_core::Rng;
use carom_games::cannon::tuning::{FIELD_HEIGHT, FIELD_WIDTH};
use egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};

use super::palette::Palette;
use crate::art;
use crate::draw::{Art, Canvas, GLOW, Sprite};

pub(super) const CLOUD: Art = art!("art/cloud.svg");
const LEAF: Art = art!("art/leaf.svg");

const LANDSCAPE_SIZE: Vec2 = vec2(1200.0, 420.0);
/// The landscape is hazy and large, so it is magnified rather than drawn any wider, in pixels.
const WIDEST_LANDSCAPE: f32 = 2800.0;
/// Leaves fly at this many px/s for each px/s² of wind.
const LEAF_PACE: f32 = 2.2;

#[derive(Default)]
pub(super) struct Backdrop {
    /// How far the air has moved, in pixels.
    drift: f32,
}

impl Backdrop {
    pub(super) fn blow(&mut self, wind: f32, seconds: f32) {
        self.drift += wind * LEAF_PACE * seconds;
    }

    /// `variation` moves the sun and the landscape, so that no two scenes have the same view.
    pub(super) fn paint(&self, canvas: &Canvas, palette: &Palette, variation: u32, time: f32) {
        let sky = canvas.visible().with_max_y(12.0);
        canvas.gradient(sky, &palette.sky);
        let mut rng = Rng::new(variation.into());
        let high = sky.top().min(-FIELD_HEIGHT);
        if palette.is_dark {
            let star = |_| {
                let at = pos2(rng.between(sky.left(), sky.right()), high * rng.between(0.62, 1.0));
                let twinkle = 0.6 + 0.3 * (time * rng.between(0.6, 2.0) + at.x).sin();
                Sprite::at(at).scaled(rng.between(0.4, 1.0)).faded(twinkle)
            };
            canvas.sprites(GLOW, Vec2::splat(5.0 + 5.0 / canvas.camera.scale), (0..50).map(star));
        }
        let sun = pos2(rng.between(230.0, 420.0), high * rng.between(0.68, 0.76));
        canvas.sprite(GLOW, Vec2::splat(110.0), Sprite::at(sun).scaled(4.5).tinted(palette.sun).faded(0.6));
        canvas.circle(sun, 30.0, palette.sun);

        let lane = sky.expand2(vec2(160.0, 0.0));
        let cloud = |index| {
            let depth = 0.45 + 0.08 * index as f32;
            let x = rng.unit() * lane.width() + (0.12 * self.drift + 3.0 * time) * depth;
            let at = pos2(lane.left() + x.rem_euclid(lane.width()), high * rng.between(0.5, 0.95));
            Sprite::at(at).scaled(depth).tinted(palette.cloud).faded(0.9 * depth)
        };
        canvas.sprites(CLOUD, vec2(220.0, 88.0), (0..7).map(cloud));
        landscape(canvas, palette, variation);
    }

    pub(super) fn paint_leaves(&self, canvas: &Canvas, palette: &Palette, wind: f32, time: f32) {
        let air = canvas.visible().with_max_y(0.0).expand2(vec2(60.0, 0.0));
        let mut rng = Rng::new(2);
        let mut carried = |pace: f32, fall: f32| {
            let (weight, sway) =
                (rng.between(0.7, 1.3), rng.between(0.0, 9.0) + time * rng.between(1.2, 2.4));
            let x = rng.unit() * air.width() + self.drift * pace * weight + 9.0 * sway.sin();
            let y = rng.unit() * air.height() + time * fall / weight + 6.0 * (1.3 * sway).cos();
            (air.min + vec2(x.rem_euclid(air.width()), y.rem_euclid(air.height())), sway, weight)
        };
        let leaf = |index: usize| {
            let (at, sway, weight) = carried(1.0, 24.0);
            let tumble = vec2(1.0, 0.35 + 0.65 * (1.7 * sway).cos().abs()) * weight;
            let landing = (-at.y / 30.0).min(1.0);
            Sprite::at(at)
                .turned(sway.sin() + at.x / 70.0)
                .stretched(tumble)
                .tinted(palette.leaves[index % 2])
                .faded(landing)
        };
        canvas.sprites(
            LEAF,
            vec2(15.0, 10.0) * canvas.camera.scale.recip().clamp(1.0, 1.6),
            (0..22).map(leaf),
        );

        let strength = ((wind.abs() - 25.0) / 120.0).clamp(0.0, 1.0);
        for _ in 0..if strength > 0.0 { 9 } else { 0 } {
            let (at, sway, weight) = carried(1.8, 0.0);
            streak(canvas, at, 110.0 * weight * strength, 0.4 * strength * sway.sin().max(0.0));
        }
    }
}

/// Every other copy is mirrored, so the copies meet without a seam.
pub(super) fn landscape(canvas: &Canvas, palette: &Palette, variation: u32) {
    let pixels = LANDSCAPE_SIZE.x * canvas.camera.scale * canvas.painter.pixels_per_point();
    let magnified = (pixels / WIDEST_LANDSCAPE).max(1.0);
    let middle = FIELD_WIDTH / 2.0 + [0.0, 70.0, -90.0][variation as usize % 3];
    let index_at = |x: f32| ((x - middle) / LANDSCAPE_SIZE.x).round() as i32;
    let visible = canvas.visible();
    let copy = |index: i32| {
        let mirror = if index.wrapping_add_unsigned(variation) % 2 == 0 { -1.0 } else { 1.0 };
        let at = pos2(middle + index as f32 * LANDSCAPE_SIZE.x, 10.0 - LANDSCAPE_SIZE.y / 2.0);
        Sprite::at(at).stretched(vec2(mirror, 1.0) * magnified)
    };
    let copies = (index_at(visible.left())..=index_at(visible.right())).take(9).map(copy);
    canvas.sprites(palette.landscape, LANDSCAPE_SIZE / magnified, copies);
}

fn streak(canvas: &Canvas, center: Pos2, length: f32, opacity: f32) {
    let extent = Rect::from_center_size(center, vec2(length, 0.0));
    let along = (0..=8).map(|step| extent.lerp_inside(vec2(step as f32 / 8.0, 0.0)));
    canvas.line(
        along.map(|at| at + vec2(0.0, 5.0 * (at.x / 45.0).sin())),
        2.2,
        Color32::WHITE.gamma_multiply(opacity),
    );
}
