//! Replays are changed after unpacking, since a checksum would stop any other change at the door.

use carom_app::audio::Speaker;
use carom_app::export::{self, Clip};
use carom_app::session::playback_of;
use carom_core::replay::{self, Header, Recorder, Replay, Summary, Track};
use carom_core::{Frame, Tick, Watchable};
use carom_games::GAMES;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use serde_json::Value;

use crate::harness::{Easel, files_in};
use crate::mutator::Mutator;
use crate::setups::{any_setup, by_name, record};

const SIGNATURE_BYTES: usize = 9;
pub(crate) const CHUNK: u8 = 2;
const PICTURE: [u16; 2] = [48, 32];

/// Any game, with nothing known about it.
struct Untyped;

impl Watchable for Untyped {
    type Stage = Value;
    type View = Value;
    type Event = Value;

    const STEPS_PER_UNIT: u32 = 512;
    const LARGEST_FLOAT: f32 = f32::INFINITY;
}

by_name! {
    pub(crate) fn bot_game<G>(mutator, ticks: &Tick) -> Replay {
        record::<G>(&any_setup::<G>(mutator), *ticks, mutator).unwrap()
    }
}

/// A few of each game, and one of a cart.
fn bot_games(each: u64, ticks: Tick) -> Vec<Replay> {
    let seeds = GAMES.iter().flat_map(|game| (0..each).map(|seed| (game.id, seed)));
    let cart = files_in("tests/samples/0.1.0/replays").into_iter().find(|(name, _)| name == "puffin.carom");
    let games = seeds.map(|(game, seed)| bot_game(game, &mut Mutator::new(seed), &ticks));
    games.chain([Replay::open(cart.unwrap().1).unwrap()]).collect()
}

/// Plays, seeks and paints, and now and then exports.
fn watch(replay: Replay, mutator: &mut Mutator, easel: &Easel) -> Option<()> {
    if mutator.rng.chance(0.004) {
        export::png(replay.clone(), PICTURE).ok();
        export::gif(replay.clone(), &Clip { ticks: 0..6, speed: 1.0, size: PICTURE }, |_| {}).ok();
    }
    let mut playback = playback_of(replay).ok()?;
    playback.viewer().thumbnail = mutator.rng.chance(0.1);
    for seconds in [0.025, 0.03] {
        playback.advance(seconds, &mut Speaker::default()).ok()?;
        easel.paint(|surface| playback.paint(surface, seconds));
    }
    playback.music();
    playback.seek(mutator.rng.below(playback.length() + 2)).ok()?;
    playback.advance(0.5, &mut Speaker::default()).ok()?;
    easel.paint(|surface| playback.paint(surface, 0.5));
    Some(())
}

/// Stages, views and events that are well formed but that no game would give, through the painters.
pub(crate) fn frames() -> impl FnMut(&mut Mutator) -> bool {
    let unpack = |replay: Replay| {
        let mut track = Track::<Untyped>::new(replay.clone()).unwrap();
        let frames = Vec::from_iter(std::iter::from_fn(|| track.next_frame().unwrap()));
        let eventful =
            Vec::from_iter((0..frames.len()).filter(|&at| at == 0 || !frames[at].events.is_empty()));
        (Header { steps_per_unit: Untyped::STEPS_PER_UNIT, ..replay.header }, frames, eventful)
    };
    let (games, easel) = (Vec::from_iter(bot_games(4, 600).into_iter().map(unpack)), Easel::new());
    move |mutator| {
        let (header, all, eventful) = mutator.rng.pick(&games);
        let start = mutator.rng.pick(eventful).saturating_sub(1).min(all.len() - 3);
        let mut frames = all[start..start + 3].to_vec();
        let (part, is_lasting) = (mutator.below(5), mutator.rng.chance(0.7));
        let mut stage = frames[0].stage.clone();
        if part == 0 {
            mutator.json(std::sync::Arc::make_mut(&mut stage));
        }
        for (index, frame) in frames.iter_mut().enumerate() {
            (frame.tick, frame.stage) = (2 * index as Tick, stage.clone());
            let mut events = Value::from(std::mem::take(&mut frame.events));
            if part > 0 && (is_lasting || index == 1) {
                mutator.clone().json(if part == 1 { &mut events } else { &mut frame.view });
            }
            frame.events = serde_json::from_value(events).unwrap_or_default();
        }
        watch(Replay::open(pack(header, &frames)).unwrap(), mutator, &easel).is_some()
    }
}

fn pack(header: &Header, frames: &[Frame<Untyped>]) -> Vec<u8> {
    let mut recorder = Recorder::<Untyped, ()>::for_frames(header, &frames[0]);
    frames[1..].iter().for_each(|frame| recorder.push_frame(frame));
    recorder.file(&Summary {
        ticks: frames[frames.len() - 1].tick,
        scores: Vec::new(),
        ending: None,
        hash: None,
    })
}

by_name! {
    fn play_again<G>(mutator, replay: &Replay) -> bool {
        match mutator.rng.chance(0.5) {
            true => replay::verify::<G>(replay, |_| {}).is_ok(),
            false => replay::resume::<G>(replay).is_ok(),
        }
    }
}

/// A record's kind, its tick and its unpacked content.
type Record = (u8, Tick, Vec<u8>);

pub(crate) fn records_of(replay: &Replay) -> Vec<Record> {
    let (mut rest, mut records) = (&replay.bytes()[SIGNATURE_BYTES..], Vec::new());
    while let Ok(((kind, tick, packed), after)) = postcard::take_from_bytes::<(u8, Tick, &[u8])>(rest) {
        records.push((kind, tick, decompress_to_vec_zlib(packed).unwrap()));
        rest = after;
    }
    records
}

pub(crate) fn file_of(original: &Replay, records: &[Record]) -> Vec<u8> {
    let pack = |(kind, tick, content): &Record| {
        postcard::to_vec(&(kind, tick, compress_to_vec_zlib(content, 1))).unwrap()
    };
    original.bytes()[..SIGNATURE_BYTES].iter().copied().chain(records.iter().flat_map(pack)).collect()
}

/// The container, and the unpacked bytes of each kind of record.
pub(crate) fn records() -> impl FnMut(&mut Mutator) -> bool {
    let (games, easel) = (bot_games(1, 60), Easel::new());
    move |mutator| {
        let valid = mutator.rng.pick(&games);
        let mut records = records_of(valid);
        let at = mutator.below(records.len());
        let (kind, tick, content) = &mut records[at];
        match mutator.below(20) {
            0 => *kind = mutator.typed(kind),
            1 => *tick = mutator.typed(tick),
            2 => drop(records.remove(at)),
            3 => records.push(records[at].clone()),
            _ if *kind == CHUNK => *content = mutator.bytes(content),
            _ => *content = mutator.document(content),
        }
        let Ok(replay) = Replay::open(file_of(valid, &records)) else { return false };
        if valid.header.rules.is_some() {
            play_again(&valid.header.setup.game, mutator, &replay);
        }
        watch(replay, mutator, &easel).is_some()
    }
}
