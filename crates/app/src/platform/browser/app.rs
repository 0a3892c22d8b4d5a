//! What the page calls.

use std::cell::RefCell;
use std::rc::Rc;

use egui::epaint::MarginF32;
use egui::{Context, FullOutput, RawInput, SafeAreaInsets, Ui};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::Platform;
use super::database::Database;
use super::page::{Files, Page};
use crate::cart::{CartPlay, Cartridge};
use crate::input::Device;
use crate::measure::Scenario;
use crate::storage::Store;
use crate::{Arcade, audio};

/// What outlives any one canvas.
struct State {
    arcade: Arcade,
    ctx: Context,
    /// The labelled widgets of the last frame, once a script has asked for them.
    widgets: Option<Vec<Value>>,
}

#[wasm_bindgen]
pub struct Carom {
    state: Rc<RefCell<State>>,
    runner: eframe::WebRunner,
    sound: RefCell<Option<cpal::Stream>>,
}

#[wasm_bindgen]
impl Carom {
    #[wasm_bindgen(constructor)]
    pub fn new(page: Page, files: Files) -> Self {
        let runner = eframe::WebRunner::new();
        let mut arcade = Arcade::new(Platform::new(page), Store::new(Database::new(files)));
        arcade.shell.controls.gamepads.connect();
        if arcade.shell.platform.page.is_pointer_a_finger() {
            arcade.shell.controls.device = Device::Touch;
        }
        Self {
            state: Rc::new(RefCell::new(State { arcade, ctx: Context::default(), widgets: None })),
            runner,
            sound: RefCell::default(),
        }
    }

    /// Starts drawing on `canvas`. After a lost GL context, the game goes on with a new one.
    pub async fn attach(&self, canvas: HtmlCanvasElement) -> Result<(), JsValue> {
        let state = self.state.clone();
        let create = |creation: &eframe::CreationContext| {
            state.borrow_mut().ctx = creation.egui_ctx.clone();
            state.borrow_mut().arcade.attach(&creation.egui_ctx);
            Ok(Box::new(Attached(state)) as Box<dyn eframe::App>)
        };
        let options = eframe::WebOptions { depth_buffer: 24, ..Default::default() };
        self.runner.start(canvas, options, Box::new(create)).await
    }

    /// Opens the cart of an exported page.
    #[wasm_bindgen(js_name = playCart)]
    pub fn play_cart(&self, zip: Vec<u8>, page_path: &str) {
        CartPlay::exported(Cartridge::exported(zip, page_path), &mut self.state.borrow_mut().arcade.shell);
    }

    /// A hidden page's timers run once a second, which is too seldom to pass on a cart's frames.
    pub fn think(&self) {
        let State { arcade, ctx, .. } = &mut *self.state.borrow_mut();
        arcade.think(ctx);
    }

    /// Starts or resumes the sound. Browsers allow that only from within a gesture.
    #[wasm_bindgen(js_name = wakeSound)]
    pub fn wake_sound(&self) {
        let mut sound = self.sound.borrow_mut();
        match &*sound {
            // If the browser still refuses, the next gesture tries again.
            Some(stream) => cpal::traits::StreamTrait::play(stream).unwrap_or_default(),
            None => *sound = audio::open_device(&self.state.borrow().arcade.shell.audio),
        }
    }

    /// The route, the top screen's status, and each widget's label and centre, as JSON.
    pub fn inspect(&self) -> String {
        let State { arcade, widgets, .. } = &mut *self.state.borrow_mut();
        json!({ "route": arcade.route(), "status": arcade.status(), "widgets": widgets.get_or_insert_default() }).to_string()
    }

    /// The hash at the end of a [`Scenario`], given as JSON.
    pub fn hash(&self, scenario: &str) -> Result<String, String> {
        Ok(parse(scenario)?.hash().map_err(|error| error.to_string())?.to_string())
    }

    /// See [`Scenario::frame_time`].
    #[wasm_bindgen(js_name = frameMilliseconds)]
    pub fn frame_milliseconds(&self, scenario: &str, frames: usize) -> Result<f64, String> {
        Ok(parse(scenario)?.frame_time(frames).map_err(|error| error.to_string())?.as_secs_f64() * 1000.0)
    }
}

fn parse(scenario: &str) -> Result<Scenario, String> {
    serde_json::from_slice(scenario.as_bytes()).map_err(|error| error.to_string())
}

/// The arcade on one canvas.
struct Attached(Rc<RefCell<State>>);

impl eframe::App for Attached {
    fn raw_input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        let State { arcade, widgets, .. } = &mut *self.0.borrow_mut();
        if let [top, right, bottom, left] = arcade.shell.platform.page.safe_area()[..] {
            input.safe_area_insets =
                Some(SafeAreaInsets(MarginF32 { left, right, top, bottom } / ctx.zoom_factor()));
        }
        arcade.shell.controls.pointers.mouse_is_finger = arcade.shell.platform.page.is_pointer_a_finger();
        if let [right, down] = arcade.shell.platform.page.take_mouse_motion()[..] {
            input.events.push(egui::Event::MouseMoved(egui::vec2(right, down)));
        }
        if widgets.is_some() {
            ctx.enable_accesskit();
        }
        arcade.raw_input_hook(ctx, input);
    }

    fn logic(&mut self, ctx: &Context, frame: &mut eframe::Frame) {
        self.0.borrow_mut().arcade.logic(ctx, frame);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.0.borrow_mut().arcade.ui(ui, frame);
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        let Some(tree) = &output.platform_output.accesskit_update else { return };
        let zoom = f64::from(ctx.zoom_factor());
        let widgets = tree.nodes.iter().filter_map(|(_, node)| {
            let (label, bounds) = (node.label().or(node.value())?, node.bounds()?);
            Some(json!({ "label": label, "x": (bounds.x0 + bounds.x1) / 2.0 * zoom, "y": (bounds.y0 + bounds.y1) / 2.0 * zoom }))
        });
        self.0.borrow_mut().widgets = Some(widgets.collect());
    }
}
