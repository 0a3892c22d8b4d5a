//! Carom's own carts can be finished, and stream within their budget.

mod docs;
mod search;

use carom_console::{Console, Files, Project, shipped_carts};
use carom_core::Rng;
use carom_core::cart::stream::Encoder;
use carom_core::cart::worker::Source;
use carom_core::cart::{Button, FRAMES_PER_SECOND, Pad};
use serde_json::json;

/// A line a level of Puffin Post: how many ticks to hold which of Left, Right and A.
const WALKTHROUGH: &str = include_str!("puffin-walkthrough.txt");
const LETTERS: [(char, Button); 3] = [('L', Button::Left), ('R', Button::Right), ('A', Button::A)];

struct Player {
    console: Console,
    pad: Pad,
}

impl Player {
    /// Starts a shipped cart, with `extra` added to its main script.
    fn new(cart: &str, extra: &str, saved: Option<&str>) -> Self {
        let mut files = Files::open(Source::Shipped(cart.to_owned())).unwrap().visible(None).unwrap();
        files.get_mut("main.lua").unwrap().extend(extra.bytes());
        let mut console = Console::new(Project::open(Source::Files(files)).unwrap(), 1, saved).unwrap();
        console.start().unwrap();
        Self { console, pad: Pad::default() }
    }

    /// Goes through the menus of Puffin Post to a level, counted from 0.
    fn at_puffin_level(level: usize) -> Self {
        let record = json!([["fish", 0], ["all_fish", 1], ["ticks", 1]]);
        let records: Vec<_> = (1..=level).map(|number| json!([number, record])).collect();
        let mut player =
            Self::new("puffin", "", Some(&json!({ "values": { "records": records } }).to_string()));
        while player.console.node_position("Puffin").is_none() {
            player.tick(player.pad.held ^ Button::A.bit());
        }
        player
    }

    fn tick(&mut self, held: u8) {
        self.pad.hold(held);
        self.console.sample([Some(self.pad), None, None, None]);
        self.console.tick().unwrap();
    }

    /// Ticks until the cart has printed `line`, and draws now and then.
    fn play_until(&mut self, line: &str, minutes: u32, buttons: impl Fn(u32) -> u8) -> String {
        let mut printed = String::new();
        for tick in 0..minutes * 60 * FRAMES_PER_SECOND {
            self.tick(buttons(tick));
            if tick % 16 == 0 {
                self.console.draw().unwrap();
            }
            printed += &self.console.take_printed();
            if printed.contains(line) {
                return printed;
            }
        }
        panic!("the cart never printed {line:?}, only {printed:?}");
    }
}

fn inputs(line: &str) -> impl Iterator<Item = u8> {
    line.split(' ').flat_map(|word| {
        let held =
            LETTERS.iter().filter(|(letter, _)| word.contains(*letter)).map(|(_, button)| button.bit()).sum();
        std::iter::repeat_n(held, word.trim_end_matches(char::is_alphabetic).parse().unwrap())
    })
}

#[test]
fn every_level_of_puffin_post_can_be_finished() {
    assert_eq!(WALKTHROUGH.lines().count(), search::LEVELS);
    for (level, line) in WALKTHROUGH.lines().enumerate() {
        let mut player = Player::at_puffin_level(level);
        inputs(line).for_each(|held| player.tick(held));
        assert!(player.console.take_saved().is_some(), "level {} needs a new walkthrough", level + 1);
        for _ in 0..90 {
            player.tick(0);
            player.console.draw().unwrap();
        }
        assert_eq!(player.console.node_position("Puffin"), None);
    }
}

#[test]
fn puffin_post_streams_at_under_10_kb_a_second() {
    for level in [0, 10] {
        let mut player = Player::at_puffin_level(level);
        let mut encoder = Encoder::new(&player.console.project().stage);
        let mut sizes = Vec::new();
        for held in inputs(WALKTHROUGH.lines().nth(level).unwrap()).take(300) {
            player.tick(held);
            player.console.draw().unwrap();
            sizes.push(encoder.encode(&player.console.view(), &player.console.take_events()).len());
        }
        let rate = sizes.iter().sum::<usize>() * FRAMES_PER_SECOND as usize / sizes.len();
        println!("level {}: {rate} bytes a second", level + 1);
        assert!(rate < 8000, "which leaves room for the relay's framing");
    }
}

#[test]
fn every_floor_of_wick_can_be_finished() {
    let printed = Player::new("wick", include_str!("wick-bot.lua"), None).play_until("finished", 10, |_| 0);
    assert_eq!(printed.matches("floor").count(), 9, "{printed}");
}

#[test]
fn a_bonk_party_plays_every_game_and_crowns_a_champion() {
    let announcer = "
        local shout, said = fun.shout, {}
        func fun.shout(text, ...)
          if not said[text] then print(text) end
          said[text] = true
          shout(text, ...)
        end";
    let tap_a = |tick| if tick % 50 == 0 { Button::A.bit() } else { 0 };
    let printed = Player::new("bonk", announcer, None).play_until("is champion!", 20, tap_a);
    for game in [
        "Ice floe",
        "Scrumping",
        "Hot potato",
        "Wet paint",
        "Look out!",
        "Football",
        "Trapdoors",
        "Limelight",
        "Sweeper",
        "Lily pond",
        "Statues",
        "Pockets",
    ] {
        assert!(printed.contains(game), "{game}");
    }
}

#[test]
fn no_cart_minds_its_buttons_being_mashed() {
    let mut rng = Rng::new(3);
    for cart in shipped_carts() {
        let mut player = Player::new(cart, "", None);
        for _ in 0..200 {
            let held = rng.below(1 << Button::NAMED.len()) as u8;
            (0..10).for_each(|_| player.tick(held));
            player.console.draw().unwrap();
        }
    }
}
