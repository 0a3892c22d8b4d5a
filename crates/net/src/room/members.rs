//! Who is in a room: people, connected or awaited, and bots.

use carom_core::Skill;

use super::Peer;
use crate::limits::{HOST_AWAITED, MAX_MEMBERS, SEAT_KEPT};
use crate::{Member, MemberId, Presence, Refusal, Seconds, Secret, Visitor};

/// Clients speak about once a second, so a connection this quiet belongs to a page that is gone.
const FALLEN_SILENT: Seconds = 6.0;
const BOT_NAMES: [&str; 8] = ["Pip", "Juno", "Mochi", "Rex", "Fig", "Nova", "Otto", "Kiwi"];

pub(super) struct Occupant {
    pub(super) id: MemberId,
    pub(super) name: String,
    pub(super) spectator: bool,
    kind: Kind,
}

enum Kind {
    Person { secret: Secret, link: Link },
    Bot(Skill),
}

#[derive(Clone, Copy)]
enum Link {
    Connected { peer: Peer, heard_at: Seconds },
    Away { since: Seconds },
}

impl Occupant {
    pub(super) fn peer(&self) -> Option<Peer> {
        match self.kind {
            Kind::Person { link: Link::Connected { peer, .. }, .. } => Some(peer),
            _ => None,
        }
    }

    pub(super) fn away_since(&self) -> Option<Seconds> {
        match self.kind {
            Kind::Person { link: Link::Away { since }, .. } => Some(since),
            _ => None,
        }
    }

    pub(super) fn bot(&self) -> Option<Skill> {
        match self.kind {
            Kind::Bot(skill) => Some(skill),
            Kind::Person { .. } => None,
        }
    }

    pub(super) fn presence(&self) -> Presence {
        if self.away_since().is_some() { Presence::Away } else { Presence::Here }
    }

    fn is_claimed_by(&self, visitor: &Visitor, now: Seconds) -> bool {
        let Kind::Person { secret, link } = &self.kind else { return false };
        let is_vacant = match link {
            Link::Connected { heard_at, .. } => now - heard_at > FALLEN_SILENT,
            Link::Away { .. } => true,
        };
        *secret == visitor.secret || (is_vacant && visitor.former_secrets.contains(secret))
    }
}

#[derive(Default)]
pub(super) struct Members {
    /// In order of arrival.
    occupants: Vec<Occupant>,
    pub(super) host: Option<MemberId>,
    pub(super) locked: bool,
    banned: Vec<Secret>,
    next_id: u32,
}

impl Members {
    pub(super) fn iter(&self) -> impl Iterator<Item = &Occupant> {
        self.occupants.iter()
    }

    pub(super) fn get(&self, id: MemberId) -> Option<&Occupant> {
        self.iter().find(|occupant| occupant.id == id)
    }

    /// Gives a visitor their old place, or a new one. Also returns the connection that it replaces.
    pub(super) fn admit(
        &mut self,
        now: Seconds,
        peer: Peer,
        visitor: &Visitor,
    ) -> Result<(MemberId, Option<Peer>), Refusal> {
        let kind = Kind::Person { secret: visitor.secret, link: Link::Connected { peer, heard_at: now } };
        if let Some(occupant) = self.occupants.iter_mut().find(|one| one.is_claimed_by(visitor, now)) {
            let replaced = occupant.peer();
            occupant.kind = kind;
            return Ok((occupant.id, replaced));
        }
        if visitor.former_secrets.iter().chain([&visitor.secret]).any(|secret| self.banned.contains(secret)) {
            return Err(Refusal::Removed);
        }
        if self.locked {
            return Err(Refusal::Locked);
        }
        Ok((self.add(&visitor.nickname, visitor.spectator, kind)?, None))
    }

    pub(super) fn add_bot(&mut self, skill: Skill) -> Result<MemberId, Refusal> {
        let name = BOT_NAMES.into_iter().find(|name| !self.has_name(name)).unwrap_or("Bot");
        self.add(name, false, Kind::Bot(skill))
    }

    fn add(&mut self, wanted: &str, spectator: bool, kind: Kind) -> Result<MemberId, Refusal> {
        if self.occupants.len() >= MAX_MEMBERS {
            return Err(Refusal::RoomFull);
        }
        let id = MemberId(self.next_id);
        self.next_id += 1;
        self.occupants.push(Occupant { id, name: String::new(), spectator, kind });
        self.rename(id, wanted);
        Ok(id)
    }

