//! A script with the modules that it requires, and those that they require.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::limits::{MAX_BUNDLE_BYTES, MAX_MODULES, MAX_SCRIPT_BYTES};
use super::luau_tokens::{unquoted, words};
use super::module_path::{Module, check_module_path, normalised_path};
use crate::hash::{HashState, StateHasher};
use crate::words::quoted;

#[derive(Clone)]
pub(crate) struct Bundle {
    /// The script, and then its modules in the order that they are met.
    pub files: Vec<ScriptFile>,
}

#[derive(Clone)]
pub(crate) struct ScriptFile {
    pub name: String,
    pub text: Arc<str>,
    /// Whether it is an `init` file that was required by the name of its folder.
    is_folder: bool,
    /// For each path that it requires, that file's index or why it is missing. A missing file is an error only
    /// if the line runs, since `require` may be the script's own function, or be in dead code.
    pub requires: BTreeMap<String, Result<usize, String>>,
}

impl Bundle {
    /// `read` returns a file's text. `why_absent` explains a missing module, from the names tried and the path.
    pub(super) fn gather(
        name: &str,
        text: Arc<str>,
        mut read: impl FnMut(&str) -> Option<Arc<str>>,
        why_absent: impl Fn(&[&str], &str) -> String,
    ) -> Self {
        let script = ScriptFile { name: name.to_owned(), text, is_folder: false, requires: BTreeMap::new() };
        let (mut bundle, mut known, mut next) = (Self { files: vec![script] }, BTreeMap::new(), 0);
        let mut bytes = bundle.files[0].text.len();
        while let Some(requirer) = bundle.files.get(next).cloned() {
            for path in required_paths(&requirer.text).into_iter().filter(|path| check_module_path(path).is_ok()) {
                let candidates = requirer.module().candidates(path);
                let link = match known.get(&candidates) {
                    Some(link) => Result::clone(link),
                    None if known.len() >= MAX_MODULES => {
                        Err(format!("a script may have at most {MAX_MODULES} modules"))
                    }
                    None if bytes > MAX_BUNDLE_BYTES => Err(too_large()),
                    None => {
                        let read = |name: &str| read(name).inspect(|text| bytes += text.len());
                        bundle.link(&candidates, read, |names| why_absent(names, path))
                    }
                };
                known.entry(candidates).or_insert_with(|| link.clone());
                bundle.files[next].requires.insert(path.to_owned(), link);
            }
            next += 1;
        }
        bundle
    }

    /// The index of the only candidate that exists, which is added to the bundle if it is new.
    fn link(
        &mut self,
        candidates: &[Module],
        mut read: impl FnMut(&str) -> Option<Arc<str>>,
        why_absent: impl FnOnce(&[&str]) -> String,
    ) -> Result<usize, String> {
        let held = |module: &Module| self.files.iter().position(|file| file.module() == *module);
        let text = |module| {
            Some((module, held(module).map(|at| Arc::clone(&self.files[at].text)).or_else(|| read(&module.name))?))
        };
        match &Vec::from_iter(candidates.iter().filter_map(text))[..] {
            [] => Err(why_absent(&Vec::from_iter(candidates.iter().map(|module| module.name.as_str())))),
            [(one, _), (other, _), ..] => {
                Err(format!("it could mean {} or {}; rename one of them", quoted(&one.name), quoted(&other.name)))
            }
            [(module, text)] => held(module).map_or_else(|| self.add(module, text), Ok),
        }
    }

    fn add(&mut self, Module { name, is_folder }: &Module, text: &Arc<str>) -> Result<usize, String> {
        if self.files.iter().map(|file| file.text.len()).sum::<usize>() + text.len() > MAX_BUNDLE_BYTES {
            return Err(too_large());
        }
        let (name, text) = (name.clone(), Arc::clone(text));
        self.files.push(ScriptFile { name, text, is_folder: *is_folder, requires: BTreeMap::new() });
        Ok(self.files.len() - 1)
    }

    pub fn alone(name: &str, text: &str) -> Self {
        Self::gather(name, text.into(), |_| None, |_, _| String::new())
    }

    /// Says which required module is missing, if one is.
    pub(super) fn check_is_whole(&self) -> Result<(), String> {
        self.files.iter().try_for_each(|file| {
            let missing = file.requires.iter().find_map(|(path, link)| Some((path, link.as_ref().err()?)));
            missing.map_or(Ok(()), |(path, why)| {
                Err(format!("{} requires {}, but {why}", quoted(&file.name), quoted(path)))
            })
        })
    }

