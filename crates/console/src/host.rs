//! The line protocol of `carom host`, which lets another program show a cart.

use std::fmt;
use std::time::Duration;

use carom_core::cart::worker::Fault;
use carom_core::cart::{Button, Pad, SIDE, Screen};
use serde::Deserialize;
use serde_json::json;

use crate::Console;

const TICK_NANOSECONDS: u128 = 33_333_333;
const MAX_TICKS_PER_STEP: u128 = 5;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Command {
    Step { buttons: Vec<String>, elapsed_ns: Option<u64> },
    Stop,
}

/// One line of output. It displays as compact JSON with its keys sorted.
#[derive(Debug, PartialEq)]
pub enum Reply {
    Ready,
    Frame {
        seq: u64,
        pixels: Screen,
    },
    /// The command changed nothing, and more may follow.
    Refused(String),
    Failed(Fault),
    Exit,
}

impl fmt::Display for Reply {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ready => json!({ "height": SIDE, "type": "ready", "width": SIDE }).fmt(formatter),
            Self::Frame { seq, pixels } => {
                // Written around the pixels, to spare making a JSON value of each.
                let pixels =
                    serde_json::to_string(&pixels.colors().collect::<Vec<_>>()).map_err(|_| fmt::Error)?;
                write!(
                    formatter,
                    r#"{{"height":{SIDE},"pixels":{pixels},"seq":{seq},"type":"frame","width":{SIDE}}}"#
                )
            }
            Self::Refused(message) => json!({ "message": message, "type": "error" }).fmt(formatter),
            Self::Failed(fault) => Self::Refused(fault.to_string()).fmt(formatter),
            Self::Exit => json!({ "type": "exit" }).fmt(formatter),
        }
    }
}

pub struct Host {
    pub console: Console,
    pad: Pad,
    /// Time that has not yet made a tick, in nanoseconds.
    remainder: u128,
    frames: u64,
    last_step: Duration,
}

impl Host {
    /// `console` has been started, which is time zero.
    pub fn new(console: Console) -> Self {
        Self { console, pad: Pad::default(), remainder: 0, frames: 0, last_step: Duration::ZERO }
    }

    pub fn answer(&mut self, line: &[u8], now: Duration) -> Reply {
        // Going by way of a map refuses the array that serde would take for a tagged enum.
        let command = serde_json::from_slice(line)
            .and_then(|object: serde_json::Map<_, _>| Command::deserialize(object));
        let (buttons, elapsed_ns) = match command {
            Ok(Command::Step { buttons, elapsed_ns }) => (buttons, elapsed_ns),
            Ok(Command::Stop) => return Reply::Exit,
            Err(error) => return Reply::Refused(format!("invalid command: {error}")),
        };
        let mut held = 0;
        for name in &buttons {
            match Button::named(name) {
                Some(button) => held |= button.bit(),
                None => return Reply::Refused(format!("unknown Bit8 button '{name}'")),
            }
        }
        let real = now.saturating_sub(std::mem::replace(&mut self.last_step, now));
        self.step(held, elapsed_ns.map_or(real, Duration::from_nanos)).unwrap_or_else(Reply::Failed)
    }

    fn step(&mut self, held: u8, elapsed: Duration) -> Result<Reply, Fault> {
        self.pad.hold(held);
        self.console.sample([Some(self.pad), None, None, None]);
        let total = self.remainder + elapsed.as_nanos();
        self.remainder = total % TICK_NANOSECONDS;
        (0..(total / TICK_NANOSECONDS).min(MAX_TICKS_PER_STEP)).try_for_each(|_| self.console.tick())?;
        self.console.draw()?;
        self.frames += 1;
        Ok(Reply::Frame { seq: self.frames, pixels: self.console.view().pixels })
    }
}
