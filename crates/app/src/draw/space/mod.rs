//! A 3D picture as plain data: textured triangles whose light and fog are already worked out.
//!
//! OpenGL draws it in a window and the exporter's rasteriser without one. Both shade a pixel as
//!
//! ```text
//! bump   = 1 + RELIEF_GAIN * (texture(uv).a - texture(uv + relief).a)
//! colour = texture(uv).rgb * tint.rgb * bump + glow * alpha
//! ```
//!
//! In a solid batch the texture's alpha is a height, so slopes that face the light are brighter,
//! and `alpha` is 1. In any other it is `texture(uv).a * tint.a`, and colours are premultiplied.

mod gl;
#[cfg(not(target_arch = "wasm32"))]
mod smooth;

use egui::{Painter, Rect, TextureId};
use glam::{Mat4, Vec2, Vec3, Vec4};

pub(crate) const RELIEF_GAIN: f32 = 2.4;

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Vertex {
    pub position: Vec3,
    pub uv: Vec2,
    /// May exceed 1. With an alpha of 0, a triangle only adds light.
    pub tint: Vec4,
    /// Fog and highlights.
    pub glow: Vec3,
    /// A small step towards the light, in texture coordinates.
    pub relief: Vec2,
}

pub(crate) struct Batch {
    pub texture: TextureId,
    /// Whether it hides what is behind it. Solid batches should come first.
    pub is_solid: bool,
    /// Three a triangle. Both sides are drawn.
    pub indices: Vec<u32>,
}

pub(crate) struct Space {
    /// From positions to OpenGL's clip space.
    pub projection: Mat4,
    pub backdrop: Vec3,
    pub vertices: Vec<Vertex>,
    pub batches: Vec<Batch>,
}

#[cfg(not(target_arch = "wasm32"))]
#[derive(Clone, Copy)]
struct WithoutOpenGl;

/// From now on, the paint callbacks of `ctx` hold their [`Space`] itself, for a rasteriser to find.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn do_without_opengl(ctx: &egui::Context) {
    ctx.data_mut(|data| data.insert_temp(egui::Id::NULL, WithoutOpenGl));
}

impl Space {
    /// Fills `rect`, which is in points.
    pub(crate) fn paint(self, painter: &Painter, rect: Rect) {
        #[cfg(not(target_arch = "wasm32"))]
        if painter.ctx().data(|data| data.get_temp::<WithoutOpenGl>(egui::Id::NULL).is_some()) {
            painter.add(egui::PaintCallback { rect, callback: std::sync::Arc::new(self) });
            return;
        }
        gl::paint(self, painter, rect);
    }
}
