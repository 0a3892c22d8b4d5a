use carom_core::replay::Replay;
use carom_core::{Setup, SetupError, Tick};
use egui::{Context, Rect, Ui};

use super::controls::{self, ControlsPage};
#[cfg(not(target_arch = "wasm32"))]
use super::level_file::LevelWatch;
use super::results::{Results, Wish};
use super::settings::SettingsPage;
use super::{LevelFile, Plan, ReplayViewer, is_named_as_replay, titles};
use crate::audio::{Song, Speaker};
use crate::draw::clock_time;
use crate::games::AnyCabinet;
use crate::input::Action;
use crate::platform::OpenedFile;
use crate::session::{AnySession, Surface};
use crate::storage::{Entry, Progress, RunInfo, RunJournal, SavedRun};
use crate::ui::{self, Button, Focusable, icons};
use crate::{Screen, Shell, online};

/// Often enough that a reload loses under a second, even with one save still on its way.
const SAVE_EVERY: Tick = 24;
/// A game that is not recorded keeps only its progress, which may be large.
const SAVE_UNRECORDED_EVERY: Tick = 300;
/// A game given up sooner than this, with no score, is not worth a replay.
const SHORTEST_KEPT: Tick = 180;
/// How long the last moment stays in view before the results come.
const ENDING_SECONDS: f32 = 1.4;
/// After a pause, time takes this long to get back up to speed, for the player to find the ball.
const RESUMING_SECONDS: f32 = 0.9;

enum Phase {
    /// Showing the controls before a first game.
    Introducing,
    Playing,
    Paused,
    Ending {
        seconds_left: f32,
        results: Box<Results>,
    },
}

/// A game being played on this device.
pub struct Play {
    plan: Plan,
    session: Box<dyn AnySession>,
    phase: Phase,
    journal: RunJournal,
    progress: Progress,
    saved_at: Tick,
    is_recorded: bool,
    /// How fast time runs, from 0 at a pause up to 1.
    pace: f32,
    #[cfg(not(target_arch = "wasm32"))]
    level_watch: Option<LevelWatch>,
}

impl Play {
    /// Opens a new game. One that was left unfinished goes to the replays.
    pub fn start(plan: Plan, shell: &mut Shell) {
        let cabinet = plan.cabinet;
        let Some(play) = Self::new(plan, false, shell) else { return };
        for run in Self::saved_runs(cabinet, shell) {
            archive(cabinet, &run.replay, shell);
            run.remove(&mut shell.store);
        }
        shell.open(play);
    }

    /// Opens the game that was left unfinished, paused, if there is one.
    pub(super) fn resume_latest(cabinet: &'static dyn AnyCabinet, shell: &mut Shell) {
        let Some(run) = Self::saved_runs(cabinet, shell).into_iter().next() else { return };
        match cabinet.resume(&run.replay, &run.info.players) {
            Ok(session) => {
                let plan = Plan {
                    cabinet,
                    setup: session.setup().clone(),
                    players: run.info.players.clone(),
                    level_file: None,
                };
                let mut play = Self { phase: Phase::Paused, ..Self::around(plan, session, true, shell) };
                play.save(shell);
                shell.open(play);
            }
            Err(error) => keep_as_replay(&run, &format!("That game cannot go on: {error}"), shell),
        }
        run.remove(&mut shell.store);
    }

    /// Those that can go on, newest first. Any from other rules become replays.
    pub(super) fn saved_runs(cabinet: &dyn AnyCabinet, shell: &mut Shell) -> Vec<SavedRun> {
        let mut runs = SavedRun::of(cabinet.info().id, &mut shell.store);
        for run in runs.extract_if(.., |run| run.replay.header.rules != Some(cabinet.info().rules)) {
            keep_as_replay(&run, "The rules have changed since your unfinished game", shell);
            run.remove(&mut shell.store);
        }
        runs
    }

    fn new(mut plan: Plan, asked_to_record: bool, shell: &mut Shell) -> Option<Self> {
        let record = asked_to_record || plan.is_recorded();
        let session = plan.start(record, shell).map_err(|error| shell.toasts.problem(error)).ok()?;
        Some(Self::around(plan, session, record, shell))
    }

    fn around(plan: Plan, mut session: Box<dyn AnySession>, is_recorded: bool, shell: &mut Shell) -> Self {
        let Setup { game, mode, .. } = &plan.setup;
        session.viewer().names = plan.names(shell);
        let records = plan
            .cabinet
            .is_standard(&plan.setup)
            .then(|| Vec::from_iter(shell.library.best(game, mode).iter().map(|entry| entry.score())));
        let own_best = records.iter().flatten().next().copied();
        session.viewer().records = records;
        session.viewer().best = shell.online.score_to_beat(&plan.setup).or(own_best);
        let mut progress = Progress::of(&plan.setup);
        progress.catch_up(&mut shell.store);
        Self {
            phase: if shell.preferences.introduced.contains(game) || session.introduces_itself() {
                Phase::Playing
            } else {
                Phase::Introducing
            },
            journal: RunJournal::new(RunInfo { game: game.clone(), players: plan.players.clone() }),
            saved_at: session.ticks(),
            #[cfg(not(target_arch = "wasm32"))]
            level_watch: plan.level_file.as_ref().and_then(LevelWatch::new),
            progress,
            is_recorded,
            pace: 1.0,
            plan,
            session,
        }
    }

