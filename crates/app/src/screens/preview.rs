use std::time::Duration;

use carom_core::{Mode, Skill, TICKS_PER_SECOND, Tick};
use egui::{Color32, Rect, Ui};

use crate::audio::Speaker;
use crate::games::AnyCabinet;
use crate::platform::random_seed;
use crate::session::{AnySession, Player, Surface};
use crate::{Shell, ui};

/// How much of each frame may go on getting a preview to its opening moment.
const SKIP_BUDGET: Duration = Duration::from_millis(4);
const LONGEST_RUN: Tick = 5 * 60 * TICKS_PER_SECOND;
const CORNER: f32 = 14.0;

/// Bots playing a game, silently and for ever.
pub(super) struct Preview {
    cabinet: &'static dyn AnyCabinet,
    mode: &'static Mode,
    session: Option<Box<dyn AnySession>>,
}

impl Preview {
    pub(super) fn new(cabinet: &'static dyn AnyCabinet, mode: &'static Mode) -> Self {
        Self { cabinet, mode, session: None }
    }

    /// Paints into `rect`, with a rounded border of `frame` just outside it.
    pub(super) fn show(&mut self, ui: &Ui, shell: &Shell, rect: Rect, frame: Color32) {
        if !ui.is_rect_visible(rect) {
            return;
        }
        self.session.take_if(|session| session.ending().is_some() || session.ticks() > LONGEST_RUN);
        let session = self.session.get_or_insert_with(|| {
            let setup = self
                .cabinet
                .setup(self.mode, random_seed(), &Default::default())
                .expect("nothing is changed");
            let players = vec![Player::Bot(Skill::Normal); setup.seats.into()];
            self.cabinet.start(setup, &players, None).expect("a standard setup starts")
        });
        session.viewer().thumbnail = true;
        shell.refresh(session.viewer());

        let lead = self.cabinet.facade().preview_lead_seconds * TICKS_PER_SECOND;
        let is_moving = !shell.preferences.reduced_motion && !shell.controls.is_unfocused();
        let mut elapsed = if is_moving { shell.elapsed } else { 0.0 };
        if session.ticks() < lead {
            session.skip_towards(lead, SKIP_BUDGET);
            // Lets a picture that fades in do so, even if it is then to stand still.
            elapsed = 1.0;
        } else {
            session.advance(elapsed, &mut Speaker::default());
        }
        if is_moving || session.ticks() < lead {
            ui.ctx().request_repaint();
        }
        session.paint(&Surface::within(ui.painter(), rect), elapsed);
        ui::round_off(ui, rect, CORNER, frame);
    }
}
