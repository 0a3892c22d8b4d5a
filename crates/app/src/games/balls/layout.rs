use egui::{Pos2, Rect, Vec2, pos2, vec2};
use glam::Vec2 as Point;

use crate::ui::theme::GAP;

const HEADER_HEIGHT: f32 = 58.0;
const COUNTERS: Vec2 = vec2(440.0, 44.0);
const METER_WIDTH: f32 = 190.0;
/// Left free for the shell's pause button.
const CORNER_WIDTH: f32 = 60.0;
const TOOLBAR: Vec2 = vec2(492.0, 58.0);
const PANEL_WIDTH: f32 = 320.0;
/// Round the world, for its frame and the numbers on its axes.
const RULER: Vec2 = vec2(36.0, 24.0);
const THUMBNAIL_MARGIN: f32 = 8.0;

/// Where the world and the controls go.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) counters: Rect,
    /// The first meter. A second goes to its right.
    pub(super) meter: Rect,
    /// What the world is fitted into.
    pub(super) stage: Rect,
    pub(super) toolbar: Rect,
    pub(super) panel: Rect,
}

impl Layout {
    pub(super) fn played(area: Rect, has_panel: bool, has_meters: bool) -> Self {
        let inner = area.shrink(GAP * 0.6);
        let is_tall = area.height() > area.width();
        let bar_top = inner.bottom() - TOOLBAR.y;
        let panel = match is_tall {
            true => inner.with_min_y(area.top() + 0.47 * area.height()).with_max_y(bar_top - GAP * 0.6),
            false => {
                inner.with_min_x(inner.right() - PANEL_WIDTH).with_min_y(area.top() + HEADER_HEIGHT + 4.0)
            }
        };
        let beside = if has_panel && !is_tall { inner.with_max_x(panel.left() - GAP * 0.6) } else { inner };
        let toolbar = Rect::from_center_size(
            pos2(beside.center().x, bar_top + TOOLBAR.y / 2.0),
            TOOLBAR.min(beside.size()),
        );
        let open = beside.with_max_y(if has_panel && is_tall { panel.top() } else { bar_top });
        let counters = counters(area);
        let width = METER_WIDTH.min((open.width() - GAP) / 2.0);
        let fits_in_header = counters.right() + 2.0 * (width + 6.0) < area.right() - CORNER_WIDTH;
        let corner = if fits_in_header {
            counters.right_top() + vec2(6.0, 0.0)
        } else {
            counters.left_bottom() + vec2(0.0, 5.0)
        };
        let meter = Rect::from_min_size(corner, vec2(width, COUNTERS.y));
        let lowered = if has_meters { meter.top() - counters.top() } else { 0.0 };
        Self { counters, meter, stage: ruled(open.with_min_y(open.top() + lowered)), toolbar, panel }
    }

    pub(super) fn watched(area: Rect, is_thumbnail: bool) -> Self {
        let stage = if is_thumbnail { area.shrink(THUMBNAIL_MARGIN) } else { ruled(area) };
        Self {
            counters: counters(area),
            meter: Rect::NOTHING,
            stage,
            toolbar: Rect::NOTHING,
            panel: Rect::NOTHING,
        }
    }

    /// Whether the panel leaves the world enough room to be open from the start.
    pub(super) fn suits_panel(area: Rect) -> bool {
        area.width() > 900.0 || area.height() > 1.5 * area.width().max(440.0)
    }
}

fn counters(area: Rect) -> Rect {
    Rect::from_min_size(
        area.min + Vec2::splat(8.0),
        COUNTERS.min(area.size() - vec2(CORNER_WIDTH + 8.0, 0.0)),
    )
}

fn ruled(open: Rect) -> Rect {
    Rect::from_min_max(open.min + vec2(RULER.x, HEADER_HEIGHT), open.max - vec2(RULER.x / 2.0, RULER.y + 6.0))
}

