use std::io::Cursor;

use carom_app::input::PadButton;
use carom_core::replay::{Recorder, Replay};
use carom_core::{Game, Level, Setup};
use carom_games::labyrinth::{HunterView, Labyrinth};
use egui::{Event, Key, Pos2, TouchDeviceId, TouchId, TouchPhase, pos2, vec2};
use egui_kittest::kittest::Queryable;
use image::{ImageFormat, Rgb, RgbImage};

use crate::driver::Driver;

fn hunter(driver: &Driver) -> HunterView {
    serde_json::from_value(driver.status()["view"]["hunters"][0].clone()).unwrap()
}

/// Checks that after `act`, the hunter has walked on from the start, turned right and thrown.
fn check_controls(act: impl FnOnce(&mut Driver)) {
    let data = tempfile::tempdir().unwrap();
    let mut driver = Driver::new(data.path());
    driver.play("labyrinth");
    driver.frames(2);
    let before = hunter(&driver);
    act(&mut driver);
    let after = hunter(&driver);
    assert!((after.position() - before.position()).dot(before.facing) > 0.3, "{after:?}");
    assert!(before.facing.angle_to(after.facing) > 0.2, "{after:?}");
    assert!(after.reload > 0.0, "{after:?}");
}

#[test]
fn keys_alone_walk_turn_and_throw() {
    check_controls(|driver| {
        [Key::ArrowUp, Key::ArrowRight].into_iter().for_each(|key| driver.set_key(key, true));
        driver.wait(0.3);
        driver.key(Key::Space);
    });
}

#[test]
fn a_locked_mouse_looks_and_throws_even_over_the_pause_button() {
    check_controls(|driver| {
        driver.set_key(Key::W, true);
        driver.send([Event::MouseMoved(vec2(200.0, -50.0))]);
        driver.wait(0.3);
        driver.click_at(pos2(1070.0, 30.0));
        assert_eq!(driver.status()["phase"], "playing");
        assert!(hunter(driver).pitch > 0.0);
    });
}

#[test]
fn a_gamepad_walks_turns_and_throws() {
    check_controls(|driver| {
        driver.pad.borrow_mut().sticks = [vec2(0.0, -1.0), vec2(0.8, 0.0)];
        driver.wait(0.3);
        driver.button(PadButton::RightTrigger2);
    });
}

#[test]
fn two_thumbs_walk_turn_and_throw() {
    let touch = |id, phase, pos: Pos2| Event::Touch {
        device_id: TouchDeviceId(0),
        id: TouchId(id),
        phase,
        pos,
        force: None,
    };
    check_controls(|driver| {
        driver.send([
            touch(0, TouchPhase::Start, pos2(200.0, 600.0)),
            touch(1, TouchPhase::Start, pos2(800.0, 400.0)),
        ]);
        driver.send([
            touch(0, TouchPhase::Move, pos2(200.0, 540.0)),
            touch(1, TouchPhase::Move, pos2(850.0, 400.0)),
        ]);
        driver.wait(0.3);
        driver.send([touch(1, TouchPhase::End, pos2(850.0, 400.0))]);
        driver.frames(2);
        assert_eq!(hunter(driver).reload, 0.0, "turning is not a tap");
        [TouchPhase::Start, TouchPhase::End]
            .into_iter()
            .for_each(|phase| driver.send([touch(2, phase, pos2(800.0, 400.0))]));
        driver.frames(2);
    });
}

/// The first frame of a maze in which the hunter looks north, with poster `a` ahead and to the east.
fn screenshot(picture: &[u8]) -> RgbImage {
    let mut level =
        Level::new("t.txt", "a picture\n+----a--+\n|  T    |\n|       |\n|       |\n|  C    |\n+-------+");
    level.files.insert("picture".to_owned(), picture.into());
    let setup = Setup { level: Some(level), ..Setup::new::<Labyrinth>(&Labyrinth::INFO.modes[0], 1) };
    let game: Labyrinth = setup.start().unwrap();
    let mut recorder = Recorder::new(&setup, Vec::new(), &game);
    let replay = Replay::open(recorder.file(&recorder.summary(&game))).unwrap();
    image::load_from_memory(&carom_app::export::png(replay, [320, 200]).unwrap()).unwrap().into_rgb8()
}

fn magenta_columns(picture: &RgbImage) -> Vec<u32> {
    let is_magenta = |&Rgb([red, green, blue]): &Rgb<u8>| red.min(blue) / 3 > green && blue > 60;
    picture.enumerate_pixels().filter(|(.., pixel)| is_magenta(pixel)).map(|(x, ..)| x).collect()
}

#[test]
fn a_poster_in_any_format_hangs_on_the_side_where_the_file_has_it() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif] {
        let mut file = Cursor::new(Vec::new());
        RgbImage::from_pixel(16, 16, Rgb([255, 0, 255])).write_to(&mut file, format).unwrap();
        let columns = magenta_columns(&screenshot(file.get_ref()));
        assert!(
            columns.len() > 500 && columns.iter().all(|&x| x > 160),
            "{format:?}: {} pixels",
            columns.len()
        );
    }
    assert_eq!(magenta_columns(&screenshot(b"not a picture")), [0; 0]);
}

#[test]
fn a_replay_has_the_large_map_and_keeps_it_open_across_a_seek() {
    let data = tempfile::tempdir().unwrap();
    let mut driver = Driver::new(data.path());
    driver.play("labyrinth");
    driver.wait(4.0);
    driver.key(Key::Escape);
    driver.click("End game");
    driver.wait(2.0);
    driver.click("Watch replay");
    let map_width = |driver: &Driver| driver.harness.get_by_label("Large map").rect().width();
    let small = map_width(&driver);
    driver.key(Key::M);
    driver.click("Position");
    assert!(map_width(&driver) > 2.0 * small && driver.shows("Guards' potentials"));
    driver.click("Large map");
    assert_eq!(map_width(&driver), small);
}
