//! Turns, scoring and the passage from scene to scene.

use std::sync::Arc;

use carom_core::{
    Ending, Frame, Game, GameInfo, Level, LevelError, LevelReport, Presses, Rng, Score, Seat, Setup,
    SetupError, StateHasher, Tick, Watchable,
};
use serde::Serialize;

use super::bot::Gunlayer;
use super::course::Course;
use super::field::Field;
use super::shell::Shell;
use super::tally::Tally;
use super::tuning::{
    AFTERMATH, DUEL_FUSE, IDLE_TURNS, LEAST_GRAVITY, MOST_GRAVITY, MOST_WIND, SHELLS_PER_HIT, TICKS_PER_DOT,
    TRAILS_KEPT,
};
use super::view::{Dot, Event, GunnerView, Kind, Outcome, Phase, Prediction, Stage, Trail, View, dot};
use super::{Aim, INFO, Input, Order, Settings, scene_file, survey};

#[derive(Clone, Debug)]
pub struct Cannon {
    course: Course,
    stage: Arc<Stage>,
    pub(super) field: Field,
    pub(super) gunners: Vec<Gunner>,
    pub(super) turn: Seat,
    pub(super) phase: Phase,
    pub(super) tally: Tally,
    magazine: Option<Magazine>,
    /// Turns in a row that have run out.
    idle_turns: u32,
    trails: Vec<Arc<Trail>>,
    rng: Rng,
    events: Vec<Event>,
    ending: Option<Ending>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Gunner {
    pub(super) aim: Aim,
    pub(super) fire: Presses,
    pub(super) orders: Presses,
    score: Score,
}

/// The shells of an endless game.
#[derive(Clone, Copy, Debug, Serialize)]
struct Magazine {
    left: u32,
    size: u32,
}

impl Watchable for Cannon {
    type Stage = Stage;
    type View = View;
    type Event = Event;

    const STEPS_PER_UNIT: u32 = 256;

    fn flaw(frame: &Frame<Self>) -> Option<&'static str> {
        super::flaw::find(frame)
    }
}

impl Game for Cannon {
    const INFO: &'static GameInfo = &INFO;

    type Settings = Settings;
    type Input = Input;
    type Bot = Gunlayer;

    fn new(setup: &Setup, settings: Settings) -> Result<Self, SetupError> {
        let mut rng = Rng::new(setup.seed);
        let course = Course::new(setup, &settings)?;
        let stage = Arc::new(course.stage(&mut rng));
        let is_limited = course.kind == Kind::Endless && settings.shells > 0;
        Ok(Self {
            field: Field::new(stage.scene.clone(), rng.fork()),
            gunners: vec![Gunner::default(); setup.seats.into()],
            turn: rng.below(setup.seats.into()) as Seat,
            phase: Phase::Aiming { ticks_left: turn_ticks(course.kind) },
            tally: Tally::default(),
            magazine: is_limited.then_some(Magazine { left: settings.shells, size: settings.shells }),
            idle_turns: 0,
            trails: Vec::new(),
            events: Vec::new(),
            ending: None,
            course,
            stage,
            rng,
        })
    }

    fn tick(&mut self, inputs: &[Input]) {
        self.events.clear();
        if self.ending.is_some() {
            return;
        }
        let wants_to_fire = self.read(inputs);
        self.count_down(wants_to_fire);
        let ended = self.field.tick(&mut |event| self.events.push(event));
        self.extend_trail(ended.map(|(_, shell)| shell));
        if let Some((outcome, shell)) = ended {
            self.end_shot(outcome, &shell);
        }
    }

    fn stage(&self) -> Arc<Stage> {
        self.stage.clone()
    }

