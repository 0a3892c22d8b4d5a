//! A guard: a bronze automaton with a bull's head.
//!
//! Its stance shows by shape as well as colour: a defender bears a shield, and a hunter an axe and
//! a burning crest. Wounds cost it its shoulder plates and a horn, and make it limp and smoke.

use std::f32::consts::FRAC_PI_2;
use std::sync::LazyLock;

use carom_games::labyrinth::{GuardView, Stance};
use glam::{Affine3A, Vec3};

use super::brush::{Brush, Coat};
use super::figure::Figure;
use super::model::*;
use super::noise::{flicker, smooth};
use super::palette::WITCHFIRE;

const HIP_HEIGHT: f32 = 0.66;

struct Parts {
    thigh: Model,
    shin: Model,
    body: Model,
    head: Model,
    horn: Model,
    shoulder_plate: Model,
    upper_arm: Model,
    forearm: Model,
    shield: Model,
    axe: Model,
}

#[rustfmt::skip]
static PARTS: LazyLock<Parts> = LazyLock::new(|| {
    let (new, here) = (Model::default, Affine3A::IDENTITY);
    let facing_forwards = tipped(FRAC_PI_2);
    Parts {
        thigh: new().lathe(IRON, here, 8, &[(0.05, -0.32), (0.075, -0.1), (0.06, 0.0)]),
        shin: new()
            .lathe(BRONZE, here, 8, &[(0.045, -0.27), (0.075, -0.08), (0.07, 0.0), (0.0, 0.06)])
            .lathe(IRON, at(0.02, 0.0, 0.0) * scaled(1.3, 1.0, 1.0), 8, &[(0.078, -0.35), (0.06, -0.26), (0.0, -0.25)]),
        body: new()
            .lathe(CLOTH, scaled(0.85, 1.05, 1.0), 10, &[(0.21, -0.2), (0.17, -0.04), (0.135, 0.07)])
            .lathe(GILT, scaled(0.85, 1.05, 1.0), 10, &[(0.15, 0.05), (0.15, 0.11), (0.11, 0.11)])
            .lathe(BRONZE, scaled(0.8, 1.1, 1.0), 12, &[(0.12, 0.1), (0.16, 0.22), (0.225, 0.36), (0.23, 0.45), (0.17, 0.54), (0.07, 0.58)])
            .lathe(IRON, at(0.16, 0.0, 0.38) * facing_forwards, 10, &[(0.095, -0.02), (0.09, 0.035), (0.06, 0.03)])
            .lathe(LIGHT, at(0.16, 0.0, 0.38) * facing_forwards, 10, &[(0.062, 0.03), (0.04, 0.052), (0.0, 0.06)])
            .lathe(IRON, scaled(0.8, 1.1, 1.0), 12, &[(0.152, 0.165), (0.166, 0.2), (0.14, 0.2)])
            .lathe(IRON, scaled(0.8, 1.1, 1.0), 12, &[(0.186, 0.25), (0.2, 0.28), (0.17, 0.28)])
            .lathe(GILT, scaled(0.85, 1.05, 1.0), 10, &[(0.217, -0.21), (0.208, -0.17)])
            .block(IRON, at(0.15, 0.0, -0.07) * tipped(-0.25), (0.012, 0.06, 0.13))
            .lathe(IRON, here, 10, &[(0.16, 0.53), (0.13, 0.6), (0.08, 0.58)])
            .block(IRON, at(-0.18, 0.0, 0.38), (0.03, 0.1, 0.11))
            .block(LIGHT, at(-0.21, 0.0, 0.38), (0.005, 0.025, 0.085)),
        head: new()
            .block(LIGHT, at(0.098, 0.062, 0.115) * turned(0.55) * rolled(0.35), (0.014, 0.034, 0.013))
            .block(IRON, at(0.1, 0.058, 0.14) * turned(0.5) * rolled(0.35), (0.022, 0.05, 0.012))
            .rod(BRONZE, &[(-0.01, 0.1, 0.09, 0.032), (-0.03, 0.19, 0.075, 0.004)])
            .paired()
            .lathe(BRONZE, here, 10, &[(0.075, -0.02), (0.115, 0.06), (0.118, 0.14), (0.08, 0.2), (0.0, 0.22)])
            .lathe(IRON, at(0.05, 0.0, 0.075) * tipped(FRAC_PI_2 + 0.35), 8, &[(0.072, 0.0), (0.056, 0.1), (0.062, 0.14), (0.0, 0.155)])
            .rod(GILT, &[(0.19, -0.03, 0.01, 0.008), (0.195, -0.026, -0.035, 0.008), (0.195, 0.026, -0.035, 0.008), (0.19, 0.03, 0.01, 0.008)]),
        horn: new().rod(IVORY, &[(0.0, 0.08, 0.16, 0.042), (0.01, 0.19, 0.18, 0.036), (0.05, 0.255, 0.26, 0.024), (0.1, 0.235, 0.37, 0.0)]),
        shoulder_plate: new()
            .lathe(BRONZE, rolled(-0.5), 10, &[(0.13, -0.02), (0.115, 0.05), (0.07, 0.1), (0.0, 0.115)])
            .lathe(CLOTH, rolled(-0.5), 10, &[(0.138, -0.05), (0.132, -0.015)])
            .lathe(GILT, rolled(-0.5), 6, &[(0.03, 0.1), (0.0, 0.19)]),
        upper_arm: new().lathe(IRON, here, 8, &[(0.042, -0.25), (0.06, -0.08), (0.065, 0.0), (0.0, 0.06)]),
        forearm: new()
            .lathe(BRONZE, here, 8, &[(0.048, -0.2), (0.07, -0.04), (0.05, 0.02), (0.0, 0.04)])
            .ball(IRON, at(0.0, 0.0, -0.24), 0.056),
        shield: new()
            .lathe(GILT, facing_forwards, 16, &[(0.0, -0.01), (0.25, -0.01), (0.25, 0.02), (0.215, 0.03)])
            .lathe(CLOTH, facing_forwards, 16, &[(0.215, 0.022), (0.15, 0.05)])
            .lathe(LIGHT, facing_forwards, 16, &[(0.15, 0.05), (0.125, 0.056)])
            .lathe(BRONZE, facing_forwards, 16, &[(0.125, 0.056), (0.06, 0.065), (0.04, 0.1), (0.0, 0.115)]),
        axe: new()
            .lathe(IRON, at(0.0, 0.0, 0.42) * rolled(-FRAC_PI_2) * scaled(0.12, 1.0, 1.0), 8, &[(0.035, 0.0), (0.06, 0.08), (0.13, 0.15)])
            .lathe(LIGHT, at(0.0, 0.0, 0.42) * rolled(-FRAC_PI_2) * scaled(0.12, 1.0, 1.0), 8, &[(0.13, 0.15), (0.08, 0.18), (0.0, 0.19)])
            .paired()
            .rod(LEATHER, &[(0.0, 0.0, -0.15, 0.016), (0.0, 0.0, 0.55, 0.016)]),
    }
});

