use std::collections::BTreeSet;

use super::colour_scale::{ColourScale, NEUTRAL};
use super::descent;
use super::legend::LegendEntry;
use super::scene::Actor;
use super::view_options::Attribute;
use crate::tooling::{Gene, MAX_GENE_VALUE, Species, Traits};
use crate::{Organism, Simulation, Value};

/// A menu of more shown values than this would be no use.
const MAX_SHOWN_NAMES: usize = 100;
const FLAGS: [&str; 2] = ["false", "true"];

#[derive(Default)]
pub(super) struct ColourMap {
    /// Every name that an animal has been seen to show.
    shown_names: BTreeSet<String>,
    scale: ColourScale,
    scale_for: Option<Attribute>,
}

impl ColourMap {
    pub fn attributes(&mut self, animals: &[Organism], all: &[Species]) -> Vec<Attribute> {
        for shown in animals.iter().map(Organism::shown) {
            for (name, _) in shown.named() {
                if self.shown_names.len() < MAX_SHOWN_NAMES && !self.shown_names.contains(name) {
                    self.shown_names.insert(name.to_owned());
                }
            }
        }
        let genes: BTreeSet<_> = genes(all).map(|gene| Attribute::Gene(gene.name.clone())).collect();
        Attribute::all_built_in()
            .filter(|_| all.iter().any(Species::evolves))
            .chain(genes)
            .chain(self.shown_names.iter().cloned().map(Attribute::Shown))
            .collect()
    }

    /// Colours the `actors` of `animals`, and returns the legend.
    pub fn apply(
        &mut self,
        actors: &mut [Actor],
        animals: &[Organism],
        world: &Simulation,
        by: Option<&Attribute>,
    ) -> Vec<LegendEntry> {
        if self.scale_for.as_ref() != by {
            (self.scale, self.scale_for) = (ColourScale::default(), by.cloned());
        }
        let Some(by) = by else { return Vec::new() };
        // A shown value takes precedence over a built-in attribute of the same name.
        let built_in = Attribute::built_in(by.name())
            .filter(|_| matches!(by, Attribute::Shown(name) if !self.shown_names.contains(name)));
        let all = &*world.scenario().species;
        let values = match built_in.as_ref().unwrap_or(by) {
            Attribute::Line => return descent::by_line(actors, world),
            Attribute::Founder => return descent::by_founder(actors, animals),
            &Attribute::Trait(at) => return self.by_trait(actors, animals, all, at),
            Attribute::Gene(name) => self.gene_values(animals, all, name),
            Attribute::Shown(name) => animals.iter().map(|animal| animal.shown().remove(name)).collect(),
        };
        // Sorted, so that the colours do not depend on who was born first.
        let mut texts = BTreeSet::new();
        for value in values.iter().flatten() {
            match value {
                &Value::Number(value) => self.scale.add_number(value),
                Value::Flag(_) => FLAGS.into_iter().for_each(|flag| self.scale.add_category(flag)),
                Value::Text(text) => _ = texts.insert(text),
                _ => {}
            }
        }
        texts.into_iter().for_each(|text| self.scale.add_category(text));
        for (actor, value) in actors.iter_mut().zip(&values) {
            actor.colour = match value {
                &Some(Value::Number(value)) => self.scale.of_number(value),
                &Some(Value::Flag(flag)) => self.scale.of_category(FLAGS[usize::from(flag)]),
                Some(Value::Text(text)) => self.scale.of_category(text),
                _ => NEUTRAL,
            };
        }
        self.scale.legend(by.name())
    }

    /// If the trait mutates in some species, only those are coloured, and only they set the scale.
    fn by_trait(&mut self, actors: &mut [Actor], animals: &[Organism], all: &[Species], at: usize) -> Vec<LegendEntry> {
        let mutates = |species: &Species| species.mutations[at] > 0.0;
        let is_for_all = !all.iter().any(mutates);
        let coloured = actors.iter_mut().zip(animals).filter(|(actor, _)| is_for_all || mutates(&all[actor.species]));
        let coloured = Vec::from_iter(coloured.map(|(actor, animal)| (actor, animal.traits().values()[at])));
        coloured.iter().for_each(|&(_, value)| self.scale.add_number(value));
        coloured.into_iter().for_each(|(actor, value)| actor.colour = self.scale.of_number(value));
        self.scale.legend(Traits::NAMES[at])
    }

    /// A gene with a few listed values is categorical, so they are returned as text.
    fn gene_values(&mut self, animals: &[Organism], all: &[Species], name: &str) -> Vec<Option<Value>> {
        let named = || genes(all).filter(|gene| gene.name == name);
        let is_few = named().all(|gene| (1..=ColourScale::MAX_CATEGORIES).contains(&gene.values.len()));
        for gene in named() {
            if is_few {
                gene.values.iter().for_each(|&value| self.scale.add_category(&value.to_string()));
            } else {
                let ends = gene.range.into_iter().filter(|end| end.abs() < MAX_GENE_VALUE);
                ends.for_each(|end| self.scale.add_number(end));
            }
        }
        let value = |value: f64| if is_few { value.to_string().into() } else { value.into() };
        animals.iter().map(|animal| animal.gene(name).map(value)).collect()
    }
}

fn genes(all: &[Species]) -> impl Iterator<Item = &Gene> {
    all.iter().flat_map(|species| &species.genes)
}
