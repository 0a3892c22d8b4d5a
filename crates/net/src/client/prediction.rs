//! A world that runs ahead of the server's, so that this device's players are answered at once.

use std::collections::VecDeque;

use carom_core::{Bot, Game, Seat, Tick};

use super::fade::Fade;
use super::heard::Heard;
use super::picture::Picture;
use super::replica::Replica;
use crate::Tape;

/// What makes a seat's inputs.
pub(super) enum Driver<G: Game> {
    Person,
    Bot(G::Bot),
    /// Someone elsewhere, who is guessed to keep doing what they last did.
    Remote,
}

pub(super) struct Prediction<G: Game> {
    pub(super) game: G,
    pub(super) tick: Tick,
    /// By seat.
    drivers: Vec<Driver<G>>,
    /// The inputs of the last tick, on which a person's next ones build.
    pub(super) inputs: Vec<G::Input>,
    /// The inputs of each tick that the server has yet to confirm.
    guesses: VecDeque<Vec<G::Input>>,
    /// The last tick whose inputs went to the server.
    pub(super) sent: Tick,
    /// Whether others share the world, so that a point or a death may yet be taken back.
    is_shared: bool,
    heard: Heard<G::Event>,
    fade: Fade,
}

impl<G: Game> Prediction<G> {
    pub(super) fn new(replica: &Replica<G>, drivers: Vec<Driver<G>>, is_shared: bool) -> Self {
        Self {
            game: replica.game.clone(),
            tick: replica.tick,
            drivers,
            inputs: replica.inputs.clone(),
            guesses: VecDeque::new(),
            sent: replica.tick,
            is_shared,
            heard: Heard::new(),
            fade: Fade::default(),
        }
    }

    /// Plays what the server has confirmed, and rolls back if that is not what was guessed.
    pub(super) fn reconcile(&mut self, replica: &mut Replica<G>, most: Tick, events: &mut Vec<G::Event>) {
        let mut astray = false;
        for _ in 0..most {
            if !replica.step() {
                break;
            }
            if self.guesses.pop_front().as_ref() != Some(&replica.inputs) && !astray {
                astray = true;
                self.heard.undo_from(replica.tick);
            }
            for event in replica.game.events() {
                if self.waits_for_server(event) || (astray && self.heard.is_news(replica.tick, event)) {
                    events.push(event.clone());
                }
            }
        }
        if astray {
            self.roll_back(replica, events);
        }
        self.heard.confirm(replica.tick);
    }

    fn roll_back(&mut self, replica: &Replica<G>, events: &mut Vec<G::Event>) {
        let (was, was_at) = (std::mem::replace(&mut self.game, replica.game.clone()), self.tick);
        self.tick = replica.tick;
        for mut guess in std::mem::take(&mut self.guesses) {
            self.guess_remote(&mut guess, replica);
            self.play(guess, events);
        }
        if self.is_shared && self.tick == was_at {
            self.fade.absorb(|| was.view(), || self.game.view());
        }
    }

    /// Plays on to `target`. `control` updates the input of the person at this device.
    pub(super) fn advance(
        &mut self,
        target: Tick,
        replica: &Replica<G>,
        control: &mut dyn FnMut(&G, &mut G::Input),
        picture: &mut Picture<G>,
    ) {
        while self.tick < target {
            for (driver, input) in self.drivers.iter_mut().zip(&mut self.inputs) {
                match driver {
                    Driver::Person => control(&self.game, input),
                    Driver::Bot(bot) => *input = bot.input(&self.game),
                    Driver::Remote => {}
                }
            }
            let mut guess = self.inputs.clone();
            self.guess_remote(&mut guess, replica);
            self.play(guess, &mut picture.events);
            self.fade.tick();
            if self.tick + 1 >= target {
                let mut view = self.fade.apply(self.game.view());
                if self.is_shared {
                    G::keep_certain(&mut view, &replica.game.view());
                }
                picture.show(self.tick, &self.game, view);
            }
        }
    }

    /// Each driven seat's inputs that the server does not have yet, and the tick that they follow.
    pub(super) fn take_unsent(&mut self) -> impl Iterator<Item = (Seat, Tick, Tape)> {
        let confirmed = self.tick - self.guesses.len() as Tick;
        let after = std::mem::replace(&mut self.sent, self.tick).max(confirmed);
        let unsent = self.guesses.range((after - confirmed) as usize..);
        let driven = self.drivers.iter().enumerate().filter(|(_, driver)| !matches!(driver, Driver::Remote));
        driven.map(move |(seat, _)| (seat as Seat, after, Tape::of(unsent.clone().map(|guess| &guess[seat]))))
    }

    fn guess_remote(&self, guess: &mut [G::Input], replica: &Replica<G>) {
        for ((input, last), driver) in guess.iter_mut().zip(&replica.inputs).zip(&self.drivers) {
            if let Driver::Remote = driver {
                input.clone_from(last);
            }
        }
    }

    fn play(&mut self, guess: Vec<G::Input>, events: &mut Vec<G::Event>) {
        self.game.tick(&guess);
        self.guesses.push_back(guess);
        self.tick += 1;
        for event in self.game.events() {
            if !self.waits_for_server(event) && self.heard.is_news(self.tick, event) {
                events.push(event.clone());
            }
        }
    }

    fn waits_for_server(&self, event: &G::Event) -> bool {
        self.is_shared && G::is_decisive(event)
    }
}
