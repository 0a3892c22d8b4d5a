//! A plan of what has been explored, with north up as in the maze's file.

use carom_games::labyrinth::Tile;
use carom_physics::grid::{Cell, cell_at, centre};
use egui::{Color32, Mesh, Pos2, Rect, Vec2};

use super::eye::FAR;
use super::hud::{BRASS, PANEL, PARCHMENT, Scene, panel};
use super::overlay::{self, STANCES};
use super::palette::{self, on_screen};
use super::site::Fitting;
use crate::art;
use crate::draw::{Camera, Canvas, Sprite, rgb};

/// How many cells each map spans. The large one spans fewer if the maze does.
const SMALL_SPAN: f32 = 30.0;
const LARGE_SPAN: f32 = 130.0;

fn point(position: glam::Vec2) -> Pos2 {
    Pos2::new(position.x, position.y)
}

pub(super) fn paint_small(canvas: &Canvas, scene: &Scene, rect: Rect, shows_all: bool) {
    let around =
        Rect::from_center_size(point(scene.world.figures[scene.seat].position), Vec2::splat(SMALL_SPAN));
    paint(canvas, scene, rect, around, shows_all);
}

pub(super) fn paint_large(canvas: &Canvas, scene: &Scene, shows_all: bool) {
    let maze = point(scene.world.site.tiles.size().as_vec2()).to_vec2() + Vec2::splat(4.0);
    let span = maze.min(Vec2::splat(LARGE_SPAN));
    let corner = (point(scene.eye.ground()) - span / 2.0)
        .min((maze - span).to_pos2() - Vec2::splat(2.0))
        .max(Pos2::new(-2.0, -2.0));
    let (part, area) = (Rect::from_min_size(corner, span), scene.shot.area);
    let room =
        Rect::from_center_size(area.center(), area.size().min(Vec2::splat(24.0 * span.max_elem())) * 0.86);
    let rect = Camera::fit(part, room).rect_to_screen(part);
    canvas.rect(rect, 10.0, PANEL);
    paint(canvas, scene, rect, part, shows_all);
}

/// Shows `part` of the maze in `rect`. Guards show only where they can be seen, unless `shows_all`.
fn paint(screen: &Canvas, scene: &Scene, rect: Rect, part: Rect, shows_all: bool) {
    panel(screen, rect);
    let (inner, site, view) = (rect.shrink(4.0), &scene.world.site, scene.shot.view);
    let (canvas, camera) = (screen.clipped(inner), Camera::fit(part, inner));
    canvas.painter.add(ground(scene, part, camera));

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
            11.0,
            guards.filter(is_known).map(place).filter(|&at| rect.contains(at)),
        );
    }
    let distance = |cell: &&Cell| centre(**cell).distance(here) as u32;
    let treasure = site.treasures.iter().min_by_key(distance).map(|&cell| Sprite::at(bearing(centre(cell))));
    canvas.sprites(
        art!("art/crown.svg"),
        Vec2::splat(14.0),
        treasure.map(|sprite| sprite.tinted(on_screen(palette::GOLD))),
    );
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
            canvas.sprite(art!("art/arrow.svg"), Vec2::splat(14.0), arrow);
        }
    }
}

/// The explored cells, with one rectangle for each run of a colour along a row.
fn ground(scene: &Scene, part: Rect, camera: Camera) -> Mesh {
    let site = &scene.world.site;
    let color = |cell: Cell| {
        site.explored.get(cell).then(|| match site.tiles.get(cell) {
            Tile::Floor | Tile::Treasure => Color32::from_rgba_premultiplied(52, 50, 62, 150),
            Tile::Wall | Tile::Poster(_) => BRASS.lerp_to_gamma(Color32::BLACK, 0.3),
            Tile::Cracked => rgb(0xe8583c),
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
