//! Turns what a room says into the lines that a client is sent.

use carom_net::{MemberId, Phase, Player, Rematch, RoomState, ToClient};

#[derive(Default)]
pub(super) struct Narrator {
    me: Option<MemberId>,
    /// The room as last narrated, once its first game has started.
    room: Option<RoomState>,
    /// Whether this client knows of a vote, and so is owed its outcome.
    awaits_vote: bool,
}

fn say(lines: &mut String, line: &str) {
    lines.push_str(line);
    lines.push('\n');
}

impl Narrator {
    pub(super) fn nickname(&self) -> Option<&str> {
        self.player().map(|player| player.name.as_str())
    }

    pub(super) fn is_playing(&self) -> bool {
        self.player().is_some_and(|player| player.placing.is_none())
    }

    pub(super) fn has_ended(&self) -> bool {
        self.rematch().is_some()
    }

    pub(super) fn note_own_vote(&mut self, lines: &mut String) {
        if self.rematch() == Some(Rematch::SomeoneLeft) {
            say(lines, "REMATCH_FAILED");
        } else {
            self.awaits_vote = true;
        }
    }

    pub(super) fn narrate(&mut self, message: ToClient, lines: &mut String) {
        match message {
            ToClient::Welcome(me) => self.me = Some(me),
            ToClient::Stream(_, json) => {
                say(lines, &format!("OPPONENT_STATE:{}", String::from_utf8_lossy(&json)))
            }
            ToClient::State(room) if room.phase != Phase::Lobby => {
                let before = self.room.replace(room.clone());
                let same_game = before.filter(|before| before.round == room.round);
                if same_game.is_none() {
                    self.start_game(&room, lines);
                }
                self.tell_places(same_game.as_ref(), lines);
                if let Some(before) = same_game {
                    self.tell_votes(&before, &room, lines);
                }
            }
            _ => {}
        }
    }

    fn start_game(&mut self, room: &RoomState, lines: &mut String) {
        if std::mem::take(&mut self.awaits_vote) {
            say(lines, "REMATCH_ACCEPTED");
        }
        let names: Vec<_> = room.players.iter().map(|player| player.name.as_str()).collect();
        say(lines, &format!("GAME_START:{}:{}", names.len(), names.join(",")));
    }

    fn tell_places(&self, before: Option<&RoomState>, lines: &mut String) {
        let Some(placing) = self.player().and_then(|player| player.placing) else { return };
        let was_placed = before.and_then(|room| self.player_in(room)).is_some_and(|me| me.placing.is_some());
        if !was_placed && !placing.won {
            say(lines, &format!("RANK:{}", placing.place));
        }
        if self.has_ended() && before.is_none_or(|room| room.phase == Phase::Playing) {
            say(lines, &format!("GAME_END:{}:{}", if placing.won { "WIN" } else { "LOSE" }, placing.place));
        }
    }

    fn tell_votes(&mut self, before: &RoomState, room: &RoomState, lines: &mut String) {
        for (was, is) in before.players.iter().zip(&room.players) {
            if is.wants_rematch && !was.wants_rematch && Some(is.member) != self.me {
                say(lines, "REMATCH_REQUEST");
                self.awaits_vote = true;
            }
        }
        let has_failed = matches!(room.phase, Phase::Results(Rematch::TimedOut | Rematch::SomeoneLeft));
        if has_failed && room.phase != before.phase && std::mem::take(&mut self.awaits_vote) {
            say(lines, "REMATCH_FAILED");
        }
    }

    fn rematch(&self) -> Option<Rematch> {
        if let Phase::Results(rematch) = self.room.as_ref()?.phase { Some(rematch) } else { None }
    }

    fn player(&self) -> Option<&Player> {
        self.player_in(self.room.as_ref()?)
    }

    fn player_in<'a>(&self, room: &'a RoomState) -> Option<&'a Player> {
        room.players.iter().find(|player| Some(player.member) == self.me)
    }
}
