//! From text to a validated scenario, with located errors.

mod area;
mod built_in;
mod digest;
mod landscape;
pub(crate) mod limits;
mod looks;
mod map;
mod named_files;
mod other_files;
mod problem;
mod reader;
mod resolve;
mod schema;
mod setting;
mod shape;
pub(crate) mod spec;
mod species_spec;
mod syntax;
mod typed_number;
mod validated;
mod writer;

pub(crate) use landscape::trails as build_trails;
pub(crate) use named_files::{Files, Folder};
pub(crate) use other_files::is_scen;
pub(crate) use problem::{KeyPath, Problems, Source, key_path};
pub(crate) use reader::read_json_lines;
pub(crate) use resolve::{Placed, TimedEvent};
pub(crate) use schema::schema;
pub(crate) use setting::Setting;
pub(crate) use shape::Shape;
pub(crate) use validated::STARTER_FILE;
pub use validated::Scenario;
