//! Editing the trails, with the cheapest way between two nodes kept in view.

use egui::{Color32, DragValue, Ui};

use crate::geometry::Point;
use crate::scenario::limits::DEAREST_LINK;
use crate::scenario::spec::{LinkSpec, TrailsSpec};
use crate::scenario::{Problems, build_trails};
use crate::viewer::overlay::WorldPainter;
use crate::viewer::theme::{self, BLUE, GOLD};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Picked {
    #[default]
    Nothing,
    Node(String),
    Link(usize),
}

/// A working copy of the world's trails.
#[derive(Default)]
pub(super) struct TrailEditor {
    pub trails: TrailsSpec,
    pub picked: Picked,
    /// The start and the goal.
    ends: [String; 2],
}

impl TrailEditor {
    pub fn node_near(&self, at: Point, reach: f64) -> Option<String> {
        let nearest = self.trails.nodes.iter().min_by(|a, b| a.1.distance(at).total_cmp(&b.1.distance(at)));
        nearest.filter(|(_, node)| node.distance(at) <= reach).map(|(name, _)| name.clone())
    }

    fn link_near(&self, at: Point, reach: f64) -> Option<usize> {
        let is_near = |[from, to]: [Point; 2]| {
            from.towards(to, (at - from).dot((to - from).unit()).max(0.0)).distance(at) <= reach
        };
        self.trails.links.iter().position(|link| self.trails.ends(link).is_some_and(is_near))
    }

    /// Picks what is at `at`, or adds a node there. A node is linked to the one picked before it.
    pub fn click(&mut self, at: Point, reach: f64) {
        let name = match (self.node_near(at, reach), self.link_near(at, reach)) {
            (Some(name), _) => name,
            (None, Some(link)) => return self.picked = Picked::Link(link),
            (None, None) => {
                let name = (1..)
                    .map(|number| format!("n{number}"))
                    .find(|name| !self.trails.nodes.contains_key(name))
                    .unwrap_or_default();
                self.trails.nodes.insert(name.clone(), Point::new(at.x.round(), at.y.round()));
                name
            }
        };
        match std::mem::replace(&mut self.picked, Picked::Node(name.clone())) {
            Picked::Node(earlier) if earlier == name => self.picked = Picked::Nothing,
            Picked::Node(from) if self.trails.nodes.contains_key(&from) && !self.are_linked(&from, &name) => {
                self.trails.links.push(LinkSpec { from, to: name, cost: None, one_way: false });
            }
            _ => {}
        }
    }

    fn are_linked(&self, a: &str, b: &str) -> bool {
        self.trails.links.iter().any(|link| (link.from == a && link.to == b) || (link.from == b && link.to == a))
    }

    pub fn remove_picked(&mut self) {
        match std::mem::take(&mut self.picked) {
            Picked::Node(name) => {
                self.trails.links.retain(|link| link.from != name && link.to != name);
                self.trails.nodes.remove(&name);
            }
            Picked::Link(index) if index < self.trails.links.len() => drop(self.trails.links.remove(index)),
            _ => {}
        }
    }

    /// The chosen start and goal; until they are chosen, the leftmost and the rightmost node.
    fn ends(&self) -> Option<[&str; 2]> {
        let nodes = &self.trails.nodes;
        let usual = [nodes.iter().min_by(|a, b| a.1.order(*b.1))?, nodes.iter().max_by(|a, b| a.1.order(*b.1))?];
        Some([0, 1].map(|end| nodes.get_key_value(&self.ends[end]).unwrap_or(usual[end]).0.as_str()))
    }

    fn cheapest(&self) -> Option<(f64, Vec<String>)> {
        let [from, to] = self.ends()?;
        let trails = build_trails(&self.trails, None, &mut Problems::default());
        trails.cheapest(from, to).map(|(cost, way)| (cost, way.into_iter().map(str::to_owned).collect()))
    }

