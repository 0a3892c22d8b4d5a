//! A cart's files, and what goes to and from a running cart.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::time::Duration;

use carom_app::audio::Speaker;
use carom_app::cart::CartPainter;
use carom_app::games::Viewer;
use carom_app::session::Scene;
use carom_console::{Console, Host, Project, Reply};
use carom_core::Frame;
use carom_core::cart::stream::{Decoder, Encoder};
use carom_core::cart::worker::{Fault, Source};
use carom_core::cart::{Event, Pad, View};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::harness::{Easel, files_in};
use crate::mutator::Mutator;

fn started(project: Project, saved: Option<&str>) -> Result<Console, Fault> {
    let mut console = Console::new(project, 1, saved)?;
    console.start().map(|()| console)
}

fn play(project: Project, mutator: &mut Mutator) -> Result<(), Fault> {
    let mut console = started(project, None)?;
    (0..5).try_for_each(|_| {
        console.sample([(); _].map(|()| Some(mutator.typed(&Pad::default()))));
        console.frame()?;
        console.overlay();
        Ok(())
    })
}

pub(crate) fn cart_files() -> impl FnMut(&mut Mutator) -> bool {
    let carts = ["carts/starter", "carts/starter", "carts/puffin", "carts/wick"].map(files_in);
    move |mutator| {
        let mut files = BTreeMap::from_iter(mutator.rng.pick(&carts).clone());
        let mut data = Vec::from_iter(files.iter_mut().filter(|(name, _)| !name.ends_with(".lua")));
        let (name, bytes) = data.swap_remove(mutator.below(data.len()));
        *bytes = if name.ends_with(".png") { mutator.bytes(bytes) } else { mutator.text(bytes) };
        match Project::open(Source::Files(files)) {
            Ok(project) => play(project, mutator).is_ok(),
            Err(fault) => {
                let line = fault.message.split(':').nth(1).map(str::parse::<usize>);
                assert!(matches!(line, Some(Ok(_))), "{fault}");
                false
            }
        }
    }
}

pub(crate) fn cart_zips() -> impl FnMut(&mut Mutator) -> bool {
    let zips = [CompressionMethod::Stored, CompressionMethod::Deflated].map(|method| {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        // Files this short leave most of the bytes to the zip's own structure.
        for (name, text) in
            [("cart/main.lua", "function draw() cls(1) end"), ("cart/carom.toml", "players = 2")]
        {
            zip.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap().into_inner()
    });
    move |mutator| {
        let valid = mutator.rng.pick(&zips);
        Project::open(Source::Zip(mutator.bytes(valid))).and_then(|project| play(project, mutator)).is_ok()
    }
}

/// The packets of a streamed room, whose host can send anything.
pub(crate) fn cart_streams() -> impl FnMut(&mut Mutator) -> bool {
    let mut console = started(Project::open(Source::Shipped("puffin".to_owned())).unwrap(), None).unwrap();
    console.frame().unwrap();
    let (stage, view, easel) = (console.project().stage.clone(), console.view(), Easel::new());
    move |mutator| {
        let (mut encoder, mut decoder) = (Encoder::new(&mutator.typed(&stage)), Decoder::default());
        let shown = (0..2).filter_map(|_| {
            let [music, effect] = [(); 2].map(|()| mutator.below(stage.sounds.len() + 1) as u8);
            let packet =
                encoder.encode(&View { music: Some(music), ..view.clone() }, &[Event::Sound(effect)]);
            let (view, events) =
                decoder.decode(&if mutator.rng.chance(0.3) { mutator.bytes(&packet) } else { packet })?;
            let frame = Frame { tick: 0, stage: decoder.stage().clone(), view, events };
            let mut scene = Scene::<CartPainter>::new(frame.clone());
            scene.push(frame, &Viewer::default(), &mut Speaker::default());
            easel.paint(|surface| scene.paint(surface, &Viewer::default(), 1.0, 0.1));
            Some(())
        });
        shown.count() > 0
    }
}

pub(crate) fn saved_values_and_host_lines() -> impl FnMut(&mut Mutator) -> bool {
    let script =
        "local kept = carom.load('kept') carom.save('kept', kept or { 1, 2.5, { name = 'x', on = true } })";
    let open = move || Project::open(Source::Files([("main.lua".to_owned(), script.into())].into())).unwrap();
    let saved = started(open(), None).unwrap().take_saved().unwrap();
    move |mutator| {
        let saved = mutator.document(saved.as_bytes());
        let Ok(console) = started(open(), Some(&String::from_utf8_lossy(&saved))) else { return false };
        let line = mutator.document(br#"{"type": "step", "buttons": ["UP", "A"], "elapsed_ns": 33333333}"#);
        let reply = Host::new(console).answer(&line, Duration::ZERO);
        assert!(!reply.to_string().contains('\n'));
        matches!(reply, Reply::Frame { .. })
    }
}
