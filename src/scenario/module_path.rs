//! Resolving a `require` path to a file's name. It never looks at the disk, so it works the same in a save.

use crate::organism::script_stem;
use crate::words::quoted;

pub(super) const EXTENSIONS: [&str; 2] = [".luau", ".lua"];
/// The stem of the file that is loaded when its folder is required.
const INIT: &str = "init";
const SELF: &str = "@self";

/// What follows `@self`, if the path starts with that.
fn within_self(path: &str) -> Option<&str> {
    path.strip_prefix(SELF).filter(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Says what is wrong with a path, if anything.
pub(crate) fn check_module_path(path: &str) -> Result<(), String> {
    let is_relative = path.starts_with("./") || path.starts_with("../") || within_self(path).is_some();
    if path.contains(|character: char| character.is_control() || ['\\', ':'].contains(&character)) {
        Err("a module's path has / between its folders, and no \\ or : in it".to_owned())
    } else if !is_relative && path.starts_with('@') {
        Err(format!("the only alias is {SELF}, since no .luaurc is read; write a path that starts with ./ or ../"))
    } else if !is_relative {
        let meant = format!("./{}", script_stem(path).unwrap_or(path).trim_start_matches('/'));
        Err(format!("a module's path starts with ./, ../ or {SELF}/; did you mean {}?", quoted(&meant)))
    } else if let Some(stem) = script_stem(path) {
        Err(format!("a module is named without its file's ending; did you mean {}?", quoted(stem)))
    } else {
        Ok(())
    }
}

/// A file that a path resolves to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Module {
    pub name: String,
    /// Whether it is an `init` file that was required by the name of its folder.
    pub is_folder: bool,
}

impl Module {
    /// The files that `path` may lead to from this one. As in Luau, just one of them must be there.
    pub fn candidates(&self, path: &str) -> Vec<Self> {
        let (name, stem) = (&self.name, script_stem(&self.name).unwrap_or(&self.name));
        let place = match within_self(path) {
            Some(rest) if stem.rsplit('/').next() == Some(INIT) => format!("{name}/..{rest}"),
            Some(rest) => format!("{stem}{rest}"),
            None if self.is_folder => format!("{name}/../../{path}"),
            None => format!("{name}/../{path}"),
        };
        Self::at(&place)
    }

    fn at(place: &str) -> Vec<Self> {
        let is_only_a_folder = matches!(place.rsplit('/').next(), Some("" | "." | ".."));
        let stems =
            [(place.to_owned(), false), (format!("{place}/{INIT}"), true)].into_iter().skip(is_only_a_folder.into());
        let files = |(stem, is_folder)| {
            EXTENSIONS.map(|ending| Self { name: normalised_path(&format!("{stem}{ending}")), is_folder })
        };
        stems.flat_map(files).collect()
    }

    /// The other files that would make the path to this one ambiguous.
    pub fn ambiguous_names(&self) -> Vec<String> {
        let stem = script_stem(&self.name).unwrap_or(&self.name);
        let place = if self.is_folder { stem.rsplit_once('/').map_or(".", |(folder, _)| folder) } else { stem };
        Self::at(place).into_iter().map(|it| it.name).filter(|name| *name != self.name).collect()
    }
}

/// One spelling for a file's name: with `/`, without `.`, and with `..` only at its start.
pub(super) fn normalised_path(name: &str) -> String {
    let name = name.replace('\\', "/");
    let (root, rest) = name.split_at(name.len() - name.trim_start_matches('/').len());
    let mut parts = Vec::new();
    for part in rest.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    format!("{root}{}", parts.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_leads_from_the_requiring_files_folder() {
        for (requirer, is_folder, path, name) in [
            ("./mind.luau", false, "./a", "a.luau"),
            ("minds\\ant.luau", false, "../lib/./a", "lib/a.luau"),
            ("../mind.luau", false, "../x/../a", "../../a.luau"),
            ("/home/mind.luau", false, ".//a.b", "/home/a.b.luau"),
            ("lib/init.luau", false, "./a", "lib/a.luau"),
            ("lib/init.luau", true, "./a", "a.luau"),
            ("lib/init.lua", true, "@self/a", "lib/a.luau"),
            ("lib/a.lua", false, "@self/b", "lib/a/b.luau"),
            ("lib/a.luau", false, "./", "lib/init.luau"),
        ] {
            assert_eq!(Module { name: requirer.to_owned(), is_folder }.candidates(path)[0].name, name);
        }
    }
}
