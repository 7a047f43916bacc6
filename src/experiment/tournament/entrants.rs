//! A tournament's entrants, each with its species' keys, its files and a distinct colour.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::Value;

use crate::experiment::plot::{distinct_colours, named_colours};
use crate::tooling::parse_colour;
use crate::words::{clipped, numbered};
use crate::{Creature, Error, Kind};

/// The arena's own plant, herbivore and carnivores, whose names no entrant may take.
pub(super) const WILDLIFE: [&str; 4] = ["clover", "wild rabbit", "wild fox", "wild wolf"];
/// Their sprites' natural colours, whichever sprites the entrants wear.
pub(super) const WILD_COLOURS: [[u8; 3]; 4] =
    [[0x86, 0xd6, 0x5c], [0xf0, 0xe6, 0xd6], [0xe8, 0x6f, 0x28], [0x9c, 0xa6, 0xb8]];
pub(crate) const MAX_ENTRANTS: usize = 200;
const MAX_NAME_LENGTH: usize = 40;

pub(crate) struct Entrant {
    pub name: String,
    pub diet: Kind,
    /// Its own, unless that is too close to an earlier one.
    pub colour: [u8; 3],
    /// A note for the user if its body was over the budget.
    pub note: Option<String>,
    /// Its species' keys, without a count or an area.
    pub(super) keys: Value,
    /// The files that those keys refer to, under names that are unique in the arena.
    pub(super) files: BTreeMap<String, Arc<str>>,
    /// The original path of each of those files that was read from disk.
    pub(super) paths: Vec<(String, PathBuf)>,
}

pub(crate) struct InvalidEntrant {
    pub name: String,
    pub error: Error,
}

/// Everyone who was entered, in order.
#[derive(Default)]
pub(crate) struct Entrants {
    pub playing: Vec<Entrant>,
    pub broken: Vec<InvalidEntrant>,
}

impl Entrant {
    pub(super) fn new(name: &str, keys: Value, files: BTreeMap<String, Arc<str>>) -> Self {
        let diet = if keys["kind"] == Kind::Carnivore.name() { Kind::Carnivore } else { Kind::Herbivore };
        Self { name: name.to_owned(), diet, colour: [0; 3], note: None, keys, files, paths: Vec::new() }
    }

    pub(super) fn of_creature(name: &str, creature: &Creature) -> Result<Self, Error> {
        let refusal = || Error::refused("only a herbivore or a carnivore can enter");
        let (keys, files) = creature.as_entrant(name).ok_or_else(refusal)?;
        Ok(Self { note: creature.price().and_then(|price| price.excess()), ..Self::new(name, keys, files.texts) })
    }
}

impl Entrants {
    pub fn of_creatures<'a>(creatures: impl IntoIterator<Item = &'a Creature>) -> Self {
        let (mut entrants, mut names) = (Self::default(), Names::default());
        for creature in creatures {
            let name = names.unused(creature.name());
            entrants.add(&name, Entrant::of_creature(&name, creature));
        }
        entrants.with_colours()
    }

    pub(super) fn add(&mut self, name: &str, entrant: Result<Entrant, Error>) {
        match entrant {
            Ok(entrant) => self.playing.push(entrant),
            Err(error) => self.broken.push(InvalidEntrant { name: name.to_owned(), error }),
        }
    }

    pub(super) fn with_colours(mut self) -> Self {
        let own = self.playing.iter().map(|entrant| parse_colour(entrant.keys["colour"].as_str()?).ok());
        let colours = distinct_colours(WILD_COLOURS.map(Some).into_iter().chain(own), &named_colours());
        self.playing
            .iter_mut()
            .zip(&colours[WILD_COLOURS.len()..])
            .for_each(|(entrant, &colour)| entrant.colour = colour);
        self
    }

    /// Rewrites a fault to name the entrant's own file.
    pub fn locate(&self, fault: &str) -> String {
        let own = self.playing.iter().flat_map(|entrant| &entrant.paths).find_map(|(copy, path)| {
            let rest = fault.strip_prefix(copy).filter(|rest| rest.starts_with(':'))?;
            Some(format!("{}{rest}", clipped(&path.display().to_string(), 200)))
        });
        own.unwrap_or_else(|| fault.to_owned())
    }
}

/// The entrants' names so far, in lower case.
pub(super) struct Names(HashSet<String>);

impl Default for Names {
    fn default() -> Self {
        Self(WILDLIFE.map(String::from).into())
    }
}

impl Names {
    pub fn unused(&mut self, name: &str) -> String {
        let name = clipped(name, MAX_NAME_LENGTH);
        unused(Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("entrant"), ' ', &mut self.0)
    }
}

/// `name`, numbered if it is taken. Case is ignored, as some file systems ignore it.
pub(super) fn unused(name: &str, separator: char, taken: &mut HashSet<String>) -> String {
    numbered(name, separator).find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}
