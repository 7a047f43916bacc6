//! The lab walker's cost map.

use std::sync::Arc;

use egui::{RichText, Ui};

use crate::Terrain;
use crate::sort::sort_by;
use crate::tooling::{Ground, GroundType, Species, cost_map};
use crate::viewer::session::Frame;
use crate::viewer::theme;

#[derive(Clone)]
pub(super) struct CostMap {
    walls: Arc<Terrain>,
    ground: Option<Arc<Ground>>,
    types: Arc<[GroundType]>,
    species: Option<Species>,
}

pub(super) struct Cost {
    kind: GroundType,
    pace: f64,
    factor: f64,
}

impl PartialEq for CostMap {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.walls, &other.walls)
            && self.ground.as_ref().map(Arc::as_ptr) == other.ground.as_ref().map(Arc::as_ptr)
            && (&self.types, &self.species) == (&other.types, &other.species)
    }
}

impl CostMap {
    pub fn new(walls: &Arc<Terrain>, frame: &Frame, species: Option<&Species>) -> Self {
        let (ground, types) =
            (frame.scene.ground.as_ref().map(|map| Arc::clone(&map.ground)), &frame.scenario.ground_types);
        Self { walls: Arc::clone(walls), ground, types: Arc::clone(types), species: species.cloned() }
    }

    pub fn terrain(&self) -> Terrain {
        cost_map(&self.walls, self.ground.as_ref(), &self.types, self.species.as_ref())
    }

    /// The cheapest first.
    pub fn costs(&self) -> Vec<Cost> {
        let present = self.ground.iter().flat_map(|ground| ground.kinds()).fold(0_u64, |set, kind| set | 1 << kind);
        let kinds = self.types.iter().enumerate().filter(|(at, _)| present >> at & 1 == 1);
        let pace = |at: usize| self.species.as_ref().map_or(self.types[at].pace, |species| species.by_ground[at]);
        let factor = |at: usize| self.species.as_ref().map_or(1.0, |species| species.ground_costs[at]);
        let mut costs: Vec<Cost> =
            kinds.map(|(at, kind)| Cost { kind: kind.clone(), pace: pace(at), factor: factor(at) }).collect();
        sort_by(&mut costs, |a, b| (a.factor / a.pace).total_cmp(&(b.factor / b.pace)));
        costs
    }
}

pub(super) fn show_costs(ui: &mut Ui, costs: &[Cost]) {
    theme::section(ui, "The cost of ground");
    egui::Grid::new("costs").min_col_width(0.0).show(ui, |ui| {
        for Cost { kind, pace, factor } in costs {
            let (swatch, _) = ui.allocate_exact_size(egui::vec2(14.0, 14.0), egui::Sense::hover());
            ui.painter().rect_filled(swatch, 3.0, theme::rgb(kind.colour));
            ui.label(&kind.name);
            ui.label(if *pace > 0.0 {
                let cost = if *factor == 1.0 { String::new() } else { format!(", at a cost of {factor}") };
                RichText::new(format!("{:.2} × the time{cost}", 1.0 / pace))
            } else {
                theme::faint("barred")
            });
            ui.end_row();
        }
    });
}
