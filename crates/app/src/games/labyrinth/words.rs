//! What the display says in words: banners, the scores, and advice about what lies ahead.

use carom_core::TICK_SECONDS;
use carom_games::labyrinth::{Tile, View};
use carom_physics::grid;
use egui::{Align2, Pos2, Rect, Vec2, pos2, vec2};

use super::hud::{PARCHMENT, Scene, label, name_of, panel};
use super::map::ARROW;
use super::noise::smooth;
use super::palette::{self, on_screen};
use crate::draw::{Canvas, Sprite, Text, clock_time, grouped, rgb};

pub(super) const TITLE_SECONDS: f32 = 3.5;
/// Advice is about what is within this many cells.
const ADVICE_REACH: f32 = 5.0;
const ROW: f32 = 22.0;

pub(super) fn guards_felled(view: &View) -> String {
    let felled = view.guards.iter().filter(|guard| guard.health <= 0.0).count();
    match view.guards.len() {
        0 => "Unguarded".to_owned(),
        all => format!("Guards felled: {felled} of {all}"),
    }
}

/// The maze's name as it opens, and how it ends. It keeps below `top`.
pub(super) fn paint_banner(canvas: &Canvas, scene: &Scene, top: f32) {
    let (shot, area, view) = (scene.shot, scene.shot.area, scene.shot.view);
    let size = (area.size().min_elem() / 11.0).clamp(28.0, 52.0);
    let banner = |height: f32, title: &str, notes: &[String], opacity: f32| {
        let at = pos2(area.center().x, egui::lerp(area.y_range(), height).max(top + 0.7 * size));
        let title = label(title, size).color(rgb(0xffd878)).max_width(area.width() - 32.0).faded(opacity);
        let mut at = canvas.text(at, title).center_bottom() + vec2(0.0, 0.3 * size);
        for note in notes {
            canvas.text(at, label(note, 19.0).max_width(area.width() - 32.0).faded(opacity));
            at.y += 25.0;
        }
    };
    let seconds = view.clock as f32 * TICK_SECONDS;
    let find = view.closing.as_ref().and_then(|closing| Some((*closing.finders.first()?, closing.since)));
    match (find, scene.hunter().returns_in) {
        (Some((finder, since)), _) => {
            let credit = match view.hunters.len() {
                1 => format!("Score {}", grouped(scene.hunter().score)),
                _ => format!("by {}", name_of(finder.into(), shot.viewer)),
            };
            // Higher, to keep clear of the crown.
            banner(
                0.14,
                "Treasure found!",
                &[credit, format!("{}  ·  {}", clock_time(since), guards_felled(view))],
                1.0,
            );
        }
        (None, Some(seconds)) => banner(0.3, "Fallen", &[format!("Back in {seconds}")], 1.0),
        _ if scene.hunter().health <= 0.0 => banner(0.3, "Fallen", &[], 1.0),
        _ if seconds < TITLE_SECONDS => {
            let note = match shot.stage.chapter {
                Some([number, last]) => format!("Maze {number} of {last}"),
                None if shot.stage.rivals => "Be first to the treasure".to_owned(),
                None => "Find the treasure".to_owned(),
            };
            let opacity = smooth(TITLE_SECONDS, TITLE_SECONDS - 1.0, seconds) * smooth(0.0, 0.3, seconds);
            banner(0.3, &shot.stage.title, &[note], opacity);
        }
        _ => {}
    }
}

/// What a newcomer could not guess about the thing straight ahead.
pub(super) fn advice(scene: &Scene) -> Option<&'static str> {
    let (from, tiles) = (scene.eye.ground(), &scene.world.site.tiles);
    let is_notable = |cell| tiles.get(cell) != Tile::Floor;
    match tiles.get(grid::cast(from, from + scene.eye.facing() * ADVICE_REACH, is_notable)?.cell) {
        Tile::Cracked => Some("Loose rubble: fire will bring it down"),
        Tile::Teleporter => Some("A teleporter: step on it to reach its twin"),
        Tile::Kit => Some("A flask: it gives back health"),
        _ => None,
    }
}

/// The clock, which the treasure's worth depends on, and a line a hunter. Returns the space taken.
pub(super) fn paint_scores(canvas: &Canvas, scene: &Scene, corner: Pos2, least_width: f32) -> Rect {
    let View { hunters, clock, closing, .. } = scene.shot.view;
    let is_alone = hunters.len() == 1;
    let (width, rows) = if is_alone { (least_width, 1) } else { (least_width.max(150.0), hunters.len() + 1) };
    let rect = Rect::from_min_size(corner + vec2(0.0, 6.0), vec2(width, 6.0 + ROW * rows as f32));
    panel(canvas, rect);
    let line = |row: usize| rect.shrink2(vec2(9.0, 3.0)).translate(vec2(0.0, ROW * (row as f32 + 0.5)));
    let figure = |text: String| Text::new(text, 16.0).color(PARCHMENT);
    let time = figure(clock_time(closing.as_ref().map_or(*clock, |closing| closing.since)));
    let time = canvas.text(line(0).left_top(), time.align(Align2::LEFT_CENTER));
    for (seat, hunter) in hunters.iter().enumerate() {
        let (line, opacity) =
            (line(seat + usize::from(!is_alone)), if hunter.health > 0.0 { 1.0 } else { 0.45 });
        let score = figure(grouped(hunter.score)).color(on_screen(palette::GOLD)).faded(opacity);
        let room = line.right() - time.right() - 5.0;
        let score = canvas.text(line.right_top(), score.align(Align2::RIGHT_CENTER).max_width(room));
        if !is_alone {
            let arrow =
                Sprite::at(line.left_top() + vec2(6.0, 0.0)).tinted(on_screen(palette::of_seat(hunter.id)));
            canvas.sprite(ARROW, Vec2::splat(13.0), arrow.faded(opacity));
            let name =
                figure(name_of(hunter.id, scene.shot.viewer)).align(Align2::LEFT_CENTER).faded(opacity);
            canvas.text(line.left_top() + vec2(17.0, 0.0), name.max_width(score.left() - line.left() - 22.0));
        }
    }
    rect
}
