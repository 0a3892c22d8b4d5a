//! Sources of frames for a painter: a game played on this device, and a replay.

mod clock;
mod local;
mod playback;
mod scene;

pub(crate) use clock::Clock;
pub(crate) use local::Session;
pub use local::{AnySession, Player};
pub(crate) use playback::Playback;
pub use playback::{AnyPlayback, playback_of};
pub use scene::{Scene, Surface};
