use carom_core::files;
use egui::{Context, CursorGrab, IconData, ViewportBuilder, ViewportCommand};

use super::dialogs::Answers;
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

/// The default is silent, as tests want it.
#[derive(Default)]
pub struct Platform {
    pub(super) answers: Answers,
    wants_sound: bool,
    sound: Option<cpal::Stream>,
    is_full_screen: bool,
}

impl Platform {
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
