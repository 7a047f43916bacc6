# mypy: ignore-missing-imports, allow-subclassing-any, disable-error-code="import-not-found"
"""The flocking case of the ABM framework comparison, written as Mesa's own boid example is.

Prints the seconds that set-up and all steps take, the flock's order, and a bird's mean number of neighbours.
"""

import sys
import time

import numpy as np
from mesa import Model
from mesa.experimental.continuous_space import ContinuousSpace, ContinuousSpaceAgent

BIRDS, SIDE, SIGHT, STEPS = 400, 150, 15, 100


class Bird(ContinuousSpaceAgent):
    def __init__(self, model: Model) -> None:
        super().__init__(model.space, model)
        self.position = model.rng.random(2) * SIDE
        angle = model.rng.random() * 2 * np.pi
        self.velocity = np.array([np.cos(angle), np.sin(angle)])

    def step(self) -> None:
        neighbours, distances = self.get_neighbors_in_radius(radius=SIGHT)
        if neighbours:
            offsets = self.space.calculate_difference_vector(self.position, agents=neighbours)
            cohere = 0.03 * offsets.sum(axis=0)
            separate = 0.015 * offsets[distances <= 1].sum(axis=0)
            match = 0.05 * np.asarray([other.velocity for other in neighbours]).sum(axis=0)
            self.velocity = self.velocity + (cohere - separate + match) / len(neighbours)
            self.velocity /= np.linalg.norm(self.velocity)
        self.position += self.velocity


class Flock(Model):
    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        self.space = ContinuousSpace([[0, SIDE], [0, SIDE]], torus=True, random=self.random, n_agents=BIRDS)
        Bird.create_agents(self, BIRDS)

    def step(self) -> None:
        self.agents.shuffle_do("step")


start = time.perf_counter()
model = Flock(int(sys.argv[1]))
for _ in range(STEPS):
    model.step()
seconds = time.perf_counter() - start
order = np.linalg.norm(np.mean([bird.velocity for bird in model.agents], axis=0))
print(seconds, order, np.mean([len(bird.get_neighbors_in_radius(radius=SIGHT)[0]) for bird in model.agents]))
