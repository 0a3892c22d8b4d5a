//! The sky behind the bricks, which changes every few levels, and the frame around them.

use carom_core::Rng;
use egui::{Color32, Rect, Vec2, pos2, vec2};

use super::Layout;
use super::layout::RAIL;
use crate::art;
use crate::draw::{Art, Canvas, GLOW, Sprite, light, rgb};

const PLANET: Art = art!("art/planet.svg");
const RIDGES: [(Art, f32); 2] = [(art!("art/ridge-far.svg"), 150.0), (art!("art/ridge-near.svg"), 104.0)];
const RIDGE_WIDTH: f32 = 820.0;
const STARS: u32 = 150;
const LEVELS_PER_SKY: u32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Sky {
    zenith: Color32,
    horizon: Color32,
    /// The light of the frame and the paddle.
    pub(super) neon: Color32,
}

const fn sky(zenith: u32, horizon: u32, neon: u32) -> Sky {
    Sky { zenith: rgb(zenith), horizon: rgb(horizon), neon: rgb(neon) }
}

const SKIES: [Sky; 6] = [
    sky(0x120d3a, 0xd9508a, 0x5ee6ff),
    sky(0x04182e, 0x1fb5a8, 0xffd166),
    sky(0x1c0a2c, 0xf07c3a, 0x7dffc4),
    sky(0x070d33, 0x4f7dff, 0xff8ad8),
    sky(0x06182a, 0x3fc47a, 0xffb0f0),
    sky(0x16040f, 0xdb2b46, 0xffe27a),
];

impl Sky {
    pub(super) fn index_of(level: u32) -> usize {
        (level.saturating_sub(1) / LEVELS_PER_SKY) as usize % SKIES.len()
    }

    pub(super) fn of(level: u32) -> Self {
        SKIES[Self::index_of(level)]
    }

    pub(super) fn towards(self, other: Self, share: f32) -> Self {
        let mix = |from: Color32, to| from.lerp_to_gamma(to, share);
        Self {
            zenith: mix(self.zenith, other.zenith),
            horizon: mix(self.horizon, other.horizon),
            neon: mix(self.neon, other.neon),
        }
    }

    fn haze(self, share: f32) -> Color32 {
        self.zenith.lerp_to_gamma(self.horizon, share)
    }

    /// `drift` is where the paddle is, which shifts near things more than far ones.
    pub(super) fn paint(self, canvas: &Canvas, layout: &Layout, time: f32, drift: f32) {
        let (all, field) = (canvas.visible(), layout.field());
        let ground = field.bottom() + 12.0;
        canvas.gradient(
            all.with_max_y(ground),
            &[0.0, 0.05, 0.14, 0.36, 0.8, 1.0].map(|share| self.haze(share)),
        );

        let mut rng = Rng::new(8);
        let stars = (0..STARS).map(|_| {
            let place = vec2(rng.unit(), rng.unit());
            let twinkle = 0.65 + 0.35 * (time * rng.between(0.6, 2.4) + 40.0 * place.x).sin();
            let star =
                Sprite::at(all.with_max_y(ground).lerp_inside(place)).scaled(0.3 + 0.7 * rng.unit().powi(4));
            star.tinted(light(Color32::WHITE, twinkle * (1.0 - place.y)))
        });
        canvas.sprites(GLOW, Vec2::splat(14.0), stars);
        let planet = pos2(field.right() - 165.0 - 0.01 * drift, ground - 190.0);
        canvas.sprite(
            PLANET,
            vec2(300.0, 195.0),
            Sprite::at(planet).tinted(self.horizon.gamma_multiply(0.5)),
        );

        for ((art, height), (haze, nearness)) in RIDGES.into_iter().zip([(0.5, 0.02), (0.17, 0.05)]) {
            let copies = (all.width() / RIDGE_WIDTH / 2.0).ceil().min(8.0) as i32;
            let place = |copy| {
                pos2(
                    field.center().x + copy as f32 * (RIDGE_WIDTH - 1.0) - nearness * drift,
                    ground - height / 2.0,
                )
            };
            let ridges = (-copies..=copies).map(|copy| Sprite::at(place(copy)).tinted(self.haze(haze)));
            canvas.sprites(art, vec2(RIDGE_WIDTH, height), ridges);
        }
        canvas.gradient(
            all.with_min_y(ground - 1.0),
            &[0xa8, 0x50].map(|gray| self.haze(0.17) * Color32::from_gray(gray)),
        );
    }

    /// Smoked glass behind the field, and a lit rail on three sides.
    pub(super) fn paint_frame(self, canvas: &Canvas, layout: &Layout) {
        let (field, frame) = (layout.field(), layout.frame());
        canvas.gradient(field, &[120, 110, 90, 30].map(Color32::from_black_alpha));
        let open_below = canvas.clipped(frame.expand(20.0).with_max_y(frame.bottom()));
        let rail = Rect::from_min_max(frame.min, frame.max + vec2(0.0, 40.0));
        open_below.outline(rail.expand(2.0), 12.0, RAIL + 5.0, light(self.neon, 0.1));
        open_below.outline(rail, 10.0, RAIL, rgb(0x1b1d3d));
        open_below.outline(rail, 10.0, 1.2, rgb(0x59609a));
        open_below.outline(rail.shrink(RAIL - 2.5), 4.0, 2.5, self.neon);
        for corner in [frame.left_bottom(), frame.right_bottom() - vec2(RAIL, 0.0)] {
            let foot = Rect::from_min_size(corner + vec2(-1.0, -14.0), vec2(RAIL + 2.0, 14.0));
            canvas.rect(foot, 3.0, rgb(0xc9d3ee));
            canvas.rect(foot.shrink2(vec2(3.0, 4.0)), 2.0, rgb(0x1b1d3d));
        }
    }
}
