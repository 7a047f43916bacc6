//! Setting up each run of a sweep.

use std::collections::BTreeSet;
use std::path::Path;

use super::design::{Design, StoredOrigin, hash};
use super::{Axis, Grid, SweepFolder};
use crate::experiment::RunOutcome;
use crate::files::{file_error, read_bytes};
use crate::scenario::{Files, Setting};
use crate::simulation::{Edit, is_save};
use crate::words::{clipped, same_key};
use crate::{Behaviours, Error, Scenario, Simulation};

const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// What every run starts from. It is read once, so that editing a file changes no sweep under way.
enum Base {
    Scenario(Box<Scenario>, Behaviours),
    Save(Box<Simulation>),
}

impl Base {
    fn open(name: &Path, grid: &Grid, behaviours: &Behaviours) -> Result<(Self, StoredOrigin), Error> {
        if is_save(name) {
            let mut save = Box::new(Simulation::load(name, behaviours)?);
            let varied = grid.vary.iter().flat_map(|axis| &axis.values);
            save.files_mut().reread_scripts(grid.set.iter().map(|(_, value)| value).chain(varied))?;
            return Ok((Self::Save(save), StoredOrigin::Save(hash(&read_bytes(name, u64::MAX - 1)?))));
        }
        let scenario = Scenario::open(name)?;
        let origin = StoredOrigin::Scenario(serde_json::json!(scenario.spec));
        Ok((Self::Scenario(Box::new(scenario), behaviours.clone()), origin))
    }

    fn scenario(&self) -> &Scenario {
        match self {
            Self::Scenario(scenario, _) => scenario,
            Self::Save(save) => save.scenario(),
        }
    }

    fn start(&self, settings: Vec<Setting>) -> Result<Simulation, Error> {
        match self {
            Self::Scenario(scenario, behaviours) => Simulation::new(&scenario.with_all(&settings)?, behaviours),
            Self::Save(save) => {
                let mut simulation = Simulation::clone(save);
                simulation.apply(&Edit::set_all(settings))?;
                Ok(simulation)
            }
        }
    }

    /// Keeps files that have been read, for every run to use.
    fn hold(&mut self, files: Files) {
        match self {
            Self::Scenario(scenario, _) => scenario.files = files,
            Self::Save(save) => *save.files_mut() = files,
        }
    }

    /// Tries each value once. That finds most mistakes at once, and reads the files that values name.
    /// Gives their warnings.
    fn try_values(&mut self, grid: &Grid) -> Result<BTreeSet<String>, Error> {
        let mut warnings = BTreeSet::new();
        for (index, axis) in grid.vary.iter().enumerate() {
            for run in (0..axis.values.len()).map(|value| value * grid.stride(index)) {
                let tried = self.scenario().with_all(&grid.settings(run)).map_err(|error| in_run(grid, run, error))?;
                warnings.extend(tried.warnings);
                self.hold(tried.files);
            }
        }
        Ok(warnings)
    }
}

pub(crate) struct Sweep {
    pub design: Design,
    pub warnings: BTreeSet<String>,
    base: Base,
}

impl Sweep {
    /// The seeds count up from the scenario's, or from the one that the grid sets.
    pub fn new(scenario: &Path, mut grid: Grid, behaviours: &Behaviours) -> Result<Self, Error> {
        grid.check_limits().map_err(Error::refused)?;
        check_paths(&grid)?;
        let (mut base, origin) = Base::open(scenario, &grid, behaviours)?;
        let mut warnings = base.try_values(&grid)?;
        let first = base.scenario().with_all(&grid.settings(0))?;
        warnings.extend(first.warnings.iter().cloned());
        base.hold(first.files.clone());
        grid.set.retain(|(path, _)| !same_key(path, "seed"));
        let files = first.files.texts.iter().map(|(name, text)| (name.clone(), hash(text.as_bytes()))).collect();
        let (first_seed, release) = (first.seed(), RELEASE.to_owned());
        let id = hash(serde_json::json!((&release, &grid, first_seed, &origin, &files)).to_string().as_bytes());
        let name = base.scenario().name().to_owned();
        Ok(Self { design: Design { id, release, name, grid, first_seed, origin, files }, warnings, base })
    }

    /// This run's world before its first tick, just as `terrarium run` makes it.
    pub fn start(&self, run: usize) -> Result<Simulation, Error> {
        let (grid, seed) = (&self.design.grid, self.design.seed(run));
        let mut settings = grid.settings(run);
        settings.push(("seed".to_owned(), seed.to_string()));
        self.base.start(settings).map_err(|error| self.naming_run(run, error))
    }

    pub fn naming_run(&self, run: usize, error: Error) -> Error {
        in_run(&self.design.grid, run, error).reworded(|text| format!("{text}, seed {}", self.design.seed(run)))
    }

    /// Refuses to add to another release's runs, unless the busiest comes out the same in this release.
    /// Digests do not compare between releases, so every count and mean must. One run is no proof, so it gives a warning.
    pub fn check_continues(&self, folder: &SweepFolder, is_stopped: fn() -> bool) -> Result<Option<String>, Error> {
        let Design { release, grid, .. } = &folder.design;
        if release == RELEASE {
            return Ok(None);
        }
        let events = |outcome: &RunOutcome| outcome.species.values().map(|tally| tally.births).sum::<u64>();
        let Some((run, stored)) = folder.outcomes().max_by_key(|(_, outcome)| events(outcome)) else { return Ok(None) };
        match RunOutcome::of(&mut self.start(run)?, grid.ticks, None, is_stopped, |_| ())? {
            Some(repeated) if repeated.species != stored.species => {
                let cause = format!("Terrarium {} began this sweep, and its runs differ", clipped(release, 40));
                Err(file_error(folder.path(), format!("{cause} from this release's; finish it with that release")))
            }
            _ => Ok(Some(format!(
                "Terrarium {} began this sweep. Its run {} comes out the same in this release, but others may not; use a new --out to have all from one release",
                clipped(release, 40),
                run + 1
            ))),
        }
    }
}

fn in_run(grid: &Grid, run: usize, error: Error) -> Error {
    let values = grid.values(run).map(|(path, value)| format!(", {}={}", clipped(path, 80), clipped(value, 80)));
    error.reworded(|text| format!("{text}\nin run {}{}", run + 1, values.collect::<String>()))
}

/// Refuses an axis whose values another setting would undo.
fn check_paths(grid: &Grid) -> Result<(), Error> {
    for (index, Axis { path, .. }) in grid.vary.iter().enumerate() {
        let is_undone_by = |other: &str| {
            other.split('.').count() <= path.split('.').count()
                && path.split('.').zip(other.split('.')).all(|(a, b)| same_key(a, b))
        };
        let cause = if same_key(path, "seed") {
            "seeds are varied by --seeds N, counting up from --seed S"
        } else if grid.vary[index + 1..].iter().any(|later| is_undone_by(&later.path)) {
            "a later --vary replaces this key"
        } else if grid.set.iter().any(|(fixed, _)| same_key(fixed, path)) {
            "this key is also given to --set"
        } else {
            continue;
        };
        return Err(Error::refused(format!("--vary {}: {cause}", clipped(path, 100))));
    }
    Ok(())
}
