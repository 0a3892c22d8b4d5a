use std::sync::Arc;

use super::chunk::Decoder;
use super::file::index_at;
use super::flat::Flat;
use super::{Replay, ReplayError, damaged};
use crate::{Frame, Tick, Watchable};

/// A position among a replay's frames, before they are given a type.
pub(super) struct Cursor {
    pub(super) replay: Replay,
    chunk: usize,
    pub(super) decoder: Decoder,
}

impl Cursor {
    /// Starts on the first frame.
    pub(super) fn new(replay: Replay) -> Result<Self, ReplayError> {
        let mut cursor = Self { replay, chunk: 0, decoder: Decoder::default() };
        cursor.enter(0)?;
        Ok(cursor)
    }

    fn enter(&mut self, chunk: usize) -> Result<(), ReplayError> {
        self.decoder = Decoder::new(self.replay.chunk(chunk)?);
        self.chunk = chunk;
        self.decoder.advance()?;
        if self.decoder.tick != self.replay.chunks[chunk].tick {
            return Err(damaged("a chunk does not start when it says"));
        }
        Ok(())
    }

    pub(super) fn next_tick(&self) -> Option<Tick> {
        self.decoder.next_tick().or_else(|| Some(self.replay.chunks.get(self.chunk + 1)?.tick))
    }

    /// Moves to the next frame, which there must be.
    pub(super) fn advance(&mut self) -> Result<(), ReplayError> {
        let before = self.decoder.tick;
        match self.decoder.next_tick() {
            Some(_) => self.decoder.advance()?,
            None => self.enter(self.chunk + 1)?,
        }
        if self.decoder.tick <= before || self.decoder.tick > self.replay.summary.ticks {
            return Err(damaged("its frames are out of order"));
        }
        Ok(())
    }

    fn seek(&mut self, tick: Tick) -> Result<(), ReplayError> {
        let chunk = index_at(&self.replay.chunks, tick);
        if chunk != self.chunk || tick < self.decoder.tick {
            self.enter(chunk)?;
        }
        while self.next_tick().is_some_and(|next| next <= tick) {
            self.advance()?;
        }
        Ok(())
    }
}

/// Reads the frames of a replay. It runs no rules, so it works whatever rules made the file. It
/// gives no frame that has a [`Watchable::flaw`].
pub struct Track<W: Watchable> {
    cursor: Cursor,
    stage: (usize, Arc<W::Stage>),
    scratch: Flat,
}

impl<W: Watchable> Track<W> {
    /// # Errors
    /// Here and in the other methods, if the part of the file that is reached is damaged.
    pub fn new(replay: Replay) -> Result<Self, ReplayError> {
        Ok(Self { stage: Self::stage(&replay, 0)?, cursor: Cursor::new(replay)?, scratch: Flat::default() })
    }

    pub fn replay(&self) -> &Replay {
        &self.cursor.replay
    }

    /// Moves to the last frame that is not after `tick`.
    pub fn seek(&mut self, tick: Tick) -> Result<Frame<W>, ReplayError> {
        self.cursor.seek(tick)?;
        self.current()
    }

    /// Moves to the next frame, if there is one.
    pub fn next_frame(&mut self) -> Result<Option<Frame<W>>, ReplayError> {
        if self.cursor.next_tick().is_none() {
            return Ok(None);
        }
        self.cursor.advance()?;
        self.current().map(Some)
    }

    fn stage(replay: &Replay, index: usize) -> Result<(usize, Arc<W::Stage>), ReplayError> {
        let stage: Arc<W::Stage> = replay.stage(index)?;
        let is_within = Flat::default().is_within(&stage, W::LARGEST_FLOAT);
        is_within.then_some((index, stage)).ok_or_else(|| impossible(replay.stages[index].tick, "stage"))
    }

    fn current(&mut self) -> Result<Frame<W>, ReplayError> {
        let Cursor { replay, decoder, .. } = &self.cursor;
        let (tick, stage) = (decoder.tick, index_at(&replay.stages, decoder.tick));
        if stage != self.stage.0 {
            self.stage = Self::stage(replay, stage)?;
        }
        let unreadable = |error| damaged(format_args!("at tick {tick}: {error}"));
        let view = decoder.view.to_json(replay.header.steps_per_unit);
        let frame = Frame {
            tick,
            stage: self.stage.1.clone(),
            view: serde_json::from_slice(&view).map_err(unreadable)?,
            events: serde_json::from_slice(decoder.events().unwrap_or(b"[]")).map_err(unreadable)?,
        };
        let is_within = self.scratch.is_within(&frame.view, W::LARGEST_FLOAT)
            && self.scratch.is_within(frame.events.as_slice(), W::LARGEST_FLOAT);
        let flaw = if is_within { W::flaw(&frame) } else { Some("numbers") };
        flaw.map_or(Ok(frame), |part| Err(impossible(tick, part)))
    }
}

fn impossible(tick: Tick, part: &str) -> ReplayError {
    damaged(format_args!("no game has the {part} that it shows at tick {tick}"))
}
