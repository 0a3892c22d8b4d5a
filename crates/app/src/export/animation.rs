use std::ops::Range;

use carom_core::replay::Replay;
use carom_core::{TICKS_PER_SECOND, Tick};
use egui::{Color32, ColorImage};
use rayon::prelude::*;

use super::palette::{Palette, UNCHANGED};
use super::raster::Scene;
use super::{ExportError, Studio};
use crate::audio::Speaker;
use crate::session::playback_of;

/// A GIF's frames last whole hundredths of a second.
const FRAME_CENTISECONDS: u16 = 5;
/// A pixel whose channels have all moved less than this since it was written is left alone.
const NOTICEABLE: u8 = 4;
/// This many frames are drawn together, on every core, and share a palette...
const FRAMES_AT_ONCE: usize = 16;
/// ...unless they would have more pixels than this.
const PIXELS_AT_ONCE: usize = 32 << 20;

/// The part of a replay to export.
pub struct Clip {
    pub ticks: Range<Tick>,
    pub speed: f32,
    pub size: [u16; 2],
}

/// Exports `clip` as a looping GIF. `on_progress` is told the tick that it has reached.
///
/// # Errors
/// If the replay is damaged or of an unknown game.
pub fn gif(replay: Replay, clip: &Clip, mut on_progress: impl FnMut(Tick)) -> Result<Vec<u8>, ExportError> {
    if replay.header.setup.game == carom_core::cart::GAME_ID {
        return crate::cart::gif(replay, clip, on_progress);
    }
    let mut playback = playback_of(replay)?;
    playback.seek(clip.ticks.start)?;
    let end = clip.ticks.end.min(playback.length());
    let seconds_per_frame =
        (f32::from(FRAME_CENTISECONDS) / 100.0 * clip.speed).max(0.1 / TICKS_PER_SECOND as f32);
    let [width, height] = clip.size;
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut studio = Studio::new(clip.size);
    let mut shown = ColorImage::filled(clip.size.map(usize::from), Color32::TRANSPARENT);
    let (mut scenes, at_once) =
        (Vec::new(), (PIXELS_AT_ONCE / shown.pixels().len()).clamp(1, FRAMES_AT_ONCE));
    loop {
        scenes.push(studio.shoot(&mut *playback, seconds_per_frame));
        let is_last = playback.position() >= end;
        if is_last || scenes.len() == at_once {
            for frame in frames(&std::mem::take(&mut scenes), &mut shown, clip.size) {
                encoder.write_lzw_pre_encoded_frame(&frame)?;
            }
            on_progress(playback.position());
        }
        if is_last {
            return Ok(encoder.into_inner()?);
        }
        playback.advance(seconds_per_frame, &mut Speaker::default())?;
    }
}

/// Compressed frames that hold only what has changed. `shown` has each pixel as it was last written.
fn frames(scenes: &[Scene], shown: &mut ColorImage, [width, height]: [u16; 2]) -> Vec<gif::Frame<'static>> {
    let mut pictures: Vec<_> = scenes.par_iter().map(Scene::draw).collect();
    for picture in &mut pictures {
        for (pixel, shown) in picture.pixels_mut().iter_mut().zip(shown.pixels_mut()) {
            if pixel == shown || (0..4).all(|channel| pixel[channel].abs_diff(shown[channel]) < NOTICEABLE) {
                *pixel = Color32::TRANSPARENT;
            } else {
                *shown = *pixel;
            }
        }
    }
    let palette = Palette::learn(pictures.iter().flat_map(ColorImage::pixels));
    let compress = |picture: &ColorImage| {
        let indices: Vec<_> = picture.pixels().iter().map(|&pixel| palette.index_of(pixel)).collect();
        let mut frame =
            gif::Frame::from_palette_pixels(width, height, indices, palette.rgb(), Some(UNCHANGED));
        (frame.delay, frame.dispose) = (FRAME_CENTISECONDS, gif::DisposalMethod::Keep);
        frame.make_lzw_pre_encoded();
        frame
    };
    pictures.par_iter().map(compress).collect()
}
