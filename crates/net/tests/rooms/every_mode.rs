//! Whole matches, after which every client must agree with the server.

use std::ops::Range;

use carom_core::{Game, Mode, Rng, Setup};
use carom_games::{GAMES, GameJob, with_game};
use carom_net::Catalog;
use carom_net::sim::toy::Toy;
use carom_net::sim::{self, Conditions};

struct Matches {
    seeds: Range<u64>,
    seconds: u32,
}

impl Matches {
    fn play<G: Game>(&self, mode: &Mode, seed: u64) {
        let setup = Setup::new::<G>(mode, seed);
        let (_, seats) = Catalog::empty().with::<G>().room_for(&setup).unwrap();
        let mut rng = Rng::new(seed);
        let players = *rng.pick(&Vec::from_iter(seats.filter(|&players| players > 1)));
        let conditions = Conditions {
            round_trip: rng.between(0.0, 0.3).into(),
            jitter: rng.between(0.0, 0.06).into(),
            stalls_per_minute: 3.0,
            drops_per_minute: 3.0,
        };
        let round = sim::play::<G>(setup, players, conditions, self.seconds);
        assert_eq!(round.disagreement(), None, "{} {}, seed {seed}", G::INFO.id, mode.id);
    }
}

impl GameJob for &Matches {
    type Output = ();

    fn run<G: Game>(self) {
        for mode in G::INFO.modes.iter().filter(|mode| mode.room.is_some()) {
            self.seeds.clone().for_each(|seed| self.play::<G>(mode, seed));
        }
    }
}

fn play_the_arcade(matches: &Matches) {
    GAMES.iter().for_each(|game| with_game(game.id, matches).unwrap());
}

#[test]
fn toy_matches_survive_delay_jitter_stalls_and_drops() {
    Matches { seeds: 0..40, seconds: 60 }.run::<Toy>();
}

#[test]
fn every_mode_with_a_room_survives_delay_jitter_stalls_and_drops() {
    play_the_arcade(&Matches { seeds: 0..2, seconds: 20 });
}

#[test]
#[ignore = "soak"]
fn soak_a_thousand_matches_end_in_agreement() {
    let modes = GAMES.iter().flat_map(|game| game.modes).filter(|mode| mode.room.is_some()).count();
    play_the_arcade(&Matches { seeds: 0..1000u64.div_ceil(modes as u64), seconds: 60 });
    Matches { seeds: 0..1000, seconds: 60 }.run::<Toy>();
}
