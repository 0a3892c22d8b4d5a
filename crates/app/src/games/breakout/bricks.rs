//! Each kind of brick has a shape or an emblem of its own, so colour is never all that tells them apart.

use carom_games::breakout::{Brick, Kind};
use egui::{Color32, Vec2, vec2};

use crate::art;
use crate::draw::{Art, Canvas, Sprite, rgb};

/// The colours of `d` to `k`. Sets draw pictures in them, so they keep to the usual hues.
const GEMS: [u32; 8] = [0xff4057, 0xff9430, 0x62e04a, 0x3d8bff, 0xffdf3d, 0xb866ff, 0xfff1e6, 0x35e0dc];
/// By the hits left.
const ARMOUR: [u32; 3] = [0x7a819e, 0xb4bfdc, 0xffffff];
const JELLY: [u32; 3] = [0x9af5c4, 0x42e096, 0x14b86e];

#[derive(Clone, Copy)]
enum Layer {
    Gem,
    Gloss,
    Leaf,
    Plate,
    Jelly,
    Charge,
    Soil,
    Masonry,
    Girder,
    Rivet,
    Cross,
    Burst,
    Sprout,
    Swirl,
}

/// Back to front, in the order of [`Layer`]. An emblem is square, and has its side here.
const LAYERS: [(Art, Option<f32>); 14] = [
    (art!("art/gem.svg"), None),
    (art!("art/gloss.svg"), None),
    (art!("art/leaf.svg"), None),
    (art!("art/plate.svg"), None),
    (art!("art/jelly.svg"), None),
    (art!("art/charge.svg"), None),
    (art!("art/soil.svg"), None),
    (art!("art/masonry.svg"), None),
    (art!("art/girder.svg"), None),
    (art!("art/rivet.svg"), Some(9.5)),
    (art!("art/cross.svg"), Some(10.5)),
    (art!("art/burst.svg"), Some(16.0)),
    (art!("art/sprout.svg"), Some(16.0)),
    (art!("art/swirl.svg"), Some(16.0)),
];

/// The colour of the brick, and of its shards.
pub(super) fn color(brick: Brick) -> Color32 {
    let by_hits = |colors: [u32; 3]| colors[usize::from(brick.hits.min(3)) - 1];
    rgb(match brick.kind {
        Kind::Plain(colour) | Kind::Grown(colour) => GEMS[usize::from(colour)],
        Kind::Armoured | Kind::Hidden => by_hits(ARMOUR),
        Kind::Healing => by_hits(JELLY),
        Kind::Explosive => 0xff7a2e,
        Kind::Seed => 0x9ade4f,
        Kind::Wall => 0xc2a48a,
        Kind::Chaotic => 0xb07cf0,
        Kind::Indestructible => 0xffd27a,
    })
}

/// Bricks sorted into one mesh a layer.
#[derive(Default)]
pub(super) struct Batch([Vec<Sprite>; LAYERS.len()]);

impl Batch {
    pub(super) fn add(&mut self, brick: Brick, sprite: Sprite) {
        let tinted = sprite.tinted(sprite.tint * color(brick));
        let (body, body_sprite, emblem) = match brick.kind {
            Kind::Hidden => return,
            Kind::Plain(_) => (Layer::Gem, tinted, Some(Layer::Gloss)),
            Kind::Grown(_) => (Layer::Leaf, tinted, None),
            Kind::Armoured => (Layer::Plate, tinted, Some(Layer::Rivet)),
            Kind::Healing => (Layer::Jelly, tinted, Some(Layer::Cross)),
            Kind::Explosive => (Layer::Charge, sprite, Some(Layer::Burst)),
            Kind::Seed => (Layer::Soil, sprite, Some(Layer::Sprout)),
            Kind::Wall => (Layer::Masonry, tinted, None),
            Kind::Chaotic => (Layer::Masonry, tinted, Some(Layer::Swirl)),
            Kind::Indestructible => (Layer::Girder, sprite, None),
        };
        self.0[body as usize].push(body_sprite);
        // One emblem for each hit that it can take.
        let shift =
            |hit: u8| vec2(9.5 * sprite.scale.x * (f32::from(hit) - f32::from(brick.hits - 1) / 2.0), 0.0);
        if let Some(emblem) = emblem {
            self.0[emblem as usize]
                .extend((0..brick.hits).map(|hit| Sprite { center: sprite.center + shift(hit), ..sprite }));
        }
    }

    pub(super) fn paint(self, canvas: &Canvas, cell_size: Vec2) {
        for ((art, side), sprites) in LAYERS.into_iter().zip(self.0) {
            canvas.sprites(art, side.map_or(cell_size, Vec2::splat), sprites);
        }
    }
}

/// Brick-shaped patches of plain colour: shadows and flashes.
pub(super) fn paint_patches(canvas: &Canvas, cell_size: Vec2, patches: impl IntoIterator<Item = Sprite>) {
    canvas.sprites(LAYERS[Layer::Gem as usize].0, cell_size, patches);
}
