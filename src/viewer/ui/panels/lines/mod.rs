//! The lines of descent: their shares in the side panel, and the tree of life under the world.

mod family;
mod phylogeny;
pub(crate) mod shares;
mod time_plot;
mod tree_panel;

pub(crate) use tree_panel::TreePanel;
