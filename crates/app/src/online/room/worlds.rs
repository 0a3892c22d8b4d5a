//! Joins a round's worlds to a game's painter and controls.

use std::sync::Arc;

use carom_core::{Game, Input, Score, SetupError};
use carom_net::{Play, Seconds, Session};
use egui::{Context, Rect, Ui};
use serde_json::{Value, json};

use crate::Shell;
use crate::audio::{Song, Speaker, Tune};
use crate::games::{Cabinet, Desk, Viewer};
use crate::input::Device;
use crate::session::{Scene, Surface};

/// A round of anything that a room plays. It has a world for each player, or one for all.
pub trait AnyRound {
    fn worlds(&self) -> usize {
        1
    }

    /// The round's clock, which is negative during the countdown. A streamed round has none.
    fn time(&self) -> Option<Seconds> {
        None
    }

    /// Called often, drawn or not, for work that must not wait for a frame.
    fn attend(&mut self, _ctx: &Context, _session: &mut Session, _shell: &mut Shell) {}

    /// Reads the devices, once a drawn frame while this player is in play.
    fn control(&mut self, ui: &mut Ui, shell: &mut Shell, area: Rect);

    /// Lets go of every control.
    fn release(&mut self);

    /// Plays on to `now`, drawn or not. `heard` is the world whose sounds go to `speaker`.
    fn advance(&mut self, now: Seconds, session: &mut Session, heard: Option<usize>, speaker: &mut Speaker);

    fn paint(&mut self, world: usize, surface: &Surface, is_thumbnail: bool, elapsed: f32, shell: &Shell);

    /// For the caption of a world, when there are several.
    fn score(&self, _world: usize) -> Score {
        0
    }

    fn has_ended(&self, _world: usize) -> bool {
        false
    }

    /// Whether this device differs from the server, in spite of every attempt to mend that.
    fn is_out_of_step(&self) -> bool {
        false
    }

    /// How to play with the device in the player's hands, in a sentence.
    fn hint(&self, _shell: &Shell) -> &'static str {
        ""
    }

    fn music(&self) -> Option<&'static Song<'static>> {
        None
    }

    /// See [`Screen::tune`](crate::Screen::tune).
    fn tune(&self) -> Option<Arc<Tune>> {
        None
    }

    /// See [`Screen::status`](crate::Screen::status).
    fn status(&self) -> Value {
        Value::Null
    }

    /// The replay of this player's world.
    fn replay(&mut self) -> Option<Vec<u8>> {
        None
    }
}

pub(crate) struct Worlds<C: Cabinet> {
    play: Play<C::Shown>,
    scenes: Vec<(Scene<C>, Viewer)>,
    /// What this player is doing. It starts from the last input that the server has of theirs, so
    /// that coming back after a reload presses nothing.
    held: Option<<C::Shown as Game>::Input>,
}

impl<C: Cabinet> Worlds<C> {
    pub(crate) fn new(session: &Session) -> Result<Self, SetupError> {
        let play = Play::new(session)?;
        let names =
            Vec::from_iter(session.room().iter().flat_map(|room| &room.players).map(|one| one.name.clone()));
        let scene = |(world, names): (usize, &[String])| {
            let own_seat = session
                .seat()
                .filter(|_| play.own_world() == Some(world))
                .map(|seat| seat % play.setup().seats);
            let viewer =
                Viewer { seats: own_seat.into_iter().collect(), names: names.to_vec(), ..Viewer::default() };
            (Scene::new(play.first_frame()), viewer)
        };
        let scenes = names.chunks(play.setup().seats.into()).enumerate().map(scene).collect();
        Ok(Self { play, scenes, held: None })
    }
}

impl<C: Cabinet> AnyRound for Worlds<C> {
    fn worlds(&self) -> usize {
        self.scenes.len()
    }

    fn time(&self) -> Option<Seconds> {
        Some(self.play.time())
    }

    fn control(&mut self, ui: &mut Ui, shell: &mut Shell, area: Rect) {
        self.held = self.held.take().or_else(|| self.play.own_input().map(Input::released));
        let (Some(world), Some(held)) = (self.play.own_world(), &mut self.held) else { return };
        let ((scene, viewer), elapsed) = (&mut self.scenes[world], shell.elapsed);
        let inputs = std::slice::from_mut(held);
        scene.painter.control(
            ui,
            &mut Desk { shell, frame: &scene.frame, viewer, inputs, area, elapsed, speed: &mut 1.0 },
        );
    }

    fn release(&mut self) {
        self.held = self.held.as_ref().map(Input::released);
    }

    fn advance(&mut self, now: Seconds, session: &mut Session, heard: Option<usize>, speaker: &mut Speaker) {
        self.play
            .update(now, session, |_, input| *input = self.held.clone().unwrap_or_else(|| input.released()));
        for (world, (scene, viewer)) in self.scenes.iter_mut().enumerate() {
            let mut silence = Speaker::default();
            let speaker = if heard == Some(world) { &mut *speaker } else { &mut silence };
            self.play.take_frames(world).for_each(|frame| scene.push(frame, viewer, speaker));
        }
    }

    fn paint(&mut self, world: usize, surface: &Surface, is_thumbnail: bool, elapsed: f32, shell: &Shell) {
        let (scene, viewer) = &mut self.scenes[world];
        shell.refresh(viewer);
        viewer.thumbnail = is_thumbnail;
        scene.paint(surface, viewer, self.play.picture(world).blend, elapsed);
    }

    fn score(&self, world: usize) -> Score {
        self.play.picture(world).scores.first().copied().unwrap_or_default()
    }

    fn has_ended(&self, world: usize) -> bool {
        self.play.picture(world).ended
    }

    fn is_out_of_step(&self) -> bool {
        self.play.is_beyond_mending()
    }

    fn hint(&self, shell: &Shell) -> &'static str {
        match shell.controls.device {
            Device::Touch => C::FACADE.touch_help,
            Device::Gamepad => C::FACADE.gamepad_help,
            _ => C::FACADE.mouse_help,
        }
    }

    fn music(&self) -> Option<&'static Song<'static>> {
        self.scenes[self.play.own_world().unwrap_or(0)].0.music()
    }

    fn status(&self) -> Value {
        json!({
            "time": self.play.time(),
            "views": Vec::from_iter(self.scenes.iter().map(|(scene, _)| &scene.frame.view)),
            "scores": Vec::from_iter(self.play.pictures().map(|picture| &picture.scores)),
            "hashes": Vec::from_iter(self.play.hashes().iter().map(ToString::to_string)),
            "caught_up": self.play.is_caught_up(),
            "resyncs": self.play.resyncs(),
        })
    }

    fn replay(&mut self) -> Option<Vec<u8>> {
        self.play.replay()
    }
}
