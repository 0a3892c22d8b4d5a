//! The 3D picture: who is where, whose eyes it is seen through, and all that they see.

use std::collections::HashMap;

use carom_games::labyrinth::{
    Activity, CLOSING, EYE_HEIGHT, Event, GuardView, HunterView, Labyrinth, Stage, View,
};
use carom_physics::grid::{self, Cell, cell_at, centre};
use egui::{Context, Rect};
use glam::{Vec2, Vec3};

use super::bay::Bay;
use super::brush::Brush;
use super::effects::{self, Effects};
use super::eye::{Eye, FAR};
use super::figure::{Figure, Pose};
use super::light::Light;
use super::noise::{flicker, smooth};
use super::palette::{self, FIRE, GOLD, HEALING, WITCHFIRE};
use super::site::{LIGHT_REACH, Site};
use super::{guard, hunter, props};
use crate::draw::space::Space;
use crate::games::Shot;

/// Only the nearest of these are drawn, which bounds the cost of a frame.
const MOST_LIGHTS: usize = 10;
const MOST_FIGURES: usize = 40;
/// Beyond this many, the bays that are out of range are forgotten.
const MOST_BAYS: usize = 8000;
const SOOT: Vec3 = Vec3::splat(0.05);

pub(super) struct World {
    pub(super) site: Site,
    /// The hunters and then the guards, so by id.
    pub(super) figures: Vec<Figure>,
    bays: HashMap<Cell, Bay>,
    effects: Effects,
}

fn poses(stage: &Stage, view: &View) -> impl Iterator<Item = Pose> {
    let hunter = |hunter: &HunterView| Pose {
        position: hunter.position(),
        facing: hunter.facing,
        health: hunter.health / stage.hunter_health,
        is_searching: false,
    };
    let guard = |guard: &GuardView| Pose {
        position: guard.position(),
        facing: guard.facing,
        health: guard.health / stage.guard_health,
        is_searching: guard.activity == Activity::Search && guard.health > 0.0,
    };
    view.hunters.iter().map(hunter).chain(view.guards.iter().map(guard))
}

fn fire_of(thrower: u32, view: &View) -> Vec3 {
    if (thrower as usize) < view.hunters.len() { FIRE } else { WITCHFIRE }
}

impl World {
    pub(super) fn new(stage: &Stage) -> Self {
        Self {
            site: Site::new(stage),
            figures: Vec::new(),
            bays: HashMap::new(),
            effects: Effects::default(),
        }
    }

    pub(super) fn react(&mut self, event: &Event, view: &View) {
        let effects = &mut self.effects;
        match *event {
            Event::Threw { who, .. } => {
                self.figures.get_mut(who as usize).into_iter().for_each(|it| it.follow_through = 1.0)
            }
            Event::Burst { by, at } => {
                let fire = fire_of(by, view);
                effects.spray(&effects::SMOKE, 3, at, SOOT);
                effects.spray(&effects::FLAMES, 9, at, fire * 0.8);
                effects.spray(&effects::SPARKS, 16, at, fire + 0.6);
                effects.flash(at, fire * 2.6);
            }
            Event::Hurt { who, .. } => {
                self.figures.get_mut(who as usize).into_iter().for_each(|it| it.flinch = 1.0)
            }
            Event::Fell { at, .. } => {
                effects.spray(&effects::SHARDS, 18, at.extend(1.0), palette::shade(0x9a6a38));
                effects.spray(&effects::SPARKS, 40, at.extend(1.0), GOLD + 0.4);
                effects.spray(&effects::SMOKE, 8, at.extend(0.7), SOOT);
            }
            Event::Healed { at, .. } | Event::Returned { at, .. } => {
                effects.spray(&effects::GLITTER, 24, at.extend(0.6), HEALING);
                effects.flash(at.extend(1.0), HEALING);
            }
            Event::Teleported { from, to, .. } => {
                [from, to]
                    .into_iter()
                    .for_each(|end| effects.spray(&effects::GLITTER, 24, end.extend(0.8), Vec3::ONE));
            }
            Event::Switched { at, stance, .. } => {
                effects.spray(&effects::GLITTER, 12, at.extend(1.2), palette::of_stance(stance))
            }
            Event::Battered { cell } | Event::Crumbled { cell } => {
                let count = if matches!(event, Event::Crumbled { .. }) { 12 } else { 3 };
                for height in [0.5, 1.2, 1.9] {
                    effects.spray(
                        &effects::SHARDS,
                        count,
                        centre(cell).extend(height),
                        palette::shade(0x8a5238),
                    );
                    effects.spray(
                        &effects::DUST,
                        count / 2,
                        centre(cell).extend(height),
                        palette::shade(0x4a382c),
                    );
                }
            }
            Event::Found { at, .. } => {
                effects.spray(&effects::GLITTER, 120, centre(cell_at(at)).extend(0.8), GOLD + 0.3)
            }
            Event::Spotted { .. } => {}
        }
    }

