use egui::{Context, Event, PointerButton, Pos2, TouchPhase, Vec2};

use super::Device;

/// A finger on the screen, or the mouse with its main button down. Positions are in points.
#[derive(Clone, Copy, Debug)]
pub struct Press {
    /// The same for as long as it lasts.
    pub id: u64,
    pub is_touch: bool,
    pub start: Pos2,
    pub position: Pos2,
    /// How far it moved in this frame.
    pub delta: Vec2,
    /// It began in this frame.
    pub began: bool,
    /// It was let go in this frame. One that is cancelled just disappears.
    pub ended: bool,
}

const MOUSE: u64 = u64::MAX;

/// The mouse and every finger, leaving out presses that began on a widget.
#[derive(Default)]
pub struct Pointers {
    pub presses: Vec<Press>,
    /// Where the mouse moved to in this frame, if it moved.
    pub mouse_moved_to: Option<Pos2>,
    /// A browser reports a finger as a mouse first, a frame before it reports the touch.
    pub(crate) mouse_is_finger: bool,
    fingers: usize,
}

impl Pointers {
    /// Returns the device that was used, if one was.
    pub(super) fn begin_frame(&mut self, ctx: &Context, events: &[Event]) -> Option<Device> {
        self.mouse_moved_to = None;
        self.presses.retain(|press| !press.ended);
        for press in &mut self.presses {
            (press.began, press.delta) = (false, Vec2::ZERO);
        }
        // A finger is reported as a mouse too, which must not count twice.
        let touching = self.mouse_is_finger
            || self.fingers > 0
            || events.iter().any(|event| matches!(event, Event::Touch { .. }));
        let mut device = None;
        for event in events {
            match *event {
                Event::Touch { id, phase, pos, .. } => {
                    device = Some(Device::Touch);
                    self.fingers = match phase {
                        TouchPhase::Start => self.fingers + 1,
                        TouchPhase::Move => self.fingers,
                        TouchPhase::End | TouchPhase::Cancel => self.fingers.saturating_sub(1),
                    };
                    self.track(ctx, id.0, phase, pos);
                }
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } if !touching => {
                    device = Some(Device::Mouse);
                    self.track(ctx, MOUSE, if pressed { TouchPhase::Start } else { TouchPhase::End }, pos);
                }
                Event::PointerMoved(position) if !touching => {
                    device = Some(Device::Mouse);
                    self.mouse_moved_to = Some(position);
                    self.track(ctx, MOUSE, TouchPhase::Move, position);
                }
                Event::WindowFocused(false) => *self = Self::default(),
                _ => {}
            }
        }
        device
    }

    fn track(&mut self, ctx: &Context, id: u64, phase: TouchPhase, position: Pos2) {
        let is_this = |press: &Press| press.id == id && !press.ended;
        match phase {
            TouchPhase::Start => {
                self.presses.retain(|press| !is_this(press));
                if !ctx.interactive_rects_last_pass().iter().any(|widget| widget.contains(position)) {
                    let (is_touch, start) = (id != MOUSE, position);
                    self.presses.push(Press {
                        id,
                        is_touch,
                        start,
                        position,
                        delta: Vec2::ZERO,
                        began: true,
                        ended: false,
                    });
                }
            }
            TouchPhase::Cancel => self.presses.retain(|press| !is_this(press)),
            TouchPhase::Move | TouchPhase::End => {
                if let Some(press) = self.presses.iter_mut().find(|press| is_this(press)) {
                    press.delta += position - std::mem::replace(&mut press.position, position);
                    press.ended = phase == TouchPhase::End;
                }
            }
        }
    }
}
