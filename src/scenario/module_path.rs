//! From the path that `require` is given to the name of a file. The disk has no say, so a save agrees.

use crate::organism::script_stem;
use crate::words::quoted;

pub(super) const ENDING: &str = ".luau";

/// Says what is wrong with a path, if anything.
pub(crate) fn check_module_path(path: &str) -> Result<(), String> {
    if path.contains(|character: char| character.is_control() || ['\\', ':'].contains(&character)) {
        Err("a module's path has / between its folders, and no \\ or : in it".to_owned())
    } else if !path.starts_with("./") && !path.starts_with("../") {
        let meant = format!("./{}", script_stem(path).unwrap_or(path).trim_start_matches('/'));
        Err(format!("a module's path starts with ./ or ../; did you mean {}?", quoted(&meant)))
    } else if let Some(stem) = script_stem(path) {
        Err(format!("a module is a {ENDING} file, named without that ending; did you mean {}?", quoted(stem)))
    } else if matches!(path.rsplit('/').next(), Some("" | "." | "..")) {
        Err("this is a folder; name a file in it".to_owned())
    } else {
        Ok(())
    }
}

/// The file that `path` leads to from the file called `requirer`.
pub(super) fn module_name(requirer: &str, path: &str) -> String {
    plain_name(&format!("{requirer}/../{path}{ENDING}"))
}

/// One spelling for a file's name: with `/`, without `.`, and with `..` only at its start.
pub(super) fn plain_name(name: &str) -> String {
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
        for (requirer, path, name) in [
            ("./mind.luau", "./a", "a.luau"),
            ("minds\\ant.luau", "../lib/./a", "lib/a.luau"),
            ("../mind.luau", "../x/../a", "../../a.luau"),
            ("/home/mind.luau", ".//a.b", "/home/a.b.luau"),
        ] {
            assert_eq!(module_name(requirer, path), name);
        }
    }
}
