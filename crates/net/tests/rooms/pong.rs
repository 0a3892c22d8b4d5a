//! Pong between two distant players who move at the last moment, which no prediction can foresee.

use carom_core::replay::{Replay, ReplayError};
use carom_core::{Game, Setup, TICKS_PER_SECOND};
use carom_games::pong::{CENTRE, Event, HEIGHT, Pong, Position, Side};
use carom_net::limits::COUNTDOWN;
use carom_net::sim::{Control, Simulation};

use crate::DISTANT;

/// Seconds. Longer than the lead that a client keeps against jitter.
const STALL: f64 = 0.22;

/// Keeps far from the ball until it is about to pass, and lets it pass after six returns.
fn last_moment_player(reports_returns: bool) -> Control<Pong> {
    Box::new(move |seat, game, input| {
        let (view, side) = (game.view(), Side::BOTH[usize::from(seat)]);
        let is_due = (view.ball.x - side.paddle_x()).abs() < 2.0 && view.rally < 6;
        let far = if view.ball.y < CENTRE.y { HEIGHT } else { 0.0 };
        input.position = Position::from_y(if is_due { view.ball.y + 1.0 } else { far });
        input.seen = view.paddles[side.index()].last_return.filter(|_| reports_returns);
    })
}

fn start(seed: u64, reports_returns: bool) -> Simulation<Pong> {
    let mut simulation = Simulation::new(seed, 300 * TICKS_PER_SECOND);
    for device in 0..2 {
        simulation.join(DISTANT);
        simulation.devices[device].control = last_moment_player(reports_returns);
    }
    let mut setup = Setup::new::<Pong>(Pong::INFO.mode("versus").unwrap(), seed);
    setup.settings.insert("points".to_owned(), 3.into());
    simulation.start(setup);
    simulation.run_for(COUNTDOWN + 0.2);
    simulation
}

/// Every event of the match as the server played it.
fn true_events(simulation: &mut Simulation<Pong>) -> Vec<Event> {
    let replay = Replay::open(simulation.devices[0].play.as_mut().unwrap().replay().unwrap()).unwrap();
    let (mut game, mut events) = (replay.header.setup.start::<Pong>().unwrap(), Vec::new());
    let played = replay.inputs().unwrap().play(2, |_, inputs| {
        game.tick(inputs);
        events.extend_from_slice(game.events());
        Ok::<_, ReplayError>(())
    });
    played.map(|()| events).unwrap()
}

/// The serves, the returns of each side, and the points.
fn tally(events: &[Event]) -> [usize; 4] {
    let mut tally = [0; 4];
    for event in events {
        match event {
            Event::Served => tally[0] += 1,
            Event::Returned { side, .. } => tally[1 + side.index()] += 1,
            Event::Point { .. } => tally[3] += 1,
            Event::Wall { .. } => {}
        }
    }
    tally
}

/// Plays a match in which a player's line also stalls for `stall` seconds just before each of their returns.
fn play_out(simulation: &mut Simulation<Pong>, stall: f64) {
    let mut was_near = [false; 2];
    for _ in 0..300 * TICKS_PER_SECOND {
        if simulation.room.is_showing_results() {
            break;
        }
        for (side, device) in Side::BOTH.into_iter().zip(&simulation.devices) {
            let ball = device.view.as_ref().unwrap().ball;
            let is_near = (side.paddle_x() - ball.x) * side.outward() <= 3.0;
            if !std::mem::replace(&mut was_near[side.index()], is_near) && is_near {
                device.line.borrow_mut().stall_until(simulation.now + stall);
            }
        }
        simulation.step();
    }
    simulation.finish();
}

fn assert_every_return_counts_and_sounds_once(seed: u64, stall: f64) {
    let mut simulation = start(seed, true);
    play_out(&mut simulation, stall);
    assert_eq!(simulation.disagreement(), None, "seed {seed}");

    let truth = tally(&true_events(&mut simulation));
    let points = truth[3];
    assert_eq!(truth, [points, 3 * points, 3 * points, points], "seed {seed}: a return did not count");
    for device in &simulation.devices {
        assert_eq!(tally(&device.events), truth, "seed {seed}: heard too often or too seldom");
    }
}

#[test]
fn every_return_counts_and_sounds_once() {
    assert_every_return_counts_and_sounds_once(1, 0.0);
}

#[test]
fn a_return_counts_even_if_its_input_reaches_the_server_late() {
    assert_every_return_counts_and_sounds_once(2, STALL);
}

#[test]
fn such_a_return_would_be_lost_if_the_player_did_not_report_it() {
    let mut simulation = start(2, false);
    play_out(&mut simulation, STALL);
    let [_, left, right, points] = tally(&true_events(&mut simulation));
    assert!(left + right < 6 * points, "{left} and {right} returns in {points} points");
}

#[test]
#[ignore = "soak"]
fn soak_pong_returns() {
    for seed in 0..100 {
        assert_every_return_counts_and_sounds_once(seed, [0.0, STALL][seed as usize % 2]);
    }
}

#[test]
fn the_players_own_paddle_answers_on_the_next_tick() {
    let mut simulation = start(3, true);
    let picture = |simulation: &Simulation<Pong>| {
        let device = &simulation.devices[1];
        (
            device.play.as_ref().unwrap().pictures().next().unwrap().tick,
            device.view.as_ref().unwrap().paddles[1].y,
        )
    };
    for y in [10.0, 40.0, 22.0] {
        simulation.devices[1].control = Box::new(move |_, _, input| input.position = Position::from_y(y));
        let (tick, _) = picture(&simulation);
        simulation.run_until(0.04, |simulation| picture(simulation).0 > tick);
        assert_eq!(picture(&simulation).1, y);
    }
}
