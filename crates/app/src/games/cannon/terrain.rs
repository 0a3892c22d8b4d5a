//! The ground and the solid pieces.

use std::f32::consts::TAU;

use carom_core::{Rng, Tick};
use carom_games::cannon::scene::{Body, Material, Scene, Shape};
use egui::emath::Rot2;
use egui::epaint::Vertex;
use egui::{Color32, Mesh, Pos2, Rect, Stroke, Vec2, pos2, vec2};

use super::layout::place;
use super::palette::{BRASS, INK, INK_WIDTH, Palette};
use super::swamp;
use crate::art;
use crate::draw::{Art, Canvas, Sprite};
use crate::ui::theme::lighter;

const TILE: f32 = 128.0;
/// As in a scene file. It bounds the work that a damaged replay can ask for.
const LARGEST_HALF: f32 = 1000.0;
const TUFT: Art = art!("art/tuft.svg");

/// When a picture is of, and the weather then.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub(super) clock: Tick,
    /// Of a tick, after `clock`.
    pub(super) fraction: f32,
    pub(super) wind: f32,
    /// For idle animation, in seconds.
    pub(super) time: f32,
}

/// A body where it is on the canvas.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub(super) center: Pos2,
    pub(super) turn: Rot2,
    pub(super) half: Vec2,
    pub(super) is_round: bool,
}

impl Placed {
    pub(super) fn new(body: &Body, moment: Moment) -> Self {
        let pose = body.pose(moment.clock, moment.fraction);
        let (half, is_round) = match body.shape {
            Shape::Box { half } => (vec2(half.x, half.y), false),
            Shape::Disc { radius } => (Vec2::splat(radius), true),
        };
        let half = half.clamp(Vec2::ZERO, Vec2::splat(LARGEST_HALF));
        Self { center: place(pose.centre), turn: Rot2::from_angle(-pose.angle), half, is_round }
    }

    pub(super) fn point(&self, offset: Vec2) -> Pos2 {
        self.center + self.turn * offset
    }

    /// Clockwise, with corners of up to `corner_radius`.
    pub(super) fn outline(&self, corner_radius: f32) -> Vec<Pos2> {
        let radius = if self.is_round { self.half.x } else { corner_radius.min(self.half.min_elem()) };
        let steps = (radius.sqrt() * 1.2).ceil().max(1.0) as usize;
        let corner = |(quarter, side): (usize, Vec2)| {
            let center = side * (self.half - Vec2::splat(radius));
            let angle = move |step| (quarter as f32 + step as f32 / steps as f32) * TAU / 4.0;
            (0..=steps).map(move |step| self.point(center + Vec2::angled(angle(step)) * radius))
        };
        let sides = [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0)];
        let mut points: Vec<_> = sides.into_iter().enumerate().flat_map(corner).collect();
        points.dedup_by(|a, b| a.distance(*b) < 0.01);
        points.pop_if(|last| last.distance(self.point(vec2(self.half.x, self.half.y - radius))) < 0.01);
        points
    }
}

pub(super) fn closed_line(canvas: &Canvas, points: &[Pos2], width: f32, color: Color32) {
    let points = points.iter().map(|&point| canvas.camera.to_screen(point)).collect();
    canvas.painter.add(egui::Shape::closed_line(points, Stroke::new(width * canvas.camera.scale, color)));
}

pub(super) fn paint(canvas: &Canvas, scene: &Scene, moment: Moment) {
    let palette = Palette::of(scene.scenery);
    for body in scene.pieces.iter().map(|piece| &piece.body).chain(&scene.target) {
        rails(canvas, body, palette);
    }
    let of_kind =
        |is_swamp| scene.pieces.iter().filter(move |piece| (piece.material == Material::Swamp) == is_swamp);
    for piece in of_kind(false) {
        let placed = Placed::new(&piece.body, moment);
        solid(canvas, placed, piece.material, palette);
        if piece.material == Material::Earth && !placed.is_round && is_open_to_the_sky(placed, scene) {
            turf(canvas, placed, palette, moment);
        }
        if piece.body.motion.is_some_and(|motion| motion.turns != 0) {
            canvas.circle(placed.center, 10.0, INK);
            canvas.circle(placed.center, 7.5, BRASS);
            canvas.circle(placed.center, 2.5, INK);
        }
    }

    // In whole tiles, so that it does not crawl when the picture shakes.
    let in_tiles = |length: f32| TILE * (length / TILE + 0.25).ceil().clamp(1.0, 24.0);
    let visible = canvas.visible();
    let below = Rect::from_x_y_ranges(
        -in_tiles(-visible.left())..=in_tiles(visible.right()),
        0.0..=in_tiles(visible.bottom()),
    );
    let ground =
        Placed { center: below.center(), turn: Rot2::IDENTITY, half: below.size() / 2.0, is_round: false };
    let swamps = of_kind(true).map(|piece| Placed::new(&piece.body, moment));
    let is_flooded = scene.ground == Material::Swamp;
    swamp::paint(canvas, &Vec::from_iter(swamps.chain(is_flooded.then_some(ground))), moment.time);
    if !is_flooded {
        solid(canvas, ground, scene.ground, palette);
    }
    if scene.ground == Material::Earth {
        turf(canvas, ground, palette, moment);
    }
    let depths = below.with_min_y(20.0).with_max_y(visible.bottom() + 20.0);
    canvas.gradient(depths, &[Color32::TRANSPARENT, INK.gamma_multiply(0.45), INK.gamma_multiply(0.65)]);
}

