//! The ways into a room.

use carom_core::{Setup, Skill};
use carom_net::{Choice, Invitation, RoomCode};
use egui::Ui;

use super::find_server::{change_server, with_server};
use super::room::Programme;
use super::{RoomScreen, identity, look};
use crate::ui::theme::{GAP, INK, MINT};
use crate::ui::{self, Button, Focusable, icons};
use crate::{Screen, Shell};

const MAX_LINK_CHARS: usize = 300;

pub struct OnlineMenu {
    programme: Programme,
    /// Whether it was opened from one game's menu, rather than for any game.
    is_for_one_game: bool,
    /// A room's code or link.
    typed: String,
    server_name: Option<String>,
}

impl OnlineMenu {
    /// A private room keeps the level and options of `setup`.
    pub fn new(setup: Option<Setup>) -> Self {
        let is_for_one_game = setup.is_some();
        Self { programme: Programme::new(setup), is_for_one_game, typed: String::new(), server_name: None }
    }

    fn content(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = GAP / 2.0;
            look::nickname_field(ui, shell);
            self.programme.pickers(ui, !self.is_for_one_game);
        });
        let setup = self.programme.setup().clone();
        let find = Button::new("Find match").icon(look::SEARCH).primary().height(60.0);
        if look::wide(ui, find).focus_by_default().clicked() {
            let setup = setup.clone();
            with_server(shell, move |server, shell| RoomScreen::find_match(server, &setup, shell));
        }
        let private = Button::new("Private room").icon(look::PEOPLE).colors(MINT, INK);
        match ui::button_row(ui, [private, Button::new("Against bots").icon(look::BOT)]) {
            Some(0) => with_server(shell, move |server, shell| {
                RoomScreen::create(server, Choice::game(setup), shell)
            }),
            Some(_) => RoomScreen::against_bots(setup, Skill::Normal, false, shell),
            None => {}
        }
        #[cfg(not(target_arch = "wasm32"))]
        if look::wide(ui, Button::new("Host on this computer").icon(look::COMPUTER)).clicked() {
            super::Hosting::default().open(Choice::game(self.programme.setup().clone()), shell);
        }
        ui::heading(ui, "Join a friend");
        self.join_card(ui, shell);
        if let Some(name) = &self.server_name
            && ui::row(ui, "Server", |ui| look::wide(ui, Button::new(name).height(40.0))).clicked()
        {
            change_server(shell);
        }
    }

    fn join_card(&mut self, ui: &mut Ui, shell: &mut Shell) {
        const BUTTON_WIDTH: f32 = 96.0;
        let is_asked = ui::card(ui, |ui| {
            let line = ui.horizontal(|ui| {
                let field = ui.scope(|ui| {
                    ui.set_width(ui.available_width() - BUTTON_WIDTH - GAP);
                    ui::text_field(ui, "Room code or link", &mut self.typed, MAX_LINK_CHARS)
                });
                Button::new("Join").width(BUTTON_WIDTH).height(42.0).show(ui).clicked()
                    || look::entered(&field.inner)
            });
            line.inner
        });
        if !is_asked {
            return;
        }
        match (self.typed.parse::<RoomCode>(), self.typed.parse()) {
            (Ok(code), _) => {
                with_server(shell, move |server, shell| RoomScreen::join(Invitation { server, code }, shell))
            }
            (_, Ok(invitation)) => RoomScreen::join(invitation, shell),
            _ => shell.toasts.problem(format!(
                "Type a room's code of {} letters and digits, or its link.",
                RoomCode::LENGTH
            )),
        }
    }
}

impl Screen for OnlineMenu {
    fn route(&self) -> String {
        if self.is_for_one_game {
            format!("{}/online", self.programme.setup().game)
        } else {
            "online".to_owned()
        }
    }

    fn shown(&mut self, shell: &mut Shell) {
        self.server_name = identity::known_server(shell).map(|server| server.short_name().to_owned());
    }

    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let title = if self.is_for_one_game {
            format!("{} online", self.programme.title())
        } else {
            "Play online".to_owned()
        };
        if ui::page(ui, &title, |ui| self.content(ui, shell)) {
            shell.go_back();
        }
    }
}

/// Follows a link to a room. A player with no nickname is first asked for one.
pub fn join(invitation: Invitation, shell: &mut Shell) {
    if shell.preferences.nickname.trim().is_empty() {
        shell.open(Doorstep(invitation));
    } else {
        RoomScreen::join(invitation, shell);
    }
}

struct Doorstep(Invitation);

impl Screen for Doorstep {
    fn route(&self) -> String {
        self.0.route(super::wire::page_address().as_ref())
    }

    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui::backdrop(ui.ctx(), 0.0);
        let enters = ui::dialog(ui.ctx(), "You're invited!", |ui| {
            look::small_print(ui, &format!("Room {} on {}", self.0.code, self.0.server.short_name()));
            let is_entered = look::entered_first(look::nickname_field(ui, shell));
            look::wide(ui, Button::new("Join").icon(icons::PLAY).primary().height(56.0)).clicked()
                || is_entered
        });
        if enters || ui::back_pressed(ui.ctx()) {
            shell.go_back();
        }
        if enters {
            // Once there is a nickname, a reload goes straight back to the seat.
            shell.preferences.nickname = shell.preferences.player_name().to_owned();
            RoomScreen::join(self.0.clone(), shell);
        }
    }
}
