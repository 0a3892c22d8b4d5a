//! Ranked runs, from the ticket to the server's verdict.
//!
//! A run is stored from its ticket until it is answered. So it can be resumed after a reload, and
//! one that ends with no connection is sent later.

use carom_core::Setup;
use carom_core::replay::{InputLog, Replay};
use carom_net::scores::{Answer, Board, Entry, Question};
use carom_net::{Refusal, Seconds, Secret, ServerAddress};
use egui::{Context, Ui};
use serde::{Deserialize, Serialize};

use super::{Inquiry, identity, look, play_alone};
use crate::draw::grouped;
use crate::games::find_cabinet;
use crate::ui::theme::{CORAL, FAINT, MINT};
use crate::ui::{self, Button};
use crate::{Screen, Shell};

const RETRY_SECONDS: Seconds = 20.0;
const UNSENT: &str = "unsent";

#[derive(Clone, Serialize, Deserialize)]
struct Run {
    server: ServerAddress,
    board: Board,
    ticket: Secret,
    setup: Setup,
    /// Empty until it ends.
    inputs: InputLog,
}

/// Daily runs share a seed, so the newest ticket for it replaces any before.
fn ticket_key(setup: &Setup) -> String {
    identity::key("ticket", &(&setup.game, &setup.mode, setup.seed))
}

/// The player's best entry, or why there is none. `None` until the server has answered.
type Verdict = Option<Result<Entry, Refusal>>;

#[derive(Default)]
pub(super) struct RankedRuns {
    /// The run that ended last, and what the server has said of it.
    latest: Option<(Run, Verdict)>,
    /// The stored run that is on its way.
    sending: String,
    inquiry: Option<Inquiry>,
    /// When to look for unsent runs. At first that is at once, for any left by an earlier visit.
    next_look: Seconds,
    pub(super) accepted: u32,
}

impl RankedRuns {
    fn ended(&self, setup: &Setup) -> Option<&(Run, Verdict)> {
        self.latest.as_ref().filter(|(run, _)| run.setup == *setup)
    }
}

fn unfinished(setup: &Setup, shell: &mut Shell) -> Option<Run> {
    shell.store.load::<Run>(&ticket_key(setup)).filter(|run| run.setup == *setup)
}

pub(super) fn has_ticket(setup: &Setup, shell: &mut Shell) -> bool {
    shell.online.ranked.ended(setup).is_some() || unfinished(setup, shell).is_some()
}

pub(super) fn submit(replay: &Replay, shell: &mut Shell) {
    let setup = &replay.header.setup;
    let Some(run) = unfinished(setup, shell) else {
        shell.online.ranked.latest = None;
        return;
    };
    let run = Run { inputs: replay.inputs().unwrap_or_default(), ..run };
    let has_score = replay.summary.scores.first().is_some_and(|&score| score > 0);
    if has_score {
        shell.store.save(&identity::key(UNSENT, &run.ticket), &run);
        shell.online.ranked.next_look = 0.0;
    }
    shell.store.remove(&ticket_key(setup));
    let verdict =
        (!has_score).then(|| Err(Refusal::Invalid("A game with no score is not ranked.".to_owned())));
    shell.online.ranked.latest = Some((run, verdict));
}

pub(super) fn pump(shell: &mut Shell) {
    let mut inquiry = shell.online.ranked.inquiry.take();
    match Inquiry::poll(&mut inquiry, &shell.online) {
        Some(outcome) => take_verdict(outcome, shell),
        None if inquiry.is_none() && shell.online.now() >= shell.online.ranked.next_look => {
            inquiry = send_next(shell)
        }
        None => {}
    }
    shell.online.ranked.inquiry = inquiry;
}

fn send_next(shell: &mut Shell) -> Option<Inquiry> {
    let after_last = |key: &String| *key <= shell.online.ranked.sending;
    let mut keys = Vec::from_iter(shell.store.keys("online").into_iter().filter(|key| key.contains(UNSENT)));
    // They take turns, so that a server that is down holds up no run for another.
    keys.sort_by_key(after_last);
    shell.online.ranked.next_look = Seconds::INFINITY;
    let (run, key) = keys.into_iter().find_map(|key| Some((shell.store.load::<Run>(&key)?, key)))?;
    let (player, nickname) =
        (identity::player_token(&run.server, shell), shell.preferences.player_name().to_owned());
    shell.online.ranked.sending = key;
    Some(
        shell
            .online
            .ask(&run.server, Question::Submit { ticket: run.ticket, player, nickname, inputs: run.inputs }),
    )
}

