use std::ops::Range;

use carom_core::replay::Replay;
use carom_core::{TICKS_PER_SECOND, Tick};
use color_quant::NeuQuant;
use egui::{Color32, ColorImage};

use super::{ExportError, Studio};
use crate::audio::Speaker;
use crate::session::playback_of;

/// A GIF's frames last whole hundredths of a second.
const FRAME_CENTISECONDS: u16 = 5;
/// The palette is learnt anew this often, to follow the colours of the game.
const FRAMES_PER_PALETTE: u32 = 40;
/// The palette's last entry stands for "as in the frame before".
const UNCHANGED: u8 = 255;
/// A pixel whose channels have all moved less than this since it was written is left alone.
const NOTICEABLE: u8 = 4;

/// The part of a replay to export.
pub struct Clip {
    pub ticks: Range<Tick>,
    pub speed: f32,
    pub size: [u16; 2],
}

/// Exports `clip` as a looping GIF. `on_progress` is told the tick of each frame.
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
    let mut palette = None;
    let mut written = vec![Color32::TRANSPARENT; usize::from(width) * usize::from(height)];
    for count in 0_u32.. {
        let picture = studio.shoot(&mut *playback, seconds_per_frame);
        palette.take_if(|_| count.is_multiple_of(FRAMES_PER_PALETTE));
        let palette = palette.get_or_insert_with(|| Palette::learn(&picture));
        let index = |(&pixel, written): (&Color32, &mut Color32)| {
            if pixel
                .to_array()
                .iter()
                .zip(written.to_array())
                .all(|(&now, then)| now.abs_diff(then) < NOTICEABLE)
            {
                return UNCHANGED;
            }
            *written = pixel;
            palette.index_of(pixel)
        };
        let indices: Vec<_> = picture.pixels().iter().zip(&mut written).map(index).collect();
        let mut frame = gif::Frame::from_palette_pixels(
            width,
            height,
            indices,
            palette.colors.color_map_rgb(),
            Some(UNCHANGED),
        );
        (frame.delay, frame.dispose) = (FRAME_CENTISECONDS, gif::DisposalMethod::Keep);
        encoder.write_frame(&frame)?;
        on_progress(playback.position());
        if playback.position() >= end {
            break;
        }
        playback.advance(seconds_per_frame, &mut Speaker::default())?;
    }
    Ok(encoder.into_inner()?)
}

struct Palette {
    colors: NeuQuant,
    /// The nearest entry for each colour seen so far, by its top six bits a channel.
    nearest: Vec<u8>,
}

impl Palette {
    fn learn(picture: &ColorImage) -> Self {
        let rgba: Vec<_> = picture.pixels().iter().flat_map(Color32::to_array).collect();
        Self { colors: NeuQuant::new(10, UNCHANGED.into(), &rgba), nearest: vec![UNCHANGED; 1 << 18] }
    }

    fn index_of(&mut self, color: Color32) -> u8 {
        let cell = [color.r(), color.g(), color.b()]
            .iter()
            .fold(0, |cell, &channel| cell << 6 | usize::from(channel >> 2));
        if self.nearest[cell] == UNCHANGED {
            self.nearest[cell] = self.colors.index_of(&color.to_array()) as u8;
        }
        self.nearest[cell]
    }
}
