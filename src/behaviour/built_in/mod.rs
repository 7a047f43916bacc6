//! The behaviours that come with Terrarium. Apart from giving their reasons, they use only the public interface.

mod grazer;
mod habits;
mod hunter;
mod travellers;

pub(super) use grazer::Grazer;
pub(super) use hunter::Hunter;
pub(super) use travellers::{Migrant, Traveller};
