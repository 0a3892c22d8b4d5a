//! What a game gets by being listed in the app.

use carom_app::games::CABINETS;
use carom_games::GAMES;
use egui::{Key, vec2};
use tempfile::tempdir;

use crate::driver::Driver;

#[test]
fn every_game_has_a_cabinet() {
    let cabinets: Vec<_> = CABINETS.iter().map(|cabinet| cabinet.info().id).collect();
    assert_eq!(cabinets, GAMES.iter().map(|game| game.id).collect::<Vec<_>>());
}

#[test]
fn no_key_does_two_things() {
    for cabinet in CABINETS {
        let mut keys: Vec<_> = cabinet.facade().all_actions().iter().flat_map(|action| action.keys).collect();
        keys.sort();
        let twice: Vec<_> = keys.windows(2).filter(|pair| pair[0] == pair[1]).collect();
        assert!(twice.is_empty(), "{}: {twice:?}", cabinet.info().id);
    }
}

#[test]
fn every_game_opens_takes_every_key_and_pauses_on_small_screens() {
    for (cabinet, size) in CABINETS
        .iter()
        .flat_map(|cabinet| [vec2(560.0, 350.0), vec2(390.0, 844.0)].map(|size| (cabinet, size)))
    {
        let (data, game) = (tempdir().unwrap(), cabinet.info().id);
        let mut driver = Driver::on_screen(data.path(), size, 1.0, 20.0);
        driver.play(game);
        for action in cabinet.facade().actions {
            action.keys.iter().take(1).for_each(|&key| driver.key(key));
        }
        driver.key(Key::Escape);
        // One of the keys may have opened a dialog of the game's own, which that Escape closed.
        if !driver.shows("Paused") {
            driver.key(Key::Escape);
        }
        assert!(driver.shows("Paused"), "{game}");
        driver.click("Controls");
        assert_eq!(driver.route(), format!("{game}/controls"));
        assert_eq!(driver.close(), [""; 0]);
    }
}
