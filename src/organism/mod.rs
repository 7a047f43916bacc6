//! What an organism is made of: its species, its components, and what others see of it.
//!
//! | Carried by | Components |
//! |---|---|
//! | Everyone | [`Identity`], [`Body`], [`Energy`], [`Life`], [`Slot`], and the marker of its [`Layer`] |
//! | Every animal and agent | [`Traits`], [`Memory`] |
//! | Those with a behaviour | [`Appearance`], [`Feedback`] |
//! | Animals that move | [`Locomotion`], [`Motion`], and navigation's `Journey` |
//! | Those that were born | [`Ancestry`] |
//! | Some | [`Brain`], [`Metabolism`], [`Breeding`], [`Goal`], [`Notes`], [`Genes`], [`Shown`], [`Tint`], [`Taken`], [`Links`] |

mod ancestry;
mod brain;
mod columns;
mod components;
mod details;
mod feedback;
mod genes;
mod goal;
pub(crate) mod heredity;
mod id;
mod index;
mod inherited;
mod layer;
mod links;
mod listing;
mod lone_walker;
mod notes;
mod numbers;
mod optional;
mod shown;
mod snapshot;
mod solid_bodies;
mod species;
mod sprite;
mod table;
mod taken;
mod traits;
mod view;

pub(crate) use ancestry::Ancestry;
pub use brain::{ACTIONS, SENSES};
pub(crate) use brain::{Brain, BrainDesign, MAX_HIDDEN_LAYERS, MAX_NEURONS, MAX_WEIGHT, MAX_WEIGHTS, weight_count};
pub use columns::Columns;
pub(crate) use components::{
    Appearance, Body, Breeding, Energy, Identity, Life, Locomotion, Memory, Metabolism, Motion, NEWBORN_SIZE,
};
pub(crate) use details::Details;
pub(crate) use feedback::Feedback;
pub use feedback::{Blocker, MoveStatus, Outcome, Refusal};
pub(crate) use genes::{Gene, Genes, MAX_GENE_VALUE, MAX_GENES};
pub(crate) use goal::Goal;
pub use id::Id;
pub(crate) use index::IdIndex;
pub(crate) use inherited::{Inherited, InheritedNumber};
pub(crate) use layer::{Animal, Carcass, Handle, Layer, Marker, Passive, Plant};
pub(crate) use links::{Links, MAX_LINKS};
pub(crate) use listing::Members;
pub(crate) use lone_walker::cost_map;
pub(crate) use notes::Notes;
pub(crate) use numbers::{
    MAX_CAMOUFLAGE, MAX_MUTATION, MAX_RADIUS, MAX_SIGHT, MAX_SPEED, MAX_STRENGTH, Numbers, with_numbers_table,
};
pub(crate) use optional::OptionalComponent;
pub(crate) use shown::{Shown, Tint};
pub(crate) use snapshot::{BodyRef, PackedSlot, Slot, Snapshot};

pub use species::Kind;
pub(crate) use species::{Individual, Species, is_script_name, script_stem, species_named};
pub(crate) use sprite::{Art, Sprite};
pub(crate) use table::Key;
pub(crate) use table::size::{ENTRY_BYTES, MAX_TABLE_DEPTH};
pub use table::{Table, Value};
pub(crate) use taken::Taken;
pub(crate) use traits::Traits;
pub use view::Organism;
pub(crate) use view::{organism_at, organisms_in};
