//! What the arcade and the server have stored, with one file damaged.

use std::fs;

use carom_app::Arcade;
use carom_app::platform::Platform;
use carom_app::storage::{Disk, Store};
use carom_games::GAMES;
use eframe::App;
use serde_json::json;

use crate::harness::files_in;
use crate::mutator::Mutator;

pub(crate) fn data_folders() -> impl FnMut(&mut Mutator) -> bool {
    let mut files = files_in("tests/samples/0.1.0/data");
    // With the address of a server, and a changed one at that, the arcade might call it.
    files.retain(|(key, _)| !key.starts_with("online/"));
    let more = [
        ("settings/keys.json", json!({ "watermelon.drop": ["Space", "X"] })),
        ("settings/music_volume.json", json!(0.5)),
        ("settings/look_sensitivity.json", json!(0.5)),
        ("progress/breakout-campaign.json", json!({ "level": 2, "reached": 3 })),
        ("progress/labyrinth-campaign.json", json!({ "chapter": 1, "reached": 2 })),
        ("choices/pong.json", json!({ "mode": "versus", "settings": { "versus": { "points": 3 } } })),
        ("choices/cannon.json", json!({ "mode": "duel", "others": { "duel": [{ "bot": "easy" }] } })),
    ];
    files.extend(
        more.map(|(key, data)| (key.to_owned(), json!({ "version": 1, "data": data }).to_string().into())),
    );
    move |mutator| {
        let (folder, (key, valid)) = (tempfile::tempdir().unwrap(), mutator.rng.pick(&files));
        let damaged = if key.ends_with(".json") { mutator.document(valid) } else { mutator.bytes(valid) };
        for (name, bytes) in &files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, if name == key { &damaged } else { bytes }).unwrap();
        }
        let mut arcade = Arcade::new(Platform::default(), Store::new(Disk::new(folder.path())));
        let ctx = egui::Context::default();
        arcade.attach(&ctx);
        let game = GAMES.iter().map(|game| game.id).find(|&game| key.contains(game));
        let game = game.unwrap_or(*mutator.rng.pick(&["watermelon", "pong", "cannon"]));
        for route in ["settings", "replays", game, &format!("{game}/play")] {
            arcade.go_to(route);
            carom_app::measure::draw(&ctx, |ui| {
                arcade.think(ui.ctx());
                arcade.ui(ui, &mut eframe::Frame::_new_kittest());
            });
        }
        let has_resumed = arcade.status()["ticks"].is_number();
        arcade.shut_down();
        has_resumed
    }
}

pub(crate) fn leaderboards() -> impl FnMut(&mut Mutator) -> bool {
    let (name, valid) = files_in("tests/samples/0.1.0/server").remove(0);
    // Most of a small database is unused, and a change of length would only shift its pages.
    let used = Vec::from_iter((0..valid.len()).filter(|&at| valid[at] != 0));
    move |mutator| {
        let (folder, mut damaged) = (tempfile::tempdir().unwrap(), valid.clone());
        for _ in 0..4 {
            let at = *mutator.rng.pick(&used);
            damaged[at] = mutator.typed(&valid[at]);
        }
        fs::write(folder.path().join(&name), damaged).unwrap();
        carom_server::scores::Store::open(folder.path()).and_then(|store| store.list()).is_ok()
    }
}
