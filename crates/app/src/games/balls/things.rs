//! Marbles, pegs, boxes and rails.

use carom_games::balls::{BallView, Id, Shape, Thing, View};
use egui::{Color32, Pos2, Rect, Vec2, vec2};

use super::board::{CHALK, DEEP};
use super::layout::Lens;
use crate::art;
use crate::draw::{Art, Canvas, Sprite, rgb};
use crate::ui::theme::{darker, lighter};

const MARBLE: Art = art!("art/marble.svg");
const GLOSS: Art = art!("art/gloss.svg");
const SWIRL: Art = art!("art/swirl.svg");
const BOLT: Art = art!("art/bolt.svg");
pub(super) const HALO: Art = art!("art/halo.svg");
/// The marble's picture over its circle.
const MARGIN: f32 = 50.0 / 48.0;

/// Marbles are batched by the power of two above their width in points, each with art of that size.
const SIZES: usize = 10;
/// Batches of smaller marbles, or fuller ones, are drawn in one layer and not four.
const FIRST_DETAILED: usize = 3;
const MOST_DETAILED: usize = 2500;
const HATCH_SPACING: f32 = 11.0;

/// The things between two views.
pub(super) struct Moment<'a> {
    pub(super) before: &'a View,
    pub(super) view: &'a View,
    pub(super) blend: f32,
}

impl Moment<'_> {
    /// Lists rarely change, so only an item that has kept its place in one is blended.
    fn rounds<'a>(
        &self,
        before: &'a [BallView],
        now: &'a [BallView],
    ) -> impl Iterator<Item = BallView> + use<'a> {
        let blend = self.blend;
        now.iter().enumerate().map(move |(index, ball)| match before.get(index) {
            Some(was) if was.id == ball.id => {
                let turned = ball.angle - was.angle;
                let angle = if turned.abs() < 3.0 { was.angle + turned * blend } else { ball.angle };
                BallView {
                    x: was.x + (ball.x - was.x) * blend,
                    y: was.y + (ball.y - was.y) * blend,
                    angle,
                    ..*ball
                }
            }
            _ => *ball,
        })
    }

    pub(super) fn balls(&self) -> impl Iterator<Item = BallView> {
        self.rounds(&self.before.balls, &self.view.balls)
    }

    fn pegs(&self) -> impl Iterator<Item = BallView> {
        self.rounds(&self.before.pegs, &self.view.pegs)
    }

    fn blocks(&self) -> impl Iterator<Item = Thing> {
        self.view.blocks.iter().filter_map(|block| self.thing(block.id))
    }

    pub(super) fn things(&self) -> impl Iterator<Item = Thing> {
        self.balls()
            .map(|ball| ball.thing(false))
            .chain(self.pegs().map(|peg| peg.thing(true)))
            .chain(self.blocks())
    }

    pub(super) fn thing(&self, id: Id) -> Option<Thing> {
        let thing = self.view.thing(id)?;
        let was = self.before.thing(id).unwrap_or(thing);
        Some(Thing { position: was.position.lerp(thing.position, self.blend), ..thing })
    }
}

/// Keeps its lists from frame to frame, only to save allocating them.
#[derive(Default)]
pub(super) struct Marbles([Vec<Sprite>; SIZES]);

impl Marbles {
    pub(super) fn paint_all(&mut self, canvas: &Canvas, lens: Lens, moment: &Moment) {
        for string in &moment.view.strings {
            let Some(thing) = moment.thing(string.id) else { continue };
            paint_string(canvas, lens.to_screen(string.pivot), lens.to_screen(thing.position), lens.scale);
        }
        self.paint(canvas, lens, moment.balls(), SWIRL);
        self.paint(canvas, lens, moment.pegs(), BOLT);
        moment.blocks().for_each(|thing| self.paint_one(canvas, lens, &thing));
    }

    pub(super) fn paint_one(&mut self, canvas: &Canvas, lens: Lens, thing: &Thing) {
        let (color, glam::Vec2 { x, y }) = (thing.color, thing.position);
        match thing.shape {
            Shape::Circle(radius) => {
                let ball = BallView { id: 0, x, y, vx: 0.0, vy: 0.0, radius, angle: 0.0, color };
                self.paint(canvas, lens, [ball].into_iter(), if thing.fixed { BOLT } else { SWIRL });
            }
            Shape::Box(half) => paint_box(canvas, lens.rect(thing.position, half), rgb(color), thing.fixed),
            Shape::Segment(half) => {
                let ends = [-half, half].map(|end| lens.to_screen(thing.position + end));
                let width = lens.scale.clamp(1.0, 4.0);
                canvas.line(ends, width, rgb(color));
                ends.into_iter().for_each(|end| canvas.circle(end, 0.8 * width, rgb(color)));
            }
        }
    }

