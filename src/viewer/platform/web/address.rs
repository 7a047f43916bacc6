use serde::Deserialize;

use super::messages::next_message;
use super::work_store::WorkStore;
use crate::tooling::Origin;
use crate::viewer::platform::kept_work::{KeptWork, SaveStatus};
use crate::words::{file_stem, quoted};
use crate::{Creature, Error, Scenario};

/// The page's first message: its URL's parameters, and any autosaved work.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Address {
    /// From the URL's fragment, or embedded in a downloaded page.
    world: Option<String>,
    /// From the fragment.
    creature: Option<String>,
    scenario: Option<String>,
    seed: Option<String>,
    until: Option<String>,
    pub is_embedded: bool,
    /// Set after the user stopped the previous attempt.
    starts_paused: bool,
    /// This tab's autosaved work, from before it was reloaded.
    own: Option<Own>,
}

#[derive(Deserialize)]
struct Own {
    work: String,
    status: SaveStatus,
}

impl Address {
    pub fn take() -> Self {
        next_message().expect("the page writes first")
    }

    pub fn own_work(&self) -> Option<Result<(KeptWork, SaveStatus), Error>> {
        self.own.as_ref().map(|own| Ok((KeptWork::read(own.work.as_bytes())?, own.status)))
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

    pub fn creature(&self) -> Option<Result<Creature, Error>> {
        let creature = Creature::unpacked(self.creature.as_ref().filter(|_| !self.is_embedded && !self.starts_paused)?);
        Some(creature.and_then(|creature| creature.check_script().map(|()| creature)))
    }

    pub fn until(&self) -> Result<Option<u64>, Error> {
        let error = |text| Error::refused(format!("until must be a whole number of ticks, not {}", quoted(text)));
        match &self.until {
            _ if self.starts_paused => Ok(Some(0)),
            Some(text) if self.own.is_none() => text.trim().parse().map(Some).map_err(|_| error(text)),
            _ => Ok(None),
        }
    }

    pub fn store(&self) -> WorkStore {
        WorkStore { is_from_url: self.own.is_none() }
    }
}
