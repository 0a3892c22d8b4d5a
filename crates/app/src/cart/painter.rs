use std::sync::Arc;

use carom_core::Frame;
use carom_core::cart::{Cart, Event, MAX_EVENTS, PALETTE, SIDE, Screen, Stage, View};
use egui::emath::GuiRounding;
use egui::{Color32, Mesh, Rect, Vec2, vec2};

use super::sound;
use crate::audio::{Song, Speaker, Tune};
use crate::draw::{Canvas, rgb};
use crate::games::{Painter, Shot, Viewer};
use crate::session::Scene;
use crate::ui::theme::{DUSK, NIGHT};

/// Below this many device pixels to one of the cart's, filling the space matters more than evenness.
const LEAST_WHOLE_SCALE: f32 = 5.0;
const BEZEL: f32 = 8.0;

#[derive(Default)]
pub struct CartPainter {
    /// What is looping: which sound of which stage.
    music: Option<(Arc<Stage>, u8, Arc<Tune>)>,
}

impl Painter for CartPainter {
    type Shown = Cart;

    fn react(&mut self, frame: &Frame<Cart>, _: &Viewer, speaker: &mut Speaker) {
        let sound = |index: u8| frame.stage.sounds.get(usize::from(index));
        let started = frame.events.iter().take(MAX_EVENTS).filter_map(|&Event::Sound(index)| sound(index));
        started.for_each(|sound| speaker.play(&sound::effect(sound)));

        self.music.take_if(|(stage, index, _)| {
            !Arc::ptr_eq(stage, &frame.stage) || frame.view.music != Some(*index)
        });
        if let (None, Some(index)) = (&self.music, frame.view.music) {
            self.music =
                sound(index).and_then(sound::tune).map(|tune| (frame.stage.clone(), index, Arc::new(tune)));
        }
    }

    fn paint(&mut self, canvas: &Canvas, shot: &Shot<Cart>) {
        canvas.gradient(canvas.visible(), &[DUSK.lerp_to_gamma(NIGHT, 0.5), NIGHT]);
        let screen = screen_in(shot.area, canvas.painter.pixels_per_point());
        canvas.rect(screen.expand(BEZEL), 1.5 * BEZEL, Color32::from_black_alpha(150));
        paint_pixels(canvas, &shot.view.pixels, screen);
    }

    fn music(_: &Frame<Cart>) -> Option<&'static Song<'static>> {
        None
    }

    fn tune(&self) -> Option<Arc<Tune>> {
        self.music.as_ref().map(|(_, _, tune)| tune.clone())
    }
}

/// A black screen, until the first frame comes.
pub(super) fn blank_scene() -> Scene<CartPainter> {
    Scene::new(Frame { tick: 0, stage: Arc::default(), view: View::default(), events: Vec::new() })
}

/// The largest square in `area` whose pixels are all the same size. The pointer uses it too.
pub(super) fn screen_in(area: Rect, pixels_per_point: f32) -> Rect {
    let scale = (area.size().min_elem().max(1.0) * pixels_per_point + 0.01) / SIDE as f32;
    let scale = if scale < LEAST_WHOLE_SCALE { scale } else { scale.floor() };
    let size = Vec2::splat(scale * SIDE as f32 / pixels_per_point);
    Rect::from_min_size((area.center() - size / 2.0).round_to_pixels(pixels_per_point), size)
}

/// A quad for each run of one colour, which needs no texture and is sharp at any size.
pub(super) fn paint_pixels(canvas: &Canvas, pixels: &Screen, place: Rect) {
    let corner = |x: usize, y: usize| place.min + place.size() * vec2(x as f32, y as f32) / SIDE as f32;
    let mut mesh = Mesh::default();
    for (y, row) in pixels.0.iter().enumerate() {
        let mut x = 0;
        for run in row.chunk_by(u8::eq) {
            let color = rgb(PALETTE[usize::from(run[0]) % PALETTE.len()]);
            mesh.add_colored_rect(Rect::from_min_max(corner(x, y), corner(x + run.len(), y + 1)), color);
            x += run.len();
        }
    }
    canvas.painter.add(mesh);
}
