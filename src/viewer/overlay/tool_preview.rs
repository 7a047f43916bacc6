use egui::{Color32, CursorIcon, Ui};

use super::world_painter::{MAX_OUTLINES, WorldPainter};
use crate::tooling::Swath;
use crate::viewer::input::{Pointer, Tool, Toolbox, View, actor_at, animal_at, thickened, wall_at};
use crate::viewer::session::Frame;
use crate::viewer::theme::{self, BLUE, RED};
use crate::{Point, Rect};

pub(crate) fn draw(ui: &Ui, painter: &WorldPainter, frame: &Frame, toolbox: &Toolbox, pointer: &Pointer, view: &View) {
    let colour = if matches!(toolbox.tool, Tool::Erase | Tool::Remove) { RED } else { Color32::WHITE };
    let path = pointer.path(ui, view);
    let Some(at) = path.as_ref().and_then(|path| path.last().copied()).or(pointer.hovered(ui, view)) else { return };
    if let Some(release) = &toolbox.release {
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        return painter.area(release.area(at), 1.5, theme::GOLD, 0.15);
    }
    if !matches!(toolbox.tool, Tool::Select | Tool::Lab) {
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    }
    match path {
        Some(path) => dragged(painter, frame, toolbox, path, colour),
        None => hovered(painter, frame, toolbox, view, at, colour),
    }
    toolbox.radius().into_iter().for_each(|radius| painter.ring(at, radius, 1.5, colour));
}

fn dragged(painter: &WorldPainter, frame: &Frame, toolbox: &Toolbox, path: Vec<Point>, colour: Color32) {
    let (scenario, from, to) = (&frame.scenario, path[0], path[path.len() - 1]);
    match (toolbox.tool, toolbox.radius()) {
        (Tool::Wall | Tool::Erase, Some(radius)) => {
            let blocks = Swath { path, radius }.rects(radius, frame.scene.terrain.bounds().max);
            blocks.into_iter().take(MAX_OUTLINES).for_each(|block| painter.area(block, 0.0, colour, 0.5));
        }
        (tool, Some(radius)) => {
            let ink = match tool {
                Tool::Ground => scenario.ground_types.get(toolbox.ground).map(|kind| theme::rgb(kind.colour)),
                Tool::Field => scenario.fields.get(toolbox.field).map(|it| theme::rgb(it.colour).gamma_multiply(0.15)),
                _ => None,
            };
            let swath = Swath { path, radius };
            let dabs = swath.dabs(radius / 3.0).take(MAX_OUTLINES);
            dabs.for_each(|dab| painter.disc(dab, radius, ink.unwrap_or(colour.gamma_multiply(0.06))));
        }
        (Tool::Wall | Tool::Erase, None) => {
            painter.area(thickened(Rect::between(from, to), &frame.scene), 1.5, colour, 0.25)
        }
        (Tool::Goal, _) if let Some(goal_animal) = toolbox.goal_animal.and_then(|id| frame.scene.actor(id)) => {
            painter.arrow(goal_animal.shown_at(frame.progress()), to, 2.0, BLUE);
        }
        _ => {}
    }
}

fn hovered(painter: &WorldPainter, frame: &Frame, toolbox: &Toolbox, view: &View, at: Point, colour: Color32) {
    let outline = match toolbox.tool {
        Tool::Erase | Tool::Lab if toolbox.radius().is_none() => wall_at(&frame.scene, at),
        Tool::Place => frame.scenario.species.get(toolbox.species).map(|it| Rect::around(at, it.numbers.radius)),
        _ => None,
    };
    outline.into_iter().for_each(|area| painter.area(area, 1.5, colour, 0.25));
    let actor = match toolbox.tool {
        Tool::Select | Tool::Remove => actor_at(frame, view, at),
        Tool::Goal => animal_at(frame, view, at),
        _ => None,
    };
    if let Some(actor) = actor {
        painter.ring(actor.shown_at(frame.progress()), (1.9 * actor.radius).max(view.reach()), 1.5, colour);
    }
}
