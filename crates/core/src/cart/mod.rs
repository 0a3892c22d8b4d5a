//! What a running cart takes and gives. Nothing here runs a script: `carom-console` does that, in
//! a worker, and everything else sees only these types.

mod pad;
mod screen;
pub mod sound;
pub mod stream;
pub mod worker;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use pad::{Button, MAX_PLAYERS, Pad};
pub use screen::{PALETTE, SIDE, Screen};

use crate::replay::{Header, Recorder, Summary};
use crate::{Frame, Seat, Setup, TICKS_PER_SECOND, Tick, Watchable};

/// What [`Setup::game`] says in the replay of any cart.
pub const GAME_ID: &str = "cart";
pub const FRAMES_PER_SECOND: Tick = 30;
/// A cart's frames lie this far apart on the clock that replays use.
pub const TICKS_PER_FRAME: Tick = TICKS_PER_SECOND / FRAMES_PER_SECOND;

/// Any cart, as something to draw and record.
pub struct Cart;

impl Watchable for Cart {
    type Stage = Stage;
    type View = View;
    type Event = Event;

    const STEPS_PER_UNIT: u32 = 1;

    fn flaw(frame: &Frame<Self>) -> Option<&'static str> {
        let voices = frame.stage.sounds.iter().flat_map(|sound| &sound.voices);
        (voices.map(|(_, notes)| notes.len()).sum::<usize>() > stream::MAX_STAGE_BYTES).then_some("sounds")
    }
}

/// What stays the same for as long as a cart runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub title: String,
    /// How many can play at once.
    pub players: Seat,
    pub sounds: Vec<sound::Sound>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub pixels: Screen,
    /// Which of the stage's sounds is playing in a loop.
    pub music: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// One of the stage's sounds starts.
    Sound(u8),
}

/// The most events that one frame holds.
pub const MAX_EVENTS: usize = 8;

/// Writes a cart's replay, which can be watched but not verified.
pub struct CartRecorder {
    recorder: Recorder<Cart, ()>,
    stage: Arc<Stage>,
    tick: Tick,
}

impl CartRecorder {
    pub fn new(stage: Arc<Stage>, seed: u64, first: View) -> Self {
        let setup = Setup {
            game: GAME_ID.to_owned(),
            mode: stage.title.clone(),
            seats: stage.players,
            seed,
            settings: Default::default(),
            level: None,
            progress: None,
        };
        let header = Header { setup, rules: None, steps_per_unit: Cart::STEPS_PER_UNIT, players: Vec::new() };
        let first = Frame { tick: 0, stage: stage.clone(), view: first, events: Vec::new() };
        Self { recorder: Recorder::for_frames(&header, &first), stage, tick: 0 }
    }

    pub fn push(&mut self, view: View, events: Vec<Event>) {
        self.tick += TICKS_PER_FRAME;
        self.recorder.push_frame(&Frame { tick: self.tick, stage: self.stage.clone(), view, events });
    }

    pub fn ticks(&self) -> Tick {
        self.tick
    }

    /// The whole file so far. Recording may go on.
    pub fn file(&mut self) -> Vec<u8> {
        self.recorder.file(&Summary { ticks: self.tick, scores: Vec::new(), ending: None, hash: None })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replay::{Replay, Track};

    #[test]
    fn a_recorded_cart_plays_back_pixel_for_pixel() {
        let view = |frame: usize| {
            let mut view = View { music: Some(1), ..View::default() };
            view.pixels.0[frame % SIDE][frame / SIDE] = 15;
            view
        };
        let mut recorder = CartRecorder::new(Arc::default(), 7, view(0));
        (1..400).for_each(|frame| recorder.push(view(frame), vec![Event::Sound(frame as u8)]));

        let mut track = Track::<Cart>::new(Replay::open(recorder.file()).unwrap()).unwrap();
        let frame = track.seek(333 * TICKS_PER_FRAME).unwrap();
        assert_eq!((frame.view, frame.events), (view(333), vec![Event::Sound(77)]));
    }
}
