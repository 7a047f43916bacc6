pub(crate) mod caption;
pub(crate) mod counts;
pub(crate) mod ending;
pub(crate) mod hint;
mod layout;
pub(crate) mod legend;
pub(crate) mod messages;
pub(crate) mod minimap;
pub(crate) mod offer;
pub(crate) mod recording;
pub(crate) mod release;

pub(crate) use layout::CardLayout;
