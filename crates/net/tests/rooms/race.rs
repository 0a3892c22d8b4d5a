use carom_core::replay::{Replay, verify};
use carom_core::{Presses, Rng, TICKS_PER_SECOND};
use carom_net::limits::{RACE_BATCH_TICKS, RACE_LAG_TICKS, SEAT_KEPT};
use carom_net::sim::Simulation;
use carom_net::sim::toy::{Event, Hand, Toy};
use carom_net::{Message, Phase, Secret, Tape, ToServer, Visitor};

use crate::{DISTANT, catch_until, flawless_round, lobby, phase, places, say};

/// The tick of one world as one device shows it.
fn shown_tick(simulation: &Simulation<Toy>, device: usize, world: usize) -> u32 {
    simulation.devices[device].play.as_ref().unwrap().pictures().nth(world).unwrap().tick
}

#[test]
fn places_go_by_the_tick_of_losing_and_whoever_is_out_keeps_watching() {
    let mut simulation = flawless_round("survival", 3);
    simulation.devices[1].control = catch_until(100);
    simulation.devices[0].control = catch_until(600);
    simulation.run_for(5.0);
    assert_eq!(places(&simulation), [None, Some(3), None]);
    let seen = shown_tick(&simulation, 1, 2);
    simulation.finish();
    assert!(shown_tick(&simulation, 1, 2) > seen);
    assert_eq!((places(&simulation), simulation.disagreement()), (vec![Some(2), Some(3), Some(1)], None));
}

#[test]
fn a_slow_link_does_not_improve_a_place() {
    let mut simulation = flawless_round("survival", 2);
    simulation.devices[0].control = catch_until(130);
    simulation.devices[1].control = catch_until(100);
    simulation.run_for(2.6);
    // The first to lose is the last to be heard from.
    simulation.devices[1].line.borrow_mut().stall_until(simulation.now + 1.5);
    simulation.finish();
    assert_eq!(places(&simulation), [Some(1), Some(2)]);
}

#[test]
fn a_timed_race_is_ranked_by_score() {
    let mut simulation = flawless_round("timed", 3);
    for (device, tick) in [(0, 200), (1, 400), (2, 200)] {
        simulation.devices[device].control = catch_until(tick);
    }
    simulation.finish();
    assert_eq!(places(&simulation), [Some(2), Some(1), Some(2)]);
}

#[test]
fn opponents_are_shown_smoothly_and_soon() {
    let mut simulation = flawless_round("survival", 2);
    simulation.run_for(5.0);
    let moment = |simulation: &Simulation<Toy>| {
        let picture = simulation.devices[0].play.as_ref().unwrap().pictures().nth(1).unwrap();
        picture.tick as f32 + picture.blend
    };
    for _ in 0..600 {
        let before = moment(&simulation);
        simulation.step();
        let step = moment(&simulation) - before;
        assert!((0.7..1.3).contains(&step), "a frame moved {step} ticks");
        assert!(shown_tick(&simulation, 1, 1) - shown_tick(&simulation, 0, 1) < TICKS_PER_SECOND);
    }
}

#[test]
fn a_frozen_tab_holds_nobody_up_and_gains_at_most_two_seconds() {
    let mut simulation = lobby(3);
    simulation.start(Toy::setup("survival", 1000, 1));
    simulation.run_for(5.0);
    simulation.devices[2].asleep_until = simulation.now + 10.0;
    simulation.run_for(10.0);
    let lag = shown_tick(&simulation, 0, 1) - shown_tick(&simulation, 0, 2);
    assert!(lag <= RACE_LAG_TICKS + RACE_BATCH_TICKS, "{lag} ticks behind");
    simulation.run_for(1.0);
    assert!(shown_tick(&simulation, 2, 2).abs_diff(shown_tick(&simulation, 0, 0)) < 5);
    simulation.finish();
    assert_eq!(simulation.disagreement(), None);
}

#[test]
fn a_reloaded_page_has_its_seat_back_and_presses_nothing() {
    let mut simulation = lobby(2);
    simulation.devices[0].control = catch_until(0);
    simulation.devices[1].control = Box::new(|_, _, hand| hand.waves = Presses(7));
    simulation.start(Toy::setup("timed", 1000, 1));
    simulation.run_for(5.0);
    simulation.devices[1].asleep_until = f64::INFINITY;
    simulation.devices[1].line.borrow_mut().break_until(f64::INFINITY);
    simulation.run_for(SEAT_KEPT - 2.0);

    let former_secrets = vec![simulation.devices[1].visitor.secret];
    let page = simulation.join_as(Visitor { former_secrets, ..Visitor::new("", Secret([9; 16])) }, DISTANT);
    simulation.devices[page].control = catch_until(u32::MAX);
    simulation.finish();
    assert_eq!(simulation.devices[page].session.seat(), Some(1));
    assert_eq!((places(&simulation), simulation.disagreement()), (vec![Some(2), Some(1)], None));
    assert!(!simulation.devices[page].events.contains(&Event::Wave(0)));
}

