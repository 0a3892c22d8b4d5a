//! The board along the bottom, with a dial for each thing that a player sets.

use std::ops::RangeInclusive;

use carom_core::Seat;
use carom_games::cannon::Aim;
use carom_games::cannon::tuning::{LEAST_GRAVITY, MOST_GRAVITY, MOST_WIND};
use carom_games::cannon::view::View;
use egui::{Align2, Color32, Pos2, Rect, pos2, remap_clamp, vec2};

use super::layout::Layout;
use super::palette::{BRASS, CREAM, FLAME, INK, SLIME};
use crate::draw::{Canvas, Text, rgb};
use crate::games::Viewer;

const TIMBER: Color32 = rgb(0x5b3a45);
pub(super) const TRIM: Color32 = rgb(0x8a5a55);
/// The width of the button at each end of a dial.
const STEPPER: f32 = 38.0;

pub(super) struct Dial {
    pub(super) label: &'static str,
    pub(super) range: RangeInclusive<f32>,
    /// What one press of a key or a stepper changes.
    pub(super) step: f32,
    unit: &'static str,
    decimals: usize,
    color: Color32,
}

pub(super) const DIALS: [Dial; 4] = [
    Dial { label: "Angle", range: Aim::DEGREES, step: 0.5, unit: "°", decimals: 1, color: BRASS },
    Dial { label: "Power", range: Aim::PERCENT, step: 0.5, unit: "%", decimals: 1, color: FLAME },
    Dial {
        label: "Wind",
        range: -MOST_WIND as f32..=MOST_WIND as f32,
        step: 5.0,
        unit: "",
        decimals: 0,
        color: rgb(0x7fd4ff),
    },
    Dial {
        label: "Gravity",
        range: LEAST_GRAVITY as f32..=MOST_GRAVITY as f32,
        step: 10.0,
        unit: "",
        decimals: 0,
        color: SLIME,
    },
];

/// The dials' values, in their order.
pub(super) fn readings(aim: Aim, view: &View) -> [f32; 4] {
    [aim.degrees(), aim.percent(), view.steady_wind, view.gravity]
}

/// The seat that the console shows and works: the one whose turn it is, unless that is another's.
pub(super) fn seat_in_hand(view: &View, viewer: &Viewer) -> Seat {
    viewer.seats.first().copied().filter(|_| !viewer.seats.contains(&view.turn)).unwrap_or(view.turn)
}

pub(super) fn last_aim(view: &View, seat: Seat) -> Option<Aim> {
    view.trails.iter().rfind(|trail| trail.seat == seat).map(|trail| trail.aim)
}

/// A dial's stepper down, its slider, and its stepper up.
pub(super) fn parts(rect: Rect) -> [Rect; 3] {
    let slider = rect.shrink2(vec2(STEPPER, 0.0));
    [rect.with_max_x(slider.left()), slider, rect.with_min_x(slider.right())]
}

impl Dial {
    fn track(rect: Rect) -> RangeInclusive<f32> {
        rect.left() + STEPPER + 12.0..=rect.right() - STEPPER - 12.0
    }

    pub(super) fn value_at(&self, rect: Rect, pointer: Pos2) -> f32 {
        (remap_clamp(pointer.x, Self::track(rect), self.range.clone()) / self.step).round() * self.step
    }

    fn paint(&self, canvas: &Canvas, rect: Rect, value: f32, last: Option<f32>, has_steppers: bool) {
        canvas.rect(rect, 12.0, INK.gamma_multiply(0.75));
        let knob =
            |value| pos2(remap_clamp(value, self.range.clone(), Self::track(rect)), rect.bottom() - 14.0);
        let bar = |from, to| Rect::from_two_pos(knob(from), knob(to)).expand(3.5);
        let track = bar(*self.range.start(), *self.range.end());
        canvas.rect(track, 3.5, Color32::from_black_alpha(110));
        canvas.rect(bar(0.0, value), 3.5, self.color);
        if let Some(last) = last {
            canvas.rect(Rect::from_center_size(knob(last), vec2(2.5, 15.0)), 1.0, CREAM.gamma_multiply(0.7));
        }
        canvas.circle(knob(value), 10.0, CREAM);
        canvas.circle(knob(value), 4.5, self.color);

        let y = rect.top() + 13.0;
        let label = Text::new(self.label, 13.0).color(CREAM.gamma_multiply(0.8));
        canvas.text(pos2(track.left() - 4.0, y), label.align(Align2::LEFT_CENTER));
        let reading = Text::new(format!("{value:.*}{}", self.decimals, self.unit), 17.0).color(CREAM);
        canvas.text(pos2(track.right() + 4.0, y), reading.align(Align2::RIGHT_CENTER));
        let [less, _, more] = parts(rect);
        for (stepper, is_plus) in [(less, false), (more, true)].into_iter().filter(|_| has_steppers) {
            canvas.rect(stepper.shrink(4.0), 9.0, TRIM);
            canvas.rect(Rect::from_center_size(stepper.center(), vec2(14.0, 3.5)), 1.7, CREAM);
            if is_plus {
                canvas.rect(Rect::from_center_size(stepper.center(), vec2(3.5, 14.0)), 1.7, CREAM);
            }
        }
    }
}

pub(super) fn paint(canvas: &Canvas, layout: &Layout, view: &View, viewer: &Viewer) {
    canvas.rect(layout.board.expand(2.0), 21.0, INK);
    canvas.rect(layout.board, 19.0, TIMBER);
    canvas.outline(layout.board, 19.0, 2.0, TRIM);
    let seat = seat_in_hand(view, viewer);
    let Some(gunner) = view.gunners.get(usize::from(seat)) else { return };
    let (now, before) =
        (readings(gunner.aim, view), last_aim(view, seat).map(|aim| [aim.degrees(), aim.percent()]));
    for (index, (dial, &rect)) in DIALS.iter().zip(&layout.dials).enumerate() {
        let last = before.and_then(|before| before.get(index).copied());
        dial.paint(canvas, rect, now[index], last, !viewer.seats.is_empty());
    }
}
