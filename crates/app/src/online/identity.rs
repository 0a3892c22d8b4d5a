//! Which server this device uses, and who it is there. No server is shown another's secrets.

use carom_core::StateHasher;
use carom_net::{Secret, ServerAddress, Visitor};

use crate::Shell;

const SERVER_KEY: &str = "online/server.json";

pub(super) fn known_server(shell: &mut Shell) -> Option<ServerAddress> {
    shell.store.load(SERVER_KEY).or_else(|| shell.online.home_server.clone())
}

pub(super) fn remember_server(server: &ServerAddress, shell: &mut Shell) {
    shell.store.save(SERVER_KEY, server);
}

/// A name for a file about `subject`, whatever characters that has.
pub(super) fn key(kind: &str, subject: &impl serde::Serialize) -> String {
    let mut hasher = StateHasher::default();
    hasher.write(subject);
    format!("online/{kind}-{}.json", hasher.finish())
}

/// The token that this player's leaderboard entries belong to.
pub(super) fn player_token(server: &ServerAddress, shell: &mut Shell) -> Secret {
    let key = key("player", server);
    shell.store.load(&key).unwrap_or_else(|| {
        let token = Secret::random();
        shell.store.save(&key, &token);
        token
    })
}

/// This player for one visit to a room, with the means to reclaim a seat from before a reload.
pub(super) fn visitor(server: &ServerAddress, shell: &mut Shell) -> Visitor {
    let key = key("seats", server);
    let former_secrets: Vec<_> = shell.store.load(&key).unwrap_or_default();
    let visitor =
        Visitor { former_secrets, ..Visitor::new(shell.preferences.player_name(), Secret::random()) };
    let latest =
        [&visitor.secret].into_iter().chain(&visitor.former_secrets).take(Visitor::MAX_FORMER_SECRETS);
    shell.store.save(&key, &Vec::from_iter(latest));
    visitor
}
