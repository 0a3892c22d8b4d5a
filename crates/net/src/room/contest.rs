//! A round from its countdown to the vote on a rematch.

use carom_core::Seat;

use super::members::{Members, Occupant};
use crate::limits::{COUNTDOWN, REMATCH_WAIT, SEAT_KEPT};
use crate::referee::{Calls, Referee};
use crate::{MemberId, Phase, Player, Presence, Program, Rematch, Round, Seconds, ToClient};

pub(super) struct Contest {
    pub(super) number: u32,
    program: Program,
    starts_at: Seconds,
    pub(super) referee: Box<dyn Referee>,
    pub(super) players: Vec<Player>,
    vote: Vote,
}

#[derive(Clone, Copy)]
enum Vote {
    NotBegun,
    Until(Seconds),
    TimedOut,
}

impl Contest {
    pub(super) fn new(
        now: Seconds,
        number: u32,
        program: Program,
        referee: Box<dyn Referee>,
        line_up: &[&Occupant],
    ) -> Self {
        let enter = |occupant: &&Occupant| Player {
            member: occupant.id,
            name: occupant.name.clone(),
            bot: occupant.bot(),
            presence: occupant.presence(),
            retired: false,
            placing: None,
            wants_rematch: false,
        };
        let starts_at = if matches!(program, Program::Game(_)) { now + COUNTDOWN } else { now };
        let players = line_up.iter().map(enter).collect();
        Self { number, program, starts_at, referee, players, vote: Vote::NotBegun }
    }

    pub(super) fn clock(&self, now: Seconds) -> Seconds {
        now - self.starts_at
    }

    pub(super) fn is_over(&self) -> bool {
        self.referee.standings().are_final()
    }

    pub(super) fn seat_of(&self, member: MemberId) -> Option<Seat> {
        self.players.iter().position(|player| player.member == member).map(|seat| seat as Seat)
    }

    /// The player in `seat`, if what they do still counts.
    pub(super) fn active(&self, seat: Seat) -> Option<&Player> {
        self.players.get(usize::from(seat)).filter(|player| !player.retired && !self.is_over())
    }

    /// The round so far, for someone who has not seen it.
    pub(super) fn introduce(&self, now: Seconds, calls: &mut Calls) -> ToClient {
        let round = Round { number: self.number, program: self.program.clone(), clock: self.clock(now) };
        ToClient::Round(round, self.referee.catch_up(calls))
    }

    pub(super) fn retire(&mut self, seat: Seat, now: Seconds, calls: &mut Calls) {
        if self.active(seat).is_some() && self.referee.standings().placing(seat).is_none() {
            self.players[usize::from(seat)].retired = true;
            self.referee.retire(seat);
            self.referee.advance(self.clock(now), calls);
        }
    }

    /// Moves the round on, and says whether its players or its phase changed.
    pub(super) fn advance(&mut self, now: Seconds, members: &Members, calls: &mut Calls) -> bool {
        let phase = self.phase();
        let mut changed = false;
        for seat in 0..self.players.len() as Seat {
            let player = &mut self.players[usize::from(seat)];
            let presence = match members.get(player.member) {
                Some(member) if member.away_since().is_none_or(|since| now < since + SEAT_KEPT) => {
                    member.presence()
                }
                _ => Presence::Gone,
            };
            changed |= std::mem::replace(&mut player.presence, presence) != presence;
            if presence == Presence::Gone {
                self.retire(seat, now, calls);
            }
        }
        if !self.is_over() {
            self.referee.advance(self.clock(now), calls);
        }
        for (seat, player) in (0..).zip(&mut self.players) {
            let placing = self.referee.standings().placing(seat);
            changed |= std::mem::replace(&mut player.placing, placing) != placing;
        }
        if matches!(self.vote, Vote::Until(deadline) if deadline <= now) {
            self.vote = Vote::TimedOut;
            self.players.iter_mut().for_each(|player| player.wants_rematch = false);
        }
        changed || phase != self.phase()
    }

    pub(super) fn deadlines(&self, members: &Members) -> impl Iterator<Item = Seconds> {
        let referee = self.referee.deadline().filter(|_| !self.is_over());
        let vote = if let Vote::Until(deadline) = self.vote { Some(deadline) } else { None };
        let awaited = self.players.iter().filter(|player| player.presence == Presence::Away);
        let seats = awaited.filter_map(|player| Some(members.get(player.member)?.away_since()? + SEAT_KEPT));
        seats.chain(vote).chain(referee.map(|clock| self.starts_at + clock))
    }

    /// Counts a vote, and says whether everyone has now voted. Bots always want another game.
    pub(super) fn vote(&mut self, now: Seconds, member: MemberId) -> bool {
        let Phase::Results(rematch) = self.phase() else { return false };
        let Some(seat) = self.seat_of(member).filter(|_| rematch != Rematch::SomeoneLeft) else {
            return false;
        };
        self.players[usize::from(seat)].wants_rematch = true;
        if rematch != Rematch::Voting {
            self.vote = Vote::Until(now + REMATCH_WAIT);
        }
        self.players.iter().all(|player| player.wants_rematch || player.bot.is_some())
    }

    pub(super) fn phase(&self) -> Phase {
        if !self.is_over() {
            return if self.referee.is_stalled() { Phase::Stalled } else { Phase::Playing };
        }
        Phase::Results(match self.vote {
            _ if self.players.iter().any(|player| player.presence == Presence::Gone) => Rematch::SomeoneLeft,
            Vote::NotBegun => Rematch::Open,
            Vote::Until(_) => Rematch::Voting,
            Vote::TimedOut => Rematch::TimedOut,
        })
    }
}
