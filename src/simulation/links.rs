//! Making and removing links, at both of their ends.

use smol_str::SmolStr;

use super::entities::{Entities, STILL_THERE};
use crate::organism::{Id, Identity, Links};

impl Entities {
    /// Does nothing unless both are alive.
    pub fn link(&mut self, [one, other]: [Id; 2], name: &str) {
        let [Some((first, _)), Some((second, _))] = [one, other].map(|id| self.find(id)) else { return };
        let [is_new, _] = [(first, other), (second, one)].map(|(entity, other)| {
            if !self.ecs.satisfies::<&Links>(entity) {
                self.ecs.insert_one(entity, Links::default()).expect(STILL_THERE);
            }
            self.ecs.query_one_mut::<&mut Links>(entity).expect("it has them by now").add(other, name)
        });
        self.link_count += usize::from(is_new);
    }

    /// With no name, it removes every link between the two.
    pub fn unlink(&mut self, [one, other]: [Id; 2], name: Option<&str>) {
        let [removed, _] = [(one, other), (other, one)].map(|(id, other)| {
            let Some((entity, _)) = self.find(id) else { return 0 };
            let Ok(links) = self.ecs.query_one_mut::<&mut Links>(entity) else { return 0 };
            let removed = links.remove(other, name);
            if links.all().next().is_none() {
                _ = self.ecs.remove_one::<Links>(entity);
            }
            removed
        });
        self.link_count -= removed;
    }

    pub fn unlink_all(&mut self, id: Id) {
        let found = (self.link_count > 0).then(|| self.ecs.get::<&Links>(self.find(id)?.0).ok()).flatten();
        let all = found.map_or_else(Vec::new, |links| links.all().map(|(other, name)| (other, name.clone())).collect());
        // In reverse, so that no removal shifts the remaining entries.
        all.into_iter().rev().for_each(|(other, name)| self.unlink([id, other], Some(&name)));
    }

    /// Each link once, with the lower id first, sorted.
    pub fn links(&self) -> Vec<(Id, Id, SmolStr)> {
        let mut all = Vec::with_capacity(self.link_count);
        for (&Identity { id, .. }, links) in &mut self.ecs.query::<(&Identity, &Links)>() {
            all.extend(links.all().filter(|&(other, _)| id < other).map(|(other, name)| (id, other, name.clone())));
        }
        all.sort_unstable();
        all
    }

    /// Whether every link joins two living organisms and is stored at both ends. A damaged save may break this.
    pub fn are_links_sound(&self) -> bool {
        let links = self.ecs.view::<&Links>();
        let holds =
            |id, other, name: &str| self.find(id).and_then(|it| links.get(it.0)).is_some_and(|it| it.has(other, name));
        self.ecs
            .query::<(&Identity, &Links)>()
            .iter()
            .all(|(&Identity { id, .. }, links)| links.all().all(|(other, name)| other != id && holds(other, id, name)))
    }
}
