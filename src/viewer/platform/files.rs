//! Every way in which the window reads or writes a file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

#[cfg(not(target_family = "wasm"))]
pub(crate) use super::system::{FolderEntry, entries, whole_path};
pub(crate) use super::system::{Stamp, save_screenshot, stamp};
use super::system::{opening, peeking, saving};
use crate::experiment::open_to_watch;
use crate::experiment::plot::Chart;
#[cfg(not(target_family = "wasm"))]
pub(crate) use crate::files::is_folder;
use crate::files::{OutputFile, canonical, is_taken, write_whole};
pub(crate) use crate::files::{exists, is_file, is_zip, read_text, with_plain_line_ends};
use crate::tooling::{Attachments, NewNames, Origin, is_creature_file, is_save, is_script_name};
use crate::words::numbered;
use crate::{Behaviours, Creature, Error, Scenario, Simulation};

pub(crate) fn open_world(origin: &Origin, behaviours: &Behaviours) -> Result<Simulation, Error> {
    opening(|| open_to_watch(origin, behaviours))
}

/// Whether it is a creature file, or a script, which may be an animal's.
pub(crate) fn may_be_a_creature(path: &Path) -> bool {
    is_script_name(&path.to_string_lossy()) || peeking(|| is_creature_file(path))
}

/// `None` for a script that is not a valid creature. Opening it as a world then reports the error, or runs it.
pub(crate) fn read_creature(path: &Path) -> Result<Option<Creature>, Error> {
    let creature = peeking(|| Creature::load(path)).and_then(|creature| creature.check_script().map(|()| creature));
    if is_script_name(&path.to_string_lossy()) { Ok(creature.ok()) } else { creature.map(Some) }
}

/// Finds the mistakes that [`open_world`] would, without the cost of placing organisms.
pub(crate) fn check_world(origin: &Origin, behaviours: &Behaviours) -> Result<(), Error> {
    origin.open_unpopulated(behaviours).map(drop)
}

/// Reloads the script or module `name` from `path`, and returns the modules that were looked up.
pub(crate) fn reread_script(scenario: &mut Scenario, name: &str, path: &Path) -> Result<BTreeSet<String>, Error> {
    let text = if scenario.script_names().any(|script| script == name) {
        read_text(path)?.into()
    } else {
        scenario.files.read_module(name).map_err(Error::refused)?
    };
    Ok(scenario.replace_script(name, &text))
}

/// The message for a file that was written. A page cannot know whether its download arrived.
pub(crate) fn saved_as(path: &Path) -> String {
    let path = path.display();
    if cfg!(target_family = "wasm") { format!("Sent {path} to your downloads") } else { format!("Saved {path}") }
}

pub(crate) fn save_world(world: &Simulation, attachments: Attachments, path: &Path) -> Result<(), Error> {
    saving(path, || world.save_to(OutputFile::create(path)?, attachments)).map(drop)
}

/// Also returns the output's path, which on the web may be a zip.
pub(crate) fn save_scenario(scenario: &Scenario, path: &Path) -> Result<(NewNames, PathBuf), Error> {
    saving(path, || scenario.write_over(path))
}

/// Each of the editor's `drafts` goes beside the scenario, as `name-draft.luau`.
pub(crate) fn save_with_drafts(
    scenario: &Scenario,
    drafts: &BTreeMap<String, String>,
    path: &Path,
) -> Result<PathBuf, Error> {
    let save_draft = |(name, text): (&String, &String)| {
        let stem = format!("{}-draft", Path::new(name).file_stem().unwrap_or_default().display());
        let mut paths = numbered(&stem, '-').map(|stem| path.with_file_name(format!("{stem}.luau")));
        write_whole(&paths.find(|path| !is_taken(path)).unwrap_or_default(), text.as_bytes())
    };
    saving(path, || scenario.write_over(path).and_then(|_| drafts.iter().try_for_each(save_draft))).map(|it| it.1)
}

pub(crate) fn save_bytes(bytes: &[u8], path: &Path) -> Result<(), Error> {
    saving(path, || write_whole(path, bytes)).map(drop)
}

/// Validates `scenario` with `text` as its script or module `name`.
pub(crate) fn check_script(mut scenario: Scenario, name: &str, text: &str, all: &Behaviours) -> Result<(), Error> {
    scenario.replace_script(name, &text.into());
    Simulation::check_scripts(&scenario, all)
}

pub(crate) fn save_chart(chart: Chart, scenario: &Scenario, tick: u64, path: &Path) -> Result<(), Error> {
    saving(path, || chart.save(path, scenario, tick)).map(drop)
}

pub(crate) fn holds_a_save(path: &Path) -> bool {
    is_save(path)
}

pub(crate) fn are_same(a: &Path, b: &Path) -> bool {
    canonical(a).ok() == canonical(b).ok()
}
