use egui::{Align2, CursorIcon, Rect, Response, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::GameMenu;
use super::preview::Preview;
use super::replay_list::ReplayList;
use super::settings::SettingsPage;
use crate::cart::{OpenCart, SHELF};
use crate::draw::{Canvas, Text};
use crate::games::{AnyCabinet, CABINETS};
use crate::online::{GLOBE, OnlineMenu};
use crate::storage::SavedRun;
use crate::ui::theme::{CONTROL_HEIGHT, FAINT, GAP, GOLD, INK, MARGIN, PANEL, RAISED, TEXT, darker};
use crate::ui::{self, Button, Focusable, icons};
use crate::{Screen, Shell};

const HEADER_HEIGHT: f32 = 84.0;
const WIDEST_GRID: f32 = 1120.0;
const CARD_GAP: f32 = 16.0;
/// The border round a card's picture.
const CARD_BORDER: f32 = 7.0;

/// The title screen and game picker.
pub(crate) struct Home {
    previews: Vec<Preview>,
    /// The games that have an unfinished run.
    resumable: Vec<String>,
    /// The card that was opened last, which has the focus on the way back.
    latest: &'static str,
}

impl Default for Home {
    fn default() -> Self {
        let previews =
            CABINETS.iter().map(|&cabinet| Preview::new(cabinet, &cabinet.info().modes[0])).collect();
        Self { previews, resumable: Vec::new(), latest: CABINETS[0].info().title }
    }
}

impl Screen for Home {
    fn route(&self) -> String {
        String::new()
    }

    fn shown(&mut self, shell: &mut Shell) {
        self.resumable = SavedRun::games(&mut shell.store);
    }

    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui::backdrop(ui.ctx(), shell.elapsed);
        let width = (ui.available_width() - 2.0 * MARGIN).min(WIDEST_GRID);
        let left = ui.max_rect().center().x - width / 2.0;
        let (_, bar) = ui.allocate_space(vec2(width, HEADER_HEIGHT - GAP));
        title_bar(ui, shell, Rect::from_x_y_ranges(left..=left + width, bar.top() + GAP..=bar.bottom()));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let mut grid = Grid::new(left, width);
            for (index, &cabinet) in CABINETS.iter().enumerate() {
                let rect = grid.next_cell(ui);
                let response = self.game_card(ui, shell, index, rect);
                if self.is_picked(cabinet.info().title, response) {
                    shell.open(GameMenu::new(cabinet, None));
                }
            }
            grid.heading(ui, "Carts: small games in Lua, to play and to change");
            for cart in &SHELF {
                let card = Card { title: cart.title, blurb: cart.blurb, accent: cart.accent, badge: None };
                let rect = grid.next_cell(ui);
                let response = card.show(ui, rect, |picture, frame| cart.show_cover(ui, picture, frame));
                if self.is_picked(cart.title, response) {
                    cart.open(shell);
                }
            }
            let (_, row) = ui.allocate_space(vec2(width, CONTROL_HEIGHT + 2.0 * MARGIN));
            let place = Rect::from_center_size(
                pos2(left + width / 2.0, row.center().y - GAP),
                vec2(280.0, CONTROL_HEIGHT),
            );
            if Button::new("Open or make a cart").icon(icons::OPEN).show_at(ui, place).clicked() {
                shell.open(OpenCart);
            }
        });
    }
}

impl Home {
    fn is_picked(&mut self, title: &'static str, card: Response) -> bool {
        let is_picked = if title == self.latest { card.focus_by_default() } else { card }.clicked();
        if is_picked {
            self.latest = title;
        }
        is_picked
    }

    fn game_card(&mut self, ui: &Ui, shell: &Shell, index: usize, rect: Rect) -> Response {
        let cabinet: &dyn AnyCabinet = CABINETS[index];
        let info = cabinet.info();
        let badge = self.resumable.iter().any(|game| game == info.id).then_some("Resume");
        let card = Card { title: info.title, blurb: info.blurb, accent: cabinet.facade().accent, badge };
        card.show(ui, rect, |picture, frame| self.previews[index].show(ui, shell, picture, frame))
    }
}

