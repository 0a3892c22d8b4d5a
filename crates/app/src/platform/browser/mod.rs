mod app;
mod database;
mod page;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use carom_core::cart::worker::{MAX_CART_BYTES, MAX_CART_FILES};
use egui::Context;
use js_sys::{Array, Promise};
pub(crate) use page::CartWorker;
use page::{Page, PickedFile, message_of};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::{Opened, OpenedFile};
use crate::audio::Audio;
use crate::input::Controls;
use crate::ui::Toasts;

/// A phone has little memory to spare, and no replay that it could play is larger.
const MAX_FILE_BYTES: u32 = 128 << 20;

/// As on the desktop, but later: the browser decodes it, so that the page needs no decoders.
pub fn decode_picture(file: &[u8], side: u32, deliver: impl FnOnce(egui::ColorImage) + 'static) {
    let decoding = JsFuture::from(page::decode_picture(file.to_vec(), side));
    spawn_local(async move {
        if let Ok(pixels) = decoding.await.map(JsCast::unchecked_into::<page::Pixels>) {
            let size = [pixels.width() as usize, pixels.height() as usize];
            deliver(egui::ColorImage::from_rgba_unmultiplied(size, &pixels.data()));
        }
    });
}

pub struct Platform {
    page: Page,
    answers: Rc<RefCell<VecDeque<Opened>>>,
    /// As last asked for, and as last seen.
    full_screen: (Option<bool>, bool),
}

impl Platform {
    fn new(page: Page) -> Self {
        Self { page, answers: Rc::default(), full_screen: (None, false) }
    }

    /// Asks for files, which then arrive as if they had been dropped. It takes any, since phones
    /// grey out every file when they are given an extension that they do not know.
    pub fn pick_files(&self, ctx: &Context, _noun: &str, _extensions: &[&str]) {
        self.answer_later(ctx, self.page.pick_files(MAX_FILE_BYTES));
    }

    /// Asks for a folder. Its files then arrive, with their paths for names.
    pub fn pick_folder(&self, ctx: &Context) {
        self.answer_later(ctx, self.page.pick_folder(MAX_CART_FILES, MAX_CART_BYTES));
    }

    /// `listener` is given the bytes of each report, or the words of a failure.
    pub(crate) fn start_cart(&self, listener: &JsValue) -> Result<CartWorker, String> {
        self.page.start_cart(listener).map_err(message_of)
    }

    /// Downloads `bytes`.
    pub fn save_file(&self, _: &Context, name: &str, bytes: Vec<u8>) {
        self.page.download(name, bytes);
    }

    fn answer_later(&self, ctx: &Context, files: Promise) {
        let (ctx, answers) = (ctx.clone(), self.answers.clone());
        spawn_local(async move {
            let files = JsFuture::from(files).await.map_err(message_of).map(|files| {
                let files = Array::from(&files).into_iter().map(JsCast::unchecked_into::<PickedFile>);
                files
                    .map(|file| OpenedFile { name: file.name(), bytes: file.bytes().into(), path: None })
                    .collect()
            });
            answers.borrow_mut().push_back(files);
            ctx.request_repaint();
        });
    }

    pub(crate) fn opened_files(&self, ctx: &Context, _: &mut Toasts) -> Opened {
        let dropped: Array =
            ctx.input(|input| input.raw.dropped_files.iter().filter_map(|file| file.web_file()).collect());
        if dropped.length() > 0 {
            self.answer_later(ctx, self.page.read_files(&dropped, MAX_FILE_BYTES));
        }
        self.answers.borrow_mut().pop_front().unwrap_or(Ok(Vec::new()))
    }

    pub(crate) fn requested_route(&self) -> Option<String> {
        self.page.take_route()
    }

    /// A page starts in its window whatever was stored, and the browser may end full screen itself.
    pub(crate) fn follow_full_screen(&mut self, _: &Context, wanted: &mut bool) {
        let is_full_screen = self.page.is_full_screen();
        match self.full_screen {
            (Some(asked), _) if asked != *wanted => self.page.set_full_screen(*wanted),
            (Some(_), seen) if seen == is_full_screen => {}
            _ => *wanted = is_full_screen,
        }
        self.full_screen = (Some(*wanted), is_full_screen);
    }

    pub(crate) fn follow_mouse_lock(&self, _: &Context, controls: &mut Controls) {
        let lock = &mut controls.mouse_lock;
        let wanted = lock.take_request();
        let is_locked = self.page.lock_mouse(wanted);
        lock.was_taken_back = wanted && lock.is_locked && !is_locked;
        lock.is_locked = is_locked;
    }

    pub(crate) fn end_frame(&mut self, _: &Context, route: &str, _: &Audio) {
        self.page.show_route(route);
    }
}
