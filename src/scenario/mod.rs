//! From text to a validated scenario, with located errors.

mod area;
mod built_in;
mod bundle;
mod charts;
mod controls;
#[cfg(feature = "_program")]
mod dials;
mod digest;
mod fields;
#[cfg(feature = "viewer")]
mod founders;
mod genes;
mod ground;
mod landscape;
#[cfg(any(feature = "viewer", all(feature = "cli", feature = "luau")))]
mod layout;
pub(crate) mod limits;
#[cfg(all(feature = "viewer", any(test, target_family = "wasm")))]
mod link;
mod listed;
mod looks;
#[cfg(feature = "luau")]
pub(crate) mod luau_tokens;
mod map;
#[cfg(feature = "viewer")]
pub(crate) mod minds;
pub(crate) mod model_spec;
mod module_files;
mod module_path;
mod named_files;
mod names;
mod new_params;
mod other_files;
mod param_types;
mod pixels;
#[cfg(feature = "cli")]
mod places;
mod problem;
mod reader;
#[cfg(feature = "viewer")]
mod remodel;
#[cfg(feature = "viewer")]
mod renaming;
mod resolve;
#[cfg(feature = "viewer")]
mod revision;
mod rocks;
#[cfg(feature = "_program")]
mod schema;
mod setting;
mod shape;
pub(crate) mod spec;
mod species_spec;
mod sprites;
mod syntax;
mod typed_number;
mod validated;
#[cfg(any(feature = "viewer", all(feature = "cli", feature = "luau")))]
mod writer;

#[cfg(feature = "luau")]
pub(crate) use bundle::{Bundle, ScriptFile};
#[cfg(feature = "viewer")]
pub(crate) use dials::Dial;
#[cfg(feature = "_program")]
pub(crate) use dials::dials;
pub(crate) use landscape::trails as build_trails;
pub(crate) use listed::Placed;
#[cfg(feature = "_program")]
pub(crate) use looks::hex;
pub(crate) use looks::parse_colour;
#[cfg(any(feature = "viewer", all(feature = "cli", feature = "luau")))]
pub(crate) use looks::sprite_names;
#[cfg(all(feature = "_program", feature = "luau"))]
pub(crate) use module_files::read_lone_script;
#[cfg(feature = "luau")]
pub(crate) use module_path::check_module_path;
pub(crate) use named_files::{Files, Folder};
pub(crate) use names::check_name;
#[cfg(feature = "cli")]
pub(crate) use other_files::is_scen;
#[cfg(feature = "cli")]
pub(crate) use places::{Holds, Places};
pub(crate) use problem::{KeyPath, Problems, Source, key_path};
#[cfg(feature = "cli")]
pub(crate) use reader::read_json_lines;
#[cfg(feature = "viewer")]
pub(crate) use remodel::Remodel;
pub(crate) use resolve::TimedEvent;
#[cfg(feature = "_program")]
pub(crate) use schema::schema;
pub(crate) use setting::Setting;
#[cfg(feature = "cli")]
pub(crate) use shape::Shape;
pub use validated::Scenario;
#[cfg(feature = "viewer")]
pub(crate) use writer::NewNames;
