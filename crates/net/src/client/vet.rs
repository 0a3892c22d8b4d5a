//! A player can be sent to any server, so what one says is bounded before anything acts on it.

use carom_core::foreign::shorten;

use crate::limits::{MAX_MEMBERS, MAX_PLAYERS};
use crate::scores::{Answer, TOP};
use crate::{Refusal, RoomState, Seconds, ToClient};

/// No clock reads this far from zero: it is thirty thousand years.
const LONGEST: Seconds = 1e12;

/// `message` with its text cut to a length that can be shown, unless no honest server would send it.
pub(super) fn vetted(mut message: ToClient) -> Option<ToClient> {
    let is_possible = match &mut message {
        ToClient::Declined(text)
        | ToClient::Refused(
            Refusal::OtherVersion(text) | Refusal::Invalid(text) | Refusal::Unreachable(text),
        ) => {
            shorten(text);
            true
        }
        ToClient::State(RoomState { members, players, listing, .. }) => {
            members.iter_mut().for_each(|member| shorten(&mut member.name));
            players.iter_mut().for_each(|player| shorten(&mut player.name));
            if let Some(listing) = listing {
                let ids = listing.mode.iter_mut().flat_map(|(game, mode)| [game, mode]);
                ids.chain(&mut listing.title).for_each(shorten);
            }
            let mut places = players.iter().filter_map(|player| Some(player.placing?.place));
            members.len() <= MAX_MEMBERS
                && players.len() <= MAX_PLAYERS.into()
                && places.all(|place| (1..=MAX_PLAYERS).contains(&place))
        }
        ToClient::Scores(Answer::Top(entries)) => {
            entries.iter_mut().for_each(|entry| shorten(&mut entry.nickname));
            entries.len() <= TOP as usize + 1
        }
        ToClient::Round(round, _) => round.clock.abs() < LONGEST,
        ToClient::Pong(sent, clock) => sent.abs() < LONGEST && clock.abs() < LONGEST,
        _ => true,
    };
    is_possible.then_some(message)
}
