use std::path::{Path, PathBuf};

use crate::process::{Run, cargo, command, target};
use crate::web;

/// Builds the release binary, with `bundle` inside it if there is one.
pub(crate) fn build_release(bundle: Option<&Path>) -> anyhow::Result<PathBuf> {
    cargo("build --release --bin carom").envs(bundle.map(|bundle| ("CAROM_WEB_BUNDLE", bundle))).run()?;
    Ok(target().join("release").join(format!("carom{}", std::env::consts::EXE_SUFFIX)))
}

pub(crate) fn run(args: &[String]) -> anyhow::Result<()> {
    let bundle = match web::build(false) {
        Ok(bundle) => Some(bundle),
        Err(error) if has_display() => {
            eprintln!(
                "The browser version could not be built: {error:#}.\nThe desktop arcade opens without it."
            );
            None
        }
        Err(error) => {
            return Err(error.context("there is no display, and the browser version could not be built"));
        }
    };
    let mut carom = command(build_release(bundle.as_deref())?, "");
    carom.current_dir(std::env::current_dir()?).args(args);
    if args.is_empty() && !has_display() {
        eprintln!("There is no display, so the arcade is served to your browser.");
        carom.arg("serve");
    }
    carom.run()
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
