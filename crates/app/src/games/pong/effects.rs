//! What events leave behind: sparks, a trail, a recoil, a flash.

use std::collections::VecDeque;

use carom_core::Frame;
use carom_games::pong::{BALL_RADIUS, CENTRE, Event, Pong, Side, View, WIDTH};
use egui::{Color32, Pos2, Vec2, vec2};

use super::tube::{WHITE, phosphor};
use super::{Layout, sounds};
use crate::audio::{Speaker, Style};
use crate::draw::{Burst, Canvas, ParticleShape, Particles, Shake, light};
use crate::games::Viewer;

const TRAIL_FRAMES: usize = 14;
/// A rally climbs this scale, in semitones, and stays on its top note.
const SCALE: [f32; 8] = [0.0, 3.0, 5.0, 7.0, 10.0, 12.0, 15.0, 17.0];
const SPARKS: Burst = Burst {
    shape: ParticleShape::Spark,
    speed: 12.0..46.0,
    size: 1.0..2.2,
    seconds: 0.2..0.5,
    drag: 5.0,
    ..Burst::PLAIN
};

#[derive(Default)]
pub(super) struct Effects {
    particles: Particles,
    /// Where the ball has been, newest first.
    trail: VecDeque<Vec2>,
    /// Who touched the ball last.
    striker: Option<Side>,
    /// For each side, from 1 at the event down to 0.
    pub(super) recoils: [f32; 2],
    pub(super) breaches: [f32; 2],
    pub(super) shake: Shake,
}

impl Effects {
    pub(super) fn react(
        &mut self,
        frame: &Frame<Pong>,
        layout: &Layout,
        viewer: &Viewer,
        speaker: &mut Speaker,
    ) {
        let view = &frame.view;
        let pan =
            if layout.is_upright() { 0.0 } else { 0.7 * (view.ball.x / CENTRE.x - 1.0).clamp(-1.0, 1.0) };
        let style = Style { pan, ..Style::default() };
        for event in &frame.events {
            match *event {
                Event::Served => speaker.play(sounds::SERVE),
                Event::Wall { at } => {
                    speaker.play_styled(sounds::WALL, style);
                    self.spray(
                        layout.point(at.x, at.y),
                        layout.direction(0.0, CENTRE.y - at.y),
                        5,
                        WHITE,
                        0.6,
                    );
                }
                Event::Returned { side, at } => {
                    let semitones = SCALE[(usize::from(view.rally) / 3).min(SCALE.len() - 1)];
                    speaker.play_styled(sounds::RETURN, Style { semitones, ..style });
                    self.spray(
                        layout.point(at.x, at.y),
                        layout.direction(-side.outward(), 0.0),
                        12,
                        phosphor(side),
                        1.0,
                    );
                    (self.striker, self.recoils[side.index()]) = (Some(side), 1.0);
                }
                Event::Point { scorer, y } => {
                    let is_loss = is_mine(scorer.other(), view, viewer) && !is_mine(scorer, view, viewer);
                    speaker.play(if is_loss { sounds::POINT_LOST } else { sounds::POINT_WON });
                    let goal = layout.point(WIDTH * scorer.other().index() as f32, y);
                    self.spray(goal, layout.direction(scorer.outward(), 0.0), 44, phosphor(scorer), 2.4);
                    let ring = Burst {
                        shape: ParticleShape::Ring,
                        size: 34.0..34.0,
                        color: phosphor(scorer),
                        ..Burst::PLAIN
                    };
                    self.particles.burst(goal, &ring);
                    self.shake.jolt(0.5);
                    (self.striker, self.breaches[scorer.other().index()]) = (None, 1.0);
                }
            }
        }
        self.trail.push_front(vec2(view.ball.x, view.ball.y));
        self.trail.truncate(if view.serve.is_some() { 0 } else { TRAIL_FRAMES });
    }

    fn spray(&mut self, from: Pos2, towards: Vec2, count: u32, color: Color32, force: f32) {
        let directions = towards.angle() - 1.3..towards.angle() + 1.3;
        let speed = SPARKS.speed.start * force..SPARKS.speed.end * force;
        self.particles.burst(from, &Burst { count, color, directions, speed, ..SPARKS });
    }

    pub(super) fn pass(&mut self, seconds: f32) {
        self.recoils = self.recoils.map(|recoil| (recoil - 5.0 * seconds).max(0.0));
        self.breaches = self.breaches.map(|breach| (breach - 1.4 * seconds).max(0.0));
    }

    pub(super) fn ball_color(&self) -> Color32 {
        self.striker.map_or(WHITE, phosphor)
    }

    /// The phosphor's afterglow behind a ball at `ball`, and the sparks.
    pub(super) fn paint(&mut self, canvas: &Canvas, layout: &Layout, ball: Pos2, seconds: f32) {
        // The newest position is that of the tick ahead.
        let past = self.trail.iter().skip(1).map(|at| layout.point(at.x, at.y));
        canvas.streak([ball].into_iter().chain(past), 2.0 * BALL_RADIUS, light(self.ball_color(), 0.6));
        self.particles.paint(canvas, seconds);
    }
}

/// Whether someone at this device moves the paddle of `side`.
pub(super) fn is_mine(side: Side, view: &View, viewer: &Viewer) -> bool {
    viewer.seats.contains(&view.seat_of(side)) && !view.paddles[side.index()].automatic
}
