//! Ball World: a playground for learning how collisions work.

mod edit;
mod file;
mod flaw;
mod layouts;
mod room;
mod scene;
mod table;
#[cfg(test)]
mod tests;
mod view;

use std::sync::{Arc, OnceLock};

use carom_core::{
    Bot, Ending, Frame, Game, GameInfo, Level, LevelError, LevelFormat, LevelReport, Mode, Presses, Rng,
    Score, Seat, Setup, SetupError, Skill, StateHasher, Watchable,
};
pub use carom_physics::Shape;
pub use edit::{Command, Grip, Input};
use layouts::Layout;
pub use room::Room;
pub use scene::{
    Color, Effect, EffectKind, Laws, MAX_EFFECTS, MAX_SPEED, PALETTE, RADII, STEEL, Scene, Thing,
};
use serde::{Deserialize, Serialize};
use table::Table;
pub use table::{Id, WALL};
pub use view::{BallView, BlockView, Event, StringView, View};
use view::{Report, is_at_limit};

const fn mode(
    id: &'static str,
    title: &'static str,
    blurb: &'static str,
    defaults: &'static [(&'static str, &'static str)],
) -> Mode {
    Mode { scored: false, recorded: false, defaults, ..Mode::solo(id, title, blurb) }
}

const LAYOUTS: [Layout; 5] = [Layout::Sandbox, Layout::Gas, Layout::Pile, Layout::Cradle, Layout::Galton];
#[rustfmt::skip]
const MODES: [Mode; LAYOUTS.len()] = [
    mode("sandbox", "Sandbox", "Ten balls to start with, and the rest is up to you.", &[]),
    mode("gas", "Gas", "Elastic balls that mix for ever, and never lose energy.",
        &[("count", "1000"), ("min_radius", "2"), ("max_radius", "4"), ("speed", "70")]),
    mode("pile", "Pile", "A tower of balls slumps into a heap, and falls asleep.",
        &[("count", "1000"), ("min_radius", "3"), ("max_radius", "5"), ("speed", "0"), ("gravity", "250"),
          ("bounce", "0.2"), ("friction", "0.3")]),
    mode("cradle", "Cradle", "Newton's cradle: what goes in at one end comes out at the other.",
        &[("count", "5"), ("min_radius", "18"), ("max_radius", "18"), ("speed", "0"), ("gravity", "900")]),
    mode("galton", "Galton", "Balls rattle down through pegs, and chance builds a bell curve.",
        &[("count", "700"), ("min_radius", "2.3"), ("max_radius", "2.6"), ("speed", "0"), ("gravity", "250"),
          ("bounce", "0.3")]),
];

carom_core::settings! {
    pub struct Settings {
        /// Balls at the start. The world grows to fit them.
        count: u32 = integer(10, 0..=100_000, ""),
        /// Stop after this many steps. 0 is endless.
        steps: u32 = integer(0, 0..=1_000_000, ""),
        /// The least width of the world.
        width: u32 = integer(400, 100..=10_000, "px"),
        /// The least height of the world.
        height: u32 = integer(300, 100..=10_000, "px"),
        /// The smallest ball.
        min_radius: f32 = number(10.0, 1.0..=100.0, "px"),
        /// The largest ball.
        max_radius: f32 = number(50.0, 1.0..=100.0, "px"),
        /// The mean speed of the balls at the start.
        speed: f32 = number(90.0, 0.0..=1000.0, "px/s"),
        /// Pull towards the floor.
        gravity: f32 = number(0.0, 0.0..=2000.0, "px/s²"),
        /// The share of its speed that a bounce gives back.
        bounce: f32 = number(1.0, 0.0..=1.0, ""),
        /// How much things grip each other.
        friction: f32 = number(0.0, 0.0..=1.0, ""),
        /// Whether the edges bounce.
        walls: bool = switch(true),
        /// Whether things bounce off each other.
        collisions: bool = switch(true),
    }
}

