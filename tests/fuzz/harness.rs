use std::any::Any;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use carom_app::measure;
use carom_app::session::Surface;
use egui::Context;

use crate::mutator::Mutator;

/// Only there to end a hang, so it is long enough for a loaded machine.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);
/// In bytes, for all the targets that run at once.
#[cfg(target_os = "linux")]
const MOST_MEMORY: u64 = 3 << 30;
const MOST_FAILURES: usize = 20;

/// Runs the cases of a target, each with a mutator seeded by its number. A case says whether its
/// input was accepted, since a target whose every input is refused would test next to nothing.
pub(crate) fn run<C: FnMut(&mut Mutator) -> bool + 'static>(usual: Range<u64>, target: fn() -> C) {
    #[cfg(target_os = "linux")]
    rlimit::Resource::DATA.set(MOST_MEMORY, MOST_MEMORY).unwrap();
    let chosen = std::env::var("CAROM_FUZZ").ok().map(|range| {
        let (start, end) = range.split_once("..").expect("CAROM_FUZZ is a range");
        start.parse().unwrap()..end.parse().unwrap()
    });
    let (is_chosen, cases) = (chosen.is_some(), chosen.unwrap_or(usual));
    let (sender, outcomes) = channel();
    let numbers = cases.clone();
    std::thread::spawn(move || {
        let mut case = target();
        for number in numbers {
            if is_chosen {
                println!("case {number}");
            }
            let outcome = catch_unwind(AssertUnwindSafe(|| case(&mut Mutator::new(number))));
            // A panic may leave what the cases share in any state.
            if outcome.is_err() {
                case = target();
            }
            if sender.send(outcome).is_err() {
                break;
            }
        }
    });
    let (mut accepted, mut failures) = (0, Vec::new());
    for number in cases.clone() {
        match outcomes.recv_timeout(PATIENCE) {
            Ok(Ok(is_accepted)) => accepted += u64::from(is_accepted),
            Ok(Err(panic)) => failures.push(format!("case {number}: {:.300}", words_of(&*panic))),
            Err(RecvTimeoutError::Timeout) => panic!("case {number} hangs, after {failures:#?}"),
            Err(RecvTimeoutError::Disconnected) => panic!("the target could not be set up"),
        }
        assert!(failures.len() < MOST_FAILURES, "{failures:#?}");
    }
    assert!(failures.is_empty(), "{failures:#?}");
    println!("{accepted} of {} cases were accepted", cases.end - cases.start);
    assert!(is_chosen || accepted > 0);
}

fn words_of(panic: &dyn Any) -> &str {
    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied()).unwrap_or("a panic")
}

/// The files under a folder of the repository, by their paths within it, in order.
pub(crate) fn files_in(folder: &str) -> Vec<(String, Vec<u8>)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let entries = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().map(Result::unwrap);
    let read = |path: &Path| {
        (path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/"), std::fs::read(path).unwrap())
    };
    entries.filter(|entry| entry.path().is_file()).map(|entry| read(entry.path())).collect()
}

/// Somewhere to paint, as far as the finished meshes. It keeps its art from case to case.
pub(crate) struct Easel(Context);

impl Easel {
    pub(crate) fn new() -> Self {
        Self(measure::context())
    }

    pub(crate) fn paint(&self, mut paint: impl FnMut(&Surface)) {
        measure::draw(&self.0, |ui| paint(&Surface::window(ui.ctx())));
    }
}
