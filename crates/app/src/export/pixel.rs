use egui::Color32;

const CHANNELS: u64 = 0x00ff_00ff_00ff_00ff;
const HALVES: u64 = 0x0080_0080_0080_0080;
/// A share runs from 0 to this.
pub(super) const WHOLE: u32 = 256;

/// A premultiplied colour with sixteen bits for each channel, so that one multiplication scales all four.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Pixel(u64);

impl Pixel {
    pub(super) const WHITE: Self = Self(CHANNELS);

    #[inline]
    pub(super) fn new(color: Color32) -> Self {
        let packed = u64::from(u32::from_le_bytes(color.to_array()));
        Self((packed | packed << 24) & CHANNELS)
    }

    #[inline]
    pub(super) fn color(self) -> Color32 {
        let [red, green, blue, alpha] = ((self.0 | self.0 >> 24) as u32).to_le_bytes();
        Color32::from_rgba_premultiplied(red, green, blue, alpha)
    }

    #[inline]
    fn alpha(self) -> u32 {
        (self.0 >> 48) as u32
    }

    #[inline]
    pub(super) fn lerp(self, other: Self, share: u32) -> Self {
        Self((self.0 * u64::from(WHOLE - share) + other.0 * u64::from(share) + HALVES) >> 8 & CHANNELS)
    }

    #[inline]
    pub(super) fn tinted(self, tint: Self) -> Self {
        if self == Self::WHITE || tint == Self::WHITE {
            return Self(self.0 & tint.0);
        }
        let product = |shift: u32| ((self.0 >> shift & 0xff) * (tint.0 >> shift & 0xff)) << shift;
        Self::over_255(product(0) | product(16) | product(32) | product(48))
    }

    /// Lays this colour over an opaque one.
    #[inline]
    pub(super) fn blend_into(self, below: &mut Color32) {
        if self.alpha() == 255 {
            *below = self.color();
            return;
        }
        let sum = self.0 + Self::over_255(Self::new(*below).0 * u64::from(255 - self.alpha())).0;
        // Light that is added may go past white.
        let overflow = sum >> 8 & CHANNELS;
        *below = Self((sum | (overflow * 0xff)) & CHANNELS).color();
    }

    /// Divides each channel, and rounds.
    #[inline]
    fn over_255(products: u64) -> Self {
        let products = products + HALVES;
        Self((products + (products >> 8 & CHANNELS)) >> 8 & CHANNELS)
    }
}

#[cfg(test)]
mod tests {
    use carom_core::Rng;

    use super::*;

    #[test]
    fn tinting_and_blending_round_as_real_numbers_do() {
        let mut rng = Rng::new(1);
        for _ in 0..10_000 {
            let [texel, tint, below] = [(); 3].map(|()| [(); 4].map(|()| rng.below(256) as u8));
            let color = |[red, green, blue, alpha]: [u8; 4]| {
                Color32::from_rgba_premultiplied(red, green, blue, alpha)
            };
            let times = |a: u8, b: u8| (f32::from(a) * f32::from(b) / 255.0).round() as u8;
            let source: [u8; 4] = std::array::from_fn(|channel| times(texel[channel], tint[channel]));
            let expected =
                |channel: usize| source[channel].saturating_add(times(below[channel], 255 - source[3]));

            let mut blended = color(below);
            Pixel::new(color(texel)).tinted(Pixel::new(color(tint))).blend_into(&mut blended);
            assert_eq!(blended.to_array(), std::array::from_fn(expected));
        }
    }
}
