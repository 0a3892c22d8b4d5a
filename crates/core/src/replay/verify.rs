use std::sync::Arc;

use super::file::index_at;
use super::flat::Flat;
use super::recorder::events_json;
use super::track::Cursor;
use super::{Recorder, Replay, ReplayError, Summary, TICKS_PER_FRAME};
use crate::{Game, SetupError, Tick};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum VerifyError {
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error("its setup is not valid: {0}")]
    Setup(#[from] SetupError),
    #[error("a cart's replay can be watched, but not verified")]
    NoRules,
    #[error(
        "played under rules {recorded}, and this Carom has rules {current}: it can be watched, but not verified"
    )]
    OtherRules { recorded: u32, current: u32 },
    #[error("at tick {0} its inputs do not give what it shows")]
    Diverged(Tick),
    #[error("its inputs give scores {:?} and a state other than the one it claims, with scores {:?}", .played.scores, .claimed.scores)]
    WrongResult { claimed: Box<Summary>, played: Box<Summary> },
}

/// Plays a replay's inputs again, and checks that they give its every frame and its result.
/// `on_tick` is told of each tick played.
///
/// # Errors
/// If they do not, or the replay is from other rules.
pub fn verify<G: Game>(replay: &Replay, mut on_tick: impl FnMut(Tick)) -> Result<(), VerifyError> {
    let mut game = start::<G>(replay)?;
    let mut checker = Checker::<G> {
        cursor: Cursor::new(replay.clone())?,
        events: game.events().to_vec(),
        stage: None,
        scratch: Flat::default(),
    };
    checker.compare(&game)?;
    replay.inputs()?.play(replay.header.setup.seats, |tick, inputs| {
        game.tick(inputs);
        checker.events.extend_from_slice(game.events());
        on_tick(tick);
        if checker.cursor.next_tick() == Some(tick) {
            checker.cursor.advance()?;
            checker.compare(&game)
        } else if tick - checker.cursor.decoder.tick >= TICKS_PER_FRAME {
            Err(VerifyError::Diverged(tick))
        } else {
            Ok(())
        }
    })?;
    if checker.cursor.next_tick().is_some() {
        return Err(VerifyError::Diverged(replay.summary.ticks));
    }
    check_result(replay, &game)
}

/// Plays an unfinished replay's inputs again, to carry on playing and recording from its end.
///
/// # Errors
/// If they do not give its result, or the replay is from other rules.
pub fn resume<G: Game>(replay: &Replay) -> Result<(G, Recorder<G>), VerifyError> {
    let mut game = start::<G>(replay)?;
    let header = &replay.header;
    let mut recorder = Recorder::new(&header.setup, header.players.clone(), &game);
    replay.inputs()?.play(header.setup.seats, |_, inputs| {
        game.tick(inputs);
        recorder.record(inputs, &game);
        Ok::<_, ReplayError>(())
    })?;
    check_result(replay, &game)?;
    Ok((game, recorder))
}

fn start<G: Game>(replay: &Replay) -> Result<G, VerifyError> {
    let (recorded, current) = (replay.header.rules.ok_or(VerifyError::NoRules)?, G::INFO.rules);
    if recorded != current {
        return Err(VerifyError::OtherRules { recorded, current });
    }
    if replay.header.steps_per_unit != G::STEPS_PER_UNIT {
        return Err(VerifyError::Diverged(0));
    }
    Ok(replay.header.setup.start()?)
}

fn check_result<G: Game>(replay: &Replay, game: &G) -> Result<(), VerifyError> {
    let played = Summary::of(game, replay.summary.ticks);
    if played != replay.summary {
        return Err(VerifyError::WrongResult {
            claimed: replay.summary.clone().into(),
            played: played.into(),
        });
    }
    Ok(())
}

/// Compares a game with the frame under the cursor.
struct Checker<G: Game> {
    cursor: Cursor,
    /// Those since the last frame.
    events: Vec<G::Event>,
    /// The last pair of a stored stage and a played one that were found equal.
    stage: Option<(usize, Arc<G::Stage>)>,
    scratch: Flat,
}

impl<G: Game> Checker<G> {
    fn compare(&mut self, game: &G) -> Result<(), VerifyError> {
        let same_stage = self.has_stage(game.stage())?;
        let frame = &self.cursor.decoder;
        let same_events = events_json::<G>(&self.events, &mut self.scratch).as_deref() == frame.events();
        self.events.clear();
        self.scratch.fill(&game.view(), G::STEPS_PER_UNIT);
        if same_stage && same_events && self.scratch == frame.view {
            Ok(())
        } else {
            Err(VerifyError::Diverged(frame.tick))
        }
    }

    fn has_stage(&mut self, played: Arc<G::Stage>) -> Result<bool, ReplayError> {
        let index = index_at(&self.cursor.replay.stages, self.cursor.decoder.tick);
        if self.stage.as_ref().is_some_and(|(known, stage)| *known == index && Arc::ptr_eq(stage, &played)) {
            return Ok(true);
        }
        let stored: G::Stage = self.cursor.replay.stage(index)?;
        let same = serde_json::to_vec(&stored).ok() == serde_json::to_vec(&played).ok();
        self.stage = Some((index, played));
        Ok(same)
    }
}
