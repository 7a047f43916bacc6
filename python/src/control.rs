//! Senses and actions as arrays, and what became of the animals that acted.

use std::collections::HashMap;

use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use terrarium::{ACTIONS, Cause, Event, Id, Intent, Point, SENSES, Simulation};

use crate::running::{Failure, Fallible};

pub type Actions = [f32; ACTIONS.len()];
/// `None` for an animal that is not alive.
pub type Sensed = Option<[f32; SENSES.len()]>;
/// Senses, and flags for those that died, died of old age, and bred.
pub type FateArrays<'py> = (Bound<'py, PyArray2<f32>>, [Bound<'py, PyArray1<bool>>; 3]);

/// Everything is copied out of Python's arrays, since another thread may change those once the GIL is released.
pub fn ids_in(array: &PyReadonlyArray1<i64>) -> Fallible<Vec<Id>> {
    let id = |&number: &i64| {
        u64::try_from(number).ok().and_then(Id::new).ok_or_else(|| Failure(format!("{number} is not an id")))
    };
    array.as_array().iter().map(id).collect::<Result<_, _>>()
}

pub fn ids_array<'py>(py: Python<'py>, ids: &[Id]) -> Bound<'py, PyArray1<i64>> {
    Vec::from_iter(ids.iter().map(|id| id.get() as i64)).into_pyarray(py)
}

/// The dead sense nothing.
pub fn senses_array<'py>(py: Python<'py>, senses: impl Iterator<Item = Sensed>) -> Bound<'py, PyArray2<f32>> {
    Array2::from(Vec::from_iter(senses.map(Option::unwrap_or_default))).into_pyarray(py)
}

/// What animals are to do in one tick.
#[derive(Default)]
pub struct Decisions {
    pub actions: Vec<(Id, Actions)>,
    intents: Vec<(Id, Intent)>,
}

impl Decisions {
    /// A row of two is a velocity, and any other has the brain's actions.
    pub fn add(&mut self, ids: &PyReadonlyArray1<i64>, rows: &PyReadonlyArray2<f64>) -> Fallible<()> {
        let (ids, rows) = (ids_in(ids)?, rows.as_array());
        if rows.nrows() != ids.len() || ![2, ACTIONS.len()].contains(&rows.ncols()) {
            return Err(Failure(format!("actions of shape {:?} do not suit {} animals", rows.dim(), ids.len())));
        }
        for (id, row) in ids.into_iter().zip(rows.rows()) {
            if let Some(value) = row.iter().find(|value| !value.is_finite()) {
                return Err(Failure(format!("the actions of animal {id} hold {value}")));
            } else if row.len() == ACTIONS.len() {
                self.actions.push((id, std::array::from_fn(|at| row[at].clamp(-1.0, 1.0) as f32)));
            } else {
                let (speed, largest) = (Point::new(row[0], row[1]).length(), row[0].abs().max(row[1].abs()));
                let steered =
                    || Intent::new().steer(Point::new(row[0], row[1]) / largest).at_speed(speed.min(f64::MAX));
                self.intents.push((id, if largest > 0.0 { steered() } else { Intent::new() }));
            }
        }
        Ok(())
    }

    pub fn step(self, world: &mut Simulation) -> Fallible<()> {
        Ok(world.step_with_actions(self.actions, self.intents)?)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Fate {
    senses: Sensed,
    died_of_age: bool,
    bred: bool,
}

/// Runs one tick, and says what became of each of those who acted.
pub fn step_and_follow(world: &mut Simulation, actions: Vec<(Id, Actions)>) -> Fallible<Vec<Fate>> {
    let ids = Vec::from_iter(actions.iter().map(|&(id, _)| id));
    world.step_with_actions(actions, [])?;
    let mut news: HashMap<Id, Fate> = HashMap::new();
    for event in world.events() {
        match *event {
            Event::Born { parent, .. } => news.entry(parent).or_default().bred = true,
            Event::Died { id, cause: Cause::OldAge, .. } => news.entry(id).or_default().died_of_age = true,
            _ => {}
        }
    }
    let fate = |(id, senses)| Fate { senses, ..news.get(id).copied().unwrap_or_default() };
    Ok(ids.iter().zip(world.brain_senses(&ids)).map(fate).collect())
}

pub fn fate_arrays<'py>(py: Python<'py>, fates: &[Fate]) -> FateArrays<'py> {
    let flags: [fn(&Fate) -> bool; 3] = [|it| it.senses.is_none(), |it| it.died_of_age, |it| it.bred];
    (
        senses_array(py, fates.iter().map(|fate| fate.senses)),
        flags.map(|flag| Vec::from_iter(fates.iter().map(flag)).into_pyarray(py)),
    )
}
