use carom_core::{Game, Level, Setup};
use carom_games::labyrinth::{Event, Labyrinth};
use carom_net::sim;

use crate::DISTANT;

const MAZE: &str = "
+----------------------+
|C            G     1  |
|C  +-------*-------+--+
|   |  H     G      |1 |
|   +----------+       |
|X       G     |  T  G |
+--------------+-------+";

#[test]
fn hunters_finish_the_hosts_maze_in_step_at_150_ms_and_hear_each_death_once() {
    for (seed, (mode, players)) in (0..).zip([("coop", 2), ("versus", 2), ("coop", 4), ("versus", 4)]) {
        let standard = Setup::new::<Labyrinth>(Labyrinth::INFO.mode(mode).unwrap(), seed);
        let setup = Setup { level: Some(Level::new("hosts.txt", MAZE)), ..standard };
        let hunt = sim::play::<Labyrinth>(setup, players, DISTANT, 300);
        assert_eq!(hunt.disagreement(), None, "{mode} for {players}");
        for device in &hunt.devices {
            let view = device.view.as_ref().unwrap();
            assert!(view.closing.is_some(), "{mode} for {players}");
            let is_guards_death =
                |event: &&Event| matches!(event, Event::Fell { who, .. } if *who >= players.into());
            let fallen = view.guards.iter().filter(|guard| guard.health == 0.0).count();
            assert_eq!(device.events.iter().filter(is_guards_death).count(), fallen);
        }
    }
}
