use std::sync::Arc;

use carom_core::replay::{EXTENSION, Replay, ReplayError};
use carom_core::{TICKS_PER_SECOND, Tick};
use egui::{Align, Align2, Layout, Rect, Sense, Ui, UiBuilder, vec2};

use super::titles;
use crate::audio::{Song, Speaker, Tune};
use crate::draw::{Canvas, Text, clock_time};
use crate::session::{AnyPlayback, Surface, playback_of};
use crate::ui::theme::{CONTROL_HEIGHT, FAINT, GAP, PANEL, TEXT};
use crate::ui::{self, Button, Focusable, icons};
use crate::{Screen, Shell};

const SPEEDS: [f32; 6] = [1.0, 2.0, 4.0, 8.0, 0.25, 0.5];
/// Any faster and the sounds are only a din.
const FASTEST_HEARD: f32 = 2.0;
const SKIP_TICKS: Tick = 5 * TICKS_PER_SECOND;
const NARROW: f32 = 640.0;
const BUTTONS_WIDTH: f32 = 5.0 * (CONTROL_HEIGHT + GAP) + SPEED_WIDTH;
const SPEED_WIDTH: f32 = 66.0;

/// A replay with pause, seek and speed.
pub struct ReplayViewer {
    playback: Box<dyn AnyPlayback>,
    /// What to call it if it turns out to be damaged.
    name: String,
    /// What is played, and by whom.
    caption: String,
    is_playing: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
}

impl ReplayViewer {
    pub fn open(replay: Replay, shell: &mut Shell) {
        Self::open_file("This replay".to_owned(), replay, shell);
    }

