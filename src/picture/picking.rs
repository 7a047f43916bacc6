use super::scene::{Actor, Scene};
use crate::{Id, Point};

impl Scene {
    pub fn actor(&self, id: Id) -> Option<&Actor> {
        [&self.animals, &self.plants]
            .into_iter()
            .find_map(|actors| Some(&actors[actors.binary_search_by_key(&id, |actor| actor.id).ok()?]))
    }

    /// The organism drawn at `at`, or within `slack` units of it. Animals lie over plants.
    pub fn pick(&self, at: Point, slack: f64, progress: f64) -> Option<&Actor> {
        let gap = |actor: &Actor| (actor.shown_at(progress) - at).max_norm() - actor.radius;
        let animals = self.animals.iter().map(|actor| (gap(actor) - slack / 2.0, actor));
        let near =
            animals.chain(self.plants.iter().map(|actor| (gap(actor), actor))).filter(|&(gap, _)| gap <= slack / 2.0);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, actor)| actor)
    }
}
