//! The docs' code runs, and they leave nothing out.

use carom_console::{Console, Files, Project};
use carom_core::cart::worker::Source;
use carom_core::cart::{Button, Event, Pad};

use crate::Player;

const TUTORIAL: &str = include_str!("../../../../docs/carts/tutorial.md");
const API: &str = include_str!("../../../../docs/carts/api.md");
const ANNOTATIONS: &str = include_str!("../../../../src/cart/editor/carom.d.lua");

/// Follows each "A new file" and "In FILE, replace", and checks that the cart runs after each.
fn follow_tutorial(at_the_end: &str) -> Player {
    let mut files = Files::open(Source::Shipped("starter".to_owned())).unwrap().visible(None).unwrap();
    let start = |files| {
        let mut console = Console::new(Project::open(Source::Files(files)).unwrap(), 1, None).unwrap();
        console.start().and_then(|()| console.frame()).unwrap();
        Player { console, pad: Pad::default() }
    };
    let parts: Vec<_> = TUTORIAL.split("```").collect();
    let code = |index: usize| parts[index].split_once('\n').unwrap().1;
    for index in (0..parts.len() - 1).step_by(2) {
        let words = parts[index].trim_end();
        let file = || words.rsplit('`').nth(1).unwrap().to_owned();
        if words.ends_with("`:") {
            files.insert(file(), code(index + 1).into());
        } else if words.ends_with(", replace") {
            let text = String::from_utf8(files[&file()].clone()).unwrap();
            assert_eq!(text.matches(code(index + 1)).count(), 1, "{}", code(index + 1));
            files.insert(file(), text.replace(code(index + 1), code(index + 3)).into());
        }
        start(files.clone());
    }
    files.get_mut("main.lua").unwrap().extend(at_the_end.bytes());
    start(files)
}

#[test]
fn the_tutorials_slime_sends_the_hero_back_with_a_sound() {
    let mut player = follow_tutorial("");
    let ouch = player.console.project().stage.sounds.iter().position(|sound| sound.name == "ouch").unwrap();
    let is_hurt = |_| {
        player.tick(Button::Right.bit());
        player.console.take_events().contains(&Event::Sound(ouch as u8))
    };
    assert!((0..60).any(is_hurt));
    assert_eq!(player.console.node_position("Hero"), Some([24, 8]));
}

#[test]
fn the_tutorial_saves_a_best_time() {
    let mut player = follow_tutorial("function draw() for _ = 1, #COIN_CELLS do collect_coin() end end");
    player.tick(0);
    assert_eq!(player.console.take_saved().unwrap(), r#"{"version":1,"values":{"best":1}}"#);
}

#[test]
fn every_function_is_on_the_api_page_and_annotated() {
    let lister = "for name in pairs(carom) do print('carom.' .. name) end";
    let names = Player::new("starter", lister, None).console.take_printed();
    assert_eq!(names.lines().count(), ANNOTATIONS.matches("\nfunction carom.").count());
    for name in names.lines() {
        assert!(
            API.contains(&format!("`{name}")) && ANNOTATIONS.contains(&format!("function {name}(")),
            "{name}"
        );
    }
}
