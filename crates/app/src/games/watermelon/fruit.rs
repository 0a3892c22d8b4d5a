use carom_games::watermelon::Kind;
use egui::{Color32, Vec2};

use crate::art;
use crate::draw::{Art, Canvas, Sprite, rgb};

/// A fruit's picture is this many radii wide, to leave room for leaves.
const PICTURE_RADII: f32 = 2.8;

const SMILE: Art = art!("art/face-smile.svg");
const GRIN: Art = art!("art/face-grin.svg");
const CAT: Art = art!("art/face-cat.svg");
const WINK: Art = art!("art/face-wink.svg");
const PROUD: Art = art!("art/face-proud.svg");
const ASLEEP: Art = art!("art/face-asleep.svg");

/// For each kind: its body, its usual face, and the colour of its juice.
const LOOKS: [(Art, Art, Color32); 11] = [
    (art!("art/cherry.svg"), SMILE, rgb(0xe51f45)),
    (art!("art/strawberry.svg"), GRIN, rgb(0xff5a54)),
    (art!("art/grape.svg"), CAT, rgb(0xa567f2)),
    (art!("art/tangerine.svg"), SMILE, rgb(0xffb92e)),
    (art!("art/orange.svg"), WINK, rgb(0xff8524)),
    (art!("art/apple.svg"), GRIN, rgb(0xf43a3a)),
    (art!("art/pear.svg"), CAT, rgb(0xcfe050)),
    (art!("art/peach.svg"), SMILE, rgb(0xff9fae)),
    (art!("art/pineapple.svg"), PROUD, rgb(0xffd93a)),
    (art!("art/melon.svg"), ASLEEP, rgb(0x9ad866)),
    (art!("art/watermelon.svg"), GRIN, rgb(0x35b450)),
];

#[derive(Clone, Copy)]
pub(super) enum Mood {
    Calm,
    Blinking,
    Thrilled,
    Wincing,
    Joyful,
    Scared,
    Dazed,
}

impl Mood {
    pub(super) fn face(self, kind: Kind) -> Art {
        match self {
            Self::Calm => LOOKS[kind as usize].1,
            Self::Blinking => ASLEEP,
            Self::Thrilled => art!("art/face-thrilled.svg"),
            Self::Wincing => art!("art/face-wince.svg"),
            Self::Joyful => art!("art/face-joy.svg"),
            Self::Scared => art!("art/face-scared.svg"),
            Self::Dazed => art!("art/face-dazed.svg"),
        }
    }
}

pub(super) fn juice(kind: Kind) -> Color32 {
    LOOKS[kind as usize].2
}

pub(super) fn paint(canvas: &Canvas, kind: Kind, mood: Mood, sprite: Sprite) {
    paint_sized(canvas, kind, mood, kind.radius(), sprite);
}

pub(super) fn paint_sized(canvas: &Canvas, kind: Kind, mood: Mood, radius: f32, sprite: Sprite) {
    canvas.sprite(LOOKS[kind as usize].0, Vec2::splat(PICTURE_RADII * radius), sprite);
    // Small fruit have large faces, so that they can be read.
    paint_face(canvas, mood.face(kind), radius * (1.2 - 0.035 * f32::from(kind as u8)), sprite);
}

pub(super) fn paint_face(canvas: &Canvas, face: Art, radius: f32, sprite: Sprite) {
    canvas.sprite(face, Vec2::splat(1.4 * radius), sprite);
}
