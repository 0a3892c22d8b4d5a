//! The panel beside the world, a page a topic.

mod pages;
mod thing;
mod widgets;

use carom_games::balls::View;
use egui::{Rect, ScrollArea, Ui, UiBuilder, vec2};
pub(super) use pages::TimeScale;
use widgets::{BUTTON_HEIGHT, Form};

use super::{BallsCabinet, toolbar};
use crate::Shell;
use crate::input::Device;
use crate::ui::Button;

const PADDING: f32 = 10.0;
const TAB_SPACING: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Page {
    #[default]
    Thing,
    World,
    Time,
    Show,
    Log,
}

const PAGES: [(Page, &str); 5] = [
    (Page::Thing, "Thing"),
    (Page::World, "World"),
    (Page::Time, "Time"),
    (Page::Show, "Show"),
    (Page::Log, "Log"),
];

#[derive(Default)]
pub(super) struct Panel {
    pub(super) is_open: bool,
    page: Page,
    wants_focus: bool,
    /// It was opened to be worked by keys, and closes again when they go back to the world.
    is_borrowed: bool,
    is_velocity_polar: bool,
    /// The direction of the thing's velocity, then of each effect.
    angles: Vec<f32>,
}

impl Panel {
    pub(super) fn toggle_focus(&mut self, ui: &Ui, has_focus: bool) {
        if has_focus {
            ui.memory_mut(|memory| memory.focused().into_iter().for_each(|id| memory.surrender_focus(id)));
            self.is_open &= !self.is_borrowed;
        } else {
            (self.is_borrowed, self.is_open, self.wants_focus) = (!self.is_open, true, true);
        }
    }

    fn angle(&mut self, index: usize) -> &mut f32 {
        self.angles.resize(self.angles.len().max(index + 1), 0.0);
        &mut self.angles[index]
    }

    fn show_tabs(&mut self, ui: &mut Ui, row: Rect) {
        let pitch = (row.width() + TAB_SPACING) / PAGES.len() as f32;
        for (index, (page, title)) in PAGES.into_iter().enumerate() {
            let rect = Rect::from_min_size(
                row.min + vec2(index as f32 * pitch, 0.0),
                vec2(pitch - TAB_SPACING, row.height()),
            );
            let response = Button::new(title).selected(page == self.page).show_at(ui, rect);
            if page == self.page && std::mem::take(&mut self.wants_focus) {
                response.request_focus();
            }
            if response.clicked() {
                self.page = page;
            }
        }
    }
}

impl BallsCabinet {
    pub(super) fn show_panel(&mut self, ui: &mut Ui, rect: Rect, view: &View, shell: &mut Shell) {
        if !self.panel.is_open {
            return;
        }
        toolbar::plate(ui, rect, "panel");
        let (tabs, body) = rect.shrink(PADDING).split_top_bottom_at_y(rect.top() + PADDING + BUTTON_HEIGHT);
        self.panel.show_tabs(ui, tabs);

        let mut ui = ui
            .new_child(UiBuilder::new().max_rect(body.with_min_y(body.top() + 6.0)).id_salt(self.panel.page));
        ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
        let can_type =
            matches!(shell.controls.device, Device::Mouse | Device::Touch) || ui.ctx().text_edit_focused();
        if self.panel.page == Page::Log {
            return self.log_page(&mut Form { ui: &mut ui, can_type }, shell);
        }
        ScrollArea::vertical().auto_shrink(false).content_margin(4).show(&mut ui, |ui| {
            let form = &mut Form { ui, can_type };
            match self.panel.page {
                Page::Thing => self.thing_page(form, view),
                Page::World => self.world_page(form, view, shell),
                Page::Time => self.time_page(form, view),
                Page::Show | Page::Log => self.show_page(form, view),
            }
        });
    }
}
