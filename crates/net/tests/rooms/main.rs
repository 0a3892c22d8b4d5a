//! Rooms, played in simulated time.

mod cannon;
mod every_mode;
mod labyrinth;
mod lobby;
mod pong;
mod race;
mod shared;
mod streamed;

use carom_core::{Game, TICKS_PER_SECOND};
use carom_net::limits::COUNTDOWN;
use carom_net::sim::toy::Toy;
use carom_net::sim::{Conditions, Control, Simulation};
use carom_net::{Phase, ToServer};

const DISTANT: Conditions =
    Conditions { round_trip: 0.150, jitter: 0.030, stalls_per_minute: 0.0, drops_per_minute: 0.0 };

fn lobby(players: usize) -> Simulation<Toy> {
    let mut simulation = Simulation::new(1, 120 * TICKS_PER_SECOND);
    for _ in 0..players {
        simulation.join(DISTANT);
    }
    simulation
}

/// A round that is just past its countdown, in which nobody misses until told to.
fn flawless_round(mode: &str, players: usize) -> Simulation<Toy> {
    let mut simulation = lobby(players);
    simulation.devices.iter_mut().for_each(|device| device.control = catch_until(u32::MAX));
    simulation.start(Toy::setup(mode, 3, 1));
    simulation.run_for(COUNTDOWN + 0.2);
    simulation
}

/// Catches every ball before `tick`, and none after.
fn catch_until(tick: u32) -> Control<Toy> {
    Box::new(move |_, toy, hand| hand.x = if toy.tick < tick { toy.ball } else { u8::MAX })
}

/// Sends a message from one device, and lets its effects reach all the others.
fn say(simulation: &mut Simulation<Toy>, device: usize, message: ToServer) {
    simulation.devices[device].session.send(&message);
    simulation.run_for(0.5);
}

fn places<G: Game>(simulation: &Simulation<G>) -> Vec<Option<u8>> {
    simulation.room.state().players.iter().map(|player| player.placing.map(|placing| placing.place)).collect()
}

/// The phase as one device sees it.
fn phase(simulation: &Simulation<Toy>, device: usize) -> Phase {
    simulation.devices[device].session.room().unwrap().phase
}
