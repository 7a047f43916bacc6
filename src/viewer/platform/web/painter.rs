//! Turns the world and the panels into triangles and textures, which the page draws.

use std::sync::Arc;

use egui::epaint::{ClippedShape, ImageDelta, Primitive, Vertex};
use egui::{Color32, ColorImage, Context, ImageData, Mesh, Rect, TextureHandle, TextureId, TextureOptions};
use egui::{TexturesDelta, pos2, vec2};

use super::post::{DrawCall, Outgoing, TextureUpdate};
use crate::picture::{BACKDROP, Image, Picture, Quad};

#[derive(Default)]
pub(super) struct Painter {
    /// The world's images, for as long as each picture shows them.
    lasting: Vec<(Arc<Image>, TextureHandle)>,
    wash: Option<TextureHandle>,
    /// What has changed since the last frame that was sent.
    pub textures: TexturesDelta,
    /// Those that the last frame still used.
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

        let mut parcel = Vec::new();
        let textures = set.iter().map(|(id, delta)| texture_update(*id, delta, &mut parcel)).collect();
        let calls = meshes.iter().map(|(mesh, clip, scale)| DrawCall {
            texture: number(mesh.texture_id),
            clip: [clip.left(), clip.top(), clip.right(), clip.bottom()].map(f32::round),
            scale: *scale,
            vertices: pack(&mesh.vertices, &mut parcel),
            indices: pack(&mesh.indices, &mut parcel),
        });
        Outgoing::Frame { size, backdrop: BACKDROP, freed, textures, calls: calls.collect() }.send_with(&parcel);
    }

    fn world(&mut self, context: &Context, picture: &Picture) -> Vec<Mesh> {
        let Some(atlas) = &picture.atlas else { return Vec::new() };
        let shown = || picture.sheets.iter().map(|(image, _)| image).chain([atlas]);
        self.lasting.retain(|(held, _)| shown().any(|image| Arc::ptr_eq(image, held)));
        self.wash = picture.wash.as_ref().map(|wash| upload(context, &wash.image));
        let mut lasting = |image: &Arc<Image>| match self.lasting.iter().find(|(held, _)| Arc::ptr_eq(image, held)) {
            Some((_, texture)) => texture.clone(),
            None => self.lasting.push_mut((Arc::clone(image), upload(context, image))).1.clone(),
        };
        let mut meshes = Vec::from_iter(picture.sheets.iter().map(|(image, quad)| mesh(&lasting(image), &[*quad])));
        meshes.push(mesh(&lasting(atlas), &picture.ground));
        meshes.extend(self.wash.iter().zip(&picture.wash).map(|(texture, wash)| mesh(texture, &[wash.quad])));
        meshes.push(mesh(&lasting(atlas), &picture.above));
        meshes
    }
}

fn upload(context: &Context, image: &Image) -> TextureHandle {
    let pixels = ColorImage::from_rgba_premultiplied([image.width, image.height], image.pixels.as_flattened());
    context.load_texture("world", pixels, TextureOptions::LINEAR)
}

fn mesh(texture: &TextureHandle, quads: &[Quad]) -> Mesh {
    let size = texture.size_vec2();
    let corners = |quad: &Quad| {
        let (min, max, color) = (quad.texels.min, quad.texels.max, bytemuck::cast::<_, Color32>(quad.tint));
        let corner = |across: f64, down: f64, u: f64, v: f64| {
            let at = quad.centre + quad.right * across + quad.down * down;
            Vertex { pos: pos2(at.x as f32, at.y as f32), uv: pos2(u as f32 / size.x, v as f32 / size.y), color }
        };
        [
            corner(-1.0, -1.0, min.x, min.y),
            corner(1.0, -1.0, max.x, min.y),
            corner(1.0, 1.0, max.x, max.y),
            corner(-1.0, 1.0, min.x, max.y),
        ]
    };
    let triangles = |first| [first, first + 1, first + 2, first, first + 2, first + 3];
    Mesh {
        vertices: Vec::from_iter(quads.iter().map(corners)).into_flattened(),
        indices: Vec::from_iter((0..quads.len() as u32).map(|quad| triangles(4 * quad))).into_flattened(),
        texture_id: texture.id(),
    }
}

fn texture_update(id: TextureId, delta: &ImageDelta, parcel: &mut Vec<u8>) -> TextureUpdate {
    let pixels = match &delta.image {
        ImageData::Color(image) => pack(&image.pixels, parcel),
        ImageData::Font(image) => pack(&Vec::from_iter(image.srgba_pixels(None)), parcel),
    };
    TextureUpdate { id: number(id), size: delta.image.size(), at: delta.pos, pixels }
}

fn number(id: TextureId) -> u64 {
    let (TextureId::Managed(number) | TextureId::User(number)) = id;
    number
}

/// Adds `items` to `parcel`, and says where they begin and end.
fn pack<Item: bytemuck::Pod>(items: &[Item], parcel: &mut Vec<u8>) -> [usize; 2] {
    let start = parcel.len();
    parcel.extend_from_slice(bytemuck::cast_slice(items));
    [start, parcel.len()]
}
