use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::args::folder;
use super::console::{say, table};
use super::shell::path_word;
use crate::files::{STARTER_FILE, file_error, is_taken};
use crate::tooling::is_script_name;
use crate::{Error, Scenario};

const EXAMPLES: &str = "\
Examples:
  terrarium new my-world
  terrarium new my-flock --from flock
  terrarium my-world/scenario.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct NewArgs {
    /// The folder to write into; it is made if need be, and no file is ever replaced
    #[arg(value_name = "DIR", value_parser = folder())]
    folder: PathBuf,
    /// Start from a copy of this built-in scenario and its scripts
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
}

/// Path, purpose and text.
type StarterFile<'a> = (&'a str, &'a str, &'a str);

const EDITOR_FILES: [StarterFile; 3] = [
    ("terrarium.d.luau", "lets editors complete scripts", include_str!("../../assets/starter/terrarium.d.luau")),
    (".vscode/settings.json", "points VS Code to those two", include_str!("../../assets/starter/settings.json")),
    (".vscode/extensions.json", "suggests its Luau extension", include_str!("../../assets/starter/extensions.json")),
];

pub(super) fn new(NewArgs { folder, from }: &NewArgs) -> Result<(), Error> {
    let original = from.as_deref().map(Scenario::built_in).transpose()?;
    let (scenario, mut files): (String, Vec<StarterFile>) = match &original {
        None => (
            include_str!("../../assets/starter/scenario.json").to_owned(),
            vec![("mouse.luau", "the mind of the mice: start here", include_str!("../../assets/starter/mouse.luau"))],
        ),
        Some(original) => (
            original.source.text.replacen("{\n", "{\n  \"$schema\": \"scenario.schema.json\",\n", 1),
            original.files.texts.iter().map(|(name, text)| (name.as_str(), purpose(original, name), &**text)).collect(),
        ),
    };
    let schema = format!("{:#}\n", crate::tooling::schema());
    files.insert(0, (STARTER_FILE, "the world and its species", &scenario));
    files.push(("scenario.schema.json", "lets editors complete the scenario", &schema));
    files.extend(EDITOR_FILES);
    write_all_or_none(folder, &files)?;
    let rows: Vec<_> = files.iter().map(|&(name, purpose, _)| vec![format!("  {name}"), purpose.to_owned()]).collect();
    say(format_args!(
        "Wrote in {}:\n{}\n\nWatch it, and save your changes as it runs:\n  terrarium {}",
        folder.display(),
        table(&rows, 2),
        path_word(&folder.join(STARTER_FILE))
    ))
}

fn purpose(scenario: &Scenario, file: &str) -> &'static str {
    if scenario.spec.world_script() == Some(file) {
        "the world's own script"
    } else if scenario.script_names().any(|script| script == file) {
        "a behaviour"
    } else if !is_script_name(file) {
        "data that the scenario names"
    } else {
        "a module that scripts require"
    }
}

fn write_all_or_none(folder: &Path, files: &[StarterFile]) -> Result<(), Error> {
    if folder.exists() && !folder.is_dir() {
        return Err(file_error(folder, "this is a file, not a folder"));
    }
    let paths: Vec<PathBuf> = files.iter().map(|(name, ..)| folder.join(name)).collect();
    if let Some(taken) = paths.iter().find(|path| is_taken(path)) {
        return Err(file_error(taken, "this file exists already, so nothing was written; choose another folder"));
    }
    let mut made = Vec::new();
    for (path, (.., text)) in paths.iter().zip(files) {
        let mut write = || -> io::Result<()> {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            let mut file = File::create_new(path)?;
            made.push(path);
            file.write_all(text.as_bytes())
        };
        if let Err(cause) = write() {
            // A partial starter would block a retry.
            made.iter().for_each(|path| drop(fs::remove_file(path)));
            return Err(file_error(path, format!("cannot write here: {cause}")));
        }
    }
    Ok(())
}
