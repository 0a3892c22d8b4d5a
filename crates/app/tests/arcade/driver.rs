use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use carom_app::Arcade;
use carom_app::input::{PadButton, PadState};
use carom_app::platform::Platform;
use carom_app::storage::{Disk, Store};
use eframe::App;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use serde_json::Value;

pub(crate) const LAPTOP: Vec2 = Vec2::new(1100.0, 700.0);

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

pub(crate) struct Driver {
    pub(crate) harness: Harness<'static, Arcade>,
    pub(crate) pad: Rc<RefCell<PadState>>,
    frame_seconds: f64,
    time: f64,
}

impl Driver {
    pub(crate) fn new(data: &Path) -> Self {
        Self::on_screen(data, LAPTOP, 1.0, 60.0)
    }

    pub(crate) fn on_screen(data: &Path, size: Vec2, pixels_per_point: f32, hertz: f64) -> Self {
        let mut arcade = Arcade::new(Platform::default(), Store::new(Disk::new(data)));
        let pad = Rc::new(RefCell::new(PadState::default()));
        let source = pad.clone();
        arcade.shell.controls.gamepads.connect_to(move || vec![source.borrow().clone()]);
        let mut is_attached = false;
        let frame = move |ui: &mut egui::Ui, arcade: &mut Arcade| {
            if !std::mem::replace(&mut is_attached, true) {
                return arcade.attach(ui.ctx());
            }
            let mut frame = eframe::Frame::_new_kittest();
            arcade.logic(ui.ctx(), &mut frame);
            arcade.ui(ui, &mut frame);
        };
        let builder = Harness::builder().with_size(size).with_pixels_per_point(pixels_per_point);
        let harness = builder.with_max_steps(2).build_ui_state(frame, arcade);
        let mut driver = Self { harness, pad, frame_seconds: 1.0 / hertz, time: 10.0 };
        driver.frames(2);
        driver
    }

    /// One frame, with these events.
    pub(crate) fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.time += self.frame_seconds;
        let mut input = std::mem::take(self.harness.input_mut());
        input.time = Some(self.time);
        input.events.extend(events);
        let ctx = self.harness.ctx.clone();
        self.harness.state_mut().raw_input_hook(&ctx, &mut input);
        *self.harness.input_mut() = input;
        self.harness.step();
    }

    pub(crate) fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.send([]));
    }

    pub(crate) fn wait(&mut self, seconds: f64) {
        self.frames((seconds / self.frame_seconds).round() as u32);
    }

    pub(crate) fn set_key(&mut self, key: Key, pressed: bool) {
        self.send([Event::Key {
            key,
            physical_key: Some(key),
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        }]);
    }

    pub(crate) fn key(&mut self, key: Key) {
        self.set_key(key, true);
        self.set_key(key, false);
        self.frames(2);
    }

    pub(crate) fn button(&mut self, button: PadButton) {
        self.pad.borrow_mut().held.push(button);
        self.frames(1);
        self.pad.borrow_mut().held.clear();
        self.frames(3);
    }

    pub(crate) fn click_at(&mut self, pos: Pos2) {
        self.send([Event::PointerMoved(pos)]);
        for pressed in [true, false] {
            self.send([Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            }]);
        }
        self.frames(3);
    }

    /// Clicks the last widget that has this label, which is the one on top.
    #[track_caller]
    pub(crate) fn click(&mut self, label: &str) {
        // The mouse may change what is shown, so it arrives before the widget is looked for.
        self.send([Event::PointerMoved(Pos2::new(1.0, 1.0))]);
        self.frames(2);
        let center =
            self.harness.get_all_by_label(label).last().expect("there is one at least").rect().center();
        self.click_at(center);
    }

    pub(crate) fn drop_file(&mut self, path: &Path) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.to_owned())));
        self.frames(3);
    }

    pub(crate) fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Whether the last frame left the window to sleep.
    pub(crate) fn is_idle(&self) -> bool {
        self.harness.output().viewport_output.values().all(|viewport| !viewport.repaint_delay.is_zero())
    }

    pub(crate) fn go_to(&mut self, route: &str) {
        self.harness.state_mut().go_to(route);
        self.frames(2);
    }

    /// Starts a game from its menu, past the controls if they are shown.
    pub(crate) fn play(&mut self, game: &str) {
        self.go_to(game);
        self.key(Key::Enter);
        if self.status()["phase"] == "introducing" {
            self.key(Key::Enter);
        }
        assert_eq!(self.status()["phase"], "playing", "{game}");
    }

    pub(crate) fn route(&self) -> String {
        self.harness.state().route()
    }

    pub(crate) fn status(&self) -> Value {
        self.harness.state().status()
    }

    pub(crate) fn ticks(&self) -> u64 {
        self.status()["ticks"].as_u64().expect("a game is on")
    }

    /// Closes the window, and returns what could not be saved.
    pub(crate) fn close(mut self) -> Vec<String> {
        self.harness.state_mut().shut_down()
    }
}