fn take_verdict(outcome: Result<Answer, Refusal>, shell: &mut Shell) {
    let verdict = outcome.and_then(|answer| match answer {
        Answer::Accepted { best, .. } => Ok(best),
        _ => Err(Refusal::Malformed),
    });
    let (now, runs) = (shell.online.now(), &mut shell.online.ranked);
    if verdict.as_ref().is_err_and(Refusal::may_pass) {
        runs.next_look = now + RETRY_SECONDS;
    } else {
        shell.store.remove(&runs.sending);
        runs.next_look = now;
    }
    runs.accepted += u32::from(verdict.is_ok());
    match (&mut runs.latest, verdict) {
        (Some((run, latest)), verdict) if identity::key(UNSENT, &run.ticket) == runs.sending => {
            *latest = Some(verdict)
        }
        (_, Err(refusal)) if !refusal.may_pass() => {
            shell.toasts.problem(format!("An earlier game was not ranked. {refusal}"))
        }
        _ => {}
    }
}

pub(super) fn show_outcome(ui: &mut Ui, setup: &Setup, shell: &Shell) {
    let Some((run, verdict)) = shell.online.ranked.ended(setup) else { return };
    let period = if run.board.daily { "today" } else { "of all time" };
    let (words, color) = match verdict {
        None => ("The server is checking your game…".to_owned(), FAINT),
        Some(Ok(best)) => {
            (format!("You are number {} {period}, with {}.", best.rank, grouped(best.score)), MINT)
        }
        Some(Err(refusal)) if refusal.may_pass() => {
            ("Your score is saved, and will be sent when the server answers.".to_owned(), FAINT)
        }
        Some(Err(refusal)) => (refusal.to_string(), CORAL),
    };
    look::centered(ui, &words, 18.0, color);
}

pub(super) fn play_again(setup: &Setup, shell: &mut Shell) -> bool {
    let latest = shell.online.ranked.ended(setup);
    let Some((server, board)) = latest.map(|(run, _)| (run.server.clone(), run.board.clone())) else {
        return false;
    };
    shell.go_back();
    Ticketing::open(server, board, shell);
    true
}

/// Waits for a ticket, and then starts its game.
pub(super) struct Ticketing {
    server: ServerAddress,
    board: Board,
    inquiry: Option<Inquiry>,
}

impl Ticketing {
    pub(super) fn open(server: ServerAddress, board: Board, shell: &mut Shell) {
        let question =
            Question::Ticket { board: board.clone(), player: identity::player_token(&server, shell) };
        shell.open(Self { inquiry: Some(shell.online.ask(&server, question)), server, board });
    }
}

impl Screen for Ticketing {
    fn route(&self) -> String {
        format!("{}/play", self.board.game)
    }

    fn logic(&mut self, _: &Context, shell: &mut Shell) {
        let Some(outcome) = Inquiry::poll(&mut self.inquiry, &shell.online) else { return };
        shell.go_back();
        match (outcome, find_cabinet(&self.board.game)) {
            (Ok(Answer::Ticket(ticket)), Ok(cabinet)) => {
                let (server, board, setup) =
                    (self.server.clone(), self.board.clone(), Setup::clone(&ticket.setup));
                // Starting ends any unfinished game, which must first hand in its own ticket.
                play_alone(cabinet, setup.clone(), shell);
                let run = Run { server, board, ticket: ticket.id, setup, inputs: InputLog::default() };
                shell.store.save(&ticket_key(&run.setup), &run);
            }
            (outcome, _) => shell.toasts.problem(outcome.err().unwrap_or(Refusal::Malformed)),
        }
    }

    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui::backdrop(ui.ctx(), shell.elapsed);
        let cancel = ui::dialog(ui.ctx(), "Dealing…", |ui| {
            look::spinner(ui, shell);
            look::wide(ui, Button::new("Cancel"))
        });
        if cancel.clicked() || ui::back_pressed(ui.ctx()) {
            shell.go_back();
        }
    }
}
