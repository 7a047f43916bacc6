//! Which organisms of a running world the document's list and counts stand for.

use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

use crate::geometry::{Point, Rect, RectGrid};
use crate::organism::{Id, Organism};
use crate::scenario::Scenario;
use crate::scenario::spec::{OrganismSpec, Spec};
use crate::simulation::api::Simulation;
use crate::simulation::observe::Event;

/// Each method makes the matching change to the `spec` that it is given.
#[derive(Clone)]
pub(super) struct Founders {
    /// By index in the list. `None` for one that found no room.
    listed: Vec<Option<Id>>,
    /// The ids placed by species' counts, except for `uncounted`.
    counted: RangeInclusive<u64>,
    uncounted: BTreeSet<Id>,
}

impl Founders {
    /// `started` is the scenario that the world was made from, and `found_room` says which of the document's
    /// listed organisms are in it.
    pub fn at_start(started: &Scenario, found_room: &[bool]) -> Self {
        let mut ids = (1..).map(Id::new);
        let listed = found_room.iter().map(|&has_room| if has_room { ids.next()? } else { None }).collect();
        let first = started.placed.len() as u64 + 1;
        let counts: u64 = started.species.iter().map(|species| u64::from(species.count)).sum();
        Self { listed, counted: first..=first + counts - 1, uncounted: BTreeSet::new() }
    }

    /// The founders of a save may be long dead, so its counts stand for all who are alive in it and not listed.
    pub fn of_save(listed: Vec<Option<Id>>, world: &Simulation) -> Self {
        let counted = 1..=world.world.entities.next_id.get() - 1;
        Self { uncounted: listed.iter().flatten().copied().collect(), listed, counted }
    }

    pub fn listed_ids(&self) -> &[Option<Id>] {
        &self.listed
    }

    fn is_counted(&self, id: Id) -> bool {
        self.counted.contains(&id.get()) && !self.uncounted.contains(&id)
    }

    fn list(&mut self, id: Id, species: &str, at: Point, spec: &mut Spec) {
        self.listed.push(Some(id));
        spec.organisms.push(OrganismSpec::adult(species, at));
    }

    fn uncount(&mut self, id: Id, species: &str, spec: &mut Spec) {
        if let Some(species) = spec.species.get_mut(species).filter(|species| species.count > 0 && self.is_counted(id))
        {
            species.count -= 1;
            self.uncounted.insert(id);
        }
    }

    fn retain(&mut self, spec: &mut Spec, keeps: impl Fn(Option<Id>, &OrganismSpec) -> bool) {
        let kept =
            Vec::from_iter(self.listed.iter().zip(spec.organisms.iter()).map(|(&id, organism)| keeps(id, organism)));
        self.keep_only(&kept, spec);
    }

    /// `kept` is by place in the list.
    pub fn keep_only(&mut self, kept: &[bool], spec: &mut Spec) {
        self.listed = self.listed.iter().zip(kept).filter_map(|(&id, &is_kept)| is_kept.then_some(id)).collect();
        spec.retain_organisms(kept);
    }

    /// Moves at most `limit` organisms from a species' count to the list, at their starting positions.
    pub fn list_the_counted(&mut self, species: &str, limit: u32, spec: &mut Spec, start: &Simulation) {
        let counted = start.organisms().filter(|it| it.species() == species && self.is_counted(it.id()));
        for organism in Vec::from_iter(counted.take(limit as usize)) {
            self.list(organism.id(), species, organism.position().rounded_for(organism.radius() / 10.0), spec);
            self.uncount(organism.id(), species, spec);
            self.uncounted.insert(organism.id());
        }
    }

    pub fn add(&mut self, events: &[Event], spec: &mut Spec) {
        for event in events {
            if let Event::Placed { id, species, at } = event {
                self.list(*id, species, *at, spec);
            }
        }
    }

    pub fn remove(&mut self, events: &[Event], spec: &mut Spec) {
        let mut gone = HashSet::new();
        for event in events {
            if let Event::Died { id, species, .. } = event {
                gone.insert(Some(*id));
                self.uncount(*id, species, spec);
            }
        }
        self.retain(spec, |id, _| !gone.contains(&id));
    }

    /// A count would refill the cleared area, so it becomes a list.
    pub fn clear(&mut self, area: &RectGrid, only: Option<&str>, spec: &mut Spec, start: &Simulation) {
        let is_swept = |species: &str, at: Point| {
            only.is_none_or(|only| only == species) && !area.overlapping(Rect::around(at, 1e-3)).is_empty()
        };
        let is_counted = |it: &Organism| spec.species[it.species()].count > 0 && self.is_counted(it.id());
        let swept = start.organisms().filter(|it| is_counted(it) && is_swept(it.species(), it.position()));
        for species in BTreeSet::from_iter(swept.map(|organism| organism.species())) {
            self.list_the_counted(species, spec.species[species].count, spec, start);
        }
        let names = Vec::from_iter(spec.species.keys().cloned());
        let own_name = |written: &str| crate::words::find_name(written, names.iter().map(String::as_str));
        self.retain(spec, |_, it| own_name(&it.species).is_none_or(|at| !is_swept(&names[at], it.at)));
    }

    pub fn give_goal(&mut self, animal: &Organism, to: Point, spec: &mut Spec) {
        let (id, species) = (animal.id(), animal.species());
        let place = self.listed.iter().position(|held| *held == Some(id)).unwrap_or_else(|| {
            self.uncount(id, species, spec);
            self.list(id, species, animal.position().rounded_for(animal.radius()), spec);
            self.listed.len() - 1
        });
        spec.organisms[place].goal = Some(to);
    }
}
