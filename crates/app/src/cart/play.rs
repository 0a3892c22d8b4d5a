use std::collections::VecDeque;
use std::sync::Arc;

use carom_core::Frame;
use carom_core::cart::worker::Source;
use carom_core::cart::{Cart, CartRecorder, Event, FRAMES_PER_SECOND, View};
use carom_core::replay::Replay;
use carom_net::random_seed;
use egui::{Align2, Context, Key, Ui, vec2};
use serde_json::json;

use super::controls::{self, FACADE, Layout, Players};
use super::run::Run;
use super::shelf::SHELF;
use super::{CartPainter, Cartridge, painter, streaming, workshop};
use crate::audio::{Song, Speaker, Tune};
use crate::draw::Text;
use crate::games::{Painter, Viewer};
use crate::input::{Action, Device};
use crate::platform::OpenedFile;
use crate::screens::{ControlsPage, ReplayViewer, SettingsPage};
use crate::session::Scene;
use crate::ui::theme::{FAINT, INK, MINT};
use crate::ui::{self, Button, Focusable, icons};
use crate::{Screen, Shell, online};

/// How much of what was played is kept, to be watched again.
const REMEMBERED_SECONDS: usize = 30;
const INSPECT: Action = Action::new("cart.inspect", "Show colliders", &[Key::F1], &[]);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    Arcade,
    /// `carom run`: it starts at once, and plays on while the maker is in their editor.
    Workshop,
    /// A page of its own, with no arcade to go back to.
    Exported,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Introducing,
    Playing,
    Paused,
}

/// A cart being played on this device.
pub struct CartPlay {
    cartridge: Cartridge,
    seed: Option<u64>,
    setting: Setting,
    phase: Phase,
    /// `None` when a new run is due.
    run: Option<Run>,
    scene: Scene<CartPainter>,
    players: Players,
    history: VecDeque<(View, Vec<Event>)>,
    is_inspecting: bool,
    #[cfg(not(target_arch = "wasm32"))]
    watch: Option<super::watch::FolderWatch>,
}

impl CartPlay {
    pub fn open(cartridge: Cartridge, seed: Option<u64>, shell: &mut Shell) {
        shell.open(Self::new(cartridge, seed, Setting::Arcade));
    }

    pub fn workshop(cartridge: Cartridge, seed: Option<u64>, shell: &mut Shell) {
        shell.open(Self { phase: Phase::Playing, ..Self::new(cartridge, seed, Setting::Workshop) });
    }

    pub fn exported(cartridge: Cartridge, shell: &mut Shell) {
        shell.open(Self::new(cartridge, None, Setting::Exported));
    }

    fn new(cartridge: Cartridge, seed: Option<u64>, setting: Setting) -> Self {
        Self {
            cartridge,
            seed,
            setting,
            phase: Phase::Introducing,
            run: None,
            scene: painter::blank_scene(),
            players: Players::default(),
            history: VecDeque::new(),
            is_inspecting: false,
            #[cfg(not(target_arch = "wasm32"))]
            watch: None,
        }
    }

    fn take_frame(&mut self, frame: Frame<Cart>, speaker: &mut Speaker) {
        self.history.truncate(REMEMBERED_SECONDS * FRAMES_PER_SECOND as usize - 1);
        self.history.push_front((frame.view.clone(), frame.events.clone()));
        self.scene.push(frame, &Viewer::default(), speaker);
    }

