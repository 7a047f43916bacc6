//! What an animal's brain is doing at one moment, for the inspector.

use std::ops::Range;

use super::Senses;
use super::action::Action;
use super::built_in::Perception;
use crate::organism::{Brain, SENSES, Table};

/// A smaller change in an output is left out of the explanation.
const NOTICEABLE: f32 = 0.15;

/// The senses that are explained together, what they are called, and whether the first two are a direction.
const CAUSES: [(Range<usize>, &str, bool); 9] = [
    (0..4, "Food", true),
    (4..7, "A threat", true),
    (7..10, "One of its kind", true),
    (10..11, "A neighbour's signal", false),
    (11..14, "A barrier", false),
    (14..15, "Hunger", false),
    (15..16, "Injury", false),
    (17..18, "The dark", false),
    (18..SENSES.len(), "What it remembers", false),
];

#[derive(Clone, Debug)]
pub(crate) struct BrainReading {
    /// In the order in which a scenario gives them.
    pub weights: Vec<f32>,
    /// Each layer's values, the inputs first.
    pub layers: Vec<Vec<f32>>,
    /// What most affects its actions. `None` for a script's brain, whose inputs and outputs have no names.
    pub sentence: Option<String>,
}

impl BrainReading {
    /// For the built-in behaviour.
    pub fn of_built_in(senses: &Senses, memory: &Table) -> Option<Self> {
        let (brain, perception) = (senses.own_brain().ok()?, Perception::of(senses, memory));
        let is_prey = perception.food.is_some_and(|food| food.is_animal());
        let reading = Self::new(brain, &perception.values);
        let actions = reading.layers.last()?[..].try_into().ok()?;
        // It stands still to eat, so its steering needs no explanation.
        let sentence = match perception.act(actions, senses, &mut memory.clone()).action {
            Action::Eat(_) => "It has chosen to bite, and stands still to eat.".to_owned(),
            _ => explain(brain, perception.values, is_prey),
        };
        Some(Self { sentence: Some(sentence), ..reading })
    }

    /// For the inputs that a behaviour last gave through these senses, if it gave any.
    pub fn of_last_call(senses: &Senses) -> Option<Self> {
        let inputs = Some(senses.brain_inputs.take()).filter(|inputs| !inputs.is_empty())?;
        Some(Self::new(senses.own_brain().ok()?, &inputs))
    }

    fn new(brain: &Brain, inputs: &[f32]) -> Self {
        let mut layers = vec![inputs.to_vec()];
        brain.evaluate(inputs, |values| layers.push(values.to_vec()));
        Self { weights: brain.weights().collect(), layers, sentence: None }
    }
}

/// Zeroes each group of senses in turn, and describes the one that changes the outputs most.
fn explain(brain: &Brain, senses: [f32; SENSES.len()], is_prey: bool) -> String {
    let now = brain.evaluate(&senses, |_| ());
    let changes = CAUSES.map(|cause| {
        let mut blanked = senses;
        blanked[cause.0.clone()].fill(0.0);
        let without = brain.evaluate(&blanked, |_| ());
        // The bite output matters only if food is in reach and the output changes sign.
        let bite = if senses[3] > 0.0 { f32::from(now[2] > 0.0) - f32::from(without[2] > 0.0) } else { 0.0 };
        (cause, [now[0] * now[0].abs() - without[0] * without[0].abs(), now[1] - without[1], bite])
    });
    let size = |change: &[f32; 3]| change.iter().map(|part| part.abs()).fold(0.0, f32::max);
    let strongest = changes.into_iter().max_by(|a, b| size(&a.1).total_cmp(&size(&b.1)));
    let Some(((group, name, has_direction), change)) = strongest.filter(|it| size(&it.1) >= NOTICEABLE) else {
        return "Nothing that it senses makes much difference to it now.".to_owned();
    };

    let (name, right) =
        (if is_prey && group.start == 0 { "Prey" } else { name }, senses[group.start + usize::from(has_direction)]);
    let place = match senses[group.start] {
        _ if !has_direction => "",
        _ if group.start == 0 && senses[3] > 0.0 => " within reach",
        0.8.. => " ahead",
        ..-0.8 => " behind it",
        _ if right > 0.0 => " on its right",
        _ => " on its left",
    };
    let turns = match (has_direction, right > 0.0) {
        (true, true) => ["turn away", "turn towards it"],
        (true, false) => ["turn towards it", "turn away"],
        (false, _) => ["bear left", "bear right"],
    };
    let words = [turns, ["slow down", "speed up"], ["hold back its bite", "bite"]].into_iter().zip(change);
    let effects =
        words.filter(|(_, change)| change.abs() >= NOTICEABLE).map(|(words, change)| words[usize::from(change > 0.0)]);

    format!("{name}{place} makes it {}.", Vec::from_iter(effects).join(" and "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::organism::{ACTIONS, BrainDesign};

    #[test]
    fn the_sentence_names_the_sense_that_matters_most_and_what_it_does() {
        let at = |sense: &str| SENSES.iter().position(|&name| name == sense).unwrap();
        let mut weights = [[0.0; SENSES.len() + 1]; ACTIONS.len()];
        (weights[0][1 + at("food_right")], weights[0][1 + at("threat_right")], weights[1][1 + at("threat_near")]) =
            (0.6, -3.0, 2.0);
        let design =
            BrainDesign { layers: [SENSES.len() as u16, ACTIONS.len() as u16].into(), mutation: 0.0, start: None };
        let brain = design.with_weights(weights.as_flattened()).unwrap();
        let said = |given: &[(&str, f32)]| {
            let mut senses = [0.0; SENSES.len()];
            given.iter().for_each(|&(sense, value)| senses[at(sense)] = value);
            explain(&brain, senses, false)
        };

        assert_eq!(said(&[("hunger", 1.0)]), "Nothing that it senses makes much difference to it now.");
        assert_eq!(said(&[("food_right", -1.0)]), "Food on its left makes it turn towards it.");
        assert_eq!(
            said(&[("food_right", -1.0), ("threat_right", -1.0), ("threat_near", 0.5)]),
            "A threat on its left makes it turn away and speed up."
        );
    }
}
