use std::time::Duration;

use carom_core::replay::{self, MAX_TICKS, Recorder, Replay, Summary, VerifyError};
use carom_core::{Bot, Ending, Game, Hash, Input, Score, Seat, Setup, SetupError, Skill, Tick};
use egui::{Rect, Ui};
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::{Clock, Scene, Surface};
use crate::audio::{Song, Speaker};
use crate::games::{Cabinet, Desk, Viewer};
use crate::shell::Shell;

/// If a frame's ticks take longer, the rest are dropped: the game slows down but still answers.
const TICK_BUDGET: Duration = Duration::from_millis(40);

/// Who is in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    Person,
    Bot(Skill),
}

type InputOf<C> = <<C as crate::games::Painter>::Shown as Game>::Input;

/// A game played on this device, by people and bots.
pub(crate) struct Session<C: Cabinet> {
    setup: Setup,
    game: C::Shown,
    ticks: Tick,
    recorder: Option<Recorder<C::Shown>>,
    /// By seat. `None` is a person.
    bots: Vec<Option<<C::Shown as Game>::Bot>>,
    /// One a person.
    people: Vec<InputOf<C>>,
    inputs: Vec<InputOf<C>>,
    clock: Clock,
    speed: f32,
    scene: Scene<C>,
    viewer: Viewer,
}

impl<C: Cabinet> Session<C> {
    /// # Errors
    /// If the setup is not valid.
    pub(crate) fn start(
        setup: Setup,
        players: &[Player],
        names: Option<Vec<String>>,
    ) -> Result<Self, SetupError> {
        let game = setup.start()?;
        let recorder = names.map(|names| Recorder::new(&setup, names, &game));
        Ok(Self::seat(setup, game, recorder, players))
    }

    /// # Errors
    /// If the replay is from other rules, or damaged.
    pub(crate) fn resume(replay: &Replay, players: &[Player]) -> Result<Self, VerifyError> {
        let (game, recorder) = replay::resume(replay)?;
        let mut session = Self::seat(replay.header.setup.clone(), game, Some(recorder), players);
        session.scene.painter.recall(replay, &session.scene.frame);
        Ok(session)
    }

    fn seat(setup: Setup, game: C::Shown, recorder: Option<Recorder<C::Shown>>, players: &[Player]) -> Self {
        let bot_in = |seat: Seat| match players.get(usize::from(seat)) {
            Some(Player::Bot(skill)) => Some(skill.bot::<C::Shown>(seat, setup.seed)),
            Some(Player::Person) | None => None,
        };
        let bots: Vec<_> = (0..setup.seats).map(bot_in).collect();
        let seats: Vec<_> = (0..setup.seats).filter(|&seat| bots[usize::from(seat)].is_none()).collect();
        let last_inputs = recorder.as_ref().map_or(&[][..], Recorder::last_inputs);
        let carried_on =
            |&seat: &Seat| last_inputs.get(usize::from(seat)).map(Input::released).unwrap_or_default();
        let people = seats.iter().map(carried_on).collect();
        let ticks = recorder.as_ref().map_or(0, |recorder| recorder.inputs().ticks());
        Self {
            scene: Scene::new(game.frame(ticks)),
            viewer: Viewer { seats, ..Viewer::default() },
            clock: Clock::default(),
            speed: 1.0,
            inputs: Vec::new(),
            setup,
            game,
            ticks,
            recorder,
            bots,
            people,
        }
    }

    fn tick(&mut self) {
        let mut people = self.people.iter().cloned();
        self.inputs.clear();
        self.inputs.extend(self.bots.iter_mut().map(|bot| match bot {
            Some(bot) => bot.input(&self.game),
            None => people.next().expect("each seat has a bot or a person"),
        }));
        self.game.tick(&self.inputs);
        self.ticks += 1;
        if let Some(recorder) = &mut self.recorder {
            recorder.record(&self.inputs, &self.game);
        }
    }
}

/// A [`Session`] of any game.
pub trait AnySession {
    fn setup(&self) -> &Setup;
    fn viewer(&mut self) -> &mut Viewer;
    fn ticks(&self) -> Tick;
    fn scores(&self) -> Vec<Score>;
    fn ending(&self) -> Option<Ending>;
    fn hash(&self) -> Hash;
    fn view(&self) -> serde_json::Value;
    fn progress(&self) -> Option<serde_json::Value>;
    /// Whether the game's own controls have stopped time.
    fn is_held(&self) -> bool;
    fn introduces_itself(&self) -> bool;

