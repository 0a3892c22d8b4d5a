//! The things that stand in a cell: lights, teleporters, kits, rubble and the treasure.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::LazyLock;

use carom_games::labyrinth::{CEILING, Tile};
use carom_physics::grid::{Cell, centre};
use glam::{Affine3A, Vec2, Vec3};

use super::bay::Bay;
use super::brush::{Brush, Coat};
use super::material::Material;
use super::model::*;
use super::noise::hash;
use super::palette::{self, GOLD, HEALING};
use super::site::Fitting;

const WOOD: Finish = Finish::new(0x7a3b22, 0.2);
const MARBLE: Finish = Finish::new(0x5c5470, 0.3);
const COIN: Finish = Finish::new(0xe0a020, 1.0).glowing(0.2);
const GEMS: [u32; 3] = [0xff2848, 0x28e088, 0x3890ff];

/// The origin is at the flame, with the wall ahead.
#[rustfmt::skip]
static SCONCE: LazyLock<Model> = LazyLock::new(|| {
    Model::default()
        .lathe(BRONZE, Affine3A::IDENTITY, 8, &[(0.0, -0.36), (0.025, -0.2), (0.085, -0.11), (0.095, -0.07)])
        .lathe(LIGHT, Affine3A::IDENTITY, 8, &[(0.09, -0.075), (0.0, -0.05)])
        .rod(IRON, &[(0.0, 0.0, -0.24, 0.016), (0.14, 0.0, -0.36, 0.016), (0.26, 0.0, -0.33, 0.02)])
        .block(IRON, at(0.255, 0.0, -0.32), (0.012, 0.045, 0.12))
});

#[rustfmt::skip]
static LAMP: LazyLock<Model> = LazyLock::new(|| {
    let bowl = Model::default()
        .lathe(BRONZE, Affine3A::IDENTITY, 12, &[(0.0, -0.26), (0.04, -0.19), (0.17, -0.14), (0.23, -0.06)])
        .lathe(LIGHT, Affine3A::IDENTITY, 12, &[(0.225, -0.062), (0.21, -0.04), (0.0, -0.03)]);
    round(3).fold(bowl, |lamp, out| lamp.rod(IRON, &[(0.22 * out.x, 0.22 * out.y, -0.06, 0.008), (0.0, 0.0, 0.56, 0.008)]))
});

#[rustfmt::skip]
static DAIS: LazyLock<Model> = LazyLock::new(|| {
    Model::default()
        .lathe(GILT, Affine3A::IDENTITY, 20, &[(0.52, 0.0), (0.5, 0.045), (0.46, 0.045), (0.45, 0.0)])
        .lathe(DARKNESS, Affine3A::IDENTITY, 20, &[(0.46, 0.006), (0.0, 0.006)])
});

#[rustfmt::skip]
static FLASK: LazyLock<Model> = LazyLock::new(|| {
    let white = Finish::new(0xffffff, 0.0).glowing(1.0);
    let glass = Finish { shine: 1.0, ..CLOTH.glowing(0.45) };
    Model::default()
        .ball(glass, scaled(0.6, 1.0, 1.0), 0.16)
        .lathe(glass, Affine3A::IDENTITY, 8, &[(0.055, 0.12), (0.04, 0.21)])
        .lathe(GILT, Affine3A::IDENTITY, 8, &[(0.055, 0.2), (0.055, 0.23), (0.03, 0.27), (0.0, 0.27)])
        .block(white, Affine3A::IDENTITY, (0.098, 0.024, 0.075))
        .block(white, Affine3A::IDENTITY, (0.098, 0.075, 0.024))
});

