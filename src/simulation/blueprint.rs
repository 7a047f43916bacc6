//! What a restart begins from: the scenario, with all that a user has built since.

use std::collections::HashSet;

use super::api::Simulation;
use super::persist::with_land;
use crate::Error;
use crate::geometry::{Point, Rect, RectGrid, Square};
use crate::organism::{Id, species_named};
use crate::random::Purpose;
use crate::scenario::limits::MOST_LISTED;
use crate::scenario::spec::{OrganismSpec, Spec};
use crate::scenario::{Files, Scenario};
use crate::simulation::birth::{Reservations, places_round, starting_radius};
use crate::simulation::edit::{self, Edit, EditKind, Paint};
use crate::simulation::observe::Event;
use crate::simulation::setup::Setup;
use crate::simulation::world::World;

/// An edit that was made, and who came or went by it.
#[derive(Clone, Debug)]
pub(crate) struct Deed {
    pub edit: Edit,
    events: Vec<Event>,
}

impl Deed {
    pub fn done_to(world: &mut Simulation, edit: Edit) -> Result<Self, Error> {
        let earlier = world.events().len();
        world.apply(&edit)?;
        Ok(Self { edit, events: world.events()[earlier..].to_vec() })
    }
}

/// `start` is the world as it was opened, and `files` has the newest scripts. What the world's script or a timed event
/// has done since is left out, as it will happen again.
pub(crate) fn blueprint<'a>(
    start: &Simulation,
    files: Files,
    deeds: impl Iterator<Item = &'a Deed> + Clone,
) -> Result<Scenario, Error> {
    let first = Scenario { files, ..start.first_scenario().clone() };
    let scenario = deeds.clone().fold(first, |held, deed| held.with_all(deed.edit.settings()).unwrap_or(held));
    let is_a_save = start.made_from.is_none();
    if !is_a_save && deeds.clone().all(|deed| deed.edit.changes_scenario()) {
        return Ok(scenario);
    }
    let mut site = World::empty(Setup { scenario: scenario.clone(), ..start.world.setup.clone() });
    if is_a_save && scenario.spec.events.is_empty() && scenario.spec.script.is_none() {
        site.land = start.world.land.clone();
        site.land.refit(&scenario.species);
    }
    let mut cast = Cast::of(start, &scenario);
    for deed in deeds {
        match &deed.edit.0 {
            EditKind::Place { .. } | EditKind::Brush(_, Paint::Scatter(_)) => cast.add(&deed.events),
            EditKind::Remove(_) => cast.remove(&deed.events),
            EditKind::Brush(swath, Paint::Clear(only)) => {
                let bounds = scenario.terrain.bounds();
                cast.clear(&RectGrid::new(edit::outline(swath, bounds), bounds), only.as_deref());
                cast.remove(&deed.events);
            }
            EditKind::Goal { id, species, at, to } => cast.give_goal(*id, species, *at, *to),
            _ if deed.edit.changes_scenario() => {}
            // It can fail only where it rested on what an event or a script had done.
            _ => _ = edit::apply(&mut site, &deed.edit),
        }
    }
    let fields = site.setup.scenario.spec.fields.clone();
    let spec = Spec { organisms: with_room(cast.listed, &site), fields, ..cast.spec };
    if spec.organisms.len() > MOST_LISTED {
        return Err(Error::refused(format!("a scenario lists at most {MOST_LISTED} organisms")));
    }
    with_land(&scenario, spec, &site.land)
}

/// Who is there at the start.
struct Cast<'a> {
    start: &'a Simulation,
    /// For its counts.
    spec: Spec,
    /// Each with its id in the world on show, where that is known.
    listed: Vec<(Option<Id>, OrganismSpec)>,
    /// Those at the start whom the counts still stand for.
    counted: HashSet<Id>,
}

impl<'a> Cast<'a> {
    fn of(start: &'a Simulation, scenario: &Scenario) -> Self {
        let mut spec = Spec::clone(&scenario.spec);
        let (is_a_save, written) = (start.made_from.is_none(), std::mem::take(&mut spec.organisms));
        let unlisted = written.len() as u64 + 1..;
        let founders = written.len() as u64 + scenario.species.iter().map(|it| u64::from(it.count)).sum::<u64>();
        let ids = start.organisms().map(|organism| organism.id());
        let counted = ids.filter(|id| unlisted.contains(&id.get()) && (is_a_save || id.get() <= founders)).collect();
        let mut cast = Self { start, spec, listed: (1..).map(Id::new).zip(written).collect(), counted };
        if is_a_save && scenario.spec.script.is_none() && scenario.spec.events.is_empty() {
            // Only a brush can have brought a species that the scenario starts without.
            let written: HashSet<u16> = scenario.placed.iter().map(|placed| placed.species).collect();
            let brought = (0..).zip(&*scenario.species).filter(|(at, it)| it.count == 0 && !written.contains(at));
            brought.for_each(|(_, species)| cast.list_the_counted(&species.name));
        }
        cast
    }

