//! Keys, gamepads, fingers and the mouse, as each player's [`Pad`]; and where the screen goes to
//! leave room for thumbs.

use std::f32::consts::FRAC_PI_2;

use carom_core::Input;
use carom_core::cart::{Button, MAX_PLAYERS, Pad, SIDE};
use egui::{Align2, Color32, Context, Key, Pos2, Rect, Vec2, pos2, vec2};

use super::painter::{CartPainter, screen_in};
use crate::draw::{Canvas, Text};
use crate::games::{Facade, Viewer};
use crate::input::{Action, Controls, Device, PadButton, Stick, key_name};
use crate::session::{Scene, Surface};
use crate::ui::theme::{CORAL, FAINT, GOLD, INK, MARGIN, MINT, RAISED, TEXT, WELL, darker, lighter};

/// How far a stick, or a thumb on the cross, must lean to count along an axis.
const LEAN: f32 = 0.4;
const CROSS_RADIUS: f32 = 70.0;
const BUTTON_RADIUS: f32 = 37.0;
/// Kept clear above the screen on a tall display, and beside it on a wide one, for the pause button.
const CORNER_ROOM: f32 = 62.0;

macro_rules! actions {
    ($pad:literal, $player:literal, $name:literal: $up:ident, $left:ident, $down:ident, $right:ident, $($a:ident)+, $($b:ident)+) => {
        [
            Action::new(concat!("cart.up", $player), concat!($name, "Up"), &[Key::$up], &[PadButton::DPadUp]).on_pad($pad),
            Action::new(concat!("cart.down", $player), concat!($name, "Down"), &[Key::$down], &[PadButton::DPadDown]).on_pad($pad),
            Action::new(concat!("cart.left", $player), concat!($name, "Left"), &[Key::$left], &[PadButton::DPadLeft]).on_pad($pad),
            Action::new(concat!("cart.right", $player), concat!($name, "Right"), &[Key::$right], &[PadButton::DPadRight]).on_pad($pad),
            Action::new(concat!("cart.a", $player), concat!($name, "A"), &[$(Key::$a),+], &[PadButton::South, PadButton::North]).on_pad($pad),
            Action::new(concat!("cart.b", $player), concat!($name, "B"), &[$(Key::$b),+], &[PadButton::East, PadButton::West]).on_pad($pad),
        ]
    };
}

/// By player, in the order of [`Button::NAMED`].
static ACTIONS: [[Action; Button::NAMED.len()]; MAX_PLAYERS] = [
    actions!(0, "1", "": ArrowUp, ArrowLeft, ArrowDown, ArrowRight, Z Space Period, X Comma),
    actions!(1, "2", "Player 2: ": W, A, S, D, Q, E),
    actions!(2, "3", "Player 3: ": I, J, K, L, U, O),
    actions!(3, "4", "Player 4: ": T, F, G, H, V, B),
];

static ALL_ACTIONS: [&Action; MAX_PLAYERS * Button::NAMED.len()] = {
    let mut all = [&ACTIONS[0][0]; _];
    let mut index = 0;
    while index < all.len() {
        all[index] = &ACTIONS.as_flattened()[index];
        index += 1;
    }
    all
};

pub(super) static FACADE: Facade = Facade {
    accent: MINT,
    actions: &ALL_ACTIONS,
    mouse_help: "Some carts use the mouse too.",
    touch_help: "Steer with your left thumb, and press A and B with your right.",
    gamepad_help: "Steer with the stick or the cross. Each gamepad is one player.",
    local_players: MAX_PLAYERS as u8,
    preview_lead_seconds: 0,
};

/// The first player's controls, in a sentence.
pub(super) fn summary(controls: &Controls) -> String {
    let [moves, a, b] = key_names(controls, 0);
    match controls.device {
        Device::Touch => FACADE.touch_help.to_owned(),
        Device::Gamepad => FACADE.gamepad_help.to_owned(),
        Device::Mouse | Device::Keyboard => format!("{moves} move. A is {a}, and B is {b}."),
    }
}

/// What a player moves with, and presses for A and for B.
fn key_names(controls: &Controls, player: usize) -> [String; 3] {
    let [up, down, left, right, a, b] = &ACTIONS[player];
    let keys = |action| controls.bindings.keys(action);
    let moves = [up, left, down, right].map(|action| keys(action).next());
    let moves = if moves == [Key::ArrowUp, Key::ArrowLeft, Key::ArrowDown, Key::ArrowRight].map(Some) {
        "Arrows".to_owned()
    } else {
        Vec::from_iter(moves.into_iter().flatten().map(key_name)).join(" ")
    };
    let either = |action, most| Vec::from_iter(keys(action).take(most).map(key_name)).join(" or ");
    [moves, either(a, 2), either(b, 1)]
}

pub(super) struct Layout {
    /// The space for the screen.
    area: Rect,
    pub(super) screen: Rect,
    thumbs: Option<Thumbs>,
}

