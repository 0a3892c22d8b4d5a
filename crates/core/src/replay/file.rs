//! The container: a signature, then records that are each compressed and checksummed.

use std::ops::Range;
use std::sync::Arc;

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::chunk::{Chunk, FRAMES_PER_CHUNK};
use super::{InputLog, MAX_TICKS, ReplayError, TICKS_PER_FRAME, damaged, unreadable};
use crate::foreign::{parse_small_json, shorten};
use crate::{Ending, Game, Hash, Score, Seat, Setup, Tick};

const SIGNATURE: &[u8] = b"CAROM\r\n\x1a";
const VERSION: u8 = 1;
const COMPRESSION_LEVEL: u8 = 6;

pub const MAX_FILE_BYTES: usize = 512 << 20;
/// Bounds what a small file can make its reader allocate.
const MAX_INFLATED_BYTES: usize = 64 << 20;
/// A maze of nothing but teleporters comes to over half of this.
const MAX_STAGE_BYTES: usize = 128 << 20;
const TICKS_PER_CHUNK: Tick = FRAMES_PER_CHUNK as Tick * TICKS_PER_FRAME;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub setup: Setup,
    /// The rules number of the game, or `None` for a cart, which cannot be verified.
    pub rules: Option<u32>,
    pub steps_per_unit: u32,
    /// The players' names, by seat.
    pub players: Vec<String>,
}

/// Where the game stood when recording stopped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub ticks: Tick,
    pub scores: Vec<Score>,
    /// `None` if the game was not over.
    pub ending: Option<Ending>,
    pub hash: Option<Hash>,
}

