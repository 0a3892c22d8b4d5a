//! A room: its lobby, its rounds and its rematches.

mod contest;
mod members;
mod plan;

use std::sync::Arc;

use carom_core::{Hash, MAX_SEED, Seat, SetupError};
use contest::Contest;
use members::{Members, Occupant};
use plan::Plan;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::limits::{MAX_PLAYERS, MAX_STREAM_BYTES};
use crate::referee::{Audience, Calls};
use crate::{
    Catalog, Choice, Listing, MemberId, Message, Phase, Refusal, RoomCode, RoomState, Seconds, ToClient,
    ToServer, Visitor,
};

/// One connection, by a number of the caller's choosing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Peer(pub u64);

/// An encoded [`ToClient`], and where to send it.
pub struct Delivery {
    pub to: Vec<Peer>,
    pub bytes: Vec<u8>,
    /// Whether to hang up after it.
    pub is_last: bool,
}

/// Feed it with [`admit`](Self::admit), [`receive`](Self::receive) and
/// [`disconnect`](Self::disconnect). After those, and at each [`deadline`](Self::deadline), call
/// [`advance`](Self::advance) and send what that returns.
pub struct Room {
    code: RoomCode,
    catalog: Arc<Catalog>,
    /// Each round's seed is derived from this.
    entropy: u64,
    members: Members,
    /// Whether matchmaking made it. If so it has no host, and latecomers only watch.
    is_matched: bool,
    plan: Option<Plan>,
    rounds: u32,
    contest: Option<Contest>,
    state_changed: bool,
    calls: Calls,
    deliveries: Vec<Delivery>,
}

impl Room {
    /// A room whose first visitor becomes its host.
    pub fn private(code: RoomCode, catalog: Arc<Catalog>, entropy: u64) -> Self {
        Self {
            code,
            catalog,
            entropy,
            members: Members::default(),
            is_matched: false,
            plan: None,
            rounds: 0,
            contest: None,
            state_changed: false,
            calls: Calls::new(),
            deliveries: Vec::new(),
        }
    }

    /// Turns a new room into one with no host, and starts its first round. With no `choice`, it is
    /// for players who report on games of their own.
    ///
    /// # Errors
    /// If `choice` cannot be played by these players.
    pub fn start_match(
        &mut self,
        now: Seconds,
        choice: Option<Choice>,
        players: &[(Peer, Visitor)],
    ) -> Result<(), SetupError> {
        self.is_matched = true;
        self.plan = Some(choice.map_or(Ok(Plan::hearsay()), |choice| Plan::new(choice, &self.catalog))?);
        for (peer, visitor) in players {
            self.admit(now, *peer, &Visitor { spectator: false, ..visitor.clone() });
        }
        self.start_round(now)
    }

    pub fn admit(&mut self, now: Seconds, peer: Peer, visitor: &Visitor) {
        let (id, replaced) = match self.members.admit(now, peer, &visitor.trimmed()) {
            Ok(admitted) => admitted,
            Err(refusal) => return self.send([peer], &ToClient::Refused(refusal)),
        };
        self.send(replaced, &ToClient::Refused(Refusal::Replaced));
        if !self.is_matched {
            self.members.host.get_or_insert(id);
        } else if self.contest.as_ref().is_some_and(|contest| contest.seat_of(id).is_none()) {
            self.members.set_spectator(id, true);
        }
        self.send([peer], &ToClient::Welcome(id));
        self.state_changed = true;
        self.introduce_round(now, vec![peer]);
    }

    /// The connection is lost, but its member may return.
    pub fn disconnect(&mut self, now: Seconds, peer: Peer) {
        self.state_changed |= self.members.disconnect(now, peer).is_some();
    }

    /// Anything that is untimely, or not the sender's to say, is ignored.
    pub fn receive(&mut self, now: Seconds, peer: Peer, message: ToServer) {
        let Some(sender) = self.members.hear(now, peer) else { return };
        match message {
            ToServer::Inputs { .. } | ToServer::Stream(_) => self.pass_to_referee(now, sender, message),
            ToServer::Ping(sent) => {
                let clock = self.contest.as_ref().map_or(0.0, |contest| contest.clock(now));
                self.send([peer], &ToClient::Pong(sent, clock));
            }
            ToServer::Resync => self.introduce_round(now, vec![peer]),
            message => {
                if let Err(error) = self.obey(now, sender, message) {
                    self.send([peer], &ToClient::Declined(error.to_string()));
                }
            }
        }
    }

