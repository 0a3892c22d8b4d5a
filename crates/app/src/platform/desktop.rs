use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};

use carom_core::files;
use carom_core::replay::MAX_FILE_BYTES;
use egui::{Context, CursorGrab, IconData, ViewportBuilder, ViewportCommand};

use super::{Opened, OpenedFile};
use crate::audio::{self, Audio};
use crate::input::Controls;
use crate::storage::{Disk, Store};
use crate::{Arcade, Shell, ui};

const ICON_SIDE: usize = 128;
/// A small file can unpack to gigabytes, and a maze brings its posters to everyone in a room.
const MAX_PICTURE_SIDE: u32 = 8192;

/// Calls `deliver` with a JPEG, PNG or GIF, shrunk to at most `side` pixels each way, unless it is
/// damaged or too large to decode.
pub fn decode_picture(file: &[u8], side: u32, deliver: impl FnOnce(egui::ColorImage) + 'static) {
    let Ok(mut reader) = image::ImageReader::new(std::io::Cursor::new(file)).with_guessed_format() else {
        return;
    };
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_PICTURE_SIDE), Some(MAX_PICTURE_SIDE));
    reader.limits(limits);
    let Ok(full) = reader.decode().map(image::DynamicImage::into_rgba8) else { return };
    let shrink = full.width().max(full.height()).div_ceil(side).max(1);
    let [width, height] = [full.width(), full.height()].map(|side| (side / shrink).max(1));
    let picture = image::imageops::thumbnail(&full, width, height);
    deliver(egui::ColorImage::from_rgba_unmultiplied([width as usize, height as usize], &picture));
}

/// Opens the window, lets `launch` open screens over the home screen, and runs until it closes.
///
/// # Errors
/// If there is no display, or it has no OpenGL.
pub fn run(launch: impl FnOnce(&mut Shell)) -> Result<(), String> {
    let logo = ui::icons::LOGO.image([ICON_SIDE; 2]);
    let rgba = logo.pixels().iter().flat_map(|pixel| pixel.to_srgba_unmultiplied()).collect();
    let viewport = ViewportBuilder::default()
        .with_app_id("carom")
        .with_icon(IconData { rgba, width: ICON_SIDE as u32, height: ICON_SIDE as u32 })
        .with_inner_size([1180.0, 760.0])
        .with_min_inner_size([350.0, 350.0]);
    let options = eframe::NativeOptions { viewport, depth_buffer: 24, centered: true, ..Default::default() };
    let create = |creation: &eframe::CreationContext| {
        let platform = Platform { wants_sound: true, ..Platform::default() };
        let mut arcade = Arcade::new(platform, Store::new(Disk::new(files::data_folder())));
        arcade.attach(&creation.egui_ctx);
        arcade.shell.controls.gamepads.connect();
        launch(&mut arcade.shell);
        Ok(Box::new(arcade) as Box<dyn eframe::App>)
    };
    eframe::run_native("Carom", options, Box::new(create)).map_err(|error| error.to_string())
}

pub struct Platform {
    /// File dialogs answer from their own threads.
    answers: (Sender<Opened>, Receiver<Opened>),
    wants_sound: bool,
    sound: Option<cpal::Stream>,
    is_full_screen: bool,
}

impl Default for Platform {
    /// Silent, as tests want it.
    fn default() -> Self {
        Self { answers: channel(), wants_sound: false, sound: None, is_full_screen: false }
    }
}

impl Platform {
    /// Asks for files, which then arrive as if they had been dropped.
    pub fn pick_files(&self, ctx: &Context, noun: &str, extensions: &[&str]) {
        let mut dialog = rfd::AsyncFileDialog::new().set_title(format!("Open a {noun}"));
        if !extensions.is_empty() {
            dialog = dialog.add_filter(noun, extensions).add_filter("all files", &["*"]);
        }
        let picked = dialog.pick_file();
        self.answer_later(ctx, async move { picked.await.iter().map(|file| open(file.path())).collect() });
    }

    /// Asks for a folder, which then arrives as if it had been dropped.
    pub fn pick_folder(&self, ctx: &Context) {
        let picked = rfd::AsyncFileDialog::new().pick_folder();
        self.answer_later(
            ctx,
            async move { picked.await.iter().map(|folder| open(folder.path())).collect() },
        );
    }

    /// Asks where to save `bytes`.
    pub fn save_file(&self, ctx: &Context, name: &str, bytes: Vec<u8>) {
        let picked = rfd::AsyncFileDialog::new().set_file_name(name).save_file();
        self.answer_later(ctx, async move {
            if let Some(file) = picked.await {
                Disk::write_atomically(file.path(), &bytes).map_err(|error| fault(file.path(), &error))?;
            }
            Ok(Vec::new())
        });
    }

    fn answer_later(&self, ctx: &Context, answer: impl Future<Output = Opened> + Send + 'static) {
        let (ctx, answers) = (ctx.clone(), self.answers.0.clone());
        std::thread::spawn(move || {
            if answers.send(pollster::block_on(answer)).is_ok() {
                ctx.request_repaint();
            }
        });
    }

    pub(crate) fn opened_files(&self, ctx: &Context) -> Opened {
        let dropped =
            || ctx.input(|input| input.raw.dropped_files.iter().map(|file| open(file.path())).collect());
        self.answers.1.try_recv().unwrap_or_else(|_| dropped())
    }

    /// A window has no address bar.
    pub(crate) fn requested_route(&self) -> Option<String> {
        None
    }

    pub(crate) fn follow_full_screen(&mut self, ctx: &Context, wanted: &mut bool) {
        if std::mem::replace(&mut self.is_full_screen, *wanted) != *wanted {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(*wanted));
        }
    }

    pub(crate) fn follow_mouse_lock(&self, ctx: &Context, controls: &mut Controls) {
        let wanted = controls.mouse_lock.take_request() && !controls.is_unfocused();
        let lock = &mut controls.mouse_lock;
        // A grab fails unheard while the window is still opening, so each click grabs again.
        if std::mem::replace(&mut lock.is_locked, wanted) != wanted || lock.was_clicked {
            // X11 can only confine the pointer, and macOS can only pin it.
            let grab = if cfg!(target_os = "macos") { CursorGrab::Locked } else { CursorGrab::Confined };
            ctx.send_viewport_cmd(egui::ViewportCommand::CursorGrab(if wanted {
                grab
            } else {
                CursorGrab::None
            }));
        }
        if wanted {
            ctx.set_cursor_icon(egui::CursorIcon::None);
        }
    }

    pub(crate) fn end_frame(&mut self, ctx: &Context, _route: &str, audio: &Audio) {
        // Opening the sound card can take a while, so the first picture does not wait for it.
        if ctx.cumulative_frame_nr() >= 2 && std::mem::take(&mut self.wants_sound) {
            self.sound = audio::open_device(audio);
        }
    }
}

fn open(path: &Path) -> Result<OpenedFile, String> {
    let bytes = if path.is_dir() {
        Vec::new()
    } else {
        files::read(path, MAX_FILE_BYTES).map_err(|error| fault(path, &error))?
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(OpenedFile { name, bytes: bytes.into(), path: Some(path.to_owned()) })
}

fn fault(path: &Path, error: &std::io::Error) -> String {
    format!("{}: {error}", path.display())
}
