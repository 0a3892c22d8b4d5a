//! Cannon as a picture book: inked toys in front of hazy, layered landscapes.

mod actors;
mod backdrop;
mod console;
mod controls;
mod director;
mod effects;
mod hud;
mod layout;
mod palette;
mod paths;
mod picker;
mod sounds;
mod swamp;
mod terrain;
#[cfg(test)]
mod tests;

use carom_core::{Ending, Frame, Setup, TICK_SECONDS};
use carom_games::cannon::Cannon;
use carom_games::cannon::tuning::AFTERMATH;
use carom_games::cannon::view::{Event, Kind, Outcome, Phase};
use egui::Ui;

use self::actors::Gun;
use self::backdrop::Backdrop;
use self::controls::Controls;
use self::director::Director;
use self::effects::Effects;
use self::layout::{Layout, place};
use self::palette::{BRASS, INK, Palette};
use self::terrain::Moment;
use super::{Cabinet, Desk, Facade, Painter, Shot, Viewer};
use crate::audio::{Song, Speaker};
use crate::draw::{Canvas, rgb};
use crate::ui;

/// How long the picture takes to fade out before a new scene, and in after it.
const CURTAIN_SECONDS: f32 = 0.25;
/// A shell that starts to fall from above this height whistles.
const WHISTLING_HEIGHT: f32 = 380.0;

#[derive(Default)]
pub(super) struct CannonCabinet {
    backdrop: Backdrop,
    director: Director,
    effects: Effects,
    controls: Controls,
    /// The shell's height, while it climbs.
    climbed_to: Option<f32>,
}

impl Painter for CannonCabinet {
    type Shown = Cannon;

    fn react(&mut self, frame: &Frame<Cannon>, viewer: &Viewer, speaker: &mut Speaker) {
        self.effects.react(&frame.stage.scene, &frame.view, &frame.events);
        if frame.events.contains(&Event::SceneOpened) {
            self.director = Director::default();
        }
        sounds::react(frame, &viewer.seats, speaker);
        self.climbed_to = match (frame.view.shell, self.climbed_to) {
            (None, _) => Some(0.0),
            (Some(shell), Some(height)) if shell.y < height => {
                if height > WHISTLING_HEIGHT {
                    sounds::whistle(speaker);
                }
                None
            }
            (Some(shell), climbing) => climbing.and(Some(shell.y)),
        };
    }

    fn paint(&mut self, canvas: &Canvas, shot: &Shot<Cannon>) {
        let (scene, view) = (&shot.stage.scene, shot.view);
        let (layout, palette) = (Layout::new(shot.area, shot.stage, shot.viewer), Palette::of(scene.scenery));
        let moment = Moment {
            clock: shot.before.clock,
            fraction: view.clock.saturating_sub(shot.before.clock) as f32 * shot.blend,
            wind: shot.between(|view| view.wind),
            time: shot.time,
        };
        self.effects.age(shot.elapsed);
        self.backdrop.blow(moment.wind, shot.elapsed);
        let is_still = shot.viewer.reduced_motion || shot.viewer.thumbnail || self.controls.is_dragging();
        self.director.follow(shot.stage, view, shell_of(shot).map(|shell| shell.x), is_still, shot.elapsed);
        let (near, far) = self.director.cameras(&layout);
        self.backdrop.paint(&canvas.through(far), palette, view.level, shot.time);

        let field = canvas.through(shot.shaken(near, &mut self.effects.shake));
        terrain::paint(&field, scene, moment);
        paths::trails(&field, view);
        self.paint_actors(&field, shot, moment);
        self.backdrop.paint_leaves(&canvas.through(far), palette, moment.wind, shot.time);
        self.effects.paint(&field, near.rect_to_world(shot.area).with_max_y(40.0), shot.elapsed);

        canvas.rect(canvas.visible(), 0.0, INK.gamma_multiply(self.curtain(shot)));
        if !shot.viewer.thumbnail {
            hud::paint(canvas, shot, &layout);
            console::paint(canvas, &layout, view, shot.viewer);
        }
        if let Some(shell) = shell_of(shot) {
            actors::shell(&field, shell, near.rect_to_world(shot.area));
        }
    }

    fn music(frame: &Frame<Cannon>) -> Option<&'static Song<'static>> {
        sounds::music(frame)
    }
}

fn shell_of(shot: &Shot<Cannon>) -> Option<egui::Pos2> {
    let now = shot.view.shell?;
    Some(place(shot.before.shell.unwrap_or(now).lerp(now, shot.blend)))
}

