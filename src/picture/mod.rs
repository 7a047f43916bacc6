//! From a simulation to a picture, with no window: [`Stage`] makes a [`Scene`] of plain data, the
//! scene makes a list of [`Quad`]s, and either the graphics card or [`Image::draw`] draws those.

mod atlas;
mod camera;
mod creatures;
mod draw_list;
mod encode;
mod land;
mod raster;
mod scene;
mod sprites;
mod stage;

pub(crate) use atlas::ATLAS;
pub(crate) use camera::Camera;
pub(crate) use draw_list::Quad;
pub(crate) use encode::Animation;
pub(crate) use raster::Image;
pub(crate) use scene::{Figure, Look, Scene};
pub(crate) use stage::Stage;

/// The colour beyond the world's edge.
pub(crate) const BACKDROP: [u8; 4] = [17, 22, 20, 255];

/// A fixed number from 0 to 1 for each `seed` and `draw`. It varies looks, and is no part of a history.
fn scatter(seed: u64, draw: u64) -> f64 {
    (xxhash_rust::xxh3::xxh3_64_with_seed(&seed.to_le_bytes(), draw) >> 11) as f64 / (1_u64 << 53) as f64
}
