use std::collections::HashMap;
use std::sync::Arc;

use egui::mutex::Mutex;
use egui::{ColorImage, Context, Id, TextureHandle, TextureId, TextureOptions, Vec2};
use resvg::{tiny_skia, usvg};

/// Sizes are rounded up to one of this many an octave, so that resizing a window does not draw
/// every picture again on every frame.
const SIZES_PER_OCTAVE: f32 = 6.0;
const MAX_SIDE: usize = 4096;
const FRAMES_KEPT_UNUSED: u64 = 600;

/// An SVG picture, drawn at the size in device pixels that it is shown at. It is stretched to
/// that size, and may hold no text.
#[derive(Clone, Copy)]
pub(crate) struct Art(pub &'static str);

/// The [`Art`] in a file, named relative to the source file.
macro_rules! art {
    ($path:expr) => {
        $crate::draw::Art(include_str!($path))
    };
}
pub(crate) use art;

/// Textures live in the context and not in painters, since a lost GL context is replaced by
/// a new one.
#[derive(Default)]
struct Cache(HashMap<Id, Cached>);

struct Cached {
    texture: TextureHandle,
    last_used: u64,
}

fn cache(ctx: &Context) -> Arc<Mutex<Cache>> {
    ctx.data_mut(|data| data.get_temp_mut_or_default::<Arc<Mutex<Cache>>>(Id::NULL).clone())
}

/// The texture called `key`, made if it has not been used lately.
pub(crate) fn cached_texture(
    ctx: &Context,
    key: Id,
    options: TextureOptions,
    make: impl FnOnce() -> ColorImage,
) -> TextureId {
    let cache = cache(ctx);
    let mut cache = cache.lock();
    let cached = cache
        .0
        .entry(key)
        .or_insert_with(|| Cached { texture: ctx.load_texture("art", make(), options), last_used: 0 });
    cached.last_used = ctx.cumulative_frame_nr();
    cached.texture.id()
}

impl Art {
    /// A texture that is sharp at `size` in points.
    pub(crate) fn texture(self, ctx: &Context, size: Vec2) -> TextureId {
        let pixels = size.abs() * ctx.pixels_per_point();
        let max_side = ctx.input(|input| input.max_texture_side).min(MAX_SIDE);
        let rounded_up = |side: f32| {
            let step = (side.max(2.0).log2() * SIZES_PER_OCTAVE).ceil();
            ((step / SIZES_PER_OCTAVE).exp2().ceil() as usize).min(max_side)
        };
        let size = [rounded_up(pixels.x), rounded_up(pixels.y)];
        cached_texture(ctx, Id::unique((self.0.as_ptr().addr(), size)), TextureOptions::LINEAR, || {
            self.image(size)
        })
    }

    /// # Panics
    /// If the file is not valid SVG, or a side is zero.
    pub(crate) fn image(self, [width, height]: [usize; 2]) -> ColorImage {
        let tree = usvg::Tree::from_str(self.0, &usvg::Options::default(), &usvg::Resolvers::default())
            .expect("our art is valid SVG");
        let mut pixmap = tiny_skia::Pixmap::new(width as u32, height as u32).expect("art has a size");
        let stretch = (width as f32 / tree.size().width(), height as f32 / tree.size().height());
        resvg::render(&tree, tiny_skia::Transform::from_scale(stretch.0, stretch.1), &mut pixmap.as_mut());
        ColorImage::from_rgba_premultiplied([width, height], pixmap.data())
    }
}

pub(crate) fn forget_unused_art(ctx: &Context) {
    let now = ctx.cumulative_frame_nr();
    cache(ctx).lock().0.retain(|_, cached| now - cached.last_used < FRAMES_KEPT_UNUSED);
}
