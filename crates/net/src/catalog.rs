//! The games that a server or an offline room can play, by name.

use std::ops::RangeInclusive;

use carom_core::replay::{InputLog, Recorder, ReplayError};
use carom_core::{
    Game, GameInfo, Hash, Mode, Ranking, RoomKind, Score, Seat, Setup, SetupError, StateHasher, Tick,
    find_named,
};
use carom_games::{GAMES, GameJob, with_game};

use crate::limits::{MAX_PLAYERS, MAX_ROUND_TICKS};
use crate::message::PROTOCOL;
use crate::referee::{Race, Referee, Shared};

/// No two players go this far alike by chance.
const FINGERPRINT_EVENTS: u32 = 256;

type OpenRound = fn(&Setup, RoomKind, Seat, Tick) -> Result<Box<dyn Referee>, SetupError>;
type PlayRun = fn(&Setup, String, &InputLog, &mut dyn FnMut() -> bool) -> Result<PlayedRun, SetupError>;

/// One game, with its type erased.
struct Entry {
    info: &'static GameInfo,
    standard_setup: fn(&Mode, u64) -> Setup,
    open_round: OpenRound,
    play_run: PlayRun,
}

pub struct Catalog {
    entries: Vec<Entry>,
    /// A round that lasts this long is ranked as it stands.
    pub round_ticks: Tick,
}

/// What came of playing someone's inputs.
pub struct PlayedRun {
    pub score: Score,
    pub ticks: Tick,
    /// A digest of the opening events without their times, so a run that is delayed, given idle
    /// movements or ended differently still matches its original.
    pub fingerprint: Hash,
    pub replay: Vec<u8>,
}

impl Catalog {
    pub fn empty() -> Self {
        Self { entries: Vec::new(), round_ticks: MAX_ROUND_TICKS }
    }

    /// Every game of the arcade.
    pub fn arcade() -> Self {
        struct Add(Catalog);
        impl GameJob for Add {
            type Output = Catalog;

            fn run<G: Game>(self) -> Catalog {
                self.0.with::<G>()
            }
        }
        let add = |catalog, game: &&GameInfo| with_game(game.id, Add(catalog)).expect("the game is listed");
        GAMES.iter().fold(Self::empty(), add)
    }

    #[must_use]
    pub fn with<G: Game>(mut self) -> Self {
        self.entries.push(Entry {
            info: G::INFO,
            standard_setup: Setup::new::<G>,
            open_round: open_round::<G>,
            play_run: play_run::<G>,
        });
        self
    }

    /// Two sides can play together if this is equal: the protocol, and the rules of each game.
    pub fn version(&self) -> String {
        let rules = self.entries.iter().map(|Entry { info, .. }| format!(", {} {}", info.id, info.rules));
        format!("protocol {PROTOCOL}{}", rules.collect::<String>())
    }

    /// # Errors
    /// If there is no such game or mode.
    pub fn find(&self, game: &str, mode: &str) -> Result<(&'static GameInfo, &'static Mode), SetupError> {
        let info = self.entry(game)?.info;
        Ok((info, info.mode(mode)?))
    }

    /// # Errors
    /// If there is no such game or mode.
    pub fn standard_setup(&self, game: &str, mode: &str, seed: u64) -> Result<Setup, SetupError> {
        let entry = self.entry(game)?;
        Ok((entry.standard_setup)(entry.info.mode(mode)?, seed))
    }

    /// How `setup` is played in a room, and by how many.
    ///
    /// # Errors
    /// If it is not played in rooms.
    pub fn room_for(&self, setup: &Setup) -> Result<(RoomKind, RangeInclusive<Seat>), SetupError> {
        let (game, mode) = self.find(&setup.game, &setup.mode)?;
        match mode.room {
            Some(kind @ RoomKind::Race(_)) => Ok((kind, 2..=MAX_PLAYERS)),
            Some(kind @ RoomKind::Shared) => Ok((kind, mode.seats.clone())),
            None => Err(SetupError::Invalid(format!("{} {} is not played in rooms", game.id, mode.id))),
        }
    }

    /// Plays a ranked run from its inputs, for as long as `may_go_on` allows.
    ///
    /// # Errors
    /// If the inputs are damaged, or the work was cut short.
    pub fn play_run(
        &self,
        setup: &Setup,
        nickname: String,
        inputs: &InputLog,
        may_go_on: &mut dyn FnMut() -> bool,
    ) -> Result<PlayedRun, SetupError> {
        (self.entry(&setup.game)?.play_run)(setup, nickname, inputs, may_go_on)
    }

    pub(crate) fn open_round(
        &self,
        setup: &Setup,
        kind: RoomKind,
        players: Seat,
    ) -> Result<Box<dyn Referee>, SetupError> {
        (self.entry(&setup.game)?.open_round)(setup, kind, players, self.round_ticks)
    }

    fn entry(&self, game: &str) -> Result<&Entry, SetupError> {
        Ok(find_named("game", game, &self.entries, |entry| entry.info.id)?)
    }
}

/// The modes of a game that are played in rooms. The first is the one to suggest: a battle to the
/// last one standing, if there is one.
pub fn room_modes(game: &GameInfo) -> Vec<&'static Mode> {
    let mut modes: Vec<_> = game.modes.iter().filter(|mode| mode.room.is_some()).collect();
    modes.sort_by_key(|mode| mode.room != Some(RoomKind::Race(Ranking::Survival)));
    modes
}

fn open_round<G: Game>(
    setup: &Setup,
    kind: RoomKind,
    players: Seat,
    last_tick: Tick,
) -> Result<Box<dyn Referee>, SetupError> {
    let game: G = setup.start()?;
    Ok(match kind {
        RoomKind::Race(ranking) => Box::new(Race::new(&game, players, ranking, last_tick)),
        RoomKind::Shared => Box::new(Shared::new(game, players, last_tick)),
    })
}

fn play_run<G: Game>(
    setup: &Setup,
    nickname: String,
    inputs: &InputLog,
    may_go_on: &mut dyn FnMut() -> bool,
) -> Result<PlayedRun, SetupError> {
    let mut game: G = setup.start()?;
    let mut recorder = Recorder::new(setup, vec![nickname], &game);
    let (mut story, mut opening) = (StateHasher::default(), 0..FINGERPRINT_EVENTS);
    story.write(&(&setup.game, &setup.mode, G::INFO.rules, setup.seed));
    let played = inputs.play(setup.seats, |_, inputs| {
        if game.ending().is_none() {
            game.tick(inputs);
            recorder.record(inputs, &game);
            game.events().iter().zip(&mut opening).for_each(|(event, _)| story.write(event));
        }
        if may_go_on() { Ok(()) } else { Err(ReplayError::TooLarge) }
    });
    played.map_err(|error| match error {
        ReplayError::TooLarge => SetupError::Invalid("That run takes too long to check.".to_owned()),
        error => SetupError::Invalid(format!("That run is {error}.")),
    })?;
    let summary = recorder.summary(&game);
    let score = summary.scores.first().copied().unwrap_or_default();
    Ok(PlayedRun {
        score,
        ticks: summary.ticks,
        fingerprint: story.finish(),
        replay: recorder.file(&summary),
    })
}
