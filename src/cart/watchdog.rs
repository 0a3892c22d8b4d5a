use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use carom_console::limits::PROCESS_BYTES;
use carom_core::cart::worker::{Fault, Patience};

const LOOK_EVERY: Duration = Duration::from_millis(25);

/// Ends the process when a script runs away where Lua's own limits cannot see it.
pub(super) struct Watchdog {
    /// Rises as each piece of work starts and ends, so it is odd during one.
    turn: Arc<AtomicU64>,
}

impl Watchdog {
    pub(super) fn new(last_words: fn(Fault)) -> Self {
        let turn = Arc::new(AtomicU64::new(0));
        let watched = turn.clone();
        std::thread::spawn(move || {
            last_words(keep_watch(&watched));
            std::process::exit(1);
        });
        Self { turn }
    }

    pub(super) fn watch<T>(&self, work: impl FnOnce() -> T) -> T {
        self.turn.fetch_add(1, Ordering::Relaxed);
        let outcome = work();
        self.turn.fetch_add(1, Ordering::Relaxed);
        outcome
    }
}

fn keep_watch(turn: &AtomicU64) -> Fault {
    let (mut seen, mut patience) = (0, Patience::default());
    loop {
        let before = Instant::now();
        std::thread::sleep(LOOK_EVERY);
        let now = turn.load(Ordering::Relaxed);
        if memory_stats::memory_stats().is_some_and(|used| used.physical_mem > PROCESS_BYTES) {
            return Fault::new(format_args!(
                "not enough memory; a cart's process may use {} MiB",
                PROCESS_BYTES >> 20
            ));
        }
        if std::mem::replace(&mut seen, now) != now || now.is_multiple_of(2) {
            patience = Patience::default();
        } else if let Err(fault) = patience.wait(before.elapsed()) {
            return fault;
        }
    }
}

/// Last words for standard error.
pub(super) fn complain(fault: Fault) {
    eprintln!("carom: {fault}");
}
