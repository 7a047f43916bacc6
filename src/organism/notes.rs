use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::OptionalComponent;
use crate::words::clipped;

const LINES_KEPT: usize = 20;
/// Of each line, in characters.
const LENGTH_KEPT: usize = 200;

/// What an animal has said and printed, for the inspector. It changes no history.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    /// What it said on the last tick.
    pub remark: Option<Box<str>>,
    /// The latest lines, each with its tick.
    pub printed: VecDeque<(u64, String)>,
}

impl Notes {
    pub fn print(&mut self, tick: u64, line: &str) {
        if self.printed.len() >= LINES_KEPT {
            self.printed.pop_front();
        }
        self.printed.push_back((tick, clipped(line, LENGTH_KEPT).into_owned()));
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredNotes {
    remark: Option<String>,
    printed: Vec<(u64, String)>,
}

impl OptionalComponent for Notes {
    const KEY: &str = "notes";
    type Stored = StoredNotes;

    fn stored(&self) -> StoredNotes {
        StoredNotes { remark: self.remark.clone().map(String::from), printed: self.printed.clone().into() }
    }

    fn restored(stored: StoredNotes) -> Self {
        Self { remark: stored.remark.map(Box::from), printed: stored.printed.into() }
    }

    fn heap_bytes(&self) -> usize {
        let printed: usize = self.printed.iter().map(|(_, line)| line.len() + 48).sum();
        printed + self.remark.as_ref().map_or(0, |remark| remark.len() + 16)
    }
}
