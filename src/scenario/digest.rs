//! A scenario's part of the digest: everything that affects a running world.

use super::spec::Rules;
use super::{Scenario, SkySpec, TimedEvent};
use crate::ground::GroundType;
use crate::hash::{HashState, StateHasher};
use crate::organism::{BrainDesign, Individual, Species, Table, is_script_name};
use crate::words::plain_key;

impl HashState for Scenario {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Rules { life_cycle, sunlight, memory_limit, script_budget } = *self.rules();
        hasher.add((self.seed(), life_cycle, sunlight, memory_limit, script_budget));
        if self.terrain.wraps() {
            hasher.add("wrap");
        }
        if let Some(SkySpec { day, year, winter_growth }) = self.spec.sky {
            hasher.add(("sky", day, year, winter_growth));
        }
        hasher.add((&*self.timed_events, self.species.len() as u64));
        for species in self.species.iter() {
            let Species {
                name,
                kind,
                area,
                behaviour,
                params,
                navigation,
                eats,
                grazes,
                is_solid,
                genes,
                brain,
                individuals,
                mutations,
                numbers,
                shared_name: _,
                count: _,
                colour: _,
                sprite: _,
                art: _,
                by_ground,
                ground_costs,
            } = species;
            hasher.add((name.as_str(), kind.name(), area, navigation.name(), &eats[..]));
            hasher.add((Table::from_json(params), numbers));
            self.hash_script(behaviour, hasher);
            let default = GroundType::built_in().map(|it| if species.is_plant() { it.fertility } else { it.pace });
            if !default.eq(by_ground.iter().copied()) {
                hasher.add(("ground", &by_ground[..]));
            }
            if ground_costs.iter().any(|&cost| cost != 1.0) {
                hasher.add(("cost", &ground_costs[..]));
            }
            if let Some(BrainDesign { layers, mutation, start }) = brain {
                hasher.add(("brain", &**layers, mutation, start));
            }
            for Individual { genes, traits, brain } in individuals {
                hasher.add(("individual", traits.as_deref(), brain, genes.len() as u64));
                genes.iter().for_each(|&(gene, value)| hasher.add((gene as u64, value)));
            }
            // Unused features add nothing, so that adding a feature changes no existing digest.
            if !is_solid || !grazes.is_empty() || !genes.is_empty() || *mutations != [numbers.mutation; 5] {
                hasher.add((is_solid, &genes[..], &mutations[..], grazes.len() as u64));
                grazes.iter().for_each(|&field| hasher.add(field as u64));
            }
        }
        self.ground_types[GroundType::built_in().count()..].iter().for_each(|kind| hasher.add(kind.name.as_str()));
        self.fields.iter().for_each(|field| hasher.add(("field", field)));
        if !self.tables.all.is_empty() {
            hasher.add(("tables", self.tables.hash));
        }
        if let Some(script) = self.spec.world_script() {
            hasher.add(("world", Table::from_json(&self.spec.params)));
            [script].into_iter().chain(self.assignable_scripts()).for_each(|script| self.hash_script(script, hasher));
        }
    }
}

impl Scenario {
    fn hash_script(&self, name: &str, hasher: &mut StateHasher) {
        match self.files.bundle(name).filter(|_| is_script_name(name)) {
            Some(script) => hasher.add(script),
            None => hasher.add(("registered", plain_key(name).as_str())),
        }
    }
}

impl HashState for TimedEvent {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match *self {
            Self::Introduce { species, count, area } => hasher.add(("introduce", species, count, area)),
            Self::AddWall(wall) => hasher.add(("add_wall", wall)),
            Self::RemoveWall(area) => hasher.add(("remove_wall", area)),
            Self::Drought { ticks, growth } => hasher.add(("drought", ticks, growth)),
            Self::Ground(patch) => hasher.add(("ground", patch)),
        }
    }
}
