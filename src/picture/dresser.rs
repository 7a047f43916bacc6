//! Gives each animal its colour: its own tint, or that of the value that the watcher has chosen.

use std::collections::BTreeSet;

use super::colouring::{NEUTRAL, Palette};
use super::draw_list::Rgb;
use super::legend::Entry;
use super::lens::Attribute;
use super::scene::Figure;
use crate::organism::{Gene, Genes, Id, MAX_GENE_VALUE, Shown, Tint, Value};
use crate::simulation::Simulation;

/// A menu of more shown values than this would be no use.
const MAX_SHOWN_NAMES: usize = 100;
const FLAGS: [&str; 2] = ["false", "true"];

#[derive(Default)]
pub(super) struct Dresser {
    /// Every name that an animal has been seen to show.
    shown_names: BTreeSet<String>,
    palette: Palette,
    palette_for: Option<Attribute>,
}

impl Dresser {
    /// What animals could be coloured by.
    pub fn attributes(&mut self, world: &Simulation) -> Vec<Attribute> {
        world.for_each_with(|_, Shown(shown)| {
            for (name, _) in shown.named() {
                if self.shown_names.len() < MAX_SHOWN_NAMES && !self.shown_names.contains(name) {
                    self.shown_names.insert(name.to_owned());
                }
            }
        });
        let genes: BTreeSet<_> = genes(world).map(|gene| Attribute::Gene(gene.name.clone())).collect();
        genes.into_iter().chain(self.shown_names.iter().cloned().map(Attribute::Shown)).collect()
    }

    /// Colours `animals`, which are in order of id, and gives the legend for that.
    pub fn dress(&mut self, animals: &mut [Figure], world: &Simulation, by: Option<&Attribute>) -> Vec<Entry> {
        if self.palette_for.as_ref() != by {
            (self.palette, self.palette_for) = (Palette::default(), by.cloned());
        }
        let Some(by) = by else {
            world.for_each_with(|who, &Tint(tint)| tint.into_iter().for_each(|tint| paint(animals, who.id, tint)));
            return Vec::new();
        };
        animals.iter_mut().for_each(|animal| animal.colour = NEUTRAL);
        match by {
            Attribute::Gene(name) => self.by_gene(animals, world, name),
            Attribute::Shown(name) => self.by_shown(animals, world, name),
        }
        self.palette.legend(by.name())
    }

    fn by_gene(&mut self, animals: &mut [Figure], world: &Simulation, name: &str) {
        let named = || genes(world).filter(|gene| gene.name == name);
        let is_few = named().all(|gene| (1..=Palette::MAX_KINDS).contains(&gene.values.len()));
        for gene in named() {
            if is_few {
                gene.values.iter().for_each(|&value| self.palette.admit_kind(&value.to_string()));
            } else {
                gene.range
                    .into_iter()
                    .filter(|end| end.abs() < MAX_GENE_VALUE)
                    .for_each(|end| self.palette.admit_number(end));
            }
        }
        let places: Vec<_> = world.scenario().species.iter().map(|species| species.gene_named(name)).collect();
        let mut values = Vec::new();
        world.for_each_with(|who, Genes(genes)| {
            values.extend(places[usize::from(who.species)].map(|at| (who.id, genes[at])))
        });
        if !is_few {
            values.iter().for_each(|&(_, value)| self.palette.admit_number(value));
        }
        for (id, value) in values {
            paint(
                animals,
                id,
                if is_few { self.palette.of_kind(&value.to_string()) } else { self.palette.of_number(value) },
            );
        }
    }

    fn by_shown(&mut self, animals: &mut [Figure], world: &Simulation, name: &str) {
        // Sorted, so that the colours do not depend on the order of storage.
        let mut texts = BTreeSet::new();
        world.for_each_with(|_, Shown(shown)| match shown.get(name) {
            Some(&Value::Number(value)) => self.palette.admit_number(value),
            Some(Value::Flag(_)) => FLAGS.into_iter().for_each(|flag| self.palette.admit_kind(flag)),
            Some(Value::Text(text)) if !texts.contains(text) => _ = texts.insert(text.clone()),
            _ => {}
        });
        texts.iter().for_each(|text| self.palette.admit_kind(text));
        world.for_each_with(|who, Shown(shown)| match shown.get(name) {
            Some(&Value::Number(value)) => paint(animals, who.id, self.palette.of_number(value)),
            Some(&Value::Flag(flag)) => paint(animals, who.id, self.palette.of_kind(FLAGS[usize::from(flag)])),
            Some(Value::Text(text)) => paint(animals, who.id, self.palette.of_kind(text)),
            _ => {}
        });
    }
}

fn genes(world: &Simulation) -> impl Iterator<Item = &Gene> {
    world.scenario().species.iter().flat_map(|species| species.genes.iter())
}

fn paint(animals: &mut [Figure], id: Id, colour: Rgb) {
    if let Ok(index) = animals.binary_search_by_key(&id, |animal| animal.id) {
        animals[index].colour = colour;
    }
}
