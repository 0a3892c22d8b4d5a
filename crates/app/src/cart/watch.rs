//! Notices when a cart's files are saved. A cart is small, so looking is cheaper than being told.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use carom_core::cart::worker::MAX_CART_FILES;
use egui::Context;

const LOOK_EVERY: Duration = Duration::from_millis(40);
/// An editor may empty a file before it fills it, so a change must hold still for this long.
const SETTLE: Duration = Duration::from_millis(10);
/// Logs, captures and editors' own files are no reason to start again.
const WATCHED: [&str; 5] = ["b8", "lua", "png", "toml", "b8map"];

pub(super) struct FolderWatch(Arc<AtomicBool>);

impl FolderWatch {
    pub(super) fn new(folder: &Path, ctx: &Context) -> Self {
        let has_changed = Arc::new(AtomicBool::new(false));
        let (flag, folder, ctx) = (Arc::downgrade(&has_changed), folder.to_owned(), ctx.clone());
        let mut seen = survey(&folder);
        std::thread::spawn(move || {
            let mut is_settling = false;
            while let Some(flag) = flag.upgrade() {
                std::thread::sleep(if is_settling { SETTLE } else { LOOK_EVERY });
                let now = survey(&folder);
                if std::mem::replace(&mut is_settling, now != seen) && !is_settling {
                    flag.store(true, Ordering::Relaxed);
                    ctx.request_repaint();
                }
                seen = now;
            }
        });
        Self(has_changed)
    }

    pub(super) fn take_change(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }
}

/// Each file's length and time. Shallow ones come first, in case there are too many to look at.
fn survey(root: &Path) -> BTreeMap<PathBuf, Option<(u64, SystemTime)>> {
    let mut stamps = BTreeMap::new();
    let (mut folders, mut looked_at) = (VecDeque::from([root.to_owned()]), 0);
    while let Some(folder) = folders.pop_front() {
        for entry in folder.read_dir().into_iter().flatten().flatten().take(MAX_CART_FILES - looked_at) {
            looked_at += 1;
            let path = entry.path();
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push_back(path);
            } else if path
                .extension()
                .is_some_and(|extension| WATCHED.iter().any(|known| extension.eq_ignore_ascii_case(known)))
            {
                let stamp = path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok();
                stamps.insert(path, stamp);
            }
        }
    }
    stamps
}
