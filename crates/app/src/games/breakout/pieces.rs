//! Everything inside the frame: bricks, the paddle, balls, shots and falling bonuses.

use carom_games::breakout::field::{BALL_RADIUS, FLOOR_Y, LEFT, PADDLE_HEIGHT, PADDLE_Y, RIGHT};
use carom_games::breakout::{Bonus, Breakout, Brick, Cell, Kind, Phase, View};
use egui::emath::easing;
use egui::{Color32, Pos2, Rect, Vec2, vec2};

use super::{Effects, Layout, bonuses, bricks};
use crate::art;
use crate::draw::{Art, Canvas, GLOW, Sprite, light, rgb};
use crate::games::Shot;

const BALL: Art = art!("art/ball.svg");
const BAR: Art = art!("art/paddle-bar.svg");
const CAP: Art = art!("art/paddle-cap.svg");
const GUN: Art = art!("art/gun.svg");
/// How far a ball lights the bricks in darkness.
const LAMP_REACH: f32 = 105.0;
/// An effect blinks through its last ticks.
const LAST_TICKS: u32 = 90;
/// The colour that each of these gives the ball. The first that is running wins.
const BALL_COLORS: [(Bonus, u32); 6] = [
    (Bonus::Energy, 0x3de4ff),
    (Bonus::Explosive, 0xff7a1e),
    (Bonus::Weak, 0x77708c),
    (Bonus::Chaos, 0xf06bff),
    (Bonus::Fast, 0xff4d66),
    (Bonus::Slow, 0x6dffa8),
];

pub(super) struct Pieces<'a> {
    pub(super) canvas: &'a Canvas,
    pub(super) layout: &'a Layout,
    pub(super) shot: &'a Shot<'a, Breakout>,
    pub(super) neon: Color32,
    /// From 0 to 1.
    pub(super) darkness: f32,
    /// The middle of the paddle and its width, as they are drawn.
    pub(super) paddle: (f32, f32),
    pub(super) seconds_in_level: f32,
}

