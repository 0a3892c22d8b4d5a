use std::sync::Arc;

use carom_core::{Frame, Watchable};
use egui::{Context, LayerId, Rect};

use crate::audio::{Song, Speaker};
use crate::draw::Canvas;
use crate::games::{Painter, Shot, Viewer};

/// Where a scene is painted.
pub struct Surface {
    pub canvas: Canvas,
    /// As [`Shot::area`].
    pub area: Rect,
}

impl Surface {
    /// The whole window, under every widget.
    pub fn window(ctx: &Context) -> Self {
        let painter = egui::Painter::new(ctx.clone(), LayerId::background(), ctx.viewport_rect());
        Self { canvas: Canvas::new(painter), area: ctx.content_rect() }
    }

    pub fn within(painter: &egui::Painter, area: Rect) -> Self {
        Self { canvas: Canvas::new(painter.with_clip_rect(area)), area }
    }
}

/// A painter and the two latest frames.
pub struct Scene<P: Painter> {
    pub painter: P,
    pub frame: Frame<P::Shown>,
    before: <P::Shown as Watchable>::View,
    time: f32,
}

impl<P: Painter> Scene<P> {
    pub fn new(frame: Frame<P::Shown>) -> Self {
        Self { painter: P::default(), before: frame.view.clone(), frame, time: 0.0 }
    }

    pub fn push(&mut self, frame: Frame<P::Shown>, viewer: &Viewer, speaker: &mut Speaker) {
        let earlier = std::mem::replace(&mut self.frame, frame);
        // A view means nothing on another stage, so there is then nothing to blend from.
        let same_stage = Arc::ptr_eq(&earlier.stage, &self.frame.stage);
        self.before = if same_stage { earlier.view } else { self.frame.view.clone() };
        self.painter.react(&self.frame, viewer, speaker);
    }

    pub fn paint(&mut self, surface: &Surface, viewer: &Viewer, blend: f32, elapsed: f32) {
        self.time += elapsed;
        let shot = Shot {
            stage: &*self.frame.stage,
            before: &self.before,
            view: &self.frame.view,
            blend,
            area: surface.area,
            time: self.time,
            elapsed,
            viewer,
        };
        self.painter.paint(&surface.canvas, &shot);
    }

    pub fn music(&self) -> Option<&'static Song<'static>> {
        P::music(&self.frame)
    }
}
