//! From the devices to the hand, the picture and the clock.

use carom_games::balls::{Balls, Command, Input, View};
use egui::{CursorIcon, Key, PointerButton, Pos2, Ui, Vec2, vec2};

use super::BallsCabinet;
use super::hand::{Tool, Touch};
use super::layout::Layout;
use crate::games::Desk;
use crate::input::PadButton as Pad;
use crate::input::{Action, Controls, Device, Steering, Stick};

const RUN: Action = Action::new("balls.run", "Start or stop", &[Key::Space], &[Pad::West]);
const STEP: Action = Action::new("balls.step", "Single step", &[Key::Period], &[Pad::East]);
const RESET: Action = Action::new("balls.reset", "Reset", &[Key::Backspace], &[Pad::Select]);
const UNDO: Action = Action::new("balls.undo", "Undo", &[Key::Z], &[Pad::LeftThumb]);
const LEFT: Action = Action::new("balls.left", "Cursor left", &[Key::A, Key::ArrowLeft], &[Pad::DPadLeft]);
const RIGHT: Action =
    Action::new("balls.right", "Cursor right", &[Key::D, Key::ArrowRight], &[Pad::DPadRight]);
const UP: Action = Action::new("balls.up", "Cursor up", &[Key::W, Key::ArrowUp], &[Pad::DPadUp]);
const DOWN: Action = Action::new("balls.down", "Cursor down", &[Key::S, Key::ArrowDown], &[Pad::DPadDown]);
const USE: Action = Action::new("balls.use", "Use the tool", &[Key::Enter, Key::F], &[Pad::South]);
const LAST_TOOL: Action = Action::new("balls.last_tool", "Previous tool", &[Key::Q], &[Pad::LeftTrigger]);
const NEXT_TOOL: Action = Action::new("balls.next_tool", "Next tool", &[Key::E], &[Pad::RightTrigger]);
const DELETE: Action = Action::new("balls.delete", "Delete", &[Key::Delete, Key::X], &[]);
const ZOOM_IN: Action = Action::new("balls.zoom_in", "Zoom in", &[Key::Equals], &[Pad::RightTrigger2]);
const ZOOM_OUT: Action = Action::new("balls.zoom_out", "Zoom out", &[Key::Minus], &[Pad::LeftTrigger2]);
const FIT: Action = Action::new("balls.fit", "Show it all", &[Key::Num0], &[Pad::RightThumb]);
const PANEL: Action = Action::new("balls.panel", "To the panel and back", &[Key::M], &[Pad::North]);
pub(super) const ACTIONS: &[&Action] = &[
    &RUN, &STEP, &RESET, &USE, &NEXT_TOOL, &LAST_TOOL, &PANEL, &LEFT, &RIGHT, &UP, &DOWN, &DELETE, &UNDO,
    &ZOOM_IN, &ZOOM_OUT, &FIT,
];

const TOOLS: [Tool; 4] = [Tool::Hand, Tool::Ball, Tool::Box, Tool::Eraser];
/// In points a second.
const CURSOR_SPEED: f32 = 480.0;
/// In natural logarithms of the zoom.
const ZOOM_A_SECOND: f32 = 1.8;
const ZOOM_A_POINT_SCROLLED: f32 = 0.004;
/// A stopped world goes on being drawn for this long after the last thing done, then costs nothing.
const LINGER_SECONDS: f32 = 2.5;

/// The pointer of keys and sticks.
#[derive(Default)]
pub(super) struct Cursor {
    pub(super) position: Option<Pos2>,
    steering: [Steering; 2],
}