impl Pieces<'_> {
    /// Where something is at this moment, between its places in the two views.
    fn moving(&self, now: [f32; 2], before: Option<[f32; 2]>) -> Pos2 {
        self.layout.point(before.unwrap_or(now)).lerp(self.layout.point(now), self.shot.blend)
    }

    /// In the order of the view. One that is held rides on the paddle as it is drawn.
    fn ball_places(&self) -> Vec<Pos2> {
        let Shot { view, before, .. } = self.shot;
        let places = view.balls.iter().map(|ball| match ball.aim {
            Some(_) => {
                self.layout.point(ball.position)
                    + vec2(self.paddle.0 - view.paddle.x, BALL_RADIUS * (self.layout.stretch - 1.0))
            }
            None => {
                let earlier = before.balls.iter().find(|earlier| earlier.id == ball.id);
                self.moving(ball.position.into(), earlier.map(|ball| ball.position.into()))
            }
        });
        places.collect()
    }

    /// 0 for an effect that is not running, and otherwise 1 until it starts to blink.
    fn strength(&self, bonus: Bonus) -> f32 {
        self.shot.view.effects.get(bonus).map_or(0.0, |effect| {
            let blinks = effect.ticks_left < LAST_TICKS && !self.shot.viewer.reduced_motion;
            if blinks { 0.65 + 0.35 * (0.35 * effect.ticks_left as f32).sin() } else { 1.0 }
        })
    }

    pub(super) fn paint_bricks(&self, effects: &Effects) {
        let lamps = if self.darkness > 0.0 { self.ball_places() } else { Vec::new() };
        let (mut batch, mut shadows, mut flashes) = (bricks::Batch::default(), Vec::new(), Vec::new());
        for (cell, &symbol) in (0..=u8::MAX).map(Cell).zip(&self.shot.view.cells) {
            let Some(brick) = Brick::from_symbol(symbol).filter(|brick| brick.kind != Kind::Hidden) else {
                continue;
            };
            let (center, (size, flash)) = (self.layout.cell(cell), effects.pulse(cell));
            // A new level sweeps in from the top left.
            let wave = 0.016 * (cell.row() + cell.column()) as f32;
            let arrival = easing::back_out(((self.seconds_in_level - wave) / 0.25).clamp(0.0, 1.0));
            let nearest = lamps.iter().map(|lamp| lamp.distance(center)).fold(LAMP_REACH, f32::min);
            let lit = 1.0 - self.darkness * (nearest / LAMP_REACH).powi(2);
            let sprite = Sprite::at(center).scaled(size * arrival).faded(lit);
            batch.add(brick, sprite);
            shadows.push(
                Sprite { center: center + vec2(3.0, 4.0), ..sprite }.tinted(Color32::from_black_alpha(80)),
            );
            let gleam = self.gleam(wave, brick) * lit;
            if flash + gleam > 0.0 {
                flashes.push(sprite.tinted(light(Color32::WHITE, 0.8 * flash + gleam)));
            }
        }
        let size = self.layout.cell_size();
        bricks::paint_patches(self.canvas, size, shadows);
        batch.paint(self.canvas, size);
        bricks::paint_patches(self.canvas, size, flashes);
    }

    /// Explosives throb, and now and then a gleam runs across the rest.
    fn gleam(&self, wave: f32, brick: Brick) -> f32 {
        let time = self.shot.time;
        match brick.kind {
            _ if self.shot.viewer.reduced_motion => 0.0,
            Kind::Explosive => 0.07 + 0.07 * (5.0 * time).sin(),
            _ => (0.22 - 2.2 * ((time - 1.6 * wave).rem_euclid(7.0) - 4.0).abs()).max(0.0),
        }
    }

    pub(super) fn paint_floor(&self) {
        let (strength, color) = (self.strength(Bonus::Floor), bonuses::look(Bonus::Floor).color);
        let beam = Rect::from_min_size(self.layout.point([LEFT, FLOOR_Y]), vec2(RIGHT - LEFT, 3.0));
        if strength > 0.0 {
            let glow = [Color32::TRANSPARENT, light(color, 0.8 * strength), Color32::TRANSPARENT];
            self.canvas.gradient(beam.expand2(vec2(0.0, 10.0)), &glow);
            self.canvas.rect(beam, 0.0, rgb(0xd2fff2).gamma_multiply(strength));
        }
    }

    pub(super) fn paint_paddle(&self, effects: &Effects) {
        let (canvas, view, (x, width)) = (self.canvas, self.shot.view, self.paddle);
        if view.phase == Phase::Missed {
            return;
        }
        let height = PADDLE_HEIGHT * self.layout.stretch.sqrt();
        let center = self.layout.point([x, PADDLE_Y]) + vec2(0.0, height / 2.0 + 3.0 * effects.bump.powi(2));
        let body = Rect::from_center_size(center, vec2(width, height));
        if view.paddle.vanished {
            return canvas.outline(body, height / 2.0, 1.2, Color32::from_white_alpha(50));
        }
        let magnet =
            [Bonus::GoodMagnet, Bonus::BadMagnet].into_iter().find(|&magnet| view.effects.has(magnet));
        let neon = magnet.map_or(self.neon, |magnet| bonuses::look(magnet).color);
        let sprite = Sprite::at(center).faded(1.0 - 0.35 * self.strength(Bonus::Ghost));
        let halo = sprite.stretched(vec2(width / 30.0, 1.0 + 1.5 * f32::from(magnet.is_some())));
        canvas.sprite(GLOW, Vec2::splat(64.0), halo.tinted(light(neon, 0.45 + 0.4 * effects.bump)));
        if view.effects.has(Bonus::Gun) {
            let gun = Sprite::at(body.center_top() - vec2(0.0, 5.0)).faded(self.strength(Bonus::Gun));
            canvas.sprite(GUN, vec2(12.0, 17.0), gun);
        }
        let cap = vec2(15.0, height);
        canvas.sprite(BAR, vec2(8.0, height), sprite.stretched(vec2((width - cap.x) / 8.0, 1.0)));
        canvas.rect(Rect::from_center_size(center, vec2(width - 2.0 * cap.x - 5.0, 2.2)), 1.0, neon);
        let caps = [-1.0, 1.0].map(|side| {
            let end = Sprite { center: center + vec2(side * (width - cap.x) / 2.0, 0.0), ..sprite };
            end.stretched(vec2(-side, 1.0)).tinted(sprite.tint * neon)
        });
        canvas.sprites(CAP, cap, caps);
        self.paint_coatings(body);
    }

    fn paint_coatings(&self, paddle: Rect) {
        if self.shot.view.effects.has(Bonus::Sticky) {
            let slime = rgb(0x9cf04a).gamma_multiply(self.strength(Bonus::Sticky));
            let coat = Rect::from_center_size(
                paddle.center_top() + vec2(0.0, 1.0),
                vec2(paddle.width() - 10.0, 5.0),
            );
            self.canvas.rect(coat, 2.5, slime);
            for (along, length) in [(0.14, 8.0), (0.42, 5.0), (0.63, 10.0), (0.86, 6.0)] {
                self.canvas.rect(
                    Rect::from_min_size(coat.lerp_inside([along, 0.5]), vec2(4.0, length)),
                    2.0,
                    slime,
                );
            }
        }
        if self.shot.view.effects.has(Bonus::Frozen) {
            self.canvas.rect(paddle.expand(4.0), 3.0, rgb(0xb8ecff).gamma_multiply(0.65));
            self.canvas.outline(paddle.expand(4.0), 3.0, 1.5, Color32::WHITE);
        }
    }

    pub(super) fn paint_balls(&self, effects: &Effects) {
        let (canvas, view, places) = (self.canvas, self.shot.view, self.ball_places());
        let special = ball_color(view);
        let color = special.unwrap_or(self.neon);
        for (ball, &at) in view.balls.iter().zip(&places) {
            let past = effects.trail(ball.id).map(|earlier| self.layout.point(earlier));
            canvas.streak([at].into_iter().chain(past), 1.9 * BALL_RADIUS, light(color, 0.6));
            if let Some(aim) = ball.aim {
                let (heading, march) = (self.layout.point(aim).to_vec2(), (2.0 * self.shot.time).fract());
                for step in (1..=6).map(|dot| dot as f32 + march) {
                    canvas.circle(at + heading * 13.0 * step, 1.9, light(Color32::WHITE, 0.9 - step / 8.0));
                }
            }
        }
        let reach = (if special.is_some() { 1.1 } else { 0.7 }) + 1.6 * self.darkness;
        let glows = places
            .iter()
            .map(|&at| Sprite::at(at).scaled(reach).tinted(light(color, 0.8 - 0.4 * self.darkness)));
        canvas.sprites(GLOW, Vec2::splat(64.0), glows);
        let tint = special.map_or(Color32::WHITE, |color| color.lerp_to_gamma(Color32::WHITE, 0.45));
        let size = Vec2::splat(2.2 * BALL_RADIUS * self.layout.stretch.sqrt());
        canvas.sprites(BALL, size, places.iter().map(|&at| Sprite::at(at).tinted(tint)));
    }

    pub(super) fn paint_shots_and_drops(&self) {
        let Shot { view, before, time, .. } = *self.shot;
        for shot in &view.shots {
            let earlier = before.shots.iter().find(|earlier| earlier.id == shot.id);
            let tip = self.moving(shot.position.into(), earlier.map(|shot| shot.position.into()));
            self.canvas.sprite(
                GLOW,
                Vec2::splat(64.0),
                Sprite::at(tip).scaled(0.5).tinted(light(rgb(0xff5d5d), 0.9)),
            );
            self.canvas.streak([tip, tip + vec2(0.0, 26.0)], 5.0, rgb(0xffe3d6));
        }
        for drop in &view.drops {
            // Ids only grow, so the list is sorted.
            let earlier = before
                .drops
                .binary_search_by_key(&drop.id, |drop| drop.id)
                .ok()
                .map(|index| before.drops[index]);
            let at = self.moving(drop.position.into(), earlier.map(|drop| drop.position.into()));
            let sway = if matches!(drop.bonus, Bonus::Points(_)) {
                0.0
            } else {
                0.12 * (4.0 * time + drop.id as f32).sin()
            };
            bonuses::paint(
                self.canvas,
                drop.bonus,
                Sprite::at(at).turned(sway).scaled(self.layout.stretch.sqrt()),
            );
        }
    }
}

fn ball_color(view: &View) -> Option<Color32> {
    BALL_COLORS.iter().find(|(bonus, _)| view.effects.has(*bonus)).map(|&(_, color)| rgb(color))
}
