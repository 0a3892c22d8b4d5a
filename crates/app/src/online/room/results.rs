//! The places at the end of a round, and the vote on another.

use carom_net::{Phase, Player, Presence, Rematch, RoomState, Session, ToServer};
use egui::{Context, Ui};

use super::Wish;
use crate::draw::{grouped, ordinal};
use crate::online::look::{self, Row};
use crate::ui::theme::{CORAL, FAINT, GAP, GOLD, MINT, TEXT, WELL};
use crate::ui::{self, Button, Focusable, icons};

pub(super) fn show(ctx: &Context, room: &RoomState, session: &mut Session, is_matched: bool) -> Option<Wish> {
    let own = session.seat().and_then(|seat| room.players.get(usize::from(seat)));
    ui::dialog(ctx, &headline(room, own), |ui| {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = GAP / 2.0;
            let mut players: Vec<_> = room.players.iter().collect();
            players.sort_by_key(|player| player.placing.map(|placing| placing.place));
            players.into_iter().for_each(|player| player_row(ui, player, Some(player) == own));
        });
        let may_rematch = rematch(ui, room, own, session);
        let onward = if session.is_host() {
            Some(("Lobby", look::PEOPLE))
        } else {
            is_matched.then_some(("New match", look::SEARCH))
        };
        let first = onward
            .map(|(label, icon)| Button::new(label).icon(icon))
            .map(|button| if may_rematch { button } else { button.primary() });
        match ui::button_row(ui, first.into_iter().chain([Button::new("Leave").icon(icons::HOME)])) {
            Some(0) if session.is_host() => session.send(&ToServer::BackToLobby),
            Some(0) if is_matched => return Some(Wish::FindAnother),
            Some(_) => return Some(Wish::Leave),
            None => {}
        }
        None
    })
}

fn headline(room: &RoomState, own: Option<&Player>) -> String {
    let winners: Vec<_> =
        room.players.iter().filter(|player| player.placing.is_some_and(|placing| placing.won)).collect();
    match (own.and_then(|own| own.placing), winners.as_slice()) {
        (_, []) => "Game over".to_owned(),
        (Some(placing), [_]) if placing.won => "You win!".to_owned(),
        (Some(placing), _) if placing.won => "You share the win!".to_owned(),
        (Some(placing), _) if room.players.len() > 2 => format!("You came {}", ordinal(placing.place)),
        (_, [winner]) => format!("{} wins!", winner.name),
        _ => "The win is shared".to_owned(),
    }
}

fn player_row(ui: &mut Ui, player: &Player, is_own: bool) {
    let Some(placing) = player.placing else { return };
    let mut row = Row::new(ui, &format!("{}. {}: {}", placing.place, player.name, placing.score), is_own);
    ui::medal(&row.canvas, row.badge, Row::BADGE_RADIUS, placing.place.into());
    row.figure(&grouped(placing.score), 21.0, GOLD);
    match player.presence {
        Presence::Gone => row.figure("left", 15.0, CORAL),
        Presence::Away => row.figure("away", 15.0, CORAL),
        Presence::Here if player.wants_rematch => row.icon(look::CHECK, MINT),
        Presence::Here if player.bot.is_some() => row.icon(look::BOT, FAINT),
        Presence::Here => {}
    }
    row.name(&player.name, TEXT);
}

/// Says whether a rematch is still possible. It always takes the same room, so that no button moves
/// from under a finger when someone else votes.
fn rematch(ui: &mut Ui, room: &RoomState, own: Option<&Player>, session: &mut Session) -> bool {
    let people = || room.players.iter().filter(|player| player.bot.is_none());
    let (votes, voters) = (people().filter(|one| one.wants_rematch).count(), people().count());
    let is_possible = room.phase != Phase::Results(Rematch::SomeoneLeft);
    let (news, color) = match room.phase {
        _ if !is_possible => ("Someone left, so there is no rematch.".to_owned(), CORAL),
        Phase::Results(Rematch::TimedOut) => ("Not everyone answered in time.".to_owned(), CORAL),
        Phase::Results(Rematch::Voting) => (format!("{votes} of {voters} want a rematch."), MINT),
        _ => ("A rematch needs every player's vote.".to_owned(), FAINT),
    };
    if voters > 1 {
        look::centered(ui, &news, 16.0, color);
    }
    if let Some(own) = own {
        let may_vote = is_possible && !own.wants_rematch;
        let label = if is_possible && own.wants_rematch { "Waiting for the others" } else { "Rematch" };
        let button = Button::new(label).icon(icons::RESTART).height(56.0);
        let button = if may_vote { button.primary() } else { button.colors(WELL, FAINT) };
        if look::wide(ui, button).focus_by_default().clicked() && may_vote {
            session.send(&ToServer::VoteRematch);
        }
    }
    is_possible
}
