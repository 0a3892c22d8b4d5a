use carom_core::Game;
use carom_core::replay::{Replay, verify};
use carom_net::scores::{Entry, TOP};
use carom_net::sim::toy::{Hand, Toy};
use tempfile::TempDir;

use super::*;

const NOON: Duration = Duration::from_secs(20_000 * SECONDS_PER_DAY + SECONDS_PER_DAY / 2);
const HOUR: Duration = Duration::from_secs(3600);

struct Fixture {
    config: Config,
    boards: Leaderboards,
    _folder: TempDir,
}

impl Fixture {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let config = Config { catalog: Catalog::empty().with::<Toy>().into(), ..Config::new(folder.path()) };
        let boards = Leaderboards::open(&config).unwrap();
        Self { boards, config, _folder: folder }
    }

    fn ticket(&self, now: Duration, player: u8, daily: bool) -> Ticket {
        self.boards.issue_ticket(now, &board(daily), Secret([player; 16])).unwrap()
    }

    fn submit(&self, now: Duration, player: u8, ticket: &Ticket, inputs: &InputLog) -> Result<i64, String> {
        let nickname = format!("'); DROP TABLE entries; {player}");
        match self.boards.check_run(now, ticket.id, Secret([player; 16]), &nickname, inputs) {
            Ok(Answer::Accepted { score, .. }) => Ok(score),
            other => Err(other.unwrap_err().to_string()),
        }
    }

    fn play(&self, player: u8, catches: u32) {
        let ticket = self.ticket(NOON, player, false);
        assert_eq!(self.submit(NOON + HOUR, player, &ticket, &run(&ticket, catches, 0)), Ok(catches.into()));
    }

    fn top(&self, now: Duration, player: u8, daily: bool) -> Vec<Entry> {
        let key = self.boards.key(now, &board(daily)).unwrap();
        lock(&self.boards.store).top(&key, Secret([player; 16])).unwrap()
    }
}

fn board(daily: bool) -> Board {
    Board { game: "toy".to_owned(), mode: "survival".to_owned(), daily }
}

/// A whole game that catches so many balls. Between landings the bat rests at `fidget`.
fn run(ticket: &Ticket, catches: u32, fidget: u8) -> InputLog {
    let (mut toy, mut log, mut held) =
        (ticket.setup.start::<Toy>().unwrap(), InputLog::default(), Vec::new());
    while toy.ending().is_none() {
        let aim = if toy.tick / 30 < catches { toy.ball } else { u8::MAX };
        let hands = [Hand { x: if toy.tick % 30 == 29 { aim } else { fidget }, ..Hand::default() }];
        toy.tick(&hands);
        log.push(&mut held, &hands);
    }
    log
}

#[test]
fn each_player_keeps_their_best_and_the_earlier_of_two_equals_leads() {
    let fixture = Fixture::new();
    for (player, catches) in [(1, 5), (2, 7), (1, 7), (2, 3), (3, 9)] {
        fixture.play(player, catches);
    }
    let top: Vec<_> =
        fixture.top(NOON, 1, false).iter().map(|entry| (entry.rank, entry.score, entry.own)).collect();
    assert_eq!(top, [(1, 9, false), (2, 7, false), (3, 7, true)]);
}

#[test]
fn a_run_cannot_arrive_sooner_than_it_could_be_played() {
    let fixture = Fixture::new();
    let ticket = fixture.ticket(NOON, 1, false);
    let inputs = run(&ticket, 17, 0);
    assert!(
        fixture.submit(NOON + Duration::from_secs(9), 1, &ticket, &inputs).unwrap_err().contains("sooner")
    );
    assert_eq!(fixture.submit(NOON + Duration::from_secs(10), 1, &ticket, &inputs), Ok(17));
}

#[test]
fn a_ticket_is_for_one_player_one_run_and_one_day() {
    let fixture = Fixture::new();
    let ticket = fixture.ticket(NOON, 1, false);
    assert!(fixture.submit(NOON + HOUR, 2, &ticket, &run(&ticket, 4, 0)).is_err());
    assert!(fixture.submit(NOON + 25 * HOUR, 1, &ticket, &run(&ticket, 4, 0)).is_err());
    assert_eq!(fixture.submit(NOON + HOUR, 1, &ticket, &run(&ticket, 4, 0)), Ok(4));
    assert_eq!(fixture.submit(NOON + HOUR, 1, &ticket, &run(&ticket, 50, 0)), Ok(4));
}

