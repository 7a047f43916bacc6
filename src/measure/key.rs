use smol_str::SmolStr;

use crate::scenario::limits::MAX_AMOUNT;
use crate::scenario::{Scenario, check_name};
use crate::words::quoted;

/// The animals' variants hold a species' index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum ValueSource {
    Recorded(u16),
    Counted(u16),
    World,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct MeasureKey {
    pub source: ValueSource,
    pub name: SmolStr,
}

impl MeasureKey {
    /// Checks the name and the value. No two measures may be reported under one name.
    pub fn check(&self, value: f64, scenario: &Scenario) -> Result<(), String> {
        let name = self.name.as_str();
        check_name("a measure's", name)?;
        if !(-MAX_AMOUNT..=MAX_AMOUNT).contains(&value) {
            return Err(format!(
                "the measure {} was given {value}; it must be within {MAX_AMOUNT:e} of 0",
                quoted(name)
            ));
        }
        let clash = match self.source {
            ValueSource::Recorded(own) if name == "energy" && scenario.species[usize::from(own)].has_life_cycle() => {
                "the engine measures energy itself"
            }
            ValueSource::Recorded(own) if scenario.species[usize::from(own)].gene_named(name).is_some() => {
                "the engine measures that gene itself"
            }
            ValueSource::Counted(_) if [".sum", ".mean", ".sd"].iter().any(|ending| name.ends_with(ending)) => {
                "that ending belongs to recorded measures"
            }
            ValueSource::World if is_under_a_species_or_field(name, scenario) => {
                "it begins as a species' or field's measures do"
            }
            _ => return Ok(()),
        };
        Err(format!("a measure cannot be called {}: {clash}", quoted(name)))
    }
}

fn is_under_a_species_or_field(name: &str, scenario: &Scenario) -> bool {
    let mut owners = name.match_indices('.').map(|(at, _)| &name[..at]);
    owners.any(|owner| scenario.spec.species.contains_key(owner) || scenario.spec.fields.contains_key(owner))
}