/// What Reset returns to, and what is kept on exit.
struct Start {
    scene: Scene,
    /// Its file, written at most once, since progress is asked for often.
    text: OnceLock<String>,
}

impl Start {
    fn of(scene: Scene) -> Arc<Self> {
        Arc::new(Self { scene, text: OnceLock::new() })
    }
}

#[derive(Serialize, Deserialize)]
struct Progress {
    /// A digest of the settings. Under other settings the scene is not wanted.
    settings: String,
    /// A string, as the scene is, so that merging with another copy's progress takes ours whole.
    limit: String,
    scene: String,
}

#[derive(Clone)]
pub struct Balls {
    layout: Layout,
    settings: Settings,
    rng: Rng,
    start: Arc<Start>,
    history: edit::History,
    /// A demonstration is not kept until it is changed, so that it opens fresh.
    is_worth_keeping: bool,
    table: Table,
    steps: u32,
    limit: u32,
    collisions: u64,
    is_running: bool,
    is_over: bool,
    /// Whether the things of a new table have been reported as added.
    is_announced: bool,
    held: Option<Id>,
    commands: Presses,
    report: Report,
    /// Replaced when everything jumps, so that no picture blends across the jump.
    stage: Arc<()>,
}

impl Settings {
    fn digest(&self) -> String {
        let mut hasher = StateHasher::default();
        hasher.write(self);
        hasher.finish().to_string()
    }
}

impl Balls {
    fn step(&mut self) {
        if is_at_limit(self.steps, self.limit) {
            return;
        }
        self.collisions += u64::from(self.table.step(&mut self.report));
        self.steps = self.steps.saturating_add(1);
        if is_at_limit(self.steps, self.limit) {
            self.report.events.push(Event::LimitReached);
        }
    }

    fn reset(&mut self) {
        self.table = Table::new(&self.start.scene);
        (self.steps, self.collisions, self.held, self.is_announced) = (0, 0, None, false);
        self.stage = Arc::new(());
        self.report.tell(|| Event::Reset);
    }

    fn start_over(&mut self) {
        if let Ok(scene) = self.layout.scene(&self.settings, &mut self.rng) {
            self.start = Start::of(scene);
            self.reset();
        }
    }

    fn arrangement(&self) -> Vec<Thing> {
        let at_rest =
            |thing: Thing| if thing.fixed { Thing { velocity: glam::Vec2::ZERO, ..thing } } else { thing };
        self.table.things().map(|(_, thing)| at_rest(thing)).collect()
    }

    fn keep_arrangement(&mut self) {
        self.keep(self.arrangement());
    }

    fn scene_of(&self, things: Vec<Thing>) -> Scene {
        Scene { size: self.table.size, laws: self.table.laws().clone(), things }
    }

    fn keep(&mut self, things: Vec<Thing>) {
        self.start = Start::of(self.scene_of(things));
        self.is_worth_keeping = true;
    }

    fn announce(&mut self) {
        if !std::mem::replace(&mut self.is_announced, true) {
            self.table.things().for_each(|(id, _)| self.report.tell(|| Event::Added { id }));
        }
    }
}

impl Watchable for Balls {
    type Stage = ();
    type View = View;
    type Event = Event;

    const STEPS_PER_UNIT: u32 = 20;
    /// Energies have no useful bound, so `flaw` checks the other floats itself.
    const LARGEST_FLOAT: f32 = f32::INFINITY;

    fn flaw(frame: &Frame<Self>) -> Option<&'static str> {
        flaw::find(frame)
    }
}

