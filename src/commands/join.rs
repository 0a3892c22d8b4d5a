use std::time::{Duration, Instant};

use anyhow::bail;
use carom_core::{Bot, Game, Skill};
use carom_games::{GameJob, with_game};
use carom_net::{
    Catalog, Hello, Invitation, Phase, Play, Program, Rematch, Request, Seconds, Secret, Session, Status,
    ToServer, Visitor,
};
use carom_server::Socket;
use serde_json::json;

use crate::output::print_json;

const FRAME: Duration = Duration::from_millis(8);
/// Time for the last message to be sent, before the process ends.
const GOODBYE: Duration = Duration::from_millis(200);
/// How often the bot seconds a vote that is still open.
const REVOTE: Seconds = 2.0;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The room's link
    link: Invitation,
    /// Open no window: a bot plays, seconds every rematch, and prints each result as JSON
    #[arg(long, value_name = "easy|normal|hard")]
    bot: Option<Skill>,
    /// Have the bot leave after this many rounds
    #[arg(long, value_name = "N", requires = "bot")]
    rounds: Option<u32>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    match args.bot {
        Some(skill) => Guest::new(&args.link, skill).visit(args.rounds),
        #[cfg(feature = "arcade")]
        None => crate::arcade::open(|shell| carom_app::online::join(args.link, shell)),
        #[cfg(not(feature = "arcade"))]
        None => Err(crate::no_graphics()),
    }
}

/// A bot in a room, as any other player is.
struct Guest {
    session: Session,
    skill: Skill,
    clock: Instant,
}

impl Guest {
    fn new(invitation: &Invitation, skill: Skill) -> Self {
        let visitor = Visitor::new(skill.player_name(), Secret::random());
        let hello = Hello {
            version: Catalog::arcade().version(),
            request: Request::JoinRoom { visitor, code: invitation.code },
        };
        let socket = Socket::new(invitation.server.socket_url(), || ());
        Self { session: Session::open(0.0, Box::new(socket), hello), skill, clock: Instant::now() }
    }

    fn next_frame(&mut self) -> anyhow::Result<Seconds> {
        std::thread::sleep(FRAME);
        let now = self.clock.elapsed().as_secs_f64();
        self.session.update(now);
        if let Status::Ended(refusal) = self.session.status() {
            bail!("{refusal}");
        }
        Ok(now)
    }

    fn visit(mut self, rounds: Option<u32>) -> anyhow::Result<()> {
        let (mut played, mut last_round, mut voted_at) = (0, 0, None);
        while rounds.is_none_or(|rounds| played < rounds) {
            let now = self.next_frame()?;
            let (Some(round), Some(room)) = (self.session.round(), self.session.room()) else { continue };
            if let (true, Program::Game(setup)) = (round.number != last_round, &round.program) {
                last_round = round.number;
                with_game(&setup.game.clone(), &mut self)??;
                played += 1;
                continue;
            }
            if room.phase == Phase::Results(Rematch::Voting) && voted_at.is_none_or(|at| now > at + REVOTE) {
                voted_at = Some(now);
                self.session.send(&ToServer::VoteRematch);
            }
            // Nothing is playing the round, so what is said of it would only pile up.
            while self.session.next_feed().is_some() {}
        }
        self.session.leave();
        std::thread::sleep(GOODBYE);
        Ok(())
    }
}

/// Plays the present round to its end.
impl GameJob for &mut Guest {
    type Output = anyhow::Result<()>;

    fn run<G: Game>(self) -> Self::Output {
        let mut play = Play::<G>::new(&self.session)?;
        let room_seat = self.session.seat().unwrap_or(0);
        let mut bot =
            self.skill.bot::<G>(room_seat % play.setup().seats, play.setup().seed ^ u64::from(room_seat));
        while play.is_current(&self.session) {
            let now = self.next_frame()?;
            play.update(now, &mut self.session, |game, input| *input = bot.input(game));
            if let Some(room) = self.session.room().filter(|room| matches!(room.phase, Phase::Results(_)))
                && play.is_caught_up()
            {
                let places = room.players.iter().filter_map(|player| {
                    player.placing.map(|placing| json!({"name": player.name, "place": placing.place, "score": placing.score}))
                });
                let (players, hashes) =
                    (Vec::from_iter(places), Vec::from_iter(play.hashes().iter().map(ToString::to_string)));
                return print_json(
                    &json!({"round": room.round, "players": players, "hashes": hashes, "resyncs": play.resyncs()}),
                );
            }
        }
        Ok(())
    }
}
