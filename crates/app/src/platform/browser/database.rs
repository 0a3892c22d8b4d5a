use std::cell::Cell;
use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::page::{Files, message_of};
use crate::storage::{Backend, Change};

/// Keeps files in IndexedDB.
pub(super) struct Database {
    files: Files,
    outcome: Rc<Cell<Option<Result<(), String>>>>,
}

impl Database {
    pub(super) fn new(files: Files) -> Self {
        Self { files, outcome: Rc::default() }
    }
}

impl Backend for Database {
    fn keys(&self, folder: &str) -> Vec<String> {
        self.files.keys(folder)
    }

    fn read(&self, key: &str) -> Result<Option<Vec<u8>>, String> {
        Ok(self.files.read(key))
    }

    fn begin(&mut self, changes: Vec<Change>) {
        let pair = |change: &Change| {
            Array::of2(&JsValue::from(&change.key), &change.bytes.as_deref().map(Uint8Array::from).into())
        };
        let (done, outcome) = (self.files.change(&changes.iter().map(pair).collect()), self.outcome.clone());
        spawn_local(
            async move { outcome.set(Some(JsFuture::from(done).await.map(drop).map_err(message_of))) },
        );
    }

    fn outcome(&mut self, _: bool) -> Option<Result<(), String>> {
        self.outcome.take()
    }

    fn describe(&self, key: &str) -> String {
        format!("{key} in this browser's storage")
    }
}