impl Game for Balls {
    const INFO: &'static GameInfo = &GameInfo {
        id: "balls",
        title: "Ball World",
        blurb: "A playground for up to 100,000 balls",
        rules: 1,
        modes: &MODES,
        level_format: Some(LevelFormat { noun: "scene", extensions: &["toml"] }),
    };

    type Settings = Settings;
    type Input = Input;
    type Bot = Onlooker;

    fn new(setup: &Setup, settings: Settings) -> Result<Self, SetupError> {
        let layout = LAYOUTS[MODES.iter().position(|mode| mode.id == setup.mode).unwrap_or(0)];
        let is_wanted = |kept: &Progress| setup.level.is_none() && kept.settings == settings.digest();
        let kept = setup.progress::<Option<Progress>>()?.filter(is_wanted);
        let mut rng = Rng::new(setup.seed);
        let scene = match (&kept, &setup.level) {
            (Some(kept), _) => Scene::read(&Level::new("the kept scene", &kept.scene))?,
            (None, Some(level)) => Scene::read(level)?,
            (None, None) => layout.scene(&settings, &mut rng).map_err(SetupError::Invalid)?,
        };
        Ok(Self {
            layout,
            rng,
            table: Table::new(&scene),
            start: Start::of(scene),
            history: edit::History::default(),
            is_worth_keeping: kept.is_some() || setup.level.is_some() || layout == Layout::Sandbox,
            steps: 0,
            limit: kept.and_then(|kept| kept.limit.parse().ok()).unwrap_or(settings.steps),
            collisions: 0,
            is_running: true,
            is_over: false,
            is_announced: false,
            held: None,
            commands: Presses::default(),
            report: Report::default(),
            stage: Arc::new(()),
            settings,
        })
    }

    fn tick(&mut self, inputs: &[Input]) {
        self.report.events.clear();
        if self.is_over {
            return;
        }
        let input = &inputs[0];
        self.announce();
        let (stage, steps) = (self.stage.clone(), self.steps);
        if self.commands.catch_up(input.commands) {
            self.carry_out(&input.command);
        }
        self.is_running = !input.stopped && !is_at_limit(self.steps, self.limit);
        self.hold(input.grip, self.is_running);
        // A reset's tick shows step 0, and no tick takes two steps.
        if self.is_running && Arc::ptr_eq(&stage, &self.stage) && self.steps == steps {
            self.step();
        }
        self.report.close();
        self.is_over = !input.attended && is_at_limit(self.steps, self.limit);
    }

    fn stage(&self) -> Arc<()> {
        self.stage.clone()
    }

    fn view(&self) -> View {
        View::of(self)
    }

    fn events(&self) -> &[Event] {
        &self.report.events
    }

    /// The collisions so far.
    fn scores(&self) -> Vec<Score> {
        vec![self.collisions as Score]
    }

    fn ending(&self) -> Option<Ending> {
        self.is_over.then_some(Ending::Finished)
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.write(&(&self.rng, self.steps, self.limit, self.collisions, self.held, self.commands));
        self.table.hash_state(hasher);
    }

    fn progress(&self) -> Option<serde_json::Value> {
        (self.is_worth_keeping || self.limit != self.settings.steps).then(|| {
            let scene = self.start.text.get_or_init(|| self.start.scene.to_string()).clone();
            serde_json::json!(Progress {
                settings: self.settings.digest(),
                limit: self.limit.to_string(),
                scene
            })
        })
    }

    fn check_level(level: &Level) -> Result<LevelReport, LevelError> {
        let scene = Scene::read(level)?;
        let (width, height, effects) = (scene.size.x, scene.size.y, scene.laws.effects.len());
        let facts = [
            ("width", width),
            ("height", height),
            ("things", scene.things.len() as f32),
            ("effects", effects as f32),
        ];
        let facts = facts.into_iter().map(|(name, count)| (name.to_owned(), (count as u32).into())).collect();
        Ok(LevelReport { warnings: Vec::new(), facts })
    }
}

/// There is nothing to win, so a bot only watches. `carom sim` thus shows the physics alone.
pub struct Onlooker;

impl Bot<Balls> for Onlooker {
    fn new(_: Skill, _: Seat, _: Rng) -> Self {
        Self
    }

    fn input(&mut self, _: &Balls) -> Input {
        Input::default()
    }
}
