use carom_core::{Mode, Setup, SetupError, Skill};
use egui::{Rect, ScrollArea, Ui, UiBuilder, vec2};

use super::choices::Choices;
use super::controls::{self, ControlsPage};
use super::options::OptionsPage;
use super::preview::Preview;
use super::replay_list::ReplayList;
use super::{LevelFile, Plan, Play, is_named_as_replay};
use crate::draw::{clock_time, grouped};
use crate::games::AnyCabinet;
use crate::platform::OpenedFile;
use crate::session::Player;
use crate::storage::{Progress, SavedRun};
use crate::ui::theme::{GAP, MARGIN, RAISED};
use crate::ui::{self, Button, Focusable, icons};
use crate::{Screen, Shell, online};

const PANEL_WIDTH: f32 = 400.0;
/// The least room under the buttons that is worth filling with a hint.
const HINT_HEIGHT: f32 = 140.0;
const LARGEST_BODY: egui::Vec2 = vec2(1080.0, 500.0);

/// A game's own page: its modes, who plays, and the way in.
pub struct GameMenu {
    cabinet: &'static dyn AnyCabinet,
    choices: Choices,
    level: Option<LevelFile>,
    /// What Play would start. The game's own part of the menu may edit it.
    setup: Setup,
    saved_run: Option<SavedRun>,
    preview: Preview,
    /// As of the last frame, to give the picture what room is left.
    panel_height: f32,
}

impl GameMenu {
    pub fn new(cabinet: &'static dyn AnyCabinet, level: Option<LevelFile>) -> Self {
        let choices = Choices::default();
        let (setup, preview) = (choices.setup(cabinet), Preview::new(cabinet, choices.mode(cabinet)));
        Self { cabinet, choices, level, setup, saved_run: None, preview, panel_height: 0.0 }
    }

    /// Takes up the level among `files`, and shows its start.
    pub(super) fn open_level(&mut self, files: &[OpenedFile]) -> Result<(), SetupError> {
        LevelFile::open(self.cabinet, files, |file| {
            self.preview = Preview::of_level(self.cabinet, &file.level)?;
            self.level = Some(file);
            Ok(())
        })
    }

