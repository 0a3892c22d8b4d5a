//! A hunter: hooded and cloaked to others, and a gauntlet full of fire to its player.

use std::f32::consts::FRAC_PI_2;
use std::sync::LazyLock;

use carom_games::labyrinth::HunterView;
use glam::{Affine3A, Vec3};

use super::brush::{Brush, Coat};
use super::figure::Figure;
use super::model::*;
use super::noise::smooth;
use super::palette::FIRE;

const HIP_HEIGHT: f32 = 0.58;
const STEEL: Finish = Finish::new(0x4a5468, 0.9);
/// The player's own hand is shrunk this much and held as much nearer, so it never enters a wall.
const HAND_SCALE: f32 = 0.16;

#[rustfmt::skip]
static BODY: LazyLock<Model> = LazyLock::new(|| {
    Model::default()
        .ball(LIGHT, at(0.122, 0.032, 0.6), 0.013)
        .paired()
        .lathe(CLOTH, at(-0.02, 0.0, 0.0) * scaled(0.9, 1.0, 1.0), 12, &[(0.24, -0.3), (0.15, 0.1), (0.16, 0.36)])
        .lathe(LEATHER, scaled(0.9, 1.0, 1.0), 12, &[(0.175, 0.06), (0.168, 0.13)])
        .block(GILT, at(0.15, 0.0, 0.095), (0.012, 0.03, 0.03))
        .lathe(LEATHER, scaled(0.85, 1.1, 1.0), 12, &[(0.22, 0.3), (0.18, 0.43), (0.07, 0.5)])
        .lathe(CLOTH, at(0.02, 0.0, 0.48) * tipped(-0.25), 10, &[(0.09, 0.0), (0.125, 0.08), (0.11, 0.18), (0.05, 0.27), (0.0, 0.33)])
        .ball(DARKNESS, at(0.055, 0.0, 0.585) * scaled(0.85, 0.95, 1.1), 0.082)
        .lathe(GILT, scaled(0.85, 1.1, 1.0), 12, &[(0.226, 0.29), (0.22, 0.315)])
        .ball(LEATHER, at(-0.19, 0.0, 0.18) * scaled(0.7, 1.0, 1.15), 0.12)
        .lathe(IVORY, at(-0.21, 0.0, 0.35) * rolled(FRAC_PI_2), 8, &[(0.0, -0.15), (0.048, -0.15), (0.048, 0.15), (0.0, 0.15)])
        .lathe(IRON, at(-0.21, 0.0, 0.35) * rolled(FRAC_PI_2), 8, &[(0.053, -0.02), (0.053, 0.02)])
        .rod(CLOTH, &[(0.0, -0.19, 0.38, 0.05), (0.0, -0.24, 0.16, 0.05), (0.08, -0.22, 0.02, 0.035)])
});

static ARM: LazyLock<Model> = LazyLock::new(|| {
    Model::default()
        .rod(CLOTH, &[(0.0, 0.0, 0.0, 0.05), (0.06, 0.04, -0.18, 0.05), (0.22, 0.03, -0.15, 0.055)])
        .ball(STEEL, at(0.27, 0.03, -0.14), 0.045)
});

static LEG: LazyLock<Model> = LazyLock::new(|| {
    let leg = Model::default().rod(LEATHER, &[(0.0, 0.0, 0.0, 0.06), (0.0, 0.0, -0.53, 0.045)]);
    leg.ball(LEATHER, at(0.04, 0.0, -0.54) * scaled(1.9, 1.0, 0.8), 0.052)
});

