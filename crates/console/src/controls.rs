use carom_core::cart::{Button, MAX_PLAYERS, Pad};

/// One player's input as scripts see it: it changes only at the start of a tick.
#[derive(Clone, Copy, Default)]
pub(crate) struct Controls {
    newest: Option<Pad>,
    /// Presses that no tick has seen yet.
    pending: u8,
    /// `None` while nobody has this seat.
    latched: Option<Pad>,
    pressed: u8,
}

pub(crate) type Seats = [Controls; MAX_PLAYERS];

impl Controls {
    pub(crate) fn sample(&mut self, pad: Option<Pad>) {
        if let Some(pad) = pad {
            // A newcomer's counters are from before this cart started.
            self.pending |= self.newest.map_or(pad.held, |before| pad.pressed_since(&before));
        }
        self.newest = pad;
    }

    pub(crate) fn start_tick(&mut self) {
        self.latched = self.newest;
        self.pressed = std::mem::take(&mut self.pending);
    }

    pub(crate) fn end_tick(&mut self) {
        self.pressed = 0;
    }

    pub(crate) fn is_present(&self) -> bool {
        self.latched.is_some()
    }

    pub(crate) fn is_held(&self, button: Button) -> bool {
        self.latched.is_some_and(|pad| pad.held & button.bit() != 0)
    }

    pub(crate) fn was_pressed(&self, button: Button) -> bool {
        self.pressed & button.bit() != 0
    }

    pub(crate) fn pointer(&self) -> Option<[u8; 2]> {
        self.latched?.pointer
    }
}
