//! Medals and confetti.

use std::f32::consts::FRAC_PI_2;

use egui::{Color32, Context, Id, LayerId, Order, Pos2, vec2};

use super::Habits;
use super::theme::{CORAL, GOLD, INK, MINT, RAISED, TEXT, darker};
use crate::draw::{Burst, Canvas, ParticleShape, Particles, Text, rgb};

const METALS: [Color32; 3] = [GOLD, rgb(0xd5dcf0), rgb(0xf0a06a)];

/// A place in a ranking: a medal for the first three, and otherwise a plain number.
pub(crate) fn medal(canvas: &Canvas, center: Pos2, radius: f32, place: u32) {
    let metal = METALS.get((place as usize).wrapping_sub(1));
    canvas.circle(center + vec2(0.0, 0.12 * radius), radius, darker(*metal.unwrap_or(&RAISED), 0.45));
    canvas.circle(center, radius, *metal.unwrap_or(&RAISED));
    let number = Text::new(place, 1.15 * radius).color(if metal.is_some() { INK } else { TEXT });
    canvas.text(center, number.max_width(1.6 * radius));
}

/// Thrown over a dialog from the lower corners of the window.
#[derive(Default)]
pub(crate) struct Confetti(Particles);

impl Confetti {
    pub(crate) fn throw(&mut self, ctx: &Context) {
        if Habits::of(ctx).reduced_motion {
            return;
        }
        let screen = ctx.content_rect();
        let (height, lean) = (screen.height(), (0.45 * screen.aspect_ratio()).atan());
        for (corner, aim) in
            [(screen.left_bottom(), lean - FRAC_PI_2), (screen.right_bottom(), -lean - FRAC_PI_2)]
        {
            for color in [GOLD, MINT, CORAL, TEXT] {
                let burst = Burst {
                    shape: ParticleShape::Shard,
                    count: 18,
                    color,
                    directions: aim - 0.35..aim + 0.35,
                    speed: 1.2 * height..4.2 * height,
                    size: 10.0..20.0,
                    seconds: 1.6..2.8,
                    gravity: vec2(0.0, height),
                    drag: 3.2,
                    ..Burst::PLAIN
                };
                self.0.burst(corner, &burst);
            }
        }
    }

    pub(crate) fn show(&mut self, ctx: &Context, elapsed: f32) {
        if !self.0.is_empty() {
            let layer = LayerId::new(Order::Foreground, Id::unique("confetti"));
            self.0.paint(&Canvas::new(ctx.layer_painter(layer)), elapsed);
            ctx.request_repaint();
        }
    }
}
