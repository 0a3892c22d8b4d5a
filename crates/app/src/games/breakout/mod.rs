//! Breakout: gems and metal, under the evening sky of another planet.

mod banners;
mod bonuses;
mod bricks;
mod controls;
mod effects;
mod help;
mod hud;
mod layout;
mod pieces;
mod scenery;
mod sounds;

use carom_core::{Ending, Frame, Setup};
use carom_games::breakout::field::{MIDDLE, paddle_within_field};
use carom_games::breakout::{Bonus, Breakout, Progress};
use effects::Effects;
use egui::{Color32, Ui};
use layout::Layout;
use pieces::Pieces;
use scenery::Sky;

use super::{Cabinet, Desk, Facade, Painter, Shot, Viewer};
use crate::audio::{Song, Speaker};
use crate::draw::{Canvas, ease_share, rgb};
use crate::ui;

const MOST_LEVELS_OFFERED: u32 = 999;

#[derive(Default)]
pub(super) struct BreakoutCabinet {
    /// That of the last picture, which says where an event's shards go.
    layout: Layout,
    controls: controls::Controls,
    effects: Effects,
    hud: hud::Hud,
    banners: banners::Banners,
    bricks_in_a_row: usize,
    eased: Option<Eased>,
}

/// What follows the view smoothly.
struct Eased {
    level: u32,
    seconds_in_level: f32,
    sky: Sky,
    darkness: f32,
    paddle_width: f32,
}

impl Eased {
    fn settled_on(shot: &Shot<Breakout>) -> Self {
        Self {
            level: shot.view.level,
            seconds_in_level: f32::INFINITY,
            sky: Sky::of(shot.view.level),
            darkness: f32::from(shot.view.effects.has(Bonus::Darkness)),
            paddle_width: shot.view.paddle.width,
        }
    }

    fn follow(&mut self, shot: &Shot<Breakout>) {
        let (goal, seconds) = (Self::settled_on(shot), shot.elapsed);
        let is_new_level = std::mem::replace(&mut self.level, goal.level) != goal.level;
        if is_new_level && !shot.viewer.reduced_motion {
            self.seconds_in_level = 0.0;
        }
        self.seconds_in_level += seconds;
        self.sky = self.sky.towards(goal.sky, (self.seconds_in_level / 1.5).min(1.0).powi(2));
        self.darkness += (goal.darkness - self.darkness).clamp(-2.5 * seconds, 2.5 * seconds);
        self.paddle_width += (goal.paddle_width - self.paddle_width) * ease_share(22.0, seconds);
    }
}

impl Painter for BreakoutCabinet {
    type Shown = Breakout;

    fn react(&mut self, frame: &Frame<Breakout>, _: &Viewer, speaker: &mut Speaker) {
        self.effects.react(frame, &self.layout);
        self.banners.react(frame);
        sounds::play(frame, &mut self.bricks_in_a_row, speaker);
    }

    fn paint(&mut self, screen: &Canvas, shot: &Shot<Breakout>) {
        self.layout = Layout::new(shot.area, shot.viewer.thumbnail);
        self.effects.pass(shot.elapsed);
        let eased = self.eased.get_or_insert_with(|| Eased::settled_on(shot));
        eased.follow(shot);
        // The player's own paddle is drawn where their hand is, without waiting for a tick.
        let hand = self.controls.hand.filter(|_| !shot.view.effects.has(Bonus::Frozen));
        let paddle_x = paddle_within_field(
            hand.unwrap_or_else(|| shot.between(|view| view.paddle.x)),
            shot.view.paddle.width,
        );

        let (layout, is_lively) = (&self.layout, !shot.viewer.reduced_motion);
        let still = screen.through(layout.camera);
        let (time, drift) = if is_lively { (shot.time, paddle_x - MIDDLE) } else { (0.0, 0.0) };
        eased.sky.paint(&still, layout, time, drift);
        if eased.darkness > 0.0 {
            still.rect(still.visible(), 0.0, Color32::BLACK.gamma_multiply(0.88 * eased.darkness));
        }
        let canvas = screen.through(shot.shaken(layout.camera, &mut self.effects.shake));
        eased.sky.paint_frame(&canvas, layout);
        let field = &canvas.clipped(layout.field());
        let Eased { sky: Sky { neon, .. }, darkness, paddle_width, seconds_in_level, .. } = *eased;
        let paddle = (paddle_x, paddle_width);
        let pieces = Pieces { canvas: field, layout, shot, neon, darkness, paddle, seconds_in_level };
        pieces.paint_bricks(&self.effects);
        self.effects.paint_debris(field, shot.elapsed, is_lively);
        pieces.paint_floor();
        pieces.paint_shots_and_drops();
        pieces.paint_paddle(&self.effects);
        pieces.paint_balls(&self.effects);
        if !shot.viewer.thumbnail {
            self.effects.paint_captions(field);
            if let Some(slider) = layout.slider.filter(|_| !shot.viewer.seats.is_empty()) {
                hud::paint_slider(&still, slider, paddle_x, neon);
            }
            self.hud.paint(&still, layout, shot);
            self.banners.paint(&still, layout, shot);
        }
    }

    fn music(frame: &Frame<Breakout>) -> Option<&'static Song<'static>> {
        Some(&sounds::MUSIC[Sky::index_of(frame.view.level) % sounds::MUSIC.len()])
    }
}

impl Cabinet for BreakoutCabinet {
    const FACADE: &'static Facade = &Facade {
        accent: rgb(0xff6fa8),
        actions: controls::ACTIONS,
        mouse_help: "The paddle follows the mouse. Click to launch, and hold to shoot. Catch pills, and dodge spikes.",
        touch_help: "The paddle follows your finger. Lift it to launch. Catch pills, and dodge spikes.",
        gamepad_help: "Move with the stick or the pad. The bottom button launches and shoots.",
        local_players: 1,
        preview_lead_seconds: 12,
    };

    fn control(&mut self, ui: &mut Ui, desk: &mut Desk<Breakout>) {
        self.controls.update(ui, desk);
        self.banners.launch_key = controls::first_key(desk, &controls::LAUNCH).unwrap_or("the mouse button");
    }

    /// Any level that has been reached can be started on.
    fn menu(ui: &mut Ui, setup: &mut Setup) {
        let Some(progress) = setup.progress::<Progress>().ok().filter(|progress| progress.reached > 1) else {
            return;
        };
        let names: Vec<_> =
            (1..=progress.reached.min(MOST_LEVELS_OFFERED)).map(|level| format!("Level {level}")).collect();
        let mut chosen = (progress.level.saturating_sub(1) as usize).min(names.len() - 1);
        if ui::row(ui, "Start on", |ui| ui::stepper(ui, "Start on", &mut chosen, &names)).changed() {
            setup.progress = Some(serde_json::json!(Progress { level: chosen as u32 + 1, ..progress }));
        }
    }

    fn guide(ui: &mut Ui) {
        help::legend(ui);
    }

    fn verdict(frame: &Frame<Breakout>, ending: Option<&Ending>, _: &Viewer) -> Option<String> {
        match ending {
            Some(Ending::WonBy(_)) => Some("Set complete!".to_owned()),
            Some(Ending::Lost) => Some(format!("Out on level {}", frame.view.level)),
            _ => None,
        }
    }
}
