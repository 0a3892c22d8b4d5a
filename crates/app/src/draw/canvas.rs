use egui::emath::Rot2;
use egui::epaint::Vertex;
use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::{Art, Text};

/// Maps a game's own units to points on the screen. Drawing and the pointer use the same one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    /// Points a unit.
    pub scale: f32,
    /// Where the world's origin is on the screen.
    pub origin: Pos2,
}

impl Camera {
    pub(crate) const SCREEN: Self = Self { scale: 1.0, origin: Pos2::ZERO };

    /// Shows all of `world`, as large as fits, in the middle of `area`.
    pub(crate) fn fit(world: Rect, area: Rect) -> Self {
        let scale = (area.size() / world.size()).min_elem().max(f32::EPSILON);
        Self { scale, origin: area.center() - world.center().to_vec2() * scale }
    }

    pub(crate) fn to_screen(self, point: Pos2) -> Pos2 {
        self.origin + point.to_vec2() * self.scale
    }

    pub(crate) fn to_world(self, point: Pos2) -> Pos2 {
        ((point - self.origin) / self.scale).to_pos2()
    }

    pub(crate) fn rect_to_screen(self, rect: Rect) -> Rect {
        Rect::from_min_max(self.to_screen(rect.min), self.to_screen(rect.max))
    }

    pub(crate) fn rect_to_world(self, rect: Rect) -> Rect {
        Rect::from_min_max(self.to_world(rect.min), self.to_world(rect.max))
    }

    /// The same view with the world moved by `offset` of its own units, as for a shake.
    pub(crate) fn shifted(self, offset: Vec2) -> Self {
        Self { origin: self.origin + offset * self.scale, ..self }
    }
}

/// Where and how one copy of some art is drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sprite {
    pub center: Pos2,
    /// Animate this and not the size, which would draw the art anew. A negative scale mirrors.
    pub scale: Vec2,
    /// Clockwise, in radians.
    pub angle: f32,
    pub tint: Color32,
}

impl Sprite {
    pub(crate) fn at(center: Pos2) -> Self {
        Self { center, scale: Vec2::ONE, angle: 0.0, tint: Color32::WHITE }
    }

    pub(crate) fn scaled(self, factor: f32) -> Self {
        self.stretched(Vec2::splat(factor))
    }

    pub(crate) fn stretched(self, factors: Vec2) -> Self {
        Self { scale: self.scale * factors, ..self }
    }

    pub(crate) fn turned(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    pub(crate) fn tinted(self, tint: Color32) -> Self {
        Self { tint, ..self }
    }

    pub(crate) fn faded(self, opacity: f32) -> Self {
        self.tinted(self.tint.gamma_multiply(opacity.clamp(0.0, 1.0)))
    }
}

/// A painter that takes positions and sizes in a game's own units.
#[derive(Clone)]
pub struct Canvas {
    pub(crate) painter: Painter,
    pub(crate) camera: Camera,
}

impl Canvas {
    pub(crate) fn new(painter: Painter) -> Self {
        Self { painter, camera: Camera::SCREEN }
    }

    pub(crate) fn through(&self, camera: Camera) -> Self {
        Self { painter: self.painter.clone(), camera }
    }

    pub(crate) fn clipped(&self, rect: Rect) -> Self {
        Self { painter: self.painter.with_clip_rect(self.camera.rect_to_screen(rect)), camera: self.camera }
    }

    /// All that is on screen, which is more than was fitted: a backdrop should fill this.
    pub(crate) fn visible(&self) -> Rect {
        self.camera.rect_to_world(self.painter.clip_rect())
    }

    pub(crate) fn picture(&self, art: Art, rect: Rect) {
        self.sprite(art, rect.size(), Sprite::at(rect.center()));
    }

    pub(crate) fn sprite(&self, art: Art, size: Vec2, sprite: Sprite) {
        self.sprites(art, size, [sprite]);
    }

