//! Multisampling for a window that has none. It is not asked of the window itself, which would fail
//! to open where it is missing, and would make every flat game pay for it.

#![expect(unsafe_code, reason = "OpenGL is a C interface")]

use eframe::glow::{self, HasContext};

const SAMPLES: i32 = 4;
/// Beyond this many pixels, edges are too fine to be worth the memory.
const MOST_PIXELS: i32 = 4_200_000;
/// Renderers that have no time to spare.
const SOFTWARE: [&str; 3] = ["llvmpipe", "softpipe", "Software"];

pub(super) struct Smoother {
    /// Drawn into, and then averaged into. A copy to the window is always allowed from the second,
    /// and from the first only if the formats happen to match.
    targets: [glow::Framebuffer; 2],
    /// Colour and depth of the first, and colour of the second.
    buffers: [glow::Renderbuffer; 3],
    size: [i32; 2],
    is_complete: bool,
}

impl Smoother {
    pub(super) fn new(gl: &glow::Context) -> Option<Self> {
        // SAFETY: egui's context is current in a callback.
        unsafe {
            let renderer = gl.get_parameter_string(glow::RENDERER);
            if gl.get_parameter_i32(glow::SAMPLES) > 1
                || gl.get_parameter_i32(glow::MAX_SAMPLES) < SAMPLES
                || SOFTWARE.iter().any(|name| renderer.contains(name))
            {
                return None;
            }
            let buffer = || gl.create_renderbuffer().ok();
            Some(Self {
                targets: [gl.create_framebuffer().ok()?, gl.create_framebuffer().ok()?],
                buffers: [buffer()?, buffer()?, buffer()?],
                size: [0; 2],
                is_complete: false,
            })
        }
    }

    /// Runs `draw`, and puts what it drew within the scissor in the window, which is `size` pixels.
    pub(super) fn around(&mut self, gl: &glow::Context, size: [i32; 2], draw: impl FnOnce()) {
        let [width, height] = size;
        if width * height > MOST_PIXELS || !self.fit(gl, size) {
            return draw();
        }
        let [many, one] = self.targets.map(Some);
        // SAFETY: the context is current, and both targets are complete.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, many);
            draw();
            for (from, to) in [(many, one), (one, None)] {
                gl.bind_framebuffer(glow::READ_FRAMEBUFFER, from);
                gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, to);
                gl.blit_framebuffer(
                    0,
                    0,
                    width,
                    height,
                    0,
                    0,
                    width,
                    height,
                    glow::COLOR_BUFFER_BIT,
                    glow::NEAREST,
                );
            }
            gl.bind_framebuffer(glow::FRAMEBUFFER, None);
        }
    }

    /// Says whether the targets can be drawn into at this size.
    fn fit(&mut self, gl: &glow::Context, size: [i32; 2]) -> bool {
        if std::mem::replace(&mut self.size, size) == size {
            return self.is_complete;
        }
        let [many, one] = self.targets;
        let parts = [
            (many, glow::COLOR_ATTACHMENT0, glow::RGBA8, SAMPLES),
            (many, glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT24, SAMPLES),
            (one, glow::COLOR_ATTACHMENT0, glow::RGBA8, 0),
        ];
        // SAFETY: the context is current, and made these objects.
        unsafe {
            for ((target, attachment, format, samples), buffer) in parts.into_iter().zip(self.buffers) {
                gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
                gl.renderbuffer_storage_multisample(glow::RENDERBUFFER, samples, format, size[0], size[1]);
                gl.bind_framebuffer(glow::FRAMEBUFFER, Some(target));
                gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, attachment, glow::RENDERBUFFER, Some(buffer));
            }
            self.is_complete = self.targets.into_iter().all(|target| {
                gl.bind_framebuffer(glow::FRAMEBUFFER, Some(target));
                gl.check_framebuffer_status(glow::FRAMEBUFFER) == glow::FRAMEBUFFER_COMPLETE
            });
            gl.bind_framebuffer(glow::FRAMEBUFFER, None);
        }
        self.is_complete
    }
}
