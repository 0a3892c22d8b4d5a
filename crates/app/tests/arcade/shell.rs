use std::fs;

use carom_app::games::CABINETS;
use carom_app::input::PadButton;
use carom_app::storage::{Disk, RunInfo, RunJournal, Store};
use carom_core::replay::{Header, Recorder, Summary};
use carom_core::{Game, Setup, Watchable};
use carom_games::watermelon::Watermelon;
use egui::{Event, Key, Modifiers, pos2, vec2};
use egui_kittest::kittest::Queryable;
use tempfile::tempdir;

use crate::driver::{Driver, LAPTOP};

fn held_x(driver: &Driver) -> f64 {
    driver.status()["view"]["held"]["x"].as_f64().unwrap()
}

fn fruit_count(driver: &Driver) -> usize {
    driver.status()["view"]["fruits"].as_array().unwrap().len()
}

#[test]
fn a_game_is_played_from_the_title_screen_to_game_over_and_then_watched() {
    let data = tempdir().unwrap();
    let mut driver = Driver::on_screen(data.path(), LAPTOP, 1.0, 4.0);
    driver.key(Key::Enter);
    driver.key(Key::Enter);
    assert!(driver.shows("How to play"));
    driver.key(Key::Enter);
    for _ in 0..3000 {
        if driver.status()["phase"] == "playing" {
            driver.set_key(Key::S, true);
            driver.set_key(Key::S, false);
        }
    }
    assert!((0..20).any(|_| {
        driver.frames(1);
        driver.shows("Play again")
    }));
    // One more drop, which came too late, must not start another game.
    driver.key(Key::Space);
    driver.wait(3.0);
    assert!(driver.shows("The jar is full!") && driver.shows("New best!") && driver.shows("You grew "));
    driver.wait(3.0);
    assert!(driver.is_idle(), "the confetti has fallen");

    driver.click("Watch replay");
    assert_eq!(driver.route(), "replays/watch");
    driver.key(Key::Escape);
    driver.key(Key::R);
    assert_eq!((&driver.status()["phase"], &driver.status()["scores"][0]), (&"playing".into(), &0.into()));
    assert!(!driver.shows("How to play"), "the controls are shown only once");
    driver.go_to("watermelon/play/nowhere");
    assert!(driver.shows("Your best: "));
}

#[test]
fn a_gamepad_alone_gets_into_a_game_plays_it_and_leaves() {
    let data = tempdir().unwrap();
    let mut driver = Driver::new(data.path());
    (0..3).for_each(|_| driver.button(PadButton::South));
    assert_eq!((fruit_count(&driver), &driver.status()["phase"]), (0, &"playing".into()));
    driver.pad.borrow_mut().sticks[0] = vec2(1.0, 0.0);
    driver.wait(0.3);
    driver.pad.borrow_mut().sticks[0] = vec2(0.0, 0.0);
    driver.button(PadButton::South);
    assert!(held_x(&driver) > 380.0 && fruit_count(&driver) == 1);

    driver.button(PadButton::Start);
    (0..3).for_each(|_| driver.button(PadButton::DPadDown));
    driver.button(PadButton::South);
    assert_eq!(driver.route(), "watermelon");
    driver.button(PadButton::East);
    assert_eq!(driver.route(), "");
}

#[test]
fn a_game_runs_at_the_same_speed_on_every_screen() {
    for hertz in [30.0, 144.0] {
        let data = tempdir().unwrap();
        let mut driver = Driver::on_screen(data.path(), LAPTOP, 1.0, hertz);
        driver.play("watermelon");
        let before = driver.ticks();
        driver.wait(2.0);
        assert!((driver.ticks() - before).abs_diff(120) <= 1, "{hertz} Hz");
    }
}

#[test]
fn the_pointer_is_where_it_is_drawn_at_any_scale() {
    let aims = [1.0, 2.0].map(|pixels_per_point| {
        let data = tempdir().unwrap();
        let mut driver = Driver::on_screen(data.path(), LAPTOP, pixels_per_point, 60.0);
        driver.play("watermelon");
        [0.0, 100.0].map(|offset| {
            driver.send([Event::PointerMoved(pos2(LAPTOP.x / 2.0 + offset, 300.0))]);
            driver.frames(2);
            held_x(&driver)
        })
    });
    assert_eq!(aims[0], aims[1]);
    assert!(aims[0][0] == 270.0 && aims[0][1] > 370.0, "{aims:?}");
}

