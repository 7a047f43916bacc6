//! Turns a scene, or one species' look, into things to draw and into images.

use std::sync::Arc;

use super::camera::Camera;
use super::draw_list::{DrawList, Quad, UP, WHITE, mix, tint};
use super::field_map::FieldMap;
use super::ground::Sheet;
use super::image::Image;
use super::legend::Key;
use super::scene::{Look, Scene};
use super::wash::Wash;
use super::{creatures, drawings, goals, grain, land};
use crate::words::number;
use crate::{Point, Rect};

/// The colour beyond the world's edge.
pub(crate) const BACKDROP: [u8; 4] = [17, 22, 20, 255];

/// The most texels along the longer side of the fields' wash: in the window, which paints it for every frame, and in an image.
const LIVE_WASH: f64 = 560.0;
const STILL_WASH: f64 = 2048.0;

/// The things to draw, back to front. Text is drawn apart.
#[derive(Default)]
pub(crate) struct Picture {
    /// Painted ground, each with its place.
    pub sheets: Vec<(Arc<Image>, Quad)>,
    /// What the other quads are pieces of.
    pub atlas: Option<Arc<Image>>,
    pub ground: Vec<Quad>,
    pub wash: Option<Wash>,
    pub above: Vec<Quad>,
}

impl Scene {
    /// For a `camera` that maps to pixels.
    pub fn live_picture(&self, camera: Camera, progress: f64, painter: &mut super::ground::LivePainter) -> Picture {
        self.picture(camera, progress, LIVE_WASH, painter.sheets(self.ground.as_ref(), camera))
    }

    fn picture(&self, camera: Camera, progress: f64, wash_texels: f64, sheets: Vec<Sheet>) -> Picture {
        let mut list = DrawList::new(camera);
        land::ground(&mut list, self, self.tick as f64 - 1.0 + progress);
        let ground = std::mem::take(&mut list.quads);
        grain::draw(&mut list, self);
        land::features(&mut list, self);
        goals::draw(&mut list, &self.flags);
        creatures::draw(&mut list, self, progress);
        drawings::draw(&mut list, &self.strokes, self.body_size);
        let wash = Wash::of(&Vec::from_iter(self.shown_fields()), &self.terrain, camera, wash_texels);
        let sheets = sheets.iter().filter_map(|sheet| Some((Arc::clone(&sheet.image), sheet.quad(camera)?))).collect();
        Picture { sheets, atlas: Some(Arc::clone(&self.atlas)), ground, wash, above: list.quads }
    }

    /// A picture of `area` whose longer side has `size` pixels.
    pub fn image(&self, area: Rect, size: usize) -> Image {
        let pixels = |side: f64| ((side / area.width().max(area.height()) * size as f64) as usize).max(1);
        let mut image = Image::new(pixels(area.width()), pixels(area.height()), BACKDROP);
        let camera = Camera::fitting(area, image.bounds());
        let sheets = self.ground.iter().map(|map| self.stills.sheet(map, camera, true)).collect();
        let picture = self.picture(camera, 1.0, STILL_WASH, sheets);
        picture.sheets.iter().for_each(|(sheet, quad)| image.draw_from(sheet, &[*quad]));
        image.draw_from(&self.atlas, &picture.ground);
        picture.wash.iter().for_each(|wash| image.draw_from(&wash.image, &[wash.quad]));
        image.draw_from(&self.atlas, &picture.above);
        image
    }

    /// The [`Self::image`] with the behaviours' text, and with a legend if there is anything to explain.
    pub fn captioned_image(&self, area: Rect, size: usize, has_legend: bool) -> Image {
        let mut image = self.image(area, size);
        let camera = Camera::fitting(area, image.bounds());
        super::captions::tags(&mut image, &self.tags, camera);
        if has_legend {
            let fields = self
                .shown_fields()
                .map(|field| super::legend::Entry { name: field.name.clone(), key: self.key(field) });
            super::captions::legend(&mut image, &fields.chain(self.colouring.clone()).collect::<Vec<_>>());
        }
        image
    }

    /// How each of a field's values looks on the ground, or on what covers that.
    pub fn key(&self, field: &FieldMap) -> Key {
        let over = |under, field: &FieldMap, share| mix(under, field.colour, field.opacity(share).into());
        let lower = self.fields.iter().take_while(|lower| lower.name != field.name).filter(|lower| lower.is_cover);
        let under = lower.fold(land::ground_colour(self), |under, lower| over(under, lower, lower.mean_share()));
        let colour = |share| over(under, field, share as f32);
        Key::ramp([0.0, field.top].map(number), colour)
    }
}

impl Look {
    /// The species standing alone on a clear square of `size` pixels.
    pub fn portrait(&self, size: usize) -> Image {
        let mut image = Image::new(size, size, [0; 4]);
        let mut list = DrawList::new(Camera::fitting(image.bounds(), image.bounds()));
        self.draw(&mut list, image.bounds().centre(), size as f64 / 2.0);
        image.draw_from(&super::atlas::with(self.art.iter()), &list.quads);
        image
    }

    pub(super) fn draw(&self, list: &mut DrawList, at: Point, half: f64) {
        let (coat, colour) = self.coat(0, self.colour);
        list.sprite(coat, at, UP, half, tint(colour, 1.0));
        self.details().into_iter().for_each(|details| list.sprite(details, at, UP, half, tint(WHITE, 1.0)));
    }
}
