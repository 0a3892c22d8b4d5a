//! What users have stored must open in every later release. Each folder of `tests/samples` was made
//! by the release that it is named after, and is never changed.
#![cfg(feature = "arcade")]

use std::assert_matches;
use std::fs;
use std::path::{Path, PathBuf};

use carom_app::Arcade;
use carom_app::platform::Platform;
use carom_app::storage::{Disk, Library, SavedRun, Store};
use carom_core::replay::Replay;
use carom_games::GAMES;
use tempfile::TempDir;

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// A copy of each release's folder of this name, since opening may migrate it.
fn samples(name: &str) -> impl Iterator<Item = TempDir> {
    let releases = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples"));
    releases.into_iter().map(move |release| {
        let (original, copy) = (release.join(name), TempDir::new().unwrap());
        for file in walkdir::WalkDir::new(&original)
            .into_iter()
            .map(Result::unwrap)
            .filter(|entry| entry.path().is_file())
        {
            let path = copy.path().join(file.path().strip_prefix(&original).unwrap());
            Disk::write_atomically(&path, &fs::read(file.path()).unwrap()).unwrap();
        }
        copy
    })
}

#[test]
fn replays_play_to_their_end() {
    for folder in samples("replays") {
        let files = entries(folder.path());
        assert!(files.len() >= 7, "one a game, and a cart's");
        for file in files {
            let replay = Replay::open(fs::read(&file).unwrap()).unwrap();
            let mut playback = carom_app::session::playback_of(replay).unwrap();
            assert_eq!(playback.advance(f32::MAX, &mut Default::default()), Ok(()), "{}", file.display());
            assert!(playback.position() >= 200);
        }
    }
}

#[test]
fn settings_scores_progress_and_a_game_in_progress_open() {
    for folder in samples("data") {
        let mut arcade = Arcade::new(Platform::default(), Store::new(Disk::new(folder.path())));
        assert!(arcade.shell.preferences.reduced_motion && arcade.shell.preferences.nickname == "Sample");
        assert!(arcade.shell.library.best_score("watermelon", "timed") > Some(0));
        let unfinished = SavedRun::games(&mut arcade.shell.store);
        assert!(!SavedRun::of(&unfinished[0], &mut arcade.shell.store).is_empty());
        for entry in &arcade.shell.library.entries {
            assert!(Library::open(&mut arcade.shell.store, entry).is_some());
        }
        for game in GAMES {
            arcade.go_to(&format!("{}/play", game.id));
        }
        assert_eq!(arcade.shut_down(), [""; 0]);
    }
}

#[test]
fn the_servers_leaderboards_open() {
    for folder in samples("server") {
        let listed = carom_server::scores::Store::open(folder.path()).unwrap().list().unwrap();
        assert_matches!(&listed[..], [entry] if entry.nickname == "Sample" && entry.score > 0);
    }
}
