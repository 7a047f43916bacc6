//! From a simulation to a picture, with no window: [`stage`] makes a [`scene`] of plain data,
//! [`render`] makes that a [`draw_list`], and either the graphics card or [`raster`] draws the list.

#[cfg(feature = "cli")]
mod animation;
mod atlas;
mod camera;
#[cfg(feature = "cli")]
mod captions;
mod colouring;
mod creatures;
mod draw_list;
mod drawings;
mod dresser;
mod field_map;
mod goals;
mod grain;
mod ground;
mod image;
mod land;
mod legend;
mod lens;
#[cfg(feature = "cli")]
mod lettering;
#[cfg(feature = "viewer")]
mod picking;
mod raster;
mod render;
mod scatter;
mod scene;
mod sprites;
mod stage;
mod surveyor;
mod tracks;
mod undergrowth;
mod wash;

#[cfg(feature = "cli")]
pub(crate) use animation::Animation;
pub(crate) use image::Image;
pub(crate) use lens::{Attribute, Lens};
pub(crate) use scene::Scene;
pub(crate) use stage::Stage;
#[cfg(feature = "viewer")]
pub(crate) use {
    camera::Camera,
    draw_list::Quad,
    drawings::Tag,
    field_map::FieldMap,
    ground::LivePainter,
    legend::Key,
    render::{BACKDROP, Picture},
    scene::{Figure, Look},
};
