"""Prints the animal-steps a second of Mesa's own wolf-sheep example, starting with 10,000 animals."""

import time

from mesa.examples.advanced.wolf_sheep.agents import Sheep, Wolf
from mesa.examples.advanced.wolf_sheep.model import WolfSheep
from mesa.experimental.devs import ABMSimulator

STEPS: int = 10


def rate() -> float:
    simulator = ABMSimulator()
    # The example's own density and mix: 100 sheep and 50 wolves on 400 cells.
    model = WolfSheep(width=163, height=163, initial_sheep=6667, initial_wolves=3333, seed=1, simulator=simulator)
    animal_steps: int = 0
    start: float = time.perf_counter()
    for _ in range(STEPS):
        animal_steps += len(model.agents_by_type[Sheep]) + len(model.agents_by_type[Wolf])
        simulator.run_for(1)
    return animal_steps / (time.perf_counter() - start)


print(rate())
