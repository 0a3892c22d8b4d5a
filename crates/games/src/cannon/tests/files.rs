use super::super::scene_file;
use super::*;

const FULL: &str = include_str!("../scenes/the-summit.toml");

fn fault(text: &str) -> String {
    scene_file::read(&Level::new("my.toml", text)).unwrap_err().to_string()
}

#[test]
fn a_fault_is_reported_with_its_line_and_cause() {
    let wall = "cannon = [100, 100]\n[target]\nat = [700, 100]\n\n[[wall]]\nat = [400, 100]\n";
    for (rest, expected) in [
        ("size = [20, 0]", "my.toml:7: 0 is not from 1 to 2000"),
        ("size = [20, 9, 9]", "my.toml:7: expected two numbers"),
        ("radius = nan", "my.toml:7: NaN is not from 1 to 500"),
        ("radius = 9\nmaterial = 'jelly'", "my.toml:8: unknown material \"jelly\"; choose from earth, wood"),
        ("radius = 9\ncolour = 'red'", "my.toml:8: unknown field `colour`"),
        ("radius = 9\nturns = 0.5", "my.toml:8: 0.5 is not a whole number"),
        ("radius = 9\nperiod = 3", "my.toml:5: `period` and `phase` need a motion"),
        ("radius = 9\nslide = [400, 0]\nperiod = 1", "my.toml:5: it moves at 2513 px/s"),
        ("", "my.toml:5: give either `size"),
        ("radius = 290", "my.toml:1: the cannon overlaps something"),
        ("radius = [", "my.toml:7: "),
    ] {
        let fault = fault(&format!("{wall}{rest}"));
        assert!(fault.starts_with(expected), "{fault}");
    }
    assert!(fault("cannon = [100, 100]").contains("missing field `target`"));
}

#[test]
fn oversized_scenes_are_refused() {
    let walls = "[[wall]]\nat = [400, 100]\nradius = 5\n";
    assert!(
        fault(&format!("{PLAIN}{}", walls.repeat(101))).starts_with("my.toml:304: a scene has at most 100")
    );
    assert_eq!(fault(&format!("{PLAIN}{}", walls.repeat(10_000))), "my.toml: a scene is at most 256 KiB");
}

#[test]
fn a_file_from_windows_reads_like_a_clean_one() {
    let typed = format!("\u{feff}\r\n{}", FULL.replace('\n', "\r\n").replace("\"rubber\"", "\"Rubber\""));
    let read = |text: &str| scene_file::read(&Level::new("my.toml", text)).unwrap();
    assert_eq!(read(&typed), read(FULL));
}

#[test]
fn check_gives_a_shot_that_really_solves_the_scene() {
    let setup = on_scene("campaign", &format!("{PLAIN}wall = [{{ at = [400, 150], size = [20, 300] }}]"));
    let report = Cannon::check_level(setup.level.as_ref().unwrap()).unwrap();
    assert_eq!((&report.facts["solvable"], &report.facts["levels"]), (&json!(true), &json!(1)));
    assert!(report.warnings.is_empty());
    let number = |name: &str| report.facts[name].as_f64().unwrap() as f32;
    assert_eq!(Table::new(&setup).shoot((number("angle"), number("power"))), Outcome::Target);
}

#[test]
fn check_says_when_no_shot_solves_the_scene() {
    let walled_off =
        Level::new("my.toml", format!("{PLAIN}wall = [{{ at = [400, 1000], size = [1, 2000] }}]"));
    let report = Cannon::check_level(&walled_off).unwrap();
    assert_eq!((&report.facts["solvable"], report.warnings.len()), (&json!(false), 1));
}

#[test]
fn the_example_in_the_manual_is_valid() {
    let manual = include_str!("../../../../../docs/games/cannon.md");
    let example = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(Cannon::check_level(&Level::new("manual", example)).unwrap().warnings, [""; 0]);
}