    fn view(&self) -> View {
        let is_predicted = self.course.kind == Kind::Practice && matches!(self.phase, Phase::Aiming { .. });
        View {
            level: self.course.index as u32 + 1,
            shots: self.tally.shots,
            hits: self.tally.hits,
            scene_shots: self.tally.scene_shots,
            shells_left: self.magazine.map(|magazine| magazine.left),
            clock: self.field.clock,
            wind: self.field.wind_now(),
            steady_wind: self.field.wind.steady,
            gravity: self.field.gravity,
            phase: self.phase,
            turn: self.turn,
            gunners: self
                .gunners
                .iter()
                .map(|&Gunner { aim, score, .. }| GunnerView { aim, score })
                .collect(),
            shell: self.field.shell.map(|shell| shell.ball.position),
            trails: self.trails.clone(),
            prediction: is_predicted.then(|| self.predict()),
        }
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn is_decisive(event: &Event) -> bool {
        matches!(
            event,
            Event::Scored { .. } | Event::ShotEnded { outcome: Outcome::Rival | Outcome::OwnCannon, .. }
        )
    }

    fn keep_certain(predicted: &mut View, certain: &View) {
        predicted.hits = certain.hits;
        for (predicted, certain) in predicted.gunners.iter_mut().zip(&certain.gunners) {
            predicted.score = certain.score;
        }
        if matches!((predicted.phase, certain.phase), (Phase::Aftermath { .. }, Phase::Flying)) {
            predicted.phase = Phase::Flying;
        }
    }

    fn scores(&self) -> Vec<Score> {
        self.gunners.iter().map(|gunner| gunner.score).collect()
    }

    fn ending(&self) -> Option<Ending> {
        self.ending.clone()
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        self.course.hash_state(hasher);
        hasher.write(&(&self.field, &self.gunners, self.turn, self.phase, &self.tally));
        hasher.write(&(self.magazine, self.idle_turns, &self.rng, &self.ending));
    }

    fn progress(&self) -> Option<serde_json::Value> {
        (self.course.kind == Kind::Campaign).then(|| serde_json::json!(self.course.progress))
    }

    fn check_level(level: &Level) -> Result<LevelReport, LevelError> {
        scene_file::read(level).map(survey::report)
    }
}

fn turn_ticks(kind: Kind) -> Option<Tick> {
    match kind {
        Kind::Duel { turn_ticks, .. } => Some(turn_ticks),
        _ => None,
    }
}

impl Cannon {
    pub(super) fn is_duel(&self) -> bool {
        matches!(self.course.kind, Kind::Duel { .. })
    }

    /// Takes in every seat's input, and says whether the seat whose turn it is pressed Fire.
    /// A press at any other time is dropped, so that it cannot go off later.
    fn read(&mut self, inputs: &[Input]) -> bool {
        let mut wants_to_fire = false;
        for (seat, input) in (0..self.gunners.len()).zip(inputs) {
            let has_turn = seat == usize::from(self.turn);
            let gunner = &mut self.gunners[seat];
            if !(has_turn && matches!(self.phase, Phase::Fuse { .. })) {
                gunner.aim = input.aim.nudged(0.0, 0.0);
            }
            wants_to_fire |= gunner.fire.catch_up(input.fire) && has_turn;
            if gunner.orders.catch_up(input.orders) {
                self.obey(input.order);
            }
        }
        wants_to_fire
    }

    fn obey(&mut self, order: Order) {
        let is_doomed = matches!(self.phase, Phase::Aftermath { outcome, .. } if !outcome.is_hit());
        if self.is_duel() || is_doomed {
            return;
        }
        match order {
            Order::Reset => self.reset(),
            Order::Scene(index) => {
                if self.course.pick(index.into()) {
                    self.abandon_shot();
                    self.open_scene();
                }
            }
            Order::Weather { wind, gravity } if self.course.kind == Kind::Practice => {
                self.field.wind.steady = wind.clamp(-MOST_WIND, MOST_WIND).into();
                self.field.gravity = gravity.clamp(LEAST_GRAVITY, MOST_GRAVITY).into();
            }
            Order::Weather { .. } => {}
        }
    }

    fn reset(&mut self) {
        self.tally = Tally::default();
        self.gunners[0].score = 0;
        if self.course.kind == Kind::Endless {
            self.course.index = 0;
        }
        if let Some(magazine) = &mut self.magazine {
            magazine.left = magazine.size;
        }
        self.open_scene();
    }

    fn abandon_shot(&mut self) {
        if self.field.shell.is_some() {
            self.tally.count_miss(self.scene_number());
        }
    }

    fn scene_number(&self) -> u32 {
        self.course.index as u32
    }

    fn count_down(&mut self, wants_to_fire: bool) {
        match &mut self.phase {
            Phase::Aiming { ticks_left: None } if wants_to_fire => self.fire(),
            Phase::Aiming { ticks_left: Some(_) } if wants_to_fire => {
                self.phase = Phase::Fuse { ticks_left: DUEL_FUSE };
                self.events.push(Event::FuseLit { seat: self.turn });
            }
            Phase::Aiming { ticks_left: Some(1) } => self.run_out_of_time(),
            Phase::Fuse { ticks_left: 1 } => self.fire(),
            &mut Phase::Aftermath { ticks_left: 1, outcome } => self.move_on(outcome),
            Phase::Aiming { ticks_left: Some(ticks_left) }
            | Phase::Fuse { ticks_left }
            | Phase::Aftermath { ticks_left, .. } => *ticks_left -= 1,
            Phase::Aiming { ticks_left: None } | Phase::Flying => {}
        }
    }