    fn save(&mut self, shell: &mut Shell) {
        self.saved_at = self.session.ticks();
        if let Some(progress) = self.session.progress()
            && !online::is_contest(&self.plan.setup, shell)
        {
            self.progress.save(&mut shell.store, progress);
        }
        if self.saved_at > 0
            && !matches!(self.phase, Phase::Ending { .. })
            && let Some((sealed, tail)) = self.session.recording()
        {
            self.journal.save(&mut shell.store, sealed, &tail);
        }
    }

    /// Moves the game from the saved runs to the library, unless it is there already.
    fn finish(&mut self, seconds_left: f32, shell: &mut Shell) {
        if matches!(self.phase, Phase::Ending { .. }) {
            return;
        }
        let recording = self.session.recording().map(|(sealed, tail)| [sealed, &tail].concat());
        let replay =
            recording.and_then(|bytes| Replay::open(bytes).map_err(|error| shell.toasts.problem(error)).ok());
        let entry = replay.as_ref().and_then(|replay| archive(self.plan.cabinet, replay, shell));
        self.journal.remove(&mut shell.store);
        let results = Results::new(&mut *self.session, replay, entry.as_ref(), &shell.library);
        self.phase = Phase::Ending { seconds_left, results: Box::new(results) };
        self.save(shell);
    }

    fn restart(&mut self, record: bool, shell: &mut Shell) {
        self.finish(0.0, shell);
        if online::play_again(&self.plan.setup, shell) {
            return;
        }
        if let Some(play) = Self::new(self.plan.clone().afresh(shell), record, shell) {
            *self = play;
        }
    }

    /// The game goes on as it was if `file` is no level.
    fn restart_on(&mut self, file: LevelFile, shell: &mut Shell) -> Result<(), SetupError> {
        self.save(shell);
        let news = format!("Loaded {}", file.level.name);
        let setup = Setup { level: Some(file.level.clone()), ..self.plan.setup.clone() };
        let mut plan = Plan { setup, level_file: Some(file), ..self.plan.clone() }.afresh(shell);
        let record = plan.is_recorded();
        let session = plan.start(record, shell)?;
        self.finish(0.0, shell);
        *self = Self::around(plan, session, record, shell);
        shell.toasts.tell(news);
        Ok(())
    }

    fn pause(&mut self, shell: &mut Shell) {
        if matches!(self.phase, Phase::Playing) {
            self.phase = Phase::Paused;
            self.session.release();
            self.save(shell);
        }
    }

    fn play_frame(&mut self, ui: &mut Ui, shell: &mut Shell, area: Rect) {
        self.session.control(ui, shell, area);
        let mut speaker = Speaker::default();
        self.pace = (self.pace + shell.elapsed / RESUMING_SECONDS).min(1.0);
        self.session.advance(shell.elapsed * self.pace, &mut speaker);
        shell.audio.play_all(speaker);
        if !self.session.is_held() {
            ui.ctx().request_repaint();
        }
        // Escape closes a game's own dialog, such as a level picker, and does not also pause.
        let game_has_dialog = ui.memory(|memory| memory.top_modal_layer().is_some());
        if self.session.ending().is_some() {
            self.finish(ENDING_SECONDS, shell);
        } else if ui::corner_button(ui, area, icons::PAUSE, "Pause")
            || (shell.controls.pressed(&Action::PAUSE) && !game_has_dialog)
            || shell.controls.lost_focus()
        {
            self.pause(shell);
        } else if self.session.ticks() - self.saved_at
            >= if self.is_recorded { SAVE_EVERY } else { SAVE_UNRECORDED_EVERY }
        {
            self.save(shell);
        }
    }

    fn introduction(&mut self, ctx: &Context, shell: &mut Shell) {
        let start = ui::dialog(ctx, "How to play", |ui| {
            controls::summary(ui, self.plan.cabinet, shell);
            Button::new("Start")
                .icon(icons::PLAY)
                .primary()
                .width(ui.available_width())
                .show(ui)
                .focus_by_default()
        });
        if start.clicked() {
            shell.preferences.introduced.insert(self.plan.setup.game.clone());
            self.phase = Phase::Playing;
        } else if ui::back_pressed(ctx) {
            shell.go_back();
        }
    }

