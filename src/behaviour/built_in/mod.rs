//! The behaviours that come with Terrarium. Apart from giving their reasons, all but `brain` use only the public interface.

mod brain;
mod grazer;
mod habits;
mod hunter;
mod travellers;

pub(super) use brain::{NeuralBehaviour, Perception};
pub(crate) use brain::{obey, perceive};
pub(super) use grazer::Grazer;
pub(super) use hunter::Hunter;
pub(super) use travellers::{Migrant, Traveller};