impl BallsCabinet {
    pub(super) fn operate(&mut self, ui: &mut Ui, desk: &mut Desk<Balls>) {
        let view = &desk.frame.view;
        let is_in_panel = ui.memory(|memory| memory.focused().is_some());
        // While a widget has the focus, a gamepad works it as it does a menu.
        desk.shell.controls.playing = !is_in_panel;
        if desk.pressed(&PANEL) {
            self.panel.toggle_focus(ui, is_in_panel);
        }
        let layout = self.layout(desk.area);
        self.show_toolbar(ui, layout.toolbar, view);
        self.show_panel(ui, layout.panel, view, desk.shell);
        // The button that leaves the panel is not to do anything else as well.
        if !std::mem::replace(&mut self.was_in_panel, is_in_panel) && !is_in_panel {
            self.obey_keys(&desk.shell.controls, view);
        }
        self.point(ui, desk, &layout, is_in_panel);

        let is_active = !self.orders.is_idle() || self.hand.is_busy();
        let has_events = ui.input(|input| !input.events.is_empty());
        self.idle_seconds =
            if view.running || is_active || has_events { 0.0 } else { self.idle_seconds + desk.elapsed };
        *desk.speed = match () {
            () if view.running && !self.is_stopped => self.time_scale.get(),
            () => f32::from(self.idle_seconds < LINGER_SECONDS),
        };
        if let [input] = desk.inputs {
            self.orders.send(input, view);
            let grip = self.hand.grip(self.lens(view));
            *input = Input { stopped: self.is_stopped, attended: true, grip, ..input.clone() };
        }
    }

    pub(super) fn start_or_stop(&mut self, view: &View) {
        if view.is_at_limit() {
            self.orders.give(Command::Reset);
        }
        self.is_stopped = view.running;
    }

    pub(super) fn single_step(&mut self) {
        self.is_stopped = true;
        self.orders.give(Command::Step);
    }

    pub(super) fn choose(&mut self, tool: Tool) {
        if std::mem::replace(&mut self.hand.tool, tool) != tool {
            self.hud.tell(match tool {
                Tool::Hand => "Drag a thing, and let go to fling it",
                Tool::Ball => "Press to add a ball. Drag to throw it",
                Tool::Box => "Press to add a box. Drag to throw it",
                Tool::Eraser => "Rub things out",
            });
        }
        self.hand.selected.take_if(|_| tool != Tool::Hand);
    }

    pub(super) fn zoom(&mut self, view: &View, factor: f32) {
        self.outlook.steer(view.size(), self.stage(), Vec2::ZERO, factor, self.stage().center());
    }

    fn obey_keys(&mut self, controls: &Controls, view: &View) {
        if controls.pressed(&RUN) {
            self.start_or_stop(view);
        }
        if controls.pressed(&STEP) {
            self.single_step();
        }
        if controls.pressed(&RESET) {
            self.orders.give(Command::Reset);
        }
        if controls.pressed(&UNDO) {
            self.orders.give(Command::Undo);
        }
        if controls.pressed(&FIT) {
            self.outlook = self.outlook.fitted();
        }
        if controls.pressed(&DELETE)
            && let Some(id) = self.hand.selected.or_else(|| self.hand.target(self.lens(view), view))
        {
            self.orders.give(Command::Remove(id));
        }
        for (action, turn) in [(&NEXT_TOOL, 1), (&LAST_TOOL, TOOLS.len() - 1)] {
            if controls.pressed(action) {
                self.choose(TOOLS[(self.hand.tool as usize + turn) % TOOLS.len()]);
            }
        }
    }

