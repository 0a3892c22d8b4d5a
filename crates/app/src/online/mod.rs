//! Playing with others: matchmaking, rooms, battles against bots, leaderboards and challenges.
//!
//! What happens in a room is decided in `carom-net`. These are its sockets and its screens.

mod challenge;
mod find_server;
#[cfg(not(target_arch = "wasm32"))]
mod host;
mod identity;
mod leaderboard;
mod look;
mod menu;
mod ranked;
mod room;
mod wire;

use std::sync::Arc;

use carom_core::replay::Replay;
use carom_core::{Score, Setup};
use carom_net::scores::{Answer, Question};
use carom_net::{
    Catalog, Choice, Hello, Invitation, Refusal, Request, Seconds, ServerAddress, Session, Status, room_modes,
};
use challenge::Challenge;
use egui::mutex::Mutex;
use egui::{Context, Ui};
#[cfg(not(target_arch = "wasm32"))]
pub use host::Hosting;
use leaderboard::Leaderboard;
pub(crate) use look::GLOBE;
pub use menu::{OnlineMenu, join};
use ranked::RankedRuns;
pub(crate) use room::Worlds;
pub use room::{AnyRound, RoomScreen};
use web_time::Instant;

use crate::Shell;
use crate::cart::Cartridge;
use crate::games::{AnyCabinet, find_cabinet, standard_setup};
use crate::screens::{GameMenu, Plan, Play};
use crate::session::Player;
use crate::ui::theme::{INK, MINT};
use crate::ui::{self, Button};

/// How often a screen that waits on a server wakes by itself, to keep the connection up.
const POLL_SECONDS: f32 = 0.5;

/// What online play keeps from screen to screen.
pub struct Online {
    /// The web arcade that a room hosted here serves to its guests.
    #[cfg(not(target_arch = "wasm32"))]
    pub bundle: carom_server::Bundle,
    catalog: Arc<Catalog>,
    /// Whom a socket wakes. A browser that loses its GL context replaces it.
    ctx: Arc<Mutex<Context>>,
    started: Instant,
    /// The server that this page came from, once it is known to be one.
    home_server: Option<ServerAddress>,
    ranked: RankedRuns,
    challenge: Option<Challenge>,
}

impl Online {
    pub(crate) fn new() -> Self {
        Self {
            #[cfg(not(target_arch = "wasm32"))]
            bundle: &[],
            catalog: Arc::new(Catalog::arcade()),
            ctx: Arc::default(),
            started: Instant::now(),
            home_server: None,
            ranked: RankedRuns::default(),
            challenge: None,
        }
    }

    fn now(&self) -> Seconds {
        self.started.elapsed().as_secs_f64()
    }

    fn dial(&self, server: &ServerAddress, request: Request) -> Session {
        let ctx = self.ctx.clone();
        let socket = wire::Socket::new(server.socket_url(), move || ctx.lock().request_repaint());
        Session::open(self.now(), Box::new(socket), Hello { version: self.catalog.version(), request })
    }

    fn ask(&self, server: &ServerAddress, question: Question) -> Inquiry {
        Inquiry(self.dial(server, Request::Scores(question)))
    }

    /// The score of the challenge that `setup` answers, if it does.
    pub(crate) fn score_to_beat(&self, setup: &Setup) -> Option<Score> {
        self.challenge.as_ref().filter(|challenge| challenge.is_for(setup)).map(|challenge| challenge.score)
    }
}

/// A question on its way to a server.
struct Inquiry(Session);

impl Inquiry {
    /// Takes the outcome out of `inquiry`, once there is one.
    fn poll(inquiry: &mut Option<Self>, online: &Online) -> Option<Result<Answer, Refusal>> {
        let Self(session) = inquiry.as_mut()?;
        session.update(online.now());
        online.ctx.lock().request_repaint_after_secs(POLL_SECONDS);
        let outcome = match session.status() {
            Status::Answered(answer) => Ok(answer.clone()),
            Status::Ended(refusal) => Err(refusal.clone()),
            _ => return None,
        };
        *inquiry = None;
        Some(outcome)
    }
}

