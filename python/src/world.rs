//! One simulation, which any of Python's threads may use.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use numpy::ndarray::{Array2, Array3};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray3, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use rayon::prelude::*;
use terrarium::{Behaviours, Creature, Edit, Event, Id, Kind, Scenario, Simulation};

use crate::control::{Decisions, FateArrays, fate_arrays, ids_array, ids_in, senses_array, step_and_follow};
use crate::running::{Failure, Fallible, run, run_with_pool};

/// A long run stops this often to let Python handle signals.
const SLICE: Duration = Duration::from_millis(50);

type Settings = Vec<(String, String)>;
type Ids<'py> = Bound<'py, PyArray1<i64>>;
type Columns<'py> = Vec<(String, Bound<'py, PyArray1<f64>>)>;

#[pyclass(frozen, module = "terrarium._core")]
pub struct World(Mutex<Simulation>);

impl World {
    fn made(
        py: Python,
        make: impl FnOnce(&Behaviours) -> Result<Simulation, terrarium::Error> + Send,
    ) -> PyResult<Self> {
        run(py, || Ok(Self(Mutex::new(make(&Behaviours::new())?))))
    }

    /// A panic poisons the lock, so a world that was left half way through a tick is never used again.
    fn lock(&self) -> Fallible<MutexGuard<'_, Simulation>> {
        self.0.lock().map_err(|_| Failure("this world stopped on an internal error, and cannot go on".to_owned()))
    }

    fn with<Output: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut Simulation) -> Fallible<Output> + Send,
    ) -> PyResult<Output> {
        run_with_pool(py, |pool| {
            let world = &mut *self.lock()?;
            pool.install(|| work(world))
        })
    }

    /// For a reading that is too quick to be worth a change of thread.
    fn peek<Output: Send>(
        &self,
        py: Python,
        read: impl FnOnce(&Simulation) -> Fallible<Output> + Send,
    ) -> PyResult<Output> {
        run_with_pool(py, |_| read(&*self.lock()?))
    }
}

/// The living of a species that can be told what to do.
fn animals(world: &Simulation, species: &str) -> Fallible<Vec<Id>> {
    let ids = world.columns(Some(species))?.ids();
    let cause = match ids.first().and_then(|&id| world.organism(id)) {
        Some(first) if first.kind() == Kind::Plant => "is a plant",
        Some(first) if world.with_senses(first.id(), |_| ()).is_none() => "is an agent with no behaviour",
        _ => return Ok(ids),
    };
    Err(Failure(format!("{species:?} {cause}, so it has no senses or actions")))
}

#[pymethods]
impl World {
    #[staticmethod]
    fn open(py: Python, name: PathBuf, settings: Settings) -> PyResult<Self> {
        Self::made(py, |behaviours| Simulation::open(name, &settings, behaviours))
    }

    #[staticmethod]
    fn from_json(py: Python, text: String, settings: Settings) -> PyResult<Self> {
        Self::made(py, |behaviours| Simulation::new(&Scenario::from_json(&text)?.with_all(&settings)?, behaviours))
    }

    #[staticmethod]
    fn from_bytes(py: Python, bytes: &[u8]) -> PyResult<Self> {
        Self::made(py, |behaviours| Simulation::from_bytes(bytes, behaviours))
    }

    fn to_bytes(&self, py: Python) -> PyResult<Vec<u8>> {
        self.with(py, |world| Ok(world.to_bytes()?))
    }

    fn copy(&self, py: Python) -> PyResult<Self> {
        self.with(py, |world| Ok(Self(Mutex::new(world.clone()))))
    }

    fn reseeded(&self, py: Python, seed: u64) -> PyResult<Self> {
        self.with(py, |world| Ok(Self(Mutex::new(world.reseeded(seed)?))))
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        self.with(py, |world| Ok(world.save(path)?))
    }

    fn name(&self, py: Python) -> PyResult<String> {
        self.peek(py, |world| Ok(world.scenario().name().to_owned()))
    }

    fn tick(&self, py: Python) -> PyResult<u64> {
        self.peek(py, |world| Ok(world.tick()))
    }

    fn has_stopped(&self, py: Python) -> PyResult<bool> {
        self.peek(py, |world| Ok(world.has_stopped()))
    }

    fn faults(&self, py: Python) -> PyResult<Vec<String>> {
        self.peek(py, |world| Ok(world.faults().to_vec()))
    }

    fn warnings(&self, py: Python) -> PyResult<Vec<String>> {
        self.peek(py, |world| Ok(world.scenario().warnings().to_vec()))
    }

    fn species(&self, py: Python) -> PyResult<Vec<String>> {
        self.peek(py, |world| Ok(world.censuses().map(|(name, _)| name.to_owned()).collect()))
    }

    fn digest(&self, py: Python) -> PyResult<u64> {
        self.with(py, |world| Ok(world.digest()))
    }

    fn summary(&self, py: Python) -> PyResult<String> {
        self.with(py, |world| Ok(world.summary()))
    }

    fn step(&self, py: Python, mut ticks: u64) -> PyResult<()> {
        while ticks > 0 {
            self.with(py, |world| {
                let started = Instant::now();
                while ticks > 0 && started.elapsed() < SLICE {
                    world.try_step()?;
                    ticks = if world.has_stopped() { 0 } else { ticks - 1 };
                }
                Ok(())
            })?;
            py.check_signals()?;
        }
        Ok(())
    }

    fn step_with(&self, py: Python, given: Vec<(PyReadonlyArray1<i64>, PyReadonlyArray2<f64>)>) -> PyResult<()> {
        let mut decisions = Decisions::default();
        given.iter().try_for_each(|(ids, rows)| decisions.add(ids, rows))?;
        self.with(py, |world| decisions.step(world))
    }