    pub fn open_file(name: String, replay: Replay, shell: &mut Shell) {
        let (game, mode) = titles(&replay.header.setup.game, &replay.header.setup.mode);
        let players = match replay.header.players.as_slice() {
            few @ ([] | [_]) => few.concat(),
            many => format!("{} players", many.len()),
        };
        let parts = [game, mode, players];
        let caption = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" · ");
        match playback_of(replay) {
            Ok(playback) => shell.open(Self { playback, name, caption, is_playing: true, speed: 0 }),
            Err(cause) => shell.toasts.problem(format!("{name} cannot be shown: {cause}")),
        }
    }

    fn play_or_pause(&mut self) -> Result<(), ReplayError> {
        self.is_playing = !self.is_playing;
        if self.playback.position() == self.playback.length() { self.playback.seek(0) } else { Ok(()) }
    }

    fn buttons(&mut self, ui: &mut Ui, shell: &mut Shell) -> Result<(), ReplayError> {
        if Button::square(icons::BACK, "Back").show(ui).clicked() || ui::back_pressed(ui.ctx()) {
            shell.go_back();
        }
        if Button::square(icons::REWIND, "5 seconds back").show(ui).clicked() {
            self.playback.seek(self.playback.position().saturating_sub(SKIP_TICKS))?;
        }
        let toggle = if self.is_playing {
            Button::square(icons::PAUSE, "Pause")
        } else {
            Button::square(icons::PLAY, "Play")
        };
        if toggle.primary().show(ui).focus_by_default().clicked() {
            self.play_or_pause()?;
        }
        if Button::square(icons::FORWARD, "5 seconds on").show(ui).clicked() {
            self.playback.seek(self.playback.position().saturating_add(SKIP_TICKS))?;
        }
        if Button::new(&format!("{}×", SPEEDS[self.speed])).width(SPEED_WIDTH).show(ui).clicked() {
            self.speed = (self.speed + 1) % SPEEDS.len();
        }
        if Button::square(icons::SAVE, "Save a copy").show(ui).clicked() {
            let replay = self.playback.replay();
            let name = format!(
                "{}-{}.{EXTENSION}",
                replay.header.setup.game,
                replay.summary.scores.first().unwrap_or(&0)
            );
            shell.platform.save_file(ui.ctx(), &name, replay.bytes().to_vec());
        }
        Ok(())
    }

    /// Says whether the player is holding the slider.
    fn timeline(&mut self, ui: &mut Ui, rect: Rect) -> Result<bool, ReplayError> {
        let (canvas, words) = (Canvas::new(ui.painter().clone()), rect.shrink2(vec2(GAP, 0.0)));
        let time =
            format!("{} / {}", clock_time(self.playback.position()), clock_time(self.playback.length()));
        let time = canvas.text(words.right_top(), Text::new(time, 15.0).color(TEXT).align(Align2::RIGHT_TOP));
        let caption = Text::new(&self.caption, 15.0).color(FAINT).align(Align2::LEFT_TOP);
        canvas.text(words.left_top(), caption.max_width(time.left() - words.left() - GAP));

        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect.with_min_y(rect.top() + 14.0)));
        let mut tick = f64::from(self.playback.position());
        let step = (self.playback.length() / 500).clamp(1, TICKS_PER_SECOND);
        let response =
            ui::slider(ui, "Position", &mut tick, 0.0..=self.playback.length().into(), step.into());
        if response.changed() {
            self.playback.seek(tick as Tick)?;
        }
        Ok(response.is_pointer_button_down_on())
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Result<(), ReplayError> {
        let mut surface = Surface::window(ui.ctx());
        let is_narrow = surface.area.width() < NARROW;
        let rows = if is_narrow { 2.0 } else { 1.0 };
        let bar = surface.area.with_min_y(surface.area.bottom() - rows * (CONTROL_HEIGHT + GAP) - GAP);
        surface.area.max.y = bar.top();
        Canvas::new(ui.painter().clone()).rect(surface.canvas.visible().with_min_y(bar.top()), 0.0, PANEL);

        if ui.interact(surface.area, ui.scope_id().with("picture"), Sense::CLICK).clicked() {
            self.play_or_pause()?;
        }
        let inner = bar.shrink(GAP);
        let (buttons, timeline) = if is_narrow {
            let (upper, lower) = inner.split_top_bottom_at_y(inner.bottom() - CONTROL_HEIGHT);
            (lower.with_min_x(lower.center().x - BUTTONS_WIDTH / 2.0), upper)
        } else {
            inner.split_left_right_at_x(inner.left() + BUTTONS_WIDTH + GAP)
        };
        let line = UiBuilder::new().max_rect(buttons).layout(Layout::left_to_right(Align::Center));
        self.buttons(&mut ui.new_child(line), shell)?;
        let is_scrubbing = self.timeline(ui, timeline)?;

        let speed = if self.is_playing && !is_scrubbing { SPEEDS[self.speed] } else { 0.0 };
        let mut speaker = Speaker::default();
        shell.refresh(self.playback.viewer());
        self.playback.advance(shell.elapsed * speed, &mut speaker)?;
        if speed <= FASTEST_HEARD {
            shell.audio.play_all(speaker);
        }
        self.playback.watch(ui, &shell.controls, surface.area);
        self.playback.paint(&surface, shell.elapsed * speed);
        if self.is_playing {
            ui.ctx().request_repaint();
        }
        self.is_playing &= self.playback.position() < self.playback.length();
        Ok(())
    }
}

impl Screen for ReplayViewer {
    fn route(&self) -> String {
        "replays/watch".to_owned()
    }

    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if let Err(error) = self.show(ui, shell) {
            shell.toasts.problem(format!("{} is {error}", self.name));
            shell.go_back();
        }
    }

    fn status(&self) -> serde_json::Value {
        serde_json::json!({ "ticks": self.playback.position() })
    }

    fn tune(&self) -> Option<Arc<Tune>> {
        self.playback.tune().filter(|_| self.is_playing)
    }

    fn music(&self) -> Option<&Song<'_>> {
        self.playback.music().filter(|_| self.is_playing)
    }
}
