//! The shell's screens, and the ways in to them from an address or a file.

mod choices;
mod controls;
mod game_menu;
mod home;
mod level_file;
mod options;
mod plan;
mod play;
mod preview;
mod replay_list;
mod replay_viewer;
mod results;
mod settings;

use carom_core::replay::{EXTENSION, Replay, ReplayError};
pub(crate) use controls::ControlsPage;
pub use game_menu::GameMenu;
pub(crate) use home::Home;
pub use level_file::LevelFile;
pub use plan::Plan;
pub use play::Play;
pub use replay_viewer::ReplayViewer;
pub(crate) use settings::SettingsPage;

use crate::Shell;
use crate::cart::{self, CartPlay, Cartridge};
use crate::games::{CABINETS, find_cabinet};
use crate::platform::OpenedFile;

/// Opens the screens that `route` names over the home screen, as far as it names any.
pub(crate) fn open_route(route: &str, shell: &mut Shell) {
    if crate::online::open_route(route, shell) {
        return;
    }
    let (first, rest) = route.split_once('/').unwrap_or((route, ""));
    match (first, find_cabinet(first)) {
        ("cart", _) => cart::open_route(rest, shell),
        ("settings", _) => shell.open(settings::SettingsPage),
        ("replays", _) => shell.open(replay_list::ReplayList::all()),
        (_, Ok(cabinet)) => {
            shell.open(GameMenu::new(cabinet, None));
            if rest == "play" {
                Play::resume_latest(cabinet, shell);
            }
        }
        _ => {}
    }
}

/// Opens files that the top screen had no use for: a cart, a replay, or a level of any game.
pub(crate) fn open_files(files: Vec<OpenedFile>, shell: &mut Shell) {
    match Cartridge::among(&files) {
        Some(Ok(cartridge)) => return CartPlay::open(cartridge, None, shell),
        Some(Err(problem)) => return shell.toasts.problem(problem),
        None => {}
    }
    let first = &files[0];
    match Replay::open(first.bytes.clone()) {
        Ok(replay) => return ReplayViewer::open_file(first.name.clone(), replay, shell),
        Err(ReplayError::NotAReplay) if !is_named_as_replay(first) => {}
        Err(error) => return shell.toasts.problem(format!("{}: {error}", first.name)),
    }
    let with_levels = CABINETS.iter().filter(|cabinet| cabinet.info().level_format.is_some());
    let mut menus = with_levels.map(|&cabinet| GameMenu::new(cabinet, None));
    match menus.find_map(|mut menu| menu.open_level(&files).is_ok().then_some(menu)) {
        Some(menu) => shell.open(menu),
        None => shell.toasts.problem(format!(
            "{}: neither a replay nor a level nor a cart. To see what is wrong with a level, open it from its game's menu.",
            first.name
        )),
    }
}

fn is_named_as_replay(file: &OpenedFile) -> bool {
    file.name.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case(EXTENSION))
}

/// The titles of a game and of its mode, which may be a cart's or from a newer Carom.
fn titles(game: &str, mode: &str) -> (String, String) {
    let info = find_cabinet(game).ok().map(|cabinet| cabinet.info());
    let known_mode = info.and_then(|info| info.mode(mode).ok());
    (title_of(info.map_or(game, |info| info.title)), title_of(known_mode.map_or(mode, |mode| mode.title)))
}

/// `starting_health` as "Starting health".
fn title_of(key: &str) -> String {
    let words = key.replace('_', " ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
