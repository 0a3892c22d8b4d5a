use std::sync::Arc;
use std::time::Duration;

use carom_core::replay::Replay;
use carom_core::{Ending, Frame, Game, Score, Seat, Setup, Watchable};
use egui::{Rect, Ui};

use super::Facade;
use crate::audio::{Song, Speaker, Tune};
use crate::draw::{Camera, Canvas, Shake};
use crate::input::{Action, Controls, Device};
use crate::shell::Shell;

/// Turns frames into pictures and sounds. It reads only views, so it serves play, previews,
/// replays, spectators and exports alike.
///
/// It holds cosmetic state only, and is made anew on a seek. It must hold no texture or GL
/// object: those belong in the egui context, which is replaced when a browser loses its own.
pub trait Painter: Default + 'static {
    type Shown: Watchable;

    /// Called once for each new frame, to start the particles and sounds of its events.
    fn react(&mut self, frame: &Frame<Self::Shown>, viewer: &Viewer, speaker: &mut Speaker);

    /// Fills `canvas.visible()`, and lays the game out within `shot.area`.
    fn paint(&mut self, canvas: &Canvas, shot: &Shot<Self::Shown>);

    /// Called once a drawn frame while a replay is watched, for switches that change only the picture.
    fn watch(&mut self, _ui: &mut Ui, _devices: &Controls, _area: Rect) {}

    fn music(frame: &Frame<Self::Shown>) -> Option<&'static Song<'static>>;

    /// See [`Screen::tune`](crate::Screen::tune).
    fn tune(&self) -> Option<Arc<Tune>> {
        None
    }
}

/// Who is looking.
#[derive(Clone, Debug, Default)]
pub struct Viewer {
    /// The seats played on this device; none for a replay or a spectator.
    pub seats: Vec<Seat>,
    /// By seat. May be shorter than the number of seats.
    pub names: Vec<String>,
    /// The score to beat.
    pub best: Option<Score>,
    /// The best scores so far, highest first, if this game can join them.
    pub records: Option<Vec<Score>>,
    /// A small picture, as in the picker or an opponent's corner: leave out text and trimmings.
    pub thumbnail: bool,
    /// Leave out shakes and flashes.
    pub reduced_motion: bool,
    pub device: Device,
}

/// One moment to paint, which lies between two views.
pub struct Shot<'a, W: Watchable> {
    pub stage: &'a W::Stage,
    pub before: &'a W::View,
    pub view: &'a W::View,
    /// From 0 at `before` to 1 at `view`.
    pub blend: f32,
    /// The part of the canvas that no notch covers. During play its top right corner, 56 points
    /// square, holds the pause button.
    pub area: Rect,
    /// Seconds since the painter was made, for idle animation. It stops while the game is paused.
    pub time: f32,
    /// Seconds since the last shot.
    pub elapsed: f32,
    pub viewer: &'a Viewer,
}

impl<W: Watchable> Shot<'_, W> {
    /// A number of the view, at this moment.
    pub fn between(&self, number: impl Fn(&W::View) -> f32) -> f32 {
        egui::lerp(number(self.before)..=number(self.view), self.blend)
    }

    /// Moves `shake` on to this moment, and `camera` with it unless the viewer wants it still.
    pub(crate) fn shaken(&self, camera: Camera, shake: &mut Shake) -> Camera {
        let offset = shake.pass(self.elapsed);
        if self.viewer.reduced_motion { camera } else { camera.shifted(offset) }
    }
}

/// A painter that can also be played: all that the shell needs to know of a game.
pub(crate) trait Cabinet: Painter<Shown: Game> {
    const FACADE: &'static Facade;
    /// Whether a level file carries on the mode's own saved progress, and has none of its own.
    const HAS_ONE_PROGRESS_A_MODE: bool = false;

    /// Called once a drawn frame during play, before its ticks, to update the players' inputs from
    /// the devices. Widgets added to `ui` lie over the picture.
    fn control(&mut self, ui: &mut Ui, desk: &mut Desk<Self::Shown>);

    /// Called when a saved game is resumed at `now`, to bring back what the painter knew of its past.
    fn recall(&mut self, _replay: &Replay, _now: &Frame<Self::Shown>) {}

    /// Told how long the rules took over a tick, just before [`Painter::react`] is shown it.
    fn note_tick_time(&mut self, _took: Duration) {}

    /// Whether it starts by showing how to play, so that the shell need not.
    fn introduces_itself(_frame: &Frame<Self::Shown>) -> bool {
        false
    }

    /// Adds to the game's menu, for instance a level picker that edits [`Setup::progress`].
    fn menu(_ui: &mut Ui, _setup: &mut Setup) {}

    /// Adds to the page of controls, for instance a legend.
    fn guide(_ui: &mut Ui) {}

    /// The headline of the results, if the usual one will not do.
    fn verdict(_frame: &Frame<Self::Shown>, _ending: Option<&Ending>, _viewer: &Viewer) -> Option<String> {
        None
    }

    /// Adds to the results, for instance a plot.
    fn results(&mut self, _ui: &mut Ui, _frame: &Frame<Self::Shown>) {}
}

/// What a game's controls work with.
pub(crate) struct Desk<'a, G: Game> {
    pub shell: &'a mut Shell,
    pub frame: &'a Frame<G>,
    pub viewer: &'a Viewer,
    /// One for each of [`Viewer::seats`]. They keep their values from frame to frame.
    pub inputs: &'a mut [G::Input],
    /// As [`Shot::area`].
    pub area: Rect,
    /// Seconds since the last frame.
    pub elapsed: f32,
    /// How fast time runs, from 0. It keeps its value. A room ignores it.
    pub speed: &'a mut f32,
}

impl<G: Game> Desk<'_, G> {
    pub(crate) fn held(&self, action: &Action) -> bool {
        self.shell.controls.held(action)
    }

    pub(crate) fn pressed(&self, action: &Action) -> bool {
        self.shell.controls.pressed(action)
    }
}
