//! Picks the game and mode that a room is to play.

use carom_core::{Mode, Ranking, RoomKind, Setup};
use carom_net::room_modes;
use egui::Ui;

use crate::games::{AnyCabinet, CABINETS, find_cabinet};
use crate::online::standard_setup;
use crate::ui;

pub(in crate::online) struct Programme {
    cabinet: &'static dyn AnyCabinet,
    setup: Setup,
}

fn cabinets_with_rooms() -> Vec<&'static dyn AnyCabinet> {
    CABINETS.iter().copied().filter(|cabinet| !room_modes(cabinet.info()).is_empty()).collect()
}

impl Programme {
    /// The nearest thing to `setup` that is played in a room.
    pub(in crate::online) fn new(setup: Option<Setup>) -> Self {
        let asked = setup.as_ref().and_then(|setup| find_cabinet(&setup.game).ok());
        let cabinet = asked
            .filter(|cabinet| !room_modes(cabinet.info()).is_empty())
            .unwrap_or(cabinets_with_rooms()[0]);
        let modes = room_modes(cabinet.info());
        let setup = match setup.filter(|setup| setup.game == cabinet.info().id) {
            Some(setup) if modes.iter().any(|mode| mode.id == setup.mode) => {
                Setup { progress: None, ..setup }
            }
            other => {
                Setup { level: other.and_then(|setup| setup.level), ..standard_setup(cabinet, modes[0]) }
            }
        };
        Self { cabinet, setup }
    }

    pub(in crate::online) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(in crate::online) fn title(&self) -> &'static str {
        self.cabinet.info().title
    }

    /// Says whether anything was changed.
    pub(in crate::online) fn pickers(&mut self, ui: &mut Ui, offers_games: bool) -> bool {
        let before = (self.setup.game.clone(), self.setup.mode.clone());
        let cabinets = cabinets_with_rooms();
        let titles = Vec::from_iter(cabinets.iter().map(|cabinet| cabinet.info().title));
        let mut game = titles.iter().position(|&title| title == self.title()).unwrap_or(0);
        if offers_games && ui::row(ui, "Game", |ui| ui::stepper(ui, "Game", &mut game, &titles)).changed() {
            *self = Self::new(Some(standard_setup(cabinets[game], room_modes(cabinets[game].info())[0])));
        }
        let modes = room_modes(self.cabinet.info());
        let titles = Vec::from_iter(modes.iter().map(|mode| mode.title));
        let mut mode = modes.iter().position(|mode| mode.id == self.setup.mode).unwrap_or(0);
        if modes.len() > 1 && ui::row(ui, "Mode", |ui| ui::stepper(ui, "Mode", &mut mode, &titles)).changed()
        {
            self.setup =
                Setup { level: self.setup.level.take(), ..standard_setup(self.cabinet, modes[mode]) };
        }
        ui::note(ui, &describe(modes[mode], self.setup.level.as_ref().map(|level| level.name.as_str())));
        before.0 != self.setup.game || before.1 != self.setup.mode
    }
}

/// What a mode is like in a room.
pub(super) fn describe(mode: &Mode, level: Option<&str>) -> String {
    let winner = match mode.room {
        Some(RoomKind::Race(Ranking::Survival)) => " The last one left wins.",
        Some(RoomKind::Race(Ranking::Score)) => " The best score wins.",
        _ => "",
    };
    format!("{}{winner}{}", mode.blurb, level.map(|name| format!(" Played on {name}.")).unwrap_or_default())
}
