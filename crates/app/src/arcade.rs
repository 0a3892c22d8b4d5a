//! The frame loop: devices in, the top screen drawn, sound and storage out.

use std::time::Duration;

use egui::{Context, Id, Order, RawInput, Sense, Ui};

use crate::audio::Audio;
use crate::input::Controls;
use crate::online::{self, Online};
use crate::platform::Platform;
use crate::screens::{self, Home};
use crate::session::Clock;
use crate::shell::{Move, Screen, Shell};
use crate::storage::{Library, Store, StoredPreferences};
use crate::ui::{self, Toasts};

const FADE_IN_SECONDS: f32 = 0.18;
const STORAGE_POLL: Duration = Duration::from_millis(100);
/// Gamepads wake nobody, so an idle screen looks at them: often if there is one, else seldom.
const GAMEPAD_POLL: Duration = Duration::from_millis(50);
const NEW_GAMEPAD_POLL: Duration = Duration::from_secs(2);

pub struct Arcade {
    pub shell: Shell,
    /// Never empty: the home screen is at the bottom.
    screens: Vec<Box<dyn Screen>>,
    stored_preferences: StoredPreferences,
    last_frame_time: f64,
    /// How much of the top screen is still hidden, from 1 as it comes to the top.
    veil: f32,
}

impl Arcade {
    pub fn new(platform: Platform, mut store: Store) -> Self {
        let stored_preferences = StoredPreferences::load(&mut store);
        let preferences = stored_preferences.0.clone();
        let mut library = Library::default();
        library.refresh(&mut store);
        let mut controls = Controls::default();
        controls.bindings = preferences.keys.clone();
        let (audio, toasts) = (Audio::default(), Toasts::default());
        let shell = Shell {
            audio,
            controls,
            library,
            online: Online::new(),
            platform,
            preferences,
            store,
            toasts,
            elapsed: 0.0,
            moves: Vec::new(),
        };
        let mut arcade =
            Self { shell, screens: Vec::new(), stored_preferences, last_frame_time: 0.0, veil: 0.0 };
        arcade.shell.open(Home::default());
        arcade.make_moves();
        arcade
    }

    /// Prepares a context for the arcade to be drawn in.
    pub fn attach(&mut self, ctx: &Context) {
        ui::theme::install(ctx);
        // A second context follows one that was lost, and the player has missed a moment.
        if std::mem::take(&mut self.last_frame_time) > 0.0 {
            self.shell.controls.interrupt();
        }
    }

    pub fn route(&self) -> String {
        self.top().route()
    }

    /// What the top screen says of itself.
    pub fn status(&self) -> serde_json::Value {
        self.top().status()
    }

    fn top(&self) -> &dyn Screen {
        &**self.screens.last().expect("home is never closed")
    }

    /// Goes where the browser's address says: back down the stack if that screen is in it.
    pub fn go_to(&mut self, route: &str) {
        let found = self.screens.iter().rposition(|screen| screen.route() == route);
        for _ in found.unwrap_or(0) + 1..self.screens.len() {
            self.shell.go_back();
        }
        self.make_moves();
        if found.is_none() {
            screens::open_route(route, &mut self.shell);
            self.make_moves();
        }
    }

    /// Says whether the top screen changed.
    fn make_moves(&mut self) -> bool {
        let moves = std::mem::take(&mut self.shell.moves);
        let moved = !moves.is_empty();
        for change in moves {
            match change {
                Move::Push(screen) => self.screens.push(screen),
                Move::Pop if self.screens.len() > 1 => {
                    self.screens.pop().expect("there are two").closing(&mut self.shell);
                }
                Move::Pop => {}
            }
        }
        if let (true, Some(top)) = (moved, self.screens.last_mut()) {
            top.shown(&mut self.shell);
            self.veil = f32::from(!self.shell.preferences.reduced_motion);
        }
        moved
    }

    fn lift_veil(&mut self, ctx: &Context) {
        self.veil = (self.veil - self.shell.elapsed / FADE_IN_SECONDS).max(0.0);
        if self.veil > 0.0 {
            ui::veil(ctx, self.veil * self.veil);
            ctx.request_repaint();
        }
    }

