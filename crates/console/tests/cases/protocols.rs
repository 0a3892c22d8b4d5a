//! The two ways to drive a console.

use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use carom_console::{Host, Worker};
use carom_core::cart::worker::{MarkKind, Report, Request, Source};
use carom_core::cart::{Button, Event, Pad};

use crate::{source, started};

fn worker(
    source: Source,
    seed: u64,
    saved: Option<String>,
) -> (Worker<impl FnMut(Report)>, Receiver<Report>) {
    let (sender, reports) = channel();
    let mut worker = Worker::new(move |report| sender.send(report).unwrap());
    worker.handle(Request::Start { source, seed, saved });
    (worker, reports)
}

fn printed(reports: &Receiver<Report>) -> String {
    reports
        .try_iter()
        .filter_map(|report| if let Report::Printed(text) = report { Some(text) } else { None })
        .collect()
}

#[test]
fn a_bad_host_command_changes_nothing() {
    let mut host = Host::new(started(source(&[("main.b8", "func update() pix(0, 0, 8) end")])));
    let mut answer = |line: &str, milliseconds| {
        host.answer(line.as_bytes(), Duration::from_millis(milliseconds)).to_string()
    };
    let bad = [
        "",
        "{",
        r#"["stop"]"#,
        r#"{"type":"go"}"#,
        r#"{"type":"step"}"#,
        r#"{"type":"step","buttons":[],"elapsed_ns":-1}"#,
    ];
    for line in bad {
        assert!(answer(line, 30).starts_with(r#"{"message":"invalid command: "#), "{line}");
    }
    assert_eq!(
        answer(r#"{"type":"step","buttons":["up"]}"#, 30),
        r#"{"message":"unknown Bit8 button 'up'","type":"error"}"#
    );

    let frame = answer(r#"{"type":"step","buttons":["A","A"],"elapsed_ns":null,"extra":1}"#, 34);
    assert!(
        frame.starts_with(r#"{"height":64,"pixels":[16711757,0,"#)
            && frame.ends_with(r#",0],"seq":1,"type":"frame","width":64}"#)
    );
    assert_eq!(answer(r#"{"type":"stop","extra":1}"#, 40), r#"{"type":"exit"}"#);
}

#[test]
fn a_worker_keeps_thirty_frames_a_second_and_forgives_a_stall() {
    let (mut worker, reports) = worker(source(&[]), 0, None);
    let mut frames_during = |milliseconds: std::ops::Range<u64>| {
        milliseconds
            .for_each(|now| while worker.advance(Duration::from_millis(now)) == Some(Duration::ZERO) {});
        reports.try_iter().filter(|report| matches!(report, Report::Frame { .. })).count()
    };
    assert_eq!(frames_during(0..1000), 30);
    assert_eq!(frames_during(9000..9001), 3);
    worker.handle(Request::Pause(true));
    assert_eq!(worker.advance(Duration::from_secs(10)), None);
}

#[test]
fn four_players_have_their_own_buttons_and_pointers() {
    let script =
        "func update() for p = 1, 4 do rec(carom.joined(p), carom.btnp(A, p), carom.pointer(p)) end end";
    let (mut worker, reports) =
        worker(source(&[("main.b8", script), ("carom.toml", "players = 3")]), 0, None);
    let mut tapper = Pad::default();
    worker.handle(Request::Pads([Some(tapper), None, Some(tapper), Some(tapper)]));
    tapper.hold(Button::A.bit());
    tapper.hold(Button::Pointer.bit());
    tapper.pointer = Some([5, 200]);
    worker.handle(Request::Pads([Some(Pad::default()), None, Some(tapper), Some(tapper)]));
    worker.advance(Duration::ZERO);
    let idle = "false nil nil false false";
    assert_eq!(
        printed(&reports),
        format!("true {idle}\nfalse {idle}\ntrue true 5 63 true true\nfalse {idle}\n")
    );
}

#[test]
fn saved_values_come_back_and_the_seed_decides_the_dice() {
    let cart =
        || source(&[("main.b8", "rec(carom.load('runs', 0), math.random(1 << 40)) carom.save('runs', 1)")]);
    let reports: Vec<_> = worker(cart(), 7, None).1.try_iter().collect();
    let [Report::Started(_), Report::Printed(first), Report::Saved(saved)] = &reports[..] else {
        panic!("{reports:?}")
    };
    assert_eq!(saved, r#"{"version":1,"values":{"runs":1}}"#);
    assert_eq!(printed(&worker(cart(), 7, Some(saved.clone())).1), first.replacen('0', "1", 1));
    assert_ne!(&printed(&worker(cart(), 8, None).1), first);
}

#[test]
fn a_frame_carries_its_sounds_and_on_request_its_colliders() {
    let files = [
        (
            "main.b8",
            "carom.spawn{x = 9, collider = {0, 0, 4, 4}} carom.music('tune') carom.sfx('pop') carom.sfx('pop')",
        ),
        ("carom.toml", "sound.tune.sine = 'c4'\nsound.pop.noise = 'c6'"),
        ("world.b8map", "version = 1\nwidth = 1\nheight = 1\nA2"),
    ];
    let (mut worker, reports) = worker(source(&files), 0, None);
    worker.advance(Duration::ZERO);
    worker.handle(Request::Inspect(true));
    let reports: Vec<_> = reports.try_iter().collect();
    let [_, Report::Frame { view, events }, Report::Overlay(overlay)] = &reports[..] else {
        panic!("{reports:?}")
    };
    assert_eq!((view.music, &events[..]), (Some(0), &[Event::Sound(1)][..]));
    let marks: Vec<_> = overlay.marks.iter().map(|mark| (mark.kind, mark.label.as_str(), mark.min)).collect();
    assert_eq!(marks, [(MarkKind::Solid, "A2", [0, 0]), (MarkKind::Collider, "N1", [9, 0])]);
}
