//! A species' `brain` as it is written, and its checks and defaults.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Problems, key_path};
use crate::organism::{
    ACTIONS, BrainDesign, MAX_HIDDEN_LAYERS, MAX_NEURONS, MAX_WEIGHT, MAX_WEIGHTS, SENSES, weight_count,
};
use crate::words::same_key;

/// The name of the built-in behaviour.
pub(crate) const BRAIN: &str = "brain";
const DEFAULT_HIDDEN: [u16; 1] = [8];
const DEFAULT_MUTATION: f64 = 0.05;
/// The limit on a species' `count` times the number of weights in its brain.
const MAX_TOTAL_WEIGHTS: u64 = if cfg!(target_family = "wasm") { 25_000_000 } else { 500_000_000 };

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct BrainSpec {
    /// The number of inputs. The default is the number of senses of the built-in "brain" behaviour.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = MAX_NEURONS), extend("x-live" = false, "default" = SENSES.len()))]
    inputs: Option<u16>,
    /// The number of neurons in each hidden layer. The default is one layer of 8.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = MAX_HIDDEN_LAYERS), inner(range(min = 1, max = MAX_NEURONS)), extend("x-live" = false))]
    hidden: Option<Vec<u16>>,
    /// The number of outputs. The default is the number of actions of the built-in "brain" behaviour.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = MAX_NEURONS), extend("x-live" = false, "default" = ACTIONS.len()))]
    outputs: Option<u16>,
    /// The starting weights, by layer and then by neuron: a bias, then a weight for each input. The default is random for each placed animal.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = MAX_WEIGHTS), inner(range(min = -MAX_WEIGHT, max = MAX_WEIGHT)), extend("x-live" = false))]
    weights: Option<Vec<f64>>,
    /// The standard deviation of the noise added to a child's weights. The default is 0.05, or 0 if weights are given.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 10), extend("x-slider-max" = 0.3))]
    mutation: Option<f64>,
}

/// A species has a brain if it is given one, or if its `behaviour` is the built-in that needs one.
pub(super) fn design(
    species: &str,
    given: Option<&BrainSpec>,
    behaviour: &str,
    count: u32,
    problems: &mut Problems,
) -> Option<BrainDesign> {
    let (is_built_in, default) = (same_key(behaviour, BRAIN), BrainSpec::default());
    let BrainSpec { inputs, hidden, outputs, weights, mutation } = given.or(is_built_in.then_some(&default))?;
    let mut end = |key: &str, given: Option<u16>, names: &[&str], what: &str| {
        if is_built_in && given.is_some_and(|given| usize::from(given) != names.len()) {
            let cause = format!(
                "the behaviour \"brain\" has {} {what}; leave this out, or write a script that calls me:brain",
                names.len()
            );
            problems.add(key_path!("species", species, "brain", key), cause);
        }
        given.unwrap_or(names.len() as u16)
    };
    let [inputs, outputs] = [end("inputs", *inputs, &SENSES, "senses"), end("outputs", *outputs, &ACTIONS, "actions")];
    let layers = [&[inputs], hidden.as_deref().unwrap_or(&DEFAULT_HIDDEN), &[outputs]].concat();

    let size = weight_count(&layers);
    if size > MAX_WEIGHTS {
        problems.add(
            key_path!("species", species, "brain"),
            format!("it has {size} weights, more than the limit of {MAX_WEIGHTS}"),
        );
        return None;
    } else if size as u64 * u64::from(count) > MAX_TOTAL_WEIGHTS {
        let cause =
            format!("{count} brains of {size} weights are more than the limit of {MAX_TOTAL_WEIGHTS} weights in all");
        problems.add(key_path!("species", species, "count"), cause);
    }
    let mutation = mutation.unwrap_or(if weights.is_some() { 0.0 } else { DEFAULT_MUTATION });
    let design = BrainDesign { layers: layers.into(), mutation, start: None };
    let start = weights.as_ref().and_then(|weights| {
        design
            .with_weights(weights)
            .map_err(|cause| problems.add(key_path!("species", species, "brain", "weights"), cause))
            .ok()
    });
    Some(BrainDesign { start, ..design })
}