    /// Draws any number of copies as one mesh.
    pub(crate) fn sprites(&self, art: Art, size: Vec2, sprites: impl IntoIterator<Item = Sprite>) {
        let mut sprites = sprites.into_iter().peekable();
        if sprites.peek().is_none() {
            return;
        }
        let size = size * self.camera.scale;
        let mut mesh = Mesh::with_texture(art.texture(self.painter.ctx(), size));
        mesh.reserve_vertices(4 * sprites.size_hint().0);
        mesh.reserve_triangles(2 * sprites.size_hint().0);
        for sprite in sprites {
            let center = self.camera.to_screen(sprite.center);
            let rotation = if sprite.angle == 0.0 { Rot2::IDENTITY } else { Rot2::from_angle(sprite.angle) };
            let corner = |u, v| {
                let uv = pos2(u, v);
                let pos = center + rotation * ((uv - pos2(0.5, 0.5)) * size * sprite.scale);
                Vertex { pos, uv, color: sprite.tint }
            };
            // Spelt out, because the browser's build is optimised for size and would leave loops.
            let [a, b, c, d] = [0, 1, 2, 3].map(|index| mesh.vertices.len() as u32 + index);
            mesh.vertices.extend_from_slice(&[
                corner(0.0, 0.0),
                corner(1.0, 0.0),
                corner(0.0, 1.0),
                corner(1.0, 1.0),
            ]);
            mesh.indices.extend_from_slice(&[a, b, c, c, b, d]);
        }
        self.painter.add(mesh);
    }

    pub(crate) fn circle(&self, center: Pos2, radius: f32, color: Color32) {
        self.painter.circle_filled(self.camera.to_screen(center), radius * self.camera.scale, color);
    }

    pub(crate) fn ring(&self, center: Pos2, radius: f32, width: f32, color: Color32) {
        let center = self.camera.to_screen(center);
        self.painter.circle_stroke(center, radius * self.camera.scale, self.stroke(width, color));
    }

    pub(crate) fn rect(&self, rect: Rect, corner_radius: f32, color: Color32) {
        self.painter.rect_filled(self.camera.rect_to_screen(rect), corner_radius * self.camera.scale, color);
    }

    /// A line just inside `rect`.
    pub(crate) fn outline(&self, rect: Rect, corner_radius: f32, width: f32, color: Color32) {
        let (rect, corner_radius) = (self.camera.rect_to_screen(rect), corner_radius * self.camera.scale);
        self.painter.rect_stroke(rect, corner_radius, self.stroke(width, color), StrokeKind::Inside);
    }

    pub(crate) fn line(&self, points: impl IntoIterator<Item = Pos2>, width: f32, color: Color32) {
        self.painter.add(Shape::line(self.on_screen(points), self.stroke(width, color)));
    }

    /// A convex polygon.
    pub(crate) fn polygon(&self, points: impl IntoIterator<Item = Pos2>, color: Color32) {
        self.painter.add(Shape::convex_polygon(self.on_screen(points), color, Stroke::NONE));
    }

    /// Fills `rect` with `colors`, spaced evenly from top to bottom.
    pub(crate) fn gradient(&self, rect: Rect, colors: &[Color32]) {
        self.ribbon(colors.iter().enumerate().map(|(row, &color)| {
            let left = rect.min + vec2(0.0, rect.height() * row as f32 / (colors.len() - 1) as f32);
            [(left, color), (pos2(rect.right(), left.y), color)]
        }));
    }

    /// Returns the space that the text takes.
    pub(crate) fn text(&self, anchor: Pos2, text: Text) -> Rect {
        self.camera.rect_to_world(text.paint(&self.painter, self.camera.to_screen(anchor), self.camera.scale))
    }

    fn on_screen(&self, points: impl IntoIterator<Item = Pos2>) -> Vec<Pos2> {
        points.into_iter().map(|point| self.camera.to_screen(point)).collect()
    }

    fn stroke(&self, width: f32, color: Color32) -> Stroke {
        Stroke::new(width * self.camera.scale, color)
    }
}
