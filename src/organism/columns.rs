//! Many organisms as columns of numbers.

use super::{Id, Organism, Species};
use crate::Error;
use crate::words::{find_name, unknown};

type Read = fn(&Organism) -> f64;

const COLUMNS: [(&str, Read); 17] = [
    ("species_index", |it| it.species_index() as f64),
    ("x", |it| it.position().x),
    ("y", |it| it.position().y),
    ("velocity.x", |it| it.velocity().x),
    ("velocity.y", |it| it.velocity().y),
    ("radius", |it| it.radius()),
    ("energy", |it| it.energy()),
    ("health", |it| it.health()),
    ("age", |it| it.age() as f64),
    ("generation", |it| it.generation().into()),
    ("founder", |it| it.founder().get() as f64),
    ("signal", |it| it.signal().into()),
    ("traits.radius", |it| it.traits().radius),
    ("traits.speed", |it| it.speed()),
    ("traits.sight", |it| it.sight()),
    ("traits.strength", |it| it.strength()),
    ("traits.camouflage", |it| it.camouflage()),
];

/// Living organisms as columns of numbers, in order of id. Each column is read only when it is asked for.
///
/// ```
/// use terrarium::{Behaviours, Scenario, Simulation};
///
/// let world = Simulation::new(&Scenario::built_in("meadow")?, &Behaviours::new())?;
/// let rabbits = world.columns(Some("rabbit"))?;
/// assert_eq!(rabbits.column("energy")?.len(), rabbits.ids().len());
/// # Ok::<(), terrarium::Error>(())
/// ```
#[derive(Debug)]
pub struct Columns<'a> {
    rows: Vec<Organism<'a>>,
    /// Sorted.
    genes: Vec<&'a str>,
}

impl<'a> Columns<'a> {
    pub(crate) fn new(rows: Vec<Organism<'a>>, species: &'a [Species]) -> Self {
        let genes = species.iter().flat_map(|species| &species.genes).map(|gene| gene.name.as_str());
        Self { rows, genes: std::collections::BTreeSet::from_iter(genes).into_iter().collect() }
    }

    /// The id in each row.
    pub fn ids(&self) -> Vec<Id> {
        self.rows.iter().map(Organism::id).collect()
    }

    /// The columns' names: `species_index`, `x`, `y`, `velocity.x`, `velocity.y`, `radius`, `energy`, `health`, `age`,
    /// `generation`, `founder` and `signal`, which are as in [`Organism`]; `traits.NAME` for the five traits; and
    /// `genes.NAME`.
    pub fn names(&self) -> Vec<String> {
        let genes = self.genes.iter().map(|gene| format!("genes.{gene}"));
        COLUMNS.iter().map(|&(name, _)| name.to_owned()).chain(genes).collect()
    }

    /// The value in each row. It is NaN for a gene that the organism's species lacks.
    ///
    /// # Errors
    /// If there is no such column.
    pub fn column(&self, name: &str) -> Result<Vec<f64>, Error> {
        let names = self.names();
        let names = names.iter().map(String::as_str);
        let at = find_name(name, names.clone()).ok_or_else(|| Error::refused(unknown("column", name, names)))?;
        Ok(match COLUMNS.get(at) {
            Some(&(_, read)) => self.rows.iter().map(read).collect(),
            None => self.rows.iter().map(|it| it.gene(self.genes[at - COLUMNS.len()]).unwrap_or(f64::NAN)).collect(),
        })
    }
}
