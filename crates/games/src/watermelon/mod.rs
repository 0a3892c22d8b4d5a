//! Watermelon: drop fruit into a jar, where two of a kind merge into the next.

mod bot;
mod flaw;
mod fruit;
mod jar;
mod search;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

pub use bot::WatermelonBot;
use carom_core::{
    Ending, Frame, Game, GameInfo, Mode, Presses, Ranking, Rng, RoomKind, Score, Setup, SetupError,
    StateHasher, TICKS_PER_SECOND, Tick, Watchable,
};
pub use fruit::Kind;
use jar::Jar;
pub use jar::{DROP_Y, HEIGHT, OVERFLOW_TICKS, WIDTH, within_walls};
use serde::{Deserialize, Serialize};
pub use view::{Event, FruitView, Held, JarSize, View};

/// From one drop until the next fruit can be dropped.
pub const RELOAD_TICKS: Tick = 27;
/// A press this soon before the fruit is ready still drops it.
const EARLY_PRESS_TICKS: Tick = 12;
/// In `survival`, a fruit waits this long at first, and less and less until the fourth minute.
const FIRST_PATIENCE: Tick = 5 * TICKS_PER_SECOND;
const LAST_PATIENCE: Tick = TICKS_PER_SECOND;
const PATIENCE_RUNS_OUT: Tick = 3 * 60 * TICKS_PER_SECOND;

const CLASSIC: Mode = Mode::solo("classic", "Classic", "Take your time, and keep the fruit under the line.")
    .without(&["seconds"]);
const TIMED: Mode = Mode {
    room: Some(RoomKind::Race(Ranking::Score)),
    ..Mode::solo("timed", "Timed", "Score as much as you can in three minutes.")
};
const SURVIVAL: Mode = Mode {
    room: Some(RoomKind::Race(Ranking::Survival)),
    ..Mode::solo("survival", "Survival", "The fruit drops by itself, sooner and sooner.")
        .without(&["seconds"])
};

carom_core::settings! {
    pub struct Settings {
        /// How hard the fruit falls.
        gravity: f32 = number(1500.0, 600.0..=3000.0, "px/s²"),
        /// The share of its speed that a fruit keeps in a bounce.
        bounce: f32 = number(0.15, 0.0..=0.6, ""),
        /// How long a timed game lasts.
        seconds: u32 = integer(180, 5..=900, "s"),
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// Where to hold the fruit, in pixels right of the middle of the jar.
    pub offset: i16,
    pub drops: Presses,
}

impl Input {
    pub fn x(self) -> f32 {
        WIDTH / 2.0 + f32::from(self.offset)
    }

    pub fn aim_at(&mut self, x: f32) {
        self.offset = (x.clamp(0.0, WIDTH) - WIDTH / 2.0).round() as i16;
    }
}

impl carom_core::Input for Input {
    fn released(&self) -> Self {
        *self
    }
}

#[derive(Clone)]
pub struct Watermelon {
    jar: Jar,
    dealer: Rng,
    held: Kind,
    next: Kind,
    /// As of the last tick.
    input: Input,
    wants_drop: bool,
    ticks: Tick,
    /// When the held fruit can first be dropped.
    ready_at: Tick,
    ends_at: Option<Tick>,
    drops_by_itself: bool,
    ending: Option<Ending>,
    events: Vec<Event>,
    stage: Arc<()>,
}

impl Watermelon {
    fn reload_ticks(&self) -> Tick {
        self.ready_at.saturating_sub(self.ticks)
    }

    /// How long the held fruit waits before it drops by itself.
    fn patience(&self) -> Option<Tick> {
        let lost =
            (FIRST_PATIENCE - LAST_PATIENCE) * self.ready_at.min(PATIENCE_RUNS_OUT) / PATIENCE_RUNS_OUT;
        self.drops_by_itself.then_some(FIRST_PATIENCE - lost)
    }

    fn handle(&mut self, input: Input) {
        let pressed = self.input.drops.catch_up(input.drops);
        self.input.offset = input.offset;
        self.wants_drop |= pressed && self.reload_ticks() <= EARLY_PRESS_TICKS;
        let is_overdue = self.patience().is_some_and(|patience| self.ticks >= self.ready_at + patience);
        if (self.wants_drop || is_overdue) && self.reload_ticks() == 0 {
            self.events.push(Event::Dropped { id: self.jar.drop_fruit(self.held, input.x()) });
            self.held = std::mem::replace(&mut self.next, *self.dealer.pick(Kind::DEALT));
            self.ready_at = self.ticks + RELOAD_TICKS;
            self.wants_drop = false;
        }
    }

    /// Comes after the merges, so that one on the last tick still scores, and may still save the game.
    fn check_for_end(&mut self) {
        if self.jar.overflow_ticks() >= OVERFLOW_TICKS {
            self.ending = Some(Ending::Lost);
            self.events.push(Event::Overflowed);
        } else if self.ends_at == Some(self.ticks) {
            self.ending = Some(Ending::Finished);
            self.events.push(Event::TimeRanOut);
        }
    }

    fn held_view(&self) -> Held {
        let x = within_walls(self.held, self.input.x());
        let waited = self.ticks.saturating_sub(self.ready_at);
        Held {
            kind: self.held,
            x,
            landing_y: self.jar.landing(self.held, x).0,
            reload_ticks: self.reload_ticks(),
            percent_left: self
                .patience()
                .map(|patience| (100 * patience.saturating_sub(waited) / patience) as u8),
        }
    }
}

impl Watchable for Watermelon {
    type Stage = ();
    type View = View;
    type Event = Event;

    const STEPS_PER_UNIT: u32 = 4;

    fn flaw(frame: &Frame<Self>) -> Option<&'static str> {
        flaw::find(frame)
    }
}