/// Palm up, with the wrist at the origin and the fingers cupped.
#[rustfmt::skip]
static HAND: LazyLock<Model> = LazyLock::new(|| {
    let along_arm = tipped(FRAC_PI_2) * scaled(0.85, 1.0, 1.0);
    let arm = Model::default()
        .lathe(CLOTH, along_arm, 16, &[(0.13, -0.8), (0.1, -0.3), (0.06, -0.26)])
        .lathe(STEEL, along_arm, 16, &[(0.082, -0.3), (0.056, -0.04), (0.052, 0.03)])
        .lathe(BRONZE, along_arm, 16, &[(0.088, -0.25), (0.089, -0.235), (0.084, -0.22), (0.07, -0.22)])
        .lathe(STEEL, along_arm, 16, &[(0.08, -0.22), (0.079, -0.17), (0.072, -0.17), (0.073, -0.12), (0.066, -0.12)])
        .lathe(BRONZE, along_arm, 16, &[(0.06, -0.01), (0.066, 0.005), (0.062, 0.025), (0.04, 0.025)])
        .ball(BRONZE, at(-0.15, -0.015, 0.056) * scaled(1.5, 1.0, 0.5), 0.031)
        .lathe(BRONZE, along_arm, 16, &[(0.066, -0.09), (0.071, -0.075), (0.066, -0.055), (0.05, -0.055)])
        .ball(Finish::new(0x18a098, 1.0).glowing(0.3), at(-0.15, -0.015, 0.058) * scaled(1.5, 1.0, 0.7), 0.022)
        .ball(STEEL, at(0.09, 0.0, 0.0) * scaled(1.1, 1.05, 0.42), 0.088)
        .lathe(Finish::new(0xff7a20, 0.0).glowing(0.8), at(0.1, 0.0, 0.03), 12, &[(0.03, 0.0), (0.0, 0.014)])
        .ball(STEEL, at(0.05, 0.045, 0.005) * scaled(1.3, 1.0, 0.7), 0.042);
    let digit = |hand: Model, joints: [(f32, f32, f32, f32); 4]| {
        // A knuckle must swallow the ends of its rods whole, or their facets cut a ragged edge in it.
        let knuckle = |hand: Model, ((finish, swell), (x, y, z, radius))| hand.ball(finish, at(x, y, z), radius * swell);
        let parts: [(Finish, f32); 4] = [(BRONZE, 1.27), (BRONZE, 1.27), (BRONZE, 1.27), (STEEL, 1.08)];
        parts.into_iter().zip(joints).fold(hand.rod(STEEL, &joints), knuckle)
    };
    let finger = |(y, length): (f32, f32)| {
        let joint = |out: f32, up: f32, radius| (0.15 + out * length, y * (1.0 + 4.0 * out), up * length, radius);
        [joint(0.0, 0.0, 0.021), joint(0.075, 0.022, 0.019), joint(0.112, 0.068, 0.017), joint(0.116, 0.11, 0.015)]
    };
    let thumb = [(0.05, 0.06, 0.01, 0.03), (0.08, 0.115, 0.035, 0.023), (0.115, 0.135, 0.075, 0.02), (0.14, 0.125, 0.108, 0.017)];
    [(0.054, 0.95), (0.018, 1.05), (-0.018, 0.97), (-0.054, 0.76)].map(finger).into_iter().chain([thumb]).fold(arm, digit)
});

pub(super) fn paint(brush: &mut Brush, hunter: &HunterView, figure: &Figure, coat: &Coat) {
    let hips = figure.hips(HIP_HEIGHT);
    for (side, [swing, _]) in figure.legs() {
        brush.model(&LEG, hips * at(0.0, 0.08 * side, 0.0) * tipped(swing), coat);
    }
    let body = hips * tipped(0.12 * figure.pace - 0.4 * figure.flinch);
    let arm = body * at(0.0, 0.19, 0.38) * tipped(-0.9 * figure.follow_through);
    brush.model(&BODY, body, coat);
    brush.model(&ARM, arm, coat);
    if hunter.health > 0.0 {
        brush.blaze(arm.transform_point3(Vec3::new(0.29, 0.03, -0.04)), 0.055 * (1.0 - hunter.reload), FIRE);
    }
}

/// `sway` moves it right and up, as walking does.
pub(super) fn paint_own_hand(brush: &mut Brush, reload: f32, sway: glam::Vec2, accent: Vec3) {
    let eye = brush.eye;
    let thrust = smooth(1.0, 0.85, reload) * smooth(0.1, 0.85, reload);
    // It keeps to the lower right whatever the shape of the screen.
    let corner =
        (eye.field * glam::Vec2::new(0.5, -0.72)).max(glam::Vec2::splat(-0.9)).min(glam::Vec2::splat(0.55));
    let axes = Affine3A::from_cols(eye.forward.into(), eye.right.into(), eye.up.into(), eye.position.into());
    let place = axes
        * Affine3A::from_scale(Vec3::splat(HAND_SCALE))
        * at(
            0.98 + 0.22 * thrust,
            1.08 * corner.x + sway.x - 0.08 * thrust,
            1.12 * corner.y + sway.y + 0.08 * thrust,
        )
        * turned(-0.2)
        * tipped(-0.42 - 0.3 * thrust)
        * rolled(0.3);
    let (fire, heat) = (place.transform_point3(Vec3::new(0.14, 0.01, 0.125)), smooth(0.8, 0.0, reload));
    let palm = place.transform_point3(Vec3::X * 0.06);
    let coat = brush
        .coat(eye.position, &[], accent)
        .lit_from((fire - palm).normalize(), (FIRE + 0.25) * (0.35 + 0.6 * heat));
    brush.model(&HAND, place, &coat);
    brush.flame(fire - Vec3::Z * 0.03 * HAND_SCALE, 0.28 * HAND_SCALE * heat, FIRE, 0.0);
    brush.blaze(fire, 0.045 * HAND_SCALE * heat, FIRE * 0.9);
}
