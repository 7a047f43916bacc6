//! Any key is a valid param, so a slip in a setting would quietly change nothing, and a sweep over it would seem
//! to show that the param does not matter.

use super::named_files::Files;
use super::problem::Source;
use super::spec::Spec;
use crate::Error;
use crate::organism::is_script_name;
use crate::words::{closest, quoted};

/// Refuses a new param that is close to one from `before`. A name that a script uses is no slip.
pub(super) fn check_new_params(before: &Spec, files: &Files, source: &Source) -> Result<(), Error> {
    for path in &source.overridden {
        let (own, param) = match &path.0[..] {
            [top, name, part, param, ..] if [top, part] == ["species", "params"] => (before.species.get(name), param),
            [top, param, ..] if top == "params" => (None, param),
            _ => continue,
        };
        let known =
            || before.params.keys().chain(own.into_iter().flat_map(|own| own.params.keys())).map(String::as_str);
        let mut scripts = files.texts.iter().filter(|(name, _)| is_script_name(name));
        if known().all(|name| name != param)
            && let Some(meant) = closest(param, known())
            && !scripts.any(|(_, script)| mentions(script, param))
        {
            let cause = format!("unknown param {}; did you mean {}?", quoted(param), quoted(meant));
            return Err(source.error(path.clone(), cause));
        }
    }
    Ok(())
}

fn mentions(script: &str, name: &str) -> bool {
    let is_in_a_word = |character: char| character.is_alphanumeric() || character == '_';
    script
        .match_indices(name)
        .any(|(at, _)| !script[..at].ends_with(is_in_a_word) && !script[at + name.len()..].starts_with(is_in_a_word))
}
