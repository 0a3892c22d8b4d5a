use std::sync::Arc;

use super::chunk::{Encoder, FRAMES_PER_CHUNK};
use super::file::{RecordKind, write_json, write_record, write_signature};
use super::flat::Flat;
use super::{Header, InputLog, Summary, TICKS_PER_FRAME};
use crate::{Frame, Game, Setup, Tick, Watchable};

/// Ends a chunk early when views are large, so that saving and seeking stay quick.
const MAX_CHUNK_WEIGHT: usize = 256 << 10;

/// Writes a replay as it is played. `I` is the input, and `()` for a cart.
///
/// At any moment [`Self::sealed`] and then [`Self::tail`] make a whole file. The first only ever
/// grows, so a game in progress can be saved often without being written again.
pub struct Recorder<W: Watchable, I = <W as Game>::Input> {
    sealed: Vec<u8>,
    sealed_input_bytes: usize,
    encoder: Encoder,
    chunk_start: Tick,
    frame_tick: Tick,
    stage: Arc<W::Stage>,
    inputs: InputLog,
    held: Vec<I>,
    /// Those of ticks that had no frame.
    events: Vec<W::Event>,
    scratch: Flat,
}

impl<W: Watchable, I> Recorder<W, I> {
    /// Starts a replay of something that has no inputs to verify.
    pub fn for_frames(header: &Header, first: &Frame<W>) -> Self {
        let mut sealed = Vec::new();
        write_signature(&mut sealed);
        write_json(&mut sealed, RecordKind::Header, 0, header);
        write_json(&mut sealed, RecordKind::Stage, 0, &first.stage);
        let mut recorder = Self {
            sealed,
            sealed_input_bytes: 0,
            encoder: Encoder::default(),
            chunk_start: 0,
            frame_tick: 0,
            stage: first.stage.clone(),
            inputs: InputLog::default(),
            held: Vec::new(),
            events: Vec::new(),
            scratch: Flat::default(),
        };
        recorder.push_frame(first);
        recorder
    }

    /// Adds a frame, which must be later than the one before. The first is at tick 0.
    pub fn push_frame(&mut self, frame: &Frame<W>) {
        if self.encoder.frames() >= FRAMES_PER_CHUNK || self.encoder.weight() >= MAX_CHUNK_WEIGHT {
            let record = self.open_chunk();
            self.sealed.extend(record);
            self.sealed_input_bytes = self.inputs.bytes().len();
            self.encoder = Encoder::default();
            self.chunk_start = frame.tick;
        }
        if !Arc::ptr_eq(&self.stage, &frame.stage) {
            self.stage = frame.stage.clone();
            write_json(&mut self.sealed, RecordKind::Stage, frame.tick, &self.stage);
        }
        let events = events_json::<W>(&frame.events, &mut self.scratch);
        self.scratch.fill(&frame.view, W::STEPS_PER_UNIT);
        self.encoder.push(frame.tick, &mut self.scratch, events);
        self.frame_tick = frame.tick;
    }

    pub fn sealed(&self) -> &[u8] {
        &self.sealed
    }

    pub fn tail(&mut self, summary: &Summary) -> Vec<u8> {
        let mut tail = self.open_chunk();
        write_json(&mut tail, RecordKind::Summary, summary.ticks, summary);
        tail
    }

    /// The whole file so far. Recording may go on.
    pub fn file(&mut self, summary: &Summary) -> Vec<u8> {
        let tail = self.tail(summary);
        [self.sealed(), &tail].concat()
    }

    fn open_chunk(&mut self) -> Vec<u8> {
        self.encoder.chunk.inputs = self.inputs.bytes()[self.sealed_input_bytes..].to_vec();
        let content = postcard::to_vec(&self.encoder.chunk).expect("a chunk serialises");
        let mut record = Vec::new();
        write_record(&mut record, RecordKind::Chunk, self.chunk_start, &content);
        record
    }
}

impl<G: Game> Recorder<G> {
    /// Starts a replay of `game`, which has just been started from `setup`.
    pub fn new(setup: &Setup, players: Vec<String>, game: &G) -> Self {
        let rules = Some(G::INFO.rules);
        let header = Header { setup: setup.clone(), rules, steps_per_unit: G::STEPS_PER_UNIT, players };
        Self::for_frames(&header, &game.frame(0))
    }

    /// Records the tick that `game` has just played with `inputs`.
    pub fn record(&mut self, inputs: &[G::Input], game: &G) {
        self.inputs.push(&mut self.held, inputs);
        self.events.extend_from_slice(game.events());
        let tick = self.inputs.ticks();
        if tick - self.frame_tick >= TICKS_PER_FRAME || game.ending().is_some() {
            let events = std::mem::take(&mut self.events);
            self.push_frame(&Frame { tick, stage: game.stage(), view: game.view(), events });
        }
    }

    pub fn inputs(&self) -> &InputLog {
        &self.inputs
    }

    /// The inputs of the last tick, which a resumed player carries on from. Empty before it.
    pub fn last_inputs(&self) -> &[G::Input] {
        &self.held
    }

    pub fn summary(&self, game: &G) -> Summary {
        Summary::of(game, self.inputs.ticks())
    }
}

/// A frame's events as the track stores them.
pub(super) fn events_json<W: Watchable>(events: &[W::Event], scratch: &mut Flat) -> Option<Vec<u8>> {
    (!events.is_empty()).then(|| {
        scratch.fill(events, W::STEPS_PER_UNIT);
        scratch.to_json(W::STEPS_PER_UNIT)
    })
}
