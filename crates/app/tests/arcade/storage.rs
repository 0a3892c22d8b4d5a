use std::fs;
use std::path::Path;

use carom_app::storage::{
    BEST_KEPT, Disk, Library, Progress, RECENT_KEPT, RunInfo, RunJournal, SavedRun, Store, StoredPreferences,
};
use carom_core::replay::{Recorder, Replay, Summary};
use carom_core::{BotTeam, Game, Score, Setup, Skill};
use carom_games::watermelon::Watermelon;
use serde_json::json;
use tempfile::tempdir;

fn store_in(folder: &Path) -> Store {
    Store::new(Disk::new(folder))
}

fn setup() -> Setup {
    Setup::new::<Watermelon>(&Watermelon::INFO.modes[0], 1)
}

fn replay_scoring(score: Score) -> Replay {
    let game: Watermelon = setup().start().unwrap();
    let summary = Summary { scores: vec![score], ..Summary::of(&game, 0) };
    Replay::open(Recorder::new(&setup(), Vec::new(), &game).file(&summary)).unwrap()
}

fn scores_in(folder: &Path) -> Vec<Score> {
    let mut library = Library::default();
    library.refresh(&mut store_in(folder));
    library.entries.iter().map(|entry| entry.score()).collect()
}

#[test]
fn old_replays_are_pruned_but_never_a_best_or_a_starred_one() {
    let data = tempdir().unwrap();
    let (mut store, mut library) = (store_in(data.path()), Library::default());
    let starred = library.add(&mut store, &replay_scoring(1), true);
    library.toggle_star(&mut store, &starred.id);
    let best = (0..BEST_KEPT as Score).map(|place| 1000 + place);
    for score in best.clone().chain(100..160) {
        library.add(&mut store, &replay_scoring(score), true);
    }
    store.flush();

    let mut kept = scores_in(data.path());
    kept.sort_unstable();
    assert_eq!(kept, [1].into_iter().chain(160 - RECENT_KEPT as Score..160).chain(best).collect::<Vec<_>>());
    assert_eq!(fs::read_dir(data.path().join("replays")).unwrap().count(), 2 * kept.len());
}

#[test]
fn a_damaged_or_newer_file_is_reported_once_and_left_as_it_is() {
    for (content, cause) in [
        ("{\"vers", "line 1"),
        (r#"{"version":2,"data":"Ada"}"#, "newer"),
        (r#"{"version":1,"data":7}"#, "string"),
    ] {
        let data = tempdir().unwrap();
        let path = data.path().join("settings/nickname.json");
        Disk::write_atomically(&path, content.as_bytes()).unwrap();
        let mut store = store_in(data.path());
        let mut stored = StoredPreferences::load(&mut store);
        let mut preferences = stored.0.clone();
        (preferences.nickname, preferences.muted) = ("Bo".into(), true);
        stored.save_changes(&mut store, &preferences);
        store.flush();

        assert!(
            matches!(&store.take_problems()[..], [problem] if problem.contains("nickname.json") && problem.contains(cause))
        );
        assert_eq!(fs::read_to_string(path).unwrap(), content);
        assert!(
            StoredPreferences::load(&mut store_in(data.path())).0.muted,
            "the other settings are still saved"
        );
    }
}

#[test]
fn what_cannot_be_written_is_kept_until_it_can_and_nothing_is_removed_meanwhile() {
    let data = tempdir().unwrap();
    let (mut store, mut library) = (store_in(data.path()), Library::default());
    store.write("runs/only-copy", *b"precious");
    store.flush();
    // A file where the folder should be stops even the superuser.
    fs::write(data.path().join("replays"), "").unwrap();
    let entry = library.add(&mut store, &replay_scoring(5), true);
    store.remove("runs/only-copy");
    store.flush();
    assert!(store.take_problems()[0].starts_with("Cannot save"));
    assert!(data.path().join("runs/only-copy").exists() && Library::open(&mut store, &entry).is_some());

    fs::remove_file(data.path().join("replays")).unwrap();
    store.flush();
    assert_eq!(scores_in(data.path()), [5]);
    assert!(!data.path().join("runs/only-copy").exists());
}

#[test]
fn two_running_copies_keep_each_others_changes() {
    let data = tempdir().unwrap();
    let mut copies = [(); 2].map(|()| {
        let (mut store, mut progress) = (store_in(data.path()), Progress::of(&setup()));
        progress.catch_up(&mut store);
        (StoredPreferences::load(&mut store), store, progress)
    });
    for (index, (stored, store, progress)) in copies.iter_mut().enumerate() {
        let mut preferences = stored.0.clone();
        *[&mut preferences.muted, &mut preferences.reduced_motion][index] = true;
        stored.save_changes(store, &preferences);
        Library::default().add(store, &replay_scoring(index as Score), true);
        progress.save(store, [json!({ "stars": [3, 1, 2] }), json!({ "stars": [1, 3] })][index].clone());
        store.flush();
    }
    let mut store = store_in(data.path());
    let preferences = StoredPreferences::load(&mut store).0;
    assert!(preferences.muted && preferences.reduced_motion);
    assert_eq!(scores_in(data.path()), [1, 0]);
    assert_eq!(Progress::of(&setup()).load(&mut store), Some(json!({ "stars": [3, 3, 2] })));
}

#[test]
fn a_run_is_whole_after_every_save_even_if_another_copy_removed_it() {
    let data = tempdir().unwrap();
    let mut store = store_in(data.path());
    let (mut game, mut team) = (setup().start::<Watermelon>().unwrap(), BotTeam::new(Skill::Easy, &setup()));
    let mut recorder = Recorder::new(&setup(), Vec::new(), &game);
    let mut journal = RunJournal::new(RunInfo { game: "watermelon".into(), players: Vec::new() });
    for save in 1..=6 {
        for _ in 0..450 {
            recorder.record(team.play(&mut game), &game);
        }
        let tail = recorder.tail(&recorder.summary(&game));
        journal.save(&mut store, recorder.sealed(), &tail);
        store.flush();

        let mut other = store_in(data.path());
        let [run] = &SavedRun::of("watermelon", &mut other)[..] else { panic!("there is one run") };
        assert_eq!(run.replay.bytes(), recorder.file(&recorder.summary(&game)));
        if save == 3 {
            run.remove(&mut other);
            other.flush();
        }
    }
}
