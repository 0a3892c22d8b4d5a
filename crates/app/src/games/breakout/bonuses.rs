//! Bonuses: a pill is good, a spiked plate is bad, and a prism is a gamble.

use carom_games::breakout::{Bonus, DROP_SIZE, Nature};
use egui::{Color32, Vec2, vec2};

use crate::art;
use crate::draw::{Art, Canvas, Sprite, Text, grouped, rgb};

const PILL: Art = art!("art/capsule-good.svg");
const RIM: Art = art!("art/capsule-rim.svg");
const SPIKES: Art = art!("art/capsule-bad.svg");
const PRISM: Art = art!("art/capsule-gamble.svg");
const ICON_SIZE: f32 = 17.0;
const BAD: u32 = 0xff4d66;

pub(super) struct Look {
    pub(super) name: &'static str,
    pub(super) help: &'static str,
    pub(super) color: Color32,
    icon: Option<Art>,
}

pub(super) fn look(bonus: Bonus) -> Look {
    macro_rules! look {
        ($icon:literal, $color:expr, $name:literal, $help:literal) => {
            Look {
                name: $name,
                help: $help,
                color: rgb($color),
                icon: Some(art!(concat!("art/bonus/", $icon, ".svg"))),
            }
        };
    }
    match bonus {
        Bonus::Points(_) => {
            Look { name: "Points", help: "From 200 to 10,000", color: rgb(0xffd23c), icon: None }
        }
        Bonus::GoldRush => look!("gold-rush", 0xe89a00, "Gold rush", "Plain bricks drop 1,000 points"),
        Bonus::Longer => look!("longer", 0x2f8cff, "Longer", "A longer paddle"),
        Bonus::Life => look!("life", 0xff5fb0, "Extra life", "One more life"),
        Bonus::Sticky => look!("sticky", 0x5cc42c, "Sticky", "The paddle holds the ball"),
        Bonus::Energy => look!("energy", 0x12c2f0, "Energy ball", "Cuts through bricks and walls"),
        Bonus::ExtraBall => look!("extra-ball", 0x6f74ff, "Extra ball", "One more ball in play"),
        Bonus::Floor => look!("floor", 0x12c0a0, "Floor", "No ball can fall"),
        Bonus::Gun => look!("gun", 0x8d9cc4, "Gun", "Hold launch to shoot"),
        Bonus::Slow => look!("slow", 0x34b872, "Slow ball", "The ball slows down"),
        Bonus::Joker => look!("joker", 0xb45cff, "Joker", "Collects the good, removes the rest"),
        Bonus::ExtraTime => look!("extra-time", 0x4aa6d8, "Extra time", "Every effect gains 7 s"),
        Bonus::Explosive => look!("explosive", 0xff7a1e, "Explosive ball", "Blasts the bricks around"),
        Bonus::GoodMagnet => look!("magnet", 0x22b8c8, "Magnet", "Attracts good bonuses"),
        Bonus::Random => look!("random", 0xb98aff, "Surprise", "Any bonus, good or bad"),
        Bonus::Shorter => look!("shorter", BAD, "Shorter", "A shorter paddle"),
        Bonus::Frozen => look!("frozen", BAD, "Frozen", "The paddle cannot move"),
        Bonus::Fast => look!("fast", BAD, "Fast ball", "The ball speeds up"),
        Bonus::Darkness => look!("darkness", BAD, "Darkness", "Only the ball gives light"),
        Bonus::Chaos => look!("chaos", BAD, "Chaos", "The ball bounces at random"),
        Bonus::Ghost => look!("ghost", BAD, "Ghost", "A paddle at rest vanishes"),
        Bonus::Reset => look!("reset", BAD, "Reset", "Ends every effect"),
        Bonus::BadMagnet => look!("magnet", BAD, "Bad magnet", "Attracts bad bonuses"),
        Bonus::Weak => look!("weak", BAD, "Weak ball", "Two hits in five do nothing"),
    }
}

/// What is announced when it is caught.
pub(super) fn caption(bonus: Bonus) -> String {
    match bonus {
        Bonus::Points(points) => format!("+{}", grouped(points.into())),
        _ => look(bonus).name.to_owned(),
    }
}

pub(super) fn paint(canvas: &Canvas, bonus: Bonus, sprite: Sprite) {
    let (look, size) = (look(bonus), vec2(DROP_SIZE.x, DROP_SIZE.y));
    match bonus.nature() {
        Nature::Good => {
            canvas.sprite(PILL, size, sprite.tinted(sprite.tint * look.color));
            canvas.sprite(RIM, size, sprite);
        }
        Nature::Bad => canvas.sprite(SPIKES, 1.1 * size, sprite),
        Nature::Gamble => canvas.sprite(PRISM, 1.1 * size, sprite),
    }
    if let Some(icon) = look.icon {
        canvas.sprite(icon, Vec2::splat(ICON_SIZE), sprite);
    } else if let Bonus::Points(points) = bonus {
        let amount = if points < 1000 { points.to_string() } else { format!("{}K", points / 1000) };
        canvas.text(sprite.center, Text::new(amount, 15.0).color(rgb(0x4a2500)).scaled(sprite.scale.y));
    }
}
