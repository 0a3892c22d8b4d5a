//! A plan of what has been explored, with north up as in the maze's file.

use carom_games::labyrinth::{Stance, Tile};
use carom_physics::grid::{Cell, cell_at, centre};
use egui::{Align2, Color32, Mesh, Pos2, Rect, Vec2, vec2};

use super::eye::FAR;
use super::hud::{BRASS, PANEL, PARCHMENT, Scene, label, panel};
use super::overlay::{self, STANCES};
use super::palette::{self, on_screen};
use super::site::Fitting;
use crate::art;
use crate::draw::{Art, Camera, Canvas, Sprite, rgb};

/// How many cells each map spans. The large one spans fewer if the maze does.
const SMALL_SPAN: f32 = 30.0;
const LARGE_SPAN: f32 = 130.0;
/// In points.
const LARGEST_CELL: f32 = 24.0;
const RUBBLE: Color32 = rgb(0xe8583c);
pub(super) const ARROW: Art = art!("art/arrow.svg");
const CROWN: Art = art!("art/crown.svg");

fn point(position: glam::Vec2) -> Pos2 {
    Pos2::new(position.x, position.y)
}

pub(super) fn paint_small(canvas: &Canvas, scene: &Scene, rect: Rect, shows_all: bool) {
    let around =
        Rect::from_center_size(point(scene.world.figures[scene.seat].position), Vec2::splat(SMALL_SPAN));
    paint(canvas, scene, rect, around, shows_all);
}

/// The most that the large map takes of `area`, between its title and its key.
pub(super) fn room(area: Rect) -> Rect {
    let side = if area.width() < area.height() { vec2(12.0, 120.0) } else { vec2(64.0, 52.0) };
    Rect::from_center_size(area.center(), (area.size() - 2.0 * side).max(Vec2::splat(40.0)))
}

pub(super) fn paint_large(canvas: &Canvas, scene: &Scene, shows_all: bool) {
    let maze = point(scene.world.site.tiles.size().as_vec2()).to_vec2() + Vec2::splat(4.0);
    let span = maze.min(Vec2::splat(LARGE_SPAN));
    let corner = (point(scene.eye.ground()) - span / 2.0)
        .min((maze - span).to_pos2() - Vec2::splat(2.0))
        .max(Pos2::new(-2.0, -2.0));
    let (part, room) = (Rect::from_min_size(corner, span), room(scene.shot.area));
    let room = Rect::from_center_size(room.center(), room.size().min(LARGEST_CELL * span));
    let rect = Camera::fit(part, room).rect_to_screen(part);
    canvas.rect(canvas.visible(), 0.0, Color32::from_black_alpha(130));
    canvas.rect(rect, 10.0, PANEL);
    paint(canvas, scene, rect, part, shows_all);
    let title = label(&scene.shot.stage.title, 26.0).color(BRASS).max_width(scene.shot.area.width() - 130.0);
    canvas.text(rect.center_top() - vec2(0.0, 24.0), title);
    paint_key(canvas, rect.center_bottom() + vec2(0.0, 22.0), scene.shot.area.width() - 24.0);
}

/// What the marks mean, in rows from `top` down.
fn paint_key(canvas: &Canvas, top: Pos2, width: f32) {
    const ENTRY: Vec2 = vec2(104.0, 24.0);
    let stance = |stance| (Some(overlay::icon(stance)), overlay::color(stance));
    let entries = [
        ("You", (Some(ARROW), PARCHMENT)),
        ("Treasure", (Some(CROWN), on_screen(palette::GOLD))),
        ("Defender", stance(Stance::Defend)),
        ("Hunting", stance(Stance::Hunt)),
        ("Rubble", (None, RUBBLE)),
        ("Flask", (None, on_screen(palette::HEALING))),
    ];
    let columns = if width < 6.0 * ENTRY.x { 3 } else { 6 };
    for (index, (name, (icon, color))) in entries.into_iter().enumerate() {
        let place = vec2((index % columns) as f32 - columns as f32 / 2.0, (index / columns) as f32);
        let at = top + place * ENTRY + vec2(16.0, 0.0);
        match icon {
            Some(icon) => canvas.sprite(icon, Vec2::splat(16.0), Sprite::at(at).tinted(color)),
            None => canvas.rect(Rect::from_center_size(at, Vec2::splat(12.0)), 2.0, color),
        }
        canvas.text(at + vec2(14.0, 0.0), label(name, 15.0).align(Align2::LEFT_CENTER));
    }
}

