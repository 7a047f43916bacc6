use std::sync::Arc;

use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;

use crate::picture::{self, Picture, Quad};

/// Macroquad drops what is past 65,536 vertices in one call.
pub(super) const QUADS_PER_CALL: usize = 16_000;

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
varying highp vec2 uv;
varying lowp vec4 tint;
uniform mat4 Model;
uniform mat4 Projection;
void main() {
    gl_Position = Projection * Model * vec4(position, 1);
    tint = color0 / 255.0;
    uv = texcoord;
}";

const FRAGMENT_SHADER: &str = "#version 100
varying highp vec2 uv;
varying lowp vec4 tint;
uniform sampler2D Texture;
void main() {
    gl_FragColor = tint * texture2D(Texture, uv);
}";

pub(super) struct Canvas {
    /// Blends premultiplied alpha, which keeps dark fringes off small sprites.
    material: Material,
    /// Textures for the atlas and ground, kept while pictures use them.
    cached: Vec<(Arc<picture::Image>, Texture2D)>,
    heat_map: Option<Texture2D>,
    mesh: Mesh,
    /// The last frame, redrawn while idle.
    still: Option<Texture2D>,
}

impl Canvas {
    pub fn new() -> Result<Self, macroquad::Error> {
        let blend =
            BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
        let pipeline_params = PipelineParams { color_blend: Some(blend), ..Default::default() };
        let shaders = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
        let material = load_material(shaders, MaterialParams { pipeline_params, ..Default::default() })?;
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
        Ok(Self { material, cached: Vec::new(), heat_map: None, mesh, still: None })
    }

    pub fn cache_frame(&mut self) {
        let mut image = screenshot();
        image.pixels.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
        self.still = Some(upload(&image));
    }

    pub fn draw_cached(&self) -> bool {
        let whole = DrawTextureParams { dest_size: Some(vec2(screen_width(), screen_height())), ..Default::default() };
        // Macroquad's own shader has `lowp` texture coordinates, which are too coarse for a whole window.
        gl_use_material(&self.material);
        self.still.iter().for_each(|still| draw_texture_ex(still, 0.0, 0.0, WHITE, whole.clone()));
        gl_use_default_material();
        self.still.is_some()
    }

    pub fn draw(&mut self, picture: &Picture) {
        self.still = None;
        let [red, green, blue, alpha] = picture::BACKDROP;
        clear_background(Color::from_rgba(red, green, blue, alpha));
        let Some(atlas) = &picture.atlas else { return };
        let shown = || picture.backgrounds.iter().map(|(image, _)| image).chain([atlas]);
        self.cached.retain(|(held, _)| shown().any(|image| Arc::ptr_eq(image, held)));
        gl_use_material(&self.material);
        for (image, quad) in &picture.backgrounds {
            let texture = self.cached_texture(image);
            self.draw_from(texture, &[*quad]);
        }
        let atlas = self.cached_texture(atlas);
        self.draw_from(atlas.clone(), &picture.ground);
        if let Some(heat_map) = &picture.heat_map {
            let texture = self.heat_map_texture(&heat_map.image);
            self.draw_from(texture, &[heat_map.quad]);
        }
        self.draw_from(atlas, &picture.above);
        gl_use_default_material();
    }

    fn cached_texture(&mut self, image: &Arc<picture::Image>) -> Texture2D {
        let at = self.cached.iter().position(|(held, _)| Arc::ptr_eq(image, held)).unwrap_or_else(|| {
            self.cached.push((Arc::clone(image), upload(image)));
            self.cached.len() - 1
        });
        self.cached[at].1.clone()
    }

    /// One texture serves for as long as the size stays the same.
    fn heat_map_texture(&mut self, image: &picture::Image) -> Texture2D {
        self.heat_map.take_if(|texture| texture.size() != vec2(image.width as f32, image.height as f32));
        if let Some(texture) = &self.heat_map {
            texture.update_from_bytes(image.width as u32, image.height as u32, image.pixels.as_flattened());
        }
        self.heat_map.get_or_insert_with(|| upload(image)).clone()
    }

    fn draw_from(&mut self, texture: Texture2D, quads: &[Quad]) {
        let size = texture.size();
        self.mesh.texture = Some(texture);
        let scale = screen_dpi_scale();
        for batch in quads.chunks(QUADS_PER_CALL - 1) {
            self.mesh.vertices.clear();
            self.mesh.vertices.extend(batch.iter().flat_map(|quad| corners(quad, size, scale)));
            self.mesh.indices.clear();
            self.mesh
                .indices
                .extend((0..batch.len() as u16).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| 4 * quad + corner)));
            draw_mesh(&self.mesh);
        }
    }
}

fn upload(image: &picture::Image) -> Texture2D {
    Texture2D::from_rgba8(image.width as u16, image.height as u16, image.pixels.as_flattened())
}

/// Macroquad counts in pixels divided by the display's `scale`.
fn corners(quad: &Quad, texture_size: Vec2, scale: f32) -> [Vertex; 4] {
    quad.corners().map(|(at, texel)| Vertex {
        position: vec3(at.x as f32 / scale, at.y as f32 / scale, 0.0),
        uv: vec2(texel.x as f32, texel.y as f32) / texture_size,
        color: quad.tint,
        normal: Vec4::ZERO,
    })
}

pub(super) fn screenshot() -> picture::Image {
    let screen = get_screen_data();
    let (width, height) = (screen.width(), screen.height());
    let pixels = screen.get_image_data().chunks(width).rev().flatten().copied().collect();
    picture::Image { width, height, pixels }
}