    /// The last few seconds, as a replay.
    fn recent(&self, seconds: usize) -> Option<Replay> {
        let mut frames = self.history.iter().take(seconds * FRAMES_PER_SECOND as usize).rev().cloned();
        let mut recorder = CartRecorder::new(self.scene.frame.stage.clone(), 0, frames.next()?.0);
        frames.for_each(|(view, events)| recorder.push(view, events));
        Replay::open(recorder.file()).ok()
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn save_gif(&self, ctx: &Context, shell: &mut Shell) {
        let clip = crate::export::Clip { ticks: 0..u32::MAX, speed: 1.0, size: [256; 2] };
        match self.recent(10).map(|replay| super::gif(replay, &clip, |_| ())) {
            Some(Ok(gif)) => shell.platform.save_file(ctx, "cart.gif", gif),
            Some(Err(cause)) => shell.toasts.problem(cause),
            None => {}
        }
    }

    fn restart(&mut self) {
        (self.run, self.phase) = (None, Phase::Playing);
    }

    fn pause(&mut self) {
        if self.phase == Phase::Playing {
            self.phase = Phase::Paused;
            self.players.release();
        }
    }

    fn play_frame(&mut self, ui: &mut Ui, layout: &Layout, shell: &mut Shell) {
        shell.controls.playing = true;
        self.players.read(ui.ctx(), &shell.controls, layout, self.scene.frame.stage.players);
        self.is_inspecting ^= shell.controls.pressed(&INSPECT) && self.cartridge.folder().is_some();
        let has_left = shell.controls.lost_focus() && self.setting != Setting::Workshop;
        if ui::corner_button(ui, ui.ctx().content_rect(), icons::PAUSE, "Pause")
            || shell.controls.pressed(&Action::PAUSE)
            || has_left
        {
            self.pause();
        } else if shell.controls.pressed(&Action::RESTART) {
            self.restart();
        }
    }

    fn introduction(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if let Source::Shipped(id) = &self.cartridge.source
            && let Some(shipped) = SHELF.iter().find(|shipped| shipped.id == id)
        {
            ui.add(egui::Label::new(shipped.blurb).wrap());
        }
        ui::note(ui, &controls::summary(&shell.controls));
        let seats = self.scene.frame.stage.players;
        if seats > 1 && shell.controls.device != Device::Touch {
            ui::note(ui, "Friends join at any time, with a gamepad or their own keys.");
        }
        if wide(ui, Button::new("Play").icon(icons::PLAY).primary().height(56.0)).focus_by_default().clicked()
        {
            self.phase = Phase::Playing;
        }
        if self.setting != Setting::Exported {
            let share = Button::new(if seats > 1 { "Play online" } else { "Let friends watch" });
            if wide(ui, share.icon(online::GLOBE).colors(MINT, INK)).clicked() {
                online::share_cart(self.cartridge.clone(), streaming(&self.scene.frame.stage), shell);
            }
        }
        self.leave_button(ui, true, shell);
    }

    fn pause_menu(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let resume = wide(ui, Button::new("Resume").icon(icons::PLAY).primary().height(56.0));
        if resume.focus_by_default().clicked()
            || shell.controls.pressed(&Action::PAUSE)
            || ui::back_pressed(ui.ctx())
        {
            self.phase = Phase::Playing;
        }
        match ui::button_row(
            ui,
            [Button::new("Restart").icon(icons::RESTART), Button::new("Replay").icon(icons::REPLAY)],
        ) {
            Some(0) => self.restart(),
            Some(_) => self
                .recent(REMEMBERED_SECONDS)
                .into_iter()
                .for_each(|replay| ReplayViewer::open(replay, shell)),
            None => {}
        }
        match ui::button_row(
            ui,
            [Button::new("Controls").icon(icons::GAMEPAD), Button::new("Settings").icon(icons::SETTINGS)],
        ) {
            Some(0) => shell.open(ControlsPage::for_carts(&FACADE)),
            Some(_) => shell.open(SettingsPage),
            None => {}
        }
        #[cfg(not(target_arch = "wasm32"))]
        if wide(ui, Button::new("Save the last 10 s as a GIF").icon(icons::RECORD)).clicked() {
            self.save_gif(ui.ctx(), shell);
        }
        self.leave_button(ui, false, shell);
    }

    fn fault_report(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.run.iter().filter_map(Run::fault).for_each(|fault| workshop::show_fault(ui, fault));
        if self.cartridge.folder().is_some() {
            ui.label("Save a file to try again.");
        }
        if wide(ui, Button::new("Restart").icon(icons::RESTART).primary()).focus_by_default().clicked()
            || shell.controls.pressed(&Action::RESTART)
        {
            self.restart();
        }
        self.leave_button(ui, true, shell);
    }

    fn leave_button(&self, ui: &mut Ui, on_escape: bool, shell: &mut Shell) {
        if self.setting != Setting::Exported
            && (wide(ui, Button::new("Leave").icon(icons::HOME)).clicked()
                || (on_escape && ui::back_pressed(ui.ctx())))
        {
            shell.go_back();
        }
    }

    fn paint(&mut self, ctx: &Context, layout: &Layout, shell: &Shell) {
        let canvas = &layout.paint(ctx, &mut self.scene, self.players.first());
        if !self.is_inspecting {
            layout.paint_keys(canvas, &shell.controls, &self.players, self.scene.frame.stage.players);
        }
        let Some(run) = &self.run else { return };
        if self.is_inspecting {
            workshop::paint_overlay(canvas, &run.overlay, layout.screen);
            workshop::paint_printed(canvas, run.printed.iter(), layout.screen);
        }
        if self.setting == Setting::Workshop {
            let keys = Text::new("F1 colliders   ·   R restart   ·   Esc menu", 14.0).color(FAINT);
            canvas.text(
                ctx.content_rect().center_bottom() - vec2(0.0, 3.0),
                keys.align(Align2::CENTER_BOTTOM).max_width(ctx.content_rect().width()),
            );
        }
    }
}

fn wide(ui: &mut Ui, button: Button) -> egui::Response {
    button.width(ui.available_width()).show(ui)
}

impl Screen for CartPlay {
    fn route(&self) -> String {
        match (&self.cartridge.source, self.setting) {
            (_, Setting::Exported) => String::new(),
            (Source::Shipped(id), _) => format!("cart/{id}"),
            _ => "cart/opened".to_owned(),
        }
    }