/// An open chest, heaped and spilling, on a stepped plinth.
#[rustfmt::skip]
static HOARD: LazyLock<Model> = LazyLock::new(|| {
    let lid = at(-0.2, 0.0, 0.47) * tipped(-1.9) * at(0.2, 0.0, 0.03);
    let chest = Model::default()
        .block(GILT, at(0.0, 0.2, 0.31), (0.208, 0.025, 0.152))
        .block(GILT, lid * at(0.0, 0.2, 0.0), (0.208, 0.025, 0.048))
        .paired()
        .lathe(MARBLE, Affine3A::IDENTITY, 8, &[(0.56, 0.0), (0.56, 0.08), (0.48, 0.08), (0.48, 0.16), (0.0, 0.16)])
        .block(WOOD, at(0.0, 0.0, 0.31), (0.2, 0.31, 0.15))
        .block(WOOD, lid, (0.2, 0.31, 0.04))
        .block(GILT, at(0.0, 0.0, 0.45), (0.212, 0.322, 0.018))
        .block(GILT, at(0.205, 0.0, 0.37), (0.012, 0.04, 0.05))
        .lathe(COIN, at(0.0, 0.0, 0.465) * scaled(0.66, 1.0, 1.0), 12, &[(0.3, 0.0), (0.2, 0.07), (0.1, 0.11), (0.0, 0.12)]);
    (0..44).zip(round(44)).fold(chest, |hoard, (index, out)| {
        let luck = |salt| hash(Cell::new(index, 0), salt);
        let spot = match luck(1) {
            spread if index % 2 == 0 => (out * Vec2::new(0.17, 0.26) * spread).extend(0.6 - 0.1 * spread * spread),
            spread => (out * (0.36 + 0.1 * spread)).extend(0.175),
        };
        let place = Affine3A::from_translation(spot) * turned(TAU * luck(2)) * tipped(0.7 * luck(3));
        match GEMS.get(index as usize % 14 / 2).filter(|_| index % 2 == 0) {
            Some(&gem) => hoard.lathe(Finish::new(gem, 1.0).glowing(0.5), place, 5, &[(0.0, -0.03), (0.04, 0.015), (0.0, 0.045)]),
            None => hoard.lathe(COIN, place, 7, &[(0.036, -0.006), (0.036, 0.006), (0.0, 0.006)]),
        }
    })
});

#[rustfmt::skip]
static CROWN: LazyLock<Model> = LazyLock::new(|| {
    let band = Model::default().lathe(COIN, Affine3A::IDENTITY, 14, &[(0.14, 0.0), (0.145, 0.015), (0.13, 0.03), (0.14, 0.08)]);
    round(7).zip(GEMS.into_iter().cycle()).fold(band, |crown, (out, gem)| {
        let point = turned(out.to_angle()) * at(0.135, 0.0, 0.07) * tipped(0.25);
        crown
            .lathe(COIN, point * scaled(0.25, 1.0, 1.0), 6, &[(0.06, 0.0), (0.006, 0.12)])
            .ball(Finish::new(gem, 1.0).glowing(0.6), point * at(0.0, 0.0, 0.13), 0.02)
    })
});

static RUBBLE: LazyLock<Model> = LazyLock::new(|| {
    (0..9).zip(round(9)).fold(Model::default(), |heap, (index, out)| {
        let luck = hash(Cell::new(index, 1), 1);
        let (spot, size) = (out * (0.15 + 0.35 * (luck * 9.0).fract()), 0.035 + 0.06 * luck);
        let place = at(spot.x, spot.y, 0.02) * turned(9.0 * luck) * tipped(FRAC_PI_2 * luck);
        heap.block(Finish::new(0x9a5c40, 0.0), place, (1.4 * size, size, size))
    })
});

/// `count` directions, evenly spaced.
fn round(count: u32) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |index| Vec2::from_angle(TAU * index as f32 / count as f32))
}

