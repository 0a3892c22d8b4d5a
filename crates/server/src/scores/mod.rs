//! Leaderboards. A score is never taken on trust: the server plays the run's inputs itself.

mod store;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use carom_core::Setup;
use carom_core::replay::InputLog;
use carom_net::limits::MAX_RUN_TICKS;
use carom_net::scores::{Answer, Board, Question, Ticket};
use carom_net::{Catalog, Refusal, Secret, clean_nickname, random_seed, time_of};
use store::{BoardKey, NewEntry, StoredTicket};
pub use store::{Listed, Store, StoreError};
use tokio::sync::Semaphore;

use crate::Config;
use crate::gate::Pass;
use crate::hub::{Hub, invalid, lock};

const SECONDS_PER_DAY: u64 = 24 * 60 * 60;
/// How much faster than the server's clock an honest device's may run.
const CLOCK_TOLERANCE: f64 = 1.01;
/// What sending a replay or checking a run counts for, against an address's rate.
const HEAVY_REQUEST: f64 = 5.0;

pub(crate) async fn answer(hub: &Arc<Hub>, pass: &Pass, question: Question) -> Result<Answer, Refusal> {
    let boards = &hub.leaderboards;
    let is_run = matches!(question, Question::Submit { .. });
    let cost = if is_run || matches!(question, Question::Replay { .. }) { HEAVY_REQUEST } else { 1.0 };
    pass.with_usage(|usage| usage.score_requests.spend(cost))?;

    // The time is read on arrival, so that waiting for a turn cannot make an early run old enough.
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let _turn = if is_run {
        let _place = boards.waiting_runs.try_acquire().map_err(|_| Refusal::Busy)?;
        Some(boards.checker.acquire().await)
    } else {
        None
    };
    let worker = hub.clone();
    let answer = tokio::task::spawn_blocking(move || worker.leaderboards.answer(now, question)).await;
    let answer = answer.unwrap_or_else(|_| Err(refuse("The server failed to check that run.")));
    match &answer {
        Ok(Answer::Accepted { score, best }) => {
            tracing::info!(score, entry = best.id, rank = best.rank, "run accepted");
            hub.metrics.runs_accepted.add(1);
        }
        Err(refusal) if is_run => {
            tracing::info!(address = %pass.address, %refusal, "run refused");
            hub.metrics.runs_refused.add(1);
        }
        _ => {}
    }
    answer
}

fn refuse(words: &str) -> Refusal {
    Refusal::Invalid(words.to_owned())
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        tracing::error!(%error, "the leaderboards failed");
        refuse("The server cannot reach its leaderboards.")
    }
}

pub(crate) struct Leaderboards {
    store: Mutex<Store>,
    catalog: Arc<Catalog>,
    time_to_check: Duration,
    waiting_runs: Semaphore,
    checker: Semaphore,
}

impl Leaderboards {
    pub(crate) fn open(config: &Config) -> Result<Self, StoreError> {
        Ok(Self {
            store: Mutex::new(Store::create(&config.data)?),
            catalog: config.catalog.clone(),
            time_to_check: config.limits.time_to_check_a_run,
            waiting_runs: Semaphore::new(config.limits.waiting_runs),
            checker: Semaphore::new(1),
        })
    }

    /// `now` is the time since 1970.
    fn answer(&self, now: Duration, question: Question) -> Result<Answer, Refusal> {
        match question {
            Question::AreYouThere => Ok(Answer::Here),
            Question::Top { board, player } => {
                Ok(Answer::Top(lock(&self.store).top(&self.key(now, &board)?, player)?))
            }
            Question::Replay { entry } => {
                let replay = lock(&self.store).replay(entry)?;
                replay.map(Answer::Replay).ok_or_else(|| refuse("That replay is no longer kept."))
            }
            Question::Ticket { board, player } => self.issue_ticket(now, &board, player).map(Answer::Ticket),
            Question::Submit { ticket, player, nickname, inputs } => {
                self.check_run(now, ticket, player, &clean_nickname(&nickname), &inputs)
            }
        }
    }

    fn key(&self, now: Duration, board: &Board) -> Result<BoardKey, Refusal> {
        let (game, mode) = self.catalog.find(&board.game, &board.mode).map_err(invalid)?;
        if !mode.scored {
            return Err(refuse("That mode has no leaderboard."));
        }
        let day = if board.daily { (now.as_secs() / SECONDS_PER_DAY) as u32 } else { BoardKey::ALL_TIME };
        Ok(BoardKey { game: game.id.to_owned(), mode: mode.id.to_owned(), rules: game.rules, day })
    }

    fn setup(&self, ticket: &StoredTicket) -> Result<Setup, Refusal> {
        self.catalog
            .standard_setup(&ticket.board.game, &ticket.board.mode, ticket.seed as u64)
            .map_err(invalid)
    }

    fn issue_ticket(&self, now: Duration, board: &Board, player: Secret) -> Result<Ticket, Refusal> {
        let board = self.key(now, board)?;
        let mut store = lock(&self.store);
        let fresh_seed = random_seed() as i64;
        let seed = if board.day == BoardKey::ALL_TIME {
            fresh_seed
        } else {
            store.seed_of_day(board.day, fresh_seed)?
        };
        let ticket = StoredTicket {
            id: Secret::random(),
            player,
            board,
            seed,
            issued: now.as_secs_f64(),
            score: None,
        };
        store.add_ticket(&ticket)?;
        Ok(Ticket { id: ticket.id, setup: self.setup(&ticket)?.into() })
    }

    fn check_run(
        &self,
        now: Duration,
        ticket: Secret,
        player: Secret,
        nickname: &str,
        inputs: &InputLog,
    ) -> Result<Answer, Refusal> {
        let ticket = lock(&self.store).ticket(ticket, player, now.as_secs_f64())?;
        let ticket = ticket.ok_or_else(|| refuse("That run's ticket is unknown, or over a day old."))?;
        // A client that missed the answer asks again, and is given the same one.
        let score = match ticket.score {
            Some(score) => score,
            None => self.play_and_store(now, &ticket, nickname, inputs)?,
        };
        let best = lock(&self.store).entry_of(&ticket.board, player)?;
        Ok(Answer::Accepted { score, best: best.ok_or_else(|| refuse("That entry has been removed."))? })
    }

    fn play_and_store(
        &self,
        now: Duration,
        ticket: &StoredTicket,
        nickname: &str,
        inputs: &InputLog,
    ) -> Result<i64, Refusal> {
        let (game, _) = self.catalog.find(&ticket.board.game, &ticket.board.mode).map_err(invalid)?;
        if game.rules != ticket.board.rules {
            return Err(refuse("The rules have changed since that run began."));
        }
        if inputs.ticks() > MAX_RUN_TICKS {
            return Err(refuse("That run is longer than three hours."));
        }
        if time_of(inputs.ticks()) > (now.as_secs_f64() - ticket.issued) * CLOCK_TOLERANCE {
            return Err(refuse("That run arrived sooner than it could have been played."));
        }
        let deadline = Instant::now() + self.time_to_check;
        let run = self
            .catalog
            .play_run(&self.setup(ticket)?, nickname.to_owned(), inputs, &mut || Instant::now() < deadline);
        let run = run.map_err(invalid)?;
        let entry = NewEntry { ticket, nickname, run: &run, achieved: now.as_secs() as i64 };
        if !lock(&self.store).add_entry(&entry)? {
            return Err(refuse("That run is a copy of another player's."));
        }
        Ok(run.score)
    }
}

#[cfg(test)]
mod tests;
