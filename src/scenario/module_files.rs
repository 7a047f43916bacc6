//! Finding scripts and their modules, in memory or on disk.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use super::limits::MAX_MODULES;
use super::module_path::EXTENSIONS;
use super::{Bundle, Files, Folder, built_in};
use crate::Error;
use crate::files::{canonical, is_file, is_taken, names_in, read_text, with_plain_line_ends};
use crate::organism::is_script_name;
use crate::words::{MAX_COMPARED, closest, quoted};

impl Files {
    /// Reads a script and its modules, unless it is already loaded.
    pub(super) fn read_script(&mut self, name: &str) -> Result<(), Error> {
        if !self.texts.contains_key(name) {
            self.text(name)?;
            self.read_modules(name, false);
        }
        Ok(())
    }

    /// The scripts that the world's `script` could assign with `world:set`: those that it names in quotes.
    pub(super) fn assignable_by(&self, script: &str) -> BTreeSet<String> {
        let files = self.bundle(script).into_iter().flat_map(|bundle| bundle.files);
        let in_quotes = |text: &str| -> Vec<String> {
            let is_a_name =
                |piece: &&str| EXTENSIONS.iter().any(|ending| piece.ends_with(ending)) && !piece.contains('\n');
            text.split(['"', '\'', '`']).filter(is_a_name).map(str::to_owned).collect()
        };
        files.flat_map(|file| in_quotes(&file.text)).take(MAX_MODULES).collect()
    }

    /// Preloads the assignable scripts that exist, since a running script may not read from the disk.
    pub(super) fn read_assignable(&mut self, script: &str) {
        for name in self.assignable_by(script) {
            if let Some(Ok(text)) = (!self.texts.contains_key(&name)).then(|| self.read_module(&name)) {
                self.texts.insert(name.clone(), text);
                self.read_modules(&name, false);
            }
        }
    }

    /// Reloads from disk each script that one of `values` names, with its modules, so that a setting on a
    /// save uses the file beside it and not the save's own copy.
    pub fn reread_scripts<'a>(&mut self, values: impl Iterator<Item = &'a String>) -> Result<(), Error> {
        for name in values.map(|value| value.trim()).filter(|value| is_script_name(value)) {
            if let Some(path) = self.path(name).filter(|path| is_file(path)) {
                self.texts.insert(name.to_owned(), read_text(&path)?.into());
                self.read_modules(name, true);
            }
        }
        Ok(())
    }

    /// The script of this name with its modules, from the loaded files.
    pub fn bundle(&self, script: &str) -> Option<Bundle> {
        let held = |name: &str| self.texts.get(name).cloned();
        Some(Bundle::gather(script, held(script)?, held, |names, path| self.why_absent(names, path)))
    }

    /// Reads a loaded script's missing modules, or all of them if `afresh`. Returns every name that it tried.
    pub fn read_modules(&mut self, script: &str, afresh: bool) -> BTreeSet<String> {
        let mut sought = BTreeSet::new();
        if let Some(text) = self.texts.get(script).cloned() {
            let read = |name: &str| {
                sought.insert(name.to_owned());
                if (afresh || !self.texts.contains_key(name))
                    && let Ok(text) = self.read_module(name)
                {
                    self.texts.insert(name.to_owned(), text);
                }
                self.texts.get(name).cloned()
            };
            Bundle::gather(script, text, read, |_, _| String::new());
        }
        sought
    }

    /// Reads only Luau files, so that a script cannot read other files or copy them into a save.
    pub fn read_module(&self, name: &str) -> Result<Arc<str>, String> {
        let missing = || format!("there is no file {}", quoted(name));
        let Some(path) = self.path(name) else {
            let text = built_in::file(name).filter(|_| matches!(self.folder, Folder::BuiltIn));
            return text.map(|text| with_plain_line_ends(text).into()).ok_or_else(missing);
        };
        let real = canonical(&path).map_err(|cause| match cause.kind() {
            std::io::ErrorKind::NotFound => missing(),
            _ => format!("{}: {cause}", quoted(name)),
        })?;
        let is_code = |ending: &OsStr| EXTENSIONS.iter().any(|known| ending.eq_ignore_ascii_case(&known[1..]));
        if !is_file(&real) || !real.extension().is_some_and(is_code) {
            return Err(format!("{} is neither a .luau or .lua file nor a link to one", quoted(name)));
        }
        read_text(&path).map(Arc::from).map_err(|error| error.to_string())
    }

    /// Explains why `path` led to no loaded file.
    fn why_absent(&self, names: &[&str], path: &str) -> String {
        let name = names.iter().find(|name| self.path(name).is_some_and(|path| is_taken(&path))).unwrap_or(&names[0]);
        let Err(cause) = self.read_module(name) else {
            return format!("{} was not there when the script was read", quoted(name));
        };
        let on_disk = self.path(name).unwrap_or_default();
        let folder = on_disk.parent().map(|folder| Path::new(".").join(folder));
        let beside: Vec<_> = folder.iter().flat_map(|folder| names_in(folder)).take(10 * MAX_COMPARED).collect();
        let (start, stem) = path.rsplit_once('/').unwrap_or_default();
        let names = beside.iter().map(AsRef::as_ref).filter_map(OsStr::to_str);
        let stems = names.filter_map(|name| EXTENSIONS.iter().find_map(|ending| name.strip_suffix(ending)));
        match closest(stem, stems).filter(|&meant| meant != stem) {
            Some(meant) => format!("{cause}; did you mean {}?", quoted(&format!("{start}/{meant}"))),
            None => cause,
        }
    }
}

/// Reads a script that is in no scenario. Its files' names are relative to its folder.
pub(crate) fn read_lone_script(path: &Path) -> Result<Bundle, Error> {
    let (name, text) = (path.file_name().unwrap_or_default().to_string_lossy(), Arc::from(read_text(path)?));
    let files = Files::new(Folder::beside(path));
    Ok(Bundle::gather(&name, text, |name| files.read_module(name).ok(), |names, path| files.why_absent(names, path)))
}