    /// A name that someone else has is given a number.
    pub(super) fn rename(&mut self, id: MemberId, wanted: &str) {
        let numbered = (2..).map(|number| format!("{wanted} {number}"));
        let is_free = |name: &String| self.iter().all(|other| other.id == id || other.name != *name);
        let name = [wanted.to_owned()].into_iter().chain(numbered).find(is_free);
        if let Some(occupant) = self.occupants.iter_mut().find(|one| one.id == id) {
            occupant.name = name.expect("numbers never run out");
        }
    }

    fn has_name(&self, name: &str) -> bool {
        self.iter().any(|occupant| occupant.name == name)
    }

    /// Notes that `peer` has spoken, and says who that is.
    pub(super) fn hear(&mut self, now: Seconds, peer: Peer) -> Option<MemberId> {
        self.relink(peer, Link::Connected { peer, heard_at: now })
    }

    pub(super) fn disconnect(&mut self, now: Seconds, peer: Peer) -> Option<MemberId> {
        self.relink(peer, Link::Away { since: now })
    }

    fn relink(&mut self, peer: Peer, new: Link) -> Option<MemberId> {
        let occupant = self.occupants.iter_mut().find(|occupant| occupant.peer() == Some(peer))?;
        if let Kind::Person { link, .. } = &mut occupant.kind {
            *link = new;
        }
        Some(occupant.id)
    }

    pub(super) fn set_spectator(&mut self, id: MemberId, spectator: bool) {
        self.occupants.iter_mut().filter(|one| one.id == id).for_each(|one| one.spectator = spectator);
    }

    pub(super) fn ban(&mut self, id: MemberId) {
        if let Some(&Occupant { kind: Kind::Person { secret, .. }, .. }) = self.get(id) {
            self.banned.insert(0, secret);
            self.banned.truncate(MAX_MEMBERS);
        }
    }

    /// If the host goes, the room passes to whoever has been in it longest.
    pub(super) fn remove(&mut self, id: MemberId) {
        self.occupants.retain(|occupant| occupant.id != id);
        if self.host == Some(id) {
            let heir = self.people().min_by_key(|person| person.peer().is_none());
            self.host = heir.map(|heir| heir.id);
        }
    }

    pub(super) fn people(&self) -> impl Iterator<Item = &Occupant> {
        self.iter().filter(|occupant| occupant.bot().is_none())
    }

    /// Each absent member, and when the room stops waiting for them.
    pub(super) fn expiries(&self) -> impl Iterator<Item = (MemberId, Seconds)> {
        self.iter().filter_map(|occupant| {
            let patience = if self.host == Some(occupant.id) { HOST_AWAITED } else { SEAT_KEPT };
            Some((occupant.id, occupant.away_since()? + patience))
        })
    }

    pub(super) fn bot_runner(&self) -> Option<MemberId> {
        let connected = self.iter().filter(|occupant| occupant.peer().is_some());
        connected.map(|occupant| occupant.id).min_by_key(|&id| Some(id) != self.host)
    }

    /// Who would fill up to `seats` seats: the host, other people who are here, and then bots.
    pub(super) fn line_up(&self, seats: usize) -> Vec<&Occupant> {
        let is_host = |occupant: &Occupant| self.host == Some(occupant.id);
        let is_ready = |one: &&Occupant| !one.spectator && (is_host(one) || one.away_since().is_none());
        let mut players: Vec<_> = self.iter().filter(is_ready).collect();
        players.sort_by_key(|occupant| (!is_host(occupant), occupant.bot().is_some()));
        players.truncate(seats);
        players
    }

    pub(super) fn describe(&self, seats: usize) -> Vec<Member> {
        let line_up = self.line_up(seats);
        let describe = |occupant: &Occupant| Member {
            id: occupant.id,
            name: occupant.name.clone(),
            bot: occupant.bot(),
            presence: occupant.presence(),
            spectator: occupant.spectator,
            seated: line_up.iter().any(|player| player.id == occupant.id),
        };
        self.iter().map(describe).collect()
    }
}
