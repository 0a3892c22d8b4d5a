use std::sync::Arc;

use egui::style::ScrollStyle;
use egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle, Theme, Vec2, vec2,
};

use crate::draw::rgb;

pub(crate) const NIGHT: Color32 = rgb(0x17123a);
pub(crate) const DUSK: Color32 = rgb(0x352580);
pub(crate) const PANEL: Color32 = rgb(0x2c2468);
pub(crate) const WELL: Color32 = rgb(0x1c1648);
pub(crate) const RAISED: Color32 = rgb(0x4c3fa6);
/// Round a panel, which would otherwise be lost where the sky behind has its colour.
pub(crate) const EDGE: Color32 = rgb(0x40358f);
pub(crate) const TEXT: Color32 = rgb(0xfff8ee);
pub(crate) const FAINT: Color32 = rgb(0xb9b0ea);
pub(crate) const GOLD: Color32 = rgb(0xffcb3d);
pub(crate) const MINT: Color32 = rgb(0x6ef0d2);
pub(crate) const CORAL: Color32 = rgb(0xff6584);
/// Text on gold and other light fills.
pub(crate) const INK: Color32 = rgb(0x38204a);

/// The height of anything that a thumb must hit.
pub(crate) const CONTROL_HEIGHT: f32 = 46.0;
pub(crate) const GAP: f32 = 10.0;
pub(crate) const MARGIN: f32 = 16.0;

pub(crate) fn font(size: f32) -> FontId {
    FontId::proportional(size)
}

pub(crate) fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::empty();
    let display = FontData::from_static(include_bytes!("../../assets/Fredoka-SemiBold.ttf"));
    fonts.font_data.insert("Fredoka".to_owned(), Arc::new(display));
    for family in [FontFamily::Proportional, FontFamily::Monospace] {
        fonts.families.insert(family, vec!["Fredoka".to_owned()]);
    }
    ctx.set_fonts(fonts);
    ctx.set_theme(Theme::Dark);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.all_styles_mut(|style| {
        style.text_styles.insert(TextStyle::Body, font(17.0));
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(GAP, GAP);
        style.spacing.scroll =
            ScrollStyle { dormant_handle_opacity: 0.4, floating_width: 4.0, ..ScrollStyle::floating() };
        style.visuals.widgets.noninteractive.fg_stroke.color = TEXT;
        style.visuals.weak_text_color = Some(FAINT.gamma_multiply(0.6));
        style.visuals.selection.bg_fill = RAISED;
        style.visuals.text_cursor.stroke = Stroke::new(2.0, GOLD);
    });
}

/// The interface grows with a large window, and shrinks a little for a tiny one.
pub(crate) fn zoom_for(window: Vec2) -> f32 {
    let roomy = if window.x > window.y { vec2(1100.0, 700.0) } else { vec2(560.0, 900.0) };
    // In eighths, so that resizing does not draw every glyph again on every frame.
    if window.y < 420.0 { 0.8 } else { ((window / roomy).min_elem() * 8.0 + 0.01).floor().max(8.0) / 8.0 }
}

pub(crate) fn darker(color: Color32, amount: f32) -> Color32 {
    color.lerp_to_gamma(NIGHT, amount)
}

pub(crate) fn lighter(color: Color32, amount: f32) -> Color32 {
    color.lerp_to_gamma(Color32::WHITE, amount)
}