/// Shows `part` of the maze in `rect`. Guards show only where they can be seen, unless `shows_all`.
fn paint(screen: &Canvas, scene: &Scene, rect: Rect, part: Rect, shows_all: bool) {
    panel(screen, rect);
    let (inner, site, view) = (rect.shrink(4.0), &scene.world.site, scene.shot.view);
    let (canvas, camera) = (screen.clipped(inner), Camera::fit(part, inner));
    canvas.painter.add(ground(scene, part, camera));

    let mark = (1.6 * camera.scale).clamp(14.0, 26.0);
    let place = |position| camera.to_screen(point(position));
    // What lies beyond the map is shown at its edge, as a bearing.
    let bearing = |position| {
        let offset = place(position) - inner.center();
        inner.center() + offset / (offset.abs() / (inner.size() / 2.0 - Vec2::splat(8.0))).max_elem().max(1.0)
    };
    let here = scene.world.figures[scene.seat].position;
    let is_known = |at: &glam::Vec2| shows_all || (at.distance(here) < FAR && site.sees(here, *at));
    for stance in STANCES {
        let guards =
            overlay::living(scene).filter(|guard| guard.stance == stance).map(|guard| guard.position());
        overlay::badges(
            &canvas,
            stance,
            0.8 * mark,
            guards.filter(is_known).map(place).filter(|&at| rect.contains(at)),
        );
    }
    let distance = |cell: &&Cell| centre(**cell).distance(here) as u32;
    let treasure = site.treasures.iter().min_by_key(distance).map(|&cell| Sprite::at(bearing(centre(cell))));
    canvas.sprites(CROWN, Vec2::splat(mark), treasure.map(|sprite| sprite.tinted(on_screen(palette::GOLD))));
    for (seat, figure) in scene.world.figures.iter().enumerate().take(view.hunters.len()) {
        let (facing, color) = if seat == scene.seat {
            (scene.eye.facing(), PARCHMENT)
        } else {
            (figure.facing, on_screen(palette::of_seat(seat as u32)))
        };
        if seat == scene.seat
            || (figure.health > 0.0 && (!scene.shot.stage.rivals || site.sees(here, figure.position)))
        {
            let arrow = Sprite::at(bearing(figure.position)).turned(facing.to_angle()).tinted(color);
            canvas.sprite(ARROW, Vec2::splat(mark), arrow);
        }
    }
}

/// The explored cells, with one rectangle for each run of a colour along a row. Somebody who is only
/// watching may have come in at any moment, and is shown them all.
fn ground(scene: &Scene, part: Rect, camera: Camera) -> Mesh {
    let (site, is_watching) = (&scene.world.site, scene.shot.viewer.seats.is_empty());
    let color = |cell: Cell| {
        (is_watching || site.explored.get(cell)).then(|| match site.tiles.get(cell) {
            Tile::Floor | Tile::Treasure => Color32::from_rgba_premultiplied(52, 50, 62, 150),
            Tile::Wall | Tile::Poster(_) => BRASS.lerp_to_gamma(Color32::BLACK, 0.3),
            Tile::Cracked => RUBBLE,
            Tile::Crate => rgb(0x6e4a2c),
            Tile::Kit => on_screen(palette::HEALING),
            Tile::Teleporter => match site.fitting(cell) {
                Some(Fitting::Teleporter(pair)) => on_screen(palette::of_teleporter(pair)),
                _ => PARCHMENT,
            },
        })
    };
    let [first, last] = [part.min, part.max].map(|corner| cell_at(glam::Vec2::new(corner.x, corner.y)));
    let (mut mesh, mut row) = (Mesh::default(), Vec::new());
    for y in first.y.max(0)..last.y.saturating_add(1).min(site.tiles.size().y) {
        let mut x = first.x.max(0);
        row.clear();
        row.extend((x..last.x.saturating_add(1).min(site.tiles.size().x)).map(|x| color(Cell::new(x, y))));
        for run in row.chunk_by(|a, b| a == b) {
            let cells =
                Rect::from_min_size(point(Cell::new(x, y).as_vec2()), Vec2::new(run.len() as f32, 1.0));
            run[0].into_iter().for_each(|color| mesh.add_colored_rect(camera.rect_to_screen(cells), color));
            x += run.len() as i32;
        }
    }
    mesh
}
