use std::path::Path;

use carom_app::input::PadButton;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase, pos2, vec2};
use serde_json::Value;

use crate::driver::{Driver, LAPTOP};

/// Places in the world, whatever the size of the window.
const HERE: Pos2 = pos2(200.0, 200.0);
const THERE: Pos2 = pos2(290.0, 160.0);

fn view(driver: &Driver) -> Value {
    driver.status()["view"].take()
}

fn balls(driver: &Driver) -> usize {
    view(driver)["balls"].as_array().unwrap().len()
}

/// A number of the first ball.
fn ball(driver: &Driver, field: &str) -> f64 {
    view(driver)["balls"][0][field].as_f64().unwrap()
}

/// The sandbox, stopped and cleared.
fn empty(data: &Path, size: egui::Vec2) -> Driver {
    let mut driver = Driver::on_screen(data, size, 1.0, 60.0);
    driver.play("balls");
    driver.click("Stop");
    driver.click("Clear");
    driver
}

fn drag(driver: &mut Driver, from: Pos2, to: Pos2) {
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    driver.send([Event::PointerMoved(from), button(from, true)]);
    (1..=10u8).for_each(|step| driver.send([Event::PointerMoved(from.lerp(to, f32::from(step) / 10.0))]));
    driver.send([button(to, false)]);
    driver.frames(2);
}

fn finger(id: u64, phase: TouchPhase, pos: Pos2) -> Event {
    Event::Touch { device_id: TouchDeviceId(0), id: TouchId(id), phase, pos, force: None }
}

#[test]
fn the_mouse_adds_flings_and_erases() {
    let data = tempfile::tempdir().unwrap();
    let mut driver = empty(data.path(), LAPTOP);
    driver.click("Add a ball");
    driver.click_at(HERE);
    driver.click("Drag and fling");
    let x = ball(&driver, "x");
    drag(&mut driver, HERE, THERE);
    assert!(ball(&driver, "x") > x + 20.0 && ball(&driver, "vx") == 0.0);

    driver.click("Erase");
    driver.click_at(THERE);
    assert_eq!(balls(&driver), 0);
    driver.click("Undo");
    assert_eq!(balls(&driver), 1);
    driver.key(Key::Z);

    driver.click("Add a ball");
    driver.click_at(HERE);
    driver.click("Drag and fling");
    driver.click("Start");
    drag(&mut driver, HERE, THERE);
    assert!(ball(&driver, "vx") > 100.0 && ball(&driver, "vy") > 0.0);
}

#[test]
fn a_finger_throws_a_new_ball_and_a_pinch_adds_none() {
    let data = tempfile::tempdir().unwrap();
    let mut driver = empty(data.path(), vec2(430.0, 1100.0));
    driver.click("Add a ball");
    for (phase, pos) in [(TouchPhase::Start, HERE), (TouchPhase::Move, THERE), (TouchPhase::End, THERE)] {
        driver.send([finger(1, phase, pos)]);
    }
    driver.frames(2);
    assert!(ball(&driver, "vx") > 100.0);

    for (id, phase) in
        [(1, TouchPhase::Start), (2, TouchPhase::Start), (1, TouchPhase::End), (2, TouchPhase::End)]
    {
        driver.send([finger(id, phase, pos2(100.0 * id as f32, 280.0))]);
        driver.frames(2);
    }
    assert_eq!(balls(&driver), 1);
}

#[test]
fn keys_add_a_ball_step_and_delete_it() {
    let data = tempfile::tempdir().unwrap();
    let mut driver = empty(data.path(), LAPTOP);
    let steps = view(&driver)["steps"].as_u64().unwrap();
    for key in [Key::E, Key::ArrowUp, Key::Enter, Key::Period, Key::Period] {
        driver.key(key);
    }
    assert_eq!((balls(&driver), view(&driver)["steps"].as_u64()), (1, Some(steps + 2)));
    driver.key(Key::Delete);
    assert_eq!(balls(&driver), 0);
}

#[test]
fn a_gamepad_works_the_panel_and_returns_to_the_world() {
    use PadButton::{DPadDown, DPadRight, East, North, South, West};
    let data = tempfile::tempdir().unwrap();
    let mut driver = Driver::on_screen(data.path(), vec2(560.0, 350.0), 1.0, 60.0);
    driver.play("balls");
    for button in [North, DPadRight, South, DPadDown, South, East] {
        driver.button(button);
    }
    assert_eq!((&view(&driver)["laws"]["walls"], &view(&driver)["running"]), (&false.into(), &true.into()));
    driver.button(West);
    assert_eq!(view(&driver)["running"], false);
}

#[test]
fn a_hundred_steps_take_a_hundred_step_times() {
    let data = tempfile::tempdir().unwrap();
    let mut driver = Driver::on_screen(data.path(), LAPTOP, 1.0, 144.0);
    driver.play("balls");
    let steps = |driver: &Driver| view(driver)["steps"].as_u64().unwrap();
    driver.click("Time");
    for scale in [1.0, 2.0] {
        let before = steps(&driver);
        driver.wait(100.0 / 60.0 / scale);
        assert!((steps(&driver) - before).abs_diff(100) <= 1, "{scale}");
        driver.click("Time scale");
    }
}

#[test]
fn the_scene_is_there_again_next_time() {
    let data = tempfile::tempdir().unwrap();
    let mut driver = empty(data.path(), LAPTOP);
    driver.click("Add a box");
    driver.click_at(HERE);
    driver.click("World");
    driver.click("Wind");
    let before = view(&driver);
    assert_eq!(driver.close(), [""; 0]);

    let mut driver = Driver::new(data.path());
    driver.play("balls");
    assert_eq!((balls(&driver), &view(&driver)["laws"]), (0, &before["laws"]));
    assert_eq!(view(&driver)["blocks"][0]["shape"], before["blocks"][0]["shape"]);
}

#[test]
fn a_dropped_scene_opens_its_menu_and_a_faulty_one_leaves_the_game_as_it_was() {
    let data = tempfile::tempdir().unwrap();
    let mut driver = Driver::new(data.path());
    let drop_scene = |driver: &mut Driver, things: &str| {
        let path = data.path().join("scene.toml");
        std::fs::write(&path, format!("things = [{things}]")).unwrap();
        driver.drop_file(&path);
    };
    drop_scene(&mut driver, "{ x = 50, y = 50, radius = 9 }");
    assert_eq!(driver.route(), "balls");
    driver.play("balls");
    assert_eq!(balls(&driver), 1);

    drop_scene(&mut driver, "{ x = 50, y = 50, radius = 9 }, { x = 90, y = 50, radius = 9 }");
    assert_eq!(balls(&driver), 2);
    drop_scene(&mut driver, "{ x = 50, y = 50, radius = -9 }");
    assert!(balls(&driver) == 2 && driver.shows("scene.toml:1"));
}
