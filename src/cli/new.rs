//! `terrarium new`

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::console::{say, table};
use super::shell::path_word;
use crate::Error;
use crate::files::file_error;

const SCENARIO: &str = "scenario.json";

#[derive(clap::Args)]
#[command(after_help = "Example:\n  terrarium new my-world\n  terrarium my-world/scenario.json")]
pub(super) struct Arguments {
    /// The folder to write into; it is made if need be, and no file is ever replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

/// A file's path in the folder, what it is for, and its text.
type StarterFile<'a> = (&'a str, &'a str, &'a str);

pub(super) fn new(Arguments { folder }: &Arguments) -> Result<(), Error> {
    let schema = format!("{:#}\n", crate::scenario::schema());
    let files: [StarterFile; 6] = [
        (SCENARIO, "the world and its species", include_str!("../../assets/starter/scenario.json")),
        ("mouse.luau", "the mind of the mice: start here", include_str!("../../assets/starter/mouse.luau")),
        ("scenario.schema.json", "lets editors complete the scenario", &schema),
        ("terrarium.d.luau", "lets editors complete the script", include_str!("../../assets/starter/terrarium.d.luau")),
        (".vscode/settings.json", "points VS Code to those two", include_str!("../../assets/starter/settings.json")),
        (
            ".vscode/extensions.json",
            "suggests its Luau extension",
            include_str!("../../assets/starter/extensions.json"),
        ),
    ];
    write_all_or_none(folder, &files)?;
    let listing = table(&files.map(|(name, purpose, _)| vec![format!("  {name}"), purpose.to_owned()]), 2);
    say(format_args!(
        "Wrote in {}:\n{listing}\n\nWatch it, and save changes to mouse.luau as it runs:\n  terrarium {}",
        folder.display(),
        path_word(&folder.join(SCENARIO))
    ))
}

fn write_all_or_none(folder: &Path, files: &[StarterFile]) -> Result<(), Error> {
    if folder.exists() && !folder.is_dir() {
        return Err(file_error(folder, "this is a file, not a folder"));
    }
    let paths: Vec<PathBuf> = files.iter().map(|(name, ..)| folder.join(name)).collect();
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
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
            // Half a starter would stand in the way of a second try. The first error is the one to report.
            made.iter().for_each(|path| drop(fs::remove_file(path)));
            return Err(file_error(path, format!("cannot write here: {cause}")));
        }
    }
    Ok(())
}
