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

struct Display {
    name: String,
    _server: KilledOnDrop,
}

impl Display {
    fn start() -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-screen", "0", "1280x800x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = KilledOnDrop(server.spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self { name: format!(":{number}"), _server: server }
    }

    fn xdotool(&self, args: &str) -> Option<()> {
        let output = Command::new("xdotool").args(args.split(' ')).env("DISPLAY", &self.name).output();
        output.expect("xdotool is installed").status.success().then_some(())
    }

    fn carom(&self, data: &Path) -> Command {
        let mut carom = Command::new(env!("CARGO_BIN_EXE_carom"));
        carom.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY").env("CAROM_DATA_DIR", data);
        carom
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
    let run = SavedRun::of("watermelon", &mut Store::new(Disk::new(data))).pop()?;
    Some(Track::<Watermelon>::new(run.replay.clone()).ok()?.seek(run.replay.summary.ticks).ok()?.view)
}

#[test]
#[ignore = "needs Xvfb and xdotool; `cargo xtask test` installs them and runs it"]
fn window_keys_start_a_game_steer_drop_and_restart() {
    let (display, data) = (Display::start(), tempfile::tempdir().unwrap());
    let xdotool = |args: &str| display.xdotool(args);
    let _arcade = KilledOnDrop(display.carom(data.path()).spawn().unwrap());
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

#[test]
#[ignore = "needs Xvfb and xdotool; `cargo xtask test` installs them and runs it"]
fn window_reloads_a_cart_and_outlives_its_faults() {
    let (display, data, cart) =
        (Display::start(), tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let save = |script: &str| std::fs::write(cart.path().join("main.lua"), script).unwrap();
    save("function update() if btnp(A) then carom.save('key', 'kept') print('pressed') end end");
    let mut command = display.carom(data.path());
    let mut arcade =
        KilledOnDrop(command.arg("run").arg(cart.path()).stderr(Stdio::piped()).spawn().unwrap());
    let ((sender, said), stderr) = (std::sync::mpsc::channel(), arcade.0.stderr.take().unwrap());
    std::thread::spawn(move || {
        BufReader::new(stderr).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let has_said = |words: &str| said.try_iter().find(|line| line.contains(words));

    until("the window", || {
        display.xdotool("search --onlyvisible --name ^Carom$ windowsize 560 350 windowfocus")
    });
    until("a press", || display.xdotool("key z").and_then(|()| has_said("pressed")));
    for (script, answer) in [
        ("\nerror('oops')", "main.lua:2: oops"),
        ("string.find(('a'):rep(200), ('a-'):rep(30) .. 'b')", "without finishing a frame"),
        ("print(carom.load('key'))", "kept"),
    ] {
        save(script);
        until(answer, || has_said(answer));
    }
}
