use color_quant::NeuQuant;
use egui::Color32;

/// The entry after the last colour stands for "as in the frame before".
pub(super) const UNCHANGED: u8 = 255;
/// Colours that agree in this many bits a channel count as one.
const BITS: u32 = 6;
/// The palette is learnt from about this many samples.
const SAMPLES: usize = 15_000;

/// The colours of a few frames of a GIF.
pub(super) struct Palette {
    pub(super) rgb: Vec<u8>,
    /// By [`cell`].
    nearest: Vec<u8>,
}

impl Palette {
    /// Transparent pixels are those that have not changed.
    pub(super) fn learn<'a>(pixels: impl Iterator<Item = &'a Color32>) -> Self {
        let mut cells = vec![(0_u32, Color32::BLACK); 1 << (3 * BITS)];
        for &pixel in pixels.filter(|&&pixel| pixel != Color32::TRANSPARENT) {
            let (count, color) = &mut cells[cell(pixel)];
            (*count, *color) = (*count + 1, pixel);
        }
        cells.retain(|&(count, _)| count > 0);
        // By plain counts the sky would take every entry, and leave none for a cherry.
        let weighted =
            cells.iter().flat_map(|&(count, color)| std::iter::repeat_n(color, count.isqrt() as usize));
        let mut samples: Vec<_> = weighted.flat_map(|color| color.to_array()).collect();
        samples = samples.repeat((4 * SAMPLES).div_ceil(samples.len().max(1)));
        let stride = (samples.len() / (4 * SAMPLES)).clamp(1, 30);
        let colors = NeuQuant::new(stride as i32, UNCHANGED.into(), &samples);

        let mut nearest = vec![UNCHANGED; 1 << (3 * BITS)];
        for (_, color) in cells {
            nearest[cell(color)] = colors.index_of(&color.to_array()) as u8;
        }
        Self { rgb: colors.color_map_rgb(), nearest }
    }

    /// `pixel` is one of those that it was learnt from.
    pub(super) fn index_of(&self, pixel: Color32) -> u8 {
        if pixel == Color32::TRANSPARENT { UNCHANGED } else { self.nearest[cell(pixel)] }
    }
}

fn cell(color: Color32) -> usize {
    (0..3).fold(0, |cell, channel| cell << BITS | usize::from(color[channel] >> (8 - BITS)))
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
        let entry = palette.rgb.as_chunks::<3>().0[usize::from(palette.index_of(cherry))];
        assert!((0..3).all(|channel| entry[channel].abs_diff(cherry[channel]) < 16), "{entry:?}");
    }

    #[test]
    fn frames_in_which_nothing_changes_have_a_palette() {
        let palette = Palette::learn([Color32::TRANSPARENT].iter());
        assert_eq!((palette.rgb.len(), palette.index_of(Color32::TRANSPARENT)), (3 * 255, UNCHANGED));
    }
}
