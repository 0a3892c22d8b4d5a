//! Draws a [`Space`] with OpenGL. One shader serves OpenGL 3.1 and WebGL 2.

#![expect(unsafe_code, reason = "OpenGL is a C interface")]

use std::mem::offset_of;
use std::sync::{Arc, OnceLock};

use eframe::egui_glow::{self, CallbackFn, ShaderVersion};
use eframe::glow::{self, HasContext};
use egui::{Id, PaintCallback, Painter, Rect};

use super::{RELIEF_GAIN, Space, Vertex};
use crate::draw::{Canvas, Text};

const VERTEX_SHADER: &str = "
    uniform mat4 projection;
    in vec3 position; in vec2 uv; in vec4 tint; in vec3 glow; in vec2 relief;
    out vec2 v_uv; out vec4 v_tint; out vec3 v_glow; out vec2 v_relief;
    void main() {
        gl_Position = projection * vec4(position, 1.0);
        v_uv = uv; v_tint = tint; v_glow = glow; v_relief = relief;
    }";

const FRAGMENT_SHADER: &str = "
    uniform sampler2D image;
    uniform bool is_solid;
    in vec2 v_uv; in vec4 v_tint; in vec3 v_glow; in vec2 v_relief;
    out vec4 colour;
    void main() {
        vec4 texel = texture(image, v_uv);
        float bump = 1.0 + RELIEF_GAIN * (texel.a - texture(image, v_uv + v_relief).a);
        float alpha = is_solid ? 1.0 : texel.a * v_tint.a;
        colour = vec4(texel.rgb * v_tint.rgb * bump + v_glow * alpha, alpha);
    }";

/// The name, number of floats and offset of each field of a vertex.
const ATTRIBUTES: [(&str, i32, usize); 5] = [
    ("position", 3, offset_of!(Vertex, position)),
    ("uv", 2, offset_of!(Vertex, uv)),
    ("tint", 4, offset_of!(Vertex, tint)),
    ("glow", 3, offset_of!(Vertex, glow)),
    ("relief", 2, offset_of!(Vertex, relief)),
];
const _: () = assert!(size_of::<Vertex>() == 14 * size_of::<f32>(), "a vertex has no padding");

/// Keeps floors sharp at a grazing angle.
const ANISOTROPY: f32 = 8.0;

/// Made at the first draw, and kept in the egui context, which lasts as long as the GL context.
type Shared = Arc<OnceLock<Result<Renderer, String>>>;

pub(super) fn paint(space: Space, painter: &Painter, rect: Rect) {
    let shared = painter.ctx().data_mut(|data| data.get_temp_mut_or_default::<Shared>(Id::NULL).clone());
    if let Some(Err(cause)) = shared.get() {
        let text = Text::new(format!("3D needs OpenGL 3.1 or WebGL 2: {cause}"), 16.0);
        Canvas::new(painter.clone()).text(rect.center(), text.max_width(rect.width()));
        return;
    }
    let draw = CallbackFn::new(move |_info, egui| {
        let Ok(renderer) = shared.get_or_init(|| Renderer::new(egui.gl())) else { return };
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(smoother) = &renderer.smoother {
            let size = _info.screen_size_px.map(|side| side as i32);
            return smoother.lock().around(egui.gl(), size, || renderer.draw(&space, egui));
        }
        renderer.draw(&space, egui);
    });
    painter.add(PaintCallback { rect, callback: Arc::new(draw) });
}

struct Renderer {
    program: glow::Program,
    layout: glow::VertexArray,
    vertices: glow::Buffer,
    has_anisotropy: bool,
    /// A browser's canvas smooths its own edges.
    #[cfg(not(target_arch = "wasm32"))]
    smoother: Option<egui::mutex::Mutex<super::smooth::Smoother>>,
}

