//! A small game with a mode for each kind of room, for testing the network apart from any real one.
//!
//! Each player slides a bat along a line from 0 to 100. Every half second a ball lands, and each
//! player either catches it for a point or misses it and loses a life.

use std::sync::Arc;

use carom_core::{
    Bot, Ending, Game, GameInfo, Input, Mode, Presses, Ranking, Rng, RoomKind, Score, Seat, Setup,
    SetupError, Skill, StateHasher, Tick, Watchable,
};
use serde::{Deserialize, Serialize};

const FLIGHT_TICKS: Tick = 30;
const REACH: u8 = 8;
const WIDTH: u8 = 100;

carom_core::settings! {
    pub struct Settings {
        /// Misses that end the game.
        lives: u32 = integer(3, 1..=1000, ""),
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hand {
    pub x: u8,
    pub waves: Presses,
}

impl Input for Hand {
    fn released(&self) -> Self {
        self.clone()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Wave(Seat),
    Catch(Seat, u8),
    Miss(Seat),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bat {
    pub x: f32,
    pub score: Score,
    pub lives: u32,
    waves: Presses,
}

#[derive(Clone, Serialize)]
pub struct Toy {
    pub tick: Tick,
    /// Where the next ball lands.
    pub ball: u8,
    pub bats: Vec<Bat>,
    rng: Rng,
    #[serde(skip)]
    events: Vec<Event>,
    #[serde(skip)]
    stage: Arc<()>,
}

impl Toy {
    /// # Panics
    /// Unless `mode` is `survival`, `timed` or `duel`.
    pub fn setup(mode: &str, lives: u32, seed: u64) -> Setup {
        let mut setup = Setup::new::<Self>(Self::INFO.mode(mode).expect("a mode of the toy"), seed);
        setup.settings["lives"] = lives.into();
        setup
    }

    fn land_ball(&mut self) {
        for (seat, bat) in (0..).zip(&mut self.bats) {
            if (bat.x as u8).abs_diff(self.ball) <= REACH {
                bat.score += 1;
                self.events.push(Event::Catch(seat, bat.x as u8));
            } else {
                bat.lives -= 1;
                self.events.push(Event::Miss(seat));
            }
        }
        self.ball = self.rng.below(WIDTH.into()) as u8;
    }
}

impl Watchable for Toy {
    type Stage = ();
    type View = Vec<Bat>;
    type Event = Event;

    const STEPS_PER_UNIT: u32 = 1;
}

impl Game for Toy {
    const INFO: &'static GameInfo = &GameInfo {
        id: "toy",
        title: "Toy",
        blurb: "",
        rules: 1,
        modes: &[
            Mode { room: Some(RoomKind::Race(Ranking::Survival)), ..Mode::solo("survival", "", "") },
            Mode { room: Some(RoomKind::Race(Ranking::Score)), ..Mode::solo("timed", "", "") },
            Mode { room: Some(RoomKind::Shared), seats: 2..=4, scored: false, ..Mode::solo("duel", "", "") },
        ],
        level_format: None,
    };

    type Settings = Settings;
    type Input = Hand;
    type Bot = Catcher;

    fn new(setup: &Setup, settings: Settings) -> Result<Self, SetupError> {
        let bat = Bat { x: 0.0, score: 0, lives: settings.lives, waves: Presses::default() };
        let (bats, rng) = (vec![bat; setup.seats.into()], Rng::new(setup.seed));
        Ok(Self { tick: 0, ball: WIDTH / 2, bats, rng, events: Vec::new(), stage: Arc::new(()) })
    }

    fn tick(&mut self, hands: &[Hand]) {
        self.events.clear();
        if self.ending().is_some() {
            return;
        }
        self.tick += 1;
        for ((seat, bat), hand) in (0..).zip(&mut self.bats).zip(hands) {
            bat.x = hand.x.into();
            if bat.waves.catch_up(hand.waves) {
                self.events.push(Event::Wave(seat));
            }
        }
        if self.tick.is_multiple_of(FLIGHT_TICKS) {
            self.land_ball();
        }
    }

    fn stage(&self) -> Arc<()> {
        self.stage.clone()
    }

    fn view(&self) -> Vec<Bat> {
        self.bats.clone()
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn scores(&self) -> Vec<Score> {
        self.bats.iter().map(|bat| bat.score).collect()
    }

    fn ending(&self) -> Option<Ending> {
        self.bats.iter().any(|bat| bat.lives == 0).then(|| {
            let living = (0..).zip(&self.bats).filter(|(_, bat)| bat.lives > 0);
            let winners: Vec<_> = living.map(|(seat, _)| seat).collect();
            if winners.is_empty() { Ending::Lost } else { Ending::WonBy(winners) }
        })
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.write(self);
    }

    fn is_decisive(event: &Event) -> bool {
        matches!(event, Event::Miss(_))
    }

    fn keep_certain(predicted: &mut Vec<Bat>, certain: &Vec<Bat>) {
        predicted.iter_mut().zip(certain).for_each(|(bat, certain)| bat.lives = certain.lives);
    }
}

/// Makes for the ball at a pace that is drawn afresh for each, and waves now and then.
pub struct Catcher {
    rng: Rng,
    hand: Hand,
    pace: u8,
}

impl Bot<Toy> for Catcher {
    fn new(_skill: Skill, _seat: Seat, rng: Rng) -> Self {
        Self { rng, hand: Hand::default(), pace: 0 }
    }

    fn input(&mut self, toy: &Toy) -> Hand {
        if toy.tick.is_multiple_of(FLIGHT_TICKS) {
            self.pace = self.rng.below(8) as u8;
        }
        self.hand.x = toy.ball.clamp(self.hand.x.saturating_sub(self.pace), self.hand.x + self.pace);
        if self.rng.chance(0.02) {
            self.hand.waves.press();
        }
        self.hand.clone()
    }
}
