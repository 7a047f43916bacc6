use crate::Simulation;
use crate::sort::sort_by;
use crate::tooling::{Inherited, InheritedNumber, Traits};

const BINS: usize = 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Histogram {
    /// Lower edge, upper edge and count, in ascending order.
    pub bins: Vec<(f64, f64, u64)>,
}

impl Histogram {
    /// A gene with a few listed values gets a bin for each. Otherwise bins span the gene's range, so that they stay
    /// fixed, or else the observed range.
    pub fn of(world: &Simulation, of: Inherited) -> Self {
        let species = &world.scenario().species[of.species];
        let (gene, column) = match of.number {
            InheritedNumber::Gene(at) => (Some(&species.genes[at]), format!("genes.{}", species.genes[at].name)),
            InheritedNumber::Trait(at) => (None, format!("traits.{}", Traits::NAMES[at])),
        };
        let values = world.columns(Some(&species.name)).and_then(|all| all.column(&column)).unwrap_or_default();
        if let Some(gene) = gene.filter(|gene| (1..=BINS).contains(&gene.values.len())) {
            let mut listed = gene.values.clone();
            sort_by(&mut listed, f64::total_cmp);
            listed.dedup();
            let count = |wanted: f64| values.iter().filter(|&&value| value == wanted).count() as u64;
            return Self { bins: listed.into_iter().map(|value| (value, value, count(value))).collect() };
        }
        let held = values.iter().map(|&value| [value; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let range = gene.map(|gene| gene.range).filter(|range| range.iter().all(|end| end.abs() < 1e9));
        match range.or(held) {
            None => Self::default(),
            Some([min, max]) if min == max => Self { bins: vec![(min, max, values.len() as u64)] },
            Some([min, max]) => {
                let edge = |bin: usize| min + (max - min) * bin as f64 / BINS as f64;
                let mut bins: Vec<_> = (0..BINS).map(|bin| (edge(bin), edge(bin + 1), 0)).collect();
                for value in values {
                    bins[(((value - min) / (max - min) * BINS as f64) as usize).min(BINS - 1)].2 += 1;
                }
                Self { bins }
            }
        }
    }
}