/// How the player has turned the picture from the one that just fits.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Outlook {
    zoom: f32,
    /// From the middle of the world.
    pan: Point,
    pub(super) x_points_left: bool,
    pub(super) y_points_down: bool,
}

impl Default for Outlook {
    fn default() -> Self {
        Self { zoom: 1.0, pan: Point::ZERO, x_points_left: false, y_points_down: false }
    }
}

impl Outlook {
    const LEAST_ZOOM: f32 = 0.3;
    /// In points a pixel of the world.
    const GREATEST_SCALE: f32 = 40.0;

    pub(super) fn lens(&self, world: Point, stage: Rect) -> Lens {
        let scale = self.zoom * (stage.size() / vec2(world.x, world.y)).min_elem().max(1e-6);
        let axes = vec2(
            if self.x_points_left { -scale } else { scale },
            if self.y_points_down { scale } else { -scale },
        );
        let middle = world / 2.0 + self.pan;
        Lens { scale, axes, origin: stage.center() - vec2(middle.x, middle.y) * axes }
    }

    /// Moves the picture by `slide` points, and magnifies it about `fixed`.
    pub(super) fn steer(&mut self, world: Point, stage: Rect, slide: Vec2, factor: f32, fixed: Pos2) {
        let before = self.lens(world, stage);
        self.zoom = (self.zoom * factor.min(Self::GREATEST_SCALE / before.scale)).max(Self::LEAST_ZOOM);
        self.pan += before.to_world(fixed - slide) - self.lens(world, stage).to_world(fixed);
        self.pan = self.pan.clamp(-world, world);
    }

    pub(super) fn fitted(self) -> Self {
        Self { zoom: 1.0, pan: Point::ZERO, ..self }
    }
}

/// Maps the world to the screen, for drawing and for the pointer. Unlike a camera it can mirror.
#[derive(Clone, Copy)]
pub(super) struct Lens {
    /// Points a pixel of the world.
    pub(super) scale: f32,
    axes: Vec2,
    origin: Pos2,
}

impl Lens {
    #[inline]
    pub(super) fn to_screen(self, point: Point) -> Pos2 {
        self.origin + self.stretch(point)
    }

    pub(super) fn to_world(self, point: Pos2) -> Point {
        let Vec2 { x, y } = (point - self.origin) / self.axes;
        Point::new(x, y)
    }

    /// A vector of the world, on the screen.
    #[inline]
    pub(super) fn stretch(self, vector: Point) -> Vec2 {
        vec2(vector.x, vector.y) * self.axes
    }

    pub(super) fn rect(self, center: Point, half: Point) -> Rect {
        Rect::from_two_pos(self.to_screen(center - half), self.to_screen(center + half))
    }

    /// A turn in the world, as a clockwise one on the screen.
    pub(super) fn turn(self, radians: f32) -> f32 {
        radians * (self.axes.x * self.axes.y).signum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WORLD: Point = Point::new(400.0, 300.0);
    const STAGE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(800.0, 600.0));

    #[test]
    fn y_points_up_until_it_is_flipped() {
        let origin = |outlook: Outlook| outlook.lens(WORLD, STAGE).to_screen(Point::ZERO);
        assert_eq!(origin(Outlook::default()), STAGE.left_bottom());
        assert_eq!(
            origin(Outlook { y_points_down: true, x_points_left: true, ..Outlook::default() }),
            STAGE.right_top()
        );
    }

    #[test]
    fn zooming_keeps_what_is_under_the_pointer() {
        let (mut outlook, pointer) =
            (Outlook { x_points_left: true, ..Outlook::default() }, pos2(100.0, 450.0));
        let before = outlook.lens(WORLD, STAGE).to_world(pointer);
        outlook.steer(WORLD, STAGE, Vec2::ZERO, 3.0, pointer);
        assert!(outlook.lens(WORLD, STAGE).to_world(pointer).abs_diff_eq(before, 1e-3));
    }
}