    /// Moves everything on to the moment of `shot`.
    pub(super) fn advance(&mut self, shot: &Shot<Labyrinth>) {
        if self.site.textures.receive_pictures() {
            self.bays.clear();
        }
        for changed in self.site.set_scars(&shot.view.scars) {
            self.bays.retain(|&cell, _| (cell - changed).as_vec2().length() > LIGHT_REACH as f32 + 2.0);
        }
        let now = || poses(shot.stage, shot.view);
        if self.figures.len() != shot.view.hunters.len() + shot.view.guards.len() {
            self.figures = now().map(Figure::new).collect();
        }
        for ((figure, pose), before) in self.figures.iter_mut().zip(now()).zip(poses(shot.stage, shot.before))
        {
            figure.follow(before, pose, shot.blend, shot.elapsed);
        }
        self.effects.advance(shot.elapsed);
    }

    /// The view of the hunter in `seat`, who looks along `facing` and up by `pitch`.
    pub(super) fn eye(
        &self,
        shot: &Shot<Labyrinth>,
        seat: usize,
        facing: Vec2,
        pitch: f32,
        screen: Rect,
    ) -> Eye {
        let figure = &self.figures[seat];
        if let Some(closing) = &shot.view.closing
            && let Some(finder) =
                closing.finders.first().and_then(|&seat| self.figures.get(usize::from(seat)))
        {
            let since = shot.between(|view| view.clock.saturating_sub(closing.since) as f32) / CLOSING as f32;
            return self.admire(finder, smooth(0.0, 0.6, since), screen);
        }
        let motion = f32::from(!shot.viewer.reduced_motion);
        let bob = 0.018 * motion * figure.pace * (1.3 * figure.stride).sin();
        let shake = 0.035 * motion * figure.flinch * flicker(3.0 * shot.time, 0.0);
        let fall = figure.fallen * figure.fallen;
        let position = figure.position.extend(EYE_HEIGHT + bob - 0.75 * fall);
        Eye::new(position, facing, egui::lerp(pitch..=0.25, fall), shake + 0.45 * fall * motion, screen)
    }

    /// Draws back from the treasure, as far as the walls allow, to show it off.
    fn admire(&self, finder: &Figure, progress: f32, screen: Rect) -> Eye {
        let hoard = centre(cell_at(finder.position));
        let back = (finder.position - hoard).normalize_or(-finder.facing);
        let wall = grid::cast(hoard, hoard + back * 2.2, |cell| self.site.tiles.get(cell).is_solid());
        let distance = egui::lerp(0.5..=2.2 * wall.map_or(1.0, |wall| wall.fraction) - 0.25, progress);
        Eye::new(
            (hoard + back * distance).extend(EYE_HEIGHT + 0.2 * progress),
            -back,
            -0.2 * progress,
            0.0,
            screen,
        )
    }

    pub(super) fn picture(&mut self, ctx: &Context, shot: &Shot<Labyrinth>, eye: &Eye, seat: usize) -> Space {
        let cells = self.site.look(eye);
        if self.bays.len() > MOST_BAYS {
            self.bays.retain(|&cell, _| centre(cell).distance(eye.ground()) < FAR + 2.0);
        }
        let fireballs = fireballs(shot, eye, seat);
        let mut brush = Brush::new(eye, &self.site, self.lights(shot, eye, &fireballs), shot.time);
        let mut beams = Vec::new();
        for &cell in &cells {
            let bay = self.bays.entry(cell).or_insert_with(|| Bay::new(&self.site, cell));
            beams.clear();
            beams.extend(brush.moving_beams(cell));
            bay.patches.iter().for_each(|patch| brush.patch(patch, &beams));
            props::paint(&mut brush, cell, bay);
        }

        let shown = self.figures_among(&cells, eye);
        let finders = shot.view.closing.as_ref().map_or(&[][..], |closing| &closing.finders);
        for &id in shown.iter().filter(|&&id| id != seat && !finders.contains(&(id.min(255) as u8))) {
            let figure = &self.figures[id];
            self.paint_figure(&mut brush, shot.view, id);
            if figure.health < 0.7 && figure.fallen < 1.0 {
                let rate = 14.0 * (0.8 - figure.health);
                self.effects.trickle(&effects::SMOKE, rate, shot.elapsed, figure.position.extend(1.2), SOOT);
                self.effects.trickle(&effects::SPARKS, rate, shot.elapsed, figure.position.extend(1.1), GOLD);
            }
        }
        for &(position, color) in &fireballs {
            brush.blaze(position, 0.13 * smooth(0.0, 1.2, position.distance(eye.position)), color);
            self.effects.trickle(&effects::EMBERS, 90.0, shot.elapsed, position, color * 0.8);
        }
        self.effects.paint(&mut brush);
        if shot.view.hunters[seat].health > 0.0 && finders.is_empty() {
            let figure = &self.figures[seat];
            let sway =
                Vec2::new((0.65 * figure.stride).sin(), (1.3 * figure.stride).cos()) * 0.018 * figure.pace;
            let reload = shot.view.hunters[seat].reload;
            hunter::paint_own_hand(&mut brush, reload, sway, palette::of_seat(seat as u32) * 0.6);
        }
        brush.finish(
            ctx,
            texture_side(eye.screen.size().max_elem() * ctx.pixels_per_point(), shot.viewer.thumbnail),
        )
    }

