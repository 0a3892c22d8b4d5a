use std::f32::consts::TAU;

use carom_core::{Score, TICKS_PER_SECOND, Tick};
use egui::emath::TSTransform;
use egui::epaint::TextShape;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Vec2};

/// Larger glyphs would crowd the font atlas, so they are drawn at this size and magnified.
const MAX_FONT_PIXELS: f32 = 320.0;
const OUTLINE_COPIES: u32 = 12;

/// A line of text in the display font.
pub(crate) struct Text {
    string: String,
    size: f32,
    color: Color32,
    align: Align2,
    outline: Option<(f32, Color32)>,
    scale: f32,
    opacity: f32,
    max_width: f32,
}

impl Text {
    /// White, and centred on its anchor.
    pub(crate) fn new(string: impl ToString, size: f32) -> Self {
        Self {
            string: string.to_string(),
            size,
            color: Color32::WHITE,
            align: Align2::CENTER_CENTER,
            outline: None,
            scale: 1.0,
            opacity: 1.0,
            max_width: f32::INFINITY,
        }
    }

    pub(crate) fn color(self, color: Color32) -> Self {
        Self { color, ..self }
    }

    pub(crate) fn align(self, align: Align2) -> Self {
        Self { align, ..self }
    }

    pub(crate) fn outline(self, width: f32, color: Color32) -> Self {
        Self { outline: Some((width, color)), ..self }
    }

    /// Animate this and not the size, which would draw the glyphs anew.
    pub(crate) fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    pub(crate) fn faded(self, opacity: f32) -> Self {
        Self { opacity: opacity.clamp(0.0, 1.0), ..self }
    }

    /// Shrinks the text if it would be wider.
    pub(crate) fn max_width(self, max_width: f32) -> Self {
        Self { max_width, ..self }
    }

    pub(super) fn paint(self, painter: &Painter, anchor: Pos2, points_per_unit: f32) -> Rect {
        let wanted = self.size * points_per_unit;
        let font_size =
            ((wanted * 2.0).round() / 2.0).clamp(1.0, MAX_FONT_PIXELS / painter.pixels_per_point());
        let galley =
            painter.layout_no_wrap(self.string, FontId::proportional(font_size), Color32::PLACEHOLDER);
        let magnified = if wanted > font_size + 0.5 { wanted / font_size } else { 1.0 };
        let scale = self.scale * magnified.min(self.max_width * points_per_unit / galley.size().x);
        let rect = self.align.anchor_size(anchor, galley.size() * scale);
        let mut text = Shape::Text(TextShape::new(Pos2::ZERO, galley, self.color));
        if scale != 1.0 {
            text.transform(TSTransform::from_scaling(scale));
        }
        let Shape::Text(text) = text else { unreachable!("a transform keeps the kind of a shape") };
        let stamp = |pos, fallback_color, opacity_factor| {
            painter.add(TextShape { pos, fallback_color, opacity_factor, ..text.clone() });
        };
        if let Some((width, color)) = self.outline {
            for copy in 0..OUTLINE_COPIES {
                let offset =
                    Vec2::angled(TAU * copy as f32 / OUTLINE_COPIES as f32) * width * points_per_unit;
                // The copies overlap, so they must fade sooner than the text to seem to fade with it.
                stamp(rect.min + offset * self.scale, color, self.opacity.powi(3));
            }
        }
        stamp(rect.min, self.color, self.opacity);
        rect
    }
}

/// A score with its thousands marked: `12,345`.
pub(crate) fn grouped(score: Score) -> String {
    let digits = score.unsigned_abs().to_string();
    let mut text = String::from(if score < 0 { "-" } else { "" });
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A duration as `m:ss`, rounded up so that a countdown shows zero only at its end.
pub(crate) fn clock_time(ticks: Tick) -> String {
    let seconds = ticks.div_ceil(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A place among twenty at most: `3rd`.
pub(crate) fn ordinal(place: u8) -> String {
    format!("{place}{}", ["st", "nd", "rd"].get(usize::from(place).wrapping_sub(1)).unwrap_or(&"th"))
}