    fn control(&mut self, ui: &mut Ui, shell: &mut Shell, area: Rect);
    /// Lets go of every control, as when the game is paused.
    fn release(&mut self);
    /// Plays the ticks that are due after `seconds`.
    fn advance(&mut self, seconds: f32, speaker: &mut Speaker);
    /// Plays on unseen and unheard, until `tick` or until `budget` is spent.
    fn skip_towards(&mut self, tick: Tick, budget: Duration);
    fn paint(&mut self, surface: &Surface, elapsed: f32);
    fn music(&self) -> Option<&'static Song<'static>>;

    /// The replay so far, if there is one, as [`Recorder::sealed`] and [`Recorder::tail`].
    fn recording(&mut self) -> Option<(&[u8], Vec<u8>)>;
    fn verdict(&self) -> Option<String>;
    fn results(&mut self, ui: &mut Ui);
}

impl<C: Cabinet> AnySession for Session<C> {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn viewer(&mut self) -> &mut Viewer {
        &mut self.viewer
    }

    fn ticks(&self) -> Tick {
        self.ticks
    }

    fn scores(&self) -> Vec<Score> {
        self.game.scores()
    }

    fn ending(&self) -> Option<Ending> {
        let is_replay_full = self.recorder.is_some() && self.ticks >= MAX_TICKS;
        self.game.ending().or(is_replay_full.then_some(Ending::Finished))
    }

    fn hash(&self) -> Hash {
        self.game.hash()
    }

    fn view(&self) -> serde_json::Value {
        serde_json::json!(self.scene.frame.view)
    }

    fn progress(&self) -> Option<serde_json::Value> {
        self.game.progress()
    }

    fn is_held(&self) -> bool {
        self.speed == 0.0
    }

    fn introduces_itself(&self) -> bool {
        C::introduces_itself(&self.scene.frame)
    }

    fn control(&mut self, ui: &mut Ui, shell: &mut Shell, area: Rect) {
        shell.controls.playing = true;
        let (frame, viewer, elapsed) = (&self.scene.frame, &self.viewer, shell.elapsed);
        let mut desk =
            Desk { shell, frame, viewer, inputs: &mut self.people, area, elapsed, speed: &mut self.speed };
        self.scene.painter.control(ui, &mut desk);
    }

    fn release(&mut self) {
        for input in &mut self.people {
            *input = input.released();
        }
    }

    fn advance(&mut self, seconds: f32, speaker: &mut Speaker) {
        let started = Instant::now();
        for _ in 0..self.clock.advance(seconds, self.speed) {
            if self.ending().is_some() || started.elapsed() > TICK_BUDGET {
                break;
            }
            let tick_started = Instant::now();
            self.tick();
            self.scene.painter.note_tick_time(tick_started.elapsed());
            self.scene.push(self.game.frame(self.ticks), &self.viewer, speaker);
        }
    }

    fn skip_towards(&mut self, tick: Tick, budget: Duration) {
        let started = Instant::now();
        while self.ticks < tick && self.ending().is_none() && started.elapsed() < budget {
            self.tick();
        }
        self.scene = Scene::new(self.game.frame(self.ticks));
    }

    fn paint(&mut self, surface: &Surface, elapsed: f32) {
        let blend = if self.ending().is_some() { 1.0 } else { self.clock.blend() };
        self.scene.paint(surface, &self.viewer, blend, elapsed);
    }

    fn music(&self) -> Option<&'static Song<'static>> {
        self.scene.music()
    }

    fn recording(&mut self) -> Option<(&[u8], Vec<u8>)> {
        let recorder = self.recorder.as_mut()?;
        let tail = recorder.tail(&Summary::of(&self.game, self.ticks));
        Some((recorder.sealed(), tail))
    }

    fn verdict(&self) -> Option<String> {
        C::verdict(&self.scene.frame, self.ending().as_ref(), &self.viewer)
    }

    fn results(&mut self, ui: &mut Ui) {
        self.scene.painter.results(ui, &self.scene.frame);
    }
}
