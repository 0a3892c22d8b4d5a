//! What happens to bricks: hits, explosions, growth and healing.

use carom_core::Tick;
use carom_physics::cast::Obstacle;
use serde::Serialize;

use super::field::BALL_RADIUS;
use super::tuning::{FUSE, GOLD_POINTS, HEALING};
use super::{Bonus, Breakout, Brick, Cell, Drop, Event, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Force {
    /// Takes one hit off a brick.
    Hit,
    /// Breaks anything but a wall.
    Blast,
    /// Breaks anything but an indestructible brick.
    Energy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
enum Change {
    Blast,
    Sprout,
    Heal,
}

/// Something that is about to happen to a cell.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Timer {
    cell: Cell,
    change: Change,
    ticks: Tick,
}

impl Breakout {
    /// Says whether the brick in `cell` took damage.
    pub(super) fn strike(&mut self, cell: Cell, force: Force) -> bool {
        let Some(brick) = self.grid.get(cell) else { return false };
        let damage = match force {
            Force::Energy if brick.kind != Kind::Indestructible => brick.hits,
            _ if brick.kind.is_wall() => return false,
            Force::Hit => 1,
            Force::Blast | Force::Energy => brick.hits,
        };
        self.score += i64::from(u32::from(damage) * brick.kind.points_per_hit());
        self.timers.retain(|timer| (timer.cell, timer.change) != (cell, Change::Heal));
        if damage == brick.hits {
            self.destroy(cell, brick);
        } else {
            self.events.push(Event::Damaged { cell, symbol: brick.symbol() });
            self.set_hits(cell, brick, brick.hits - damage);
        }
        true
    }

    fn set_hits(&mut self, cell: Cell, brick: Brick, hits: u8) {
        self.grid.set(cell, Some(Brick { hits, ..brick }));
        if brick.kind == Kind::Healing && hits < brick.strength {
            self.timers.push(Timer { cell, change: Change::Heal, ticks: HEALING });
        }
    }

    fn destroy(&mut self, cell: Cell, brick: Brick) {
        self.grid.set(cell, None);
        self.since_broken = 0;
        self.events.push(Event::Broken { cell, symbol: brick.symbol() });
        let gold = self.effects.has(Bonus::GoldRush).then_some(Bonus::Points(GOLD_POINTS));
        if let Some(bonus) = brick.bonus.or(gold) {
            let id = self.new_id();
            self.drops.push(Drop { id, position: cell.centre(), bonus });
        }
        match brick.kind {
            Kind::Explosive => self.explode(cell),
            // Sprouting waits until the balls have moved, so that none has a brick put in its way.
            Kind::Seed => {
                let free = cell.neighbours().filter(|&cell| self.grid.get(cell).is_none());
                self.timers.extend(free.map(|cell| Timer { cell, change: Change::Sprout, ticks: 1 }));
            }
            _ => {}
        }
    }

    pub(super) fn explode(&mut self, cell: Cell) {
        self.events.push(Event::Exploded { cell });
        let bricks = cell.neighbours().filter(|&cell| self.grid.get(cell).is_some());
        self.timers.extend(bricks.map(|cell| Timer { cell, change: Change::Blast, ticks: FUSE }));
    }

    pub(super) fn run_timers(&mut self) {
        let due = self.timers.extract_if(.., |timer| {
            timer.ticks -= 1;
            timer.ticks == 0
        });
        for Timer { cell, change, .. } in due.collect::<Vec<_>>() {
            match (change, self.grid.get(cell)) {
                (Change::Blast, _) => _ = self.strike(cell, Force::Blast),
                (Change::Sprout, None) => self.sprout(cell),
                (Change::Heal, Some(brick)) if brick.hits < brick.strength => {
                    self.events.push(Event::Healed { cell });
                    self.set_hits(cell, brick, brick.hits + 1);
                }
                _ => {}
            }
        }
    }

    fn sprout(&mut self, cell: Cell) {
        let place = Obstacle::Box(cell.bounds());
        if self.balls.iter().all(|ball| place.gap(ball.position, BALL_RADIUS).distance > 1.0) {
            let colour = self.rng.below(Kind::GROWN_COLOURS.into()) as u8;
            self.grid.set(cell, Some(Brick::new(Kind::Grown(colour), 1)));
            self.events.push(Event::Grew { cell });
        }
    }
}