impl Summary {
    pub fn of<G: Game>(game: &G, ticks: Tick) -> Self {
        Self { ticks, scores: game.scores(), ending: game.ending(), hash: Some(game.hash()) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum RecordKind {
    Header,
    Stage,
    Chunk,
    Summary,
}

pub(super) fn write_signature(file: &mut Vec<u8>) {
    file.extend(SIGNATURE);
    file.push(VERSION);
}

/// `tick` is when a stage appears, or a chunk's first frame.
pub(super) fn write_record(file: &mut Vec<u8>, kind: RecordKind, tick: Tick, content: &[u8]) {
    let packed = compress_to_vec_zlib(content, COMPRESSION_LEVEL);
    postcard::to_extend(&(kind, tick, packed), file).expect("bytes serialise");
}

pub(super) fn write_json(file: &mut Vec<u8>, kind: RecordKind, tick: Tick, value: &impl Serialize) {
    write_record(file, kind, tick, &serde_json::to_vec(value).expect("a record serialises as JSON"));
}

/// A record that has been found but not inflated.
#[derive(Clone)]
pub(super) struct Record {
    pub(super) tick: Tick,
    bytes: Range<usize>,
}

impl Record {
    fn inflate(&self, file: &[u8], max_bytes: usize) -> Result<Vec<u8>, ReplayError> {
        decompress_to_vec_zlib_with_limit(&file[self.bytes.clone()], max_bytes)
            .map_err(|_| damaged(format_args!("the record at byte {} does not unpack", self.bytes.start)))
    }

    fn json<T: DeserializeOwned>(&self, file: &[u8]) -> Result<T, ReplayError> {
        parse_small_json(&self.inflate(file, MAX_INFLATED_BYTES)?).map_err(damaged)
    }
}

/// An opened replay file. Frames are unpacked only as a [`Track`](super::Track) reaches them.
#[derive(Clone)]
pub struct Replay {
    pub header: Header,
    pub summary: Summary,
    bytes: Arc<[u8]>,
    pub(super) stages: Vec<Record>,
    pub(super) chunks: Vec<Record>,
}

impl Replay {
    /// # Errors
    /// If `bytes` are not a whole replay of a format that this release knows.
    pub fn open(bytes: impl Into<Arc<[u8]>>) -> Result<Self, ReplayError> {
        let bytes = bytes.into();
        if bytes.len() > MAX_FILE_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let mut rest = match bytes.strip_prefix(SIGNATURE) {
            Some([VERSION, records @ ..]) => records,
            Some(&[version, ..]) if version > VERSION => return Err(ReplayError::Newer(version)),
            _ => return Err(ReplayError::NotAReplay),
        };
        let (mut header, mut summary, mut stages, mut chunks) = (None, None, Vec::new(), Vec::new());
        while !rest.is_empty() {
            let ((kind, tick, packed), after) = postcard::take_from_bytes::<(RecordKind, Tick, &[u8])>(rest)
                .map_err(|_| damaged(format_args!("no whole record at byte {}", bytes.len() - rest.len())))?;
            let end = bytes.len() - after.len();
            let record = Record { tick, bytes: end - packed.len()..end };
            match kind {
                RecordKind::Header => header = Some(record),
                RecordKind::Stage => stages.push(record),
                RecordKind::Chunk => chunks.push(record),
                RecordKind::Summary => summary = Some(record),
            }
            rest = after;
            if stages.len().max(chunks.len()) > MAX_TICKS as usize {
                return Err(damaged("it has more records than a day has ticks"));
            }
        }
        let mut header: Header = header.ok_or_else(|| damaged("it has no header"))?.json(&bytes)?;
        let summary: Summary = summary.ok_or_else(|| damaged("it is cut short"))?.json(&bytes)?;
        let starts_in_order = |records: &[Record]| {
            records.first().is_some_and(|first| first.tick == 0)
                && records.is_sorted_by_key(|record| record.tick)
        };
        if !starts_in_order(&stages) || !starts_in_order(&chunks) {
            return Err(damaged("its track is out of order"));
        }
        if summary.ticks > MAX_TICKS || header.steps_per_unit == 0 {
            return Err(damaged("its length or scale is impossible"));
        }
        // Otherwise a few bytes could claim a day, for an export or a check to work through.
        let ends = chunks.iter().skip(1).map(|next| next.tick).chain([summary.ticks]);
        let is_covered = |(chunk, end): (&Record, Tick)| end.wrapping_sub(chunk.tick) <= TICKS_PER_CHUNK;
        if !chunks.iter().zip(ends).all(is_covered) {
            return Err(damaged("its track is not as long as it says"));
        }
        if header.players.len().max(summary.scores.len()) > Seat::MAX.into() {
            return Err(damaged("it has too many players"));
        }
        header.players.iter_mut().chain([&mut header.setup.game, &mut header.setup.mode]).for_each(shorten);
        Ok(Self { header, summary, bytes, stages, chunks })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// # Errors
    /// If a chunk is damaged.
    pub fn inputs(&self) -> Result<InputLog, ReplayError> {
        let mut changes = Vec::new();
        for record in &self.chunks {
            // The inputs come first in a chunk, so the rest need not be parsed.
            changes.extend(
                postcard::from_bytes::<&[u8]>(&record.inflate(&self.bytes, MAX_INFLATED_BYTES)?)
                    .map_err(|_| unreadable("a chunk"))?,
            );
            if changes.len() > MAX_INFLATED_BYTES {
                return Err(ReplayError::TooLarge);
            }
        }
        Ok(InputLog::from_parts(changes, self.summary.ticks))
    }

    pub(super) fn chunk(&self, index: usize) -> Result<Chunk, ReplayError> {
        Chunk::read(&self.chunks[index].inflate(&self.bytes, MAX_INFLATED_BYTES)?)
    }

    pub(super) fn stage<T: DeserializeOwned>(&self, index: usize) -> Result<T, ReplayError> {
        serde_json::from_slice(&self.stages[index].inflate(&self.bytes, MAX_STAGE_BYTES)?).map_err(damaged)
    }
}

/// The position of the last of `records` that starts by `tick`.
pub(super) fn index_at(records: &[Record], tick: Tick) -> usize {
    records.partition_point(|record| record.tick <= tick).saturating_sub(1)
}
