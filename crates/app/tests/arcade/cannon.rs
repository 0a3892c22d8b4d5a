use carom_app::input::PadButton;
use egui::{Key, vec2};
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::driver::Driver;

fn view(driver: &Driver) -> Value {
    driver.status()["view"].clone()
}

/// Angle and power, in tenths.
fn aim(driver: &Driver, seat: usize) -> [i64; 2] {
    ["angle", "power"].map(|name| view(driver)["gunners"][seat]["aim"][name].as_i64().unwrap())
}

/// Brings the first scene's power from 40% to 47%, which hits, and fires.
fn clear_first_scene(driver: &mut Driver) {
    (0..14).for_each(|_| driver.key(Key::ArrowRight));
    driver.key(Key::Space);
    driver.wait(4.0);
    assert_eq!(view(driver)["level"], 2);
}

#[test]
fn sliders_steppers_fire_and_reset_work_by_mouse() {
    let data = tempdir().unwrap();
    let mut driver = Driver::new(data.path());
    driver.play("cannon");
    driver.click("Angle up");
    driver.click("Power");
    assert_eq!(aim(&driver, 0), [455, 500]);

    driver.click("Fire");
    driver.click("Fire");
    assert_eq!((&view(&driver)["shots"], aim(&driver, 0)), (&json!(1), [455, 500]));
    driver.click("Reset");
    assert_eq!((&view(&driver)["shots"], &view(&driver)["shell"]), (&json!(0), &Value::Null));
}

#[test]
fn a_gamepad_aims_fires_and_picks_a_scene() {
    let data = tempdir().unwrap();
    let mut driver = Driver::new(data.path());
    driver.play("cannon");
    driver.pad.borrow_mut().sticks[0] = vec2(0.7, -0.7);
    driver.wait(0.4);
    driver.pad.borrow_mut().sticks[0] = vec2(0.0, 0.0);
    let [angle, power] = aim(&driver, 0);
    assert!(angle > 480 && power > 430, "{angle}, {power}");

    for button in [PadButton::Select, PadButton::DPadRight, PadButton::South] {
        driver.button(button);
    }
    assert_eq!((&view(&driver)["level"], &view(&driver)["shots"]), (&json!(2), &json!(0)));
    driver.button(PadButton::South);
    assert_eq!(view(&driver)["shots"], 1);
}

#[test]
fn escape_closes_the_picker_and_play_goes_on() {
    let data = tempdir().unwrap();
    let mut driver = Driver::new(data.path());
    driver.play("cannon");
    driver.key(Key::L);
    assert!(driver.shows("Scene 1: First Light"));
    driver.key(Key::Escape);
    assert!(!driver.shows("Scene 1: First Light") && driver.status()["phase"] == "playing");
}

#[test]
fn stars_outlast_the_window_and_the_menu_picks_the_scene() {
    let data = tempdir().unwrap();
    let mut driver = Driver::new(data.path());
    driver.play("cannon");
    clear_first_scene(&mut driver);
    assert!(driver.close().is_empty());

    let mut driver = Driver::new(data.path());
    driver.go_to("cannon");
    driver.click("Scene 2: Garden Fence");
    assert!(driver.shows("3 of 90 stars"));
    driver.click("Scene 3: The Well");
    driver.click("New game");
    assert_eq!(view(&driver)["level"], 3);
}

#[test]
fn practice_has_dials_for_the_weather() {
    let data = tempdir().unwrap();
    let mut driver = Driver::new(data.path());
    driver.go_to("cannon");
    for label in ["Practice", "Play", "Start", "Wind up", "Gravity"] {
        driver.click(label);
    }
    let view = view(&driver);
    assert_eq!((&view["steady_wind"], &view["gravity"]), (&json!(5.0), &json!(550.0)));
    assert!(view["prediction"].is_object());
}

#[test]
fn fire_hurries_a_long_flight_and_only_that() {
    let data = tempdir().unwrap();
    let mut driver = Driver::new(data.path());
    driver.play("cannon");
    let ticks_in_ten_frames = |driver: &mut Driver| {
        let before = driver.ticks();
        driver.frames(10);
        driver.ticks() - before
    };
    driver.click("Power");
    (0..50).for_each(|_| driver.key(Key::ArrowUp));
    driver.key(Key::Space);
    driver.wait(1.6);
    assert!(driver.shows("Faster"));
    driver.set_key(Key::Space, true);
    assert!(ticks_in_ten_frames(&mut driver) > 11);
    driver.wait(3.0);
    assert!(ticks_in_ten_frames(&mut driver) <= 11 && view(&driver)["shots"] == 1);
}