    /// The same files with their common folders stripped, as far as every `require` still resolves.
    pub(super) fn with_short_names(&self) -> Self {
        let moved = self.moved_into("in");
        let first = &moved.files[0].name;
        let without = |folder: &str| {
            let short = |file: &ScriptFile| Some((file.name.strip_prefix(folder)?.to_owned(), Arc::clone(&file.text)));
            let texts: BTreeMap<_, _> = moved.files.iter().map(short).collect::<Option<_>>()?;
            let (name, held) = (&first[folder.len()..], |name: &str| texts.get(name).cloned());
            Some(Self::gather(name, held(name)?, held, |_, _| String::new()))
        };
        let mut shorter = first.rmatch_indices('/').filter_map(|(at, _)| without(&first[..=at]));
        let links = |bundle: &Self| bundle.files.iter().flat_map(|file| file.requires.values().flatten()).count();
        shorter.find(|bundle| links(bundle) == links(self)).unwrap_or_else(|| moved.clone())
    }

    /// The same files inside `folder`, named so that every `require` resolves to the same file.
    pub fn moved_into(&self, folder: &str) -> Self {
        let names: Vec<_> = self.files.iter().map(|file| normalised_path(&file.name).replace(':', "_")).collect();
        // Names that start with `..` need extra folders above them, named so that no path re-enters one.
        let climbs = names.iter().map(|name| name.split('/').filter(|part| *part == "..").count()).max().unwrap_or(0);
        let is_free = |step: &String| names.iter().all(|name| !name.split('/').any(|part| part == step));
        let step = crate::words::numbered("in", '-').find(is_free).unwrap_or_default();
        let base = format!("{folder}{}", format!("/{step}").repeat(climbs));
        let moved = |(file, name): (&ScriptFile, &String)| ScriptFile {
            name: normalised_path(&format!("{base}/{name}")),
            ..file.clone()
        };
        Self { files: self.files.iter().zip(&names).map(moved).collect() }
    }
}

fn too_large() -> String {
    format!("a script and its modules may be at most {} MB in all", MAX_BUNDLE_BYTES >> 20)
}

impl ScriptFile {
    fn module(&self) -> Module {
        Module { name: normalised_path(&self.name), is_folder: self.is_folder }
    }

    /// The names of other files that would make a `require` of this one ambiguous.
    pub fn ambiguous_names(&self) -> Vec<String> {
        self.module().ambiguous_names()
    }
}

/// Hashes the texts and not the names, so that renaming or moving a file does not change the digest.
impl HashState for Bundle {
    fn hash_state(&self, hasher: &mut StateHasher) {
        for (place, file) in self.files.iter().enumerate() {
            hasher.add((if place == 0 { "script" } else { "module" }, &*file.text));
            file.requires.values().flatten().for_each(|&module| hasher.add(module as u64));
        }
    }
}

/// The text in quotes of each `require("..")`, `require ".."` or `pcall(require, "..")`. A script that is too long to run has none.
fn required_paths(text: &str) -> Vec<&str> {
    let words = match text.len() <= MAX_SCRIPT_BYTES && text.contains("require") {
        true => words(text.trim_start_matches('\u{feff}')),
        _ => Vec::<&str>::new(),
    };
    let path_at = |start: usize| match words[start..] {
        ["require", "(" | ",", literal, ")", ..] | ["require", literal, ..] => unquoted(literal),
        _ => None,
    };
    (0..words.len()).filter_map(path_at).collect()
}

#[cfg(test)]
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
    fn a_moved_bundle_stays_inside_its_folder_and_keeps_its_links() {
        let script = "require('./a') require('../a') require('../in/a') require('../../b/a')";
        let read = |name: &str| name.ends_with("a.luau").then(|| "".into());
        let gather = |name: &str| Bundle::gather(name, script.into(), read, |_, _| String::new());
        let names = |bundle: &Bundle| bundle.files.iter().map(|file| file.name.clone()).collect::<Vec<_>>();
        for name in ["mind.luau", "../up/mind.luau", "/root/of/it/mind.luau"] {
            let moved = names(&gather(name).moved_into("out"));
            assert!(moved.iter().all(|name| name.starts_with("out/")), "{moved:?}");
            assert_eq!(names(&gather(&moved[0])), moved);
        }
    }
}
