//! Stands in for the runtime in a browser test. Sent the name of a file of the console's cases,
//! it plays them and answers with each one's outcome, as JSON.

#![cfg(target_arch = "wasm32")]
#![expect(unsafe_code, reason = "bytes cross to JavaScript as addresses")]

#[path = "../src/page.rs"]
mod page;
#[path = "../../console/tests/cases/runner.rs"]
mod runner;

#[unsafe(no_mangle)]
extern "C" fn receive(length: usize) {
    let cases = match &page::take_request(length)[..] {
        b"bit8" => runner::BIT8,
        b"extras" => runner::EXTRAS,
        _ => runner::SANDBOX,
    };
    page::post(serde_json::json!(runner::run_all(cases)).to_string().as_bytes());
}

#[unsafe(no_mangle)]
extern "C" fn advance(_now: f64) -> f64 {
    -1.0
}
