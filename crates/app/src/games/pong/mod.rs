//! Pong, on a two-colour picture tube.

mod controls;
mod effects;
mod font;
mod hud;
mod layout;
mod options;
mod sounds;
mod tube;

use carom_core::{Ending, Frame};
use carom_games::pong::{BALL_RADIUS, PADDLE_WIDTH, Pong, Side};
use controls::Controls;
use effects::{Effects, is_mine};
use egui::{Pos2, Rect, Ui, Vec2, pos2, vec2};
use layout::Layout;
use tube::{BLACK, HOT, WHITE, phosphor};

use super::{Cabinet, Desk, Facade, Painter, Shot, Viewer};
use crate::audio::{Song, Speaker};
use crate::draw::{Canvas, GLOW, Sprite, light, rgb};

/// How long an arrow shows which way the level went.
const LEVEL_NEWS_SECONDS: f32 = 2.0;

#[derive(Default)]
pub(super) struct PongCabinet {
    /// That of the last picture, which says where an event's sparks go.
    layout: Layout,
    controls: Controls,
    effects: Effects,
    level: Option<u8>,
    /// The seconds left of the news, negative if the level fell.
    level_news: f32,
}

impl Painter for PongCabinet {
    type Shown = Pong;

    fn react(&mut self, frame: &Frame<Pong>, viewer: &Viewer, speaker: &mut Speaker) {
        self.controls.ticked();
        self.effects.react(frame, &self.layout, viewer, speaker);
        let level = frame.view.level;
        if let Some(before) = self.level.replace(level).filter(|&before| before != level) {
            self.level_news = if level > before { LEVEL_NEWS_SECONDS } else { -LEVEL_NEWS_SECONDS };
        }
    }

    fn paint(&mut self, screen: &Canvas, shot: &Shot<Pong>) {
        self.layout = Layout::new(shot.area, shot.viewer);
        self.effects.pass(shot.elapsed);
        self.level_news -= self.level_news.clamp(-shot.elapsed, shot.elapsed);
        let (layout, is_calm) = (self.layout, shot.viewer.reduced_motion);
        let canvas = screen.through(shot.shaken(layout.camera, &mut self.effects.shake));

        tube::paint_court(&canvas, &layout, if is_calm { [0.0; 2] } else { self.effects.breaches });
        hud::paint_scores(&canvas, &layout, shot, &self.effects);
        if !shot.viewer.thumbnail && !self.controls.shows_options {
            hud::paint_names(&canvas, &layout, shot);
        }
        if !shot.viewer.thumbnail {
            hud::paint_status(&canvas, &layout, shot.view, self.level_news);
        }
        for side in Side::BOTH.into_iter().filter(|_| self.controls.shows_info) {
            let lines = hud::readout(shot.view, side, self.controls.is_automatic(shot.view, side));
            hud::paint_readout(&canvas, &layout, side, lines);
        }
        tube::paint_scanlines(&canvas, &layout);
        self.paint_ball(&canvas.clipped(layout.court()), shot);
        Side::BOTH.into_iter().for_each(|side| self.paint_paddle(&canvas, shot, side));
        if !shot.viewer.thumbnail {
            hud::paint_winner(&canvas, &layout, shot);
        }
    }

    fn music(_: &Frame<Pong>) -> Option<&'static Song<'static>> {
        Some(&sounds::MUSIC)
    }
}

impl PongCabinet {
    fn paint_paddle(&self, canvas: &Canvas, shot: &Shot<Pong>, side: Side) {
        let view = shot.view;
        // The player's own paddle is drawn where their hand is, without waiting for a tick.
        let hand =
            self.controls.hands[usize::from(view.seat_of(side))].filter(|_| is_mine(side, view, shot.viewer));
        let y = hand.unwrap_or_else(|| shot.between(|view| view.paddles[side.index()].y));
        let recoil = self.effects.recoils[side.index()];
        let middle = pos2(side.paddle_x() + side.outward() * 0.5 * recoil * recoil, y);
        let block = |height| self.layout.rect(Rect::from_center_size(middle, vec2(PADDLE_WIDTH, height)));
        if view.overtime > 0.0 {
            canvas.rect(block(view.paddle_height() + 0.8), 0.0, HOT);
        }
        let color = phosphor(side).lerp_to_gamma(WHITE, 0.25 + 0.75 * recoil);
        tube::lit_block(
            canvas,
            block(view.paddle_height()),
            color,
            light(phosphor(side), 0.55 + 0.45 * recoil),
        );
        if !self.controls.is_automatic(view, side) {
            canvas.circle(self.layout.point(middle.x, middle.y), 0.32 * PADDLE_WIDTH, BLACK);
        }
    }

    fn paint_ball(&mut self, canvas: &Canvas, shot: &Shot<Pong>) {
        let from = if shot.view.serve.is_some() { shot.view } else { shot.before };
        let at = from.ball.lerp(shot.view.ball, shot.blend);
        let ball = self.layout.point(at.x, at.y);
        self.effects.paint(canvas, &self.layout, ball, shot.elapsed);
        if let Some(heading) = shot.view.serve {
            paint_serve(canvas, ball, self.layout.direction(heading.x, heading.y), shot.time);
        }
        canvas.sprite(
            GLOW,
            Vec2::splat(7.0),
            Sprite::at(ball).tinted(light(self.effects.ball_color(), 0.85)),
        );
        canvas.circle(ball, BALL_RADIUS, WHITE);
    }
}

/// Lights that run the way the serve will go.
fn paint_serve(canvas: &Canvas, ball: Pos2, heading: Vec2, time: f32) {
    for step in [1.0, 2.0, 3.0] {
        let brightness = 1.0 - (2.0 * time - step / 5.0).rem_euclid(1.0);
        canvas.circle(ball + heading * (0.6 + 1.5 * step), 0.26, light(WHITE, 0.15 + 0.7 * brightness));
    }
}

impl Cabinet for PongCabinet {
    const FACADE: &'static Facade = &Facade {
        accent: rgb(0x3df0ff),
        actions: controls::ACTIONS,
        mouse_help: "The paddle follows the mouse. Meet the ball near an end to angle it.",
        touch_help: "The paddle follows your finger. Meet the ball near an end to angle it.",
        gamepad_help: "Move with the stick or the pad. Two players take a gamepad or a stick each.",
        local_players: 2,
        preview_lead_seconds: 50,
    };

    fn control(&mut self, ui: &mut Ui, desk: &mut Desk<Pong>) {
        self.controls.update(ui, desk);
    }

    fn introduces_itself(frame: &Frame<Pong>) -> bool {
        frame.view.goal.is_none()
    }

    fn verdict(frame: &Frame<Pong>, _: Option<&Ending>, _: &Viewer) -> Option<String> {
        frame.view.goal.is_none().then(|| format!("Your level is {}", frame.view.level))
    }

    fn results(&mut self, ui: &mut Ui, frame: &Frame<Pong>) {
        if frame.view.goal.is_none() {
            hud::plot_levels(ui, &frame.stage, &frame.view);
        }
    }
}
