//! The words across the field: before a serve, after a miss or a level, and as a race runs out.

use carom_core::{Frame, TICKS_PER_SECOND, Tick};
use carom_games::breakout::{Breakout, Event, Phase, View};
use egui::emath::easing;
use egui::{Color32, vec2};

use super::Layout;
use super::hud::{ALARM, GOLD, INK, LABEL};
use crate::draw::{Canvas, Text, clock_time, grouped};
use crate::games::Shot;
use crate::input::Device;

/// A race counts down its last seconds in large figures.
const COUNTDOWN_SECONDS: u32 = 5;

#[derive(Default)]
pub(super) struct Banners {
    pub(super) launch_key: &'static str,
    phase: Option<Phase>,
    seconds_in_phase: f32,
    /// Unknown in a level that was joined part of the way through.
    tally: Option<Tally>,
}

/// What has happened in this level.
struct Tally {
    score_before: i64,
    ticks_played: Tick,
    last_tick: Tick,
    misses: u32,
}

impl Tally {
    fn summary(&self, view: &View) -> String {
        let points = grouped(view.score.saturating_sub(self.score_before));
        format!("{points} points in {}", clock_time(self.ticks_played))
    }
}

impl Banners {
    pub(super) fn react(&mut self, frame: &Frame<Breakout>) {
        let view = &frame.view;
        let is_start = self.phase.is_none() && frame.tick <= 2;
        if is_start || (self.phase == Some(Phase::Cleared) && view.phase != Phase::Cleared) {
            self.tally =
                Some(Tally { score_before: view.score, ticks_played: 0, last_tick: frame.tick, misses: 0 });
        }
        if let Some(tally) = &mut self.tally {
            let ticks = frame.tick.saturating_sub(std::mem::replace(&mut tally.last_tick, frame.tick));
            tally.ticks_played += if view.phase == Phase::Playing { ticks } else { 0 };
            tally.misses += u32::from(frame.events.contains(&Event::Missed));
        }
        if self.phase.replace(view.phase).is_some_and(|phase| phase != view.phase) {
            self.seconds_in_phase = 0.0;
        }
    }

    pub(super) fn paint(&mut self, canvas: &Canvas, layout: &Layout, shot: &Shot<Breakout>) {
        let Shot { view, stage, .. } = *shot;
        // A still picture, as after a seek, shows its words whole.
        self.seconds_in_phase += if self.phase.is_some() { shot.elapsed } else { 1.0 };
        let (field, zoom) = (layout.field(), layout.stretch.sqrt());
        let middle = field.center_bottom() - vec2(0.0, 150.0 * layout.stretch);
        // Each line pops up a moment after the one above.
        let line = |y: f32, text: &str, size: f32, color| {
            let pop = easing::back_out((5.0 * self.seconds_in_phase - y.max(0.0) / 60.0).clamp(0.0, 1.0));
            let text = Text::new(text, size * zoom).color(color).outline(size * zoom / 12.0, INK);
            canvas.text(middle + vec2(0.0, y * zoom), text.max_width(field.width() - 40.0).scaled(pop));
        };
        let tally = self.tally.as_ref();
        match view.phase {
            _ if view.ticks_left == Some(0) => {
                canvas.text(middle, Text::new("Time!", 60.0 * zoom).color(GOLD).outline(5.0, INK));
            }
            // Before a race's first tick, the room counts down here.
            Phase::Serving if view.ticks_left.is_some() && self.phase.is_none() => {}
            Phase::Serving => {
                if tally.is_none_or(|tally| tally.misses == 0) {
                    line(-34.0, &format!("LEVEL {}", view.level), 18.0, GOLD);
                    line(0.0, &stage.name, 40.0, Color32::WHITE);
                    if !stage.author.is_empty() && stage.author != "Carom" {
                        line(31.0, &format!("by {}", stage.author), 16.0, LABEL);
                    }
                } else if view.lives == 1 && view.ticks_left.is_none() {
                    line(0.0, "Last life", 40.0, ALARM);
                } else {
                    line(0.0, "Ready", 40.0, Color32::WHITE);
                }
                line(54.0, &self.launch_hint(shot), 19.0, LABEL);
            }
            Phase::Missed if view.lives == 0 => line(0.0, "Game over", 54.0, ALARM),
            Phase::Missed => {
                line(0.0, "Ball lost", 40.0, ALARM);
                if view.ticks_left.is_none() {
                    let lives = if view.lives == 1 { "life" } else { "lives" };
                    line(36.0, &format!("{} {lives} left", view.lives), 21.0, Color32::WHITE);
                }
            }
            Phase::Cleared if view.bricks_left > 0 => line(-50.0, "Skipped", 48.0, Color32::WHITE),
            Phase::Cleared => {
                line(-50.0, "Level clear!", 60.0, GOLD);
                if let Some(tally) = tally {
                    line(4.0, &tally.summary(view), 24.0, Color32::WHITE);
                    line(36.0, if tally.misses == 0 { "No ball lost" } else { "" }, 21.0, GOLD);
                }
            }
            Phase::Playing => {}
        }
        if let Some(ticks) =
            view.ticks_left.filter(|ticks| (1..=COUNTDOWN_SECONDS * TICKS_PER_SECOND).contains(ticks))
        {
            // Faint, so that the ball shows through.
            let left = ((ticks - 1) % TICKS_PER_SECOND) as f32 / TICKS_PER_SECOND as f32;
            let figure = Text::new(ticks.div_ceil(TICKS_PER_SECOND), 130.0).scaled(1.3 - 0.3 * left);
            canvas.text(field.center() - vec2(0.0, 30.0), figure.faded(0.5 * left));
        }
    }

    fn launch_hint(&self, shot: &Shot<Breakout>) -> String {
        match shot.viewer.device {
            _ if shot.viewer.seats.is_empty() => String::new(),
            Device::Mouse => "Click to launch".to_owned(),
            Device::Keyboard if self.launch_key.is_empty() => String::new(),
            Device::Keyboard => format!("Press {} to launch", self.launch_key),
            Device::Touch => "Slide to move, lift to launch".to_owned(),
            Device::Gamepad => "Press the bottom button to launch".to_owned(),
        }
    }
}
