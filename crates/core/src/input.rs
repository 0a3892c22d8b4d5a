use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// What one seat does in one tick: a few bytes, already quantised.
///
/// It is absolute state (an angle, not a turn; [`Presses`], not "pressed now"), so repeating or
/// skipping one never doubles or loses an action. A rare command rides in it beside a `Presses`
/// that says when it is new. The default is a player who has touched nothing yet.
pub trait Input: Clone + Default + PartialEq + Debug + Serialize + DeserializeOwned + Send + Sync {
    /// The same input with everything let go: what an absent player is taken to send.
    #[must_use]
    fn released(&self) -> Self;
}

/// How often a button has been pressed, wrapping.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Presses(pub u8);

impl Presses {
    pub fn press(&mut self) {
        self.0 = self.0.wrapping_add(1);
    }

    /// Catches this count up with `latest`, and says whether there was a press to catch up on.
    pub fn catch_up(&mut self, latest: Self) -> bool {
        std::mem::replace(self, latest) != latest
    }
}