    fn deliver_files(&mut self, ctx: &Context) {
        match self.shell.platform.opened_files(ctx, &mut self.shell.toasts) {
            Ok(files) if files.is_empty() => {}
            Ok(files) => {
                let top = self.screens.last_mut().expect("home is never closed");
                if let Some(files) = top.take_files(files, &mut self.shell) {
                    screens::open_files(files, &mut self.shell);
                }
            }
            Err(problem) => self.shell.toasts.problem(problem),
        }
    }

    fn apply_preferences(&mut self, ctx: &Context) {
        let Shell { audio, controls, platform, preferences, store, .. } = &mut self.shell;
        if ctx.input(|input| input.key_pressed(egui::Key::F11)) {
            preferences.full_screen = !preferences.full_screen;
        }
        platform.follow_full_screen(ctx, &mut preferences.full_screen);
        if preferences.keys != controls.bindings {
            preferences.keys = controls.bindings.clone();
        }
        let level = if preferences.muted { 0.0 } else { 1.0 };
        audio.set_volumes(level * preferences.music_volume, level * preferences.effects_volume);
        self.stored_preferences.save_changes(store, preferences);
    }

    fn pump_storage(&mut self, ctx: &Context) {
        if self.shell.store.pump() {
            ctx.request_repaint_after(STORAGE_POLL);
        }
        for problem in self.shell.store.take_problems() {
            self.shell.toasts.problem(problem);
        }
    }

    /// All that goes on whether or not anything is drawn.
    pub fn think(&mut self, ctx: &Context) {
        if let Some(route) = self.shell.platform.requested_route() {
            self.go_to(&route);
        }
        online::pump(ctx, &mut self.shell);
        for screen in &mut self.screens {
            screen.logic(ctx, &mut self.shell);
        }
        self.make_moves();
        let is_hidden = ctx.input(|input| input.viewport().visible() == Some(false));
        match self.top().tune().filter(|_| !is_hidden) {
            Some(tune) => self.shell.audio.set_tune(tune),
            None => self.shell.audio.set_music(self.top().music().filter(|_| !is_hidden)),
        }
        self.pump_storage(ctx);
    }

    /// Saves everything, and returns what could not be saved.
    pub fn shut_down(&mut self) -> Vec<String> {
        for screen in self.screens.iter_mut().rev() {
            screen.closing(&mut self.shell);
        }
        self.shell.store.flush();
        self.shell.store.take_problems()
    }
}

impl eframe::App for Arcade {
    fn raw_input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        self.shell.controls.begin_frame(ctx, input);
    }

    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.think(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        let since_last_frame = ctx.time() - std::mem::replace(&mut self.last_frame_time, ctx.time());
        self.shell.elapsed = (since_last_frame as f32).clamp(0.0, Clock::LONGEST_FRAME_SECONDS);
        ui::begin_frame(ctx, &self.shell);
        self.deliver_files(ctx);

        // Screens have a layer above the background, which is left to games and backdrops.
        let top = self.screens.last_mut().expect("home is never closed");
        let area = egui::Area::new(Id::unique("screen")).order(Order::Middle).sense(Sense::hover());
        area.fixed_pos(ctx.content_rect().min).constrain(false).fade_in(false).show(ctx, |ui| {
            let builder = egui::UiBuilder::new().max_rect(ctx.content_rect()).id_salt(top.route());
            ui.set_min_size(ctx.content_rect().size());
            ui.set_clip_rect(ctx.viewport_rect());
            top.ui(&mut ui.new_child(builder), &mut self.shell);
        });
        self.lift_veil(ctx);
        self.shell.toasts.show(ctx);
        ui::end_frame(ctx, &self.shell);

        if self.make_moves() {
            ctx.memory_mut(|memory| memory.stop_text_input());
            ctx.request_repaint();
        }
        let route = self.route();
        self.shell.platform.follow_mouse_lock(ctx, &mut self.shell.controls);
        self.shell.platform.end_frame(ctx, &route, &self.shell.audio);
        self.apply_preferences(ctx);
        self.pump_storage(ctx);
        ctx.request_repaint_after(if self.shell.controls.gamepads.count() > 0 {
            GAMEPAD_POLL
        } else {
            NEW_GAMEPAD_POLL
        });
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        for problem in self.shut_down() {
            eprintln!("carom: {problem}");
        }
    }
}
