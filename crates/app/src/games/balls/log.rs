use std::collections::VecDeque;

use carom_core::{Frame, TICK_SECONDS};
use carom_games::balls::{Balls, Event, Id, View, WALL};

use crate::draw::grouped;

const LINES_KEPT: usize = 2000;
/// At the debug level, the moves of this many things are listed for each step.
const MOST_MOVES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    Edit,
    Collision,
    Move,
    Time,
}

pub(super) struct Line {
    pub(super) step: u32,
    pub(super) topic: Topic,
    pub(super) text: String,
}

/// What has happened, in words.
#[derive(Default)]
pub(super) struct Log {
    pub(super) lines: VecDeque<Line>,
    pub(super) is_debug: bool,
    /// On the wall clock, while the world has been running.
    pub(super) seconds_elapsed: f64,
    steps: u32,
    was_running: bool,
}

impl Log {
    pub(super) fn react(&mut self, frame: &Frame<Balls>) {
        let view = &frame.view;
        if std::mem::replace(&mut self.steps, view.steps) < view.steps && self.is_debug {
            self.note_moves(view);
        }
        for event in &frame.events {
            if *event == Event::Reset {
                self.seconds_elapsed = 0.0;
            }
            let (topic, text) = describe(event, view);
            self.push(topic, text);
        }
        if std::mem::replace(&mut self.was_running, view.running) && !view.running {
            let simulated = view.steps as f32 * TICK_SECONDS;
            self.push(
                Topic::Time,
                format!("Stopped: {simulated:.2} s simulated, {:.2} s elapsed", self.seconds_elapsed),
            );
        }
    }

    pub(super) fn text(&self) -> String {
        self.lines.iter().map(|line| format!("{}\t{}\n", line.step, line.text)).collect()
    }

    fn note_moves(&mut self, view: &View) {
        let mut moving = view.things().filter(|(_, thing)| thing.velocity != glam::Vec2::ZERO);
        for (id, thing) in moving.by_ref().take(MOST_MOVES) {
            self.push(
                Topic::Move,
                format!("{} {id} moved to ({:.1}, {:.1})", thing.noun(), thing.position.x, thing.position.y),
            );
        }
        if let more @ 1.. = moving.count() {
            self.push(Topic::Move, format!("and {} more moved", grouped(more as i64)));
        }
    }

    fn push(&mut self, topic: Topic, text: String) {
        if self.lines.len() == LINES_KEPT {
            self.lines.pop_front();
        }
        self.lines.push_back(Line { step: self.steps, topic, text });
    }
}

fn describe(event: &Event, view: &View) -> (Topic, String) {
    let name = |id: Id| match view.thing(id) {
        _ if id == WALL => "the wall".to_owned(),
        thing => format!("{} {id}", thing.map_or("thing", |thing| thing.noun())),
    };
    match *event {
        Event::Added { id } => {
            let at =
                view.thing(id).map(|thing| format!(" at ({:.0}, {:.0})", thing.position.x, thing.position.y));
            (Topic::Edit, format!("Added {}{}", name(id), at.unwrap_or_default()))
        }
        Event::Removed { id, .. } => (Topic::Edit, format!("Removed {}", name(id))),
        Event::Lost { id } => (Topic::Edit, format!("Lost {} beyond the edge", name(id))),
        Event::NoRoom => (Topic::Edit, "There is no room".to_owned()),
        Event::Hit { a, b, speed, .. } => {
            (Topic::Collision, format!("{} hit {} at {speed:.0} px/s", name(b), name(a)))
        }
        Event::More { count } => (Topic::Move, format!("and {} more", grouped(count.into()))),
        Event::Reset => (Topic::Time, "Reset".to_owned()),
        Event::LimitReached => {
            (Topic::Time, format!("Reached the limit of {} steps", grouped(view.limit.into())))
        }
    }
}
