//! Scenes made from a seed.
//!
//! They are solvable by construction. A shot comes first, the target goes on its path, and then
//! each piece is kept only if that shot, and those a little off it, still hit.

use std::sync::Arc;

use carom_core::{Rng, Seat, TICKS_PER_SECOND, Tick};
use glam::{Vec2, vec2};

use super::Aim;
use super::field::Field;
use super::scene::{Body, Cycle, Material, Motion, Piece, Scene, Scenery, Shape, Wind};
use super::tuning::{CANNON_HEIGHT, FIELD_HEIGHT, FIELD_WIDTH, GRAVITY, TARGET_RADIUS};

/// Everything in an endless scene repeats after this long, so its shot comes round again.
pub(super) const CYCLE: Tick = 4 * TICKS_PER_SECOND;
/// The shots around the chosen one that must hit too, in degrees and percent.
const LEEWAY: [(f32, f32); 5] = [(0.0, 0.0), (1.2, 0.0), (-1.2, 0.0), (0.0, 1.2), (0.0, -1.2)];
/// Pieces proposed for each one wanted.
const PROPOSALS: u32 = 6;
/// The least space between two things, in px.
const ELBOW_ROOM: f32 = 16.0;
/// By this scene an endless game is as hard as it gets.
const HARDEST_SCENE: f32 = 24.0;

/// The scene numbered `index` of an endless game, and a shot that solves it at the start of a cycle.
pub(super) fn endless(index: u32, rng: &mut Rng) -> (Scene, Aim) {
    let hardness = (index as f32 / HARDEST_SCENE).min(1.0);
    let (mut scene, aim) = loop {
        let mut scene = open_country(index, hardness, rng);
        if let Some(aim) = place_target(&mut scene, hardness, rng) {
            break (scene, aim);
        }
    };
    let (from, to) = (scene.cannons[0].x + 130.0, FIELD_WIDTH - 40.0);
    let wanted = scene.pieces.len() + 2 + (hardness * 5.0) as usize;
    furnish(&mut scene, wanted, &[(0, aim)], || vec![piece(rng.between(from, to), hardness, rng)]);
    (scene, aim)
}

/// A field that is its own mirror image, so that neither side is favoured.
pub(super) fn duel(rng: &mut Rng) -> Scene {
    let pivot = vec2(whole(rng, 80.0, 170.0), whole(rng, 80.0, 220.0));
    let cycle = Cycle { period: 37 * TICKS_PER_SECOND, head_start: rng.below(37 * TICKS_PER_SECOND) };
    let wind = Wind { steady: 0.0, swing: whole(rng, 20.0, 60.0), cycle, gusts: 8.0 };
    let mut scene = bare(*rng.pick(&Scenery::ALL), pivot, Wind { swing: 0.0, gusts: 0.0, ..wind });
    scene.cannons.push(pivot.with_x(FIELD_WIDTH - pivot.x));
    scene.pieces.push(mirrored(&scene.pieces[0]));

    let lob = Aim::reaching(rng.between(56.0, 62.0), FIELD_WIDTH - 2.0 * pivot.x, GRAVITY);
    let height = pivot.y + whole(rng, 50.0, 130.0);
    let material = *rng.pick(&[Material::Stone, Material::Earth, Material::Wood]);
    scene.pieces.push(standing(material, FIELD_WIDTH / 2.0, vec2(whole(rng, 40.0, 110.0), height)));
    let wanted = scene.pieces.len() + 4;
    furnish(&mut scene, wanted, &[(0, lob), (1, lob)], || {
        let left = piece(rng.between(pivot.x + 110.0, FIELD_WIDTH / 2.0 - 60.0), 0.6, rng);
        vec![mirrored(&left), left]
    });
    Scene { wind, ..scene }
}

