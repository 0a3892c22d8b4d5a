//! One world on a client: predicted if someone here plays in it, and otherwise played back.

use carom_core::{Game, Seat, TICKS_PER_SECOND, Tick};

use super::picture::Picture;
use super::prediction::Prediction;
use super::replica::Replica;
use crate::{Seconds, ticks_in};

/// The most that one update plays of a backlog, so that joining late never freezes the screen.
pub(super) const CATCH_UP_TICKS: Tick = 10 * TICKS_PER_SECOND;
/// An update that skips further than this makes no sound.
const MAX_AUDIBLE_TICKS: Tick = TICKS_PER_SECOND / 2;
/// Playback further behind than this skips ahead.
const MAX_BACKLOG_TICKS: Tick = 3 * TICKS_PER_SECOND;
/// Playback runs faster or slower to bring its backlog to the cushion in about this many ticks.
const PACING_TICKS: f64 = 120.0;

pub(super) struct Scene<G: Game> {
    pub(super) replica: Replica<G>,
    pub(super) prediction: Option<Prediction<G>>,
    pub(super) picture: Picture<G>,
    /// The seats of the room that this device drives here.
    pub(super) driven: Vec<Seat>,
    /// How far playback is past the replica's tick.
    part_tick: f64,
}

impl<G: Game> Scene<G> {
    pub(super) fn new(game: G, seats: Seat) -> Self {
        let picture = Picture::new(&game);
        Self {
            replica: Replica::new(game, seats),
            prediction: None,
            picture,
            driven: Vec::new(),
            part_tick: 0.0,
        }
    }

    /// Plays the server's inputs at an even pace, about `cushion` ticks behind the newest.
    pub(super) fn play_back(&mut self, elapsed: Seconds, cushion: Tick) {
        let backlog = self.replica.backlog();
        let pace = 1.0 + (f64::from(backlog) - f64::from(cushion)) / PACING_TICKS;
        self.part_tick += ticks_in(elapsed) * pace;
        let due = if backlog > MAX_BACKLOG_TICKS { backlog - cushion } else { self.part_tick as Tick };
        let ticks = due.min(backlog).min(CATCH_UP_TICKS);
        self.part_tick = (self.part_tick - f64::from(ticks)).clamp(0.0, 1.0);
        self.play_confirmed(ticks);
        self.picture.blend = self.part_tick as f32;
    }

    /// Plays some of the backlog at once.
    pub(super) fn play_confirmed(&mut self, ticks: Tick) {
        for left in (0..ticks).rev() {
            self.replica.step();
            self.picture.events.extend_from_slice(self.replica.game.events());
            if left < 2 {
                self.show_confirmed();
            }
        }
    }

    /// Ends prediction, and shows what the server has.
    pub(super) fn stop_predicting(&mut self) {
        if let Some(mut prediction) = self.prediction.take() {
            prediction.reconcile(&mut self.replica, CATCH_UP_TICKS, &mut self.picture.events);
            self.show_confirmed();
            self.part_tick = 1.0;
        }
        self.driven.clear();
    }

    fn show_confirmed(&mut self) {
        self.picture.show(self.replica.tick, &self.replica.game, self.replica.game.view());
    }

    /// Completes the picture after an update that began at `from`.
    pub(super) fn finish_picture(&mut self, from: Tick, is_shared: bool) {
        let predicted = self.prediction.as_ref().filter(|_| !is_shared).map(|prediction| &prediction.game);
        self.picture.scores = predicted.unwrap_or(&self.replica.game).scores();
        self.picture.ended = self.replica.game.ending().is_some();
        if self.picture.tick > from + MAX_AUDIBLE_TICKS {
            self.picture.events.clear();
            self.picture.frames.iter_mut().for_each(|frame| frame.events.clear());
        }
    }
}
