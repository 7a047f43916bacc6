//! Every way in which the window reads or writes a file.

use std::collections::BTreeSet;
use std::path::Path;

#[cfg(not(target_family = "wasm"))]
pub(crate) use super::system::{Entry, entries, whole_path};
pub(crate) use super::system::{Stamp, save_screenshot, stamp};
use super::system::{opening, saving};
use crate::experiment::open_to_watch;
use crate::experiment::plot::Chart;
#[cfg(not(target_family = "wasm"))]
pub(crate) use crate::files::is_folder;
pub(crate) use crate::files::{exists, is_file, is_zip, read_text, with_plain_line_ends};
use crate::files::{followed, write_whole};
use crate::scenario::NewNames;
use crate::simulation::{Origin, is_save};
use crate::{Behaviours, Error, Scenario, Simulation};

pub(crate) fn open_world(origin: &Origin, behaviours: &Behaviours) -> Result<Simulation, Error> {
    opening(|| open_to_watch(origin, behaviours))
}

/// Finds the mistakes that [`open_world`] would, without the cost of placing organisms.
pub(crate) fn check_world(origin: &Origin, behaviours: &Behaviours) -> Result<(), Error> {
    origin.open_unpopulated(behaviours).map(drop)
}

/// Gives `scenario` the script or module at `path`, which it calls `name`, and says which modules were looked for.
pub(crate) fn reread_script(scenario: &mut Scenario, name: &str, path: &Path) -> Result<BTreeSet<String>, Error> {
    let text = if scenario.script_names().any(|script| script == name) {
        read_text(path)?.into()
    } else {
        scenario.files.read_module(name).map_err(Error::refused)?
    };
    Ok(scenario.replace_script(name, &text))
}

pub(crate) fn save_world(world: &Simulation, path: &Path) -> Result<(), Error> {
    saving(path, || world.save(path))
}

pub(crate) fn save_scenario(scenario: &Scenario, path: &Path) -> Result<NewNames, Error> {
    saving(path, || scenario.write_over(path))
}

pub(crate) fn save_script(text: &str, path: &Path) -> Result<(), Error> {
    saving(path, || write_whole(path, text.as_bytes()))
}

/// What would be wrong with `scenario` if its script or module `name` had this text.
pub(crate) fn check_script(mut scenario: Scenario, name: &str, text: &str, all: &Behaviours) -> Result<(), Error> {
    scenario.replace_script(name, &text.into());
    Simulation::check_scripts(&scenario, all)
}

pub(crate) fn save_chart(chart: Chart, scenario: &Scenario, tick: u64, path: &Path) -> Result<(), Error> {
    saving(path, || chart.save(path, scenario, tick))
}

pub(crate) fn holds_a_save(path: &Path) -> bool {
    is_save(path)
}

pub(crate) fn are_same(a: &Path, b: &Path) -> bool {
    followed(a).ok() == followed(b).ok()
}
