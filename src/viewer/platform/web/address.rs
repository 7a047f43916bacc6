//! What the page's address asks for, with any work that the browser has kept.

use serde::Deserialize;

use super::post::next_letter;
use super::work_store::WorkStore;
use crate::tooling::Origin;
use crate::viewer::platform::kept_work::{KeptWork, Standing};
use crate::words::{file_stem, quoted};
use crate::{Error, Scenario};

/// The page's first letter.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Address {
    /// From the fragment, or from the file that the page is.
    world: Option<String>,
    scenario: Option<String>,
    seed: Option<String>,
    until: Option<String>,
    pub is_embedded: bool,
    /// Whether the last try was stopped, so that this one must not play by itself.
    is_wary: bool,
    /// This tab's, from before it was reloaded.
    own: Option<Own>,
}

#[derive(Deserialize)]
struct Own {
    work: String,
    standing: Standing,
}

impl Address {
    pub fn take() -> Self {
        next_letter().expect("the page writes first")
    }

    /// What this tab had before it was reloaded.
    pub fn own_work(&self) -> Option<Result<(KeptWork, Standing), Error>> {
        self.own.as_ref().map(|own| Ok((KeptWork::read(own.work.as_bytes())?, own.standing)))
    }

    pub fn scenario(&self) -> Result<(Scenario, Origin), Error> {
        let (scenario, name) = match (&self.scenario, &self.world) {
            (None, Some(world)) => Scenario::unpacked(world).map(|it| (it.clone(), file_stem(it.name())))?,
            (name, _) => {
                Scenario::built_in(name.as_deref().unwrap_or("meadow")).map(|it| (it.clone(), it.source.name))?
            }
        };
        let settings = Vec::from_iter(self.seed.iter().map(|seed| ("seed".to_owned(), seed.clone())));
        Ok((scenario.with_all(&settings)?, Origin { name: name.into(), settings }))
    }

    /// The tick to run to and pause at.
    pub fn until(&self) -> Result<Option<u64>, Error> {
        let mistake = |text| Error::refused(format!("until must be a whole number of ticks, not {}", quoted(text)));
        match &self.until {
            _ if self.is_wary => Ok(Some(0)),
            Some(text) if self.own.is_none() => text.trim().parse().map(Some).map_err(|_| mistake(text)),
            _ => Ok(None),
        }
    }

    pub fn store(&self) -> WorkStore {
        WorkStore { is_addressed: self.own.is_none() }
    }
}
