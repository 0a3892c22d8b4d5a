//! Colours. In 3D they are red, green and blue from 0, and a light's may exceed 1.

use carom_games::labyrinth::{Stance, Theme};
use egui::Color32;
use glam::Vec3;

pub(super) const fn shade(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Vec3::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}

pub(super) fn on_screen(shade: Vec3) -> Color32 {
    let [red, green, blue] = (shade * 255.0).to_array().map(|channel| channel as u8);
    Color32::from_rgb(red, green, blue)
}

pub(super) const FIRE: Vec3 = shade(0xff8a26);
pub(super) const GOLD: Vec3 = shade(0xffc844);
pub(super) const HEALING: Vec3 = shade(0x5cff9a);
/// A guard's fire, which must never be taken for one's own.
pub(super) const WITCHFIRE: Vec3 = shade(0xff3c8c);
const SEATS: [Vec3; 4] = [shade(0xf2a93b), shade(0x3fd0a8), shade(0xa98bff), shade(0xf4f0e4)];
const TELEPORTERS: [Vec3; 4] = [shade(0x40e0ff), shade(0xc060ff), shade(0x90ff50), shade(0xffe060)];

pub(super) fn of_stance(stance: Stance) -> Vec3 {
    match stance {
        Stance::Defend => shade(0x3aa8ff),
        Stance::Hunt => shade(0xff3b2e),
    }
}

pub(super) fn of_seat(seat: u32) -> Vec3 {
    SEATS[seat as usize % SEATS.len()]
}

pub(super) fn of_teleporter(pair: usize) -> Vec3 {
    TELEPORTERS[pair % TELEPORTERS.len()]
}

/// Each theme sets warm light against cold shadow, or the reverse.
pub(super) struct Palette {
    pub(super) stone: Vec3,
    /// The plinth, the frieze and every other flagstone.
    pub(super) trim: Vec3,
    pub(super) inlay: Vec3,
    /// What gathers in the joints: sand, moss, frost or embers.
    pub(super) growth: Vec3,
    /// From 0, only the joints, to 1, half of the stone.
    pub(super) overgrowth: f32,
    pub(super) torch: Vec3,
    pub(super) ambient: Vec3,
    pub(super) fog: Vec3,
}

impl Palette {
    pub(super) fn of(theme: Theme) -> Self {
        let (hexes, overgrowth) = match theme {
            Theme::Sandstone => ([0xd2b080, 0x9a7458, 0x2fa39a, 0xb89a68, 0xffb060, 0x4a5878, 0x16243a], 0.3),
            Theme::Moss => ([0x9fa898, 0x66786e, 0xd0a848, 0x5c8a34, 0xffc878, 0x3e6260, 0x0e2a28], 0.9),
            Theme::Frost => ([0xa4b8d0, 0x62789e, 0xe8f4ff, 0xeaf6ff, 0x9adcff, 0x48507e, 0x222e58], 0.6),
            Theme::Ember => ([0x8e7a74, 0x5c4e52, 0xf0a040, 0xff6a1c, 0xff9a50, 0x584a62, 0x34120e], 0.12),
            Theme::Amethyst => ([0xcfc4d8, 0x64508c, 0xf4c850, 0x8a68b8, 0xffcc90, 0x504478, 0x1e1238], 0.15),
        };
        let [stone, trim, inlay, growth, torch, ambient, fog] = hexes.map(shade);
        Self { stone, trim, inlay, growth, overgrowth, torch, ambient, fog }
    }
}
