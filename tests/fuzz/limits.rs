//! Inputs that no small mutation comes to: files as other systems save them, and small ones that
//! ask for much memory or time.

use std::io::Cursor;
use std::sync::mpsc::channel;

use carom_app::platform::decode_picture;
use carom_app::session::playback_of;
use carom_core::replay::{MAX_TICKS, Recorder, Replay, Track};
use carom_core::{Game, Level, Setup};
use carom_games::balls::Balls;
use carom_games::breakout::Breakout;
use carom_games::cannon::Cannon;
use carom_games::labyrinth::Labyrinth;
use carom_games::pong::Pong;
use carom_net::{Choice, Message, ToServer};
use serde_json::{Value, json};

use crate::mutator::Mutator;
use crate::replays::{CHUNK, bot_game, file_of, records_of};
use crate::setups::record;

const HEADER: u8 = 0;
const SUMMARY: u8 = 3;

fn start<G: Game>(bytes: impl AsRef<[u8]>) -> Result<G, String> {
    let setup = Setup { level: Some(Level::new("mine", bytes)), ..Setup::new::<G>(&G::INFO.modes[0], 1) };
    setup.start().map_err(|error| error.to_string())
}

#[test]
fn every_line_ending_reads_alike_and_utf_16_is_named() {
    fn check<G: Game>(text: &str) {
        for ending in ["\r", "\r\n"] {
            assert_eq!(
                start::<G>(text.replace('\n', ending)).unwrap().hash(),
                start::<G>(text).unwrap().hash()
            );
        }
        let wide = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
        assert!(start::<G>(wide).err().unwrap().ends_with("it is UTF-16; save it as UTF-8"));
    }
    check::<Breakout>(include_str!("../../crates/games/src/breakout/campaign"));
    check::<Cannon>(include_str!("../../crates/games/src/cannon/scenes/ferry.toml"));
    check::<Labyrinth>(include_str!("../../crates/games/src/labyrinth/mazes/1-gatehouse.txt"));
    check::<Balls>("width = 90\nthings = [{ x = 9, y = 9, radius = 2 }]\n");
    let pasted = start::<Balls>("things = []\rwidth\u{a0}= 90").err().unwrap();
    assert!(pasted.starts_with("mine:2: ") && pasted.ends_with("a no-break space"), "{pasted}");
}

#[test]
fn toml_that_would_take_gigabytes_is_refused_unparsed() {
    for (item, count) in [("{a.b.c.d=1},", 200_000), ("0,", 4_000_000)] {
        let fault = start::<Balls>(format!("things = [{}]", item.repeat(count))).err().unwrap();
        assert_eq!(fault, "mine:1: too many tables or values for one file");
    }
}

#[test]
fn a_setup_of_many_values_is_refused_unparsed() {
    let message = |progress: Value| {
        let setup = Setup { progress: Some(progress), ..Setup::new::<Pong>(&Pong::INFO.modes[0], 1) };
        ToServer::decode(&ToServer::Choose(Choice::game(setup)).encode())
    };
    assert!(message(json!(vec![0; 20_000])).is_none());
    assert!(message(json!("\",".repeat(20_000))).is_some());
}

#[test]
fn a_small_replay_cannot_ask_for_much() {
    let valid = bot_game("pong", &mut Mutator::new(0), &10);
    let fault = |kind: u8, content: Vec<u8>| {
        let mut records = records_of(&valid);
        records.iter_mut().find(|record| record.0 == kind).unwrap().2 = content;
        let replay = Replay::open(file_of(&valid, &records)).map_err(|error| error.to_string());
        replay.and_then(playback_of).err().unwrap()
    };
    let chunk = |frames: usize, shape: Vec<u8>| {
        let none = Vec::<u8>::new();
        postcard::to_vec(&(&none, vec![0_u8; frames], vec![(0_u8, 0_u8, shape, &none)], [&none; 3])).unwrap()
    };
    let day = json!({ "ticks": MAX_TICKS, "scores": [], "ending": null, "hash": null }).to_string();
    assert_eq!(fault(SUMMARY, day.into()), "damaged: its track is not as long as it says");
    assert_eq!(fault(HEADER, json!(vec![0; 20_000]).to_string().into()), "damaged: more than 10000 values");
    assert_eq!(fault(CHUNK, chunk(1000, Vec::new())), "damaged: a chunk holds too much");
    assert_eq!(fault(CHUNK, chunk(1, vec![1; 3 << 20])), "damaged: a view holds too much");
}

#[test]
fn a_frame_that_no_game_gives_is_refused_with_its_tick() {
    let valid = bot_game("pong", &mut Mutator::new(0), &10);
    let mut frame = Track::<Pong>::new(valid.clone()).unwrap().seek(0).unwrap();
    let mut recorder = Recorder::<Pong>::for_frames(&valid.header, &frame);
    (frame.tick, frame.view.goal) = (2, Some(0));
    recorder.push_frame(&frame);
    let mut track = Track::<Pong>::new(Replay::open(recorder.file(&valid.summary)).unwrap()).unwrap();
    let fault = track.next_frame().err().unwrap().to_string();
    assert_eq!(fault, "damaged: no game has the goal that it shows at tick 2");
}

#[test]
fn a_poster_past_the_limit_is_not_unpacked() {
    for (width, is_shown) in [(8192, true), (8193, false)] {
        let (mut png, (sender, pictures)) = (Cursor::new(Vec::new()), channel());
        image::GrayImage::new(width, 1).write_to(&mut png, image::ImageFormat::Png).unwrap();
        decode_picture(png.get_ref(), 64, move |picture| sender.send(picture).unwrap());
        assert_eq!(pictures.try_recv().is_ok(), is_shown);
    }
}

#[test]
#[ignore = "soak"]
fn soak_fuzz_limits_admit_the_largest_real_games() {
    fn check<G: Game>(level: String) {
        let setup = Setup { level: Some(Level::new("mine", level)), ..Setup::new::<G>(&G::INFO.modes[0], 1) };
        let replay = record::<G>(&setup, 4, &mut Mutator::new(0)).unwrap();
        assert_eq!(Track::<G>::new(replay).unwrap().seek(4).err(), None);
    }
    let ball = |index: usize| {
        let (x, y) = (10 + index % 400 * 9, 10 + index / 400 * 9);
        format!(
            "{{x={x}.5,y={y}.5,radius=1.5,vx=1.5,vy=2.5,fixed=false,pivot=[{x}.5,{y}.1],color='#4fb8ff'}},\n"
        )
    };
    check::<Balls>(format!(
        "width=4000\nheight=4000\nthings=[{}]",
        String::from_iter((0..150_000).map(ball))
    ));
    let rows = [format!("+CT{}\n", "G".repeat(1000)), format!("{}\n", "G".repeat(2000)).repeat(2)];
    check::<Labyrinth>(rows.concat() + &format!("{}\n", "M".repeat(2000)).repeat(1997));
}
