//! Every measure of a world: those of its scripts, and those that the engine takes.

use std::collections::BTreeMap;

use crate::field::Field;
use crate::measure::{Measures, Total};
use crate::organism::{Carcass, Energy, Genes, Identity, Species};
use crate::sort::CollectTree;

pub(crate) fn measure(
    ecs: &hecs::World,
    all: &[Species],
    fields: &[Field],
    scripted: &Measures,
) -> BTreeMap<String, f64> {
    let mut values = fields.iter().map(|field| (format!("{}.sum", field.name()), field.sum())).collect_tree();
    scripted.list(all, &mut values);
    measure_organisms(ecs, all, &mut values);
    values
}

/// Adds each species' `energy.sum` to `values`, and each gene's `mean` and `sd` while any animal carries it.
fn measure_organisms(ecs: &hecs::World, all: &[Species], values: &mut BTreeMap<String, f64>) {
    let mut energies = vec![Total::default(); all.len()];
    for (identity, energy) in &mut ecs.query::<(&Identity, &Energy)>().without::<&Carcass>() {
        energies[usize::from(identity.species)].add(energy.amount);
    }
    let sums = over_genes(ecs, all, |_, _, value| value);
    let means: Vec<Vec<f64>> = sums.iter().map(|sums| sums.iter().filter_map(|sum| sum.mean()).collect()).collect();
    let squares =
        over_genes(ecs, all, |species, gene, value| (value - means[species][gene]) * (value - means[species][gene]));
    for (at, species) in all.iter().enumerate() {
        values.extend(species.has_life_cycle().then(|| (format!("{}.energy.sum", species.name), energies[at].sum())));
        for ((gene, &mean), squares) in species.genes.iter().zip(&means[at]).zip(&squares[at]) {
            values.insert(format!("{}.{}.mean", species.name, gene.name), mean);
            values
                .extend(squares.mean().map(|variance| (format!("{}.{}.sd", species.name, gene.name), variance.sqrt())));
        }
    }
}

/// Sums `term(species, gene, value)` over the animals, by species and gene.
fn over_genes(ecs: &hecs::World, all: &[Species], term: impl Fn(usize, usize, f64) -> f64) -> Vec<Vec<Total>> {
    let mut totals: Vec<Vec<Total>> = all.iter().map(|species| vec![Total::default(); species.genes.len()]).collect();
    for (identity, Genes(genes)) in &mut ecs.query::<(&Identity, &Genes)>() {
        let species = usize::from(identity.species);
        (0..).zip(&mut totals[species]).for_each(|(gene, total)| total.add(term(species, gene, genes[gene])));
    }
    totals
}
