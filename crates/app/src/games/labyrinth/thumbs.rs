//! Play by two thumbs: a stick wherever the left one lands, and turning and throwing by the right.
//! A mouse that could not be locked does what the right thumb does.

use egui::{Color32, Pos2, Vec2};

use super::hud::Layout;
use super::palette::{FIRE, on_screen};
use crate::art;
use crate::draw::{Canvas, Sprite};
use crate::input::{Pointers, Press};

// In points.
const STICK_RADIUS: f32 = 46.0;
const STICK_DEAD_ZONE: f32 = 5.0;
const BUTTON_RADIUS: f32 = 42.0;
/// A touch that is over sooner than this and moves less than that is a tap.
const TAP_SECONDS: f32 = 0.25;
const TAP_SLOP: f32 = 10.0;

#[derive(Default)]
pub(super) struct Thumbs {
    /// The walking thumb, and the centre of its stick, which follows it if it strays.
    walker: Option<(u64, Pos2)>,
    stick: Vec2,
    is_firing: bool,
    seconds_since_touch: f32,
}

#[derive(Default)]
pub(super) struct Touch {
    /// Right and down, at most 1 long.
    pub(super) stick: Vec2,
    /// Points dragged to the right.
    pub(super) drag: f32,
    pub(super) is_firing: bool,
    pub(super) tapped: bool,
}

impl Thumbs {
    pub(super) fn update(&mut self, pointers: &Pointers, layout: &Layout, elapsed: f32) -> Touch {
        let mut touch = Touch::default();
        self.seconds_since_touch += elapsed;
        self.walker.take_if(|(id, _)| !pointers.presses.iter().any(|press| press.id == *id && !press.began));
        for press in &pointers.presses {
            if press.is_touch && press.start.x < layout.area.center().x {
                touch.stick += self.walk(press);
                continue;
            }
            let is_on_button =
                press.is_touch && press.start.distance(layout.fire_button) < 1.3 * BUTTON_RADIUS;
            if press.began {
                self.seconds_since_touch = 0.0;
            }
            let is_tap =
                self.seconds_since_touch < TAP_SECONDS && press.position.distance(press.start) < TAP_SLOP;
            touch.drag += press.delta.x;
            touch.is_firing |= is_on_button;
            touch.tapped |= if is_on_button { press.began } else { press.ended && is_tap };
        }
        (self.stick, self.is_firing) = (touch.stick, touch.is_firing);
        touch
    }

    fn walk(&mut self, press: &Press) -> Vec2 {
        let (id, centre) = self.walker.get_or_insert((press.id, press.start));
        let offset = press.position - *centre;
        if *id != press.id || press.ended || offset.length() < STICK_DEAD_ZONE {
            return Vec2::ZERO;
        }
        let lean = offset / offset.length().max(STICK_RADIUS);
        *centre = press.position - lean * STICK_RADIUS;
        lean
    }

    pub(super) fn paint(&self, canvas: &Canvas, layout: &Layout) {
        let glass = |opacity| Color32::WHITE.gamma_multiply(opacity);
        let centre = self.walker.map_or(layout.resting_stick, |(_, centre)| centre);
        canvas.circle(centre, STICK_RADIUS + 10.0, Color32::from_black_alpha(60));
        canvas.ring(centre, STICK_RADIUS + 10.0, 2.0, glass(0.25));
        canvas.circle(
            centre + self.stick * STICK_RADIUS,
            24.0,
            glass(if self.walker.is_some() { 0.55 } else { 0.25 }),
        );

        let (button, press) = (layout.fire_button, if self.is_firing { 0.92 } else { 1.0 });
        canvas.circle(
            button,
            BUTTON_RADIUS * press,
            Color32::from_black_alpha(90).blend(on_screen(FIRE).gamma_multiply(5.0 * (1.05 - press))),
        );
        canvas.ring(button, BUTTON_RADIUS * press, 2.5, on_screen(FIRE));
        canvas.sprite(art!("art/flame.svg"), Vec2::splat(40.0), Sprite::at(button).scaled(press).faded(0.9));
    }
}
