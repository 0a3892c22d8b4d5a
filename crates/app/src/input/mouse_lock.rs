use egui::{Event, PointerButton, Vec2};

/// The mouse as a way to look about: hidden, and free to move for ever in any direction.
#[derive(Default)]
pub struct MouseLock {
    /// Set by the platform. A browser grants the lock only after a click.
    pub is_locked: bool,
    /// In this frame, in the mouse's own counts.
    pub motion: Vec2,
    pub is_button_down: bool,
    /// Whether the button went down in this frame.
    pub was_clicked: bool,
    /// Whether the browser ended the lock in this frame, as it does on Esc without passing on the key.
    pub(crate) was_taken_back: bool,
    is_requested: bool,
}

impl MouseLock {
    /// Keeps the lock, or asks for it, until the next frame.
    pub fn request(&mut self) {
        self.is_requested = true;
    }

    /// Whether the lock was requested in this frame.
    pub(crate) fn take_request(&mut self) -> bool {
        std::mem::take(&mut self.is_requested)
    }

    /// Keeps the mouse's events from everything else while it is locked, or else the hidden pointer
    /// would press whatever widget it happened to be over.
    pub(super) fn begin_frame(&mut self, events: &mut Vec<Event>) {
        (self.motion, self.was_clicked) = (Vec2::ZERO, false);
        if !self.is_locked || events.iter().any(|event| matches!(event, Event::Touch { .. })) {
            self.is_button_down = false;
            return;
        }
        events.retain(|event| {
            match *event {
                Event::MouseMoved(motion) => self.motion += motion,
                Event::PointerButton { button: PointerButton::Primary, pressed, .. } => {
                    (self.is_button_down, self.was_clicked) = (pressed, self.was_clicked || pressed);
                }
                _ => {}
            }
            // A release gets through, to end the click that began the lock.
            !matches!(event, Event::PointerMoved(_) | Event::PointerButton { pressed: true, .. })
        });
    }
}
