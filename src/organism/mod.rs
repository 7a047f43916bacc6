//! What an organism is made of.

mod body;
mod feedback;
mod table;
mod value;

pub use body::Id;
pub(crate) use body::{Animal, Body, Layer, Life, Traits};
pub(crate) use feedback::Feedback;
pub use feedback::{Blocker, MoveStatus, Outcome, Refusal};
pub use table::Table;
pub(crate) use table::{DEEPEST_TABLE, ENTRY_BYTES, Key};
pub use value::Value;
