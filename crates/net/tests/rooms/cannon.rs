use std::assert_matches;

use carom_core::{Game, Setup};
use carom_games::cannon::Cannon;
use carom_games::cannon::view::Event;
use carom_net::sim;

use crate::{DISTANT, places};

#[test]
fn a_duel_stays_in_step_at_150_ms_and_both_players_hear_every_shot_once() {
    for seed in 0..4 {
        let setup = Setup::new::<Cannon>(Cannon::INFO.mode("duel").unwrap(), seed);
        let duel = sim::play::<Cannon>(setup, 2, DISTANT, 300);
        assert_eq!(duel.disagreement(), None, "seed {seed}");
        assert_matches!(places(&duel)[..], [Some(1), Some(2)] | [Some(2), Some(1)]);
        for device in &duel.devices {
            let view = device.view.as_ref().unwrap();
            let heard = |is_kind: fn(&&Event) -> bool| device.events.iter().filter(is_kind).count() as u32;
            assert!(view.hits >= 3);
            assert_eq!(heard(|event| matches!(event, Event::Fired { .. })), view.shots);
            assert_eq!(heard(|event| matches!(event, Event::Scored { .. })), view.hits);
        }
    }
}
