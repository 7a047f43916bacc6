//! The parts of the window. Each is given only the state that it shows or changes, and asks for
//! anything else with a [`UiAction`](super::input::UiAction).

mod buttons;
pub(super) mod cards;
pub(super) mod dialogs;
mod fallback_fonts;
pub(super) mod panels;
mod text_size;
mod textures;
pub(super) mod time_bar;
pub(super) mod tool_bar;
mod world_view;

pub(super) use fallback_fonts::FallbackFonts;
pub(super) use text_size::TextSize;
pub(super) use textures::Textures;
pub(super) use world_view::WorldView;
