//! Dijkstra's search, one settled node at a time, with costs and a caption.

use std::collections::BTreeMap;

use egui::Color32;

use crate::Point;
use crate::sort::sort_by_key;
use crate::tooling::{Offer, SearchTrace};
use crate::viewer::overlay::WorldPainter;
use crate::viewer::theme::{BLUE, GOLD, RED, number};

/// More would hide each other.
const MAX_LABELS: usize = 60;
const MAX_OFFERS_TOLD: usize = 3;

#[derive(Default)]
pub(super) struct Stepper {
    search: SearchTrace,
    /// By node.
    names: BTreeMap<usize, String>,
    start: usize,
    step: usize,
}

struct NodeState {
    cost: f64,
    next: usize,
    is_final: bool,
    /// The step at which that last changed.
    since: usize,
}

impl Stepper {
    pub fn on_trails<'a>(search: SearchTrace, names: impl Iterator<Item = &'a String>, start: &str) -> Self {
        let names: BTreeMap<usize, String> = names.cloned().enumerate().collect();
        Self { start: names.values().position(|name| name == start).unwrap_or(0), search, names, step: 0 }
    }

    /// Corners are lettered as the search meets them.
    pub fn on_corners(search: SearchTrace) -> Self {
        let start = search.places.len() - 1;
        let mut names = BTreeMap::from([(start - 1, "the goal".to_owned()), (start, "the start".to_owned())]);
        for offer in search.steps.iter().flat_map(|step| &step.offers) {
            let (round, letter) = ((names.len() - 2) / 26, char::from(b'A' + ((names.len() - 2) % 26) as u8));
            names.entry(offer.node).or_insert(if round == 0 {
                letter.into()
            } else {
                format!("{letter}{}", round + 1)
            });
        }
        Self { search, names, start, step: 0 }
    }

    /// The current index and the step count. The last step is a summary.
    pub fn place(&self) -> [usize; 2] {
        [self.step, self.search.steps.len() + 1]
    }

    pub fn turn(&mut self, by: isize) {
        self.step = (self.step as isize + by).rem_euclid(self.place()[1] as isize) as usize;
    }

    pub fn go_to(&mut self, step: usize) {
        self.step = step.min(self.search.steps.len());
    }

    fn known(&self) -> BTreeMap<usize, NodeState> {
        let mut known = BTreeMap::new();
        for (since, step) in self.search.steps.iter().enumerate().take(self.step + 1) {
            let own = known.entry(step.node).or_insert(NodeState { cost: 0.0, next: step.node, is_final: true, since });
            (own.is_final, own.since) = (true, since);
            for offer in step.offers.iter().filter(|offer| offer.is_taken()) {
                known.insert(offer.node, NodeState { cost: offer.cost, next: step.node, is_final: false, since });
            }
        }
        known
    }

    fn way(&self, known: &BTreeMap<usize, NodeState>) -> Vec<usize> {
        let first = known.get(&self.start).filter(|it| it.is_final).map(|_| self.start);
        std::iter::successors(first, |node| Some(known[node].next).filter(|next| next != node)).collect()
    }

    pub fn caption(&self) -> String {
        let Some(step) = self.search.steps.get(self.step) else { return self.conclusion() };
        let name = &self.names[&step.node];
        let opening = match self.step {
            0 => format!("The search begins at {name}, where the cost is 0."),
            _ => format!("Of all that are open, {name} is the cheapest, so its {} is final.", cost(step.cost)),
        };
        let told = |offer: &Offer| {
            let verdict = match offer.before {
                Some(before) if offer.is_taken() => format!(" (better than its {})", cost(before)),
                Some(before) => format!(" (no better than its {})", cost(before)),
                None => String::new(),
            };
            format!("{} {}{verdict}", self.names[&offer.node], cost(offer.cost))
        };
        let offers = Vec::from_iter(step.offers.iter().take(MAX_OFFERS_TOLD).map(told)).join(", ");
        match step.offers.len() {
            0 if step.node == self.start => opening,
            0 => format!("{opening} It has no one to make an offer to."),
            1..=MAX_OFFERS_TOLD => format!("{opening} It offers {offers}."),
            count => format!("{opening} It offers {offers}, and {} more.", count - MAX_OFFERS_TOLD),
        }
    }

    fn conclusion(&self) -> String {
        let known = self.known();
        let way = Vec::from_iter(self.way(&known).into_iter().map(|node| self.names[&node].as_str()));
        match known.get(&self.start).filter(|_| !way.is_empty()) {
            Some(start) => {
                format!(
                    "Each points the way on, so one search serves a herd: {}, for {}.",
                    way.join(" › "),
                    cost(start.cost)
                )
            }
            None if self.search.is_cut_short => "The search goes on, but no more steps are shown.".to_owned(),
            None => "None is left open, and the start had no offer: there is no way.".to_owned(),
        }
    }

    pub fn draw(&self, painter: &WorldPainter) {
        let (known, places) = (self.known(), &self.search.places);
        for (&node, it) in &known {
            match it.is_final {
                true => painter.arrow(places[node], places[it.next], 2.5, GOLD),
                false => painter.dashed(places[node], places[it.next], 1.5, BLUE),
            }
        }
        match self.search.steps.get(self.step) {
            Some(step) => {
                for offer in &step.offers {
                    painter.line(places[step.node], places[offer.node], 2.5, if offer.is_taken() { BLUE } else { RED });
                }
                painter.ring(places[step.node], 14.0 / painter.camera.zoom, 3.0, Color32::WHITE);
            }
            None => painter.path(&Vec::from_iter(self.way(&known).into_iter().map(|node| places[node])), 7.0, GOLD),
        }
    }

    /// The most recently updated nodes get their labels placed first.
    pub fn label(&self, painter: &WorldPainter) {
        let (known, places) = (self.known(), &self.search.places);
        let ink = |node: &NodeState| if node.is_final { GOLD } else { BLUE };
        known.iter().for_each(|(&node, it)| painter.dot(places[node], 6.0, ink(it)));
        let mut latest = Vec::from_iter(&known);
        sort_by_key(&mut latest, |(_, it)| std::cmp::Reverse(it.since));
        let mut taken: Vec<Point> = Vec::new();
        for (node, it) in latest.into_iter().take(MAX_LABELS) {
            let foot = |lift: f32| painter.camera.to_screen(places[*node]) - Point::new(0.0, lift.into());
            let is_free =
                |at: Point| taken.iter().all(|other| (other.x - at.x).abs() > 56.0 || (other.y - at.y).abs() > 19.0);
            if let Some(lift) = [13.0, -28.0].into_iter().find(|&lift| is_free(foot(lift))) {
                painter.label(places[*node], lift, &format!("{}: {}", self.names[node], cost(it.cost)), ink(it));
                taken.push(foot(lift));
            }
        }
    }

    pub fn has_reached(&self) -> impl Fn(usize) -> bool {
        let known = self.known();
        move |node| known.contains_key(&node)
    }

    pub fn start(&self) -> usize {
        self.start
    }
}

fn cost(cost: f64) -> String {
    if cost >= 20.0 { format!("{cost:.0}") } else { number(cost) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scenario;

    #[test]
    fn the_captions_tell_of_each_offer_and_end_with_the_way() {
        let text = r#"{ world: { width: 99, height: 99 }, trails: { nodes: { a: [1, 1], b: [5, 5], c: [9, 1] }, links: [
            { from: "a", to: "c", cost: 5 }, { from: "b", to: "c", cost: 1 }, { from: "a", to: "b", cost: 1 }] } }"#;
        let scenario = Scenario::from_json(text).unwrap();
        let mut stepper =
            Stepper::on_trails(scenario.trails.search("c").unwrap(), scenario.spec.trails.nodes.keys(), "a");
        let captions = [(); 4].map(|()| (stepper.caption(), stepper.turn(1)).0);
        assert_eq!(captions[0], "The search begins at c, where the cost is 0. It offers a 5, b 1.");
        assert!(captions[1].ends_with("so its 1 is final. It offers a 2 (better than its 5)."), "{}", captions[1]);
        assert!(captions[3].ends_with("a › b › c, for 2."), "{}", captions[3]);
    }
}
