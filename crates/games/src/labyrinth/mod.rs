//! Labyrinth: a first-person treasure hunt against guards who defend together.
//!
//! This module chooses the mazes and moves from one to the next. [`round`] plays each.

mod bot;
mod council;
mod fireball;
mod flaw;
mod guard;
mod health;
mod hunter;
mod input;
mod maze;
mod round;
mod settings;
mod terrain;
#[cfg(test)]
mod tests;
mod tuning;
mod view;
mod walker;

use std::sync::Arc;

pub use bot::Bot;
use carom_core::{
    Ending, Frame, Game, GameInfo, Level, LevelError, LevelFormat, LevelReport, Mode, Rng, RoomKind, Score,
    Setup, SetupError, StateHasher, Watchable,
};
pub use input::Input;
pub use maze::Tile;
use maze::campaign::CAMPAIGN;
use maze::generate::generate;
use maze::read::{picture_names, read};
use round::Round;
use serde::{Deserialize, Serialize};
pub use settings::Settings;
pub use tuning::{BODY_HEIGHT, CEILING, CLOSING, EYE_HEIGHT, MAX_PITCH};
pub use view::*;

const fn together(id: &'static str, title: &'static str, blurb: &'static str) -> Mode {
    Mode { seats: 2..=4, scored: false, room: Some(RoomKind::Shared), ..Mode::solo(id, title, blurb) }
}

const CAMPAIGN_MODE: Mode =
    Mode::solo("campaign", "Campaign", "Seven mazes, each deeper and better guarded.")
        .without(&["size", "respawn"]);
const RANDOM: Mode = Mode::solo("random", "Random maze", "A new maze of rooms and loops every time.")
    .without(&["maze", "respawn"]);
const COOP: Mode =
    together("coop", "Allies", "Take on the campaign together. The fallen return while one stands.")
        .without(&["size"]);
const VERSUS: Mode = together("versus", "Rivals", "Race for one treasure, and burn whoever is in the way.");

#[derive(Clone, Debug)]
pub struct Labyrinth {
    stage: Arc<Stage>,
    round: Round,
    /// The position in the campaign, if the game goes on through it.
    chapter: Option<usize>,
    /// The furthest that earlier games got to.
    reached: usize,
    ending: Option<Ending>,
}

/// Positions in the campaign, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The maze to play next.
    pub chapter: usize,
    /// The furthest that has been got to.
    pub reached: usize,
}

pub fn chapter_titles() -> impl Iterator<Item = &'static str> {
    CAMPAIGN.iter().map(|chapter| chapter.title)
}

/// A maze file, with how to present it.
struct Choice {
    level: Level,
    title: String,
    theme: Theme,
    chapter: Option<usize>,
}

impl Choice {
    fn first(setup: &Setup, settings: &Settings) -> Result<Self, SetupError> {
        let mut rng = Rng::stream(setup.seed, u64::MAX);
        if let Some(level) = &setup.level {
            let title = level.name.rsplit_once('.').map_or(&*level.name, |(stem, _)| stem).to_owned();
            return Ok(Self { level: level.clone(), title, theme: Theme::Sandstone, chapter: None });
        }
        let picked = (settings.maze as usize).checked_sub(1);
        if setup.mode == RANDOM.id || (setup.mode == VERSUS.id && picked.is_none()) {
            let level = Level::new("random", generate(settings.size, &mut rng));
            return Ok(Self {
                level,
                title: "Uncharted Depths".into(),
                theme: *rng.pick(&Theme::ALL),
                chapter: None,
            });
        }
        let saved = setup.progress::<Progress>()?.chapter;
        let choice = Self::chapter(picked.unwrap_or(saved).min(CAMPAIGN.len() - 1));
        Ok(Self { chapter: choice.chapter.filter(|_| setup.mode != VERSUS.id), ..choice })
    }

    fn chapter(index: usize) -> Self {
        let chapter = &CAMPAIGN[index];
        Self {
            level: chapter.level(),
            title: chapter.title.into(),
            theme: chapter.theme,
            chapter: Some(index),
        }
    }

    fn enter(
        self,
        settings: Arc<Settings>,
        rivals: bool,
        inputs: &[Input],
        rng: Rng,
    ) -> Result<Labyrinth, LevelError> {
        let maze = read(&self.level)?;
        let tiles = maze.terrain.tiles();
        let row = |tiles: &[Tile]| tiles.iter().map(|tile| tile.symbol()).collect();
        let picture = |(&letter, name)| Some((letter, self.level.files.get::<String>(name)?.clone()));
        let stage = Stage {
            title: self.title,
            theme: self.theme,
            chapter: self.chapter.map(|index| [index as u32 + 1, CAMPAIGN.len() as u32]),
            rows: tiles.values().chunks(tiles.size().x as usize).map(row).collect(),
            teleporters: maze.teleporters.clone(),
            pictures: maze.pictures.iter().filter_map(picture).collect(),
            rivals,
            hunter_health: settings.hunter_health,
            guard_health: settings.guard_health,
            thresholds: [settings.low_threshold, settings.high_threshold],
        };
        let round = Round::new(&maze, settings, rivals, inputs, rng);
        Ok(Labyrinth { stage: stage.into(), round, chapter: self.chapter, reached: 0, ending: None })
    }
}

