use carom_games::watermelon::{HEIGHT, WIDTH};
use egui::{Color32, Rect, Vec2, pos2, vec2};

use crate::art;
use crate::draw::{Art, Canvas, Sprite, rgb};

const SUN: Art = art!("art/sun.svg");
const FAR_CLOUD: Art = art!("art/far-cloud.svg");
const ORCHARD: Art = art!("art/orchard.svg");
const GINGHAM: Art = art!("art/gingham.svg");

const ORCHARD_SIZE: Vec2 = vec2(1600.0, 460.0);
const CHECK_SIZE: Vec2 = vec2(96.0, 60.0);
/// The far edge of the picnic cloth.
const CLOTH_TOP: f32 = HEIGHT - 40.0;
/// For each cloud: where it starts across the sky, its height, its scale and its speed.
const CLOUDS: [(f32, f32, f32, f32); 5] = [
    (0.1, -90.0, 1.0, 7.0),
    (0.45, 130.0, 0.7, 4.0),
    (0.62, -250.0, 0.8, 5.0),
    (0.85, 210.0, 0.55, 3.0),
    (0.3, -420.0, 1.1, 8.0),
];

/// Fills all that is visible with sky, orchard and cloth.
pub(super) fn paint(canvas: &Canvas, time: f32) {
    let all = canvas.visible();
    canvas.gradient(all.with_max_y(CLOTH_TOP), &[rgb(0x6cbcf5), rgb(0xb2e0fb), rgb(0xffeccf), rgb(0xffd9b8)]);
    canvas.sprite(SUN, Vec2::splat(300.0), Sprite::at(pos2(-330.0, 250.0)).scaled(2.4));
    let span = all.width() + 400.0;
    let clouds = CLOUDS.map(|(start, y, scale, speed)| {
        Sprite::at(pos2(all.left() - 200.0 + (start * span + speed * time) % span, y))
            .scaled(scale)
            .faded(0.85)
    });
    canvas.sprites(FAR_CLOUD, vec2(300.0, 100.0), clouds);

    let orchards =
        across(all, ORCHARD_SIZE.x).map(|x| Sprite::at(pos2(x, CLOTH_TOP - ORCHARD_SIZE.y / 2.0 + 1.0)));
    canvas.sprites(ORCHARD, ORCHARD_SIZE, orchards);
    let rows = (0..)
        .map(|row| CLOTH_TOP + CHECK_SIZE.y * (row as f32 + 0.5))
        .take_while(|y| y - CHECK_SIZE.y < all.bottom());
    canvas.sprites(
        GINGHAM,
        CHECK_SIZE,
        rows.flat_map(|y| across(all, CHECK_SIZE.x).map(move |x| Sprite::at(pos2(x, y)))),
    );
    let edge = Rect::from_x_y_ranges(all.x_range(), CLOTH_TOP..=CLOTH_TOP + 40.0);
    canvas.gradient(edge, &[rgb(0x6a2030).gamma_multiply(0.25), Color32::TRANSPARENT]);
}

/// The centres of tiles that cover `rect` from side to side, with one in the middle of the jar.
fn across(rect: Rect, tile_width: f32) -> impl Iterator<Item = f32> {
    let tile_at = |x: f32| ((x - WIDTH / 2.0) / tile_width).round() as i32;
    (tile_at(rect.left())..=tile_at(rect.right())).map(move |tile| WIDTH / 2.0 + tile as f32 * tile_width)
}
