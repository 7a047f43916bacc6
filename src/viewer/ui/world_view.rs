use std::borrow::Cow;

use egui::{Color32, Ui};

use crate::picture::{Actor, GroundPainter, Picture, ViewOptions};
use crate::viewer::input::{Pointer, Toolbox, UiAction, View, point};
use crate::viewer::lab::Lab;
use crate::viewer::overlay::corner_rule::Reasoning;
use crate::viewer::overlay::{WorldPainter, regions, selection, tool_preview};
use crate::viewer::session::Frame;
use crate::viewer::theme::GOLD;
use crate::{Point, Scenario};

const MAX_PLACE_NAMES: usize = 30;

/// Its methods are given the route lab only while that is open.
#[derive(Default)]
pub(crate) struct WorldView {
    pub view: View,
    pub shows_regions: bool,
    pub options: ViewOptions,
    /// Which of the corner rule's captions is being read, while paused.
    pub rule_step: Option<usize>,
    pub painter: GroundPainter,
    pointer: Pointer,
    has_been_shown: bool,
}

fn selected_actor(frame: &Frame) -> Option<&Actor> {
    frame.scene.actor(frame.selected.as_ref()?.inspection.id)
}

impl WorldView {
    pub fn new(scenario: &Scenario) -> Self {
        Self { options: ViewOptions::of(scenario), ..Self::default() }
    }

    pub fn reset(&mut self, scenario: &Scenario) {
        *self = Self { shows_regions: self.shows_regions, ..Self::new(scenario) };
    }

    /// Moves the view, and passes what the left button did to the lab or the tool.
    pub fn take_input(
        &mut self,
        ui: &Ui,
        frame: &Frame,
        toolbox: &mut Toolbox,
        mut lab: Option<&mut Lab>,
        actions: &mut Vec<UiAction>,
    ) {
        let (scene, view) = (&frame.scene, &mut self.view);
        view.lay_out(ui.max_rect(), scene.terrain.bounds(), scene.body_size);
        if let Some(area) = frame.scenario.spec.view.filter(|_| !self.has_been_shown) {
            view.show(area.into());
        }
        self.has_been_shown = true;
        for gesture in self.pointer.take_input(ui, view) {
            if !lab.as_mut().is_some_and(|lab| lab.take(toolbox, &gesture, scene, view.reach())) {
                actions.extend(toolbox.apply(gesture, frame, view));
            }
        }
        toolbox.goal_animal.take_if(|_| self.pointer.path(ui, view).is_none());
    }

    /// Draws the overlays, and gives the world that goes under them.
    pub fn draw(&mut self, ui: &Ui, frame: &Frame, toolbox: &Toolbox, lab: Option<&Lab>) -> Picture {
        let (scene, progress, actor) = (&frame.scene, frame.progress(), selected_actor(frame));
        if let Some(actor) = actor.filter(|_| self.view.following) {
            self.view.follow(actor.shown_at(progress));
        }
        let shown = lab.map_or(Cow::Borrowed(scene), |lab| lab.scene(scene));
        let painter = WorldPainter { screen: ui.painter().clone(), camera: self.view.camera };
        painter.labels(&shown.labels);
        if self.shows_regions {
            regions::draw(&painter, &shown, actor.map_or(scene.body_size, |actor| actor.radius), progress);
        }
        if let Some(lab) = lab {
            lab.draw(&painter);
        } else if frame.trails.nodes.len() <= MAX_PLACE_NAMES {
            frame.trails.nodes.iter().for_each(|(name, &node)| painter.label(node, 16.0, name, Color32::WHITE));
        }
        if let Some(mut reasoning) = Self::reasoning(frame, lab) {
            if let Some(actor) = actor.filter(|_| lab.is_none()) {
                reasoning.from = actor.shown_at(progress);
            }
            reasoning.draw(&painter, self.rule_step);
        }
        if let Some(selected) = &frame.selected {
            selection::draw(&painter, selected, &shown, progress);
        }
        scene.cells.first().into_iter().for_each(|cell| painter.area(cell.area, 2.0, GOLD, 0.0));
        tool_preview::draw(ui, &painter, frame, toolbox, &self.pointer, &self.view);
        shown.live_picture(self.view.in_pixels(ui.pixels_per_point().into()), progress, &mut self.painter)
    }

    /// The point of the world that is under the pointer, unless a card is in the way.
    pub fn pointed_at(&self, ui: &Ui, frame: &Frame) -> Option<Point> {
        let pointer = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(ui.max_rect()))?;
        Some(self.view.camera.to_world(point(pointer))).filter(|&at| frame.scene.terrain.bounds().covers(at))
    }

    /// The lab's, or else the selected animal's.
    pub fn reasoning(frame: &Frame, lab: Option<&Lab>) -> Option<Reasoning> {
        match lab {
            Some(lab) => lab.reasoning().cloned(),
            None => Reasoning::of(frame.selected.as_ref()?),
        }
    }

    pub fn turn_rule_step(&mut self, reasoning: &Reasoning, by: isize) {
        let count = reasoning.captions().len() as isize;
        self.rule_step = Some(self.rule_step.map_or(by.min(0), |read| read as isize + by).rem_euclid(count) as usize);
    }
}
