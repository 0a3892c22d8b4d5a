//! One visit to a room, from the queue through the lobby to each round and its results.

mod arena;
mod battle;
mod lobby;
mod programme;
mod results;
mod waiting;
mod worlds;

use std::sync::Arc;

use battle::Battle;
use carom_core::{Setup, Skill};
use carom_net::limits::MAX_PLAYERS;
use carom_net::{
    Choice, Invitation, Offline, Phase, Program, Refusal, Request, Seconds, ServerAddress, Session, Status,
    ToServer, random_seed,
};
use egui::{Context, Ui};
use lobby::Lobby;
pub(super) use programme::Programme;
use serde_json::{Value, json};
pub use worlds::AnyRound;
pub(crate) use worlds::Worlds;

use super::look::{self, Qr};
use super::{POLL_SECONDS, identity, wire};
use crate::audio::{Song, Tune};
use crate::cart::{CartRound, Cartridge};
use crate::games::find_cabinet;
use crate::ui::sounds;
use crate::{Screen, Shell};

/// If no frame has been drawn for this long, the round is moved on without drawing.
const UNSEEN_SECONDS: Seconds = 0.25;

/// Where the room is.
enum Venue {
    Server(ServerAddress),
    /// On a server inside this app, which stops with this screen.
    #[cfg(not(target_arch = "wasm32"))]
    ThisComputer {
        server: carom_server::Server,
        address: ServerAddress,
        on_link: fn(&str),
    },
    /// With bots, and a clock of its own that runs only while it is played.
    Offline {
        clock: Seconds,
    },
}

/// How others get in.
struct Invite {
    route: String,
    code: String,
    link: String,
    qr: Qr,
    /// Who can open the link, if that is known.
    reach: Option<String>,
}

/// What a part of this screen asks of the whole.
enum Wish {
    Leave,
    /// Leave, and look for another match.
    FindAnother,
    PlayBots,
}

pub struct RoomScreen {
    session: Session,
    venue: Venue,
    /// What the address bar shows until there is a room.
    first_route: String,
    /// What was asked of matchmaking, if the room came from that.
    wanted: Option<Setup>,
    opened_at: Seconds,
    drawn_at: Seconds,
    invite: Option<Invite>,
    lobby: Lobby,
    battle: Option<Battle>,
    /// How many were in the room, to greet each newcomer with a sound.
    members: usize,
    /// What this device runs, if it hosts a streamed room.
    cart: Option<Cartridge>,
}

impl RoomScreen {
    fn new(session: Session, venue: Venue, choice: Option<Choice>, shell: &Shell) -> Self {
        let now = shell.online.now();
        let lobby = Lobby::new(choice.as_ref());
        let mut screen = Self {
            session,
            venue,
            first_route: match &choice {
                Some(Choice::Game { setup, .. }) => format!("{}/online", setup.game),
                _ => "online".to_owned(),
            },
            wanted: None,
            opened_at: now,
            drawn_at: now,
            invite: None,
            lobby,
            battle: None,
            members: 0,
            cart: None,
        };
        choice.into_iter().for_each(|choice| screen.session.send(&ToServer::Choose(choice)));
        screen
    }

    pub(super) fn find_match(server: ServerAddress, setup: &Setup, shell: &mut Shell) {
        let (visitor, game, mode) =
            (identity::visitor(&server, shell), setup.game.clone(), setup.mode.clone());
        let first_route = format!("{game}/online");
        let session = shell.online.dial(&server, Request::FindMatch { visitor, game, mode });
        shell.open(Self {
            first_route,
            wanted: Some(setup.clone()),
            ..Self::new(session, Venue::Server(server), None, shell)
        });
    }

    /// Opens the lobby of a new private room.
    pub fn create(server: ServerAddress, choice: Choice, shell: &mut Shell) {
        Self::create_with(server, choice, None, shell);
    }

    pub(super) fn create_with(
        server: ServerAddress,
        choice: Choice,
        cart: Option<Cartridge>,
        shell: &mut Shell,
    ) {
        let visitor = identity::visitor(&server, shell);
        let session = shell.online.dial(&server, Request::CreateRoom { visitor });
        shell.open(Self { cart, ..Self::new(session, Venue::Server(server), Some(choice), shell) });
    }

