//! Runs games with no window, the same way natively and in a browser, for hashes and timings.

use std::time::Duration;

use carom_core::settings::Values;
use carom_core::{Hash, Level, Skill, TICK_SECONDS, Tick};
use egui::{Context, Pos2, RawInput, Rect, Ui, Vec2};
use serde::Deserialize;
use web_time::Instant;

use crate::audio::Speaker;
use crate::draw::forget_unused_art;
use crate::games::find_cabinet;
use crate::session::{AnySession, Player, Surface};
pub use crate::ui::sounds::MENU_MUSIC;
use crate::ui::theme;

const WINDOW: Vec2 = Vec2::new(1280.0, 800.0);
/// The first frames also rasterise art and glyphs, which is start-up and not the frame's own cost.
const WARM_UP_FRAMES: usize = 60;

/// A game that bots play up to some tick, as `carom sim` would.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Scenario {
    pub game: String,
    pub mode: String,
    pub seed: u64,
    pub settings: Values,
    /// The text of a level file.
    pub level: Option<String>,
    pub bot: Skill,
    pub ticks: Tick,
}

impl Scenario {
    fn play(&self) -> Result<Box<dyn AnySession>, Box<dyn std::error::Error>> {
        let cabinet = find_cabinet(&self.game)?;
        let mode = cabinet.info().mode(&self.mode)?;
        let mut setup = cabinet.setup(mode, self.seed, &self.settings)?;
        setup.level = self.level.as_ref().map(|text| Level::new("level", text));
        let players = vec![Player::Bot(self.bot); setup.seats.into()];
        let mut session = cabinet.start(setup, &players, mode.recorded.then(Vec::new))?;
        session.skip_towards(self.ticks, Duration::MAX);
        Ok(session)
    }

    /// # Errors
    /// Here and below, if a name or a setting is not valid.
    pub fn hash(&self) -> Result<Hash, Box<dyn std::error::Error>> {
        Ok(self.play()?.hash())
    }

    /// Plays on for `frames`, and returns the 95th percentile of the time from the start of a
    /// frame's tick to its finished meshes. The bots' thinking and the recording are included.
    pub fn frame_time(&self, frames: usize) -> Result<Duration, Box<dyn std::error::Error>> {
        let mut session = self.play()?;
        let ctx = context();
        let mut time_frame = || {
            let started = Instant::now();
            draw(&ctx, |ui| {
                session.advance(TICK_SECONDS, &mut Speaker::default());
                session.paint(&Surface::window(ui.ctx()), TICK_SECONDS);
            });
            started.elapsed()
        };
        let mut times: Vec<_> = (0..WARM_UP_FRAMES + frames.max(1)).map(|_| time_frame()).collect();
        let times = &mut times[WARM_UP_FRAMES..];
        times.sort_unstable();
        Ok(times[times.len() * 95 / 100])
    }
}

/// A context with the arcade's font and style.
pub fn context() -> Context {
    let ctx = Context::default();
    theme::install(&ctx);
    ctx
}

/// One frame, as far as its finished meshes.
pub fn draw(ctx: &Context, content: impl FnMut(&mut Ui)) {
    let input =
        RawInput { screen_rect: Some(Rect::from_min_size(Pos2::ZERO, WINDOW)), ..RawInput::default() };
    let mut output = ctx.run_ui(input, content);
    forget_unused_art(ctx);
    output.textures_delta.clear();
    std::hint::black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
}
