//! What an animal knows of its birth: its ancestry and its brain.

use super::Senses;
use crate::organism::{Ancestry, Brain, Id, MAX_WEIGHT};
use crate::words::quoted;

impl<'a> Senses<'a> {
    fn ancestry(&self) -> Option<Ancestry> {
        self.environment().details.ancestry(self.body)
    }

    /// The parent that gave birth to it, and then any second parent. A placed animal has none.
    pub fn parents(&self) -> Vec<Id> {
        self.ancestry().map_or_else(Vec::new, Ancestry::parents)
    }

    /// Its generation, counted through the parents that gave birth. A placed animal's is 0.
    pub fn generation(&self) -> u32 {
        self.ancestry().map_or(0, |it| it.generation)
    }

    /// The placed animal that it descends from through the parents that gave birth. A placed animal is its own founder.
    pub fn founder(&self) -> Id {
        self.ancestry().map_or(self.id(), |it| it.founder)
    }

    /// Its brain's outputs, each from -1 to 1. It is a fault, and they are all 0, if its species has no `brain`, or if
    /// the inputs are not finite or not as many as that takes.
    pub fn brain(&self, inputs: &[f64]) -> Vec<f64> {
        let zeros = || vec![0.0; self.own_brain().map_or(0, |brain| brain.layers()[brain.layers().len() - 1].into())];
        self.or_fault(self.try_brain(inputs)).unwrap_or_else(zeros)
    }

    #[inline]
    pub(crate) fn own_brain(&self) -> Result<&'a Brain, String> {
        let lacking = || format!("{} has no brain; give its species the key \"brain\"", quoted(self.species()));
        self.environment().details.brain(self.body).ok_or_else(lacking)
    }

    pub(crate) fn try_brain(&self, inputs: &[f64]) -> Result<Vec<f64>, String> {
        let brain = self.own_brain()?;
        if inputs.len() != usize::from(brain.layers()[0]) {
            return Err(format!("this brain takes {} inputs, but was given {}", brain.layers()[0], inputs.len()));
        } else if let Some(at) = inputs.iter().position(|input| !input.is_finite()) {
            return Err(format!("the brain's input {} is {}; it must be finite", at + 1, inputs[at]));
        }
        let inputs: thin_vec::ThinVec<f32> =
            inputs.iter().map(|input| input.clamp(-MAX_WEIGHT, MAX_WEIGHT) as f32).collect();
        let outputs = brain.evaluate(&inputs, |_| ());
        self.brain_inputs.set(inputs);
        Ok(outputs.into_iter().map(f64::from).collect())
    }
}
