//! A line on how to use the tool in hand, or on a world that has just been opened.

use super::layout::CardLayout;
use crate::viewer::input::{Tool, Toolbox, View};
use crate::viewer::session::Frame;

pub(crate) fn show(cards: &CardLayout, frame: &Frame, toolbox: &Toolbox, view: &View, is_touched: bool) {
    if let Some(hint) = hint(frame, toolbox, view, is_touched, cards.is_narrow) {
        cards.bottom_left("hint", |ui| drop(ui.label(hint)));
    }
}

fn hint<'a>(frame: &'a Frame, toolbox: &Toolbox, view: &View, is_touched: bool, is_narrow: bool) -> Option<&'a str> {
    match toolbox.tool {
        _ if toolbox.release.is_some() => None,
        Tool::Field if frame.scenario.fields.is_empty() => {
            Some("A field is a number for each place. Begin with New field.")
        }
        Tool::Place if frame.scenario.species.is_empty() => {
            Some("There is nothing to add yet. Begin with New species.")
        }
        _ if is_touched && toolbox.radius().is_some() => Some("Drag to use the brush. Two fingers pan and zoom."),
        Tool::Ground | Tool::Field => Some("Drag to paint. The right button pans."),
        Tool::Wall | Tool::Erase if toolbox.brushes_walls => Some("Drag along the wall. The right button pans."),
        Tool::Goal => {
            Some("Drag from an animal to its goal. A traveller walks there, and a script reads it as me.goal.")
        }
        Tool::Wall => Some("Drag to build a wall, or click to drop a rock."),
        Tool::Erase => Some("Click a rock or wall to erase it, or drag to clear an area."),
        Tool::Place => Some("Click to add one of the chosen species, or drag to scatter many."),
        Tool::Remove => Some("Click an organism to remove it, or drag to clear."),
        Tool::Select if frame.selected.is_none() && frame.scene.tick < frame.span[0] + 300 && view.fitted => {
            match &frame.scenario.spec.description {
                // A phone shows the description above the charts instead.
                Some(description) => (!is_narrow).then_some(description),
                None => Some("Click an animal to see why it does what it does."),
            }
        }
        Tool::Select | Tool::Lab => None,
    }
}
