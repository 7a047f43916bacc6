//! Work that no file holds, in the form that it is kept in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::files::is_file;
use crate::scenario::{Files, Folder, KeyPath, Source};
use crate::simulation::Origin;
use crate::{Error, Scenario};

const VERSION: u32 = 1;

/// As it is stored. Later releases must still read it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Unsaved {
    terrarium_recovery: u32,
    pub title: String,
    /// What was opened: a whole path, or else a name.
    origin: PathBuf,
    scenario: serde_json::Value,
    /// The scenario as it was written, for its comments.
    text: Arc<str>,
    files: BTreeMap<String, Arc<str>>,
    /// What was in the editor and had not been applied, by file.
    pub drafts: BTreeMap<String, String>,
}

impl Unsaved {
    pub fn of(scenario: &Scenario, origin: &Path, drafts: BTreeMap<String, String>) -> Self {
        let whole = std::path::absolute(origin).ok().filter(|whole| is_file(whole) && whole.to_str().is_some());
        Self {
            terrarium_recovery: VERSION,
            title: scenario.name().to_owned(),
            origin: whole.unwrap_or_else(|| origin.to_string_lossy().into_owned().into()),
            scenario: serde_json::json!(scenario.spec),
            text: Arc::clone(&scenario.source.text),
            files: scenario.files.texts.clone(),
            drafts,
        }
    }

    /// `None` if it is damaged, or from a later release.
    pub(super) fn read(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice::<Self>(bytes).ok().filter(|work| work.terrarium_recovery <= VERSION)
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("its keys and its path are all text")
    }

    pub fn restored(&self) -> Result<(Scenario, Origin), Error> {
        let folder = if is_file(&self.origin) { Folder::beside(&self.origin) } else { Folder::BuiltIn };
        let name = self.origin.display().to_string();
        let read =
            Scenario::read(name.clone(), &self.scenario.to_string(), Files::holding(folder, self.files.clone()))?;
        let source = Source { name, text: Arc::clone(&self.text), overridden: vec![KeyPath::default()] };
        Ok((Scenario { source, ..read }, Origin { name: self.origin.clone(), settings: Vec::new() }))
    }
}
