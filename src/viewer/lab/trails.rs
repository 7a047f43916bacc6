use std::collections::BTreeSet;

use egui::{Color32, DragValue, Ui};

use super::stepper::Stepper;
use crate::Point;
use crate::tooling::{LinkSpec, MAX_LINK_COST, Problems, TrailsSpec, build_trails, check_name};
use crate::viewer::overlay::WorldPainter;
use crate::viewer::theme::{self, BLUE, GOLD, RED};
use crate::words::{clipped, plain_key, quoted, same_key};

const MAX_LISTED: usize = 500;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Picked {
    #[default]
    Nothing,
    Node(String),
    Link(usize),
}

#[derive(Default)]
pub(super) struct TrailEditor {
    pub trails: TrailsSpec,
    pub picked: Picked,
    /// The start and the goal.
    ends: [String; 2],
    /// Whether a click adds and links nodes. If not, it sets the end `next_end`.
    is_building: bool,
    next_end: usize,
    /// A node's old name and its new one, until the world has been told.
    pub renamed: Option<[String; 2]>,
    /// Why the last rename was refused.
    refusal: Option<String>,
    pub shows_search: bool,
    pub stepper: Option<Stepper>,
    searched: Option<(TrailsSpec, [String; 2])>,
}

impl TrailEditor {
    pub fn new(is_building: bool) -> Self {
        Self { is_building, ..Self::default() }
    }

    pub fn update_search(&mut self) {
        let ends = self.ends().filter(|_| self.shows_search).map(|ends| ends.map(str::to_owned));
        let Some(ends) = ends else { return (self.stepper, self.searched) = (None, None) };
        if self.searched.as_ref().is_none_or(|(trails, searched)| (trails, searched) != (&self.trails, &ends)) {
            let search = build_trails(&self.trails, None, &mut Problems::default()).search(&ends[1]);
            self.stepper = search.map(|search| Stepper::on_trails(search, self.trails.nodes.keys(), &ends[0]));
            self.searched = Some((self.trails.clone(), ends));
        }
    }

    fn rename(&mut self, old: &str, new: String) -> Result<(), String> {
        check_name("a node's", &new)?;
        if self.trails.nodes.keys().any(|name| name != old && same_key(name, &new)) {
            return Err(format!("another node is called {}", quoted(&new)));
        }
        let at = self.trails.nodes.remove(old);
        self.trails.nodes.extend(at.map(|at| (new.clone(), at)));
        let links = self.trails.links.iter_mut().flat_map(|link| [&mut link.from, &mut link.to]);
        links.chain(&mut self.ends).filter(|name| *name == old).for_each(|name| name.clone_from(&new));
        (self.picked, self.renamed) = (Picked::Node(new.clone()), Some([old.to_owned(), new]));
        Ok(())
    }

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

    /// Picks what is at `at`. While building, open ground gets a node, and a node is linked to the last one picked.
    pub fn click(&mut self, at: Point, reach: f64) {
        let name = match (self.node_near(at, reach), self.link_near(at, reach)) {
            (Some(name), _) if !self.is_building => {
                self.ends[self.next_end].clone_from(&name);
                return (self.picked, self.next_end) = (Picked::Node(name), 1 - self.next_end);
            }
            (None, None) if !self.is_building => return self.picked = Picked::Nothing,
            (Some(name), _) => name,
            (None, Some(link)) => return self.picked = Picked::Link(link),
            (None, None) => {
                let taken = BTreeSet::from_iter(self.trails.nodes.keys().map(|name| plain_key(name)));
                let name =
                    (1..).map(|number| format!("n{number}")).find(|name| !taken.contains(name)).unwrap_or_default();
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
        painter.path(if self.stepper.is_some() { &[] } else { &way }, 7.0, GOLD);
        let ink = |picked: Picked| if self.picked == picked { BLUE } else { Color32::WHITE };
        for (index, link) in self.trails.links.iter().enumerate() {
            let Some([from, to]) = self.trails.ends(link) else { continue };
            let colour = ink(Picked::Link(index));
            painter.line(from, to, 2.0, colour);
            if link.one_way {
                painter.arrow(from, from + (to - from) * 0.75, 2.0, colour);
            }
        }
        self.stepper.iter().for_each(|stepper| stepper.draw(painter));
        for (index, link) in self.trails.links.iter().enumerate() {
            let (Some([from, to]), colour) = (self.trails.ends(link), ink(Picked::Link(index))) else { continue };
            let cost = link.cost.map_or_else(|| format!("{:.0}", from.distance(to)), |cost| cost.to_string());
            painter.label((from + to) / 2.0, -8.0, &cost, colour);
        }
        let (ends, has_reached) = (self.ends(), self.stepper.as_ref().map(Stepper::has_reached));
        let nodes = self.trails.nodes.iter().enumerate();
        for (_, (name, &node)) in nodes.filter(|&(at, _)| !has_reached.as_ref().is_some_and(|has| has(at))) {
            let colour = ink(Picked::Node(name.clone()));
            let role = ends
                .and_then(|ends| ends.iter().position(|end| end == name))
                .map_or("", |end| [" (start)", " (goal)"][end]);
            painter.dot(node, 7.0, colour);
            painter.label(node, 13.0, &format!("{name}{role}"), colour);
        }
        self.stepper.iter().for_each(|stepper| stepper.label(painter));
    }

    pub fn panel(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label("A click");
            ui.selectable_value(&mut self.is_building, false, "chooses the way");
            ui.selectable_value(&mut self.is_building, true, "builds");
        });
        ui.label(theme::faint(match self.is_building {
            true => "Click open ground to add a node. Click one node, then another, to link them.",
            false => "Click a start, then a goal. Drag a node to move it, and click a link to set its cost.",
        }));
        theme::section(ui, "Cheapest way");
        self.choose_ends(ui);
        match (self.cheapest(), self.ends()) {
            (Some((cost, way)), _) => ui.colored_label(GOLD, format!("{}\ncosts {cost:.1}", way.join(" › "))),
            (None, Some([from, to])) => ui.label(format!("No links lead from {from} to {to}.")),
            (None, None) => ui.label("There are no nodes yet."),
        };
        self.picked_panel(ui);
        theme::section(ui, "Show");
        ui.checkbox(&mut self.shows_search, "Dijkstra's search, step by step");
    }