/// A cannon on its mound, and nothing else.
fn bare(scenery: Scenery, pivot: Vec2, wind: Wind) -> Scene {
    Scene {
        name: String::new(),
        hint: String::new(),
        scenery,
        par: 3,
        gravity: GRAVITY,
        wind,
        ground: Material::Earth,
        cannons: vec![pivot],
        target: None,
        pieces: vec![standing(Material::Earth, pivot.x, vec2(110.0, pivot.y - CANNON_HEIGHT))],
    }
}

fn open_country(index: u32, hardness: f32, rng: &mut Rng) -> Scene {
    let strongest = 20.0 + 90.0 * hardness;
    let wind = Wind {
        steady: whole(rng, -strongest, strongest),
        swing: whole(rng, 5.0, 10.0 + 20.0 * hardness),
        cycle: Cycle { period: CYCLE, head_start: rng.below(CYCLE) },
        gusts: 0.0,
    };
    let scenery = Scenery::ALL[index as usize / 2 % Scenery::ALL.len()];
    let mut scene = bare(scenery, vec2(whole(rng, 80.0, 170.0), whole(rng, 80.0, 260.0)), wind);
    // The cannon faces its target, so one must stand in until the real one is placed.
    scene.target = Some(Body::fixed(vec2(2.0 * FIELD_WIDTH, 0.0), Shape::Disc { radius: 1.0 }));
    if rng.chance(0.5 * hardness) {
        scene.ground = Material::Swamp;
    }
    if rng.chance(0.8 * hardness) {
        scene.pieces.push(standing(
            Material::Rubber,
            whole(rng, 860.0, 930.0),
            vec2(24.0, whole(rng, 380.0, 500.0)),
        ));
    }
    scene
}

/// Fires at random and hangs the target somewhere on the path, after the bounce if there is a wall.
fn place_target(scene: &mut Scene, hardness: f32, rng: &mut Rng) -> Option<Aim> {
    let radius = libm::roundf(TARGET_RADIUS + 4.0 - 10.0 * hardness);
    let aim = Aim::new(rng.between(25.0, 72.0), rng.between(45.0, 95.0));
    let is_banked = scene.pieces.iter().any(|piece| piece.material == Material::Rubber);
    let mut spots = Vec::new();
    let mut has_landed = false;
    field(scene).traced_trial(0, aim, |shell| {
        let (at, velocity) = (shell.ball.position.round(), shell.ball.velocity);
        has_landed |= at.y < 2.0 * radius;
        let is_in_view =
            at.cmpgt(vec2(520.0, 0.0)).all() && at.cmplt(vec2(FIELD_WIDTH, FIELD_HEIGHT) - 70.0).all();
        if is_in_view && !has_landed && velocity.y < 0.0 && (velocity.x < 0.0) == is_banked {
            spots.push(at);
        }
    });
    let at = *spots.get(rng.below(spots.len() as u32) as usize)?;
    let target = Body::fixed(at, Shape::Disc { radius });
    let has_room = scene.pieces.iter().all(|piece| are_apart(&piece.body, &target));
    scene.target = Some(target);
    (has_room && is_solved(scene, &[(0, aim)])).then_some(aim)
}

/// Adds what `propose` offers until there are `wanted` pieces, as long as `shots` still hit.
fn furnish(scene: &mut Scene, wanted: usize, shots: &[(Seat, Aim)], mut propose: impl FnMut() -> Vec<Piece>) {
    for _ in 0..PROPOSALS * wanted as u32 {
        let kept = scene.pieces.len();
        if kept >= wanted {
            return;
        }
        let fits = propose().into_iter().all(|piece| {
            let has_room = has_room_for(&piece.body, scene);
            scene.pieces.push(piece);
            has_room
        });
        if !fits || !is_solved(scene, shots) {
            scene.pieces.truncate(kept);
        }
    }
}

