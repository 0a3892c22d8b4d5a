use std::sync::Arc;

use carom_core::replay::{EXTENSION, Replay, ReplayError};
use carom_core::{TICKS_PER_SECOND, Tick};
use egui::{Align, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use crate::audio::{Song, Speaker, Tune};
use crate::draw::{Canvas, clock_time};
use crate::session::{AnyPlayback, Surface, playback_of};
use crate::ui::theme::{CONTROL_HEIGHT, GAP, PANEL, TEXT};
use crate::ui::{self, Button, Focusable, icons};
use crate::{Screen, Shell};

const SPEEDS: [f32; 6] = [1.0, 2.0, 4.0, 8.0, 0.25, 0.5];
/// Any faster and the sounds are only a din.
const FASTEST_HEARD: f32 = 2.0;
const NARROW: f32 = 560.0;

/// A replay with pause, seek and speed.
pub struct ReplayViewer {
    playback: Box<dyn AnyPlayback>,
    is_playing: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
}

impl ReplayViewer {
    pub fn open(replay: Replay, shell: &mut Shell) {
        match playback_of(replay) {
            Ok(playback) => shell.open(Self { playback, is_playing: true, speed: 0 }),
            Err(cause) => shell.toasts.problem(format!("This replay cannot be shown: {cause}")),
        }
    }

    fn buttons(&mut self, ui: &mut Ui, shell: &mut Shell) -> Result<(), ReplayError> {
        if Button::square(icons::BACK, "Back").show(ui).clicked() || ui::back_pressed(ui.ctx()) {
            shell.go_back();
        }
        let toggle = if self.is_playing {
            Button::square(icons::PAUSE, "Pause")
        } else {
            Button::square(icons::PLAY, "Play")
        };
        if toggle.primary().show(ui).focus_by_default().clicked() {
            self.is_playing = !self.is_playing;
            if self.playback.position() == self.playback.length() {
                self.playback.seek(0)?;
            }
        }
        if Button::new(&format!("{}×", SPEEDS[self.speed])).width(66.0).show(ui).clicked() {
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
        let time =
            format!("{} / {}", clock_time(self.playback.position()), clock_time(self.playback.length()));
        ui.add_sized(vec2(104.0, CONTROL_HEIGHT), egui::Label::new(RichText::new(time).color(TEXT)).extend());
        Ok(())
    }

    /// Says whether the player is holding the slider.
    fn timeline(&mut self, ui: &mut Ui) -> Result<bool, ReplayError> {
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
        let rows = if surface.area.width() < NARROW { 2.0 } else { 1.0 };
        let bar = surface.area.with_min_y(surface.area.bottom() - rows * CONTROL_HEIGHT - 2.0 * GAP);
        surface.area.max.y = bar.top();
        Canvas::new(ui.painter().clone()).rect(surface.canvas.visible().with_min_y(bar.top()), 0.0, PANEL);

        let line = |rect: Rect| UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center));
        let (upper, lower) = bar.shrink(GAP).split_top_bottom_at_y(bar.bottom() - GAP - CONTROL_HEIGHT);
        let mut buttons = ui.new_child(line(lower));
        self.buttons(&mut buttons, shell)?;
        let is_scrubbing =
            self.timeline(&mut if rows > 1.0 { ui.new_child(line(upper)) } else { buttons })?;

        let speed = if self.is_playing && !is_scrubbing { SPEEDS[self.speed] } else { 0.0 };
        let mut speaker = Speaker::default();
        shell.refresh(self.playback.viewer());
        self.playback.advance(shell.elapsed * speed, &mut speaker)?;
        if speed <= FASTEST_HEARD {
            shell.audio.play_all(speaker);
        }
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
            shell.toasts.problem(format!("This replay is {error}"));
            shell.go_back();
        }
    }

    fn tune(&self) -> Option<Arc<Tune>> {
        self.playback.tune().filter(|_| self.is_playing)
    }

    fn music(&self) -> Option<&Song<'_>> {
        self.playback.music().filter(|_| self.is_playing)
    }
}
