//! Carom's own carts as the picker lists them, and the way in for anyone else's.

use std::sync::LazyLock;

use carom_core::cart::Screen as Pixels;
use carom_core::cart::worker::Source;
use egui::{Color32, Rect, Ui, Vec2};

use super::painter::paint_pixels;
use super::{CartPlay, Cartridge};
use crate::draw::{Canvas, rgb};
use crate::ui::theme::{NIGHT, darker};
use crate::ui::{self, Button, Focusable, icons};
use crate::{Screen, Shell};

pub(crate) struct Shipped {
    pub(super) id: &'static str,
    pub(crate) title: &'static str,
    pub(crate) blurb: &'static str,
    pub(crate) accent: Color32,
    /// The cart's title screen, so that the picker need not load the runtime.
    cover: LazyLock<Pixels>,
}

macro_rules! shipped {
    ($id:literal, $title:literal, $blurb:literal, $accent:literal) => {
        Shipped {
            id: $id,
            title: $title,
            blurb: $blurb,
            accent: rgb($accent),
            cover: LazyLock::new(|| {
                serde_json::from_str(include_str!(concat!("covers/", $id, ".json")))
                    .expect("a cover is a screen")
            }),
        }
    };
}

pub(crate) static SHELF: [Shipped; 3] = [
    shipped!("puffin", "Puffin Post", "Run, flap and deliver across sixteen islands.", 0x29adff),
    shipped!("wick", "Wick", "A small candle relights a dark crypt.", 0xffa300),
    shipped!("bonk", "Bonk Party", "Twelve quick games for up to four friends.", 0xff77a8),
];

impl Shipped {
    pub(super) fn cartridge(&self) -> Cartridge {
        Cartridge::new(Source::Shipped(self.id.to_owned())).expect("only a path can be wrong")
    }

    pub(crate) fn open(&self, shell: &mut Shell) {
        CartPlay::open(self.cartridge(), None, shell);
    }

    /// Paints into `rect`, with a rounded border of `frame` just outside it.
    pub(crate) fn show_cover(&self, ui: &Ui, rect: Rect, frame: Color32) {
        let canvas = Canvas::new(ui.painter().with_clip_rect(rect));
        let square = |side: f32| Rect::from_center_size(rect.center(), Vec2::splat(side));
        // A wide card is filled out with a dim, enlarged copy.
        paint_pixels(&canvas, &self.cover, square(2.5 * rect.width()));
        canvas.rect(rect, 0.0, darker(self.accent, 0.8).gamma_multiply(0.88));
        let is_nearly_square = rect.width() < 1.15 * rect.height();
        let cover = square(if is_nearly_square { rect.width() } else { rect.height() });
        canvas.rect(cover.expand(3.0), 0.0, NIGHT);
        paint_pixels(&canvas, &self.cover, cover);
        ui::round_off(ui, rect, 14.0, frame);
    }
}

/// Opens what follows `cart/` in the browser's address.
pub(crate) fn open_route(route: &str, shell: &mut Shell) {
    match SHELF.iter().find(|cart| route.split('/').next() == Some(cart.id)) {
        Some(cart) => cart.open(shell),
        None => shell.open(OpenCart),
    }
}

pub(crate) struct OpenCart;

impl Screen for OpenCart {
    fn route(&self) -> String {
        "cart".to_owned()
    }

    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let content = |ui: &mut Ui| {
            ui::card(ui, |ui| {
                ui::heading(ui, "Play someone's cart");
                ui::note(
                    ui,
                    "A cart is a small Lua game, in a folder or a zip. BIT8 projects are carts too. It runs in a sandbox, with no way to your files or the network.",
                );
            });
            let wide =
                |ui: &mut Ui, button: Button| button.icon(icons::OPEN).width(ui.available_width()).show(ui);
            if wide(ui, Button::new("Open a zip").primary()).focus_by_default().clicked() {
                shell.platform.pick_files(ui.ctx(), "cart", &["zip"]);
            }
            if wide(ui, Button::new("Open a folder")).clicked() {
                shell.platform.pick_folder(ui.ctx());
            }
            ui::card(ui, |ui| {
                ui::heading(ui, "Make your own");
                ui::note(ui, "With the desktop app, in a terminal:");
                ui.label("carom new my-game\ncarom run my-game");
                ui::note(ui, "Change a file and save it, and the game reloads.");
            });
        };
        if ui::page(ui, "Carts", content) {
            shell.go_back();
        }
    }
}
