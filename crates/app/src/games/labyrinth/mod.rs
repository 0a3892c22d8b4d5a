//! Labyrinth, in a torchlit temple kept by bronze bulls.
//!
//! [`world`] builds each frame's 3D picture from [`bay`]s of architecture, [`props`] and figures,
//! all through a [`brush`] that lights them. The [`hud`] lies over it.

mod bay;
mod brush;
mod controls;
mod effects;
mod eye;
mod figure;
mod guard;
mod hud;
mod hunter;
mod light;
mod map;
mod masonry;
mod material;
mod model;
mod noise;
mod overlay;
mod palette;
mod props;
mod site;
mod sounds;
#[cfg(test)]
mod tests;
mod thumbs;
mod words;
mod world;

use carom_core::replay::{Replay, Track};
use carom_core::{Ending, Frame, Setup, Tick};
use carom_games::labyrinth::{Activity, Labyrinth, Progress, Stage, Stance, View, chapter_titles};
use controls::{Controls, Views};
use egui::{Id, Pos2, Rect, Ui, vec2};
use eye::Eye;
use hud::Hud;
use world::World;

use super::{Cabinet, Desk, Facade, Painter, Shot, Viewer};
use crate::audio::{Song, Speaker};
use crate::draw::{Canvas, rgb};
use crate::input::{self, Device};
use crate::ui;

/// A resumed game's map is filled in from a glance this often along the way, and at most this many.
const GLANCE_TICKS: Tick = 12;
const MOST_GLANCES: Tick = 3000;

#[derive(Default)]
pub(super) struct LabyrinthCabinet {
    /// With the campaign maze that it is of.
    world: Option<(Option<[u32; 2]>, World)>,
    hud: Hud,
    controls: Controls,
    footsteps: sounds::Footsteps,
}

/// The seat whose eyes the game is seen through: the player's own, unless that hunter is out for
/// good and another plays on. `None` only in a damaged replay.
fn subject(view: &View, viewer: &Viewer) -> Option<usize> {
    let own = viewer.seats.first().map_or(0, |&seat| usize::from(seat));
    let is_out = view.hunters.get(own).map(|hunter| hunter.health <= 0.0 && hunter.returns_in.is_none())?;
    Some(view.hunters.iter().position(|hunter| is_out && hunter.health > 0.0).unwrap_or(own))
}

impl LabyrinthCabinet {
    /// Only a campaign ever changes its stage.
    fn enter(&mut self, stage: &Stage) {
        if self.world.as_ref().is_none_or(|(chapter, _)| *chapter != stage.chapter) {
            self.hud = Hud::new(self.world.is_some());
            self.world = Some((stage.chapter, World::new(stage)));
        }
    }
}

impl Painter for LabyrinthCabinet {
    type Shown = Labyrinth;

    fn react(&mut self, frame: &Frame<Labyrinth>, viewer: &Viewer, speaker: &mut Speaker) {
        self.enter(&frame.stage);
        let (Some((_, world)), Some(seat)) = (&mut self.world, subject(&frame.view, viewer)) else { return };
        let listener = sounds::Listener { hunter: &frame.view.hunters[seat], site: &world.site };
        self.footsteps.follow(frame, &listener, speaker);
        frame.events.iter().for_each(|event| listener.hear(event, &frame.view, speaker));
        for event in &frame.events {
            world.react(event, &frame.view);
            self.hud.react(event, &frame.view, seat as u32, viewer);
        }
    }

    fn paint(&mut self, canvas: &Canvas, shot: &Shot<Labyrinth>) {
        self.enter(shot.stage);
        let (Some((_, world)), Some(seat)) = (&mut self.world, subject(shot.view, shot.viewer)) else {
            return;
        };
        world.advance(shot);
        // A player's own turning shows at once, without waiting for the next tick.
        let hunter = &shot.view.hunters[seat];
        let (facing, pitch) = match self.controls.look.filter(|_| shot.viewer.seats.contains(&(seat as u8))) {
            Some(look) => {
                (hunter.bearing.normalize_or(glam::Vec2::X).rotate(glam::Vec2::from_angle(look.x)), look.y)
            }
            None => (world.figures[seat].facing, hunter.pitch),
        };
        let eye = world.eye(shot, seat, facing, pitch, canvas.visible());
        world.picture(canvas.painter.ctx(), shot, &eye, seat).paint(&canvas.painter, eye.screen);
        self.hud.paint(canvas, &hud::Scene { shot, world, eye: &eye, seat }, &self.controls);
    }

