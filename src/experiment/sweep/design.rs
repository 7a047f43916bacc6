//! A sweep's stored design. New keys need defaults.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Grid;
use crate::tooling::{FieldSpec, Spec};
use crate::words::{clipped, quoted};

const HOW_TO_REPEAT: &str = "\
The hashes are XXH3. sweep.json holds the scenario, these files and every run's values, so from this folder

    terrarium sweep . --repeat --out ../again

does it all again, and compares the digests.
";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StoredOrigin {
    Scenario(serde_json::Value),
    /// A hash of the file.
    Save(String),
}

impl PartialEq for StoredOrigin {
    fn eq(&self, other: &Self) -> bool {
        // Reading a scenario fills in the keys that were added after it was stored.
        let read = |json| {
            let mut spec = Spec::deserialize(json).ok()?;
            // Earlier releases stored a field's default cell.
            let plain = spec.fields.values_mut().filter(|field| field.file.is_none());
            plain.for_each(|field| _ = field.cell.get_or_insert(FieldSpec::DEFAULT_CELL));
            Some(spec)
        };
        match (self, other) {
            (Self::Scenario(a), Self::Scenario(b)) => a == b || read(a).is_some_and(|a| Some(a) == read(b)),
            (Self::Save(a), Self::Save(b)) => a == b,
            _ => false,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Design {
    /// Identifies this sweep's run files.
    pub(super) id: String,
    /// The release that started it.
    pub release: String,
    pub name: String,
    pub grid: Grid,
    pub(super) first_seed: u64,
    pub(super) origin: StoredOrigin,
    /// A hash of each file that the scenario names, by name.
    pub(super) files: BTreeMap<String, String>,
    /// File contents. Version 1 lacks this key and the two below.
    #[serde(default)]
    pub(super) texts: BTreeMap<String, String>,
    /// As it was typed, without the flags that change no result.
    #[serde(default)]
    pub command: String,
    /// The measures that its plots show, unless others are asked for.
    #[serde(default)]
    pub charted: Vec<String>,
}

impl Design {
    /// Combinations share seeds (common random numbers), unless a row has its own.
    pub fn seed(&self, run: usize) -> u64 {
        let first = self.grid.row_seeds.get(self.grid.row(run)).unwrap_or(&self.first_seed);
        first.wrapping_add((run % self.grid.seeds) as u64)
    }

    /// The text of `sweep.txt`.
    pub(super) fn description(&self) -> String {
        let (Grid { seeds, ticks, .. }, runs) = (&self.grid, self.grid.runs());
        let start = match &self.origin {
            StoredOrigin::Scenario(json) => format!("scenario {}", hash(json.to_string().as_bytes())),
            StoredOrigin::Save(hash) => format!("save {hash}"),
        };
        let seeds = match self.grid.row_seeds.is_empty() {
            true => format!("seeds {} to {}", self.first_seed, self.seed(seeds - 1)),
            false => "seeds from the design".to_owned(),
        };
        let mut lines = vec![
            ("Version", format!("Terrarium {}", self.release)),
            ("Command", self.command.clone()),
            ("World", format!("{} ({start})", self.name)),
            ("Runs", format!("{runs}, of up to {ticks} ticks; {seeds}")),
        ];
        lines.extend(self.files.iter().map(|(name, hash)| ("File", format!("{name} ({hash})"))));
        let lines = lines.iter().filter(|(_, text)| !text.is_empty());
        let lines: String = lines.map(|(key, text)| format!("{key:<8} {}\n", clipped(text, usize::MAX))).collect();
        format!("{lines}\n{HOW_TO_REPEAT}")
    }

    /// The first difference from `other`.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let (ours, theirs) = (&self.grid, &other.grid);
        let mut names = self.files.keys().chain(other.files.keys());
        let changed_file = names.find(|&name| self.files.get(name) != other.files.get(name));
        let differences = [
            (self.origin != other.origin).then(|| "its scenario differs".to_owned()),
            (ours.vary != theirs.vary || ours.listed != theirs.listed).then(|| match ours.listed.max(theirs.listed) {
                0 => "its --vary differs".to_owned(),
                _ => "its --design, --sample or --vary differs".to_owned(),
            }),
            (ours.row_seeds != theirs.row_seeds || ours.notes != theirs.notes)
                .then(|| "its --design differs".to_owned()),
            (ours.set != theirs.set).then(|| "its --set differs".to_owned()),
            (ours.seeds != theirs.seeds).then(|| format!("it has --seeds {}", ours.seeds)),
            (self.first_seed != other.first_seed).then(|| format!("it has --seed {}", self.first_seed)),
            (ours.ticks != theirs.ticks).then(|| format!("it has --ticks {}", ours.ticks)),
            (ours.series != theirs.series).then(|| {
                ours.series.map_or("it has no --series".to_owned(), |every| format!("it has --series {every}"))
            }),
            changed_file.map(|name| format!("its {} differs", quoted(name))),
        ];
        differences.into_iter().flatten().next()
    }
}

pub(super) fn hash(bytes: &[u8]) -> String {
    format!("{:016x}", xxh3_64(bytes))
}
