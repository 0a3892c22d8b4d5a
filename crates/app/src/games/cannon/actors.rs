//! Cannons, flags, the balloon and the shell.

use carom_core::Seat;
use carom_games::cannon::Aim;
use carom_games::cannon::scene::{Body, Scene};
use carom_games::cannon::tuning::{BARREL_LENGTH, CANNON_HEIGHT, SHELL_RADIUS};
use egui::{Color32, Mesh, Pos2, Rect, Vec2, vec2};

use super::backdrop::CLOUD;
use super::layout::{keep_within, place};
use super::palette::{BRASS, CREAM, INK, SEATS};
use super::terrain::{Moment, Placed, closed_line};
use crate::art;
use crate::draw::{Art, Canvas, GLOW, Sprite, rgb};
use crate::ui::theme::darker;

pub(super) const SHELL: Art = art!("art/shell.svg");
const BALLOON: Art = art!("art/balloon.svg");
const BARREL: Art = art!("art/barrel.svg");
const CARRIAGE: Art = art!("art/carriage.svg");
const FLASH: Art = art!("art/flash.svg");
const WHEEL: Art = art!("art/wheel.svg");

const WHEEL_RADIUS: f32 = 19.0;
const FLASH_SECONDS: f32 = 0.12;
/// The wind at which a flag flies half way up, in px/s².
const HALF_GALE: f32 = 30.0;

/// Along the barrel, on the canvas.
pub(super) fn heading(aim: Aim, facing: f32) -> Vec2 {
    place(aim.direction(facing)).to_vec2()
}

pub(super) struct Gun {
    pub(super) seat: Seat,
    pub(super) heading: Vec2,
    pub(super) seconds_since_shot: f32,
    pub(super) seconds_since_wrecked: Option<f32>,
    pub(super) flashes: bool,
}

impl Gun {
    pub(super) fn paint(&self, canvas: &Canvas, scene: &Scene, moment: Moment) {
        let pivot = scene.pivot(self.seat);
        let (facing, color) = (scene.facing(self.seat), SEATS[usize::from(self.seat) % 2]);
        let feet = pivot - glam::Vec2::Y * CANNON_HEIGHT;
        if feet.y > 8.0 && scene.pieces.iter().all(|piece| piece.body.gap(feet, 8.0, 0).distance > 0.0) {
            canvas.sprite(CLOUD, vec2(150.0, 50.0), Sprite::at(place(feet) + vec2(-8.0 * facing, 8.0)));
        }
        flag(canvas, place(feet) - vec2(46.0 * facing, 0.0), 92.0, color, self.seat == 1, moment);

        // The kick comes at once, and the return is slow.
        let since = self.seconds_since_shot;
        let kick = (since / 0.04).min(1.0) * (-6.0 * since).exp();
        let roll = -13.0 * kick * self.heading.x;
        let body = place(pivot) + vec2(roll, 0.0);
        let mirrored = vec2(facing, 1.0);
        let barrel = Sprite::at(body - self.heading * 9.0 * kick)
            .turned(self.heading.angle())
            .stretched(vec2(1.0 - 0.14 * kick, facing * (1.0 + 0.2 * kick)));
        let wheel =
            Sprite::at(body + vec2(3.0 * facing, CANNON_HEIGHT - WHEEL_RADIUS)).turned(roll / WHEEL_RADIUS);
        let carriage = Sprite::at(body).stretched(mirrored).tinted(color);
        let blown = |part: Sprite, velocity: Vec2, spin: f32| match self.seconds_since_wrecked {
            Some(seconds) => Sprite {
                center: part.center + (velocity * mirrored + vec2(0.0, 450.0 * seconds)) * seconds,
                ..part.turned(part.angle + spin * seconds).faded(4.0 - 3.0 * seconds)
            },
            None => part,
        };
        let soot = if self.seconds_since_wrecked.is_some() { 0.7 } else { 0.0 };
        canvas.sprite(BARREL, vec2(128.0, 48.0), blown(barrel, vec2(70.0, -460.0), 9.0));
        canvas.sprite(CARRIAGE, vec2(88.0, 64.0), carriage.tinted(darker(color, soot)));
        canvas.sprite(WHEEL, Vec2::splat(40.0), blown(wheel, vec2(-120.0, -340.0), -14.0));
        if self.flashes && since < FLASH_SECONDS {
            let size = 0.7 + 0.6 * since / FLASH_SECONDS;
            let at = place(pivot) + self.heading * (BARREL_LENGTH + 32.0 * size);
            canvas.sprite(FLASH, Vec2::splat(84.0), Sprite::at(at).turned(self.heading.angle()).scaled(size));
        }
    }
}