impl Renderer {
    fn new(gl: &glow::Context) -> Result<Self, String> {
        let program = link(gl)?;
        let has_anisotropy =
            gl.supported_extensions().iter().any(|name| name.ends_with("texture_filter_anisotropic"));
        // SAFETY: egui's context is current in a callback, and the attributes lie within a vertex.
        unsafe {
            let (layout, vertices) = (gl.create_vertex_array()?, gl.create_buffer()?);
            gl.bind_vertex_array(Some(layout));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(vertices));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(gl.create_buffer()?));
            for (index, (_, floats, offset)) in (0..).zip(ATTRIBUTES) {
                let stride = size_of::<Vertex>() as i32;
                gl.vertex_attrib_pointer_f32(index, floats, glow::FLOAT, false, stride, offset as i32);
                gl.enable_vertex_attrib_array(index);
            }
            Ok(Self {
                program,
                layout,
                vertices,
                has_anisotropy,
                #[cfg(not(target_arch = "wasm32"))]
                smoother: super::smooth::Smoother::new(gl).map(egui::mutex::Mutex::new),
            })
        }
    }

    /// egui has set the viewport, the scissor and premultiplied blending, and sets its own state
    /// again afterwards.
    fn draw(&self, space: &Space, egui: &egui_glow::Painter) {
        let gl = egui.gl();
        let indices = space.batches.iter().map(|batch| &batch.indices[..]).collect::<Vec<_>>().concat();
        assert!(indices.iter().max().is_none_or(|&last| (last as usize) < space.vertices.len()));
        // SAFETY: the context is current, every index is of a vertex, and neither has padding.
        unsafe {
            gl.clear_color(space.backdrop.x, space.backdrop.y, space.backdrop.z, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            gl.enable(glow::DEPTH_TEST);
            gl.use_program(Some(self.program));
            let [projection, is_solid] =
                ["projection", "is_solid"].map(|name| gl.get_uniform_location(self.program, name));
            gl.uniform_matrix_4_f32_slice(projection.as_ref(), false, &space.projection.to_cols_array());
            gl.bind_vertex_array(Some(self.layout));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.vertices));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, space.vertices.align_to().1, glow::STREAM_DRAW);
            gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, indices.align_to().1, glow::STREAM_DRAW);
            let mut offset = 0;
            for batch in &space.batches {
                gl.bind_texture(glow::TEXTURE_2D, egui.texture(batch.texture));
                if self.has_anisotropy && batch.is_solid {
                    gl.tex_parameter_f32(glow::TEXTURE_2D, glow::TEXTURE_MAX_ANISOTROPY, ANISOTROPY);
                }
                gl.depth_mask(batch.is_solid);
                gl.uniform_1_i32(is_solid.as_ref(), batch.is_solid.into());
                gl.draw_elements(glow::TRIANGLES, batch.indices.len() as i32, glow::UNSIGNED_INT, offset);
                offset += size_of_val(&batch.indices[..]) as i32;
            }
            gl.depth_mask(true);
        }
    }
}

fn link(gl: &glow::Context) -> Result<glow::Program, String> {
    let version = ShaderVersion::get(gl).version_declaration();
    let preamble = format!("{version}precision highp float;\nconst float RELIEF_GAIN = {RELIEF_GAIN:?};");
    // SAFETY: the context is current, and each object is used only once it has been made.
    unsafe {
        let program = gl.create_program()?;
        for (kind, source) in [(glow::VERTEX_SHADER, VERTEX_SHADER), (glow::FRAGMENT_SHADER, FRAGMENT_SHADER)]
        {
            let shader = gl.create_shader(kind)?;
            gl.shader_source(shader, &format!("{preamble}{source}"));
            gl.compile_shader(shader);
            gl.attach_shader(program, shader);
            gl.delete_shader(shader);
        }
        (0..).zip(ATTRIBUTES).for_each(|(index, (name, ..))| gl.bind_attrib_location(program, index, name));
        gl.link_program(program);
        if gl.get_program_link_status(program) { Ok(program) } else { Err(gl.get_program_info_log(program)) }
    }
}