    /// Does what is due by `now`, and returns all that there is to send.
    pub fn advance(&mut self, now: Seconds) -> impl Iterator<Item = Delivery> + use<'_> {
        while let Some((absent, _)) = { self.members.expiries().find(|&(_, expiry)| expiry <= now) } {
            self.remove(absent);
        }
        self.settle(now, &[]);
        self.deliveries.drain(..)
    }

    pub fn deadline(&self) -> Option<Seconds> {
        let contest = self.contest.iter().flat_map(|contest| contest.deadlines(&self.members));
        self.members.expiries().map(|(_, expiry)| expiry).chain(contest).min_by(f64::total_cmp)
    }

    /// Whether nobody is left in it, or awaited.
    pub fn is_deserted(&self) -> bool {
        self.members.people().next().is_none()
    }

    pub fn is_showing_results(&self) -> bool {
        self.contest.as_ref().is_some_and(Contest::is_over)
    }

    pub fn listing(&self) -> Option<&Listing> {
        self.plan.as_ref().map(|plan| &plan.listing)
    }

    /// How many rounds it has started.
    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    /// The state of each world of the round.
    pub fn hashes(&self) -> Vec<Hash> {
        self.contest.as_ref().map(|contest| contest.referee.hashes()).unwrap_or_default()
    }

    pub fn state(&self) -> RoomState {
        RoomState {
            code: self.code,
            host: self.members.host,
            bot_runner: self.members.bot_runner(),
            locked: self.members.locked,
            listing: self.listing().cloned(),
            members: self.members.describe(self.seats()),
            phase: self.contest.as_ref().map_or(Phase::Lobby, Contest::phase),
            round: self.rounds,
            players: self.contest.as_ref().map(|contest| contest.players.clone()).unwrap_or_default(),
        }
    }

    fn seats(&self) -> usize {
        self.plan.as_ref().map_or(MAX_PLAYERS, |plan| *plan.listing.seats.end()).into()
    }

    fn is_streamed(&self) -> bool {
        self.plan.as_ref().is_some_and(Plan::is_streamed)
    }

    fn pass_to_referee(&mut self, now: Seconds, sender: MemberId, message: ToServer) {
        let Some(contest) = &mut self.contest else { return };
        let clock = contest.clock(now);
        match message {
            ToServer::Inputs { round, seat, after, tape } if round == contest.number => {
                let holder = contest.active(seat).and_then(|player| match player.bot {
                    Some(_) => self.members.bot_runner(),
                    None => Some(player.member),
                });
                if holder == Some(sender) {
                    contest.referee.take_inputs(clock, seat, after, &tape);
                }
            }
            ToServer::Stream(bytes) if bytes.len() <= MAX_STREAM_BYTES => {
                if let Some(seat) = contest.seat_of(sender).filter(|&seat| contest.active(seat).is_some()) {
                    let was_stalled = contest.referee.is_stalled();
                    contest.referee.take_stream(clock, seat, bytes, &mut self.calls);
                    self.state_changed |= was_stalled != contest.referee.is_stalled();
                }
            }
            _ => {}
        }
    }

    /// Carries out a message that changes the room's state.
    fn obey(&mut self, now: Seconds, sender: MemberId, message: ToServer) -> Result<(), SetupError> {
        let is_host = self.members.host == Some(sender);
        let may_arrange = is_host && self.contest.is_none();
        match message {
            ToServer::Leave => self.remove(sender),
            ToServer::Spectate(watch) if self.contest.is_none() && !(is_host && self.is_streamed()) => {
                self.members.set_spectator(sender, watch);
            }
            ToServer::Rename(name) if self.contest.is_none() => {
                self.members.rename(sender, &crate::clean_nickname(&name))
            }
            ToServer::Resign => {
                if let Some(contest) = &mut self.contest
                    && let Some(seat) = contest.seat_of(sender)
                {
                    contest.retire(seat, now, &mut self.calls);
                }
            }
            ToServer::VoteRematch => {
                if self.contest.as_mut().is_some_and(|contest| contest.vote(now, sender)) {
                    self.start_round(now)?;
                }
            }
            ToServer::Choose(choice) if may_arrange => self.choose(sender, choice)?,
            ToServer::AddBot(skill) if may_arrange && !self.is_streamed() => {
                if self.members.line_up(self.seats()).len() < self.seats() {
                    self.members.add_bot(skill).map_err(|full| SetupError::Invalid(full.to_string()))?;
                }
            }
            ToServer::Start if may_arrange => self.start_round(now)?,
            ToServer::Remove(member) if is_host && member != sender => {
                let peer = self.members.get(member).and_then(Occupant::peer);
                self.send(peer, &ToClient::Refused(Refusal::Removed));
                self.members.ban(member);
                self.remove(member);
            }
            ToServer::Lock(locked) if is_host => self.members.locked = locked,
            ToServer::BackToLobby if is_host => self.contest = None,
            _ => return Ok(()),
        }
        self.state_changed = true;
        Ok(())
    }

    fn choose(&mut self, host: MemberId, choice: Choice) -> Result<(), SetupError> {
        self.plan = Some(Plan::new(choice, &self.catalog)?);
        if self.is_streamed() {
            self.members.set_spectator(host, false);
            while let Some(bot) = { self.members.iter().find(|one| one.bot().is_some()).map(|bot| bot.id) } {
                self.members.remove(bot);
            }
        }
        Ok(())
    }

    fn remove(&mut self, member: MemberId) {
        if self.members.host == Some(member) && self.is_streamed() {
            (self.plan, self.contest) = (None, None);
        }
        self.members.remove(member);
        self.state_changed = true;
    }

    fn start_round(&mut self, now: Seconds) -> Result<(), SetupError> {
        let Some(plan) = &self.plan else { return Ok(()) };
        // Those who voted for a rematch keep their seats, even through a moment's disconnection.
        let line_up = match &self.contest {
            Some(last) => last.players.iter().filter_map(|player| self.members.get(player.member)).collect(),
            None => self.members.line_up(self.seats()),
        };
        let number = self.rounds + 1;
        let seed = xxh3_64_with_seed(&number.to_le_bytes(), self.entropy) & MAX_SEED;
        let (program, referee) = plan.open_round(&self.catalog, line_up.len() as Seat, seed)?;
        let contest = Contest::new(now, number, program, referee, &line_up);
        self.deliver_calls(&[]);
        (self.rounds, self.contest, self.state_changed) = (number, Some(contest), true);
        self.introduce_round(now, self.peers(&Audience::Everyone));
        Ok(())
    }

    fn introduce_round(&mut self, now: Seconds, peers: Vec<Peer>) {
        // What is pending goes only to the others, since the introduction will contain it.
        self.settle(now, &peers);
        if let Some(contest) = &self.contest {
            let introduction = contest.introduce(now, &mut self.calls);
            self.send(peers, &introduction);
        }
    }

    fn settle(&mut self, now: Seconds, newcomers: &[Peer]) {
        if let Some(contest) = &mut self.contest {
            self.state_changed |= contest.advance(now, &self.members, &mut self.calls);
        }
        self.deliver_calls(newcomers);
        if std::mem::take(&mut self.state_changed) {
            self.send(self.peers(&Audience::Everyone), &ToClient::State(self.state()));
        }
    }

    fn deliver_calls(&mut self, except: &[Peer]) {
        for (audience, message) in std::mem::take(&mut self.calls) {
            self.send(self.peers(&audience).into_iter().filter(|peer| !except.contains(peer)), &message);
        }
    }

    fn peers(&self, audience: &Audience) -> Vec<Peer> {
        let seat_of = |occupant: &Occupant| self.contest.as_ref()?.seat_of(occupant.id);
        let listens = |occupant: &&Occupant| match *audience {
            Audience::Everyone => true,
            Audience::Only(seat) => seat_of(occupant) == Some(seat),
            Audience::AllBut(seat) => seat_of(occupant) != Some(seat),
        };
        self.members.iter().filter(listens).filter_map(Occupant::peer).collect()
    }

    fn send(&mut self, to: impl IntoIterator<Item = Peer>, message: &ToClient) {
        let to = Vec::from_iter(to);
        if !to.is_empty() {
            let is_last = matches!(message, ToClient::Refused(_));
            self.deliveries.push(Delivery { to, bytes: message.encode(), is_last });
        }
    }
}
