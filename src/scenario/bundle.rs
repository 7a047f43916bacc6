//! A script with the modules that it requires, and those that they require.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::limits::{LARGEST_BUNDLE, LARGEST_SCRIPT, MOST_MODULES};
use super::module_path::{check_module_path, module_name, plain_name};
use crate::hash::{HashState, StateHasher};

#[derive(Clone)]
pub(crate) struct Bundle {
    /// The script, and then its modules in the order that they are met.
    pub files: Vec<ScriptFile>,
}

#[derive(Clone)]
pub(crate) struct ScriptFile {
    pub name: String,
    pub text: Arc<str>,
    /// For each path that it requires, that file's position or why there is none. The latter is an error only
    /// if the line runs, since `require` may be the script's own function, or stand where it is never reached.
    pub requires: BTreeMap<String, Result<usize, String>>,
}

impl Bundle {
    /// `fetch` is given a module's name, and the path that it was required by.
    pub(super) fn gather(
        name: &str,
        text: Arc<str>,
        mut fetch: impl FnMut(&str, &str) -> Result<Arc<str>, String>,
    ) -> Self {
        let file = |name: &str, text| ScriptFile { name: name.to_owned(), text, requires: BTreeMap::new() };
        let (mut bytes, mut known) = (text.len(), BTreeMap::from([(plain_name(name), Ok(0))]));
        let (mut files, mut next) = (vec![file(name, text)], 0);
        let too_large = || format!("a script and its modules may be at most {} MB in all", LARGEST_BUNDLE >> 20);
        while let Some(ScriptFile { name: requirer, text, .. }) = files.get(next).cloned() {
            for path in required_paths(&text).into_iter().filter(|path| check_module_path(path).is_ok()) {
                let name = module_name(&requirer, path);
                let link = match known.get(&name) {
                    Some(link) => link.clone(),
                    None if known.len() > MOST_MODULES => {
                        Err(format!("a script may have at most {MOST_MODULES} modules"))
                    }
                    None if bytes > LARGEST_BUNDLE => Err(too_large()),
                    None => fetch(&name, path).and_then(|text| {
                        bytes += text.len();
                        if bytes > LARGEST_BUNDLE {
                            return Err(too_large());
                        }
                        files.push(file(&name, text));
                        Ok(files.len() - 1)
                    }),
                };
                known.entry(name).or_insert_with(|| link.clone());
                files[next].requires.insert(path.to_owned(), link);
            }
            next += 1;
        }
        Self { files }
    }

    #[cfg(test)]
    #[cfg(feature = "luau")]
    pub fn alone(name: &str, text: &str) -> Self {
        Self::gather(name, text.into(), |_, _| Err(String::new()))
    }

    /// The same files inside `folder`, where each path still leads to the same one.
    #[cfg(any(feature = "viewer", all(feature = "cli", feature = "luau")))]
    pub fn moved_into(&self, folder: &str) -> Self {
        let names: Vec<_> = self.files.iter().map(|file| plain_name(&file.name).replace(':', "_")).collect();
        // A name that climbs needs folders to climb out of, which no path may lead back into.
        let climbs = names.iter().map(|name| name.split('/').filter(|part| *part == "..").count()).max().unwrap_or(0);
        let is_free = |step: &String| names.iter().all(|name| !name.split('/').any(|part| part == step));
        let step = crate::words::numbered("in", '-').find(is_free).unwrap_or_default();
        let base = format!("{folder}{}", format!("/{step}").repeat(climbs));
        let moved = |(file, name): (&ScriptFile, &String)| ScriptFile {
            name: plain_name(&format!("{base}/{name}")),
            ..file.clone()
        };
        Self { files: self.files.iter().zip(&names).map(moved).collect() }
    }
}

/// By its text, so that renaming or moving its files changes nothing.
impl HashState for Bundle {
    fn hash_state(&self, hasher: &mut StateHasher) {
        for (place, file) in self.files.iter().enumerate() {
            hasher.add((if place == 0 { "script" } else { "module" }, &*file.text));
            file.requires.values().flatten().for_each(|&module| hasher.add(module as u64));
        }
    }
}

/// The text in quotes of each `require("..")` or `require ".."`. A script that is too long to run has none.
fn required_paths(text: &str) -> Vec<&str> {
    let words = match text.len() <= LARGEST_SCRIPT && text.contains("require") {
        #[cfg(feature = "luau")]
        true => super::luau_tokens::words(text.trim_start_matches('\u{feff}')),
        _ => Vec::<&str>::new(),
    };
    let path_at = |start: usize| match words[start..] {
        ["require", "(", literal, ")", ..] | ["require", literal, ..] => {
            let quotes = [("\"", "\""), ("'", "'"), ("`", "`"), ("[[", "]]")];
            quotes.into_iter().find_map(|(open, close)| literal.strip_prefix(open)?.strip_suffix(close))
        }
        _ => None,
    };
    (0..words.len()).filter_map(path_at).collect()
}

#[cfg(test)]
#[cfg(feature = "luau")]
mod tests {
    use super::*;

    const TEXT: &str = "\u{feff}require('./a') require \"./é\" --[[ require('./no') ]] require(`./c`) require[[./d]]
        x = \"require('./no') \\z  \" require('./no' .. 1e_1) require(`./{no}`) € require(no)";

    #[test]
    fn only_a_whole_literal_counts() {
        assert_eq!(required_paths(TEXT), ["./a", "./é", "./c", "./d"]);
    }

    #[test]
    fn text_that_would_not_compile_is_read_to_its_end() {
        for (cut, _) in TEXT.char_indices() {
            assert!(required_paths(&TEXT[..cut]).len() <= 4);
            assert!(required_paths(&TEXT[cut..]).len() <= 6);
        }
    }

    #[test]
    #[cfg(feature = "cli")]
    fn a_moved_bundle_stays_inside_its_folder_and_keeps_its_links() {
        let script = "require('./a') require('../a') require('../in/a') require('../../b/a')";
        let gather = |name: &str| Bundle::gather(name, script.into(), |_, _| Ok("".into()));
        let names = |bundle: &Bundle| bundle.files.iter().map(|file| file.name.clone()).collect::<Vec<_>>();
        for name in ["mind.luau", "../up/mind.luau", "/root/of/it/mind.luau"] {
            let moved = names(&gather(name).moved_into("out"));
            assert!(moved.iter().all(|name| name.starts_with("out/")), "{moved:?}");
            assert_eq!(names(&gather(&moved[0])), moved);
        }
    }
}
