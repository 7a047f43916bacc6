use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::files::is_file;
use crate::tooling::{Files, Folder, KeyPath, Origin, ScenarioText};
use crate::{Error, ErrorKind, Scenario};

const VERSION: u32 = 1;

/// The autosave format. Later releases must still read it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct KeptWork {
    terrarium_recovery: u32,
    pub title: String,
    /// What was opened: an absolute path, or else a name.
    origin: PathBuf,
    scenario: serde_json::Value,
    /// The scenario as it was written, for its comments.
    text: Arc<str>,
    files: BTreeMap<String, Arc<str>>,
    /// What was in the editor and had not been applied, by file.
    pub drafts: BTreeMap<String, String>,
}

impl KeptWork {
    pub fn of(scenario: &Scenario, origin: &Path, drafts: BTreeMap<String, String>) -> Self {
        let whole = std::path::absolute(origin).ok().filter(|whole| is_file(whole) && whole.to_str().is_some());
        Self {
            terrarium_recovery: VERSION,
            title: scenario.name().to_owned(),
            origin: whole.unwrap_or_else(|| origin.to_string_lossy().into_owned().into()),
            scenario: scenario.written_spec(),
            text: Arc::clone(&scenario.source.text),
            files: scenario.files.texts.clone(),
            drafts,
        }
    }

    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let work = serde_json::from_slice::<Self>(bytes).ok().filter(|work| work.terrarium_recovery <= VERSION);
        work.ok_or_else(|| Error::new(ErrorKind::Damaged, "this work is damaged, or needs a newer Terrarium"))
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("its keys and its path are all text")
    }

    pub fn restored(&self) -> Result<(Scenario, Origin), Error> {
        let folder = if is_file(&self.origin) { Folder::beside(&self.origin) } else { Folder::BuiltIn };
        let name = self.origin.display().to_string();
        let read =
            Scenario::read(name.clone(), &self.scenario.to_string(), Files::holding(folder, self.files.clone()))?;
        let source = ScenarioText { name, text: Arc::clone(&self.text), overridden: vec![KeyPath::default()] };
        Ok((Scenario { source, ..read }, Origin { name: self.origin.clone(), settings: Vec::new() }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum SaveStatus {
    /// It is just as it was opened.
    Unchanged,
    Unsaved,
    /// Saved, but still kept on the web, since a page cannot know whether its download arrived.
    Saved,
}

/// Which window has it open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Holder {
    This,
    Another,
    Nobody,
}

#[derive(Clone, Debug)]
pub(crate) struct KeptItem {
    pub id: String,
    /// The raw bytes, which can be exported even if unreadable.
    pub bytes: Arc<[u8]>,
    pub work: Result<Arc<KeptWork>, Error>,
    pub age: Duration,
    pub status: SaveStatus,
    pub holder: Holder,
}

impl KeptItem {
    pub(super) fn new(id: String, bytes: Vec<u8>, age: Duration, status: SaveStatus, holder: Holder) -> Self {
        Self { id, work: KeptWork::read(&bytes).map(Arc::new), bytes: bytes.into(), age, status, holder }
    }

    pub fn title(&self) -> &str {
        self.work.as_ref().map_or("Unreadable work", |work| &work.title)
    }
}
