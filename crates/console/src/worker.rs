use std::time::Duration;

use carom_core::cart::FRAMES_PER_SECOND;
use carom_core::cart::worker::{Fault, Report, Request};

use crate::{Console, Project};

const FRAME_TIME: Duration = Duration::from_nanos(1_000_000_000 / FRAMES_PER_SECOND as u64);
/// Time lost beyond this is not caught up on.
const MAX_DEBT: Duration = FRAME_TIME.saturating_mul(2);

/// Runs one cart for the app. Feed it with [`Self::handle`], and call [`Self::advance`] after
/// that and whenever the wait that it gave has passed.
pub struct Worker<R> {
    report: R,
    /// `None` before the start, and after a fault.
    console: Option<Console>,
    /// When the next frame is due, once the clock is running.
    due: Option<Duration>,
    is_paused: bool,
    is_inspecting: bool,
}

impl<R: FnMut(Report)> Worker<R> {
    pub fn new(report: R) -> Self {
        Self { report, console: None, due: None, is_paused: false, is_inspecting: false }
    }

    pub fn handle(&mut self, request: Request) {
        match request {
            Request::Start { source, seed, saved } => {
                match Project::open(source).and_then(|project| Console::new(project, seed, saved.as_deref()))
                {
                    Ok(console) => {
                        (self.report)(Report::Started(console.project().stage.clone()));
                        self.console = Some(console);
                        self.run(Console::start);
                    }
                    Err(fault) => (self.report)(Report::Failed(fault)),
                }
            }
            Request::Pads(pads) => self.console.iter_mut().for_each(|console| console.sample(pads)),
            Request::Pause(is_paused) => {
                (self.is_paused, self.due) = (is_paused, None);
                if is_paused {
                    (self.report)(Report::Paused);
                }
            }
            Request::Inspect(is_inspecting) => {
                self.is_inspecting = is_inspecting;
                self.report_overlay();
            }
        }
    }

    /// Runs a frame if one is due at `now`. Gives the wait for the next, unless none is coming.
    pub fn advance(&mut self, now: Duration) -> Option<Duration> {
        if self.is_paused || self.console.is_none() {
            return None;
        }
        let due = self.due.unwrap_or(now);
        if now < due {
            return Some(due - now);
        }
        self.due = Some(due.max(now.saturating_sub(MAX_DEBT)) + FRAME_TIME);
        self.run(Console::frame);
        let console = self.console.as_mut()?;
        (self.report)(Report::Frame { view: console.view(), events: console.take_events() });
        self.report_overlay();
        // The frame took a time that only the caller's clock knows.
        Some(Duration::ZERO)
    }

    fn run(&mut self, step: fn(&mut Console) -> Result<(), Fault>) {
        let Some(console) = &mut self.console else { return };
        let outcome = step(console);
        let printed = Some(console.take_printed()).filter(|text| !text.is_empty());
        printed
            .map(Report::Printed)
            .into_iter()
            .chain(console.take_saved().map(Report::Saved))
            .for_each(&mut self.report);
        if let Err(fault) = outcome {
            (self.report)(Report::Failed(fault));
            self.console = None;
        }
    }

    fn report_overlay(&mut self) {
        if let Some(console) = self.console.as_ref().filter(|_| self.is_inspecting) {
            (self.report)(Report::Overlay(console.overlay()));
        }
    }
}
