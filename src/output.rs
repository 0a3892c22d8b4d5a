//! Standard output, progress bars and the files that commands write.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
pub(crate) use carom_core::cart::worker::printable;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde::Serialize;
use tempfile::NamedTempFile;

/// Like `println!`, but a reader that has gone away is an error and not a panic.
pub(crate) fn print_line(line: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

pub(crate) fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    Ok(print_line(serde_json::to_string(value)?)?)
}

/// As when the output goes to `head`.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// A bar on a terminal, which shows only once the work has proved slow.
pub(crate) struct Progress(ProgressBar);

impl Progress {
    const PATIENCE: Duration = Duration::from_millis(400);

    pub(crate) fn new(doing: &'static str, length: u32) -> Self {
        let style =
            ProgressStyle::with_template("{msg} {wide_bar} {percent}% {eta}").expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(length.into()), ProgressDrawTarget::hidden());
        Self(bar.with_style(style).with_message(doing))
    }

    pub(crate) fn set(&self, done: u32) {
        if self.0.is_hidden() && self.0.elapsed() > Self::PATIENCE {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.set_position(done.into());
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

/// A file to be written. It is claimed before the work, so that a wrong path is found at once, and
/// it appears whole or not at all.
pub(crate) struct OutputFile {
    path: PathBuf,
    draft: NamedTempFile,
    force: bool,
}

impl OutputFile {
    pub(crate) fn claim(path: &Path, force: bool) -> anyhow::Result<Self> {
        let shown = path.display();
        match path.metadata() {
            Ok(existing) if !existing.is_file() => bail!("{shown} is not a file"),
            existing => ensure!(force || existing.is_err(), "{shown} exists; --force overwrites it"),
        }
        let mut builder = tempfile::Builder::new();
        // A temporary file would otherwise be private to its owner, whatever the umask.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let draft = builder.tempfile_in(std::path::absolute(path)?.parent().unwrap_or(path));
        let draft = draft
            .map_err(|error| io::Error::from(error.kind()))
            .with_context(|| format!("cannot write {shown}"))?;
        Ok(Self { path: path.to_owned(), draft, force })
    }

    pub(crate) fn write(mut self, bytes: &[u8]) -> anyhow::Result<()> {
        let failure = || format!("cannot write {}", self.path.display());
        self.draft.write_all(bytes).with_context(failure)?;
        let kept = if self.force {
            self.draft.persist(&self.path)
        } else {
            self.draft.persist_noclobber(&self.path)
        };
        kept.map(drop).map_err(|error| error.error).with_context(failure)
    }
}
