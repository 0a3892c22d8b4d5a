//! Asks once for a server's address, unless this page came from one.

use carom_net::scores::Question;
use carom_net::{Refusal, ServerAddress};
use egui::{Context, Ui};

use super::{Inquiry, identity, look, wire};
use crate::ui::theme::CORAL;
use crate::ui::{self, Button};
use crate::{Screen, Shell};

const MAX_ADDRESS_CHARS: usize = 200;

type Sequel = Box<dyn FnOnce(ServerAddress, &mut Shell)>;

/// Calls `then` with the server to use, as soon as there is one.
pub(super) fn with_server(shell: &mut Shell, then: impl FnOnce(ServerAddress, &mut Shell) + 'static) {
    if let Some(server) = identity::known_server(shell) {
        return then(server, shell);
    }
    let mut screen = FindServer::new(String::new(), Box::new(then));
    if let Some(page) = wire::page_address() {
        screen.try_address(page, shell);
    }
    shell.open(screen);
}

pub(super) fn change_server(shell: &mut Shell) {
    let typed = identity::known_server(shell).map(|server| server.to_string()).unwrap_or_default();
    shell.open(FindServer::new(typed, Box::new(|_, _| ())));
}

struct FindServer {
    typed: String,
    candidate: Option<ServerAddress>,
    inquiry: Option<Inquiry>,
    problem: Option<String>,
    then: Option<Sequel>,
}

impl FindServer {
    fn new(typed: String, then: Sequel) -> Self {
        Self { typed, candidate: None, inquiry: None, problem: None, then: Some(then) }
    }

    /// Whether the address being tried is the page's own, which the player never typed.
    fn is_guessing(&self) -> bool {
        self.candidate.is_some() && self.typed.is_empty()
    }

    fn try_address(&mut self, server: ServerAddress, shell: &Shell) {
        self.inquiry = Some(shell.online.ask(&server, Question::AreYouThere));
        (self.candidate, self.problem) = (Some(server), None);
    }

    fn form(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let is_entered = ui::card(ui, |ui| {
            ui.label("Online play goes through a Carom server. Ask whoever runs yours for its address.");
            let field = ui::text_field(ui, "games.example.org", &mut self.typed, MAX_ADDRESS_CHARS);
            ui::note(ui, "Anyone can run one, with the command: carom serve");
            look::entered_first(field)
        });
        if self.inquiry.is_some() {
            look::spinner(ui, shell);
        } else if look::wide(ui, Button::new("Connect").icon(look::GLOBE).primary().height(56.0)).clicked()
            || is_entered
        {
            match self.typed.parse() {
                Ok(server) => self.try_address(server, shell),
                Err(problem) => self.problem = Some(problem.to_string()),
            }
        }
        if let Some(problem) = &self.problem {
            look::centered(ui, problem, 17.0, CORAL);
        }
    }
}

impl Screen for FindServer {
    fn route(&self) -> String {
        "online/server".to_owned()
    }

    fn logic(&mut self, _: &Context, shell: &mut Shell) {
        let Some(outcome) = Inquiry::poll(&mut self.inquiry, &shell.online) else { return };
        let was_guess = self.is_guessing();
        let Some(server) = self.candidate.take() else { return };
        match outcome {
            Ok(_) if was_guess => shell.online.home_server = Some(server.clone()),
            Ok(_) => identity::remember_server(&server, shell),
            Err(Refusal::Unreachable(_)) if was_guess => return,
            Err(refusal) => return self.problem = Some(refusal.to_string()),
        }
        shell.go_back();
        if let Some(then) = self.then.take() {
            then(server, shell);
        }
    }

    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let content =
            |ui: &mut Ui| if self.is_guessing() { look::spinner(ui, shell) } else { self.form(ui, shell) };
        if ui::page(ui, "Server", content) {
            shell.go_back();
        }
    }
}
