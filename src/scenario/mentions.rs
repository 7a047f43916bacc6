//! Finding where scripts and params name a species or a field.

use serde_json::json;

use super::Scenario;
use super::attributes::Reference;
use super::references::retain_references;
use super::renaming::RenameTarget;
use crate::organism::is_script_name;

impl Scenario {
    /// The strings that may name this species or field, apart from the keys that refer to it: lines of scripts,
    /// as `file:line: text`, and params or memories.
    pub(crate) fn mentions_of(&self, name: &str) -> Vec<String> {
        let (name, mut mentions) = (RenameTarget::new(name, &self.spec), Vec::new());
        for (file, script) in self.files.texts.iter().filter(|(file, _)| is_script_name(file)) {
            let mut starts = name.in_script(script, "").into_iter().map(|(place, _)| place.start).peekable();
            let mut end = 0;
            for (number, line) in (1..).zip(script.split_inclusive('\n')) {
                end += line.len();
                if std::iter::from_fn(|| starts.next_if(|&start| start < end)).count() > 0 {
                    mentions.push(format!("{file}:{number}: {}", line.trim()));
                }
            }
        }
        let mut is_in_values = false;
        retain_references(&mut json!(self.spec), |refers, text, _| {
            is_in_values |= refers == Reference::Unknown && name.in_text(text).is_some();
            true
        });
        mentions.extend(is_in_values.then(|| "text among the params or first memories".to_owned()));
        mentions
    }
}