/// The centres of the touch controls.
struct Thumbs {
    cross: Pos2,
    a: Pos2,
    b: Pos2,
}

impl Layout {
    pub(super) fn new(ctx: &Context, device: Device) -> Self {
        let window = ctx.content_rect();
        let is_tall = window.height() > window.width();
        let (area, thumb_level) = match (device == Device::Touch, is_tall) {
            (false, true) => (window.shrink2(vec2(MARGIN, CORNER_ROOM)), None),
            (false, false) => (window.shrink2(vec2(CORNER_ROOM, MARGIN + 8.0)), None),
            (true, true) => {
                let free = window.with_min_y(window.top() + CORNER_ROOM);
                let area = free.with_max_y(
                    (free.top() + free.width()).min(free.bottom() - 2.0 * CROSS_RADIUS - 2.0 * MARGIN),
                );
                (area, Some(((area.bottom() + window.bottom()) / 2.0).max(window.bottom() - 190.0)))
            }
            (true, false) => (
                window.shrink2(vec2(2.0 * CROSS_RADIUS + 1.5 * MARGIN, 0.0)),
                Some(window.lerp_inside(vec2(0.0, 0.62)).y),
            ),
        };
        let inset = if is_tall {
            MARGIN
        } else {
            MARGIN.max(
                (area.left() - window.left() + (area.width() - area.height()) / 2.0) / 2.0 - CROSS_RADIUS,
            )
        };
        let thumbs = thumb_level.map(|y| {
            let (cross, pair) = (
                pos2(window.left() + inset + CROSS_RADIUS, y),
                pos2(window.right() - inset - CROSS_RADIUS, y),
            );
            let apart = vec2(CROSS_RADIUS - BUTTON_RADIUS, -0.75 * BUTTON_RADIUS);
            Thumbs { cross, a: pair + apart, b: pair - apart }
        });
        Self { area, screen: screen_in(area, ctx.pixels_per_point()), thumbs }
    }

    /// Beside or under the screen, which keys a cart means by A and B: the A key is not one of them.
    pub(super) fn paint_keys(&self, canvas: &Canvas, controls: &Controls, players: &Players, seats: u8) {
        if !matches!(controls.device, Device::Keyboard | Device::Mouse) {
            return;
        }
        let window = canvas.painter.ctx().content_rect();
        let beside = (self.screen.left() - window.left() - 2.0 * MARGIN).min(170.0);
        let is_beside = beside > 80.0;
        let (mut corner, width) = if is_beside {
            (self.screen.left_top() - vec2(beside + MARGIN + 4.0, 0.0), beside)
        } else {
            (self.screen.left_bottom() + vec2(0.0, 1.5 * MARGIN), self.screen.width() / 2.0 - MARGIN)
        };
        for (player, seated) in players.0.iter().enumerate().take(seats.into()) {
            let [moves, a, b] = key_names(controls, player);
            let opacity = if seated.is_some() { 1.0 } else { 0.55 };
            let line = |at: Pos2, text: String, color| {
                let text = Text::new(text, 16.0).color(color).align(Align2::LEFT_CENTER).faded(opacity);
                canvas.text(at, text.max_width(corner.x + width - at.x));
            };
            let heading = if seats > 1 { format!("P{}  {moves}", player + 1) } else { moves };
            line(corner + vec2(2.0, 10.0), heading, FAINT);
            for (y, keys, letter, color) in [(35.0, a, "A", GOLD), (60.0, b, "B", CORAL)] {
                let badge = corner + vec2(12.0, y);
                canvas.circle(badge, 10.5, color.gamma_multiply(opacity));
                canvas.text(badge, Text::new(letter, 14.0).color(INK));
                line(badge + vec2(18.0, 0.0), keys, TEXT);
            }
            corner += match (is_beside, player % 2) {
                (true, _) => vec2(0.0, 92.0),
                (false, 0) => vec2(self.screen.width() / 2.0, 0.0),
                (false, _) => vec2(-self.screen.width() / 2.0, 92.0),
            };
        }
    }

    /// Fills the window, and gives its canvas.
    pub(super) fn paint(&self, ctx: &Context, scene: &mut Scene<CartPainter>, pad: Pad) -> Canvas {
        let surface = Surface { area: self.area, ..Surface::window(ctx) };
        scene.paint(&surface, &Viewer::default(), 1.0, 0.0);
        self.paint_thumbs(&surface.canvas, pad.held);
        surface.canvas
    }

