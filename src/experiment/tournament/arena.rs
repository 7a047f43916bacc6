//! The standard arena: a grid of plots, with each entrant starting in one and wildlife all over.

use serde_json::{Value, json};

use super::Condition;
use super::entrants::{Entrant, WILD_COLOURS, WILDLIFE};
use crate::random::{Purpose, StreamKey};
use crate::tooling::{Files, Folder, hex};
use crate::{Error, Kind, Scenario};

const PLOT_WIDTH: usize = 600;
const PLOT_HEIGHT: usize = 450;
const MIN_PLOTS: usize = 4;
const ROCKS_PER_PLOT: usize = 2;
/// How many animals an entrant starts with.
const HERD: usize = 10;
const PACK: usize = 2;

pub(super) struct Arena {
    columns: usize,
    rows: usize,
}

impl Arena {
    pub fn for_entrants(count: usize) -> Self {
        let plots = count.max(MIN_PLOTS);
        let columns = (plots - 1).isqrt() + 1;
        Self { columns, rows: plots.div_ceil(columns) }
    }

    pub fn plots(&self) -> usize {
        self.columns * self.rows
    }

    /// Each entrant's plot in match `index`, then the spare plots.
    ///
    /// Each round is a Latin square, so everyone starts once in every plot. It is shuffled so that neighbours vary.
    pub fn places(&self, first_seed: u64, index: usize) -> Vec<usize> {
        let plots = self.plots();
        let mut random = StreamKey::new(first_seed, (index / plots) as u64, Purpose::Placement).stream();
        let [order, leads] = [(); 2].map(|()| {
            let mut numbers: Vec<usize> = (0..plots).collect();
            random.shuffle(&mut numbers);
            numbers
        });
        leads.into_iter().map(|lead| order[(lead + index) % plots]).collect()
    }

    pub fn scenario(
        &self,
        name: &str,
        seed: u64,
        condition: &Condition,
        entrants: &[&Entrant],
        places: &[usize],
    ) -> Result<Scenario, Error> {
        let (mut species, mut files) = (self.wildlife(condition, entrants), Files::new(Folder::Embedded));
        for (entrant, &plot) in entrants.iter().zip(places) {
            species[&entrant.name] = self.species(entrant, plot);
            files.texts.extend(entrant.files.clone());
        }
        let scenario = json!({
            "name": name,
            "description": condition.description,
            "seed": seed,
            "scoreboard": Vec::from_iter(entrants.iter().map(|entrant| &entrant.name)),
            "world": { "width": self.columns * PLOT_WIDTH, "height": self.rows * PLOT_HEIGHT },
            "rocks": { "count": self.plots() * ROCKS_PER_PLOT },
            "species": species,
        });
        Scenario::read("the arena".to_owned(), &scenario.to_string(), files)
    }

    /// Every plot without a herd of its own adds wild rabbits, and every two without a pack add a
    /// wild fox. So there is prey and danger whoever enters.
    fn wildlife(&self, condition: &Condition, entrants: &[&Entrant]) -> Value {
        let plots_without = |diet| self.plots() - entrants.iter().filter(|entrant| entrant.diet == diet).count();
        let [plant, herbivore, carnivore, wolf] = WILDLIFE;
        let mut wildlife = json!({
            plant: (condition.plant)(self.plots()),
            herbivore: { "kind": "herbivore", "count": plots_without(Kind::Herbivore) * HERD },
            carnivore: { "kind": "carnivore", "count": plots_without(Kind::Carnivore) / 2 },
        });
        if condition.wolves_per_plot > 0 {
            // So much energy keeps them hungry, without breeding or starving.
            wildlife[wolf] = json!({ "kind": "carnivore", "count": self.plots() * condition.wolves_per_plot,
                "speed": 2.5, "strength": 25, "energy": 1e6, "start_energy": 0.3, "lifespan": 1e6 });
        }
        for (name, colour) in WILDLIFE.into_iter().zip(WILD_COLOURS) {
            wildlife.get_mut(name).into_iter().for_each(|species| species["colour"] = json!(hex(colour)));
        }
        wildlife
    }

    fn species(&self, entrant: &Entrant, plot: usize) -> Value {
        let (x, y) = (plot % self.columns * PLOT_WIDTH, plot / self.columns * PLOT_HEIGHT);
        let mut species = entrant.keys.clone();
        species["count"] = json!(if entrant.diet == Kind::Herbivore { HERD } else { PACK });
        species["colour"] = json!(hex(entrant.colour));

        species["area"] = json!({ "x": x, "y": y, "width": PLOT_WIDTH, "height": PLOT_HEIGHT });
        species
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn in_each_round_everyone_starts_once_in_every_plot_and_never_shares_one() {
        for entrants in 1..=40 {
            let arena = Arena::for_entrants(entrants);
            let plots = arena.plots();
            assert!(plots >= entrants);
            let round: Vec<Vec<usize>> = (plots..2 * plots).map(|index| arena.places(7, index)).collect();
            for one in 0..plots {
                assert_eq!(round[one].iter().collect::<BTreeSet<_>>().len(), plots);
                assert_eq!(round.iter().map(|places| places[one]).collect::<BTreeSet<_>>().len(), plots);
            }
        }
    }
}