#[test]
fn keys_go_by_their_place_whatever_the_layout() {
    let data = tempdir().unwrap();
    let mut driver = Driver::new(data.path());
    driver.play("watermelon");
    let azerty_q = Event::Key {
        key: Key::Q,
        physical_key: Some(Key::A),
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    driver.send([azerty_q]);
    driver.wait(0.3);
    assert!(held_x(&driver) < 200.0);
    assert!(driver.harness.output().platform_output.ime.is_none(), "no input method is asked for");
}

#[test]
fn losing_the_focus_pauses_and_lets_go_of_keys() {
    let data = tempdir().unwrap();
    let mut driver = Driver::new(data.path());
    driver.play("watermelon");
    driver.set_key(Key::D, true);
    driver.send([Event::WindowFocused(false)]);
    let ticks = driver.ticks();
    driver.wait(5.0);
    assert_eq!((driver.ticks(), &driver.status()["phase"]), (ticks, &"paused".into()));

    driver.send([Event::WindowFocused(true)]);
    driver.click("Resume");
    let x = held_x(&driver);
    driver.wait(0.5);
    assert!(held_x(&driver) == x && driver.ticks() > ticks);
    assert!(driver.ticks() < ticks + 20, "time gathers speed, and does not catch up");
    assert_eq!(fruit_count(&driver), 0, "the click on the button dropped nothing");
}

#[test]
fn a_changed_key_works_and_is_remembered() {
    let data = tempdir().unwrap();
    let mut driver = Driver::new(data.path());
    driver.go_to("watermelon");
    driver.click("Controls");
    driver.click("S");
    driver.key(Key::D);
    assert!(driver.shows("D no longer does \"Move right\""));
    assert_eq!(driver.close(), [""; 0]);

    let mut driver = Driver::new(data.path());
    driver.play("watermelon");
    driver.key(Key::S);
    assert_eq!(fruit_count(&driver), 0);
    driver.key(Key::D);
    assert_eq!(fruit_count(&driver), 1);
}

#[test]
fn closing_mid_game_offers_to_resume_it_exactly() {
    let data = tempdir().unwrap();
    let mut driver = Driver::on_screen(data.path(), LAPTOP, 1.0, 10.0);
    driver.play("watermelon");
    for _ in 0..12 {
        driver.key(Key::S);
        driver.wait(0.7);
    }
    let before = driver.status();
    assert_eq!(driver.close(), [""; 0]);

    let mut driver = Driver::new(data.path());
    driver.go_to("watermelon");
    assert!(driver.shows("Resume at 0:1"));
    driver.key(Key::Enter);
    assert_eq!((&driver.status()["view"], &driver.status()["phase"]), (&before["view"], &"paused".into()));
    driver.key(Key::Enter);
    driver.wait(1.0);
    assert!(driver.ticks() > before["ticks"].as_u64().unwrap());
    assert_eq!(
        driver.status()["view"]["held"]["type"],
        before["view"]["held"]["type"],
        "nothing was dropped"
    );
}

#[test]
fn a_game_saved_under_other_rules_is_kept_as_a_replay() {
    let data = tempdir().unwrap();
    let setup = Setup::new::<Watermelon>(&Watermelon::INFO.modes[0], 1);
    let game: Watermelon = setup.start().unwrap();
    let header =
        Header { setup, rules: Some(0), steps_per_unit: Watermelon::STEPS_PER_UNIT, players: Vec::new() };
    let mut recorder = Recorder::<Watermelon>::for_frames(&header, &game.frame(0));
    let (mut store, tail) = (Store::new(Disk::new(data.path())), recorder.tail(&Summary::of(&game, 0)));
    RunJournal::new(RunInfo { game: "watermelon".into(), players: Vec::new() }).save(
        &mut store,
        recorder.sealed(),
        &tail,
    );
    store.flush();

    let mut driver = Driver::new(data.path());
    driver.go_to("watermelon");
    assert!(driver.shows("The rules have changed") && !driver.shows("Resume"));
    driver.go_to("replays");
    driver.click("Watch");
    assert_eq!(driver.route(), "replays/watch");
}

#[test]
fn a_damaged_file_is_reported_on_screen_and_play_goes_on() {
    let data = tempdir().unwrap();
    fs::create_dir(data.path().join("settings")).unwrap();
    fs::write(data.path().join("settings/introduced.json"), "{\"version\": 1,\n\"data\": [").unwrap();
    let mut driver = Driver::new(data.path());
    assert!(driver.shows("introduced.json: ") && driver.shows("line 2"));
    driver.play("watermelon");
}

#[test]
fn the_picker_keeps_its_place_and_a_page_sleeps_once_it_has_faded_in() {
    let data = tempdir().unwrap();
    let mut driver = Driver::new(data.path());
    for key in [Key::ArrowRight, Key::Enter, Key::Escape, Key::Enter] {
        driver.key(key);
    }
    assert_eq!(driver.route(), "pong");
    driver.click("Controls");
    driver.wait(1.0);
    assert!(driver.is_idle());
}

#[test]
fn how_to_play_has_its_button_in_sight_in_the_smallest_window() {
    for game in CABINETS.iter().map(|cabinet| cabinet.info().id) {
        let data = tempdir().unwrap();
        let mut driver = Driver::on_screen(data.path(), vec2(560.0, 350.0), 1.0, 20.0);
        driver.go_to(game);
        driver.key(Key::Enter);
        if driver.status()["phase"] == "introducing" {
            driver.click("Start");
        }
        assert_eq!(driver.status()["phase"], "playing", "{game}");
    }
}

#[test]
fn a_replay_skips_both_ways_and_a_click_on_its_picture_pauses_it() {
    let data = tempdir().unwrap();
    let mut driver = Driver::on_screen(data.path(), LAPTOP, 1.0, 20.0);
    driver.play("watermelon");
    driver.wait(14.0);
    driver.key(Key::Escape);
    driver.click("End game");
    driver.click("Watch replay");
    driver.click_at(pos2(300.0, 300.0));
    let paused_at = driver.ticks();
    for label in ["5 seconds on", "5 seconds on", "5 seconds back"] {
        driver.click(label);
    }
    assert_eq!(driver.ticks(), paused_at + 300);
}

#[test]
fn the_results_leave_the_game_in_view_where_there_is_room() {
    for (size, is_aside) in [(vec2(1280.0, 800.0), true), (vec2(390.0, 844.0), false)] {
        let data = tempdir().unwrap();
        let mut driver = Driver::on_screen(data.path(), size, 1.0, 60.0);
        driver.play("watermelon");
        driver.key(Key::Escape);
        driver.click("End game");
        driver.wait(1.0);
        let button = driver.harness.get_by_label("Play again").rect();
        let screen = driver.harness.ctx.content_rect();
        assert_eq!(button.left() > screen.center().x, is_aside, "{button} on {screen}");
        assert!(screen.contains_rect(button));
    }
}