#[test]
fn inputs_made_for_another_seed_earn_what_they_earn_on_this_one() {
    let fixture = Fixture::new();
    let (practised, real) = (fixture.ticket(NOON, 1, false), fixture.ticket(NOON, 1, false));
    assert!(fixture.submit(NOON + HOUR, 1, &real, &run(&practised, 100, 0)).unwrap() < 50);
}

#[test]
fn a_copy_of_a_daily_run_is_refused_even_in_disguise() {
    let fixture = Fixture::new();
    let (original, copy) = (fixture.ticket(NOON, 1, true), fixture.ticket(NOON + HOUR, 2, true));
    assert_eq!(fixture.submit(NOON + HOUR, 1, &original, &run(&original, 300, 0)), Ok(300));
    for (catches, fidget) in [(300, 0), (300, 50), (301, 0)] {
        let refusal = fixture.submit(NOON + 2 * HOUR, 2, &copy, &run(&original, catches, fidget));
        assert!(refusal.unwrap_err().contains("copy"));
    }
    assert_eq!(fixture.submit(NOON + 2 * HOUR, 2, &copy, &run(&copy, 20, 0)), Ok(20));
}

#[test]
fn each_day_has_a_seed_and_a_board_of_its_own() {
    let fixture = Fixture::new();
    let (today, tomorrow) = (fixture.ticket(NOON, 1, true), fixture.ticket(NOON + 12 * HOUR, 1, true));
    assert_ne!(today.setup.seed, tomorrow.setup.seed);
    fixture.submit(NOON + 13 * HOUR, 1, &today, &run(&today, 2, 0)).unwrap();
    let sizes = [(NOON, true), (NOON + 12 * HOUR, true), (NOON, false)]
        .map(|(now, daily)| fixture.top(now, 1, daily).len());
    assert_eq!(sizes, [1, 0, 0]);
}

#[test]
fn other_rules_have_another_board() {
    let fixture = Fixture::new();
    fixture.play(1, 5);
    let later_rules = BoardKey { rules: 2, ..fixture.boards.key(NOON, &board(false)).unwrap() };
    assert_eq!(lock(&fixture.boards.store).top(&later_rules, Secret([1; 16])).unwrap(), []);
}

#[test]
fn the_top_hundred_have_replays_that_verify_and_the_rest_still_see_their_rank() {
    let fixture = Fixture::new();
    (1..=130).for_each(|player| fixture.play(player, if player == 1 { 1 } else { 2 }));
    let top = fixture.top(NOON, 1, false);
    let (own, best) = top.split_last().unwrap();
    assert!(best.len() == TOP as usize && best.iter().all(|entry| entry.has_replay));
    assert_eq!((own.rank, own.own, own.has_replay), (130, true, false));
    let file = lock(&fixture.boards.store).replay(best[0].id).unwrap().unwrap();
    assert_eq!(verify::<Toy>(&Replay::open(file).unwrap(), |_| ()), Ok(()));
}

#[test]
fn a_run_that_takes_too_long_to_check_is_refused() {
    let mut fixture = Fixture::new();
    fixture.boards.time_to_check = Duration::ZERO;
    let ticket = fixture.ticket(NOON, 1, false);
    assert!(fixture.submit(NOON + HOUR, 1, &ticket, &run(&ticket, 1, 0)).unwrap_err().contains("too long"));
}

#[test]
fn the_operator_removes_an_entry_while_the_server_runs() {
    let fixture = Fixture::new();
    fixture.play(1, 5);
    let mut store = Store::open(&fixture.config.data).unwrap();
    let [entry] = &store.list().unwrap()[..] else { panic!("one entry") };
    assert_eq!((entry.board.as_str(), entry.achieved.as_str()), ("all-time", "2024-10-04T13:00:00Z"));
    assert!(store.remove(entry.id).unwrap() && !store.remove(entry.id).unwrap());
    assert_eq!((fixture.top(NOON, 1, false), store.replay(entry.id).unwrap()), (vec![], None));
}