    fn watch(&mut self, ui: &mut Ui, devices: &input::Controls, area: Rect) {
        // They are kept in the context, to outlast a seek.
        let id = Id::unique("labyrinth views");
        let views = &mut self.controls.views;
        *views = ui.data(|data| data.get_temp::<Views>(id)).unwrap_or_default();
        views.switch(ui, devices, &hud::Layout::new(area, Device::Mouse), true);
        ui.data_mut(|data| data.insert_temp(id, *views));
    }

    fn music(frame: &Frame<Labyrinth>) -> Option<&'static Song<'static>> {
        let View { guards, closing, .. } = &frame.view;
        let is_roused = |activity| matches!(activity, Activity::Fight | Activity::Search);
        let is_tense = guards.iter().any(|guard| guard.health > 0.0 && is_roused(guard.activity));
        closing.is_none().then_some(if is_tense { &sounds::PURSUIT } else { &sounds::PROWL })
    }
}

impl Cabinet for LabyrinthCabinet {
    const FACADE: &'static Facade = &Facade {
        accent: rgb(0xff9440),
        actions: controls::ACTIONS,
        mouse_help: "Find the treasure. Look with the mouse or the arrow keys, and click to throw fire.",
        touch_help: "Find the treasure. Your left thumb walks and your right one turns. Tap, or hold the flame, to throw fire.",
        gamepad_help: "Find the treasure. The left stick walks, the right one turns, and a trigger or A throws fire. Y opens the map.",
        local_players: 1,
        preview_lead_seconds: 2,
    };

    fn control(&mut self, ui: &mut Ui, desk: &mut Desk<Labyrinth>) {
        self.controls.update(ui, desk, self.world.as_ref().map(|(_, world)| &world.site));
    }

    /// Explores the map again, by looking where the player looked.
    fn recall(&mut self, replay: &Replay, now: &Frame<Labyrinth>) {
        self.enter(&now.stage);
        let (Some((_, world)), Ok(mut track)) = (&mut self.world, Track::<Labyrinth>::new(replay.clone()))
        else {
            return;
        };
        let (screen, clock) = (Rect::from_min_size(Pos2::ZERO, vec2(16.0, 10.0)), now.view.clock);
        let step = GLANCE_TICKS.max(clock / MOST_GLANCES) as usize;
        let past =
            (now.tick.saturating_sub(clock)..now.tick).step_by(step).map_while(|tick| track.seek(tick).ok());
        for Frame { view, .. } in past.filter(|frame| frame.stage.chapter == now.stage.chapter) {
            world.site.set_scars(&view.scars);
            if let Some(hunter) = view.hunters.first() {
                world.site.look(&Eye::new(hunter.position().extend(0.0), hunter.facing, 0.0, 0.0, screen));
            }
        }
    }

    /// Any maze that has been reached can be started in.
    fn menu(ui: &mut Ui, setup: &mut Setup) {
        let Some(progress) = setup.progress::<Progress>().ok().filter(|progress| progress.reached > 0) else {
            return;
        };
        let titles: Vec<_> = chapter_titles().take(progress.reached.saturating_add(1)).collect();
        let mut chapter = progress.chapter.min(titles.len() - 1);
        if ui::row(ui, "Start in", |ui| ui::stepper(ui, "Start in", &mut chapter, &titles)).changed() {
            setup.progress = Some(serde_json::json!(Progress { chapter, ..progress }));
        }
    }

    fn guide(ui: &mut Ui) {
        ui::heading(ui, "Guards");
        ui::card(ui, |ui| {
            overlay::legend(ui, Stance::Defend, "A defender bears a shield, and keeps near the treasure.");
            overlay::legend(ui, Stance::Hunt, "A hunting guard bears an axe and a burning crest, and roams.");
            ui::note(ui, "Fell the defenders and the others come home. Red rubble falls to three fireballs.");
        });
    }

    fn verdict(frame: &Frame<Labyrinth>, ending: Option<&Ending>, _: &Viewer) -> Option<String> {
        let verdict = match ending? {
            Ending::Lost => "The guards prevail",
            _ if frame.stage.rivals => return None,
            _ if frame.stage.chapter.is_some() => "The crown is yours!",
            _ => "Treasure found!",
        };
        Some(verdict.to_owned())
    }

    fn results(&mut self, ui: &mut Ui, frame: &Frame<Labyrinth>) {
        let facts = format!("{}  ·  {}", frame.stage.title, words::guards_felled(&frame.view));
        ui.vertical_centered(|ui| ui::note(ui, &facts));
    }
}
