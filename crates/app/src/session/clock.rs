use carom_core::TICK_SECONDS;

/// Turns the time between drawn frames into whole ticks, so that a game runs at the same speed at
/// any refresh rate.
#[derive(Default)]
pub(crate) struct Clock {
    /// In ticks, below 1.
    remainder: f32,
}

impl Clock {
    /// A longer frame counts as this long. After a stall the game goes on from where it was, and
    /// does not race to catch up.
    pub(crate) const LONGEST_FRAME_SECONDS: f32 = 0.25;

    /// How many ticks are due after a frame of `seconds`, with time running at `speed`.
    pub(crate) fn advance(&mut self, seconds: f32, speed: f32) -> u32 {
        let ticks = self.remainder + seconds.min(Self::LONGEST_FRAME_SECONDS) * speed / TICK_SECONDS;
        self.remainder = ticks.fract();
        ticks as u32
    }

    /// How far the picture is from the tick before the last to the last.
    pub(crate) fn blend(&self) -> f32 {
        self.remainder
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_has_the_same_ticks_at_every_refresh_rate() {
        for hertz in [24, 30, 60, 75, 144, 240] {
            let mut clock = Clock::default();
            let ticks: u32 = (0..60 * hertz).map(|_| clock.advance(1.0 / hertz as f32, 1.0)).sum();
            assert!(ticks.abs_diff(3600) <= 1, "{ticks} ticks at {hertz} Hz");
        }
    }

    #[test]
    fn a_stall_leaves_no_debt() {
        let mut clock = Clock::default();
        assert!(clock.advance(30.0, 1.0) <= 15);
        assert!(clock.advance(TICK_SECONDS, 1.0) <= 1);
    }
}
