mod bonuses;
mod bricks;
mod flight;
mod flow;
mod format;

use carom_core::settings::Values;
use carom_core::{BotTeam, Skill};
use glam::Vec2;
use serde_json::{Value, json};

use super::field::*;
use super::*;

const SECOND: Tick = TICKS_PER_SECOND;

/// One level in the file format. Rows are filled out with empty cells.
fn level_text(bricks: &[&str], bonuses: &[&str]) -> String {
    let grid = |rows: &[&str]| -> String {
        (0..ROWS).map(|row| format!("{:.<COLUMNS$}\n", rows.get(row).unwrap_or(&""))).collect()
    };
    format!("Level:\nCarom\nTest\nBricks:\n{}Bonus:\n{}", grid(bricks), grid(bonuses))
}

fn setup(mode: &Mode, set: Option<&str>, settings: Value) -> Setup {
    let settings: Values = serde_json::from_value(settings).unwrap();
    let level = set.map(|text| Level::new("set", text));
    Setup { level, ..Setup::with_settings::<Breakout>(mode, 1, &settings).unwrap() }
}

fn start(set: &str) -> Breakout {
    setup(&CAMPAIGN, Some(set), json!({})).start().unwrap()
}

/// A game in play, with its ball parked on the paddle. `rows` start at column 1 of row 1, and a
/// brick in the corner keeps the level from being cleared.
fn arena(rows: &[&str]) -> Breakout {
    let rows: Vec<_> = rows.iter().map(|row| format!(".{row}")).collect();
    let rows: Vec<_> = [".............d"].into_iter().chain(rows.iter().map(String::as_str)).collect();
    let mut game = start(&level_text(&rows, &[]));
    game.enter(Phase::Playing);
    game
}

fn cell(column: i32, row: i32) -> Cell {
    Cell::at(column, row).unwrap()
}

impl Breakout {
    /// Plays on with the input changed as given, and returns the events.
    fn act(&mut self, ticks: Tick, change: impl FnOnce(&mut Input)) -> Vec<Event> {
        let mut input = Input { position: Position::from_x(self.paddle.x), ..self.last_input };
        change(&mut input);
        let tick = |_| {
            self.tick(&[input]);
            self.events.clone()
        };
        (0..ticks).flat_map(tick).collect()
    }

    fn wait(&mut self, ticks: Tick) -> Vec<Event> {
        self.act(ticks, |_| {})
    }

    /// Flies a second ball for `ticks`, and takes it out of play again.
    fn throw(&mut self, position: Vec2, heading: Vec2, ticks: Tick) -> Ball {
        let id = self.new_id();
        self.balls.push(Ball { id, position, heading: heading.normalize(), held: None, idle: 0 });
        self.wait(ticks);
        self.balls.pop_if(|ball| ball.id == id).expect("the ball is still in play")
    }

    /// Throws a ball at the underside of `cell`, and returns its heading afterwards.
    fn hit(&mut self, cell: Cell) -> Vec2 {
        self.throw(cell.centre() + Vec2::new(0.0, 17.0), Vec2::new(0.3, -1.0), 1).heading
    }

    /// Lets `symbol` fall onto the paddle.
    fn catch(&mut self, symbol: u8) -> Vec<Event> {
        self.release(symbol, Vec2::new(self.paddle.x, PADDLE_Y));
        self.wait(1)
    }

    fn release(&mut self, symbol: u8, position: Vec2) {
        let id = self.new_id();
        self.drops.push(Drop { id, position, bonus: Bonus::from_symbol(symbol).unwrap() });
    }

    /// The first `length` cells of a row, as `arena` was given it.
    fn row(&self, row: usize, length: usize) -> String {
        String::from_utf8(self.view().cells[row * COLUMNS + 1..][..length].to_vec()).unwrap()
    }
}
