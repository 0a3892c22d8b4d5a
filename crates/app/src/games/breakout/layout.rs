//! Where the field and the panels lie on the screen.

use carom_games::breakout::Cell;
use carom_games::breakout::field::{BOTTOM, CELL_SIZE, LEFT, RIGHT, TOP};
use egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::draw::Camera;

/// The thickness of the frame.
pub(super) const RAIL: f32 = 8.0;
/// Beside the field, in landscape.
const COLUMN: f32 = 108.0;
/// In portrait: above the field, and below it for the effects and a thumb.
const HEADER: f32 = 116.0;
const FOOTER: f32 = 150.0;
const SLIDER: f32 = 130.0;
/// A tall screen gets taller cells, by up to this factor. Round things stay round.
const MAX_STRETCH: f32 = 1.8;

/// The canvas is in the field's pixels, with y multiplied by `stretch`.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) camera: Camera,
    pub(super) stretch: f32,
    pub(super) is_portrait: bool,
    /// For the score, the level and the lives.
    pub(super) status: Rect,
    /// For the running effects.
    pub(super) gauges: Rect,
    /// Buttons hang from the top of this, away from where a mouse or a thumb steers.
    pub(super) buttons: Rect,
    /// Under all that, if there is room, a thumb is shown where it can steer and hide nothing.
    pub(super) slider: Option<Rect>,
}

impl Default for Layout {
    fn default() -> Self {
        let (status, gauges, buttons) = (Rect::ZERO, Rect::ZERO, Rect::ZERO);
        Self {
            camera: Camera::SCREEN,
            stretch: 1.0,
            is_portrait: false,
            status,
            gauges,
            buttons,
            slider: None,
        }
    }
}

impl Layout {
    pub(super) fn new(area: Rect, thumbnail: bool) -> Self {
        let plain = Self::default();
        if thumbnail {
            return Self { camera: Camera::fit(plain.frame(), area), ..plain };
        }
        let (wide, tall) = (plain.landscape(area), plain.portrait(area));
        if tall.camera.scale > wide.camera.scale { tall } else { wide }
    }

    fn landscape(self, area: Rect) -> Self {
        let frame = self.frame();
        let camera = Camera::fit(frame.expand2(vec2(COLUMN, 0.0)).with_min_y(frame.top() - RAIL), area);
        let spare = (camera.rect_to_world(area).width() - frame.width()) / 2.0;
        let whole = frame.expand2(vec2(spare.min(1.4 * COLUMN), 0.0));
        let under_pause_button = camera.to_world(area.min + vec2(0.0, 62.0)).y.max(frame.top());
        let status = whole.with_max_x(frame.left()).shrink2(vec2(7.0, 0.0));
        let tray = whole.with_min_x(frame.right()).with_min_y(under_pause_button).shrink2(vec2(7.0, 0.0));
        let (buttons, gauges) = tray.split_top_bottom_at_fraction(0.3);
        Self { camera, status, gauges, buttons, ..self }
    }

    fn portrait(self, area: Rect) -> Self {
        let height = area.height() * self.frame().width() / area.width().max(1.0);
        let stretch = ((height - HEADER - 2.0 * FOOTER) / (BOTTOM - TOP)).clamp(1.0, MAX_STRETCH);
        let frame = Self { stretch, ..self }.frame();
        let bottom =
            (frame.top() - HEADER + height).clamp(frame.bottom() + FOOTER, frame.bottom() + 3.0 * FOOTER);
        let whole = frame.with_min_y(frame.top() - HEADER).with_max_y(bottom);
        let camera = Camera::fit(whole, area);
        let beside_pause_button = camera.to_world(area.right_top() - vec2(60.0, 0.0)).x.min(frame.right());
        let status = whole.with_max_y(frame.top()).with_max_x(beside_pause_button).shrink(8.0);
        let (gauges, buttons) =
            whole.with_min_y(frame.bottom()).shrink(10.0).split_left_right_at_fraction(0.75);
        let slider = whole.shrink(20.0).with_min_y(whole.bottom() - SLIDER - 20.0);
        let slider = (slider.top() > frame.bottom() + 0.8 * FOOTER).then_some(slider);
        Self { camera, stretch, is_portrait: true, status, gauges, buttons, slider }
    }

    /// A point of the game, on the canvas.
    pub(super) fn point(&self, at: impl Into<[f32; 2]>) -> Pos2 {
        let [x, y] = at.into();
        pos2(x, y * self.stretch)
    }

    pub(super) fn cell(&self, cell: Cell) -> Pos2 {
        self.point(cell.centre())
    }

    pub(super) fn cell_size(&self) -> Vec2 {
        self.point(CELL_SIZE).to_vec2()
    }

    pub(super) fn field(&self) -> Rect {
        Rect::from_min_max(self.point([LEFT, TOP]), self.point([RIGHT, BOTTOM]))
    }

    pub(super) fn frame(&self) -> Rect {
        self.field().expand(RAIL).with_max_y(self.field().bottom())
    }
}
