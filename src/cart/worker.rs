//! The child process that the app runs each cart in.

use std::io::{self, BufRead, Write};
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use carom_console::Worker;
use carom_core::cart::worker::{Report, decode, encode};

use super::Watchdog;

pub(crate) fn run() -> ! {
    let (sender, requests) = channel();
    std::thread::spawn(move || {
        let messages = io::stdin().lock().split(0).map_while(Result::ok).map_while(decode);
        messages.for_each(|request| sender.send(request).unwrap_or_default());
        // The app has gone, and the script may be in no state to notice.
        std::process::exit(0);
    });

    // The app times the script, so this has only the memory to watch.
    let _watchdog = Watchdog::new(|fault| post(Report::Failed(fault)));
    let mut worker = Worker::new(post);
    let started = Instant::now();
    loop {
        let wait = worker.advance(started.elapsed()).unwrap_or(Duration::MAX);
        requests
            .recv_timeout(wait)
            .into_iter()
            .chain(requests.try_iter())
            .for_each(|request| worker.handle(request));
    }
}

fn post(report: Report) {
    let mut pipe = io::stdout().lock();
    pipe.write_all(&encode(&report)).and_then(|()| pipe.flush()).unwrap_or_default();
}
