//! A run of frames, each stored as its difference from a prediction. The first predicts from
//! nothing, so every chunk is a keyframe to seek to.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::flat::{Flat, float_holes};
use super::{ReplayError, damaged, unreadable};
use crate::Tick;

/// Ten seconds: the most that a seek has to decode.
pub(super) const FRAMES_PER_CHUNK: usize = 300;
/// In one view. The largest scene of Ball World has four fifths of this.
const MAX_NUMBERS: usize = 2 << 20;
/// The shapes of all a chunk's frames together, which is the work of reading it. A chunk of large
/// views is ended early, so a recorder cannot reach this.
const MAX_SHAPE_BYTES: usize = 128 << 20;

/// Like data lies with like, which compresses better than frame after frame.
#[derive(Default, Serialize)]
pub(super) struct Chunk {
    /// The changes of input, as [`InputLog`](super::InputLog) encodes them.
    pub(super) inputs: Vec<u8>,
    /// For each frame, the ticks since the one before, or since the start of the game.
    tick_steps: Vec<Tick>,
    reshapes: Vec<Reshape>,
    /// The frames that have events, with those as a JSON array.
    events: Vec<(u32, Vec<u8>)>,
    /// For each number that was mispredicted, how many before it were right...
    gaps: Vec<u32>,
    /// ...and by how much it was wrong.
    errors: Vec<i64>,
}

impl Chunk {
    /// Reads the fields one by one, to refuse a list that is too long before making room for it.
    pub(super) fn read(mut bytes: &[u8]) -> Result<Self, ReplayError> {
        fn list<T: DeserializeOwned>(bytes: &mut &[u8], most: usize) -> Result<Vec<T>, ReplayError> {
            if postcard::from_bytes::<usize>(bytes).map_err(|_| unreadable("a chunk"))? > most {
                return Err(damaged("a chunk holds too much"));
            }
            let list;
            (list, *bytes) = postcard::take_from_bytes(bytes).map_err(|_| unreadable("a chunk"))?;
            Ok(list)
        }
        Ok(Self {
            inputs: list(&mut bytes, usize::MAX)?,
            tick_steps: list(&mut bytes, FRAMES_PER_CHUNK)?,
            reshapes: list(&mut bytes, FRAMES_PER_CHUNK)?,
            events: list(&mut bytes, FRAMES_PER_CHUNK)?,
            gaps: list(&mut bytes, 2 * MAX_NUMBERS)?,
            errors: list(&mut bytes, 2 * MAX_NUMBERS)?,
        })
    }
}

/// A frame whose shape is not that of the frame before.
#[derive(Serialize, Deserialize)]
struct Reshape {
    frame: u32,
    /// The new shape is the old one's first `kept` bytes and then `tail`.
    kept: u32,
    tail: Vec<u8>,
    /// For each number, how far its source lies past that of the last number that had one.
    sources: Vec<Option<i32>>,
}

/// Expects an integer to stay as it is, and a float to keep its speed.
#[derive(Clone, Copy)]
struct Column {
    is_float: bool,
    value: Option<i64>,
    speed: i64,
}

impl Column {
    fn predict(&self) -> i64 {
        self.value.unwrap_or(0).wrapping_add(self.speed)
    }

    fn observe(&mut self, number: i64) {
        if let (true, Some(before)) = (self.is_float, self.value) {
            self.speed = number.wrapping_sub(before);
        }
        self.value = Some(number);
    }
}

impl Reshape {
    fn between(frame: u32, before: &Flat, after: &Flat) -> Self {
        let kept = before.shape.iter().zip(&after.shape).take_while(|(a, b)| a == b).count();
        let mut last = 0;
        let mut step_to = |source: u32| source as i32 - std::mem::replace(&mut last, source as i32);
        let sources = after.sources_in(before).into_iter().map(|source| source.map(&mut step_to)).collect();
        Self { frame, kept: kept as u32, tail: after.shape[kept..].to_vec(), sources }
    }

    fn carry_over(&self, shape: &[u8], before: &[Column]) -> Vec<Column> {
        let mut sources = self.sources.iter();
        let mut last = 0_i32;
        let column = |is_float| {
            let source = sources.next().copied().flatten().and_then(|step| {
                last = last.wrapping_add(step);
                before.get(last as usize).filter(|column| column.is_float == is_float)
            });
            source.copied().unwrap_or(Column { is_float, value: None, speed: 0 })
        };
        float_holes(shape).map(column).collect()
    }
}

