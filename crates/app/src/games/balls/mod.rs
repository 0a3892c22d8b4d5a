//! Ball World, as marbles on a blueprint.

mod board;
mod controls;
mod effects;
mod hand;
mod hud;
mod layout;
mod log;
mod orders;
mod overlays;
mod panel;
mod sounds;
mod things;
mod toolbar;

use std::time::Duration;

use carom_core::Frame;
use carom_games::balls::{Balls, Event, PALETTE, View};
use egui::{Color32, Pos2, Rect, Ui, Vec2};
use layout::{Layout, Lens, Outlook};
use overlays::Overlays;
use things::Moment;

use super::{Cabinet, Desk, Facade, Painter, Shot, Viewer};
use crate::audio::{Song, Speaker};
use crate::draw::{Canvas, ease_share, rgb};
use crate::input::Device;
use crate::storage::Store;

const OVERLAYS_KEY: &str = "choices/balls-overlays.json";
/// How fast the world glides aside for the panel, a second.
const GLIDE_RATE: f32 = 16.0;

#[derive(Default)]
pub(super) struct BallsCabinet {
    outlook: Outlook,
    /// What the world was last fitted into.
    stage: Option<Rect>,
    overlays: Overlays,
    /// What is stored of them. There are none until someone is at the controls.
    stored_overlays: Option<Overlays>,
    marbles: things::Marbles,
    effects: effects::Effects,
    hud: hud::Hud,
    log: log::Log,
    /// How far the wind has blown, in points.
    drift: Vec2,
    step_seconds: f32,

    hand: hand::Hand,
    cursor: controls::Cursor,
    is_pinching: bool,
    was_in_panel: bool,
    panel: panel::Panel,
    orders: orders::Orders,
    is_stopped: bool,
    time_scale: panel::TimeScale,
    idle_seconds: f32,
}

impl BallsCabinet {
    fn is_played(&self) -> bool {
        self.stored_overlays.is_some()
    }

    fn stage(&self) -> Rect {
        self.stage.unwrap_or(Rect::from_min_size(Pos2::ZERO, Vec2::ONE))
    }

    fn lens(&self, view: &View) -> Lens {
        self.outlook.lens(view.size(), self.stage())
    }

    fn layout(&self, area: Rect) -> Layout {
        Layout::played(area, self.panel.is_open, self.overlays.energy || self.overlays.step_time)
    }

    fn lay_out(&mut self, shot: &Shot<Balls>) -> Layout {
        let layout = match self.is_played() {
            true => self.layout(shot.area),
            false => Layout::watched(shot.area, shot.viewer.thumbnail),
        };
        let glides = self.is_played() && !shot.viewer.reduced_motion && shot.elapsed > 0.0;
        let from = self.stage.filter(|_| glides).unwrap_or(layout.stage);
        self.stage = Some(from.lerp_towards(&layout.stage, ease_share(GLIDE_RATE, shot.elapsed)));
        layout
    }

    fn store_overlays(&mut self, store: &mut Store) {
        match self.stored_overlays {
            None => self.overlays = store.load(OVERLAYS_KEY).unwrap_or_default(),
            Some(stored) if stored != self.overlays => store.save(OVERLAYS_KEY, &self.overlays),
            Some(_) => {}
        }
        self.stored_overlays = Some(self.overlays);
    }

    fn paint_cursor(&self, canvas: &Canvas, device: Device) {
        let Some(center) =
            self.cursor.position.filter(|_| matches!(device, Device::Keyboard | Device::Gamepad))
        else {
            return;
        };
        let radius = if self.hand.is_busy() { 6.0 } else { 10.0 };
        canvas.ring(center, radius - 1.0, 5.0, board::DEEP.gamma_multiply(0.6));
        canvas.ring(center, radius, 2.5, Color32::WHITE);
        canvas.circle(center, 2.0, Color32::WHITE);
    }
}

impl Painter for BallsCabinet {
    type Shown = Balls;

    fn react(&mut self, frame: &Frame<Balls>, _: &Viewer, speaker: &mut Speaker) {
        self.effects.react(frame, speaker);
        if !self.is_played() {
            return;
        }
        self.log.react(frame);
        self.hud.note_step(&frame.view, self.step_seconds);
        for event in &frame.events {
            match event {
                Event::NoRoom => self.hud.tell("There is no room for that"),
                Event::LimitReached => self.hud.tell("That was the last step"),
                Event::Reset => self.hand.selected = None,
                _ => {}
            }
        }
    }

    fn paint(&mut self, canvas: &Canvas, shot: &Shot<Balls>) {
        let (layout, view, viewer) = (self.lay_out(shot), shot.view, shot.viewer);
        let lens = self.lens(view);
        let moment = Moment { before: shot.before, view, blend: if view.running { shot.blend } else { 1.0 } };

        board::paint(canvas, lens, view, !viewer.thumbnail);
        if view.running && !viewer.reduced_motion {
            self.drift += lens.stretch(view.air) * shot.elapsed * self.time_scale.get();
        }
        board::paint_wind(canvas, lens, view, self.drift);
        if self.overlays.trails {
            self.effects.paint_trails(canvas, lens, view);
        }
        self.marbles.paint_all(canvas, lens, &moment);
        board::paint_walls(canvas, lens, view);
        if !viewer.reduced_motion {
            self.effects.paint_ripples(canvas, lens, view, shot.elapsed);
        }
        if !self.overlays.paint(canvas, lens, &moment) {
            self.hud.tell("Zoom in to see the overlays");
        } else if self.overlays.contacts {
            self.effects.paint_knocks(canvas, lens);
        }
        if !viewer.thumbnail {
            self.hand.paint(canvas, lens, &moment, &mut self.marbles);
            self.hud.paint(canvas, &layout, view, &self.overlays, shot.elapsed);
            self.paint_cursor(canvas, viewer.device);
        }
    }

    fn music(_: &Frame<Balls>) -> Option<&'static Song<'static>> {
        Some(&sounds::MUSIC)
    }
}

impl Cabinet for BallsCabinet {
    const FACADE: &'static Facade = &Facade {
        accent: rgb(PALETTE[3]),
        actions: controls::ACTIONS,
        mouse_help: "Drag a ball and let go to fling it. The toolbar adds and erases things. Drag the paper to pan, and scroll to zoom.",
        touch_help: "Drag a ball and let go to fling it. The toolbar adds and erases things. Pinch to zoom.",
        gamepad_help: "Point with the stick and hold the bottom button to drag. The bumpers change tool, and the top button opens the panel.",
        local_players: 1,
        preview_lead_seconds: 1,
    };
    const HAS_ONE_PROGRESS_A_MODE: bool = true;

    fn control(&mut self, ui: &mut Ui, desk: &mut Desk<Balls>) {
        if !self.is_played() {
            self.panel.is_open = Layout::suits_panel(desk.area);
        }
        self.store_overlays(&mut desk.shell.store);
        if desk.frame.view.running {
            self.log.seconds_elapsed += f64::from(desk.elapsed);
        }
        self.operate(ui, desk);
    }

    fn note_tick_time(&mut self, took: Duration) {
        self.step_seconds = took.as_secs_f32();
    }
}
