//! The order of a tick, and the course of a game: serves, lives, levels and the race's clock.

use std::sync::Arc;

use carom_core::Ending;

use super::field::Grid;
use super::tuning::*;
use super::{Ball, Breakout, Event, Input, Phase, Stage};

impl Breakout {
    pub(super) fn step(&mut self, input: Input) {
        let launch = self.last_input.launch.catch_up(input.launch);
        let recall = self.last_input.recall.catch_up(input.recall);
        let skip = self.last_input.skip.catch_up(input.skip);
        self.phase_ticks += 1;
        self.move_paddle(input.position.x());
        match self.phase {
            Phase::Serving => {
                self.sway_serve();
                self.move_balls();
            }
            Phase::Playing => {
                if recall {
                    self.recall();
                }
                self.work_gun(launch || input.trigger);
                self.play();
            }
            Phase::Missed if self.phase_ticks >= MISSED_PAUSE => self.after_miss(),
            Phase::Cleared if self.phase_ticks >= CLEARED_PAUSE => self.after_level(),
            Phase::Missed | Phase::Cleared => {}
        }
        if launch {
            self.launch();
        }
        self.run_timers();
        self.judge(skip);
        self.run_clock();
    }

    fn play(&mut self) {
        self.speed = FULL_SPEED.min(self.speed + ACCELERATION);
        self.since_broken += 1;
        self.effects.run_down();
        self.move_balls();
        self.move_shots();
        self.move_drops();
    }

    /// A level that is cleared in the tick in which the last ball falls costs no life.
    fn judge(&mut self, skip: bool) {
        if self.phase == Phase::Cleared || self.ending.is_some() {
            return;
        }
        if self.grid.left() == 0 || (skip && self.can_skip()) {
            self.events.push(Event::Cleared { skipped: self.grid.left() > 0 });
            self.timers.clear();
            self.pause_for(Phase::Cleared);
        } else if self.phase == Phase::Playing && self.balls.is_empty() {
            self.events.push(Event::Missed);
            self.lives -= u8::from(self.ticks_left.is_none());
            self.pause_for(Phase::Missed);
        }
    }

    fn run_clock(&mut self) {
        if let Some(ticks) = &mut self.ticks_left {
            *ticks -= 1;
            self.ending = (*ticks == 0).then_some(Ending::Finished);
        }
    }

    pub(super) fn can_recall(&self) -> bool {
        self.balls.iter().any(Ball::can_be_recalled)
    }

    pub(super) fn can_skip(&self) -> bool {
        let is_nearly_clear = self.grid.left() * 100 <= self.bricks_at_start * SKIP_PERCENT_LEFT;
        matches!(self.phase, Phase::Serving | Phase::Playing)
            && (is_nearly_clear || self.since_broken >= SKIP_AFTER)
    }

    pub(super) fn enter(&mut self, phase: Phase) {
        (self.phase, self.phase_ticks) = (phase, 0);
    }

    fn pause_for(&mut self, phase: Phase) {
        self.balls.clear();
        self.drops.clear();
        self.shots.clear();
        self.effects.end_all();
        self.enter(phase);
    }

    fn after_miss(&mut self) {
        if self.lives == 0 { self.ending = Some(Ending::Lost) } else { self.serve() }
    }

    /// A race starts its set again, so that nobody runs out of bricks.
    fn after_level(&mut self) {
        if self.level + 1 == self.set.len() && self.ticks_left.is_none() {
            self.ending = Some(Ending::WonBy(vec![0]));
        } else {
            self.start_level((self.level + 1) % self.set.len());
        }
    }

    pub(super) fn start_level(&mut self, level: u32) {
        let layout = &self.set.levels[level as usize];
        let (name, author) = (layout.name.clone(), layout.author.clone());
        self.stage = Arc::new(Stage { name, author, levels: self.set.len() });
        self.grid = Grid::new(&layout.bricks);
        self.level = level;
        self.reached = self.reached.max(level + 1);
        self.bricks_at_start = self.grid.left();
        self.since_broken = 0;
        self.serve();
    }

    fn serve(&mut self) {
        self.speed = FASTEST_START.min(START_SPEED + SPEED_PER_LEVEL * self.level as f32);
        self.paddle.width = PADDLE_WIDTH;
        self.paddle.x = self.paddle.within_field(self.paddle.x);
        self.add_ball_on_paddle(SWAY);
        self.enter(Phase::Serving);
    }
}
