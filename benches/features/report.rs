use std::hint::black_box;
use std::time::{Duration, Instant};

use serde_json::json;

const RUNS: usize = 5;

pub(crate) struct Report {
    as_json: bool,
    wanted: Vec<String>,
}

impl Report {
    pub(crate) fn from_arguments() -> Self {
        let (flags, wanted): (Vec<_>, _) =
            std::env::args().skip(1).partition(|argument| argument.starts_with("--"));
        Self { as_json: flags.iter().any(|flag| flag == "--json"), wanted }
    }

    pub(crate) fn case(&self, case: &str, unit: &str, measure: impl FnOnce() -> f64) {
        if !self.wanted.is_empty() && !self.wanted.iter().any(|part| case.contains(part)) {
            return;
        }
        let figure = measure();
        if self.as_json {
            println!("{}", json!({ "case": case, "unit": unit, "carom": figure, "peers": {} }));
        } else {
            println!("{case:<36} {figure:>9.2} {unit}");
        }
    }

    /// The median time of `work`.
    pub(crate) fn time<T>(&self, case: &str, mut work: impl FnMut() -> T) {
        self.case(case, "ms", || {
            let mut times = [(); RUNS].map(|()| time_of(&mut work));
            times.sort_unstable();
            milliseconds(times[RUNS / 2])
        });
    }
}

pub(crate) fn time_of<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    black_box(work());
    started.elapsed()
}

pub(crate) fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
