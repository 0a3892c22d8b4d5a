//! A mode's best scores on the server, for today and for all time.

use carom_core::Mode;
use carom_core::replay::Replay;
use carom_net::ServerAddress;
use carom_net::scores::{Answer, Board, Entry, Question};
use egui::{Context, Ui};

use super::find_server::{change_server, with_server};
use super::look::{self, Row};
use super::ranked::Ticketing;
use super::{Inquiry, identity};
use crate::draw::{clock_time, grouped};
use crate::games::AnyCabinet;
use crate::screens::ReplayViewer;
use crate::ui::theme::{CORAL, FAINT, GAP, GOLD, TEXT};
use crate::ui::{self, Button, Focusable, icons};
use crate::{Screen, Shell};

/// A list any narrower has no room for how long each run took.
const ROOMY: f32 = 420.0;

pub(super) struct Leaderboard {
    server: ServerAddress,
    title: String,
    board: Board,
    /// `None` until the server has answered.
    entries: Option<Result<Vec<Entry>, String>>,
    inquiry: Option<Inquiry>,
    /// How many of this device's runs had been accepted when the list was asked for.
    runs_listed: u32,
}

impl Leaderboard {
    pub(super) fn open(cabinet: &'static dyn AnyCabinet, mode: &'static Mode, shell: &mut Shell) {
        let board = Board { game: cabinet.info().id.to_owned(), mode: mode.id.to_owned(), daily: true };
        let title = format!("{}: {}", cabinet.info().title, mode.title);
        with_server(shell, |server, shell| {
            shell.open(Self { server, title, board, entries: None, inquiry: None, runs_listed: 0 });
        });
    }

    fn refresh(&mut self, shell: &mut Shell) {
        let question =
            Question::Top { board: self.board.clone(), player: identity::player_token(&self.server, shell) };
        (self.inquiry, self.runs_listed) =
            (Some(shell.online.ask(&self.server, question)), shell.online.ranked.accepted);
    }

    fn content(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let tabs = [("Today", true), ("All time", false)];
        if let Some(tab) = ui::button_row(
            ui,
            tabs.map(|(label, daily)| Button::new(label).selected(daily == self.board.daily)),
        ) {
            (self.board.daily, self.entries) = (tabs[tab].1, None);
            self.refresh(shell);
        }
        let (label, terms) = if self.board.daily {
            ("Play today's game", "Everyone gets the same game until midnight UTC. Your best try counts.")
        } else {
            (
                "Play a ranked game",
                "The server deals the game, and plays your moves again to check the score.",
            )
        };
        ui::card(ui, |ui| {
            look::nickname_field(ui, shell);
            if look::wide(ui, Button::new(label).icon(icons::PLAY).primary().height(56.0))
                .focus_by_default()
                .clicked()
            {
                Ticketing::open(self.server.clone(), self.board.clone(), shell);
            }
            look::small_print(ui, terms);
        });
        match &self.entries {
            None => look::spinner(ui, shell),
            Some(Err(problem)) => {
                look::centered(ui, problem, 17.0, CORAL);
                match ui::button_row(
                    ui,
                    [Button::new("Try again").icon(icons::RESTART), Button::new("Change server")],
                ) {
                    Some(0) => self.refresh(shell),
                    Some(_) => change_server(shell),
                    None => {}
                }
            }
            Some(Ok(entries)) if entries.is_empty() => {
                ui::vacancy(ui, look::PODIUM, "No scores yet. The top place is free!")
            }
            Some(Ok(entries)) => {
                let watched = ui::card(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = GAP / 2.0;
                    entries
                        .iter()
                        .fold(None, |watched, entry| entry_row(ui, entry).then_some(entry.id).or(watched))
                });
                if let Some(entry) = watched {
                    self.inquiry = Some(shell.online.ask(&self.server, Question::Replay { entry }));
                }
            }
        }
    }
}

/// Says whether its replay was asked for.
fn entry_row(ui: &mut Ui, entry: &Entry) -> bool {
    let is_roomy = ui.available_width() > ROOMY;
    let mut row = Row::new(ui, &format!("{}. {}: {}", entry.rank, entry.nickname, entry.score), entry.own);
    ui::medal(&row.canvas, row.badge, Row::BADGE_RADIUS, entry.rank);
    let (square, label) = (row.take_square(), format!("Watch {}", entry.nickname));
    let is_watched = entry.has_replay && Button::square(icons::PLAY, &label).show_at(ui, square).clicked();
    row.figure(&grouped(entry.score), 21.0, GOLD);
    if is_roomy {
        row.figure(&clock_time(entry.ticks), 15.0, FAINT);
    }
    row.name(&entry.nickname, TEXT);
    is_watched
}

impl Screen for Leaderboard {
    fn route(&self) -> String {
        format!("{}/leaderboard/{}", self.board.game, self.board.mode)
    }

    fn shown(&mut self, shell: &mut Shell) {
        self.server = identity::known_server(shell).unwrap_or_else(|| self.server.clone());
        self.refresh(shell);
    }

    fn logic(&mut self, _: &Context, shell: &mut Shell) {
        match Inquiry::poll(&mut self.inquiry, &shell.online) {
            Some(Ok(Answer::Top(entries))) => self.entries = Some(Ok(entries)),
            Some(Ok(Answer::Replay(file))) => match Replay::open(file) {
                Ok(replay) => ReplayViewer::open(replay, shell),
                Err(error) => shell.toasts.problem(format!("That replay is {error}.")),
            },
            Some(Err(refusal)) if matches!(self.entries, Some(Ok(_))) => shell.toasts.problem(refusal),
            Some(Err(refusal)) => self.entries = Some(Err(refusal.to_string())),
            None if self.runs_listed != shell.online.ranked.accepted => self.refresh(shell),
            _ => {}
        }
    }

    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if ui::page(ui, &self.title.clone(), |ui| self.content(ui, shell)) {
            shell.go_back();
        }
    }
}