    fn mode(&self) -> &'static Mode {
        self.choices.mode(self.cabinet)
    }

    fn rebuild_setup(&mut self, shell: &mut Shell) {
        self.preview.follow(self.mode(), self.level.as_ref().map(|file| &file.level));
        self.setup = self.choices.setup(self.cabinet);
        self.setup.level = self.level.as_ref().map(|file| file.level.clone());
        self.setup.progress = Progress::of(&self.setup).load(&mut shell.store);
    }

    /// The places of the picture and of the panel.
    fn layout(&self, free: Rect) -> (Rect, Rect) {
        if free.width() <= free.height() {
            let room = free.height() - self.panel_height - GAP;
            return free
                .split_top_bottom_at_y(free.top() + room.clamp(0.4 * free.width(), 1.4 * free.width()));
        }
        let size = free.size().min(vec2(LARGEST_BODY.x, self.panel_height.max(LARGEST_BODY.y)));
        let body = Rect::from_center_size(free.center(), size);
        let (picture, panel) =
            body.split_left_right_at_x(body.right() - PANEL_WIDTH.min(0.58 * body.width()));
        (picture.with_max_y(picture.bottom() - GAP), panel)
    }

    fn panel(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let before = self.choices.clone();
        self.mode_picker(ui, shell);
        self.seat_picker(ui);
        if self.choices != before {
            self.choices.save(self.cabinet, &mut shell.store);
            self.rebuild_setup(shell);
        }
        self.play_buttons(ui, shell);
        online::menu_buttons(ui, self.cabinet, &self.setup, shell);
        self.cabinet.menu(ui, &mut self.setup);
        self.page_buttons(ui, shell);
        self.level_picker(ui, shell);
    }

    fn mode_picker(&mut self, ui: &mut Ui, shell: &Shell) {
        let (info, chosen) = (self.cabinet.info(), self.mode());
        let per_row = if info.modes.len() == 4 { 2 } else { 3 };
        for modes in info.modes.chunks(per_row).filter(|_| info.modes.len() > 1) {
            let buttons = modes.iter().map(|mode| Button::new(mode.title).selected(mode.id == chosen.id));
            if let Some(clicked) = ui::button_row(ui, buttons) {
                self.choices.mode = modes[clicked].id.to_owned();
            }
        }
        ui::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.label(chosen.blurb);
            if chosen.scored && !self.cabinet.is_standard(&self.setup) {
                ui::note(ui, "With changed options or your own level, scores are not ranked.");
            } else if let Some(best) = shell.library.best_score(info.id, chosen.id) {
                ui::note(ui, &format!("Your best: {}", grouped(best)));
            }
        });
    }

    fn seat_picker(&mut self, ui: &mut Ui) {
        let (mode, mut players) = (self.mode(), self.choices.players(self.cabinet));
        let (least, most) = (usize::from(*mode.seats.start()), usize::from(*mode.seats.end()));
        for seat in 1..most.min(players.len() + 1) {
            let mut options = Vec::from_iter((seat >= least).then_some((None, "Nobody".to_owned())));
            if seat < self.cabinet.facade().local_players.into() {
                options.push((Some(Player::Person), "A friend here".to_owned()));
            }
            options.extend(Skill::ALL.map(|skill| (Some(Player::Bot(skill)), Plan::bot_name(skill))));
            let mut chosen =
                options.iter().position(|(player, _)| player.as_ref() == players.get(seat)).unwrap_or(0);
            let (label, names) =
                (format!("Player {}", seat + 1), Vec::from_iter(options.iter().map(|(_, name)| name)));
            if ui::row(ui, &label, |ui| ui::stepper(ui, &label, &mut chosen, &names)).changed() {
                players.splice(seat..players.len().min(seat + 1), options[chosen].0);
                self.choices.others.insert(mode.id.to_owned(), players[1..].to_vec());
                return;
            }
        }
    }

    fn play_buttons(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let width = ui.available_width();
        let big = |label| Button::new(label).icon(icons::PLAY).primary().height(60.0).width(width);
        let resume_label =
            self.saved_run.as_ref().map(|run| format!("Resume at {}", clock_time(run.replay.summary.ticks)));
        let play = match &resume_label {
            Some(label) => {
                if big(label).show(ui).focus_by_default().clicked() {
                    Play::resume_latest(self.cabinet, shell);
                    self.saved_run = None;
                }
                Button::new("New game").icon(icons::RESTART).width(width).show(ui)
            }
            None => big("Play").show(ui).focus_by_default(),
        };
        if play.clicked() {
            let (setup, players) = (self.setup.clone(), self.choices.players(self.cabinet));
            Play::start(
                Plan { cabinet: self.cabinet, setup, players, level_file: self.level.clone() },
                shell,
            );
        }
    }

    fn page_buttons(&self, ui: &mut Ui, shell: &mut Shell) {
        type Open = fn(&GameMenu, &mut Shell);
        let pages: [(_, _, _, Open); 3] = [
            ("Scores", icons::TROPHY, self.mode().scored, |menu, shell| {
                shell.open(ReplayList::best(menu.cabinet, menu.mode()))
            }),
            ("Options", icons::OPTIONS, !self.setup.settings.is_empty(), |menu, shell| {
                shell.open(OptionsPage::new(menu.cabinet))
            }),
            ("Controls", icons::GAMEPAD, true, |menu, shell| shell.open(ControlsPage::new(menu.cabinet))),
        ];
        let pages: Vec<_> = pages.into_iter().filter(|&(_, _, applies, _)| applies).collect();
        if let Some(clicked) =
            ui::button_row(ui, pages.iter().map(|&(label, icon, ..)| Button::new(label).icon(icon)))
        {
            pages[clicked].3(self, shell);
        }
    }

    fn level_picker(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(format) = &self.cabinet.info().level_format else { return };
        let (label, icon) = match &self.level {
            Some(file) => (file.level.name.clone(), icons::CLOSE),
            None => (format!("Open a {}", format.noun), icons::OPEN),
        };
        if Button::new(&label).icon(icon).width(ui.available_width()).show(ui).clicked() {
            match self.level.take() {
                Some(_) => self.rebuild_setup(shell),
                None => shell.platform.pick_files(ui.ctx(), format.noun, format.extensions),
            }
        }
    }
}

impl Screen for GameMenu {
    fn route(&self) -> String {
        self.cabinet.info().id.to_owned()
    }

    fn shown(&mut self, shell: &mut Shell) {
        self.choices = Choices::load(self.cabinet, &mut shell.store);
        self.saved_run = Play::saved_runs(self.cabinet, shell).into_iter().next();
        self.rebuild_setup(shell);
    }

    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui::backdrop(ui.ctx(), shell.elapsed);
        if ui::header(ui, self.cabinet.info().title) {
            shell.go_back();
        }
        let free = ui.available_rect_before_wrap().shrink2(vec2(GAP, 0.0));
        let (picture, panel) = self.layout(free);
        self.preview.show(ui, shell, picture.shrink(12.0), RAISED);
        let scroll = ScrollArea::vertical().auto_shrink(false).content_margin(MARGIN - GAP);
        let shown =
            scroll.show(&mut ui.new_child(UiBuilder::new().max_rect(panel)), |ui| self.panel(ui, shell));
        if std::mem::replace(&mut self.panel_height, shown.content_size.y) != self.panel_height {
            ui.ctx().request_repaint();
        }
        let spare = panel.shrink(MARGIN - GAP).with_min_y(panel.top() + self.panel_height + MARGIN - GAP);
        let spare = spare.with_max_y(spare.bottom() - 4.0);
        if spare.height() >= HINT_HEIGHT {
            ui::card(&mut ui.new_child(UiBuilder::new().max_rect(spare)), |ui| {
                ui.set_min_height(ui.available_height());
                ui::heading(ui, "Playing");
                controls::device_hint(ui, self.cabinet.facade(), shell);
            });
        }
    }

    fn take_files(&mut self, files: Vec<OpenedFile>, shell: &mut Shell) -> Option<Vec<OpenedFile>> {
        if self.cabinet.info().level_format.is_none() || is_named_as_replay(&files[0]) {
            return Some(files);
        }
        match self.open_level(&files) {
            Ok(()) => self.rebuild_setup(shell),
            Err(error) => shell.toasts.problem(error),
        }
        None
    }
}
