//! "Beat my score" links. One holds the whole challenge, so following it needs no server.

use std::cmp::Ordering;

use carom_core::replay::Replay;
use carom_core::{Mode, Score, Setup};
use carom_net::{ServerAddress, clean_nickname};
use egui::Ui;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::find_server::with_server;
use super::{look, play_alone, standard_setup, wire};
use crate::draw::grouped;
use crate::games::{AnyCabinet, find_cabinet};
use crate::screens::GameMenu;
use crate::ui::theme::{GOLD, MINT, TEXT};
use crate::ui::{self, Button, Focusable, icons};
use crate::{Screen, Shell};

#[derive(Clone)]
pub(super) struct Challenge {
    cabinet: &'static dyn AnyCabinet,
    mode: &'static Mode,
    seed: u64,
    pub(super) score: Score,
    nickname: String,
}

impl Challenge {
    /// Reads what follows `challenge/` in a route.
    fn parse(text: &str) -> Option<Self> {
        let [game, mode, seed, score, nickname] = *Vec::from_iter(text.splitn(5, '/')) else { return None };
        let cabinet = find_cabinet(game).ok()?;
        let mode = cabinet.info().mode(mode).ok().filter(|mode| mode.scored)?;
        let nickname = clean_nickname(&percent_decode_str(nickname).decode_utf8_lossy());
        Some(Self { cabinet, mode, seed: seed.parse().ok()?, score: score.parse().ok()?, nickname })
    }

    /// The challenge that a game sets, if someone else could play the very same one.
    fn set_by(replay: &Replay, nickname: &str) -> Option<Self> {
        let setup = &replay.header.setup;
        let cabinet = find_cabinet(&setup.game).ok()?;
        let mode = cabinet.info().mode(&setup.mode).ok().filter(|mode| mode.scored)?;
        let score = replay.summary.scores.first().copied().filter(|&score| score > 0)?;
        Some(Self { cabinet, mode, seed: setup.seed, score, nickname: nickname.to_owned() })
            .filter(|one| one.is_for(setup))
    }

    fn setup(&self) -> Setup {
        Setup { seed: self.seed, ..standard_setup(self.cabinet, self.mode) }
    }

    pub(super) fn is_for(&self, setup: &Setup) -> bool {
        self.seed == setup.seed && self.setup() == *setup
    }
}

pub(super) fn open(text: &str, shell: &mut Shell) {
    let Some(challenge) = Challenge::parse(text) else {
        return shell.toasts.problem("That challenge's link is damaged, or is from a newer Carom.");
    };
    shell.open(GameMenu::new(challenge.cabinet, None));
    shell.open(challenge);
}

pub(super) fn play_again(setup: &Setup, shell: &mut Shell) -> bool {
    let Some(challenge) = shell.online.challenge.clone().filter(|challenge| challenge.is_for(setup)) else {
        return false;
    };
    shell.go_back();
    play_alone(challenge.cabinet, challenge.setup(), shell);
    true
}

pub(super) fn show_outcome(ui: &mut Ui, replay: &Replay, shell: &mut Shell) {
    let score = replay.summary.scores.first().copied().unwrap_or_default();
    if let Some(taken) =
        shell.online.challenge.as_ref().filter(|challenge| challenge.is_for(&replay.header.setup))
    {
        let (name, target) = (&taken.nickname, grouped(taken.score));
        match score.cmp(&taken.score) {
            Ordering::Greater => look::centered(ui, &format!("You beat {name}'s {target}!"), 18.0, MINT),
            Ordering::Equal => look::centered(ui, &format!("A tie with {name}!"), 18.0, TEXT),
            Ordering::Less => look::centered(ui, &format!("{name} still leads, with {target}."), 18.0, TEXT),
        }
    }
    let Some(own) = Challenge::set_by(replay, shell.preferences.player_name()) else { return };
    if look::wide(ui, Button::new("Beat my score: copy link").icon(look::LINK)).clicked() {
        let ctx = ui.ctx().clone();
        let share = move |site: ServerAddress, shell: &mut Shell| {
            look::copy_link(&ctx, &site.link_to(&own.route()), shell)
        };
        match wire::page_address() {
            Some(site) => share(site, shell),
            None => with_server(shell, share),
        }
    }
}

impl Screen for Challenge {
    fn route(&self) -> String {
        let (game, nickname) =
            (self.cabinet.info().id, utf8_percent_encode(&self.nickname, NON_ALPHANUMERIC));
        format!("challenge/{game}/{}/{}/{}/{nickname}", self.mode.id, self.seed, self.score)
    }

    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui::backdrop(ui.ctx(), 0.0);
        let (accepts, declines) = ui::dialog(ui.ctx(), "Beat my score!", |ui| {
            let game = format!("{} in {}, {}", self.nickname, self.cabinet.info().title, self.mode.title);
            look::centered(ui, &grouped(self.score), 56.0, GOLD);
            look::centered(ui, &game, 19.0, TEXT);
            look::small_print(ui, "You get the very same game.");
            let accept = look::wide(ui, Button::new("Accept").icon(icons::PLAY).primary().height(56.0));
            (accept.focus_by_default().clicked(), look::wide(ui, Button::new("Not now")).clicked())
        });
        if accepts || declines || ui::back_pressed(ui.ctx()) {
            shell.go_back();
        }
        if accepts {
            shell.online.challenge = Some(self.clone());
            play_alone(self.cabinet, self.setup(), shell);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_carries_the_seed_and_any_nickname() {
        let route = "challenge/watermelon/timed/77/1200/%EC%88%98%EB%B0%95%20%2F%23";
        let challenge = Challenge::parse(route.strip_prefix("challenge/").unwrap()).unwrap();
        assert_eq!(
            (challenge.setup().seed, challenge.score, challenge.nickname.as_str()),
            (77, 1200, "수박 /#")
        );
        assert_eq!(challenge.route(), route);
        assert!(
            ["", "watermelon/timed/77", "chess/timed/1/2/a", "watermelon/timed/x/2/a"]
                .iter()
                .all(|text| Challenge::parse(text).is_none())
        );
    }
}
