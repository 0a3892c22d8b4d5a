mod bots;
mod design;
mod files;
mod flight;
mod rules;

use carom_core::settings::Values;
use carom_core::{Game, Level, Setup, Tick};
use serde_json::json;

use super::view::{Event, Outcome, Phase};
use super::{Aim, Cannon, Input, Order};

/// Still air, and a target that [`AT_TARGET`] hits.
const PLAIN: &str = "cannon = [100, 100]\nwind = { gusts = 0 }\ntarget = { at = [700, 100] }\n";
const AT_TARGET: (f32, f32) = (45.0, 51.0);
const SHORT: (f32, f32) = (45.0, 10.0);
const STRAIGHT_UP: (f32, f32) = (90.0, 10.0);

fn setup(mode: &str, seed: u64, settings: &[(&str, u32)]) -> Setup {
    let changed: Values = settings.iter().map(|&(key, value)| (key.to_owned(), json!(value))).collect();
    Setup::with_settings::<Cannon>(Cannon::INFO.mode(mode).unwrap(), seed, &changed).unwrap()
}

fn on_scene(mode: &str, text: &str) -> Setup {
    Setup { level: Some(Level::new("test.toml", text)), ..setup(mode, 1, &[]) }
}

/// A game and its players' hands.
struct Table {
    game: Cannon,
    inputs: Vec<Input>,
    events: Vec<Event>,
}

impl Table {
    fn new(setup: &Setup) -> Self {
        Self {
            game: setup.start().unwrap(),
            inputs: vec![Input::default(); setup.seats.into()],
            events: Vec::new(),
        }
    }

    fn wait(&mut self, ticks: Tick) {
        for _ in 0..ticks {
            self.game.tick(&self.inputs);
            self.events.extend(self.game.events());
        }
    }

    fn order(&mut self, order: Order) {
        self.inputs[0].give(order);
        self.wait(1);
    }

    fn press_fire(&mut self, (degrees, percent): (f32, f32)) {
        let input = &mut self.inputs[usize::from(self.game.turn)];
        input.aim = Aim::new(degrees, percent);
        input.fire.press();
        self.wait(1);
    }

    /// Fires, and waits until the next shot can be taken or the game is over.
    fn shoot(&mut self, aim: (f32, f32)) -> Outcome {
        self.events.clear();
        self.press_fire(aim);
        while !matches!(self.game.phase, Phase::Aiming { .. }) && self.game.ending().is_none() {
            self.wait(1);
        }
        let outcome = |event: &Event| match *event {
            Event::ShotEnded { outcome, .. } => Some(outcome),
            _ => None,
        };
        self.events.iter().find_map(outcome).unwrap()
    }

    /// Takes the shot that the checker finds kindest.
    fn solve(&mut self) {
        let mut survey = super::survey::Survey::new(self.game.field.scene.clone(), 100_000);
        let aim = survey.kindest_shot().unwrap().0.aim;
        assert_eq!(self.shoot((aim.degrees(), aim.percent())), Outcome::Target);
    }
}
