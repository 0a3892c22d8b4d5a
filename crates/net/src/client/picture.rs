use carom_core::{Frame, Game, Score, Tick};

/// Frames that nobody takes are dropped, oldest first, beyond this many.
const MAX_FRAMES: usize = 4;

/// One world as the player should see it now.
pub struct Picture<G: Game> {
    /// That of the newest frame.
    pub tick: Tick,
    /// How far the moment is from the frame before the newest to the newest, from 0 to 1.
    pub blend: f32,
    pub scores: Vec<Score>,
    /// Whether the world has ended for certain.
    pub ended: bool,
    pub(super) frames: Vec<Frame<G>>,
    /// Those that the next frame will carry.
    pub(super) events: Vec<G::Event>,
}

impl<G: Game> Picture<G> {
    pub(super) fn new(game: &G) -> Self {
        let (scores, events) = (game.scores(), game.events().to_vec());
        Self { tick: 0, blend: 1.0, scores, ended: false, frames: Vec::new(), events }
    }

    pub(super) fn show(&mut self, tick: Tick, game: &G, view: G::View) {
        self.tick = tick;
        self.frames.drain(..self.frames.len().saturating_sub(MAX_FRAMES - 1));
        self.frames.push(Frame { tick, stage: game.stage(), view, events: std::mem::take(&mut self.events) });
    }
}
