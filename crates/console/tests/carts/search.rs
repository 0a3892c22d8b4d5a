//! Finds a way through each level of Puffin Post, by pressing buttons and watching where it leads.
//!
//! It remembers the shortest inputs that reach each cell, and explores at random from a cell that
//! it has seldom tried.

use std::collections::BTreeMap;

use carom_core::Rng;
use carom_core::cart::Button;

use crate::{LETTERS, Player, WALKTHROUGH, inputs};

pub(crate) const LEVELS: usize = 16;
const MOVES_PER_TRY: usize = 30;
const MAX_TRIES: usize = 5000;

#[test]
#[ignore = "rewrites puffin-walkthrough.txt; run it after changing a level"]
fn record_puffin_walkthrough() {
    let mut lines: Vec<_> = WALKTHROUGH.lines().map(str::to_owned).collect();
    lines.resize(LEVELS, "1".to_owned());
    for level in 0..LEVELS {
        let mut player = Player::at_puffin_level(level);
        inputs(&lines[level]).for_each(|held| player.tick(held));
        if player.console.take_saved().is_none() {
            lines[level] = spell(&search(level));
            std::fs::write("tests/carts/puffin-walkthrough.txt", lines.join("\n") + "\n").unwrap();
        }
    }
}

fn search(level: usize) -> Vec<u8> {
    let mut rng = Rng::new(level as u64);
    // For each cell, how often it has been tried, and the way there.
    let mut cells = BTreeMap::from([([0, 0], (0, Vec::new()))]);
    for _ in 0..MAX_TRIES {
        let promise = |([x, y], (tries, _)): &(&[i64; 2], &mut (i64, Vec<u8>))| x - y - 3 * *tries;
        let (_, (tries, way)) = cells.iter_mut().max_by_key(promise).unwrap();
        *tries += 1;
        let mut way = way[..way.len().saturating_sub(rng.below(20) as usize)].to_vec();
        let mut player = Player::at_puffin_level(level);
        way.iter().for_each(|&held| player.tick(held));
        let mut before = player.console.node_position("Puffin").unwrap();
        for held in random_moves(&mut rng) {
            player.tick(held);
            way.push(held);
            if player.console.take_saved().is_some() {
                return way;
            }
            if is_hurt(&mut player) {
                break;
            }
            let place = player.console.node_position("Puffin").unwrap();
            if place[1] == std::mem::replace(&mut before, place)[1] {
                let (_, known) =
                    cells.entry(place.map(|pixel| pixel / 8)).or_insert_with(|| (0, way.clone()));
                if way.len() < known.len() {
                    known.clone_from(&way);
                }
            }
        }
    }
    panic!("level {} has no way through; reached {:?}", level + 1, cells.keys());
}

fn random_moves(rng: &mut Rng) -> Vec<u8> {
    let (left, right) = (Button::Left.bit(), Button::Right.bit());
    let heading = *rng.pick(&[right, right, right, left]);
    let one_move = |number| {
        let run = *rng.pick(&[heading, heading, heading, heading, 0]);
        let (jump, ticks) =
            if number % 2 == 0 { (0, 1 + rng.below(10)) } else { (Button::A.bit(), 4 + rng.below(12)) };
        std::iter::repeat_n(run | jump, ticks as usize)
    };
    (0..MOVES_PER_TRY).flat_map(one_move).collect()
}

fn is_hurt(player: &mut Player) -> bool {
    let events = player.console.take_events();
    let sounds = &player.console.project().stage.sounds;
    events.iter().any(|&carom_core::cart::Event::Sound(sound)| sounds[usize::from(sound)].name == "hurt")
}

fn spell(way: &[u8]) -> String {
    let word = |run: &[u8]| {
        let letters =
            LETTERS.iter().filter(|(_, button)| run[0] & button.bit() != 0).map(|(letter, _)| letter);
        format!("{}{}", run.len(), String::from_iter(letters))
    };
    way.chunk_by(|a, b| a == b).map(word).collect::<Vec<_>>().join(" ")
}
