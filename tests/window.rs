//! Drives the real window, on a virtual display, with key events from the X server.
#![cfg(all(target_os = "linux", feature = "arcade"))]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use carom_app::storage::{Disk, Library, SavedRun, Store};
use carom_core::replay::{self, Track};
use carom_games::watermelon::{View, Watermelon};

const POLL: Duration = Duration::from_millis(250);
const MOST_POLLS: u32 = 480;

struct KilledOnDrop(Child);

impl Drop for KilledOnDrop {
    fn drop(&mut self) {
        // Asked and not forced, so that the X server removes its socket.
        Command::new("kill").arg(self.0.id().to_string()).status().and_then(|_| self.0.wait()).ok();
    }
}

/// Repeats `attempt` until it gives something.
#[track_caller]
fn until<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let paced = |_| {
        sleep(POLL);
        attempt()
    };
    (0..MOST_POLLS).find_map(paced).unwrap_or_else(|| panic!("gave up waiting for {what}"))
}

/// The game in progress, as the arcade last saved it.
fn saved_view(data: &Path) -> Option<View> {
    let run = SavedRun::all(&mut Store::new(Disk::new(data))).pop()?;
    Some(Track::<Watermelon>::new(run.replay.clone()).ok()?.seek(run.replay.summary.ticks).ok()?.view)
}

#[test]
#[ignore = "needs Xvfb and xdotool; `cargo xtask test` installs them and runs it"]
fn window_keys_start_a_game_steer_drop_and_restart() {
    let mut server = Command::new("Xvfb");
    server
        .args(["-displayfd", "1", "-screen", "0", "1280x800x24"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut server = KilledOnDrop(server.spawn().expect("Xvfb is installed"));
    let display =
        format!(":{}", BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap());
    let xdotool = |args: &str| {
        let output = Command::new("xdotool")
            .args(args.split(' '))
            .env("DISPLAY", &display)
            .output()
            .expect("xdotool is installed");
        output.status.success().then_some(())
    };
    let data = tempfile::tempdir().unwrap();
    let mut arcade = Command::new(env!("CARGO_BIN_EXE_carom"));
    arcade.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY").env("CAROM_DATA_DIR", data.path());
    let _arcade = KilledOnDrop(arcade.spawn().unwrap());
    until("the window", || xdotool("search --onlyvisible --name ^Carom$ windowsize 560 350 windowfocus"));

    // Enter leads from the title screen through the menu and the controls, and does nothing in the game.
    until("the game to start", || xdotool("key Return").and_then(|()| saved_view(data.path())));
    xdotool("keydown a");
    until("the cloud to go left", || saved_view(data.path()).filter(|view| view.held.x < 50.0));
    xdotool("keyup a key s");
    let landed = until("a fruit to land", || saved_view(data.path()).filter(|view| view.pile_top < 675.0));
    assert!(landed.fruits[0].x < 100.0);
    until("a merge", || {
        xdotool("key Down").and_then(|()| saved_view(data.path())).filter(|view| view.score > 0)
    });

    xdotool("key r");
    let replay = until("the replay", || {
        let (mut store, mut library) = (Store::new(Disk::new(data.path())), Library::default());
        library.refresh(&mut store);
        Library::open(&mut store, library.entries.first()?)
    });
    assert!(replay.summary.scores[0] > 0);
    assert_eq!(replay::verify::<Watermelon>(&replay, |_| {}), Ok(()));
}