impl Labyrinth {
    /// The campaign maze that follows a win in this one.
    fn next_chapter(&self) -> Option<usize> {
        self.chapter.map(|index| index + 1).filter(|&next| next < CAMPAIGN.len())
    }

    fn go_deeper(&mut self, chapter: usize) {
        let round = &mut self.round;
        let inputs: Vec<_> = round.hunters.iter().map(|hunter| hunter.input).collect();
        let scores = std::mem::take(&mut round.scores);
        let next =
            Choice::chapter(chapter).enter(round.settings.clone(), round.rivals, &inputs, round.rng.fork());
        *self = Self { reached: self.reached, ..next.expect("the campaign's mazes are valid") };
        self.round.scores = scores;
    }
}

impl Watchable for Labyrinth {
    type Stage = Stage;
    type View = View;
    type Event = Event;

    const STEPS_PER_UNIT: u32 = 512;

    fn flaw(frame: &Frame<Self>) -> Option<&'static str> {
        flaw::find(frame)
    }
}

impl Game for Labyrinth {
    const INFO: &'static GameInfo = &GameInfo {
        id: "labyrinth",
        title: "Labyrinth",
        blurb: "Outwit the guards, and find the treasure",
        rules: 1,
        modes: &[CAMPAIGN_MODE, RANDOM, COOP, VERSUS],
        level_format: Some(LevelFormat { noun: "maze", extensions: &["txt"] }),
    };

    type Settings = Settings;
    type Input = Input;
    type Bot = Bot;

    fn new(setup: &Setup, settings: Settings) -> Result<Self, SetupError> {
        let (low, high) = (settings.low_threshold, settings.high_threshold);
        if low > high {
            return Err(SetupError::Invalid(format!(
                "low_threshold ({low}) is above high_threshold ({high})"
            )));
        }
        let inputs = vec![Input::default(); setup.seats.into()];
        let choice = Choice::first(setup, &settings)?;
        let game = choice.enter(settings.into(), setup.mode == VERSUS.id, &inputs, Rng::new(setup.seed))?;
        Ok(Self { reached: setup.progress::<Progress>()?.reached, ..game })
    }

    fn tick(&mut self, inputs: &[Input]) {
        if self.ending.is_some() {
            return;
        }
        self.round.tick(inputs);
        let is_over = |closing: &&Closing| self.round.now >= closing.since + CLOSING;
        let Some(Closing { finders, .. }) = self.round.closing.as_ref().filter(is_over) else { return };
        match self.next_chapter() {
            _ if finders.is_empty() => self.ending = Some(Ending::Lost),
            Some(chapter) => self.go_deeper(chapter),
            None => self.ending = Some(Ending::WonBy(self.round.winners(finders))),
        }
    }

    fn stage(&self) -> Arc<Stage> {
        self.stage.clone()
    }

    fn view(&self) -> View {
        self.round.view()
    }

    fn events(&self) -> &[Event] {
        &self.round.events
    }

    fn scores(&self) -> Vec<Score> {
        self.round.scores.clone()
    }

    fn ending(&self) -> Option<Ending> {
        self.ending.clone()
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.write(&(self.stage.chapter, &self.ending));
        self.round.hash_state(hasher);
    }

    /// A campaign goes on from the maze that it reached, and starts again once it is won.
    fn progress(&self) -> Option<serde_json::Value> {
        let is_won = self.round.closing.as_ref().is_some_and(|closing| !closing.finders.is_empty());
        let next = self.chapter? + usize::from(is_won);
        let reached = self.reached.max(next).min(CAMPAIGN.len() - 1);
        serde_json::to_value(Progress { chapter: next % CAMPAIGN.len(), reached }).ok()
    }

    fn is_decisive(event: &Event) -> bool {
        matches!(event, Event::Fell { .. } | Event::Found { .. })
    }

    fn keep_certain(predicted: &mut View, certain: &View) {
        predicted.keep_certain(certain);
    }

    fn check_level(level: &Level) -> Result<LevelReport, LevelError> {
        let maze = read(level)?;
        let tiles = maze.terrain.tiles();
        let crates = tiles.values().iter().filter(|&&tile| tile == Tile::Crate).count();
        let [width, height] = [tiles.size().x as usize, tiles.size().y as usize];
        let facts = [("width", width), ("height", height), ("guards", maze.guards.len()), ("crates", crates)];
        let facts = facts.into_iter().map(|(name, count)| (name.to_owned(), count.into())).collect();
        Ok(LevelReport { warnings: maze.warnings, facts })
    }

    fn level_attachments(level: &Level) -> Vec<String> {
        picture_names(level)
    }
}
