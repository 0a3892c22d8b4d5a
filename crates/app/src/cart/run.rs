//! One run of a cart on this device: its worker, its watchdog and its saved values.

use std::collections::VecDeque;
use std::sync::Arc;

use carom_core::Frame;
use carom_core::cart::worker::{Fault, Overlay, Patience, Report, Request};
use carom_core::cart::{Cart, MAX_PLAYERS, Pad, Stage, TICKS_PER_FRAME};
use egui::Context;
use web_time::Instant;

use super::Cartridge;
use super::worker::Worker;
use crate::Shell;

const WATCHDOG_SECONDS: f32 = 0.1;
const PRINTED_LINES: usize = 6;
const PRINTED_LETTERS: usize = 200;

pub(super) struct Run {
    worker: Result<Worker, Fault>,
    save_key: String,
    /// Known once the cart's files have been read, which is when its scripts start.
    pub(super) stage: Option<Arc<Stage>>,
    pub(super) frames: u32,
    pub(super) overlay: Overlay,
    /// The last few lines.
    pub(super) printed: VecDeque<String>,
    pads: Option<[Option<Pad>; MAX_PLAYERS]>,
    wants_pause: bool,
    is_at_rest: bool,
    is_inspecting: bool,
    patience: Patience,
    polled_at: Instant,
}

impl Run {
    pub(super) fn start(cartridge: &Cartridge, seed: u64, ctx: &Context, shell: &mut Shell) -> Self {
        let saved =
            shell.store.load::<serde_json::Value>(&cartridge.save_key).map(|values| values.to_string());
        let run = Self {
            worker: Worker::spawn(ctx, &shell.platform),
            save_key: cartridge.save_key.clone(),
            stage: None,
            frames: 0,
            overlay: Overlay::default(),
            printed: VecDeque::new(),
            pads: None,
            wants_pause: false,
            is_at_rest: false,
            is_inspecting: false,
            patience: Patience::default(),
            polled_at: Instant::now(),
        };
        run.send(&Request::Start { source: cartridge.source.clone(), seed, saved });
        run
    }

    pub(super) fn fault(&self) -> Option<&Fault> {
        self.worker.as_ref().err()
    }

    pub(super) fn set_pads(&mut self, pads: [Option<Pad>; MAX_PLAYERS]) {
        if self.pads.replace(pads) != Some(pads) {
            self.send(&Request::Pads(pads));
        }
    }

    pub(super) fn set_paused(&mut self, is_paused: bool) {
        if std::mem::replace(&mut self.wants_pause, is_paused) != is_paused {
            self.is_at_rest = false;
            self.send(&Request::Pause(is_paused));
        }
    }

    pub(super) fn set_inspecting(&mut self, is_inspecting: bool) {
        if std::mem::replace(&mut self.is_inspecting, is_inspecting) != is_inspecting {
            self.send(&Request::Inspect(is_inspecting));
        }
    }

    /// The frames since the last call. A worker that has been silent for too long is ended.
    pub(super) fn poll(&mut self, ctx: &Context, shell: &mut Shell) -> Vec<Frame<Cart>> {
        let gap = std::mem::replace(&mut self.polled_at, Instant::now()).elapsed();
        let mut frames = Vec::new();
        let mut is_silent = true;
        while let Some(report) = self.worker.as_ref().ok().and_then(Worker::receive) {
            (self.patience, is_silent) = (Patience::default(), false);
            frames.extend(self.hear(report, shell));
        }
        if self.worker.is_ok() && self.stage.is_some() && !self.is_at_rest {
            ctx.request_repaint_after_secs(WATCHDOG_SECONDS);
            if is_silent && let Err(fault) = self.patience.wait(gap) {
                self.fail(fault);
            }
        }
        frames
    }

    fn hear(&mut self, report: Report, shell: &mut Shell) -> Option<Frame<Cart>> {
        match report {
            Report::Frame { view, events } => {
                self.frames += 1;
                return Some(Frame {
                    tick: self.frames * TICKS_PER_FRAME,
                    stage: self.stage.clone()?,
                    view,
                    events,
                });
            }
            Report::Started(stage) => self.stage = Some(Arc::new(stage)),
            Report::Overlay(overlay) => self.overlay = overlay,
            Report::Printed(text) => self.print(&text),
            Report::Saved(json) => shell.store.save(&self.save_key, &json.parse::<serde_json::Value>().ok()?),
            Report::Paused => self.is_at_rest = self.wants_pause,
            Report::Failed(fault) => self.fail(fault),
        }
        None
    }

    fn print(&mut self, text: &str) {
        to_terminal(text);
        let newest = Vec::from_iter(text.lines().rev().take(PRINTED_LINES));
        self.printed.extend(newest.iter().rev().map(|line| line.chars().take(PRINTED_LETTERS).collect()));
        self.printed.drain(..self.printed.len().saturating_sub(PRINTED_LINES));
    }

    fn fail(&mut self, fault: Fault) {
        to_terminal(&format!("carom: {fault}\n"));
        self.worker = Err(fault);
    }

    fn send(&self, request: &Request) {
        self.worker.iter().for_each(|worker| worker.send(request));
    }
}

/// Unlike `eprint!`, this does not mind if there is no terminal.
fn to_terminal(text: &str) {
    std::io::Write::write_all(&mut std::io::stderr(), text.as_bytes()).unwrap_or_default();
}
