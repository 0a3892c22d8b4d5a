//! Whole processes, from start to exit.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use carom_core::replay::Replay;

use crate::MINUTE;
use crate::report::Report;

/// `scale` is 1 for the usual inputs, and `replay` lasts that many minutes.
pub(crate) fn time(report: &Report, replay: &Replay, scale: u32, folder: &Path) {
    let bench = Bench { report, folder, scale };
    bench.replays(replay);
    bench.levels();
    bench.carts();
    if scale == 1 {
        bench.server();
    }
}

struct Bench<'a> {
    report: &'a Report,
    folder: &'a Path,
    scale: u32,
}

impl Bench<'_> {
    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.folder.join(name), contents).unwrap();
    }

    fn carom(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
        command.args(args.split(' ')).current_dir(self.folder).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    fn time(&self, case: &str, args: &str) {
        self.report.time(&format!("command-{case}"), || succeed(&mut self.carom(args)));
    }

    /// The side of a square that has `scale` times the area of the usual one.
    fn side(&self, usual: u32) -> usize {
        (usual as f32 * (self.scale as f32).sqrt()) as usize
    }

    fn replays(&self, replay: &Replay) {
        let (scale, side) = (self.scale, self.side(400));
        self.write("game.carom", replay.bytes());
        self.time(&format!("verify-{scale}min"), "verify game.carom");
        let sim = format!("sim pong --seed 1 --ticks {}", scale * MINUTE);
        self.time(&format!("sim-{scale}min"), &sim);
        self.time(&format!("sim-record-{scale}min"), &format!("{sim} --record pong.carom --force"));
        self.time(
            &format!("gif-{scale}s"),
            &format!("replay game.carom --gif game.gif --from 45 --to {} --force", 45 + scale),
        );
        self.time(
            &format!("screenshot-{side}px"),
            &format!("sim watermelon --ticks 600 --screenshot game.png --size {side}x{side} --force"),
        );
    }

    fn levels(&self) {
        let (levels, side, balls) = (24 * self.scale, self.side(150), 10_000 * self.scale);
        let (bricks, bonuses) = ("defghijkabcxyz\n".repeat(18), "..............\n".repeat(18));
        self.write(
            "set",
            format!("Level:\nCarom\nRows\nBricks:\n{bricks}Bonus:\n{bonuses}").repeat(levels as usize),
        );
        self.time(&format!("check-{levels}-levels"), "check breakout set");

        let (wall, hall) = (format!("+{}+\n", "-".repeat(side)), |first| format!("|{first:side$}|\n"));
        let halls = (hall(" G") + &hall("  +--+") + &hall("")).repeat(side / 3);
        self.write("maze.txt", format!("{wall}{}{halls}{}{wall}", hall("C"), hall("T")));
        self.time(&format!("check-maze-{side}-wide"), "check labyrinth maze.txt");
        self.time(&format!("load-maze-{side}-wide"), "sim labyrinth --level maze.txt --ticks 1");
        self.time(
            &format!("load-{balls}-balls"),
            &format!("sim balls --mode gas --set count={balls} --ticks 1"),
        );
    }

    fn carts(&self) {
        let (side, frames) = (self.side(80), 1800 * self.scale);
        succeed(&mut self.carom("new cart --force"));
        let small_map = fs::read_to_string(self.folder.join("cart/world.b8map")).unwrap();
        let nodes = &small_map[small_map.find("[node_state]").unwrap()..];
        let row = format!("{}\n", "-- ".repeat(side - 1) + "A2");
        self.write(
            "cart/world.b8map",
            format!("version = 1\nwidth = {side}\nheight = {side}\n\n{}\n{nodes}", row.repeat(side)),
        );
        self.time(&format!("cart-check-{side}-wide"), "check cart");
        self.time(&format!("cart-inspect-{side}-wide"), "inspect map cart cart/world.b8map --json");
        self.time(&format!("cart-tilesheet-{side}-wide"), "tilesheet solid cart A2 true");
        self.time(&format!("cart-export-{side}-wide"), "export cart --out site");
        self.time(&format!("cart-sim-{}min", self.scale), &format!("sim puffin --seed 1 --ticks {frames}"));
        let step = "{\"type\":\"step\",\"buttons\":[],\"elapsed_ns\":33333334}\n";
        self.write("steps", step.repeat(frames as usize));
        self.report.time(&format!("command-cart-host-{}min", self.scale), || {
            succeed(self.carom("host cart").stdin(File::open(self.folder.join("steps")).unwrap()));
        });
        if self.scale == 1 {
            self.time("cart-new", "new copy --from puffin --force");
        }
    }

    fn server(&self) {
        self.report.time("command-serve-until-listening", || {
            let mut serve = self.carom("serve --port 0 --no-text --data server");
            let mut server = serve.stdout(Stdio::piped()).spawn().unwrap();
            BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
            server.kill().and_then(|()| server.wait()).unwrap();
        });
        self.time("scores-list", "scores list --data server");
    }
}

fn succeed(command: &mut Command) {
    assert!(command.status().unwrap().success(), "{command:?}");
}
