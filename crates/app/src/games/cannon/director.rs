//! Where the whole field is too small to enjoy, the camera moves in on the action.

use carom_core::Tick;
use carom_games::cannon::view::{Phase, Stage, View};
use egui::lerp;

use super::layout::Layout;
use crate::draw::{Camera, ease_share};

/// A scene opens on its balloon for this long, and then draws back to be aimed at.
const OPENING_TICKS: Tick = 45;
/// The shares of the way that the camera covers, a second.
const ZOOM_RATE: f32 = 4.0;
const PAN_RATE: f32 = 7.0;
/// How far it looks from the shell towards its goal, as a share of the way.
const LEAD: f32 = 0.3;
/// The far landscape moves by this share of what the field does.
const PARALLAX: f32 = 0.25;

#[derive(Default)]
pub(super) struct Director {
    /// From 0 for the whole field to 1 for a close-up. `None` until the first picture of a scene.
    closeness: Option<f32>,
    /// The x that a close-up is of.
    focus: f32,
}

/// The x of what is worth a close look, if anything is.
fn subject(stage: &Stage, view: &View, shell_x: Option<f32>, last: f32) -> Option<f32> {
    let goal = stage.scene.goal(view.turn, view.clock).x;
    let is_opening = stage.scene.target.is_some() && view.scene_shots == 0 && view.clock < OPENING_TICKS;
    match view.phase {
        Phase::Flying => Some(shell_x.map_or(last, |x| lerp(x..=goal, LEAD))),
        Phase::Aftermath { outcome, .. } if outcome.is_hit() => Some(goal),
        Phase::Aiming { .. } if is_opening => Some(goal),
        _ => None,
    }
}

impl Director {
    /// Lets `seconds` pass. With `is_still`, it shows the whole field whatever happens.
    pub(super) fn follow(
        &mut self,
        stage: &Stage,
        view: &View,
        shell_x: Option<f32>,
        is_still: bool,
        seconds: f32,
    ) {
        let subject = subject(stage, view, shell_x, self.focus).filter(|_| !is_still);
        let (wanted, focus) = (f32::from(subject.is_some()), subject.unwrap_or(self.focus));
        let closeness = self.closeness.unwrap_or(wanted);
        let is_cut = self.closeness.is_none_or(|closeness| closeness == 0.0);
        self.focus = if is_cut { focus } else { lerp(self.focus..=focus, ease_share(PAN_RATE, seconds)) };
        // It comes to a full stop, so that what is aimed at stands exactly where the controls think.
        let step = (wanted - closeness).abs() * ease_share(ZOOM_RATE, seconds) + 0.15 * seconds;
        self.closeness = Some(closeness + (wanted - closeness).clamp(-step, step));
    }

    /// The cameras of the field and of the far landscape. The ground's line stays where it is.
    pub(super) fn cameras(&self, layout: &Layout) -> (Camera, Camera) {
        let (whole, close) = (layout.camera, layout.close_up(self.focus));
        let closeness = self.closeness.unwrap_or(0.0);
        let field = Camera {
            scale: lerp(whole.scale..=close.scale, closeness),
            origin: whole.origin.lerp(close.origin, closeness),
        };
        let pan = (whole.to_world(layout.board.center()) - field.to_world(layout.board.center())).x;
        (field, whole.shifted(egui::vec2(PARALLAX * pan, 0.0)))
    }
}