/// Opens a room in which this device runs `cart`, on the player's server or on this computer.
pub(crate) fn share_cart(cart: Cartridge, choice: Choice, shell: &mut Shell) {
    #[cfg(not(target_arch = "wasm32"))]
    if identity::known_server(shell).is_none() {
        return Hosting { cart: Some(cart), ..Hosting::default() }.open(choice, shell);
    }
    find_server::with_server(shell, |server, shell| {
        RoomScreen::create_with(server, choice, Some(cart), shell)
    });
}

/// Moves along what goes on behind every screen.
pub(crate) fn pump(ctx: &Context, shell: &mut Shell) {
    *shell.online.ctx.lock() = ctx.clone();
    ranked::pump(shell);
}

/// Opens the screens that `route` names, and says whether it was one of these.
pub(crate) fn open_route(route: &str, shell: &mut Shell) -> bool {
    let (first, rest) = route.split_once('/').unwrap_or((route, ""));
    match (first, rest.split_once('/').unwrap_or((rest, "")), find_cabinet(first)) {
        ("online", ..) => shell.open(OnlineMenu::new(None)),
        ("room", ..) => match Invitation::from_route(route, wire::page_address()) {
            Ok(invitation) => join(invitation, shell),
            Err(problem) => shell.toasts.problem(problem),
        },
        ("challenge", ..) => challenge::open(rest, shell),
        (_, (page @ ("online" | "leaderboard"), mode), Ok(cabinet)) => {
            let mode = cabinet.info().mode(mode).unwrap_or(&cabinet.info().modes[0]);
            shell.open(GameMenu::new(cabinet, None));
            if page == "online" {
                shell.open(OnlineMenu::new(Some(standard_setup(cabinet, mode))));
            } else {
                Leaderboard::open(cabinet, mode, shell);
            }
        }
        _ => return false,
    }
    true
}

/// The ways online from a game's menu, which is about to start `setup`.
pub(crate) fn menu_buttons(ui: &mut Ui, cabinet: &'static dyn AnyCabinet, setup: &Setup, shell: &mut Shell) {
    let Ok(mode) = cabinet.info().mode(&setup.mode) else { return };
    let has_rooms = !room_modes(cabinet.info()).is_empty();
    let online = has_rooms.then(|| Button::new("Play online").icon(GLOBE).colors(MINT, INK));
    let board = mode.scored.then(|| Button::new("Leaderboard").icon(look::PODIUM));
    if !has_rooms && !mode.scored {
        return;
    }
    match ui::button_row(ui, online.into_iter().chain(board)) {
        Some(0) if has_rooms => shell.open(OnlineMenu::new(Some(setup.clone()))),
        Some(_) => Leaderboard::open(cabinet, mode, shell),
        None => {}
    }
}

/// Takes note of a game that is over or given up. If it had a ticket, it goes to the leaderboard.
pub(crate) fn game_ended(replay: &Replay, shell: &mut Shell) {
    ranked::submit(replay, shell);
}

/// Whether `setup` is a ranked run or a challenge. Those start from nothing, whatever the player has
/// reached, and so must not replace the saved progress.
pub(crate) fn is_contest(setup: &Setup, shell: &mut Shell) -> bool {
    shell.online.score_to_beat(setup).is_some() || ranked::has_ticket(setup, shell)
}

/// What the results of a game on this device say about the leaderboard, and offer to share.
pub(crate) fn results(ui: &mut Ui, replay: &Replay, shell: &mut Shell) {
    ranked::show_outcome(ui, &replay.header.setup, shell);
    challenge::show_outcome(ui, replay, shell);
}

/// If `setup` was a ranked run or a challenge, replaces the top screen with another like it.
pub(crate) fn play_again(setup: &Setup, shell: &mut Shell) -> bool {
    ranked::play_again(setup, shell) || challenge::play_again(setup, shell)
}

/// Starts `setup` on this device, for one person.
fn play_alone(cabinet: &'static dyn AnyCabinet, setup: Setup, shell: &mut Shell) {
    let players = vec![Player::Person; setup.seats.into()];
    Play::start(Plan { cabinet, setup, players, level_file: None }, shell);
}
