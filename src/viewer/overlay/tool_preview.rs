//! Shows what the tool would do where the pointer is.

use egui::{Color32, CursorIcon, Ui};

use super::world_painter::WorldPainter;
use crate::geometry::Rect;
use crate::viewer::input::{Pointer, Tool, Toolbox, View, figure_at, thickened, wall_at};
use crate::viewer::session::Frame;
use crate::viewer::theme::RED;

pub(crate) fn draw(ui: &Ui, painter: &WorldPainter, frame: &Frame, toolbox: &Toolbox, pointer: &Pointer, view: &View) {
    let (scene, Some(at)) = (&frame.scene, pointer.hovered(ui, view)) else { return };
    if !matches!(toolbox.tool, Tool::Select | Tool::Lab) {
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    }
    let colour = if matches!(toolbox.tool, Tool::Erase | Tool::Remove) { RED } else { Color32::WHITE };
    let outline = match (toolbox.tool, pointer.dragged_area(ui, view)) {
        (Tool::Wall | Tool::Erase, Some(area)) => Some(thickened(area, scene)),
        (Tool::Remove, Some(area)) => Some(area),
        (Tool::Erase | Tool::Lab, None) => wall_at(scene, at),
        (Tool::Place, None) => {
            frame.scenario.species.get(toolbox.species).map(|species| Rect::around(at, species.numbers.radius))
        }
        (Tool::Select | Tool::Remove, None) if let Some(figure) = figure_at(frame, view, at) => {
            painter.ring(figure.shown_at(frame.progress()), (1.9 * figure.radius).max(view.reach()), 1.5, colour);
            None
        }
        _ => None,
    };
    outline.into_iter().for_each(|area| painter.area(area, 1.5, colour, 0.25));
}
