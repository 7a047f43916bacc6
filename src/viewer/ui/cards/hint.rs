//! A line on how to use the tool in hand, or on a world that has just been opened.

use super::corners::Corners;
use crate::viewer::input::{Tool, View};
use crate::viewer::session::Frame;

pub(crate) fn show(corners: &Corners, frame: &Frame, tool: Tool, view: &View) {
    if let Some(hint) = hint(frame, tool, view) {
        corners.bottom_left("hint", |ui| drop(ui.label(hint)));
    }
}

fn hint<'a>(frame: &'a Frame, tool: Tool, view: &View) -> Option<&'a str> {
    match tool {
        Tool::Wall => Some("Drag to build a wall, or click to drop a rock."),
        Tool::Erase => Some("Click a rock or wall to erase it, or drag to clear an area."),
        Tool::Place => Some("Choose a species at the top left, then click open ground."),
        Tool::Remove => Some("Click an organism to remove it, or drag over several."),
        Tool::Select if frame.selected.is_none() && frame.scene.tick < frame.span[0] + 300 && view.fitted => Some(
            frame.scenario.spec.description.as_deref().unwrap_or("Click an animal to see why it does what it does."),
        ),
        Tool::Select | Tool::Lab => None,
    }
}
