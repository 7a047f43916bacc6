//! Turns the world and the panels into triangles and textures, which the page draws.

use std::sync::Arc;

use egui::epaint::{ClippedShape, ImageDelta, Primitive, Vertex};
use egui::{Color32, Context, ImageData, Mesh, Rect, TextureHandle, TextureId};
use egui::{TexturesDelta, pos2, vec2};

use super::messages::{DrawCall, Outgoing, TextureUpdate};
use crate::picture::{BACKDROP, Image, Picture, Quad};
use crate::viewer::platform::texture::upload;

#[derive(Default)]
pub(super) struct Painter {
    /// Textures for the atlas and ground, kept while pictures use them.
    cached: Vec<(Arc<Image>, TextureHandle)>,
    heat_map: Option<TextureHandle>,
    /// What has changed since the last frame that was sent.
    pub textures: TexturesDelta,
    /// Freed one frame late, since the last frame still used them.
    freed: Vec<u64>,
}

impl Painter {
    /// Sends a frame of this `size` in pixels, with `shapes` over `picture`.
    pub fn paint(&mut self, context: &Context, picture: &Picture, shapes: Vec<ClippedShape>, size: [u32; 2]) {
        let scale = context.pixels_per_point();
        let whole = Rect::from_min_size(pos2(0.0, 0.0), vec2(size[0] as f32, size[1] as f32));
        let mut meshes = Vec::from_iter(self.world(context, picture).into_iter().map(|mesh| (mesh, whole, 1.0)));
        for clipped in context.tessellate(shapes, scale) {
            if let Primitive::Mesh(mesh) = clipped.primitive {
                meshes.push((mesh, (clipped.clip_rect * scale).intersect(whole), scale));
            }
        }
        meshes.retain(|(mesh, clip, _)| !mesh.is_empty() && clip.is_positive());
        self.textures.append(context.tex_manager().write().take_delta());
        let TexturesDelta { set, free } = std::mem::take(&mut self.textures);
        let freed = std::mem::replace(&mut self.freed, free.into_iter().map(number).collect());

        let mut payload = Vec::new();
        let textures = set.iter().map(|(id, delta)| texture_update(*id, delta, &mut payload)).collect();
        let calls = meshes.iter().map(|(mesh, clip, scale)| DrawCall {
            texture: number(mesh.texture_id),
            clip: [clip.left(), clip.top(), clip.right(), clip.bottom()].map(f32::round),
            scale: *scale,
            vertices: pack(&mesh.vertices, &mut payload),
            indices: pack(&mesh.indices, &mut payload),
        });
        Outgoing::Frame { size, backdrop: BACKDROP, freed, textures, calls: calls.collect() }.send_with(&payload);
    }

    fn world(&mut self, context: &Context, picture: &Picture) -> Vec<Mesh> {
        let Some(atlas) = &picture.atlas else { return Vec::new() };
        let shown = || picture.backgrounds.iter().map(|(image, _)| image).chain([atlas]);
        self.cached.retain(|(held, _)| shown().any(|image| Arc::ptr_eq(image, held)));
        self.heat_map = picture.heat_map.as_ref().map(|heat_map| upload(context, &heat_map.image));
        let mut cached = |image: &Arc<Image>| match self.cached.iter().find(|(held, _)| Arc::ptr_eq(image, held)) {
            Some((_, texture)) => texture.clone(),
            None => self.cached.push_mut((Arc::clone(image), upload(context, image))).1.clone(),
        };
        let mut meshes = Vec::from_iter(picture.backgrounds.iter().map(|(image, quad)| mesh(&cached(image), &[*quad])));
        meshes.push(mesh(&cached(atlas), &picture.ground));
        meshes.extend(
            self.heat_map.iter().zip(&picture.heat_map).map(|(texture, heat_map)| mesh(texture, &[heat_map.quad])),
        );
        meshes.push(mesh(&cached(atlas), &picture.above));
        meshes
    }
}

fn mesh(texture: &TextureHandle, quads: &[Quad]) -> Mesh {
    let size = texture.size_vec2();
    let corners = |quad: &Quad| {
        quad.corners().map(|(at, texel)| Vertex {
            pos: pos2(at.x as f32, at.y as f32),
            uv: pos2(texel.x as f32 / size.x, texel.y as f32 / size.y),
            color: bytemuck::cast::<_, Color32>(quad.tint),
        })
    };
    let triangles = |first| [first, first + 1, first + 2, first, first + 2, first + 3];
    Mesh {
        vertices: Vec::from_iter(quads.iter().map(corners)).into_flattened(),
        indices: Vec::from_iter((0..quads.len() as u32).map(|quad| triangles(4 * quad))).into_flattened(),
        texture_id: texture.id(),
    }
}

fn texture_update(id: TextureId, delta: &ImageDelta, payload: &mut Vec<u8>) -> TextureUpdate {
    let pixels = match &delta.image {
        ImageData::Color(image) => pack(&image.pixels, payload),
        ImageData::Font(image) => pack(&Vec::from_iter(image.srgba_pixels(None)), payload),
    };
    TextureUpdate { id: number(id), size: delta.image.size(), at: delta.pos, pixels }
}

fn number(id: TextureId) -> u64 {
    let (TextureId::Managed(number) | TextureId::User(number)) = id;
    number
}

fn pack<Item: bytemuck::Pod>(items: &[Item], payload: &mut Vec<u8>) -> [usize; 2] {
    let start = payload.len();
    payload.extend_from_slice(bytemuck::cast_slice(items));
    [start, payload.len()]
}
