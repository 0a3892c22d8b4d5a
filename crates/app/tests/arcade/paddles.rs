//! The controls of Pong and Breakout, by every device.

use carom_app::games::find_cabinet;
use carom_app::input::PadButton;
use carom_app::screens::{Plan, Play};
use carom_app::session::Player;
use egui::{Event, Key, Pos2, TouchDeviceId, TouchId, TouchPhase, Vec2, pos2, vec2};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::driver::{Driver, LAPTOP};

/// A game in play, with a person in every seat.
fn start(game: &str, mode: &str, size: Vec2) -> (TempDir, Driver) {
    let (data, cabinet) = (tempdir().unwrap(), find_cabinet(game).unwrap());
    let mut driver = Driver::on_screen(data.path(), size, 1.0, 60.0);
    let setup = cabinet.setup(cabinet.info().mode(mode).unwrap(), 1, &Default::default()).unwrap();
    let players = vec![Player::Person; setup.seats.into()];
    let shell = &mut driver.harness.state_mut().shell;
    shell.preferences.introduced.insert(game.to_owned());
    Play::start(Plan { cabinet, setup, players, level_file: None }, shell);
    driver.frames(4);
    (data, driver)
}

fn hold(driver: &mut Driver, keys: &[Key], seconds: f64) {
    keys.iter().for_each(|&key| driver.set_key(key, true));
    driver.wait(seconds);
    keys.iter().for_each(|&key| driver.set_key(key, false));
}

fn lean(driver: &mut Driver, sticks: [Vec2; 2], seconds: f64) {
    driver.pad.borrow_mut().sticks = sticks;
    driver.wait(seconds);
    driver.pad.borrow_mut().sticks = [Vec2::ZERO; 2];
}

fn touch(driver: &mut Driver, id: u64, phase: TouchPhase, pos: Pos2) {
    driver.send([Event::Touch { device_id: TouchDeviceId(0), id: TouchId(id), phase, pos, force: None }]);
    driver.frames(2);
}

fn view(driver: &Driver, path: &str) -> Value {
    driver.status()["view"].pointer(path).unwrap().clone()
}

/// Each Pong paddle as -1 near the top wall, 1 near the bottom one, and otherwise 0.
fn paddles(driver: &Driver) -> [i32; 2] {
    ["/paddles/0/y", "/paddles/1/y"].map(|path| ((view(driver, path).as_f64().unwrap() - 25.0) / 11.0) as i32)
}

#[test]
fn pong_starts_paused_and_its_keys_switch_paddles_and_sound() {
    let (_data, mut driver) = start("pong", "adaptive", LAPTOP);
    for key in [Key::Num1, Key::Num1, Key::Num2, Key::A] {
        driver.key(key);
    }
    assert!(driver.shows("Right paddle Manual") && driver.shows("Sound Off"));
    assert!(driver.ticks() == 0 && driver.harness.state().shell.preferences.muted);

    driver.key(Key::Enter);
    driver.send([Event::PointerMoved(pos2(500.0, 650.0))]);
    driver.frames(2);
    assert_eq!(paddles(&driver), [1, 1], "the mouse moves both manual paddles");

    driver.key(Key::Enter);
    let paused_at = driver.ticks();
    driver.click("Left paddle Manual");
    assert_eq!(driver.ticks(), paused_at);
    driver.button(PadButton::South);
    assert_eq!(view(&driver, "/paddles/0/automatic"), true);
}

#[test]
fn a_first_game_of_pong_is_served_by_one_press() {
    let data = tempdir().unwrap();
    let mut driver = Driver::new(data.path());
    driver.go_to("pong");
    driver.click("Play");
    driver.key(Key::Enter);
    assert!(driver.ticks() > 0);
}

#[test]
fn two_pong_players_share_the_keys_or_a_gamepad() {
    let (_data, mut driver) = start("pong", "versus", LAPTOP);
    hold(&mut driver, &[Key::W, Key::ArrowDown], 0.5);
    assert_eq!(paddles(&driver), [-1, 1]);
    lean(&mut driver, [Vec2::DOWN, Vec2::UP], 0.75);
    assert_eq!(paddles(&driver), [1, -1]);
}

#[test]
fn on_an_upright_pong_court_a_finger_keeps_the_paddle_of_the_half_where_it_came_down() {
    let (_data, mut driver) = start("pong", "versus", vec2(390.0, 844.0));
    touch(&mut driver, 1, TouchPhase::Start, pos2(30.0, 700.0));
    touch(&mut driver, 2, TouchPhase::Start, pos2(360.0, 200.0));
    assert_eq!(paddles(&driver), [-1, 1]);
    touch(&mut driver, 2, TouchPhase::Move, pos2(195.0, 800.0));
    assert_eq!(paddles(&driver), [-1, 0]);
}

#[test]
fn breakout_is_steered_and_launched_by_keys_gamepad_and_mouse() {
    let devices: [fn(&mut Driver); 3] = [
        |driver| {
            hold(driver, &[Key::ArrowLeft], 0.4);
            driver.key(Key::Space);
        },
        |driver| {
            lean(driver, [Vec2::LEFT, Vec2::ZERO], 0.4);
            driver.button(PadButton::South);
        },
        |driver| driver.click_at(pos2(300.0, 400.0)),
    ];
    for play in devices {
        let (_data, mut driver) = start("breakout", "campaign", LAPTOP);
        play(&mut driver);
        assert!(view(&driver, "/paddle/x").as_f64() < Some(200.0) && view(&driver, "/phase") == "playing");
    }
}

#[test]
fn breakouts_help_opens_before_a_serve_and_not_in_play() {
    let (_data, mut driver) = start("breakout", "campaign", LAPTOP);
    driver.key(Key::H);
    assert!(driver.shows("Energy ball: Cuts through"));
    for key in [Key::Escape, Key::Space, Key::H] {
        driver.key(key);
    }
    assert_eq!(view(&driver, "/phase"), "playing");
}

#[test]
fn the_key_that_opens_breakouts_help_closes_it() {
    let (_data, mut driver) = start("breakout", "campaign", LAPTOP);
    for is_open in [true, false] {
        driver.key(Key::H);
        assert_eq!(driver.shows("Energy ball: Cuts through"), is_open);
    }
}