#[test]
fn a_player_who_stays_away_is_out() {
    let mut simulation = lobby(2);
    simulation.start(Toy::setup("survival", 1000, 1));
    simulation.devices[1].line.borrow_mut().break_until(simulation.now + SEAT_KEPT + 5.0);
    simulation.run_for(SEAT_KEPT - 1.0);
    assert_eq!(phase(&simulation, 0), Phase::Playing);
    simulation.run_for(2.0);
    assert_eq!(places(&simulation), [Some(1), Some(2)]);
}

#[test]
fn a_latecomer_catches_up() {
    let mut simulation = flawless_round("survival", 2);
    simulation.run_for(60.0);
    let fan = simulation.join(DISTANT);
    simulation.run_for(1.0);
    assert!(shown_tick(&simulation, fan, 0).abs_diff(shown_tick(&simulation, 1, 0)) < TICKS_PER_SECOND / 2);
    say(&mut simulation, 0, ToServer::Resign);
    simulation.finish();
    assert_eq!((places(&simulation), simulation.disagreement()), (vec![Some(2), Some(1)], None));
}

#[test]
fn a_players_own_game_is_a_replay_that_verifies() {
    let mut simulation = flawless_round("survival", 2);
    simulation.devices[1].control = catch_until(100);
    simulation.finish();
    let replay = Replay::open(simulation.devices[1].play.as_mut().unwrap().replay().unwrap()).unwrap();
    assert_eq!((&replay.summary.scores, verify::<Toy>(&replay, |_| ())), (&vec![3], Ok(())));
}

/// Plays a round in which a spectator and a player also send whatever `forge` makes.
fn outcome_with(mode: &str, mut forge: impl FnMut(u32) -> Option<ToServer>) -> Vec<Option<i64>> {
    let mut simulation = flawless_round(mode, 3);
    let fan = simulation.join(DISTANT);
    simulation.devices[0].control = catch_until(300);
    simulation.devices[1].control = catch_until(400);
    while !simulation.room.is_showing_results() {
        let tick = shown_tick(&simulation, 0, 0);
        for forger in [2, fan] {
            forge(tick).iter().for_each(|message| simulation.devices[forger].session.send(message));
        }
        simulation.step();
    }
    simulation.finish();
    assert_eq!(simulation.disagreement(), None);
    simulation.room.state().players[..1].iter().map(|one| one.placing.map(|placing| placing.score)).collect()
}

#[test]
fn forged_inputs_change_nothing_for_anyone_else() {
    let miss = Tape::of(&vec![Hand { x: u8::MAX, ..Hand::default() }; 5]);
    for mode in ["survival", "duel"] {
        let honest = outcome_with(mode, |_| None);
        for (seat, ahead) in [(0, 0), (0, 5), (200, 0), (2, 600), (2, u32::MAX)] {
            let forge = |tick: u32| {
                Some(ToServer::Inputs {
                    round: 1,
                    seat,
                    after: tick.saturating_add(ahead),
                    tape: miss.clone(),
                })
            };
            assert_eq!(outcome_with(mode, forge), honest, "{mode}, seat {seat}, {ahead} ticks ahead");
        }
    }
}

#[test]
fn inputs_from_the_future_do_not_advance_a_world() {
    let mut simulation = flawless_round("timed", 2);
    let tape = Tape::of(&vec![Hand::default(); 500]);
    say(&mut simulation, 1, ToServer::Inputs { round: 1, seat: 1, after: 0, tape });
    simulation.run_for(10.0);
    let play = simulation.devices[0].play.as_ref().unwrap();
    assert!(play.pictures().all(|picture| !picture.ended && picture.scores[0] > 15));
}

#[test]
fn random_messages_change_nothing_for_anyone_else() {
    let mut rng = Rng::new(5);
    let noise = |_| {
        let bytes = |rng: &mut Rng| (0..rng.below(9)).map(|_| rng.below(14) as u8).collect::<Vec<_>>();
        let mut messages =
            std::iter::repeat_with(|| bytes(&mut rng)).filter_map(|bytes| ToServer::decode(&bytes));
        messages.find(|message| !matches!(message, ToServer::Leave | ToServer::VoteRematch))
    };
    assert_eq!(outcome_with("survival", noise), outcome_with("survival", |_| None));
}
