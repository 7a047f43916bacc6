//! A feed-forward neural network that an animal is born with.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use wide::f32x8;

use super::OptionalComponent;
use crate::geometry::splat8;
use crate::hash::{HashState, StateHasher};
use crate::random::{Random, StreamKey};

/// In one layer, the inputs included.
pub(crate) const MAX_NEURONS: u16 = 1024;
pub(crate) const MAX_HIDDEN_LAYERS: usize = 8;
/// In one brain, biases included.
pub(crate) const MAX_WEIGHTS: usize = 100_000;
/// The largest size of a weight or an input, so that no sum overflows.
pub(crate) const MAX_WEIGHT: f64 = 1e6;

const LANES: usize = 8;

/// The names of the inputs of the built-in behaviour `brain`, in order.
pub const SENSES: [&str; 20] = [
    "food_ahead",
    "food_right",
    "food_near",
    "food_in_reach",
    "threat_ahead",
    "threat_right",
    "threat_near",
    "kin_ahead",
    "kin_right",
    "kin_near",
    "kin_signal",
    "wall_left",
    "wall_ahead",
    "wall_right",
    "hunger",
    "injury",
    "moving",
    "darkness",
    "memory_1",
    "memory_2",
];
/// The names of the outputs of the built-in behaviour `brain`, in order.
pub const ACTIONS: [&str; 7] = ["turn", "speed", "bite", "breed", "signal", "memory_1", "memory_2"];

/// The values of one layer.
pub(crate) type Activations = SmallVec<[f32; 32]>;

/// The size of each layer, the inputs first.
pub(crate) type Layers = Arc<[u16]>;

/// What the brains of a species share.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BrainDesign {
    pub layers: Layers,
    /// The standard deviation of the noise that is added to each of a child's weights.
    pub mutation: f64,
    /// The brain that every founder starts with. With `None`, each gets random weights.
    pub start: Option<Brain>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Brain {
    layers: Layers,
    /// For each eight neurons of each layer: their biases, then their weights for each input. Spare lanes are zero.
    /// With one neuron to a SIMD lane, each sum is made in a scalar loop's order, and is the same on every platform.
    lanes: Arc<[f32x8]>,
}

/// For each neuron, in the order of a list of weights: the index of its bias's vector, its lane, and its input count.
fn neurons(layers: &[u16]) -> impl Iterator<Item = (usize, usize, usize)> {
    let mut next = 0;
    layers.windows(2).flat_map(move |pair| {
        let (inputs, count, first) = (usize::from(pair[0]), usize::from(pair[1]), next);
        next += count.div_ceil(LANES) * (inputs + 1);
        (0..count).map(move |neuron| (first + neuron / LANES * (inputs + 1), neuron % LANES, inputs))
    })
}

pub(crate) fn weight_count(layers: &[u16]) -> usize {
    layers.windows(2).map(|pair| (usize::from(pair[0]) + 1) * usize::from(pair[1])).sum()
}

impl BrainDesign {
    /// `weights` go neuron by neuron, each with its bias first.
    pub fn with_weights(&self, weights: &[f64]) -> Result<Brain, String> {
        let (given, needed) = (weights.len(), weight_count(&self.layers));
        if given != needed {
            let sizes = Vec::from_iter(self.layers.iter().map(u16::to_string)).join(", ");
            return Err(format!(
                "layers of {sizes} need {needed} weights, with a bias first for each neuron, but there are {given}"
            ));
        }
        Ok(Brain::from_list(Arc::clone(&self.layers), weights.iter().map(|&weight| weight as f32)))
    }

    /// Random weights are scaled by the number of inputs, so that few neurons start saturated.
    pub fn for_founder(&self, key: StreamKey) -> Brain {
        self.start.clone().unwrap_or_else(|| {
            let mut random = key.stream();
            Brain::from_fn(Arc::clone(&self.layers), |_, _, inputs| {
                random.normal() * 1.5 / (inputs as f64 + 1.0).sqrt()
            })
        })
    }
}

impl Brain {
    /// `weight` is given the weight's vector and lane, its index within its neuron, and that neuron's input count.
    fn from_fn(layers: Layers, mut weight: impl FnMut([usize; 2], usize, usize) -> f64) -> Self {
        let length = neurons(&layers).last().map_or(0, |(first, _, inputs)| first + inputs + 1);
        let mut lanes = vec![[0.0; LANES]; length];
        for (first, lane, inputs) in neurons(&layers) {
            for index in 0..=inputs {
                lanes[first + index][lane] =
                    weight([first + index, lane], index, inputs).clamp(-MAX_WEIGHT, MAX_WEIGHT) as f32;
            }
        }
        Self { layers, lanes: lanes.into_iter().map(f32x8::from_array).collect() }
    }

    fn from_list(layers: Layers, mut weights: impl Iterator<Item = f32>) -> Self {
        Self::from_fn(layers, |_, _, _| weights.next().unwrap_or(0.0).into())
    }

    pub fn layers(&self) -> &[u16] {
        &self.layers
    }

    /// Neuron by neuron, each with its bias first.
    pub fn weights(&self) -> impl Iterator<Item = f32> {
        neurons(&self.layers).flat_map(|(first, lane, inputs)| {
            self.lanes[first..=first + inputs].iter().map(move |it| it.as_array()[lane])
        })
    }

