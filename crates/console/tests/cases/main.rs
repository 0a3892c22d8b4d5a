mod data;
mod files;
mod protocols;
mod runner;

use std::collections::BTreeMap;

use carom_console::{Console, Project};
use carom_core::cart::worker::Source;

/// The fixture with `files` added or replaced.
fn source(files: &[(&str, &str)]) -> Source {
    Source::Files(runner::cart(&BTreeMap::from_iter(files.iter().copied())))
}

fn started(source: Source) -> Console {
    let mut console = Console::new(Project::open(source).unwrap(), 1, None).unwrap();
    console.start().unwrap();
    console
}

fn assert_all_pass(cases: &str) {
    let outcomes = runner::run_all(cases);
    let failures: Vec<_> = outcomes.iter().filter(|(_, outcome)| outcome.is_err()).collect();
    assert!(!outcomes.is_empty() && failures.is_empty(), "{failures:#?}");
}

#[test]
fn bit8_projects_run_unchanged() {
    assert_all_pass(runner::BIT8);
}

#[test]
fn the_carom_table_works() {
    assert_all_pass(runner::EXTRAS);
}

#[test]
fn a_strangers_cart_is_contained() {
    assert_all_pass(runner::SANDBOX);
}
