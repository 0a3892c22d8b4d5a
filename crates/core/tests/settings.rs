use carom_core::settings::{Choice, Settings as _, Values, read_config, resolve};
use carom_core::{Level, Mode};
use serde_json::{Value, json};

const PACES: &[Choice] = &[
    Choice { name: "calm", defaults: &[] },
    Choice { name: "wild", defaults: &[("speed", "9"), ("lives", "1")] },
];

carom_core::settings! {
    struct Settings {
        /// A preset.
        pace: String = choice("calm", PACES),
        /// A number.
        speed: f32 = number(2.5, 0.0..=10.0, "m/s"),
        /// An integer.
        lives: u32 = integer(3, 1..=9, ""),
        /// A switch.
        side_walls: bool = switch(true),
    }
}

const MODE: Mode = Mode { defaults: &[("lives", "5"), ("side_walls", "off")], ..Mode::solo("test", "", "") };

fn resolved(changed: Value) -> Result<Value, String> {
    let changed: Values = serde_json::from_value(changed).unwrap();
    resolve(&Settings::specs(), &MODE, &changed).map(Value::from).map_err(|error| error.to_string())
}

fn config(text: &str) -> Result<Value, String> {
    read_config(&Settings::specs(), &Level::new("my.toml", text))
        .map(Value::from)
        .map_err(|error| error.to_string())
}

#[test]
fn a_mode_overrides_defaults_a_preset_the_mode_and_the_player_all() {
    assert_eq!(
        resolved(json!({})),
        Ok(json!({ "pace": "calm", "speed": 2.5, "lives": 5, "side_walls": false }))
    );
    let wild = resolved(json!({ "speed": 4, "pace": "wild" }));
    assert_eq!(wild, Ok(json!({ "pace": "wild", "speed": 4.0, "lives": 1, "side_walls": false })));
}

#[test]
fn a_refusal_says_what_is_valid() {
    let refusal = |changed| resolved(changed).unwrap_err();
    assert_eq!(
        refusal(json!({ "sped": 1 })),
        "unknown setting \"sped\"; choose from pace, speed, lives, side_walls"
    );
    assert_eq!(refusal(json!({ "pace": "slow" })), "pace cannot be \"slow\"; it takes calm, wild");
    assert_eq!(refusal(json!({ "lives": 2.5 })), "lives cannot be 2.5; it takes a whole number from 1 to 9");
    for speed in [json!(10.1), json!("NaN"), json!("inf"), json!(""), json!([1]), json!(null)] {
        assert!(refusal(json!({ "speed": speed })).ends_with("it takes 0 to 10 m/s"));
    }
}

#[test]
fn a_config_file_reads_the_same_however_it_was_saved() {
    let clean = config("pace = \"wild\"\nside_walls = false\nlives = 2\n");
    assert_eq!(clean, Ok(json!({ "pace": "wild", "side_walls": false, "lives": 2 })));
    assert_eq!(
        config("\u{feff}\r\n# mine\r\nPace = \"Wild\"\r\n\r\n  Side-Walls = \"No\"  \r\nLIVES = 2.0"),
        clean
    );
}

#[test]
fn a_fault_in_a_config_file_names_its_line() {
    for text in [
        "lives = 2\n\nspeed = 99",
        "lives = 2\n\nsped = 1",
        "lives = 2\n\nspeed = ",
        "LIVES = 2\n\nlives = 3",
    ] {
        assert!(config(text).unwrap_err().starts_with("my.toml:3: "), "{text:?}");
    }
}