/// The path of something that moves, so that it can be timed, or the mast that it turns on.
fn rails(canvas: &Canvas, body: &Body, palette: &Palette) {
    let Some(motion) = body.motion else { return };
    let color = if palette.is_dark { Color32::WHITE.gamma_multiply(0.3) } else { INK.gamma_multiply(0.22) };
    if motion.orbit == 0.0 && motion.slide == glam::Vec2::ZERO {
        let hub = place(body.at);
        let mast = [(-5.0, hub.y), (5.0, hub.y), (16.0, 0.0), (-16.0, 0.0)];
        canvas.polygon(mast.map(|(x, y)| pos2(hub.x + x, y)), color.gamma_multiply(0.5));
    } else if motion.orbit == 0.0 {
        let ends = [body.at - motion.slide, body.at + motion.slide].map(place);
        canvas.line(ends, 3.0, color);
        ends.into_iter().for_each(|end| canvas.circle(end, 4.5, color));
    } else {
        let around = |step| place(body.pose(0, motion.cycle.period as f32 * step as f32 / 48.0).centre);
        closed_line(canvas, &Vec::from_iter((0..48).map(around)), 2.0, color);
    }
}

fn solid(canvas: &Canvas, placed: Placed, material: Material, palette: &Palette) {
    let (tile, disc) = match material {
        Material::Wood => (art!("art/wood.svg"), art!("art/round-wood.svg")),
        Material::Rubber => (art!("art/rubber.svg"), art!("art/round-rubber.svg")),
        Material::Stone => (art!("art/stone.svg"), art!("art/round-rock.svg")),
        Material::Earth | Material::Swamp => (art!("art/earth.svg"), art!("art/round-rock.svg")),
    };
    let is_grey = material == Material::Earth || (material == Material::Stone && placed.is_round);
    let tint = if is_grey { palette.color_of(material) } else { Color32::WHITE };
    if placed.is_round {
        canvas.sprite(
            disc,
            2.0 * placed.half,
            Sprite::at(placed.center).turned(placed.turn.angle()).tinted(tint),
        );
    } else {
        let runs_down = material == Material::Wood && placed.half.y > placed.half.x;
        let along_grain =
            Placed { turn: placed.turn * Rot2::from_angle(TAU / 4.0), half: placed.half.yx(), ..placed };
        tiled(canvas, if runs_down { along_grain } else { placed }, tile, tint);
        bevel(canvas, placed);
    }
    closed_line(canvas, &placed.outline(3.0), INK_WIDTH, INK);
}

fn is_open_to_the_sky(placed: Placed, scene: &Scene) -> bool {
    let above = placed.point(vec2(0.0, -placed.half.y - 4.0));
    let mut fixed = scene.pieces.iter().filter(|piece| piece.body.motion.is_none());
    fixed.all(|piece| piece.body.gap(glam::vec2(above.x, -above.y), 0.0, 0).distance > 0.0)
}

