use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use web_time::Instant;

const DOCUMENT_VERSION: u32 = 1;
const RETRY_AFTER: Duration = Duration::from_secs(5);

/// Writes a file, or with no bytes removes it. A key is `folder/name`.
#[derive(Clone)]
pub struct Change {
    pub key: String,
    pub bytes: Option<Arc<[u8]>>,
}

/// Somewhere to keep files: a folder, or the browser's database.
pub trait Backend {
    fn keys(&self, folder: &str) -> Vec<String>;

    /// # Errors
    /// If the file is there but cannot be read.
    fn read(&self, key: &str) -> Result<Option<Vec<u8>>, String>;

    /// Starts on `changes` in the background: in order, each whole or not at all, and stopping at
    /// the first that fails.
    fn begin(&mut self, changes: Vec<Change>);

    /// How that went, once it is over. With `wait`, a backend that can block does.
    fn outcome(&mut self, wait: bool) -> Option<Result<(), String>>;

    /// Where a player would look for the file.
    fn describe(&self, key: &str) -> String;
}

#[derive(Serialize, Deserialize)]
struct Document<T> {
    version: u32,
    data: T,
}

/// Files that are written in the background and in order.
///
/// A change that fails stays in memory, where reads still see it, and is tried again. So play
/// goes on with a full disk, and nothing is removed before what replaces it has been written.
pub struct Store {
    backend: Box<dyn Backend>,
    /// The first `in_flight` are with the backend.
    pending: Vec<Change>,
    in_flight: usize,
    failed_at: Option<Instant>,
    /// Files that could not be understood, and so are never written or removed.
    untouchable: BTreeSet<String>,
    problems: Vec<String>,
}

impl Store {
    pub fn new(backend: impl Backend + 'static) -> Self {
        Self {
            backend: Box::new(backend),
            pending: Vec::new(),
            in_flight: 0,
            failed_at: None,
            untouchable: BTreeSet::new(),
            problems: Vec::new(),
        }
    }

    pub fn keys(&self, folder: &str) -> BTreeSet<String> {
        let mut keys: BTreeSet<_> = self.backend.keys(folder).into_iter().collect();
        for change in &self.pending {
            if change.bytes.is_none() {
                keys.remove(&change.key);
            } else if change.key.split('/').next() == Some(folder) {
                keys.insert(change.key.clone());
            }
        }
        keys
    }

    pub fn read(&mut self, key: &str) -> Option<Arc<[u8]>> {
        if let Some(change) = self.pending.iter().rfind(|change| change.key == key) {
            return change.bytes.clone();
        }
        self.backend.read(key).map_err(|cause| self.reject(key, &cause)).ok()?.map(Arc::from)
    }

    pub fn write(&mut self, key: &str, bytes: impl Into<Arc<[u8]>>) {
        self.queue(Change { key: key.to_owned(), bytes: Some(bytes.into()) });
    }

    pub fn remove(&mut self, key: &str) {
        self.queue(Change { key: key.to_owned(), bytes: None });
    }

    /// Reads a JSON document. One that is damaged or newer is reported, and left as it is.
    pub fn load<T: DeserializeOwned>(&mut self, key: &str) -> Option<T> {
        let bytes = self.read(key)?;
        let parse = || {
            let json = bytes.trim_prefix("\u{feff}".as_bytes());
            let document: Document<serde_json::Value> =
                serde_json::from_slice(json).map_err(|e| e.to_string())?;
            if document.version > DOCUMENT_VERSION {
                return Err("it was saved by a newer Carom".to_owned());
            }
            T::deserialize(document.data).map_err(|error| error.to_string())
        };
        parse().map_err(|cause| self.reject(key, &cause)).ok()
    }

    pub fn save(&mut self, key: &str, data: &impl Serialize) {
        let json = serde_json::to_vec(&Document { version: DOCUMENT_VERSION, data });
        self.write(key, json.expect("stored data serialises as JSON"));
    }

    /// Reports a file that cannot be used, once, and protects it from being changed.
    pub fn reject(&mut self, key: &str, cause: &str) {
        if self.untouchable.insert(key.to_owned()) {
            let file = self.backend.describe(key);
            self.problems.push(format!("{file}: {cause}. The file is left as it is, and not used."));
        }
    }

    /// Moves writing along. Call it often for as long as it says that there is more to do.
    pub fn pump(&mut self) -> bool {
        self.collect(false);
        if self.failed_at.is_none_or(|failed_at| failed_at.elapsed() >= RETRY_AFTER) {
            self.send();
        }
        !self.pending.is_empty()
    }

    /// Makes one more try at writing everything, and waits for it where that is possible.
    pub fn flush(&mut self) {
        self.collect(true);
        self.send();
        self.collect(true);
    }

    /// What the player has yet to be told.
    pub fn take_problems(&mut self) -> Vec<String> {
        std::mem::take(&mut self.problems)
    }

    fn queue(&mut self, change: Change) {
        if !self.untouchable.contains(&change.key) {
            self.pending.extract_if(self.in_flight.., |queued| queued.key == change.key).for_each(drop);
            self.pending.push(change);
        }
    }

    fn send(&mut self) {
        if self.in_flight == 0 && !self.pending.is_empty() {
            self.in_flight = self.pending.len();
            self.backend.begin(self.pending.clone());
        }
    }

    fn collect(&mut self, wait: bool) {
        let Some(outcome) = (self.in_flight > 0).then(|| self.backend.outcome(wait)).flatten() else {
            return;
        };
        let sent = std::mem::take(&mut self.in_flight);
        match outcome {
            Ok(()) => {
                self.pending.drain(..sent);
                self.failed_at = None;
            }
            Err(cause) => {
                if self.failed_at.replace(Instant::now()).is_none() {
                    self.problems
                        .push(format!("Cannot save: {cause}. You can play on, and Carom will keep trying."));
                }
            }
        }
    }
}
