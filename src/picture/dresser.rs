//! Colours animals by the gene or shown value that the user has chosen.

use std::collections::BTreeSet;

use super::colouring::{NEUTRAL, Palette};
use super::legend::Entry;
use super::lens::Attribute;
use super::scene::Figure;
use crate::tooling::{Gene, MAX_GENE_VALUE, Species};
use crate::{Organism, Value};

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
    pub fn attributes(&mut self, animals: &[Organism], all: &[Species]) -> Vec<Attribute> {
        for shown in animals.iter().map(Organism::shown) {
            for (name, _) in shown.named() {
                if self.shown_names.len() < MAX_SHOWN_NAMES && !self.shown_names.contains(name) {
                    self.shown_names.insert(name.to_owned());
                }
            }
        }
        let genes: BTreeSet<_> = genes(all).map(|gene| Attribute::Gene(gene.name.clone())).collect();
        genes.into_iter().chain(self.shown_names.iter().cloned().map(Attribute::Shown)).collect()
    }

    /// Colours the `figures` of `animals`, and gives the legend for that.
    pub fn dress(
        &mut self,
        figures: &mut [Figure],
        animals: &[Organism],
        all: &[Species],
        by: Option<&Attribute>,
    ) -> Vec<Entry> {
        if self.palette_for.as_ref() != by {
            (self.palette, self.palette_for) = (Palette::default(), by.cloned());
        }
        let Some(by) = by else { return Vec::new() };
        let values = match by {
            Attribute::Gene(name) => self.gene_values(animals, all, name),
            Attribute::Shown(name) => animals.iter().map(|animal| animal.shown().remove(name)).collect(),
        };
        // Sorted, so that the colours do not depend on who was born first.
        let mut texts = BTreeSet::new();
        for value in values.iter().flatten() {
            match value {
                &Value::Number(value) => self.palette.admit_number(value),
                Value::Flag(_) => FLAGS.into_iter().for_each(|flag| self.palette.admit_kind(flag)),
                Value::Text(text) => _ = texts.insert(text),
                _ => {}
            }
        }
        texts.into_iter().for_each(|text| self.palette.admit_kind(text));
        for (figure, value) in figures.iter_mut().zip(&values) {
            figure.colour = match value {
                &Some(Value::Number(value)) => self.palette.of_number(value),
                &Some(Value::Flag(flag)) => self.palette.of_kind(FLAGS[usize::from(flag)]),
                Some(Value::Text(text)) => self.palette.of_kind(text),
                _ => NEUTRAL,
            };
        }
        self.palette.legend(by.name())
    }

    /// A gene with only a few listed values gives them as text, so that each has a colour of its own.
    fn gene_values(&mut self, animals: &[Organism], all: &[Species], name: &str) -> Vec<Option<Value>> {
        let named = || genes(all).filter(|gene| gene.name == name);
        let is_few = named().all(|gene| (1..=Palette::MAX_KINDS).contains(&gene.values.len()));
        for gene in named() {
            if is_few {
                gene.values.iter().for_each(|&value| self.palette.admit_kind(&value.to_string()));
            } else {
                let ends = gene.range.into_iter().filter(|end| end.abs() < MAX_GENE_VALUE);
                ends.for_each(|end| self.palette.admit_number(end));
            }
        }
        let value = |value: f64| if is_few { value.to_string().into() } else { value.into() };
        animals.iter().map(|animal| animal.gene(name).map(value)).collect()
    }
}

fn genes(all: &[Species]) -> impl Iterator<Item = &Gene> {
    all.iter().flat_map(|species| &species.genes)
}