#[derive(Default)]
pub(super) struct Encoder {
    pub(super) chunk: Chunk,
    last: Flat,
    last_tick: Tick,
    columns: Vec<Column>,
    right_in_a_row: u32,
}

impl Encoder {
    pub(super) fn frames(&self) -> usize {
        self.chunk.tick_steps.len()
    }

    /// Roughly the size of the chunk in bytes, before compression.
    pub(super) fn weight(&self) -> usize {
        let shapes = self.chunk.reshapes.iter().map(|reshape| reshape.tail.len() + reshape.sources.len());
        let events = self.chunk.events.iter().map(|(_, json)| json.len());
        shapes.chain(events).sum::<usize>() + 2 * self.chunk.errors.len()
    }

    /// Adds a frame, and leaves a spare buffer in `view`.
    pub(super) fn push(&mut self, tick: Tick, view: &mut Flat, events: Option<Vec<u8>>) {
        let frame = self.frames() as u32;
        self.chunk.tick_steps.push(tick - std::mem::replace(&mut self.last_tick, tick));
        self.chunk.events.extend(events.map(|json| (frame, json)));
        if view.shape != self.last.shape {
            let reshape = Reshape::between(frame, &self.last, view);
            self.columns = reshape.carry_over(&view.shape, &self.columns);
            self.chunk.reshapes.push(reshape);
        }
        for (column, &number) in self.columns.iter_mut().zip(&view.numbers) {
            match number.wrapping_sub(column.predict()) {
                0 => self.right_in_a_row += 1,
                error => {
                    self.chunk.gaps.push(std::mem::take(&mut self.right_in_a_row));
                    self.chunk.errors.push(error);
                }
            }
            column.observe(number);
        }
        std::mem::swap(&mut self.last, view);
    }
}

/// Steps through a chunk's frames.
#[derive(Default)]
pub(super) struct Decoder {
    chunk: Chunk,
    pub(super) tick: Tick,
    pub(super) view: Flat,
    columns: Vec<Column>,
    frames_read: u32,
    reshapes_read: usize,
    errors_read: usize,
    shape_bytes_read: usize,
    right_in_a_row: u32,
}

impl Decoder {
    pub(super) fn new(chunk: Chunk) -> Self {
        Self { chunk, ..Self::default() }
    }

    /// The tick of the frame that [`Self::advance`] would move to.
    pub(super) fn next_tick(&self) -> Option<Tick> {
        self.chunk.tick_steps.get(self.frames_read as usize).map(|&step| self.tick.saturating_add(step))
    }

    /// The current frame's events, as a JSON array.
    pub(super) fn events(&self) -> Option<&[u8]> {
        let events = &self.chunk.events;
        let found = events.binary_search_by_key(&self.frames_read.checked_sub(1)?, |&(frame, _)| frame);
        Some(&events[found.ok()?].1)
    }

    pub(super) fn advance(&mut self) -> Result<(), ReplayError> {
        self.tick = self.next_tick().ok_or_else(|| damaged("a chunk has too few frames"))?;
        let reshape = self.chunk.reshapes.get(self.reshapes_read);
        if let Some(reshape) = reshape.filter(|reshape| reshape.frame == self.frames_read) {
            self.view.shape.truncate(reshape.kept as usize);
            self.view.shape.extend(&reshape.tail);
            if float_holes(&self.view.shape).count() > MAX_NUMBERS {
                return Err(damaged("a view holds too much"));
            }
            self.columns = reshape.carry_over(&self.view.shape, &self.columns);
            self.reshapes_read += 1;
        }
        self.shape_bytes_read += self.view.shape.len();
        if self.shape_bytes_read > MAX_SHAPE_BYTES {
            return Err(damaged("a chunk holds too much"));
        }
        self.view.numbers.clear();
        for column in &mut self.columns {
            let mut number = column.predict();
            if self.chunk.gaps.get(self.errors_read) == Some(&self.right_in_a_row) {
                let error =
                    self.chunk.errors.get(self.errors_read).ok_or_else(|| damaged("numbers are missing"))?;
                number = number.wrapping_add(*error);
                self.errors_read += 1;
                self.right_in_a_row = 0;
            } else {
                self.right_in_a_row = self.right_in_a_row.wrapping_add(1);
            }
            column.observe(number);
            self.view.numbers.push(number);
        }
        self.frames_read += 1;
        Ok(())
    }
}
