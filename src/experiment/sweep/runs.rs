use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::design::{Design, StoredOrigin, hash};
use super::run_rows::RunRows;
use super::{Grid, Plan, SweepFolder};
use crate::experiment::{MeasureNames, RunOutcome};
use crate::files::{file_error, read_bytes};
use crate::sort::CollectTree;
use crate::tooling::{Files, Folder, Setting, is_save};
use crate::words::{clipped, quoted, same_key};
use crate::{Behaviours, Edit, Error, Scenario, Simulation};

const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// Loaded once, so that editing a file cannot change a running sweep.
enum Base {
    Scenario(Box<Scenario>, Behaviours),
    Save(Box<Simulation>),
}

impl Base {
    fn open(name: &Path, behaviours: &Behaviours) -> Result<(Self, StoredOrigin), Error> {
        if is_save(name) {
            let save = Box::new(Simulation::load(name, behaviours)?);
            return Ok((Self::Save(save), StoredOrigin::Save(hash(&read_bytes(name, u64::MAX - 1)?))));
        }
        let scenario = Scenario::open(name)?;
        let origin = StoredOrigin::Scenario(scenario.written_spec());
        Ok((Self::Scenario(Box::new(scenario), behaviours.clone()), origin))
    }

    fn stored_in(folder: &SweepFolder, behaviours: &Behaviours) -> Result<Self, Error> {
        let Design { origin, files, texts, name, .. } = &folder.design;
        let is_whole =
            |(name, held): (&String, &String)| texts.get(name).is_some_and(|text| hash(text.as_bytes()) == *held);
        let lacking = |what: &str| {
            file_error(folder.path(), format!("this folder has no true copy of {what}, so it cannot be repeated"))
        };
        if let Some((name, _)) = files.iter().find(|&file| !is_whole(file)) {
            return Err(lacking(&quoted(name)));
        }
        let texts = texts.iter().map(|(name, text)| (name.clone(), text.as_str().into())).collect_tree();
        let files = Files::holding(Folder::Embedded, texts);
        if let StoredOrigin::Scenario(json) = origin {
            let scenario = Scenario::read(name.clone(), &json.to_string(), files)?;
            return Ok(Self::Scenario(Box::new(scenario), behaviours.clone()));
        }
        let opened = folder.start().map(|save| Self::open(&save, behaviours)).transpose()?;
        let (mut base, _) = opened.filter(|(_, held)| held == origin).ok_or_else(|| lacking("its save"))?;
        base.hold(files);
        Ok(base)
    }

    fn scenario(&self) -> &Scenario {
        match self {
            Self::Scenario(scenario, _) => scenario,
            Self::Save(save) => save.scenario(),
        }
    }

    fn start(&self, settings: Vec<Setting>) -> Result<Simulation, Error> {
        match self {
            Self::Scenario(scenario, behaviours) => {
                Simulation::new_or_failed(&scenario.with_all(&settings)?, behaviours)
            }
            Self::Save(save) => {
                let mut simulation = Simulation::clone(save);
                simulation.apply(&Edit::set_all(settings))?;
                Ok(simulation)
            }
        }
    }

    /// Caches loaded files for all runs.
    fn hold(&mut self, files: Files) {
        match self {
            Self::Scenario(scenario, _) => scenario.files = files,
            Self::Save(save) => *save.files_mut() = files,
        }
    }

    /// Tries each value once, to find errors early and load the files that values name.
    fn try_values(&mut self, grid: &Grid, mut note: impl FnMut(&Scenario)) -> Result<(), Error> {
        for run in grid.runs_with_each_value() {
            let tried = self.scenario().with_all(&grid.settings(run)).map_err(|error| in_run(grid, run, error))?;
            note(&tried);
            self.hold(tried.files);
        }
        Ok(())
    }
}

pub(crate) struct Sweep {
    pub design: Design,
    pub warnings: BTreeSet<String>,
    pub measures: MeasureNames,
    pub start: Option<PathBuf>,
    base: Base,
}

impl Sweep {
    /// The seeds count up from the scenario's, or from the one that the grid sets.
    pub fn new(scenario: &Path, plan: Plan, command: String, behaviours: &Behaviours) -> Result<Self, Error> {
        let (mut base, origin) = Base::open(scenario, behaviours)?;
        let grid = plan.grid(base.scenario())?;
        if let Base::Save(save) = &mut base {
            let varied = grid.vary.iter().flat_map(|axis| &axis.values);
            save.files_mut().reread_scripts(grid.set.iter().map(|(_, value)| value).chain(varied))?;
        }
        let start = is_save(scenario).then(|| scenario.to_owned());
        Self::on(base, origin, grid, command, behaviours).map(|sweep| Self { start, ..sweep })
    }