    fn paint(&mut self, canvas: &Canvas, lens: Lens, balls: impl Iterator<Item = BallView>, marking: Art) {
        let screen = canvas.visible();
        self.0.iter_mut().for_each(Vec::clear);
        for ball in balls {
            let (center, width) =
                (lens.to_screen(ball.position()), (2.0 * MARGIN * ball.radius * lens.scale).max(1.0));
            if screen.expand(width).contains(center) {
                let size = ((width as u32).ilog2() as usize).min(SIZES - 1);
                let scale = Vec2::splat(width / (2 << size) as f32);
                self.0[size].push(Sprite {
                    center,
                    scale,
                    angle: lens.turn(ball.angle),
                    tint: rgb(ball.color),
                });
            }
        }

        let is_crowd = self.0.iter().map(Vec::len).sum::<usize>() > MOST_DETAILED;
        let layer = |art: Art, is_detail: bool, dress: &dyn Fn(Sprite, f32) -> Sprite| {
            let skipped = if !is_detail {
                0
            } else if is_crowd {
                FIRST_DETAILED + 2
            } else {
                FIRST_DETAILED
            };
            for (size, sprites) in self.0.iter().enumerate().skip(skipped) {
                let side = (2 << size) as f32;
                canvas.sprites(
                    art,
                    Vec2::splat(side),
                    sprites.iter().map(|&sprite| dress(sprite, side * sprite.scale.x)),
                );
            }
        };
        layer(HALO, true, &|sprite, width| {
            let center = sprite.center + vec2(0.06, 0.11) * width;
            Sprite { center, angle: 0.0, tint: DEEP.gamma_multiply(0.55), ..sprite }.scaled(1.25)
        });
        layer(MARBLE, false, &|sprite, _| sprite.turned(0.0));
        layer(marking, true, &|sprite, _| sprite.tinted(Color32::WHITE));
        layer(GLOSS, true, &|sprite, _| sprite.turned(0.0).tinted(Color32::WHITE));
    }
}

fn paint_string(canvas: &Canvas, pivot: Pos2, bob: Pos2, scale: f32) {
    if canvas.visible().intersects(Rect::from_two_pos(pivot, bob)) && pivot.distance(bob) > 12.0 {
        canvas.line([pivot, bob], (0.9 * scale).clamp(0.5, 2.5), CHALK.gamma_multiply(0.8));
        canvas.circle(pivot, (3.0 * scale).min(9.0), CHALK);
        canvas.circle(pivot, (1.3 * scale).min(4.0), DEEP);
    }
}

/// A free box is a glossy block. A fixed one is hatched, as on a drawing, and bolted down.
fn paint_box(canvas: &Canvas, rect: Rect, color: Color32, is_fixed: bool) {
    let bevel = (rect.size().min_elem() * 0.1).min(7.0);
    let face = rect.shrink(bevel);
    if !canvas.visible().intersects(rect) {
        return;
    }
    canvas.rect(rect.translate(vec2(0.5, 0.9) * bevel).expand(0.3 * bevel), bevel, DEEP.gamma_multiply(0.35));
    canvas.rect(rect, 0.5 * bevel, darker(color, 0.35));
    canvas.polygon(
        [rect.left_bottom(), rect.left_top(), rect.right_top(), face.right_top(), face.left_bottom()],
        lighter(color, 0.35),
    );
    canvas.gradient(face, &[lighter(color, 0.1), darker(color, 0.12)]);
    if !is_fixed || bevel < 0.8 {
        return;
    }
    let (hatched, seen) = (canvas.clipped(face), face.intersect(canvas.visible()));
    let phase = ((seen.min - face.min).x + (seen.min - face.min).y) % HATCH_SPACING;
    for line in 0..((seen.width() + seen.height()) / HATCH_SPACING) as u32 + 2 {
        let top = seen.min + vec2(line as f32 * HATCH_SPACING - phase, 0.0);
        hatched.line([top, top + vec2(-1.0, 1.0) * seen.height()], 2.0, DEEP.gamma_multiply(0.16));
    }
    let bolts = face.shrink(1.3 * bevel);
    for corner in [bolts.left_top(), bolts.right_top(), bolts.left_bottom(), bolts.right_bottom()] {
        canvas.circle(corner, 0.6 * bevel, darker(color, 0.55));
    }
}
