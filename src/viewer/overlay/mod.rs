//! Lines and labels over the world. Each overlay is a function that is given a [`WorldPainter`].

pub(super) mod corner_rule;
pub(super) mod regions;
pub(super) mod selection;
pub(super) mod tool_preview;
mod world_painter;

pub(super) use world_painter::WorldPainter;