    pub fn repeating(folder: &SweepFolder, behaviours: &Behaviours) -> Result<Self, Error> {
        let Design { origin, mut grid, command, first_seed, charted, .. } = folder.design.clone();
        grid.set.push(("seed".to_owned(), first_seed.to_string()));
        let sweep = Self::on(Base::stored_in(folder, behaviours)?, origin, grid, command, behaviours)?;
        Ok(Self { start: folder.start(), design: Design { charted, ..sweep.design }, ..sweep })
    }

    fn on(
        mut base: Base,
        origin: StoredOrigin,
        mut grid: Grid,
        command: String,
        behaviours: &Behaviours,
    ) -> Result<Self, Error> {
        let (mut warnings, mut measures) = (BTreeSet::new(), MeasureNames::default());
        let note = |tried: &Scenario| {
            warnings.extend(tried.warnings.iter().cloned());
            measures.add(tried, behaviours);
        };
        base.try_values(&grid, note)?;
        let first = base.scenario().with_all(&grid.settings(0))?;
        warnings.extend(MeasureNames::chart_warnings(base.scenario(), behaviours));
        base.hold(first.files.clone());
        grid.set.retain(|(path, _)| !same_key(path, "seed"));
        let texts = first.files.texts.iter().map(|(name, text)| (name.clone(), text.to_string())).collect_tree();
        let files = first.files.texts.iter().map(|(name, text)| (name.clone(), hash(text.as_bytes()))).collect_tree();
        let (first_seed, release) = (first.seed(), RELEASE.to_owned());
        let id = hash(serde_json::json!((&release, &grid, first_seed, &origin, &files)).to_string().as_bytes());
        let (name, charted) = (base.scenario().name().to_owned(), charted_by(&first));
        let design = Design { id, release, name, grid, first_seed, origin, files, texts, command, charted };
        Ok(Self { design, warnings, measures, start: None, base })
    }

    /// The run's initial world, as `terrarium run` builds it. Its setup may have failed.
    pub fn start(&self, run: usize) -> Result<Simulation, Error> {
        let (grid, seed) = (&self.design.grid, self.design.seed(run));
        let mut settings = grid.settings(run);
        settings.push(("seed".to_owned(), seed.to_string()));
        self.base.start(settings).map_err(|error| self.naming_run(run, error))
    }

    pub fn naming_run(&self, run: usize, error: Error) -> Error {
        in_run(&self.design.grid, run, error).reworded(|text| format!("{text}, seed {}", self.design.seed(run)))
    }

    pub fn outcome(
        &self,
        run: usize,
        is_stopped: fn() -> bool,
        mut after_tick: impl FnMut(&Simulation) -> Result<(), Error>,
    ) -> Result<Option<RunOutcome>, Error> {
        let (mut world, Grid { ticks, series, .. }) = (self.start(run)?, &self.design.grid);
        let mut rows = RunRows::default();
        let outcome = rows.record(&world).and_then(|()| {
            let after_tick = |world: &Simulation| after_tick(world).and_then(|()| rows.record(world));
            let Some(outcome) = RunOutcome::of(&mut world, *ticks, *series, is_stopped, after_tick)? else {
                return Ok(None);
            };
            Ok(Some(RunOutcome { tables: rows.finish()?, ..outcome }))
        });
        Ok(outcome.unwrap_or_else(|error| Some(RunOutcome::failed(world.tick(), &error))))
    }

    /// Refuses to add to another release's runs, since any rule may have changed.
    pub fn check_continues(folder: &SweepFolder) -> Result<(), Error> {
        let Design { release, .. } = &folder.design;
        if release == RELEASE {
            return Ok(());
        }
        let cause = format!(
            "Terrarium {} began this sweep; finish it with that release, or use a new --out",
            clipped(release, 40)
        );
        Err(file_error(folder.path(), cause))
    }
}

fn in_run(grid: &Grid, run: usize, error: Error) -> Error {
    let values = grid.values(run).map(|(path, value)| format!(", {}={}", clipped(path, 80), clipped(value, 80)));
    error.reworded(|text| format!("{text}\nin run {}{}", run + 1, values.collect::<String>()))
}

fn charted_by(scenario: &Scenario) -> Vec<String> {
    let mut seen = BTreeSet::new();
    scenario
        .spec
        .charts
        .values()
        .flat_map(|chart| chart.measures())
        .filter(|&name| seen.insert(name))
        .cloned()
        .collect()
}
