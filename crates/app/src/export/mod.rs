//! Pictures of replays, made with no window and no GPU.

mod animation;
mod depth;
mod palette;
mod pixel;
mod raster;
mod texture;

use std::error::Error;
use std::io::Cursor;

pub use animation::{Clip, gif};
use carom_core::replay::Replay;
use egui::{Context, Pos2, RawInput, Rect, vec2};
use raster::Scene;
use texture::Textures;

use crate::session::{AnyPlayback, Surface, playback_of};
use crate::ui::theme;

pub type ExportError = Box<dyn Error + Send + Sync>;

/// The shorter side of a picture is laid out as at least this many points.
const LEAST_POINTS: f32 = 390.0;

/// The last frame of `replay`, as a PNG of `size` pixels.
///
/// # Errors
/// If the replay is damaged or of an unknown game.
pub fn png(replay: Replay, size: [u16; 2]) -> Result<Vec<u8>, ExportError> {
    let mut playback = playback_of(replay)?;
    playback.seek(playback.length())?;
    let picture = Studio::new(size).shoot(&mut *playback, 0.0).draw();
    let rgb: Vec<_> = picture.pixels().iter().flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b()]).collect();
    let mut png = Cursor::new(Vec::new());
    let (color, format) = (image::ColorType::Rgb8, image::ImageFormat::Png);
    image::write_buffer_with_format(&mut png, &rgb, size[0].into(), size[1].into(), color, format)?;
    Ok(png.into_inner())
}

/// Runs painters in an egui context of its own.
struct Studio {
    ctx: Context,
    size: [usize; 2],
    textures: Textures,
}

impl Studio {
    fn new(size: [u16; 2]) -> Self {
        let ctx = Context::default();
        theme::install(&ctx);
        crate::draw::space::do_without_opengl(&ctx);
        Self { ctx, size: size.map(usize::from), textures: Textures::default() }
    }

    fn shoot(&mut self, playback: &mut dyn AnyPlayback, elapsed: f32) -> Scene {
        let pixels = vec2(self.size[0] as f32, self.size[1] as f32);
        let pixels_per_point = (pixels.min_elem() / LEAST_POINTS).min(theme::zoom_for(pixels));
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, pixels / pixels_per_point)),
            max_texture_side: Some(4096),
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(pixels_per_point);
        let mut output = self.ctx.run_ui(input, |ui| {
            playback.paint(&Surface::window(ui.ctx()), elapsed);
            crate::draw::forget_unused_art(ui.ctx());
        });
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.into_iter().for_each(|delta| self.textures.update(id, delta));
        }
        let primitives = self.ctx.tessellate(output.shapes, pixels_per_point);
        let scene = Scene { primitives, textures: self.textures.clone(), size: self.size, pixels_per_point };
        for id in output.textures_delta.free.drain() {
            self.textures.0.remove(&id);
        }
        scene
    }
}
