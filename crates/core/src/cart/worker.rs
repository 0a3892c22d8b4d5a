//! The messages between the app and the worker that runs one cart: a child process natively, and
//! a Web Worker in the browser. The worker owns the clock, and reports a frame at each tick.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Event, MAX_PLAYERS, Pad, Stage, View};

/// A watchdog's wait for start-up, or for one frame. The instruction budget ends most runaway
/// scripts sooner, but cannot see inside a library call such as a pattern match.
#[derive(Default)]
pub struct Patience(Duration);

impl Patience {
    const LIMIT: Duration = Duration::from_millis(1500);
    /// A longer gap means that the watchdog was itself asleep, and the script perhaps too.
    const LONGEST_GAP: Duration = Duration::from_millis(500);

    /// # Errors
    /// Once the script has had its time.
    pub fn wait(&mut self, gap: Duration) -> Result<(), Fault> {
        self.0 += gap.min(Self::LONGEST_GAP);
        if self.0 < Self::LIMIT {
            return Ok(());
        }
        let seconds = Self::LIMIT.as_secs_f32();
        Err(Fault::new(format_args!("the script ran for {seconds} seconds without finishing a frame")))
    }
}

/// The most that a zip, or a folder that travels whole, may hold.
pub const MAX_CART_BYTES: usize = 64 << 20;
pub const MAX_CART_FILES: usize = 10_000;

/// Where a cart's files are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// One of Carom's own, by its id.
    Shipped(String),
    /// A folder or a zip on this machine.
    Path(PathBuf),
    Zip(Vec<u8>),
    /// Contents by path, with `/` between folders.
    Files(BTreeMap<String, Vec<u8>>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// The first message. `saved` is the last [`Report::Saved`] of this cart's earlier runs.
    Start {
        source: Source,
        seed: u64,
        saved: Option<String>,
    },
    /// Each player's controls, or `None` for a seat that nobody has.
    Pads([Option<Pad>; MAX_PLAYERS]),
    Pause(bool),
    /// Whether frames should come with an [`Overlay`].
    Inspect(bool),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Report {
    Started(Stage),
    Frame {
        view: View,
        events: Vec<Event>,
    },
    Overlay(Overlay),
    /// What the script has given to `print`.
    Printed(String),
    /// All of the cart's saved values, whenever one has changed.
    Saved(String),
    /// The answer to a pause: no script is running.
    Paused,
    /// The last message.
    Failed(Fault),
}

/// What a maker needs to see of the last frame's collisions, in screen pixels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overlay {
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub kind: MarkKind,
    /// A tile's ID, or a node's name.
    pub label: String,
    pub min: [i16; 2],
    pub max: [i16; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MarkKind {
    Scenery,
    Solid,
    OneWay,
    Collider,
}

/// Why a cart has stopped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// Names the file and line, where there is one.
    pub message: String,
    /// The calls that led there, innermost first.
    pub traceback: Vec<String>,
}

impl Fault {
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: printable(&message.to_string()), traceback: Vec::new() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)?;
        if !self.traceback.is_empty() {
            formatter.write_str("\nstack traceback:")?;
        }
        self.traceback.iter().try_for_each(|call| write!(formatter, "\n  {call}"))
    }
}

impl std::error::Error for Fault {}

/// A cart's text without the control characters that would command a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "\u{fffd}")
}

/// A message as bytes. They hold no zero but their last, so a pipe can be cut into messages there.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = cobs::encode_vec(&postcard::to_vec(message).unwrap_or_default());
    bytes.push(0);
    bytes
}

pub fn decode<T: DeserializeOwned>(mut bytes: Vec<u8>) -> Option<T> {
    let len = cobs::decode_in_place(&mut bytes).ok()?;
    postcard::from_bytes(&bytes[..len]).ok()
}
