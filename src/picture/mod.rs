//! From a simulation to a picture, with no window: [`stage`] makes a [`scene`] of plain data,
//! [`render`] makes that a [`draw_list`], and either the graphics card or [`raster`] draws the list.

mod animation;
mod atlas;
mod camera;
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
mod lettering;
mod picking;
mod raster;
mod render;
mod scatter;
mod scene;
mod sprites;
mod stage;
mod studio;
mod surveyor;
mod tracks;
mod undergrowth;
mod wash;

pub(crate) use lens::{Attribute, Lens};
pub(crate) use stage::Stage;
pub(crate) use studio::Studio;
pub(crate) use {
    camera::Camera,
    draw_list::Quad,
    drawings::Tag,
    field_map::FieldMap,
    ground::LivePainter,
    image::Image,
    legend::Key,
    render::{BACKDROP, Picture},
    scene::{Figure, Look, Scene},
    studio::Film,
};
