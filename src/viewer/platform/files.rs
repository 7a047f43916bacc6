//! Every way in which the window reads or writes a file.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::experiment::open_to_watch;
use crate::experiment::plot::Chart;
use crate::files::{create_numbered, file_error, write_whole};
pub(crate) use crate::files::{read_text, with_plain_line_ends};
use crate::picture::Image;
use crate::scenario::NewNames;
use crate::simulation::{Origin, is_save};
use crate::{Behaviours, Error, Scenario, Simulation};

/// Differs whenever a file has been written to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stamp(SystemTime, u64);

/// A file or folder within a folder.
pub(crate) struct Entry {
    pub name: String,
    pub is_folder: bool,
}

pub(crate) fn open_world(origin: &Origin, behaviours: &Behaviours) -> Result<Simulation, Error> {
    open_to_watch(origin, behaviours)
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
    world.save(path)
}

pub(crate) fn save_scenario(scenario: &Scenario, path: &Path) -> Result<NewNames, Error> {
    scenario.write_over(path)
}

pub(crate) fn save_script(text: &str, path: &Path) -> Result<(), Error> {
    write_whole(path, text.as_bytes())
}

/// What would be wrong with `scenario` if its script or module `name` had this text.
pub(crate) fn check_script(mut scenario: Scenario, name: &str, text: &str, all: &Behaviours) -> Result<(), Error> {
    scenario.replace_script(name, &text.into());
    Simulation::check_scripts(&scenario, all)
}

pub(crate) fn save_chart(chart: Chart, scenario: &Scenario, tick: u64, path: &Path) -> Result<(), Error> {
    chart.save(path, scenario, tick)
}

/// Writes to the working folder, as `name` or under a numbered name that is free, and says where.
pub(crate) fn save_screenshot(image: &Image, name: &str) -> Result<PathBuf, Error> {
    let (path, file) = create_numbered(Path::new(name), |path| File::create_new(path))?;
    let mut file = BufWriter::new(file);
    image.write_png(&mut file).and_then(|()| file.flush()).map_err(|cause| file_error(&path, cause))?;
    Ok(whole_path(&path))
}

/// `None` while the file is missing.
pub(crate) fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    Some(Stamp(metadata.modified().ok()?, metadata.len()))
}

pub(crate) fn entries(folder: &Path) -> io::Result<Vec<Entry>> {
    let entry = |found: fs::DirEntry| {
        Some(Entry { name: found.file_name().into_string().ok()?, is_folder: found.path().is_dir() })
    };
    Ok(fs::read_dir(folder)?.flatten().filter_map(entry).collect())
}

pub(crate) fn exists(path: &Path) -> bool {
    path.exists()
}

pub(crate) fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub(crate) fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

pub(crate) fn holds_a_save(path: &Path) -> bool {
    is_save(path)
}

pub(crate) fn are_same(a: &Path, b: &Path) -> bool {
    a.canonicalize().ok() == b.canonicalize().ok()
}

pub(crate) fn whole_path(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