fn has_room_for(body: &Body, scene: &Scene) -> bool {
    let around_cannon = |&pivot| Body::fixed(pivot, Shape::Disc { radius: 80.0 });
    let mut others = scene.pieces.iter().map(|piece| &piece.body).chain(&scene.target);
    (body.at + body.reach()).cmple(vec2(FIELD_WIDTH, FIELD_HEIGHT)).all()
        && others.all(|other| are_apart(body, other))
        && scene.cannons.iter().all(|pivot| are_apart(body, &around_cannon(pivot)))
}

fn are_apart(a: &Body, b: &Body) -> bool {
    ((a.at - b.at).abs() - a.reach() - b.reach()).max_element() > ELBOW_ROOM
}

fn is_solved(scene: &Scene, shots: &[(Seat, Aim)]) -> bool {
    let field = field(scene);
    shots.iter().all(|&(seat, aim)| {
        let hits =
            |&(degrees, percent)| field.clone().trial(seat, aim.nudged(degrees, percent)).outcome.is_hit();
        LEEWAY.iter().all(hits)
    })
}

/// There are no gusts while a scene is built, so the seed does not matter.
fn field(scene: &Scene) -> Field {
    Field::new(Arc::new(scene.clone()), Rng::new(0))
}

/// A piece near `x`. Harder scenes draw from more kinds.
fn piece(x: f32, hardness: f32, rng: &mut Rng) -> Piece {
    let aloft = vec2(libm::roundf(x), whole(rng, 170.0, 440.0));
    let cycle = Cycle { period: CYCLE, head_start: rng.below(CYCLE) };
    let moving = |slide, turns| Some(Motion { slide, orbit: 0.0, turns, cycle });
    let floating =
        |material, shape, motion| Piece { material, body: Body { motion, ..Body::fixed(aloft, shape) } };
    let slab = |width: f32, height: f32| Shape::Box { half: vec2(width, height) / 2.0 };
    match rng.below(3 + (hardness * 12.0).min(6.0) as u32) {
        0 => standing(Material::Stone, aloft.x, vec2(whole(rng, 32.0, 56.0), whole(rng, 130.0, 380.0))),
        1 => standing(Material::Earth, aloft.x, vec2(whole(rng, 90.0, 170.0), whole(rng, 60.0, 240.0))),
        2 => floating(Material::Wood, slab(whole(rng, 90.0, 170.0), 20.0), None),
        3 => floating(Material::Rubber, Shape::Disc { radius: whole(rng, 24.0, 40.0) }, None),
        4 => floating(Material::Swamp, Shape::Disc { radius: whole(rng, 40.0, 70.0) }, None),
        5 => floating(Material::Stone, slab(26.0, whole(rng, 90.0, 150.0)), moving(vec2(0.0, 70.0), 0)),
        6 => floating(
            Material::Wood,
            slab(whole(rng, 120.0, 190.0), 16.0),
            moving(Vec2::ZERO, *rng.pick(&[-1, 1])),
        ),
        7 => floating(Material::Swamp, Shape::Disc { radius: 40.0 }, moving(vec2(0.0, 60.0), 0)),
        _ => floating(Material::Wood, slab(110.0, 20.0), moving(vec2(60.0, 0.0), 0)),
    }
}

fn standing(material: Material, x: f32, size: Vec2) -> Piece {
    Piece { material, body: Body::fixed(vec2(x, size.y / 2.0), Shape::Box { half: size / 2.0 }) }
}

fn mirrored(piece: &Piece) -> Piece {
    let Body { at, shape, tilt, motion } = piece.body;
    let motion =
        motion.map(|motion| Motion { slide: motion.slide * vec2(-1.0, 1.0), turns: -motion.turns, ..motion });
    Piece {
        material: piece.material,
        body: Body { at: at.with_x(FIELD_WIDTH - at.x), shape, tilt: -tilt, motion },
    }
}

fn whole(rng: &mut Rng, low: f32, high: f32) -> f32 {
    libm::roundf(rng.between(low, high))
}
