use std::time::Duration;

use carom_core::{Level, Mode, Setup, SetupError, Skill, TICKS_PER_SECOND, Tick};
use egui::{Color32, Rect, Ui};

use crate::audio::Speaker;
use crate::games::{AnyCabinet, standard_setup};
use crate::session::{AnySession, Player, Surface};
use crate::{Shell, ui};

/// How much of each frame may go on getting a preview to its opening moment.
const SKIP_BUDGET: Duration = Duration::from_millis(4);
const LONGEST_RUN: Tick = 5 * 60 * TICKS_PER_SECOND;
/// Lets a picture that fades in do so, even if it is then to stand still.
const SETTLING_SECONDS: f32 = 1.0;
const CORNER: f32 = 14.0;

/// Bots playing a game, silently and for ever, or the start of a level that the player opened.
pub(super) struct Preview {
    cabinet: &'static dyn AnyCabinet,
    mode: &'static Mode,
    session: Option<Box<dyn AnySession>>,
    /// A level may be too large to play behind a menu.
    is_still: bool,
}

impl Preview {
    pub(super) fn new(cabinet: &'static dyn AnyCabinet, mode: &'static Mode) -> Self {
        Self { cabinet, mode, session: None, is_still: false }
    }

    /// # Errors
    /// If the level is not valid.
    pub(super) fn of_level(cabinet: &'static dyn AnyCabinet, level: &Level) -> Result<Self, SetupError> {
        let mode = &cabinet.info().modes[0];
        let setup = Setup { level: Some(level.clone()), ..standard_setup(cabinet, mode) };
        Ok(Self { cabinet, mode, session: Some(cabinet.start(setup, &[], None)?), is_still: true })
    }

    /// Goes over to `level`, or else to `mode`, unless it shows that already.
    pub(super) fn follow(&mut self, mode: &'static Mode, level: Option<&Level>) {
        let is_current =
            if self.is_still { level.is_some() } else { level.is_none() && self.mode.id == mode.id };
        if !is_current {
            let still = level.and_then(|level| Self::of_level(self.cabinet, level).ok());
            *self = still.unwrap_or_else(|| Self::new(self.cabinet, mode));
        }
    }

    /// Paints into `rect`, with a rounded border of `frame` just outside it.
    pub(super) fn show(&mut self, ui: &Ui, shell: &Shell, rect: Rect, frame: Color32) {
        if !ui.is_rect_visible(rect) {
            return;
        }
        self.session.take_if(|session| session.ending().is_some() || session.ticks() > LONGEST_RUN);
        let session = self.session.get_or_insert_with(|| {
            let setup = standard_setup(self.cabinet, self.mode);
            let players = vec![Player::Bot(Skill::Normal); setup.seats.into()];
            self.cabinet.start(setup, &players, None).expect("a standard setup starts")
        });
        let is_first_sight = !std::mem::replace(&mut session.viewer().thumbnail, true);
        shell.refresh(session.viewer());

        let lead = self.cabinet.facade().preview_lead_seconds * TICKS_PER_SECOND;
        let is_moving = !shell.preferences.reduced_motion && !shell.controls.is_unfocused();
        let mut elapsed = if is_moving { shell.elapsed } else { 0.0 };
        if self.is_still {
            elapsed = if is_first_sight { SETTLING_SECONDS } else { 0.0 };
        } else if session.ticks() < lead {
            session.skip_towards(lead, SKIP_BUDGET);
            elapsed = SETTLING_SECONDS;
        } else {
            session.advance(elapsed, &mut Speaker::default());
        }
        if !self.is_still && (is_moving || session.ticks() < lead) {
            ui.ctx().request_repaint();
        }
        session.paint(&Surface::within(ui.painter(), rect), elapsed);
        ui::round_off(ui, rect, CORNER, frame);
    }
}
