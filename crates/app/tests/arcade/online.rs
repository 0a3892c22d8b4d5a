//! The online screens, against bots and against a server on loopback.

use std::time::{Duration, Instant};

use carom_app::games::CABINETS;
use carom_net::room_modes;
use carom_server::{Config, Server};
use egui::{Event, Key, Vec2};
use serde_json::json;
use tempfile::TempDir;

use crate::driver::Driver;

const PATIENCE: Duration = Duration::from_secs(60);

impl Driver {
    /// Draws frames while something happens on a socket, in real time.
    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            assert!(Instant::now() < deadline, "still at {} with {}", self.route(), self.status());
            std::thread::sleep(Duration::from_millis(20));
            self.frames(1);
        }
    }

    fn write(&mut self, text: &str) {
        self.send([Event::Text(text.to_owned())]);
        self.key(Key::Enter);
    }
}

/// An arcade that has been asked for a server's address on the way to `choice`, and has given it.
fn through_server(data: &TempDir, server: &Server, choice: &str) -> Driver {
    let mut driver = Driver::new(data.path());
    driver.go_to("watermelon/online");
    driver.click(choice);
    driver.write(&server.address.to_string());
    driver.until(|driver| driver.status()["phase"].is_string());
    driver
}

#[test]
fn every_game_with_rooms_is_played_against_bots_pauses_and_is_given_up() {
    for game in CABINETS.iter().map(|cabinet| cabinet.info()).filter(|game| !room_modes(game).is_empty()) {
        let data = TempDir::new().unwrap();
        let mut driver = Driver::on_screen(data.path(), Vec2::new(390.0, 844.0), 1.0, 10.0);
        driver.go_to(&format!("{}/online", game.id));
        driver.click("Against bots");
        driver.click("Start");
        driver.wait(4.0);
        driver.key(Key::Escape);
        let paused = driver.status()["game"].clone();
        driver.wait(1.0);
        assert!(paused["time"].as_f64() > Some(0.5) && paused["resyncs"] == 0, "{}", game.id);
        assert_eq!(driver.status()["game"]["hashes"], paused["hashes"], "{}", game.id);

        driver.click("Give up");
        driver.wait(1.0);
        let places = driver.status()["places"].clone();
        assert!(
            places[0].is_null() || places[0] == places.as_array().unwrap().len(),
            "{}: {places}",
            game.id
        );
    }
}

#[test]
fn the_server_is_asked_for_once_and_a_search_can_be_cancelled() {
    let (data, scores) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let server = Server::start(Config::new(scores.path())).unwrap();
    let mut driver = through_server(&data, &server, "Find match");
    driver.until(|driver| driver.shows("Waiting for another player"));
    driver.click("Cancel");
    assert!(driver.close().is_empty());

    let mut driver = Driver::new(data.path());
    driver.go_to("watermelon/online");
    driver.click("Private room");
    driver.until(|driver| driver.status()["phase"] == "lobby");
    drop(server);
    driver.until(|driver| driver.shows("shutting down"));
}

#[test]
fn a_host_adds_a_bot_changes_name_plays_and_has_a_rematch() {
    let (data, scores) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let server = Server::start(Config::new(scores.path())).unwrap();
    let mut driver = through_server(&data, &server, "Private room");
    driver.until(|driver| driver.shows("Add a bot"));
    driver.click("Easy");
    driver.until(|driver| driver.shows("Remove Pip"));
    driver.click("Nickname");
    driver.write("Pip");
    driver.until(|driver| driver.shows("Pip 2"));
    driver.click("Start");
    driver.until(|driver| driver.status()["round"] == 1);
    driver.key(Key::Escape);
    driver.click("Give up");
    driver.until(|driver| driver.shows("Pip wins!"));
    assert_eq!(driver.status()["places"], json!([2, 1]));
    driver.click("Rematch");
    driver.until(|driver| driver.status()["round"] == 2);
}

#[test]
fn a_challenge_is_played_again_on_its_seed_and_leaves_saved_progress_alone() {
    let data = TempDir::new().unwrap();
    let mut driver = Driver::new(data.path());
    driver.go_to("challenge/breakout/campaign/7/900/Ada");
    driver.click("Accept");
    driver.click("Start");
    for _ in 0..2 {
        driver.wait(0.6);
        driver.key(Key::Escape);
        driver.click("End game");
        assert!(driver.shows("Ada still leads, with 900."));
        driver.click("Play again");
    }
    assert!(driver.close().is_empty());
    assert!(!data.path().join("progress").exists());
}