    fn fire(&mut self) {
        let (seat, aim) = (self.turn, self.gunners[usize::from(self.turn)].aim);
        self.field.fire(seat, aim);
        self.phase = Phase::Flying;
        self.idle_turns = 0;
        self.tally.count_shot();
        if let Some(magazine) = &mut self.magazine {
            magazine.left -= 1;
        }
        if self.trails.len() == TRAILS_KEPT * self.gunners.len() {
            self.trails.remove(0);
        }
        self.trails.push(Arc::new(Trail { id: self.tally.shots, seat, aim, dots: Vec::new() }));
        self.events.push(Event::Fired { seat, aim });
    }

    fn extend_trail(&mut self, ended: Option<Shell>) {
        let due = ended.or(self.field.shell.filter(|shell| shell.age.is_multiple_of(TICKS_PER_DOT)));
        if let (Some(shell), Some(trail)) = (due, self.trails.last_mut()) {
            Arc::make_mut(trail).dots.push(dot(shell.ball.position));
        }
    }

    fn end_shot(&mut self, outcome: Outcome, shell: &Shell) {
        let at = shell.ball.position;
        self.events.push(Event::ShotEnded { at, velocity: shell.ball.velocity, outcome });
        if outcome.is_hit() {
            self.score_hit();
        } else {
            self.tally.count_miss(self.scene_number());
        }
        let is_out_of_shells = self.magazine.is_some_and(|magazine| magazine.left == 0);
        if outcome.is_hit() || outcome == Outcome::OwnCannon || is_out_of_shells {
            self.phase = Phase::Aftermath { ticks_left: AFTERMATH, outcome };
        } else {
            self.pass_turn();
        }
    }

    fn score_hit(&mut self) {
        let prize = self.tally.count_hit(self.scene_number(), self.course.kind == Kind::Campaign);
        let stars = self.field.scene.stars_for(self.tally.scene_shots);
        let (points, stars) = if self.is_duel() { (1, 0) } else { (prize, stars) };
        self.course.award(stars);
        if let Some(magazine) = &mut self.magazine {
            magazine.left = (magazine.left + SHELLS_PER_HIT).min(magazine.size);
        }
        self.gunners[usize::from(self.turn)].score += points;
        let at = self.field.scene.goal(self.turn, self.field.clock);
        self.events.push(Event::Scored { seat: self.turn, at, points, stars });
    }

    fn run_out_of_time(&mut self) {
        self.events.push(Event::TurnRanOut);
        self.idle_turns += 1;
        if self.idle_turns == IDLE_TURNS {
            let [left, right] = [0, 1].map(|seat| self.gunners[seat].score);
            let leader = (left != right).then(|| Ending::WonBy(vec![Seat::from(right > left)]));
            self.ending = Some(leader.unwrap_or(Ending::Finished));
        } else {
            self.pass_turn();
        }
    }

    fn next_seat(&self) -> Seat {
        (self.turn + 1) % self.gunners.len() as Seat
    }

    fn pass_turn(&mut self) {
        self.turn = self.next_seat();
        self.phase = Phase::Aiming { ticks_left: turn_ticks(self.course.kind) };
        self.events.push(Event::TurnBegan { seat: self.turn });
    }

    /// Ends the pause after a shot: with the next scene, or with the end of the game.
    fn move_on(&mut self, outcome: Outcome) {
        let score = self.gunners[usize::from(self.turn)].score;
        let has_won_duel =
            matches!(self.course.kind, Kind::Duel { hits_to_win, .. } if score >= hits_to_win.into());
        self.ending = if !outcome.is_hit() {
            Some(if self.is_duel() { Ending::WonBy(vec![self.next_seat()]) } else { Ending::Lost })
        } else if has_won_duel || !self.course.advance() {
            Some(Ending::WonBy(vec![self.turn]))
        } else {
            return self.open_scene();
        };
        // The results show the stars that the last shot won.
        Arc::make_mut(&mut self.stage).cards = self.course.cards();
    }

    fn open_scene(&mut self) {
        self.stage = Arc::new(self.course.stage(&mut self.rng));
        self.field = Field::new(self.stage.scene.clone(), self.rng.fork());
        self.tally.scene_shots = 0;
        self.trails.clear();
        self.events.push(Event::SceneOpened);
        self.pass_turn();
    }

    fn predict(&self) -> Prediction {
        let mut dots: Vec<Dot> = Vec::new();
        let mut end = Dot::default();
        let flight = self.field.clone().traced_trial(0, self.gunners[0].aim, |shell| {
            end = dot(shell.ball.position);
            dots.extend(shell.age.is_multiple_of(TICKS_PER_DOT).then_some(end));
        });
        dots.push(end);
        Prediction { outcome: flight.outcome, dots }
    }
}
