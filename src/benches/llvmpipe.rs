//! Mesa's software OpenGL, with no window, as the baseline for the rasterizer.
//!
//! It is given every advantage: its triangles are culled, sorted and uploaded before the clock
//! starts, and each frame is one draw call from one texture array.

use glow::HasContext;
use khronos_egl as egl;
use mechanik::{
    Route, View,
    bench::{self, Triangles, Vertex},
};

const SURFACELESS_MESA: egl::Enum = 0x31DD;
/// That of the largest bitmap.
const SIDE: i32 = 256;

/// Upside down, so that rows are read back from the top with no copy.
const VERTEX_SHADER: &str = "#version 300 es
    layout(location = 0) in vec3 seen;
    layout(location = 1) in vec4 texel;
    uniform vec4 lens;
    out vec2 place;
    flat out vec2 layer;
    void main() {
        gl_Position = vec4(seen.xy * lens.xy, seen.z * lens.z + lens.w, seen.z);
        place = texel.xy / 256.0;
        layer = texel.zw;
    }";
const FRAGMENT_SHADER: &str = "#version 300 es
    precision highp float;
    uniform highp sampler2DArray bitmaps;
    in vec2 place;
    flat in vec2 layer;
    out vec4 colour;
    void main() {
        vec4 texel = texture(bitmaps, vec3(place, layer.x));
        if (texel.a + layer.y < 0.5) discard;
        colour = vec4(texel.rgb, 1.0);
    }";

pub struct Llvmpipe {
    gl: glow::Context,
    program: glow::Program,
    /// Keeps the library loaded.
    _egl: egl::DynamicInstance<egl::EGL1_5>,
}

// SAFETY, for every block here: the context is current on this one thread for as long as `self`
// lives, and each slice that is passed has the size that the call's arguments describe.
impl Llvmpipe {
    pub fn start() -> Self {
        let egl = unsafe { egl::DynamicInstance::<egl::EGL1_5>::load_required() }
            .expect("install libegl1, libegl-mesa0 and libgl1-mesa-dri");
        let none = [egl::ATTRIB_NONE];
        let display =
            unsafe { egl.get_platform_display(SURFACELESS_MESA, egl::DEFAULT_DISPLAY, &none) }
                .unwrap();
        egl.initialize(display).unwrap();
        let config =
            egl.choose_first_config(display, &[egl::SURFACE_TYPE, 0, egl::NONE]).unwrap().unwrap();
        let version = [egl::CONTEXT_MAJOR_VERSION, 3, egl::NONE];
        let context = egl.create_context(display, config, None, &version).unwrap();
        egl.make_current(display, None, None, Some(context)).unwrap();
        unsafe {
            let gl = glow::Context::from_loader_function(|name| {
                egl.get_proc_address(name).map_or(std::ptr::null(), |function| function as _)
            });
            let program = gl.create_program().unwrap();
            for (kind, source) in
                [(glow::VERTEX_SHADER, VERTEX_SHADER), (glow::FRAGMENT_SHADER, FRAGMENT_SHADER)]
            {
                let shader = gl.create_shader(kind).unwrap();
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
            assert!(gl.get_program_link_status(program), "{}", gl.get_program_info_log(program));
            gl.use_program(Some(program));
            gl.enable(glow::DEPTH_TEST);
            let [r, g, b, a] = bench::BARE_GROUND.map(|channel| f32::from(channel) / 255.0);
            gl.clear_color(r, g, b, a);
            Self { gl, program, _egl: egl }
        }
    }

    pub fn name(&self) -> String {
        let [name, version] = [glow::RENDERER, glow::VERSION]
            .map(|what| unsafe { self.gl.get_parameter_string(what) });
        assert!(name.contains("llvmpipe"), "this is {name}; set LIBGL_ALWAYS_SOFTWARE=1");
        format!("{name}, {version}")
    }

    /// Gives a function that draws one of the views, by its number, into RGBA.
    pub fn load(
        &self,
        route: &Route,
        views: &[Triangles],
        view: &View,
        (width, height): (u32, u32),
    ) -> impl Fn(usize, &mut [u8]) {
        let gl = &self.gl;
        let (width, height) = (width as i32, height as i32);
        self.make_target(width, height);
        self.upload_bitmaps(&bench::texture_array(route, SIDE as u32));
        let vertices: Vec<Vertex> = views.iter().flat_map(|view| view.vertices.clone()).collect();
        let across = (1.0 / (view.fov_deg.to_radians() / 2.0).tan()) as f32;
        let (near, far) = (0.5, view.distance_m as f32);
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, gl.create_buffer().ok());
            let bytes = bytemuck::cast_slice(&vertices);
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::STATIC_DRAW);
            for (location, count, offset) in [(0, 3, 0), (1, 4, 12)] {
                let stride = size_of::<Vertex>() as i32;
                gl.vertex_attrib_pointer_f32(location, count, glow::FLOAT, false, stride, offset);
                gl.enable_vertex_attrib_array(location);
            }
            gl.uniform_4_f32(
                gl.get_uniform_location(self.program, "lens").as_ref(),
                across,
                -across * width as f32 / height as f32,
                (far + near) / (far - near),
                -2.0 * far * near / (far - near),
            );
        }
        move |index, rgba| unsafe {
            assert_eq!(rgba.len(), (width * height * 4) as usize);
            let first: usize = views[..index].iter().map(|view| view.vertices.len()).sum();
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            gl.draw_arrays(glow::TRIANGLES, first as i32, views[index].vertices.len() as i32);
            let rgba = glow::PixelPackData::Slice(Some(rgba));
            gl.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, rgba);
        }
    }

    fn make_target(&self, width: i32, height: i32) {
        let gl = &self.gl;
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, gl.create_framebuffer().ok());
            for (format, role) in [
                (glow::RGBA8, glow::COLOR_ATTACHMENT0),
                (glow::DEPTH_COMPONENT32F, glow::DEPTH_ATTACHMENT),
            ] {
                let buffer = gl.create_renderbuffer().ok();
                gl.bind_renderbuffer(glow::RENDERBUFFER, buffer);
                gl.renderbuffer_storage(glow::RENDERBUFFER, format, width, height);
                gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, role, glow::RENDERBUFFER, buffer);
            }
            gl.viewport(0, 0, width, height);
        }
    }

    fn upload_bitmaps(&self, rgba: &[u8]) {
        let (gl, array) = (&self.gl, glow::TEXTURE_2D_ARRAY);
        let layers = rgba.len() as i32 / (SIDE * SIDE * 4);
        let (format, kind) = (glow::RGBA, glow::UNSIGNED_BYTE);
        let rgba = glow::PixelUnpackData::Slice(Some(rgba));
        unsafe {
            gl.bind_texture(array, gl.create_texture().ok());
            gl.tex_image_3d(
                array,
                0,
                glow::RGBA8 as i32,
                SIDE,
                SIDE,
                layers,
                0,
                format,
                kind,
                rgba,
            );
            for filter in [glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER] {
                gl.tex_parameter_i32(array, filter, glow::NEAREST as i32);
            }
        }
    }
}
