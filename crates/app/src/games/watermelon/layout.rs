use carom_games::watermelon::{HEIGHT, WIDTH};
use egui::{Pos2, Rect, pos2};

use crate::draw::Camera;

/// Where things go, in the jar's own pixels.
pub(super) struct Layout {
    pub(super) camera: Camera,
    pub(super) is_upright: bool,
    pub(super) score: Pos2,
    pub(super) next: Pos2,
    pub(super) clock: Pos2,
    /// The middle of the chain of fruits: a ring beside the jar, or a row under it.
    pub(super) chain: Pos2,
    /// Only a wide screen has room for the best scores.
    pub(super) records: Option<Pos2>,
}

const THUMBNAIL: Rect = Rect::from_min_max(pos2(-34.0, -176.0), pos2(WIDTH + 34.0, HEIGHT + 44.0));
const WIDE: Rect = Rect::from_min_max(pos2(-350.0, -180.0), pos2(WIDTH + 350.0, HEIGHT + 64.0));
const UPRIGHT: Rect = Rect::from_min_max(pos2(-32.0, -334.0), pos2(WIDTH + 32.0, HEIGHT + 140.0));

impl Layout {
    pub(super) fn new(area: Rect, is_thumbnail: bool) -> Self {
        let (wide, upright) = (Camera::fit(WIDE, area), Camera::fit(UPRIGHT, area));
        if upright.scale > wide.scale && !is_thumbnail {
            // The bubbles rise into what room there is, and keep clear of the pause button.
            let room = upright.rect_to_world(area);
            let top = (room.top() + 78.0).max(-290.0);
            let next_x = (room.right() - 68.0 / upright.scale - 66.0).min(WIDTH - 70.0);
            return Self {
                camera: upright,
                is_upright: true,
                score: pos2(92.0, top),
                next: pos2(next_x, top),
                clock: pos2((next_x + 137.0) / 2.0, top),
                chain: pos2(WIDTH / 2.0, HEIGHT + 88.0),
                records: None,
            };
        }
        Self {
            camera: if is_thumbnail { Camera::fit(THUMBNAIL, area) } else { wide },
            is_upright: false,
            score: pos2(-185.0, 70.0),
            next: pos2(WIDTH + 185.0, 70.0),
            clock: pos2(-185.0, 246.0),
            chain: pos2(WIDTH + 185.0, 420.0),
            records: Some(pos2(-185.0, 430.0)),
        }
    }
}
