//! The colours of each scenery. Whatever a shell can hit is outlined in ink; the rest is not.

use carom_games::cannon::scene::{Material, Scenery};
use egui::Color32;

use crate::art;
use crate::draw::{Art, rgb};

pub(super) const INK: Color32 = rgb(0x33203f);
pub(super) const CREAM: Color32 = rgb(0xfff6df);
pub(super) const BRASS: Color32 = rgb(0xffcb3d);
pub(super) const FLAME: Color32 = rgb(0xff6a3d);
pub(super) const SLIME: Color32 = rgb(0x9fd648);
pub(super) const MIRE: Color32 = rgb(0x3f7040);
pub(super) const SEATS: [Color32; 2] = [rgb(0x3fa9f5), rgb(0xff5d73)];
pub(super) const INK_WIDTH: f32 = 2.5;

pub(super) struct Palette {
    pub(super) landscape: Art,
    /// From overhead down to the horizon.
    pub(super) sky: [Color32; 3],
    pub(super) sun: Color32,
    pub(super) cloud: Color32,
    pub(super) turf: Color32,
    pub(super) soil: Color32,
    pub(super) leaves: [Color32; 2],
    pub(super) is_dark: bool,
    /// What the campaign teaches here.
    pub(super) lesson: &'static str,
}

impl Palette {
    pub(super) fn of(scenery: Scenery) -> &'static Self {
        &PALETTES[scenery as usize]
    }

    pub(super) fn color_of(&self, material: Material) -> Color32 {
        match material {
            Material::Earth => self.soil,
            Material::Wood => rgb(0xe0a25e),
            Material::Stone => rgb(0xc6cad8),
            Material::Rubber => rgb(0xee4259),
            Material::Swamp => SLIME,
        }
    }
}

static PALETTES: [Palette; Scenery::ALL.len()] = [
    Palette {
        landscape: art!("art/meadow.svg"),
        sky: [rgb(0x4fa9ee), rgb(0x93d3f7), rgb(0xe6f7ee)],
        sun: rgb(0xfffbe0),
        cloud: rgb(0xffffff),
        turf: rgb(0x6cc24a),
        soil: rgb(0xb57a4e),
        leaves: [rgb(0x58b83c), rgb(0xffb3cf)],
        is_dark: false,
        lesson: "The arc",
    },
    Palette {
        landscape: art!("art/coast.svg"),
        sky: [rgb(0x2f95dd), rgb(0x86cff2), rgb(0xf3f8ea)],
        sun: rgb(0xffffff),
        cloud: rgb(0xffffff),
        turf: rgb(0xffe39a),
        soil: rgb(0xcf9c68),
        leaves: [rgb(0x35b37e), rgb(0xffd45c)],
        is_dark: false,
        lesson: "Wind",
    },
    Palette {
        landscape: art!("art/canyon.svg"),
        sky: [rgb(0x58b7c9), rgb(0xbfe0d0), rgb(0xffe6b3)],
        sun: rgb(0xfffbe8),
        cloud: rgb(0xfff1dd),
        turf: rgb(0xf5b55f),
        soil: rgb(0xc4673f),
        leaves: [rgb(0x9a9a45), rgb(0xc97b3a)],
        is_dark: false,
        lesson: "Bank shots",
    },
    Palette {
        landscape: art!("art/marsh.svg"),
        sky: [rgb(0x4d4a94), rgb(0x9c82c0), rgb(0xf7cdc6)],
        sun: rgb(0xfff0dc),
        cloud: rgb(0xd3b6d9),
        turf: rgb(0x4fb39a),
        soil: rgb(0x8a6470),
        leaves: [rgb(0xc8f08a), rgb(0x7de0c3)],
        is_dark: true,
        lesson: "Swamps",
    },
    Palette {
        landscape: art!("art/orchard.svg"),
        sky: [rgb(0x74b4dc), rgb(0xcfe0dc), rgb(0xffeab8)],
        sun: rgb(0xfff6d0),
        cloud: rgb(0xfff8ea),
        turf: rgb(0xb5b83f),
        soil: rgb(0xa06a48),
        leaves: [rgb(0xf0742e), rgb(0xd9442f)],
        is_dark: false,
        lesson: "Moving parts",
    },
    Palette {
        landscape: art!("art/town.svg"),
        sky: [rgb(0x54499c), rgb(0xdb8aa4), rgb(0xffcf94)],
        sun: rgb(0xffe9b0),
        cloud: rgb(0xffc4b5),
        turf: rgb(0x6fae6a),
        soil: rgb(0x85657f),
        leaves: [rgb(0xffd45c), rgb(0xffe6d5)],
        is_dark: true,
        lesson: "Timing",
    },
    Palette {
        landscape: art!("art/summit.svg"),
        sky: [rgb(0x171c4d), rgb(0x35468f), rgb(0x79a5cf)],
        sun: rgb(0xf0f4ff),
        cloud: rgb(0x6c7fc0),
        turf: rgb(0xf4f8ff),
        soil: rgb(0x8c89ad),
        leaves: [rgb(0xffffff), rgb(0xcfe6ff)],
        is_dark: true,
        lesson: "All together",
    },
];
