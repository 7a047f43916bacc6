//! From a simulation to a picture, with no window: [`stage`] makes a [`scene`] of plain data,
//! [`render`] makes that a [`draw_list`], and either the graphics card or [`raster`] draws the list.

#[cfg(feature = "cli")]
mod animation;
mod atlas;
mod camera;
mod creatures;
mod draw_list;
mod image;
mod land;
#[cfg(feature = "viewer")]
mod picking;
mod raster;
mod render;
mod scatter;
mod scene;
mod sprites;
mod stage;

#[cfg(feature = "cli")]
pub(crate) use animation::Animation;
pub(crate) use stage::Stage;
#[cfg(feature = "viewer")]
pub(crate) use {
    atlas::ATLAS,
    camera::Camera,
    draw_list::Quad,
    image::Image,
    render::BACKDROP,
    scene::{Figure, Look, Scene},
};
