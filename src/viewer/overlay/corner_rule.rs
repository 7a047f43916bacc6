use egui::Color32;

use super::world_painter::{MAX_OUTLINES, WorldPainter};
use crate::tooling::{RuleStep, Steering};
use crate::viewer::session::Selected;
use crate::viewer::theme::{BLUE, GOLD, RED, VIOLET};
use crate::{Point, Rect};

const CHOICE: Color32 = Color32::from_rgb(140, 255, 170);

const SWERVE: Color32 = Color32::from_rgb(255, 150, 200);

const KEY: [(Color32, &str); 7] = [
    (Color32::WHITE, "straight line and padded regions"),
    (RED, "first region hit"),
    (GOLD, "two candidates"),
    (VIOLET, "a candidate moved"),
    (CHOICE, "choice and waypoint"),
    (SWERVE, "its swerve among others"),
    (BLUE, "planner's path"),
];

pub(crate) fn key(ui: &mut egui::Ui) {
    for (colour, meaning) in KEY {
        ui.label(egui::RichText::new(format!("⏺ {meaning}")).color(colour).size(13.0));
    }
}

/// How one mover came to one tick's waypoint.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reasoning {
    pub from: Point,
    pub regions: Vec<Rect>,
    pub steps: Vec<RuleStep>,
    /// The planner's way, from the mover on; empty while the rule acts alone.
    pub plan: Vec<Point>,
    /// The tip of an arrow along its next step, if local avoidance turns that.
    pub swerve: Option<Point>,
}

impl Reasoning {
    /// The selected animal's, if it is using the rule.
    pub fn of(selected: &Selected) -> Option<Self> {
        let animal = selected.inspection.animal.as_ref().filter(|it| selected.is_alive && !it.rule_steps.is_empty())?;
        let from = selected.inspection.position;
        Some(Self {
            from,
            regions: animal.regions.iter().copied().take(MAX_OUTLINES).collect(),
            steps: animal.rule_steps.clone(),
            swerve: (matches!(animal.steering, Steering::Flocking | Steering::Passing) && animal.next_place != from)
                .then(|| from + (animal.next_place - from).unit() * (6.0 * animal.traits.radius)),
            plan: if animal.planned.len() > 1 { [&[from], &animal.planned[..]].concat() } else { Vec::new() },
        })
    }

    pub fn captions(&self) -> Vec<String> {
        let mut looks = 0;
        let steps = self.steps.iter().map(|step| match step {
            RuleStep::Look(_) => {
                looks += 1;
                match looks {
                    1 if self.plan.len() > 2 => {
                        "Look: the planner's next bend is the target. Is the line to it free?".into()
                    }
                    1 => "Look: is the straight line to the target free?".into(),
                    _ => format!("Recurse, level {looks}: is the line to that corner free?"),
                }
            }
            RuleStep::Hit(_) => "Nearest only: the line enters this region first.".into(),
            RuleStep::Candidates(_) => "Two candidates: these corners of it can see the target.".into(),
            RuleStep::Fix { .. } => "Fix: a candidate is in another region, so it takes that one's corner.".into(),
            RuleStep::Choose(_) => "Choose: the nearer candidate becomes the target.".into(),
            RuleStep::Clear(_) => "Walk: the line is free, so this is the waypoint.".into(),
            RuleStep::Fail => "No answer: the rule alone finds no usable corner.".into(),
        });
        ["Pad: obstacles grow by the mover's radius, so the mover is a point.".to_owned()]
            .into_iter()
            .chain(steps)
            .chain(self.swerve.map(|_| "Swerve: it turns from that line to keep clear of other animals.".to_owned()))
            .collect()
    }

    /// Draws up to caption number `upto`, with the last step strongest; or everything.
    pub fn draw(&self, painter: &WorldPainter, upto: Option<usize>) {
        let strength = if upto == Some(0) { 0.9 } else { 0.4 };
        self.regions
            .iter()
            .for_each(|&region| painter.area(region, 1.0, Color32::WHITE.gamma_multiply(strength), 0.12));
        painter.path(&self.plan, 2.5, BLUE);
        self.plan.iter().skip(1).for_each(|&bend| painter.dot(bend, 3.5, BLUE));
        for (index, &step) in self.steps.iter().enumerate().take(upto.unwrap_or(usize::MAX)) {
            self.draw_step(painter, step, upto.map(|upto| index + 1 == upto));
        }
        if let Some(tip) = self.swerve.filter(|_| upto.is_none_or(|upto| upto > self.steps.len())) {
            painter.arrow(self.from, tip, 3.0, SWERVE);
        }
    }

    fn draw_step(&self, painter: &WorldPainter, step: RuleStep, is_current: Option<bool>) {
        let (width, strength) = match is_current {
            Some(true) => (3.0, 1.0),
            Some(false) => (1.5, 0.65),
            None => (1.5, 1.0),
        };
        let ink = |colour: Color32| colour.gamma_multiply(strength);
        match step {
            RuleStep::Look(target) => {
                painter.dashed(self.from, target, width, ink(Color32::WHITE));
                painter.ring(target, 6.0 / painter.camera.zoom, width, ink(Color32::WHITE));
            }
            RuleStep::Hit(region) => painter.area(region, width, ink(RED), 0.22),
            RuleStep::Candidates(corners) => {
                corners.into_iter().for_each(|corner| painter.dot(corner, 3.0 + width, ink(GOLD)))
            }
            RuleStep::Fix { from, region, to } => {
                painter.area(region, width, ink(VIOLET), 0.15);
                painter.arrow(from, to, width, ink(VIOLET));
                painter.dot(to, 3.0 + width, ink(VIOLET));
            }
            RuleStep::Choose(corner) => painter.ring(corner, 10.0 / painter.camera.zoom, width, ink(CHOICE)),
            RuleStep::Clear(waypoint) => painter.arrow(self.from, waypoint, width + 1.0, ink(CHOICE)),
            RuleStep::Fail => painter.label(self.from, -34.0, "no answer", RED),
        }
    }
}
