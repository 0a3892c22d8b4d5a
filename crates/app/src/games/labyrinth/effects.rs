//! Sparks, smoke and flashes of light.

use carom_core::Rng;
use glam::{Vec3, Vec4};

use super::brush::Brush;
use super::light::Light;
use super::material::Material;

const MOST_MOTES: usize = 1500;
const FLASH_SECONDS: f32 = 0.4;

/// A kind of particle. Lengths are in cells, and times in seconds.
pub(super) struct Spray {
    material: Material,
    speed: f32,
    /// Upwards acceleration.
    lift: f32,
    drag: f32,
    life: f32,
    /// At birth and at death.
    radii: [f32; 2],
    /// How much it hides what is behind it.
    opacity: f32,
}

pub(super) const SPARKS: Spray = Spray {
    material: Material::Glow,
    speed: 5.0,
    lift: -7.0,
    drag: 2.0,
    life: 0.7,
    radii: [0.07, 0.03],
    opacity: 0.0,
};
pub(super) const FLAMES: Spray = Spray {
    material: Material::Puff,
    speed: 2.4,
    lift: 2.0,
    drag: 5.0,
    life: 0.42,
    radii: [0.18, 0.48],
    opacity: 0.1,
};
pub(super) const EMBERS: Spray = Spray { speed: 0.5, life: 0.3, radii: [0.15, 0.04], ..FLAMES };
pub(super) const SMOKE: Spray = Spray {
    material: Material::Puff,
    speed: 0.5,
    lift: 0.9,
    drag: 1.5,
    life: 1.2,
    radii: [0.12, 0.5],
    opacity: 0.55,
};
pub(super) const DUST: Spray = Spray { speed: 2.6, lift: -0.4, drag: 3.0, radii: [0.3, 0.8], ..SMOKE };
pub(super) const SHARDS: Spray = Spray {
    material: Material::Shadow,
    speed: 3.6,
    lift: -9.0,
    drag: 0.5,
    life: 0.9,
    radii: [0.07, 0.05],
    opacity: 1.0,
};
pub(super) const GLITTER: Spray = Spray {
    material: Material::Star,
    speed: 2.2,
    lift: 0.6,
    drag: 2.0,
    life: 1.5,
    radii: [0.14, 0.04],
    opacity: 0.0,
};

struct Mote {
    spray: &'static Spray,
    position: Vec3,
    velocity: Vec3,
    color: Vec3,
    /// From 0 to 1, at `ageing` a second.
    age: f32,
    ageing: f32,
}

pub(super) struct Effects {
    pub(super) rng: Rng,
    motes: Vec<Mote>,
    /// Each with its seconds left.
    flashes: Vec<(Light, f32)>,
}

impl Default for Effects {
    fn default() -> Self {
        Self { rng: Rng::new(0), motes: Vec::new(), flashes: Vec::new() }
    }
}

impl Effects {
    pub(super) fn spray(&mut self, spray: &'static Spray, count: usize, position: Vec3, color: Vec3) {
        for _ in 0..count.min(MOST_MOTES - self.motes.len()) {
            let direction =
                Vec3::from_array([(); 3].map(|()| self.rng.between(-1.0, 1.0))).normalize_or_zero();
            let velocity = direction * spray.speed * self.rng.between(0.3, 1.0);
            let ageing = 1.0 / (spray.life * self.rng.between(0.6, 1.0));
            self.motes.push(Mote { spray, position, velocity, color, age: 0.0, ageing });
        }
    }

    /// Sprays `rate` a second on average.
    pub(super) fn trickle(
        &mut self,
        spray: &'static Spray,
        rate: f32,
        elapsed: f32,
        position: Vec3,
        color: Vec3,
    ) {
        let count = (rate * elapsed + self.rng.unit()) as usize;
        self.spray(spray, count, position, color);
    }

    pub(super) fn flash(&mut self, position: Vec3, color: Vec3) {
        self.flashes.push((Light { position, color, reach: 5.0 }, FLASH_SECONDS));
    }

    pub(super) fn advance(&mut self, elapsed: f32) {
        self.motes.retain_mut(|mote| {
            mote.velocity =
                (mote.velocity + Vec3::Z * mote.spray.lift * elapsed) / (1.0 + mote.spray.drag * elapsed);
            mote.position += mote.velocity * elapsed;
            if mote.position.z < 0.03 {
                (mote.position.z, mote.velocity.z) = (0.03, 0.4 * mote.velocity.z.abs());
            }
            mote.age += mote.ageing * elapsed;
            mote.age < 1.0
        });
        self.flashes.retain_mut(|(_, left)| {
            *left -= elapsed;
            *left > 0.0
        });
    }

    pub(super) fn lights(&self) -> impl Iterator<Item = Light> {
        self.flashes.iter().map(|&(light, left)| Light { color: light.color * left / FLASH_SECONDS, ..light })
    }

    pub(super) fn paint(&self, brush: &mut Brush) {
        for mote in &self.motes {
            let Spray { material, radii, opacity, .. } = *mote.spray;
            // One that is in the player's face would fill the screen.
            let clearance = (mote.position.distance(brush.eye.position) - 0.35).clamp(0.0, 1.0);
            let tint = Vec4::from((mote.color, opacity)) * (1.0 - mote.age * mote.age) * clearance;
            if clearance > 0.0 {
                brush.sprite(
                    material,
                    mote.position,
                    egui::lerp(radii[0]..=radii[1], mote.age),
                    40.0 * mote.ageing + mote.age,
                    tint,
                );
            }
        }
    }
}
