//! `terrarium._core`: the engine, for the Python package beside it. That package has the interface that users see, and
//! `_core.pyi` has the types of what is here.

mod control;
mod running;
mod world;

use std::ffi::OsString;

use pyo3::prelude::*;
use terrarium::{Behaviours, Creature};

use running::run;

/// Checks the text of a creature file, and writes it.
#[pyfunction]
fn write_creature(py: Python, text: String, path: std::path::PathBuf) -> PyResult<()> {
    run(py, || Ok(Creature::from_json(&text)?.save(path)?))
}

/// The `terrarium` command. It must be called on the main thread, which the window needs.
#[pyfunction]
fn main(py: Python, args: Vec<OsString>) -> u8 {
    py.detach(|| terrarium::main_with_args(args, Behaviours::new()))
}

#[pymodule]
fn _core(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("SENSES", terrarium::SENSES)?;
    module.add("ACTIONS", terrarium::ACTIONS)?;
    module.add("Error", module.py().get_type::<running::Error>())?;
    module.add_class::<world::World>()?;
    module.add_function(wrap_pyfunction!(running::set_threads, module)?)?;
    module.add_function(wrap_pyfunction!(world::step_each, module)?)?;
    module.add_function(wrap_pyfunction!(write_creature, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