pub(super) fn paint(brush: &mut Brush, guard: &GuardView, figure: &Figure, mut coat: Coat) {
    let parts = &*PARTS;
    let (health, time) = (figure.health, brush.time + guard.id as f32);
    let spluttering = if health < 0.4 { 0.75 + 0.25 * flicker(2.0 * time, 0.0) } else { 1.0 };
    coat.accent = (coat.accent * spluttering).lerp(Vec3::splat(0.12), figure.fallen);
    coat.polish = 0.65 + 0.35 * health;

    let limp = smooth(0.7, 0.2, health) * figure.pace;
    let hips = figure.hips(HIP_HEIGHT) * rolled(0.14 * limp * figure.stride.sin());
    for (side, bend) in figure.legs() {
        let thigh = hips * at(0.0, 0.1 * side, 0.0) * tipped(bend[0]);
        brush.model(&parts.thigh, thigh, &coat);
        brush.model(&parts.shin, thigh * at(0.0, 0.0, -0.32) * tipped(bend[1]), &coat);
    }
    let prowl = if guard.stance == Stance::Hunt { 0.16 } else { 0.0 };
    let body = hips
        * tipped(prowl + 0.2 * (1.0 - health) - 0.5 * figure.flinch + 0.015 * (2.0 * time).sin())
        * turned(0.5 * guard.wind_up - 0.5 * figure.follow_through);
    brush.model(&parts.body, body, &coat);

    let head =
        body * at(0.04, 0.0, 0.57) * turned(0.5 * figure.peering * (2.2 * time).sin()) * tipped(-prowl);
    brush.model(&parts.head, head, &coat);
    for (side, kept_above) in [(1.0, 0.34), (-1.0, 0.67)] {
        let mirror = scaled(1.0, side, 1.0);
        if health > kept_above {
            brush.model(&parts.shoulder_plate, body * mirror * at(0.0, 0.26, 0.5), &coat);
        }
        if health > 0.34 || side > 0.0 {
            brush.model(&parts.horn, head * mirror, &coat);
        }
    }
    paint_arms(brush, guard, figure, body, &coat);

    if guard.health > 0.0 {
        brush.glow(body.transform_point3(Vec3::new(0.22, 0.0, 0.38)), 0.24, coat.accent * 0.6);
        if guard.stance == Stance::Hunt {
            brush.flame(head.transform_point3(Vec3::Z * 0.2), 0.3, coat.accent + Vec3::Y * 0.15, time);
        }
    }
}

fn paint_arms(brush: &mut Brush, guard: &GuardView, figure: &Figure, body: Affine3A, coat: &Coat) {
    let parts = &*PARTS;
    let mut arm = |side: f32, shoulder: f32, elbow: f32| {
        let upper = body * at(0.0, 0.27 * side, 0.47) * rolled(0.2 * side) * tipped(shoulder);
        let lower = upper * at(0.0, 0.0, -0.25) * tipped(elbow);
        brush.model(&parts.upper_arm, upper, coat);
        brush.model(&parts.forearm, lower, coat);
        lower.transform_point3(Vec3::Z * -0.25)
    };
    let (swing, raised) = (0.5 * figure.pace * figure.stride.sin(), smooth(0.0, 0.6, guard.wind_up));
    let right_hand = arm(1.0, -swing - 2.3 * raised - 1.3 * figure.follow_through, -0.5 - 0.6 * raised);
    let left_hand = arm(-1.0, 0.2 * swing - 0.1, -1.3);

    let held = Affine3A { translation: left_hand.into(), ..body };
    match guard.stance {
        Stance::Defend => brush.model(&parts.shield, held * at(0.05, 0.04, 0.0) * turned(-0.3), coat),
        Stance::Hunt => brush.model(&parts.axe, held * tipped(0.2) * rolled(0.25), coat),
    }
    if guard.wind_up > 0.0 && guard.health > 0.0 {
        brush.blaze(right_hand + Vec3::Z * 0.1, 0.03 + 0.1 * guard.wind_up, WITCHFIRE);
    }
}
