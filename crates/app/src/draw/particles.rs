use std::f32::consts::TAU;
use std::ops::Range;

use carom_core::Rng;
use egui::{Color32, Pos2, Vec2};

use super::{Art, Canvas, Sprite};
use crate::art;

/// Past this many, the oldest make way.
const MAX_PARTICLES: usize = 2000;
/// The size in points that particles' art is drawn at, before each is scaled.
const ART_SIZE: f32 = 40.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ParticleShape {
    /// A soft cloud that swells and fades.
    Puff,
    /// A circle that spreads and fades.
    Ring,
    Dot,
    /// A tumbling splinter.
    Shard,
    /// A streak along its path.
    Spark,
    Star,
}

impl ParticleShape {
    const BACK_TO_FRONT: [(Self, Art); 6] = [
        (Self::Puff, art!("../../assets/particles/puff.svg")),
        (Self::Ring, art!("../../assets/particles/ring.svg")),
        (Self::Dot, art!("../../assets/particles/dot.svg")),
        (Self::Shard, art!("../../assets/particles/shard.svg")),
        (Self::Spark, art!("../../assets/particles/spark.svg")),
        (Self::Star, art!("../../assets/particles/star.svg")),
    ];
}

/// Particles thrown from one place. Lengths are in the canvas's units.
#[derive(Clone)]
pub(crate) struct Burst {
    pub shape: ParticleShape,
    pub count: u32,
    pub color: Color32,
    /// How far from the centre they start.
    pub radius: f32,
    /// In radians, clockwise from the right.
    pub directions: Range<f32>,
    pub speed: Range<f32>,
    pub size: Range<f32>,
    pub seconds: Range<f32>,
    pub gravity: Vec2,
    /// How fast they slow down, per second.
    pub drag: f32,
}

impl Burst {
    /// A burst to fill in the rest of another from.
    pub(crate) const PLAIN: Self = Self {
        shape: ParticleShape::Dot,
        count: 1,
        color: Color32::WHITE,
        radius: 0.0,
        directions: 0.0..TAU,
        speed: 0.0..0.0,
        size: 8.0..8.0,
        seconds: 0.4..0.7,
        gravity: Vec2::ZERO,
        drag: 2.0,
    };
}

struct Particle {
    shape: ParticleShape,
    color: Color32,
    position: Pos2,
    velocity: Vec2,
    gravity: Vec2,
    drag: f32,
    size: f32,
    spin: f32,
    age: f32,
    lifetime: f32,
}

/// Cosmetic specks. They have a generator of their own, and never touch a game.
pub(crate) struct Particles {
    particles: Vec<Particle>,
    rng: Rng,
}

impl Default for Particles {
    fn default() -> Self {
        Self { particles: Vec::new(), rng: Rng::new(0) }
    }
}

impl Particles {
    pub(crate) fn burst(&mut self, center: Pos2, burst: &Burst) {
        for _ in 0..burst.count {
            let mut within = |range: &Range<f32>| self.rng.between(range.start, range.end);
            let direction = Vec2::angled(within(&burst.directions));
            self.particles.push(Particle {
                shape: burst.shape,
                color: burst.color,
                position: center + direction * burst.radius,
                velocity: direction * within(&burst.speed),
                gravity: burst.gravity,
                drag: burst.drag,
                size: within(&burst.size),
                spin: within(&(-9.0..9.0)),
                age: 0.0,
                lifetime: within(&burst.seconds),
            });
        }
        self.particles.drain(..self.particles.len().saturating_sub(MAX_PARTICLES));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.particles.is_empty()
    }

    /// Moves them on by `seconds`, and draws them.
    pub(crate) fn paint(&mut self, canvas: &Canvas, seconds: f32) {
        self.particles.retain_mut(|particle| {
            particle.velocity =
                (particle.velocity + particle.gravity * seconds) / (1.0 + particle.drag * seconds);
            particle.position += particle.velocity * seconds;
            particle.age += seconds;
            particle.age < particle.lifetime
        });
        for (shape, art) in ParticleShape::BACK_TO_FRONT {
            let points = if shape == ParticleShape::Ring { 4.0 * ART_SIZE } else { ART_SIZE };
            let art_size = points / canvas.camera.scale;
            let alike = self.particles.iter().filter(|particle| particle.shape == shape);
            canvas.sprites(
                art,
                Vec2::splat(art_size),
                alike.map(|particle| particle.sprite().scaled(1.0 / art_size)),
            );
        }
    }
}

impl Particle {
    fn sprite(&self) -> Sprite {
        let left = 1.0 - self.age / self.lifetime;
        let sprite = Sprite::at(self.position).tinted(self.color).scaled(self.size);
        match self.shape {
            ParticleShape::Puff => sprite.scaled(1.0 - 0.6 * left * left).faded(left),
            ParticleShape::Ring => sprite.scaled(1.0 - 0.7 * left.powi(3)).faded(left * left),
            ParticleShape::Spark => sprite.turned(self.velocity.angle()).faded(2.0 * left),
            ParticleShape::Dot | ParticleShape::Shard | ParticleShape::Star => {
                sprite.turned(self.spin * (1.0 + self.age)).scaled((2.0 * left).min(1.0))
            }
        }
    }
}