    /// Puts those whom a species' count stands for in the list, where they began.
    fn list_the_counted(&mut self, species: &str) {
        let counted = self.start.organisms().filter(|it| it.species() == species && self.counted.remove(&it.id()));
        let entry =
            |it: crate::Organism| (Some(it.id()), adult(species, it.position().rounded_for(it.radius() / 10.0)));
        self.listed.extend(counted.map(entry));
        self.spec.species.get_mut(species).into_iter().for_each(|species| species.count = 0);
    }

    fn uncount(&mut self, id: Id, species: &str) {
        if let Some(species) = self.spec.species.get_mut(species).filter(|_| self.counted.remove(&id)) {
            species.count = species.count.saturating_sub(1);
        }
    }

    fn add(&mut self, events: &[Event]) {
        for event in events {
            if let Event::Placed { id, species, at } = event {
                self.listed.push((Some(*id), adult(species, *at)));
            }
        }
    }

    fn remove(&mut self, events: &[Event]) {
        let mut gone = HashSet::new();
        for event in events {
            if let Event::Died { id, species, .. } = event {
                gone.insert(Some(*id));
                self.uncount(*id, species);
            }
        }
        self.listed.retain(|(id, _)| !gone.contains(id));
    }

    /// A count would put them there again, so it becomes a list.
    fn clear(&mut self, area: &RectGrid, only: Option<&str>) {
        let is_swept = |species: &str, at: Point| {
            only.is_none_or(|only| only == species) && !area.overlapping(Rect::around(at, 1e-3)).is_empty()
        };
        let swept = self
            .start
            .organisms()
            .filter(|it| self.counted.contains(&it.id()) && is_swept(it.species(), it.position()));
        for species in std::collections::BTreeSet::from_iter(swept.map(|organism| organism.species())) {
            self.list_the_counted(species);
        }
        self.listed.retain(|(_, organism)| !is_swept(&organism.species, organism.at));
    }

    fn give_goal(&mut self, id: Id, species: &str, at: Point, to: Point) {
        let place = self.listed.iter().position(|(held, _)| *held == Some(id)).unwrap_or_else(|| {
            self.uncount(id, species);
            self.listed.push((Some(id), adult(species, at)));
            self.listed.len() - 1
        });
        self.listed[place].1.goal = Some(to);
    }
}

fn adult(species: &str, at: Point) -> OrganismSpec {
    let (species, memory, genes) = (species.to_owned(), Default::default(), Default::default());
    OrganismSpec { species, at, goal: None, age: None, start_energy: None, bred_ago: None, memory, genes }
}

/// They were put down at different times, and the land may have changed under them. As in a living world, an
/// animal with no room moves aside, and a plant is left out.
fn with_room(listed: Vec<(Option<Id>, OrganismSpec)>, site: &World) -> Vec<OrganismSpec> {
    let (scenario, mut reservations) = (&site.setup.scenario, Reservations::default());
    let with_place = |(index, (_, organism)): (usize, (Option<Id>, OrganismSpec))| {
        let kind = species_named(&scenario.species, &organism.species).ok()?;
        let (species, key) = (&scenario.species[kind], site.key(Purpose::Placement).of(index as u64));
        let radius = starting_radius(organism.age, &species.numbers, scenario.rules().life_cycle);
        let mut takes = |square: &Square| {
            site.land.terrain.fits(square.centre, radius)
                && site.land.bears(species, *square)
                && reservations.try_reserve_for(species, *square)
        };
        if takes(&Square { centre: organism.at, radius }) {
            return Some(organism);
        }
        let footing = Some(&site.land.footings[kind]).filter(|_| !species.is_plant())?;
        let nearest = Square { centre: footing.nearest_free_by_lot(organism.at, radius, key)?, radius };
        let round = places_round(nearest, key.stream());
        let place = round.map(|square| Square { centre: square.centre.rounded_for(radius), radius }).find(takes)?;
        Some(OrganismSpec { at: place.centre, ..organism })
    };
    listed.into_iter().enumerate().filter_map(with_place).collect()
}