fn title_bar(ui: &mut Ui, shell: &mut Shell, bar: Rect) {
    let canvas = Canvas::new(ui.painter().clone());
    let logo = Rect::from_center_size(pos2(bar.left() + 27.0, bar.center().y), Vec2::splat(54.0));
    canvas.picture(icons::LOGO, logo);
    let name = Text::new("Carom", if bar.width() < 480.0 { 32.0 } else { 44.0 })
        .color(TEXT)
        .align(Align2::LEFT_CENTER);
    canvas.text(logo.right_center() + vec2(GAP, -1.0), name);

    let is_wide = bar.width() >= 820.0;
    let mut right = bar.right();
    let mut button = |icon, label| {
        let (button, width) = if is_wide {
            (Button::new(label).icon(icon), 136.0)
        } else {
            (Button::square(icon, label), CONTROL_HEIGHT)
        };
        let rect =
            Rect::from_center_size(pos2(right - width / 2.0, bar.center().y), vec2(width, CONTROL_HEIGHT));
        right -= width + GAP;
        button.show_at(ui, rect).clicked()
    };
    // A full screen has no title bar to close it by.
    #[cfg(not(target_arch = "wasm32"))]
    if shell.preferences.full_screen && button(icons::POWER, "Quit") {
        canvas.painter.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
    }
    if button(icons::SETTINGS, "Settings") {
        shell.open(SettingsPage);
    }
    if button(icons::REPLAY, "Replays") {
        shell.open(ReplayList::all());
    }
    if button(GLOBE, "Online") {
        shell.open(OnlineMenu::new(None));
    }
}

/// Deals out equal cells, row after row.
struct Grid {
    left: f32,
    columns: usize,
    cell: Vec2,
    dealt: usize,
    row_top: f32,
}

impl Grid {
    fn new(left: f32, width: f32) -> Self {
        let columns = if width < 600.0 { 2 } else { 3 };
        let cell_width = (width + CARD_GAP) / columns as f32 - CARD_GAP;
        let picture_height = cell_width * if cell_width < 200.0 { 0.95 } else { 0.6 };
        Self {
            left,
            columns,
            cell: vec2(cell_width, picture_height + caption_height(cell_width)),
            dealt: 0,
            row_top: 0.0,
        }
    }

    /// The cells that follow start a new row.
    fn heading(&mut self, ui: &mut Ui, words: &str) {
        let (_, row) = ui.allocate_space(vec2(self.cell.x, 30.0));
        let width = self.columns as f32 * self.cell.x;
        let text = Text::new(words, 20.0).color(GOLD).align(Align2::LEFT_BOTTOM).max_width(width);
        Canvas::new(ui.painter().clone()).text(pos2(self.left + 6.0, row.bottom() + 4.0), text);
        self.dealt = 0;
    }

    fn next_cell(&mut self, ui: &mut Ui) -> Rect {
        let column = self.dealt % self.columns;
        if column == 0 {
            self.row_top = ui.allocate_space(self.cell + vec2(0.0, CARD_GAP - GAP)).1.top() + 6.0;
        }
        self.dealt += 1;
        Rect::from_min_size(
            pos2(self.left + column as f32 * (self.cell.x + CARD_GAP), self.row_top),
            self.cell,
        )
    }
}

fn caption_height(card_width: f32) -> f32 {
    if card_width < 280.0 { 46.0 } else { 68.0 }
}

/// A picture with a caption, to click.
struct Card<'a> {
    title: &'a str,
    blurb: &'a str,
    accent: egui::Color32,
    badge: Option<&'a str>,
}

impl Card<'_> {
    /// `paint` is given the picture's place, and the colour to frame it in.
    fn show(&self, ui: &Ui, rect: Rect, paint: impl FnOnce(Rect, egui::Color32)) -> Response {
        let response = ui
            .interact(rect, ui.scope_id().with(self.title), Sense::click())
            .on_hover_cursor(CursorIcon::PointingHand);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.title));
        let hover = ui.ctx().animate_bool_responsive(response.id, response.hovered());
        let fill = PANEL.lerp_to_gamma(RAISED, 0.25 + 0.6 * hover);
        let face = rect.with_max_y(rect.max.y - 5.0).translate(vec2(0.0, -3.0 * hover));
        let canvas = Canvas::new(ui.painter().clone());
        canvas.rect(rect.with_min_y(face.top() + GAP), 21.0, darker(self.accent, 0.25));
        canvas.rect(face, 21.0, fill);

        let caption =
            face.with_min_y(face.bottom() - caption_height(rect.width()) + 5.0).shrink2(vec2(MARGIN, 0.0));
        let picture = face.shrink(CARD_BORDER).with_max_y(caption.top());
        paint(picture, fill);
        let line = |text, size| Text::new(text, size).align(Align2::LEFT_CENTER).max_width(caption.width());
        if caption.height() > 50.0 {
            canvas.text(caption.left_top() + vec2(0.0, 21.0), line(self.title, 24.0).color(TEXT));
            canvas.text(caption.left_top() + vec2(0.0, 45.0), line(self.blurb, 14.5).color(FAINT));
        } else {
            canvas.text(caption.left_center(), line(self.title, 20.0).color(TEXT));
        }
        if let Some(badge) = self.badge {
            let pill = Rect::from_min_size(picture.right_top() + vec2(-84.0, 8.0), vec2(76.0, 26.0));
            canvas.rect(pill, 13.0, GOLD);
            canvas.text(pill.center(), Text::new(badge, 15.0).color(INK));
        }
        response.show_focus(ui, 21.0);
        response
    }
}
