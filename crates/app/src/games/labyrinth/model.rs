//! Models, turned on a lathe and cut from blocks. They face along x, with y to their right and z up.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::palette::shade;

/// What a part is made of.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    /// `None` takes the colour that the model is drawn with.
    pub(super) color: Option<Vec3>,
    pub(super) shine: f32,
    /// From 0, lit by the room, to 1, lit from within.
    pub(super) glow: f32,
}

impl Finish {
    pub(super) const fn new(hex: u32, shine: f32) -> Self {
        Self { color: Some(shade(hex)), shine, glow: 0.0 }
    }

    pub(super) const fn glowing(self, glow: f32) -> Self {
        Self { glow, ..self }
    }
}

pub(super) const BRONZE: Finish = Finish::new(0xb0763e, 0.9);
pub(super) const IRON: Finish = Finish::new(0x40444f, 0.5);
pub(super) const GILT: Finish = Finish::new(0xe8ac38, 1.0);
pub(super) const IVORY: Finish = Finish::new(0xf0e4c8, 0.3);
pub(super) const LEATHER: Finish = Finish::new(0x5e3a26, 0.15);
pub(super) const DARKNESS: Finish = Finish::new(0x0c0a10, 0.0);
pub(super) const CLOTH: Finish = Finish { color: None, shine: 0.0, glow: 0.15 };
pub(super) const LIGHT: Finish = CLOTH.glowing(1.0);

/// An edge of a profile that bends more than this cosine is left sharp.
const CREASE: f32 = 0.75;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) position: Vec3,
    pub(super) normal: Vec3,
    pub(super) finish: Finish,
}

#[derive(Default)]
pub(super) struct Model {
    pub(super) corners: Vec<Corner>,
    pub(super) indices: Vec<u32>,
}

pub(super) fn at(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::new(x, y, z))
}

pub(super) fn scaled(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_scale(Vec3::new(x, y, z))
}

/// Tips z towards x: a body leans forwards, and a hanging limb swings back.
pub(super) fn tipped(angle: f32) -> Affine3A {
    Affine3A::from_rotation_y(angle)
}

pub(super) fn turned(angle: f32) -> Affine3A {
    Affine3A::from_rotation_z(angle)
}

pub(super) fn rolled(angle: f32) -> Affine3A {
    Affine3A::from_rotation_x(angle)
}

impl Model {
    /// Turns a profile of `(radius, z)` round z. It runs upwards on the outside.
    pub(super) fn lathe(
        mut self,
        finish: Finish,
        place: Affine3A,
        sides: u32,
        profile: &[(f32, f32)],
    ) -> Self {
        let normals = place.matrix3.inverse().transpose();
        let facing = |index: usize| {
            let (&from, &to) = (profile.get(index)?, profile.get(index + 1)?);
            Some(-(Vec2::from(to) - Vec2::from(from)).normalize().perp())
        };
        let mut ring = |corners: &mut Vec<Corner>, (radius, z): (f32, f32), normal: Vec2, is_joined: bool| {
            let first = corners.len() as u32;
            for side in 0..sides {
                let out = Vec2::from_angle(TAU * (side as f32 + 0.5) / sides as f32);
                let position = place.transform_point3((out * radius).extend(z));
                corners.push(Corner {
                    position,
                    normal: (normals * (out * normal.x).extend(normal.y)).normalize(),
                    finish,
                });
                if is_joined {
                    let (a, b) = (first + side, first + (side + 1) % sides);
                    self.indices.extend([a - sides, b - sides, a, a, b - sides, b]);
                }
            }
        };
        for (index, &point) in profile.iter().enumerate() {
            match (index.checked_sub(1).and_then(facing), facing(index)) {
                (Some(below), Some(above)) if below.dot(above) > CREASE => {
                    ring(&mut self.corners, point, below + above, true)
                }
                (below, above) => {
                    below.into_iter().for_each(|normal| ring(&mut self.corners, point, normal, true));
                    above.into_iter().for_each(|normal| ring(&mut self.corners, point, normal, false));
                }
            }
        }
        self
    }

    pub(super) fn ball(self, finish: Finish, place: Affine3A, radius: f32) -> Self {
        let bands = if radius < 0.05 { 5 } else { 6 };
        let point = |band: u32| (PI * band as f32 / bands as f32).sin_cos();
        let profile: Vec<_> =
            (0..=bands).map(point).map(|(sine, cosine)| (radius * sine, -radius * cosine)).collect();
        self.lathe(finish, place, 2 * bands - 2, &profile)
    }

    /// A tapering rod through points of `(x, y, z, radius)`.
    pub(super) fn rod(self, finish: Finish, points: &[(f32, f32, f32, f32)]) -> Self {
        points.windows(2).fold(self, |model, pair| {
            let [from, to] = [pair[0], pair[1]].map(|(x, y, z, _)| Vec3::new(x, y, z));
            let turn = Quat::from_rotation_arc(Vec3::Z, (to - from).normalize());
            // Each piece runs on a little, to close the outside of a bend.
            let profile = [(pair[0].3, -0.25 * pair[0].3), (pair[1].3, from.distance(to) + 0.25 * pair[1].3)];
            model.lathe(finish, Affine3A::from_rotation_translation(turn, from), 8, &profile)
        })
    }

    /// A block that reaches `half` each way from its middle.
    pub(super) fn block(mut self, finish: Finish, place: Affine3A, half: (f32, f32, f32)) -> Self {
        for (axis, sign) in [0, 1, 2].into_iter().flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let [out, u, v] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3] * sign);
            self.indices.extend([0, 1, 2, 2, 1, 3].map(|index| self.corners.len() as u32 + index));
            self.corners.extend([-u - v, u - v, v - u, u + v].map(|corner| Corner {
                position: place.transform_point3((out + corner) * Vec3::from(half)),
                normal: place.transform_vector3(out).normalize(),
                finish,
            }));
        }
        self
    }

    /// Adds the mirror image of all that there is so far, left for right.
    pub(super) fn paired(mut self) -> Self {
        let (count, flip) = (self.corners.len(), Vec3::new(1.0, -1.0, 1.0));
        self.indices.extend(self.indices.clone().into_iter().map(|index| index + count as u32));
        self.corners.extend_from_within(..);
        for corner in &mut self.corners[count..] {
            (corner.position, corner.normal) = (corner.position * flip, corner.normal * flip);
        }
        self
    }
}
