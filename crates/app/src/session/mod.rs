//! Sources of frames for a painter: a game played on this device, and a replay.

mod clock;
mod local;
mod playback;
mod scene;

pub use clock::Clock;
pub use local::{AnySession, Player, Session};
pub use playback::{AnyPlayback, Playback, playback_of};
pub use scene::{Scene, Surface};