    fn choose_ends(&mut self, ui: &mut Ui) {
        let Some(ends) = self.ends().map(|ends| ends.map(str::to_owned)) else { return };
        ui.horizontal(|ui| {
            for (end, word) in ["from", "to"].into_iter().enumerate() {
                ui.label(word);
                egui::ComboBox::from_id_salt(word).selected_text(clipped(&ends[end], 10)).show_ui(ui, |ui| {
                    for name in self.trails.nodes.keys().take(MAX_LISTED) {
                        if ui.selectable_label(*name == ends[end], name).clicked() {
                            (self.ends[end], self.picked) = (name.clone(), Picked::Node(name.clone()));
                            ui.memory_mut(|memory| memory.close_popup());
                        }
                    }
                });
            }
        });
    }

    fn picked_panel(&mut self, ui: &mut Ui) {
        match self.picked.clone() {
            Picked::Node(name) if self.trails.nodes.contains_key(&name) => {
                theme::section(ui, "The node's name");
                if let Some(new) = theme::name_field(ui, ("node", &name), &name) {
                    self.refusal = self.rename(&name, new).err();
                }
                self.refusal.iter().for_each(|why| _ = ui.colored_label(RED, why));
                self.list_links_of(ui, &name);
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

    fn list_links_of(&mut self, ui: &mut Ui, node: &str) {
        ui.horizontal_wrapped(|ui| {
            for (index, link) in self.trails.links.iter().enumerate().filter(|(_, it)| it.from == node || it.to == node)
            {
                if ui.link(format!("link to {}", if link.from == node { &link.to } else { &link.from })).clicked() {
                    self.picked = Picked::Link(index);
                }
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
                .add(DragValue::new(&mut cost).range(0.0..=MAX_LINK_COST).speed(2).update_while_editing(false))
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
        let mut editor = TrailEditor::new(true);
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

        assert!(editor.rename("n1", "N3".into()).is_err());
        editor.rename("n1", "ford".into()).unwrap();
        assert_eq!(cost_and_way(&editor).unwrap(), "101 ford n3");
    }

    #[test]
    fn a_new_node_takes_no_other_spelling_of_a_name_in_use() {
        let mut editor = TrailEditor::new(true);
        editor.trails.nodes = [("N1".to_owned(), Point::ZERO), ("n_2".to_owned(), Point::new(9.0, 0.0))].into();
        editor.click(Point::new(50.0, 50.0), 2.0);
        assert_eq!(editor.picked, Picked::Node("n3".to_owned()));
    }

    #[test]
    fn clicking_a_start_and_then_a_goal_links_nothing() {
        let mut editor = TrailEditor::new(false);
        editor.trails.nodes = [("a".to_owned(), Point::ZERO), ("b".to_owned(), Point::new(9.0, 0.0))].into();
        [9.0, 50.0, 0.0].into_iter().for_each(|x| editor.click(Point::new(x, 0.0), 2.0));
        assert_eq!((editor.ends(), editor.trails.nodes.len(), editor.trails.links.len()), (Some(["b", "a"]), 2, 0));
    }
}
