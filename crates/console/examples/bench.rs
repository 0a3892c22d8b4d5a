//! Times whole frames of three carts, with every limit on: `cargo xtask bench lua`.

use std::collections::BTreeMap;
use std::time::Instant;

use carom_console::{Console, Files, Project};
use carom_core::cart::worker::{Fault, Source};
use serde_json::json;

const WARM_UP_FRAMES: usize = 30;
const TIMED_FRAMES: usize = 600;
const MAP_SIDE: usize = 256;

/// Bounces among the walls, and is drawn.
const WALKER: &str = "
func update()
  local blocked_x, blocked_y = self:move(self.dx, self.dy)
  if blocked_x then self.dx = -self.dx end
  if blocked_y then self.dy = -self.dy end
end
func draw() self:spr() end";

/// Each case's name and entry script. They start on a map that is all wall.
const CASES: [(&str, &str); 3] = [
    (
        "nodes",
        "for n = 0, 999 do
           local column, row = 1 + n % 40, 1 + n // 40 * 2
           mset(column, row, nil)
           if n % 3 > 0 then mset(column, row + 1, nil) end
           carom.spawn{script = 'walker.b8', sprite = 'Hero', x = column * 8, y = row * 8,
             collider = {1, 1, 6, 6}, dx = n % 3 + 1, dy = n % 5 - 2}
         end
         func draw() cls() map() end",
    ),
    (
        "pix",
        "local t = 0
         func draw()
           t = t + 1
           for y = 0, 63 do for x = 0, 63 do pix(x, y, (x + y + t) % 16) end end
         end",
    ),
    (
        "map",
        "local camera = carom.spawn{type = 'Camera'}
         func update() camera.x, camera.y = camera.x + 3, camera.y + 2 end
         func draw() cls() map() end",
    ),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let as_json = std::env::args().any(|argument| argument == "--json");
    let mut files = Files::open(Source::Shipped("starter".to_owned()))?.visible(None)?;
    let sheets = Project::open(Source::Files(files.clone()))?.sheets;
    let wall = sheets.sheets[0].tiles().find(|&tile| sheets.is_solid(tile)).ok_or("no solid tile")?;
    let row = format!("{} ", sheets.id(wall)).repeat(MAP_SIDE) + "\n";
    let map = format!("version = 1\nwidth = {MAP_SIDE}\nheight = {MAP_SIDE}\n{}", row.repeat(MAP_SIDE));
    files.extend([("world.b8map".to_owned(), map.into()), ("walker.b8".to_owned(), WALKER.into())]);

    for (case, script) in CASES {
        files.insert("main.b8".to_owned(), script.into());
        let microseconds = median_frame(files.clone())?;
        if as_json {
            println!("{}", json!({ "case": case, "unit": "us/tick", "carom": microseconds, "peers": {} }));
        } else {
            println!("{case:<6} {microseconds:>8.1} us a tick, with its draw");
        }
    }
    Ok(())
}

fn median_frame(files: BTreeMap<String, Vec<u8>>) -> Result<f64, Fault> {
    let mut console = Console::new(Project::open(Source::Files(files))?, 1, None)?;
    console.start()?;
    (0..WARM_UP_FRAMES).try_for_each(|_| console.frame())?;
    let mut times = Vec::new();
    for _ in 0..TIMED_FRAMES {
        let start = Instant::now();
        console.frame()?;
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[TIMED_FRAMES / 2].as_nanos() as f64 / 1000.0)
}
