//! What the page's address asks for, with any work that the browser has kept.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Deserializer};

use super::post::next_letter;
use super::shelf::{Abandoned, Shelf};
use crate::simulation::Origin;
use crate::viewer::platform::unsaved::Unsaved;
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
    own: Option<Kept>,
    /// What another visit left unsaved.
    left: Option<Kept>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Kept {
    /// `None` if this release cannot read it.
    #[serde(deserialize_with = "read_work")]
    work: Option<Arc<Unsaved>>,
    is_unsaved: bool,
}

fn read_work<'de, Source: Deserializer<'de>>(text: Source) -> Result<Option<Arc<Unsaved>>, Source::Error> {
    Ok(Unsaved::read(String::deserialize(text)?.as_bytes()).map(Arc::new))
}

impl Address {
    pub fn take() -> Self {
        next_letter().expect("the page writes first")
    }

    pub fn scenario(&self) -> Result<(Scenario, Origin), Error> {
        if let Some(own) = &self.own {
            let unreadable = || Error::refused("the work kept in this tab needs a newer Terrarium; it is still kept");
            return own.work.as_ref().ok_or_else(unreadable)?.restored();
        }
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

    /// If this tab had unsaved work: what was in its editor.
    pub fn unsaved_drafts(&self) -> Option<BTreeMap<String, String>> {
        Some(self.own.as_ref().filter(|own| own.is_unsaved)?.work.as_ref()?.drafts.clone())
    }

    pub fn shelf(&self) -> Shelf {
        match self.own {
            _ if self.is_embedded => Shelf::default(),
            Some(_) => Shelf::holding_work(),
            None => Shelf::empty(),
        }
    }

    pub fn abandoned(&self) -> Option<Abandoned> {
        Some(Abandoned { work: self.left.as_ref()?.work.clone()? })
    }
}