    pub(super) fn join(invitation: Invitation, shell: &mut Shell) {
        let (first_route, Invitation { server, code }) =
            (invitation.route(wire::page_address().as_ref()), invitation);
        let visitor = identity::visitor(&server, shell);
        let session = shell.online.dial(&server, Request::JoinRoom { visitor, code });
        shell.open(Self { first_route, ..Self::new(session, Venue::Server(server), None, shell) });
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn host(
        server: carom_server::Server,
        choice: Choice,
        hosting: &super::Hosting,
        shell: &mut Shell,
    ) {
        let visitor = carom_net::Visitor::new(shell.preferences.player_name(), carom_net::Secret::random());
        let session = shell.online.dial(&server.local_address(), Request::CreateRoom { visitor });
        let venue = Venue::ThisComputer { address: server.link().0, server, on_link: hosting.on_link };
        shell.open(Self { cart: hosting.cart.clone(), ..Self::new(session, venue, Some(choice), shell) });
    }

    /// Opens a room on this device, with bots in the other seats.
    pub fn against_bots(setup: Setup, skill: Skill, starts_at_once: bool, shell: &mut Shell) {
        let (catalog, nickname) = (shell.online.catalog.clone(), shell.preferences.player_name());
        let session = Offline::session(0.0, catalog, nickname, random_seed());
        let mut screen = Self::new(session, Venue::Offline { clock: 0.0 }, Some(Choice::game(setup)), shell);
        // The room takes no more bots than it has seats for.
        (1..MAX_PLAYERS).for_each(|_| screen.session.send(&ToServer::AddBot(skill)));
        if starts_at_once {
            screen.session.send(&ToServer::Start);
        }
        shell.open(screen);
    }

    fn is_offline(&self) -> bool {
        matches!(self.venue, Venue::Offline { .. })
    }

    fn now(&self, shell: &Shell) -> Seconds {
        if let Venue::Offline { clock } = self.venue { clock } else { shell.online.now() }
    }

    fn make_invite(&self) -> Option<Invite> {
        let (server, reach) = match &self.venue {
            Venue::Server(server) => (server.clone(), None),
            #[cfg(not(target_arch = "wasm32"))]
            Venue::ThisComputer { server, address, .. } => {
                let app_only = if server.has_bundle() { "" } else { " Guests need the desktop app." };
                (
                    address.clone(),
                    Some(format!("{}{app_only} The room closes when you leave.", server.link().1.in_words())),
                )
            }
            Venue::Offline { .. } => return None,
        };
        let (invitation, page) =
            (Invitation { server, code: self.session.room()?.code }, wire::page_address());
        let route = invitation.route(page.as_ref());
        let link = page.as_ref().unwrap_or(&invitation.server).link_to(&route);
        #[cfg(not(target_arch = "wasm32"))]
        if let Venue::ThisComputer { on_link, .. } = self.venue {
            on_link(&link);
        }
        Some(Invite { route, code: invitation.code.to_string(), qr: Qr::new(&link), link, reach })
    }

    /// Reads what the room has said, and takes up a new round if there is one.
    fn listen(&mut self, shell: &mut Shell) {
        self.session.update(self.now(shell));
        if self.invite.is_none() {
            self.invite = self.make_invite();
        }
        if let Some(cause) = self.session.take_declined() {
            shell.toasts.problem(cause);
        }
        let members = self.session.room().map_or(0, |room| room.members.len());
        if std::mem::replace(&mut self.members, members) < members {
            shell.audio.play(look::ARRIVAL);
        }
        let round = self.session.round().map(|round| round.number);
        if let Some(mut over) = self.battle.take_if(|battle| Some(battle.number) != round) {
            over.keep_replay(shell);
        }
        if let Some(number) =
            round.filter(|_| self.battle.is_none() && self.session.status() == &Status::InRoom)
        {
            match self.open_round() {
                Ok(round) => self.battle = Some(Battle::new(number, round, self.is_offline())),
                Err(cause) => {
                    self.session.abandon(Refusal::Invalid(format!("This game cannot be shown: {cause}")))
                }
            }
        }
    }

    fn open_round(&self) -> Result<Box<dyn AnyRound>, String> {
        match self.session.round().map(|round| &round.program) {
            Some(Program::Game(setup)) => {
                let cabinet = find_cabinet(&setup.game).map_err(|error| error.to_string())?;
                cabinet.join_round(&self.session).map_err(|error| error.to_string())
            }
            _ => Ok(Box::new(CartRound::new(self.cart.as_ref(), &self.session)?)),
        }
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Wish> {
        if let Status::Ended(refusal) = self.session.status() {
            return waiting::show_ending(ui, refusal, shell);
        }
        let is_in_lobby =
            self.session.room().is_some_and(|room| room.phase == Phase::Lobby && room.host.is_some());
        let now = self.now(shell);
        let wish = match &mut self.battle {
            Some(battle) => {
                battle.show(ui, now, &mut self.session, self.invite.as_ref(), self.wanted.is_some(), shell)
            }
            None if is_in_lobby => self.lobby.show(ui, &mut self.session, self.invite.as_ref(), shell),
            None => {
                let waited = shell.online.now() - self.opened_at;
                waiting::show(ui, self.session.status(), self.wanted.as_ref(), waited, shell)
            }
        };
        if let Status::Reconnecting(_) = self.session.status() {
            arena::banner(ui.ctx(), ui.max_rect(), "Connection lost. Trying again…");
        }
        wish
    }

    fn grant(&mut self, wish: &Wish, shell: &mut Shell) {
        self.session.leave();
        shell.go_back();
        match (wish, self.wanted.clone(), &self.venue) {
            (Wish::FindAnother, Some(setup), Venue::Server(server)) => {
                Self::find_match(server.clone(), &setup, shell)
            }
            (Wish::PlayBots, Some(setup), _) => Self::against_bots(setup, Skill::Normal, true, shell),
            _ => {}
        }
    }
}

impl Screen for RoomScreen {
    fn route(&self) -> String {
        self.invite.as_ref().map_or(&self.first_route, |invite| &invite.route).clone()
    }

    fn logic(&mut self, ctx: &Context, shell: &mut Shell) {
        self.listen(shell);
        self.battle.iter_mut().for_each(|battle| battle.round.attend(ctx, &mut self.session, shell));
        let is_unseen = shell.online.now() - self.drawn_at > UNSEEN_SECONDS;
        let is_hidden = ctx.input(|input| input.viewport().visible() == Some(false));
        let now = self.now(shell);
        if let Some(battle) = self.battle.as_mut().filter(|_| is_unseen) {
            battle.run_unseen(now, &mut self.session, is_hidden, shell);
        }
        if !self.is_offline() {
            ctx.request_repaint_after_secs(if self.battle.is_some() {
                UNSEEN_SECONDS as f32
            } else {
                POLL_SECONDS
            });
        }
    }

    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.drawn_at = shell.online.now();
        if let (Venue::Offline { clock }, Some(battle)) = (&mut self.venue, &self.battle)
            && !battle.is_paused()
        {
            *clock += f64::from(shell.elapsed);
            self.listen(shell);
        }
        if let Some(wish) = self.show(ui, shell) {
            self.grant(&wish, shell);
        }
        // An offline room answers at once, and has no socket to wake the screen with.
        if self.is_offline() && ui.input(|input| !input.events.is_empty()) {
            ui.ctx().request_repaint();
        }
    }

    fn tune(&self) -> Option<Arc<Tune>> {
        self.battle.as_ref()?.round.tune()
    }

    fn music(&self) -> Option<&Song<'_>> {
        self.battle.as_ref().map_or(Some(&sounds::MENU_MUSIC), |battle| battle.music())
    }

    fn status(&self) -> Value {
        let room = self.session.room();
        let phase = match (self.session.status(), room.map(|room| room.phase)) {
            (Status::Ended(_), _) => "ended",
            (_, None) => "waiting",
            (_, Some(Phase::Lobby)) => "lobby",
            (_, Some(Phase::Playing | Phase::Stalled)) => "playing",
            (_, Some(Phase::Results(_))) => "results",
        };
        let places = room.iter().flat_map(|room| &room.players).map(|one| Some(one.placing?.place));
        json!({
            "phase": phase,
            "link": self.invite.as_ref().map(|invite| &invite.link),
            "round": self.battle.as_ref().map(|battle| battle.number),
            "seat": self.session.seat(),
            "places": Vec::from_iter(places),
            "game": self.battle.as_ref().map(|battle| battle.round.status()),
        })
    }

    /// The seat is not given up: a player who reloads the page has it back.
    fn closing(&mut self, shell: &mut Shell) {
        self.battle.iter_mut().for_each(|battle| battle.keep_replay(shell));
    }
}
