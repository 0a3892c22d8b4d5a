use anyhow::anyhow;
use carom_app::Shell;

/// Opens the window, with whatever screens `launch` opens, and returns when it is closed.
pub(crate) fn open(launch: impl FnOnce(&mut Shell)) -> anyhow::Result<()> {
    let launch = |shell: &mut Shell| {
        shell.online.bundle = crate::commands::serve::BUNDLE;
        launch(shell);
    };
    carom_app::platform::run(launch).map_err(|cause| {
        anyhow!("cannot open a window ({cause}). `carom serve` lets you play in a browser instead")
    })
}
