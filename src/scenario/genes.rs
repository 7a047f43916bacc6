//! Checking a species' `genes`, and filling in their defaults.

use std::collections::BTreeMap;

use super::model_spec::{GeneSpec, StartSpec};
use super::{Problems, check_name, key_path};
use crate::organism::{Gene, MAX_GENE_VALUE, MAX_GENES};

/// Sorted by name.
pub(super) fn genes(species: &str, given: &BTreeMap<String, GeneSpec>, problems: &mut Problems) -> Vec<Gene> {
    if given.len() > MAX_GENES {
        let cause = format!("{} genes are more than the limit of {MAX_GENES}", given.len());
        problems.add(key_path!("species", species, "genes"), cause);
        return Vec::new();
    }
    let gene = |(name, given): (&String, &GeneSpec)| {
        let gene = with_defaults(name, given);
        if let Err(cause) = check_name("a gene's", name) {
            problems.add(key_path!("species", species, "genes", name), cause);
        } else if let Err((key, cause)) = check(&gene, given) {
            problems.add(key_path!("species", species, "genes", name, key), cause);
        }
        gene
    };
    given.iter().map(gene).collect()
}

fn with_defaults(name: &str, given: &GeneSpec) -> Gene {
    let range = given.range.unwrap_or([-MAX_GENE_VALUE, MAX_GENE_VALUE]);
    let start = match given.start {
        Some(StartSpec::At(value)) => [value; 2],
        Some(StartSpec::Between(ends)) => ends,
        None if given.range.is_some() || given.values.is_some() => range,
        None => [0.0; 2],
    };
    let values = given.values.clone().unwrap_or_default();
    Gene { name: name.to_owned(), start, range, values, mutation: given.mutation }
}

/// An error names the key at fault.
fn check(gene: &Gene, given: &GeneSpec) -> Result<(), (&'static str, String)> {
    for (key, [low, high]) in [("range", gene.range), ("start", gene.start)] {
        if low > high {
            return Err((key, format!("{low} is above {high}; write the smaller first")));
        }
    }
    let [low, high] = gene.start;
    match &given.values {
        Some(_) if given.range.is_some() => Err(("range", "give either \"range\" or \"values\"".to_owned())),
        Some(values) if values.is_empty() => Err(("values", "the list is empty".to_owned())),
        Some(_) if gene.mutation > 1.0 => Err(("mutation", "with \"values\" this is a chance, from 0 to 1".to_owned())),
        Some(values) if values.iter().any(|value| (low..=high).contains(value)) => Ok(()),
        _ => gene.check(low).and(gene.check(high)).map(drop).map_err(|cause| ("start", cause)),
    }
}
