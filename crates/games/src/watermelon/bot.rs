use carom_core::{Bot, Rng, Seat, Skill, Tick};

use super::search::Search;
use super::{HEIGHT, Input, RELOAD_TICKS, WIDTH, Watermelon};

/// How fast a bot moves the cloud, in pixels a tick.
const HAND_SPEED: f32 = 24.0;
/// Long enough to cross the jar.
const MOVING_TICKS: Tick = (WIDTH / HAND_SPEED) as Tick + 1;

/// How a bot that does not search plays.
struct Habits {
    thinking_ticks: Tick,
    /// How many places it looks at.
    glances: u32,
    /// In pixels, either way.
    unsteadiness: f32,
}

const EASY: Habits = Habits { thinking_ticks: 75, glances: 2, unsteadiness: 30.0 };
const NORMAL: Habits = Habits { thinking_ticks: 50, glances: 12, unsteadiness: 6.0 };

enum Turn {
    /// For a fruit that it has not thought about.
    Waiting,
    Pondering {
        until: Tick,
        habits: &'static Habits,
    },
    Searching(Box<Search>),
    Moving {
        to: f32,
        drop_at: Tick,
    },
}

pub struct WatermelonBot {
    skill: Skill,
    rng: Rng,
    turn: Turn,
    /// Names the fruit that the turn is about.
    fruit_ready_at: Tick,
}

impl Bot<Watermelon> for WatermelonBot {
    fn new(skill: Skill, _: Seat, rng: Rng) -> Self {
        Self { skill, rng, turn: Turn::Waiting, fruit_ready_at: 0 }
    }

    fn input(&mut self, game: &Watermelon) -> Input {
        if std::mem::replace(&mut self.fruit_ready_at, game.ready_at) != game.ready_at {
            self.turn = Turn::Waiting;
        }
        let mut input = game.input;
        match &mut self.turn {
            Turn::Waiting => self.turn = self.begin_turn(game),
            &mut Turn::Pondering { until, habits } if game.ticks >= until => {
                self.turn = Turn::Moving { to: self.glance(game, habits), drop_at: until + MOVING_TICKS };
            }
            Turn::Pondering { .. } => {}
            Turn::Searching(search) => {
                if let Some(to) = search.work() {
                    self.turn = Turn::Moving { to, drop_at: search.drop_at };
                }
            }
            &mut Turn::Moving { to, drop_at } => {
                input.aim_at(input.x() + (to - input.x()).clamp(-HAND_SPEED, HAND_SPEED));
                if game.ticks >= drop_at {
                    input.drops.press();
                }
            }
        }
        input
    }
}

impl WatermelonBot {
    fn begin_turn(&mut self, game: &Watermelon) -> Turn {
        let habits = match self.skill {
            Skill::Easy => &EASY,
            Skill::Normal => &NORMAL,
            Skill::Hard => {
                let wait = (Search::TICKS + MOVING_TICKS).max(RELOAD_TICKS);
                let search = Search::new(&game.jar, game.held, game.ticks, wait, &mut self.rng);
                return Turn::Searching(Box::new(search));
            }
        };
        Turn::Pondering { until: game.ticks + habits.thinking_ticks, habits }
    }

    /// Picks by what the fruit would land on: best its equal, then something a little larger.
    fn glance(&mut self, game: &Watermelon, habits: &Habits) -> f32 {
        let appeal = |x: f32| {
            let (y, under) = game.jar.landing(game.held, x);
            let fit = match under.map(|under| under as i32 - game.held as i32) {
                Some(0) => 3.0,
                Some(1) => 1.0,
                None => 0.5,
                Some(larger @ 2..) => -0.05 * larger as f32,
                Some(_) => -0.6,
            };
            fit + 1.5 * y / HEIGHT
        };
        let places = (0..habits.glances).map(|_| self.rng.between(0.0, WIDTH)).map(|x| (x, appeal(x)));
        let (best, _) = places.max_by(|a, b| a.1.total_cmp(&b.1)).expect("it looks somewhere");
        best + self.rng.between(-habits.unsteadiness, habits.unsteadiness)
    }
}
