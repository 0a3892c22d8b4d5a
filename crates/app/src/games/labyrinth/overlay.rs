//! What the guards are thinking: their stances, and on request their potentials.

use carom_core::TICK_SECONDS;
use carom_games::labyrinth::{BODY_HEIGHT, GuardView, Stance};
use egui::{Align2, Color32, Pos2, Rect, Sense, Ui, Vec2, pos2, vec2};

use super::eye::FAR;
use super::hud::{PANEL, PARCHMENT, Scene, label, name_of, panel};
use super::palette::{self, on_screen};
use super::words::TITLE_SECONDS;
use crate::art;
use crate::draw::{Art, Canvas, Sprite, Text};

/// Only the nearest guards get a tag.
const MOST_TAGS: usize = 12;
pub(super) const STANCES: [Stance; 2] = [Stance::Defend, Stance::Hunt];

pub(super) fn icon(stance: Stance) -> Art {
    match stance {
        Stance::Defend => art!("art/shield.svg"),
        Stance::Hunt => art!("art/horns.svg"),
    }
}

pub(super) fn color(stance: Stance) -> Color32 {
    on_screen(palette::of_stance(stance) + 0.1)
}

pub(super) fn badges(canvas: &Canvas, stance: Stance, size: f32, centres: impl IntoIterator<Item = Pos2>) {
    let sprites = centres.into_iter().map(|centre| Sprite::at(centre).tinted(color(stance)));
    canvas.sprites(icon(stance), Vec2::splat(size), sprites);
}

pub(super) fn legend(ui: &mut Ui, stance: Stance, text: &str) {
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(24.0), Sense::hover());
        badges(&Canvas::new(ui.painter().clone()), stance, 24.0, [rect.center()]);
        ui.add(egui::Label::new(text).wrap());
    });
}

pub(super) fn living<'a>(scene: &Scene<'a>) -> impl Iterator<Item = &'a GuardView> + Clone + use<'a> {
    scene.shot.view.guards.iter().filter(|guard| guard.health > 0.0)
}

/// Over heads: the health of the wounded, the names of other hunters, and with `in_full` each
/// guard's stance and potential, through walls too.
pub(super) fn paint_tags(canvas: &Canvas, scene: &Scene, in_full: bool) {
    let (view, eye, figures) = (scene.shot.view, scene.eye, &scene.world.figures);
    let distance = |id: usize| figures[id].position.distance(eye.ground());
    let mut ids: Vec<_> =
        (0..figures.len()).filter(|&id| id != scene.seat && figures[id].health > 0.0).collect();
    ids.retain(|&id| id < view.hunters.len() || distance(id) < FAR);
    ids.sort_unstable_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    let on_screen_ids = ids.into_iter().filter_map(|id| {
        Some((
            id,
            eye.project(figures[id].position.extend(BODY_HEIGHT + 0.1))
                .filter(|&at| eye.screen.contains(at))?,
        ))
    });
    let is_under_title = TITLE_SECONDS > view.clock as f32 * TICK_SECONDS;
    let mut names: Vec<Rect> = Vec::new();
    for (id, head) in on_screen_ids.take(MOST_TAGS) {
        let is_seen = distance(id) < FAR && scene.world.site.sees(eye.ground(), figures[id].position);
        let above = head - vec2(0.0, 16.0);
        let accent = match id.checked_sub(view.hunters.len()).map(|index| &view.guards[index]) {
            Some(guard) => {
                if in_full {
                    canvas.rect(Rect::from_center_size(above, vec2(62.0, 22.0)), 11.0, PANEL);
                    badges(canvas, guard.stance, 15.0, [above - vec2(18.0, 0.0)]);
                    canvas.text(
                        above + vec2(9.0, 0.0),
                        Text::new(format!("{}%", guard.potential), 14.0).color(PARCHMENT),
                    );
                }
                color(guard.stance)
            }
            None => {
                let accent = on_screen(palette::of_seat(id as u32));
                // Of two names that would overlap, the nearer hunter's is shown.
                let place = Rect::from_center_size(above, vec2(90.0, 16.0));
                let is_clear = !is_under_title && !names.iter().any(|name| name.intersects(place));
                if is_clear && (is_seen || !scene.shot.stage.rivals) {
                    let truce = if view.hunters[id].shielded { " (truce)" } else { "" };
                    let name = label(name_of(id as u32, scene.shot.viewer) + truce, 15.0).color(accent);
                    names.push(canvas.text(above, name.max_width(160.0)));
                }
                accent
            }
        };
        if is_seen && figures[id].health < 1.0 {
            let bar = Rect::from_center_size(head, vec2(40.0, 4.0));
            canvas.rect(bar.expand(1.5), 3.0, PANEL);
            canvas.rect(bar.with_max_x(egui::lerp(bar.x_range(), figures[id].health)), 2.0, accent);
        }
    }
}

/// Under the map: how many guards have each stance, and with `in_full` a gauge of their
/// potentials between the thresholds. Returns its lower left corner.
pub(super) fn paint_tally(canvas: &Canvas, scene: &Scene, map: Rect, in_full: bool) -> Pos2 {
    let size = if in_full { vec2(map.width().max(170.0), 92.0) } else { vec2(map.width(), 28.0) };
    let rect = Rect::from_min_size(map.left_bottom() + vec2(0.0, 6.0), size);
    panel(canvas, rect);
    let gauge = Rect::from_min_max(rect.left_top() + vec2(14.0, 46.0), rect.right_top() + vec2(-14.0, 52.0));
    let along = |potential: f32| egui::lerp(gauge.x_range(), potential / 100.0);
    for (stance, place) in STANCES.into_iter().zip([0.27, 0.73]) {
        let guards = living(scene).filter(|guard| guard.stance == stance);
        let centre = pos2(egui::lerp(rect.x_range(), place), rect.top() + 14.0);
        badges(canvas, stance, 16.0, [centre - vec2(11.0, 0.0)]);
        canvas.text(
            centre + vec2(1.0, 0.0),
            Text::new(guards.clone().count(), 16.0)
                .max_width(0.23 * rect.width())
                .color(PARCHMENT)
                .align(Align2::LEFT_CENTER),
        );
        if in_full {
            badges(
                canvas,
                stance,
                11.0,
                guards.map(|guard| pos2(along(guard.potential.into()), gauge.top() - 9.0)),
            );
        }
    }
    if in_full {
        let [low, high] = scene.shot.stage.thresholds;
        canvas.rect(gauge, 3.0, Color32::from_gray(120));
        canvas.rect(gauge.with_max_x(along(low)), 3.0, color(Stance::Defend));
        canvas.rect(gauge.with_min_x(along(high)), 3.0, color(Stance::Hunt));
        let caption = |text: String, at: Pos2, align| {
            canvas.text(at + vec2(0.0, 3.0), Text::new(text, 12.0).color(PARCHMENT).align(align))
        };
        caption(format!("Defend < {low:.0}"), gauge.left_bottom(), Align2::LEFT_TOP);
        caption(format!("Hunt > {high:.0}"), gauge.right_bottom(), Align2::RIGHT_TOP);
        caption(
            "Protection potential".to_owned(),
            gauge.center_bottom() + vec2(0.0, 16.0),
            Align2::CENTER_TOP,
        );
    }
    rect.left_bottom()
}
