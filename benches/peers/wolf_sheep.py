"""Runs Mesa's own wolf-sheep example from 10,000 animals, and prints its animal-steps a second, its sheep and its wolves."""

import sys
import time

from mesa.examples.advanced.wolf_sheep.agents import Sheep, Wolf
from mesa.examples.advanced.wolf_sheep.model import WolfSheep
from mesa.experimental.devs import ABMSimulator


def run(steps: int) -> tuple[float, int, int]:
    simulator = ABMSimulator()
    # The example's own density and mix: 100 sheep and 50 wolves on 400 cells.
    model = WolfSheep(width=163, height=163, initial_sheep=6667, initial_wolves=3333, seed=1, simulator=simulator)
    sheep, wolves = model.agents_by_type[Sheep], model.agents_by_type[Wolf]
    animal_steps: int = 0
    start: float = time.perf_counter()
    for _ in range(steps):
        animal_steps += len(sheep) + len(wolves)
        simulator.run_for(1)
    return animal_steps / (time.perf_counter() - start), len(sheep), len(wolves)


print(*run(int(sys.argv[1])))
