use std::cell::Cell;
use std::sync::Arc;

use carom_core::replay::Replay;
use carom_core::{Bot, Ending, Game, GameInfo, Rng, Seat, Setup, SetupError, Skill, StateHasher, Watchable};
use carom_net::sim::toy::{self, Bat, Event, Hand, Toy};
use carom_net::sim::{self, Simulation};
use carom_net::{Picture, ToServer};

use crate::{DISTANT, catch_until, flawless_round, places, say};

fn picture(simulation: &Simulation<Toy>, device: usize) -> &Picture<Toy> {
    simulation.devices[device].play.as_ref().unwrap().pictures().next().unwrap()
}

fn bats(simulation: &Simulation<Toy>, device: usize) -> &[Bat] {
    simulation.devices[device].view.as_ref().unwrap()
}

/// Every event of the round as the server played it.
fn true_events(simulation: &mut Simulation<Toy>) -> Vec<Event> {
    let replay = Replay::open(simulation.devices[0].play.as_mut().unwrap().replay().unwrap()).unwrap();
    let (mut toy, mut events) = (replay.header.setup.start::<Toy>().unwrap(), Vec::new());
    let played = replay.inputs().unwrap().play(replay.header.setup.seats, |_, hands| {
        toy.tick(hands);
        events.extend_from_slice(toy.events());
        Ok::<_, carom_core::replay::ReplayError>(())
    });
    played.map(|()| events).unwrap()
}

#[test]
fn a_players_own_bat_answers_on_the_next_tick() {
    let mut simulation = flawless_round("duel", 2);
    for x in [10, 90, 35] {
        simulation.devices[1].control = Box::new(move |_, _, hand| hand.x = x);
        let tick = picture(&simulation, 1).tick;
        simulation.run_until(0.04, |simulation| picture(simulation, 1).tick > tick);
        assert_eq!(bats(&simulation, 1)[1].x, f32::from(x));
    }
}

#[test]
fn a_catch_made_on_the_last_possible_tick_counts() {
    let mut simulation = flawless_round("duel", 2);
    for device in &mut simulation.devices {
        device.control =
            Box::new(|_, toy, hand| hand.x = if toy.tick % 30 == 29 { toy.ball } else { u8::MAX });
    }
    simulation.finish();
    assert!(bats(&simulation, 0).iter().all(|bat| (bat.score, bat.lives) == (240, 3)));
    assert_eq!(simulation.disagreement(), None);
}

#[test]
fn a_miss_that_was_only_predicted_is_never_shown() {
    let mut simulation = flawless_round("duel", 2);
    simulation.devices[1].control =
        Box::new(|_, toy, hand| hand.x = if toy.tick % 30 > 25 { toy.ball } else { u8::MAX });
    for _ in 0..600 {
        simulation.step();
        assert_eq!(bats(&simulation, 0)[1].lives, 3);
    }
    assert!(!simulation.devices[0].events.contains(&Event::Miss(1)));
    assert!(simulation.devices[0].events.iter().any(|event| matches!(event, Event::Catch(1, _))));
}

#[test]
fn a_correction_is_faded_in() {
    let mut simulation = flawless_round("duel", 2);
    simulation.devices[1].control = Box::new(|_, _, hand| hand.x = 0);
    simulation.run_for(0.7);
    simulation.devices[1].control = Box::new(|_, _, hand| hand.x = 100);
    simulation.run_until(1.0, |simulation| bats(simulation, 0)[1].x > 1.0);
    assert!(bats(&simulation, 0)[1].x < 50.0);
}

#[test]
fn no_sound_plays_twice_and_every_miss_plays_once() {
    let mut simulation = sim::play::<Toy>(Toy::setup("duel", 30, 3), 2, DISTANT, 120);
    let truth = true_events(&mut simulation);
    for (seat, device) in (0..).zip(&simulation.devices) {
        for kind in [Event::Miss(0), Event::Miss(1), Event::Wave(1 - seat)] {
            let count = |events: &[Event]| events.iter().filter(|&event| *event == kind).count();
            let (heard, happened) = (count(&device.events), count(&truth));
            let is_exact = Toy::is_decisive(&kind);
            assert!(
                heard > 0 && heard <= happened && (heard == happened || !is_exact),
                "{kind:?}: {heard} of {happened}"
            );
        }
        let waves = |events: &[Event]| events.iter().filter(|event| matches!(event, Event::Wave(_))).count();
        assert!(waves(&device.events).abs_diff(waves(&truth)) <= 1);
    }
}

#[test]
fn the_winner_is_placed_first() {
    let mut simulation = flawless_round("duel", 2);
    simulation.devices[0].control = catch_until(100);
    simulation.finish();
    assert_eq!(places(&simulation), [Some(2), Some(1)]);
}

#[test]
fn the_game_goes_on_until_only_one_is_left() {
    let mut simulation = flawless_round("duel", 3);
    say(&mut simulation, 0, ToServer::Resign);
    assert_eq!(places(&simulation), [Some(3), None, None]);
    simulation.devices[2].session.leave();
    simulation.finish();
    assert_eq!((places(&simulation), simulation.disagreement()), (vec![Some(3), Some(1), Some(2)], None));
}

thread_local! {
    /// How many more times [`Faulty`] plays tick 200 as it should, before it slips once.
    static SOUND_TICKS: Cell<i32> = const { Cell::new(0) };
}

/// The toy with a rule that depends on something outside it.
#[derive(Clone)]
struct Faulty(Toy);

struct Idle;

impl Bot<Faulty> for Idle {
    fn new(_: Skill, _: Seat, _: Rng) -> Self {
        Self
    }

    fn input(&mut self, _: &Faulty) -> Hand {
        Hand::default()
    }
}

impl Watchable for Faulty {
    type Stage = ();
    type View = Vec<Bat>;
    type Event = Event;

    const STEPS_PER_UNIT: u32 = 1;
}

impl Game for Faulty {
    const INFO: &'static GameInfo = Toy::INFO;

    type Settings = toy::Settings;
    type Input = Hand;
    type Bot = Idle;

    fn new(setup: &Setup, settings: toy::Settings) -> Result<Self, SetupError> {
        Toy::new(setup, settings).map(Self)
    }

    fn tick(&mut self, hands: &[Hand]) {
        self.0.tick(hands);
        if self.0.tick == 200 && SOUND_TICKS.replace(SOUND_TICKS.get() - 1) == 0 {
            self.0.bats[0].score += 1;
        }
    }

    fn stage(&self) -> Arc<()> {
        self.0.stage()
    }

    fn view(&self) -> Vec<Bat> {
        self.0.view()
    }

    fn events(&self) -> &[Event] {
        self.0.events()
    }

    fn scores(&self) -> Vec<i64> {
        self.0.scores()
    }

    fn ending(&self) -> Option<Ending> {
        self.0.ending()
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        self.0.hash_state(hasher);
    }
}

#[test]
fn a_client_that_slips_out_of_step_notices_and_is_mended() {
    // Two predictions and the server play the tick first, and then the clients confirm it.
    SOUND_TICKS.set(3);
    let simulation = sim::play::<Faulty>(Toy::setup("duel", 1000, 1), 2, DISTANT, 10);
    assert!(simulation.disagreement().unwrap().ends_with("fell out of step"));
    for device in &simulation.devices {
        assert_eq!(device.play.as_ref().unwrap().hashes(), simulation.room.hashes());
    }
}
