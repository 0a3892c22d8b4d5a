use carom_core::Mode;
use carom_core::replay::EXTENSION;
use egui::{Align2, Rect, Ui, Vec2, pos2, vec2};

use super::{ReplayViewer, titles};
use crate::draw::{Canvas, Text, clock_time, grouped};
use crate::games::{AnyCabinet, find_cabinet};
use crate::storage::{self, Entry, Library, RECENT_KEPT};
use crate::ui::theme::{CORAL, EDGE, FAINT, GAP, GOLD, INK, PANEL, RAISED, TEXT};
use crate::ui::{self, Button, Focusable, icons};
use crate::{Screen, Shell};

const ROW_HEIGHT: f32 = 66.0;

/// The replay library, or one mode's best scores.
pub(super) struct ReplayList {
    best_of: Option<(&'static dyn AnyCabinet, &'static Mode)>,
    /// The entry that the player has asked to delete, and not yet confirmed.
    doomed: Option<Entry>,
}

impl ReplayList {
    pub(super) fn all() -> Self {
        Self { best_of: None, doomed: None }
    }

    pub(super) fn best(cabinet: &'static dyn AnyCabinet, mode: &'static Mode) -> Self {
        Self { best_of: Some((cabinet, mode)), doomed: None }
    }

    fn content(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let entries: Vec<Entry> = match self.best_of {
            Some((cabinet, mode)) => {
                shell.library.best(cabinet.info().id, mode.id).into_iter().cloned().collect()
            }
            None => shell.library.entries.clone(),
        };
        if entries.is_empty() {
            match self.best_of {
                Some(_) => ui::vacancy(ui, icons::TROPHY, "No scores yet. Your ten best will be here."),
                None => {
                    ui::vacancy(ui, icons::REPLAY, "No replays yet. Every game that you finish is kept here.")
                }
            }
        }
        for (place, entry) in entries.iter().enumerate() {
            ui.push_id(&entry.id, |ui| self.row(ui, shell, place, entry));
        }
        if self.best_of.is_none() {
            ui::note(
                ui,
                &format!(
                    "Best scores and starred games are kept for good. Of the rest, the latest {RECENT_KEPT} are kept."
                ),
            );
            let open = Button::new("Open a replay file").icon(icons::OPEN).width(ui.available_width());
            if open.show(ui).focus_by_default().clicked() {
                shell.platform.pick_files(ui.ctx(), "replay", &[EXTENSION]);
            }
        }
    }

    fn row(&mut self, ui: &mut Ui, shell: &mut Shell, place: usize, entry: &Entry) {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        let canvas = Canvas::new(ui.painter().clone());
        canvas.rect(rect, 18.0, PANEL);
        canvas.outline(rect, 18.0, 1.0, EDGE);
        let slot = |x: f32| Rect::from_center_size(pos2(x, rect.center().y), Vec2::splat(44.0));
        let cabinet = find_cabinet(&entry.game).ok();
        let scores = entry.scores.iter().map(|&score| grouped(score)).collect::<Vec<_>>().join(" : ");
        let (title, subject, indent) = if self.best_of.is_some() {
            ui::medal(&canvas, rect.left_center() + vec2(80.0, -1.0), 15.0, place as u32 + 1);
            (scores, entry.player.clone(), 104.0)
        } else {
            let (game, mode) = titles(&entry.game, &entry.mode);
            (format!("{game}   {scores}"), mode, 66.0)
        };
        let details = format!(
            "{subject} · {} · {}",
            clock_time(entry.ticks),
            age(storage::now().saturating_sub(entry.played_at))
        );
        let line = |text, size| {
            Text::new(text, size).align(Align2::LEFT_CENTER).max_width(rect.width() - indent - 118.0)
        };
        canvas.text(rect.left_top() + vec2(indent, 22.0), line(title, 20.0).color(TEXT));
        canvas.text(rect.left_top() + vec2(indent, 45.0), line(details, 14.0).color(FAINT));

        let watch = Button::square(icons::PLAY, "Watch")
            .colors(cabinet.map_or(GOLD, |cabinet| cabinet.facade().accent), INK);
        if watch.show_at(ui, slot(rect.left() + 33.0)).focus_by_default().clicked()
            && let Some(replay) = Library::open(&mut shell.store, entry)
        {
            ReplayViewer::open(replay, shell);
        }
        let star = if entry.starred {
            Button::square(icons::STAR, "Unstar").colors(RAISED, GOLD)
        } else {
            Button::square(icons::STAR_OUTLINE, "Star")
        };
        if star.show_at(ui, slot(rect.right() - 77.0 - GAP)).clicked() {
            shell.library.toggle_star(&mut shell.store, &entry.id);
        }
        if Button::square(icons::TRASH, "Delete").show_at(ui, slot(rect.right() - 33.0)).clicked() {
            self.doomed = Some(entry.clone());
        }
    }

    fn confirm_deletion(&mut self, ui: &Ui, shell: &mut Shell) {
        let Some(entry) = &self.doomed else { return };
        let (delete, keep) = ui::dialog(ui.ctx(), "Delete this replay?", |ui| {
            ui.vertical_centered(|ui| ui.label("Its score goes with it."));
            let keep = Button::new("Keep it").width(ui.available_width()).show(ui).focus_by_default();
            (
                Button::new("Delete for good")
                    .colors(CORAL, INK)
                    .width(ui.available_width())
                    .show(ui)
                    .clicked(),
                keep.clicked(),
            )
        });
        if delete {
            shell.library.remove(&mut shell.store, &entry.id);
        }
        if delete || keep || ui::back_pressed(ui.ctx()) {
            self.doomed = None;
        }
    }
}

impl Screen for ReplayList {
    fn route(&self) -> String {
        self.best_of
            .map_or_else(|| "replays".to_owned(), |(cabinet, _)| format!("{}/scores", cabinet.info().id))
    }

    fn shown(&mut self, shell: &mut Shell) {
        shell.library.refresh(&mut shell.store);
    }

    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let title =
            self.best_of.map_or_else(|| "Replays".to_owned(), |(_, mode)| format!("Best in {}", mode.title));
        if ui::page(ui, &title, |ui| self.content(ui, shell)) {
            shell.go_back();
        }
        self.confirm_deletion(ui, shell);
    }
}

fn age(seconds: u64) -> String {
    match seconds / 60 {
        0 => "just now".to_owned(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