impl Game for Watermelon {
    const INFO: &'static GameInfo = &GameInfo {
        id: "watermelon",
        title: "Watermelon",
        blurb: "Merge fruit, from cherry to watermelon",
        rules: 1,
        modes: &[CLASSIC, TIMED, SURVIVAL],
        level_format: None,
    };

    type Settings = Settings;
    type Input = Input;
    type Bot = WatermelonBot;

    fn new(setup: &Setup, settings: Settings) -> Result<Self, SetupError> {
        let mut dealer = Rng::new(setup.seed);
        Ok(Self {
            jar: Jar::new(&settings),
            held: *dealer.pick(Kind::DEALT),
            next: *dealer.pick(Kind::DEALT),
            dealer,
            input: Input::default(),
            wants_drop: false,
            ticks: 0,
            ready_at: 0,
            ends_at: (setup.mode == TIMED.id).then_some(settings.seconds * TICKS_PER_SECOND),
            drops_by_itself: setup.mode == SURVIVAL.id,
            ending: None,
            events: Vec::new(),
            stage: Arc::new(()),
        })
    }

    fn tick(&mut self, inputs: &[Input]) {
        self.events.clear();
        if self.ending.is_none() {
            self.ticks += 1;
            self.handle(inputs[0]);
            self.jar.step(&mut self.events);
            self.check_for_end();
        }
    }

    fn stage(&self) -> Arc<()> {
        self.stage.clone()
    }

    fn view(&self) -> View {
        let landed = self.jar.fruits().filter(|(fruit, _)| fruit.has_landed);
        let fruits = self.jar.fruits().map(|(fruit, body)| FruitView {
            id: fruit.id,
            kind: fruit.kind,
            x: body.position.x,
            y: body.position.y,
            radius: body.radius(),
            degrees: body.angle.to_degrees(),
        });
        View {
            jar: JarSize { width: WIDTH, height: HEIGHT },
            score: self.jar.score,
            held: self.held_view(),
            next: self.next,
            pile_top: landed.map(|(_, body)| body.position.y - body.radius()).fold(HEIGHT, f32::min),
            overflow_ticks: self.jar.overflow_ticks(),
            ticks_left: self.ends_at.map(|end| end - self.ticks),
            is_over: self.ending.is_some(),
            fruits: fruits.collect(),
        }
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn scores(&self) -> Vec<Score> {
        vec![self.jar.score]
    }

    fn ending(&self) -> Option<Ending> {
        self.ending.clone()
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.write(&(
            &self.dealer,
            self.held,
            self.next,
            self.input,
            self.wants_drop,
            self.ticks,
            self.ready_at,
        ));
        self.jar.hash_state(hasher);
    }
}
