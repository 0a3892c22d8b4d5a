//! The command line, on carts.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use carom_core::cart::worker::{Report, Request, Source, decode, encode};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

const STEP: &str = "{\"type\":\"step\",\"buttons\":[],\"elapsed_ns\":33333333}\n";
/// No instruction is counted while this backtracks.
const ENDLESS_MATCH: &str = "string.find(('a'):rep(200), ('a-'):rep(30) .. 'b')";

fn command(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
    command.args(args.split(' ')).current_dir(folder).env("CAROM_DATA_DIR", folder.join("data"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The status, standard output and standard error.
fn carom(folder: &TempDir, args: &str, input: &str) -> (i32, String, String) {
    let mut child = command(folder.path(), args).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[track_caller]
fn json_of(folder: &TempDir, args: &str) -> Value {
    let (status, stdout, stderr) = carom(folder, args, "");
    assert_eq!((status, stderr.as_str()), (0, ""));
    serde_json::from_str(&stdout).unwrap()
}

/// A scratch folder with the starter in `game`.
fn starter() -> TempDir {
    let folder = tempdir().unwrap();
    assert_eq!(carom(&folder, "new game", "").0, 0);
    folder
}

fn scripted(main: &str) -> TempDir {
    let folder = starter();
    fs::write(folder.path().join("game/main.lua"), main).unwrap();
    folder
}

#[test]
fn a_new_cart_is_valid_and_overwrites_nothing() {
    let folder = starter();
    assert_eq!(json_of(&folder, "check game --json")["warnings"], json!([]));
    assert_eq!(carom(&folder, "new game --from wick", "").0, 1);
    assert_eq!(json_of(&folder, "check game --json")["title"], "game");
    assert_eq!(carom(&folder, "new other --from Wick", "").0, 0);
    assert_eq!(json_of(&folder, "check other --json")["title"], "Wick");
    assert_eq!(carom(&folder, "new third --from nothing", "").0, 2);
}

#[test]
fn check_names_the_place_of_a_fault_and_warns_of_a_script_that_never_ran() {
    let folder = scripted("function update()\n  pix(0, 0, 99)\nend");
    let (status, _, stderr) = carom(&folder, "check game", "");
    assert!(
        status == 1 && stderr.starts_with("carom: main.lua:2: ") && stderr.contains("stack traceback"),
        "{stderr}"
    );

    let folder = starter();
    fs::write(folder.path().join("game/boss.lua"), "\nif then").unwrap();
    assert!(
        json_of(&folder, "check game --json")["warnings"][0].as_str().unwrap().starts_with("boss.lua:2: ")
    );
}

#[test]
fn host_keeps_printing_out_of_its_replies() {
    let folder = scripted(
        "print('hello', 1) function draw() cls(8) end setmetatable({}, {__gc = function() while true do end end})",
    );
    let (status, stdout, stderr) = carom(&folder, "host game", &format!("{}\n{STEP}", "x".repeat(3 << 20)));
    let replies: Vec<Value> = stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        Vec::from_iter(replies.iter().map(|reply| &reply["type"])),
        ["ready", "error", "frame", "exit"]
    );
    assert_eq!((status, stderr.as_str(), &replies[2]["pixels"][4095]), (0, "hello\t1\n", &json!(0xFF004D)));
}

#[test]
fn the_watchdog_ends_what_the_budget_cannot_see() {
    let folder = scripted(&format!("function update() {ENDLESS_MATCH} end"));
    let (status, stdout, _) = carom(&folder, "host game", STEP);
    assert!(status == 1 && stdout.ends_with("without finishing a frame\",\"type\":\"error\"}\n"), "{stdout}");

    let (status, _, stderr) = carom(&folder, "sim game --record run.carom", "");
    assert!(status == 1 && stderr.contains("without finishing a frame"), "{stderr}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn errors_kept_outside_lua_count_against_the_process() {
    // Each error's traceback holds the function's name. `line` has no second one for Lua to pick instead.
    let folder = scripted(
        "local kept, name = {}, ('x'):rep(1 << 20)
        _G[name], line = line, nil
        function update() for _ = 1, 8 do kept[#kept + 1] = select(2, pcall(_G[name])) end end",
    );
    let (status, _, stderr) = carom(&folder, "sim game", "");
    assert!(status == 1 && stderr.contains("a cart's process may use 320 MiB"), "{stderr}");
}

#[test]
fn a_stuck_worker_exits_when_its_pipe_closes() {
    let folder = scripted(ENDLESS_MATCH);
    let mut child = command(folder.path(), "cart-worker").spawn().unwrap();
    let start = Request::Start { source: Source::Path("game".into()), seed: 0, saved: None };
    child.stdin.as_mut().unwrap().write_all(&encode(&start)).unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).split(0).next().unwrap().unwrap();
    assert!(matches!(decode(first), Some(Report::Started(_))));
    assert!(child.wait().unwrap().success());
}

#[cfg(feature = "arcade")]
#[test]
fn a_simulated_cart_becomes_a_picture_and_a_gif_in_its_own_colours() {
    let folder = scripted("t = 0 function draw() t = t + 1 cls(t) end");
    let line = json_of(&folder, "sim game --ticks 9 --seed 1 --record run.carom --screenshot end.png");
    assert_eq!((&line["ticks"], line["view"]["pixels"][63].as_str()), (&json!(9), Some(&*"9".repeat(64))));
    let picture = image::open(folder.path().join("end.png")).unwrap().into_rgb8();
    assert_eq!((picture.dimensions(), picture[(0, 511)].0), ((512, 512), [0xFF, 0xA3, 0x00]));

    assert_eq!(carom(&folder, "replay run.carom --gif run.gif", "").0, 0);
    let gif =
        gif::DecodeOptions::new().read_info(fs::File::open(folder.path().join("run.gif")).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(gif.into_iter().map(|frame| frame.unwrap().buffer[0])), Vec::from_iter(1..=9));
    assert_eq!(carom(&folder, "verify run.carom", "").0, 1);
}

#[test]
fn inspect_describes_sheets_and_maps() {
    let folder = starter();
    let described = json_of(&folder, "inspect tilesheets game --json");
    let sheet = &described["tilesheets"][0];
    assert_eq!([&sheet["width"], &sheet["rows"], &sheet["palette"][1]], [32, 3, 0x1D2B53]);
    let cell = &sheet["cells"][5];
    assert_eq!(
        json!([cell["id"], cell["x"], cell["y"], cell["solid"], cell["pixels"][9]]),
        json!(["A6", 1, 1, false, 7])
    );
    assert_eq!(
        described["sprites"][1],
        json!({ "name": "Coin", "preview": "A8", "animations": [{ "name": "spin", "frames": ["A8", "A9"], "fps": 4, "loop": true }] })
    );
    assert_eq!(
        json_of(&folder, "inspect map game game/world.b8map --json"),
        json!({ "width": 16, "height": 8, "cells": 128, "used_assets": ["A1", "A2", "A3", "A4", "A12"] })
    );
}

#[test]
fn tilesheet_edits_keep_the_rest_of_the_registry() {
    let folder = starter();
    let path = |name: &str| folder.path().join("game").join(name);
    let before = "# mine\r\nversion = 1\r\nretired_groups = [\"B\"]\r\n\r\n[[tilesheets]]\r\ngroup = \"A\"\r\nfile = \"tiles.png\"\r\nsolid = [1, 4]\r\n";
    fs::write(path("bit8.assets.toml"), before).unwrap();
    for copy in [path("cave.png"), path("tiles (A).png"), path("../outside.png")] {
        fs::copy(path("tiles.png"), copy).unwrap();
    }
    for refused in [
        "add game outside.png",
        "add game game/tiles.png",
        "name game A",
        "name game Z",
        "solid game A13 true",
    ] {
        assert_eq!(carom(&folder, &format!("tilesheet {refused}"), "").0, 1, "{refused}");
    }
    assert_eq!(
        json_of(&folder, "tilesheet add game game/cave.png --json"),
        json!({ "file": "cave (C).png", "group": "C" })
    );
    for edit in ["A2 true", "A1 false", "C03 true"] {
        assert_eq!(
            carom(&folder, &format!("tilesheet solid game {edit}"), ""),
            (0, String::new(), String::new())
        );
    }
    let added = "\r\n[[tilesheets]]\r\ngroup = \"C\"\r\nfile = \"cave (C).png\"\r\nsolid = [3]\r\n";
    assert_eq!(
        fs::read_to_string(path("bit8.assets.toml")).unwrap(),
        before.replace("[1, 4]", "[2, 4]") + added
    );
    assert!(path("cave (C).png").exists() && !path("cave.png").exists());
}

#[cfg(feature = "arcade")]
#[test]
fn the_shipped_carts_are_about_as_loud_as_the_other_games() {
    use carom_app::audio::{Mixer, Speaker};
    use carom_app::games::Painter;
    use carom_core::cart::{Event, View};

    const SAMPLE_RATE: usize = 12_000;
    let usual = carom_app::storage::Preferences::default();
    let mut levels = Vec::new();
    for id in carom_console::shipped_carts() {
        let stage =
            std::sync::Arc::new(carom_console::Project::open(Source::Shipped(id.to_owned())).unwrap().stage);
        for (index, sound) in (0..).zip(&stage.sounds) {
            let is_music = sound.notes().unwrap().steps as f32 / sound.speed > 4.0;
            let view = View { music: is_music.then_some(index), ..View::default() };
            let events = Vec::from_iter((!is_music).then_some(Event::Sound(index)));
            let (mut painter, mut speaker, mut mixer) =
                (carom_app::cart::CartPainter::default(), Speaker::default(), Mixer::default());
            painter.react(
                &carom_core::Frame { tick: 0, stage: stage.clone(), view, events },
                &Default::default(),
                &mut speaker,
            );
            mixer.set_sample_rate(SAMPLE_RATE as u32);
            mixer.set_volumes(usual.music_volume, usual.effects_volume);
            mixer.render(&mut [[0.0; 2]; 1000]);
            mixer.play_all(speaker);
            painter.tune().into_iter().for_each(|tune| mixer.set_tune(tune));

            let mut samples = vec![[0.0_f32; 2]; if is_music { 6 * SAMPLE_RATE } else { SAMPLE_RATE / 5 }];
            mixer.render(&mut samples);
            let decibels = 10.0
                * (samples.iter().map(|[left, _]| left * left).sum::<f32>() / samples.len() as f32).log10();
            levels.push((
                id,
                sound.name.clone(),
                decibels,
                if is_music { -35.0..-29.0 } else { -42.0..-15.0 },
            ));
        }
    }
    println!("{levels:.0?}");
    levels.retain(|(_, _, level, allowed)| !allowed.contains(level));
    assert!(levels.is_empty(), "{levels:.1?}");
}
