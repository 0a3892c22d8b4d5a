use carom_core::replay::Replay;
use carom_core::{Ending, Score, Tick};
use egui::{Context, RichText, Ui};

use crate::draw::{clock_time, grouped};
use crate::games::Viewer;
use crate::session::AnySession;
use crate::storage::{Entry, Library};
use crate::ui::theme::{GOLD, MINT};
use crate::ui::{self, Button, Focusable, icons};
use crate::{Shell, online};

const COUNT_UP_SECONDS: f32 = 0.7;

/// What the player wants next.
pub(super) enum Wish {
    PlayAgain,
    Watch(Box<Replay>),
    Leave,
}

/// The dialog at the end of a game.
pub(super) struct Results {
    headline: String,
    scores: Vec<Score>,
    ticks: Tick,
    /// Its place among the best scores, from 0, and the best of them.
    rank: Option<usize>,
    best: Option<Score>,
    replay: Option<Replay>,
    seconds_shown: f32,
}

impl Results {
    pub(super) fn new(
        session: &mut dyn AnySession,
        replay: Option<Replay>,
        entry: Option<&Entry>,
        library: &Library,
    ) -> Self {
        let best = entry
            .filter(|entry| entry.ranked)
            .map(|entry| library.best(&entry.game, &entry.mode))
            .unwrap_or_default();
        let ending = session.ending();
        Self {
            headline: session.verdict().unwrap_or_else(|| headline(ending.as_ref(), session.viewer())),
            scores: session.scores(),
            ticks: session.ticks(),
            rank: best.iter().position(|&best| Some(best) == entry),
            best: best.first().map(|entry| entry.score()),
            replay,
            seconds_shown: 0.0,
        }
    }

    pub(super) fn show(
        &mut self,
        ctx: &Context,
        shell: &mut Shell,
        session: &mut dyn AnySession,
    ) -> Option<Wish> {
        if self.seconds_shown == 0.0 && self.rank == Some(0) {
            shell.audio.play(ui::sounds::NEW_BEST);
        }
        self.seconds_shown += shell.elapsed.max(f32::EPSILON);
        if self.seconds_shown < COUNT_UP_SECONDS {
            ctx.request_repaint();
        }
        let wish = ui::dialog(ctx, &self.headline, |ui| {
            ui.vertical_centered(|ui| self.figures(ui));
            session.results(ui);
            self.replay.iter().for_each(|replay| online::results(ui, replay, shell));
            self.buttons(ui)
        });
        wish.or_else(|| ui::back_pressed(ctx).then_some(Wish::Leave))
    }

    fn figures(&self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let share =
            f64::from(egui::emath::easing::cubic_out((self.seconds_shown / COUNT_UP_SECONDS).min(1.0)));
        let counted: Vec<_> =
            self.scores.iter().map(|&score| grouped((score as f64 * share).round() as Score)).collect();
        ui.label(
            RichText::new(counted.join(" : ")).size(if counted.len() > 2 { 30.0 } else { 56.0 }).color(GOLD),
        );
        let standing = match (self.rank, self.best) {
            (Some(0), _) => Some("New best!".to_owned()),
            (Some(rank), Some(best)) => {
                Some(format!("Your number {}. The best is {}.", rank + 1, grouped(best)))
            }
            (_, best) => best.map(|best| format!("Your best is {}.", grouped(best))),
        };
        if let Some(standing) = standing {
            ui.label(RichText::new(standing).size(20.0).color(MINT));
        }
        ui::note(ui, &format!("Played for {}", clock_time(self.ticks)));
        ui.add_space(4.0);
    }

    fn buttons(&self, ui: &mut Ui) -> Option<Wish> {
        let again =
            Button::new("Play again").icon(icons::RESTART).primary().height(56.0).width(ui.available_width());
        let again = again.show(ui).focus_by_default().clicked();
        let watch = self.replay.as_ref().map(|_| Button::new("Watch replay").icon(icons::REPLAY));
        match (
            ui::button_row(ui, watch.into_iter().chain([Button::new("Menu").icon(icons::HOME)])),
            &self.replay,
        ) {
            (Some(0), Some(replay)) => Some(Wish::Watch(replay.clone().into())),
            (Some(_), _) => Some(Wish::Leave),
            (None, _) => again.then_some(Wish::PlayAgain),
        }
    }
}

fn headline(ending: Option<&Ending>, viewer: &Viewer) -> String {
    match ending {
        None | Some(Ending::Lost) => "Game over".to_owned(),
        Some(Ending::Finished) => "Time's up!".to_owned(),
        Some(Ending::WonBy(winners)) => match (viewer.seats.as_slice(), winners.as_slice()) {
            (_, []) => "A draw".to_owned(),
            (people, _) if people.iter().all(|seat| winners.contains(seat)) => "You win!".to_owned(),
            (_, &[winner, ..]) => viewer
                .names
                .get(usize::from(winner))
                .map_or("Game over".to_owned(), |name| format!("{name} wins!")),
        },
    }
}
