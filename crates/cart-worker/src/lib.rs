//! What `web/cart/worker.js` calls. This is a module apart from the arcade's, because Lua needs
//! wasm exceptions and a C library, and most players never open a cart.

#![cfg(target_arch = "wasm32")]
#![expect(unsafe_code, reason = "bytes cross to JavaScript as addresses")]

mod page;

use std::cell::RefCell;
use std::time::Duration;

use carom_console::Worker;
use carom_core::cart::worker::{Report, decode, encode};

thread_local! {
    static WORKER: RefCell<Worker<fn(Report)>> = RefCell::new(Worker::new(|report| page::post(&encode(&report))));
}

#[unsafe(no_mangle)]
extern "C" fn receive(length: usize) {
    if let Some(request) = decode(page::take_request(length)) {
        WORKER.with_borrow_mut(|worker| worker.handle(request));
    }
}

/// Times are in seconds. It gives the wait until the next call, or -1 if none is needed.
#[unsafe(no_mangle)]
extern "C" fn advance(now: f64) -> f64 {
    let wait = WORKER.with_borrow_mut(|worker| worker.advance(Duration::from_secs_f64(now)));
    wait.map_or(-1.0, |wait| wait.as_secs_f64())
}
