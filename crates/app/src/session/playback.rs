use std::sync::Arc;

use carom_core::replay::{Replay, ReplayError, Track};
use carom_core::{TICKS_PER_SECOND, Tick, cart};
use egui::{Rect, Ui};

use super::{Scene, Surface};
use crate::audio::{Song, Speaker, Tune};
use crate::cart::CartPainter;
use crate::games::{Painter, Viewer, find_cabinet};
use crate::input::Controls;

/// A replay being watched.
pub(crate) struct Playback<P: Painter> {
    track: Track<P::Shown>,
    /// Its frame is the first that is not before `position`.
    scene: Scene<P>,
    earlier_tick: Tick,
    /// In ticks.
    position: f64,
    viewer: Viewer,
}

impl<P: Painter> Playback<P> {
    /// # Errors
    /// If the replay is damaged.
    pub(crate) fn new(replay: Replay) -> Result<Self, ReplayError> {
        let viewer = Viewer { names: replay.header.players.clone(), ..Viewer::default() };
        let mut track = Track::new(replay)?;
        Ok(Self { scene: Scene::new(track.seek(0)?), track, earlier_tick: 0, position: 0.0, viewer })
    }
}

/// Opens a replay with the painter of its game.
///
/// # Errors
/// If this Carom has no such game, or the replay is damaged.
pub fn playback_of(replay: Replay) -> Result<Box<dyn AnyPlayback>, String> {
    if replay.header.setup.game == cart::GAME_ID {
        return Ok(Box::new(Playback::<CartPainter>::new(replay).map_err(|error| error.to_string())?));
    }
    let cabinet = find_cabinet(&replay.header.setup.game).map_err(|error| error.to_string())?;
    cabinet.watch(replay).map_err(|error| error.to_string())
}

/// A [`Playback`] of any game. Moving fails where the file is damaged.
pub trait AnyPlayback {
    fn replay(&self) -> &Replay;
    fn viewer(&mut self) -> &mut Viewer;
    fn position(&self) -> Tick;
    fn seek(&mut self, tick: Tick) -> Result<(), ReplayError>;
    fn advance(&mut self, seconds: f32, speaker: &mut Speaker) -> Result<(), ReplayError>;
    /// See [`Painter::watch`].
    fn watch(&mut self, ui: &mut Ui, devices: &Controls, area: Rect);
    fn paint(&mut self, surface: &Surface, elapsed: f32);
    fn music(&self) -> Option<&'static Song<'static>>;
    fn tune(&self) -> Option<Arc<Tune>>;

    fn length(&self) -> Tick {
        self.replay().summary.ticks
    }
}

impl<P: Painter> AnyPlayback for Playback<P> {
    fn replay(&self) -> &Replay {
        self.track.replay()
    }

    fn viewer(&mut self) -> &mut Viewer {
        &mut self.viewer
    }

    fn position(&self) -> Tick {
        self.position as Tick
    }

    fn seek(&mut self, tick: Tick) -> Result<(), ReplayError> {
        self.scene = Scene::new(self.track.seek(tick)?);
        self.earlier_tick = self.scene.frame.tick;
        self.position = tick.min(self.length()).into();
        Ok(())
    }

    fn advance(&mut self, seconds: f32, speaker: &mut Speaker) -> Result<(), ReplayError> {
        self.position += f64::from(seconds) * f64::from(TICKS_PER_SECOND);
        self.position = self.position.min(self.length().into());
        while f64::from(self.scene.frame.tick) < self.position {
            let Some(frame) = self.track.next_frame()? else { break };
            self.earlier_tick = self.scene.frame.tick;
            self.scene.push(frame, &self.viewer, speaker);
        }
        Ok(())
    }

    fn watch(&mut self, ui: &mut Ui, devices: &Controls, area: Rect) {
        self.scene.painter.watch(ui, devices, area);
    }

    fn paint(&mut self, surface: &Surface, elapsed: f32) {
        let span = f64::from(self.scene.frame.tick - self.earlier_tick).max(1.0);
        let blend = 1.0 - (f64::from(self.scene.frame.tick) - self.position).max(0.0) / span;
        self.scene.paint(surface, &self.viewer, blend as f32, elapsed);
    }

    fn music(&self) -> Option<&'static Song<'static>> {
        self.scene.music()
    }

    fn tune(&self) -> Option<Arc<Tune>> {
        self.scene.painter.tune()
    }
}