    fn step_and_follow<'py>(
        &self,
        py: Python<'py>,
        ids: PyReadonlyArray1<i64>,
        actions: PyReadonlyArray2<f64>,
    ) -> PyResult<FateArrays<'py>> {
        let mut decisions = Decisions::default();
        decisions.add(&ids, &actions)?;
        Ok(fate_arrays(py, &self.with(py, |world| step_and_follow(world, decisions.actions))?))
    }

    fn animals<'py>(&self, py: Python<'py>, species: &str) -> PyResult<Ids<'py>> {
        Ok(ids_array(py, &self.peek(py, |world| animals(world, species))?))
    }

    fn senses<'py>(&self, py: Python<'py>, ids: PyReadonlyArray1<i64>) -> PyResult<Bound<'py, PyArray2<f32>>> {
        let ids = ids_in(&ids)?;
        Ok(senses_array(py, self.with(py, |world| Ok(world.brain_senses(&ids)))?.into_iter()))
    }

    fn columns<'py>(&self, py: Python<'py>, species: Option<&str>) -> PyResult<(Ids<'py>, Columns<'py>)> {
        let (ids, columns) = self.peek(py, |world| {
            let columns = world.columns(species)?;
            let all = columns.names().into_iter().map(|name| Ok((columns.column(&name)?, name)));
            Ok((columns.ids(), all.collect::<Fallible<Vec<_>>>()?))
        })?;
        Ok((ids_array(py, &ids), columns.into_iter().map(|(values, name)| (name, values.into_pyarray(py))).collect()))
    }

    fn field<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let cells = self.peek(py, |world| {
            let field = world.field(name)?;
            let (values, columns) = (field.values(), field.columns());
            Ok(Array2::from_shape_vec((values.len() / columns, columns), values.to_vec()).expect("its rows are whole"))
        })?;
        Ok(cells.into_pyarray(py))
    }

    fn set_field(&self, py: Python, name: &str, cells: PyReadonlyArray2<f64>) -> PyResult<()> {
        let (shape, values) = (cells.as_array().dim(), Vec::from_iter(cells.as_array().iter().copied()));
        self.with(py, |world| {
            let field = world.field(name)?;
            let own = (field.values().len() / field.columns(), field.columns());
            if shape != own {
                return Err(Failure(format!("the field {name:?} has the shape {own:?}, but the array has {shape:?}")));
            }
            Ok(world.apply(&Edit::set_field(name, &values))?)
        })
    }

    fn set(&self, py: Python, settings: Settings) -> PyResult<()> {
        self.with(py, |world| Ok(world.apply(&Edit::set_all(settings))?))
    }

    fn picture<'py>(&self, py: Python<'py>, size: usize) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let image = self.with(py, |world| Ok(world.picture(size)?))?;
        let [width, height] = image.size();
        Ok(Array3::from_shape_vec((height, width, 3), image.to_rgb()).expect("its rows are whole").into_pyarray(py))
    }

    fn png(&self, py: Python, size: usize) -> PyResult<Vec<u8>> {
        self.with(py, |world| Ok(world.picture(size)?.to_png()))
    }

    /// The text of a creature file for this organism, or else for this species.
    fn creature(&self, py: Python, id: Option<u64>, species: &str) -> PyResult<String> {
        self.with(py, |world| {
            let kept = match id {
                Some(id) => Creature::of_organism(world, Id::new(id).ok_or(Failure("0 is not an id".to_owned()))?),
                None => Creature::of_species(world, species),
            };
            Ok(kept?.to_json())
        })
    }

    /// Returns the name that it arrived under, and any warnings.
    fn release(&self, py: Python, path: PathBuf, count: u32) -> PyResult<(String, Vec<String>)> {
        self.with(py, |world| {
            let (creature, earlier) = (Creature::load(path)?, world.events().len());
            let needs = creature.needs(world.scenario()).into_iter();
            let mut warnings =
                Vec::from_iter(needs.map(|need| format!("its behaviour uses {need}, which this world lacks")));
            let hosts = Vec::from_iter(world.censuses().map(|(name, _)| name.to_owned()));
            world.apply(&Edit::release(&creature, count, None))?;
            for event in &world.events()[earlier..] {
                if let Event::Warning { text, .. } = event {
                    warnings.push(text.clone());
                }
            }
            let name = world.censuses().map(|(name, _)| name.to_owned()).find(|name| !hosts.contains(name));
            Ok((name.unwrap_or_default(), warnings))
        })
    }
}

/// Runs one tick of each world, in parallel. One animal acts in each.
#[pyfunction]
pub fn step_each<'py>(
    py: Python<'py>,
    worlds: Vec<Py<World>>,
    ids: PyReadonlyArray1<i64>,
    actions: PyReadonlyArray2<f64>,
) -> PyResult<FateArrays<'py>> {
    let mut decisions = Decisions::default();
    decisions.add(&ids, &actions)?;
    let fates = run_with_pool(py, |pool| {
        // Waiting could deadlock, with itself or with another such call.
        let busy = |_| Failure("a world is in use on another thread, or has stopped on an internal error".to_owned());
        let mut locks =
            worlds.iter().map(|world| world.get().0.try_lock().map_err(busy)).collect::<Fallible<Vec<_>>>()?;
        let pairs = Vec::from_iter(locks.iter_mut().map(|lock| &mut **lock).zip(decisions.actions));
        let step = |(world, action)| step_and_follow(world, vec![action]);
        pool.install(|| pairs.into_par_iter().map(step).collect::<Fallible<Vec<_>>>())
    })?;
    Ok(fate_arrays(py, &fates.concat()))
}
