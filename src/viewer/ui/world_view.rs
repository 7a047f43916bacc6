//! The middle of the window: the world, and what is drawn over it.

use std::borrow::Cow;

use egui::{Color32, Ui};

use super::app::App;
use super::panels::Tab;
use super::pen::Pen;
use super::reasoning::Reasoning;
use super::session::{Frame, Subject};
use super::theme::{BLUE, GOLD, RED};
use crate::geometry::Rect;
use crate::picture::Scene;

/// More regions or waypoints than this would be a blur.
const MOST_OUTLINES: usize = 3000;
const MOST_PLACE_NAMES: usize = 30;

impl App {
    pub(super) fn world(&mut self, ui: &mut Ui, frame: &Frame) {
        let (scene, progress) = (&frame.scene, frame.progress());
        self.view.lay_out(ui.max_rect(), scene.terrain.bounds(), scene.body_size);
        for gesture in self.view.take_input(ui) {
            self.use_tool(gesture, frame);
        }
        let selected = frame.subject.as_ref().and_then(|subject| Some((subject, scene.figure(subject.vitals.id)?)));
        if let Some((_, figure)) = selected.filter(|_| self.view.following) {
            self.view.follow(figure.shown_at(progress));
        }
        self.tend_lab(ui, frame);

        let mut shown = if self.tab == Tab::Lab && self.lab.ignores_bodies() {
            Cow::Owned(scene.bare())
        } else {
            Cow::Borrowed(scene)
        };
        if let Some(terrain) = self.lab.draft_terrain() {
            shown.to_mut().terrain = terrain;
        }
        self.quads = shown.quads(self.view.in_pixels(ui.pixels_per_point().into()), progress);

        let pen = Pen { painter: ui.painter().clone(), camera: self.view.camera };
        if self.show_regions {
            regions_and_waypoints(
                &pen,
                &shown,
                selected.map_or(scene.body_size, |(_, figure)| figure.radius),
                progress,
            );
        }
        if self.tab == Tab::Lab {
            self.lab.draw(&pen);
        } else if frame.trails.nodes.len() <= MOST_PLACE_NAMES {
            frame.trails.nodes.iter().for_each(|(name, &node)| pen.label(node, 16.0, name, Color32::WHITE));
        }
        if let Some(mut reasoning) = self.reasoning(frame) {
            if let Some((_, figure)) = selected.filter(|_| self.tab != Tab::Lab) {
                reasoning.from = figure.shown_at(progress);
            }
            reasoning.draw(&pen, self.reason);
        }
        if let Some(subject) = &frame.subject {
            mark_subject(&pen, subject, &shown, progress);
        }
        self.show_tool(ui, &pen, frame);
        self.hud(ui, frame);
    }

    /// The corner rule's thinking that is on show: the lab's, or the selected animal's.
    pub(super) fn reasoning(&self, frame: &Frame) -> Option<Reasoning> {
        if self.tab == Tab::Lab {
            return self.lab.reasoning().cloned();
        }
        let explanation =
            frame.subject.as_ref()?.explanation.as_ref().filter(|explanation| !explanation.steps.is_empty())?;
        let has_bends = explanation.planned.len() > 1;
        Some(Reasoning {
            from: explanation.from,
            regions: explanation.regions.iter().copied().take(MOST_OUTLINES).collect(),
            steps: explanation.steps.clone(),
            plan: if has_bends { [&[explanation.from], &explanation.planned[..]].concat() } else { Vec::new() },
        })
    }
}

/// Every region for a mover of `radius`, and every animal's waypoint.
fn regions_and_waypoints(pen: &Pen, scene: &Scene, radius: f64, progress: f64) {
    let view = pen.camera.view().padded(radius);
    let bodies =
        scene.plants.iter().map(|plant| Rect::around(plant.position, plant.radius)).filter(|body| body.overlaps(view));
    let regions: Vec<Rect> =
        scene.terrain.obstacles_in(view).into_iter().chain(bodies).take(MOST_OUTLINES + 1).collect();
    let walkers: Vec<_> =
        scene.animals.iter().filter(|animal| view.covers(animal.position)).take(MOST_OUTLINES + 1).collect();
    if regions.len().max(walkers.len()) > MOST_OUTLINES {
        return pen.label(view.centre(), 0.0, "Zoom in to see regions and waypoints", Color32::WHITE);
    }
    regions.into_iter().for_each(|rect| pen.area(rect.padded(radius), 1.0, Color32::WHITE.gamma_multiply(0.4), 0.12));
    for (animal, waypoint) in walkers.into_iter().filter_map(|animal| Some((animal, animal.waypoint?))) {
        pen.line(animal.shown_at(progress), waypoint, 1.2, GOLD);
        pen.dot(waypoint, 2.5, GOLD);
    }
}

fn mark_subject(pen: &Pen, subject: &Subject, scene: &Scene, progress: f64) {
    let Some(figure) = scene.figure(subject.vitals.id) else { return };
    let (at, ring) = (figure.shown_at(progress), (1.9 * figure.radius).max(13.0 / pen.camera.zoom));
    pen.ring(at, ring, 2.0, GOLD);
    let Some(inspection) = &subject.inspection else { return };
    pen.ring(at, inspection.traits.sight, 1.0, GOLD.gamma_multiply(0.55));
    if let Some(goal) = inspection.goal {
        pen.dot(goal, 4.0, BLUE);
        pen.label(goal, 9.0, "goal", BLUE);
    }
    if let Some(attacker) = subject.vitals.feedback.attacker.and_then(|id| scene.figure(id)) {
        pen.ring(attacker.shown_at(progress), ring, 1.5, RED);
    }
    if let Some(remark) = &inspection.remark {
        pen.label(at, (ring * pen.camera.zoom) as f32 + 6.0, remark, Color32::WHITE);
    }
}
