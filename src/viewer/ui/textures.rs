use std::sync::Arc;

use egui::{Context, TextureHandle};

use crate::picture::{Scene, Skin};
use crate::tooling::Species;
use crate::viewer::platform::upload;

const PORTRAITS_KEPT: usize = 256;

#[derive(Default)]
pub(crate) struct Textures {
    portraits: Vec<((Skin, usize), TextureHandle)>,
    /// With the scene that it shows, and the time when it was drawn.
    map: Option<(Scene, f64, TextureHandle)>,
}

impl Textures {
    pub fn portrait(&mut self, context: &Context, species: &Species, size: f32) -> egui::Image<'static> {
        self.portrait_of(context, Skin::of(species), size)
    }

    pub fn portrait_of(&mut self, context: &Context, skin: Skin, size: f32) -> egui::Image<'static> {
        let key = (skin, (size * context.pixels_per_point()) as usize);
        let index = self.portraits.iter().position(|(held, _)| *held == key).unwrap_or_else(|| {
            if self.portraits.len() == PORTRAITS_KEPT {
                drop(self.portraits.remove(0));
            }
            self.portraits.push((key.clone(), upload(context, &key.0.portrait(key.1))));
            self.portraits.len() - 1
        });
        egui::Image::new((self.portraits[index].1.id(), egui::Vec2::splat(size)))
    }

    /// The bare land, redrawn when the terrain changes, and at most once a second when the ground or the relief does.
    pub fn map(&mut self, context: &Context, scene: &Scene) -> egui::TextureId {
        let now = context.input(|input| input.time);
        self.map.take_if(|(drawn, then, _)| {
            let relief = |scene: &Scene| scene.relief.as_ref().map(|relief| Arc::as_ptr(&relief.0));
            let has_changed = drawn.ground != scene.ground || relief(drawn) != relief(scene);
            !Arc::ptr_eq(&drawn.terrain, &scene.terrain) || (has_changed && now > *then + 1.0)
        });
        let draw = || (scene.bare(), now, upload(context, &scene.bare().image(scene.terrain.bounds(), 320)));
        self.map.get_or_insert_with(draw).2.id()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_portraits_make_room_for_new_ones() {
        let (context, mut textures) = (Context::default(), Textures::default());
        let skins =
            Vec::from_iter((0..PORTRAITS_KEPT + 2).map(|at| Skin::ICON.with_colour([at as u8, (at >> 8) as u8, 0])));
        skins.iter().for_each(|skin| drop(textures.portrait_of(&context, skin.clone(), 2.0)));
        assert!(textures.portraits.iter().map(|((skin, _), _)| skin).eq(&skins[2..]));
    }
}
