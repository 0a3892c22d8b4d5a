use egui::Color32;
use quantette::PaletteSize;
use quantette::color_map::IndexedColorMap;
use quantette::deps::palette::Srgb;
use quantette::wu::{BinnerU8x3, WuU8x3, WuU8x3ColorMap};

/// The entry after the last colour stands for "as in the frame before".
pub(super) const UNCHANGED: u8 = 255;
/// The levels of a channel that are told apart. With fewer, a sky has bands.
const LEVELS: usize = 64;

/// The colours of a few frames of a GIF, in which the pixels that have not changed are transparent.
pub(super) struct Palette(WuU8x3ColorMap<Srgb<u8>, LEVELS, LEVELS, LEVELS>);

impl Palette {
    pub(super) fn learn<'a>(pixels: impl Iterator<Item = &'a Color32>) -> Self {
        // There must be one colour, even if nothing has changed.
        let colors: Vec<_> = pixels.chain([&Color32::BLACK]).filter_map(|&pixel| changed(pixel)).collect();
        let histogram =
            WuU8x3::run_slice(&colors, BinnerU8x3::new()).expect("there is a colour, and under 2³²");
        Self(histogram.color_map(PaletteSize::from_u8_clamped(UNCHANGED)))
    }

    /// Red, green and blue for each of 256 entries.
    pub(super) fn rgb(&self) -> Vec<u8> {
        self.0
            .palette()
            .iter()
            .flat_map(|&color| <[u8; 3]>::from(color))
            .chain(std::iter::repeat(0))
            .take(3 * 256)
            .collect()
    }

    pub(super) fn index_of(&self, pixel: Color32) -> u8 {
        changed(pixel).map_or(UNCHANGED, |color| self.0.palette_index(&color))
    }
}

fn changed(pixel: Color32) -> Option<Srgb<u8>> {
    (pixel != Color32::TRANSPARENT).then(|| Srgb::new(pixel.r(), pixel.g(), pixel.b()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_bright_thing_keeps_its_colour_under_a_wide_sky() {
        let sky =
            (0..200_000_u32).map(|at| Color32::from_rgb((at / 1000) as u8, 150 + (at % 100) as u8, 255));
        let cherry = Color32::from_rgb(220, 20, 40);
        let pixels: Vec<_> = sky.chain([cherry; 150]).collect();
        let palette = Palette::learn(pixels.iter());
        let entry = palette.rgb().as_chunks::<3>().0[usize::from(palette.index_of(cherry))];
        assert!((0..3).all(|channel| entry[channel].abs_diff(cherry[channel]) < 16), "{entry:?}");
    }

    #[test]
    fn frames_in_which_nothing_changes_have_a_palette() {
        let palette = Palette::learn([Color32::TRANSPARENT].iter());
        assert_eq!((palette.rgb().len(), palette.index_of(Color32::TRANSPARENT)), (3 * 256, UNCHANGED));
    }
}