    fn point(&mut self, ui: &Ui, desk: &Desk<Balls>, layout: &Layout, is_in_panel: bool) {
        let (controls, view) = (&desk.shell.controls, &desk.frame.view);
        let (mut slide, mut factor, mut fixed) = (Vec2::ZERO, 1.0, self.stage().center());
        let is_on_controls =
            |at: Pos2| layout.toolbar.contains(at) || self.panel.is_open && layout.panel.contains(at);
        let hover = ui.input(|input| input.pointer.hover_pos()).filter(|&at| !is_on_controls(at));

        let mut touches = Vec::new();
        match (&controls.pointers.presses[..], controls.device) {
            ([a, b, ..], _) => {
                let spread = |a: Pos2, b: Pos2| a.distance(b).max(1.0);
                factor = spread(a.position, b.position) / spread(a.position - a.delta, b.position - b.delta);
                (slide, fixed, self.is_pinching) =
                    ((a.delta + b.delta) / 2.0, a.position.lerp(b.position, 0.5), true);
            }
            // The finger that is left after a pinch is not to start anything.
            ([_], _) if self.is_pinching => {}
            ([press], _) => {
                touches.extend(press.began.then_some(Touch { position: press.start, is_down: true }));
                touches.push(Touch { position: press.position, is_down: !press.ended });
            }
            ([], Device::Mouse) => touches.extend(hover.map(|position| Touch { position, is_down: false })),
            ([], Device::Keyboard | Device::Gamepad) if !is_in_panel => {
                let (touch, pushed) = self.move_cursor(controls, layout, desk.elapsed);
                slide = -pushed - controls.stick(None, Stick::Right) * CURSOR_SPEED * desk.elapsed;
                factor = (controls.axis(&ZOOM_OUT, &ZOOM_IN) * ZOOM_A_SECOND * desk.elapsed).exp();
                fixed = touch.map_or(fixed, |touch| touch.position);
                touches.extend(touch);
            }
            ([], _) => {}
        }
        self.is_pinching &= !controls.pointers.presses.is_empty();
        if controls.device == Device::Mouse
            && let Some(at) = hover
        {
            (slide, factor) = ui.input(|input| {
                let is_panning = [PointerButton::Secondary, PointerButton::Middle]
                    .iter()
                    .any(|&button| input.pointer.button_down(button));
                let factor =
                    input.zoom_delta() * (input.smooth_scroll_delta().y * ZOOM_A_POINT_SCROLLED).exp();
                (if is_panning { input.pointer.delta() } else { Vec2::ZERO }, factor)
            });
            fixed = at;
            self.cursor.position = None;
            ui.ctx().set_cursor_icon(self.mouse_icon(view));
        }

        if touches.is_empty() {
            self.hand.cancel();
        }
        for touch in touches {
            slide += self.hand.follow(touch, self.lens(view), view, desk.elapsed, &mut self.orders);
        }
        if slide != Vec2::ZERO || factor != 1.0 {
            self.outlook.steer(view.size(), self.stage(), slide, factor, fixed);
            self.idle_seconds = 0.0;
        }
    }

    /// Where the cursor is, once it has been used, and how far it pushes against the edge.
    fn move_cursor(&mut self, controls: &Controls, layout: &Layout, elapsed: f32) -> (Option<Touch>, Vec2) {
        let keys = vec2(controls.axis(&LEFT, &RIGHT), controls.axis(&UP, &DOWN));
        let (lean, is_down) = (controls.stick(None, Stick::Left), controls.held(&USE));
        let is_moving = keys + lean != Vec2::ZERO;
        let [x, y] = [0, 1].map(|axis| self.cursor.steering[axis].speed(keys[axis], lean[axis], elapsed));
        let travel = vec2(x, y) * CURSOR_SPEED * elapsed;

        let from = self
            .cursor
            .position
            .or(self.hand.position)
            .or((is_moving || is_down).then(|| layout.stage.center()));
        let wanted = from.map(|from| from + travel);
        let range = layout.stage.expand(12.0);
        let placed = wanted.map(|wanted| range.clamp(wanted));
        if is_moving || is_down {
            (self.cursor.position, self.idle_seconds) = (placed, 0.0);
        }
        let pushed =
            wanted.zip(placed).filter(|_| is_moving).map_or(Vec2::ZERO, |(wanted, placed)| wanted - placed);
        (placed.map(|position| Touch { position, is_down }), pushed)
    }

    fn mouse_icon(&self, view: &View) -> CursorIcon {
        match self.hand.tool {
            Tool::Hand if self.hand.is_busy() => CursorIcon::Grabbing,
            Tool::Hand if self.hand.target(self.lens(view), view).is_some() => CursorIcon::Grab,
            Tool::Hand => CursorIcon::Default,
            _ => CursorIcon::Crosshair,
        }
    }
}