pub(super) fn paint(brush: &mut Brush, cell: Cell, bay: &Bay) {
    let (site, middle, phase) = (brush.site, centre(cell), TAU * hash(cell, 6));
    let coat = |brush: &Brush, accent| brush.coat(middle.extend(0.5), &bay.beams, accent);
    if site.tiles.get(cell) == Tile::Kit {
        let place = at(middle.x, middle.y, 0.5 + 0.05 * (2.0 * brush.time + phase).sin())
            * turned(1.5 * brush.time + phase);
        brush.model(&FLASK, place, &coat(brush, HEALING * 0.75));
        brush.glow(place.translation.into(), 0.55, HEALING * 0.3);
        brush.decal(Material::Glow, middle, 0.7, 0.0, (HEALING * 0.5).extend(0.0));
    } else if site.was_cracked(cell) {
        brush.model(&RUBBLE, at(middle.x, middle.y, 0.0) * turned(phase), &coat(brush, Vec3::ZERO));
    }

    let Some(fitting) = bay.fitting else { return };
    let (source, fire) = (site.light_of(fitting, cell).position, site.palette.torch);
    let mut burner = |model: &Model, angle: f32, height: f32| {
        brush.model(model, Affine3A::from_translation(source) * turned(angle), &coat(brush, fire));
        brush.flame(source - Vec3::Z * 0.06, height, fire * fire.lerp(Vec3::ONE, 0.4), phase);
    };
    match fitting {
        Fitting::Torch(side) => burner(&SCONCE, side.as_vec2().to_angle(), 0.4),
        Fitting::Lamp => burner(&LAMP, phase, 0.5),
        Fitting::Teleporter(pair) => {
            paint_teleporter(brush, middle, pair, &coat(brush, palette::of_teleporter(pair)))
        }
        Fitting::Treasure => paint_treasure(brush, cell, &coat(brush, GOLD)),
    }
}

/// A column of light, from the floor to the ceiling.
fn shaft(brush: &mut Brush, middle: Vec2, radius: f32, color: Vec3) {
    let right = brush.eye.facing().perp().extend(0.0) * radius;
    brush.quad(Material::Glow, middle.extend(0.5), right, Vec3::Z * CEILING, color.extend(0.0));
}

/// Twins have the same colour, and the same number of rings.
fn paint_teleporter(brush: &mut Brush, middle: Vec2, pair: usize, coat: &Coat) {
    let (time, color) = (brush.time, coat.accent);
    brush.model(&DAIS, at(middle.x, middle.y, 0.0), coat);
    brush.decal(Material::Runes, middle, 0.46, 0.5 * time, (color * 1.3).extend(0.0));
    shaft(brush, middle, 0.8, color * 0.55);
    let rings = 1 + pair % 4;
    for ring in 0..rings {
        let rise = (0.25 * time + 0.2 + ring as f32 / rings as f32).fract();
        let right = Vec2::from_angle(-time) * (0.46 - 0.15 * rise);
        let tint = (color * (1.0 - rise)).extend(0.0);
        brush.quad(
            Material::Runes,
            middle.extend(0.05 + 1.8 * rise),
            right.extend(0.0),
            right.perp().extend(0.0),
            tint,
        );
    }
    for (index, out) in round(9).enumerate() {
        let rise = (0.4 * time + 0.37 * index as f32).fract();
        let spot = middle + Vec2::from_angle(2.0 * rise).rotate(out) * 0.38;
        brush.sprite(
            Material::Star,
            spot.extend(2.0 * rise),
            0.09,
            0.0,
            ((color + 0.4) * (1.0 - rise)).extend(0.0),
        );
    }
}

fn paint_treasure(brush: &mut Brush, cell: Cell, coat: &Coat) {
    let (time, middle) = (brush.time, centre(cell));
    // It opens towards the most room.
    let room = |side: &Cell| {
        (1..12).take_while(|&steps| !brush.site.tiles.get(cell + *side * steps).is_solid()).count()
    };
    let front = carom_physics::grid::SIDES.into_iter().max_by_key(room).unwrap_or(Cell::X);
    brush.model(&HOARD, at(middle.x, middle.y, 0.0) * turned(front.as_vec2().to_angle()), coat);
    let crown = at(middle.x, middle.y, 1.0 + 0.04 * (1.7 * time).sin()) * turned(0.8 * time) * tipped(0.15);
    brush.model(&CROWN, crown, coat);
    shaft(brush, middle, 0.9, GOLD * 0.2);
    brush.glow(middle.extend(0.8), 1.1, GOLD * 0.12);
    for (index, out) in round(12).enumerate() {
        let luck = hash(Cell::new(index as i32, 2), 1);
        let twinkle = (2.5 * time + 20.0 * luck).sin().max(0.0).powi(3);
        let spot = (middle + out * (0.1 + 0.3 * luck)).extend(0.45 + 0.85 * (luck * 13.0).fract());
        brush.sprite(Material::Star, spot, 0.17 * twinkle, 0.3 * time, (GOLD + 0.5).extend(0.0));
    }
}
