//! What an organism is made of.

mod body;
mod feedback;
mod numbers;
mod species;
mod sprite;
mod table;

pub use body::Id;
pub(crate) use body::{Animal, Body, Layer, Life, Traits};
pub(crate) use feedback::Feedback;
pub use feedback::{Blocker, MoveStatus, Outcome, Refusal};
pub(crate) use numbers::{
    BEST_CAMOUFLAGE, FASTEST, LARGEST_RADIUS, LONGEST_SIGHT, Numbers, STRONGEST, with_numbers_table,
};
pub use species::Kind;
pub(crate) use species::{Species, is_script_name, script_stem};
pub(crate) use sprite::Sprite;
pub(crate) use table::Key;
pub(crate) use table::size::{DEEPEST_TABLE, ENTRY_BYTES};
pub use table::{Table, Value};