/// Covers a box with copies of `art`, cut to fit.
fn tiled(canvas: &Canvas, placed: Placed, art: Art, color: Color32) {
    let texture = art.texture(canvas.painter.ctx(), Vec2::splat(TILE * canvas.camera.scale));
    let mut mesh = Mesh::with_texture(texture);
    let tiles = 2.0 * placed.half / TILE;
    let cells = (0..tiles.y.ceil() as u32)
        .flat_map(|row| (0..tiles.x.ceil() as u32).map(move |column| (column, row)));
    for (column, row) in cells {
        let cell = vec2(column as f32, row as f32);
        let cut = Rect::from_min_size(Pos2::ZERO, (tiles - cell).min(Vec2::ONE));
        let vertex = |uv: Pos2| {
            let pos = canvas.camera.to_screen(placed.point((cell + uv.to_vec2()) * TILE - placed.half));
            Vertex { pos, uv, color }
        };
        let first = mesh.vertices.len() as u32;
        mesh.vertices
            .extend([cut.left_top(), cut.right_top(), cut.right_bottom(), cut.left_bottom()].map(vertex));
        mesh.add_triangle(first, first + 1, first + 2);
        mesh.add_triangle(first, first + 2, first + 3);
    }
    canvas.painter.add(mesh);
}

/// Light from the upper left.
fn bevel(canvas: &Canvas, placed: Placed) {
    let width = (placed.half.min_elem() * 0.45).min(9.0);
    let edge = |width: f32, corners: [(f32, f32); 3]| {
        corners.map(|corner| placed.point(Vec2::from(corner) * (placed.half - Vec2::splat(width / 2.0))))
    };
    let thin = width * 0.8;
    canvas.line(
        edge(thin, [(-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]),
        thin,
        Color32::WHITE.gamma_multiply(0.2),
    );
    canvas.line(edge(width, [(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]), width, INK.gamma_multiply(0.2));
}

/// A scalloped cap of grass, sand or snow, with tufts that lean in the wind.
fn turf(canvas: &Canvas, placed: Placed, palette: &Palette, moment: Moment) {
    let depth = placed.half.y.min(6.5);
    let on_top = |x: f32, down: f32| placed.point(vec2(x, down - placed.half.y));
    let reach = (placed.half.x - depth + 2.0).max(0.0);
    let scallops = (reach / 8.5).ceil().max(1.0);
    let cap = |grow: f32, color: Color32| {
        canvas.line([on_top(-reach, depth), on_top(reach, depth)], 2.0 * (depth + grow), color);
        for step in 0..=scallops as u32 {
            let x = reach * (2.0 * step as f32 / scallops - 1.0);
            let is_end = step == 0 || step == scallops as u32;
            let sag = if is_end { 0.0 } else { 0.9 + 0.35 * (2.4 * step as f32).sin() };
            canvas.circle(on_top(x, depth * (1.0 + sag)), depth * (1.0 + 0.25 * sag) + grow, color);
        }
    };
    let mut rng = Rng::new(placed.half.x as u64);
    let tuft = |_| {
        let at = on_top(rng.between(-reach, reach), 0.0);
        let lean = (moment.wind / 260.0).clamp(-0.7, 0.7) + 0.1 * (3.0 * moment.time + at.x).sin();
        Sprite::at(at).scaled(rng.between(0.6, 1.0)).turned(placed.turn.angle() + lean).tinted(palette.turf)
    };
    canvas.sprites(TUFT, vec2(22.0, 35.0), (0..(reach / 24.0) as u32).map(tuft));
    cap(INK_WIDTH * 0.8, INK);
    cap(0.0, palette.turf);
    canvas.line([on_top(-reach, 3.0), on_top(reach, 3.0)], depth / 2.0, lighter(palette.turf, 0.35));
}

/// The highest clear, level place for a flag.
pub(super) fn lookout(scene: &Scene) -> Option<Pos2> {
    let tops = scene.pieces.iter().filter_map(|piece| match piece.body {
        Body { at, shape: Shape::Box { half }, tilt: 0.0, motion: None }
            if piece.material != Material::Swamp =>
        {
            Some(glam::vec2(at.x, at.y + half.y))
        }
        _ => None,
    });
    let is_clear = |top: &glam::Vec2| {
        let above = *top + glam::Vec2::Y * 36.0;
        let mut bodies = scene.pieces.iter().map(|piece| &piece.body).chain(&scene.target);
        top.y < 430.0
            && scene.cannons.iter().all(|pivot| pivot.distance(*top) > 90.0)
            && bodies.all(|body| body.gap(above, 30.0, 0).distance > 0.0)
    };
    let on_the_ground = (scene.ground != Material::Swamp).then_some(glam::vec2(900.0, 0.0));
    tops.chain(on_the_ground).filter(is_clear).max_by(|a, b| a.y.total_cmp(&b.y)).map(place)
}