impl CannonCabinet {
    fn paint_actors(&self, canvas: &Canvas, shot: &Shot<Cannon>, moment: Moment) {
        let (scene, view) = (&shot.stage.scene, shot.view);
        let aftermath = match view.phase {
            Phase::Aftermath { ticks_left, outcome } => Some((outcome, AFTERMATH.saturating_sub(ticks_left))),
            _ => None,
        };
        if let Some(top) = terrain::lookout(scene) {
            actors::flag(canvas, top, 62.0, BRASS, false, moment);
        }
        if let Some(target) =
            scene.target.as_ref().filter(|_| !matches!(aftermath, Some((Outcome::Target, _))))
        {
            let watched = shell_of(shot).unwrap_or(place(scene.pivot(0)));
            actors::balloon(canvas, target, watched, view.shell.is_some(), moment);
        }
        for ((seat, &pivot), (now, before)) in
            (0..2).zip(&scene.cannons).zip(view.gunners.iter().zip(&shot.before.gunners))
        {
            let facing = scene.facing(seat);
            let [from, to] = [before.aim, now.aim].map(|aim| actors::heading(aim, facing));
            let wrecked_by = if seat == view.turn { Outcome::OwnCannon } else { Outcome::Rival };
            let wrecked = aftermath.filter(|&(outcome, _)| outcome == wrecked_by);
            let gun = Gun {
                seat,
                heading: egui::lerp(from..=to, shot.blend).normalized(),
                seconds_since_shot: self.effects.seconds_since_shot[usize::from(seat) % 2],
                seconds_since_wrecked: wrecked.map(|(_, ticks)| (ticks as f32 + shot.blend) * TICK_SECONDS),
                flashes: !shot.viewer.reduced_motion,
            };
            gun.paint(canvas, scene, moment);
            let is_in_hand = seat == view.turn || seat == console::seat_in_hand(view, shot.viewer);
            if is_in_hand && aftermath.is_none() && !(seat == view.turn && view.shell.is_some()) {
                paths::arrow(canvas, place(pivot), facing, now.aim, console::last_aim(view, seat));
            }
        }
        if let Some(prediction) = &view.prediction {
            paths::prediction(canvas, prediction, shot.time);
        }
    }

    /// How far the picture is faded out between two scenes, from 0 to 1.
    fn curtain(&self, shot: &Shot<Cannon>) -> f32 {
        let view = shot.view;
        let is_last = match shot.stage.kind {
            Kind::Campaign => view.level as usize == shot.stage.cards.len(),
            Kind::Duel { hits_to_win, .. } => {
                view.gunners.iter().any(|gunner| gunner.score >= hits_to_win.into())
            }
            Kind::Practice | Kind::Endless => false,
        };
        let seconds = match view.phase {
            Phase::Aftermath { ticks_left, outcome } if outcome.is_hit() && !is_last => {
                ticks_left as f32 * TICK_SECONDS
            }
            _ => self.effects.seconds_in_scene,
        };
        (1.0 - seconds / CURTAIN_SECONDS).max(0.0)
    }
}

impl Cabinet for CannonCabinet {
    const FACADE: &'static Facade = &Facade {
        accent: rgb(0xff9330),
        actions: controls::ACTIONS,
        mouse_help: "Drag the arrow to aim: the longer it is, the harder the shot. Then click Fire.",
        touch_help: "Drag anywhere to move the arrow: the longer it is, the harder the shot. Then tap Fire.",
        gamepad_help: "Aim with the left stick, finely with the right, and fire with A. Select picks a scene.",
        local_players: 2,
        preview_lead_seconds: 21,
    };

    fn control(&mut self, ui: &mut Ui, desk: &mut Desk<Cannon>) {
        self.controls.update(ui, desk);
    }

    fn menu(ui: &mut Ui, setup: &mut Setup) {
        picker::menu(ui, setup);
    }

    fn verdict(frame: &Frame<Cannon>, ending: Option<&Ending>, _viewer: &Viewer) -> Option<String> {
        let Phase::Aftermath { outcome, .. } = frame.view.phase else { return None };
        let verdict = match (ending?, outcome, frame.stage.kind) {
            (_, _, Kind::Duel { .. }) => return None,
            (_, Outcome::OwnCannon, _) => "You hit your own cannon",
            (Ending::Lost, ..) => "Out of shells",
            _ if frame.stage.cards.len() > 1 => "Campaign complete!",
            _ => "Scene complete!",
        };
        Some(verdict.to_owned())
    }

    fn results(&mut self, ui: &mut Ui, frame: &Frame<Cannon>) {
        let (view, stage) = (&frame.view, &frame.stage);
        let mut facts = format!("Shots {}  ·  Hits {}", view.shots, view.hits);
        if stage.kind == Kind::Campaign {
            facts += &format!("  ·  {}", picker::stars_won(&stage.cards));
        }
        ui.vertical_centered(|ui| ui::note(ui, &facts));
    }
}
