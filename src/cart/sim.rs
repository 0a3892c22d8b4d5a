//! Plays a cart with no window. Nothing knows a cart's rules, so its bot presses buttons at random.

use std::sync::Arc;

use carom_console::{Console, Project};
use carom_core::Rng;
use carom_core::cart::worker::{Fault, Source};
use carom_core::cart::{Button, Event, MAX_PLAYERS, Pad, Stage, View};

use super::Guarded;

/// How often a bot changes what it holds, on average.
const WHIM_TICKS: f32 = 10.0;

pub(crate) struct Simulation {
    cart: &'static mut Guarded,
    pads: [Pad; MAX_PLAYERS],
    rng: Rng,
}

impl Simulation {
    pub(crate) fn start(source: Source, seed: u64) -> Result<Self, Fault> {
        Ok(Self {
            cart: Guarded::start(Project::open(source)?, seed)?,
            pads: Default::default(),
            rng: Rng::new(seed),
        })
    }

    pub(crate) fn tick(&mut self) -> Result<Vec<Event>, Fault> {
        for pad in &mut self.pads {
            if self.rng.chance(1.0 / WHIM_TICKS) {
                let mut one_of =
                    |first: Button, second: Button| *self.rng.pick(&[0, first.bit(), second.bit()]);
                pad.hold(
                    one_of(Button::Left, Button::Right)
                        | one_of(Button::Up, Button::Down)
                        | one_of(Button::A, Button::B),
                );
            }
        }
        self.cart.console.sample(self.pads.map(Some));
        self.cart.run(Console::frame)?;
        Ok(self.cart.console.take_events())
    }

    pub(crate) fn stage(&self) -> Arc<Stage> {
        Arc::new(self.cart.console.project().stage.clone())
    }

    pub(crate) fn view(&self) -> View {
        self.cart.console.view()
    }
}
