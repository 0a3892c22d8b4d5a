//! Where the court lies on the screen, and which way up.

use carom_games::pong::{HEIGHT, Side, WIDTH};
use egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::draw::Camera;
use crate::games::Viewer;

/// Room for the buttons in the top corners, in points.
const BUTTONS: f32 = 60.0;
/// Room for the lines around the court, in u.
const BORDER: f32 = 1.5;

/// The canvas is in u, and upright however the court is turned.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) camera: Camera,
    /// In portrait, the side that is at the bottom.
    near: Option<Side>,
}

impl Default for Layout {
    fn default() -> Self {
        Self { camera: Camera::SCREEN, near: None }
    }
}

impl Layout {
    pub(super) fn new(area: Rect, viewer: &Viewer) -> Self {
        let own_side = if viewer.seats == [1] { Side::Right } else { Side::Left };
        let turned = Self { near: (area.height() > area.width()).then_some(own_side), ..Self::default() };
        let fit = |area| Camera::fit(turned.court().expand(BORDER), area);
        let (beside, below) =
            (fit(area.shrink2(vec2(BUTTONS, 0.0))), fit(area.with_min_y(area.top() + BUTTONS)));
        let clear_of_buttons = if beside.scale > below.scale { beside } else { below };
        Self { camera: if viewer.thumbnail { fit(area) } else { clear_of_buttons }, ..turned }
    }

    pub(super) fn is_upright(&self) -> bool {
        self.near.is_some()
    }

    pub(super) fn court(&self) -> Rect {
        self.rect(Rect::from_min_size(Pos2::ZERO, vec2(WIDTH, HEIGHT)))
    }

    /// A point of the game, on the canvas.
    pub(super) fn point(&self, x: f32, y: f32) -> Pos2 {
        match self.near {
            None => pos2(x, y),
            Some(Side::Left) => pos2(y, WIDTH - x),
            Some(Side::Right) => pos2(y, x),
        }
    }

    pub(super) fn direction(&self, x: f32, y: f32) -> Vec2 {
        self.point(x, y) - self.point(0.0, 0.0)
    }

    pub(super) fn rect(&self, rect: Rect) -> Rect {
        Rect::from_two_pos(self.point(rect.min.x, rect.min.y), self.point(rect.max.x, rect.max.y))
    }

    pub(super) fn half(&self, side: Side) -> Rect {
        let half = vec2(WIDTH / 2.0, HEIGHT);
        self.rect(Rect::from_min_size(pos2(half.x * side.index() as f32, 0.0), half))
    }

    /// The part of a vector on the canvas that runs the way the paddles move.
    pub(super) fn across(&self, vector: Vec2) -> f32 {
        if self.is_upright() { vector.x } else { vector.y }
    }

    /// The game's y, and the nearer side, at a point of the screen.
    pub(super) fn pointed_at(&self, screen: Pos2) -> (f32, Side) {
        let point = self.camera.to_world(screen);
        let distance = |side| self.half(side).center().distance(point);
        let side = if distance(Side::Left) < distance(Side::Right) { Side::Left } else { Side::Right };
        (self.across(point.to_vec2()), side)
    }
}
