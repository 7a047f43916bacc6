//! Finding an organism in a scene, by id or by place.

use super::scene::{Figure, Scene};
use crate::{Id, Point};

impl Scene {
    pub fn figure(&self, id: Id) -> Option<&Figure> {
        [&self.animals, &self.plants]
            .into_iter()
            .find_map(|figures| Some(&figures[figures.binary_search_by_key(&id, |figure| figure.id).ok()?]))
    }

    /// The organism drawn at `at`, or within `slack` units of it. Animals lie over plants.
    pub fn pick(&self, at: Point, slack: f64, progress: f64) -> Option<&Figure> {
        let gap = |figure: &Figure| (figure.shown_at(progress) - at).max_norm() - figure.radius;
        let animals = self.animals.iter().map(|figure| (gap(figure) - slack / 2.0, figure));
        let near = animals
            .chain(self.plants.iter().map(|figure| (gap(figure), figure)))
            .filter(|&(gap, _)| gap <= slack / 2.0);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, figure)| figure)
    }
}
