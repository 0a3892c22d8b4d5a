use carom_core::replay::Replay;
use carom_core::{Ending, Score, Tick};
use egui::emath::easing::cubic_out;
use egui::{Context, Rect, RichText, Ui, pos2, vec2};

use crate::draw::{Canvas, Text, clock_time, grouped, ordinal};
use crate::games::Viewer;
use crate::session::AnySession;
use crate::storage::{Entry, Library};
use crate::ui::theme::{FAINT, GOLD, MINT, TEXT};
use crate::ui::{self, Button, Confetti, Focusable, icons};
use crate::{Shell, online};

const COUNT_UP_SECONDS: f32 = 0.7;
const SLIDE_SECONDS: f32 = 0.4;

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
    /// Whose each score is, if there are several.
    names: Vec<String>,
    is_triumph: bool,
    /// The game ended by itself, and not from the pause menu.
    is_sudden: bool,
    confetti: Confetti,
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
        let (ending, scores) = (session.ending(), session.scores());
        let rank = best.iter().position(|&best| Some(best) == entry);
        let viewer = session.viewer();
        let has_won = matches!(&ending, Some(Ending::WonBy(winners)) if viewer.seats.iter().any(|seat| winners.contains(seat)));
        let has_names = scores.len() > 1 && viewer.names.len() == scores.len();
        let names = if has_names { viewer.names.clone() } else { Vec::new() };
        Self {
            headline: session.verdict().unwrap_or_else(|| headline(ending.as_ref(), session.viewer())),
            scores,
            names,
            is_triumph: has_won || rank == Some(0),
            is_sudden: ending.is_some(),
            confetti: Confetti::default(),
            ticks: session.ticks(),
            rank,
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
        if self.seconds_shown == 0.0 && self.is_triumph {
            shell.audio.play(ui::sounds::NEW_BEST);
            self.confetti.throw(ctx);
        }
        self.confetti.show(ctx, shell.elapsed);
        self.seconds_shown += shell.elapsed.max(f32::EPSILON);
        if self.seconds_shown < COUNT_UP_SECONDS {
            ctx.request_repaint();
        }
        let wish = ui::side_dialog(ctx, &self.headline, |ui| {
            ui.vertical_centered(|ui| self.figures(ui));
            session.results(ui);
            self.replay.iter().for_each(|replay| online::results(ui, replay, shell));
            self.buttons(ui)
        });
        wish.or_else(|| ui::back_pressed(ctx).then_some(Wish::Leave))
    }

    /// Where the game's last moment goes. It slides aside, so that the results do not hide it.
    pub(super) fn game_area(&self, ctx: &Context, whole: Rect, is_calm: bool) -> Rect {
        let share = if is_calm { self.seconds_shown.ceil() } else { self.seconds_shown / SLIDE_SECONDS };
        whole.lerp_towards(&ui::room_beside_dialog(ctx).unwrap_or(whole), cubic_out(share.min(1.0)))
    }

    fn figures(&self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let share = f64::from(cubic_out((self.seconds_shown / COUNT_UP_SECONDS).min(1.0)));
        let counted: Vec<_> =
            self.scores.iter().map(|&score| grouped((score as f64 * share).round() as Score)).collect();
        let size = if counted.len() > 2 {
            30.0
        } else if is_short(ui) {
            44.0
        } else {
            56.0
        };
        if self.names.is_empty() {
            ui.label(RichText::new(counted.join(" : ")).size(size).color(GOLD));
        } else {
            self.score_columns(ui, &counted, size);
        }
        let standing = match (self.rank, self.best) {
            (Some(0), _) => Some("New best!".to_owned()),
            (Some(rank), Some(best)) => {
                Some(format!("Your {} best. The top is {}.", ordinal(rank as u8 + 1), grouped(best)))
            }
            (_, best) => best.map(|best| format!("Your best is {}.", grouped(best))),
        };
        if let Some(standing) = standing {
            ui.label(RichText::new(standing).size(20.0).color(MINT));
        }
        ui::note(ui, &format!("Played for {}", clock_time(self.ticks)));
        ui.add_space(4.0);
    }

    /// Each score over its player's name, with the highest in gold.
    fn score_columns(&self, ui: &mut Ui, counted: &[String], size: f32) {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), size + 32.0));
        let (canvas, width) =
            (Canvas::new(ui.painter().clone()), (rect.width() / counted.len() as f32).min(150.0));
        for (seat, (figure, name)) in counted.iter().zip(&self.names).enumerate() {
            let x = rect.center().x + (seat as f32 - (counted.len() - 1) as f32 / 2.0) * width;
            let leads = self.scores.iter().all(|&score| score <= self.scores[seat]);
            let figure = Text::new(figure, size).color(if leads { GOLD } else { TEXT });
            canvas.text(pos2(x, rect.top() + size / 2.0), figure.max_width(width - 8.0));
            canvas.text(
                pos2(x, rect.bottom() - 20.0),
                Text::new(name, 17.0).color(FAINT).max_width(width - 8.0),
            );
        }
    }

    fn buttons(&self, ui: &mut Ui) -> Option<Wish> {
        let watch = self.replay.as_ref().map(|_| Button::new("Watch replay").icon(icons::REPLAY));
        let others = Vec::from_iter(watch.into_iter().chain([Button::new("Menu").icon(icons::HOME)]));
        let again = Button::new("Play again").icon(icons::RESTART).primary();
        let (again, other) = if is_short(ui) {
            let width = ui.available_width() / (others.len() + 1) as f32;
            ui.horizontal_top(|ui| (again.width(width).show(ui), ui::button_row(ui, others))).inner
        } else {
            (again.height(56.0).width(ui.available_width()).show(ui), ui::button_row(ui, others))
        };
        // A player who is still hammering a key when the game ends is not to skip the results with it.
        let is_ready = !self.is_sudden || self.seconds_shown >= COUNT_UP_SECONDS;
        let again = if is_ready { again.focus_by_default() } else { again };
        match (other, &self.replay) {
            (Some(0), Some(replay)) => Some(Wish::Watch(replay.clone().into())),
            (Some(_), _) => Some(Wish::Leave),
            (None, _) => again.clicked().then_some(Wish::PlayAgain),
        }
    }
}

fn is_short(ui: &Ui) -> bool {
    ui.ctx().content_rect().height() < 480.0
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
