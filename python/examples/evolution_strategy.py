"""Trains a rabbit with an evolution strategy in NumPy, and writes it as trained.creature.json.

Each generation is one world in which every rabbit tries its own variation of the network.
"""

import numpy as np
from numpy.typing import NDArray

import terrarium

Array = NDArray[np.float64]
Layers = list[tuple[Array, Array]]

SENSES, HIDDEN, ACTIONS = len(terrarium.SENSES), 8, len(terrarium.ACTIONS)
WEIGHTS = HIDDEN * (SENSES + 1) + ACTIONS * (HIDDEN + 1)

RABBITS, TICKS, NOISE, RATE = 200, 250, 0.3, 0.4

# The rabbits start hungry, and are too slow to breed for their number to grow.
NURSERY = {
    "world": {"width": 2400, "height": 2400},
    "species": {
        "clover": {"kind": "plant", "count": 900},
        "rabbit": {"kind": "herbivore", "count": RABBITS, "start_energy": 0.3, "breed_interval": 1e6},
    },
}


def layers(weights: Array) -> Layers:
    """Splits the last axis into each layer's weights and biases."""
    first, second = np.split(weights, [HIDDEN * (SENSES + 1)], axis=-1)
    both = first.reshape(*first.shape[:-1], HIDDEN, -1), second.reshape(*second.shape[:-1], ACTIONS, -1)
    return [(layer[..., 1:], layer[..., 0]) for layer in both]


def act(network: Layers, senses: NDArray[np.float32]) -> Array:
    """`network` is one for all, or a stack with one for each row of `senses`."""
    values = senses.astype(np.float64)
    for matrix, biases in network:
        values = np.tanh((matrix @ values[..., None])[..., 0] + biases)
    return values


def fitness(population: Array, seed: int) -> Array:
    """The energy that each network's rabbit ends with."""
    sim = terrarium.Simulation(NURSERY, seed=seed)
    founders = sim.organisms("rabbit")["id"]
    for _ in range(TICKS):
        alive = np.searchsorted(founders, sim.organisms("rabbit")["id"])
        sim.step(actions={"rabbit": act(layers(population[alive]), sim.senses("rabbit"))})
    energy, rabbits = np.zeros(RABBITS), sim.organisms("rabbit")
    energy[np.searchsorted(founders, rabbits["id"])] = rabbits["energy"]
    return energy


def train(generations: int) -> Array:
    random = np.random.default_rng(1)
    weights = random.normal(0, 0.1, WEIGHTS)
    for generation in range(generations):
        noise = random.normal(size=(RABBITS // 2, WEIGHTS))
        noise = np.concatenate([noise, -noise])
        scores = fitness(weights + NOISE * noise, generation)
        ranks = scores.argsort().argsort() / (RABBITS - 1) - 0.5
        weights += RATE / NOISE * ranks @ noise / RABBITS
        if generation % 20 == 0:
            print(f"generation {generation}: mean energy {scores.mean():.2f}")
    return weights


def food(step: terrarium.Transition) -> Array:
    """A reward that counts only what is eaten."""
    return np.maximum(terrarium.energy_gained(step), 0)


def food_gathered(network: Layers | None, worlds: int = 32, ticks: int = 500) -> float:
    """In the meadow, among ordinary rabbits and foxes. With no network, the rabbit acts at random."""
    env = terrarium.vector_env("meadow", species="rabbit", num_envs=worlds, max_ticks=ticks, reward=food)
    senses, _ = env.reset(seed=1000)
    env.action_space.seed(1)
    total, is_playing = 0.0, np.ones(worlds, bool)
    for _ in range(ticks):
        actions = env.action_space.sample() if network is None else act(network, senses)
        senses, rewards, terminated, _, _ = env.step(actions)
        total += rewards[is_playing].sum()
        is_playing &= ~terminated
    return total / worlds


def main(generations: int = 120) -> float:
    """Returns how many times a random rabbit's food the trained one gathers."""
    network = layers(train(generations))
    trained, untrained = food_gathered(network), food_gathered(None)
    print(f"It gathers {trained:.2f} stomachfuls in the meadow, and a random rabbit {untrained:.2f}.")
    terrarium.write_creature("trained.creature.json", "meadow", species="rabbit", layers=network)
    print("To watch it: terrarium trained.creature.json")
    return trained / untrained


if __name__ == "__main__":
    main()
