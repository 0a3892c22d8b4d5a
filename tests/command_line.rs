use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::tempdir;

struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

/// Runs `carom` in `folder`, with no display.
fn carom(folder: &Path, args: &str) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
    command.args(args.split_whitespace()).current_dir(folder).env("CAROM_DATA_DIR", folder.join("data"));
    let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        status: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

#[track_caller]
fn lines(folder: &Path, args: &str) -> Vec<Value> {
    let outcome = carom(folder, args);
    assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""));
    outcome.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn sim_prints_the_documented_fields_the_same_each_time_and_stores_nothing() {
    let folder = tempdir().unwrap();
    let sim = || lines(folder.path(), "sim Watermelon --seed 7 --ticks 600 --every 200");
    let states = sim();
    assert_eq!(states, sim());
    assert_eq!(states.iter().map(|state| &state["ticks"]).collect::<Vec<_>>(), [200, 400, 600]);
    let last = states[2].as_object().unwrap();
    assert_eq!(
        last.keys().collect::<Vec<_>>(),
        ["game", "mode", "seed", "ticks", "over", "scores", "hash", "view"]
    );
    assert_eq!(
        (&last["view"]["jar"]["width"], &last["view"]["jar"]["height"]),
        (&540.0.into(), &675.0.into())
    );
    let fruit = &last["view"]["fruits"][0];
    assert!(fruit["type"].is_string() && ["x", "y", "radius"].iter().all(|&field| fruit[field].is_f64()));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_setting_on_the_line_overrides_the_config_file() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("short.toml"), "seconds = 6").unwrap();
    let end = |extra| {
        lines(folder.path(), &format!("sim watermelon --mode timed --config short.toml {extra}")).remove(0)
    };
    assert_eq!((&end("")["ticks"], &end("")["over"]), (&360.into(), &true.into()));
    assert_eq!(end("--set seconds=5")["ticks"], 300);
}

#[test]
fn an_unknown_name_is_bad_usage_and_lists_the_valid_ones() {
    let folder = tempdir().unwrap();
    for (args, valid) in [
        ("sim melon", "watermelon, pong"),
        ("check melon", "watermelon, pong"),
        ("sim watermelon --mode zen", "classic, timed, survival"),
        ("sim watermelon --set speed=2", "gravity, bounce, seconds"),
        ("sim watermelon --set bounce=2", "0 to 0.6"),
        ("sim watermelon --bot expert", "easy, normal, hard"),
    ] {
        let outcome = carom(folder.path(), args);
        assert!(
            outcome.status == 2 && outcome.stdout.is_empty() && outcome.stderr.contains(valid),
            "{args}: {}",
            outcome.stderr
        );
    }
}

#[test]
fn check_lists_modes_and_settings_with_defaults_and_ranges() {
    let folder = tempdir().unwrap();
    let listing = carom(folder.path(), "check watermelon").stdout;
    assert!(
        listing.contains("survival") && listing.contains("gravity = 1500.0 (600 to 3000 px/s²)"),
        "{listing}"
    );
    let json = lines(folder.path(), "check watermelon --json").remove(0);
    assert_eq!((&json["modes"][1]["name"], &json["settings"][2]["max"]), (&"timed".into(), &900.into()));
}

#[test]
fn a_recorded_game_verifies_until_it_is_damaged() {
    let folder = tempdir().unwrap();
    let end = lines(folder.path(), "sim watermelon --seed 1 --record long.carom").remove(0);
    assert_eq!(end["over"], true);
    let mut file = fs::read(folder.path().join("long.carom")).unwrap();
    assert!(carom(folder.path(), "verify long.carom").stdout.contains(&format!("scores {}", end["scores"])));

    file[20_000] ^= 0x10;
    fs::write(folder.path().join("long.carom"), file).unwrap();
    let outcome = carom(folder.path(), "verify long.carom");
    assert!(
        outcome.status == 1 && outcome.stderr.starts_with("carom: long.carom: damaged"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn a_recording_is_finished_even_if_nobody_reads_the_output() {
    let folder = tempdir().unwrap();
    let mut sim = Command::new(env!("CARGO_BIN_EXE_carom"));
    sim.args("sim watermelon --ticks 2000 --every 1 --record kept".split(' ')).current_dir(&folder);
    let mut sim = sim.stdout(std::process::Stdio::piped()).spawn().unwrap();
    drop(sim.stdout.take());
    assert!(sim.wait().unwrap().success());
    assert!(carom(folder.path(), "verify kept").stdout.contains("2000 ticks"));
}

#[test]
fn no_file_is_overwritten_without_force() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("notes");
    fs::write(&path, "mine").unwrap();
    let outcome = carom(folder.path(), "sim watermelon --ticks 5 --record notes");
    assert!(outcome.status == 1 && outcome.stderr.contains("--force"));
    assert_eq!(fs::read(&path).unwrap(), b"mine");
    lines(folder.path(), "sim watermelon --ticks 5 --record notes --force");
    assert_eq!(carom(folder.path(), "verify notes").status, 0);
}

#[cfg(feature = "arcade")]
#[test]
fn every_game_is_drawn_with_no_display() {
    let folder = tempdir().unwrap();
    for game in carom_games::GAMES.iter().map(|game| game.id) {
        lines(
            folder.path(),
            &format!(
                "sim {game} --seed 1 --ticks 150 --record {game} --screenshot {game}.png --size 160x100"
            ),
        );
        let picture = image::open(folder.path().join(format!("{game}.png"))).unwrap().into_rgb8();
        let colors: std::collections::BTreeSet<_> = picture.pixels().map(|pixel| pixel.0).collect();
        assert!(picture.dimensions() == (160, 100) && colors.len() > 50, "{game}");

        lines(folder.path(), &format!("replay {game} --gif {game}.gif --from 2 --size 80x50"));
        let gif =
            gif::Decoder::new(fs::File::open(folder.path().join(format!("{game}.gif"))).unwrap()).unwrap();
        assert!(
            (11..=12).contains(&gif.into_iter().count()),
            "half a second of {game}, at 20 frames a second"
        );
    }
}

#[cfg(all(feature = "arcade", target_os = "linux"))]
#[test]
fn with_no_display_the_arcade_says_how_else_to_play() {
    let outcome = carom(tempdir().unwrap().path(), "");
    assert!(outcome.status == 1 && outcome.stderr.contains("carom serve"), "{}", outcome.stderr);
}
