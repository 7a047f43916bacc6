use std::sync::Arc;

use super::camera::Camera;
use super::draw_list::BACKDROP;
use super::draw_list::{DrawList, Quad, UP, WHITE, mix, tint};
use super::field_map::FieldMap;
use super::ground::Background;
use super::heat_map::HeatMap;
use super::image::Image;
use super::legend::LegendKey;
use super::scene::{Scene, Skin};
use super::{creatures, decals, drawings, field_detail, goals, land, links, relief, sky, wrapping};
use crate::words::number;
use crate::{Point, Rect};

/// The heat map's maximum side in texels: for the window, which repaints it on every frame, and for images.
const LIVE_HEAT_MAP: f64 = 560.0;
const STILL_HEAT_MAP: f64 = 2048.0;

/// The things to draw, back to front. Text is drawn apart.
#[derive(Default)]
pub(crate) struct Picture {
    pub backgrounds: Vec<(Arc<Image>, Quad)>,
    pub atlas: Option<Arc<Image>>,
    pub ground: Vec<Quad>,
    pub heat_map: Option<HeatMap>,
    pub above: Vec<Quad>,
}

impl Scene {
    /// For a `camera` that maps to pixels.
    pub fn live_picture(&self, camera: Camera, progress: f64, painter: &mut super::ground::GroundPainter) -> Picture {
        self.picture(camera, progress, LIVE_HEAT_MAP, painter.backgrounds(self.ground.as_ref(), camera))
    }

    fn picture(&self, camera: Camera, progress: f64, heat_map_texels: f64, backgrounds: Vec<Background>) -> Picture {
        let mut list = DrawList::new(camera);
        let (time, world) = (self.tick as f64 - 1.0 + progress, self.terrain.bounds());
        land::ground(&mut list, self, time);
        let ground = std::mem::take(&mut list.quads);
        field_detail::draw(&mut list, self);
        land::features(&mut list, self);
        goals::draw(&mut list, &self.flags);
        wrapping::draw_images(&mut list, &self.terrain, |list| links::draw(list, self, progress));
        wrapping::draw_images(&mut list, &self.terrain, |list| creatures::draw_still(list, self));
        self.sky.darken(&mut list, world, sky::NIGHT_OVER_LAND);
        wrapping::draw_images(&mut list, &self.terrain, |list| creatures::draw_moving(list, self, progress));
        if self.relief.is_none() {
            decals::woods(&mut list, self, true);
        }
        self.sky.snowfall(&mut list, world, self.body_size, time);
        self.sky.darken(&mut list, world, sky::NIGHT_OVER_ALL);
        wrapping::draw_images(&mut list, &self.terrain, |list| drawings::draw(list, &self.strokes, self.body_size));
        wrapping::trim(&mut list, &self.terrain);
        let tinted = Vec::from_iter(self.shown_fields().filter(|field| !field.is_relief));
        let relief =
            self.relief.as_ref().and_then(|it| Some((Arc::clone(&it.0), it.quad(self.terrain.bounds(), camera)?)));
        let heat_map = HeatMap::of(&tinted, &self.terrain, camera, heat_map_texels);
        let backgrounds = backgrounds
            .iter()
            .filter_map(|background| Some((Arc::clone(&background.image), background.quad(camera)?)))
            .chain(relief)
            .collect();
        Picture { backgrounds, atlas: Some(Arc::clone(&self.atlas)), ground, heat_map, above: list.quads }
    }

    pub fn image(&self, area: Rect, size: usize) -> Image {
        let pixels = |side: f64| ((side / area.width().max(area.height()) * size as f64) as usize).max(1);
        let mut image = Image::new(pixels(area.width()), pixels(area.height()), BACKDROP);
        let camera = Camera::fitting(area, image.bounds());
        let backgrounds = self.ground.iter().map(|map| self.ground_cache.background(map, camera, true)).collect();
        let picture = self.picture(camera, 1.0, STILL_HEAT_MAP, backgrounds);
        picture.backgrounds.iter().for_each(|(background, quad)| image.draw_from(background, &[*quad]));
        image.draw_from(&self.atlas, &picture.ground);
        picture.heat_map.iter().for_each(|heat_map| image.draw_from(&heat_map.image, &[heat_map.quad]));
        image.draw_from(&self.atlas, &picture.above);
        image
    }

    pub fn captioned_image(&self, area: Rect, size: usize, has_legend: bool) -> Image {
        let mut image = self.image(area, size);
        let camera = Camera::fitting(area, image.bounds());
        super::captions::labels(&mut image, &self.labels, camera);
        if has_legend {
            let fields = self
                .shown_fields()
                .map(|field| super::legend::LegendEntry { name: field.name.clone(), key: self.key(field) });
            super::captions::legend(&mut image, &fields.chain(self.colour_legend.clone()).collect::<Vec<_>>());
        }
        image
    }

    /// The legend for a field, as its colours look over the layers beneath.
    pub fn key(&self, field: &FieldMap) -> LegendKey {
        let over = |under, field: &FieldMap, share| mix(under, field.colour, field.opacity(share).into());
        let lower = self.fields.iter().take_while(|lower| lower.name != field.name).filter(|lower| lower.is_cover);
        let under = lower.fold(land::ground_colour(self), |under, lower| over(under, lower, lower.mean_share()));
        let colour = |share| if field.is_relief { relief::colour(share) } else { over(under, field, share as f32) };
        LegendKey::ramp([field.bottom, field.top].map(number), colour)
    }
}

impl Skin {
    /// The species standing alone on a clear square of `size` pixels.
    pub fn portrait(&self, size: usize) -> Image {
        let mut image = Image::new(size, size, [0; 4]);
        let mut list = DrawList::new(Camera::fitting(image.bounds(), image.bounds()));
        self.draw(&mut list, image.bounds().centre(), size as f64 / 2.0);
        image.draw_from(&super::atlas::with(self.art.iter()), &list.quads);
        image
    }

    pub(super) fn draw(&self, list: &mut DrawList, at: Point, half: f64) {
        let (base, colour) = self.base(0, self.colour);
        list.sprite(base, at, UP, half, tint(colour, 1.0));
        self.details().into_iter().for_each(|details| list.sprite(details, at, UP, half, tint(WHITE, 1.0)));
    }
}