    fn pause_menu(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (game, mode) = titles(&self.plan.setup.game, &self.plan.setup.mode);
        ui.add_space(-ui::theme::GAP);
        ui.vertical_centered(|ui| {
            ui::note(ui, &format!("{game} · {mode} · {}", clock_time(self.session.ticks())))
        });
        let resume =
            Button::new("Resume").icon(icons::PLAY).primary().height(56.0).width(ui.available_width());
        if resume.show(ui).focus_by_default().clicked()
            || shell.controls.pressed(&Action::PAUSE)
            || ui::back_pressed(ui.ctx())
        {
            (self.phase, self.pace) = (Phase::Playing, 0.0);
        }
        let end = if self.is_recorded {
            Button::new("End game").icon(icons::FLAG)
        } else {
            Button::new("Record").icon(icons::RECORD)
        };
        match ui::button_row(ui, [Button::new("Restart").icon(icons::RESTART), end]) {
            Some(0) => self.restart(false, shell),
            Some(_) if self.is_recorded => self.finish(0.0, shell),
            Some(_) => self.restart(true, shell),
            None => {}
        }
        match ui::button_row(
            ui,
            [Button::new("Controls").icon(icons::GAMEPAD), Button::new("Settings").icon(icons::SETTINGS)],
        ) {
            Some(0) => shell.open(ControlsPage::new(self.plan.cabinet)),
            Some(_) => shell.open(SettingsPage),
            None => {}
        }
        if Button::new("Save and leave").icon(icons::HOME).width(ui.available_width()).show(ui).clicked() {
            shell.go_back();
        }
    }
}

fn keep_as_replay(run: &SavedRun, why: &str, shell: &mut Shell) {
    shell.library.add(&mut shell.store, &run.replay, false);
    shell.toasts.tell(format!("{why}. It is kept as a replay."));
}

/// Adds a game that is over, or given up, to the library.
fn archive(cabinet: &dyn AnyCabinet, replay: &Replay, shell: &mut Shell) -> Option<Entry> {
    online::game_ended(replay, shell);
    let (setup, summary) = (&replay.header.setup, &replay.summary);
    let is_trifle = summary.ending.is_none()
        && summary.ticks < SHORTEST_KEPT
        && summary.scores.iter().all(|&score| score == 0);
    let ranked = cabinet.is_standard(setup) && cabinet.info().mode(&setup.mode).is_ok_and(|mode| mode.scored);
    (!is_trifle).then(|| shell.library.add(&mut shell.store, replay, ranked))
}

impl Screen for Play {
    fn route(&self) -> String {
        format!("{}/play", self.plan.setup.game)
    }

    fn logic(&mut self, ctx: &Context, shell: &mut Shell) {
        if ctx.input(|input| input.viewport().visible() == Some(false)) {
            self.pause(shell);
        }
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(watch) = &mut self.level_watch {
            ctx.request_repaint_after(LevelWatch::INTERVAL);
            if let Some(file) = watch.poll(self.plan.cabinet)
                && let Err(error) = file.and_then(|file| self.restart_on(file, shell))
            {
                shell.toasts.problem(error);
            }
        }
    }

    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let ctx = &ui.ctx().clone();
        let mut surface = Surface::window(ctx);
        let mut is_still = true;
        shell.refresh(self.session.viewer());
        match &mut self.phase {
            Phase::Introducing => self.introduction(ctx, shell),
            Phase::Paused => ui::dialog(ctx, "Paused", |ui| self.pause_menu(ui, shell)),
            Phase::Playing => {
                is_still = false;
                self.play_frame(ui, shell, surface.area);
            }
            Phase::Ending { seconds_left, .. } if *seconds_left > 0.0 => {
                is_still = false;
                *seconds_left -= shell.elapsed;
                ctx.request_repaint();
            }
            Phase::Ending { results, .. } => match results.show(ctx, shell, &mut *self.session) {
                Some(Wish::PlayAgain) => self.restart(false, shell),
                Some(Wish::Watch(replay)) => ReplayViewer::open(*replay, shell),
                Some(Wish::Leave) => shell.go_back(),
                None => {}
            },
        }
        if shell.controls.pressed(&Action::RESTART) && !matches!(self.phase, Phase::Introducing) {
            self.restart(false, shell);
        }
        if let Phase::Ending { results, .. } = &self.phase {
            surface.area = results.game_area(ctx, surface.area, shell.preferences.reduced_motion);
        }
        self.session.paint(&surface, if is_still { 0.0 } else { shell.elapsed });
        if is_still == matches!(self.phase, Phase::Playing) {
            ctx.request_repaint();
        }
    }

    fn music(&self) -> Option<&Song<'_>> {
        self.session.music().filter(|_| matches!(self.phase, Phase::Introducing | Phase::Playing))
    }

    fn status(&self) -> serde_json::Value {
        let phase = match self.phase {
            Phase::Introducing => "introducing",
            Phase::Playing => "playing",
            Phase::Paused => "paused",
            Phase::Ending { .. } => "over",
        };
        let session = &self.session;
        serde_json::json!({ "phase": phase, "ticks": session.ticks(), "scores": session.scores(), "view": session.view() })
    }

    fn closing(&mut self, shell: &mut Shell) {
        self.save(shell);
    }

    fn take_files(&mut self, files: Vec<OpenedFile>, shell: &mut Shell) -> Option<Vec<OpenedFile>> {
        self.pause(shell);
        if self.plan.cabinet.info().level_format.is_none() || is_named_as_replay(&files[0]) {
            return Some(files);
        }
        if let Err(error) = LevelFile::open(self.plan.cabinet, &files, |file| self.restart_on(file, shell)) {
            shell.toasts.problem(error);
        }
        None
    }
}