/// It hangs in a calm, and stretches out and snaps in a gale.
pub(super) fn flag(
    canvas: &Canvas,
    foot: Pos2,
    height: f32,
    color: Color32,
    is_square: bool,
    moment: Moment,
) {
    const SEGMENTS: u32 = 10;
    let top = foot - vec2(0.0, height);
    let lift = moment.wind / (moment.wind.abs() + HALF_GALE);
    let along = vec2(lift + 0.45_f32.copysign(lift), 1.0 - lift.abs()).normalized();
    let edge = |step: u32, side: f32| {
        let out = step as f32 / SEGMENTS as f32;
        let beat = 0.02 * moment.wind.abs().min(200.0) + 1.0;
        let wave = (7.0 * out - 9.0 * moment.time + foot.x).sin() * out * beat;
        let taper = if is_square { 1.0 } else { 1.0 - 0.92 * out };
        top + vec2(0.0, 16.0 + 12.0 * side * taper) + along * 46.0 * out + along.rot90() * wave
    };
    let mut cloth = Mesh::default();
    for step in 0..=SEGMENTS {
        let shade = darker(color, 0.1 + 0.1 * (0.7 * step as f32 - 9.0 * moment.time + foot.x).cos());
        for side in [-1.0, 1.0] {
            cloth.colored_vertex(canvas.camera.to_screen(edge(step, side)), shade);
        }
    }
    (0..2 * SEGMENTS).for_each(|first| cloth.add_triangle(first, first + 1, first + 2));
    canvas.painter.add(cloth);
    let hem =
        (0..=SEGMENTS).map(|step| edge(step, -1.0)).chain((0..=SEGMENTS).rev().map(|step| edge(step, 1.0)));
    closed_line(canvas, &Vec::from_iter(hem), 1.4, darker(color, 0.55));
    canvas.line([foot, top], 3.2, rgb(0x7a5238));
    canvas.circle(top, 3.6, BRASS);
}

/// The target. It watches `watched`, and dreads a shell that comes near.
pub(super) fn balloon(canvas: &Canvas, target: &Body, watched: Pos2, is_shell: bool, moment: Moment) {
    let Placed { center, half, .. } = Placed::new(target, moment);
    let (unit, time) = (half.x / 30.0, moment.time);
    let lean = (moment.wind / 500.0).clamp(-0.4, 0.4) + 0.06 * (1.6 * time).sin();
    let string = (0..=8).map(|step| {
        let down = step as f32 / 8.0;
        let sway = 3.0 * (6.0 * down - 3.5 * time).sin() * down + 60.0 * lean * down * down;
        center + Vec2::angled(lean).rot90() * -36.0 * unit + vec2(sway, 26.0 * down)
    });
    canvas.sprite(GLOW, Vec2::splat(110.0), Sprite::at(center).scaled(1.5 * unit).tinted(CREAM).faded(0.7));
    canvas.line(string, 1.6, INK);
    let breath = 0.025 * (2.6 * time).sin();
    let sprite = Sprite::at(center).turned(lean).stretched(vec2(1.0 + breath, 1.0 - breath));
    canvas.sprite(BALLOON, Vec2::splat(80.0 * unit), sprite);

    let is_afraid = is_shell && watched.distance(center) < 240.0;
    let face = |x: f32, y: f32| center + ((watched - center).normalized() * 2.2 + vec2(x, y)) * unit;
    for side in [-6.5, 6.5] {
        if is_afraid {
            canvas.circle(face(side, -3.0), 5.2 * unit, Color32::WHITE);
        }
        let height = if time % 3.7 > 3.58 && !is_afraid { 1.6 } else { 6.6 };
        canvas.rect(Rect::from_center_size(face(side, -3.0), vec2(4.6, height) * unit), 2.3 * unit, INK);
    }
    if is_afraid {
        canvas.circle(face(0.0, 8.0), 3.8 * unit, INK);
    } else {
        let smile = (-3..=3).map(|step| face(1.4 * step as f32, 8.0 - 0.3 * (step * step) as f32));
        canvas.line(smile, 2.0 * unit, INK);
    }
}

/// The shell or, while it is off screen, a marker at the edge that points to it.
pub(super) fn shell(canvas: &Canvas, at: Pos2, in_view: Rect) {
    let point = canvas.camera.scale.recip();
    let size = Vec2::splat((2.4 * SHELL_RADIUS).max(10.0 * point));
    if canvas.visible().expand(SHELL_RADIUS).contains(at) {
        canvas.sprite(GLOW, Vec2::splat(110.0), Sprite::at(at).scaled(0.5).faded(0.6));
        return canvas.sprite(SHELL, size, Sprite::at(at));
    }
    let marker = keep_within(at, in_view, 22.0 * point);
    let out = (at - marker).normalized() * point;
    canvas.polygon([marker + out * 21.0, marker + out.rot90() * -10.0, marker + out.rot90() * 10.0], CREAM);
    canvas.circle(marker, 12.0 * point, CREAM);
    let remoteness = 1.0 + at.distance(marker) / 500.0;
    canvas.sprite(SHELL, Vec2::splat(22.0 * point), Sprite::at(marker).scaled(remoteness.recip()));
}
