//! The desktop's file dialogs, each of which waits on a thread of its own.

use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use carom_core::files;
use carom_core::replay::MAX_FILE_BYTES;
use egui::Context;
use rfd::{AsyncFileDialog, FileHandle};

use super::{Opened, OpenedFile, Platform};
use crate::storage::Disk;
use crate::ui::Toasts;

/// A dialog that could not open looks like one that was cancelled, but nobody cancels this quickly.
const QUICKEST_CANCEL: Duration = Duration::from_millis(250);
const NO_DIALOG: &str = "No file dialog would open. On Linux that takes xdg-desktop-portal or zenity.";

enum Answer {
    Opened(OpenedFile),
    Saved(String),
    Failed(String),
}

pub(super) struct Answers(Sender<Answer>, Receiver<Answer>);

impl Default for Answers {
    fn default() -> Self {
        let (sender, receiver) = channel();
        Self(sender, receiver)
    }
}

impl Platform {
    /// Asks for files, which then arrive as if they had been dropped.
    pub fn pick_files(&self, ctx: &Context, noun: &str, extensions: &[&str]) {
        let mut dialog = AsyncFileDialog::new().set_title(format!("Open a {noun}"));
        if !extensions.is_empty() {
            dialog = dialog.add_filter(noun, extensions).add_filter("all files", &["*"]);
        }
        self.answer_later(ctx, dialog.pick_file(), |path| open(path).map(Answer::Opened));
    }

    /// Asks for a folder, which then arrives as if it had been dropped.
    pub fn pick_folder(&self, ctx: &Context) {
        self.answer_later(ctx, AsyncFileDialog::new().pick_folder(), |path| open(path).map(Answer::Opened));
    }

    /// Asks where to save `bytes`.
    pub fn save_file(&self, ctx: &Context, name: &str, bytes: Vec<u8>) {
        self.answer_later(ctx, AsyncFileDialog::new().set_file_name(name).save_file(), move |path| {
            Disk::write_atomically(path, &bytes).map_err(|error| fault(path, &error))?;
            Ok(Answer::Saved(name_of(path)))
        });
    }

    fn answer_later(
        &self,
        ctx: &Context,
        dialog: impl Future<Output = Option<FileHandle>> + Send + 'static,
        answer: impl FnOnce(&Path) -> Result<Answer, String> + Send + 'static,
    ) {
        let (ctx, answers, asked) = (ctx.clone(), self.answers.0.clone(), Instant::now());
        std::thread::spawn(move || {
            let answer = match pollster::block_on(dialog) {
                Some(file) => answer(file.path()).unwrap_or_else(Answer::Failed),
                None if asked.elapsed() < QUICKEST_CANCEL => Answer::Failed(NO_DIALOG.to_owned()),
                None => return,
            };
            if answers.send(answer).is_ok() {
                ctx.request_repaint();
            }
        });
    }

    pub(crate) fn opened_files(&self, ctx: &Context, toasts: &mut Toasts) -> Opened {
        match self.answers.1.try_recv() {
            Ok(Answer::Opened(file)) => return Ok(vec![file]),
            Ok(Answer::Failed(problem)) => return Err(problem),
            Ok(Answer::Saved(name)) => toasts.tell(format!("Saved {name}")),
            Err(_) => {}
        }
        ctx.input(|input| input.raw.dropped_files.iter().map(|file| open(file.path())).collect())
    }
}

fn open(path: &Path) -> Result<OpenedFile, String> {
    let bytes = if path.is_dir() {
        Vec::new()
    } else {
        files::read(path, MAX_FILE_BYTES).map_err(|error| fault(path, &error))?
    };
    Ok(OpenedFile { name: name_of(path), bytes: bytes.into(), path: Some(path.to_owned()) })
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn fault(path: &Path, error: &std::io::Error) -> String {
    format!("{}: {error}", path.display())
}