    /// Draws the touch controls, if there are any, with those that are `held` pressed in.
    fn paint_thumbs(&self, canvas: &Canvas, held: u8) {
        let Some(Thumbs { cross, a, b }) = self.thumbs else { return };
        let is_held = |button: Button| held & button.bit() != 0;
        let arm = CROSS_RADIUS / 3.0;
        canvas.circle(cross, CROSS_RADIUS + 8.0, WELL);
        for (drop, color) in [(4.0, darker(RAISED, 0.45)), (0.0, RAISED)] {
            for size in [vec2(CROSS_RADIUS, arm), vec2(arm, CROSS_RADIUS)] {
                canvas.rect(Rect::from_center_size(cross + vec2(0.0, drop - 2.0), 1.9 * size), 9.0, color);
            }
        }
        for (quarter, button) in
            [Button::Right, Button::Down, Button::Left, Button::Up].into_iter().enumerate()
        {
            let way = Vec2::angled(quarter as f32 * FRAC_PI_2);
            let (middle, size) =
                (cross + way * 1.9 * arm - vec2(0.0, 2.0), if is_held(button) { 13.0 } else { 9.0 });
            let corners =
                [way, way.rot90() - way * 0.6, -way.rot90() - way * 0.6].map(|corner| middle + corner * size);
            canvas.polygon(corners, if is_held(button) { GOLD } else { TEXT });
        }
        for (centre, button, label, color) in [(a, Button::A, "A", GOLD), (b, Button::B, "B", CORAL)] {
            let (sunk, face): (f32, Color32) =
                if is_held(button) { (4.0, lighter(color, 0.3)) } else { (0.0, color) };
            canvas.circle(centre + vec2(0.0, 5.0), BUTTON_RADIUS, darker(color, 0.45));
            canvas.circle(centre + vec2(0.0, sunk), BUTTON_RADIUS, face);
            canvas.text(centre + vec2(0.0, sunk), Text::new(label, 30.0).color(INK));
        }
    }

    /// What a finger holds. One that came down on the cross's side steers wherever it strays.
    fn thumb_bits(&self, start: Pos2, position: Pos2) -> u8 {
        let Some(Thumbs { cross, a, b }) = self.thumbs else { return 0 };
        if start.distance(cross) < start.distance(a.lerp(b, 0.5)) {
            let offset = position - cross;
            return direction_bits(offset / offset.length().max(0.45 * CROSS_RADIUS));
        }
        let (button, centre) =
            if position.distance(a) < position.distance(b) { (Button::A, a) } else { (Button::B, b) };
        if position.distance(centre) < 2.5 * BUTTON_RADIUS { button.bit() } else { 0 }
    }

    fn pixel_at(&self, position: Pos2) -> [u8; 2] {
        let place = (position - self.screen.min) / self.screen.size() * SIDE as f32;
        [place.x, place.y].map(|part| (part as u8).min(SIDE as u8 - 1))
    }
}

fn direction_bits(lean: Vec2) -> u8 {
    let ways =
        [(Button::Up, -lean.y), (Button::Down, lean.y), (Button::Left, -lean.x), (Button::Right, lean.x)];
    ways.into_iter().filter(|&(_, amount)| amount > LEAN).map(|(button, _)| button.bit()).sum()
}

/// The players at this device. The first is always there, and the others once they press something.
pub(super) struct Players(pub(super) [Option<Pad>; MAX_PLAYERS]);

impl Default for Players {
    fn default() -> Self {
        Self([Some(Pad::default()), None, None, None])
    }
}

impl Players {
    pub(super) fn first(&self) -> Pad {
        self.0[0].unwrap_or_default()
    }

    /// With one seat, every player's keys and gamepad work it.
    pub(super) fn read(&mut self, ctx: &Context, controls: &Controls, layout: &Layout, seats: u8) {
        let mut held = [0; MAX_PLAYERS];
        for (player, actions) in ACTIONS.iter().enumerate() {
            let buttons = actions.iter().zip(Button::NAMED).filter(|(action, _)| controls.held(action));
            let bits = buttons.map(|(_, (_, button))| button.bit()).sum::<u8>()
                | direction_bits(controls.stick(Some(player), Stick::Left));
            held[if seats > 1 { player } else { 0 }] |= bits;
        }
        let mut pointer = ctx
            .pointer_hover_pos()
            .filter(|&position| controls.device != Device::Touch && layout.screen.contains(position));
        for press in &controls.pointers.presses {
            // A tap may begin and end within one frame, and must still count.
            let is_down = !press.ended || press.began;
            if layout.screen.contains(press.start) {
                pointer = Some(press.position);
                held[0] |= if is_down { Button::Pointer.bit() } else { 0 };
            } else if is_down {
                held[0] |= layout.thumb_bits(press.start, press.position);
            }
        }
        for (pad, held) in self.0.iter_mut().zip(held).filter(|(pad, held)| pad.is_some() || *held != 0) {
            pad.get_or_insert_default().hold(held);
        }
        self.0[0].get_or_insert_default().pointer = pointer.map(|position| layout.pixel_at(position));
    }

    pub(super) fn release(&mut self) {
        self.0 = self.0.map(|pad| pad.as_ref().map(Pad::released));
    }
}
