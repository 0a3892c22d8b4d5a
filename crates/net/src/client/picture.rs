use std::sync::Arc;

use carom_core::{Game, Score, Tick};

/// One world as the player should see it now.
pub struct Picture<G: Game> {
    pub tick: Tick,
    pub stage: Arc<G::Stage>,
    pub before: G::View,
    pub after: G::View,
    /// How far the moment is from `before` to `after`, from 0 to 1.
    pub blend: f32,
    /// What happened in the last update. No event is given twice.
    pub events: Vec<G::Event>,
    pub scores: Vec<Score>,
    /// Whether the world has ended for certain.
    pub ended: bool,
}

impl<G: Game> Picture<G> {
    pub(super) fn new(game: &G) -> Self {
        let (stage, view, scores) = (game.stage(), game.view(), game.scores());
        let events = game.events().to_vec();
        Self { tick: 0, stage, before: view.clone(), after: view, blend: 1.0, events, scores, ended: false }
    }

    pub(super) fn show(&mut self, tick: Tick, game: &G, view: G::View) {
        (self.tick, self.stage) = (tick, game.stage());
        self.before = std::mem::replace(&mut self.after, view);
    }
}
