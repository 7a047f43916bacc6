//! Keeping each different fault once, however many animals meet it.

use super::Simulation;
use crate::words::clipped;

/// Different faults that are kept. The rest are only counted.
const FAULTS_KEPT: usize = 20;
/// Faults at one `file:line` are one fault, whatever values they name.
pub(crate) fn fault_identity(fault: &str) -> String {
    match fault.split_once(": ") {
        Some((place, _)) if has_line(place) => place.to_owned(),
        _ => fault.replace(|character: char| character.is_ascii_digit() || ".-".contains(character), ""),
    }
}

fn has_line(place: &str) -> bool {
    place.rsplit_once(':').is_some_and(|(_, line)| line.parse::<u32>().is_ok())
}

impl Simulation {
    pub(super) fn keep_fault(&mut self, species: u16, cause: &str) {
        if self.faults.len() >= FAULTS_KEPT {
            return;
        }
        let behaviour = &self.scenario.species[usize::from(species)].behaviour;
        let named =
            cause.starts_with(behaviour.as_str()) || cause.split_once(": ").is_some_and(|(place, _)| has_line(place));
        let fault = clipped(&if named { cause.to_owned() } else { format!("{behaviour}: {cause}") }, 400).into_owned();
        if !self.faults.iter().any(|held| fault_identity(held) == fault_identity(&fault)) {
            self.faults.push(fault);
        }
    }

    /// The first 20 different faults since this simulation was made or loaded, as `file:line: cause`, or
    /// `behaviour: cause` where there is no line. Those on one line, or that differ only in numbers, count as one.
    pub fn faults(&self) -> &[String] {
        &self.faults
    }
}