    /// The ids of the characters in `cells`, nearest first.
    fn figures_among(&self, cells: &[Cell], eye: &Eye) -> Vec<usize> {
        let distance = |id: usize| self.figures[id].position.distance(eye.ground());
        let mut ids: Vec<_> = (0..self.figures.len()).filter(|&id| distance(id) < FAR).collect();
        ids.retain(|&id| cells.contains(&cell_at(self.figures[id].position)));
        ids.sort_unstable_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        ids.truncate(MOST_FIGURES);
        ids
    }

    fn paint_figure(&self, brush: &mut Brush, view: &View, id: usize) {
        let figure = &self.figures[id];
        let beams = &self.bays[&cell_at(figure.position)].beams;
        let mut coat = brush.coat(figure.position.extend(1.0), beams, palette::of_seat(id as u32));
        coat.flash = (FIRE + 0.4) * 0.6 * figure.flinch;
        brush.shadow(figure.position, 0.45);
        match id.checked_sub(view.hunters.len()).map(|index| &view.guards[index]) {
            Some(guard) => {
                coat.accent = palette::of_stance(guard.stance);
                guard::paint(brush, guard, figure, coat);
            }
            None => hunter::paint(brush, &view.hunters[id], figure, &coat),
        }
    }

    /// The moving lights that matter most.
    fn lights(&self, shot: &Shot<Labyrinth>, eye: &Eye, fireballs: &[(Vec3, Vec3)]) -> Vec<Light> {
        let waver = if shot.viewer.reduced_motion { 0.0 } else { flicker(shot.time, 0.0) };
        let hand = Light { position: eye.position, color: (FIRE + 0.5) * (0.36 + 0.02 * waver), reach: 5.0 };
        let thrown =
            fireballs.iter().map(|&(position, color)| Light { position, color: color * 2.0, reach: 4.5 });
        let flashes = self.effects.lights().filter(|_| !shot.viewer.reduced_motion);
        let mut lights: Vec<_> = thrown.chain(flashes).chain([hand]).collect();
        lights.sort_unstable_by(|a, b| {
            a.position.distance(eye.position).total_cmp(&b.position.distance(eye.position))
        });
        lights.truncate(MOST_LIGHTS);
        lights
    }
}

/// The position and colour of each fireball in range.
fn fireballs(shot: &Shot<Labyrinth>, eye: &Eye, seat: usize) -> Vec<(Vec3, Vec3)> {
    let near = shot.view.fireballs.iter().filter(|ball| ball.position.distance(eye.position) < FAR);
    let placed = near.map(|ball| {
        let before = shot.before.fireballs.iter().find(|earlier| earlier.id == ball.id).unwrap_or(ball);
        let mut position = before.position.lerp(ball.position, shot.blend);
        if ball.thrower as usize == seat {
            // It really leaves from between the eyes, but should seem to leave the hand.
            position += (eye.right * 0.2 - eye.up * 0.18) * smooth(5.0, 0.0, position.distance(eye.position));
        }
        (position, fire_of(ball.thrower, shot.view))
    });
    placed.collect()
}

/// The side of the largest textures, for a picture whose longer side is `pixels`.
fn texture_side(pixels: f32, is_thumbnail: bool) -> usize {
    match pixels {
        _ if is_thumbnail => 256,
        ..2600.0 => 512,
        _ => 1024,
    }
}
