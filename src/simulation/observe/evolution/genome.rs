//! How far apart two animals of a species are in what they inherit.

use std::sync::Arc;

use crate::organism::{Brain, Gene, Genes, MAX_GENE_VALUE, Species, Traits};
use crate::sort::sort_by;

// Each of these differences alone is a distance of 1.
/// The logarithm of a trait's ratio: a change of 42%.
const TRAIT: f64 = 0.35;
const CAMOUFLAGE: f64 = 0.35;
/// A share of a gene's range.
const GENE_RANGE: f64 = 0.35;
/// Standard deviations of mutation, for a gene with no range.
const GENE_MUTATIONS: f64 = 8.0;
/// The root mean square over a brain's weights.
const WEIGHTS: f64 = 0.35;

/// Its traits, genes and weights, measured from its species' own. The traits come first.
pub(super) fn coordinates(
    traits: Traits,
    genes: Option<&Genes>,
    brain: Option<&Brain>,
    species: &Species,
) -> Arc<[f32]> {
    let ratio = |own: f64, usual: f64| if usual > 0.0 { libm::log((own / usual).max(1e-3)) / TRAIT } else { 0.0 };
    let usual = Traits::of(&species.numbers);
    let mut all =
        Vec::from_iter(traits.values().into_iter().zip(usual.values()).take(4).map(|(own, usual)| ratio(own, usual)));
    all.push((traits.camouflage - usual.camouflage) / CAMOUFLAGE);
    all.extend(
        species.genes.iter().zip(genes.iter().flat_map(|genes| &genes.0)).map(|(gene, &value)| of_gene(gene, value)),
    );

    let (first, start) = (all.len(), species.brain.as_ref().and_then(|design| design.start.as_ref()));
    let starts = start.into_iter().flat_map(Brain::weights).chain(std::iter::repeat(0.0));
    all.extend(brain.into_iter().flat_map(Brain::weights).zip(starts).map(|(weight, start)| f64::from(weight - start)));
    let unit = WEIGHTS * ((all.len() - first) as f64).sqrt();
    all[first..].iter_mut().for_each(|weight| *weight /= unit);
    all.into_iter().map(|value| value.clamp(-1e9, 1e9) as f32).collect()
}

/// Its coordinates, if it has a random brain or is otherwise unlike its species.
pub(super) fn of_founder(founder: hecs::EntityRef, species: &Species) -> Option<Arc<[f32]>> {
    let (genes, brain) = (founder.get::<&Genes>(), founder.get::<&Brain>());
    let genome = coordinates(*founder.get::<&Traits>()?, genes.as_deref(), brain.as_deref(), species);
    (species.brain.as_ref().is_some_and(|design| design.start.is_none()) || has_drifted(&genome, &[])).then_some(genome)
}

fn of_gene(gene: &Gene, value: f64) -> f64 {
    let ([min, max], [low, high]) = (gene.range, gene.start);
    let place = |is_wanted: &dyn Fn(f64) -> bool| gene.values.iter().position(|&value| is_wanted(value));
    if let Some(own) = place(&|held| held == value) {
        return own as f64 - place(&|held| (low..=high).contains(&held)).unwrap_or(0) as f64;
    }
    let unit = if max - min < MAX_GENE_VALUE {
        GENE_RANGE * (max - min)
    } else {
        (GENE_MUTATIONS * gene.mutation).max(high - low)
    };
    if unit > 0.0 { (value - low.midpoint(high)) / unit } else { 0.0 }
}

/// Whether it is a distance of 1 or more from `origin`, in which missing coordinates are 0.
pub(super) fn has_drifted(genome: &[f32], origin: &[f32]) -> bool {
    let gaps = genome.iter().zip(origin.iter().chain(std::iter::repeat(&0.0))).map(|(own, origin)| own - origin);
    gaps.map(|gap| gap * gap).sum::<f32>() >= 1.0
}

/// What sets the traits of `origin` apart from those of `parent`, as in "faster and smaller". Empty if little does.
pub(super) fn differences(origin: &[f32], parent: &[f32]) -> String {
    const WORDS: [[&str; 2]; 5] = [
        ["smaller", "larger"],
        ["slower", "faster"],
        ["shorter-sighted", "keener-eyed"],
        ["weaker", "stronger"],
        ["easier to see", "better hidden"],
    ];
    let gaps = origin.iter().zip(parent.iter().chain(std::iter::repeat(&0.0))).map(|(own, parent)| own - parent);
    let mut gaps = Vec::from_iter(gaps.zip(WORDS).filter(|(gap, _)| gap.abs() > 0.3));
    sort_by(&mut gaps, |a, b| b.0.abs().total_cmp(&a.0.abs()));
    Vec::from_iter(gaps.into_iter().take(2).map(|(gap, words)| words[usize::from(gap > 0.0)])).join(" and ")
}