    /// With a `mate`, each neuron comes from a random parent.
    pub fn for_child(&self, mate: Option<&Self>, mutation: f64, random: &mut Random) -> Self {
        if mate.is_none() && mutation == 0.0 {
            return self.clone();
        }
        let mut from = self;
        Self::from_fn(Arc::clone(&self.layers), |[at, lane], index, _| {
            if index == 0 {
                from = mate.filter(|_| random.fraction() < 0.5).unwrap_or(self);
            }
            f64::from(from.lanes[at].as_array()[lane]) + if mutation > 0.0 { mutation * random.normal() } else { 0.0 }
        })
    }

    /// The outputs. `visit` is given each layer's values, from the first hidden one on.
    #[inline]
    pub fn evaluate(&self, inputs: &[f32], mut visit: impl FnMut(&[f32])) -> Activations {
        let (mut values, mut lanes) = (Activations::from_slice(inputs), &*self.lanes);
        for &count in &self.layers[1..] {
            let mut next = Activations::new();
            while next.len() < usize::from(count) {
                let own;
                (own, lanes) = lanes.split_at(values.len() + 1);
                let sum =
                    own[1..].iter().zip(&values).fold(own[0], |sum, (&weights, &value)| sum + weights * splat8(value));
                next.extend_from_slice(tanh(sum).as_array());
            }
            next.truncate(count.into());
            visit(&next);
            values = next;
        }
        values
    }
}

/// Lambert's continued fraction to eleven terms, which is within 0.00001.
#[inline]
fn tanh(x: f32x8) -> f32x8 {
    let within = |x: f32x8, limit: f32| x.fast_max(splat8(-limit)).fast_min(splat8(limit));
    let x = within(x, 7.0);
    let polynomial =
        |terms: &[f32]| terms[1..].iter().fold(splat8(terms[0]), |sum, &term| sum * (x * x) + splat8(term));
    let above = polynomial(&[1.0, 2145.0, 675_675.0, 64_324_260.0, 1_964_187_225.0, 13_749_310_575.0]);
    let below = polynomial(&[66.0, 45_045.0, 7_567_560.0, 413_513_100.0, 6_547_290_750.0, 13_749_310_575.0]);
    within(x * above / below, 1.0)
}

/// A brain's saved form. No field may be renamed.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredBrain {
    layers: Vec<u16>,
    weights: Vec<f32>,
}

impl OptionalComponent for Brain {
    const KEY: &str = "brain";
    type Stored = StoredBrain;

    fn stored(&self) -> StoredBrain {
        StoredBrain { layers: self.layers.to_vec(), weights: self.weights().collect() }
    }

    /// If the weights do not fit the layers, the brain gets no layers, and loading then refuses the save.
    fn restored(StoredBrain { layers, weights }: StoredBrain) -> Self {
        let is_sound = weight_count(&layers) == weights.len();
        Self::from_list(if is_sound { layers.into() } else { Arc::new([]) }, weights.into_iter())
    }

    fn heap_bytes(&self) -> usize {
        32 + size_of_val(&*self.lanes)
    }
}

impl HashState for Brain {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&*self.layers);
        self.weights().for_each(|weight| hasher.add(weight));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn design(layers: &[u16]) -> BrainDesign {
        BrainDesign { layers: layers.into(), mutation: 0.0, start: None }
    }

    #[test]
    fn tanh_is_good_to_five_places_and_never_past_one() {
        for x in (-12_000..=12_000).map(|step| step as f32 / 1000.0).chain([1e30, -1e30]) {
            let found = tanh(splat8(x)).as_array()[0];
            assert!((f64::from(found) - libm::tanh(x.into())).abs() < 1e-5 && found.abs() <= 1.0, "{x}: {found}");
        }
    }

    #[test]
    fn it_agrees_with_a_plain_loop_over_its_weights_whatever_its_shape() {
        for layers in [&[1, 1][..], &[3, 8, 2], &[20, 9, 17, 7], &[40, 33]] {
            let brain = design(layers).for_founder(StreamKey::FIXED);
            let inputs = Vec::from_iter((0..layers[0]).map(|at| f32::from(at % 5) - 1.5));
            let mut weights = brain.weights().map(f64::from);
            let wanted =
                layers[1..].iter().fold(Vec::from_iter(inputs.iter().map(|&it| f64::from(it))), |values, &count| {
                    let neuron =
                        |_| libm::tanh([1.0].iter().chain(&values).map(|value| value * weights.next().unwrap()).sum());
                    (0..count).map(neuron).collect()
                });
            let found = brain.evaluate(&inputs, |_| ());
            assert_eq!((found.len(), weights.next()), (wanted.len(), None));
            assert!(found.iter().zip(&wanted).all(|(&one, other)| (f64::from(one) - other).abs() < 1e-4), "{layers:?}");
            assert_eq!(Brain::restored(brain.stored()), brain);
        }
    }

    #[test]
    fn a_child_takes_whole_neurons_from_either_parent_and_strays_by_the_mutation() {
        let (design, mut random) = (design(&[9, 100]), StreamKey::FIXED.stream());
        let [mother, father] = [0.0, 1.0].map(|weight| design.with_weights(&[weight; 1000]).unwrap());

        let mixed = Vec::from_iter(mother.for_child(Some(&father), 0.0, &mut random).weights());
        assert!(mixed.chunks(10).all(|neuron| neuron.iter().all(|&weight| weight == neuron[0])));
        assert!((350.0..650.0).contains(&mixed.iter().sum::<f32>()));

        let variance =
            mother.for_child(None, 0.2, &mut random).weights().map(|weight| weight * weight).sum::<f32>() / 1000.0;
        assert!((variance.sqrt() - 0.2).abs() < 0.015, "{variance}");
    }
}
