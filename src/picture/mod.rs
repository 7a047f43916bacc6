//! Rendering with no window: [`scene_builder`] makes a [`scene`] of plain data, [`render`] turns that into a
//! [`draw_list`], and the GPU or [`raster`] draws it.

mod atlas;
mod camera;
mod captions;
mod colour_map;
mod colour_scale;
mod creatures;
mod decals;
mod draw_list;
mod drawings;
mod field_cache;
mod field_detail;
mod field_map;
mod gif_encoder;
mod goals;
mod ground;
mod heat_map;
mod image;
mod jitter;
mod land;
mod legend;
mod offscreen;
mod picking;
mod raster;
mod render;
mod scene;
mod scene_builder;
mod sprites;
mod text_line;
mod tracks;
mod view_options;

pub(crate) use camera::Camera;
pub(crate) use draw_list::Quad;
pub(crate) use drawings::TextLabel;
pub(crate) use field_map::FieldMap;
pub(crate) use ground::GroundPainter;
pub(crate) use image::Image;
pub(crate) use legend::LegendKey;
pub(crate) use offscreen::{GifRecorder, OffscreenRenderer};
pub(crate) use render::{BACKDROP, Picture};
pub(crate) use scene::{Actor, Scene, Skin};
pub(crate) use scene_builder::SceneBuilder;
pub(crate) use view_options::{Attribute, ViewOptions};