    pub fn draw(&self, painter: &WorldPainter) {
        let way: Vec<Point> =
            self.cheapest().into_iter().flat_map(|(_, way)| way).map(|name| self.trails.nodes[&name]).collect();
        painter.path(&way, 7.0, GOLD);
        let ink = |picked: Picked| if self.picked == picked { BLUE } else { Color32::WHITE };
        for (index, link) in self.trails.links.iter().enumerate() {
            let Some([from, to]) = self.trails.ends(link) else { continue };
            let colour = ink(Picked::Link(index));
            painter.line(from, to, 2.0, colour);
            if link.one_way {
                painter.arrow(from, from + (to - from) * 0.75, 2.0, colour);
            }
            let cost = link.cost.map_or_else(|| format!("{:.0}", from.distance(to)), |cost| cost.to_string());
            painter.label((from + to) / 2.0, -8.0, &cost, colour);
        }
        for (name, &node) in &self.trails.nodes {
            let colour = ink(Picked::Node(name.clone()));
            let role = self
                .ends()
                .and_then(|ends| ends.iter().position(|end| end == name))
                .map_or("", |end| [" (start)", " (goal)"][end]);
            painter.dot(node, 7.0, colour);
            painter.label(node, 13.0, &format!("{name}{role}"), colour);
        }
    }

    pub fn panel(&mut self, ui: &mut Ui) {
        ui.label(theme::faint("Click open ground to add a node, and drag a node to move it. Click one node, then another, to link them. Click a link to set its cost."));
        theme::section(ui, "Cheapest way");
        match (self.cheapest(), self.ends()) {
            (Some((cost, way)), _) => ui.colored_label(GOLD, format!("{}\ncosts {cost:.1}", way.join(" › "))),
            (None, Some([from, to])) => ui.label(format!("No links lead from {from} to {to}.")),
            (None, None) => ui.label("There are no nodes yet."),
        };
        match self.picked.clone() {
            Picked::Node(name) if self.trails.nodes.contains_key(&name) => {
                theme::section(ui, &format!("Node {name}"));
                ui.horizontal(|ui| {
                    for (end, label) in self.ends.iter_mut().zip(["Make it the start", "Make it the goal"]) {
                        if ui.button(label).clicked() {
                            end.clone_from(&name);
                        }
                    }
                });
            }
            Picked::Link(index) if index < self.trails.links.len() => self.link_panel(ui, index),
            _ => return,
        }
        ui.horizontal(|ui| {
            if ui.button("Remove").clicked() {
                self.remove_picked();
            }
            if ui.button("Deselect").clicked() {
                self.picked = Picked::Nothing;
            }
        });
    }

    fn link_panel(&mut self, ui: &mut Ui, index: usize) {
        let length = self.trails.ends(&self.trails.links[index]).map_or(0.0, |[from, to]| from.distance(to));
        let link = &mut self.trails.links[index];
        theme::section(ui, &format!("Link from {} to {}", link.from, link.to));
        ui.horizontal(|ui| {
            let mut cost = link.cost.unwrap_or(length.round());
            ui.label("Cost");
            if ui
                .add(DragValue::new(&mut cost).range(0.0..=DEAREST_LINK).speed(2).update_while_editing(false))
                .changed()
            {
                link.cost = Some(cost);
            }
            if link.cost.is_some() && ui.button("Use its length").clicked() {
                link.cost = None;
            }
        });
        ui.horizontal(|ui| {
            ui.checkbox(&mut link.one_way, "One way");
            if link.one_way && ui.button("Reverse").clicked() {
                std::mem::swap(&mut link.from, &mut link.to);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cheapest_way_follows_links_costs_and_removals() {
        let mut editor = TrailEditor::default();
        for corner in [[0.0, 0.0], [30.0, 40.0], [60.0, 0.0], [0.0, 0.0]] {
            editor.click(corner.into(), 2.0);
        }
        let cost_and_way =
            |editor: &TrailEditor| editor.cheapest().map(|(cost, way)| format!("{cost} {}", way.join(" ")));
        assert_eq!(cost_and_way(&editor).unwrap(), "60 n1 n3");

        editor.click(Point::new(30.0, 1.0), 2.0);
        assert_eq!(editor.picked, Picked::Link(2));
        editor.trails.links[2].cost = Some(101.0);
        assert_eq!(cost_and_way(&editor).unwrap(), "100 n1 n2 n3");

        editor.click(Point::new(30.0, 40.0), 2.0);
        editor.remove_picked();
        assert_eq!(cost_and_way(&editor).unwrap(), "101 n1 n3");
    }
}