    fn logic(&mut self, ctx: &Context, shell: &mut Shell) {
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(folder) = self.cartridge.folder()
            && self.watch.get_or_insert_with(|| super::watch::FolderWatch::new(folder, ctx)).take_change()
        {
            self.run = None;
        }
        if ctx.input(|input| input.viewport().visible() == Some(false)) && self.setting != Setting::Workshop {
            self.pause();
        }
        let run = self.run.get_or_insert_with(|| {
            Run::start(&self.cartridge, self.seed.unwrap_or_else(random_seed), ctx, shell)
        });
        let frames = run.poll(ctx, shell);
        // Even behind a menu it draws once, so that there is something to see.
        run.set_paused(self.phase != Phase::Playing && run.frames > 0);
        run.set_inspecting(self.is_inspecting);
        let mut speaker = Speaker::default();
        frames.into_iter().for_each(|frame| self.take_frame(frame, &mut speaker));
        if self.phase == Phase::Playing {
            shell.audio.play_all(speaker);
        }
    }

    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let ctx = &ui.ctx().clone();
        let layout = Layout::new(ctx, shell.controls.device);
        let phase = self.phase;
        match phase {
            _ if self.run.as_ref().is_some_and(|run| run.fault().is_some()) => {
                ui::dialog(ctx, "The cart stopped", |ui| self.fault_report(ui, shell));
            }
            Phase::Introducing if self.history.is_empty() => {
                ui::dialog(ctx, "Loading…", |ui| self.leave_button(ui, true, shell))
            }
            Phase::Introducing => {
                ui::dialog(ctx, &self.scene.frame.stage.title.clone(), |ui| self.introduction(ui, shell))
            }
            Phase::Paused => ui::dialog(ctx, "Paused", |ui| self.pause_menu(ui, shell)),
            Phase::Playing => self.play_frame(ui, &layout, shell),
        }
        self.run.iter_mut().for_each(|run| run.set_pads(self.players.0));
        if self.phase != phase || self.run.is_none() {
            ctx.request_repaint();
        }
        self.paint(ctx, &layout, shell);
    }

    fn music(&self) -> Option<&Song<'_>> {
        None
    }

    fn tune(&self) -> Option<Arc<Tune>> {
        let is_running = self.run.as_ref().is_some_and(|run| run.fault().is_none());
        self.scene.painter.tune().filter(|_| is_running && self.phase == Phase::Playing)
    }

    fn status(&self) -> serde_json::Value {
        let fault = self.run.as_ref().and_then(Run::fault).map(ToString::to_string);
        let phase = match self.phase {
            _ if fault.is_some() => "stopped",
            Phase::Introducing => "introducing",
            Phase::Playing => "playing",
            Phase::Paused => "paused",
        };
        let (frames, printed) = self.run.as_ref().map(|run| (run.frames, &run.printed)).unzip();
        json!({ "phase": phase, "frames": frames, "printed": printed, "fault": fault, "view": self.scene.frame.view })
    }

    fn take_files(&mut self, files: Vec<OpenedFile>, _: &mut Shell) -> Option<Vec<OpenedFile>> {
        self.pause();
        Some(files)
    }
}
