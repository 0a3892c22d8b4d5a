//! Where the field, the status line and the console go. Painting and the controls share it.

use carom_games::cannon::scene::{Body, Scene, Shape};
use carom_games::cannon::tuning::{FIELD_HEIGHT, FIELD_WIDTH};
use carom_games::cannon::view::{Kind, Stage};
use egui::{Pos2, Rangef, Rect, pos2, vec2};

use crate::draw::Camera;
use crate::games::Viewer;

const GAP: f32 = 8.0;
const ROW: f32 = 48.0;
const WIDEST_CONSOLE: f32 = 980.0;
/// An area narrower than this, in points, stacks its status and its console.
const NARROW: f32 = 620.0;
/// The soil that shows between the ground's surface and the console, in the field's pixels.
const SOIL: f32 = 26.0;
/// What must show above the ground, in the field's pixels.
const SKY: f32 = FIELD_HEIGHT + 20.0;
/// Kept in view beside a cannon, and beside anything else, in the field's pixels.
const BESIDE_CANNON: f32 = 95.0;
const BESIDE_BODY: f32 = 45.0;
/// A narrow screen shows at least this much of the field's width.
const LEAST_WIDTH: f32 = 640.0;
/// A close-up has this many points to each of the field's pixels, if the height allows.
const CLOSE_SCALE: f32 = 0.8;

/// The rules' y runs upwards, and the canvas's downwards.
pub(super) fn place(point: glam::Vec2) -> Pos2 {
    pos2(point.x, -point.y)
}

/// The nearest point that is `margin` inside `rect`, which may be too small to have one.
pub(super) fn keep_within(point: Pos2, rect: Rect, margin: f32) -> Pos2 {
    let inside = rect.shrink(margin);
    point.max(inside.min).min(inside.max)
}

pub(super) struct Layout {
    /// It shows the whole scene.
    pub(super) camera: Camera,
    area: Rect,
    pub(super) is_narrow: bool,
    pub(super) board: Rect,
    /// Angle and power, then wind and gravity in practice.
    pub(super) dials: Vec<Rect>,
    pub(super) fire: Rect,
    pub(super) reset: Rect,
    pub(super) scenes: Rect,
}

impl Layout {
    pub(super) fn new(area: Rect, stage: &Stage, viewer: &Viewer) -> Self {
        let kind = stage.kind;
        let is_narrow = area.width() < NARROW && area.width() < area.height();
        let dial_count = if kind == Kind::Practice { 4 } else { 2 };
        let has_buttons = !viewer.seats.is_empty();
        let side_buttons = match kind {
            Kind::Campaign | Kind::Practice => 2.0,
            Kind::Endless => 1.0,
            Kind::Duel { .. } => 0.0,
        };
        let columns = if is_narrow { 1 } else { 2 };
        let rows = (dial_count / columns) as f32;
        let button_row = if is_narrow && has_buttons { 64.0 + GAP } else { 0.0 };
        let size =
            vec2((area.width() - 2.0 * GAP).min(WIDEST_CONSOLE), rows * (ROW + GAP) + GAP + button_row);
        let board = Rect::from_center_size(area.center_bottom() - vec2(0.0, size.y / 2.0 + GAP - 2.0), size);

        let inside = board.shrink(GAP);
        let buttons = if is_narrow { inside.with_min_y(inside.bottom() - 64.0) } else { inside };
        let side = vec2(if is_narrow { 60.0 } else { ROW }, buttons.height());
        let reset = Rect::from_min_size(buttons.min, side);
        let after_sides = buttons.left() + side_buttons * (side.x + GAP);
        let fire_width = (0.18 * size.x).max(104.0);
        let fire = buttons.with_min_x(if is_narrow { after_sides } else { buttons.right() - fire_width });
        let dial_area = if has_buttons && !is_narrow {
            inside.with_min_x(after_sides).with_max_x(fire.left() - GAP)
        } else {
            inside
        };
        let pitch = vec2((dial_area.width() + GAP) / columns as f32, ROW + GAP);
        let dial = |index: usize| {
            let corner = dial_area.min + vec2((index % columns) as f32, (index / columns) as f32) * pitch;
            Rect::from_min_size(corner, pitch - vec2(GAP, GAP))
        };
        Self {
            camera: camera(
                if viewer.thumbnail { area } else { area.with_max_y(board.top()) },
                if is_narrow { extent(&stage.scene) } else { Rangef::new(0.0, FIELD_WIDTH) },
            ),
            area,
            is_narrow,
            board,
            dials: (0..dial_count).map(dial).collect(),
            fire,
            reset,
            scenes: reset.translate(vec2(side.x + GAP, 0.0)),
        }
    }

    /// A camera that is nearer, if there is room, and as near to `x` as the whole view's sides allow.
    pub(super) fn close_up(&self, x: f32) -> Camera {
        let whole = self.camera;
        let scale = ((whole.origin.y - self.area.top()) / SKY).min(CLOSE_SCALE);
        if scale < 1.2 * whole.scale {
            return whole;
        }
        let (shown, half) = (whole.rect_to_world(self.area), self.area.width() / 2.0 / scale);
        let x = x.max(shown.left().min(0.0) + half).min(shown.right().max(FIELD_WIDTH) - half);
        Camera { scale, origin: pos2(self.area.center().x - x * scale, whole.origin.y) }
    }
}

/// The stretch of the field that anything stands in or moves through.
fn extent(scene: &Scene) -> Rangef {
    let reach = |body: &Body| {
        let (travel, turns) = body
            .motion
            .map_or((0.0, false), |motion| (motion.slide.x.abs() + motion.orbit.abs(), motion.turns != 0));
        let half = match body.shape {
            Shape::Box { half } if turns || body.tilt != 0.0 => half.length(),
            Shape::Box { half } => half.x,
            Shape::Disc { radius } => radius,
        };
        (body.at.x, half + travel + BESIDE_BODY)
    };
    let bodies = scene.pieces.iter().map(|piece| &piece.body).chain(&scene.target).map(reach);
    let things = bodies.chain(scene.cannons.iter().map(|pivot| (pivot.x, BESIDE_CANNON)));
    let (left, right) = things.fold((FIELD_WIDTH, 0.0_f32), |(left, right), (x, reach)| {
        (left.min(x - reach).max(0.0), right.max(x + reach).min(FIELD_WIDTH))
    });
    Rangef::new(left, right).expand((LEAST_WIDTH - (right - left)).max(0.0) / 2.0)
}

/// Shows the field from side to side of `across`. Most spare height goes to the sky, where the high shots are.
fn camera(area: Rect, across: Rangef) -> Camera {
    let world = Rect::from_x_y_ranges(across, -SKY..=SOIL);
    let fitted = Camera::fit(world, area);
    let spare = area.height() - world.height() * fitted.scale;
    Camera { origin: fitted.origin + vec2(0.0, 0.34 * spare), ..fitted }
}
